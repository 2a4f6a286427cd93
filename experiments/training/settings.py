"""What a training run depends on, checked."""

import json
import shlex
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self

from simcore.game import Game, Plain
from simcore.inputs.errors import InputError, known_id, listed, shown
from simcore.native import mix
from simcore.setup import Setup, check_seed
from tablesim.agents import registry
from tablesim.agents.base import Agent, CompiledAgent
from tablesim.agents.neural.agent import NeuralAgent
from tablesim.agents.neural.checkpoint import Checkpoint
from tablesim.agents.neural.item_network import MAX_CODES
from tablesim.agents.registry import make_agent
from tablesim.experiments.training.methods import Knobs, Method, PpoKnobs, methods_for
from tablesim.experiments.training.recipes import recipe_for
from tablesim.games import game_named

FIRST_TRAINING_SEED = 2**62
"""Training deals from this seed up, so every smaller seed is fresh for an evaluation."""
MAX_OTHER_TABLES = 16
_USUAL_RIVAL = "scripted_v1"
FLAGGED_KNOBS = ("imitate", "self_play", "learning_rate", "entropy")
"""Those that have a flag of their own."""
_FINE_TUNING_RATE = 0.3  # of the usual one


class Start(NamedTuple):
    """The agent that a run fine-tunes."""

    name: str
    checkpoint: Checkpoint


@dataclass(frozen=True)
class Settings:
    """All but the number of steps, which a resumed run may raise."""

    setup: Setup
    others: Sequence[Setup]
    method: Method
    knobs: Knobs
    seed: int
    rival: Agent
    start: Start | None
    bare_names: Mapping[str, str] = field(default_factory=registry.bare_names)

    @classmethod
    def of(
        cls,
        name: str,
        options: Plain,
        *,
        also: Any,
        seed: int,
        against: Any,
        method: str | None,
        from_agent: Any,
        knobs: Plain,
    ) -> Self:
        game = game_named(name)
        setup, rival = (
            Setup(game, options),
            make_agent(_USUAL_RIVAL if against is None else against),
        )
        others = [
            Setup(game, game.with_settings(options, table.items())) for table in _listed(also)
        ]
        start = None if from_agent is None else _start_of(from_agent, setup)
        chosen = _method_for(game, method, start)
        if isinstance(rival, CompiledAgent):  # refuse a misfit before anything is written
            for table in (setup, *others):
                rival.policy(table)
        elif chosen.name != "ppo":
            raise InputError(
                f"the method {chosen.name} plays only against compiled agents, and {rival.name} "
                "runs in Python; use the method ppo"
            )
        defaults = _default_knobs(chosen, start, is_best_response=against is not None)
        checked = chosen.knobs.parse(defaults | knobs, f"{chosen.name}'s setting")
        if "also_share" in knobs and not others:
            raise InputError("also_share is the share of the tables of --also, and none is given")
        if start:
            _check_widths(checked, start, chosen)
        if isinstance(checked, PpoKnobs):
            _check_code(checked, game)
        return cls(setup, others, chosen, checked, check_seed(seed), rival, start)

    @property
    def dealing_seed(self) -> int:
        return FIRST_TRAINING_SEED + mix(0, self.seed) % FIRST_TRAINING_SEED

    def plain(self) -> Plain:
        return {
            "game": self.setup.game.env_id,
            "method": self.method.name,
            "from": self.start and self.start.checkpoint.digest(),
            "options": self.setup.options.plain(),
            "also": [other.options.plain() for other in self.others],
            "seed": self.seed,
            "against": self.rival.name,
            "knobs": self.knobs.plain(),
        }

    def command(self, steps: int) -> str:
        """One that makes the same agent again."""
        game, knobs = self.setup.game, self.knobs.plain()
        words = ["tablesim", "train", game.id, "--method", self.method.name, "--steps", str(steps)]
        words += ["--seed", str(self.seed), "--against", self.rival.name]
        if self.start:
            words += ["--from", self.start.name]
        usual = self.method.knobs(**_default_knobs(self.method, self.start, True)).plain()
        for key, value in knobs.items():
            if key in FLAGGED_KNOBS:
                words += [f"--{key.replace('_', '-')}", str(value)]
            elif value != usual[key]:
                words += ["--knob", f"{key}={value}"]
        for change in _changes(Setup(game, {}), self.setup):
            words += ["--set", change]
        for other in self.others:
            words += ["--also", " ".join(_changes(self.setup, other))]
        return shlex.join(words)


def _start_of(spec: Any, setup: Setup) -> Start:
    agent = make_agent(spec)
    if not isinstance(agent, NeuralAgent):
        raise InputError(f"only a neural agent or a checkpoint can be fine-tuned, not {agent.name}")
    if agent.temperature:
        raise InputError(f"give the agent to fine-tune without a temperature, not {agent.name}")
    agent.policy(setup)
    return Start(agent.name, agent.checkpoint_for(setup.game))


def _method_for(game: Game, name: str | None, start: Start | None) -> Method:
    methods = methods_for(game)
    if name is not None:
        name = known_id("method", name, methods)
    fitting = list(methods)
    if start:
        made = start.checkpoint.about.architecture
        fitting = [each for each in methods if methods[each].architecture == made]
        fitting += [each for each in methods if methods[each].grows_from == made]
    if start and name not in (None, *fitting):
        raise InputError(f"the method {name} cannot train {start.name}; allowed: {listed(fitting)}")
    return methods[name or fitting[0]]


def _default_knobs(method: Method, start: Start | None, is_best_response: bool) -> Plain:
    knobs: Plain = method.knobs().plain() | method.defaults
    if start:
        rate = round(_FINE_TUNING_RATE * knobs["learning_rate"], 9)
        knobs |= {"imitate": 0, "learning_rate": rate}
        grows = method.widens and start.checkpoint.about.architecture == method.grows_from
        for knob, width in _widths_of(start, method).items():
            knobs[knob] = max(width, knobs[knob]) if grows else width
    return knobs | ({"self_play": 0} if is_best_response else {})


def _widths_of(start: Start, method: Method) -> Plain:
    arrays = start.checkpoint.arrays
    return {knob: arrays[f"{layer}.matrix"].shape[1] for knob, layer in method.widths.items()}


def _check_widths(knobs: Knobs, start: Start, method: Method) -> None:
    for knob, width in _widths_of(start, method).items():
        if getattr(knobs, knob) < width or (getattr(knobs, knob) > width and not method.widens):
            change = "lower" if method.widens else "change"
            raise InputError(f"{start.name} has {knob}={width}, which fine-tuning cannot {change}")


def _check_code(knobs: PpoKnobs, game: Game) -> None:
    most = MAX_CODES // len(recipe_for(game).item_columns)
    if knobs.code > most:
        raise InputError(f"in {game.id}, code may be at most {most}, not {knobs.code}")


def _changes(old: Setup, new: Setup) -> list[str]:
    """Not by `plain`, which leaves out some options unless they are set."""
    before, after = (setup.options.model_dump(mode="json") for setup in (old, new))
    return [f"{key}={_typed(value)}" for key, value in after.items() if value != before[key]]


def _typed(value: Any) -> str:
    """Without spaces, at which `--also` is split."""
    text = value if isinstance(value, str) else json.dumps(value, separators=(",", ":"))
    return text.replace(" ", r"\u0020")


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
