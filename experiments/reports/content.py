"""What a report consists of.

In a table, `x_low` and `x_high` are the 95% interval of `x`, and a column's name gives its unit.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import Enum, auto

import polars as pl

from simcore.game import Plain
from tablesim.experiments.stats.claims import TOO_FEW, is_established
from tablesim.experiments.stats.intervals import Interval

ESTABLISHED = "established"
"""The column that `with_verdicts` adds."""


class Unit(Enum):
    PERCENT = auto()
    POINTS = auto()
    NUMBER = auto()

    @staticmethod
    def of(column: str) -> "Unit":
        last = column.rpartition("_")[2]
        if last in ("rate", "share", "ideal", "estimate", "target", "strength"):
            return Unit.PERCENT
        is_points = last in ("difference", "effect", "contribution", "distance")
        return Unit.POINTS if is_points else Unit.NUMBER


@dataclass(frozen=True)
class Table:
    name: str
    caption: str
    frame: pl.DataFrame
    hidden: Sequence[str] = ()
    """Columns that the page leaves out, since another says the same."""
    headed_as: dict[str, str] = field(default_factory=dict)
    """Columns that take another's heading here."""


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

    @property
    def shown(self) -> pl.DataFrame:
        """The rows that rest on enough games."""
        rows = self.frame.drop_nulls(self.value)
        return rows.filter(pl.col("note").ne_missing(TOO_FEW)) if "note" in rows.columns else rows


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
    """The first paragraph is the whole answer in plain words, without an interval."""
    sections: Sequence[Section]
    notices: Sequence[str] = ()
    """What a reader must know before he trusts any of it."""
    counts_games: bool = False
    """The first paragraph says how many games it rests on, so their total can follow later."""
    boxed: int = 1
    """How many paragraphs of the answer stand out."""

    @property
    def first_lines(self) -> list[str]:
        return [*self.answer[:1], *self.notices, *self.answer[1:]]


def with_verdicts(frame: pl.DataFrame) -> pl.DataFrame:
    if "p_holm" not in frame.columns:
        return frame
    verdicts = [None if row["p_holm"] is None else is_established(row) for row in frame.to_dicts()]
    return frame.with_columns(pl.Series(ESTABLISHED, verdicts, pl.Boolean))


def columns(name: str, interval: Interval) -> dict[str, float]:
    return dict(zip((name, f"{name}_low", f"{name}_high"), interval, strict=True))


def interval_in(row: Plain, name: str) -> Interval:
    return Interval(row[name], row[f"{name}_low"], row[f"{name}_high"])
