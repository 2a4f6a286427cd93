"""Writing a run chunk by chunk, and going on with one that was begun."""

import contextlib
import io
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

import polars as pl
import pydantic

from simcore.inputs.errors import InputError
from simcore.inputs.files import replacing
from tablesim.experiments.runs.play import frames
from tablesim.experiments.runs.play.chunks import Chunk
from tablesim.experiments.runs.play.job import Job
from tablesim.experiments.runs.play.summary import Result
from tablesim.experiments.runs.play.swaps import SwappedSetup
from tablesim.experiments.runs.store import folders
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

_HASHES = "agent_hashes"


class Writer:
    """A chunk is finished once its file of games, which is written last, is there."""

    def __init__(
        self,
        folder: Path,
        job: Job,
        numbers: range,
        variant: str | None,
        hashes: Mapping[str, str],
        optional: Sequence[str],
    ) -> None:
        self._optional = optional
        self._folder, self._job, self._numbers, self._variant = folder, job, numbers, variant
        self._hashes, self._is_signed = hashes, False
        has_games = bool(chunks_in(folder / GAMES))
        self._played_by = _stored_hashes(folder, hashes) if has_games else {}

    def changed_agents(self) -> list[str]:
        """Those that played some of the stored games with another content than they have now."""
        return [
            name
            for name, now in self._hashes.items()
            if set(self._played_by.get(name, ())) - {now, None}
        ]

    def _sign(self) -> None:
        """Before the first new chunk, so that the manifest lists only what has played."""
        played_by = {
            name: list(dict.fromkeys([*self._played_by.get(name, ()), now]))
            for name, now in self._hashes.items()
        }
        manifest = folders.read_manifest(self._folder) | {_HASHES: played_by}
        folders.write_json(self._folder / folders.MANIFEST, manifest)
        self._is_signed = True

    def finished(self) -> Iterator[Chunk]:
        """The whole chunks. What is left of others is removed, so that they are played again."""
        kept, stop = set(), 0
        for name, part in chunks_in(self._folder / GAMES):
            fits = stop <= part.start < part.stop <= len(self._numbers)
            if fits and (chunk := self._read(name, self._numbers[part.start : part.stop])):
                kept.add(name)
                stop = part.stop
                yield chunk
        for table in (self._folder / name for name in (GAMES, SEATS, *self._optional)):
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
        if not all(is_whole(self._folder, table, name) for table in self._optional):
            return None
        counts = {}
        if self._job.counts:
            seats = pl.read_parquet((self._folder / SEATS / name).read_bytes())
            counts = frames.counts_of(self._job, seats)
        seconds = float(pl.read_parquet_metadata(data)["seconds"])
        return Chunk(numbers.start, frames.rows_of(self._job.game, games), seconds, counts)

    def add(self, chunk: Chunk) -> None:
        try:
            self._write(chunk)
        except KeyboardInterrupt:  # its games are finished work
            self._write(chunk)
            raise

    def _write(self, chunk: Chunk) -> None:
        if self._hashes and not self._is_signed:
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
        folders.write_json(self._folder / RESULT, result.to_dict())


def _stored_hashes(run: Path, names: Iterable[str]) -> dict[str, list[str | None]]:
    """For each agent, those of all the contents that have played. None is one that is unknown."""
    stored = folders.read_manifest(run).get(_HASHES, {name: [None] for name in names})
    try:
        return pydantic.TypeAdapter(dict[str, list[str | None]]).validate_python(stored)
    except pydantic.ValidationError:
        raise InputError(
            f"{run / folders.MANIFEST} is damaged: it has no valid {_HASHES}"
        ) from None


@contextlib.contextmanager
def writing(
    folder: Path,
    job: Job,
    numbers: range,
    variant: str | None,
    hashes: Mapping[str, str],
    optional: Sequence[str],
) -> Iterator[Writer]:
    identity = {
        "variant": variant,
        "game": job.game.id,
        "env": job.game.env_id,
        "options": job.setup.options.plain(),
        "position": job.setup.position,
        "agents": job.seating.name,
        "seed": job.seed,
        "first_game": numbers.start,
        "games": len(numbers),
        OPTIONAL_TABLES: list(optional) or None,
    }
    if isinstance(job.setup, SwappedSetup):
        identity[SWAPPED_IN] = job.setup.swap.card
    with folders.claiming(folder, folders.RUN, identity, (GAMES, SEATS, *optional, RESULT)):
        yield Writer(folder, job, numbers, variant, hashes, optional)
