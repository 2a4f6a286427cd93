"""The learner's answers to a `Batch`, chosen and written down in compiled code."""

import math

import numpy as np

from simcore.native import (
    I64,
    NOBODY,
    Address,
    Entry,
    Record,
    array_at,
    at,
    call,
    copy_bytes,
    members,
    rule,
    scratch,
)
from simcore.play.batch import Buffers, slot_at
from simcore.state import MAX_SEATS, Core, Legal
from simcore.streams import Stream, uniform
from tablesim.agents.neural.item_network import Activations, ItemNetwork, score, select

LEARNER = 0
"""The learner's place in a lineup."""


class Recorder(Record):
    """From `inputs` to `owners`, it has the arrays of an `Experience`."""

    network: Address
    teacher: Address  # a policy without memory that chooses in the network's place, or 0
    teacher_parameters: Address
    inputs: Address
    critic_inputs: Address
    masks: Address
    actions: Address
    log_probs: Address
    owners: Address
    count: I64  # of the rows written
    games: I64


@rule
def _sample(activations: Activations, legal: Legal, best: int, stream: Stream) -> tuple[int, float]:
    """An action from the softmax of the scores, and the log of its chance."""
    top, total = activations.scores[best], 0.0
    for action in members(legal.words):
        total += math.exp(activations.scores[action] - top)
    left, chosen = uniform(stream) * total, best
    for action in members(legal.words):
        left -= math.exp(activations.scores[action] - top)
        if left < 0:
            chosen = action
            break
    return chosen, activations.scores[chosen] - top - math.log(total)


@rule
def _answer(buffers: Buffers, recorder: Recorder, game: int, activations: Activations) -> int:
    slot, network, row = slot_at(buffers, game), at(ItemNetwork, recorder.network), recorder.count
    core = at(Core, slot.table)
    legal, stream = core.legal, slot.streams[core.decider]
    observation = buffers.observations + game * buffers.observation_size
    inputs = recorder.inputs + row * network.inputs
    select(network, observation, inputs)
    if recorder.teacher:
        action = call(recorder.teacher, slot.seen, legal, recorder.teacher_parameters, 0, stream)
        log_prob = 0.0
    else:
        action, log_prob = _sample(
            activations, legal, score(network, inputs, legal, activations), stream
        )
    # The critic alone observes the table itself, on which nothing is hidden.
    call(network.observe, slot.table, core.decider, observation)
    select(network, observation, recorder.critic_inputs + row * network.inputs)
    size = buffers.mask_size
    copy_bytes(recorder.masks + row * size, buffers.masks + game * size, size)
    array_at(recorder.actions, row + 1, np.int64)[row] = action
    array_at(recorder.log_probs, row + 1, np.float32)[row] = log_prob
    array_at(recorder.owners, row + 1, np.int64)[row] = game * MAX_SEATS + core.decider
    recorder.count += 1
    return action


@Entry
def answer(buffers: Buffers, recorder: Recorder) -> None:
    """Answer wherever the learner must. A decision with one legal action teaches nothing."""
    activations, actions = scratch(Activations), array_at(buffers.actions, recorder.games, np.int64)
    for game in range(recorder.games):
        slot = slot_at(buffers, game)
        core = at(Core, slot.table)
        if core.decider != NOBODY and slot.players[core.decider] == LEARNER:
            is_forced = core.legal.size == 1
            actions[game] = (
                core.legal.first if is_forced else _answer(buffers, recorder, game, activations)
            )
