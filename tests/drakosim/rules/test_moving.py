"""`move`, `two_move` and `fly`."""

from tests.drakosim.board import DEAD, board

HEXES = {f"{q},{r}" for q in range(-2, 3) for r in range(-2, 3) if abs(q + r) <= 2}
START = {"1,-2", "-2,1", "1,1"}
CENTRE_AND_RING = {"0,0", "0,-1", "1,-1", "1,0", "0,1", "-1,1", "-1,0"}


def test_the_dragon_moves_up_to_n_or_stays():
    game = board("dragon", "move1 move2")
    assert set(game.after("move1").legal) == CENTRE_AND_RING
    assert set(game.after("move2").legal) == HEXES - START
    assert (game.do("move2 2,0").hex("dragon"), game.turn) == ((2, 0), ("dragon", 1))


def test_the_dragon_needs_its_legs_to_move_and_its_wings_to_fly():
    lame = board("dragon", "move1 fly", life={"armour": 0, "legs": 0, "wings": 1})
    assert (lame.after("move1").turn, lame.after("fly").turn) == (("dragon", 1), None)
    grounded = board("dragon", "move1 fly", life={"armour": 0, "legs": 1, "wings": 0})
    assert (grounded.after("move1").turn, grounded.after("fly").turn) == (None, ("dragon", 1))


def test_the_dragon_does_not_pass_through_a_dwarf():
    game = board("dragon", "move2", hunter=(1, 0)).do("move2")
    assert set(game.legal) == HEXES - {"1,-2", "-2,1", "1,0", "2,0"}


def test_a_dragon_that_is_walled_in_stays_but_can_fly_to_any_empty_hex():
    wall = {"berserker": (1, 0), "archer": (2, -1), "hunter": (1, 1)}
    game = board("dragon", "move2 fly", hex=(2, 0), **wall)
    assert game.after("move2").turn == ("dragon", 1)
    assert set(game.do("fly").legal) == HEXES - {"1,0", "2,-1", "1,1"}
    assert game.do("-2,0").hex("dragon") == (-2, 0)


def test_move_moves_one_living_dwarf_up_to_n():
    game = board("dwarves", "", "move1+shield", archer=DEAD).do("move1+shield")
    assert game.question == "dwarves: berserker hunter"
    assert set(game.do("hunter").legal) == {"1,1", "1,0", "2,0", "0,1", "0,2"}
    assert (game.do("0,1").hex("hunter"), game.turn) == ((0, 1), ("dwarves", 1))


def test_a_dwarf_does_not_pass_through_the_dragon_or_another_dwarf():
    game = board("dwarves", "", "move2+shield", hex=(1, 0), hunter=(2, 0), archer=(1, 1))
    assert set(game.do("move2+shield hunter").legal) == {"2,0", "2,-1", "2,-2", "1,-1"}


def test_a_dead_dwarfs_hex_is_free():
    game = board("dragon", "bite3 move1", hunter={"hex": (1, 0), "life": 2})
    assert game.do("bite3 move1 1,0").hex("dragon") == (1, 0)


def test_two_move_moves_two_different_dwarves_one_after_the_other():
    game = board("dwarves", "", "two_move1", archer=(0, 2)).do("two_move1 hunter 1,0")
    assert game.question == "dwarves: archer berserker"
    assert set(game.do("archer").legal) == {"0,2", "1,1", "0,1", "-1,2"}
    game.do("1,1")
    assert (game.hex("hunter"), game.hex("archer"), game.turn) == ((1, 0), (1, 1), ("dwarves", 1))


def test_two_move_with_two_dwarves_left_moves_each_once():
    game = board("dwarves", "", "two_move1", archer=DEAD).do("two_move1 hunter 1,1 1,-1")
    assert (game.hex("hunter"), game.hex("berserker")) == ((1, 1), (1, -1))
    assert game.turn == ("dwarves", 1)


def test_two_move_moves_the_last_dwarf_once():
    game = board("dwarves", "", "two_move1", berserker=DEAD, archer=DEAD).do("two_move1 1,0")
    assert (game.hex("hunter"), game.turn) == ((1, 0), ("dwarves", 1))
