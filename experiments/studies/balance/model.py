"""What the games so far say of every variant, also of those that were never played.

It is a Gaussian process on the log odds of an outcome. The changes of a variant add up, a number's
effect is nearly in step with its size, and each combination may depart a little from that sum.
"""

import math
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np
from scipy.special import expit, log_ndtr, logit

from tablesim.experiments.stats.estimates import Values
from tablesim.experiments.studies.balance.space import Knob, Space

# Standard deviations beforehand, in log odds: of the unchanged game; of an option's effect at its
# farthest; of its bends on the way there; and of what two changes do beyond their sum.
_BASE, _SLOPE, _BEND, _INTERPLAY = 2.0, 1.5, 0.4, 0.12
_NEVER = 1e-9


class Belief(NamedTuple):
    """For each variant, of the log odds."""

    mean: Values
    deviation: Values

    @property
    def rate(self) -> Values:
        return np.asarray(expit(self.mean))

    def log_chance_within(self, low: float, high: float) -> Values:
        ends = logit(np.clip([low, high], _NEVER, 1 - _NEVER))
        # By symmetry the band is taken in the lower tail, where `log_ndtr` keeps its digits.
        away, half = np.abs(self.mean - ends.mean()), (ends[1] - ends[0]) / 2
        near, far = (log_ndtr((side - away) / self.deviation) for side in (half, -half))
        return np.asarray(near + np.log1p(-np.exp(far - near)))


class GaussianProcess:
    def __init__(self, space: Space) -> None:
        blocks = [_features(knob) for knob in space.knobs]
        starts = np.cumsum([1, *(block.shape[1] for block in blocks)])
        self._features = np.zeros((len(space.variants), starts[-1]))
        self._features[:, 0] = _BASE
        for row, changes in zip(self._features, space.variants, strict=True):
            for knob, index in changes:
                row[starts[knob] : starts[knob + 1]] = blocks[knob][index]
        self._own = np.array([_INTERPLAY**2 * math.comb(len(each), 2) for each in space.variants])

    def belief(self, results: Mapping[int, tuple[int, int]]) -> Belief:
        """`results` has the wins and the games of each variant that was played, by its number."""
        played = list(results)
        wins, games = np.array(list(results.values()), float).reshape(-1, 2).T
        hits, misses = wins + 0.5, games - wins + 0.5
        shared = self._features @ self._features[played].T
        shared[played, range(len(played))] += self._own[played]
        weights = shared @ np.linalg.inv(shared[played] + np.diag(1 / hits + 1 / misses))
        before = np.einsum("ij,ij->i", self._features, self._features) + self._own
        variance = before - np.einsum("ij,ij->i", weights, shared)
        return Belief(weights @ np.log(hits / misses), np.sqrt(variance.clip(_NEVER)))


def _features(knob: Knob) -> Values:
    """A row for each value: its share of the slope, and the steps that lie on its way."""
    size = len(knob.values)
    if not knob.is_number:
        return _SLOPE * np.eye(size)
    steps = np.array([knob.steps(index) for index in range(size)])
    is_passed = (steps[:, None] * steps > 0) & (abs(steps[:, None]) >= abs(steps))
    bends = _BEND * is_passed / np.sqrt((steps[:, None] * steps > 0).sum(axis=0))
    return np.column_stack([_SLOPE * steps / abs(steps).max(), bends])
