"""Cutting ranges of games into chunks, which are played, stored and resumed whole."""

import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from simcore.play.lineup import row_dtype
from tablesim.agents.failure import AgentError
from tablesim.experiments.runs.play.extra_rows import Counts, Notes
from tablesim.experiments.runs.play.job import Job, Progress, Rows

CHUNK_SIZE = 100_000
MAX_CHUNK_SIZE = 1_000_000
_FIRST_SIZE = 32
_GROWTH = 32
_SECONDS = 10  # about what a crash costs
_TABLE_BYTES = 2**25  # of a chunk's optional tables, in memory
_MOST_KEPT = 32  # stretches of an interrupted chunk; each takes two files


class Chunk(NamedTuple):
    first: int
    rows: Rows
    seconds: float
    counts: Counts
    files: Mapping[str, bytes] = {}
    """Its optional tables, as Parquet."""
    table_bytes: int = 0
    """What those took in memory."""


def chunk_of(job: Job, first: int, rows: Rows, seconds: float, notes: Notes) -> Chunk:
    numbers = range(first, first + len(rows))
    counts = notes.counts(numbers, len(job.setup.agent_names))
    if not notes.tables:
        return Chunk(first, rows, seconds, counts)
    from tablesim.experiments.runs.play.tables import encoded  # imports Polars

    return Chunk(first, rows, seconds, counts, *encoded(job, numbers, rows, notes))


class Pace:
    """Chunks start small and grow to `largest`, unless that takes too long or too much room."""

    def __init__(self, largest: int, threads: int = 1) -> None:
        self._largest = largest
        self._size = self._smallest = min(largest, max(_FIRST_SIZE, 4 * threads))

    def cut(self, gaps: Iterable[range]) -> Iterator[range]:
        for gap in gaps:
            while gap:
                part, gap = gap[: self._size], gap[self._size :]
                yield part

    def learn(self, games: int, seconds: float, table_bytes: int = 0) -> None:
        in_time = int(games * _SECONDS / max(seconds, 1e-6))
        in_room = games * _TABLE_BYTES // max(table_bytes, 1)
        self._size = max(self._smallest, min(in_time, in_room, self._size * _GROWTH, self._largest))


def gaps_in(whole: range, done: Iterable[range]) -> list[range]:
    """The parts of `whole` that none of `done`, which do not overlap, covers."""
    gaps, start = [], whole.start
    for part in sorted(done, key=lambda part: part.start):
        gaps.append(range(start, part.start))
        start = part.stop
    return [gap for gap in (*gaps, range(start, whole.stop)) if gap]


def play_here(
    job: Job,
    gaps: Iterable[range],
    largest: int,
    threads: int,
    progress: Progress,
    tables: Sequence[str] = (),
) -> Iterator[Chunk]:
    pace = Pace(largest, threads)
    for part in pace.cut(gaps):
        rows, began = np.zeros(len(part), row_dtype(job.game)), time.perf_counter()
        notes = Notes(job.counts, tables)
        try:
            job.fill(rows, part.start, threads, progress, notes)
            chunk = chunk_of(job, part.start, rows, time.perf_counter() - began, notes)
        except (KeyboardInterrupt, AgentError) as stop:
            # A faulty agent will be mended, which outdates its games. A language model's stay good.
            if isinstance(stop, KeyboardInterrupt) or job.tables:
                yield from _finished(job, part.start, rows, time.perf_counter() - began, notes)
            raise
        pace.learn(len(part), chunk.seconds, chunk.table_bytes)
        yield chunk


def _finished(job: Job, first: int, rows: Rows, seconds: float, notes: Notes) -> Iterator[Chunk]:
    """The longest stretches of games that had ended when a chunk was cut short."""
    has_ended = rows["digest"] != 0
    stretches = np.flatnonzero(np.diff(has_ended, prepend=False, append=False)).reshape(-1, 2)
    longest = sorted(stretches.tolist(), key=lambda ends: ends[0] - ends[1])
    kept = longest if job.tables else longest[:_MOST_KEPT]  # a language model's games cost money
    for start, stop in kept:
        share = (stop - start) / int(has_ended.sum())
        yield chunk_of(job, first + start, rows[start:stop], seconds * share, notes)
