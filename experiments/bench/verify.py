"""A fixed set of games, whose digests show whether an install plays what the authors' did."""

import json
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from simcore.game import Plain
from tablesim.experiments.simulation import simulate

RECORDED = Path(__file__).with_name("digests.json")


class Check(NamedTuple):
    run: Plain
    """The keywords of `simulate`."""
    env: str
    recorded: str
    played: str


def checks(threads: int | None = None) -> Iterator[Check]:
    for entry in json.loads(RECORDED.read_text(encoding="utf-8")):
        result = simulate(**entry["run"], threads=threads)
        yield Check(
            entry["run"], result.env, entry["digests"].get(result.env, "none"), result.digest
        )
