from typing import Annotated

from hypothesis import given
from hypothesis import strategies as st

from bangsim.observe.seat_counts import (
    count_of,
    counted_from,
    load,
    load_capped,
    only,
    store,
    total,
    where,
)
from simcore.native import U8, Array, Entry, Record


class Case(Record):
    seats: U8  # first, so that the counts are not aligned
    counts: Annotated[Array[U8], 8]
    turned: Annotated[Array[U8], 8]


@Entry
def turn_and_sum(case: Case, first: int) -> int:
    counts = load_capped(case.counts)
    store(counted_from(counts, first, case.seats), case.turned)
    return total(counts & (only(0) | only(first)))


@given(st.lists(st.integers(0, 255) | st.integers(0, 17), min_size=4, max_size=8), st.data())
def test_counts_in_a_word_behave_as_a_list_of_them(counts, data):
    first = data.draw(st.integers(0, len(counts) - 1))
    capped = [min(count, 15) for count in counts]
    for function in (turn_and_sum, turn_and_sum.function):
        case = Case(len(counts), tuple(counts))
        assert function(case, first) == min(sum(capped[seat] for seat in {0, first}), 15)
        assert list(case.turned) == capped[first:] + capped[:first] + [0] * (8 - len(counts))
    assert total(load_capped(case.counts)) == min(sum(counts), 15)
    assert count_of(load_capped(case.counts), first) == capped[first]
    alike = [seat for seat, count in enumerate(case.counts) if count % 16 == counts[first] % 16]
    assert where(load(case.counts), counts[first] % 16) == sum(map(only, alike))
