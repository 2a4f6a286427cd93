"""Dying, deaths, the last two players and the end."""

import pytest

from tests.bangsim.table import DEAD, EMPTY, seat, table, turn_start

WEAK = seat(life=1)
SHOOTER = seat(hand="bang", table="gun_4")


def test_a_dying_player_may_play_a_repair_or_decline():
    game = table(SHOOTER, seat(hand="repair", life=1)).do("bang @1")
    assert game.question == "1: repair pass"
    assert game.after("repair").lives[1] == 1
    assert game.after("pass").seats_of("death") == [1]


def test_repairs_are_played_only_until_he_is_back_at_1():
    game = table(SHOOTER, seat(hand="repair repair", life=1)).do("bang @1 repair")
    assert (game.playing, game.hand(1)) == (0, "repair")


def test_a_player_who_is_not_dying_cannot_repair_out_of_turn():
    assert table(SHOOTER, seat(hand="repair", life=2)).do("bang @1").playing == 0


def test_life_can_fall_below_0():
    victim = seat(hand="repair repair repair", table="nuke", life=1)
    game = turn_start(EMPTY, victim, turn=1, deck="rob:S2")
    assert game.lives[1] == -2
    assert game.after("repair repair pass").lives[1] == 0
    assert (game.do("repair repair repair").lives[1], game.playing) == (1, 1)


def test_nothing_but_his_own_repair_saves_the_dying():
    victim = seat(hand="hangar nuke_reload support maintenance", table="maintenance", life=1)
    game = table(SHOOTER, victim, seat(hand="repair support")).do("bang @1")
    assert game.seats_of("death") == [1]


def test_a_death_reveals_the_role():
    game = table(SHOOTER, EMPTY, EMPTY, WEAK).do("bang @3")
    roles = [each["role"] for each in game.env.position("player_1")["seats"]]
    assert roles == ["colony", "federation", None, "cima", None]


@pytest.mark.parametrize("killer", [0, 2, 3, 4])
def test_whoever_kills_a_federation_player_draws_3(killer):
    seats = [EMPTY, WEAK, EMPTY, EMPTY, EMPTY]
    seats[killer] = SHOOTER
    assert table(*seats, turn=killer).do("bang @1").hand_sizes[killer] == 3


def test_the_dead_players_cards_are_discarded_before_the_bounty_is_drawn():
    game = table(SHOOTER, seat(hand="rob", table="cover", life=1), filler=0).do("bang @1")
    assert game.hand(0) == "cover rob"


def test_killing_cima_brings_nothing():
    game = table(seat(hand="bang missed", table="gun_2"), EMPTY, EMPTY, WEAK).do("bang @3")
    assert (game.hand(0), game.laid(0)) == ("missed", "gun_2")


def test_a_colony_who_kills_a_zeon_discards_hand_and_table():
    colony, zeon = seat(hand="bang missed", table="nuke gun_2"), seat(hand="rob", life=1)
    game = table(colony, EMPTY, EMPTY, EMPTY, zeon).do("bang @4")
    assert (game.hand(0), game.laid(0), game.discard) == ("", "", "bang rob missed gun_2 nuke")


def test_nobody_else_is_punished_for_killing_a_zeon():
    game = table(seat(hand="rob"), SHOOTER, EMPTY, EMPTY, WEAK, turn=1).do("bang @4")
    assert (game.hand(0), game.hand(1), game.laid(1)) == ("rob", "", "gun_4")


@pytest.mark.parametrize("play", ["duel @1", "colony_approach", "full_salvo", "table:team_08 @1"])
def test_the_killer_is_the_player_whose_card_did_it(play):
    game = table(seat(hand="duel colony_approach full_salvo", table="team_08"), WEAK).do(play)
    assert game.seats_of("bounty") == [0]


def test_nobody_is_credited_when_a_duel_kills_the_one_who_began_it():
    game = table(seat(hand="bang"), seat(hand="duel", life=1), turn=1).do("duel @0 bang")
    assert (game.seats_of("death"), game.hand(0)) == ([1], "")
    assert "other" not in game.events("death")[0]


def test_no_penalty_when_a_zeon_loses_the_duel_that_he_began_with_the_colony():
    game = table(seat(hand="bang", table="cover"), *[EMPTY] * 3, seat(hand="duel", life=1), turn=4)
    assert (game.do("duel @0 bang").seats_of("death"), game.laid(0)) == ([4], "cover")


@pytest.mark.parametrize(("laid", "event"), [("nuke", None), ("", "solar_system")])
def test_nuke_and_solar_system_credit_nobody_not_even_the_last_attacker(laid, event):
    game = table(SHOOTER, seat(table=laid, life=2), deck="rob:S2", event=event).do("bang @1 pass")
    assert (game.seats_of("death"), game.events("bounty"), game.playing) == ([1], [], 2)


def test_a_player_who_kills_himself_gets_no_bounty_and_his_turn_ends():
    game = table(EMPTY, seat(hand="bang", life=1), turn=1).do("bang @1")
    assert (game.hand_sizes, game.playing) == ([0, 0, 2, 0, 0], 2)


def test_when_a_player_dies_in_his_own_turn_his_card_is_finished():
    user = seat(hand="full_salvo rescue", life=1)
    game = table(EMPTY, WEAK, user, turn=2).do("full_salvo rescue")
    assert (game.lives, game.events("bounty"), game.playing) == ([4, 0, 0, 4, 3], [], 3)


def test_a_card_that_hits_everybody_settles_each_death_before_the_next_player():
    game = table(seat(hand="full_salvo"), WEAK, seat(hand="missed")).do("full_salvo")
    assert (game.question, game.hand_sizes[0]) == ("2: missed pass", 3)


def test_a_penalty_in_the_middle_of_a_salvo_costs_the_bounty_before_it_and_not_the_one_after():
    game = table(seat(hand="full_salvo"), WEAK, EMPTY, EMPTY, WEAK, WEAK, deck="rob rob rob")
    assert game.do("full_salvo").hand(0) == "gun_5 gun_5 gun_5"


def test_when_the_colony_dies_all_federation_players_win():
    game = table(WEAK, SHOOTER, DEAD, turn=1).do("bang @0")
    assert game.result == ("federation", [1, 2])
    assert list(game.env.rewards.values()) == [-1, 1, 1, -1, -1]
    assert all(game.env.terminations.values())


def test_the_federation_wins_even_if_all_its_players_are_dead():
    game = table(WEAK, DEAD, DEAD, SHOOTER, turn=3).do("bang @0")
    assert game.result == ("federation", [1, 2])


def test_cima_wins_as_the_only_player_left():
    game = table(WEAK, DEAD, DEAD, SHOOTER, DEAD, turn=3).do("bang @0")
    assert game.result == ("cima", [3])


def test_a_last_federation_player_wins_for_the_federation():
    game = table(WEAK, SHOOTER, DEAD, DEAD, DEAD, turn=1).do("bang @0")
    assert game.result == ("federation", [1, 2])


def test_of_two_cimas_only_the_last_one_wins():
    seats = (WEAK, DEAD, DEAD, SHOOTER, DEAD, DEAD, DEAD)
    assert table(*seats, DEAD, turn=3).do("bang @0").result == ("cima", [3])
    assert table(*seats, EMPTY, turn=3).do("bang @0").result == ("federation", [1, 2, 5])


def test_colony_and_zeon_win_when_no_enemy_lives_the_dead_among_them_too():
    game = table(SHOOTER, DEAD, DEAD, WEAK, DEAD, DEAD, EMPTY).do("bang @3")
    assert game.result == ("colony_side", [0, 4, 6])


@pytest.mark.parametrize("others", [(WEAK, DEAD, EMPTY), (WEAK, EMPTY, DEAD)])
def test_the_game_goes_on_while_any_enemy_lives(others):
    assert table(SHOOTER, *others).do("bang @1").result == (None, [])


def test_the_end_comes_at_once_in_the_middle_of_a_card():
    game = table(WEAK, WEAK, DEAD, seat(hand="full_salvo"), DEAD, turn=3).do("full_salvo")
    assert (game.result, game.lives[1]) == (("federation", [1, 2]), 1)


def test_the_end_is_judged_before_the_cards_leave_and_before_the_bounty():
    game = table(SHOOTER, seat(hand="rob", life=1), DEAD, DEAD).do("bang @1")
    assert (game.env.winner, game.hand(0), game.hand(1)) == ("colony_side", "", "rob")


def down_to_two(colony=SHOOTER, victim=WEAK, cima=EMPTY, **more):
    return table(colony, victim, DEAD, cima, DEAD, **more).do("bang @1")


def test_with_two_left_the_repairs_of_deck_and_discards_leave_before_the_bounty():
    victim = seat(hand="repair", life=1)
    game = down_to_two(victim=victim, deck="repair rob maintenance duel", discard="repair hangar")
    game.do("pass")
    assert (game.removed, game.discard) == ("repair repair repair", "hangar bang")
    assert game.hand(0) == "duel maintenance rob"


def test_with_three_left_the_repairs_stay():
    game = table(SHOOTER, WEAK, DEAD, deck="repair").do("bang @1")
    assert (game.removed, game.hand(0)) == ("", "gun_5 gun_5 repair")


def test_with_two_left_a_repair_in_hand_still_works_and_then_leaves():
    game = down_to_two(seat(hand="bang repair", life=2)).do("repair")
    assert (game.lives[0], game.removed, game.discard) == (3, "repair", "bang")


def test_with_two_left_a_repair_still_saves_the_dying():
    game = down_to_two(seat(hand="bang melee"), cima=seat(hand="repair", life=1))
    assert (game.do("melee @3 repair").lives[3], game.removed) == (1, "repair")


def test_with_two_left_a_repair_can_be_taken_and_a_destroyed_one_leaves():
    game = down_to_two(seat(hand="bang rob destroy"), cima=seat(hand="repair"))
    assert "repair" in game.after("rob").hand(0)
    assert game.after("destroy").removed == "repair"


def test_with_two_left_a_repair_can_be_inherited():
    game = down_to_two(victim=seat(hand="repair", life=1), cima=seat("delaz")).do("pass")
    assert (game.hand(3), game.removed) == ("repair", "")


def test_with_two_left_no_repair_reaches_setsuna():
    colony = seat(hand="repair rob missed", life=1)
    game = table(colony, DEAD, DEAD, seat("setsuna", life=1), DEAD, filler=0).do("pass repair rob")
    assert (game.removed, game.hand(3)) == ("repair", "rob")


def test_with_two_left_maintenance_stays_in_the_game():
    game = down_to_two(seat(hand="bang", table="maintenance")).do("table:maintenance")
    assert game.discard == "bang maintenance"
