"""Sharing a batch of games among threads, in steps that may take well under a millisecond.

Waking a thread can take as long as such a step. So helpers wait for the next one in compiled code
for a moment before they sleep, and whoever is awake does the share of one that is not.

Numba's `prange` waits likewise, but each of its built-in threading layers is unsafe either after a
fork or when called from two threads, and RL libraries do both.
"""

import os
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from functools import cache
from typing import Annotated

from simcore.inputs.errors import whole_number
from simcore.machine import available_cores
from simcore.native import COMPILED, I64, Address, Array, Entry, Record, address_of, call, rule
from simcore.native.atomics import Counter, add_to, read, write
from simcore.native.interrupts import obey, wait_for

MAX_THREADS = 1024
_FEWEST_GAMES = 128  # for a thread
_BLOCK = 16  # games that a thread claims at once
_PATIENCE = 2**18  # looks at a counter before a thread sleeps: about 0.2 ms


def check_threads(threads: object) -> int:
    """None stands for all cores."""
    if threads is not None:
        return whole_number("threads", threads, 1, MAX_THREADS)
    return available_cores()


class _Share(Record):
    """One thread's games, which so stay in its core's cache. `next` is the first unclaimed one."""

    next: Counter
    first: I64
    stop: I64


class _Board(Record):
    work: Address
    context: Address
    threads: I64
    shares: Annotated[Array[_Share], MAX_THREADS]
    done: Counter


@rule
def _work_off(board: _Board, thread: int) -> None:
    """The thread's own share, and then what is left of the others."""
    done = 0
    for offset in range(board.threads):
        share = board.shares[(thread + offset) % board.threads]
        first = add_to(share.next, _BLOCK)
        while first < share.stop:
            stop = min(first + _BLOCK, share.stop)
            call(board.work, board.context, first, stop, thread)
            done += stop - first
            first = add_to(share.next, _BLOCK)
    add_to(board.done, done)


@Entry
def _lead(board: _Board, games: int) -> int:
    """Start a step and work on it. Returns 0 if a helper is slow to finish, or has failed."""
    write(board.done, 0)
    for thread in range(board.threads):
        write(board.shares[thread].next, board.shares[thread].first)
    _work_off(board, 0)
    for _ in range(_PATIENCE):
        if read(board.done) == games:
            return 1
    return 0


@Entry
def _help(board: _Board, thread: int) -> None:
    share, idle = board.shares[thread], 0
    while idle < _PATIENCE:
        idle += 1
        if read(share.next) < share.stop:
            _work_off(board, thread)
            idle = 0


@cache
def _pool(process: int, threads: int) -> ThreadPoolExecutor:
    """By process, since a forked child has none of its parent's threads."""
    return ThreadPoolExecutor(threads)


def _assist(
    compiled_help: Callable[..., int],
    board: _Board,
    thread: int,
    stop: threading.Event,
    owner: object,
) -> None:
    """Holds `owner`, which an interrupted caller might drop in the middle of a step."""
    obey(stop)
    compiled_help(address_of(board), thread)


class WorkerPool:
    """Calls `work(context, first, stop, thread)` on blocks of games, so that each is done once."""

    def __init__(self, work: Entry, context: Record, games: int, threads: int) -> None:
        threads = max(1, min(threads, games // _FEWEST_GAMES)) if COMPILED else 1
        self._work, self._games = work, games
        self._board = _Board(context=address_of(context), threads=threads)
        if threads > 1:
            self._board.work = work.address
        self._shares = [self._board.shares[thread] for thread in range(threads)]
        for thread, share in enumerate(self._shares):
            share.first = games * thread // threads
            share.next.value = share.stop = games * (thread + 1) // threads
        self._helpers: dict[int, Future[None]] = {}
        self._process, self._at_work = os.getpid(), False
        self._stop = threading.Event()

    def run(self, owner: object) -> None:
        """`owner` holds the memory that is worked on. All games before a failed one are done."""
        if len(self._shares) == 1:
            self._work.raw(self._board.context, 0, self._games, 0)
            return
        self._wake_helpers(owner)
        self._at_work = True
        try:
            self._at_work = not _lead.raw(address_of(self._board), self._games)
        except KeyboardInterrupt:
            self._stop.set()
            raise
        finally:
            failures = self._dismiss_helpers() if self._at_work else []
        if failures:
            raise failures[0]

    def _wake_helpers(self, owner: object) -> None:
        if self._process != os.getpid():
            self._process, self._helpers = os.getpid(), {}
        if self._at_work:  # the last wait was interrupted
            self._dismiss_helpers()
        for thread in range(1, len(self._shares)):
            if thread not in self._helpers or self._helpers[thread].done():
                pool = _pool(self._process, len(self._shares) - 1)
                self._helpers[thread] = pool.submit(
                    _assist, _help.raw, self._board, thread, self._stop, owner
                )

    def _dismiss_helpers(self) -> list[BaseException]:
        """Wait until all have stopped, and withdraw the games that a failure left unclaimed."""
        running = [helper for helper in self._helpers.values() if not helper.cancel()]
        try:
            for helper in running:
                wait_for(helper)
        except KeyboardInterrupt:
            self._stop.set()
            raise
        self._stop.clear()
        for share in self._shares:
            share.next.value = share.stop
        self._at_work = False
        return [failure for helper in running if (failure := helper.exception())]
