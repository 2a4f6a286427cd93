"""Shares and differences with the game as the unit. Every array has one entry for each game."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import numpy.typing as npt
from scipy.special import bdtr, ndtr, stdtr

from tablesim.experiments.stats.intervals import Interval, Z, wilson
from tablesim.experiments.stats.paired import Moments, around, grouped_share, student

Values = npt.NDArray[Any]
LEVEL = 0.05
POWER = 0.8
FEWEST_GAMES = 30
"""Fewer establish nothing, and a report neither quotes nor plots them."""


class Difference(NamedTuple):
    interval: Interval
    p: float | None
    """Two-sided, against no difference. None if there are too few games."""


class Cell(NamedTuple):
    """The trials that one row of a table is about."""

    games: int
    hits: float
    trials: float
    luck: float
    """The variance of `hits`, if there were no effect."""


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


def ratio(hits: Values, trials: Values) -> Linear:
    total = float(trials.sum())
    if total == 0:
        return Linear(math.nan, np.full(len(trials), math.nan))
    value = float(hits.sum()) / total
    return Linear(value, (hits - value * trials) / total)


def rate(happened: Values) -> Interval:
    return wilson(int(np.count_nonzero(happened)), len(happened))


def share(hits: Values, trials: Values) -> Interval:
    """Of trials that may be correlated within a game, such as its seats or its nuke checks."""
    games, sizes = int(np.count_nonzero(trials)), trials.astype(np.float64)
    if games == 0 or trials.max() == 1:
        return wilson(int(hits.sum()), games)
    value = float(hits.sum() / sizes.sum())
    spread = float(np.square(hits - value * sizes).sum())
    return grouped_share(value, spread, games, float(sizes.sum()), float(np.square(sizes).sum()))


def contribution(hits: Values, trials: Values, expected: float, all_trials: Values) -> Difference:
    """What some of the trials add to the share of hits among all, by departing from `expected`."""
    estimate, count = ratio(hits - expected * trials, all_trials), float(trials.sum())
    cell = Cell(
        games=int(np.count_nonzero(trials)),
        hits=float(hits.sum()),
        trials=count,
        luck=count * expected * (1 - expected),
    )
    return _surplus(estimate, cell, weight=count / max(1.0, float(all_trials.sum())))


def _surplus(estimate: Linear, cell: Cell, weight: float = 1.0) -> Difference:
    """For an estimate of `weight` times a cell's share of hits, less what is expected of it.

    The interval adds two hits and two misses, as Agresti and Coull's does. An effect must stand
    out both from that and from the luck that there would be without any effect.
    """
    if cell.games == 0:
        return Difference(Interval(estimate.value, -1.0, 1.0), None)
    padded, to_half = cell.trials + 4, 0.5 - cell.hits / cell.trials
    kept = cell.trials / padded
    centre = estimate.value + weight * (1 - kept) * to_half
    padding = weight * math.sqrt(1 + 4 * kept * to_half**2) / padded
    error = math.hypot(kept * estimate.standard_error, padding)
    interval = around(estimate.value, centre, student(cell.games + 3) * error)
    if cell.games < FEWEST_GAMES:
        return Difference(interval, None)
    luck = weight * math.sqrt(cell.luck) / cell.trials
    lead = max(0.0, centre if estimate.value > 0 else -centre)
    score = min(lead / error, abs(estimate.value) / luck if luck else 0.0)
    return Difference(interval, 2 * float(stdtr(cell.games - 1, -score)))


def paired_difference(first: Values, second: Values) -> Difference:
    """Of the rates of two events in the same games.

    The interval is Bonett and Price's, which keeps a width where few games differ. The test is
    McNemar's exact one.
    """
    games = len(first)
    gained, lost = int(np.count_nonzero(first & ~second)), int(np.count_nonzero(second & ~first))
    up, down = (gained + 1) / (games + 2), (lost + 1) / (games + 2)
    half = Z * math.sqrt((up + down - (up - down) ** 2) / (games + 2))
    p = sign_test(gained, lost) if games >= FEWEST_GAMES else None
    return Difference(around((gained - lost) / games, up - down, half), p)


def mean_difference(gains: Values, luck: float = 0.0) -> Difference:
    """From what each game gained. Two more games are imagined, with the largest gain and loss.

    Gains that are lopsided need `luck`, the variance of their sum if there were no effect.
    """
    games, bound = len(gains), max(1.0, float(np.abs(gains).max()))
    value, low, high = Moments().add(gains / bound).difference_interval()
    score = student(games + 1) * abs(high + low) / (high - low)
    if luck:  # half a win is taken off, since wins are whole
        score = min(score, max(0.0, abs(float(gains.sum())) - 0.5) / math.sqrt(luck))
    p = 2 * float(stdtr(games - 1, -score)) if games >= FEWEST_GAMES else None
    return Difference(Interval(bound * value, bound * low, bound * high), p)


def unpaired_difference(first: Interval, second: Interval, games: int) -> Difference:
    """From two intervals, by Newcombe's method. `games` are those of the smaller sample.

    Where the two share some deals it is a little too wide. It is still narrower than pairing them,
    if one sample is much the larger and the deal decides less than half.
    """
    value = first.estimate - second.estimate
    below = math.hypot(first.estimate - first.low, second.high - second.estimate)
    above = math.hypot(first.high - first.estimate, second.estimate - second.low)
    interval = Interval(value, value - below, value + above)
    if games < FEWEST_GAMES or not math.isfinite(value):
        return Difference(interval, None)
    return Difference(
        interval,
        2 * float(ndtr(-Z * abs(value) / (below if value > 0 else above))) if value else 1.0,
    )


def sign_test(gained: int, lost: int) -> float:
    return min(1.0, 2 * float(bdtr(min(gained, lost), gained + lost, 0.5))) if gained + lost else 1


def holm(p_values: Sequence[float | None]) -> list[float | None]:
    """Adjusted for the family. None is no test, and no part of it. NaN counts as 1."""
    p = np.nan_to_num(np.array([each for each in p_values if each is not None], float), nan=1.0)
    order = np.argsort(p)
    p[order] = np.maximum.accumulate(np.minimum(1, p[order] * np.arange(len(p), 0, -1)))
    adjusted = iter(p.tolist())
    return [None if each is None else next(adjusted) for each in p_values]


def games_for(half_width: float, pilot: Interval) -> int:
    """Enough for a rate's interval, wherever in the pilot's interval the rate lies."""
    worst = min(max(0.5, pilot.low), pilot.high)
    return math.ceil(Z * Z * worst * (1 - worst) / half_width**2)


class WithinRoles:
    """How much more some seats win than their roles do. Here arrays are games by seats."""

    def __init__(self, won: Values, roles: Values) -> None:
        self._won, self._roles, self._usual = won, roles, np.zeros(won.shape)
        self._influences = np.zeros((int(roles.max()) + 1, len(won)))
        for role in np.unique(roles):
            holds = roles == role
            mean = ratio((won & holds).sum(axis=1), holds.sum(axis=1))
            self._usual[holds] = mean.value
            self._influences[role] = mean.influence

    def effect(self, chosen: Values) -> Difference:
        """`chosen` is at most one seat of each game."""
        games, seats = np.nonzero(chosen)
        size, won, usual = len(chosen), self._won[games, seats], self._usual[games, seats]
        own = ratio(np.bincount(games, won - usual, size), np.bincount(games, None, size))
        mix = np.bincount(self._roles[games, seats], minlength=len(self._influences))
        estimate = Linear(own.value, own.influence - mix / max(1, len(games)) @ self._influences)
        luck = float((usual * (1 - usual)).sum())
        return _surplus(estimate, Cell(len(games), float(won.sum()), len(games), luck))
