"""Agents of different encodings share a table. The second encoding here is made up."""

import dataclasses
from typing import Annotated

import numpy as np
import pytest

import drakosim
from drakosim.game import GAME
from drakosim.state import State
from simcore.features import FeatureInfo
from simcore.inputs.errors import InputError
from simcore.native import U8, Entry, Record, at
from tablesim.agents import Agent, batched, compiled, make_agent, seat_agents
from tablesim.experiments import simulate
from tests.support import finish


class Small(Record):
    seat: Annotated[U8, FeatureInfo("whose view it is")]
    hand_size: Annotated[U8, FeatureInfo("his cards", high=255)]


@Entry
def observe_small(view: State, seat: int, out: int) -> None:
    at(Small, out).seat = seat
    at(Small, out).hand_size = view.sides[seat].hand_size


@pytest.fixture(autouse=True)
def second_encoding(monkeypatch):
    small = dataclasses.replace(
        GAME.encoding, name="small", observation=Small, observe=observe_small
    )
    monkeypatch.setitem(vars(GAME), "encodings", [*GAME.encodings, small])


def by_sum(observation, mask):
    legal = np.nonzero(mask)[0]
    return legal[(len(observation) + int(observation.sum())) % len(legal)]


def by_sum_compiled(observation, mask, memory, stream):
    choice = len(observation) + int(observation.sum())
    skip = choice % mask.sum()
    for action in range(len(mask)):
        skip -= mask[action]
        if skip < 0:
            return action
    return -1


def reading(name, agent):
    agent.encoding = name
    return agent


def by_hand(env):
    """The dragon reads v0, and the dwarves the small encoding."""
    seen = env.observe(env.agent_selection)
    if env.agent_selection == "dragon_0":
        return by_sum(seen["observation"], seen["action_mask"])
    return by_sum(np.array([1, env.match.table.sides[1].hand_size]), seen["action_mask"])


def actions_of(choose):
    env = drakosim.env()
    env.reset(seed=2)
    finish(env, choose)
    return env.match.actions


def test_each_agent_reads_its_own_encoding_on_an_env_and_in_the_runner():
    forms = [
        make_agent(by_sum),
        batched(lambda observations, masks: list(map(by_sum, observations, masks))),
        compiled(by_sum_compiled),
    ]
    expected, digests = actions_of(by_hand), set()
    for form in forms:
        agents = [by_sum, reading("small", form)]
        assert actions_of(seat_agents(drakosim.env(), agents).act) == expected
        assert simulate("drako", games=1, seed=2, agents=agents).decisions == len(expected)
        digests.add(simulate("drako", games=5, agents=agents).digest)
    assert len(digests) == 1
    assert simulate("drako", games=5, agents=by_sum).digest not in digests


@pytest.mark.parametrize(("own", "shown"), [("v0", "small"), ("small", "v0")])
def test_a_views_resampled_env_shows_the_agents_encoding_and_not_the_tables(own, shown):
    seen = []

    class Searcher(Agent):
        encoding = own

        def act(self, observation, mask, view):
            world = view.resample(0)
            seen.extend([observation, world.last()[0]["observation"]])
            assert world.observation_space(world.agent_selection).contains(world.last()[0])
            return mask.argmax()

    env = drakosim.env(encoding=shown)
    env.reset(seed=0)
    make_agent(Searcher).act(env)
    assert (len(seen[0]) == 2) == (own == "small")
    assert np.array_equal(*seen)


def test_an_encoding_that_the_game_lacks_is_refused():
    with pytest.raises(InputError, match="unknown encoding of drako 'v9'"):
        simulate("drako", games=1, agents=reading("v9", make_agent(by_sum)))
