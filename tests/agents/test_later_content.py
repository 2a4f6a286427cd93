"""The built-in agents play cards and characters that are not printed."""

import numpy as np
import pytest

from bangsim.content.random_rows import random_designs
from tablesim.agents import make_agent
from tablesim.experiments import simulate
from tests.bangsim.later import ABILITIES, EVERYTHING, table
from tests.bangsim.table import EMPTY, seat
from tests.bangsim.table import table as plain_table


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
@pytest.mark.parametrize("options", [EVERYTHING, ABILITIES])
def test_the_built_in_agents_play_it_to_the_end(agent, games, options):
    result = simulate("bang", agents=agent, games=games, seed=1, **options)
    assert (result.games, result.truncated) == (games, 0)


def as_ace(rows, *seats, **more):
    """Seat 0 is the Colony and knows that seats 1 to 3 are his enemies, and 4 his friend."""
    return plain_table(
        *seats, new_characters={"ace": {"ability": rows}}, reveal_roles="all", **more
    )


@pytest.mark.parametrize("agent", ["scripted_v1", "neural_v1", "neural_v2"])
@pytest.mark.parametrize(
    ("row", "ace", "answers"),
    [
        ({"pay": "nothing", "do": "draw"}, {}, ["ability"]),
        ({"pay": "nothing", "do": "damage", "target": "adjacent"}, {}, ["ability", "seat:1"]),
        ({"pay": "nothing", "do": "heal", "target": "adjacent"}, {}, ["ability", "seat:4"]),
        ({"pay": "nothing", "do": "damage", "target": "self"}, {}, ["pass"]),
        ({"pay": "life", "cost": 4, "do": "draw"}, {}, ["pass"]),
        ({"pay": "card", "do": "heal"}, {"hand": "rescue", "life": 1}, ["ability"]),
        ({"use": "card", "as": "supply_3"}, {"hand": "missed"}, ["ability"]),
    ],
)
def test_an_agent_uses_an_ability_where_it_gains(agent, row, ace, answers):
    game = as_ace(row, seat("ace", **ace), seat(life=2), EMPTY, EMPTY, seat(life=2))
    for answer in answers:
        assert game.env.action_names[make_agent(agent).act(game.env)] == answer
        game.env.step(answer)


def test_the_script_picks_the_row_that_gains():
    rows = [{"pay": "nothing", "do": "damage", "target": "self"}, {"pay": "nothing", "do": "draw"}]
    assert script_answers(as_ace(rows, seat("ace")).do("ability")) == "pass"
    assert script_answers(as_ace(rows[::-1], seat("ace")).do("ability")) == "ability"


@pytest.mark.parametrize(("life", "answer"), [(5, "card:supply_3"), (1, "pass")])
def test_the_script_does_not_die_of_its_own_card(life, answer):
    mine = {"like": "supply_3", "then": {"do": "damage", "target": "self"}}
    game = plain_table(seat(hand="mine", life=life), new_cards={"mine": mine})
    assert script_answers(game) == answer


@pytest.mark.parametrize("seed", range(5))
def test_the_script_ends_its_games_and_beats_chance_with_drawn_abilities(seed):
    designs = random_designs(np.random.default_rng(seed))
    designs["character_pool"] = list(designs["new_characters"])
    alone, among_random = (
        simulate("bang", agents=agents, games=200, **designs)
        for agents in ("scripted", "random,federation=scripted")
    )
    assert alone.truncated <= 2
    assert among_random.outcomes["federation"]["rate"] > 0.85
