"""Successive halving, in which a model of all the games so far picks each round's field."""

import itertools
import math
from collections.abc import Callable, Iterable, Sequence

import numpy as np

from tablesim.experiments.stats.claims import MOST_UNFINISHED
from tablesim.experiments.stats.estimates import Values
from tablesim.experiments.studies.balance.model import Belief, GaussianProcess
from tablesim.experiments.studies.balance.space import Space
from tablesim.experiments.studies.balance.targets import Goal

FIELDS = (16, 8, 4)
"""How many variants each round plays."""
FINALISTS = 3
_PROBING = 0.3  # of the budget; the later rounds share the rest
_FEWEST = 2  # games of a variant in a round

Play = Callable[[int, int, int], Sequence[tuple[int, int, int]]]
"""(round, variant, games at each table): for each goal its wins, games and unfinished games."""


def least_budget(space: Space, tables: int) -> int:
    probing = len(space.probes) / _PROBING
    return math.ceil(_FEWEST * tables * max(probing, FIELDS[0] * len(FIELDS) / (1 - _PROBING))) + 1


class Search:
    """Variants go by their numbers in the space."""

    def __init__(self, space: Space, goals: Sequence[Goal]) -> None:
        self.space, self.goals, self._model = space, goals, GaussianProcess(space)
        self._costs = np.array([space.cost(changes) for changes in space.variants])
        self.counts: dict[int, Values] = {}
        """The sums of what `Play` gave."""

    def run(self, play: Play, budget: int) -> None:
        budget //= len({goal.players for goal in self.goals})
        probes = [self.space.variants.index(changes) for changes in self.space.probes]
        left = budget - self._round(play, 0, probes, int(_PROBING * budget))
        for done, size in enumerate(FIELDS):
            field = self._best(range(len(self._costs)), self.scores(), size)
            left -= self._round(play, done + 1, field, left // (len(FIELDS) - done))

    def _round(self, play: Play, number: int, field: Sequence[int], budget: int) -> int:
        games = budget // max(1, len(field))
        for variant in field:
            played = np.array(play(number, variant, games))
            self.counts[variant] = self.counts.get(variant, 0) + played
        return games * len(field)

    def is_unfinished(self, variant: int) -> bool:
        """Then its rates say nothing, and it is never chosen."""
        counts = self.counts.get(variant, np.zeros((0, 3)))
        return any(cut > MOST_UNFINISHED * games for _, games, cut in counts)

    def beliefs(self) -> list[Belief]:
        """For each goal."""
        known = {each: n for each, n in self.counts.items() if not self.is_unfinished(each)}
        return [
            self._model.belief({each: (n[goal, 0], n[goal, 1]) for each, n in known.items()})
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
        among = (variant for variant in among if not self.is_unfinished(variant))
        order = sorted(among, key=lambda variant: (-rounded[variant], variant))
        valid = (each for each in order if self.space.is_valid(self.space.variants[each]))
        return list(itertools.islice(valid, size))

    def ranking(self) -> list[int]:
        """Of those that were played."""
        return self._best(self.counts, self.scores(), len(self.counts))

    def finalists(self) -> list[int]:
        """The best, and the surest whatever it changes."""
        ranking, surest = self.ranking(), self._best(self.counts, self._log_chances(), 1)
        return list(dict.fromkeys([*ranking[:1], *surest, *ranking[1:]]))[:FINALISTS]
