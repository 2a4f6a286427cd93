"""Telling a user who waits for the compiler how far it has got."""

import contextlib
import functools
import sys
from collections.abc import Callable, Iterator
from types import FunctionType, ModuleType
from typing import Any

_BAR = "compiling {desc}: {percentage:3.0f}% |{bar:20}| {elapsed}"
_compiled: set[object] = set()
_bars: list[Any] = []


@functools.cache
def _announce() -> None:
    print("tablesim: compiling; this happens once and can take a minute.", file=sys.stderr)


@contextlib.contextmanager
def progress_of(entry: FunctionType) -> Iterator[None]:
    """On a terminal, a bar counts the rules of an entry point, and then the optimising as one."""
    from tqdm import tqdm  # a warm start does without

    _announce()
    left, name = rules_of(entry) - _compiled, entry.__module__
    with tqdm(desc=name, total=len(left) + 1, bar_format=_BAR, leave=False, disable=None) as bar:
        _bars.append((bar, left))
        try:
            yield
        finally:
            _bars.pop()


def note_compiled(rule: FunctionType) -> None:
    _compiled.add(rule)
    for bar, left in _bars:
        if rule in left:
            left.remove(rule)
            bar.update()
            bar.refresh()


def rules_of(entry: Callable[..., Any]) -> set[FunctionType]:
    """Those that its code names, however indirectly."""
    found: set[FunctionType] = set()
    left: list[Any] = [entry]
    while left:
        named = {each for each in _named_by(left.pop()) if hasattr(each, "dispatcher")}
        left += named - found
        found |= named
    return found


def _named_by(function: FunctionType) -> Iterator[FunctionType]:
    names = function.__code__.co_names
    for value in map(function.__globals__.get, names):
        if isinstance(value, ModuleType):
            yield from (each for each in map(vars(value).get, names) if type(each) is FunctionType)
        elif isinstance(value, FunctionType):
            yield from getattr(value, "cases", [value])  # those of a `switch`
