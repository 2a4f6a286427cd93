"""Loading a user's code from a spec: `my_module:my_agent` or `my_file.py:my_agent`."""

import ast
import contextlib
import hashlib
import importlib
import importlib.machinery
import importlib.util
import sys
import sysconfig
import threading
from collections.abc import Collection, Iterable
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from simcore.inputs.errors import InputError, unknown
from tablesim.agents.base import Agent
from tablesim.games import GAMES

_loading = threading.RLock()
_files: dict[str, Path] = {}
"""By spec."""
_folders: set[str] = set()
"""Those that were put on `sys.path` for the modules beside a file."""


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


def content_of(agent: Agent) -> object:
    """What may differ between two agents made of one spec: the weights, or the file."""
    if agent.name not in _files:
        return agent.content()
    return getattr(sys.modules.get(_module_name(_files[agent.name])), "__source__", None)


def _is_own(name: str, file: object) -> bool:
    """Whether a module is neither installed, nor Python's, nor ours."""
    return (
        isinstance(file, str)
        and file.endswith(".py")
        and not file.startswith(sysconfig.get_path("stdlib"))
        and not any(folder in file for folder in ("site-packages", "dist-packages"))
        and name.partition(".")[0] not in ("tablesim", "simcore", *GAMES.values())
        and not name.startswith("__")
    )


def _own_modules() -> dict[str, Path]:
    files = {
        name: getattr(module, "__dict__", {}).get("__file__")
        for name, module in list(sys.modules.items())
    }
    return {name: Path(str(file)) for name, file in files.items() if _is_own(name, file)}


def own_sources() -> dict[str, str]:
    """A hash of the file of each loaded module of the user's."""
    files = {name: file for name, file in _own_modules().items() if file.is_file()}
    return {name: hashlib.sha256(file.read_bytes()).hexdigest() for name, file in files.items()}


def forget_own_modules() -> None:
    """So that they, and the data that they load, are read again when they are next imported."""
    with _loading:
        for name, file in _own_modules().items():
            del sys.modules[name]
            package, _, last = name.rpartition(".")
            getattr(sys.modules.get(package), "__dict__", {}).pop(last, None)
            with contextlib.suppress(OSError):  # it misses an edit within the same second
                Path(importlib.util.cache_from_source(str(file))).unlink()
        sys.path[:] = [folder for folder in sys.path if folder not in _folders]
        _folders.clear()
        importlib.invalidate_caches()


def _module_name(path: Path) -> str:
    return f"agent in {path.resolve()}".replace(".", "_")


def _load_module(name: str) -> ModuleType:
    """Look in the working directory too, which an installed command does not."""
    if str(Path.cwd()) not in sys.path:
        sys.path.append(str(Path.cwd()))
    return importlib.import_module(name)


def _load_file(path: Path) -> ModuleType:
    """Again if it has been edited, as in a notebook or on a cluster's worker."""
    name, source = _module_name(path), path.read_bytes()
    with _loading:
        if getattr(sys.modules.get(name), "__source__", None) != source:
            folder = str(path.resolve().parent)
            if folder not in sys.path:
                sys.path.append(folder)
                _folders.add(folder)
            _check_neighbours(path, folder, set())
            found: Any = importlib.util.spec_from_file_location(name, path)
            module = sys.modules[name] = importlib.util.module_from_spec(found)
            try:  # not from a .pyc file, which misses an edit within the same second
                exec(found.loader.source_to_code(source, found.origin), vars(module))
            except BaseException:
                del sys.modules[name]
                raise
            vars(module)["__source__"] = source
        return sys.modules[name]


def _check_neighbours(path: Path, folder: str, checked: set[str]) -> None:
    """Python has one module of a name, so `v2/agent.py` would silently get `v1/net.py`."""
    names = set()
    for node in ast.walk(ast.parse(path.read_bytes(), path)):
        if isinstance(node, ast.Import):
            names |= {alias.name.partition(".")[0] for alias in node.names}
        elif isinstance(node, ast.ImportFrom) and node.module and not node.level:
            names.add(node.module.partition(".")[0])
    for name in names - checked:
        checked.add(name)
        beside = importlib.machinery.PathFinder.find_spec(name, [folder])
        if not (beside and beside.origin and _is_own(name, beside.origin)):
            continue
        used = getattr(importlib.util.find_spec(name), "origin", None)
        if Path(str(used)).resolve() == Path(beside.origin).resolve():
            _check_neighbours(Path(beside.origin), folder, checked)
        elif _is_own(name, used):
            raise ImportError(f"`import {name}` gives {used}, not {beside.origin}; rename one")
