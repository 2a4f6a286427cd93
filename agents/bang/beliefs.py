"""What the built-in agents believe about BANG!'s hidden roles, as each seat's chances."""

import functools
from collections.abc import Callable
from typing import Annotated

import numpy as np
import numpy.typing as npt

from bangsim.content.characters import Role
from bangsim.state import State
from simcore.inputs.errors import InputError
from simcore.native import F64, Array, Entry, Record, bits, has, rule, scratch
from simcore.setup import Setup
from simcore.state import MAX_SEATS
from tablesim.agents.bang.neural.model import BangModel, weigh_roles
from tablesim.agents.bang.script.evidence import Evidence, survey, weigh
from tablesim.agents.bang.script.guessing import next_subset, product_over
from tablesim.agents.bang.script.weights import ScriptWeights
from tablesim.agents.base import Agent
from tablesim.agents.neural.agent import NeuralAgent
from tablesim.agents.scripted.agent import ScriptedAgent

_ROLES = len(Role)

Chances = npt.NDArray[np.float64]
"""By seat and role. A known role has the chance 1."""
Beliefs = Callable[[State], Chances]
"""Of a deciding seat's view."""


class _RoleChances(Record):
    of: Annotated[Array[F64], MAX_SEATS * _ROLES]


@Entry
def _given_chances(view: State, evidence: Evidence, out: _RoleChances) -> None:
    _weigh_deals(view, evidence, out)


@rule
def _weigh_deals(view: State, evidence: Evidence, out: _RoleChances) -> None:
    """Exact, over every deal that fits the role counts. A deal's odds are its seats' product."""
    hidden, total = evidence.hidden, 0.0
    federation = next_subset(hidden, evidence.federation_left, hidden + 1)
    while federation >= 0:
        rest = hidden ^ federation
        cima = next_subset(rest, evidence.cima_left, rest + 1)
        while cima >= 0:
            odds = product_over(evidence.federation_odds, federation)
            odds *= product_over(evidence.cima_odds, cima)
            total += odds
            for seat in bits(hidden):
                other_role = Role.CIMA if has(cima, seat) else Role.ZEON
                role = Role.FEDERATION if has(federation, seat) else other_role
                out.of[seat * _ROLES + role] += odds
            cima = next_subset(rest, evidence.cima_left, cima)
        federation = next_subset(hidden, evidence.federation_left, federation)
    for seat in range(view.core.seats):
        for place in range(seat * _ROLES, (seat + 1) * _ROLES):
            is_known = place == seat * _ROLES + view.core.roles[seat]
            out.of[place] = out.of[place] / total if has(hidden, seat) else 1.0 * is_known


def _filled(fill: Entry, parameters: object, view: State) -> Chances:
    chances = np.zeros((MAX_SEATS, _ROLES))
    fill(view, parameters, chances.ctypes.data)
    return chances[: view.core.seats]


def role_chances(view: State, evidence: Evidence) -> Chances:
    return _filled(_given_chances, evidence, view)


def prior(view: State) -> Chances:
    """By the role counts alone."""
    evidence = Evidence()
    survey(view, evidence)
    for seat in bits(evidence.hidden):
        evidence.federation_odds[seat] = evidence.cima_odds[seat] = 1.0
    return role_chances(view, evidence)


@Entry
def _script_chances(view: State, weights: ScriptWeights, out: _RoleChances) -> None:
    evidence = scratch(Evidence)
    survey(view, evidence)
    weigh(view, weights, evidence)
    _weigh_deals(view, evidence, out)


@Entry
def network_chances(view: State, model: BangModel, out: _RoleChances) -> None:
    """`out` is zero at first."""
    evidence = scratch(Evidence)
    weigh_roles(view, model, evidence)
    _weigh_deals(view, evidence, out)


def beliefs_of(agent: Agent, setup: Setup) -> Beliefs:
    """Those of the script, or of a network that has any."""
    if isinstance(agent, ScriptedAgent):
        return functools.partial(_filled, _script_chances, agent.policy(setup).parameters)
    if isinstance(agent, NeuralAgent) and (judge := agent.evaluator(setup)).guess_roles:
        return functools.partial(_filled, network_chances, vars(judge)["keeps"])
    raise InputError(f"the agent {agent.name} has no beliefs about roles; scripted and neural have")
