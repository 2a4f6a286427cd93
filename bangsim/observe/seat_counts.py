"""A small count for each seat, as the bytes of one word, so that all are handled at once.

Loops over every pair of seats would be nearly half the cost of an observation.
"""

from simcore.native import Array, Word, address_of, copy_bytes, rarely, rule, scratch
from simcore.state import MAX_SEATS

MOST = 15
_ONES = 0x0101_0101_0101_0101
_LOW_HALVES = MOST * _ONES


@rule
def load(counts: Array[int]) -> int:
    """Eight bytes as a word."""
    room = scratch(Word)
    copy_bytes(address_of(room), address_of(counts), MAX_SEATS)  # they may not be aligned
    return room.value


@rule
def _not_zero(counts: int) -> int:
    """The mask that keeps each count whose low half is not 0."""
    return (((counts & _LOW_HALVES) + _LOW_HALVES) >> 4 & _ONES) * MOST


@rule
def load_capped(counts: Array[int]) -> int:
    """With each count cut down to `MOST`."""
    word = load(counts)
    if rarely(word & ~_LOW_HALVES):
        return word & _LOW_HALVES | _not_zero(word >> 4)
    return word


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
def where(numbers: int, wanted: int) -> int:
    """The mask that keeps the count of each seat whose number has the low half `wanted`."""
    return _not_zero(numbers ^ wanted * _ONES) ^ _LOW_HALVES


@rule
def count_of(counts: int, seat: int) -> int:
    return counts >> 8 * seat & 0xFF


@rule
def total(counts: int) -> int:
    """Their sum, cut down to `MOST`."""
    return min(counts * _ONES >> 56 & 0xFF, MOST)


@rule
def counted_from(counts: int, first: int, seats: int) -> int:
    """Turned round a table of `seats`, so that `first` comes first."""
    before = counts & (1 << 8 * first) - 1
    return counts >> 8 * first | before << 8 * (seats - first) % 64
