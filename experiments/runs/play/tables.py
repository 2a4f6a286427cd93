"""The optional tables of a run: `decisions`, `log`, `actions`, and its Python agents' own."""

import io
from typing import NamedTuple

import numpy as np
import polars as pl

from simcore.game import Game
from simcore.log import EVENT_SIZE
from simcore.native import address_of, dtype_of, size_of
from simcore.play.history import History
from simcore.play.lineup import Lineup, Slots, make_plan
from simcore.play.match import Match
from simcore.state import reward
from tablesim.agents.evaluating import ask_and_judge, judging_by
from tablesim.experiments.runs.play.actions import Moment, Retracing, retrace
from tablesim.experiments.runs.play.extra_rows import ACTIONS, DECISIONS, LOG, Notes
from tablesim.experiments.runs.play.frames import named, players_in
from tablesim.experiments.runs.play.job import Job, Rows

_LOG_COLUMNS = pl.Schema(
    {"event": pl.String, "seat": pl.Int8, "other": pl.Int8, "card": pl.String, "amount": pl.Int16}
)


class Encoded(NamedTuple):
    files: dict[str, bytes]
    """Parquet, by table."""
    size: int
    """The bytes that the tables took in memory."""


def encoded(job: Job, numbers: range, rows: Rows, notes: Notes) -> Encoded:
    files, size = {}, 0
    for table in notes.tables:
        if table == DECISIONS:
            frame = _decisions(job, numbers, rows, notes)
        elif table == LOG:
            frame = _log(job, numbers, notes)
        elif table == ACTIONS:
            frame = pl.DataFrame({ACTIONS: [notes.actions[number] for number in numbers]})
        else:
            columns = {"game": pl.Int64, "seat": pl.Int8, **job.tables[table]}
            frame = pl.DataFrame(notes.rows(table, numbers), columns)
        data = io.BytesIO()
        frame.write_parquet(data, compression_level=1, statistics=table not in (DECISIONS, ACTIONS))
        files[table], size = data.getvalue(), size + int(frame.estimated_size())
    return Encoded(files, size)


def decoded(table: str, stored: pl.LazyFrame, game: Game) -> pl.LazyFrame:
    if table != DECISIONS:
        return stored
    encoding = game.encoding
    return stored.with_columns(
        pl.col("observation").bin.reinterpret(
            dtype=pl.Array(pl.UInt8, size_of(encoding.observation))
        ),
        pl.col("mask").bin.reinterpret(dtype=pl.Array(pl.Int8, encoding.num_actions)),
    )


def _log(job: Job, numbers: range, notes: Notes) -> pl.DataFrame:
    logs = []
    for number in numbers:
        match = Match(job.setup, job.seed, number)
        for action in notes.actions[number]:
            match.step(action)
        logs.append(np.frombuffer(match.history.events, f"u{EVENT_SIZE}"))
    # Games repeat the same events, and each is put into words once.
    distinct, which = np.unique(np.concatenate(logs), return_inverse=True)
    events = pl.DataFrame(History(distinct.tobytes()).plain(job.setup, match.table), _LOG_COLUMNS)
    faceless = events.with_columns(pl.col("card").str.replace(":.*", ""))
    games = np.repeat(np.array(numbers, np.int64), [len(log) for log in logs])
    return faceless[which].insert_column(0, pl.Series("game", games))


def _decisions(job: Job, numbers: range, rows: Rows, notes: Notes) -> pl.DataFrame:
    trails, encoding = [notes.actions[number] for number in numbers], job.game.encoding
    lengths = np.array([len(trail) for trail in trails], np.int64)
    actions = np.frombuffer(b"".join(trails), np.uint8)
    moments = np.zeros(len(actions), dtype_of(Moment))
    observations = np.zeros((len(actions), size_of(encoding.observation)), np.uint8)
    masks = np.zeros((len(actions), encoding.num_actions), np.uint8)
    policies = [job.judge.policy(job.setup)] if job.judge else []
    plan = make_plan(job.setup, Lineup([*policies, None], [0] * len(job.game.roles)), job.seed)
    slots = Slots(job.game, plan, 1)
    work = Retracing(
        games=len(numbers),
        first_game=numbers.start,
        lengths=lengths.ctypes.data,
        actions=actions.ctypes.data,
        moments=moments.ctypes.data,
        observations=observations.ctypes.data,
        masks=masks.ctypes.data,
        observation_size=observations.shape[1],
        mask_size=masks.shape[1],
    )
    opinions = {}
    if job.judge:
        judging, found = judging_by(job.judge, job.setup, len(actions), len(job.setup.agent_names))
        work.judge, work.judging = ask_and_judge.address, address_of(judging)
        opinions = {name: array for name, array in found._asdict().items() if array is not None}
    retrace(plan, slots.address, work)
    games = np.repeat(np.arange(len(numbers)), lengths)
    seats = moments["seat"].astype(np.int8)
    players = players_in(job, numbers.start, rows)
    ends = (rows[name].astype(np.int64)[games] for name in ("outcome", "winners"))
    return pl.DataFrame(
        {
            "game": numbers.start + games,
            "step": (np.arange(len(games)) - (lengths.cumsum() - lengths)[games]).astype(np.int32),
            "seat": seats,
            "role": named(moments["role"], job.game.roles),
            "agent": named(players.indices[games, seats], players.names),
            "observation": _blobs(observations),
            "mask": _blobs(masks),
            "action": actions.astype(np.int64),
            "reward": np.asarray(reward(*ends, seats), np.int8),  # type: ignore[call-arg, arg-type]
            **opinions,
        }
    )


def _blobs(rows: Rows) -> pl.Series:
    """Parquet takes many times longer over an array's elements than over its bytes."""
    return pl.Series(rows).cast(pl.List(pl.UInt8)).cast(pl.Binary)
