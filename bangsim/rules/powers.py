"""Giving a player an ability, and telling him of the moments at which its rows fire."""

from bangsim.content.abilities import KINDS_OF, powers_of
from bangsim.content.ability_types import Moment, Powers, add_row
from bangsim.content.characters import CHARACTER_SPECS
from bangsim.events.counting import count_rows
from bangsim.rows import added_rows, inherited, listens, named_of, row_at, rows_of
from bangsim.rules.stack import push_each, push_frame
from bangsim.state import State, Step
from simcore.native import bits, constants, has, rarely, rule

POWERS = constants(Powers, (powers_of(spec.rows) for spec in CHARACTER_SPECS))
"""By `Character`."""


@rule
def set_ability(game: State, seat: int, ability: int) -> None:
    """It must be set again when the event changes, since he has that one's rows too."""
    player, others = game.seats[seat], ~(1 << seat)
    game.holders[player.named] &= others
    player.ability, player.named = ability, named_of(game, ability)
    game.holders[player.named] |= 1 << seat
    player.powers = POWERS[inherited(game, ability)]
    for number in bits(added_rows(game, seat)):
        add_row(player.powers, row_at(game, number))
    game.refilled = game.refilled & others | int(listens(game, seat, Moment.EMPTY_HAND)) << seat


@rule
def set_off(game: State, moment: int, seat: int, other: int, times: int) -> None:
    """His rows for this moment fire once what is pushed after this has been settled."""
    if listens(game, seat, moment):
        push_frame(game, Step.TRIGGER, seat, other, moment, times, 0)


@rule
def set_off_for_all(game: State, moment: int, other: int) -> None:
    """Clockwise from `other`."""
    listeners = 0
    for seat in bits(game.alive):
        listeners |= int(listens(game, seat, moment)) << seat
    push_each(game, Step.TRIGGER, listeners, other, moment)


@rule
def count_stand_in(game: State, seat: int, card: int, serves: int) -> None:
    """That a card has served as a `missed` or a `bang`, which it is not."""
    if rarely(game.rules.num_rows):
        for number in bits(rows_of(game, seat)):
            row = row_at(game, number)
            if row.serves == serves and has(KINDS_OF[1 << row.key], game.kind[card]):
                count_rows(game, 1 << number)
