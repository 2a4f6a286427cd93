"""What the built-in agents believe about BANG!'s hidden roles, as each seat's chances."""

import functools
import itertools
from collections.abc import Callable

import numpy as np
import numpy.typing as npt

from bangsim.content.characters import Role
from bangsim.state import State
from simcore.inputs.errors import InputError
from simcore.native import Entry, bits
from simcore.setup import Setup
from tablesim.agents.bang.neural.model import BangModel, weigh_roles
from tablesim.agents.bang.script.evidence import Evidence, survey, weigh
from tablesim.agents.bang.script.weights import ScriptWeights
from tablesim.agents.base import Agent
from tablesim.agents.neural.agent import NeuralAgent
from tablesim.agents.scripted.agent import ScriptedAgent

Chances = npt.NDArray[np.float64]
"""By seat and role. A known role has the chance 1."""
Beliefs = Callable[[State], Chances]
"""Of a deciding seat's view."""


def role_chances(view: State, evidence: Evidence) -> Chances:
    """Exact, over every deal that fits the role counts. A deal's odds are its seats' product."""
    hidden, seats = bits(evidence.hidden), range(view.core.seats)
    chances = np.array([[view.core.roles[seat] == role for role in Role] for seat in seats], float)
    if hidden:
        odds = np.ones((len(hidden), len(Role)))
        odds[:, Role.FEDERATION] = [evidence.federation_odds[seat] for seat in hidden]
        odds[:, Role.CIMA] = [evidence.cima_odds[seat] for seat in hidden]
        deals = _deals(evidence.zeon_left, evidence.federation_left, evidence.cima_left)
        weights = (deals * odds).sum(axis=2).prod(axis=1)
        chances[hidden] = np.einsum("d,dsr->sr", weights / weights.sum(), deals)
    return chances


@functools.cache
def _deals(zeon: int, federation: int, cima: int) -> Chances:
    """One-hot, by deal, hidden seat and role."""
    roles = [Role.ZEON] * zeon + [Role.FEDERATION] * federation + [Role.CIMA] * cima
    return np.eye(len(Role)).take(sorted(set(itertools.permutations(roles))), axis=0)


def prior(view: State) -> Chances:
    """By the role counts alone."""
    evidence = Evidence()
    survey(view, evidence)
    for seat in bits(evidence.hidden):
        evidence.federation_odds[seat] = evidence.cima_odds[seat] = 1.0
    return role_chances(view, evidence)


@Entry
def _script_odds(view: State, weights: ScriptWeights, evidence: Evidence) -> None:
    survey(view, evidence)
    weigh(view, weights, evidence)


@Entry
def _network_odds(view: State, model: BangModel, evidence: Evidence) -> None:
    weigh_roles(view, model, evidence)


def beliefs_of(agent: Agent, setup: Setup) -> Beliefs:
    """Those of the script, or of a network that has any."""
    if isinstance(agent, ScriptedAgent):
        return functools.partial(_by_odds, _script_odds, agent.policy(setup).parameters)
    if isinstance(agent, NeuralAgent) and (judge := agent.evaluator(setup)).guess_roles:
        return functools.partial(_by_odds, _network_odds, vars(judge)["keeps"])
    raise InputError(
        f"the agent {agent.name} has no beliefs about roles; scripted and neural_v2 have"
    )


def _by_odds(weigh_seats: Entry, parameters: object, view: State) -> Chances:
    evidence = Evidence()
    weigh_seats(view, parameters, evidence)
    return role_chances(view, evidence)
