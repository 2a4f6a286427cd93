"""The moments that refill a hand at once, in the middle of a card: `empty_hand` and `answers`."""

from bangsim.content.ability_types import Moment, Sort
from bangsim.events.counting import count_rows
from bangsim.events.emit import announce_row
from bangsim.events.kinds import EventKind
from bangsim.rows import listens, row_at, rows_with
from bangsim.rules.piles import draw, spend_from_hand
from bangsim.rules.stack import push
from bangsim.state import Frame, State, Step
from simcore.native import bits, bits_from, lowest, rule


@rule
def may_refill(game: State) -> bool:
    """Asked before every frame, so it is quick in the usual cases: nobody, or one who has cards."""
    seats = game.refilled
    if seats == 0:
        return False
    return seats & (seats - 1) != 0 or game.seats[lowest(seats)].hand.size == 0


@rule
def refill_empty_hands(game: State) -> None:
    for seat in bits_from(game.refilled & game.alive, game.turn):
        if game.seats[seat].hand.size == 0 and not _waits(game, seat):
            _draw_for(game, seat, Moment.EMPTY_HAND, 1)


@rule
def _draw_for(game: State, seat: int, moment: int, times: int) -> None:
    for number in bits(rows_with(game, seat, Sort.WHEN, moment)):
        if moment == Moment.ANSWERS:
            announce_row(game, seat, number)
        before = game.seats[seat].hand.size
        draw(game, seat, times * row_at(game, number).amount)
        count_rows(game, int(game.seats[seat].hand.size > before) << number)


@rule
def hold_refill(game: State, seat: int) -> None:
    """Make an empty hand wait until what is pushed after this has been settled."""
    if listens(game, seat, Moment.EMPTY_HAND):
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
    if listens(game, seat, Moment.ANSWERS) and game.turn != seat:
        for depth in range(game.pending.depth):
            frame = game.pending.stack[depth]
            if frame.step in (Step.DUEL, Step.DUEL_END) and seat in (frame.seat, frame.other):
                frame.count += 1  # he draws when the duel has ended
                return
        _draw_for(game, seat, Moment.ANSWERS, 1)


@rule
def run_duel_end(game: State, now: Frame) -> None:
    """`seat` was challenged by `other`, and has answered `count` times."""
    if now.count:
        _draw_for(game, now.seat, Moment.ANSWERS, now.count)
