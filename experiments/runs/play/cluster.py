"""Playing chunks on a Dask cluster, whose scheduler and workers have the same tablesim."""

import contextlib
import functools
import itertools
import os
import pickle
import re
import threading
import time
import uuid
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Future
from typing import Any, NamedTuple

from simcore.inputs.errors import InputError, shown
from tablesim import __version__
from tablesim.agents.failure import AgentError
from tablesim.agents.python.importing import content_of, forget_own_modules, own_sources
from tablesim.agents.registry import bare_names, bare_names_as, is_versioned
from tablesim.agents.replies import Paid, Replies
from tablesim.experiments.runs.play.chunks import Chunk, Pace, play_part
from tablesim.experiments.runs.play.job import Job, Progress

_CONNECT_SECONDS = 10
_WAIT_SECONDS = 60  # for a worker, when there is none
_POLL_SECONDS = 2
_MACHINE = uuid.uuid4().hex
_importing = threading.Lock()
_commands: set[str] = set()
"""Those that a worker has played for."""


class Cluster:
    def __init__(self, address: object) -> None:
        if not isinstance(address, str) or not address.strip():
            raise InputError(f"cluster must be an address like HOST:8786, not {shown(address)}")
        self.address = address.strip()
        self._client, self._command = _connect(self.address), uuid.uuid4().hex

    def close(self) -> None:
        self._client.close()

    def replies_under(self, topic: str) -> list[Paid]:
        """The last of them, which may have come after the command that asked had ended."""
        with self._reporting():
            return [paid for _, paid in self._client.get_events(topic)]

    def play(
        self,
        job: Job,
        agents: Any,
        gaps: Iterable[range],
        largest: int,
        progress: Progress,
        tables: Sequence[str],
        replies: Replies,
    ) -> Iterator[Chunk]:
        """Chunks in the order in which they end. What a lost worker held is played again."""
        recipe, pace = _recipe(self._command, job, agents), Pace(largest, 1, job.calls_at_once)
        parts, running, clock = pace.cut(gaps), dict[Any, list[range]](), time.perf_counter()

        def submit(part: list[range]) -> None:
            task = functools.partial(_play, recipe, part, tables, replies.topic, replies.of(part))
            running[self._client.submit(task, key=f"tablesim-{uuid.uuid4().hex}")] = part

        with self._reporting(), contextlib.ExitStack() as on_exit:
            on_exit.callback(lambda: [future.release() for future in running])
            if job.calls_at_once:
                self._client.subscribe_topic(replies.topic, lambda event: replies.add(event[1]))
            self._last_worker = time.monotonic()
            while True:
                for part in itertools.islice(parts, max(0, 2 * self._threads() - len(running))):
                    submit(part)
                if not running:
                    return
                for future in self._ended(set(running)):
                    part, (chunks, failure) = running.pop(future), future.result()
                    for chunk in chunks:
                        pace.learn(len(chunk.rows), chunk.seconds, chunk.table_bytes)
                        progress(len(chunk.rows))
                        began, clock = clock, time.perf_counter()
                        yield chunk._replace(seconds=clock - began)
                    if failure:
                        raise failure
                    if not chunks:
                        submit(part)

    def _ended(self, running: set[Any]) -> list[Any]:
        import distributed

        with self._client.as_current(), contextlib.suppress(TimeoutError):
            distributed.wait(running, _POLL_SECONDS, return_when="FIRST_COMPLETED")
        return [future for future in running if future.done()]

    def _threads(self) -> int:
        """At least one, since an adaptive cluster starts workers only when there are tasks."""
        if threads := sum(self._client.nthreads().values()):
            self._last_worker = time.monotonic()
        elif time.monotonic() > self._last_worker + _WAIT_SECONDS:
            raise InputError(f"the cluster at {self.address} has no workers")
        return int(threads) or 1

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


class _Recipe(NamedTuple):
    command: str
    process: tuple[str, int]
    version: str
    parts: bytes
    """Opened only once the worker has forgotten the user's modules."""


def _recipe(command: str, job: Job, agents: Any) -> _Recipe:
    from distributed.protocol.pickle import dumps

    try:
        setup = job.game.env_id, job.setup, job.seed
        parts = bytes(dumps((*setup, agents, job.judge, bare_names(), _contents(job))))
    except Exception as error:
        raise InputError(f"cannot send the agents to a cluster: {error}") from error
    return _Recipe(command, (_MACHINE, os.getpid()), __version__, parts)


def _contents(job: Job) -> dict[str, object]:
    own = {each.name: content_of(each) for each in job.seating.members if not is_versioned(each)}
    return {**own_sources(), **own} if own else {}


@functools.lru_cache(maxsize=256)
def _job(recipe: _Recipe, thread: int) -> Job:
    """One for each thread, since a user's agent need not be safe to share."""
    if recipe.version != __version__:
        raise InputError(f"a worker has tablesim {__version__}, but this is {recipe.version}")
    with _importing:
        if recipe.command not in _commands and recipe.process != (_MACHINE, os.getpid()):
            forget_own_modules()
            _job.cache_clear()
        _commands.add(recipe.command)
        env, setup, seed, agents, judge, names, contents = pickle.loads(recipe.parts)
        if env != setup.game.env_id:
            raise InputError(f"a worker plays {setup.game.env_id}, but this machine {env}")
        with bare_names_as(names):
            job = Job(setup, agents, seed, judge)
    for name, here in _contents(job).items():
        if here != contents.get(name, here):
            raise InputError(f"a worker has another {name} than this machine; copy it there")
    job.compile()
    return job


def _play(
    recipe: _Recipe, part: list[range], tables: Sequence[str], topic: str, known: list[Paid]
) -> tuple[list[Chunk], AgentError | None]:
    """The games that ended, and what stopped the others."""
    import distributed

    job, worker = _job(recipe, threading.get_ident()), distributed.get_worker()
    key = worker.get_current_task()
    if job.calls_at_once:
        if distributed.get_client().get_events(key):
            return [], None  # a lost worker began it: the command sends it again, with its replies
        worker.log_event(key, "begun")

    def is_wanted() -> bool:
        return key in worker.state.tasks and worker.state.tasks[key].state != "cancelled"

    replies = Replies(lambda paid: worker.log_event(topic, paid), known, is_wanted)
    chunks: list[Chunk] = []
    try:
        for finish in play_part(job, part, 1, int, tables, replies):
            chunks.append(finish())
    except AgentError as failure:
        if not is_wanted():
            failure.replay.unlink()
        return chunks, failure
    return chunks, None
