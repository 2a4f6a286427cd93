"""The scored benchmark. A released task never changes; a new version gets a new name."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import Any

from simcore.inputs.errors import known_id
from simcore.setup import Setup
from tablesim.agents import Agent, make_agent
from tablesim.agents.mixing import members_of
from tablesim.agents.neural.agent import NetworkAgent
from tablesim.experiments.bench.tasks import RoleScore, Task
from tablesim.games import GAMES, game_named, own_part

SEED = 83_000_001
"""Built-in agents were not tuned on it, and `train` uses only seeds from 2**62 up."""
BUILT_IN = ("random_v1", "scripted_v1", "neural_v1", "neural_v2", "neural_v3")
"""The rows of every table."""
BELIEVERS = ("scripted_v1", "neural_v2", "neural_v3")


def _gathered(name: str) -> dict[str, Task]:
    """In the released order: by version, and within one the latest game first."""
    tasks: dict[str, Task] = {}
    for game in map(game_named, reversed(GAMES)):
        tasks |= own_part(game, f"experiments.tasks:{name}") or {}
    return {name: tasks[name] for name in sorted(tasks, key=lambda name: name.rpartition("-")[2])}


TASKS = _gathered("TASKS")
ROLE_TASKS = _gathered("ROLE_TASKS")
"""The field plays every seat, and the entrant only looks on."""


def _groups() -> dict[str, list[str]]:
    """Names for several tasks. A released one never gains a task, so a game's is version 1."""
    groups: dict[str, list[str]] = defaultdict(list)
    for name, task in TASKS.items():
        version = name.rpartition("-")[2]
        for group in (version, f"{task.game}-{version}".removesuffix("-v1")):
            groups[group].append(name)
    return {**groups, "roles-v2": list(ROLE_TASKS)}


def tasks_named(names: Sequence[str], agents: Sequence[Agent] = ()) -> list[str]:
    """No name stands for `v1`. Of a whole version, checkpoints get the tasks of their game."""
    tasks, groups, wanted = TASKS | ROLE_TASKS, _groups(), set[str]()
    networks = (getattr(each, "network", each) for agent in agents for each in members_of(agent))
    games = {each.checkpoint.about.game for each in networks if isinstance(each, NetworkAgent)}
    for given in names or ["v1"]:
        name = known_id("task", given, [*tasks, *groups])
        members = groups.get(name, [name])
        if name in {task.rpartition("-")[2] for task in TASKS}:
            members = [each for each in members if tasks[each].game in games] or members
        wanted.update(members)
    return [name for name in tasks if name in wanted]


def setup_of(name: str, task: Task) -> Setup:
    if game_named(task.game).env_id != task.env:
        raise RuntimeError(f"the task {name} was set for {task.env}, and needs a new version")
    return Setup(game_named(task.game), task.options)


def score_roles(
    entrants: Sequence[Any], tasks: Sequence[str], progress: bool
) -> Iterator[tuple[str, RoleScore]]:
    """The entrants, after the prior and the built-in beliefs."""
    made = [make_agent(entrant) for entrant in entrants]
    agents = [*map(make_agent, BELIEVERS), *(each for each in made if each.name not in BELIEVERS)]
    for name in tasks:
        task = ROLE_TASKS[name]
        scores = own_part(game_named(task.game), "experiments.roles:score_roles")(
            agents, setup_of(name, task), task.field, SEED, task.deals, progress
        )
        yield from ((name, score) for score in scores)
