"""`arena`: comparing agents on the same deals.

Each deal is played once by the field alone, and once with the challenger in each seat. In Drako
that swaps the sides. Luck of the deal cancels in the differences, and the deal is the unit.
"""

import itertools
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import numpy.typing as npt

from simcore.game import Plain
from simcore.inputs.errors import InputError
from simcore.inputs.plain import plain
from simcore.play.threads import check_threads
from simcore.setup import Setup, check_seed
from simcore.state import TRUNCATED
from tablesim.agents import Agent, make_agent
from tablesim.agents.seating import DEFAULT
from tablesim.experiments.progress import progress_bar
from tablesim.experiments.runs.job import Job, Progress, Rows, check_range
from tablesim.experiments.stats.intervals import Interval
from tablesim.experiments.stats.paired import Moments
from tablesim.games import game_named

ALL = "all"
_CHUNK = 20_000


@dataclass(frozen=True)
class Score:
    """For one seat, with 95% intervals. A truncated game is not won."""

    win_rate: Interval
    baseline: Interval
    """The field's own win rate in the same seats."""
    difference: Interval


@dataclass(frozen=True)
class Matchup:
    challenger: str
    field: str
    deals: int
    games: int
    """Those that the challenger played."""
    truncated: int
    scores: dict[str, Score]
    """By role, and over `all`."""


@dataclass(frozen=True)
class Standings:
    game: str
    env: str
    options: Plain
    seed: int
    first_game: int
    matchups: list[Matchup]

    def to_dict(self) -> Plain:
        return dict(plain(self))


def arena(
    game: str,
    agents: Any,
    *,
    against: Any = None,
    deals: int = 1000,
    seed: int = 0,
    first_game: int = 0,
    position: Mapping[str, Any] | None = None,
    threads: int | None = None,
    progress: bool = False,
    **options: Any,
) -> Standings:
    """Score each of `agents` (one, a list, or names with commas) in a field of `against`.

    Without `against`, one agent meets `scripted`, and several meet one another.
    """
    first_game, deals = check_range(first_game, deals, "deals")
    threads, seed = check_threads(threads), check_seed(seed)
    setup = Setup(game_named(game), options, position)
    pairs = _pairs(agents, against)
    for agent in dict.fromkeys(itertools.chain(*pairs)):  # refuse a misfit before any game
        Job(setup, agent, seed).compile()
    games = len(pairs) * deals * (len(setup.agent_names) + 1)
    numbers = range(first_game, first_game + deals)
    with progress_bar(games, "games", progress) as bar:
        matchups = [_play(setup, *pair, seed, numbers, threads, bar.update) for pair in pairs]
    played = setup.game
    return Standings(played.id, played.env_id, setup.options.plain(), seed, first_game, matchups)


def _pairs(agents: Any, against: Any) -> list[tuple[Agent, Agent]]:
    specs = agents.split(",") if isinstance(agents, str) else agents
    players = [make_agent(spec) for spec in (specs if isinstance(specs, list | tuple) else [specs])]
    if not players:
        raise InputError("the arena needs at least one agent")
    if against is None and len(players) > 1:
        return list(itertools.permutations(players, 2))
    field = make_agent("scripted" if against is None else against)
    return [(player, field) for player in players]


def _won(rows: Rows, seat: int) -> npt.NDArray[Any]:
    return np.asarray(rows["winners"] >> seat & 1, np.float64)


def _play(
    setup: Setup,
    challenger: Agent,
    field: Agent,
    seed: int,
    numbers: range,
    threads: int,
    progress: Progress,
) -> Matchup:
    seats = range(len(setup.agent_names))
    alone = Job(setup, field, seed)
    jobs = [Job(setup, {DEFAULT: field, seat: challenger}, seed) for seat in seats]
    sums: dict[str, list[Moments]] = defaultdict(lambda: [Moments(), Moments(), Moments()])
    truncated = 0
    for first in numbers[::_CHUNK]:
        size = min(_CHUNK, numbers.stop - first)
        base = alone.play(first, size, threads, progress)
        tried = [job.play(first, size, threads, progress) for job in jobs]
        truncated += sum(int((rows["outcome"] == TRUNCATED).sum()) for rows in tried)
        won = np.column_stack([_won(tried[seat], seat) for seat in seats])
        usual = np.column_stack([_won(base, seat) for seat in seats])
        roles = base["roles"][:, : len(seats)]
        groups = {role: roles == index for index, role in enumerate(setup.game.roles)}
        for name, chosen in (groups | {ALL: np.ones_like(roles, bool)}).items():
            if chosen.any():  # every deal has the same roles, in different seats
                for moments, values in zip(sums[name], (won, usual, won - usual), strict=True):
                    moments.add(values.mean(axis=1, where=chosen))
    scores = {name: _score(*moments) for name, moments in sums.items()}
    deals = len(numbers)
    return Matchup(challenger.name, field.name, deals, deals * len(seats), truncated, scores)


def _score(won: Moments, usual: Moments, gain: Moments) -> Score:
    return Score(won.share_interval(), usual.share_interval(), gain.difference_interval())
