"""Attacks, shields and wounds."""

import pytest

from tests.drakosim.board import DEAD, board

DIRECTIONS = {"n": (0, -1), "ne": (1, -1), "se": (1, 0), "s": (0, 1), "sw": (-1, 1), "nw": (-1, 0)}
PARTS = "dwarves: wound:fire wound:legs wound:wings"


@pytest.mark.parametrize(("card", "armour"), [("axe1", 3), ("axe2", 2)])
def test_axe_attacks_for_n_without_asking_which_adjacent_dwarf(card, armour):
    game = board("dwarves", "", card, archer=(0, 1), hunter=(1, 0)).do(card)
    assert (game.dragon["armour"], game.turn) == (armour, ("dwarves", 1))


@pytest.mark.parametrize(
    ("dwarves", "armour"),
    [
        ({"hunter": (1, 0)}, 3),
        ({"hunter": (1, 0), "archer": (0, 1)}, 2),
        ({"hunter": (1, 0), "archer": (0, 1), "berserker": (0, -1)}, 2),
    ],
)
def test_two_axe_is_an_attack_by_each_of_up_to_two_adjacent_dwarves(dwarves, armour):
    assert board("dwarves", "", "two_axe1", **dwarves).do("two_axe1").dragon["armour"] == armour


@pytest.mark.parametrize(
    ("answers", "armour"), [("shield shield", 4), ("shield pass", 3), ("pass shield", 3)]
)
def test_each_attack_of_two_axe_needs_its_own_shield(answers, armour):
    game = board("dwarves", "shield shield", "two_axe1", hunter=(1, 0), archer=(0, 1))
    assert game.do(f"two_axe1 {answers}").dragon["armour"] == armour


def test_the_first_attack_of_two_axe_is_settled_before_the_second():
    near = {"hunter": (1, 0), "archer": (0, 1)}
    game = board("dwarves", "shield", "two_axe1", life={"armour": 0}, **near).do("two_axe1 pass")
    assert game.question == PARTS
    assert game.do("wound:fire").question == "dragon: pass shield"


def test_a_dragon_killed_by_the_first_axe_is_not_attacked_again():
    life = {"armour": 0, "legs": 1, "fire": 0, "wings": 0}
    game = board("dwarves", "shield", "two_axe1", life=life, hunter=(1, 0), archer=(0, 1))
    assert (game.do("two_axe1 pass").env.winner, len(game.events("attack"))) == ("dwarves", 1)


@pytest.mark.parametrize(("q", "r"), DIRECTIONS.values())
def test_the_crossbow_shoots_along_the_whole_line_in_each_direction(q, r):
    game = board("dwarves", "", "crossbow1", hex=(2 * q, 2 * r), archer=(-2 * q, -2 * r))
    assert game.do("crossbow1").dragon["armour"] == 3


@pytest.mark.parametrize("archer", [DEAD, (-2, 1)])
def test_the_crossbow_needs_the_archer_in_line(archer):
    game = board("dwarves", "", "crossbow1", archer=archer, hunter=(2, 0))
    assert game.do("crossbow1").dragon["armour"] == 4


@pytest.mark.parametrize(
    ("blocked", "archer", "hunter", "armour"),
    [
        (False, (2, 0), (1, 0), 3),
        (True, (2, 0), (1, 0), 4),
        (True, (1, 0), (2, 0), 3),
        (True, (2, 0), (-1, 0), 3),
        (True, (2, 0), (2, -2), 3),
    ],
)
def test_a_dwarf_in_between_blocks_the_bolt_only_with_crossbow_blocked(
    blocked, archer, hunter, armour
):
    game = board("dwarves", "", "crossbow1", archer=archer, hunter=hunter, crossbow_blocked=blocked)
    assert game.do("crossbow1").dragon["armour"] == armour


def test_bite_attacks_one_adjacent_dwarf_for_n():
    game = board("dragon", "bite3", berserker=(0, 1), hunter=(1, 0), archer=(2, 0)).do("bite3")
    assert game.question == "dragon: berserker hunter"
    assert game.do("berserker").lives == [3, 5, 4]


def test_bite_needs_no_body_part():
    life = {"armour": 0, "legs": 0, "fire": 0, "wings": 1}
    assert board("dragon", "bite3", hunter=(1, 0), life=life).do("bite3").lives[2] == 1


@pytest.mark.parametrize("name", DIRECTIONS)
def test_fire_goes_in_one_direction_that_has_a_victim(name):
    q, r = DIRECTIONS[name]
    game = board("dragon", "fire2", archer=(2 * q, 2 * r), hunter=(-q, -r)).do("fire2")
    assert len(game.legal) == 2
    assert game.do(f"direction:{name}").lives == [6, 3, 4]


def test_fire_attacks_every_dwarf_in_line_nearest_first_and_each_needs_his_own_shield():
    line = {"hex": (-2, 0), "archer": (-1, 0), "berserker": (0, 0), "hunter": (2, 0)}
    game = board("dragon", "fire1", "shield shield", **line).do("fire1 shield pass shield")
    victims = [event["figure"] for event in game.events("attack")]
    assert (victims, game.lives) == (["archer", "berserker", "hunter"], [5, 5, 4])


def test_fire_goes_on_past_a_dwarf_whom_it_kills():
    game = board("dragon", "fire2", archer={"hex": (1, 0), "life": 1}, hunter=(2, 0)).do("fire2")
    assert (game.lives, game.hex("archer")) == ([6, 0, 2], None)


@pytest.mark.parametrize(("fire", "life"), [(1, 2), (0, 4)])
def test_fire_needs_its_body_part(fire, life):
    game = board("dragon", "fire2", hunter=(2, 0), life={"armour": 0, "fire": fire})
    assert game.do("fire2").lives[2] == life


def test_any_card_with_a_shield_stops_one_attack_whole_at_no_actions_cost():
    game = board("dragon", "bite3 shield", "axe1 move2+shield net+shield", hunter=(1, 0))
    assert game.do("bite3").question == "dwarves: move2+shield net+shield pass"
    assert game.after("pass").lives[2] == 1
    assert (game.do("net+shield").lives[2], game.netted, game.turn) == (4, False, ("dragon", 1))
    assert (game.do("shield").turn, game.hand("dwarves")) == (("dwarves", 2), "axe1 move2+shield")


@pytest.mark.parametrize("card", ["axe2", "crossbow1"])
def test_the_dragon_shields_axe_and_crossbow(card):
    game = board("dwarves", "move1+shield fly", card, archer=(1, 0)).do(card)
    assert game.question == "dragon: move1+shield pass"
    assert game.do("move1+shield").dragon["armour"] == 4


def test_wounds_go_to_the_armour_first_and_the_dwarves_place_the_rest():
    game = board("dwarves", "", "axe2", hunter=(1, 0), life={"armour": 1}).do("axe2")
    assert game.question == PARTS
    assert game.do("wound:wings").dragon == {"armour": 0, "legs": 3, "fire": 2, "wings": 1}
    assert game.turn == ("dwarves", 1)


def test_one_hit_may_be_split_but_only_over_parts_with_life_left():
    game = board("dwarves", "", "axe2", hunter=(1, 0), life={"armour": 0, "fire": 1})
    assert game.do("axe2 wound:fire").question == "dwarves: wound:legs wound:wings"
    assert game.do("wound:legs").dragon == {"armour": 0, "legs": 2, "fire": 0, "wings": 2}
