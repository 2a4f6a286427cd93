"""A run on disk: a manifest, and for each chunk a Parquet file in each table's folder.

A chunk's name has the checksum of its games and seats. Those of its optional tables are in the
metadata of its games, so that reading one table does not mean checking all.
"""

import contextlib
import functools
import hashlib
import io
import re
import zlib
from collections.abc import Iterable, Iterator, Mapping, Sequence
from pathlib import Path

import polars as pl
import pydantic

from simcore.game import Plain
from simcore.inputs.errors import InputError, folded, unknown, whole_number
from simcore.inputs.files import PathLike, replacing
from simcore.play.replay import Replay
from simcore.setup import check_game_number
from tablesim.agents.base import Agent
from tablesim.agents.seating import with_stand_ins
from tablesim.agents.text.recorded import ANSWERS, RecordedAgent
from tablesim.experiments.runs import folders, frames, tables
from tablesim.experiments.runs.chunks import Chunk
from tablesim.experiments.runs.folders import RESULT, RUNS
from tablesim.experiments.runs.job import Job
from tablesim.experiments.runs.notes import DECISIONS
from tablesim.experiments.runs.summary import Result
from tablesim.experiments.runs.swaps import SwappedSetup
from tablesim.games import game_named

GAMES, SEATS = "games", "seats"
# Its games, counted from the run's first, and the checksum of its two files.
_CHUNK_NAME = re.compile(r"(\d{13})-(\d{13})-[0-9a-f]{8}\.parquet")
_HASHES, _OPTIONAL, _SWAPPED = "agent_hashes", "optional_tables", "swapped_in"
_REPAIR = "the command that wrote it repairs it"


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
        has_games = bool(_chunks_in(folder / GAMES))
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
        for name, part in _chunks_in(self._folder / GAMES):
            fits = stop <= part.start < part.stop <= len(self._numbers)
            if fits and (chunk := self._read(name, self._numbers[part.start : part.stop])):
                kept.add(name)
                stop = part.stop
                yield chunk
        for table in (self._folder / name for name in (GAMES, SEATS, *self._optional)):
            strays = [table / name for name, _ in _chunks_in(table) if name not in kept]
            for path in (*strays, *table.glob(".*.parquet.*.tmp")):
                try:
                    path.unlink()
                except OSError as error:
                    raise InputError(f"cannot remove {path}: {error.strerror}") from None

    def _read(self, name: str, numbers: range) -> Chunk | None:
        if (data := _whole_games(self._folder, name)) is None:
            return None
        games = pl.read_parquet(data)
        if len(games) != len(numbers) or games["game"][0] != numbers.start:
            return None
        if not all(_is_whole(self._folder, table, name) for table in self._optional):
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
        metadata |= {f"{table}_checksum": _checksum(data) for table, data in chunk.files.items()}
        played = self._job, chunk.first, chunk.rows, chunk.counts
        games = self._parquet(frames.games_frame(*played), metadata)
        seats = self._parquet(frames.seats_frame(*played), metadata)
        start = chunk.first - self._numbers.start
        name = f"{start:013}-{start + len(chunk.rows):013}-{_checksum(games, seats)}.parquet"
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
        _OPTIONAL: list(optional) or None,
    }
    if isinstance(job.setup, SwappedSetup):
        identity[_SWAPPED] = job.setup.swap.card
    with folders.claiming(folder, folders.RUN, identity, (GAMES, SEATS, *optional, RESULT)):
        yield Writer(folder, job, numbers, variant, hashes, optional)


def variant_folder(study: Path, variant: str) -> Path:
    """A name that every file system takes, and that no other variant has."""
    readable = re.sub(r"[^a-z0-9_]+", "-", variant.lower())[:60].strip("-")
    return study / RUNS / f"{readable}-{hashlib.sha256(variant.encode()).hexdigest()[:8]}"


class Run:
    """Stored rows. Those of a run that was interrupted are the chunks that it finished."""

    def __init__(self, manifest: Plain, run_folders: list[Path]) -> None:
        self.manifest, self._folders = manifest, run_folders
        self._checked: set[tuple[Path, str]] = set()

    @functools.cached_property
    def games(self) -> pl.DataFrame:
        return self.scan(GAMES).collect()

    @functools.cached_property
    def seats(self) -> pl.DataFrame:
        return self.scan(SEATS).collect()

    def scan(self, table: str = GAMES) -> pl.LazyFrame:
        """`games`, `seats` or an optional table such as `decisions`, as a lazy frame."""
        if table not in (GAMES, SEATS, *self._holders):
            if table == DECISIONS:
                raise InputError("this run has no decisions; simulate --decisions stores them")
            raise unknown("table", table, (GAMES, SEATS, *self._holders))
        if not self._chunks:
            raise InputError("no game has been stored yet; the command that began the run resumes")
        runs = self._holders.get(table, self._folders)
        parts = [self._scan(run, table) for run in runs if run in self._chunks]
        if not parts:
            raise InputError(f"no game with {table} has been stored yet")
        return pl.concat(parts, how="diagonal")  # only some agents have counts

    def _scan(self, run: Path, table: str) -> pl.LazyFrame:
        files = [run / table / name for name in self._chunks[run]]
        rows = pl.scan_parquet(files, glob=False, hive_partitioning=False)
        if table in (GAMES, SEATS):
            return rows
        for name in self._chunks[run] if (run, table) not in self._checked else ():
            if not _is_whole(run, table, name):
                raise InputError(f"the chunk {name} of {run / table} is damaged; {_REPAIR}")
        self._checked.add((run, table))
        manifest = folders.read_manifest(run)
        if manifest.get("variant") is not None:
            rows = rows.select(pl.lit(manifest["variant"]).alias("variant"), pl.all())
        return tables.decoded(table, rows, game_named(manifest.get("game")))

    @functools.cached_property
    def _holders(self) -> dict[str, list[Path]]:
        """For each optional table, the runs that have it."""
        holders: dict[str, list[Path]] = {}
        for run in self._folders:
            names = folders.read_manifest(run).get(_OPTIONAL) or []
            if not isinstance(names, list) or not all(str(name).isidentifier() for name in names):
                raise InputError(
                    f"{run / folders.MANIFEST} is damaged: it has no valid {_OPTIONAL}"
                )
            for name in names:
                holders.setdefault(name, []).append(run)
        return holders

    @functools.cached_property
    def _chunks(self) -> dict[Path, list[str]]:
        return {run: names for run in self._folders if (names := _checked_chunks(run))}


def load_run(folder: PathLike, variant: str | None = None) -> Run:
    """What `simulate`, `study` or `arena` wrote. Of the last two: one variant's rows, or all."""
    path = folders.folder_path(folder)
    manifest = folders.read_manifest(path)
    if manifest["format"] != folders.RUN and variant is None:
        return Run(manifest, list(_variants(path).values()))
    path = _run_folder(path, variant)
    return Run(folders.read_manifest(path), [path])


def job_of(
    folder: PathLike, variant: str | None = None, stand_ins: Mapping[str, Agent] = {}
) -> Job:
    """The job that played a stored run, or the run of a study that `variant` names."""
    path = _run_folder(folders.folder_path(folder), variant)
    stored = folders.read_manifest(path)
    kinds: dict[str, type] = {"game": str, "env": str, "agents": str, "options": dict}
    kinds |= {"seed": int, "first_game": int, "games": int}
    for key, kind in kinds.items():
        if not isinstance(stored.get(key), kind):
            raise InputError(f"{path / folders.MANIFEST} is damaged: it has no valid {key}")
    if stored["env"] != (env := game_named(stored["game"]).env_id):
        raise InputError(f"{path} was played by {stored['env']}, whose games differ from {env}'s")
    if _SWAPPED in stored:
        raise InputError(f"the games of {path} begin with a swapped card, which no replay can hold")
    agents = with_stand_ins(stored["agents"], stand_ins)
    return Job.of(stored["game"], agents, stored["seed"], stored["options"], stored.get("position"))


def replay_of(folder: PathLike, game: int, variant: str | None = None) -> Replay:
    """One of a stored run's games, played again."""
    run = _run_folder(folders.folder_path(folder), variant)
    job, stored = job_of(run, stand_ins=_recorded_agents(run, game)), folders.read_manifest(run)
    first, last = stored["first_game"], stored["first_game"] + stored["games"] - 1
    game = whole_number("a game of this run", game, first, last)
    if _stored_digest(run, game - first) not in (None, job.play(game, 1)["digest"][0]):
        raise InputError(
            f"game {game} no longer goes as it did in {run}: an agent of {stored['agents']} has "
            "changed since, or has randomness of its own"
        )
    return job.replay(game)


def _recorded_agents(run: Path, game: int) -> dict[str, Agent]:
    """A language model is not asked again, which would cost money and give another game."""
    if not (run / ANSWERS).is_dir():
        return {}
    answers = load_run(run).scan(ANSWERS)
    rows = answers.filter(pl.col("game") == check_game_number(game)).collect().to_dicts()
    names = answers.select("agent").unique().collect()["agent"]
    return {name: RecordedAgent(name, rows) for name in names}


def _stored_digest(run: Path, index: int) -> int | None:
    for name, part in _chunks_in(run / GAMES):
        if index in part and (data := _whole_games(run, name)):
            return int(pl.read_parquet(data)["digest"][index - part.start])
    return None


def _run_folder(folder: Path, variant: str | None) -> Path:
    manifest = folders.read_manifest(folder)
    if manifest["format"] == folders.RUN:
        if variant not in (None, manifest.get("variant")):
            raise InputError(f"{folder} holds a single run, so it takes no variant")
        return folder
    variants = _variants(folder)
    if variant is None:
        what = "a study" if manifest["format"] == folders.STUDY else "an arena"
        raise InputError(f"{folder} holds {what}; name a variant: {' '.join(variants)}")
    for name in (str(variant), folded(str(variant))):
        if name in variants:
            return variants[name]
    if fuller := [name for name in variants if name.endswith(f"/{folded(str(variant))}")]:
        raise InputError(f"a variant's name begins with its agents: {' or '.join(fuller)}")
    raise unknown("variant", variant, list(variants))


def _variants(study: Path) -> dict[str, Path]:
    begun = (path for name in (folders.MANIFEST, GAMES) for path in study.glob(f"{RUNS}/*/{name}"))
    runs = sorted({path.parent for path in begun})
    return {str(folders.read_manifest(run).get("variant")): run for run in runs}


def _chunks_in(table: Path) -> list[tuple[str, range]]:
    """Each file's name, and its games counted from the run's first."""
    matches = (_CHUNK_NAME.fullmatch(path.name) for path in sorted(table.glob("*.parquet")))
    return [(match[0], range(int(match[1]), int(match[2]))) for match in matches if match]


def _checksum(*files: bytes) -> str:
    """Parquet itself reads some flipped bits as other numbers."""
    return f"{functools.reduce(lambda so_far, data: zlib.crc32(data, so_far), files, 0):08x}"


def _whole_games(run: Path, name: str) -> bytes | None:
    """A chunk's file of games, if both of its files are as they were written."""
    try:
        games, seats = ((run / table / name).read_bytes() for table in (GAMES, SEATS))
    except OSError:
        return None
    return games if name.endswith(f"-{_checksum(games, seats)}.parquet") else None


def _is_whole(run: Path, table: str, name: str) -> bool:
    """Whether an optional table's file is as it was written. The chunk's games are known to be."""
    try:
        games, data = ((run / each / name).read_bytes() for each in (GAMES, table))
    except OSError:
        return False
    return pl.read_parquet_metadata(games).get(f"{table}_checksum") == _checksum(data)


def _checked_chunks(run: Path) -> list[str]:
    chunks = _chunks_in(run / GAMES)
    for name, _ in chunks:
        if _whole_games(run, name) is None:
            raise InputError(f"the chunk {name} of {run} is damaged; {_REPAIR}")
    stored, games = sum(len(part) for _, part in chunks), folders.read_manifest(run).get("games")
    if stored != games and (run / RESULT).exists():
        raise InputError(f"{run} is damaged: it holds {stored} of its {games} games; {_REPAIR}")
    return [name for name, _ in chunks]
