import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

import bangsim
from simcore.inputs.errors import InputError
from tablesim.agents import AgentError, make_agent
from tablesim.games import game_named


def make(game, **settings):
    return gymnasium.make(f"tablesim/{game.title()}-v0", **{"opponents": "random"} | settings)


def make_vec(game, n, **settings):
    return gymnasium.make_vec(
        f"tablesim/{game.title()}-v0", n, **{"opponents": "random"} | settings
    )


def last_legal(observation, mask):
    return int(np.flatnonzero(mask)[-1])


@pytest.mark.filterwarnings("error")
def test_check_env_passes(game):
    check_env(make(game, illegal="lose").unwrapped)


def test_the_ids_carry_the_games_version(game, package):
    assert make(game).spec.version == game_named(game).version


@pytest.mark.parametrize("opponents", ["random", last_legal])
def test_the_learner_gets_its_seats_reward_even_if_it_died_early(opponents):
    env, twin = make("bang", role="federation", opponents=opponents), bangsim.env()
    others, rng, won_dead = make_agent(opponents), np.random.default_rng(0), 0
    for episode in range(40 if opponents == "random" else 2):
        observation, info = env.reset(seed=1 if episode == 0 else None)
        twin.reset(seed=1, options={"game": info["game"]})
        me, done = f"player_{info['seat']}", False
        assert twin.position()["seats"][info["seat"]]["role"] == "federation"
        while True:
            while not twin.match.over and twin.agent_selection != me:
                twin.step(others.act(twin))
            assert (observation == twin.observe(me)["observation"]).all()
            if done:
                break
            action = rng.choice(np.flatnonzero(env.unwrapped.action_masks()))
            observation, reward, terminated, truncated, info = env.step(action)
            twin.step(action)
            done = terminated or truncated
        assert reward == twin.rewards[me]
        won_dead += reward == 1 and twin.position()["seats"][info["seat"]]["life"] == 0
    assert won_dead or opponents != "random"


def test_the_vector_env_is_native_and_resets_in_the_same_step(game):
    envs, single = make_vec(game, 4), make(game)
    assert envs.metadata["autoreset_mode"] == gymnasium.vector.AutoresetMode.SAME_STEP
    assert type(envs).__name__ == "LearnerVectorEnv"
    observations, info = envs.reset(seed=3)
    observation, first = single.reset(seed=3)
    assert first["game"] == info["game"][0]
    terminated = [False]
    while not terminated[0]:
        assert (observations[0] == observation).all()
        assert observations in envs.observation_space
        actions = envs.action_masks().argmax(axis=1)
        observations, rewards, terminated, _, info = envs.step(actions)
        observation, reward, *_ = single.step(actions[0])
        assert rewards[0] == reward
    assert (info["final_obs"][0] == observation).all()
    assert info["game"][0] > first["game"]
    assert info["action_mask"][0].any()


def test_a_dealt_side_varies_and_a_fixed_one_does_not():
    assert set(make_vec("drako", 32).reset(seed=0)[1]["seat"]) == {0, 1}
    assert set(make_vec("drako", 32, role="dwarves").reset(seed=0)[1]["seat"]) == {1}


def test_an_illegal_action_raises_or_loses():
    env = make("drako", role="dragon")
    env.reset(seed=0)
    fury = env.unwrapped.action_names.index("fury")
    with pytest.raises(InputError, match="illegal"):
        env.step(fury)
    env = make("drako", role="dragon", illegal="lose")
    env.reset(seed=0)
    assert env.step(fury)[1:3] == (-1.0, True)
    with pytest.raises(InputError, match="reset"):
        env.step(fury)


def test_a_role_that_is_not_in_play_is_refused():
    with pytest.raises(InputError, match="nobody has the role zeon"):
        make("bang", role="zeon", num_players=4).reset(seed=0)


def test_a_failing_opponent_stops_the_env():
    env = make("drako", role="dragon", opponents=lambda observation, mask: -1)
    env.reset(seed=0)
    with pytest.raises(AgentError, match="game 0, seat 1"):
        env.step(env.unwrapped.action_names.index("draw"))
