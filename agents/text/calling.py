"""Calling a user's function side by side, whether it is plain or `async`."""

import asyncio
import functools
import inspect
import os
import threading
from collections.abc import Awaitable, Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import Any, TypeVar

T = TypeVar("T")

_starting = threading.Lock()


@functools.cache
def _loop(process: int) -> asyncio.AbstractEventLoop:
    """One for good, since clients stay bound to it, and in a thread, since a notebook has one."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    return loop


async def _awaited(reply: Awaitable[Any]) -> Any:
    try:
        return await reply
    except SystemExit as error:  # which would stop the loop, and leave every caller waiting
        raise RuntimeError(f"it called exit({error.code!r})") from error


def reply_of(function: Callable[[str], Any], prompt: str) -> Any:
    reply = function(prompt)
    if not inspect.isawaitable(reply):
        return reply
    with _starting:
        loop = _loop(os.getpid())
    return asyncio.run_coroutine_threadsafe(_awaited(reply), loop).result()


def side_by_side(tasks: Sequence[Callable[[], T]], most: int) -> list[T | BaseException]:
    """Each task's result or exception. After an exception, tasks that have not begun get it too."""
    failures: list[BaseException] = []

    def attempt(task: Callable[[], T]) -> T | BaseException:
        try:
            return failures[0] if failures else task()
        except (Exception, SystemExit) as error:
            failures.append(error)
            return error

    if min(most, len(tasks)) == 1:
        return [attempt(task) for task in tasks]
    pool = ThreadPoolExecutor(most)
    try:
        return list(pool.map(attempt, tasks))
    finally:
        pool.shutdown(wait=False, cancel_futures=True)  # Ctrl-C does not wait for a slow model
