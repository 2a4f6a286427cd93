"""What every study is made of: variants played on shared seeds, and tables that compare them."""

import copy
import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Self

import polars as pl

from simcore.game import Game, Plain
from simcore.setup import Setup
from simcore.streams import MAX_SEED
from tablesim.experiments.reports.content import columns, is_established
from tablesim.experiments.reports.wording import TOO_FEW, Wording
from tablesim.experiments.runs.play.job import Job
from tablesim.experiments.runs.play.summary import Result
from tablesim.experiments.runs.play.swaps import Swap, SwappedSetup
from tablesim.experiments.runs.runner import Runner
from tablesim.experiments.runs.store.layout import variant_folder
from tablesim.experiments.runs.store.reader import Run, load_run
from tablesim.experiments.stats.estimates import (
    FEWEST_GAMES,
    Difference,
    Values,
    detectable,
    holm,
    paired_difference,
)
from tablesim.experiments.stats.intervals import Interval
from tablesim.experiments.stats.paired import Moments

SCRIPT = "scripted"
BASE = (SCRIPT, "random")
"""They play the built-in studies, beside any other agent that gives the answer."""
FRESH_SEED = 2
"""Added to a study's, for the games that confirm what it chose."""


@dataclass(frozen=True)
class Sample:
    """One variant's games, read from the disk a column at a time."""

    variant: str
    result: Result
    run: Run

    def __getitem__(self, column: str | pl.Expr) -> Values:
        return self.run.scan().select(column).collect().to_series().to_numpy()

    def seats(self, column: str | pl.Expr) -> Values:
        """Games by seats."""
        values = self.run.scan("seats").select(column).collect().to_series().to_numpy()
        return values.reshape(self.result.games, -1)

    def won(self, outcome: str) -> Values:
        return self[pl.col("outcome") == outcome]

    def games_with(self, column: str) -> int:
        return int(self[pl.col(column) > 0].sum())

    def rate(self, outcome: str) -> Interval:
        won = self.result.outcomes[outcome]
        return Interval(won["rate"], won["low"], won["high"])

    def mean(self, column: str) -> Interval:
        values = pl.col(column).cast(pl.Float64)
        sums = self.run.scan().select(total=values.sum(), squares=(values * values).sum())
        return Moments(self.result.games, *sums.collect().row(0)).count_interval()

    def outcome_row(self, outcome: str, baseline: "Sample | None" = None) -> Plain:
        """The outcome's rate, and its paired difference from a baseline."""
        row = {"outcome": outcome, **columns("rate", self.rate(outcome))}
        if baseline is not None and baseline is not self:
            row |= tested("difference", paired_difference(self.won(outcome), baseline.won(outcome)))
        games = self.result.games
        return row | {"games": games, "truncated": self.result.truncated} | noted(games)


@dataclass
class Lab:
    game: Game
    options: Plain
    """For every variant."""
    folder: Path
    runner: Runner
    seed: int
    games: int
    say: Wording
    main: str = SCRIPT
    """Whose games give a built-in study's answer."""

    def __post_init__(self) -> None:
        self._samples: dict[str, Sample] = {}

    @property
    def lineups(self) -> tuple[str, ...]:
        return tuple(dict.fromkeys((self.main, *BASE)))

    @property
    def who(self) -> str:
        """The main players, as a sentence names them."""
        return self.say.name("agents", self.main)

    @property
    def samples(self) -> list[Sample]:
        return list(self._samples.values())

    @property
    def setup(self) -> Setup:
        return Setup(self.game, self.options)

    def at(self, game: Game, options: Plain) -> Self:
        """The same lab at another table. The two share their samples."""
        other = copy.copy(self)
        other.game, other.options = game, options
        return other

    def play(
        self,
        variant: str,
        agents: Any,
        options: Mapping[str, Any],
        games: int | None = None,
        fresh: int = 0,
        swap: Swap | None = None,
    ) -> Sample:
        """Variants with the same `fresh` share their seed. The same games are played only once."""
        games, options = games or self.games, {**self.options, **options}
        setup = SwappedSetup(self.game, options, swap) if swap else Setup(self.game, options)
        job = Job(setup, agents, (self.seed + fresh) % (MAX_SEED + 1))
        key = json.dumps([setup.options.plain(), job.seating.name, job.seed, games, swap])
        if key not in self._samples:
            folder = variant_folder(self.folder, variant)
            self.runner.check_same_agents(job, folder)
            result = self.runner.run(job, agents, range(games), folder, variant)
            self._samples[key] = Sample(variant, result, load_run(folder))
        return self._samples[key]


def tested(name: str, difference: Difference) -> Plain:
    return {**columns(name, difference.interval), "p": difference.p}


def noted(games: int) -> Plain:
    """What a row says of itself, if it rests on so few games that it establishes nothing."""
    return {"note": TOO_FEW} if games < FEWEST_GAMES else {}


def frame_of(rows: Iterable[Plain]) -> pl.DataFrame:
    """A table. If rows have a `p`, they are one family of claims, and get Holm's correction."""
    rows = list(rows)
    claims = [row for row in rows if "p" in row]
    for row, adjusted in zip(claims, holm([row["p"] for row in claims]), strict=True):
        row["p_holm"] = adjusted
    names = [
        name for name in max(rows, key=lambda row: len(row.keys() - {"note"})) if name != "note"
    ]
    if claims:
        names.insert(names.index("p") + 1, names.pop(names.index("p_holm")))
    if any("note" in row for row in rows):
        names.append("note")
    frame = pl.DataFrame({name: [row.get(name) for row in rows] for name in names}, strict=False)
    return frame.with_columns(pl.col("^p(_holm)?$").cast(pl.Float64))


def only(frame: pl.DataFrame, **values: Any) -> Plain:
    """The one row that has these values."""
    (row,) = frame.filter(**values).to_dicts()
    return row


def ranked(frame: pl.DataFrame, column: str) -> list[Plain]:
    """The rows from the largest value down; those without one come last."""
    return frame.sort(pl.col(column).fill_nan(None), descending=True, nulls_last=True).to_dicts()


def established(frame: pl.DataFrame, column: str = "difference") -> list[Plain]:
    """The rows whose effect passes Holm's correction, the largest first."""
    rows = filter(is_established, frame.to_dicts())
    return sorted(rows, key=lambda row: -abs(row[column]))


def could_be_missed(frame: pl.DataFrame, column: str = "difference") -> float:
    """The size of an effect that some row of these might not show."""
    intervals = frame.select(column, f"{column}_low", f"{column}_high").drop_nulls().rows()
    return max(detectable(Interval(*interval)) for interval in intervals)
