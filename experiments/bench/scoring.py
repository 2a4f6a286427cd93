"""`suite`: methods on the fixed tasks, each with the agents of one or more training seeds."""

import functools
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np

from simcore.game import Plain
from simcore.inputs.errors import InputError, shown
from simcore.inputs.files import PathLike
from simcore.inputs.to_json import to_json
from simcore.play.match import Match
from simcore.setup import Setup
from tablesim import __version__
from tablesim.agents import make_agent
from tablesim.agents.base import PythonAgent
from tablesim.agents.failure import problem_with
from tablesim.agents.mixing import members_of
from tablesim.agents.registry import is_built_in, is_versioned
from tablesim.agents.seating import Seating
from tablesim.experiments.bench import papers
from tablesim.experiments.bench import suite as catalogue
from tablesim.experiments.bench.tasks import Row
from tablesim.experiments.leagues.api import play_league
from tablesim.experiments.leagues.entrants import Entrant, checked_name, numbered
from tablesim.experiments.leagues.standings import ALL, Matchup
from tablesim.experiments.runs.runner import Runner, allowed_changes
from tablesim.experiments.runs.store.folders import folder_path
from tablesim.experiments.stats.paired import across_seeds
from tablesim.experiments.stats.ratings import Floats, Pair

if TYPE_CHECKING:
    import polars as pl

Methods = dict[str, list[Entrant]]
"""By name, with an entrant for each training seed."""


class _Played(NamedTuple):
    rows: list[Row]
    matchups: list[tuple[str, Matchup]]
    """Each with its task."""


@dataclass(frozen=True, repr=False)
class Scores:
    _own: _Played
    _built_in: Callable[[], list[Row]]
    """Unless a folder wanted them, they are played when they are first asked for."""

    def __repr__(self) -> str:
        return str(self.table())

    def _rows(self, built_in: bool) -> list[Row]:
        return list(dict.fromkeys([*self._own.rows, *(self._built_in() if built_in else ())]))

    def table(self, built_in: bool = False) -> "pl.DataFrame":
        """A row for each method and task; with `built_in`, for the built-in agents too."""
        import polars as pl

        return pl.DataFrame(self._rows(built_in), Row._fields, orient="row")

    def markdown(self) -> str:
        """A paper's table, with the built-in agents and the versions."""
        return papers.markdown(self._rows(True))

    def latex(self) -> str:
        """The same. It needs the package booktabs."""
        return papers.latex(self._rows(True))

    def to_dict(self) -> Plain:
        return {
            "tablesim": __version__,
            "seed": catalogue.SEED,
            "scores": [{"task": task, **to_json(each)} for task, each in self._own.matchups],
            "table": [row._asdict() for row in self._own.rows],
        }


def suite(
    agents: Any = None,
    *,
    tasks: str | Sequence[str] | None = None,
    out: PathLike | None = None,
    allow_changed_agents: bool = False,
    threads: int | None = None,
    cluster: str | None = None,
    progress: bool = False,
) -> Scores:
    """Score methods on the suite's `tasks`, which are names of tasks or of groups.

    `agents` is a dict of each method's name and its agents, one for each training seed; or one
    agent, or a list of agents that are each a method. Without any, the built-in ones are scored.
    `out` is a folder for the games, from which a later call goes on, and for the tables.
    """
    folder = None if out is None else folder_path(out)
    allows = allowed_changes(allow_changed_agents, out)
    built_in = _methods(catalogue.BUILT_IN)
    own = built_in if agents is None else _methods(agents)
    names = _tasks_for(own, tasks)

    def play(methods: Methods) -> _Played:
        with Runner(threads, cluster, progress, allow_changed_agents=allows) as runner:
            parts = [_play(methods, name, runner, folder, progress) for name in names]
        rows = [
            row for method in methods for part in parts for row in part.rows if row[0] == method
        ]
        return _Played(rows, [each for part in parts for each in part.matchups])

    if folder is None and own is not built_in:
        return Scores(play(own), functools.cache(lambda: play(built_in).rows))
    rows, matchups = play(own | built_in)  # together, so that each task has one result
    if folder:
        papers.keep_tables(folder, rows)
    entered = {entrant.name for entrants in own.values() for entrant in entrants}
    matchups = [(task, each) for task, each in matchups if each.challenger in entered]
    return Scores(_Played([row for row in rows if row.method in own], matchups), lambda: rows)


def _methods(given: Any) -> Methods:
    if isinstance(given, Mapping):
        methods = {checked_name(name): _seeds(name, specs) for name, specs in given.items()}
    else:
        methods = {}
        for entrant in map(_entrant, given if isinstance(given, list | tuple) else [given]):
            name = numbered(entrant.name, methods)
            methods[name] = [entrant._replace(name=name)]
    if not methods:
        raise InputError("the suite needs at least one agent; leave it out for the built-in ones")
    taken = set[str]()
    for method, entrants in methods.items():
        for name, agent, _ in entrants:
            is_ours = is_built_in(method) and re.fullmatch(r"\w+_v\d+", method)
            if is_ours and not (name == agent.name and is_versioned(agent)):
                raise InputError(f"{method} is a built-in agent; give yours another name")
            if name in taken:
                raise InputError(f"the suite has two agents named {shown(name)}")
            taken.add(name)
    return methods


def _seeds(method: str, given: Any) -> list[Entrant]:
    """A folder knows them by their names, so their order is free if those differ."""
    seeds: dict[str, Entrant] = {}
    for seed in map(_entrant, given if isinstance(given, list | tuple) else [given]):
        name = numbered(method if method == seed.name else f"{method}: {seed.name}", seeds)
        seeds[name] = seed._replace(name=name)
    if not seeds:
        raise InputError(f"the method {shown(method)} has no agent")
    return list(seeds.values())


def _entrant(spec: Any) -> Entrant:
    agent = make_agent(spec)
    is_ours = isinstance(spec, str) and is_built_in(spec)
    return Entrant(agent.name, agent, agent.name if is_ours else spec)


def _tasks_for(methods: Methods, given: Any) -> list[str]:
    """An agent that cannot play one of them is refused before any game."""
    agents = [entrant.agent for entrants in methods.values() for entrant in entrants]
    wanted = ["v1"] if given is None else given if isinstance(given, list | tuple) else [given]
    if not wanted:
        raise InputError("the suite needs at least one task; leave tasks out for those of v1")
    names, setups = catalogue.tasks_named(wanted, agents), {}
    for name in names:
        if name not in catalogue.TASKS:
            raise InputError(f"{name} has no win rate; score it with tablesim bench --task {name}")
        setup = setups[catalogue.TASKS[name].game] = catalogue.setup_of(name, catalogue.TASKS[name])
        for agent in agents:
            Seating(setup, agent).lineup()
    for agent in agents if len(setups) > 1 else ():
        if isinstance(agent, PythonAgent) and agent.is_repeatable:
            _try_out(agent, setups)
    return names


def _try_out(agent: PythonAgent, setups: Mapping[str, Setup]) -> None:
    """Code cannot say which game it was written for, so it makes the first decision of each."""
    for game, setup in setups.items():
        try:
            agent.decide(Match(setup, 0))
        except Exception as error:
            raise InputError(
                f"the agent {agent.name} cannot play {game}: {problem_with(error)}; "
                "name its own game's tasks with --task GAME"
            ) from error


def _play(
    methods: Methods, name: str, runner: Runner, folder: Path | None, progress: bool
) -> _Played:
    task = catalogue.TASKS[name]
    challengers = {each.name: each for entrants in methods.values() for each in entrants}
    entrants = {task.field: _entrant(task.field)} | challengers
    pairs = {each: (list(entrants).index(each), 0) for each in challengers}
    shares: dict[Pair, list[Floats]] = {pair: [] for pair in pairs.values()}
    standings = play_league(
        catalogue.setup_of(name, task),
        catalogue.SEED,
        range(task.deals),
        (list(entrants.values()), list(pairs.values())),
        runner,
        folder and folder / name,
        progress,
        watch=lambda pair, won: shares[pair].append(won),
    )
    matchups, rows = dict(zip(pairs, standings.matchups, strict=True)), []
    for method, seeds in methods.items():
        own = [matchups[seed.name] for seed in seeds]
        games, cut = sum(each.games for each in own), sum(each.truncated for each in own)
        members = (member for seed in seeds for member in members_of(seed.agent))
        changed = any(member.name in runner.changed_agents for member in members)
        wins = own[0].scores[ALL].win_rate
        if len(seeds) > 1:
            wins = across_seeds([np.concatenate(shares[pairs[seed.name]]) for seed in seeds])
            wins = wins._replace(high=min(1.0, wins.high + cut / games))
        rows.append(Row(method, name, *wins, len(seeds), games, cut, changed))
    return _Played(rows, [(name, matchup) for matchup in standings.matchups])
