"""A hash of what an agent plays with, so that stored results know whether it has changed.

It follows a user's code to the helpers, constants, objects and weights that it names, so a comment
or a moved line changes nothing. Of a library's objects only the arrays count: the rest, such as
clocks, locks and handles, differs from one process to the next.
"""

import argparse
import contextlib
import dis
import enum
import functools
import hashlib
import importlib.util
import inspect
import itertools
import numbers
import re
import sys
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path, PurePath
from types import CodeType, FunctionType, MethodType, ModuleType, SimpleNamespace
from typing import Any

import numpy as np

from simcore.encoding import V0
from tablesim.agents.base import Agent, PythonAgent

_NO_WEIGHTS = {"simcore", "bangsim", "drakosim", "tablesim", *sys.stdlib_module_names}
_VALUES = (int, numbers.Number, str, bytes, range, PurePath, enum.Enum, np.generic, type(None))
_before_play: dict[str, str] = {}


def content_hash(agent: Agent) -> str | None:
    """None if the agent's name says it all."""
    found = _hash(agent, with_data=True)
    return found and _before_play.get(found, found)


def portable_hash(agent: Agent) -> str | None:
    """The same in a process that has played other games: a Python agent's data is left out."""
    return _hash(agent, with_data=not isinstance(agent, PythonAgent))


@contextlib.contextmanager
def hashes_of(agents: Iterable[Agent]) -> Iterator[dict[str, str]]:
    """By name, for a block in which they play. What they count or cache in it is no change."""
    before = {agent: found for agent in agents if (found := content_hash(agent))}
    by_name: dict[str, dict[str, None]] = {}
    for agent, found in before.items():  # two lambdas have one name
        by_name.setdefault(agent.name, {})[found] = None
    try:
        yield {name: " ".join(hashes) for name, hashes in by_name.items()}
    finally:
        for agent, found in before.items():
            _before_play[str(_hash(agent, with_data=True))] = found


def _hash(agent: Agent, with_data: bool) -> str | None:
    if agent.content() is None:
        return None
    digest = hashlib.sha256(b"" if agent.encoding == V0 else _bytes(str(agent.encoding)))
    for part in _Walk(agent, with_data).parts():
        digest.update(len(part).to_bytes(8) + part)
    return digest.hexdigest()[:16]


class _Walk:
    """A thing `is_own` if the user's code or object holds it, rather than a library's."""

    def __init__(self, agent: Agent, with_data: bool) -> None:
        self._with_data = with_data
        homes = agent.name, str(getattr(agent.content(), "__module__", ""))
        self._packages = {re.split("[.:]", home)[0] for home in homes}
        self._waiting: list[tuple[Any, bool]] = [(agent.content(), True)]
        self._seen: dict[tuple[int, bool], Any] = {}  # holds each, so that no id is used again

    def parts(self) -> Iterator[bytes]:
        while self._waiting:
            thing, is_own = self._waiting.pop()
            if isinstance(thing, _VALUES):
                if is_own and self._with_data:
                    yield _bytes(hex(thing) if isinstance(thing, int) else repr(thing))
            elif (id(thing), is_own) not in self._seen:
                self._seen[id(thing), is_own] = thing
                yield from self._open(thing, is_own)

    def _follow(self, things: Iterable[Any], is_own: bool = True) -> None:
        self._waiting += [(thing, is_own) for thing in things]

    def _open(self, thing: Any, is_own: bool) -> Iterator[bytes]:
        if isinstance(thing, FunctionType) and self._is_users(thing.__globals__):
            yield from self._function(thing)
        elif isinstance(thing, ModuleType):
            return  # `_function` has followed the names that it uses
        elif isinstance(thing, type):
            self._follow(self._members(thing))
        elif isinstance(thing, MethodType):
            self._follow([thing.__func__, thing.__self__], is_own)
        elif isinstance(thing, functools.partial):
            self._follow([thing.func, thing.args, thing.keywords], is_own)
        elif wrapped := _wrapped_by(thing):
            self._follow([wrapped], is_own)
        elif self._with_data:
            yield from self._data(thing, is_own)
        elif callable(thing) or isinstance(thing, Agent):
            self._follow([type(thing)])

    def _data(self, thing: Any, is_own: bool) -> Iterator[bytes]:
        kind = type(thing)
        if is_own:
            yield _bytes(thing.__name__ if inspect.isroutine(thing) else kind.__name__)
        if isinstance(thing, dict):
            self._follow(itertools.chain(*thing.items()), is_own)
        elif isinstance(thing, list | tuple):
            self._follow([len(thing), *thing], is_own)
        elif isinstance(thing, set | frozenset):
            self._follow(_in_order(thing), is_own)
        elif hasattr(kind, "__array__"):
            yield from self._array(thing, is_own)
        elif isinstance(thing, SimpleNamespace | argparse.Namespace):
            self._follow([vars(thing)], is_own)
        elif self._is_users_class(kind):
            self._follow([kind, *_attributes(thing)])
        elif isinstance(thing, Agent):
            self._follow([thing.content() or thing.name])
        elif kind.__module__.partition(".")[0] not in _NO_WEIGHTS:
            self._follow(_attributes(thing), is_own=False)

    def _function(self, function: FunctionType) -> Iterator[bytes]:
        codes = list(_nested(function.__code__))
        names = dict.fromkeys(name for code in codes for name in code.co_names)
        steps = [step for code in codes for step in dis.get_instructions(code)]
        for step in steps:
            yield _bytes(f"{step.opname} {_operand(step.argval)}")
            if step.opname == "IMPORT_NAME":
                yield self._source_of(step.argval.partition(".")[0])
        read = (step.argval for step in steps if step.opname in ("LOAD_GLOBAL", "LOAD_NAME"))
        used = [*map(function.__globals__.get, dict.fromkeys(read)), *_cells(function)]
        for thing in used:  # which grows, for `package.module.name`
            if isinstance(thing, ModuleType) and self._is_users(vars(thing)):
                found = (vars(thing)[name] for name in names if name in vars(thing))
                used += [each for each in found if not any(each is known for known in used)]
        self._follow([*used, function.__defaults__, function.__kwdefaults__])

    def _source_of(self, module: str) -> bytes:
        """Of a module that a function imports when it runs, and that may not be loaded yet."""
        with contextlib.suppress(ImportError, ValueError, OSError):
            origin = getattr(importlib.util.find_spec(module), "origin", None)
            if origin and self._is_users({"__name__": module, "__file__": origin}):
                return Path(origin).read_bytes()
        return b""

    def _members(self, kind: type) -> Iterator[Any]:
        for base in filter(self._is_users_class, kind.__mro__):
            for name, member in sorted(vars(base).items()):
                if isinstance(member, FunctionType) or not name.startswith("__"):
                    yield member

    def _array(self, thing: Any, is_own: bool) -> Iterator[bytes]:
        with contextlib.suppress(TypeError, ValueError, RuntimeError):  # such as a sparse tensor
            is_tensor = hasattr(type(thing), "detach")  # PyTorch's, perhaps on a GPU
            array = np.asarray(thing.detach().cpu().double() if is_tensor else thing)
            if array.dtype.hasobject:
                self._follow(array.flat, is_own)
            else:
                yield f"{array.dtype}{array.shape}".encode()
                yield array.tobytes()

    def _is_users_class(self, kind: type) -> bool:
        module = sys.modules.get(kind.__module__)
        return self._is_users(vars(module) if module else {"__name__": kind.__module__})

    def _is_users(self, module: Mapping[str, Any]) -> bool:
        """Whether a module is no library. The agent's own package counts even if installed."""
        package = str(module.get("__name__")).partition(".")[0]
        if package in _NO_WEIGHTS:
            return False
        folders = Path(module.get("__file__") or "").parts
        return package in self._packages or {"site-packages", "dist-packages"}.isdisjoint(folders)


def _bytes(text: str) -> bytes:
    return text.encode(errors="backslashreplace")


def _wrapped_by(thing: Any) -> Any:
    """The function inside a decorator, such as `numba.njit` or `torch.no_grad`."""
    if isinstance(thing, property):
        return thing.fget
    if isinstance(thing, functools.cached_property):
        return thing.func
    if isinstance(thing, staticmethod | classmethod):
        return thing.__func__
    return getattr(thing, "__dict__", {}).get("__wrapped__")


def _nested(code: CodeType) -> Iterator[CodeType]:
    yield code
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _nested(constant)


def _operand(value: Any) -> str:
    if isinstance(value, CodeType):
        return value.co_name
    return repr(_in_order(value) if isinstance(value, frozenset) else value)


def _in_order(items: Iterable[Any]) -> list[Any]:
    """A set's own order differs between processes."""
    return sorted(items, key=repr)


def _cells(function: FunctionType) -> Iterator[Any]:
    for cell in function.__closure__ or ():
        with contextlib.suppress(ValueError):  # not yet assigned
            yield cell.cell_contents


def _attributes(thing: Any) -> Iterator[Any]:
    yield from getattr(thing, "__dict__", {}).values()
    for base in type(thing).__mro__:
        for slot in vars(base).values() if "__slots__" in vars(base) else ():
            if inspect.ismemberdescriptor(slot):
                with contextlib.suppress(AttributeError):
                    yield slot.__get__(thing)
