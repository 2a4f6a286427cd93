"""A sparse layer over a minibatch, forwards and backwards. Arrays come by address."""

import numpy as np

from simcore.native import Entry, address_of, array_at, at, scratch
from simcore.native.vectors import FLOAT_SIZE, Term, add_rows
from tablesim.agents.neural.layers import TERM_SIZE


@Entry
def gather(matrix: int, out: int, width: int, terms: int, counts: int, bags: int) -> None:
    """Add to each row of `out` its bag's rows of the matrix."""
    firsts, sizes = array_at(terms, bags, np.int64), array_at(counts, bags, np.int64)
    for bag in range(bags):
        add_rows(out + FLOAT_SIZE * bag * width, matrix, width, int(firsts[bag]), int(sizes[bag]))


@Entry
def scatter(matrix: int, out: int, width: int, terms: int, counts: int, bags: int) -> None:
    """Add each row of `out` to its bag's rows of the matrix."""
    firsts, sizes = array_at(terms, bags, np.int64), array_at(counts, bags, np.int64)
    mirrored = scratch(Term)
    for bag in range(bags):
        for index in range(sizes[bag]):
            term = at(Term, int(firsts[bag]) + index * TERM_SIZE)
            mirrored.row, mirrored.value = bag, term.value
            add_rows(matrix + FLOAT_SIZE * term.row * width, out, width, address_of(mirrored), 1)
