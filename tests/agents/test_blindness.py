"""No agent's choice changes when what it cannot see is changed."""

import random

import pytest

import leducsim
from tablesim.agents import make_agent


@pytest.mark.parametrize(
    "spec",
    [
        "random",
        "scripted",
        "search_v1:24",
        "search_v1:24:rollout=random",
        "search_v2:24",
        "search_v3:24",
        "neural_v1",
        "neural_v2",
        "neural_v2:temperature=1",
        "neural_v3",
    ],
)
def test_a_choice_depends_on_nothing_hidden(package, options, spec):
    check_blindness(package.env(**options), spec, games=2)


def test_a_search_without_a_script_or_a_network_is_blind_too():
    check_blindness(leducsim.env(), "search:24", games=30)


def check_blindness(env, spec, games):
    agent, rng, changed = make_agent(spec), random.Random(0), 0
    for seed in range(games):
        env.reset(seed=seed)
        while not env.match.over:
            if len(env.match.actions) % 3 == 0:
                real, twin = env.match.clone(), env.match.resample(1)
                twin.seed, twin.number = real.seed, real.number  # the agent's own stream
                changed += twin.position() != real.position()
                assert agent.decide(twin) == agent.decide(real)
            env.step(rng.choice(env.match.legal))
    assert changed > 20
