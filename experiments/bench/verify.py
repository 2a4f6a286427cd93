"""A fixed set of games, whose digests show whether an install plays what the authors' did."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from simcore.game import Plain
from tablesim.experiments.simulation import simulate
from tablesim.games import GAMES

RECORDED = [
    path for game in GAMES for path in Path(__file__).parents[1].glob(f"{game}/digests.json")
]


class Check(NamedTuple):
    run: Plain
    """The keywords of `simulate`."""
    env: str
    recorded: str
    played: str


def checks(threads: int | None = None, files: Sequence[Path] = RECORDED) -> Iterator[Check]:
    for entry in (each for path in files for each in json.loads(path.read_bytes())):
        result = simulate(**entry["run"], threads=threads)
        yield Check(
            entry["run"], result.env, entry["digests"].get(result.env, "none"), result.digest
        )
