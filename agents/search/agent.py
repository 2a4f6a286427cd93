"""The agent `search`: `search:2000` sets its budget, `search:2000:rollout=random` its playouts."""

import pkgutil
import re
from typing import NamedTuple

from simcore.inputs.errors import InputError, folded, shown
from simcore.native import address_of, size_of
from simcore.play.policy import Policy
from simcore.setup import Setup
from tablesim.agents import random_agent
from tablesim.agents.base import CompiledAgent
from tablesim.agents.scripted.agent import script_for
from tablesim.agents.search import halving
from tablesim.agents.search.estimator import Estimator
from tablesim.agents.search.playout import MAX_TABLE_SIZE, SearchSettings

MAX_ITERATIONS = 1_000_000
_SPEC = re.compile(r"(?:([0-9]{1,7})(?::(?=.)|$))?(?:rollout=(scripted|random))?")


class _Tuning(NamedTuple):
    iterations: int = 200
    margin: float = 1.0
    estimator: str = ""
    """The import path of a function that makes one; without it playouts run to the end."""


_TUNINGS = {
    "bang": _Tuning(400, 0.5, "tablesim.agents.search.bang:estimator"),
    "drako": _Tuning(400, 0.7),
}


class SearchAgent(CompiledAgent):
    def __init__(self, argument: str = "") -> None:
        found = _SPEC.fullmatch(folded(argument))
        if not found or not 1 <= int(found[1] or 1) <= MAX_ITERATIONS:
            raise InputError(
                f"search takes 1 to {MAX_ITERATIONS:,} iterations, then perhaps rollout=scripted "
                f"or rollout=random, as in search:2000:rollout=random; not {shown(argument)}"
            )
        self._iterations = int(found[1] or 0)
        self._informed = found[2] != "random"
        parts = ["search_v1", self._iterations, not self._informed and "rollout=random"]
        self.name = ":".join(str(part) for part in parts if part)

    def make_policy(self, setup: Setup) -> Policy:
        game, script = setup.game, script_for(setup.game)
        if size_of(game.table) > MAX_TABLE_SIZE:
            raise InputError(f"search needs a table of at most {MAX_TABLE_SIZE} bytes")
        tuning, weights = _TUNINGS.get(game.id, _Tuning()), script.weights(**script.defaults)
        settings = SearchSettings(
            resample=game.resample.address,
            step=game.step.address,
            look=game.view.address,
            act=(script.act if self._informed else random_agent.act).address,
            weights=address_of(weights),
            guess_roles=script.guess_roles.address if script.guess_roles else 0,
            state_size=game.state_size,
            iterations=self._iterations or tuning.iterations,
            margin=tuning.margin * self._informed,
            informed=self._informed,
        )
        if not (tuning.estimator and self._informed):
            return Policy(halving.act, settings, keeps=(weights,))
        estimator: Estimator = pkgutil.resolve_name(tuning.estimator)()
        settings.estimate, settings.model = estimator.estimate.address, address_of(estimator.model)
        settings.turn_offset, settings.horizon = estimator.turn_offset, estimator.horizon
        return Policy(halving.act, settings, keeps=(weights, estimator))
