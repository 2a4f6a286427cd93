"""The agents `search_v1` and `search_v2`. `search:2000` sets the budget."""

import re

from simcore.inputs.errors import InputError, folded, shown
from simcore.play.policy import Policy
from simcore.setup import Setup
from tablesim.agents import random_agent
from tablesim.agents.base import CompiledAgent
from tablesim.agents.neural.agent import NeuralAgent, NeuralV2
from tablesim.agents.neural.evaluator import Evaluator
from tablesim.agents.scripted.agent import ScriptedAgent
from tablesim.agents.search import guided, halving
from tablesim.agents.search.playout import playouts_by, playouts_of
from tablesim.agents.search.tuning import GuidedTuning, ScriptedTuning
from tablesim.games import own_part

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
    """Its playouts are by `scripted_v1`, or at random if the spec says so or there is no script."""

    _ITERATIONS = 400

    def __init__(self, argument: str = "") -> None:
        self.iterations, self._rollout = _parsed(argument)
        parts = ["search_v1", self.iterations, self._rollout == "random" and "rollout=random"]
        self.name = ":".join(str(part) for part in parts if part)

    def make_policy(self, setup: Setup) -> Policy:
        game, playouts = setup.game, playouts_of(setup.game)
        script, policy, value = own_part(game, "agents.script:SCRIPT"), None, None
        if script or self._rollout == "scripted":
            policy = ScriptedAgent().policy(setup)
            playouts.parameters = playouts.beliefs = policy.parameters_address
            playouts.guess_roles = script.guess_roles.address if script.guess_roles else 0
        informed = bool(script) and self._rollout != "random"
        tuning = own_part(game, "agents.search:SCRIPTED") if informed else None
        tuning = tuning or ScriptedTuning()
        if informed:
            playouts.act, value = script.act.address, tuning.end_early(playouts)
        else:
            playouts.act, playouts.look = random_agent.act.address, 0
        settings = halving.SearchSettings(
            playouts=playouts,
            halve=halving.halve.address,
            iterations=self.iterations or self._ITERATIONS,
            margin=tuning.margin,
            informed=informed,
        )
        return Policy(halving.act, settings, keeps=(policy, value))


class SearchV2(CompiledAgent):
    """In a game without a network it searches as `search_v1` does."""

    def __init__(self, argument: str = "") -> None:
        self.iterations, rollout = _parsed(argument)
        if rollout:
            raise InputError(f"only search_v1 takes rollout={rollout}; search_v2 has its network")
        self.name = f"search_v2:{self.iterations}".removesuffix(":0")
        self.network: NeuralAgent = NeuralV2()

    def make_policy(self, setup: Setup) -> Policy:
        if not own_part(setup.game, "agents:NETWORK"):
            return SearchV1(str(self.iterations or "")).make_policy(setup)
        tuning = own_part(setup.game, "agents.search:GUIDED") or GuidedTuning()
        judge = self.network.policy(setup).parameters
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
            solve=tuning.solver.address if tuning.solver else 0,
            nodes=NODES_A_PLAYOUT * iterations,
            rivals=tuning.rivals,
            window=tuning.window,
            trust=tuning.trust,
        )
        return Policy(guided.act, settings, keeps=(judge,))
