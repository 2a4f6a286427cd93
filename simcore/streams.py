"""Random streams, keyed by (seed, game number, purpose).

A game is therefore the same on any thread, in any chunk and on any machine, and two variants or
agents meet the same deal as far as they can.
"""

from enum import auto

from simcore.native import I64, Array, Id, Record, count, mix, nth, rule

MAX_SEED = 2**63 - 1


class Purpose(Id):
    ROLES = auto()
    CHARACTERS = auto()
    FACES = auto()
    EVENTS = auto()
    PLAY = auto()
    RESAMPLE = auto()
    LEARNER = auto()
    DECK = 8  # plus the side, where each has a deck
    AGENT = 16  # plus the seat


class Stream(Record):
    key: I64
    drawn: I64


@rule
def game_key(seed: int, number: int) -> int:
    return mix(mix(0, seed), number)


@rule
def open_stream(stream: Stream, key: int, purpose: int) -> None:
    stream.key = mix(key, purpose)
    stream.drawn = 0


@rule
def next_word(stream: Stream) -> int:
    stream.drawn += 1
    return mix(stream.key, stream.drawn)


@rule
def below(stream: Stream, limit: int) -> int:
    """A number from 0 to `limit` - 1, for a limit under 2**23, with a bias under 2**-17."""
    return ((next_word(stream) & 0xFF_FFFF_FFFF) * limit) >> 40


@rule
def uniform(stream: Stream) -> float:
    """A number from 0 up to, but not including, 1."""
    return (next_word(stream) & (2**53 - 1)) / 2**53


@rule
def pick(stream: Stream, word: int) -> int:
    """A random member of a bit set that has one."""
    return nth(word, below(stream, count(word)))


@rule
def shuffle(stream: Stream, items: Array[int], size: int) -> None:
    """Shuffle the first `size` items."""
    for last in range(size - 1, 0, -1):
        other = below(stream, last + 1)
        items[last], items[other] = items[other], items[last]
