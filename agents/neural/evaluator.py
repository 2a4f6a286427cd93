"""An evaluator is a prior and a value. `neural` plays by the prior, and search uses both."""

from typing import Annotated

from simcore.native import (
    F64,
    I64,
    Address,
    Array,
    Bool,
    Entry,
    Record,
    call,
    members,
    rule,
    scratch,
)
from simcore.state import MAX_ACTIONS, Legal
from simcore.streams import Stream, uniform
from tablesim.agents.neural.layers import exp

WIN = 1 << 20
"""The value of a won game; a lost one has 0."""


class Scores(Record):
    """By action. The softmax of the legal ones is the prior."""

    of: Annotated[Array[F64], MAX_ACTIONS]


class Memory(Record):
    """What a simulated player may remember. It is blank as a playout begins."""

    words: Annotated[Array[I64], 4]


class Evaluator(Record):
    model: Address
    prior: Address  # (view, model, scores)
    value: Address  # (table, seat, model): his chance out of `WIN`, at a turn's first decision
    guess_roles: Address  # (view, model, stream): draw the hidden roles by its beliefs; or 0
    guess_hands: Address  # (view, table, stream): make a fair deal's hands more lifelike; or 0
    simulate: Address  # how it plays in a playout, with a `Memory`; 0 for by `act`
    is_partial: Bool  # the value is unbiased only for the seat that decides
    turn_offset: I64  # of the table's byte that says whose turn it is
    temperature: F64  # of `act`


@rule
def best_action(scores: Scores, legal: Legal) -> int:
    best = legal.first
    for action in members(legal.words):
        if scores.of[action] > scores.of[best]:
            best = action
    return best


@rule
def sample_action(scores: Scores, legal: Legal, temperature: float, stream: Stream) -> int:
    """From the softmax of the scores over the temperature."""
    chosen = best_action(scores, legal)
    top, total = scores.of[chosen], 0.0
    for action in members(legal.words):
        odds = exp((scores.of[action] - top) / temperature)
        total += odds
        if uniform(stream) * total < odds:
            chosen = action
    return chosen


@Entry
def act(view: int, legal: Legal, evaluator: Evaluator, memory: int, stream: Stream) -> int:
    if legal.size == 1:
        return legal.first
    scores = scratch(Scores)
    call(evaluator.prior, view, evaluator.model, scores)
    if evaluator.temperature == 0:
        return best_action(scores, legal)
    return sample_action(scores, legal, evaluator.temperature, stream)
