"""Drako's value network: for each side, the log-odds that it wins from the table that it leaves.

Tables that are compared differ in few inputs, so the first layer is updated by difference, as in
the chess network NNUE.
"""

from typing import Annotated

from drakosim.content.cards import Side
from drakosim.game import GAME
from simcore.native import F32, I64, Address, Array, Record, address_of, at, rule
from tablesim.agents.drako.neural.features import INPUTS, NO_INPUT, SLOTS_A_WORD, WORDS, Features
from tablesim.agents.neural.checkpoint import Checkpoint, Loader
from tablesim.agents.neural.layers import MAX_WIDTH, Layer, Terms, add_terms, apply_rectified, start

INPUT_NAMES = {f"{side}.first": INPUTS.names for side in Side.ids()}
OUTPUT_NAMES = {f"{side}.last": ["log-odds of winning"] for side in Side.ids()}


class ValueNetwork(Record):
    first: Layer
    second: Layer
    last: Layer


class DrakoModel(Record):
    step: Address
    look: Address  # the game's `view`
    survey: Address  # `survey_afterstates`, which is thus compiled only once
    networks: Annotated[Array[ValueNetwork], len(Side)]


class Accumulator(Record):
    """The first layer's sums for the features that were evaluated last, and room for the rest."""

    features: Features
    sums: Annotated[Array[F32], MAX_WIDTH]
    hidden: Annotated[Array[F32], MAX_WIDTH]
    output: Annotated[Array[F32], 1]
    terms: Terms


class _Words(Record):
    of: Annotated[Array[I64], WORDS]


def model_of(checkpoint: Checkpoint) -> DrakoModel:
    loader = Loader(checkpoint.arranged(INPUT_NAMES, OUTPUT_NAMES))
    model = DrakoModel(step=GAME.step.address, look=GAME.view.address)
    for side in Side:
        network = model.networks[side]
        network.first = loader.layer(f"{side.id}.first", len(INPUTS.names))
        network.second = loader.layer(f"{side.id}.second", network.first.outputs)
        network.last = loader.layer(f"{side.id}.last", network.second.outputs, 1)
    return loader.owned_by(model)


@rule
def reset(network: ValueNetwork, accumulator: Accumulator) -> None:
    start(network.first, address_of(accumulator.sums))
    for slot in range(len(accumulator.features.rows)):
        accumulator.features.rows[slot] = NO_INPUT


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
def evaluate(network: ValueNetwork, features: Features, accumulator: Accumulator) -> float:
    terms, sums = accumulator.terms, address_of(accumulator.sums)
    changes = _note_changes(accumulator.features, features, terms)
    add_terms(network.first, address_of(terms.items), changes, sums)
    hidden = address_of(accumulator.hidden)
    apply_rectified(network.second, sums, hidden)
    apply_rectified(network.last, hidden, address_of(accumulator.output))
    return accumulator.output[0]
