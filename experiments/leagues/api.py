"""`arena`: comparing agents on the same deals.

Each deal is played once by the field alone, and once with the challenger in each seat.
Luck of the deal cancels in the differences, and the deal is the unit.
"""

from collections.abc import Callable, Iterable, Mapping
from pathlib import Path
from typing import Any

import numpy as np

from simcore.game import Plain
from simcore.inputs.files import PathLike
from simcore.setup import Setup, check_seed
from tablesim.experiments.leagues.entrants import Entrant, entered
from tablesim.experiments.leagues.schedule import Ends, Schedule, Seats
from tablesim.experiments.leagues.standings import Matchup, MatchupSums, Standings
from tablesim.experiments.progress import progress_bar
from tablesim.experiments.runs.play.job import check_range
from tablesim.experiments.runs.runner import Runner, allowed_changes
from tablesim.experiments.runs.store import folders
from tablesim.experiments.stats.ratings import Floats, League, Pair, Rating
from tablesim.games import game_named

_BLOCK = 20_000  # deals in memory
Watch = Callable[[Pair, Floats], object]
"""Is told, for some deals in order, the share of the seats in which a challenger won."""


def arena(
    game: str,
    agents: Any,
    *,
    against: Any = None,
    deals: int = 1000,
    seed: int = 0,
    first_game: int = 0,
    position: Mapping[str, Any] | None = None,
    out: PathLike | None = None,
    allow_changed_agents: bool = False,
    threads: int | None = None,
    cluster: str | None = None,
    progress: bool = False,
    **options: Any,
) -> Standings:
    """Score each of `agents` (one, a list, a dict by name, or specs with commas) in a field.

    Without the field `against`, one agent meets `neural`, and several meet one another. `out` is
    a folder for the games, of which a later call plays only those that it lacks. `cluster` is the
    address of a Dask scheduler.
    """
    first_game, deals = check_range(first_game, deals, "deals")
    setup, seed = Setup(game_named(game), options, position), check_seed(seed)
    folder = None if out is None else folders.folder_path(out)
    numbers, allows = (
        range(first_game, first_game + deals),
        allowed_changes(allow_changed_agents, out),
    )
    with folders.agents_as_begun(begun := folders.begun_as(folder)):
        league = entered(agents, against, folders.default_agent_in(begun, setup.game), setup)
        with Runner(threads, cluster, progress, allow_changed_agents=allows) as runner:
            return play_league(setup, seed, numbers, league, runner, folder, progress)


def play_league(
    setup: Setup,
    seed: int,
    numbers: range,
    league: tuple[list[Entrant], list[Pair]],
    runner: Runner,
    folder: Path | None,
    progress: bool,
    watch: Watch = lambda pair, won: None,
) -> Standings:
    blocks = (numbers[start : start + _BLOCK] for start in range(0, len(numbers), _BLOCK))
    about: Plain = {
        "game": setup.game.id,
        "env": setup.game.env_id,
        "options": setup.options.plain(),
    }
    about |= {"seed": seed, "first_game": numbers.start}
    schedule = Schedule(setup, seed, *league)

    def standings(played: Iterable[dict[Seats, Ends]]) -> Standings:
        truncated, matchups, ratings = _added_up(played, setup, schedule, *league, watch)
        return Standings(**about, truncated=truncated, matchups=matchups, _ratings=ratings)

    if folder is None:
        schedule.compile()  # its message goes before the bar
        with progress_bar(len(schedule) * len(numbers), "games", progress) as bar:
            return standings(schedule.play(runner, block, bar.update) for block in blocks)
    identity = about | {"position": setup.position, "deals": len(numbers)}
    with folders.claiming(folder, folders.ARENA, identity, (folders.RUNS, folders.RESULT)):
        runs = schedule.store(runner, numbers, folder).items()
        found = standings({seats: run.ends(block) for seats, run in runs} for block in blocks)
        folders.keep_result(folder, found.to_dict(), _meetings)
        return found


def _meetings(result: Plain) -> set[tuple[str, str]]:
    return {(matchup["challenger"], matchup["field"]) for matchup in result["matchups"]}


def _added_up(
    played: Iterable[dict[Seats, Ends]],
    setup: Setup,
    schedule: Schedule,
    entrants: list[Entrant],
    pairs: list[Pair],
    watch: Watch,
) -> tuple[int, list[Matchup], list[Rating]]:
    league = League([entrant.name for entrant in entrants], pairs)
    sums = {
        pair: MatchupSums(setup.game.roles, getattr(entrants[pair[0]].agent, "counts", ()))
        for pair in pairs
    }
    truncated = rated = 0
    for ends in played:
        alone = {field: ends[schedule.alone(field)] for _, field in pairs}
        won = {
            pair: sums[pair].add(alone[pair[1]], [ends[each] for each in schedule.challenges(pair)])
            for pair in pairs
        }
        for pair in pairs:
            watch(pair, won[pair])
        cut = sum(each.truncated.astype(int) for each in ends.values())
        whole = np.flatnonzero(cut == 0)
        truncated, rated = truncated + int(np.sum(cut)), rated + len(whole)
        usual = {field: each.won[whole].mean(axis=1) for field, each in alone.items()}
        league.add({pair: won[pair][whole] for pair in pairs}, usual)
    matchups = [sums[pair].matchup(*(entrants[index].name for index in pair)) for pair in pairs]
    return truncated, matchups, league.ratings() if rated else []
