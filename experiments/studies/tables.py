"""From samples to rows, and from a study's rows to tables whose tests allow for each other."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import polars as pl

from simcore.game import Game, Plain
from tablesim.experiments.reports.content import columns
from tablesim.experiments.stats import claims
from tablesim.experiments.stats.estimates import FEWEST_GAMES, Difference, paired_difference
from tablesim.experiments.studies.runs import Sample

Rows = dict[str, list[Plain]]
Tables = Mapping[str, pl.DataFrame]
LADDER = "ladder"
_LAST = ("p", "p_holm", "verdict", "note")


def noted(games: int, *samples: Sample) -> Plain:
    """What a row says of itself, if it can establish nothing. It is about wins in `samples`."""
    if games < FEWEST_GAMES:
        return {"note": claims.TOO_FEW}
    is_open = any(sample.unfinished > claims.MOST_UNFINISHED for sample in samples)
    return {"note": claims.UNFINISHED} if is_open else {}


def tested(name: str, difference: Difference, games: int, *samples: Sample) -> Plain:
    interval, p = claims.allowing_for(difference, sum(sample.unfinished for sample in samples))
    note = noted(games, *samples)
    return {**columns(name, interval), "p": None if note else p, **note}


def outcome_row(sample: Sample, outcome: str, baseline: Sample | None = None) -> Plain:
    """The outcome's rate, and its difference from a baseline in the deals that both have."""
    row = {"outcome": outcome, **columns("rate", sample.rate(outcome))}
    if baseline is not None and baseline is not sample:
        games = min(sample.games, baseline.games)
        change = paired_difference(sample.won(outcome)[:games], baseline.won(outcome)[:games])
        row |= tested("difference", change, games, sample, baseline)
    counts = {"games": sample.games, "truncated": sample.result.truncated}
    return row | counts | noted(sample.games, sample)


def telling_outcomes(game: Game) -> Sequence[str]:
    """Of two, one tells all."""
    return game.outcomes[:1] if len(game.outcomes) == 2 else game.outcomes


def tables_of(rows: Rows, main: Sequence[str]) -> Tables:
    """`main` names the tables that answer the study's question."""
    others = [name for name in rows if name not in (*main, LADDER)]
    claims.correct((row for name in main for row in rows[name]), claims.MAIN_SHARE)
    for family in ([LADDER], others):
        claims.correct((row for name in family for row in rows[name]), claims.OTHER_SHARE)
    return {name: frame_of(table) for name, table in rows.items()}


def frame_of(rows: Iterable[Plain]) -> pl.DataFrame:
    rows = list(rows)
    fullest = sorted(rows, key=lambda row: -len(row.keys() - {"note"}))
    names = list(dict.fromkeys(name for row in fullest for name in row))
    names.sort(key=lambda name: _LAST.index(name) if name in _LAST else -1)
    frame = pl.DataFrame({name: [row.get(name) for row in rows] for name in names}, strict=False)
    return frame.with_columns(pl.col("^p(_holm)?$").cast(pl.Float64))


def where(frame: pl.DataFrame, **values: Any) -> list[Plain]:
    return frame.filter(**values).to_dicts()


def only(frame: pl.DataFrame, **values: Any) -> Plain:
    (row,) = where(frame, **values)
    return row
