"""What a training run depends on, checked."""

import json
import numbers
import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self

from simcore.game import Plain
from simcore.inputs.errors import InputError, shown, whole_number
from simcore.native import mix
from simcore.setup import Setup, check_seed
from tablesim.agents.base import Agent, CompiledAgent
from tablesim.agents.registry import make_agent
from tablesim.experiments.training.recipes import Recipe, recipe_for
from tablesim.games import game_named

FIRST_TRAINING_SEED = 2**62
"""Training deals from this seed up, so every smaller seed is fresh for an evaluation."""
MAX_STEPS = 10**12
MAX_OTHER_TABLES = 16
TEACHER = "scripted_v1"


@dataclass(frozen=True)
class Settings:
    """All but the number of steps, which a resumed run may raise."""

    setup: Setup
    others: Sequence[Setup]
    recipe: Recipe
    seed: int
    rival: Agent
    imitate: int
    self_play: float
    learning_rate: float
    entropy: float

    @classmethod
    def of(
        cls, name: str, options: Plain, also: Any, seed: int, against: Any, **given: Any
    ) -> Self:
        """A setting that is None takes the game's default."""
        game = game_named(name)
        setup, recipe = Setup(game, options), recipe_for(game)
        rival = make_agent(TEACHER if against is None else against)
        others = [
            Setup(game, game.with_settings(options, table.items())) for table in _listed(also)
        ]
        if isinstance(rival, CompiledAgent):  # refuse a misfit before anything is written
            for table in (setup, *others):
                rival.policy(table)
        values = recipe.defaults | ({} if against is None else {"self_play": 0})
        values |= {key: value for key, value in given.items() if value is not None}
        return cls(
            setup,
            others,
            recipe,
            check_seed(seed),
            rival,
            imitate=whole_number("imitate", values["imitate"], 0, MAX_STEPS),
            self_play=_number("self_play", values["self_play"], 0, 1),
            learning_rate=_number("learning_rate", values["learning_rate"], 1e-8, 0.1),
            entropy=_number("entropy", values["entropy"], 0, 1),
        )

    @property
    def dealing_seed(self) -> int:
        return FIRST_TRAINING_SEED + mix(0, self.seed) % FIRST_TRAINING_SEED

    def plain(self) -> Plain:
        game = self.setup.game
        return {
            "game": game.env_id,
            "observation_version": 0,
            "options": self.setup.options.plain(),
            "also": [other.options.plain() for other in self.others],
            "seed": self.seed,
            "against": self.rival.name,
            "imitate": self.imitate,
            "self_play": self.self_play,
            "learning_rate": self.learning_rate,
            "entropy": self.entropy,
        }

    def command(self, steps: int) -> str:
        """One that makes the same agent again, whatever the defaults become."""
        game, plain = self.setup.game, self.plain()
        words = ["tablesim", "train", game.id, "--steps", str(steps)]
        for key in ("seed", "imitate", "against", "self_play", "learning_rate", "entropy"):
            words += [f"--{key.replace('_', '-')}", str(plain[key])]
        for change in _changes(Setup(game, {}), self.setup):
            words += ["--set", change]
        for other in self.others:
            words += ["--also", " ".join(_changes(self.setup, other))]
        return shlex.join(words)


def _changes(old: Setup, new: Setup) -> list[str]:
    before = old.options.plain()
    return [
        f"{key}={value if isinstance(value, str) else json.dumps(value, separators=(',', ':'))}"
        for key, value in new.options.plain().items()
        if value != before[key]
    ]


def _listed(also: Any) -> Sequence[Mapping[str, Any]]:
    if (
        isinstance(also, list | tuple)
        and len(also) <= MAX_OTHER_TABLES
        and all(isinstance(table, Mapping) for table in also)
        and all(isinstance(key, str) for table in also for key in table)
    ):
        return also
    raise InputError(
        f"also must be a list of up to {MAX_OTHER_TABLES} dicts of options, not {shown(also)}"
    )


def _number(what: str, value: Any, low: float, high: float) -> float:
    is_number: bool = isinstance(value, numbers.Real) and not isinstance(value, bool)
    if not (is_number and low <= value <= high):
        raise InputError(f"{what} must be a number from {low} to {high}, not {shown(value)}")
    return float(value)
