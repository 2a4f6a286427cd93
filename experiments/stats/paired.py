"""Intervals that treat a deal, or a game, as the unit, however many results it gave.

A few units often all give one result. So each interval allows for results that were not seen.
"""

import math
from dataclasses import dataclass

import numpy as np
import numpy.typing as npt
from scipy.special import stdtrit

from tablesim.experiments.stats.intervals import Interval, Z, wilson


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
    def spread(self) -> float:
        """The sum of squares about the mean."""
        return max(0.0, self.squares - self.total * self.mean)

    def count_interval(self) -> Interval:
        """For whole numbers from 0: Student's, as if two more units lay 1 above and 1 below."""
        if self.units < 2:
            return Interval(self.mean, 0.0, math.inf)
        half = student(self.units - 1) * math.sqrt(
            (self.spread + 2) / (self.units - 1) / self.units
        )
        return Interval(self.mean, max(0.0, self.mean - half), self.mean + half)

    def difference_interval(self) -> Interval:
        """For values from -1 to 1: as if two more units lay at the ends, like Bonett and Price."""
        padded = Moments(self.units + 2, self.total, self.squares + 2)
        half = student(padded.units - 1) * math.sqrt(padded.spread) / padded.units
        return around(self.mean, padded.mean, half)

    def share_interval(self) -> Interval:
        """For values from 0 to 1."""
        return grouped_share(self.mean, self.spread, self.units, self.units, self.units)


def across_seeds(shares: npt.ArrayLike) -> Interval:
    """For a method's share of wins, from those of several trained agents, by agent and deal.

    The agents met the same deals, so the two kinds of luck are crossed. Each gets its own interval,
    and their widths are added in squares (Zou and Donner's MOVER).
    """
    table = np.asarray(shares, np.float64)
    mean, low, high = Moments().add(table.mean(axis=0)).share_interval()
    seeds = len(table)
    training = student(seeds - 1) * float(table.mean(axis=1).std(ddof=1)) / math.sqrt(seeds)
    below, above = math.hypot(mean - low, training), math.hypot(high - mean, training)
    return Interval(mean, max(0.0, mean - below), min(1.0, mean + above))


def student(freedom: int) -> float:
    """The half-width of a 95% interval, in standard errors."""
    return float(stdtrit(freedom, 0.975))


def around(estimate: float, centre: float, half: float) -> Interval:
    """For a difference of two shares. It reaches the estimate, though that is not its centre."""
    low, high = max(-1.0, centre - half), min(1.0, centre + half)
    return Interval(estimate, min(low, estimate), max(high, estimate))


def grouped_share(
    share: float, spread: float, units: int, trials: float, squares: float
) -> Interval:
    """Wilson's interval, on as many independent trials as would give the same variance.

    Over the units, `spread` adds up (hits - share * trials)², and `squares` adds up trials².
    `alike` is what the trials are worth if each unit's all go alike. They count for more only as
    far as the data would bear out with two more units, one all hits and one all misses.
    """
    alike = trials**2 / squares
    if units < 2 or not 0 < share < 1:
        return wilson(share * alike, alike)._replace(estimate=share)
    scale = share * (1 - share) * trials**2 * (units - 1) / units
    padding = (share**2 + (1 - share) ** 2) * squares / units
    borne_out = scale / (spread + padding) * (Z / student(units - 1)) ** 2
    worth = max(borne_out, min(alike, scale / spread) if spread else alike)
    return wilson(share * worth, worth)._replace(estimate=share)
