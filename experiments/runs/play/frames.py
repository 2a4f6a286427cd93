"""Rows as Polars frames: one line for each game, and one for each seat."""

from collections.abc import Iterator, Sequence
from typing import Any, get_args

import numpy as np
import numpy.typing as npt
import polars as pl

from simcore.game import Game
from simcore.native import Id
from simcore.play.lineup import row_dtype
from simcore.state import TRUNCATED
from tablesim.agents.mixing import Mix
from tablesim.agents.seating import Players
from tablesim.experiments.runs.play.extra_rows import Counts
from tablesim.experiments.runs.play.job import Job, Rows


def games_frame(job: Job, first: int, rows: Rows, counts: Counts) -> pl.DataFrame:
    outcomes = job.game.outcomes
    outcome = np.where(rows["outcome"] == TRUNCATED, len(outcomes), rows["outcome"])
    return pl.DataFrame(
        {
            "game": first + np.arange(len(rows)),
            "outcome": named(outcome, [*outcomes, "truncated"]),
            "decisions": _counts(rows["decisions"]),
            **{name: _counts(values) for name, values in _tally_columns(job.game, rows)},
            **{name: _counts(values) for name, values in job.effects_in(rows).items()},
            **{name: by_seat.sum(axis=1) for name, by_seat in counts.items()},
            "digest": np.ascontiguousarray(rows["digest"]),
        }
    )


def seats_frame(job: Job, first: int, rows: Rows, counts: Counts) -> pl.DataFrame:
    seats = np.arange(len(job.setup.agent_names), dtype=np.int8)
    columns: dict[str, Any] = {
        "game": np.repeat(first + np.arange(len(rows)), len(seats)),
        "seat": np.tile(seats, len(rows)),
        "role": named(rows["roles"][:, seats].ravel(), job.game.roles),
        "won": (rows["winners"][:, None] >> seats & 1).astype(bool).ravel(),
    }
    if any(isinstance(agent, Mix) for agent in job.seating.agents):
        players = players_in(job, first, rows)
        columns["agent"] = named(players.indices.ravel(), players.names)
    if by_seat := job.game.tally.__annotations__.get("seats"):
        record = get_args(get_args(by_seat)[0])[0]
        for name, annotation in record.__annotations__.items():
            values = rows["tally"]["seats"][name][:, seats].ravel()
            ids = _ids_in(annotation) + job.setup.options.ids_beyond(get_args(annotation)[-1])
            columns[name] = named(values, ids) if ids else _counts(values)
    return pl.DataFrame(columns | {name: each.ravel() for name, each in counts.items()})


def players_in(job: Job, first: int, rows: Rows) -> Players:
    roles = rows["roles"][:, : len(job.setup.agent_names)]
    return job.seating.players(job.seed, range(first, first + len(rows)), roles)


def counts_of(job: Job, seats: pl.DataFrame) -> Counts:
    """Back from a `seats_frame`."""
    width = len(job.setup.agent_names)
    return {name: seats[name].to_numpy().reshape(-1, width) for name in job.counts}


def rows_of(job: Job, games: pl.DataFrame) -> Rows:
    """Back from a `games_frame`, as far as a `Summary` reads rows."""
    game = job.game
    rows = np.zeros(len(games), row_dtype(game))
    codes = {id: code for code, id in enumerate(game.outcomes)} | {"truncated": TRUNCATED}
    rows["outcome"] = games["outcome"].replace_strict(codes).to_numpy()
    for name in ("decisions", "digest"):
        rows[name] = games[name].to_numpy()
    for name, values in _tally_columns(game, rows):
        values[:] = games[name].to_numpy()
    for name, values in job.effects_in(rows).items():
        values[:] = games[name].to_numpy() if name in games.columns else 0
    return rows


def _tally_columns(game: Game, rows: Rows) -> Iterator[tuple[str, npt.NDArray[Any]]]:
    """Views of the tally's numbers. An array gives a column for each entry."""
    for name, annotation in game.tally.__annotations__.items():
        values = rows["tally"][name]
        if values.dtype.names:
            continue
        if values.ndim == 1:
            yield name, values
        else:
            for index, label in enumerate(_ids_in(annotation) or range(values.shape[1])):
                yield f"{name}_{label}", values[:, index]


def _ids_in(annotation: Any) -> list[str]:
    last = get_args(annotation)[-1]
    return last.ids() if isinstance(last, type) and issubclass(last, Id) else []


def _counts(values: npt.NDArray[Any]) -> npt.NDArray[np.int32]:
    return values.astype(np.int32)


def named(codes: npt.NDArray[Any], ids: Sequence[str]) -> pl.Series:
    return pl.Series(list(ids), dtype=pl.String).gather(codes.astype(np.uint32))
