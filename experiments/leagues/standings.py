"""What an arena found, and adding it up from deals."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

import numpy as np

from simcore.game import Plain
from simcore.inputs.to_json import to_json
from tablesim.experiments.leagues.schedule import Ends
from tablesim.experiments.stats.intervals import Interval
from tablesim.experiments.stats.paired import Moments
from tablesim.experiments.stats.ratings import Floats, Rating

if TYPE_CHECKING:
    import polars as pl

ALL = "all"


@dataclass(frozen=True)
class Score:
    """For one seat, with 95% intervals. A truncated game is not won."""

    win_rate: Interval
    baseline: Interval
    """The field's own win rate in the same seats."""
    difference: Interval


@dataclass(frozen=True)
class Matchup:
    challenger: str
    field: str
    deals: int
    games: int
    """Those that the challenger played."""
    truncated: int
    scores: dict[str, Score]
    """By role, and over `all`."""
    totals: dict[str, int]
    """What the challenger counted in those games, such as a text agent's calls."""


@dataclass(frozen=True)
class Standings:
    game: str
    env: str
    options: Plain
    seed: int
    first_game: int
    matchups: list[Matchup]
    _ratings: list[Rating]

    def ratings(self) -> "pl.DataFrame":
        """`agent`, `rating`, `low` and `high`, on the Elo scale and the best first."""
        import polars as pl

        return pl.DataFrame(self._ratings, Rating._fields, orient="row")

    def table(self) -> "pl.DataFrame":
        """The matchup table: what each `challenger` gains in each `field`, over all roles."""
        import polars as pl

        rows = [(m.challenger, m.field, *m.scores[ALL].difference) for m in self.matchups]
        return pl.DataFrame(
            rows, ["challenger", "field", "difference", "low", "high"], orient="row"
        )

    def to_dict(self) -> Plain:
        return {key.removeprefix("_"): value for key, value in to_json(self).items()}


class MatchupSums:
    def __init__(self, roles: Sequence[str], counted: Sequence[str]) -> None:
        self._roles, self._deals, self._games, self._truncated = roles, 0, 0, 0
        self._totals = Counter(dict.fromkeys(counted, 0))
        self._sums: dict[str, list[Moments]] = defaultdict(lambda: [Moments() for _ in range(3)])

    def add(self, alone: Ends, challenges: Sequence[Ends]) -> Floats:
        """Returns, for each deal, the share of the seats in which the challenger won."""
        won = np.column_stack([ends.won[:, seat] for seat, ends in enumerate(challenges)]) * 1.0
        usual = alone.won * 1.0
        groups = {role: alone.roles == index for index, role in enumerate(self._roles)}
        for name, chosen in (groups | {ALL: np.ones_like(alone.won)}).items():
            if chosen.any():  # every deal has the same roles, in different seats
                for sums, values in zip(self._sums[name], (won, usual, won - usual), strict=True):
                    sums.add(values.mean(axis=1, where=chosen))
        self._deals += len(won)
        self._games += won.size
        for seat, ends in enumerate(challenges):
            self._truncated += ends.truncated
            self._totals.update({name: int(ends.counts[name][seat]) for name in self._totals})
        return np.asarray(won.mean(axis=1))

    def matchup(self, challenger: str, field: str) -> Matchup:
        scores = {
            name: Score(won.share_interval(), usual.share_interval(), gain.difference_interval())
            for name, (won, usual, gain) in self._sums.items()
        }
        sizes = self._deals, self._games, self._truncated
        return Matchup(challenger, field, *sizes, scores, dict(self._totals))
