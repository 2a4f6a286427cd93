"""A checkpoint is an agent everywhere, without PyTorch, and a bad one is refused."""

import dataclasses
import json
import pickle
import re
import zipfile

import numpy as np
import pytest

import bangsim
import drakosim
from simcore.inputs.errors import InputError
from simcore.inputs.formats import Format
from tablesim.agents import make_agent
from tablesim.agents.neural.agent import shipped
from tablesim.agents.neural.archive import write_archive
from tablesim.agents.neural.checkpoint import Checkpoint
from tablesim.experiments import arena, simulate
from tablesim.games import game_named
from tests.agents.neural.support import random_checkpoint, scores_of
from tests.support import ROOT, SAMPLES, python

ENVS = {"bang": lambda: bangsim.env(ruleset="full"), "drako": drakosim.env}


@pytest.fixture
def path(tmp_path):
    random_checkpoint("drako").save(tmp_path / "agent.npz")
    return tmp_path / "agent.npz"


@pytest.mark.parametrize("game", ENVS)
def test_it_plays_the_legal_action_with_the_best_score(game, tmp_path):
    checkpoint, env, others = random_checkpoint(game), ENVS[game](), make_agent("random")
    checkpoint.save(tmp_path / "agent.npz")
    agent, chosen = make_agent(tmp_path / "agent.npz"), set()
    for seed in range(4):
        env.reset(seed=seed)
        while not any(env.terminations.values()):
            seen = env.last()[0]
            scores = scores_of(checkpoint, seen["observation"])
            action = agent.act(env)
            assert seen["action_mask"][action]
            assert scores[action] == pytest.approx(scores[seen["action_mask"] == 1].max(), abs=1e-3)
            chosen.add(env.unwrapped.action_names[action].partition(":")[0])
            env.step(others.act(env))
    assert chosen & {"seat", "hex"}


def test_a_file_its_folder_a_pickle_and_any_number_of_threads_play_the_same_games(path):
    digests = {
        simulate("drako", games=200, agents=agent, threads=threads).digest
        for agent, threads in [
            (str(path), 1),
            (path.parent, 1),
            (f"{path},dragon={path}", 3),
            (pickle.loads(pickle.dumps(make_agent(path))), 1),
        ]
    }
    assert len(digests) == 1
    assert digests != {simulate("drako", games=200, agents="random").digest}


@pytest.mark.parametrize("name", ["drako-checkpoint.npz", "drako-checkpoint-v2.npz"])
def test_a_released_checkpoint_is_still_read(name):
    sample = Checkpoint.load(SAMPLES / name)
    assert (sample.about.game, sample.about.encoding) == ("drako", "v0")
    assert sample.about.training["command"].startswith("tablesim train drako")
    assert simulate("drako", games=20, agents=SAMPLES / name).games == 20


@pytest.mark.parametrize("game", ENVS)
@pytest.mark.parametrize(("version", "most"), [(1, 2_000_000), (2, 5_000_000), (3, 8_000_000)])
def test_a_shipped_checkpoint_is_small_and_the_docs_give_its_commands(game, version, most):
    assert (ROOT / "agents" / "neural" / f"{game}_v{version}.npz").stat().st_size < most
    training = shipped(game_named(game), version).about.training
    page, stages = (ROOT / "docs" / "training.md").read_text("utf-8"), []
    while training:
        stages.insert(0, training["command"])
        training = training.get("from")
    out = None
    for command in stages:  # the page gives the stages' folders names of its own
        written = re.sub(r"--from \S+", f"--from {out}", command) if out else command
        [out] = re.findall(rf"^{re.escape(written)}.*?(?: --out (\S+))?$", page, re.MULTILINE)


def test_version_1_beats_scripted_in_drako():
    (matchup,) = arena("drako", "neural_v1", against="scripted", deals=1000, seed=77).matchups
    assert matchup.scores["all"].win_rate.low > 0.55


@pytest.mark.parametrize("name", ["neural", "neural_v1"])
def test_neural_takes_no_path(name):
    with pytest.raises(InputError, match="give its path alone"):
        make_agent(f"{name}:big")


def test_its_name_gives_it_again(path, monkeypatch):
    monkeypatch.chdir(path.parent)
    path.rename("search")
    assert make_agent("./search").name == "./search"


def test_playing_needs_no_torch_and_training_says_how_to_get_it(path):
    ran = python(
        "-c",
        "import sys; sys.modules['torch'] = None\n"
        "from tablesim.experiments import simulate, train\n"
        f"print(simulate('drako', games=5, agents={str(path)!r}).games)\n"
        "train('drako', out='run')",
        cwd=path.parent,
    )
    assert ran.stdout == "5\n"
    assert "InputError: training needs PyTorch: pip install 'tablesim[train]'" in ran.stderr
    assert not (path.parent / "run").exists()


def test_another_game_is_refused(path):
    with pytest.raises(InputError, match="was trained on 'drako' and cannot play bang"):
        simulate("bang", games=1, agents=path)


def test_another_observation_is_refused(path):
    checkpoint = Checkpoint.load(path)
    Checkpoint(dataclasses.replace(checkpoint.about, encoding="v99"), checkpoint.arrays).save(path)
    with pytest.raises(InputError, match="reads the encoding 'v99' of drako"):
        simulate("drako", games=1, agents=path)


def _flip_a_bit(data):
    return data[:9000] + bytes([data[9000] ^ 1]) + data[9001:]


@pytest.mark.parametrize(
    "damage", [lambda _: b"", lambda _: b"hello", lambda data: data[:-200], _flip_a_bit]
)
def test_a_damaged_file_is_refused(path, damage):
    path.write_bytes(damage(path.read_bytes()))
    with pytest.raises(InputError, match="is damaged, or is not a tablesim checkpoint"):
        make_agent(path)


@pytest.mark.parametrize(
    ("name", "change"),
    [
        ("table.matrix", lambda array: array[:-1]),
        ("mix.matrix", lambda array: array.astype(np.float64)),
        ("mix.matrix", np.ravel),
        ("head.bias", lambda array: array * np.float32("nan")),
        ("table_columns", lambda array: array + 10_000),
        ("item_columns", lambda array: -array),
        ("item_action", lambda array: np.array(90, np.int32)),
    ],
)
def test_arrays_that_compiled_code_would_misread_are_refused(path, name, change):
    checkpoint = Checkpoint.load(path)
    Checkpoint(checkpoint.about, checkpoint.arrays | {name: change(checkpoint.arrays[name])}).save(
        path
    )
    with pytest.raises(InputError, match="is damaged"):
        simulate("drako", games=1, agents=path)


def test_an_array_is_read_alike_whatever_its_order_in_memory(path):
    checkpoint, before = Checkpoint.load(path), simulate("drako", games=20, agents=path).digest
    turned = {"table.matrix": np.asfortranarray(checkpoint.arrays["table.matrix"])}
    Checkpoint(checkpoint.about, checkpoint.arrays | turned).save(path)
    assert simulate("drako", games=20, agents=path).digest == before


class _Toucher:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return self.path.touch, ()


def test_nothing_is_unpickled(path):
    np.savez(path, about=np.array(_Toucher(path.with_name("touched")), object))
    with pytest.raises(InputError, match="is damaged"):
        make_agent(path)
    assert not path.with_name("touched").exists()


def test_other_files_are_named_for_what_they_are(path):
    with pytest.raises(InputError, match=r"cannot read .* No such file"):
        make_agent(path.with_name("missing.npz"))
    write_archive(path, Format("tablesim training state"), {}, {})
    with pytest.raises(InputError, match="is 'tablesim training state', not a tablesim checkpoint"):
        make_agent(path)
    np.savez(path, about=json.dumps({"format": "tablesim checkpoint", "version": 3}))
    with pytest.raises(InputError, match="format version 3, and this tablesim reads 2"):
        make_agent(path)
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
        archive.writestr("table.npy", bytes(65 * 2**20))
    with pytest.raises(InputError, match="limit of 64 MB"):
        make_agent(path)


def test_an_env_tells_apart_two_agents_from_one_file_that_was_written_again(path):
    old = make_agent(path)
    random_checkpoint("drako", seed=1).save(path)
    new, shared, fresh = make_agent(path), drakosim.vector_env(16), drakosim.vector_env(16)
    shared.reset(seed=0)
    fresh.reset(seed=0)
    by_old = shared.actions_of(old).tolist()
    assert shared.actions_of(new).tolist() == fresh.actions_of(new).tolist() != by_old


def test_bangs_network_has_the_inputs_that_stored_training_states_have():
    """A state's arrays carry no names, so a further input needs a migration."""
    from tablesim.agents.bang.neural.model import INPUT_NAMES

    stored = Checkpoint.load(SAMPLES / "training_policy_iteration_v2" / "agent.npz").about.inputs
    assert {layer: list(names) for layer, names in INPUT_NAMES["seat_policy"].items()} == stored
