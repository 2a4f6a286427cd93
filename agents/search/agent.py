"""The agents `search_v1` to `search_v3`. `search:2000` sets the budget."""

import math
import re
from collections.abc import Callable
from pathlib import Path

from simcore.inputs.errors import InputError, folded, shown
from simcore.play.memories import Owner
from simcore.play.policy import Policy
from simcore.setup import Setup
from tablesim.agents import random_agent
from tablesim.agents.base import CompiledAgent
from tablesim.agents.neural.agent import CheckpointAgent, NeuralAgent, NeuralV2, NeuralV3
from tablesim.agents.registry import without_network
from tablesim.agents.scripted.agent import ScriptedAgent
from tablesim.agents.search import guided, halving
from tablesim.agents.search.playout import Playouts, playouts_by, playouts_of
from tablesim.agents.search.tuning import GuidedTuning, ScriptedTuning
from tablesim.games import has_network, own_part

MAX_ITERATIONS = 1_000_000
NODES_A_PLAYOUT = 500
"""The solver visits so many in about the time of one playout."""
HORIZON = 2
"""The turns of a playout that does not deepen."""
_SPEC = re.compile(r"(?:([0-9]{1,7})(?::(?=.)|$))?(?:rollout=(scripted|random))?")


def _parsed(argument: str) -> tuple[int, str | None, str | None]:
    """The iterations, or 0 for the default; the playouts and the checkpoint, if they are named."""
    settings, path = without_network(argument)
    found = _SPEC.fullmatch(folded(settings))
    if not found or not 1 <= int(found[1] or 1) <= MAX_ITERATIONS or path == "":
        raise InputError(
            f"search takes 1 to {MAX_ITERATIONS:,} iterations, then perhaps network=PATH, "
            f"rollout=scripted or rollout=random, as in search:2000:rollout=random; "
            f"not {shown(argument)}"
        )
    return int(found[1] or 0), found[2], path


def guess_by_script(playouts: Playouts, setup: Setup) -> Policy | None:
    """Draw hidden roles by the script's odds, if it has any. Returns what must be kept alive."""
    script = own_part(setup.game, "agents.script:SCRIPT")
    if not (script and script.guess_roles):
        return None
    policy = ScriptedAgent().policy(setup)
    playouts.guess_roles, playouts.beliefs = script.guess_roles.address, policy.parameters_address
    return policy


def network_at(path: Path) -> NeuralAgent:
    try:
        return CheckpointAgent(path)
    except InputError as error:
        raise InputError(
            f"{error}; a search's network is a checkpoint of tablesim train, "
            "and neither an agent's name nor an agent in Python"
        ) from None


def _deepen(search: halving.SearchSettings, reach: float) -> None:
    """A later value is less biased and noisier, so more playouts can afford to look further."""
    search.playouts.horizon = max(1, math.isqrt(math.isqrt(int(reach * search.iterations))))
    search.playouts.averages = True
    search.patience = max(3, math.isqrt(search.iterations) // 3)


class SearchV1(CompiledAgent):
    """Its playouts are by `scripted_v1`, or at random if the spec says so or there is no script."""

    _ITERATIONS = 400

    def __init__(self, argument: str = "") -> None:
        self.iterations, self._rollout, path = _parsed(argument)
        if path:
            raise InputError("search_v1 has no network; write search:network=PATH")
        parts = ["search_v1", self.iterations, self._rollout == "random" and "rollout=random"]
        self.name = ":".join(str(part) for part in parts if part)

    def make_policy(self, setup: Setup) -> Policy:
        game, playouts = setup.game, playouts_of(setup.game)
        beliefs, script = guess_by_script(playouts, setup), None
        usual = "scripted" if own_part(game, "agents.script:SCRIPT") else "random"
        if informed := (self._rollout or usual) == "scripted":
            script = ScriptedAgent().policy(setup)
            playouts.act, playouts.parameters = script.act.address, script.parameters_address
            tuning = own_part(game, "agents.search:SCRIPTED") or ScriptedTuning()
        else:
            playouts.act, playouts.look, tuning = random_agent.act.address, 0, ScriptedTuning()
        value = tuning.end_early(playouts)
        settings = halving.SearchSettings(
            playouts=playouts,
            halve=halving.halve.address,
            iterations=self.iterations or self._ITERATIONS,
            margin=tuning.margin,
            informed=informed,
        )
        return Policy(halving.act, settings, keeps=(beliefs, script, value))


class SearchV2(CompiledAgent):
    """In a game without a network it searches as `search_v1` does."""

    version = "search_v2"
    shipped: Callable[[], NeuralAgent] = NeuralV2
    tuning = "GUIDED"

    def __init__(self, argument: str = "") -> None:
        self.iterations, rollout, path = _parsed(argument)
        if rollout:
            raise InputError(
                f"only search_v1 takes rollout={rollout}; {self.version} has its network"
            )
        self.network = network_at(Path(path)) if path else type(self).shipped()
        parts = [self.version, self.iterations, path and f"network={self.network.name}"]
        self.name = ":".join(str(part) for part in parts if part)

    def content(self) -> str | None:
        return self.network.content()

    def memory_owner(self) -> Owner:
        return Owner(f"{self.name} with weights {self.content()}" if self.content() else self.name)

    def make_policy(self, setup: Setup) -> Policy:
        if not (self.content() or has_network(setup.game)):
            return SearchV1(str(self.iterations or "")).make_policy(setup)
        tuning = own_part(setup.game, f"agents.search:{self.tuning}") or GuidedTuning()
        judge = self.network.evaluator(setup)
        if not judge.value:  # a playout is then a plain win or loss, which is far noisier
            tuning = tuning._replace(trust=1.0, margin=0.7, reach=0)
        playouts = playouts_by(judge, setup.game, HORIZON)
        beliefs = None if judge.guess_roles else guess_by_script(playouts, setup)
        iterations = self.iterations or tuning.iterations
        search = halving.SearchSettings(
            playouts=playouts,
            halve=halving.halve.address,
            iterations=iterations,
            margin=tuning.margin,
            informed=True,
        )
        if tuning.reach:
            _deepen(search, tuning.reach)
        settings = guided.GuidedSettings(
            search=search,
            evaluator=judge,
            solve=tuning.solver.address if tuning.solver else 0,
            nodes=NODES_A_PLAYOUT * iterations,
            rivals=tuning.rivals,
            window=tuning.window,
            trust=tuning.trust,
        )
        return Policy(guided.act, settings, keeps=(judge, beliefs))


class SearchV3(SearchV2):
    version = "search_v3"
    shipped = NeuralV3
    tuning = "DEEPENING"
