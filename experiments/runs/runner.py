"""Where a job's games are played, and where their rows go."""

import contextlib
import warnings
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, Self

from simcore.inputs.errors import InputError, whole_number
from simcore.play.threads import check_threads
from tablesim.agents.content import hashes_of, portable_hash
from tablesim.experiments.progress import progress_bar
from tablesim.experiments.runs.play.chunks import (
    CHUNK_SIZE,
    MAX_CHUNK_SIZE,
    Chunk,
    gaps_in,
    play_here,
)
from tablesim.experiments.runs.play.cluster import Cluster
from tablesim.experiments.runs.play.extra_rows import DECISIONS
from tablesim.experiments.runs.play.job import Job, Progress
from tablesim.experiments.runs.play.summary import Result, Summary


class Runner:
    """A context, since it may hold a connection to a cluster."""

    def __init__(
        self,
        threads: int | None,
        cluster: str | None,
        progress: bool,
        chunk_size: int = CHUNK_SIZE,
        *,
        allow_changed_agents: bool | None = False,
    ) -> None:
        """`allow_changed_agents` is None for a command that has no such flag."""
        self._threads, self._progress = check_threads(threads), progress
        self._allows_changes = allow_changed_agents
        self._first_hashes: dict[str, str | None] = {}
        self.changed_agents: dict[str, None] = {}
        """Those whose results, as was allowed, are not all of their present content."""
        self._chunk_size = whole_number("chunk_size", chunk_size, 1, MAX_CHUNK_SIZE)
        self._cluster = None if cluster is None else Cluster(cluster)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *error: object) -> None:
        if self._cluster:
            self._cluster.close()

    def run(
        self,
        job: Job,
        agents: Any,
        numbers: range,
        out: Path | None,
        variant: str | None = None,
        *,
        decisions: bool = False,
    ) -> Result:
        """Play those of `numbers` that `out` lacks. `agents` is the spec that `job` was made of."""
        job.seating.lineup()  # refuses an agent that cannot play this game, before any writing
        summary, seconds, done = Summary(job, numbers.start), 0.0, []
        tables = [] if out is None else [*[DECISIONS] * decisions, *sorted(job.tables)]
        with contextlib.ExitStack() as stack:
            store = None
            if out is not None:
                from tablesim.experiments.runs.store.writer import writing  # imports Polars

                hashes = stack.enter_context(hashes_of(job.seating.agents))
                store = stack.enter_context(writing(out, job, numbers, variant, hashes, tables))
                self._check_unchanged(store.changed_agents(), out)
            for chunk in store.finished() if store else ():
                summary.add(chunk)
                seconds += chunk.seconds
                done.append(range(chunk.first, chunk.first + len(chunk.rows)))
            gaps = gaps_in(numbers, done)
            if gaps and not self._cluster:
                job.compile()  # its message goes before the bar
            bar = stack.enter_context(
                progress_bar(
                    len(numbers), "games", self._progress, done=sum(map(len, done)), part=variant
                )
            )
            for chunk in self.play(job, agents, gaps, bar.update, tables) if gaps else ():
                summary.add(chunk)
                seconds += chunk.seconds
                if store:
                    store.add(chunk)
            result = summary.result(seconds)
            if store:
                store.finish(result)
        return result

    def check_same_agents(self, job: Job, out: Path) -> None:
        """For jobs that each load their agents by name: a checkpoint may be trained meanwhile."""
        now = {agent.name: portable_hash(agent) for agent in job.seating.agents}
        first = {name: self._first_hashes.setdefault(name, now[name]) for name in now}
        self._check_unchanged([name for name in now if first[name] != now[name]], out)

    def _check_unchanged(self, changed: list[str], out: Path) -> None:
        for name in changed:
            if not self._allows_changes:
                flag = ", or keep those games with --allow-changed-agents"
                raise InputError(
                    f"the agent {name} has changed since it played games for {out}; choose another "
                    f"folder{'' if self._allows_changes is None else flag}"
                )
            if name not in self.changed_agents:
                self.changed_agents[name] = None
                warnings.warn(
                    f"some or all of the games were played by another {name}", stacklevel=1
                )

    def play(
        self,
        job: Job,
        agents: Any,
        gaps: list[range],
        progress: Progress,
        tables: Sequence[str] = (),
    ) -> Iterator[Chunk]:
        """Chunks in any order, which nothing stores."""
        if self._cluster:
            return self._cluster.play(job, agents, gaps, self._chunk_size, progress, tables)
        return play_here(job, gaps, self._chunk_size, self._threads, progress, tables)
