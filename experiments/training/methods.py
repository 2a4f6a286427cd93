"""The training methods, and the knobs of each."""

import numbers
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import BeforeValidator, Field

from simcore.game import Plain
from simcore.inputs.errors import InputError, shown
from simcore.inputs.schema import Schema, whole
from tablesim.agents.neural.checkpoint import Architecture

MAX_STEPS = 10**12


def _between(low: float, high: float) -> BeforeValidator:
    def check(value: Any) -> float:
        is_number: bool = isinstance(value, numbers.Real) and not isinstance(value, bool)
        if not (is_number and low <= value <= high):
            raise InputError(f"the value must be a number from {low} to {high}, not {shown(value)}")
        return float(value)

    return BeforeValidator(check)


def _knob(default: float, meaning: str) -> Any:
    return Field(default, description=meaning)


Share = Annotated[float, _between(0, 1)]
Rate = Annotated[float, _between(1e-8, 0.1)]
Steps = Annotated[int, whole(1, MAX_STEPS)]
Count = Annotated[int, whole(1, 2**16)]
Width = Annotated[int, whole(1, 256)]
CodeWidth = Annotated[int, whole(1, 64)]


class Knobs(Schema):
    imitate: Annotated[int, whole(0, MAX_STEPS)] = _knob(0, "steps that learn from the script")
    self_play: Share = _knob(1.0, "the share of games without the fixed opponent")
    also_share: Share = _knob(0.25, "the share of games at the tables of `--also`")
    learning_rate: Rate = _knob(1e-3, "Adam's learning rate at the start")
    slowing: Steps = _knob(5_000_000, "the rate falls as 1 / sqrt(1 + steps / slowing)")
    games: Annotated[int, whole(1, 4096)] = _knob(512, "games played for each update")
    minibatch: Count = _knob(1024, "steps for each move of the optimiser")
    averaging: Count = _knob(8, "the agent is an average over about the last 1/N of the updates")
    save_every: Count = _knob(32, "updates between saves, and between points of the curve")


class PpoKnobs(Knobs):
    entropy: Share = _knob(0.02, "the weight of the entropy bonus")
    hidden: Width = _knob(128, "units in each of the two layers")
    code: CodeWidth = _knob(32, "units that encode a seat or a hex")
    critic_hidden: Width = _knob(64, "as `hidden`, for the critic")
    critic_code: CodeWidth = _knob(32, "as `code`, for the critic")
    critic_rate: Rate = _knob(1e-3, "the critic's learning rate")
    gae_lambda: Share = _knob(0.7, "GAE's λ, from one of a seat's decisions to its next")
    clip: Share = _knob(0.2, "PPO's limit on the change of an action's chance")
    max_gradient: Annotated[float, _between(1e-6, 1e6)] = _knob(
        1.0, "a gradient's norm is clipped to this"
    )
    warm_up: Count = _knob(10, "updates over which the learning rate rises")
    settle_from: Steps = _knob(10_000_000, "from this step, the rates and the entropy bonus shrink")
    settle_over: Steps = _knob(7_000_000, "steps over which the rates and the bonus shrink")
    settle_to: Share = _knob(0.25, "the share of the rates and the bonus that is left then")
    pool_size: Annotated[int, whole(1, 32)] = _knob(8, "past selves to play against")
    pool_every: Count = _knob(50, "updates between two past selves")
    imitation_minibatch: Count = _knob(512, "the minibatch while it imitates")
    imitation_rate: Rate = _knob(3e-3, "the learning rate while it imitates")
    smoothing: Share = _knob(0.05, "imitation spreads this chance over all legal actions")


class SelfPlayKnobs(Knobs):
    variants: Share = _knob(0.0, "the share of games at a random variant of their table")
    td_lambda: Share = _knob(0.7, "TD's λ: how far a value's target looks ahead")


class TdKnobs(SelfPlayKnobs):
    hidden: Annotated[int, whole(1, 512)] = _knob(192, "units in the first layer")
    second: Width = _knob(32, "units in the second layer")
    noise: Annotated[float, _between(0, 10)] = _knob(
        0.15, "to explore, up to this is added to the log-odds of each move"
    )
    blunders: Share = _knob(0.02, "the share of actions that are chosen with ten times the noise")


class PolicyIterationKnobs(SelfPlayKnobs):
    entropy: Share = _knob(0.002, "the weight of the entropy bonus, in chance of winning")
    hidden: Width = _knob(128, "units in each of the two layers that read the whole table")
    code: CodeWidth = _knob(64, "units that encode a seat or an action")
    company: Share = _knob(
        0.2,
        "in a game against the opponent, the chance that each further seat is the learner's too",
    )
    trials: Annotated[float, _between(0.01, 1000)] = _knob(
        3.0,
        "about how many actions are tried out at a decision; the policy's favourites come first",
    )
    horizon: Annotated[int, whole(1, 64)] = _knob(1, "turns that begin before a playout stops")
    beliefs: Share = _knob(0.01, "the weight of guessing the hidden roles, in the policy's loss")


@dataclass(frozen=True)
class Method:
    name: str
    trainer: str
    """The import path of its `Trainer`, which needs PyTorch."""
    architecture: Architecture
    knobs: type[Knobs]
    defaults: Mapping[str, Plain]
    """For each game that it can train: `steps`, and the knobs that differ."""


_PPO = Method(
    "ppo",
    "tablesim.experiments.training.ppo.trainer:PpoTrainer",
    Architecture.ITEM_POLICY,
    PpoKnobs,
    {
        "bang": {"steps": 30_000_000, "imitate": 2_500_000, "self_play": 0.02},
        "drako": {
            "steps": 20_000_000,
            "imitate": 500_000,
            "self_play": 0.5,
            "games": 256,
            "learning_rate": 1.5e-3,
            "entropy": 0.04,
            "code": 16,
            "critic_hidden": 96,
            "critic_code": 8,
        },
    },
)
_TD = Method(
    "td",
    "tablesim.experiments.drako.td.trainer:TdTrainer",
    Architecture.AFTERSTATE_VALUE,
    TdKnobs,
    {"drako": {"steps": 50_000_000, "imitate": 3_000_000, "slowing": 10_000_000, "save_every": 64}},
)
_POLICY_ITERATION = Method(
    "policy_iteration",
    "tablesim.experiments.bang.policy_iteration.trainer:PolicyIterationTrainer",
    Architecture.SEAT_POLICY,
    PolicyIterationKnobs,
    {
        "bang": {
            "steps": 5_000_000,
            "imitate": 1_000_000,
            "self_play": 0.6,
            "td_lambda": 0.8,
            "slowing": 2_000_000,
            "save_every": 64,
        }
    },
)
METHODS = {method.name: method for method in (_PPO, _TD, _POLICY_ITERATION)}
