"""`simulate`: play many seeded games and add them up."""

import time
from collections.abc import Mapping
from typing import Any

from tqdm import tqdm

from simcore.errors import whole_number
from tablesim.experiments.runs.job import Job, check_range, check_threads
from tablesim.experiments.runs.summary import Result, Summary

CHUNK_SIZE = 100_000
MAX_CHUNK_SIZE = 1_000_000


def simulate(
    game: str,
    *,
    games: int = 10_000,
    seed: int = 0,
    agents: Any = "random",
    first_game: int = 0,
    position: Mapping[str, Any] | None = None,
    threads: int | None = None,
    chunk_size: int = CHUNK_SIZE,
    progress: bool = False,
    **options: Any,
) -> Result:
    """Play games `first_game` and on, of the seed. Other keywords are the game's options.

    A game depends on the options, the position, the agents, the seed and its number alone.
    """
    first_game, games = check_range(first_game, games)
    threads = check_threads(threads)
    chunk_size = whole_number("chunk_size", chunk_size, 1, MAX_CHUNK_SIZE)
    job = Job.of(game, agents, seed, options, position)
    job.compile()
    summary, seconds, stop = Summary(job, first_game), 0.0, first_game + games
    with tqdm(total=games, unit=" games", unit_scale=True, disable=not progress) as bar:
        for first in range(first_game, stop, chunk_size):
            began = time.perf_counter()
            rows = job.play(first, min(chunk_size, stop - first), threads, bar.update)
            seconds += time.perf_counter() - began
            summary.add(rows)
    return summary.result(seconds)
