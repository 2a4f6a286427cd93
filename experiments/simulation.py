"""`simulate`: play many seeded games and add them up."""

from collections.abc import Mapping
from typing import Any

from simcore.inputs.errors import InputError, shown
from simcore.inputs.files import PathLike
from tablesim.agents import make_agent
from tablesim.agents.base import CompiledAgent
from tablesim.experiments.runs.play.actions import LONGEST_GAME
from tablesim.experiments.runs.play.chunks import CHUNK_SIZE
from tablesim.experiments.runs.play.extra_rows import DECISIONS, LOG
from tablesim.experiments.runs.play.job import Job, check_range
from tablesim.experiments.runs.play.summary import Result
from tablesim.experiments.runs.runner import Runner, allowed_changes
from tablesim.experiments.runs.store.folders import (
    agents_as_begun,
    begun_as,
    default_agent_in,
    folder_path,
)
from tablesim.games import game_named


def simulate(
    game: str,
    *,
    games: int = 10_000,
    seed: int = 0,
    agents: Any = None,
    first_game: int = 0,
    position: Mapping[str, Any] | None = None,
    out: PathLike | None = None,
    decisions: bool = False,
    evaluate: Any = None,
    log: bool = False,
    allow_changed_agents: bool = False,
    threads: int | None = None,
    cluster: str | None = None,
    chunk_size: int = CHUNK_SIZE,
    progress: bool = False,
    **options: Any,
) -> Result:
    """Play games `first_game` and on, of the seed. Other keywords are the game's options.

    A game depends on the options, the position, the agents, the seed and its number alone.
    `out` is a folder for every game's rows, from which the same call resumes, unless an agent has
    changed. `decisions` stores a row for each decision there too, and `log` one for each event.
    `evaluate` names a network whose opinion each decision gets. `cluster` is the address of a Dask
    scheduler.
    """
    first_game, games = check_range(first_game, games)
    folder = None if out is None else folder_path(out)
    begun = begun_as(folder)
    agents = default_agent_in(begun, game_named(game)) if agents is None else agents
    with agents_as_begun(begun):
        job = Job.of(game, agents, seed, options, position)
        if evaluate is not None:
            job.judge = _judge(evaluate, job, decisions)
        asked = {DECISIONS: decisions, LOG: log}
        tables = [name for name in asked if _is_wanted(name, asked[name], job, folder is not None)]
        allows = allowed_changes(allow_changed_agents, out)
        with Runner(threads, cluster, progress, chunk_size, allow_changed_agents=allows) as runner:
            numbers = range(first_game, first_game + games)
            return runner.run(job, agents, numbers, folder, tables=tables)


def _judge(spec: Any, job: Job, has_decisions: bool) -> CompiledAgent:
    from tablesim.agents.evaluating import network_of  # which loads the search

    if not has_decisions:
        raise InputError("--evaluate adds columns to the table decisions, so it needs --decisions")
    network_of(agent := make_agent(spec), job.setup)
    assert isinstance(agent, CompiledAgent)
    return agent


def _is_wanted(table: str, flag: object, job: Job, is_stored: bool) -> bool:
    if not isinstance(flag, bool):
        raise InputError(f"{table} must be True or False, not {shown(flag)}")
    if flag and not is_stored:
        raise InputError(f"the table {table} is stored in a folder; name one with --out")
    if flag and getattr(job.setup.options, "max_decisions", 0) > LONGEST_GAME:
        raise InputError(
            f"to store the table {table}, max_decisions must be at most {LONGEST_GAME:,}"
        )
    return flag
