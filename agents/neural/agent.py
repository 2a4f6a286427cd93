"""The agents `neural_v1` to `neural_v3`, and any checkpoint as an agent."""

import functools
import math
import os
from abc import abstractmethod
from pathlib import Path

from simcore.game import Game
from simcore.inputs.errors import InputError, folded, shown
from simcore.play.memories import Owner
from simcore.play.policy import Policy
from simcore.setup import Setup
from tablesim.agents.base import CompiledAgent
from tablesim.agents.neural import evaluator, item_network
from tablesim.agents.neural.checkpoint import VIEW, Architecture, Checkpoint, MisfitError
from tablesim.agents.neural.evaluator import Evaluator
from tablesim.games import has_network, own_part

AGENT_FILE = "agent.npz"
"""The checkpoint's name in a training run's folder."""
MAX_TEMPERATURE = 1000


class NeuralAgent(CompiledAgent):
    temperature = 0.0

    def __init__(self, name: str) -> None:
        self.name = name
        self._made: dict[Game, Policy] = {}
        self._evaluators: dict[Game, Evaluator] = {}

    def __getstate__(self) -> dict[str, object]:
        return vars(self) | {"_made": {}, "_evaluators": {}}

    @abstractmethod
    def checkpoint_for(self, game: Game) -> Checkpoint: ...

    def make_policy(self, setup: Setup) -> Policy:
        """One network serves every table of a game."""
        game = setup.game
        if game not in self._made:
            try:
                self._made[game] = self._policy_of(self.checkpoint_for(game), game)
            except MisfitError:
                raise InputError(
                    f"{self.name} is damaged: its contents do not make a network for {game.id}"
                ) from None
        return self._made[game]

    def evaluator(self, setup: Setup) -> Evaluator:
        """Its network alone, without any look-ahead. The agent keeps it alive."""
        network = NeuralAgent.make_policy(self, setup).parameters
        if isinstance(network, item_network.ItemNetwork) and setup.game not in self._evaluators:
            self._evaluators[setup.game] = item_network.evaluator_of(network)
        return self._evaluators[setup.game]

    def _policy_of(self, checkpoint: Checkpoint, game: Game) -> Policy:
        about = checkpoint.about
        if about.game != game.id:
            raise InputError(
                f"{self.name} was trained on {shown(about.game)} and cannot play {game.id}"
            )
        if about.encoding not in (VIEW, *(encoding.name for encoding in game.encodings)):
            raise InputError(
                f"{self.name} reads the encoding {shown(about.encoding)} of {game.id}, "
                "which this tablesim does not have; upgrade it"
            )
        if about.architecture == Architecture.ITEM_POLICY and about.encoding != VIEW:
            return item_network.policy_of(checkpoint, game)
        if about.architecture not in (own_part(game, "agents:NETWORK") or ()):
            raise MisfitError
        made: Evaluator = own_part(game, "agents.neural:evaluator_of")(checkpoint)
        made.temperature, self._evaluators[game] = self.temperature, made
        make = own_part(game, "agents.neural:policy_of")
        return make(made) if make else Policy(evaluator.act, made)


class NetworkAgent(NeuralAgent):
    def __init__(self, checkpoint: Checkpoint, name: str) -> None:
        super().__init__(name)
        self.checkpoint = checkpoint

    def checkpoint_for(self, game: Game) -> Checkpoint:
        return self.checkpoint

    @functools.cached_property
    def _digest(self) -> str:
        return self.checkpoint.digest()

    def content(self) -> str:
        return self._digest

    def memory_owner(self) -> Owner:
        """A file may be written again, so its name does not settle the weights."""
        return Owner(f"{self.name} with weights {self._digest}")


class CheckpointAgent(NetworkAgent):
    """`path` is a checkpoint, or a training run's folder."""

    def __init__(self, path: Path) -> None:
        if os.path.isdir(path):  # noqa: PTH112 - never raises
            path /= AGENT_FILE
            if not path.exists() and (code := path.with_suffix(".py")).exists():
                raise InputError(f"{path.parent} has no checkpoint, but has the agent {code}:agent")
        is_plain_word = len(path.parts) == 1 and "." not in path.name
        super().__init__(Checkpoint.load(path), f"./{path}" if is_plain_word else str(path))


@functools.cache
def shipped(game: Game, version: int) -> Checkpoint:
    if not has_network(game):
        raise InputError(f"{game.id} has no network; name the agent random or search")
    if not (path := Path(__file__).with_name(f"{game.id}_v{version}.npz")).exists():
        raise InputError(
            f"{game.id} has no weights for neural_v{version} ({path.name}); "
            "name another agent, such as search_v1 or a checkpoint"
        )
    return Checkpoint.load(path)


class NeuralV1(NeuralAgent):
    def __init__(self, argument: str = "") -> None:
        super().__init__("neural_v1")
        if argument:
            raise InputError(
                f"the agent neural_v1 takes no argument, not {shown(argument)}; "
                "for a checkpoint of your own, give its path alone"
            )

    def checkpoint_for(self, game: Game) -> Checkpoint:
        return shipped(game, 1)

    def make_policy(self, setup: Setup) -> Policy:
        """A game may help it with a designer's content, which it never met."""
        policy = super().make_policy(setup)
        guided = own_part(setup.game, "agents.neural.new_rows:guided")
        return guided(policy, setup) if guided else policy


class NeuralV2(NeuralAgent):
    version = 2

    def __init__(self, argument: str = "") -> None:
        self.temperature = _temperature(argument) if argument else 0.0
        setting = f":temperature={self.temperature}".removesuffix(".0")
        super().__init__(f"neural_v{self.version}{setting if self.temperature else ''}")

    def checkpoint_for(self, game: Game) -> Checkpoint:
        return shipped(game, self.version)


class NeuralV3(NeuralV2):
    version = 3


def _temperature(argument: str) -> float:
    name, _, text = argument.partition("=")
    try:
        value = float(text) if folded(name) == "temperature" else math.nan
    except ValueError:
        value = math.nan
    if not 0 <= value <= MAX_TEMPERATURE:
        raise InputError(
            f"the agent neural takes temperature=T, from 0 to {MAX_TEMPERATURE}, not "
            f"{shown(argument)}; for a checkpoint of your own, give its path alone"
        )
    return value
