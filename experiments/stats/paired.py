"""Intervals that treat a deal, or a game, as the unit, however many results it gave."""

import math
from dataclasses import dataclass

import numpy as np
import numpy.typing as npt
from scipy.special import stdtrit

from tablesim.experiments.stats.intervals import Interval, wilson


@dataclass
class Moments:
    """One value for each independent unit, kept as sums so that memory stays flat."""

    units: int = 0
    total: float = 0.0
    squares: float = 0.0

    def add(self, values: npt.ArrayLike) -> "Moments":
        numbers = np.asarray(values, np.float64)
        self.units += numbers.size
        self.total += float(numbers.sum())
        self.squares += float(np.square(numbers).sum())
        return self

    @property
    def mean(self) -> float:
        return self.total / self.units if self.units else math.nan

    @property
    def standard_error(self) -> float:
        if self.units < 2:
            return math.inf
        spread = max(0.0, self.squares - self.total * self.mean)
        return math.sqrt(spread / (self.units - 1) / self.units)

    def interval(self) -> Interval:
        """Student's, for the mean."""
        half = float(stdtrit(max(1, self.units - 1), 0.975)) * self.standard_error
        return Interval(self.mean, self.mean - half, self.mean + half)

    def share_interval(self) -> Interval:
        """For values from 0 to 1: Wilson's, on as many trials as would give the same variance.

        Unlike Student's, it keeps its width when nearly every game is won.
        """
        error, share = self.standard_error, self.mean
        trials = share * (1 - share) / error**2 if 1e-9 < error < math.inf else self.units
        return wilson(share * trials, trials)
