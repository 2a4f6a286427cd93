"""What a game may set of the searches, in its own `search.py`. Released values never change."""

from collections.abc import Callable
from typing import NamedTuple

from simcore.native import Entry
from tablesim.agents.search.playout import Playouts


class ScriptedTuning(NamedTuple):
    """For `search_v1`."""

    margin: float = 0
    end_early: Callable[[Playouts], object] = lambda playouts: None
    """Gives the playouts a value and a horizon, and returns what they need kept alive."""


class GuidedTuning(NamedTuple):
    """For `search_v2` and `search_v3`. `guided.GuidedSettings` explains most of these."""

    margin: float = 0
    window: float = 8
    trust: float = 0.1
    iterations: int = 200
    reach: float = 0
    """If not 0, the horizon is the fourth root of this times the budget, and not 2 turns."""
    rivals: int = 4
    solver: Entry | None = None
