"""Calling a user's function side by side, up to its limit."""

import contextvars
import functools
import os
import threading
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from typing import Any


class Callers:
    """Unlike a `ThreadPoolExecutor`'s, its threads do not keep a process from ending at Ctrl-C."""

    def __init__(self, most: int) -> None:
        self._most, self._running, self._lock = most, 0, threading.Lock()
        self._waiting: deque[tuple[Future[Any], Callable[[], Any]]] = deque()

    def begin(self, tasks: Sequence[Callable[[], Any]]) -> list[Any]:
        """Each task's result or exception, or a future of that.

        After an exception, tasks that have not begun get it too.
        """
        failures: list[BaseException] = []

        def attempt(task: Callable[[], Any]) -> Any:
            try:
                return failures[0] if failures else task()
            except BaseException as error:
                if isinstance(error, KeyboardInterrupt) and self._most == 1:
                    raise
                failures.append(error)
                return error

        if self._most == 1:
            with self._lock:
                return [attempt(task) for task in tasks]
        return [
            self._submit(functools.partial(contextvars.copy_context().run, attempt, task))
            for task in tasks
        ]

    def _submit(self, task: Callable[[], Any]) -> Future[Any]:
        with self._lock:
            self._waiting.append((future := Future[Any](), task))
            if self._running < self._most:
                threading.Thread(target=self._work, daemon=True).start()
                self._running += 1
        return future

    def _work(self) -> None:
        while True:
            with self._lock:
                if not self._waiting:
                    self._running -= 1
                    return
                future, task = self._waiting.popleft()
            if future.set_running_or_notify_cancel():
                future.set_result(task())


_callers: dict[tuple[int, str], Callers] = {}


def callers_of(agent: str, most: int) -> Callers:
    """One for each process, shared by the copies of an agent that a worker's threads have."""
    return _callers.setdefault((os.getpid(), agent), Callers(most))
