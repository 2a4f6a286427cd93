"""Where a job's games are played, and where their rows go."""

import contextlib
import warnings
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self

from simcore.inputs.errors import InputError, shown, whole_number
from simcore.play.threads import check_threads
from tablesim.agents.python.importing import content_of
from tablesim.agents.registry import is_versioned
from tablesim.agents.replies import Replies
from tablesim.experiments.progress import progress_bar
from tablesim.experiments.runs.play.chunks import (
    CHUNK_SIZE,
    MAX_CHUNK_SIZE,
    Chunk,
    gaps_in,
    play_here,
)
from tablesim.experiments.runs.play.cluster import Cluster
from tablesim.experiments.runs.play.extra_rows import ACTIONS
from tablesim.experiments.runs.play.job import Job, Progress
from tablesim.experiments.runs.play.summary import Result, Summary

if TYPE_CHECKING:
    from tablesim.experiments.runs.store.writer import Writer


def allowed_changes(flag: object, out: object) -> bool:
    """The setting `allow_changed_agents`, checked."""
    if not isinstance(flag, bool):
        raise InputError(f"allow_changed_agents must be True or False, not {shown(flag)}")
    if flag and out is None:
        raise InputError("--allow-changed-agents is for going on in a folder; name it with --out")
    return flag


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
        self._first_contents: dict[str, object] = {}
        self._checked: set[Path] = set()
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
        tables: Sequence[str] = (),
    ) -> Result:
        """Play those of `numbers` that `out` lacks. `agents` is the spec that `job` was made of.

        `tables` are the optional ones to store, besides those of the agents.
        """
        job.seating.lineup()  # refuses an agent that cannot play this game, before any writing
        summary, seconds, done = Summary(job, numbers.start), 0.0, []
        with contextlib.ExitStack() as stack:
            store, replies = None, Replies()
            if out is not None:
                from tablesim.experiments.runs.store.writer import writing  # imports Polars

                tables = [*tables, *sorted(job.tables)]
                store = stack.enter_context(writing(out, job, numbers, variant, tables))
                self._check_agents(job, store, out)
                if not all(map(is_versioned, job.seating.members)):
                    tables.append(ACTIONS)
            for chunk in store.finished() if store else ():
                summary.add(chunk)
                seconds += chunk.seconds
                done.append(range(chunk.first, chunk.first + len(chunk.rows)))
            gaps = gaps_in(numbers, done)
            if gaps and not self._cluster:
                job.compile()  # its message goes before the bar
            if store and gaps and job.calls_at_once:
                replies = store.replies(
                    gaps, self._cluster.replies_under if self._cluster else None
                )
            bar = stack.enter_context(
                progress_bar(
                    len(numbers), "games", self._progress, done=sum(map(len, done)), part=variant
                )
            )
            for chunk in self.play(job, agents, gaps, bar.update, tables, replies) if gaps else ():
                summary.add(chunk)
                seconds += chunk.seconds
                if store:
                    store.add(chunk)
            result = summary.result(seconds)
            if store:
                store.finish(result)
        return result

    def _check_agents(self, job: Job, store: "Writer", out: Path) -> None:
        changed, unknown = ([], []) if out in self._checked else store.doubtful_agents()
        self._checked.add(out)
        for agent in job.seating.members:  # a checkpoint may be trained between two runs of a study
            content = content_of(agent)
            if self._first_contents.setdefault(agent.name, content) != content:
                changed.append(agent.name)
        for name in (*changed, *unknown):
            if not self._allows_changes:
                raise InputError(self._refusal(name, out, name in changed))
            if name not in self.changed_agents:
                self.changed_agents[name] = None
                were = "were" if name in changed else "may have been"
                warnings.warn(
                    f"some or all of the games {were} played by another {name}", stacklevel=1
                )
        store.accept(changed)

    def _refusal(self, name: str, out: Path, has_changed: bool) -> str:
        flag = ", or keep those games with --allow-changed-agents"
        flag = "" if self._allows_changes is None else flag
        if has_changed:
            return (
                f"the agent {name} has changed since it played games for {out}; "
                f"choose another folder{flag}"
            )
        return (
            f"the agent {name} has no name of yours, and its play cannot show whether it is the "
            f"one that began {out}; if it is, name it, as in name={name!r}{flag}"
        )

    def play(
        self,
        job: Job,
        agents: Any,
        gaps: list[range],
        progress: Progress,
        tables: Sequence[str] = (),
        replies: Replies | None = None,
    ) -> Iterator[Chunk]:
        """Chunks in any order, which nothing stores."""
        replies, size = replies or Replies(), self._chunk_size
        if self._cluster:
            chunks = self._cluster.play(job, agents, gaps, size, progress, tables, replies)
        else:
            chunks = play_here(job, gaps, size, self._threads, progress, tables, replies)
        for chunk in chunks:
            replies.forget(range(chunk.first, chunk.first + len(chunk.rows)))
            yield chunk
