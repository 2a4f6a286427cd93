"""Writing a run chunk by chunk, and going on with one that was begun."""

import contextlib
import io
import threading
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

import polars as pl

from simcore.inputs.errors import InputError
from simcore.inputs.files import replacing
from tablesim.agents.replies import Paid, Replies
from tablesim.experiments.runs.play import frames
from tablesim.experiments.runs.play.chunks import Chunk
from tablesim.experiments.runs.play.extra_rows import ACTIONS
from tablesim.experiments.runs.play.job import Job
from tablesim.experiments.runs.play.summary import Result
from tablesim.experiments.runs.play.swaps import SwappedSetup
from tablesim.experiments.runs.store import folders, kept_replies, players
from tablesim.experiments.runs.store.folders import RESULT
from tablesim.experiments.runs.store.layout import (
    GAMES,
    OPTIONAL_TABLES,
    SEATS,
    SWAPPED_IN,
    checksum,
    chunk_name,
    chunks_in,
    is_whole,
    whole_games,
)


class Writer:
    """A chunk is finished once its file of games, which is written last, is there."""

    def __init__(
        self,
        folder: Path,
        job: Job,
        numbers: range,
        variant: str | None,
        optional: Sequence[str],
        check_lock: Callable[[], None],
    ) -> None:
        self._folder, self._job, self._numbers, self._variant = folder, job, numbers, variant
        self._optional, self._check_lock, self._lock = [*optional], check_lock, threading.Lock()
        self._unsigned: list[str] | None = None
        self._is_begun = bool(chunks_in(folder / GAMES)) or any(kept_replies.read(folder))

    def doubtful_agents(self) -> tuple[list[str], list[str]]:
        """Those that are not what played the stored games, and those of which nobody can tell."""
        return players.doubtful(self._folder, self._job) if self._is_begun else ([], [])

    def accept(self, changed: list[str]) -> None:
        """The job's agents go on. A changed one is noted only once it has played."""
        self._unsigned = changed
        if not changed:
            self._sign()

    def _sign(self) -> None:
        with self._lock:
            self._check_lock()
            if self._unsigned is not None:
                players.sign(self._folder, self._job, self._unsigned, self._is_begun)
            self._unsigned = None

    def replies(self, gaps: list[range], on_cluster: Callable[[str], list[Paid]] | None) -> Replies:
        """Those that were kept for these games. New ones are kept too."""
        if not self._is_begun:
            kept_replies.remove(self._folder)

        def keep(paid: Paid) -> None:
            kept_replies.append(self._folder, replies.topic, [paid])
            self._sign()

        known = kept_replies.read(self._folder, on_cluster)
        replies = Replies(keep, (paid for paid in known if any(paid[0] in gap for gap in gaps)))
        kept_replies.append(self._folder, replies.topic, [])
        return replies

    def finished(self) -> Iterator[Chunk]:
        """The whole chunks. What is left of others is removed, so that they are played again."""
        kept, stop = set(), 0
        for name, part in chunks_in(self._folder / GAMES):
            fits = stop <= part.start < part.stop <= len(self._numbers)
            if fits and (chunk := self._read(name, self._numbers[part.start : part.stop])):
                kept.add(name)
                stop = part.stop
                yield chunk
        for table in (self._folder / name for name in (GAMES, SEATS, ACTIONS, *self._optional)):
            strays = [table / name for name, _ in chunks_in(table) if name not in kept]
            for path in (*strays, *table.glob(".*.parquet.*.tmp")):
                try:
                    path.unlink()
                except OSError as error:
                    raise InputError(f"cannot remove {path}: {error.strerror}") from None

    def _read(self, name: str, numbers: range) -> Chunk | None:
        if (data := whole_games(self._folder, name)) is None:
            return None
        games = pl.read_parquet(data)
        if len(games) != len(numbers) or games["game"][0] != numbers.start:
            return None
        metadata = pl.read_parquet_metadata(data)
        tables = [*self._optional, *[ACTIONS] * (f"{ACTIONS}_checksum" in metadata)]
        if not all(is_whole(self._folder, table, name) for table in tables):
            return None
        counts = {}
        if self._job.counts:
            seats = pl.read_parquet((self._folder / SEATS / name).read_bytes())
            counts = frames.counts_of(self._job, seats)
        rows = frames.rows_of(self._job, games)
        has_effects = self._job.effects_in(rows).keys() <= set(games.columns)
        return Chunk(
            numbers.start, rows, float(metadata["seconds"]), counts, has_effects=has_effects
        )

    def add(self, chunk: Chunk) -> None:
        try:
            self._write(chunk)
        except KeyboardInterrupt:  # its games are finished work
            self._write(chunk)
            raise

    def _write(self, chunk: Chunk) -> None:
        self._sign()
        metadata = {"seconds": repr(chunk.seconds)}
        metadata |= {f"{table}_checksum": checksum(data) for table, data in chunk.files.items()}
        played = self._job, chunk.first, chunk.rows, chunk.counts
        games = self._parquet(frames.games_frame(*played), metadata)
        seats = self._parquet(frames.seats_frame(*played), metadata)
        start = chunk.first - self._numbers.start
        name = chunk_name(range(start, start + len(chunk.rows)), games, seats)
        for table, data in (*chunk.files.items(), (SEATS, seats), (GAMES, games)):
            with replacing(self._folder / table / name) as draft:
                draft.write_bytes(data)

    def _parquet(self, frame: pl.DataFrame, metadata: dict[str, str]) -> bytes:
        if self._variant is not None:
            frame = frame.select(pl.lit(self._variant).alias("variant"), pl.all())
        data = io.BytesIO()  # so that a full disk is Python's OSError
        frame.write_parquet(data, metadata=metadata)
        return data.getvalue()

    def finish(self, result: Result) -> None:
        self._check_lock()
        folders.write_json(self._folder / RESULT, result.to_dict())
        kept_replies.remove(self._folder)  # the table of prompts has them all now


@contextlib.contextmanager
def writing(
    folder: Path,
    job: Job,
    numbers: range,
    variant: str | None,
    optional: Sequence[str],
) -> Iterator[Writer]:
    identity = {
        "variant": variant,
        "game": job.game.id,
        "env": job.game.env_id,
        "options": job.setup.options.plain(),
        "position": job.setup.position,
        "agents": players.spec_in(folder, job),
        "seed": job.seed,
        "first_game": numbers.start,
        "games": len(numbers),
        OPTIONAL_TABLES: list(optional) or None,
        "evaluate": job.judge and {"agent": job.judge.name, "weights": job.judge.content()},
    }
    if isinstance(job.setup, SwappedSetup):
        identity[SWAPPED_IN] = job.setup.swap.card
    outputs = (GAMES, SEATS, ACTIONS, kept_replies.FOLDER, *optional, RESULT)
    with folders.claiming(folder, folders.RUN, identity, outputs) as check_lock:
        yield Writer(folder, job, numbers, variant, optional, check_lock)
