"""The first layer over a minibatch, by the differences between one afterstate and the next.

Those of one game share most inputs, so this reads far fewer rows than `training/bags.py` would.
`lists` holds the address of each afterstate's `Rows`.
"""

from typing import Annotated

import numpy as np

from simcore.native import I16, Array, Entry, Record, address_of, array_at, at, rule, scratch
from simcore.native.integer_vectors import LISTED
from simcore.native.vectors import FLOAT_SIZE, Term, add_rows
from tablesim.agents.drako.neural.features import NO_INPUT
from tablesim.agents.neural.layers import Terms


class Rows(Record):
    of: Annotated[Array[I16], LISTED]


@rule
def _note_changes(lists: int, index: int, terms: Terms) -> None:
    """The rows that an afterstate loses and gains against the one before it."""
    addresses, size = array_at(lists, index + 1, np.int64), 0
    old, new = at(Rows, int(addresses[max(index - 1, 0)])), at(Rows, int(addresses[index]))
    for slot in range(LISTED):
        lost, gained = old.of[slot] if index else NO_INPUT, new.of[slot]
        terms.items[size].row, terms.items[size].value = lost, -1.0
        size += (lost != gained) & (lost != NO_INPUT)
        terms.items[size].row, terms.items[size].value = gained, 1.0
        size += (lost != gained) & (gained != NO_INPUT)
    terms.size = size


@rule
def _add(out: int, matrix: int, width: int, row: int, value: float) -> None:
    term = scratch(Term)
    term.row, term.value = row, value
    add_rows(out, matrix, width, address_of(term), 1)


@Entry
def gather(matrix: int, out: int, width: int, lists: int, count: int) -> None:
    """`out` holds the bias in its first row, and zeros in the others."""
    terms = scratch(Terms)
    for index in range(count):
        sums = out + FLOAT_SIZE * index * width
        if index:
            _add(sums, out, width, index - 1, 1.0)
        _note_changes(lists, index, terms)
        add_rows(sums, matrix, width, address_of(terms.items), terms.size)


@Entry
def scatter(matrix: int, out: int, width: int, lists: int, count: int) -> None:
    """Add the gradient to `matrix`. Each row of `out` becomes the sum of it and all later ones."""
    terms = scratch(Terms)
    for index in range(count - 1, -1, -1):
        if index + 1 < count:
            _add(out + FLOAT_SIZE * index * width, out, width, index + 1, 1.0)
        _note_changes(lists, index, terms)
        for change in range(terms.size):
            term = terms.items[change]
            _add(matrix + FLOAT_SIZE * term.row * width, out, width, index, term.value)
