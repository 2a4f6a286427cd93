"""Drako's value network: for each side, the log-odds that it wins from the table that it leaves.

Tables that are compared differ in few inputs, so the first layer is updated by difference, as in
the chess network NNUE. The plain network has floats. The tactical one has 16-bit integers, which
are faster, and also reads `tactics.py`.
"""

from typing import Annotated

import numpy as np

from drakosim.content.cards import Side
from drakosim.game import GAME
from simcore.native import (
    CACHE_LINE,
    F32,
    F64,
    I16,
    I32,
    I64,
    Address,
    Array,
    Bool,
    Record,
    address_of,
    array_at,
    at,
    copy_bytes,
    rule,
)
from simcore.native.integer_vectors import (
    INPUT_BLOCK,
    LISTED,
    OUTPUT_BLOCK,
    SHORT_SIZE,
    add_positive_pairs,
    exchange_rows,
)
from tablesim.agents.drako.neural import features, tactics
from tablesim.agents.drako.neural.features import NO_INPUT, SLOTS_A_WORD, WORDS, Features
from tablesim.agents.neural.checkpoint import Architecture, Checkpoint, Loader, MisfitError
from tablesim.agents.neural.layers import MAX_WIDTH, Layer, Terms, add_terms, apply_rectified, start

INPUT_NAMES = {
    architecture: {f"{side}.first": inputs.names for side in Side.ids()}
    for architecture, inputs in (
        (Architecture.AFTERSTATE_VALUE, features.INPUTS),
        (Architecture.TACTICAL_VALUE, tactics.INPUTS),
    )
}
OUTPUT_NAMES = {f"{side}.last": ["log-odds of winning"] for side in Side.ids()}
ONE = 512
"""The integer for a weight of 1. A unit of the first layer wraps round at 64."""
MOST_EFFORT = 1000


class ValueNetwork(Record):
    first: Layer
    second: Layer
    last: Layer


class DrakoModel(Record):
    step: Address
    look: Address  # the game's `view`
    resample: Address
    survey: Address  # `survey_afterstates`, which is thus compiled only once
    find_win: Address  # likewise
    networks: Annotated[Array[ValueNetwork], len(Side)]
    is_tactical: Bool
    effort: F64  # of `lookahead.py`


class _IntegerSums(Record):
    """They are exact, so they last from one decision to the next."""

    rows: Annotated[Array[I16], LISTED]
    room: Annotated[Array[I16], MAX_WIDTH + CACHE_LINE // SHORT_SIZE]
    is_begun: Bool

    @property
    def address(self) -> int:
        return address_of(self.room) + CACHE_LINE - 1 & -CACHE_LINE


class Accumulator(Record):
    """The first layer's sums for the features that were evaluated last, and room for the rest."""

    features: Features
    sums: Annotated[Array[F32], MAX_WIDTH]
    hidden: Annotated[Array[F32], MAX_WIDTH]
    output: Annotated[Array[F32], 1]
    terms: Terms
    integers: Annotated[Array[_IntegerSums], len(Side)]


class _Words(Record):
    of: Annotated[Array[I64], WORDS]


def model_of(checkpoint: Checkpoint) -> DrakoModel:
    architecture = checkpoint.about.architecture
    checkpoint = checkpoint.arranged(INPUT_NAMES[architecture], OUTPUT_NAMES)
    model = DrakoModel(GAME.step.address, GAME.view.address, GAME.resample.address)
    model.is_tactical = architecture == Architecture.TACTICAL_VALUE
    loader = Loader(_laid_out(checkpoint) if model.is_tactical else checkpoint)
    for side in Side:
        model.networks[side] = (_integers if model.is_tactical else _floats)(loader, side.id)
    if model.is_tactical:
        model.effort = Loader(checkpoint).array("effort", np.float64, 1)[0]
        if not 0 <= model.effort <= MOST_EFFORT:
            raise MisfitError
    return loader.owned_by(model)


def _floats(loader: Loader, side: str) -> ValueNetwork:
    first = loader.layer(f"{side}.first", len(features.INPUTS.names))
    second = loader.layer(f"{side}.second", first.outputs)
    return ValueNetwork(first, second, loader.layer(f"{side}.last", second.outputs, 1))


def _laid_out(checkpoint: Checkpoint) -> Checkpoint:
    """Its integers, checked, padded with zeros to whole blocks, and as their loops read them."""
    loader, arrays = Loader(checkpoint), {}
    for side in Side.ids():
        inputs, rows = len(tactics.INPUTS.names), (-NO_INPUT, 0)  # which thus finds zeros
        for layer, block in (("first", INPUT_BLOCK), ("second", OUTPUT_BLOCK), ("last", 1)):
            name = f"{side}.{layer}"
            matrix = loader.array(f"{name}.matrix", np.int16, inputs, 1 if block == 1 else None)
            inputs = matrix.shape[1]
            bias, columns = loader.array(f"{name}.bias", np.int16, inputs), (0, -inputs % block)
            if inputs > MAX_WIDTH:
                raise MisfitError
            arrays[f"{name}.matrix"] = np.pad(matrix, (rows, columns))
            arrays[f"{name}.bias"] = np.pad(bias if rows[0] else np.int32(ONE) * bias, columns)
            rows = columns
        second = arrays[f"{side}.second.matrix"]
        in_pairs = second.reshape(len(second) // 2, 2, -1).swapaxes(1, 2)
        arrays[f"{side}.second.matrix"] = in_pairs.reshape(second.shape)
    return Checkpoint(checkpoint.about, arrays)


def _integers(loader: Loader, side: str) -> ValueNetwork:
    layers = []
    for name, sums in (("first", np.int16), ("second", np.int32), ("last", np.int32)):
        matrix = loader.array(f"{side}.{name}.matrix", np.int16, None, None)
        matrix = matrix[-NO_INPUT:] if name == "first" else matrix
        bias = loader.array(f"{side}.{name}.bias", sums, None)
        layers.append(Layer(matrix.ctypes.data, bias.ctypes.data, *matrix.shape))
    return ValueNetwork(*layers)


@rule
def reset(model: DrakoModel, side: int, accumulator: Accumulator) -> None:
    first, sums = model.networks[side].first, accumulator.integers[side]
    if not model.is_tactical:
        start(first, address_of(accumulator.sums))
        for slot in range(len(accumulator.features.rows)):
            accumulator.features.rows[slot] = NO_INPUT
    elif not sums.is_begun:
        sums.is_begun = True
        copy_bytes(sums.address, first.bias, SHORT_SIZE * first.outputs)
        for slot in range(LISTED):
            sums.rows[slot] = NO_INPUT


@rule
def _note_changes(old: Features, new: Features, terms: Terms) -> int:
    """Write the rows to take away and to add; how many there are."""
    old_words, new_words, size = at(_Words, address_of(old)), at(_Words, address_of(new)), 0
    for word in range(WORDS):
        if old_words.of[word] != new_words.of[word]:
            for slot in range(word * SLOTS_A_WORD, (word + 1) * SLOTS_A_WORD):
                for row, value in ((old.rows[slot], -1.0), (new.rows[slot], 1.0)):
                    terms.items[size].row = row
                    terms.items[size].value = value
                    size += (old.rows[slot] != new.rows[slot]) & (row != NO_INPUT)
            old_words.of[word] = new_words.of[word]
    return size


@rule
def evaluate_floats(network: ValueNetwork, seen: Features, accumulator: Accumulator) -> float:
    terms, sums = accumulator.terms, address_of(accumulator.sums)
    changes = _note_changes(accumulator.features, seen, terms)
    add_terms(network.first, address_of(terms.items), changes, sums)
    hidden = address_of(accumulator.hidden)
    apply_rectified(network.second, sums, hidden)
    apply_rectified(network.last, hidden, address_of(accumulator.output))
    return accumulator.output[0]


class _Block(Record):
    sums: Annotated[Array[I32], OUTPUT_BLOCK]


class _Weights(Record):
    of: Annotated[Array[I16], OUTPUT_BLOCK]


@rule
def evaluate_integers(
    network: ValueNetwork, side: int, seen: Features, accumulator: Accumulator
) -> float:
    first, second, last = network.first, network.second, network.last
    sums, hidden = accumulator.integers[side], address_of(accumulator.hidden)
    exchange_rows(sums.address, first.matrix, first.outputs, address_of(sums), address_of(seen))
    for unit in range(0, second.outputs, OUTPUT_BLOCK):
        at(_Block, hidden + 4 * unit).sums = at(_Block, second.bias + 4 * unit).sums
    add_positive_pairs(hidden, second.matrix, second.outputs, sums.address, second.inputs)
    total = ONE * int(array_at(last.bias, 1, np.int32)[0])
    for unit in range(0, second.outputs, OUTPUT_BLOCK):
        block, weights = at(_Block, hidden + 4 * unit), at(_Weights, last.matrix + 2 * unit)
        for index in range(OUTPUT_BLOCK):
            total += max(block.sums[index], 0) * weights.of[index]
    return total / (ONE * ONE * ONE)
