"""The runtime of every network: layers that read only their inputs that are not zero.

It calls no maths library and sums in a fixed order, so any CPU plays the same games. Vectors are
given by address, and hold 32-bit floats.
"""

from typing import Annotated

from simcore.native import (
    I64,
    Address,
    Array,
    Record,
    copy_bytes,
    rule,
    size_of,
)
from simcore.native.vectors import FLOAT_SIZE, Term, add_positive_rows, add_rows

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
def add_rectified(layer: Layer, inputs: int, out: int) -> None:
    """Add to `out` what the ReLU of `inputs` gives. They are read up to a multiple of 64."""
    add_positive_rows(out, layer.matrix, layer.outputs, inputs, layer.inputs)


@rule
def apply_rectified(layer: Layer, inputs: int, out: int) -> None:
    start(layer, out)
    add_rectified(layer, inputs, out)


@rule
def exp(number: float) -> float:
    """Nearly. The last bit of a library's differs between machines."""
    power = 1 + max(-200.0, min(number, 200.0)) / (1 << _SQUARINGS)
    for _ in range(_SQUARINGS):
        power *= power
    return power
