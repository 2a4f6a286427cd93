"""Cutting ranges of games into chunks, which are played, stored and resumed whole."""

import time
from collections.abc import Iterable, Iterator
from typing import NamedTuple

import numpy as np

from simcore.play.lineup import row_dtype
from tablesim.experiments.runs.job import Job, Progress, Rows

CHUNK_SIZE = 100_000
MAX_CHUNK_SIZE = 1_000_000
_FIRST_SIZE = 32
_GROWTH = 32
_SECONDS = 10  # about what a crash costs
_MOST_KEPT = 32  # stretches of an interrupted chunk; each takes two files


class Chunk(NamedTuple):
    first: int
    rows: Rows
    seconds: float


class Pace:
    """Chunks start small and grow to `largest`, unless they would take longer than `_SECONDS`."""

    def __init__(self, largest: int, threads: int = 1) -> None:
        self._largest = largest
        self._size = self._smallest = min(largest, max(_FIRST_SIZE, 4 * threads))

    def cut(self, gaps: Iterable[range]) -> Iterator[range]:
        for gap in gaps:
            while gap:
                part, gap = gap[: self._size], gap[self._size :]
                yield part

    def learn(self, games: int, seconds: float) -> None:
        in_time = int(games * _SECONDS / max(seconds, 1e-6))
        self._size = max(self._smallest, min(in_time, self._size * _GROWTH, self._largest))


def gaps_in(whole: range, done: Iterable[range]) -> list[range]:
    """The parts of `whole` that none of `done`, which do not overlap, covers."""
    gaps, start = [], whole.start
    for part in sorted(done, key=lambda part: part.start):
        gaps.append(range(start, part.start))
        start = part.stop
    return [gap for gap in (*gaps, range(start, whole.stop)) if gap]


def play_here(
    job: Job, gaps: Iterable[range], largest: int, threads: int, progress: Progress
) -> Iterator[Chunk]:
    pace = Pace(largest, threads)
    for part in pace.cut(gaps):
        rows, began = np.zeros(len(part), row_dtype(job.game)), time.perf_counter()
        try:
            job.fill(rows, part.start, threads, progress)
        except KeyboardInterrupt:
            yield from _finished(Chunk(part.start, rows, time.perf_counter() - began))
            raise
        seconds = time.perf_counter() - began
        pace.learn(len(part), seconds)
        yield Chunk(part.start, rows, seconds)


def _finished(cut: Chunk) -> Iterator[Chunk]:
    """The longest stretches of games that had ended when a chunk was interrupted."""
    has_ended = cut.rows["digest"] != 0
    stretches = np.flatnonzero(np.diff(has_ended, prepend=False, append=False)).reshape(-1, 2)
    for start, stop in sorted(stretches.tolist(), key=lambda ends: ends[0] - ends[1])[:_MOST_KEPT]:
        seconds = cut.seconds * (stop - start) / int(has_ended.sum())
        yield Chunk(cut.first + start, cut.rows[start:stop], seconds)
