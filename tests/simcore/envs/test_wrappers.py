"""Other libraries' wrappers of the PettingZoo env play a game to its end."""

import numpy as np
import pytest

pytestmark = pytest.mark.extras


def test_tianshou_gets_every_seats_reward_on_the_last_step(package):
    from tianshou.env import PettingZooEnv

    table = package.env()
    env, over, rng = PettingZooEnv(table), False, np.random.default_rng(0)
    seen, _ = env.reset(seed=0)
    while not over:
        seen, rewards, over, *_ = env.step(rng.choice(np.flatnonzero(seen["mask"])))
    assert rewards == [1 if agent in table.winners else -1 for agent in table.possible_agents]


def test_torchrl_gets_every_seats_reward(package):
    import torch
    from torchrl.envs import PettingZooWrapper

    table = package.env()
    env = PettingZooWrapper(table, use_mask=True, categorical_actions=True, seed=0)

    def policy(data):
        for seat in env.group_map:
            mask = data[seat, "action_mask"]
            data[seat, "action"] = (mask + torch.rand(mask.shape)).argmax(-1)
        return data

    torch.manual_seed(0)
    game = env.rollout(1000, policy, trust_policy=True)
    rewards = [game["next", agent, "reward"].sum() for agent in table.possible_agents]
    assert rewards == [1 if agent in table.winners else -1 for agent in table.possible_agents]
