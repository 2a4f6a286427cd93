"""Turns, drawing, the net, fury and the end."""

import pytest

from tests.drakosim.board import DEAD, board, start

NO_ARMOUR = {"armour": 0, "legs": 0, "fire": 0, "wings": 1}


def test_the_dragon_begins_with_one_action_and_then_each_side_has_two():
    game = start(hand_limit=12)
    turns = [game.turn] + [game.do("draw").turn for _ in range(5)]
    assert turns == [
        *(("dragon", 1), ("dwarves", 2), ("dwarves", 1)),
        *(("dragon", 2), ("dragon", 1), ("dwarves", 2)),
    ]


def test_a_side_must_use_its_actions_and_each_is_asked():
    game = board("dragon", "shield shield", dragon_pile="")
    assert game.question == "dragon: shield"
    assert game.do("shield").question == "dragon: shield"


def test_a_draw_gives_two_cards_or_the_last_one_and_needs_a_deck():
    game = board("dragon", "shield", dragon_pile="fly bite3 fire1")
    assert game.do("draw").hand("dragon") == "bite3 fly shield"
    assert game.do("draw").hand("dragon") == "bite3 fire1 fly shield"
    assert "draw" not in board("dragon", "shield", dragon_pile="").legal


def test_after_a_draw_the_hand_is_discarded_down_to_6_at_once_and_in_public():
    game = board("dragon", "fly fly fly bite3 bite3 bite3", dragon_pile="fire1 fire2").do("draw")
    assert game.question == "dragon: bite3 fire1 fire2 fly"
    game.do("fly fire1")
    assert (game.hand("dragon"), game.turn) == ("bite3 bite3 bite3 fire2 fly fly", ("dragon", 1))
    assert [event["card"] for event in game.events("discard", "dwarves")] == ["fly", "fire1"]


def test_hands_and_draws_are_hidden():
    game = board("dragon", "fly", "net", dragon_pile="bite3 fire1 fire2").do("draw")
    seen = game.env.position("dwarves_0")
    assert seen["dragon"]["hand"] + seen["dragon"]["deck"] + seen["dwarves"]["deck"] == [None] * 5
    assert [event["card"] for event in game.events("draw", "dwarves")] == [None, None]


def test_discards_are_never_reshuffled():
    game = board("dragon", "shield shield fly", "shield shield", dragon_pile="")
    assert game.do("shield shield shield shield").question == "dragon: fly"


def test_a_card_is_played_for_one_of_its_symbols():
    game = board("dragon", "bite2+move1", hunter=(1, 0)).do("bite2+move1")
    assert game.question == "dragon: use:bite use:move"
    assert (game.after("use:bite").lives[2], game.after("use:bite").turn) == (2, ("dragon", 1))
    assert (game.do("use:move 0,1").lives[2], game.turn) == (4, ("dragon", 1))


@pytest.mark.parametrize("card", ["shield", "bite3", "fire2"])
def test_a_dragons_card_that_cannot_act_is_played_for_no_effect(card):
    game = board("dragon", card).do(card)
    assert (game.lives, game.events("use"), game.turn) == ([6, 5, 4], [], ("dragon", 1))


@pytest.mark.parametrize("card", ["shield", "axe2", "two_axe1", "crossbow1"])
def test_a_dwarves_card_that_cannot_act_is_played_for_no_effect(card):
    game = board("dwarves", "", card).do(card)
    assert (game.dragon["armour"], game.events("use"), game.turn) == (4, [], ("dwarves", 1))


def test_only_a_symbol_that_can_act_is_offered():
    assert "0,1" in board("dragon", "bite1+move2").do("bite1+move2").legal


def test_the_hunter_nets_the_dragon_from_anywhere_and_no_shield_stops_it():
    game = board("dwarves", "shield", "net").do("net")
    assert (game.netted, game.turn, game.hand("dragon")) == (True, ("dwarves", 1), "shield")


def test_the_net_needs_the_hunter_and_a_dragon_that_is_free():
    assert not board("dwarves", "", "net", hunter=DEAD).do("net").netted
    game = board("dwarves", "", "two_move1+net")
    assert game.do("two_move1+net").question == "dwarves: use:net use:two_move"
    game = board("dwarves", "", "two_move1+net", netted=True)
    assert game.do("two_move1+net").question == "dwarves: archer berserker hunter"


@pytest.mark.parametrize("card", ["move2", "fly"])
def test_a_netted_dragon_cannot_move_or_fly(card):
    game = board("dragon", card, netted=True).do(card)
    assert (game.turn, game.events("move")) == (("dragon", 1), [])


def test_a_netted_dragon_still_bites_breathes_fire_shields_and_draws():
    game = board("dragon", "bite3 fire2 shield", "axe1", netted=True, berserker=(1, 0))
    assert "draw" in game.legal
    assert game.do("bite3 fire2").lives[0] == 1
    assert game.do("axe1 shield").dragon["armour"] == 4


def test_escape_takes_both_actions_and_returns_the_net():
    game = board("dragon", "shield shield", "net", netted=True)
    assert "escape" not in game.after("shield").legal
    assert (game.do("escape").netted, game.turn) == (False, ("dwarves", 2))
    assert game.do("net").netted


def test_only_a_netted_dragon_is_offered_escape():
    assert "escape" not in board("dragon").legal
    assert "escape" not in board("dwarves", netted=True).legal


def test_the_net_stays_on_if_the_hunter_dies():
    game = board("dragon", "bite3", netted=True, hunter={"hex": (1, 0), "life": 1}).do("bite3")
    assert (game.lives[2], game.netted) == (0, True)


@pytest.mark.parametrize("answers", ["fury shield shield", "shield fury shield"])
def test_fury_costs_the_berserker_1_life_and_gives_a_third_action(answers):
    game = board("dwarves", "", "shield shield shield").do(answers)
    assert (game.lives, game.turn) == ([5, 5, 4], ("dwarves", 1))
    assert game.do("shield").turn == ("dragon", 2)


def test_fury_is_not_offered_after_the_second_action():
    assert board("dwarves", "", "shield shield").do("shield shield").question == "dragon: draw"


def test_fury_is_used_once_a_game():
    game = board("dwarves", "shield", "shield shield shield").do("fury")
    assert "fury" not in game.legal
    game.do("shield shield shield shield draw")
    assert (game.turn, game.legal) == (("dwarves", 2), ["draw"])


def test_fury_needs_the_berserker():
    assert "fury" not in board("dwarves", berserker=DEAD).legal


def test_fury_may_kill_the_berserker_and_the_third_action_stays():
    game = board("dwarves", berserker={"life": 1}).do("fury")
    assert (game.hex("berserker"), game.turn) == (None, ("dwarves", 3))


def test_fury_that_kills_the_last_dwarf_loses_the_game():
    game = board("dwarves", berserker={"life": 1}, archer=DEAD, hunter=DEAD).do("fury")
    assert game.result == ("dragon", "slain")


def test_the_dwarves_win_when_the_dragon_loses_its_last_life():
    game = board("dwarves", "", "axe2", life=NO_ARMOUR, hunter=(1, 0)).do("axe2")
    assert game.result == ("dwarves", "dragon_killed")
    assert (game.env.rewards, game.env.winners) == ({"dragon_0": -1, "dwarves_0": 1}, ["dwarves_0"])


def test_the_dragon_wins_when_the_last_dwarf_dies():
    game = board("dragon", "bite3", berserker=DEAD, archer=DEAD, hunter={"hex": (1, 0), "life": 3})
    assert game.do("bite3").result == ("dragon", "slain")
    assert game.env.rewards == {"dragon_0": 1, "dwarves_0": -1}


def test_the_dragon_wins_as_soon_as_the_dwarves_have_no_card_in_hand_or_deck():
    game = board("dwarves", "", "shield", dwarf_pile="net")
    assert game.after("shield").result is None
    assert game.after("draw").result is None
    assert board("dwarves", "", "net", dwarf_pile="").do("net").result == ("dragon", "escaped")


def test_the_dwarves_last_card_is_settled_first_and_may_still_kill():
    game = board("dwarves", "shield", "axe1", dwarf_pile="", life=NO_ARMOUR, hunter=(1, 0))
    assert game.do("axe1").after("pass").result == ("dwarves", "dragon_killed")
    assert game.do("shield").result == ("dragon", "escaped")


def test_when_their_last_card_is_a_shield_the_attack_is_settled_and_the_game_ends():
    game = board("dragon", "fire2", "shield", dwarf_pile="", archer=(1, 0), hunter=(2, 0))
    assert (game.do("fire2 shield").lives, game.result) == ([6, 5, 2], ("dragon", "escaped"))


def test_a_dragon_without_cards_takes_no_more_actions_and_the_dwarves_play_on():
    game = board("dragon", "shield", "shield shield shield", dragon_pile="", netted=True)
    assert game.do("shield").turn == ("dwarves", 2)
    assert (game.do("shield shield").turn, game.result) == (("dwarves", 2), None)
    assert [event["seat"] for event in game.events("turn")] == [0, 1, 1]
