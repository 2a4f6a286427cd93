"""An observation layout and its action list. Once released, an encoding never changes."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from simcore.native import Entry, Record
from simcore.state import MAX_ACTIONS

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
    event_names: Sequence[str]
    show_event: Entry
    """(table, event): rewrite an event for the vector env. The kind NOBODY hides it."""
    num_actions: int
    action_names: Callable[[Any], list[str]]
    """(options): a name for each action."""

    def __post_init__(self) -> None:
        assert self.num_actions <= MAX_ACTIONS, "the legal actions are two words"
