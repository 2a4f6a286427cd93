"""Ctrl-C for compiled code, which Python cannot interrupt by itself.

A loop that may run long calls `check_interrupt()`. Signals reach only the main thread, so it passes
them on to the threads that work for it: use `InterruptiblePool`, or `obey` an event.
"""

import ctypes
import sys
import threading
import weakref
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any

from llvmlite import binding, ir
from numba.core import cgutils, types

from simcore.native.pointers import WORD
from simcore.native.primitives import primitive

_TICK = 2**26  # nanoseconds: a thread returns to Python about 15 times a second
_this_thread = threading.local()


def obey(stop: threading.Event) -> None:
    """From now on, `check_interrupt` raises in this thread while `stop` is set."""
    _this_thread.stop = stop


def wait_for(future: Future[Any]) -> None:
    """In short waits: Ctrl-C cannot end a long one on Windows, nor once Polars is imported."""
    while not future.done():
        wait([future], _TICK / 1e9)


class _InterruptibleFuture(Future[Any]):
    def result(self, timeout: float | None = None) -> Any:
        if timeout is None:
            wait_for(self)
        return super().result(timeout)


class InterruptiblePool(ThreadPoolExecutor):
    """An exception that leaves its `with` block, such as Ctrl-C, interrupts its threads."""

    def __init__(self, threads: int) -> None:
        self._stop = threading.Event()
        self._futures = weakref.WeakSet[Future[Any]]()
        super().__init__(threads, initializer=obey, initargs=(self._stop,))

    def submit(self, work: Callable[..., Any], /, *args: Any, **named: Any) -> Future[Any]:
        future = super().submit(work, *args, **named)
        future.__class__ = _InterruptibleFuture  # the executor takes no class of futures
        self._futures.add(future)
        return future

    def __exit__(self, kind: Any, error: Any, traceback: Any) -> None:
        try:
            for future in () if kind else list(self._futures):
                wait_for(future)
        finally:
            self._stop.set()
            self.shutdown(cancel_futures=True)


def _call_c(builder: Any, name: str, returns: Any, *args: Any) -> Any:
    kind = ir.FunctionType(returns, [arg.type for arg in args])
    return builder.call(cgutils.get_or_insert_function(builder.module, kind, name), args)


def _symbol(builder: Any, name: str) -> Any:
    """An address that is looked up by name when the code is loaded, so the code can be cached."""
    module = builder.module
    return module.globals.get(name) or ir.GlobalVariable(module, cgutils.int8_t, name)


def _nanoseconds(builder: Any) -> Any:
    """Python's monotonic clock, which needs no GIL."""
    if sys.version_info < (3, 13):
        return _call_c(builder, "_PyTime_GetMonotonicClock", WORD)
    now = cgutils.alloca_once(builder, WORD)
    _call_c(builder, "PyTime_MonotonicRaw", cgutils.int32_t, now)
    return builder.load(now)


def _build_check(context: Any, builder: Any, signature: Any, values: Any) -> None:
    """Once a tick, take the GIL and call the Python body. Signal handlers run there too."""
    key = _symbol(builder, "tablesim_last_tick")
    tick = builder.inttoptr(builder.udiv(_nanoseconds(builder), WORD(_TICK)), cgutils.voidptr_t)
    last = _call_c(builder, "PyThread_tss_get", cgutils.voidptr_t, key)
    with cgutils.if_unlikely(builder, builder.icmp_unsigned("!=", tick, last)):
        _call_c(builder, "PyThread_tss_set", cgutils.int32_t, key, tick)
        python = context.get_python_api(builder)
        gil = python.gil_ensure()
        result = python.call_function_objargs(_symbol(builder, "tablesim_check_interrupt"), [])
        python.decref(result)
        python.gil_release(gil)
        with cgutils.if_unlikely(builder, cgutils.is_null(builder, result)):
            context.call_conv.return_exc(builder)


@primitive(types.none, _build_check)
def check_interrupt() -> None:
    """Raise `KeyboardInterrupt` if this thread is to stop. It costs a reading of the clock.

    The exception leaves through every compiled caller, so no half-finished answer is ever used.
    """
    if hasattr(_this_thread, "stop") and _this_thread.stop.is_set():
        raise KeyboardInterrupt


def _thread_local_word() -> int:
    key: int = ctypes.PYFUNCTYPE(ctypes.c_void_p)(("PyThread_tss_alloc", ctypes.pythonapi))()
    ctypes.pythonapi.PyThread_tss_create(ctypes.c_void_p(key))
    return key


binding.add_symbol("tablesim_last_tick", _thread_local_word())
binding.add_symbol("tablesim_check_interrupt", id(check_interrupt))
