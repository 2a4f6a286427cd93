"""A fixed set of games, whose digests show whether an install plays what the authors' did."""

import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, NamedTuple

from simcore.game import Plain
from simcore.native.gpu.driver import CPU, is_gpu
from tablesim.experiments.runs.play.job import Job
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


def _plays_on_gpu(game: str, agents: str, games: int, **options: Any) -> bool:
    return all(agent.plays_on_gpu for agent in Job.of(game, agents, 0, options).seating.agents)


def checks(
    threads: int | None = None, files: Sequence[Path] = RECORDED, device: str = CPU
) -> Iterator[Check]:
    """On a GPU, only those of the agents that play there."""
    for entry in (each for path in files for each in json.loads(path.read_bytes())):
        if is_gpu(device) and not _plays_on_gpu(**entry["run"]):
            continue
        result = simulate(**entry["run"], threads=threads, device=device)
        yield Check(
            entry["run"], result.env, entry["digests"].get(result.env, "none"), result.digest
        )
