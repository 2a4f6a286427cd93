"""`train` itself. These need PyTorch."""

import csv
import dataclasses
import json
import shlex
import shutil

import filelock
import numpy as np
import pytest

from simcore.inputs.errors import InputError
from simcore.play.match import Match
from simcore.setup import Setup
from tablesim.agents import make_agent
from tablesim.agents.neural.checkpoint import Checkpoint
from tablesim.experiments import arena, train
from tablesim.experiments.training import settings
from tablesim.experiments.training.recipes import recipe_for
from tablesim.games import game_named
from tests.experiments.training.support import scores_of
from tests.support import SAMPLES, tablesim

pytestmark = pytest.mark.extras
SHORT = {"imitate": 500, "steps": 500, "self_play": 0.5}


@pytest.fixture
def small_updates(monkeypatch):
    small = {"games": 16, "actor_widths": (3, 2), "critic_widths": (2, 1)}
    monkeypatch.setattr(
        settings, "recipe_for", lambda game: dataclasses.replace(recipe_for(game), **small)
    )


def same_weights(one, other):
    arrays = [vars(Checkpoint.load(path).weights).values() for path in (one, other)]
    return all(map(np.array_equal, *arrays))


def win_rate(agent, against):
    return arena("drako", agent, against=against, deals=500).matchups[0].scores["all"].win_rate


@pytest.mark.parametrize("name", ["bang", "drako"])
def test_exported_weights_score_as_the_model_does(name):
    import torch

    from tablesim.experiments.training.model import ItemNetworkModule

    game = game_named(name)
    matches = [Match(Setup(game, {}), 0, number) for number in range(20)]
    seen = np.stack([match.observe(match.decider)["observation"] for match in matches])
    model = ItemNetworkModule(recipe_for(game), game.encoding.num_actions)
    inputs = torch.from_numpy(seen[:, model.weights().columns])
    model.calibrate(inputs)
    torch.nn.init.normal_(model.places)
    exported = np.stack([scores_of(model.weights(), observation) for observation in seen])
    assert exported == pytest.approx(model(inputs).detach().numpy(), abs=1e-4)


def test_ppo_alone_learns_a_best_response(tmp_path):
    training = train("drako", out=tmp_path, against="random", imitate=0, steps=500_000)
    assert win_rate(training.agent, "random").low > 0.8
    assert {point["phase"] for point in training.curve} == {"ppo"}


def test_imitation_alone_learns_to_play(tmp_path):
    assert (
        win_rate(train("drako", out=tmp_path, imitate=100_000, steps=0).agent, "random").low > 0.8
    )


@pytest.mark.parametrize(("game", "also"), [("drako", []), ("bang", [{"num_players": 4}])])
def test_a_resumed_run_makes_the_agent_of_an_unbroken_one(tmp_path, small_updates, game, also):
    given = SHORT | {"also": also}
    whole = train(game, out=tmp_path / "whole", **given | {"steps": 4000})
    part = train(game, out=tmp_path / "parts", **given)
    assert not same_weights(whole.agent, part.agent)
    resumed = train(game, out=tmp_path / "parts", **given | {"steps": 4000})
    assert same_weights(whole.agent, resumed.agent)
    assert resumed.curve[: len(part.curve)] == part.curve
    other = train(game, out=tmp_path / "other", seed=1, **given | {"steps": 4000})
    assert not same_weights(whole.agent, other.agent)


def test_a_released_state_still_resumes(tmp_path, small_updates):
    shutil.copy(SAMPLES / "drako-training-state.npz", tmp_path / "state.npz")
    given = SHORT | {"learning_rate": 0.001, "entropy": 0.01}
    stored = train("drako", out=tmp_path, **given).curve
    assert [point["games"] for point in stored] == [16, 32]
    assert stored[-1]["cpu_seconds"] > 0
    assert train("drako", out=tmp_path, **given | {"steps": 2000}).curve[-1]["games"] > 32


def test_a_crash_in_the_middle_of_a_save_loses_no_checkpoint(tmp_path, small_updates, monkeypatch):
    first = train("drako", out=tmp_path, **SHORT)
    before = {path.name: path.read_bytes() for path in tmp_path.glob("*.*")}

    def cut_off(file, **arrays):
        file.write(b"PK")
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(np, "savez", cut_off)
        with pytest.raises(KeyboardInterrupt):
            train("drako", out=tmp_path, **SHORT | {"steps": 3000})
    assert {path.name: path.read_bytes() for path in tmp_path.glob("*.*")} == before
    assert len(train("drako", out=tmp_path, **SHORT | {"steps": 3000}).curve) > len(first.curve)


def test_a_folder_is_never_spoiled(tmp_path, small_updates):
    agent = train("drako", out=tmp_path, **SHORT).agent
    before = agent.read_bytes()

    def refused(message, game="drako", **changes):
        with pytest.raises(InputError, match=message):
            train(game, **{"out": tmp_path} | SHORT | changes)
        assert agent.read_bytes() == before

    refused("holds a run with seed=0, not 1", seed=1)
    refused("holds a run with fury=True, not False", fury=False)
    refused("holds a run with game='drako_v", game="bang")
    refused("cannot use the device 'abacus'", device="abacus")
    refused("cannot write to", out=agent / "below")
    with filelock.FileLock(tmp_path / ".lock"):
        refused("another process is writing")
    (tmp_path / "state.npz").write_bytes(b"PK")
    refused("state.npz is damaged")
    (tmp_path / "state.npz").unlink()
    refused("agent.npz would be lost")


def test_the_command_that_a_checkpoint_records_makes_it_again(tmp_path):
    also = "fury=false dwarf_life.archer=3"
    words = ["drako", "--imitate", 1, "--steps", 1, "--set", "hand_limit=5", "--also", also]
    first = tablesim("train", *words, "--json", cwd=tmp_path)
    assert first.returncode == 0, first.stderr
    assert "steps/s" in first.stderr
    printed = json.loads(first.stdout)
    agent = tmp_path / printed["agent"]
    with agent.with_name("curve.csv").open() as file:
        rows = list(csv.DictReader(file))
    assert [row["phase"] for row in rows] == ["imitation", "ppo"]
    assert [float(row["win_rate"]) for row in rows] == [p["win_rate"] for p in printed["curve"]]
    assert agent.with_name("curve.png").read_bytes().startswith(b"\x89PNG")

    command = shlex.split(make_agent(agent).checkpoint.training["command"])
    again = tablesim(*command[1:], "--out", "again", cwd=tmp_path)
    assert "Win rate" in again.stdout, again.stderr
    assert same_weights(agent, tmp_path / "again" / "agent.npz")
