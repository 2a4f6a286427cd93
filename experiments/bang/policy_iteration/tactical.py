"""`policy_iteration_v3`: the trainer of `policy_iteration`, for the tactical networks."""

import functools
from typing import Any, cast

import numpy as np
import torch
from torch import Tensor

from simcore.setup import Setup
from tablesim.experiments.bang.designs import with_random_designs
from tablesim.experiments.bang.policy_iteration.model import Outputs
from tablesim.experiments.bang.policy_iteration.trainer import PolicyIterationTrainer
from tablesim.experiments.bang.training import TacticalKnobs
from tablesim.experiments.training.self_play import SelfPlay

_DESIGNS = 4096  # a run draws from this many
_PRICE_OF_A_UNIT = 1e-5  # in chance of winning, at each decision


class _WithDesigns(SelfPlay):
    def __init__(self, *given: Any) -> None:
        super().__init__(*given)
        self._designed = functools.cache(self._make_designed)

    def draw_setup(self, rng: np.random.Generator) -> Setup:
        if rng.random() < cast(TacticalKnobs, self._knobs).designs:
            return self._designed(int(rng.integers(_DESIGNS)))
        return super().draw_setup(rng)

    def _make_designed(self, number: int) -> Setup:
        rng = np.random.default_rng([self._settings.dealing_seed, _DESIGNS, number])
        return with_random_designs(self._table(rng), rng)


class TacticalTrainer(PolicyIterationTrainer):
    self_play = _WithDesigns
    knobs: TacticalKnobs

    def share_judged(self) -> float:
        return self.knobs.judged

    def gain(self, outputs: Outputs, log_probs: Tensor, advantages: Tensor) -> Tensor:
        """The softmax's gradient, but with the odds by which `games.py` has tried the actions."""
        scores = outputs.scores
        with torch.no_grad():
            odds = 1 / (1 + (scores - scores.amax(1, keepdim=True)) ** 2)
            chances = odds / odds.sum(1, keepdim=True)
            pulls = chances * (advantages - (chances * advantages).sum(1, keepdim=True))
        gain = (pulls * scores).sum(1).mean()
        if sum(map(Tensor.count_nonzero, outputs.rectified)) > self.knobs.active * len(scores):
            gain -= _PRICE_OF_A_UNIT * sum(map(_active_units, outputs.rectified))
        return gain


def _active_units(rectified: Tensor) -> Tensor:
    """A smooth count that does not depend on their scale (Hoyer's, arXiv 1908.09979)."""
    return (rectified.sum(1).square() / (rectified.square().sum(1) + 1e-6)).mean()
