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
    """For one seat, with 95% intervals, which hold however the truncated games would have ended."""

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
    """Of those."""
    field_truncated: int
    """Of the `deals` that the field played alone."""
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
    truncated: int
    """Of all games. The ratings leave out each deal that has such a game."""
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


class ScoreSums:
    """Of a seat's wins with a challenger, and with the field alone on the same deals."""

    def __init__(self) -> None:
        self._sums = [Moments() for _ in range(3)]
        self._deals, self._open = 0, np.zeros(2)

    def add(self, won: Floats, usual: Floats, cut: Floats, usual_cut: Floats) -> None:
        """Shares by deal. The last two are those of truncated games."""
        for sums, values in zip(self._sums, (won, usual, won - usual), strict=True):
            sums.add(values)
        self._deals += len(won)
        self._open += cut.sum(), usual_cut.sum()

    def score(self) -> Score:
        """An estimate counts a truncated game as not won, and its interval allows for a win."""
        (won, usual, gain), (cut, usual_cut) = self._sums, (self._open / self._deals).tolist()
        return Score(
            _widened(won.share_interval(), 0, cut),
            _widened(usual.share_interval(), 0, usual_cut),
            _widened(gain.difference_interval(), usual_cut, cut),
        )


def _widened(interval: Interval, down: float, up: float) -> Interval:
    return interval._replace(low=max(interval.low - down, -1.0), high=min(interval.high + up, 1.0))


class MatchupSums:
    def __init__(self, roles: Sequence[str], counted: Sequence[str]) -> None:
        self._roles, self._sizes = roles, np.zeros(4, int)
        self._totals = Counter(dict.fromkeys(counted, 0))
        self._sums: dict[str, ScoreSums] = defaultdict(ScoreSums)

    def add(self, alone: Ends, challenges: Sequence[Ends]) -> Floats:
        """Returns, for each deal, the share of the seats in which the challenger won."""
        won = np.column_stack([ends.won[:, seat] for seat, ends in enumerate(challenges)])
        cut = np.column_stack([ends.truncated for ends in challenges])
        by_seat = won, alone.won, cut, np.broadcast_to(alone.truncated[:, None], won.shape)
        groups = {role: alone.roles == index for index, role in enumerate(self._roles)}
        for name, chosen in (groups | {ALL: np.ones_like(alone.won)}).items():
            if chosen.any():  # every deal has the same roles, in different seats
                self._sums[name].add(*(each.mean(axis=1, where=chosen) for each in by_seat))
        self._sizes += len(won), won.size, cut.sum(), alone.truncated.sum()
        for seat, ends in enumerate(challenges):
            self._totals.update({name: int(ends.counts[name][seat]) for name in self._totals})
        return np.asarray(won.mean(axis=1))

    def matchup(self, challenger: str, field: str) -> Matchup:
        scores = {name: sums.score() for name, sums in self._sums.items()}
        deals, games, cut, field_cut = self._sizes.tolist()
        return Matchup(challenger, field, deals, games, cut, field_cut, scores, dict(self._totals))
