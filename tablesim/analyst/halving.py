"""Sharing a budget of playouts among moves, by sequential halving, and reading the result."""

from collections.abc import Callable, Sequence

import numpy as np
import numpy.typing as npt

from tablesim.experiments.stats.intervals import Interval, wilson

Values = npt.NDArray[np.float64]
PlayOut = Callable[[Sequence[int], int], Values]
"""(the moves' indices, a number of new worlds): the chances, by world and move."""

_FINALISTS = 4
_FEWEST_WORLDS = 2


def halve(play_out: PlayOut, moves: int, budget: int) -> list[Interval]:
    """Each round drops the worse half, but never the first move, which is the favourite."""
    sizes = [moves]
    while sizes[-1] > _FINALISTS:
        sizes.append(-(-sizes[-1] // 2))
    running, values = list(range(moves)), [np.empty(0)] * moves
    for size in sizes:
        running = running[:size]
        results = play_out(running, max(_FEWEST_WORLDS, budget // len(sizes) // size))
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
    """Wilson's, for as many games as would give this variance. It stays within 0 and 1."""
    if mean in (0, 1):
        return wilson(mean * worlds, worlds)
    games = mean * (1 - mean) / max(variance, 1e-12)
    _, low, high = wilson(mean * games, games)
    return Interval(mean, min(low, mean), max(high, mean))
