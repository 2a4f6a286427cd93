"""A policy network, compiled.

It reads an observation as a table and a row of like items: BANG!'s seats, or Drako's hexes. One
layer encodes every item, and the action that names an item is scored from that item's code.

Sums run in a fixed order in float32, with no library call, so that any CPU plays the same games.
"""

from dataclasses import dataclass
from typing import Annotated, Any

import numpy as np
import numpy.typing as npt

from simcore.game import Game
from simcore.native import (
    F32,
    I16,
    I64,
    U8,
    Array,
    Entry,
    Record,
    address_of,
    array_at,
    call,
    members,
    rule,
    scratch,
    size_of,
)
from simcore.play.policy import Policy
from simcore.state import MAX_ACTIONS, Core, Legal
from simcore.streams import Stream

MAX_INPUTS = 2048
MAX_WIDTH = 512
MAX_CODES = 1024
"""Items times the width of one's code."""
_FLOAT = 4

Floats = npt.NDArray[np.float32]


@dataclass(frozen=True)
class Weights:
    """A matrix has a row for each input. Rows of zero inputs, which are most, are never read."""

    table_columns: npt.NDArray[np.int32]
    """Which bytes of the observation describe the table."""
    item_columns: npt.NDArray[np.int32]
    """Likewise, with a row for each item."""
    item_action: npt.NDArray[np.int32]
    """One number: the action that names the first item."""
    table: Floats
    """To the hidden units, and to a context that is added to every item's code."""
    table_bias: Floats
    item: Floats
    item_bias: Floats
    """A row for each item."""
    mix: Floats
    """From the hidden units and the sum of the codes."""
    mix_bias: Floats
    head: Floats
    """To the actions' scores, and to a query that scores the codes."""
    head_bias: Floats

    @property
    def columns(self) -> npt.NDArray[np.int32]:
        return np.concatenate([self.table_columns, self.item_columns.ravel()])


class Layer(Record):
    matrix: I64  # an address
    bias: I64  # likewise
    inputs: I64
    outputs: I64


class Network(Record):
    observe: I64  # an address
    observation_size: I64
    columns: I64  # an address
    inputs: I64
    items: I64
    item_action: I64
    table: Layer
    item: Layer
    mix: Layer
    head: Layer


class Activations(Record):
    """What one pass through a network works in."""

    hidden: Annotated[Array[F32], MAX_WIDTH]
    codes: Annotated[Array[F32], MAX_CODES]
    mixed: Annotated[Array[F32], MAX_WIDTH]
    scores: Annotated[Array[F32], MAX_ACTIONS + MAX_WIDTH]
    active: Annotated[Array[I16], MAX_INPUTS]
    inputs: Annotated[Array[U8], MAX_INPUTS]


def network_of(weights: Weights, game: Game) -> Network:
    """The record holds addresses, and keeps the arrays at them alive."""
    layers = [
        Layer(matrix.ctypes.data, bias.ctypes.data, *matrix.shape)
        for matrix, bias in (
            (weights.table, weights.table_bias),
            (weights.item, weights.item_bias),
            (weights.mix, weights.mix_bias),
            (weights.head, weights.head_bias),
        )
    ]
    columns = weights.columns
    network = Network(
        game.encoding.observe.address,
        size_of(game.encoding.observation),
        columns.ctypes.data,
        len(columns),
        len(weights.item_columns),
        int(weights.item_action),
        *layers,
    )
    vars(network)["keeps"] = weights, columns
    return network


@rule
def _apply(
    layer: Layer, inputs: npt.NDArray[Any], bias: int, out: Floats, activations: Activations
) -> None:
    """`bias` says which row. Only positive inputs count, which is also the ReLU."""
    active, width = 0, layer.outputs
    for index in range(len(inputs)):  # no branch, since it could not be predicted
        activations.active[active] = index
        active += int(inputs[index] > 0)
    start = array_at(layer.bias + _FLOAT * bias * width, width, np.float32)
    for unit in range(width):
        out[unit] = start[unit]
    for place in range(active):
        index = activations.active[place]
        value = np.float32(inputs[index])
        row = array_at(layer.matrix + _FLOAT * index * width, width, np.float32)
        for unit in range(width):
            out[unit] += value * row[unit]


@rule
def _encode_items(network: Network, inputs: int, activations: Activations) -> None:
    """The context in the last hidden units gives way to the sum of the codes."""
    size, width = network.item.inputs, network.item.outputs
    context = array_at(address_of(activations.hidden), network.table.outputs, np.float32)[-width:]
    total = array_at(address_of(activations.mixed), width, np.float32)
    for unit in range(width):
        total[unit] = 0
    for item in range(network.items):
        code = array_at(address_of(activations.codes) + _FLOAT * item * width, width, np.float32)
        _apply(
            network.item, array_at(inputs + item * size, size, np.uint8), item, code, activations
        )
        for unit in range(width):
            code[unit] = max(code[unit] + context[unit], np.float32(0))
            total[unit] += code[unit]
    for unit in range(width):
        context[unit] = total[unit]


@rule
def select(network: Network, observation: int, out: int) -> None:
    """Copy the bytes that the network reads, from one address to another."""
    columns = array_at(network.columns, network.inputs, np.uint32)
    source = array_at(observation, network.observation_size, np.uint8)
    target = array_at(out, network.inputs, np.uint8)
    for index in range(network.inputs):
        target[index] = source[columns[index]]


@rule
def score(network: Network, inputs: int, legal: Legal, activations: Activations) -> int:
    """Score the legal actions, from what `select` gave. Return the best one."""
    hidden = array_at(address_of(activations.hidden), network.table.outputs, np.float32)
    mixed = array_at(address_of(activations.mixed), network.mix.outputs, np.float32)
    scores = array_at(address_of(activations.scores), network.head.outputs, np.float32)
    _apply(network.table, array_at(inputs, network.table.inputs, np.uint8), 0, hidden, activations)
    _encode_items(network, inputs + network.table.inputs, activations)
    _apply(network.mix, hidden, 0, mixed, activations)
    _apply(network.head, mixed, 0, scores, activations)
    width, best = network.item.outputs, legal.first
    query = scores[-width:]
    for action in members(legal.words):
        item = action - network.item_action
        if 0 <= item < network.items:
            code = array_at(
                address_of(activations.codes) + _FLOAT * item * width, width, np.float32
            )
            for unit in range(width):
                scores[action] += query[unit] * code[unit]
        if scores[action] > scores[best]:
            best = action
    return best


@Entry
def act(view: Core, legal: Legal, network: Network, memory: int, stream: Stream) -> int:
    """The best action. `memory` is room for an observation."""
    if legal.size == 1:
        return legal.first
    activations = scratch(Activations)
    call(network.observe, view, view.decider, memory)
    select(network, memory, address_of(activations.inputs))
    return score(network, address_of(activations.inputs), legal, activations)


def policy_of(weights: Weights, game: Game) -> Policy:
    return Policy(act, network_of(weights, game), memory_size=size_of(game.encoding.observation))
