"""Abilities that refill a hand: `nina`'s and `aina`'s."""

from bangsim.content.characters import Character
from bangsim.events.emit import announce_ability
from bangsim.events.kinds import EventKind
from bangsim.rules.piles import draw, draw_one, spend_from_hand
from bangsim.rules.stack import push
from bangsim.state import Frame, State, Step
from simcore.native import bits_from, rule


@rule
def refill_empty_hands(game: State) -> None:
    """Run before every frame."""
    for seat in bits_from(game.holders[Character.NINA] & game.alive, game.turn):
        if game.seats[seat].hand.size == 0 and not _waits(game, seat):
            draw_one(game, seat)


@rule
def hold_refill(game: State, seat: int) -> None:
    """Make `nina` wait until what is pushed after this has been settled."""
    if game.seats[seat].ability == Character.NINA:
        push(game, Step.WAIT, seat)


@rule
def run_wait(game: State, now: Frame) -> None:
    """The frame has done its work by lying on the stack."""


@rule
def _waits(game: State, seat: int) -> bool:
    for depth in range(game.pending.depth):
        frame = game.pending.stack[depth]
        if frame.step in (Step.WAIT, Step.DUEL, Step.DUEL_END) and seat in (
            frame.seat,
            frame.other,
        ):
            return True
    return False


@rule
def answer_with(game: State, seat: int, card: int) -> None:
    """Spend a hand card that a player must answer with: a dodge, a `bang` or a saving `repair`."""
    spend_from_hand(game, EventKind.ANSWER, seat, card)
    if game.seats[seat].ability == Character.AINA and game.turn != seat:
        for depth in range(game.pending.depth):
            frame = game.pending.stack[depth]
            if frame.step in (Step.DUEL, Step.DUEL_END):
                frame.count += 1  # she draws when the duel has ended
                return
        announce_ability(game, seat)
        draw_one(game, seat)


@rule
def run_duel_end(game: State, now: Frame) -> None:
    """`seat` was challenged by `other`, and is owed `count` cards."""
    if now.count:
        announce_ability(game, now.seat)
        draw(game, now.seat, now.count)
