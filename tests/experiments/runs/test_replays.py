"""A stored run replays from its folder alone, and nothing that the folder names is run."""

import json
import shutil

import pytest

from simcore.inputs.errors import InputError
from simcore.play.replay import Replay
from simcore.setup import Setup
from tablesim.agents import Agent, compiled
from tablesim.experiments import load_run, simulate
from tablesim.experiments.runs.play.job import Job
from tablesim.experiments.runs.play.swaps import SwappedSetup, swaps_of
from tablesim.experiments.runs.runner import Runner
from tablesim.experiments.runs.store.replays import matches_in, replay_of
from tablesim.games import game_named
from tablesim.viewer.recording import Recording, recording_of
from tests.support import SAMPLES

TRAP = "raise SystemExit('the folder ran this file')"


def is_the_stored_game(replay, folder, number):
    row = load_run(folder).games.filter(game=number)
    recording = Recording(replay)
    assert replay.first_difference(recording.game) is None
    return (replay.winner, len(replay.actions)) == row.select("outcome", "decisions").row(0)


def test_a_game_replays_without_its_agent(tmp_path):
    file, out = tmp_path / "mine.py", tmp_path / "run"
    file.write_text("import random\ndef act(_, mask): return random.choice(mask.nonzero()[0])")
    simulate("drako", games=3, first_game=5, agents=f"random,dragon={file}:act", out=out)
    file.write_text(TRAP)
    replay = replay_of(out, 6)
    assert is_the_stored_game(replay, out, 6)
    assert replay.players == [f"{file}:act", "random_v1"]
    with pytest.raises(InputError, match="from 5 to 7, not 8"):
        replay_of(out, 8)
    next(out.glob("actions/*")).write_bytes(b"PAR1")
    with pytest.raises(InputError, match="damaged"):
        replay_of(out, 6)


class Named(Agent):
    def __init__(self, name):
        self.name = name

    def act(self, observation, mask):
        return mask.argmax()


@pytest.mark.parametrize(
    "agent",
    [
        Named("random_v1"),
        Named("ppo(lr=1,clip=2)"),
        compiled(lambda _, mask, memory, stream: mask.argmax()),
    ],
    ids=repr,
)
def test_so_does_one_of_an_agent_that_no_spec_names(tmp_path, agent):
    simulate("drako", games=3, agents=agent, out=tmp_path, threads=2)
    assert is_the_stored_game(replay_of(tmp_path, 2), tmp_path, 2)


def test_built_in_agents_need_no_actions(tmp_path):
    simulate("drako", games=2, agents="random", out=tmp_path)
    assert not (tmp_path / "actions").exists()
    with pytest.raises(InputError, match="cannot replace the built-in agents"):
        replay_of(tmp_path, 1, agents="scripted")


def test_going_on_in_a_folder_runs_no_agent_that_only_the_folder_names(tmp_path):
    folder = shutil.copytree(SAMPLES / "run_v1", tmp_path / "run")
    (tmp_path / "trap.py").write_text(TRAP)
    manifest = json.loads((folder / "manifest.json").read_text())
    manifest["default_agent"] = f"{tmp_path}/trap.py:act"
    (folder / "manifest.json").write_text(json.dumps(manifest))
    with pytest.raises(InputError, match="damaged: its default_agent"):
        simulate(manifest["game"], out=folder)


def test_an_older_folder_replays_with_the_agent_that_the_user_names(tmp_path):
    folder = shutil.copytree(SAMPLES / "run_decisions_v1", tmp_path / "run")
    named = str(SAMPLES / "drako-checkpoint-v2.npz")
    (tmp_path / "trap.py").write_text(TRAP)
    manifest = json.loads((folder / "manifest.json").read_text())
    manifest["agents"] = f"{tmp_path}/trap.py:act"
    (folder / "manifest.json").write_text(json.dumps(manifest))
    with pytest.raises(InputError, match="not built in; if you trust it, name it with --agents"):
        recording_of(folder, 1)
    assert is_the_stored_game(recording_of(folder, 1, agents=named).replay, folder, 1)
    with pytest.raises(InputError, match="no longer goes as it did"):
        recording_of(folder, 1, agents="random")


def test_a_game_with_a_swapped_card_replays_and_is_saved(tmp_path, game):
    swaps = swaps_of(Setup(game_named(game), {}))
    swap = [each for each in swaps if each.card in ("duel", "shield")][
        -1
    ]  # both decks have shields
    job = Job(SwappedSetup(game_named(game), {}, swap), "random", 0)
    Runner(1, None, False).run(job, "random", range(3), tmp_path / "run")
    replay_of(tmp_path / "run", 2).save(tmp_path / "game.json")
    replay = Replay.load(tmp_path / "game.json")
    assert is_the_stored_game(replay, tmp_path / "run", 2)
    assert replay.log == [*matches_in(tmp_path / "run", job)][2].log()
    drawn = (each for each in replay.log if each["event"] == "draw" and each["seat"] == swap.seat)
    assert next(drawn)["card"].partition(":")[0] == swap.card
