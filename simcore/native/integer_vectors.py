"""The inner loops of a network whose weights are 16-bit integers.

Sums of integers do not depend on their order, and they wrap round alike on every processor.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba.core import cgutils, types

from simcore.native.pointers import WORD
from simcore.native.primitives import array_at, primitive
from simcore.native.vectors import element, load, repeated

SHORT_SIZE = 2
LISTED = 128
"""The length of a list of rows."""
INPUT_BLOCK = 128
OUTPUT_BLOCK = 32
"""The widths before and after `add_positive_pairs` are multiples of these."""
_SHORT, _PAIR = ir.IntType(16), ir.IntType(32)


def _store(builder: Any, address: Any, value: Any) -> None:
    builder.store(value, builder.inttoptr(address, value.type.as_pointer()), align=SHORT_SIZE)


def _each_true(builder: Any, truths: Any, visit: Callable[[Any], None]) -> None:
    """One loop over the lanes that are true, since a branch for each could not be predicted."""
    kind = ir.IntType(truths.type.count)
    left = cgutils.alloca_once_value(builder, builder.bitcast(truths, kind))
    with cgutils.for_range(builder, builder.trunc(builder.ctpop(builder.load(left)), WORD)):
        lanes = builder.load(left)
        builder.store(builder.and_(lanes, builder.sub(lanes, kind(1))), left)
        visit(builder.trunc(builder.cttz(lanes, cgutils.true_bit), WORD))


def _exchange_blocks(builder: Any, values: Any, changed: Any, unit: Any, blocks: int) -> None:
    """Their sums stay in registers. One vector of them all would not, unless it had 2**n lanes."""
    out, matrix, width, old, new = values
    block = ir.VectorType(_SHORT, INPUT_BLOCK)
    units = [builder.add(unit, WORD(index * INPUT_BLOCK)) for index in range(blocks)]
    places = [element(builder, out, first, SHORT_SIZE) for first in units]
    sums = [cgutils.alloca_once_value(builder, load(builder, place, block)) for place in places]

    def exchange(index: Any) -> None:
        for rows, combine in ((old, builder.sub), (new, builder.add)):
            row = load(builder, element(builder, rows, index, SHORT_SIZE), _SHORT)
            start = element(
                builder, matrix, builder.mul(builder.sext(row, WORD), width), SHORT_SIZE
            )
            for first, kept in zip(units, sums, strict=True):
                weights = load(builder, element(builder, start, first, SHORT_SIZE), block)
                builder.store(combine(builder.load(kept), weights), kept)

    _each_true(builder, changed, exchange)
    for place, kept in zip(places, sums, strict=True):
        _store(builder, place, builder.load(kept))


def _build_exchange(context: Any, builder: Any, signature: Any, values: Any) -> None:
    _, _, width, old, new = values
    before, after = (load(builder, rows, ir.VectorType(_SHORT, LISTED)) for rows in (old, new))
    changed, first = builder.icmp_signed("!=", before, after), WORD(0)
    for blocks in (3, 2, 1):
        lanes = WORD(blocks * INPUT_BLOCK)
        stop = builder.sub(width, builder.urem(builder.sub(width, first), lanes))
        with cgutils.for_range_slice(builder, first, stop, lanes) as (unit, _):
            _exchange_blocks(builder, values, changed, unit, blocks)
        first = stop
    _store(builder, old, load(builder, new, after.type))


@primitive(types.none, _build_exchange)
def exchange_rows(out: int, matrix: int, width: int, old: int, new: int) -> None:
    """Take from `out` the rows listed in `old`, add those in `new`, and make `old` a copy of it."""
    sums = array_at(out, width, np.int16)
    before, after = (array_at(rows, LISTED, np.int16) for rows in (old, new))
    for index in np.flatnonzero(before != after):
        sums -= array_at(matrix + SHORT_SIZE * int(before[index]) * width, width, np.int16)
        sums += array_at(matrix + SHORT_SIZE * int(after[index]) * width, width, np.int16)
    before[:] = after


def _paired_products(builder: Any, one: Any, other: Any) -> Any:
    """The sum of each two neighbouring products. LLVM knows this shape as one instruction."""
    wide = ir.VectorType(_PAIR, one.type.count)
    products = builder.mul(builder.sext(one, wide), builder.sext(other, wide))
    halves = (list(range(first, wide.count, 2)) for first in (0, 1))
    masks = [ir.VectorType(_PAIR, len(half))(half) for half in halves]
    return builder.add(*(builder.shuffle_vector(products, products, mask) for mask in masks))


def _build_pairs(context: Any, builder: Any, signature: Any, values: Any) -> None:
    out, matrix, width, inputs, count = values
    block, row = ir.VectorType(_SHORT, INPUT_BLOCK), ir.VectorType(_SHORT, 2 * OUTPUT_BLOCK)
    pairs = ir.VectorType(_PAIR, INPUT_BLOCK // 2)
    rectified = builder.ptrtoint(cgutils.alloca_once(builder, block), WORD)
    with cgutils.for_range_slice(builder, WORD(0), width, WORD(OUTPUT_BLOCK)) as (unit, _):
        place = element(builder, out, unit, 2 * SHORT_SIZE)
        begun = load(builder, place, ir.VectorType(_PAIR, OUTPUT_BLOCK))
        # Negated, so that LLVM does not fuse in the adding: each pair would wait for the last.
        sums = cgutils.alloca_once_value(builder, builder.neg(begun))
        with cgutils.for_range_slice(builder, WORD(0), count, WORD(INPUT_BLOCK)) as (first, _):
            given = load(builder, element(builder, inputs, first, SHORT_SIZE), block)
            given = builder.select(builder.icmp_signed(">", given, block(None)), given, block(None))
            _store(builder, rectified, given)
            corner = element(builder, matrix, builder.mul(first, width), SHORT_SIZE)

            def add(index: Any) -> None:
                pair = load(builder, element(builder, rectified, index, 2 * SHORT_SIZE), _PAIR)
                start = builder.add(builder.mul(index, width), unit)
                weights = load(builder, element(builder, corner, start, 2 * SHORT_SIZE), row)
                spread = builder.bitcast(repeated(builder, pair, OUTPUT_BLOCK), row)
                products = _paired_products(builder, spread, weights)
                builder.store(builder.sub(builder.load(sums), products), sums)

            is_set = builder.icmp_signed("!=", builder.bitcast(given, pairs), pairs(None))
            _each_true(builder, is_set, add)
        _store(builder, place, builder.neg(builder.load(sums)))


@primitive(types.none, _build_pairs)
def add_positive_pairs(out: int, matrix: int, width: int, inputs: int, count: int) -> None:
    """Add to 32-bit sums the product of a matrix and the ReLU of `count` inputs.

    The matrix has the shape (count / 2, width, 2): two inputs' weights lie side by side.
    """
    weights = array_at(matrix, count * width, np.int16).reshape(-1, width, 2)
    pairs = array_at(inputs, count, np.int16).clip(0).reshape(-1, 1, 2).astype(np.int32)
    array_at(out, width, np.int32)[:] += (pairs * weights).sum((0, 2), np.int32)
