"""`rule` and `Entry`: the two ways in which a function gets compiled.

A rule is typed once and stays LLVM IR. An entry point links the rules that it reaches, optimises
them together and is cached on disk. With `NUMBA_DISABLE_JIT=1` both are plain Python.
"""

import ctypes
import functools
import sys
import types as python_types
from collections.abc import Callable
from typing import Any, TypeVar, get_type_hints

import numba
from numba.core import codegen, compiler, types

from simcore.native.cache import enable_cache
from simcore.native.fingerprint import fingerprint
from simcore.native.layout import RecordType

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


def _link_rules(module: Any, libraries: list[Any]) -> list[Any]:
    """Link each rule that `libraries` reach, once. Returns Numba's own libraries among them."""
    waiting, linked, others = list(libraries), set(), []
    while waiting:
        library = waiting.pop()
        if not isinstance(library, _RuleLibrary):
            others.append(library)
        elif library not in linked:
            linked.add(library)
            module.link_in(library._final_module, preserve=True)
            waiting.extend(library._linking_libraries)
    return others


class _RuleLibrary(codegen.JITCodeLibrary):
    def finalize(self) -> None:
        self._finalized = True

    def _get_module_for_linking(self) -> Any:
        """For a plain `njit` caller, such as a user's agent, which expects the callees too."""
        module = self._final_module.clone()
        for library in _link_rules(module, self._linking_libraries):
            module.link_in(library._get_module_for_linking(), preserve=True)
        for function in module.functions:
            if not function.is_declaration and function.linkage.name == "external":
                function.linkage = "linkonce_odr"
        return module


class _EntryLibrary(codegen.JITCodeLibrary):
    _linking_libraries: list[Any]

    def finalize(self) -> None:
        self._exported = {function.name for function in self.get_defined_functions()}
        self._linking_libraries = _link_rules(self._final_module, self._linking_libraries)
        super().finalize()

    def _optimize_final_module(self) -> None:
        # Once the rules are private, LLVM may inline them and drop their error codes.
        for function in self.get_defined_functions():
            if function.name not in self._exported:
                function.linkage = "internal"
        super()._optimize_final_module()


class _RuleCompiler(compiler.Compiler):
    def define_pipelines(self) -> Any:
        state = self.state
        state.library = _RuleLibrary(state.targetctx.codegen(), state.func_id.func_qualname)
        # A rule has no machine code, but Numba wants some unique built-in to file it under.
        state.targetctx = state.targetctx.subtarget(get_executable=lambda *_: object().__sizeof__)
        return super().define_pipelines()


class _EntryCompiler(compiler.Compiler):
    def define_pipelines(self) -> Any:
        state = self.state
        state.library = _EntryLibrary(state.targetctx.codegen(), state.func_id.func_qualname)
        state.library.enable_object_caching()
        return super().define_pipelines()


class _AnnouncingCompiler(_EntryCompiler):
    def __init__(self, *args: Any) -> None:
        _announce()
        super().__init__(*args)


@functools.cache
def _announce() -> None:
    print("tablesim: compiling; this happens once and can take a minute.", file=sys.stderr)


def rule(function: F) -> F:
    """Let compiled code call `function`. Python callers still get the plain function."""
    if COMPILED:
        inner = numba.njit(
            function, pipeline_class=_RuleCompiler, no_cpython_wrapper=True, **_FLAGS
        )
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
    pass a record or its address. It releases the GIL.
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

    @functools.cached_property
    def _compiled(self) -> Any:
        source: Any = self.function
        named = python_types.FunctionType(
            source.__code__, source.__globals__, closure=source.__closure__
        )
        named.__qualname__ = f"{source.__name__}_{self._version}"
        returns = types.int64 if self._returns is int else types.void
        signature = returns(*[types.int64 if k is int else Pointer(k) for k in self._parameters])
        pipeline = _AnnouncingCompiler if self._version else _EntryCompiler
        dispatcher = numba.njit(nogil=True, pipeline_class=pipeline, **_FLAGS)(named)
        self._dispatcher = dispatcher
        if self._version:
            enable_cache(dispatcher)
        dispatcher.compile(signature)
        return dispatcher.overloads[signature.args]
