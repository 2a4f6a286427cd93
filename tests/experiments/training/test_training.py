"""`train` itself. These need PyTorch."""

import csv
import json
import shlex
import shutil

import numpy as np
import pytest

from simcore.inputs.errors import InputError
from simcore.inputs.formats import TRAINING_STATE
from simcore.inputs.locks import locked
from simcore.play.match import Match
from simcore.setup import Setup
from tablesim.agents import make_agent
from tablesim.agents.neural.archive import read_archive, write_archive
from tablesim.agents.neural.checkpoint import Checkpoint
from tablesim.agents.registry import bare_names_as
from tablesim.experiments import arena, train
from tablesim.games import game_named
from tests.agents.neural.support import scores_of
from tests.support import SAMPLES, tablesim

pytestmark = pytest.mark.extras
SMALL = {"games": 16, "hidden": 3, "code": 2, "critic_hidden": 2, "critic_code": 1}
SHORT = {"method": "ppo", "imitate": 500, "steps": 500, "self_play": 0.5, "knobs": SMALL}


def same_weights(one, other):
    return Checkpoint.load(one).digest() == Checkpoint.load(other).digest()


def win_rate(agent, against):
    return arena("drako", agent, against=against, deals=500).matchups[0].scores["all"].win_rate


@pytest.mark.parametrize("name", ["bang", "drako"])
def test_exported_weights_score_as_the_model_does(name):
    import torch

    from tablesim.experiments.training.ppo.model import ItemNetworkModule

    game = game_named(name)
    matches = [Match(Setup(game, {}), 0, number) for number in range(20)]
    seen = np.stack([match.observe(match.decider)["observation"] for match in matches])
    model = ItemNetworkModule(game, 12, 5, game.encoding.num_actions)
    inputs = torch.from_numpy(seen[:, model.recipe.columns])
    model.calibrate(inputs)
    torch.nn.init.normal_(model.places)
    exported = np.stack([scores_of(model.export(), observation) for observation in seen])
    assert exported == pytest.approx(model(inputs).detach().numpy(), abs=1e-4)


def test_ppo_alone_learns_a_best_response(tmp_path):
    training = train(
        "drako", out=tmp_path, method="ppo", against="random", imitate=0, steps=500_000
    )
    assert win_rate(training.agent, "random").low > 0.8
    assert {point["phase"] for point in training.curve} == {"ppo"}


def test_imitation_alone_learns_to_play(tmp_path):
    training = train("drako", out=tmp_path, method="ppo", imitate=100_000, steps=0)
    assert win_rate(training.agent, "random").low > 0.8


@pytest.mark.parametrize(("game", "also"), [("drako", []), ("bang", [{"num_players": 4}])])
def test_a_resumed_run_makes_the_agent_of_an_unbroken_one(tmp_path, game, also):
    given = SHORT | {"also": also}
    whole = train(game, out=tmp_path / "whole", **given | {"steps": 4000})
    part = train(game, out=tmp_path / "parts", **given)
    assert not same_weights(whole.agent, part.agent)
    resumed = train(game, out=tmp_path / "parts", **given | {"steps": 4000})
    assert same_weights(whole.agent, resumed.agent)
    assert resumed.curve[: len(part.curve)] == part.curve
    other = train(game, out=tmp_path / "other", seed=1, **given | {"steps": 4000})
    assert not same_weights(whole.agent, other.agent)


@pytest.mark.parametrize("sample", ["drako-training-state.npz", "drako-training-state-v2.npz"])
def test_a_released_state_still_resumes(tmp_path, sample):
    shutil.copy(SAMPLES / sample, tmp_path / "state.npz")
    given = SHORT | {"method": None, "learning_rate": 0.001, "entropy": 0.01}  # it stays with PPO
    stored = train("drako", out=tmp_path, **given).curve
    assert [point["games"] for point in stored] == [16, 32]
    assert stored[-1]["cpu_seconds"] > 0
    assert train("drako", out=tmp_path, **given | {"steps": 2000}).curve[-1]["games"] > 32


def test_a_run_resumes_with_the_version_of_its_rival_that_it_began_with(tmp_path):
    with bare_names_as({"neural": "neural_v1", "search": "search_v1"}):
        train("drako", out=tmp_path, against="neural", **SHORT)
    resumed = train("drako", out=tmp_path, against="neural", **SHORT | {"steps": 2000})
    assert "--against neural_v1" in resumed.command


def _without(key):
    return lambda about, arrays: (about if key in about else arrays).pop(key)


def _cut(key):
    return lambda about, arrays: arrays.update({key: arrays[key][1:]})


@pytest.mark.parametrize(
    "edit",
    [
        *map(
            _without, ["curve", "settings", "progress", "bare_names", "actor:places", "adam0:step"]
        ),
        *map(_cut, ["critic:places", "adam1:exp_avg", "pool0:mix.matrix"]),
        lambda about, arrays: about.update(curve=[]),
        lambda about, arrays: about.update(cpu_seconds="long"),
        lambda about, arrays: about.update(settings=[]),
        lambda about, arrays: about["curve"][-1].update(cpu_seconds="long"),
        lambda about, arrays: about["progress"].update(steps=-5),
        lambda about, arrays: about["progress"].update(mood=1),
        lambda about, arrays: arrays["actor:places"].fill(np.nan),
        lambda about, arrays: arrays.update({"adam99:step": arrays["adam0:step"]}),
        lambda about, arrays: arrays.update({"actor:places": np.array("text")}),
    ],
)
def test_an_edited_state_gets_a_one_line_error(tmp_path, edit):
    train("drako", out=tmp_path, **SHORT)
    about, arrays = read_archive(tmp_path / "state.npz", TRAINING_STATE)
    edit(about, arrays)
    write_archive(tmp_path / "state.npz", TRAINING_STATE, about, arrays)
    with pytest.raises(InputError, match=r"state\.npz is damaged"):
        train("drako", out=tmp_path, **SHORT | {"steps": 2000})


def test_ctrl_c_in_the_middle_of_an_update_keeps_the_earlier_ones(tmp_path, monkeypatch):
    from tablesim.experiments.training.ppo.trainer import PpoTrainer

    given, descend = SHORT | {"steps": 12_000}, PpoTrainer._descend
    clock = [0]  # each update takes 100 seconds
    monkeypatch.setattr("time.process_time", lambda: clock[0])

    def interrupted(trainer, *args):
        measured, clock[0] = descend(trainer, *args), 100 * (trainer.progress.updates + 1)
        if trainer.progress.updates == 6:
            raise KeyboardInterrupt
        return measured

    with monkeypatch.context() as patch:
        patch.setattr(PpoTrainer, "_descend", interrupted)
        with pytest.raises(KeyboardInterrupt):
            train("drako", out=tmp_path / "parts", **given)
    stored = read_archive(tmp_path / "parts" / "state.npz", TRAINING_STATE).about["progress"]
    assert stored["imitation_updates"] + stored["learning_updates"] == 6
    resumed, whole = (train("drako", out=tmp_path / name, **given) for name in ("parts", "whole"))
    assert same_weights(resumed.agent, whole.agent)
    assert resumed.curve[-1]["cpu_seconds"] == 600


def test_a_crash_in_the_middle_of_a_save_loses_no_checkpoint(tmp_path, monkeypatch):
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


def test_a_folder_is_never_spoiled(tmp_path):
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
    with locked(tmp_path):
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
    assert [row["phase"] for row in rows] == ["imitation", "td_v3"]
    assert [float(row["win_rate"]) for row in rows] == [p["win_rate"] for p in printed["curve"]]
    assert agent.with_name("curve.png").read_bytes().startswith(b"\x89PNG")

    command = shlex.split(make_agent(agent).checkpoint.about.training["command"])
    again = tablesim(*command[1:], "--out", "again", cwd=tmp_path)
    assert "Win rate" in again.stdout, again.stderr
    assert same_weights(agent, tmp_path / "again" / "agent.npz")


def test_an_update_of_fewer_games_than_seats_is_measured(tmp_path):
    training = train("drako", out=tmp_path, method="td", imitate=1, steps=1, knobs={"games": 1})
    assert [point["games"] for point in training.curve] == [1, 2]


def test_an_update_without_a_decision_of_the_learner_is_explained(tmp_path):
    with pytest.raises(InputError, match="the learner had no decision"):
        train("bang", out=tmp_path, **SHORT | {"knobs": {"games": 1}}, max_decisions=1)
