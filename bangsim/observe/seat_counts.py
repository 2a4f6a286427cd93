"""A small count for each seat, as the bytes of one word, so that all are handled at once.

Loops over every pair of seats would be nearly half the cost of an observation.
"""

from simcore.native import Array, Word, address_of, copy_bytes, rule, scratch
from simcore.state import MAX_SEATS

MOST = 15
_ONES = 0x0101_0101_0101_0101
_LOW_HALVES = MOST * _ONES


@rule
def load_capped(counts: Array[int]) -> int:
    """Eight bytes as a word, with each count cut down to `MOST`."""
    room = scratch(Word)
    copy_bytes(address_of(room), address_of(counts), MAX_SEATS)  # they may not be aligned
    word = room.value
    too_many = ((word >> 4 & _LOW_HALVES) + _LOW_HALVES) >> 4 & _ONES
    return word & _LOW_HALVES | too_many * MOST


@rule
def store(counts: int, out: Array[int]) -> None:
    room = scratch(Word)
    room.value = counts
    copy_bytes(address_of(out), address_of(room), MAX_SEATS)


@rule
def only(seat: int) -> int:
    """The mask that keeps this seat's count."""
    return MOST << 8 * seat


@rule
def total(counts: int) -> int:
    """Their sum, cut down to `MOST`."""
    return min(counts * _ONES >> 56 & 0xFF, MOST)


@rule
def counted_from(counts: int, first: int, seats: int) -> int:
    """Turned round a table of `seats`, so that `first` comes first."""
    before = counts & (1 << 8 * first) - 1
    return counts >> 8 * first | before << 8 * (seats - first - 1) << 8
