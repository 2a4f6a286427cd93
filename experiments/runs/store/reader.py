"""`load_run`: reading the rows of a run, or of a folder of runs."""

import functools
import itertools
from pathlib import Path

import polars as pl

from simcore.game import Plain
from simcore.inputs.errors import InputError, folded, unknown
from simcore.inputs.files import PathLike
from tablesim.experiments.runs.play import tables
from tablesim.experiments.runs.play.extra_rows import DECISIONS, LOG
from tablesim.experiments.runs.store import folders
from tablesim.experiments.runs.store.folders import RESULT, RUNS
from tablesim.experiments.runs.store.layout import (
    GAMES,
    OPTIONAL_TABLES,
    SEATS,
    chunks_in,
    is_whole,
    whole_games,
)
from tablesim.games import game_named

_REPAIR = "the command that wrote it repairs it"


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
            if table in (DECISIONS, LOG):
                raise InputError(f"this run has no {table}; simulate --{table} stores that table")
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
        if table == GAMES:  # a release may add columns to a run that an earlier one began
            alike = [list(group) for _, group in itertools.groupby(files, _columns_of)]
        else:
            alike = [files]
        parts = [pl.scan_parquet(each, glob=False, hive_partitioning=False) for each in alike]
        rows = pl.concat(parts, how="diagonal")
        if table in (GAMES, SEATS):
            return rows
        for name in self._chunks[run] if (run, table) not in self._checked else ():
            if not is_whole(run, table, name):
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
            names = folders.read_manifest(run).get(OPTIONAL_TABLES) or []
            if not isinstance(names, list) or not all(str(name).isidentifier() for name in names):
                raise InputError(
                    f"{run / folders.MANIFEST} is damaged: it has no valid {OPTIONAL_TABLES}"
                )
            for name in names:
                holders.setdefault(name, []).append(run)
        return holders

    @functools.cached_property
    def _chunks(self) -> dict[Path, list[str]]:
        return {run: names for run in self._folders if (names := _checked_chunks(run))}


@functools.lru_cache(maxsize=4096)
def _columns_of(chunk: Path) -> list[str]:
    """Its name has its checksum, so it never changes."""
    return list(pl.read_parquet_schema(chunk.read_bytes()))


def load_run(folder: PathLike, variant: str | None = None) -> Run:
    """What a command stored in `out`. Of a folder of runs: one variant's rows, or all."""
    path = folders.folder_path(folder)
    manifest = folders.read_manifest(path)
    if manifest["format"] != folders.RUN and variant is None:
        return Run(manifest, list(_variants(path).values()))
    path = run_folder(path, variant)
    return Run(folders.read_manifest(path), [path])


def run_folder(folder: Path, variant: str | None) -> Path:
    manifest = folders.read_manifest(folder)
    if manifest["format"] == folders.RUN:
        if variant not in (None, manifest.get("variant")):
            raise InputError(f"{folder} holds a single run, so it takes no variant")
        return folder
    variants = _variants(folder)
    if variant is None:
        what = "a study" if manifest["format"] == folders.STUDY else "several runs"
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


def _checked_chunks(run: Path) -> list[str]:
    chunks = chunks_in(run / GAMES)
    for name, _ in chunks:
        if whole_games(run, name) is None:
            raise InputError(f"the chunk {name} of {run} is damaged; {_REPAIR}")
    stored, games = sum(len(part) for _, part in chunks), folders.read_manifest(run).get("games")
    if stored != games and (run / RESULT).exists():
        raise InputError(f"{run} is damaged: it holds {stored} of its {games} games; {_REPAIR}")
    return [name for name, _ in chunks]
