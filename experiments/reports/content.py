"""What a report consists of.

In a table, `x_low` and `x_high` are the 95% interval of `x`, and a column's name gives its unit.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

import polars as pl

from tablesim.experiments.stats.intervals import Interval


class Unit(Enum):
    PERCENT = auto()
    POINTS = auto()
    P_VALUE = auto()
    NUMBER = auto()

    @staticmethod
    def of(column: str) -> "Unit":
        last = column.rpartition("_")[2]
        if column in ("p", "p_holm"):
            return Unit.P_VALUE
        if last in ("rate", "share", "ideal", "estimate"):
            return Unit.PERCENT
        is_points = last in ("difference", "effect", "contribution", "distance", "detectable")
        return Unit.POINTS if is_points else Unit.NUMBER


@dataclass(frozen=True)
class Table:
    name: str
    caption: str
    frame: pl.DataFrame


@dataclass(frozen=True)
class Chart:
    """`value` with its interval, against `by`: as lines if that is a number, or else as dots."""

    name: str
    title: str
    frame: pl.DataFrame
    value: str
    label: str
    by: str
    series: str | None = None
    panel: str | None = None
    marks: dict[str, float] = field(default_factory=dict)
    """Labelled lines at these values."""
    beside: str | None = None
    """A column of exact values to compare with."""


@dataclass(frozen=True)
class Section:
    title: str
    text: Sequence[str]
    charts: Sequence[Chart] = ()
    tables: Sequence[Table] = ()


@dataclass(frozen=True)
class Report:
    title: str
    answer: Sequence[str]
    sections: Sequence[Section]


def columns(name: str, interval: Interval) -> dict[str, float]:
    return dict(zip((name, f"{name}_low", f"{name}_high"), interval, strict=True))


def percent(value: float, digits: int = 1) -> str:
    return f"{value:.{digits}%}" if math.isfinite(value) else "unknown"


def points(value: float, digits: int = 1) -> str:
    return f"{100 * value:+z.{digits}f}" if math.isfinite(value) else "unknown"


def say(row: dict[str, float], name: str, digits: int = 1) -> str:
    """A row's value and interval, for a sentence."""
    value, low, high = row[name], row[f"{name}_low"], row[f"{name}_high"]
    if not math.isfinite(value):
        return "an unknown amount"
    match Unit.of(name):
        case Unit.PERCENT:
            return f"{percent(value, digits)} ({100 * low:.{digits}f} to {100 * high:.{digits}f})"
        case Unit.POINTS:
            interval = f"{points(low, digits)} to {points(high, digits)}"
            return f"{points(value, digits)} points ({interval})"
        case _:
            return f"{value:.{digits}f} ({low:.{digits}f} to {high:.{digits}f})"


def joined(words: Sequence[str], otherwise: str = "none") -> str:
    if len(words) < 2:
        return words[0] if words else otherwise
    return f"{', '.join(words[:-1])} and {words[-1]}"
