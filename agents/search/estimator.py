"""What lets a playout stop early."""

from dataclasses import dataclass

from simcore.native import Entry, Record


@dataclass(frozen=True)
class Estimator:
    estimate: Entry
    """(table, seat, model): the seat's chance of winning, out of `WIN`, as a turn begins."""
    model: Record
    turn_offset: int
    """Of the table's byte that says whose turn it is."""
    horizon: int
    """How many turns begin before a playout stops."""
