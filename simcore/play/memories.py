"""What agents keep during one game. Several may be asked for one seat, and each has its own."""

import copy
from collections.abc import Callable
from typing import Any, NamedTuple, Self, TypeVar

T = TypeVar("T")


class Owner(NamedTuple):
    name: str = ""
    sources: tuple[object, ...] = ()
    """What tells it from others of its name, by identity: a user's function or object."""


_Key = tuple[Any, ...]
"""The seat, the owner's name, and the ids of its sources."""


class Memories:
    """A pickle or a deep copy leaves the owners out, since they may be copied beside it or not.

    There, an owner takes over what was kept under its identity, or else under its name.
    """

    def __init__(self) -> None:
        self._kept: dict[_Key, Any] = {}
        self._owners: dict[_Key, Owner] = {}  # alive, so that nothing else gets their ids

    def __getstate__(self) -> dict[str, Any]:
        return {"_kept": self._kept, "_owners": {}}

    def of(self, owner: Owner, seat: int, make: Callable[[], T]) -> T:
        key = (seat, owner.name, *map(id, owner.sources))
        if key not in self._kept:
            left = [old for old in self._kept if old[:2] == key[:2] and old not in self._owners]
            self._kept[key] = self._kept.pop(left[0]) if left else make()
        self._owners[key] = owner
        kept: T = self._kept[key]
        return kept

    def clone(self) -> Self:
        """An independent copy, for the same owners."""
        twin = copy.deepcopy(self)
        twin._owners = dict(self._owners)
        return twin

    def keep_only(self, seat: int) -> None:
        self._kept = {key: kept for key, kept in self._kept.items() if key[0] == seat}
