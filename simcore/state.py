"""What the state of every game begins with, and the set of legal actions."""

from typing import Annotated

from simcore.native import (
    I32,
    I64,
    NOBODY,
    U8,
    Array,
    Record,
    count,
    has,
    lowest,
    nth_member,
    rule,
    wipe,
)
from simcore.streams import Stream, below

MAX_SEATS = 8
MAX_ACTIONS = 128
TRUNCATED = 254
"""The outcome of a game that was cut off. One that goes on has the outcome `NOBODY`."""

assert MAX_SEATS <= 8, "a set of seats is a byte"
assert MAX_ACTIONS == 2 * 64, "`Legal` and `allow_each` handle two words"


class Legal(Record):
    """A set of actions. `members(legal.words)` lists them."""

    words: Annotated[Array[I64], MAX_ACTIONS // 64]

    @property
    def size(self) -> int:
        return count(self.words[0]) + count(self.words[1])

    @property
    def first(self) -> int:
        return lowest(self.words[0]) if self.words[0] else 64 + lowest(self.words[1])


class Core(Record):
    legal: Legal
    stream: Stream
    decisions: I32
    seats: U8
    decider: U8
    outcome: U8
    winners: U8  # a set of seats
    roles: Annotated[Array[U8], MAX_SEATS]

    @property
    def over(self) -> bool:
        return self.outcome != NOBODY


@rule
def allow(legal: Legal, action: int) -> None:
    legal.words[action >> 6] |= 1 << (action & 63)


@rule
def allow_each(legal: Legal, first: int, choices: int) -> None:
    """Allow action `first + i` for each member i of the bit set `choices`, all below 63."""
    if first >= 64:
        legal.words[1] |= choices << (first - 64)
    else:
        legal.words[0] |= choices << first
        legal.words[1] |= choices >> 1 >> (63 - first)


@rule
def is_legal(legal: Legal, action: int) -> bool:
    return 0 <= action < MAX_ACTIONS and has(legal.words[action >> 6], action & 63)


@rule
def random_action(legal: Legal, stream: Stream) -> int:
    return nth_member(legal.words, below(stream, legal.size))


@rule
def finish(core: Core, outcome: int, winners: int) -> None:
    core.outcome = outcome
    core.winners = winners
    core.decider = NOBODY
    wipe(core.legal)


@rule
def reward(outcome: int, winners: int, seat: int) -> int:
    """1 for a winner and -1 for a loser; 0 in a game that goes on or was cut off.

    It has no branch, so that it serves NumPy's signed arrays too.
    """
    return (outcome != NOBODY) * (outcome != TRUNCATED) * (2 * (winners >> seat & 1) - 1)


@rule
def blank_core(core: Core, seat: int) -> None:
    """Hide from a view the future, and whether or how often others were asked anything."""
    wipe(core.stream)
    core.decisions = 0
    if core.decider != seat:
        core.decider = NOBODY
        wipe(core.legal)
