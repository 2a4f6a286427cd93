"""The training methods, and the knobs of each."""

import numbers
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from simcore.game import Game, Plain
from simcore.inputs.errors import InputError, shown
from simcore.inputs.schema import Schema, whole
from tablesim.agents.neural.checkpoint import Architecture
from tablesim.games import needed_part

MAX_STEPS = 10**12


def between(low: float, high: float) -> BeforeValidator:
    def check(value: Any) -> float:
        is_number: bool = isinstance(value, numbers.Real) and not isinstance(value, bool)
        if not (is_number and low <= value <= high):
            raise InputError(f"the value must be a number from {low} to {high}, not {shown(value)}")
        return float(value)

    return BeforeValidator(check)


def knob(default: float, meaning: str) -> Any:
    return Field(default, description=meaning)


Share = Annotated[float, between(0, 1)]
Rate = Annotated[float, between(1e-8, 0.1)]
Steps = Annotated[int, whole(1, MAX_STEPS)]
Count = Annotated[int, whole(1, 2**16)]
Width = Annotated[int, whole(1, 256)]
CodeWidth = Annotated[int, whole(1, 64)]


class Knobs(Schema):
    imitate: Annotated[int, whole(0, MAX_STEPS)] = knob(0, "steps that learn from the script")
    self_play: Share = knob(1.0, "the share of games without the fixed opponent")
    also_share: Share = knob(0.25, "the share of games at the tables of `--also`")
    learning_rate: Rate = knob(1e-3, "Adam's learning rate at the start")
    slowing: Steps = knob(5_000_000, "the rate falls as 1 / sqrt(1 + steps / slowing)")
    games: Annotated[int, whole(1, 4096)] = knob(512, "games played for each update")
    minibatch: Count = knob(1024, "steps for each move of the optimiser")
    averaging: Count = knob(8, "the agent is an average over about the last 1/N of the updates")
    save_every: Count = knob(32, "updates between saves, and between points of the curve")


class PpoKnobs(Knobs):
    entropy: Share = knob(0.02, "the weight of the entropy bonus")
    hidden: Width = knob(128, "units in each of the two layers")
    code: CodeWidth = knob(32, "units that encode a seat or a hex")
    critic_hidden: Width = knob(64, "as `hidden`, for the critic")
    critic_code: CodeWidth = knob(32, "as `code`, for the critic")
    critic_rate: Rate = knob(1e-3, "the critic's learning rate")
    gae_lambda: Share = knob(0.7, "GAE's λ, from one of a seat's decisions to its next")
    clip: Share = knob(0.2, "PPO's limit on the change of an action's chance")
    max_gradient: Annotated[float, between(1e-6, 1e6)] = knob(
        1.0, "a gradient's norm is clipped to this"
    )
    warm_up: Count = knob(10, "updates over which the learning rate rises")
    settle_from: Steps = knob(10_000_000, "from this step, the rates and the entropy bonus shrink")
    settle_over: Steps = knob(7_000_000, "steps over which the rates and the bonus shrink")
    settle_to: Share = knob(0.25, "the share of the rates and the bonus that is left then")
    pool_size: Annotated[int, whole(1, 32)] = knob(8, "past selves to play against")
    pool_every: Count = knob(50, "updates between two past selves")
    imitation_minibatch: Count = knob(512, "the minibatch while it imitates")
    imitation_rate: Rate = knob(3e-3, "the learning rate while it imitates")
    smoothing: Share = knob(0.05, "imitation spreads this chance over all legal actions")


class SelfPlayKnobs(Knobs):
    variants: Share = knob(0.0, "the share of games at a random variant of their table")
    td_lambda: Share = knob(0.7, "TD's λ: how far a value's target looks ahead")


@dataclass(frozen=True)
class Method:
    """A way to train one game. `METHODS` in a game's `training.py` lists them, the best first."""

    name: str
    trainer: str
    """The import path of its `Trainer`, which needs PyTorch."""
    architecture: Architecture
    knobs: type[Knobs]
    steps: int
    defaults: Plain
    """The knobs that differ from their class's defaults."""
    widths: Mapping[str, str]
    """The knobs that a checkpoint settles, each with the layer whose width it is."""
    grows_from: Architecture | None = None
    """A smaller kind of network that it can start from."""
    widens: bool = False
    """Whether it can start from narrower layers."""


def ppo(steps: int, **defaults: float) -> Method:
    trainer = "tablesim.experiments.training.ppo.trainer:PpoTrainer"
    widths = {"hidden": "mix", "code": "item"}
    return Method("ppo", trainer, Architecture.ITEM_POLICY, PpoKnobs, steps, defaults, widths)


def methods_for(game: Game) -> dict[str, Method]:
    methods = needed_part(game, "experiments.training:METHODS", "method of training")
    return {method.name: method for method in methods}
