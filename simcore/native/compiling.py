"""`rule` and `Entry`: the two ways in which a function gets compiled.

An entry point takes in the rules that it reaches, and is cached on disk. With `NUMBA_DISABLE_JIT=1`
both are plain Python.
"""

import ctypes
import functools
import types as python_types
from collections.abc import Callable
from typing import Any, TypeVar, get_type_hints

import numba
from numba.core import types

from simcore.native.cache import enable_cache, is_missing
from simcore.native.fingerprint import fingerprint
from simcore.native.layout import RecordType
from simcore.native.pipeline import AnnouncingCompiler, EntryCompiler, RuleCompiler

F = TypeVar("F", bound=Callable[..., Any])

COMPILED: bool = not numba.config.DISABLE_JIT
_FLAGS = {"_nrt": False, "error_model": "numpy", "no_cfunc_wrapper": True}


class Pointer(types.Type):
    """Numba's type for a record, or for an array field: the address of a ctypes type."""

    def __init__(self, ctype: Any) -> None:
        self.ctype = ctype
        super().__init__(f"{ctype.__module__}.{ctype.__name__}")

    @property
    def key(self) -> Any:
        return self.ctype


def widen(kind: types.Type) -> types.Type:
    """Numba would compile a function again for each literal and each integer width."""
    kind = types.unliteral(kind)
    return types.int64 if isinstance(kind, types.Integer) else kind


def rule(function: F) -> F:
    """Let compiled code call `function`. Python callers still get the plain function."""
    if COMPILED:
        inner = numba.njit(function, pipeline_class=RuleCompiler, no_cpython_wrapper=True, **_FLAGS)
        resolve = inner.get_call_template
        inner.get_call_template = lambda args, named: resolve(
            tuple(map(widen, args)), {name: widen(kind) for name, kind in named.items()}
        )
        # The type holds the dispatcher only weakly.
        vars(function).update(dispatcher=inner, _numba_type_=types.Dispatcher(inner))
    return function


class Entry:
    """A function for Python to call, or for compiled code by `address`. Compiled on first use.

    Its parameters are annotated as records or `int`, and it returns an `int` or nothing. Callers
    pass a record or its address. A record called `out` must overlap nothing else that it reads.
    It releases the GIL.
    """

    interpreted: dict[int, "Entry"] = {}

    def __init__(self, function: Callable[..., int | None], *, cache: bool = True) -> None:
        self.function = function
        hints = get_type_hints(function)
        self._returns = hints.pop("return")
        self._parameters = list(hints.values())
        # Numba ignores the bounds setting when its cache is warm, so that is hashed too.
        cached = cache and COMPILED and function.__module__ != "__main__"
        self._version = fingerprint(function.__module__, numba.config.BOUNDSCHECK) if cached else ""

    def __call__(self, *args: Any) -> int:
        return self.raw(
            *[ctypes.addressof(a) if isinstance(type(a), RecordType) else a for a in args]
        )

    @functools.cached_property
    def raw(self) -> Callable[..., int]:
        """The fastest way in from Python: it takes integers alone."""
        return self._compiled.entry_point if COMPILED else self._interpret

    @functools.cached_property
    def address(self) -> int:
        if not COMPILED:
            Entry.interpreted[id(self)] = self
            return id(self)
        result = self._compiled
        return int(result.library.get_pointer_to_function(result.fndesc.llvm_func_name))

    def _interpret(self, *args: int) -> Any:
        pairs = zip(self._parameters, args, strict=True)
        return self.function(*[a if kind is int else kind.from_address(a) for kind, a in pairs])

    @property
    def is_missing(self) -> bool:
        """Whether it is yet to be compiled, for a cache on disk that other processes share."""
        if not self._version or "_compiled" in vars(self):
            return False
        return is_missing(self._dispatcher, self._signature)

    @functools.cached_property
    def _signature(self) -> Any:
        returns = types.int64 if self._returns is int else types.void
        return returns(*[types.int64 if k is int else Pointer(k) for k in self._parameters])

    @functools.cached_property
    def _dispatcher(self) -> Any:
        source: Any = self.function
        named = python_types.FunctionType(
            source.__code__, source.__globals__, closure=source.__closure__
        )
        named.__qualname__ = f"{source.__name__}_{self._version}"
        pipeline = AnnouncingCompiler if self._version else EntryCompiler
        dispatcher = numba.njit(nogil=True, pipeline_class=pipeline, **_FLAGS)(named)
        if self._version:
            enable_cache(dispatcher)
        return dispatcher

    @functools.cached_property
    def _compiled(self) -> Any:
        self._dispatcher.compile(self._signature)
        return self._dispatcher.overloads[self._signature.args]
