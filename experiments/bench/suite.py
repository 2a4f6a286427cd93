"""The scored benchmark. A released task never changes; a new version gets a new name."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from simcore.game import Plain
from simcore.inputs.errors import known_id
from tablesim.agents.base import Agent
from tablesim.agents.neural.agent import NetworkAgent
from tablesim.experiments.leagues.api import arena
from tablesim.experiments.leagues.standings import Matchup
from tablesim.games import game_named

SEED = 83_000_001
"""Built-in agents were not tuned on it, and `train` uses only seeds from 2**62 up."""
BUILT_IN = ("random_v1", "scripted_v1", "neural_v1")


class Task(NamedTuple):
    env: str
    options: Plain
    field: str
    deals: int = 2000

    @property
    def game(self) -> str:
        return self.env.rpartition("_v")[0]


TASKS = {
    "drako-random-v1": Task("drako_v0", {}, "random_v1"),
    "drako-scripted-v1": Task("drako_v0", {}, "scripted_v1"),
    "bang-basic-random-v1": Task("bang_v0", {"ruleset": "basic"}, "random_v1"),
    "bang-basic-scripted-v1": Task("bang_v0", {"ruleset": "basic"}, "scripted_v1"),
    "bang-full-scripted-v1": Task("bang_v0", {"ruleset": "full"}, "scripted_v1"),
}


def tasks_named(names: Sequence[str], agents: Sequence[Agent] = ()) -> list[str]:
    """A game's name stands for all its tasks, and no name for all that checkpoints can play."""
    names = names or [
        agent.checkpoint.about.game for agent in agents if isinstance(agent, NetworkAgent)
    ]
    games = [task.game for task in TASKS.values()]
    wanted = {known_id("task", name, [*TASKS, *dict.fromkeys(games)]) for name in names}
    return [name for name, task in TASKS.items() if not wanted or wanted & {name, task.game}]


def score(
    agents: Sequence[Any], tasks: Sequence[str], threads: int | None, progress: bool
) -> Iterator[tuple[str, Matchup]]:
    for name in tasks:
        task = TASKS[name]
        if game_named(task.game).env_id != task.env:
            raise RuntimeError(f"the task {name} was set for {task.env}, and needs a new version")
        standings = arena(
            task.game,
            list(agents),
            against=task.field,
            deals=task.deals,
            seed=SEED,
            threads=threads,
            progress=progress,
            **task.options,
        )
        yield from ((name, matchup) for matchup in standings.matchups)
