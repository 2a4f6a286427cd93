"""Waiting for calls that run elsewhere: in threads, or on an event loop."""

import asyncio
import functools
import os
import threading
from collections.abc import Awaitable, Collection
from concurrent.futures import FIRST_COMPLETED, Future, wait
from typing import Any

_POLL_SECONDS = 0.02  # Ctrl-C may reach another thread, and then ends no wait
_starting = threading.Lock()
_awaited_on: dict[Future[Any], asyncio.AbstractEventLoop] = {}


def callers_loop() -> Any:
    """The loop that this thread is blocking, as a notebook's cell does, if we can keep it going.

    A client that was used there has connections that work on no other loop.
    """
    loop = asyncio._get_running_loop()
    return loop if isinstance(loop, asyncio.BaseEventLoop) else None


@functools.cache
def _own_loop(process: int) -> asyncio.AbstractEventLoop:
    """One for good, since clients stay bound to it."""
    loop = asyncio.new_event_loop()
    threading.Thread(target=loop.run_forever, daemon=True).start()
    return loop


def awaited(reply: Awaitable[Any], loop: asyncio.AbstractEventLoop | None) -> Any:
    """Its result. `loop` is the `callers_loop` of the thread that plays."""

    async def without_exit() -> Any:
        try:
            return await reply
        except SystemExit as error:  # which would stop the loop, and leave every caller waiting
            raise RuntimeError(f"it called exit({error.code!r})") from error

    with _starting:
        loop = loop or _own_loop(os.getpid())
    future = asyncio.run_coroutine_threadsafe(without_exit(), loop)
    _awaited_on[future] = loop
    future.add_done_callback(_awaited_on.pop)
    return result_of(future)


def result_of(future: Future[Any]) -> Any:
    wait_for_one([future])
    return future.result()


def wait_for_one(futures: Collection[Future[Any]]) -> None:
    loop = callers_loop()
    due = len(loop._ready) if loop else 0
    try:
        while not any(future.done() for future in futures):
            if loop in list(_awaited_on.values()):
                _turn(loop)
            else:
                wait(futures, _POLL_SECONDS, FIRST_COMPLETED)
    finally:
        # The turn that we are inside has counted its callbacks, and will take as many.
        for _ in range(due - len(loop._ready) if loop else 0):
            loop.call_soon(int)


def _turn(loop: Any) -> None:
    """Run a loop once from inside one of its own tasks, for which asyncio has no public call."""
    task, alarm = asyncio.current_task(loop), loop.call_later(_POLL_SECONDS, int)
    if task:
        asyncio._leave_task(loop, task)
    try:
        loop._run_once()
    finally:
        alarm.cancel()
        if task:
            asyncio._enter_task(loop, task)
