"""The policy network that PPO trains, and that `neural_v1` is.

It reads an observation as a table and a row of like items: BANG!'s seats, or Drako's hexes. One
layer encodes every item, and the action that names an item is scored from that item's code.
"""

from typing import Annotated

import numpy as np

from simcore.game import Game
from simcore.native import (
    F32,
    I64,
    U8,
    Address,
    Array,
    Entry,
    Record,
    address_of,
    array_at,
    call,
    copy_bytes,
    members,
    rule,
    scratch,
    size_of,
)
from simcore.native.vectors import FLOAT_SIZE
from simcore.play.policy import Policy
from simcore.state import MAX_ACTIONS, Core, Legal
from simcore.streams import Stream
from tablesim.agents.neural.checkpoint import Checkpoint, Loader, MisfitError
from tablesim.agents.neural.evaluator import Evaluator, Scores
from tablesim.agents.neural.layers import (
    MAX_TERMS,
    MAX_WIDTH,
    Layer,
    Terms,
    add_terms,
    apply_rectified,
    start,
)

MAX_INPUTS = 2048
MAX_CODES = 1024
"""Items times the width of one's code."""


class ItemNetwork(Record):
    observe: Address
    observation_size: I64
    columns: Address  # which bytes of the observation it reads: the table's, then each item's
    inputs: I64
    items: I64
    item_action: I64  # the action that names the first item
    table: Layer  # to the hidden units, and to a context that is added to every item's code
    item: Layer  # its bias has a row for each item
    mix: Layer  # from the hidden units and the sum of the codes
    head: Layer  # to the actions' scores, and to a query that scores the codes


class Activations(Record):
    hidden: Annotated[Array[F32], MAX_WIDTH]
    codes: Annotated[Array[F32], MAX_CODES]
    mixed: Annotated[Array[F32], MAX_WIDTH]
    scores: Annotated[Array[F32], MAX_ACTIONS + MAX_WIDTH]
    terms: Terms
    inputs: Annotated[Array[U8], MAX_INPUTS]


class _Observation(Record):
    features: Annotated[Array[U8], MAX_INPUTS]


def network_of(checkpoint: Checkpoint, game: Game) -> ItemNetwork:
    encoding, loader = game.encoding_named(checkpoint.about.encoding), Loader(checkpoint)
    table_columns = loader.array("table_columns", np.int32, None)
    item_columns = loader.array("item_columns", np.int32, None, None)
    columns, items = np.concatenate([table_columns, item_columns.ravel()]), len(item_columns)
    item_action = int(loader.array("item_action", np.int32))
    table = loader.layer("table", len(table_columns))
    item = loader.layer("item", item_columns.shape[1], biases=items)
    mix = loader.layer("mix", table.outputs)
    scores = encoding.num_actions + item.outputs
    if not (
        0 <= columns.min() <= columns.max() < size_of(encoding.observation)
        and 0 <= item_action <= encoding.num_actions - items
        and max(len(columns), size_of(encoding.observation)) <= MAX_INPUTS
        and items * item.outputs <= MAX_CODES
        and item.outputs <= table.outputs
    ):
        raise MisfitError
    network = ItemNetwork(
        observe=encoding.observe.address,
        observation_size=size_of(encoding.observation),
        columns=columns.ctypes.data,
        inputs=len(columns),
        items=items,
        item_action=item_action,
        table=table,
        item=item,
        mix=mix,
        head=loader.layer("head", mix.outputs, scores, most=scores),
    )
    return loader.owned_by(network, columns)


@rule
def _add_bytes(layer: Layer, inputs: int, out: int, terms: Terms) -> None:
    values = array_at(inputs, layer.inputs, np.uint8)
    for first in range(0, layer.inputs, MAX_TERMS):
        size = 0
        for index in range(first, min(first + MAX_TERMS, layer.inputs)):
            terms.items[size].row = index
            terms.items[size].value = int(values[index])
            size += int(values[index] > 0)  # no branch, since it could not be predicted
        add_terms(layer, address_of(terms.items), size, out)


@rule
def _encode_items(network: ItemNetwork, inputs: int, work: Activations) -> None:
    """The context in the last hidden units gives way to the sum of the codes."""
    size, width = network.item.inputs, network.item.outputs
    context = array_at(address_of(work.hidden), network.table.outputs, np.float32)[-width:]
    total = array_at(address_of(work.mixed), width, np.float32)
    for unit in range(width):
        total[unit] = 0
    for item in range(network.items):
        offset = FLOAT_SIZE * item * width
        copy_bytes(address_of(work.codes) + offset, network.item.bias + offset, FLOAT_SIZE * width)
        _add_bytes(network.item, inputs + item * size, address_of(work.codes) + offset, work.terms)
        code = array_at(address_of(work.codes) + offset, width, np.float32)
        for unit in range(width):
            code[unit] = max(code[unit] + context[unit], np.float32(0))
            total[unit] += code[unit]
    for unit in range(width):
        context[unit] = total[unit]


@rule
def select(network: ItemNetwork, observation: int, out: int) -> None:
    """Copy the bytes that the network reads, from one address to another."""
    columns = array_at(network.columns, network.inputs, np.uint32)
    source = array_at(observation, network.observation_size, np.uint8)
    target = array_at(out, network.inputs, np.uint8)
    for index in range(network.inputs):
        target[index] = source[columns[index]]


@rule
def score(network: ItemNetwork, inputs: int, legal: Legal, work: Activations) -> int:
    """Score the legal actions, from what `select` gave. Return the best one."""
    hidden, mixed = address_of(work.hidden), address_of(work.mixed)
    start(network.table, hidden)
    _add_bytes(network.table, inputs, hidden, work.terms)
    _encode_items(network, inputs + network.table.inputs, work)
    apply_rectified(network.mix, hidden, mixed)
    apply_rectified(network.head, mixed, address_of(work.scores))
    scores = array_at(address_of(work.scores), network.head.outputs, np.float32)
    width, best = network.item.outputs, legal.first
    query = scores[-width:]
    for action in members(legal.words):
        item = action - network.item_action
        if 0 <= item < network.items:
            code = array_at(address_of(work.codes) + FLOAT_SIZE * item * width, width, np.float32)
            for unit in range(width):
                scores[action] += query[unit] * code[unit]
        if scores[action] > scores[best]:
            best = action
    return best


@Entry
def act(view: Core, legal: Legal, network: ItemNetwork, memory: int, stream: Stream) -> int:
    """The best action. `memory` is room for an observation."""
    if legal.size == 1:
        return legal.first
    work = scratch(Activations)
    call(network.observe, view, view.decider, memory)
    select(network, memory, address_of(work.inputs))
    return score(network, address_of(work.inputs), legal, work)


@Entry
def prior(view: Core, network: ItemNetwork, scores: Scores) -> None:
    work, observation = scratch(Activations), address_of(scratch(_Observation))
    call(network.observe, view, view.decider, observation)
    select(network, observation, address_of(work.inputs))
    score(network, address_of(work.inputs), view.legal, work)
    for action in members(view.legal.words):
        scores.of[action] = work.scores[action]


def evaluator_of(network: ItemNetwork) -> Evaluator:
    """It has no value, and no beliefs."""
    evaluator = Evaluator(model=address_of(network), prior=prior.address)
    vars(evaluator)["keeps"] = network
    return evaluator


def policy_of(checkpoint: Checkpoint, game: Game) -> Policy:
    network = network_of(checkpoint, game)
    return Policy(act, network, memory_size=network.observation_size)
