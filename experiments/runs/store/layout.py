"""A run on disk: a manifest, and for each chunk a Parquet file in each table's folder.

A chunk's name has the checksum of its games and seats. Those of its optional tables are in the
metadata of its games, so that reading one table does not mean checking all.
"""

import functools
import hashlib
import re
import zlib
from pathlib import Path

import polars as pl

from tablesim.experiments.runs.store.folders import RUNS

GAMES, SEATS = "games", "seats"
OPTIONAL_TABLES, SWAPPED_IN = "optional_tables", "swapped_in"  # keys of the manifest
_CHUNK_NAME = re.compile(r"(\d{13})-(\d{13})-[0-9a-f]{8}\.parquet")


def variant_folder(study: Path, variant: str) -> Path:
    """A name that every file system takes, and that no other variant has."""
    readable = re.sub(r"[^a-z0-9_]+", "-", variant.lower())[:60].strip("-")
    return study / RUNS / f"{readable}-{hashlib.sha256(variant.encode()).hexdigest()[:8]}"


def chunk_name(part: range, games: bytes, seats: bytes) -> str:
    """`part` counts from the run's first game."""
    return f"{part.start:013}-{part.stop:013}-{checksum(games, seats)}.parquet"


def chunks_in(table: Path) -> list[tuple[str, range]]:
    """Each file's name, and its games counted from the run's first."""
    matches = (_CHUNK_NAME.fullmatch(path.name) for path in sorted(table.glob("*.parquet")))
    return [(match[0], range(int(match[1]), int(match[2]))) for match in matches if match]


def checksum(*files: bytes) -> str:
    """Parquet itself reads some flipped bits as other numbers."""
    return f"{functools.reduce(lambda so_far, data: zlib.crc32(data, so_far), files, 0):08x}"


def whole_games(run: Path, name: str) -> bytes | None:
    """A chunk's file of games, if both of its files are as they were written."""
    try:
        games, seats = ((run / table / name).read_bytes() for table in (GAMES, SEATS))
    except OSError:
        return None
    return games if name.endswith(f"-{checksum(games, seats)}.parquet") else None


def is_whole(run: Path, table: str, name: str) -> bool:
    """Whether an optional table's file is as it was written. The chunk's games are known to be."""
    try:
        games, data = ((run / each / name).read_bytes() for each in (GAMES, table))
    except OSError:
        return False
    return pl.read_parquet_metadata(games).get(f"{table}_checksum") == checksum(data)
