"""What a game's scripted agent consists of. Search builds on the same parts."""

from collections.abc import Mapping
from dataclasses import dataclass

from simcore.native import Entry, Record


@dataclass(frozen=True)
class Script:
    act: Entry
    """A policy whose parameters are `weights`. It has no memory, so it can join at any point."""
    weights: type[Record]
    defaults: Mapping[str, float]
    """A value for each field of `weights`."""
    guess_roles: Entry | None = None
    """(view, weights, stream): write into a view's hidden roles a sample that fits the evidence."""
