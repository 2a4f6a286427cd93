"""Successive halving, in which a model of all the games so far picks each round's field."""

import itertools
import math
from collections.abc import Callable, Iterable, Sequence

import numpy as np

from tablesim.experiments.stats.estimates import Values
from tablesim.experiments.studies.balance.model import Belief, GaussianProcess
from tablesim.experiments.studies.balance.space import Space
from tablesim.experiments.studies.balance.targets import Goal

FIELDS = (16, 8, 4)
"""How many variants each round plays."""
FINALISTS = 3
_PROBING = 0.3  # of the budget; the later rounds share the rest
_FEWEST = 2  # games of a variant in a round

Play = Callable[[int, int, int], Sequence[int]]
"""(round, variant, games at each table): the wins of each goal's outcome."""


def least_budget(space: Space, tables: int) -> int:
    probing = len(space.probes) / _PROBING
    return math.ceil(_FEWEST * tables * max(probing, FIELDS[0] * len(FIELDS) / (1 - _PROBING))) + 1


class Search:
    """Variants go by their numbers in the space."""

    def __init__(self, space: Space, goals: Sequence[Goal]) -> None:
        self.space, self.goals, self._model = space, goals, GaussianProcess(space)
        self._costs = np.array([space.cost(changes) for changes in space.variants])
        self.wins: dict[int, Values] = {}
        self.games: dict[int, int] = {}
        """At each table."""

    def run(self, play: Play, budget: int) -> None:
        budget //= len({goal.players for goal in self.goals})
        probes = [self.space.variants.index(changes) for changes in self.space.probes]
        left = budget - self._round(play, 0, probes, int(_PROBING * budget))
        for done, size in enumerate(FIELDS):
            field = self._best(range(len(self._costs)), self.scores(), size)
            left -= self._round(play, done + 1, field, left // (len(FIELDS) - done))

    def _round(self, play: Play, number: int, field: Sequence[int], budget: int) -> int:
        games = budget // len(field)
        for variant in field:
            self.wins[variant] = self.wins.get(variant, 0) + np.array(play(number, variant, games))
            self.games[variant] = self.games.get(variant, 0) + games
        return games * len(field)

    def beliefs(self) -> list[Belief]:
        """For each goal."""
        return [
            self._model.belief({each: (self.wins[each][goal], n) for each, n in self.games.items()})
            for goal in range(len(self.goals))
        ]

    def _log_chances(self) -> Values:
        """Of meeting every goal. One table's outcomes hang together, so its least likely counts."""
        by_table: dict[int | None, list[Values]] = {}
        for goal, belief in zip(self.goals, self.beliefs(), strict=True):
            chances = belief.log_chance_within(goal.low, goal.high)
            by_table.setdefault(goal.players, []).append(chances)
        return np.asarray(np.sum([np.min(each, axis=0) for each in by_table.values()], axis=0))

    def scores(self) -> Values:
        """So a variant with one more change must be about three times as likely to be on target."""
        return np.asarray(self._log_chances() - self._costs)

    def _best(self, among: Iterable[int], scores: Values, size: int) -> list[int]:
        rounded = scores.round(6).tolist()  # the last digits differ between processors
        order = sorted(among, key=lambda variant: (-rounded[variant], variant))
        valid = (each for each in order if self.space.is_valid(self.space.variants[each]))
        return list(itertools.islice(valid, size))

    def ranking(self) -> list[int]:
        """Of those that were played."""
        return self._best(self.games, self.scores(), len(self.games))

    def finalists(self) -> list[int]:
        """The best, and the surest whatever it changes."""
        first, *others = self.ranking()
        surest = self._best(self.games, self._log_chances(), 1)
        return list(dict.fromkeys([first, *surest, *others]))[:FINALISTS]
