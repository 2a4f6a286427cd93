"""Adding up rows of results, in any order, to one `Result`."""

import dataclasses
from collections import Counter
from dataclasses import dataclass
from typing import Any, TypedDict

import numpy as np

from simcore.game import Plain
from simcore.state import TRUNCATED
from tablesim.experiments.runs.play.chunks import Chunk
from tablesim.experiments.runs.play.job import Job
from tablesim.experiments.stats.intervals import wilson


class Rate(TypedDict):
    """A count, and its share of all games with the 95% Wilson interval."""

    count: int
    rate: float
    low: float
    high: float


@dataclass(frozen=True)
class Result:
    game: str
    env: str
    options: Plain
    agents: str
    seed: int
    first_game: int
    games: int
    decisions: int
    """Those that agents were asked."""
    seconds: float
    """Of play alone."""
    digest: str
    """Over every game's number, actions and outcome."""
    outcomes: dict[str, Rate]
    """Has `truncated` too, if any game was."""
    truncated: int
    totals: dict[str, int]
    """What the game counts, and what the agents do."""

    def to_dict(self) -> Plain:
        return dataclasses.asdict(self)


class Summary:
    def __init__(self, job: Job, first_game: int) -> None:
        self._job, self._first_game = job, first_game
        self._games = self._decisions = self._digest = 0
        self._outcomes: Any = np.zeros(256, np.int64)
        self._totals: Counter[str] = Counter()
        self._unknown: set[str] = set()

    def add(self, chunk: Chunk) -> None:
        rows = chunk.rows
        self._games += len(rows)
        self._decisions += int(rows["decisions"].sum(dtype=np.int64))
        self._digest += int(rows["digest"].sum())  # wraps, as the digest does
        self._outcomes += np.bincount(rows["outcome"], minlength=256)
        tally = rows["tally"]
        for name in tally.dtype.names or ():
            if tally.dtype[name].kind in "iu":
                self._totals[name] += int(tally[name].sum(dtype=np.int64))
        effects = self._job.effects_in(rows)
        for name, counts in (chunk.counts | effects).items():
            self._totals[name] += int(counts.sum(dtype=np.int64))
        self._unknown.update(() if chunk.has_effects else effects)

    def result(self, seconds: float) -> Result:
        job, truncated = self._job, int(self._outcomes[TRUNCATED])
        counts = {id: int(self._outcomes[index]) for index, id in enumerate(job.game.outcomes)}
        if truncated:
            counts["truncated"] = truncated
        return Result(
            game=job.game.id,
            env=job.game.env_id,
            options=job.setup.options.plain(),
            agents=job.seating.name,
            seed=job.seed,
            first_game=self._first_game,
            games=self._games,
            decisions=self._decisions,
            seconds=seconds,
            digest=f"{self._digest % 2**64:016x}",
            outcomes={id: self._rate(count) for id, count in counts.items()},
            truncated=truncated,
            totals={name: n for name, n in self._totals.items() if name not in self._unknown},
        )

    def _rate(self, count: int) -> Rate:
        rate, low, high = wilson(count, self._games)
        return Rate(count=count, rate=rate, low=low, high=high)
