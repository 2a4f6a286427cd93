import random

import numpy as np
import pytest

import drakosim


@pytest.mark.parametrize("seed", range(3))
def test_the_encoding_v1_keeps_its_bounds_and_says_what_v0_says(seed):
    envs = [drakosim.env(encoding=name, free_setup=True) for name in ("v0", "v1")]
    layouts, rng = [env.observation_layout for env in envs], random.Random(seed)
    for env in envs:
        env.reset(seed=seed)
    while not envs[0].match.over:
        for agent in envs[0].agents:
            seen = [env.observe(agent) for env in envs]
            assert envs[1].observation_space(agent).contains(seen[1])
            wide, narrow = (
                {name: each["observation"][where].tolist() for name, where in layout.items()}
                for each, layout in zip(seen, layouts, strict=True)
            )
            assert (wide["own.hand"], wide["decision.step"].index(1)) == (
                narrow["hand"],
                narrow["decision.step"][0],
            )
            assert np.argmax([0, *wide["dwarves[1].hex"]]) == narrow["hexes"][1]
            assert np.argmax([0, *wide["decision.figure"]]) == narrow["decision.figure"][0]
            for name in ("other.unplayed", "other.hand_size", "dragon_life", "decision.to_come"):
                assert wide[name] == narrow[name]
        action = rng.choice(envs[0].match.legal)
        for env in envs:
            env.step(action)
