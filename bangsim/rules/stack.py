"""The stack of things still to be done. What is pushed last happens first."""

from bangsim.state import Frame, State, Step
from simcore.native import NOBODY, first_from, rule


@rule
def push_frame(
    game: State, step: int, seat: int, other: int, card: int, count: int, extra: int
) -> None:
    frame = game.pending.stack[game.pending.depth]
    game.pending.depth += 1
    frame.step = step
    frame.seat = seat
    frame.other = other
    frame.card = card
    frame.count = count
    frame.extra = extra


@rule
def push(game: State, step: int, seat: int) -> None:
    push_frame(game, step, seat, NOBODY, NOBODY, 0, 0)


@rule
def push_count(game: State, step: int, seat: int, count: int) -> None:
    push_frame(game, step, seat, NOBODY, NOBODY, count, 0)


@rule
def push_card(game: State, step: int, seat: int, card: int) -> None:
    push_frame(game, step, seat, NOBODY, card, 0, 0)


@rule
def push_between(game: State, step: int, seat: int, other: int) -> None:
    push_frame(game, step, seat, other, NOBODY, 0, 0)


@rule
def push_card_between(game: State, step: int, seat: int, other: int, card: int) -> None:
    push_frame(game, step, seat, other, card, 0, 0)


@rule
def again(game: State, now: Frame) -> None:
    push_frame(game, now.step, now.seat, now.other, now.card, now.count, now.extra)


@rule
def push_each(game: State, step: int, seats: int, user: int, card: int) -> None:
    """A frame of `step` for each of some seats, one after the other, clockwise from `user`."""
    if seats:
        push_frame(game, Step.EACH, NOBODY, user, card, seats, step)


@rule
def run_each(game: State, now: Frame) -> None:
    seat = first_from(now.count, now.other)
    push_each(game, now.extra, now.count & ~(1 << seat), now.other, now.card)
    push_card_between(game, now.extra, seat, now.other, now.card)
