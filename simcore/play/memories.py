"""What agents keep during one game. Several may be asked for one seat, and each has its own."""

import copy
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple, Self, TypeVar

from simcore.inputs.errors import InputError

T = TypeVar("T")


class Owner(NamedTuple):
    name: str = ""
    sources: tuple[object, ...] = ()
    """What tells it from others of its name, by identity: a user's function or object."""


@dataclass(frozen=True)
class Identity:
    """An owner as a key. Pickles and deep copies lack its sources, which may be copied too."""

    name: str
    ids: tuple[int, ...]
    sources: tuple[object, ...] | None = field(default=None, compare=False)
    """They are kept alive, so that nothing else gets their ids."""

    @classmethod
    def of(cls, owner: Owner) -> Self:
        return cls(owner.name, tuple(map(id, owner.sources)), owner.sources)

    def __reduce__(self) -> tuple[Any, ...]:
        return Identity, (self.name, self.ids)

    def among(self, kept: Mapping["Identity", Any]) -> "Identity | None":
        """Its own key; or else the one key of its name that was copied without its sources."""
        if self in kept:
            return self
        left = [old for old in kept if old.name == self.name and old.sources is None]
        if len(left) > 1 and not all(getattr(kept[old], "is_blank", False) for old in left):
            raise InputError(
                f"this copy of a game has the memories of {len(left)} agents named {self.name}, "
                "and cannot tell which is asking; set a different name on each make_agent(...)"
            )
        return left[0] if len(left) == 1 else None


class Memories:
    def __init__(self) -> None:
        self._kept: dict[int, dict[Identity, Any]] = {}
        self._found: dict[tuple[Any, ...], Any] = {}
        """The same by plain keys, which are quicker. `_kept` keeps their ids alive."""

    def __getstate__(self) -> dict[str, Any]:
        return {"_kept": self._kept, "_found": {}}

    def of(self, owner: Owner, seat: int, make: Callable[[], T]) -> T:
        key = (seat, owner.name, *map(id, owner.sources))
        if key not in self._found:
            identity, kept = Identity.of(owner), self._kept.setdefault(seat, {})
            old = identity.among(kept)
            self._found[key] = kept[identity] = make() if old is None else kept.pop(old)
        memory: T = self._found[key]
        return memory

    def clone(self) -> Self:
        """An independent copy, for the same owners."""
        return copy.deepcopy(self, {id(key): key for kept in self._kept.values() for key in kept})

    def keep_only(self, seat: int) -> None:
        self._kept, self._found = {seat: self._kept.get(seat, {})}, {}
