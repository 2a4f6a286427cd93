import copy
import pickle
import shutil
from collections import Counter

import cloudpickle
import gymnasium
import numpy as np
import pytest

import drakosim
from tablesim import InputError
from tablesim.agents import AgentError, batched, make_agent, mix, text_agent
from tablesim.agents.base import CompiledAgent
from tablesim.agents.neural.agent import shipped
from tablesim.agents.registry import is_built_in
from tablesim.experiments import exploit, load_run, simulate, train
from tablesim.experiments.runs.store.replays import replay_of
from tablesim.games import game_named
from tests.support import SAMPLES, finish, python


def lowest(observation, mask):
    return mask.argmax()


@batched(encoding="v1", name="highest")
def highest(observations, masks):
    assert observations.shape[1] < 555
    return masks.shape[1] - 1 - masks[:, ::-1].argmax(axis=1)


COMPILED = ["random_v1", "scripted_v1", "neural_v1"]
pools = pytest.mark.parametrize(
    "members", [COMPILED, [*COMPILED, lowest, highest]], ids=["compiled", "python"]
)


@pytest.mark.extras
@pools
def test_the_rows_name_the_members_whose_game_it_is(game, members, tmp_path):
    by_name = {make_agent(member).name: member for member in members}
    simulate(game, games=5, seed=3, agents=mix(members), out=tmp_path, decisions=True, chunk_size=3)
    run = load_run(tmp_path)
    assert run.seats["agent"].n_unique() > 2
    for number, digest in run.games.select("game", "digest").rows():
        seats = [by_name[name] for name in run.seats.filter(game=number)["agent"]]
        alone = simulate(game, games=1, first_game=number, seed=3, agents=seats)
        assert int(alone.digest, 16) == digest % 2**64
    named = run.scan("decisions").select("game", "seat", "agent").unique().collect()
    assert set(named.rows()) <= set(run.seats.select("game", "seat", "agent").rows())


@pytest.mark.extras
def test_members_are_drawn_by_weight_for_each_seat_on_its_own():
    pool = mix({"random": 1, "neural_v1": 0, mix(["scripted", "random"]): 3})
    assert pool.labels == ["random_v1", "scripted_v1", "random_v1 #2"]
    drawn, chances = pool.all_drawn(1, range(20_000), 2), [2 / 8, 3 / 8, 3 / 8]
    pairs = Counter(map(tuple, drawn.tolist()))
    shares = np.array([[pairs[a, b] / len(drawn) for b in range(3)] for a in range(3)])
    assert shares == pytest.approx(np.outer(chances, chances), abs=0.008)
    assert (pool.all_drawn(2, range(20_000), 2) != drawn).mean() > 0.6
    assert pool.drawn(1, 77, 1) == drawn[77, 1]


@pytest.mark.parametrize(
    ("spec", "name"),
    [
        ("mix:random+scripted", "mix:random_v1@1+scripted_v1@1"),
        ("MIX: random @ 0.25 + search_v1:5@1e+2", "mix:random_v1@0.25+search_v1:5@100"),
        ("mix:neural_v2:temperature=2@1e-9", "mix:neural_v2:temperature=2@1e-09"),
    ],
)
def test_its_name_gives_the_same_compiled_agent_again(spec, name):
    assert make_agent(spec).name == make_agent(name).name == name
    assert isinstance(make_agent(spec), CompiledAgent)
    assert is_built_in(name)


@pytest.mark.parametrize("member", ["a.npz", "trap.py:act", "search:network=a", "mix:trap:a@1"])
def test_a_folder_cannot_load_a_file_through_a_mix(member):
    assert not is_built_in(f"mix:random_v1@1+{member}@1")


@pytest.mark.parametrize(
    ("members", "message"),
    [
        ({}, "from 1 to 1024, not 0"),
        (["random"] * 1025, "from 1 to 1024, not 1025"),
        ("random", "takes a dict"),
        ({"random": 0}, "above 0"),
        *(({"random": bad}, "weight of 'random'") for bad in (-1, np.nan, np.inf, "1", True)),
        ({"nobody": 1}, "unknown agent 'nobody'"),
        ([lowest, SAMPLES / "bang-checkpoint.npz"], "cannot play drako"),
    ],
)
def test_a_bad_pool_is_refused_before_anything_is_written(members, message, tmp_path):
    with pytest.raises(InputError, match=message):
        simulate("drako", games=1, agents=mix(members), out=tmp_path / "out")
    assert not (tmp_path / "out").exists()


@pytest.mark.extras
@pools
def test_the_envs_play_its_games_too(members):
    pool, env, envs = mix(members), drakosim.env(), drakosim.vector_env(1)
    env.reset(seed=4)
    finish(env, pickle.loads(cloudpickle.dumps(pool)).act)
    envs.reset(seed=4)
    for action in env.unwrapped.match.actions:
        assert envs.actions_of(pool).tolist() == [action]
        steps = envs.step([action])
    assert steps.terminated.all()


@pytest.mark.extras
@pools
def test_it_is_a_gymnasium_envs_opponent(members):
    def seen(opponents):
        env = gymnasium.make("tablesim/Drako-v0", opponents=opponents, role="dragon")
        _, info = env.reset(seed=2)
        env = copy.deepcopy(env)
        for _ in range(12):
            observation, *_, info = env.step(info["action_mask"].argmax())
        return observation.tolist()

    drawn = mix(members).drawn(2, 0, 1)
    assert seen(mix(members)) == seen(members[drawn]) != seen(members[drawn - 1])


@pytest.mark.extras
def test_a_folder_knows_each_member(tmp_path):
    shutil.copy(SAMPLES / "drako-checkpoint-v2.npz", path := tmp_path / "old.npz")
    given = {"games": 4, "agents": f"random,dragon=mix:scripted+{path}@3", "out": tmp_path / "a"}
    assert simulate("drako", **given).digest == simulate("drako", **given).digest
    shipped(game_named("drako"), 2).save(path)
    with pytest.raises(InputError, match=r"old\.npz has changed"):
        simulate("drako", **given)
    simulate("drako", games=4, agents="mix:random+scripted", out=tmp_path / "b")
    seats = load_run(tmp_path / "b").seats
    for number in range(4):
        assert list(replay_of(tmp_path / "b", number).players) == [
            *seats.filter(game=number)["agent"]
        ]


def test_a_failure_names_the_member():
    with pytest.raises(AgentError, match=r"^the agent broken failed") as failure:
        simulate(
            "drako", games=9, agents=mix(["random", batched(lambda o, m: 1 / 0, name="broken")])
        )
    failure.value.replay.unlink()


@pytest.mark.extras
def test_a_language_model_may_be_a_member(tmp_path):
    pool = mix(["scripted", text_agent(lambda prompt: "MOVE: 1", name="model")])
    first, again = (simulate("drako", games=4, agents=pool, out=tmp_path) for _ in range(2))
    seats = load_run(tmp_path).seats
    assert first.digest == again.digest
    assert set(seats.filter(seats["calls"] > 0)["agent"]) == {"model"}


@pytest.mark.extras
def test_another_process_unpickles_a_member_from_a_file(tmp_path):
    (tmp_path / "mine.py").write_text("def act(observation, mask):\n    return mask.argmax()\n")
    pool = mix(["random", f"{tmp_path / 'mine.py'}:act"])
    (tmp_path / "pool").write_bytes(pickle.dumps(pool))
    done = python("-c", "import pickle; print(pickle.load(open('pool', 'rb')).name)", cwd=tmp_path)
    assert done.stdout.strip() == pool.name


@pytest.mark.extras
def test_exploit_and_train_take_a_pool(tmp_path):
    found = exploit("drako", "mix:random+search_v1:2@3", budget=2, deals=2, role="dragon")
    assert found.simulated == "mix:random_v1@1+scripted_v1@3"
    small = {"method": "ppo", "imitate": 0, "steps": 1, "knobs": {"games": 8}}
    for name, pool in (("a", "mix:random+scripted"), ("b", mix(["random", lowest]))):
        assert train("drako", out=tmp_path / name, against=pool, **small).curve[-1]["steps"] > 0
