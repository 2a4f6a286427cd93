"""Measure the table of docs/built-in-agents.md. Run from a checkout:

    python -m tools.strength DIR drako-neural bang-neural

It plays the rows that are named, or else all, which takes hours. A later call goes on in DIR.
"""

import math
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, NamedTuple

import numpy as np
import typer

from bangsim.game import GAME as BANG
from drakosim.game import GAME as DRAKO
from simcore.inputs.errors import known_id
from simcore.setup import Setup
from tablesim.experiments import arena
from tablesim.experiments.bang.designs import with_random_designs
from tablesim.experiments.stats.intervals import Interval
from tablesim.experiments.stats.paired import student
from tablesim.experiments.training.variants import random_variant

SEED = 2027
DRAWN = 100  # tables
SIZES = [
    Setup(BANG, {"num_players": players, "ruleset": ruleset})
    for players in range(4, 9)
    for ruleset in ("basic", "full")
]


class Row(NamedTuple):
    challenger: str
    field: str
    deals: int  # at each table
    tables: list[Setup]
    vary: Callable[[Setup, np.random.Generator], Setup] | None = None


_DRAKO, _SEVEN = [Setup(DRAKO, {})], [Setup(BANG, {})]
ROWS = {
    "drako-neural": Row("neural_v3", "neural_v2", 8000, _DRAKO),
    "drako-variants": Row("neural_v3", "neural_v2", 80, _DRAKO, random_variant),
    "drako-search-20": Row("search_v3:20", "neural_v3", 1000, _DRAKO),
    "drako-search": Row("search_v3", "neural_v3", 1000, _DRAKO),
    "drako-search-2000": Row("search_v3:2000", "neural_v3", 300, _DRAKO),
    "drako-searches": Row("search_v3", "search_v2", 400, _DRAKO),
    "bang-neural": Row("neural_v3", "neural_v2", 2000, SIZES),
    "bang-designs": Row("neural_v3", "scripted_v1", 50, SIZES, with_random_designs),
    "bang-search-v2": Row("search_v2", "neural_v2", 800, _SEVEN),
    "bang-search-20": Row("search_v3:20", "neural_v2", 800, _SEVEN),
    "bang-search": Row("search_v3", "neural_v2", 800, _SEVEN),
}


def at_table(row: Row, number: int, out: Path, threads: int | None) -> Interval:
    """Drako's share of games won, or BANG!'s gain. No two tables share a deal."""
    table = row.tables[number % len(row.tables)]
    if row.vary:
        table = row.vary(table, np.random.default_rng([SEED, number]))
    [matchup] = arena(
        table.game.id,
        row.challenger,
        against=row.field,
        deals=row.deals,
        seed=SEED,
        first_game=number * row.deals,
        out=out / str(number),
        threads=threads,
        **table.options.plain(),
    ).matchups
    score = matchup.scores["all"]
    return score.win_rate if table.game is DRAKO else score.difference


def measure(row: Row, out: Path, threads: int | None) -> Interval:
    """The mean over its tables. If they are drawn, the interval covers the luck of that draw."""
    count = DRAWN if row.vary else len(row.tables)
    found = np.array([at_table(row, number, out, threads) for number in range(count)])
    mean = float(found[:, 0].mean())
    if row.vary:
        below = above = student(count - 1) * found[:, 0].std(ddof=1) / math.sqrt(count)
    else:
        below, above = np.linalg.norm(found[:, 1:] - found[:, :1], axis=0) / count
    return Interval(mean, mean - below, mean + above)


def main(
    out: Path,
    rows: Annotated[list[str] | None, typer.Argument()] = None,
    threads: int | None = None,
) -> None:
    for name in [known_id("row", each, ROWS) for each in rows or ROWS]:
        mean, low, high = (100 * each for each in measure(ROWS[name], out / name, threads))
        print(f"{name}: {mean:.1f} ({low:.1f} to {high:.1f})", flush=True)


if __name__ == "__main__":
    typer.run(main)
