"""A run on disk: a manifest, and for each chunk a Parquet file of games and one of seats."""

import contextlib
import functools
import hashlib
import io
import re
from collections.abc import Iterator
from pathlib import Path

import polars as pl

from simcore.errors import InputError, folded, unknown
from simcore.files import PathLike, replacing
from simcore.game import Plain
from tablesim.experiments.runs import folders, frames
from tablesim.experiments.runs.chunks import Chunk
from tablesim.experiments.runs.job import Job
from tablesim.experiments.runs.summary import Result
from tablesim.games import game_named

GAMES, SEATS, RESULT, RUNS = "games", "seats", "result.json", "runs"
_CHUNK_NAME = re.compile(r"(\d{13})-(\d{13})\.parquet")
_DAMAGE = (OSError, KeyError, ValueError, pl.exceptions.PolarsError, pl.exceptions.PanicException)


class Writer:
    """A chunk is finished once its file of games, which is written last, is there."""

    def __init__(self, folder: Path, job: Job, numbers: range, variant: str | None) -> None:
        self._folder, self._job, self._numbers, self._variant = folder, job, numbers, variant

    def finished(self) -> Iterator[Chunk]:
        """The whole chunks. What is left of others is removed, so that they are played again."""
        kept, stop = set(), 0
        for name, part in _chunks_in(self._folder / GAMES):
            fits = stop <= part.start < part.stop <= len(self._numbers)
            if fits and (chunk := self._read(name, self._numbers[part.start : part.stop])):
                kept.add(name)
                stop = part.stop
                yield chunk
        for table in (self._folder / GAMES, self._folder / SEATS):
            strays = [table / name for name, _ in _chunks_in(table) if name not in kept]
            for path in (*strays, *table.glob(".*.parquet.*.tmp")):
                path.unlink()

    def _read(self, name: str, numbers: range) -> Chunk | None:
        try:
            data = (self._folder / GAMES / name).read_bytes()
            games, seats = pl.read_parquet(data), _scan([self._folder / SEATS / name]).collect()
            seconds = float(pl.read_parquet_metadata(data)["seconds"])
            rows = frames.rows_of(self._job.game, games)
        except _DAMAGE:
            return None
        is_whole = (
            len(games) == len(numbers)
            and len(seats) == len(numbers) * len(self._job.setup.agent_names)
            and games["game"][0] == seats["game"][0] == numbers.start
        )
        return Chunk(numbers.start, rows, seconds) if is_whole else None

    def add(self, chunk: Chunk) -> None:
        start = chunk.first - self._numbers.start
        name = f"{start:013}-{start + len(chunk.rows):013}.parquet"
        for table, frame_of in ((SEATS, frames.seats_frame), (GAMES, frames.games_frame)):
            frame = frame_of(self._job, chunk.first, chunk.rows)
            if self._variant is not None:
                frame = frame.select(pl.lit(self._variant).alias("variant"), pl.all())
            data = io.BytesIO()  # so that a full disk is Python's OSError
            frame.write_parquet(data, metadata={"seconds": repr(chunk.seconds)})
            with replacing(self._folder / table / name) as draft:
                draft.write_bytes(data.getbuffer())

    def finish(self, result: Result) -> None:
        folders.write_json(self._folder / RESULT, result.to_dict())


@contextlib.contextmanager
def writing(folder: Path, job: Job, numbers: range, variant: str | None) -> Iterator[Writer]:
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
    }
    with folders.claiming(folder, folders.RUN, identity, (GAMES, SEATS, RESULT)):
        yield Writer(folder, job, numbers, variant)


def variant_folder(study: Path, variant: str) -> Path:
    """A name that every file system takes, and that no other variant has."""
    readable = re.sub(r"[^a-z0-9_]+", "-", variant.lower())[:60].strip("-")
    return study / RUNS / f"{readable}-{hashlib.sha256(variant.encode()).hexdigest()[:8]}"


class Run:
    """Stored rows. Those of a run that was interrupted are the chunks that it finished."""

    def __init__(self, manifest: Plain, run_folders: list[Path]) -> None:
        self.manifest, self._folders = manifest, run_folders

    @functools.cached_property
    def games(self) -> pl.DataFrame:
        return self._collect(GAMES)

    @functools.cached_property
    def seats(self) -> pl.DataFrame:
        return self._collect(SEATS)

    def scan(self, table: str = GAMES) -> pl.LazyFrame:
        """`games` or `seats` as a lazy frame, for a run that is larger than memory."""
        if table not in (GAMES, SEATS):
            raise unknown("table", table, (GAMES, SEATS))
        files = [run / table / name for run in self._folders for name, _ in _chunks_in(run / GAMES)]
        if not files:
            raise InputError("no game has been stored yet; the command that began the run resumes")
        return _scan(files)

    def _collect(self, table: str) -> pl.DataFrame:
        lazy = self.scan(table)
        try:
            return lazy.collect()
        except _DAMAGE as error:
            raise InputError(
                f"a file of {table} is damaged ({str(error).splitlines()[0]}); "
                "the command that wrote it repairs it"
            ) from None


def load_run(folder: PathLike, variant: str | None = None) -> Run:
    """What `simulate` or `study` wrote. Of a study: one variant's rows, or those of all."""
    path = folders.folder_path(folder)
    manifest = folders.read_manifest(path)
    if manifest["format"] == folders.STUDY and variant is None:
        return Run(manifest, list(_variants(path).values()))
    path = _run_folder(path, variant)
    return Run(folders.read_manifest(path), [path])


def job_of(folder: PathLike, variant: str | None = None) -> Job:
    """The job that played a stored run, or the run of a study that `variant` names."""
    path = _run_folder(folders.folder_path(folder), variant)
    stored = folders.read_manifest(path)
    kinds = {"game": str, "env": str, "agents": str, "seed": int, "options": dict}
    for key, kind in kinds.items():
        if not isinstance(stored.get(key), kind):
            raise InputError(f"{path / folders.MANIFEST} is damaged: it has no valid {key}")
    if stored["env"] != (env := game_named(stored["game"]).env_id):
        raise InputError(f"{path} was played by {stored['env']}, whose games differ from {env}'s")
    return Job.of(
        stored["game"], stored["agents"], stored["seed"], stored["options"], stored.get("position")
    )


def _run_folder(folder: Path, variant: str | None) -> Path:
    manifest = folders.read_manifest(folder)
    if manifest["format"] == folders.RUN:
        if variant not in (None, manifest.get("variant")):
            raise InputError(f"{folder} holds a single run, so it takes no variant")
        return folder
    variants = _variants(folder)
    if variant is None:
        raise InputError(f"{folder} holds a study; name a variant: {' '.join(variants)}")
    for name in (variant, folded(str(variant))):
        if name in variants:
            return variants[name]
    raise unknown("variant", variant, list(variants))


def _variants(study: Path) -> dict[str, Path]:
    runs = sorted(path.parent for path in (study / RUNS).glob(f"*/{folders.MANIFEST}"))
    return {str(folders.read_manifest(run).get("variant")): run for run in runs}


def _chunks_in(table: Path) -> list[tuple[str, range]]:
    """Each file's name, and its games counted from the run's first."""
    matches = (_CHUNK_NAME.fullmatch(path.name) for path in sorted(table.glob("*.parquet")))
    return [(match[0], range(int(match[1]), int(match[2]))) for match in matches if match]


def _scan(files: list[Path]) -> pl.LazyFrame:
    return pl.scan_parquet(files, glob=False, hive_partitioning=False)
