"""The agent `neural`, and any checkpoint as an agent."""

import os
from pathlib import Path

from simcore.game import Game
from simcore.inputs.errors import InputError, shown
from simcore.play.policy import Policy
from simcore.setup import Setup
from tablesim.agents.base import CompiledAgent
from tablesim.agents.neural.checkpoint import Checkpoint
from tablesim.agents.neural.network import policy_of

AGENT_FILE = "agent.npz"
"""The checkpoint's name in a training run's folder."""


class NetworkAgent(CompiledAgent):
    def __init__(self, checkpoint: Checkpoint, name: str) -> None:
        self.checkpoint, self.name = checkpoint, name

    def content(self) -> object:
        return vars(self.checkpoint.weights)

    def make_policy(self, setup: Setup) -> Policy:
        self.checkpoint.check_fit(setup.game, self.name)
        return policy_of(self.checkpoint.weights, setup.game)


class CheckpointAgent(NetworkAgent):
    """`path` is a checkpoint, or a training run's folder."""

    def __init__(self, path: Path) -> None:
        if os.path.isdir(path):  # noqa: PTH112 - never raises
            path /= AGENT_FILE
        is_plain_word = len(path.parts) == 1 and "." not in path.name
        super().__init__(Checkpoint.load(path), f"./{path}" if is_plain_word else str(path))


def shipped(game: Game) -> Checkpoint:
    return Checkpoint.load(Path(__file__).with_name(f"{game.id}_v1.npz"))


class ShippedAgent(CompiledAgent):
    name = "neural_v1"

    def __init__(self, argument: str = "") -> None:
        if argument:
            raise InputError(
                f"the agent neural takes no argument, not {shown(argument)}; "
                "for a checkpoint of your own, give its path alone"
            )

    def make_policy(self, setup: Setup) -> Policy:
        return NetworkAgent(shipped(setup.game), self.name).make_policy(setup)
