"""Playing a study's variants on shared seeds, each into a stored run."""

import itertools
import json
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Self

import polars as pl

from simcore.game import Game, Plain
from simcore.inputs.errors import whole_number
from simcore.setup import Setup
from simcore.streams import MAX_SEED
from tablesim.experiments.runs.play.job import MAX_GAMES, Job
from tablesim.experiments.runs.play.summary import Result
from tablesim.experiments.runs.play.swaps import Swap, SwappedSetup
from tablesim.experiments.runs.runner import Runner
from tablesim.experiments.runs.store import folders
from tablesim.experiments.runs.store.layout import variant_folder
from tablesim.experiments.runs.store.reader import Run, load_run
from tablesim.experiments.runs.store.replays import matches_in
from tablesim.experiments.stats.estimates import Values
from tablesim.experiments.stats.intervals import Interval
from tablesim.experiments.stats.paired import Moments

_FRESH_SEED = 2  # added to the study's
_FEWEST_OF_A_PART = 200


@dataclass(frozen=True)
class Sample:
    """One variant's games, read from the disk a column at a time."""

    variant: str
    result: Result
    run: Run

    @property
    def games(self) -> int:
        return self.result.games

    @property
    def unfinished(self) -> float:
        return self.result.truncated / self.games

    def __getitem__(self, column: str | pl.Expr) -> Values:
        return self.run.scan().select(column).collect().to_series().to_numpy()

    def seats(self, column: str | pl.Expr) -> Values:
        """Games by seats."""
        values = self.run.scan("seats").select(column).collect().to_series().to_numpy()
        return values.reshape(self.games, -1)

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
        return Moments(self.games, *sums.collect().row(0)).count_interval()


@dataclass(frozen=True)
class Store:
    """A study's folder. The same games are played into it only once."""

    folder: Path
    runner: Runner
    samples: dict[str, Sample] = field(default_factory=dict)

    def sample(self, variant: str, job: Job, agents: Any, games: int) -> Sample:
        """A run that was begun keeps its size, and a larger run serves in place of a smaller."""
        swap = getattr(job.setup, "swap", None)
        key = json.dumps([job.setup.options.plain(), job.seating.name, job.seed, swap])
        if key not in self.samples:
            folder = variant_folder(self.folder, variant)
            begun = folders.begun_as(folder).get("games", games)
            games = whole_number(f"the games of {folder}", begun, 1, MAX_GAMES)
            result = self.runner.run(job, agents, range(games), folder, variant)
            self.samples[key] = Sample(variant, result, load_run(folder))
        return self.samples[key]


@dataclass(frozen=True)
class Runs:
    """Who plays, which game, how often and on which seed. A study asks it for variants."""

    store: Store
    game: Game
    options: Plain
    """For every variant."""
    agents: str
    games: int
    seed: int
    stage: str = ""
    """It begins the names of the runs."""

    @property
    def setup(self) -> Setup:
        return Setup(self.game, self.options)

    def fewer(self, part: int) -> Self:
        """For a side question. Ask the main one first, since runs of the same games are shared."""
        return replace(self, games=min(self.games, max(self.games // part, _FEWEST_OF_A_PART)))

    def on_seed(self, offset: int, stage: str = "") -> Self:
        return replace(self, seed=(self.seed + offset) % (MAX_SEED + 1), stage=stage)

    def fresh(self) -> Self:
        """For what was chosen by the study's own games, which flatter it."""
        return self.on_seed(_FRESH_SEED, f"fresh-{self.games}/")

    def play(self, variant: str, options: Mapping[str, Any], swap: Swap | None = None) -> Sample:
        options = {**self.options, **options}
        setup = SwappedSetup(self.game, options, swap) if swap else Setup(self.game, options)
        job, name = Job(setup, self.agents, self.seed), f"{self.stage}{self.agents}/{variant}"
        return self.store.sample(name, job, self.agents, self.games)

    def play_mixed(self, name: str, agents: Mapping[str, str]) -> Sample:
        return self.store.sample(name, Job(self.setup, agents, self.seed), agents, self.games)

    def logs(self, sample: Sample, games: int) -> Iterator[list[Plain]]:
        """Of the first games of a sample of this table. A user's agent is not asked again."""
        folder = variant_folder(self.store.folder, sample.variant)
        matches = matches_in(folder, Job(self.setup, self.agents, self.seed))
        return (match.log() for match in itertools.islice(matches, games))
