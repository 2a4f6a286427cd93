"""`zeon_ghosts`. Seat 1, a Federation player, is the ghost unless a test says otherwise."""

import pytest

from tests.bangsim.table import DEAD, EMPTY, round_start, seat, table, turn_start

WEAK = seat(life=1)


def ghost(*args, **more):
    return seat(*args, life=0, **more)


def haunted(*seats, turn=1, **more):
    return table(*seats, event="zeon_ghosts", turn=turn, **more)


def test_the_dead_take_their_turns_as_ghosts_for_one_round_and_draw_3():
    game = round_start(EMPTY, DEAD, event="zeon_ghosts").do("pass")
    assert (game.playing, game.hand_sizes[1], game.lives[1]) == (1, 3, 0)
    assert game.do("pass pass pass pass pass").seats_of("turn") == [0, 1, 2, 3, 4, 0, 2]


def test_a_player_killed_earlier_in_the_round_returns_in_it():
    assert haunted(seat(hand="bang"), WEAK, turn=0).do("bang @1 pass").playing == 1


def test_a_player_who_dies_in_his_own_turn_does_not_return_in_it():
    assert haunted(EMPTY, seat(hand="bang", life=1)).do("bang @1").playing == 2


@pytest.mark.parametrize(
    ("character", "answers", "cards"),
    [
        ("char", "", 4 + 1),
        ("shiro", "", 1 + 4 + 1),
        ("kira", "ability", 1 + 1),
        ("bask", "ability", 2 + 1),
        ("layzner", "ability", 2 + 1),
        ("garahau", "", 2 + 1),
        ("lacus", "", 2 + 1),
        ("nina", "", 2 + 1),
    ],
)
def test_a_ghost_draws_one_more_after_his_own_draw(character, answers, cards):
    seats = (seat(hand="rob", table="cover"), ghost(character))
    game = turn_start(*seats, turn=1, event="zeon_ghosts", discard="duel")
    assert game.do(answers).hand_sizes[1] == cards


def test_a_ghost_counts_as_alive_in_his_turn_only():
    assert haunted(seat(hand="bang"), DEAD, turn=0).targets("bang") == [0, 2, 4]
    assert haunted(EMPTY, ghost(hand="bang")).targets("bang") == [0, 1, 2]
    assert haunted(EMPTY, ghost(hand="bang"), DEAD).targets("bang") == [0, 1, 3]


def test_a_ghost_has_his_share_of_la_vie_en_rose():
    game = haunted(EMPTY, ghost(hand="la_vie_en_rose"), DEAD).do("la_vie_en_rose")
    assert game.hand_sizes == [1, 1, 0, 1, 1]


@pytest.mark.parametrize("play", ["repair", "hangar", "bang @1", "duel @0 bang"])
def test_a_ghosts_life_cannot_change(play):
    game = haunted(seat(hand="bang"), ghost(hand=play.split()[0])).do(play)
    assert (game.lives[1], game.playing) == (0, 1)


def test_a_ghost_mora_loses_no_life_and_so_draws_nothing():
    assert haunted(EMPTY, ghost("mora", hand="bang")).do("bang @1").hand(1) == ""


@pytest.mark.parametrize("character", ["heero", "lucette"])
def test_a_ghost_cannot_use_an_ability_that_changes_life(character):
    assert haunted(EMPTY, ghost(character, hand="missed missed")).question == "1: pass"


def test_a_ghost_cannot_rescue():
    game = haunted(EMPTY, ghost(hand="bang rescue")).do("bang @2")
    assert (game.lives[2], game.playing) == (3, 1)


def test_monsha_takes_from_a_ghost():
    assert haunted(EMPTY, ghost(hand="bang rob"), seat("monsha")).do("bang @2").hand(2) == "rob"


@pytest.mark.parametrize("character", ["none", "amuro", "nina"])
def test_a_ghosts_cards_leave_as_at_a_death_with_no_discard_step(character):
    setsuna = seat("setsuna", life=1)
    game = haunted(setsuna, ghost(character, hand="rob bang", table="nuke")).do("pass")
    assert (game.discard, game.hand(1), game.playing) == ("bang rob nuke", "", 2)
    assert game.events("bounty") == game.events("death") == []


def test_delaz_takes_a_ghosts_cards():
    game = haunted(seat("delaz"), ghost(hand="rob", table="cover")).do("pass")
    assert game.hand(0) == "cover rob"


def test_a_ghost_delaz_inherits_in_his_turn_only():
    game = haunted(EMPTY, ghost("delaz", hand="duel"), EMPTY, seat(hand="rob", life=1))
    assert game.do("duel @3").hand(1) == "rob"
    assert game.do("pass").discard == "duel rob"


def test_a_ghost_earns_the_bounty():
    assert haunted(EMPTY, ghost(hand="bang"), WEAK).do("bang @2").hand_sizes[1] == 3


def test_a_ghosts_jail_outlasts_him():
    assert haunted(EMPTY, ghost(hand="jail")).do("jail @3 pass").laid(3) == "jail"


def test_the_nuke_passes_the_dead_by_in_a_round_of_ghosts():
    assert turn_start(seat(table="nuke"), DEAD, event="zeon_ghosts").laid(2) == "nuke"


def test_a_ghost_keeps_the_game_going_and_the_end_is_judged_when_he_leaves():
    game = haunted(EMPTY, ghost(hand="bang"), WEAK, DEAD).do("bang @2")
    assert game.result == (None, [])
    assert game.do("pass").result == ("colony_side", [0, 4])


def test_a_ghost_who_kills_the_colony_keeps_cima_from_being_the_only_one_left():
    game = haunted(WEAK, ghost(hand="bang"), DEAD, EMPTY, DEAD).do("bang @0")
    assert game.result == ("federation", [1, 2])


def test_a_ghost_cima_wins_as_the_only_one_left():
    game = haunted(WEAK, WEAK, DEAD, ghost(hand="bang melee"), DEAD, turn=3)
    assert game.do("bang @1 melee @0").result == ("cima", [3])


def test_a_ghost_does_not_count_for_the_last_two_players():
    game = haunted(EMPTY, ghost(hand="duel"), DEAD, EMPTY, WEAK, deck="repair").do("duel @4")
    assert game.removed == "repair"


def test_the_repairs_do_not_return_with_a_ghost():
    game = turn_start(EMPTY, DEAD, DEAD, EMPTY, DEAD, turn=1, event="zeon_ghosts", deck="repair")
    assert (game.removed, game.hand(1)) == ("repair", "gun_5 gun_5 gun_5")
