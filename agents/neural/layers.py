"""The runtime of every network: layers that read only their inputs that are not zero.

It calls no maths library and sums in a fixed order, so any CPU plays the same games. Vectors are
given by address, and hold 32-bit floats.
"""

from typing import Annotated

import numpy as np

from simcore.native import (
    I64,
    Address,
    Array,
    Record,
    address_of,
    array_at,
    bits,
    copy_bytes,
    rule,
    size_of,
)
from simcore.native.vectors import FLOAT_SIZE, Term, add_rows, positives

MAX_TERMS = 768
MAX_WIDTH = 512
TERM_SIZE = size_of(Term)
_SQUARINGS = 10


class Layer(Record):
    matrix: Address  # it has a row for each input
    bias: Address
    inputs: I64
    outputs: I64


class Terms(Record):
    size: I64
    items: Annotated[Array[Term], MAX_TERMS]


@rule
def add_term(terms: Terms, row: int, value: float) -> None:
    if terms.size < MAX_TERMS:
        terms.items[terms.size].row = row
        terms.items[terms.size].value = value
        terms.size += 1


@rule
def start(layer: Layer, out: int) -> None:
    copy_bytes(out, layer.bias, FLOAT_SIZE * layer.outputs)


@rule
def add_terms(layer: Layer, terms: int, count: int, out: int) -> None:
    """Add to `out` what the terms at an address give."""
    add_rows(out, layer.matrix, layer.outputs, terms, count)


@rule
def add_rectified(layer: Layer, inputs: int, out: int, spare: Terms) -> None:
    """Add to `out` what the ReLU of `inputs` gives. They are read up to a multiple of 64."""
    values, size = array_at(inputs, layer.inputs, np.float32), 0
    for first in range(0, layer.inputs, 64):
        active = positives(inputs + FLOAT_SIZE * first)
        if layer.inputs - first < 64:
            active &= ~(-1 << layer.inputs - first)
        for offset in bits(active):
            spare.items[size].row = first + offset
            spare.items[size].value = values[first + offset]
            size += 1
    add_terms(layer, address_of(spare.items), size, out)


@rule
def apply_rectified(layer: Layer, inputs: int, out: int, spare: Terms) -> None:
    start(layer, out)
    add_rectified(layer, inputs, out, spare)


@rule
def exp(number: float) -> float:
    """Nearly. The last bit of a library's differs between machines."""
    power = 1 + max(-200.0, min(number, 200.0)) / (1 << _SQUARINGS)
    for _ in range(_SQUARINGS):
        power *= power
    return power
