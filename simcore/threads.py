"""Sharing a range of games among threads. Compiled code releases the GIL, so plain threads do.

Numba's `prange` starts a little sooner, but each of its built-in threading layers is unsafe either
after a fork or when called from two threads, and RL libraries do both.
"""

import functools
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor

from simcore.errors import whole_number

MAX_THREADS = 1024
_FEWEST_GAMES = 128  # for a thread; waking one costs about as much as stepping that many


def check_threads(threads: object) -> int:
    """None stands for all cores."""
    if threads is not None:
        return whole_number("threads", threads, 1, MAX_THREADS)
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@functools.cache
def _pool(process: int, threads: int) -> ThreadPoolExecutor:
    """By process, since a forked child has none of its parent's threads."""
    return ThreadPoolExecutor(threads)


def share(work: Callable[[int, int], object], games: int, threads: int) -> None:
    """Call `work(first, stop)` on parts of the range, and wait for all even if one fails."""
    parts = max(1, min(threads, games // _FEWEST_GAMES))
    edges = [games * part // parts for part in range(parts + 1)]
    others = [
        _pool(os.getpid(), parts - 1).submit(work, edges[part], edges[part + 1])
        for part in range(1, parts)
    ]
    try:
        work(0, edges[1])
    finally:
        failures = [other.exception() for other in others]
    for failure in filter(None, failures):
        raise failure
