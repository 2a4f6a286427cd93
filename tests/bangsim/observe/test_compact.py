"""The encoding `v1`."""

import pickle
import random

import gymnasium
import numpy as np
import pytest

import bangsim
from tablesim import InputError
from tablesim.agents import batched, make_agent
from tablesim.experiments import simulate
from tests.bangsim.later import EVERYTHING, table
from tests.bangsim.table import seat


def features(env, agent=None):
    seen = env.observe(agent or env.agent_selection)["observation"]
    return {name: seen[where].tolist() for name, where in env.observation_layout.items()}


def test_it_tells_new_content_from_its_model():
    him = seat("tough_uraki", hand="supply_2:HK big_supply:SK", table="cannon")
    seen = features(table(him, seat("uraki", table="gun_2"), encoding="v1").do("supply_2").env)
    assert seen["decision.copies"][:3] == [43, 5, 0]
    assert (seen["hand"][4], seen["hand"][42], sum(seen["hand"])) == (1, 1, 2)
    assert (seen["new_cards[0].like"], seen["new_cards[0].amount"]) == ([5], [4])
    assert (seen["seats[0].table"][0], seen["seats[1].table"][0]) == (44, 21)
    assert (seen["seats[0].range"], seen["seats[1].range"]) == ([4], [2])
    assert seen["seats[0].ability"] == seen["seats[1].ability"] == [12]
    assert (seen["seats[0].new_character"], seen["seats[1].new_character"]) == ([8], [0])


@pytest.mark.parametrize("seed", range(3))
def test_it_keeps_its_bounds_agrees_with_v0_and_shows_nothing_hidden(seed):
    old, new = (bangsim.env(encoding=name, **EVERYTHING) for name in ("v0", "v1"))
    old.reset(seed=seed), new.reset(seed=seed)
    rng, space = random.Random(seed), new.observation_space("player_0")
    while not new.match.over:
        assert all(space.contains(new.observe(agent)) for agent in new.agents)
        if len(new.match.actions) % 10 == 0:
            wide, narrow = features(old), features(new)
            assert features(new.resample(1)) == narrow
            for name in ("life", "hand_size", "distance_to", "distance_from", "harmed"):
                assert wide[f"seats[2].{name}"] == narrow[f"seats[2].{name}"]
            assert wide["decision.step"][narrow["decision.step"][0]] == 1
            assert sum(wide["discards"]) == sum(narrow["discards"])
        action = rng.choice(new.match.legal)
        old.step(action), new.step(action)


def test_every_env_and_agent_can_read_it():
    env = bangsim.env(encoding="v1")
    env.reset(seed=3)
    first = pickle.loads(pickle.dumps(env)).last()[0]["observation"]
    assert (bangsim.vector_env(2, encoding="v1").reset(seed=3).observations[0] == first).all()
    assert gymnasium.make("tablesim/Bang-v0", encoding="v1").reset(seed=3)[0].shape == first.shape
    seen = []

    def record(observations, masks):
        seen.append(observations[0].copy())
        return np.argmax(masks, axis=1)

    simulate("bang", games=1, seed=3, agents=batched(record, encoding="v1"))
    assert (seen[0] == first).all()
    make_agent(batched(record)).act(env)
    assert len(seen[-1]) == bangsim.env().observation_space("player_0")["observation"].shape[0]
    with pytest.raises(InputError, match="unknown encoding of bang 'v7'"):
        bangsim.env(encoding="v7")
