"""Loading a user's code from a spec: `my_module:my_agent` or `my_file.py:my_agent`."""

import importlib
import importlib.util
import sys
import threading
from collections.abc import Collection, Iterable
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from simcore.inputs.errors import InputError, unknown
from tablesim.agents.base import Agent

_loading = threading.RLock()
_files: dict[str, Path] = {}
"""By spec."""


def import_agent(spec: str, built_in: Collection[str]) -> Any:
    """A module that is not found may be one of the names `built_in`, misspelled."""
    place, _, name = spec.rpartition(":")
    try:
        found: Any = _load_file(Path(place)) if place.endswith(".py") else _load_module(place)
    except (Exception, SystemExit) as error:
        hint = unknown("agent", place, built_in) if getattr(error, "name", "") == place else ""
        problem = " ".join(f"{type(error).__name__}: {error}; {hint}".strip("; ").split())
        raise InputError(f"cannot import the agent {spec}: {problem}") from error
    if place.endswith(".py"):
        _files[spec] = Path(place).resolve()
    for part in name.split("."):
        if not hasattr(found, part):
            raise unknown(
                f"name in {place}:", part, [n for n in dir(found) if not n.startswith("_")]
            )
        found = getattr(found, part)
    return found


class _File(NamedTuple):
    path: Path

    def __reduce__(self) -> tuple[Any, ...]:
        return _load_file, (self.path,)


def files_of(agents: Iterable[Agent]) -> list[object]:
    """To pickle before these agents: it loads their files, which no import would find."""
    return [_File(_files[agent.name]) for agent in agents if agent.name in _files]


def _load_module(name: str) -> ModuleType:
    """Look in the working directory too, which an installed command does not."""
    if str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))
    return importlib.import_module(name)


def _load_file(path: Path) -> ModuleType:
    """Again if it has been edited, as in a notebook or on a cluster's worker."""
    name, source = f"agent in {path.resolve()}".replace(".", "_"), path.read_bytes()
    with _loading:
        if getattr(sys.modules.get(name), "__source__", None) != source:
            found: Any = importlib.util.spec_from_file_location(name, path)
            module = sys.modules[name] = importlib.util.module_from_spec(found)
            sys.path.append(str(path.resolve().parent))  # for the modules beside it
            try:  # not from a .pyc file, which misses an edit within the same second
                exec(found.loader.source_to_code(source, found.origin), vars(module))
            except BaseException:
                del sys.modules[name]
                raise
            vars(module)["__source__"] = source
        return sys.modules[name]
