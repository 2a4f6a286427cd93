"""The agents `search_v1` and `search_v2`. `search:2000` sets the budget."""

import pkgutil
import re
from typing import NamedTuple

from simcore.inputs.errors import InputError, folded, shown
from simcore.play.policy import Policy
from simcore.setup import Setup
from tablesim.agents import random_agent
from tablesim.agents.base import CompiledAgent
from tablesim.agents.neural.agent import NeuralAgent, NeuralV2
from tablesim.agents.neural.evaluator import Evaluator
from tablesim.agents.scripted.agent import ScriptedAgent, script_for
from tablesim.agents.search import guided, halving
from tablesim.agents.search.playout import playouts_by, playouts_of

MAX_ITERATIONS = 1_000_000
NODES_A_PLAYOUT = 500
"""The solver visits so many in about the time of one playout."""
_SPEC = re.compile(r"(?:([0-9]{1,7})(?::(?=.)|$))?(?:rollout=(scripted|random))?")


def _parsed(argument: str) -> tuple[int, str | None]:
    """The iterations, or 0 for the default; and the playouts, if they are named."""
    found = _SPEC.fullmatch(folded(argument))
    if not found or not 1 <= int(found[1] or 1) <= MAX_ITERATIONS:
        raise InputError(
            f"search takes 1 to {MAX_ITERATIONS:,} iterations, then perhaps rollout=scripted "
            f"or rollout=random, as in search:2000:rollout=random; not {shown(argument)}"
        )
    return int(found[1] or 0), found[2]


class SearchV1(CompiledAgent):
    """Its playouts are by `scripted_v1`, or at random."""

    _ITERATIONS = 400
    _MARGINS = {"bang": 0.5, "drako": 0.7}
    _VALUES = {"bang": "tablesim.agents.bang.turn_value:end_playouts_early"}

    def __init__(self, argument: str = "") -> None:
        self.iterations, rollout = _parsed(argument)
        self._informed = rollout != "random"
        parts = ["search_v1", self.iterations, not self._informed and "rollout=random"]
        self.name = ":".join(str(part) for part in parts if part)

    def make_policy(self, setup: Setup) -> Policy:
        game, script = setup.game, ScriptedAgent().policy(setup)
        playouts, guess_roles = playouts_of(game), script_for(game).guess_roles
        playouts.act = (script.act if self._informed else random_agent.act).address
        playouts.parameters = playouts.beliefs = script.parameters_address
        playouts.guess_roles = guess_roles.address if guess_roles else 0
        value = None
        if not self._informed:
            playouts.look = 0
        elif game.id in self._VALUES:
            value = pkgutil.resolve_name(self._VALUES[game.id])(playouts)
        settings = halving.SearchSettings(
            playouts=playouts,
            halve=halving.halve.address,
            iterations=self.iterations or self._ITERATIONS,
            margin=self._MARGINS[game.id] * self._informed,
            informed=self._informed,
        )
        return Policy(halving.act, settings, keeps=(script, value))


class Tuning(NamedTuple):
    """`guided.GuidedSettings` explains most of these."""

    iterations: int
    horizon: int
    margin: float
    rivals: int
    window: float
    trust: float
    solver: str = ""
    """Its import path."""


_TUNINGS = {
    "bang": Tuning(iterations=200, horizon=2, margin=0.3, rivals=4, window=12, trust=0.03),
    "drako": Tuning(
        iterations=200,
        horizon=2,
        margin=0,
        rivals=4,
        window=8,
        trust=0.1,
        solver="tablesim.agents.drako.endgame:solve",
    ),
}


class SearchV2(CompiledAgent):
    def __init__(self, argument: str = "") -> None:
        self.iterations, rollout = _parsed(argument)
        if rollout:
            raise InputError(f"only search_v1 takes rollout={rollout}; search_v2 has its network")
        self.name = f"search_v2:{self.iterations}".removesuffix(":0")
        self.network: NeuralAgent = NeuralV2()

    def make_policy(self, setup: Setup) -> Policy:
        tuning, judge = _TUNINGS[setup.game.id], self.network.policy(setup).parameters
        assert isinstance(judge, Evaluator)
        iterations = self.iterations or tuning.iterations
        search = halving.SearchSettings(
            playouts=playouts_by(judge, setup.game, tuning.horizon),
            halve=halving.halve.address,
            iterations=iterations,
            margin=tuning.margin,
            informed=True,
        )
        settings = guided.GuidedSettings(
            search=search,
            evaluator=judge,
            solve=pkgutil.resolve_name(tuning.solver).address if tuning.solver else 0,
            nodes=NODES_A_PLAYOUT * iterations,
            rivals=tuning.rivals,
            window=tuning.window,
            trust=tuning.trust,
        )
        return Policy(guided.act, settings, keeps=(judge,))
