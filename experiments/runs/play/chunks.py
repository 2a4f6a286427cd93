"""Cutting ranges of games into chunks, which are played, stored and resumed whole."""

import itertools
import math
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Future
from functools import partial
from typing import NamedTuple

import numpy as np

from simcore.native.interrupts import InterruptiblePool
from simcore.play.lineup import row_dtype
from tablesim.agents.failure import AgentError
from tablesim.agents.replies import Replies
from tablesim.experiments.runs.play.extra_rows import DECISIONS, Counts, Notes
from tablesim.experiments.runs.play.job import Job, Progress, Rows, rows_by_range

CHUNK_SIZE = 100_000
MAX_CHUNK_SIZE = 1_000_000
_FIRST_SIZE = 32
_GROWTH = 32
_SECONDS = 10  # about what a crash costs
_TABLE_BYTES = 2**25  # of a chunk's optional tables, in memory
_MOST_AT_ONCE = 4  # chunks whose tables are being made; each takes about 100 MB
_BRIEF = 1  # second of play; a chunk that took longer is stored before the next begins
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
    has_effects: bool = True
    """False for one that was stored without the counts of a designer's content."""


Finish = Callable[[], Chunk]
"""Makes a chunk of games that have ended. Its optional tables may take longer than the play."""


def chunk_of(job: Job, first: int, rows: Rows, seconds: float, notes: Notes) -> Chunk:
    numbers = range(first, first + len(rows))
    counts = notes.counts(numbers, len(job.setup.agent_names))
    if not notes.tables:
        return Chunk(first, rows, seconds, counts)
    from tablesim.experiments.runs.play.tables import encoded  # imports Polars

    return Chunk(first, rows, seconds, counts, *encoded(job, numbers, rows, notes))


class Pace:
    """Chunks start small and grow to `largest`, unless that takes too long or too much room."""

    def __init__(self, largest: int, threads: int = 1, calls_at_once: int = 0) -> None:
        self._largest = largest
        usual = min(largest, max(_FIRST_SIZE, 4 * threads, 4 * calls_at_once))
        self._size = self._smallest = max(usual, calls_at_once)

    def cut(self, gaps: Iterable[range]) -> Iterator[list[range]]:
        """Parts to play at once. Small gaps share one, so that there are games for every caller."""
        part: list[range] = []
        for gap in gaps:
            while gap:
                room = self._size - sum(map(len, part))
                part, gap = [*part, gap[:room]], gap[room:]
                if len(part[-1]) == room:
                    yield part
                    part = []
        if part:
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
    tables: Sequence[str],
    replies: Replies,
) -> Iterator[Chunk]:
    pace = Pace(largest, threads, job.calls_at_once)
    parts = (play_part(job, part, threads, progress, tables, replies) for part in pace.cut(gaps))
    ended = itertools.chain.from_iterable(parts)
    at_once = min(threads, _MOST_AT_ONCE) if DECISIONS in tables else 1
    for chunk in _finished_on_threads(ended, at_once) if tables else (end() for end in ended):
        pace.learn(len(chunk.rows), chunk.seconds, chunk.table_bytes)
        yield chunk


def _finished_on_threads(ended: Iterator[Finish], most: int) -> Iterator[Chunk]:
    """So many at once, while the next is played and the last is stored."""
    waiting: deque[Future[Chunk]] = deque()

    def all_but(last: int) -> Iterator[Chunk]:
        while len(waiting) > last:
            waiting[0].result()  # so that Ctrl-C in this wait loses nothing
            yield waiting.popleft().result()

    with InterruptiblePool(most) as pool:
        try:
            began = -math.inf  # the first is waited for, since it compiles and sets the pace
            for finish in ended:
                waiting.append(pool.submit(finish))
                yield from all_but(most - 1 if time.perf_counter() - began < _BRIEF else 0)
                began = time.perf_counter()
        except (KeyboardInterrupt, AgentError):
            yield from all_but(0)
            raise
        yield from all_but(0)


def play_part(
    job: Job,
    part: list[range],
    threads: int,
    progress: Progress,
    tables: Sequence[str],
    replies: Replies,
) -> Iterator[Finish]:
    """If it is cut short, it yields the games that had ended before it raises."""
    rows, began = np.zeros(sum(map(len, part)), row_dtype(job.game)), time.perf_counter()
    notes = Notes(job.counts, tables, replies)
    try:
        job.fill(rows, part, threads, progress, notes)
        ended = _ended(job, part, rows, time.perf_counter() - began, notes)
    except (KeyboardInterrupt, AgentError) as stop:
        replies.stop()
        # A faulty agent will be mended, which outdates its games. A language model's stay good.
        if isinstance(stop, KeyboardInterrupt) or job.tables:
            yield from _ended(job, part, rows, time.perf_counter() - began, notes, _MOST_KEPT)
        raise
    yield from ended


def _ended(
    job: Job, part: list[range], rows: Rows, seconds: float, notes: Notes, most: int | None = None
) -> list[Finish]:
    """The stretches of games that have ended, or the longest of them."""
    stretches = []
    for numbers, its_rows in rows_by_range(rows, part):
        edges = np.flatnonzero(np.diff(its_rows["digest"] != 0, prepend=False, append=False))
        stretches += [
            (numbers[start], its_rows[start:stop]) for start, stop in edges.reshape(-1, 2)
        ]
    games = sum(len(ended) for _, ended in stretches)
    longest = sorted(stretches, key=lambda stretch: -len(stretch[1]))[:most]
    return [
        partial(chunk_of, job, first, ended, seconds * len(ended) / games, notes)
        for first, ended in longest
    ]
