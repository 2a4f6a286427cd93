"""A hash of all the source that an entry point can depend on.

Numba's cache looks only at a function's own file, so after an edit to a callee it would run the old
rules. With this hash in its name, an entry point finds only code compiled from today's source.
"""

import ast
import functools
import hashlib
import importlib.util
import re
import sys
from collections.abc import Iterator
from importlib.machinery import ModuleSpec
from pathlib import Path

_TOP_LEVEL_IMPORT = re.compile(r"^(?:from \S+ import (?:\([^)]*\)|.*)|import .*)", re.MULTILINE)


def fingerprint(module: str, *settings: object) -> str:
    """Hash `module` and what it imports, however indirectly, from its own package or from ours."""
    home = module.partition(".")[0]
    found, waiting = {module}, [module]
    while waiting:
        for name in _imports(waiting.pop()):
            package = name.partition(".")[0]
            if name not in found and (package == home or _is_ours(package)) and _spec(name):
                found.add(name)
                waiting.append(name)
    sources = [(name, _source(name)) for name in sorted(found)]
    return hashlib.sha256(repr((sources, settings)).encode()).hexdigest()[:16]


@functools.cache
def _is_ours(package: str) -> bool:
    """`simcore`, or a package that is built on it, as a game is."""
    if package in sys.stdlib_module_names:
        return False
    return package == "simcore" or "\nfrom simcore." in _source(package)


@functools.cache
def _spec(module: str) -> ModuleSpec | None:
    """Looked up on disk, since the hash must not depend on what has been imported so far."""
    parent = module.rpartition(".")[0]
    if not parent:
        return importlib.util.find_spec(module)
    folders = getattr(_spec(parent), "submodule_search_locations", None)
    # An editable install has a finder of its own, for a package that lies outside its parent.
    found = (finder.find_spec(module, folders) for finder in sys.meta_path if folders)
    return next(filter(None, found), None)


@functools.cache
def _source(module: str) -> str:
    """The text at the first call, which is made while the module is being imported."""
    path = getattr(_spec(module), "origin", None) or ""
    return Path(path).read_text(encoding="utf-8") if path.endswith(".py") else ""


@functools.cache
def _imports(module: str) -> tuple[str, ...]:
    statements = _TOP_LEVEL_IMPORT.findall(_source(module))
    return tuple(name for node in ast.parse("\n".join(statements)).body for name in _names(node))


def _names(node: ast.stmt) -> Iterator[str]:
    if isinstance(node, ast.Import):
        yield from (alias.name for alias in node.names)
    elif isinstance(node, ast.ImportFrom):
        yield str(node.module)
        yield from (f"{node.module}.{alias.name}" for alias in node.names)
