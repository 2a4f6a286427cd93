"""Positions, in and out."""

import json
import random

import pytest

from simcore.inputs.errors import InputError
from tests.drakosim.board import DEAD, board, start


def test_what_is_left_out_is_as_at_the_start_but_hands_are_empty():
    game, usual = start({}), start()
    assert (game.turn, game.dragon, game.lives) == (usual.turn, usual.dragon, usual.lives)
    assert (game.hex("hunter"), game.hand("dragon"), game.hand("dwarves")) == ((1, 1), "", "")
    assert start({"turn": "dragon"}).turn == ("dragon", 2)


def test_a_named_deck_is_the_whole_deck_top_first():
    game = start({"dragon": {"deck": ["fly", "bite3", "fire1"]}}).do("draw")
    assert (game.hand("dragon"), game.position["dragon"]["deck"]) == ("bite3 fly", ["fire1"])


def test_a_deck_that_is_left_out_is_all_the_other_cards_shuffled():
    position = {"dragon": {"hand": ["bite3"] * 3}}
    one, other = (start(position, seed).position["dragon"]["deck"] for seed in (0, 1))
    assert (len(one), "bite3" in one, one != other) == (35, False, True)


def test_a_position_skips_mulligan_and_free_setup():
    assert start({}, mulligan=True, free_setup=True).turn == ("dragon", 1)


def test_every_position_at_rest_loads_as_the_same_table():
    choices, again, loaded = random.Random(0), start(), 0
    for seed in range(2):
        game = start(seed=seed)
        while not game.env.winner:
            position = json.loads(json.dumps(game.position))
            if "pending" not in position:
                again.env.reset(seed=99, options={"position": position})
                assert (again.position, again.question) == (position, game.question)
                loaded += 1
            game.do(choices.choice(game.legal))
    assert loaded > 20


def test_a_position_in_the_middle_of_an_action_can_be_read_but_not_loaded():
    game = board("dragon", "bite3", "shield", hunter=(1, 0)).do("bite3")
    assert game.position["pending"].items() >= {"step": "shield", "figure": "hunter"}.items()
    with pytest.raises(InputError, match="middle of a card"):
        game.env.reset(options={"position": game.position})


@pytest.mark.parametrize(
    ("position", "message"),
    [
        ({"dragons": {}}, "did you mean 'dragon'"),
        ({"turn": "elves"}, "unknown side"),
        ({"actions": 0}, "actions.*1 to 3"),
        ({"turn": "dwarves", "actions": 3}, "once their fury is used"),
        ({"dragon": {"hex": [2, 2]}}, "off the board"),
        ({"dragon": {"hex": [0]}}, "hex"),
        ({"dragon": {"hex": [1, 1]}}, r"two figures stand on \[1, 1\]"),
        ({"dragon": {"life": {"legs": 4}}}, "legs has 4 life"),
        ({"dragon": {"life": dict.fromkeys(["armour", "legs", "fire", "wings"], 0)}}, "over"),
        ({"dragon": {"hand": ["axe1"]}}, "not a card of the dragon"),
        ({"dragon": {"hand": [None]}}, "not a card of the dragon"),
        ({"dragon": {"hand": ["bite3"] * 3, "deck": ["bite3"]}}, "more of bite3 than the deck"),
        ({"dragon": {"hand": ["fly"] * 13}}, "at most 12"),
        ({"dwarves": {"archer": {"life": 6}}}, "archer has 6 life"),
        ({"dwarves": {"berserker": DEAD, "archer": DEAD, "hunter": DEAD}}, "already over"),
        ({"dwarves": {"deck": []}}, "already over"),
        ({"winner": "dragon"}, "game is over"),
    ],
)
def test_an_impossible_position_is_refused_in_one_line_and_changes_nothing(position, message):
    game = start()
    before = game.position
    with pytest.raises(InputError, match=message) as refusal:
        game.env.reset(options={"position": position})
    assert ("\n" in str(refusal.value), game.position) == (False, before)
