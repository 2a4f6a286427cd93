"""The games of an arena. Matchups that need the same agents in the same seats share them."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import numpy.typing as npt

from simcore.setup import Setup
from simcore.state import TRUNCATED
from tablesim.agents.seating import DEFAULT
from tablesim.experiments.leagues.entrants import Entrant
from tablesim.experiments.runs.play.job import Job, Progress
from tablesim.experiments.runs.runner import Runner
from tablesim.experiments.stats.ratings import Pair

Seats = tuple[int, ...]
"""The entrant in each seat."""


class Ends(NamedTuple):
    """How some deals went with one seating."""

    won: npt.NDArray[np.bool_]
    """By deal and seat, like `roles`."""
    roles: npt.NDArray[np.uint8]
    truncated: npt.NDArray[np.bool_]
    """By deal."""
    counts: dict[str, npt.NDArray[np.int64]]
    """What agents counted, added up by seat."""


class _Fixture(NamedTuple):
    variant: str
    job: Job
    spec: Any


class Schedule:
    def __init__(
        self, setup: Setup, seed: int, entrants: Sequence[Entrant], pairs: Sequence[Pair]
    ) -> None:
        self._setup, self._seed, self._entrants = setup, seed, entrants
        self._seats = range(len(setup.agent_names))
        self._fixtures: dict[Seats, _Fixture] = {}
        for pair in pairs:
            for seats in (self.alone(pair[1]), *self.challenges(pair)):
                if seats not in self._fixtures:
                    self._fixtures[seats] = self._fixture(seats)

    def __len__(self) -> int:
        return len(self._fixtures)

    def alone(self, field: int) -> Seats:
        return (field,) * len(self._seats)

    def challenges(self, pair: Pair) -> list[Seats]:
        """With the challenger in each seat."""
        return [tuple(pair[seat != taken] for seat in self._seats) for taken in self._seats]

    def _fixture(self, seats: Seats) -> _Fixture:
        field = max(seats, key=seats.count)  # of two, the one in the first seat
        others = zip(self._setup.agent_names, seats, strict=True)
        places = {DEFAULT: field} | {name: index for name, index in others if index != field}
        seated = {place: self._entrants[index] for place, index in places.items()}
        variant = ",".join(f"{place}={each.name}" for place, each in seated.items())
        job = Job(self._setup, {place: each.agent for place, each in seated.items()}, self._seed)
        job.seating.lineup()  # refuses a misfit before any game
        spec = {place: each.spec for place, each in seated.items()}
        return _Fixture(variant.removeprefix(f"{DEFAULT}="), job, spec)

    def compile(self) -> None:
        for fixture in self._fixtures.values():
            fixture.job.compile()

    def play(self, runner: Runner, deals: range, progress: Progress) -> dict[Seats, Ends]:
        return {
            seats: self._played(fixture, runner, deals, progress)
            for seats, fixture in self._fixtures.items()
        }

    def _played(self, fixture: _Fixture, runner: Runner, deals: range, progress: Progress) -> Ends:
        chunks = runner.play(fixture.job, fixture.spec, [deals], progress)
        in_order, seats = sorted(chunks, key=lambda chunk: chunk.first), np.array(self._seats)
        rows = np.concatenate([chunk.rows for chunk in in_order])
        return Ends(
            won=(rows["winners"][:, None] >> seats & 1).astype(bool),
            roles=rows["roles"][:, seats],
            truncated=rows["outcome"] == TRUNCATED,
            counts={
                name: np.vstack([chunk.counts[name] for chunk in in_order]).sum(axis=0)
                for name in fixture.job.counts
            },
        )

    def store(self, runner: Runner, deals: range, folder: Path) -> dict[Seats, "StoredRun"]:
        """Play what the folder lacks."""
        from tablesim.experiments.runs.store.layout import variant_folder  # imports Polars

        homes = {
            seats: variant_folder(folder, each.variant) for seats, each in self._fixtures.items()
        }
        # The begun ones go first, so that a changed agent is refused before it plays new matchups.
        for seats in sorted(homes, key=lambda seats: not homes[seats].exists()):
            variant, job, spec = self._fixtures[seats]
            runner.run(job, spec, deals, homes[seats], variant)
        return {seats: StoredRun(self._fixtures[seats].job, homes[seats]) for seats in homes}


class StoredRun:
    def __init__(self, job: Job, folder: Path) -> None:
        from tablesim.experiments.runs.store.reader import load_run  # imports Polars

        self._job, self._run = job, load_run(folder)

    def ends(self, deals: range) -> Ends:
        import polars as pl

        job, run = self._job, self._run
        wanted = pl.col("game").is_between(deals[0], deals[-1])
        role = pl.col("role").cast(pl.Enum(job.game.roles)).to_physical()
        rows = run.scan("seats").filter(wanted).select("won", role, *job.counts).collect()
        by_seat = {name: rows[name].to_numpy().reshape(len(deals), -1) for name in rows.columns}
        truncated = run.scan("games").filter(wanted).select(pl.col("outcome") == "truncated")
        counts = {name: by_seat[name].sum(axis=0) for name in job.counts}
        return Ends(
            by_seat["won"], by_seat["role"], truncated.collect().to_series().to_numpy(), counts
        )
