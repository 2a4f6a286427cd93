"""A stored run's games, played again. Of what a folder names, only built-in agents are loaded."""

import contextlib
import functools
from collections import defaultdict, deque
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

import polars as pl

from simcore.game import Plain
from simcore.inputs.errors import InputError, shown, whole_number
from simcore.inputs.files import PathLike
from simcore.native import mix
from simcore.play.match import Match
from simcore.play.replay import Replay, Swapped
from simcore.setup import Setup
from tablesim.agents.base import Agent, Spoken, action_in
from tablesim.agents.failure import let_move
from tablesim.agents.neural.agent import CheckpointAgent
from tablesim.agents.registry import is_built_in, make_agent
from tablesim.agents.search.agent import MAX_ITERATIONS
from tablesim.agents.search.response import Response
from tablesim.agents.seating import DEFAULT, places_in
from tablesim.experiments.runs.play.actions import LONGEST_GAME
from tablesim.experiments.runs.play.extra_rows import ACTIONS
from tablesim.experiments.runs.play.job import Job
from tablesim.experiments.runs.play.swaps import SwappedSetup, swaps_of
from tablesim.experiments.runs.store import folders
from tablesim.experiments.runs.store.layout import (
    GAMES,
    SWAPPED_IN,
    chunks_in,
    is_whole,
    whole_games,
)
from tablesim.experiments.runs.store.reader import run_folder
from tablesim.games import game_named

_ANSWERS = "answers"  # a text agent's table


class StoredGame(NamedTuple):
    number: int
    digest: int | None = None
    """None if the run has not got that far."""
    actions: bytes | None = None
    answers: list[Plain] = []
    """Those of its text agents, with their talk."""

    def moves(self, match: Match) -> Iterator[int | None]:
        """At each decision of `match`, which the caller steps, the action if it is stored."""
        by_seat: defaultdict[int, deque[Plain]] = defaultdict(deque)
        for row in self.answers:
            by_seat[row["seat"]].append(row)
        while not match.over:
            if rows := by_seat[match.decider]:
                action, line = rows[0]["action"], rows.popleft()["line"]
                yield action_in(Spoken(action, line) if line else action, match)
            elif self.actions and len(match.actions) < len(self.actions):
                yield self.actions[len(match.actions)]
            else:
                yield None

    def played(self, job: Job) -> Match:
        """Its agents are asked only what is not stored. It stops at an action that is illegal."""
        match = Match(job.setup, job.seed, self.number)
        for action in self.moves(match):
            if action is not None and not match.allows(action):
                break
            if action is not None:
                match.step(action)
            elif isinstance(agent := job.seating.agent_of(match, match.decider), _Absent):
                raise InputError(
                    f"the folder lacks what {shown(agent.name)} did in game {self.number}, and "
                    "that agent is not built in; if you trust it, name it with --agents"
                )
            else:
                let_move(match, job.seating)
        return match

    def is_played_by(self, match: Match) -> bool:
        ending = [*match.actions, match.core.outcome, match.core.winners]
        return self.digest in (None, functools.reduce(mix, ending, self.number))


def games_in(run: Path, chunk: str) -> list[StoredGame]:
    """None of a damaged chunk."""
    if (data := whole_games(run, chunk)) is None:
        return []
    games, metadata = pl.read_parquet(data), pl.read_parquet_metadata(data)
    tables = [table for table in (ACTIONS, _ANSWERS) if f"{table}_checksum" in metadata]
    if not all(is_whole(run, table, chunk) for table in tables):
        return []
    read = {table: pl.read_parquet((run / table / chunk).read_bytes()) for table in tables}
    actions = read[ACTIONS][ACTIONS] if ACTIONS in read else [None] * len(games)
    answers = read[_ANSWERS].rows_by_key("game", named=True) if _ANSWERS in read else {}
    return [
        StoredGame(number, digest, its_actions, answers.get(number, []))
        for number, digest, its_actions in zip(games["game"], games["digest"], actions, strict=True)
    ]


class _Absent(Agent):
    """In the place of an agent that the folder names."""

    def __init__(self, name: str) -> None:
        self.name = name

    def decide(self, match: Match) -> int:
        raise InputError("it is not built in, so it was not loaded")


def matches_in(run: Path, job: Job) -> Iterator[Match]:
    """The games that `job` has stored, in order and with their logs. No model is called again."""
    for name, _ in chunks_in(run / GAMES):
        yield from (game.played(job) for game in games_in(run, name))


def replay_of(
    folder: PathLike, game: int, variant: str | None = None, agents: Any = None
) -> Replay:
    """One of a stored run's games. `agents` are asked where its actions are not stored."""
    run = run_folder(home := folders.folder_path(folder), variant)
    manifest = _checked_manifest(run)
    first, last = manifest["first_game"], manifest["first_game"] + manifest["games"] - 1
    stored = _stored_game(run, whole_number("a game of this run", game, first, last), first)
    is_recorded = stored.actions is not None and len(stored.actions) < LONGEST_GAME
    for setup in _setups(manifest):
        names = _names_in(manifest["agents"], setup)
        if agents is not None and stored.actions is None and all(map(is_built_in, names.values())):
            raise InputError(f"--agents cannot replace the built-in agents that played {run}")
        players = _players(names, {} if agents is None else places_in(agents, setup), is_recorded)
        if not is_recorded and folders.read_manifest(home)["format"] == folders.EXPLOIT:
            tried = [place for place in names if place != DEFAULT and names[place] == "answer"]
            players |= {place: _response(home, players[DEFAULT]) for place in tried}
        job = Job(setup, players, manifest["seed"])
        match = stored.played(job)
        if stored.is_played_by(match):
            replay = Replay.of(match, job.seating.names(match))
            if isinstance(setup, SwappedSetup):
                swap = Swapped(seat=setup.swap.seat, card=setup.swap.card)
                return replay.model_copy(update={"swap": swap})
            return replay
    raise InputError(
        f"game {game} no longer goes as it did in {run}: an agent of {manifest['agents']} has "
        "changed since, or has randomness of its own"
    )


def _checked_manifest(run: Path) -> Plain:
    stored = folders.read_manifest(run)
    kinds: dict[str, type] = {"game": str, "env": str, "agents": str, "options": dict}
    kinds |= {"seed": int, "first_game": int, "games": int}
    for key, kind in kinds.items():
        if not isinstance(stored.get(key), kind):
            raise InputError(f"{run / folders.MANIFEST} is damaged: it has no valid {key}")
    if stored["env"] != (env := game_named(stored["game"]).env_id):
        raise InputError(f"{run} was played by {stored['env']}, whose games differ from {env}'s")
    return stored


def _setups(manifest: Plain) -> list[Setup]:
    """Several, if more than one deck has the card that was swapped in."""
    game, options = game_named(manifest["game"]), manifest["options"]
    setup = Setup(game, options, manifest.get("position"))
    if SWAPPED_IN not in manifest:
        return [setup]
    swaps = [swap for swap in swaps_of(setup) if swap.card == manifest[SWAPPED_IN]]
    return [SwappedSetup(game, options, swap) for swap in swaps]


def _stored_game(run: Path, number: int, first: int) -> StoredGame:
    for name, part in chunks_in(run / GAMES):
        if number - first in part:
            if not (games := games_in(run, name)):
                raise InputError(f"the chunk {name} of {run} is damaged")
            return games[number - first - part.start]
    return StoredGame(number)


def _names_in(spec: str, setup: Setup) -> dict[str, str]:
    """By place. A path or a user's name for an agent may have a , or an = of its own."""
    with contextlib.suppress(InputError):
        return places_in(spec, setup)
    return {DEFAULT: spec}


def _players(names: dict[str, str], given: dict[str, Any], is_recorded: bool) -> dict[str, Any]:
    """A user's agent is the `given` one of its name, or else the one given for its place."""

    def player(place: str, name: str) -> Any:
        if is_recorded:
            return _Absent(name)
        if is_built_in(name) or name in given.values():
            return name
        return given.get(place, given.get(DEFAULT, _Absent(name)))

    return {place: player(place, name) for place, name in names.items()}


def _response(home: Path, target: Any) -> Agent:
    """The search that `exploit` played, which no spec names."""
    manifest = folders.read_manifest(home)
    budget = whole_number(f"the budget of {home}", manifest.get("budget"), 1, MAX_ITERATIONS)
    network = CheckpointAgent(home / folders.TRAINING) if manifest.get("steps") else None
    with folders.agents_as_begun(manifest):
        return Response(make_agent(target), budget, network)
