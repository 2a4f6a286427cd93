"""Sharing a budget of playouts among moves, by sequential halving, and reading the result."""

from collections.abc import Callable, Sequence
from typing import TypeVar

import numpy as np
import numpy.typing as npt

from tablesim.experiments.stats.intervals import Interval, wilson

Values = npt.NDArray[np.float64]
Move = TypeVar("Move")

_FINALISTS = 4
_FEWEST_WORLDS = 2


def halve(
    play_out: Callable[[Sequence[Move], int], Values], moves: Sequence[Move], budget: int
) -> list[Interval]:
    """Each round drops the worse half, but never the first move, which is the favourite.

    `play_out` tries some of the moves in a number of new worlds, and answers by world and move.
    """
    sizes = [len(moves)]
    while sizes[-1] > _FINALISTS:
        sizes.append(-(-sizes[-1] // 2))
    running, values = list(range(len(moves))), [np.empty(0)] * len(moves)
    for size in sizes:
        running = running[:size]
        worlds = max(_FEWEST_WORLDS, budget // len(sizes) // size)
        results = play_out([moves[each] for each in running], worlds)
        for move, column in zip(running, results.T, strict=True):
            values[move] = np.append(values[move], column)
        running.sort(key=lambda move: (move != 0, -values[move].mean()))
    best = values[max(running, key=lambda move: values[move].mean())]
    return [_beside(each, best) for each in values]


def _beside(values: Values, best: Values) -> Interval:
    """A move that was dropped early is judged by how far it trailed the best in the same worlds."""
    if len(values) == len(best) or np.ptp(values) == 0:
        mean, variance = values.mean(), variance_of_mean(values)
    else:
        behind = values - best[: len(values)]
        mean = best.mean() + behind.mean()
        variance = variance_of_mean(best) + variance_of_mean(behind)
    return _interval(float(np.clip(mean, 0, best.mean())), variance, len(values))


def variance_of_mean(values: Values) -> float:
    return float(values.var(ddof=1)) / len(values)


def _interval(mean: float, variance: float, worlds: int) -> Interval:
    """Wilson's, for as many games as would give this variance.

    However well the worlds agree, it leaves room for rare ones that were not met.
    """
    rare = wilson(0, worlds).high
    low, high = mean - rare * mean, mean + rare * (1 - mean)
    if variance and 0 < mean < 1:
        games = mean * (1 - mean) / max(variance, 1e-12)
        usual = wilson(mean * games, games)
        low, high = min(low, usual.low), max(high, usual.high)
    return Interval(mean, low, min(high, 1))
