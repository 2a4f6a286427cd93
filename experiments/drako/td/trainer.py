"""TD(λ) on afterstates, as in TD-Gammon (Tesauro, 1995). A step is one whole action.

From nothing it learns slowly, so it first learns the values of the script's games.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from drakosim.content.cards import Side
from drakosim.game import GAME
from simcore.native import at, offset_of
from tablesim.agents.drako.neural import evaluator_of
from tablesim.agents.drako.neural.network import INPUT_NAMES, OUTPUT_NAMES, DrakoModel
from tablesim.agents.neural.checkpoint import VIEW, About, Architecture
from tablesim.agents.neural.evaluator import Evaluator
from tablesim.experiments.drako.td import games
from tablesim.experiments.drako.training import TdKnobs
from tablesim.experiments.training.layers import Bags, Dense, Layered, Sparse
from tablesim.experiments.training.self_play import Rows, SelfPlay
from tablesim.experiments.training.settings import Settings
from tablesim.experiments.training.trainer import Measured, Trainer, minibatches


class _SideValue(nn.Module):
    def __init__(self, first: Sparse, knobs: TdKnobs) -> None:
        super().__init__()
        self.first = first
        self.second = Dense(knobs.hidden, knobs.second)
        self.last = Dense(knobs.second, 1)

    def forward(self, afterstates: Any) -> Tensor:
        log_odds: Tensor = self.last(self.second(self.first(afterstates).relu()).relu())
        return log_odds[:, 0]


class Values(Layered):
    """The network of `agents/drako/neural/network.py`."""

    architecture = Architecture.AFTERSTATE_VALUE
    about = About(GAME.id, architecture, VIEW, INPUT_NAMES[architecture], OUTPUT_NAMES)
    first_layer = Sparse

    def __init__(self, knobs: TdKnobs) -> None:
        super().__init__()
        for side in Side:
            first = self.first_layer(len(self.about.inputs[f"{side.id}.first"]), knobs.hidden)
            self.add_module(side.id, _SideValue(first, knobs))


class TdTrainer(Trainer[TdKnobs, Values]):
    def __init__(self, settings: Settings, device: torch.device, threads: int) -> None:
        super().__init__(settings, device, threads)
        self.games = SelfPlay(settings, self.knobs, threads, games.play, games.Sample)

    def make_networks(self) -> tuple[Values, dict[str, nn.Module]]:
        return Values(self.knobs), {}

    def play_and_learn(self, rng: np.random.Generator) -> tuple[int, list[Measured]]:
        knobs, samples = self.knobs, self.games.samples

        # Play whole games, which also gives each afterstate its target.
        evaluator = evaluator_of(self.actor.export())
        learner = games.Learner(
            model=at(DrakoModel, evaluator.model),
            noise=knobs.noise,
            blunders=knobs.blunders,
            td_lambda=knobs.td_lambda,
            is_imitating=self.is_imitating,
        )
        self.equip(learner, evaluator)
        rows = self.games.play(self.progress.updates, learner, rng)
        rows = rows[samples["size"][rows] > 0]

        # Learn from each once: new games cost about as much as a second pass.
        self.optimizer.param_groups[0]["lr"] = knobs.learning_rate * self.slowing
        count = max(-(-len(rows) // knobs.minibatch), 1)
        return len(rows), [self._descend(part) for part in self.minibatches(rows, count, rng)]

    def equip(self, learner: games.Learner, evaluator: Evaluator) -> None:
        """For a method that learns from a search too."""

    def minibatches(self, rows: Rows, count: int, rng: np.random.Generator) -> Iterator[Rows]:
        return minibatches(rows, count, rng)

    def inputs(self, rows: Rows) -> Any:
        """What the first layer reads of these samples."""
        terms = self.games.addresses(rows, offset_of(games.Sample, "terms"))
        return Bags(terms, self.games.samples["size"][rows])

    def losses(self, rows: Rows, log_odds: Tensor, targets: Tensor) -> Tensor:
        return nn.functional.binary_cross_entropy_with_logits(log_odds, targets, reduction="none")

    def _descend(self, rows: Rows) -> Measured:
        samples, losses = self.games.samples, []
        for side in Side:
            own = rows[samples["side"][rows] == side]
            log_odds = self.actor.get_submodule(side.id)(self.inputs(own))
            targets = torch.from_numpy(samples["target"][own])
            losses.append(self.losses(own, log_odds, targets))
        loss = torch.cat(losses).sum() / max(len(rows), 1)
        self.optimizer.zero_grad()
        torch.autograd.backward(loss)
        self.optimizer.step()
        return {"value_loss": loss.item()}
