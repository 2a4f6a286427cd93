import copy

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence

from simcore.inputs.errors import InputError
from tests.support import python

pytestmark = pytest.mark.extras


@pytest.fixture
def make():
    from tablesim.agents.sb3 import LearnerVecEnv

    return lambda n=2, **more: LearnerVecEnv("drako", n, **{"opponents": "random"} | more)


def step(envs):
    return envs.step(np.stack(envs.env_method("action_masks")).argmax(axis=1))


def test_it_steps_as_a_monitored_dummy_vec_env_does(make):
    from stable_baselines3.common.env_util import make_vec_env

    theirs = make_vec_env("tablesim/Drako-v0", seed=5, env_kwargs={"opponents": "random"})
    ours, episodes = make(1, render_mode="rgb_array"), 0
    assert ours.seed(5) == [5]
    ours.set_options({"game": 7}), theirs.set_options({"game": 7})
    assert (ours.reset() == theirs.reset()).all()
    assert ours.reset_infos[0]["game"] == 7
    for _ in range(300):
        one, other = step(ours), step(theirs)
        if one[2][0]:
            episodes += 1
            del one[3][0]["episode"]["t"], other[3][0]["episode"]["t"]
        assert data_equivalence(one, other)
        assert data_equivalence(ours.reset_infos, theirs.reset_infos)
    assert episodes > 1
    assert (ours.render() == theirs.render()).all()
    for name in ("observation_space", "action_space", "render_mode", "opponents"):
        assert ours.get_attr(name) == theirs.get_attr(name)


def test_episodes_reach_the_logger_and_the_model_loads_without_tablesim(make, tmp_path):
    from sb3_contrib import MaskablePPO
    from stable_baselines3.common.logger import configure

    model = MaskablePPO("MlpPolicy", make(4), n_steps=128, n_epochs=1, seed=0)
    model.set_logger(configure(str(tmp_path), ["csv"]))
    model.learn(512).save(tmp_path / "model.zip")
    logged = (tmp_path / "progress.csv").read_text()
    assert "rollout/ep_rew_mean" in logged
    assert "rollout/ep_len_mean" in logged
    script = """
import sys, sb3_contrib
sys.modules["simcore"] = sys.modules["tablesim"] = None
print(sb3_contrib.MaskablePPO.load("model.zip").action_space)
"""
    assert python("-c", script, cwd=tmp_path).stdout == f"{model.action_space}\n"


@pytest.mark.parametrize(
    "change",
    [
        lambda envs, agent: envs.set_attr("opponents", agent),
        lambda envs, agent: envs.env_method("set_wrapper_attr", "opponents", agent),
        lambda envs, agent: setattr(envs, "opponents", agent),
    ],
)
def test_new_opponents_play_at_once(make, change):
    def agent(observation, mask):
        asked.append(mask)
        return mask.argmax()

    envs, asked = make(), []
    envs.reset()
    change(envs, agent)
    for _ in range(15):
        step(envs)
    assert asked
    assert envs.get_attr("opponents") == [agent, agent]


@pytest.mark.parametrize(
    "call",
    [
        lambda envs: envs.set_attr("opponents", "scripted", indices=0),
        lambda envs: envs.set_attr("fury", False),
        lambda envs: envs.set_attr("action_space", gymnasium.spaces.Discrete(2)),
        lambda envs: envs.set_options([{"game": 1}, {"game": 5}]),
        lambda envs: envs.env_method("reset"),
        lambda envs: envs.seed(-1),
        lambda envs: envs.get_images(),
        lambda envs: type(envs)("drako", 2, autoreset_mode="NextStep"),
    ],
)
def test_what_cannot_be_honoured_is_refused(make, call):
    with pytest.raises(InputError):
        call(make())


def test_a_users_own_attribute_is_kept_for_each_game_and_a_misspelt_setting_warns(make):
    envs = make()
    envs.set_attr("counter", 1), envs.set_attr("counter", 2, indices=[1])
    assert envs.get_attr("counter") == [1, 2]
    assert not envs.has_attr("nothing")
    with pytest.warns(UserWarning, match="did you mean 'opponents'"):
        envs.set_attr("opponent", "scripted")


def test_a_copy_continues_identically(make):
    envs = make()
    envs.reset(), step(envs)
    twin = copy.deepcopy(envs)
    assert all((step(twin)[0] == step(envs)[0]).all() for _ in range(100))


def test_calls_out_of_order_say_what_to_call_first(make):
    envs = make()
    for call in (lambda: envs.step([0, 0]), lambda: envs.env_method("action_masks")):
        with pytest.raises(InputError, match=r"call reset\(\) first"):
            call()
    envs.reset()
    step(envs)
    with pytest.raises(InputError, match=r"call step_async\(\) first"):
        envs.step_wait()
    envs.step_async([0, 0])
    with pytest.raises(InputError, match=r"call step_wait\(\)"):
        envs.step_async([0, 0])
