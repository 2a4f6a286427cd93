"""An observation layout and its action list. Once released, an encoding never changes."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from simcore.native import Entry, Record

V0 = "v0"
"""What envs show and agents read, unless they name another encoding."""


@dataclass(frozen=True)
class Encoding:
    name: str
    observation: type[Record]
    full_state: type[Record]
    observe: Entry
    """(view, seat, out): fill an observation."""
    observe_all: Entry
    """(table, out): fill a full state."""
    num_actions: int
    action_names: Callable[[Any], list[str]]
    """(options): a name for each action."""
