"""The built-in agents play cards and characters that are not printed."""

import pytest

from tablesim.agents import make_agent
from tablesim.experiments import simulate
from tests.bangsim.later import EVERYTHING, table
from tests.bangsim.table import EMPTY, seat


def script_answers(game):
    return game.env.action_names[make_agent("scripted_v1").act(game.env)]


def test_the_script_plays_the_better_copy_and_parts_with_the_worse():
    game = table(seat(hand="supply_2:HK big_supply:SK")).do("supply_2")
    assert script_answers(game) == "copy:0"
    game = table(seat(hand="supply_2:HK big_supply:SK", life=1), phase="discard")
    assert script_answers(game) == "copy:1"


def test_the_script_plays_a_card_by_its_own_aim():
    attacker = seat(hand="long_shot missed", life=1)
    game = table(seat(life=1), EMPTY, attacker, turn=2, reveal_roles="all")
    assert script_answers(game) == "card:bang"
    assert script_answers(game.do("bang")) == "seat:3"


@pytest.mark.parametrize(
    ("hand", "laid", "answer"),
    [("cannon", "gun_3", "card:gun_2"), ("pistol", "gun_3", "pass"), ("dear_draw rob", "", "pass")],
)
def test_the_script_weighs_a_card_by_its_own_amount_and_cost(hand, laid, answer):
    assert script_answers(table(seat(hand=hand, table=laid))) == answer


@pytest.mark.parametrize(
    ("agent", "games"),
    [
        ("random", 500),
        ("scripted", 500),
        ("neural_v1", 20),
        ("neural_v2", 20),
        ("search_v1:8", 1),
        ("search_v2:8", 1),
    ],
)
def test_the_built_in_agents_play_it_to_the_end(agent, games):
    result = simulate("bang", agents=agent, games=games, seed=1, **EVERYTHING)
    assert (result.games, result.truncated) == (games, 0)
