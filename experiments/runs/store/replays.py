"""Playing a stored run's games again, from its manifest."""

from collections.abc import Mapping
from pathlib import Path

import polars as pl

from simcore.game import Plain
from simcore.inputs.errors import InputError, whole_number
from simcore.inputs.files import PathLike
from simcore.play.replay import Replay
from simcore.setup import check_game_number
from tablesim.agents.base import Agent
from tablesim.agents.neural.agent import CheckpointAgent
from tablesim.agents.registry import make_agent
from tablesim.agents.search.agent import MAX_ITERATIONS
from tablesim.agents.search.response import Response
from tablesim.agents.seating import with_stand_ins
from tablesim.agents.text.recorded import ANSWERS, RecordedAgent
from tablesim.experiments.runs.play.job import Job
from tablesim.experiments.runs.store import folders
from tablesim.experiments.runs.store.layout import GAMES, SWAPPED_IN, chunks_in, whole_games
from tablesim.experiments.runs.store.reader import load_run, run_folder
from tablesim.games import game_named


def job_of(
    folder: PathLike, variant: str | None = None, stand_ins: Mapping[str, Agent] = {}
) -> Job:
    """The job that played a stored run, or the run of a study that `variant` names."""
    path = run_folder(folders.folder_path(folder), variant)
    stored = folders.read_manifest(path)
    kinds: dict[str, type] = {"game": str, "env": str, "agents": str, "options": dict}
    kinds |= {"seed": int, "first_game": int, "games": int}
    for key, kind in kinds.items():
        if not isinstance(stored.get(key), kind):
            raise InputError(f"{path / folders.MANIFEST} is damaged: it has no valid {key}")
    if stored["env"] != (env := game_named(stored["game"]).env_id):
        raise InputError(f"{path} was played by {stored['env']}, whose games differ from {env}'s")
    if SWAPPED_IN in stored:
        raise InputError(f"the games of {path} begin with a swapped card, which no replay can hold")
    agents = with_stand_ins(stored["agents"], stand_ins)
    return Job.of(stored["game"], agents, stored["seed"], stored["options"], stored.get("position"))


def replay_of(folder: PathLike, game: int, variant: str | None = None) -> Replay:
    """One of a stored run's games, played again."""
    run = run_folder(home := folders.folder_path(folder), variant)
    stand_ins = _recorded_agents(run, game)
    if (manifest := folders.read_manifest(home))["format"] == folders.EXPLOIT:
        answer = _answer_of(home, manifest, stand_ins)
        stand_ins[answer.name] = answer
    job, stored = job_of(run, stand_ins=stand_ins), folders.read_manifest(run)
    first, last = stored["first_game"], stored["first_game"] + stored["games"] - 1
    game = whole_number("a game of this run", game, first, last)
    if _stored_digest(run, game - first) not in (None, job.play(game, 1)["digest"][0]):
        raise InputError(
            f"game {game} no longer goes as it did in {run}: an agent of {stored['agents']} has "
            "changed since, or has randomness of its own"
        )
    return job.replay(game)


def _recorded_agents(run: Path, game: int) -> dict[str, Agent]:
    """A language model is not asked again, which would cost money and give another game."""
    if not (run / ANSWERS).is_dir():
        return {}
    answers = load_run(run).scan(ANSWERS)
    rows = answers.filter(pl.col("game") == check_game_number(game)).collect().to_dicts()
    names = answers.select("agent").unique().collect()["agent"]
    return {name: RecordedAgent(name, rows) for name in names}


def _answer_of(exploit: Path, manifest: Plain, stand_ins: Mapping[str, Agent]) -> Agent:
    """The search that `exploit` played, which no spec names."""
    name = str(manifest.get("agent"))
    budget = whole_number(f"the budget of {exploit}", manifest.get("budget"), 1, MAX_ITERATIONS)
    network = CheckpointAgent(exploit / folders.TRAINING) if manifest.get("steps") else None
    return Response(make_agent(stand_ins.get(name, name)), budget, network)


def _stored_digest(run: Path, index: int) -> int | None:
    for name, part in chunks_in(run / GAMES):
        if index in part and (data := whole_games(run, name)):
            return int(pl.read_parquet(data)["digest"][index - part.start])
    return None
