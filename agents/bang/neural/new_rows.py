"""A network that does not read a designer's rows leaves it to the script when to use them."""

from bangsim.actions import Action
from bangsim.content.ability_types import Sort
from bangsim.rows import event_rows, kept_rows, novel_rows, row_at
from bangsim.state import State, Step
from simcore.native import (
    Address,
    Entry,
    Record,
    address_of,
    bits,
    call,
    remove,
    rule,
    scratch,
    wipe,
)
from simcore.play.policy import Policy
from simcore.setup import Setup
from simcore.state import Legal, allow, is_legal
from simcore.streams import Stream
from tablesim.agents.bang.script import SCRIPT


@rule
def is_about_a_row(view: State) -> bool:
    return view.pending.now.step in (Step.AIM, Step.WHICH_ROW)


@rule
def may_use_a_new_row(view: State) -> bool:
    """Whether `ability` is legal, and may stand for a row that his model does not have."""
    is_named = view.pending.now.step in (Step.CHECK, Step.TITANS)
    if is_named or not is_legal(view.core.legal, Action.ABILITY):
        return False
    me = view.core.decider
    rows = novel_rows(view, view.seats[me].ability) | kept_rows(view, me) | event_rows(view)
    for number in bits(rows):
        if row_at(view, number).is_move or row_at(view, number).sort == Sort.DRAW_FROM:
            return True
    return False


@rule
def script_would_not_pass(view: State, script: int, weights: int) -> bool:
    """Whether it would use the ability before it ends a play step."""
    if view.pending.now.step != Step.PLAY:
        return False
    legal = view.core.legal
    low, high = legal.words[0], legal.words[1]
    wipe(legal)
    allow(legal, Action.ABILITY)
    allow(legal, Action.PASS)
    advice = call(script, view, legal, weights, 0, scratch(Stream))
    legal.words[0], legal.words[1] = low, high
    return advice == Action.ABILITY


class _Guided(Record):
    act: Address
    parameters: Address
    script: Address
    weights: Address


@Entry
def _act(view: State, legal: Legal, guided: _Guided, memory: int, stream: Stream) -> int:
    if not (is_about_a_row(view) or may_use_a_new_row(view)):
        return call(guided.act, view, legal, guided.parameters, memory, stream)
    advice = call(guided.script, view, legal, guided.weights, 0, stream)
    if is_about_a_row(view) or advice == Action.ABILITY:
        return advice
    others = scratch(Legal)
    others.words = legal.words
    remove(others.words, Action.ABILITY)
    action = call(guided.act, view, others, guided.parameters, memory, stream)
    if action == Action.PASS and script_would_not_pass(view, guided.script, guided.weights):
        return Action.ABILITY
    return action


def guided(policy: Policy, setup: Setup) -> Policy:
    """For a shipped network that sees only an observation."""
    if not setup.template.rules.num_rows:
        return policy
    weights = SCRIPT.weights(**SCRIPT.defaults)
    parts = policy.act.address, policy.parameters_address, SCRIPT.act.address, address_of(weights)
    return Policy(_act, _Guided(*parts), policy.memory_size, keeps=(policy, weights))
