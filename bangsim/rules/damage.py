"""Losing and regaining life."""

from bangsim.content.ability_types import Moment, Number
from bangsim.content.cards import Card
from bangsim.events.counting import count_number
from bangsim.events.emit import announce
from bangsim.events.kinds import EventKind
from bangsim.rows import change_of, row_of_title
from bangsim.rules.powers import set_off
from bangsim.rules.stack import push_frame
from bangsim.state import State, Step
from simcore.native import NOBODY, rule


@rule
def heal(game: State, seat: int, amount: int) -> None:
    player = game.seats[seat]
    gained = min(amount, player.max_life - player.life)
    if gained > 0 and seat != game.ghost:
        player.life += gained
        announce(game, EventKind.HEAL, seat, NOBODY, NOBODY, gained)


@rule
def healing_of(game: State, user: int, title: int) -> int:
    row = row_of_title(game, title)
    return row.amount * (1 + (row.model == Card.REPAIR) * change_of(game, user, Number.REPAIRS))


@rule
def heal_with(game: State, user: int, seat: int, title: int) -> None:
    if row_of_title(game, title).model == Card.REPAIR:
        count_number(game, user, Number.REPAIRS)
    heal(game, seat, healing_of(game, user, title))


@rule
def hurt(game: State, seat: int, amount: int, cause: int, kind: int) -> None:
    """`cause` is the player credited and `kind` the card that did it; either may be NOBODY."""
    set_off_by_loss(game, seat, amount, cause)
    lose_life(game, seat, amount, cause, kind)


@rule
def set_off_by_loss(game: State, seat: int, amount: int, cause: int) -> None:
    """The victim's rows fire first, if he survives."""
    if amount > 0 and seat != game.ghost:
        if cause not in (NOBODY, seat):
            set_off(game, Moment.HITS, cause, seat, amount)
        set_off(game, Moment.LOSES_LIFE, seat, cause, amount)


@rule
def lose_life(game: State, seat: int, amount: int, cause: int, kind: int) -> None:
    if amount > 0 and seat != game.ghost:
        game.seats[seat].life -= amount
        announce(game, EventKind.HURT, seat, cause, NOBODY, amount)
        if game.seats[seat].life <= 0:
            push_frame(game, Step.DYING, seat, cause, NOBODY, 0, kind)
