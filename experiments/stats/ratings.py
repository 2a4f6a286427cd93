"""Bradley-Terry ratings from win rates in a field, with the deal as the unit.

A field's own win rate in a seat is that seat's handicap, like home advantage in sport. A
challenger who is rated 400 above the field wins there at ten times the field's odds.
"""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import numpy.typing as npt
from scipy.special import expit, logit

from tablesim.experiments.stats.paired import student

Floats = npt.NDArray[np.float64]
Pair = tuple[int, int]
"""A challenger and a field, by their places among the agents."""

_ELO = 400 / math.log(10)


class Rating(NamedTuple):
    agent: str
    rating: float
    low: float
    high: float


class League:
    """Keeps sums alone, so that memory does not grow with the deals."""

    def __init__(self, agents: Sequence[str], pairs: Sequence[Pair]) -> None:
        self._agents, size = agents, len(agents)
        self._pairs = [pair for pair in dict.fromkeys(pairs) if pair[0] != pair[1]]
        self._fields = [field for _, field in self._pairs]
        self._signs = np.zeros((len(self._pairs), size))
        for row, pair in zip(self._signs, self._pairs, strict=True):
            row[list(pair)] = 1, -1
        self._deals, self._wins = 0, np.zeros(len(self._pairs))
        # Of a deal's summary: each agent's net wins, and then each agent's wins as a field alone.
        self._sums, self._products = np.zeros(2 * size), np.zeros((2 * size, 2 * size))

    def add(self, won: Mapping[Pair, Floats], alone: Mapping[int, Floats]) -> None:
        """For each of some deals, the share of the seats in which a challenger or a field won."""
        size, deals = len(self._agents), len(next(iter(alone.values())))
        summary = np.zeros((2 * size, deals))
        for index, (challenger, field) in enumerate(self._pairs):
            shares = won[challenger, field]
            self._wins[index] += shares.sum()
            summary[challenger] += shares
            summary[field] -= shares
            summary[size + field] = alone[field]
        self._deals += deals
        self._sums += summary.sum(axis=1)
        self._products += summary @ summary.T

    def ratings(self) -> list[Rating]:
        """The best first. They average 0, and the intervals are for that scale."""
        signs, deals, size = self._signs, self._deals + 1, len(self._agents)
        # One more deal, half won, keeps a clean sweep finite.
        wins, usual = (self._wins + 0.5) / deals, (self._sums[size:][self._fields] + 0.5) / deals
        strengths = _fit(signs, wins, logit(usual))
        fitted = expit(signs @ strengths + logit(usual))
        slopes = fitted * (1 - fitted)
        # The sandwich estimate. All matchups share their deals, and the handicaps are measured too.
        by_handicap = (signs.T * slopes / (usual * (1 - usual))) @ np.eye(size)[self._fields]
        effect = np.hstack([np.eye(size), -by_handicap])
        spread = self._products - np.outer(self._sums, self._sums) / self._deals
        meat = effect @ spread @ effect.T + self._padding()
        bread = _inverse(signs, slopes) / deals
        errors = np.sqrt(np.diag(bread @ meat @ bread).clip(0))
        halves = student(max(1, self._deals - 1)) * errors
        rated = zip(
            self._agents, (_ELO * strengths).tolist(), (_ELO * halves).tolist(), strict=True
        )
        ratings = [Rating(agent, mid, mid - half, mid + half) for agent, mid, half in rated]
        return sorted(ratings, key=lambda each: -each.rating)

    def _padding(self) -> Floats:
        """As if each two who met had two more deals, one swept by each. It keeps a width."""
        met = set(self._pairs)
        both_ways = np.array(
            [1 + ((field, challenger) in met) for challenger, field in self._pairs]
        )
        return np.asarray((self._signs.T * both_ways / 2) @ self._signs)


def _inverse(signs: Floats, slopes: Floats) -> Floats:
    """Of the likelihood's curvature, among ratings that average 0."""
    mean = 1 / signs.shape[1]
    return np.asarray(np.linalg.inv((signs.T * slopes) @ signs + mean) - mean)


def _fit(signs: Floats, wins: Floats, handicaps: Floats) -> Floats:
    """Newton's method, with long steps shortened so that it cannot overshoot."""
    strengths = np.zeros(signs.shape[1])
    for _ in range(200):
        fitted = expit(signs @ strengths + handicaps)
        step = _inverse(signs, fitted * (1 - fitted)) @ signs.T @ (wins - fitted)
        if (length := np.abs(signs @ step).max(initial=0)) < 1e-10:
            break
        strengths += step * math.log1p(length) / length
    return strengths
