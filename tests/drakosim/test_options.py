"""The set-up, the decks and every option."""

from collections import Counter

import pytest

import drakosim
from simcore.inputs.errors import InputError
from tests.drakosim.board import DWARVES, board, start
from tests.support import small_decks

DRAGON_DECK = {
    "bite3": 3,
    "bite1+move2": 7,
    "bite2+move1": 6,
    "bite2+move2": 1,
    "move1": 1,
    "move2": 2,
    "move1+shield": 3,
    "shield": 5,
    "fly": 5,
    "fire1": 2,
    "fire2": 3,
}
DWARF_DECK = {
    "axe1": 1,
    "axe2": 3,
    "axe1+move1": 5,
    "two_axe1": 4,
    "two_move1": 2,
    "move1+shield": 2,
    "move2+shield": 5,
    "two_move1+net": 1,
    "two_move1+shield": 4,
    "shield": 4,
    "crossbow1": 2,
    "crossbow1+axe1": 1,
    "crossbow1+two_move1": 1,
    "crossbow1+move2": 1,
    "net": 1,
    "net+shield": 1,
}
PAIRS = (("bite", "move"), ("bite", "fire"), ("fire", "move"))
MANY_KINDS = [f"{a}{n}+{b}{m}" for a, b in PAIRS for n in "123" for m in "123"]


def cards(game, side):
    return Counter(game.position[side]["hand"] + game.position[side]["deck"])


def test_the_set_up():
    game = start()
    assert [game.hex(each) for each in ("dragon", *DWARVES)] == [(0, 0), (1, -2), (-2, 1), (1, 1)]
    assert (game.dragon, game.lives) == ({"armour": 4, "legs": 3, "fire": 2, "wings": 2}, [6, 5, 4])
    assert game.env.possible_agents == ["dragon_0", "dwarves_0"]
    assert sum(name.startswith("hex:") for name in game.env.action_names) == 19


@pytest.mark.parametrize(("side", "deck"), [("dragon", DRAGON_DECK), ("dwarves", DWARF_DECK)])
def test_each_side_shuffles_its_38_cards_and_draws_4(side, deck):
    one, other = start(seed=0), start(seed=1)
    assert (cards(one, side), sum(deck.values())) == (deck, 38)
    assert len(one.position[side]["hand"]) == 4
    assert one.position[side]["deck"] != other.position[side]["deck"]


def test_the_two_decks_are_shuffled_independently():
    deck = {"move1": 10, "move2": 10, "shield": 10}
    position = start(dragon_deck=deck, dwarf_deck=deck).position
    assert position["dragon"]["deck"] != position["dwarves"]["deck"]


def test_own_decks_may_have_new_cards_with_values_up_to_3():
    decks = small_decks(dragon_deck={"fire3+fly": 2, "shield": 1}, dwarf_deck={"two_axe3": 2})
    assert cards(start(**decks), "dragon") == {"fire3+fly": 2, "shield": 1}
    near = {"hunter": (1, 0), "archer": (2, 0), "berserker": (0, 1), "dwarf_pile": "two_axe3"}
    game = board("dragon", "fire3+fly", "two_axe3", actions=1, **near, **decks)
    assert game.do("fire3+fly use:fire direction:se").lives == [6, 2, 1]
    game.do("two_axe3 wound:legs wound:legs")
    assert game.dragon == {"armour": 0, "legs": 1, "fire": 2, "wings": 2}


def test_the_order_of_a_cards_symbols_does_not_matter():
    assert cards(start(dragon_deck={"move2+bite1": 19}), "dragon") == {"bite1+move2": 19}


@pytest.mark.parametrize(("name", "card"), [("dragon_deck", "fly"), ("dwarf_deck", "net")])
def test_a_table_that_reads_like_a_change_is_refused_with_the_two_ways_to_write_it(name, card):
    with pytest.raises(
        InputError, match=rf"18 of 38 cards.* {name}\.{card}=18 .*0 copies: .*shield"
    ):
        drakosim.env(**{name: {card: 18}})
    assert drakosim.env(**{name: {card: 19}}).options[name] == {card: 19}
    assert sum(drakosim.env(**small_decks(**{name: {card: 6}})).options[name].values()) == 6


def test_a_small_deck_among_stored_options_is_the_whole_deck():
    """These are the options that the first release stored. A later one must not be required."""
    stored = {"dragon_deck": {"fly": 6}, "dwarf_deck": {"net": 3}, "dragon_life": {}}
    stored |= {"dwarf_life": {}, "hand_limit": 6, "starting_hand": 4, "opening_actions": 1}
    stored |= dict.fromkeys(("fury", "crossbow_blocked", "free_setup", "mulligan"), False)
    assert cards(start(**stored), "dragon") == {"fly": 6}


def test_the_spaces_and_the_published_cards_actions_are_the_same_for_any_deck():
    usual = drakosim.env()
    own = drakosim.env(dragon_deck=dict.fromkeys([*MANY_KINDS[:23], "fly"], 1))
    assert own.action_space("dragon_0") == usual.action_space("dragon_0")
    assert own.observation_space("dragon_0") == usual.observation_space("dragon_0")
    assert own.action_names.index("card:fly") == usual.action_names.index("card:fly")


def test_dragon_life_and_dwarf_life_change_only_what_they_name():
    game = start(dragon_life={"armour": 9, "wings": 0}, dwarf_life={"archer": 1})
    assert (game.dragon, game.lives) == ({"armour": 9, "legs": 3, "fire": 2, "wings": 0}, [6, 1, 4])


def test_hand_limit_and_starting_hand():
    game = start(hand_limit=2, starting_hand=1, dragon_deck={"fly": 19})
    assert len(game.position["dwarves"]["hand"]) == 1
    assert game.do("draw").hand("dragon") == "fly fly"


@pytest.mark.parametrize(("actions", "turn"), [(0, ("dwarves", 2)), (3, ("dragon", 3))])
def test_opening_actions(actions, turn):
    assert start(opening_actions=actions).turn == turn


def test_fury_off():
    assert "fury" in start(opening_actions=0).legal
    assert "fury" not in start(opening_actions=0, fury=False).legal


def test_free_setup_lets_the_dwarves_start_on_any_hexes_not_next_to_the_dragon():
    game = start(free_setup=True)
    rim = {
        f"{q},{r}"
        for q in range(-2, 3)
        for r in range(-2, 3)
        if max(abs(q), abs(r), abs(q + r)) == 2
    }
    assert (game.env.agent_selection, set(game.legal)) == ("dwarves_0", rim)
    assert None not in game.env.position("dwarves_0")["dwarves"]["hand"]
    assert set(game.do("1,1").legal) == rim - {"1,1"}
    game.do("2,0 0,2")
    assert ([game.hex(each) for each in DWARVES], game.turn) == (
        [(1, 1), (2, 0), (0, 2)],
        ("dragon", 1),
    )


def test_mulligan_is_offered_once_to_each_side_the_dragon_first_before_free_setup():
    game = start(mulligan=True, free_setup=True)
    assert game.question == "dragon: mulligan pass"
    assert game.do("mulligan").question == "dwarves: mulligan pass"
    assert "2,0" in game.do("mulligan").legal


def test_a_mulligan_shuffles_the_hand_back_and_draws_a_new_one():
    changed = 0
    for seed in range(4):
        before = start(seed=seed, mulligan=True)
        game = before.after("pass mulligan")
        assert (game.position["dragon"], game.turn) == (before.position["dragon"], ("dragon", 1))
        assert (cards(game, "dwarves"), len(game.position["dwarves"]["hand"])) == (DWARF_DECK, 4)
        changed += game.hand("dwarves") != before.hand("dwarves")
    assert changed >= 3


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"muligan": True}, "did you mean 'mulligan'"),
        ({"fury": "no"}, "fury.*true or false"),
        ({"dragon_deck": {}}, "0 cards"),
        ({"dragon_deck": {"fly": 50, "shield": 31}}, "81 cards"),
        ({"dragon_deck": {"fly": -1}}, "fly"),
        ({"dragon_deck": ["fly"]}, "dragon_deck"),
        ({"dragon_deck": dict.fromkeys(MANY_KINDS[:25], 1)}, "25 different cards"),
        ({"dragon_deck": {"axe1": 5}}, "not a card of the dragon"),
        ({"dragon_deck": {"bite4": 5}}, "not a card of the dragon"),
        ({"dragon_deck": {"fly1": 5}}, "not a card of the dragon"),
        ({"dwarf_deck": {"move1+move2": 5}}, "not a card of the dwarves"),
        ({"dwarf_deck": {"axe1+net+shield": 5}}, "not a card of the dwarves"),
        ({"dwarf_deck": {"axe3+net": 5, "net+axe3": 1}}, "given twice"),
        ({"dragon_life": dict.fromkeys(["armour", "legs", "fire", "wings"], 0)}, "at least 1"),
        ({"dragon_life": {"tail": 1}}, "unknown part 'tail'"),
        ({"dwarf_life": {"archer": 0}}, "archer.*1 to 30"),
        ({"hand_limit": 13}, "hand_limit.*1 to 12"),
        ({"starting_hand": 7}, "above the hand_limit"),
        ({"opening_actions": 4}, "opening_actions.*0 to 3"),
    ],
)
def test_an_impossible_option_is_refused_in_one_line(options, message):
    with pytest.raises(InputError, match=message) as refusal:
        drakosim.env(**options)
    assert "\n" not in str(refusal.value)
