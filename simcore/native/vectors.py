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

from simcore.native.layout import F32, F64, I32, I64, Record, dtype_of, size_of
from simcore.native.pointers import WORD
from simcore.native.primitives import array_at, primitive

FLOAT_SIZE = 4
_BLOCKS = (128, 64, 32, 8, 1)  # units whose sums stay in registers together
_SINGLE = ir.FloatType()


class Term(Record):
    """An input that is not zero."""

    row: I32
    value: F32


class WideTerm(Record):
    row: I64
    value: F64


def _load(builder: Any, address: Any, kind: Any) -> Any:
    return builder.load(builder.inttoptr(address, kind.as_pointer()), align=FLOAT_SIZE)


def _element(builder: Any, address: Any, index: Any, size: int) -> Any:
    return builder.add(address, builder.mul(index, WORD(size)))


def _repeated(builder: Any, value: Any, lanes: int) -> Any:
    empty = ir.VectorType(value.type, lanes)(ir.Undefined)
    first = builder.insert_element(empty, value, cgutils.int32_t(0))
    return builder.shuffle_vector(first, empty, ir.VectorType(cgutils.int32_t, lanes)(None))


def _add_block(builder: Any, values: Any, unit: Any, lanes: int, size: int) -> None:
    """Units `unit` and on, for terms whose two fields each have `size` bytes."""
    out, matrix, width, terms, count = values
    number = _SINGLE if size == FLOAT_SIZE else ir.DoubleType()
    block, place = ir.VectorType(number, lanes), _element(builder, out, unit, size)
    sums = cgutils.alloca_once_value(builder, _load(builder, place, block))
    with cgutils.for_range(builder, count) as loop:
        term = _element(builder, terms, loop.index, 2 * size)
        row = builder.sext(_load(builder, term, ir.IntType(8 * size)), WORD)
        value = _load(builder, builder.add(term, WORD(size)), number)
        start = _element(builder, matrix, builder.add(builder.mul(row, width), unit), FLOAT_SIZE)
        weights = _load(builder, start, ir.VectorType(_SINGLE, lanes))
        weights = weights if size == FLOAT_SIZE else builder.fpext(weights, block)
        product = builder.fmul(weights, _repeated(builder, value, lanes))
        builder.store(builder.fadd(builder.load(sums), product), sums)
    builder.store(builder.load(sums), builder.inttoptr(place, block.as_pointer()), align=FLOAT_SIZE)


def _row_adder(term: type[Record]) -> Callable[[int, int, int, int, int], None]:
    dtype = dtype_of(term)

    def build(context: Any, builder: Any, signature: Any, values: Any) -> None:
        first, width = WORD(0), values[2]
        for lanes in _BLOCKS:
            stop = builder.and_(width, WORD(-lanes))
            with cgutils.for_range_slice(builder, first, stop, WORD(lanes)) as (unit, _):
                _add_block(builder, values, unit, lanes, size_of(term) // 2)
            first = stop

    @primitive(types.none, build)
    def add_rows(out: int, matrix: int, width: int, terms: int, count: int) -> None:
        sums = array_at(out, width, dtype["value"])
        for row, value in np.frombuffer(ctypes.string_at(terms, count * dtype.itemsize), dtype):
            sums += value * array_at(matrix + FLOAT_SIZE * int(row) * width, width, np.float32)

    return add_rows


add_rows = _row_adder(Term)
"""(out, matrix, width, terms, count): add to `out` each term's row of a matrix, times its value."""
add_rows_wide = _row_adder(WideTerm)
"""Likewise, with sums of 64 bits. The matrix still has 32."""


def _build_positives(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    block = ir.VectorType(_SINGLE, 64)
    above = builder.fcmp_ordered(">", _load(builder, values[0], block), block(None))
    return builder.bitcast(above, WORD)


@primitive(types.int64, _build_positives)
def positives(address: int) -> int:
    """Which of the 64 floats at an address are above zero, as a bit set."""
    above = array_at(address, 64, np.float32) > 0
    return int(np.packbits(above, bitorder="little").view(np.int64)[0])
