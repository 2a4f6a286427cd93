"""Playing chunks on a Dask cluster, whose scheduler and workers have the same tablesim."""

import contextlib
import functools
import itertools
import pickle
import re
import threading
import time
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future
from typing import Any

import numpy as np

from simcore.inputs.errors import InputError, shown
from simcore.play.lineup import row_dtype
from tablesim import __version__
from tablesim.agents.content import portable_hash
from tablesim.agents.registry import bare_names, bare_names_as
from tablesim.experiments.runs.play.chunks import Chunk, Pace, chunk_of
from tablesim.experiments.runs.play.extra_rows import Notes
from tablesim.experiments.runs.play.job import Job, Progress

_CONNECT_SECONDS = 10
_WAIT_SECONDS = 60  # for a worker, when there is none
_POLL_SECONDS = 2


class Cluster:
    def __init__(self, address: object) -> None:
        if not isinstance(address, str) or not address.strip():
            raise InputError(f"cluster must be an address like HOST:8786, not {shown(address)}")
        self.address = address.strip()
        self._client = _connect(self.address)

    def close(self) -> None:
        self._client.close()

    def play(
        self,
        job: Job,
        agents: Any,
        gaps: Iterable[range],
        largest: int,
        progress: Progress,
        tables: Sequence[str],
    ) -> Iterator[Chunk]:
        """Chunks in the order in which they end. Dask plays again what a lost worker held."""
        recipe, pace = _recipe(job, agents), Pace(largest)
        parts, running, clock = pace.cut(gaps), set[Any](), time.perf_counter()
        with self._reporting():
            while True:
                for part in itertools.islice(parts, max(0, 2 * self._threads() - len(running))):
                    running.add(self._client.submit(_play, recipe, part, tables, pure=False))
                if not running:
                    return
                for future in self._ended(running):
                    running.remove(future)
                    chunk: Chunk = future.result()
                    pace.learn(len(chunk.rows), chunk.seconds, chunk.table_bytes)
                    progress(len(chunk.rows))
                    began, clock = clock, time.perf_counter()
                    yield chunk._replace(seconds=clock - began)

    def _ended(self, running: set[Any]) -> list[Any]:
        import distributed

        with self._client.as_current(), contextlib.suppress(TimeoutError):
            distributed.wait(running, _POLL_SECONDS, return_when="FIRST_COMPLETED")
        return [future for future in running if future.done()]

    def _threads(self) -> int:
        deadline = time.monotonic() + _WAIT_SECONDS
        while not (threads := sum(self._client.nthreads().values())):
            if time.monotonic() > deadline:
                raise InputError(f"the cluster at {self.address} has no workers")
            time.sleep(0.2)
        return int(threads)

    @contextlib.contextmanager
    def _reporting(self) -> Iterator[None]:
        try:
            yield
        except InputError:
            raise
        except Exception as error:  # a lost scheduler, a missing module: Dask has no one base class
            problem = " ".join(f"{type(error).__name__}: {error}".split())[:300]
            raise InputError(f"the cluster at {self.address} failed: {problem}") from error


def _connect(address: str) -> Any:
    try:
        import distributed
    except ImportError:
        raise InputError("a cluster needs Dask: pip install 'tablesim[cluster]'") from None
    if (port := re.search(r":(\d{1,9})$", address)) and not 0 < int(port[1]) < 2**16:
        raise InputError(f"the port of {address} must be from 1 to 65535")
    attempt = Future[Any]()

    def connect() -> None:
        try:
            client = distributed.Client(address, timeout=_CONNECT_SECONDS, set_as_default=False)
            attempt.set_result(client)
        except Exception as error:
            attempt.set_exception(error)

    # Dask's own timeout does not cover a port that answers and is no scheduler.
    threading.Thread(target=connect, daemon=True).start()
    try:
        return attempt.result(_CONNECT_SECONDS + 3)
    except (OSError, ValueError) as error:
        problem = str(error) or "what listens there does not answer as one"
        raise InputError(f"cannot reach a Dask scheduler at {address}: {problem}") from None


def _hashes(job: Job) -> list[str | None]:
    return [portable_hash(agent) for agent in job.seating.agents]


def _recipe(job: Job, agents: Any) -> bytes:
    from distributed.protocol.pickle import dumps

    try:
        players = agents, bare_names(), _hashes(job)
        return bytes(dumps((__version__, job.game.env_id, job.setup, players, job.seed)))
    except Exception as error:
        raise InputError(f"cannot send the agents to a cluster: {error}") from error


@functools.lru_cache(maxsize=256)
def _job(recipe: bytes, thread: int) -> Job:
    """One for each thread, since a user's agent need not be safe to share."""
    version, env, setup, players, seed = pickle.loads(recipe)
    if (version, env) != (__version__, setup.game.env_id):
        raise InputError(
            f"a worker has tablesim {__version__} with {setup.game.env_id}, "
            f"but this is {version} with {env}"
        )
    agents, names, hashes = players
    with bare_names_as(names):
        job = Job(setup, agents, seed)
    for agent, here, there in zip(job.seating.agents, _hashes(job), hashes, strict=False):
        if here != there:
            raise InputError(
                f"a worker has another {agent.name} than this machine; copy it there, and restart "
                "the workers if it is a module"
            )
    job.compile()
    return job


def _play(recipe: bytes, part: range, tables: Sequence[str]) -> Chunk:
    job = _job(recipe, threading.get_ident())
    began = time.perf_counter()
    rows, notes = np.zeros(len(part), row_dtype(job.game)), Notes(job.counts, tables)
    job.fill(rows, part.start, 1, int, notes)
    return chunk_of(job, part.start, rows, time.perf_counter() - began, notes)
