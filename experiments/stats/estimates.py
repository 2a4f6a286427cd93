"""Shares and differences with the game as the unit. Every array has one entry for each game."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import numpy.typing as npt
from scipy.special import bdtr, ndtri, stdtr, stdtrit

from tablesim.experiments.stats.intervals import Interval, Z, wilson

Values = npt.NDArray[Any]
LEVEL = 0.05
POWER = 0.8


class Difference(NamedTuple):
    interval: Interval
    p: float
    """Two-sided, against no difference."""


@dataclass(frozen=True)
class Linear:
    """An estimate, and what each game adds to its error (the delta method)."""

    value: float
    influence: Values

    @property
    def standard_error(self) -> float:
        games = len(self.influence)
        squares = float(np.square(self.influence).sum())
        return math.sqrt(squares * games / (games - 1)) if games > 1 else math.inf

    def tested(self) -> Difference:
        error, freedom = self.standard_error, max(1, len(self.influence) - 1)
        half = float(stdtrit(freedom, 1 - LEVEL / 2)) * error
        p = 2 * float(stdtr(freedom, -abs(self.value) / error)) if error > 0 else 1.0
        return Difference(Interval(self.value, self.value - half, self.value + half), p)


def ratio(hits: Values, trials: Values) -> Linear:
    total = float(trials.sum())
    if total == 0:
        return Linear(math.nan, np.full(len(trials), math.nan))
    value = float(hits.sum()) / total
    return Linear(value, (hits - value * trials) / total)


def rate(happened: Values) -> Interval:
    return wilson(int(np.count_nonzero(happened)), len(happened))


def share(hits: Values, trials: Values) -> Interval:
    """Of trials that may be correlated within a game, such as its seats or its nuke checks.

    Wilson's interval, on as many independent trials as would give the same variance.
    """
    estimate, games = ratio(hits, trials), int(np.count_nonzero(trials))
    value, error = estimate.value, estimate.standard_error
    if games == 0 or trials.max() == 1:
        return wilson(int(hits.sum()), games)
    worth = value * (1 - value) / error**2 if 1e-12 < error < math.inf else games
    return wilson(value * worth, worth)._replace(estimate=value)


def paired_difference(first: Values, second: Values) -> Difference:
    """Of the rates of two events in the same games.

    The interval is Bonett and Price's, which keeps a width where few games differ. The test is
    McNemar's exact one.
    """
    games = len(first)
    gained, lost = int(np.count_nonzero(first & ~second)), int(np.count_nonzero(second & ~first))
    up, down = (gained + 1) / (games + 2), (lost + 1) / (games + 2)
    half = Z * math.sqrt((up + down - (up - down) ** 2) / (games + 2))
    estimate = (gained - lost) / games
    low, high = max(-1.0, up - down - half), min(1.0, up - down + half)
    return Difference(
        Interval(estimate, min(low, estimate), max(high, estimate)), sign_test(gained, lost)
    )


def sign_test(gained: int, lost: int) -> float:
    return min(1.0, 2 * float(bdtr(min(gained, lost), gained + lost, 0.5))) if gained + lost else 1


def holm(p_values: Sequence[float]) -> list[float]:
    """Adjusted for the family. One that could not be computed counts as 1."""
    p = np.nan_to_num(np.asarray(p_values, np.float64), nan=1.0)
    order = np.argsort(p)
    p[order] = np.maximum.accumulate(np.minimum(1, p[order] * np.arange(len(p), 0, -1)))
    return [float(each) for each in p]


def detectable(interval: Interval) -> float:
    """The smallest true effect that a test on this many games finds four times in five."""
    return (interval.high - interval.low) / 2 * (Z + float(ndtri(POWER))) / Z


def games_for(half_width: float, pilot: Interval) -> int:
    """Enough for a rate's interval, wherever in the pilot's interval the rate lies."""
    worst = min(max(0.5, pilot.low), pilot.high)
    return math.ceil(Z * Z * worst * (1 - worst) / half_width**2)


def true_spread(estimates: Sequence[Linear]) -> float:
    """The standard deviation of what independent estimates measure, without their own noise."""
    noise = np.mean([each.standard_error**2 for each in estimates])
    return math.sqrt(max(0.0, float(np.var([each.value for each in estimates], ddof=1) - noise)))


class WithinRoles:
    """How much more some seats win than their roles do. Here arrays are games by seats."""

    def __init__(self, won: Values, roles: Values) -> None:
        self._roles, self._surplus = roles, np.zeros(won.shape)
        self._influences = np.zeros((int(roles.max()) + 1, len(won)))
        for role in np.unique(roles):
            holds = roles == role
            mean = ratio((won & holds).sum(axis=1), holds.sum(axis=1))
            self._surplus[holds] = won[holds] - mean.value
            self._influences[role] = mean.influence

    def effect(self, chosen: Values) -> Linear:
        games, seats = np.nonzero(chosen)
        size = len(chosen)
        own = ratio(
            np.bincount(games, self._surplus[games, seats], size), np.bincount(games, None, size)
        )
        mix = np.bincount(self._roles[games, seats], minlength=len(self._influences))
        return Linear(own.value, own.influence - mix / max(1, len(games)) @ self._influences)
