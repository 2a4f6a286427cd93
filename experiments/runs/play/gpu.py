"""Playing a job's games on a GPU."""

import time
from collections.abc import Iterable, Iterator

import numpy as np

from simcore.play.gpu import GpuGames
from simcore.play.lineup import row_dtype
from tablesim.experiments.runs.play.chunks import Chunk
from tablesim.experiments.runs.play.job import Job, Progress

_AT_ONCE = 1_000_000  # games; the last of them leave most of the GPU idle, so they are many


def _cut(numbers: range, size: int) -> Iterator[range]:
    return (numbers[start : start + size] for start in range(0, len(numbers), size))


def play_on_gpu(
    job: Job, gaps: Iterable[range], largest: int, progress: Progress
) -> Iterator[Chunk]:
    gpu = GpuGames(job.setup, job.seating.lineup(), job.seed)
    for numbers in (part for gap in gaps for part in _cut(gap, _AT_ONCE)):
        rows, began = np.empty(len(numbers), row_dtype(job.game)), time.perf_counter()
        gpu.fill(rows, numbers.start, progress)
        each = (time.perf_counter() - began) / len(rows)
        for chunk in _cut(range(len(rows)), largest):
            its_rows = rows[chunk.start : chunk.stop]
            yield Chunk(numbers[chunk.start], its_rows, each * len(chunk), {})
