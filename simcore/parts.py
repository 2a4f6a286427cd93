"""Finding a game's optional parts by their place."""

import importlib.util
from typing import Any


def part_in(package: str, path: str) -> Any:
    """What `module.inner:name` names in a package, or None if there is no such thing."""
    inner, _, name = path.partition(":")
    for step in inner.split("."):
        package += f".{step}"
        if importlib.util.find_spec(package) is None:
            return None
    return getattr(importlib.import_module(package), name, None)
