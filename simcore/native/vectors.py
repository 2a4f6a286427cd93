"""The inner loops of a network, on whole vector registers.

Each unit has its own sum, in the order of the terms, and no multiplication is fused with an
addition. The result is therefore the same on any processor, and when interpreted.
"""

import ctypes
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba.core import cgutils, types

from simcore.native.layout import F32, F64, I32, I64, Record, dtype_of
from simcore.native.pointers import WORD
from simcore.native.primitives import array_at, primitive

FLOAT_SIZE = 4
_BLOCKS = (128, 64, 32, 8, 1)  # units whose sums stay in registers together
_SINGLE = ir.FloatType()
_Adder = Callable[[Any, Any], None]
"""Emits the adding of one term, given its row and its value."""


class Term(Record):
    """An input that is not zero."""

    row: I32
    value: F32


class WideTerm(Record):
    row: I64
    value: F64


def load(builder: Any, address: Any, kind: Any) -> Any:
    return builder.load(builder.inttoptr(address, kind.as_pointer()), align=1)


def element(builder: Any, address: Any, index: Any, size: int) -> Any:
    return builder.add(address, builder.mul(index, WORD(size)))


def repeated(builder: Any, value: Any, lanes: int) -> Any:
    empty = ir.VectorType(value.type, lanes)(ir.Undefined)
    first = builder.insert_element(empty, value, cgutils.int32_t(0))
    return builder.shuffle_vector(first, empty, ir.VectorType(cgutils.int32_t, lanes)(None))


def _listed_terms(builder: Any, terms: Any, count: Any, number: Any, add: _Adder) -> None:
    size = _size_of(number)
    with cgutils.for_range(builder, count) as loop:
        term = element(builder, terms, loop.index, 2 * size)
        row = builder.sext(load(builder, term, ir.IntType(8 * size)), WORD)
        add(row, load(builder, builder.add(term, WORD(size)), number))


def _positive_terms(builder: Any, inputs: Any, count: Any, number: Any, add: _Adder) -> None:
    """Found 64 at a time, since a branch for each input could not be predicted."""
    block = ir.VectorType(number, 64)
    with cgutils.for_range_slice(builder, WORD(0), count, WORD(64)) as (first, _):
        values = load(builder, element(builder, inputs, first, FLOAT_SIZE), block)
        above = builder.bitcast(builder.fcmp_ordered(">", values, block(None)), WORD)
        beyond = builder.sub(builder.add(first, WORD(64)), count)
        beyond = builder.select(builder.icmp_signed(">", beyond, WORD(0)), beyond, WORD(0))
        counted = builder.lshr(WORD(-1), beyond)
        left = cgutils.alloca_once_value(builder, builder.and_(above, counted))
        with cgutils.for_range(builder, builder.ctpop(builder.load(left))):
            word = builder.load(left)
            builder.store(builder.and_(word, builder.sub(word, WORD(1))), left)
            row = builder.add(first, builder.cttz(word, cgutils.true_bit))
            add(row, load(builder, element(builder, inputs, row, FLOAT_SIZE), number))


def _size_of(number: Any) -> int:
    return FLOAT_SIZE if number == _SINGLE else 2 * FLOAT_SIZE


def _add_block(builder: Any, values: Any, unit: Any, block: Any, each_term: Any) -> None:
    """Units `unit` and on, as many as `block` holds."""
    out, matrix, width, terms, count = values
    place = element(builder, out, unit, _size_of(block.element))
    sums = cgutils.alloca_once_value(builder, load(builder, place, block))

    def add(row: Any, value: Any) -> None:
        start = element(builder, matrix, builder.add(builder.mul(row, width), unit), FLOAT_SIZE)
        weights = load(builder, start, ir.VectorType(_SINGLE, block.count))
        weights = weights if block.element == _SINGLE else builder.fpext(weights, block)
        product = builder.fmul(weights, repeated(builder, value, block.count))
        builder.store(builder.fadd(builder.load(sums), product), sums)

    each_term(builder, terms, count, block.element, add)
    builder.store(builder.load(sums), builder.inttoptr(place, block.as_pointer()), align=FLOAT_SIZE)


def _adding(number: Any, each_term: Any) -> Callable[..., None]:
    def build(context: Any, builder: Any, signature: Any, values: Any) -> None:
        first, width = WORD(0), values[2]
        for lanes in _BLOCKS:
            stop = builder.and_(width, WORD(-lanes))
            with cgutils.for_range_slice(builder, first, stop, WORD(lanes)) as (unit, _):
                _add_block(builder, values, unit, ir.VectorType(number, lanes), each_term)
            first = stop

    return build


def _add_listed(term: type[Record], out: int, matrix: int, width: int, at: int, count: int) -> None:
    dtype = dtype_of(term)
    sums = array_at(out, width, dtype["value"])
    for row, value in np.frombuffer(ctypes.string_at(at, count * dtype.itemsize), dtype):
        sums += value * _row(matrix, width, int(row))


def _row(matrix: int, width: int, row: int) -> Any:
    return array_at(matrix + FLOAT_SIZE * row * width, width, np.float32)


@primitive(types.none, _adding(_SINGLE, _listed_terms))
def add_rows(out: int, matrix: int, width: int, terms: int, count: int) -> None:
    """Add to `out` each term's row of a matrix, times its value."""
    _add_listed(Term, out, matrix, width, terms, count)


@primitive(types.none, _adding(ir.DoubleType(), _listed_terms))
def add_rows_wide(out: int, matrix: int, width: int, terms: int, count: int) -> None:
    """Likewise, with sums of 64 bits. The matrix still has 32."""
    _add_listed(WideTerm, out, matrix, width, terms, count)


@primitive(types.none, _adding(_SINGLE, _positive_terms))
def add_positive_rows(out: int, matrix: int, width: int, inputs: int, count: int) -> None:
    """Likewise, for those of `count` floats that are above zero. It reads 64 at a time."""
    sums, values = array_at(out, width, np.float32), array_at(inputs, count, np.float32)
    for row in np.flatnonzero(values > 0):
        sums += values[row] * _row(matrix, width, int(row))
