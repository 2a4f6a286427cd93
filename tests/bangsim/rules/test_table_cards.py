"""The blue and the green cards."""

import pytest

from tests.bangsim.table import DEAD, EMPTY, RANKS, seat, table, turn_start

BLUE = "gun_2 gun_3 gun_4 gun_5 cover terrain sensor point_blank nuke dash boost"
GREEN = (
    "team_08 gundam_support beam_saber val_varo von_braun gm_sniper shield naval_support i_field "
    "maintenance"
)


@pytest.mark.parametrize("card", f"{BLUE} {GREEN}".split())
def test_a_card_is_laid_before_its_player_who_cannot_have_two_of_it(card):
    game = table(seat(hand=f"{card} {card}"), seat(hand="bang")).do(card)
    assert (game.laid(0), game.discard, game.question) == (card, "", "0: pass")


def test_a_gun_of_another_id_replaces_the_old_one():
    game = table(seat(hand="gun_2", table="gun_4 cover")).do("gun_2")
    assert (game.laid(0), game.discard) == ("cover gun_2", "gun_4")


def test_blue_cards_cannot_be_discarded_at_will():
    assert table(seat(table="gun_2 cover nuke")).question == "0: pass"


@pytest.mark.parametrize(("face", "life"), [("H2", 4), ("D2", 3), ("S2", 3), ("C2", 3)])
def test_cover_dodges_on_a_heart_and_stays(face, life):
    game = table(seat(hand="bang"), seat(table="cover"), deck=f"rob:{face}").do("bang @1")
    assert (game.lives[1], game.laid(1)) == (life, "cover")


def test_cover_is_checked_without_asking_before_the_dodges():
    game = table(seat(hand="bang melee"), seat(hand="missed", table="cover"), deck="rob:H2 duel")
    assert game.do("bang @1").playing == 0
    assert (game.do("melee @1").question, game.deck) == ("1: missed pass", "")


@pytest.mark.parametrize("card", ["terrain", "dash"])
def test_terrain_and_dash_put_their_owner_1_farther_one_way(card):
    assert table(seat(hand="bang"), seat(table=card)).targets("bang") == [0, 4]
    assert table(seat(hand="bang", table="gun_2"), seat(table=card)).targets("bang")[1] == 1
    assert table(seat(hand="bang", table=card)).targets("bang") == [0, 1, 4]


@pytest.mark.parametrize("card", ["sensor", "boost"])
def test_sensor_and_boost_bring_others_1_nearer_one_way(card):
    assert table(seat(hand="bang", table=card), players=7).targets("bang") == [0, 1, 2, 5, 6]
    assert table(seat(hand="bang"), EMPTY, seat(table=card)).targets("bang") == [0, 1, 4]


def test_jail_is_laid_at_any_distance_but_not_on_the_colony_oneself_or_a_prisoner():
    game = table(EMPTY, seat(hand="jail"), seat(table="jail"), seat(table="terrain"), turn=1)
    assert game.targets("jail") == [3, 4]
    assert game.do("jail @3").laid(3) == "jail terrain"


def test_a_heart_frees_from_jail():
    game = turn_start(EMPTY, seat(table="jail"), turn=1, deck="rob:H2 bang duel")
    assert (game.playing, game.hand(1), game.discard) == (1, "bang duel", "rob jail")


@pytest.mark.parametrize("face", ["S2", "D2", "C2"])
def test_without_a_heart_the_prisoner_only_discards_and_the_jail_goes(face):
    prisoner = seat(hand="bang duel", table="jail", life=1)
    game = turn_start(EMPTY, prisoner, turn=1, deck=f"rob:{face}")
    assert game.question == "1: bang duel"
    game.do("duel")
    assert (game.playing, game.hand(1), game.discard) == (2, "bang", "rob jail duel")


def test_a_prisoner_still_defends_himself():
    game = table(seat(hand="bang"), seat(hand="missed", table="jail")).do("bang @1 missed")
    assert game.lives[1] == 4


def test_with_point_blank_a_bang_at_distance_1_does_not_use_the_limit():
    game = table(seat(hand="bang bang bang", table="point_blank gun_2")).do("bang @1 bang @4")
    assert game.do("bang @2").lives == [5, 3, 3, 4, 3]


def test_with_point_blank_a_bang_at_distance_1_does_not_need_the_limit():
    game = table(seat(hand="bang bang", table="point_blank gun_2")).do("bang @2")
    assert game.targets("bang") == [0, 1, 4]


def test_point_blank_follows_distance():
    user = seat(hand="bang", table="point_blank sensor")
    assert table(user, EMPTY, seat(table="dash"), bangs=1).targets("bang") == [0, 1, 3, 4]


def test_a_bang_before_point_blank_was_laid_has_used_the_limit():
    game = table(seat(hand="bang bang point_blank", table="gun_2")).do("bang @1 point_blank")
    assert (game.targets("bang"), game.laid(0)) == ([0, 1, 4], "gun_2 point_blank")


def test_the_nuke_is_first_checked_at_the_start_of_its_players_next_turn():
    game = table(seat(hand="nuke")).do("nuke pass pass pass pass")
    assert game.events("check") == []
    assert game.do("pass").seats_of("check") == [0]


@pytest.mark.parametrize("rank", RANKS)
def test_spades_2_to_9_set_the_nuke_off_for_3_life(rank):
    game = turn_start(seat(table="nuke"), deck=f"rob:S{rank}")
    expected = (5, "nuke", "rob") if rank in ("A", "10", "J", "Q", "K") else (2, "", "rob nuke")
    assert (game.lives[0], game.laid(1), game.discard) == expected
    assert (game.laid(0), game.playing) == ("", 0)


@pytest.mark.parametrize("suit", "HDC")
def test_other_suits_pass_the_nuke_on(suit):
    game = turn_start(seat(table="nuke"), deck=f"rob:{suit}5")
    assert (game.lives[0], game.laid(1)) == (5, "nuke")


def test_the_nuke_moves_to_the_next_living_player_who_has_none():
    game = turn_start(seat(table="nuke"), DEAD, seat(table="nuke"))
    assert [game.laid(each) for each in range(5)] == ["", "", "nuke", "nuke", ""]


def test_the_nuke_stays_if_everybody_else_has_one():
    game = turn_start(seat(table="nuke"), seat(table="nuke"), DEAD, DEAD, DEAD)
    assert (game.laid(0), game.laid(1), game.seats_of("check")) == ("nuke", "nuke", [0])


@pytest.mark.parametrize("card", ["jail", "nuke"])
def test_jail_and_nuke_can_be_robbed_and_destroyed(card):
    game = table(seat(hand="rob destroy"), seat(table=card))
    assert game.after("rob").hand(0) == f"destroy {card}"
    assert game.after("destroy").discard == f"destroy {card}"


def test_a_green_card_is_ready_from_its_owners_next_turn_and_is_used_once():
    game = table(seat(hand="von_braun")).do("von_braun")
    assert game.question == "0: pass"
    game.do("pass pass pass pass pass table:von_braun")
    assert (game.laid(0), game.discard) == ("", "von_braun")


@pytest.mark.parametrize("card", ["shield", "i_field"])
def test_a_green_dodge_is_not_ready_before_its_owners_next_turn(card):
    game = table(seat(hand=card), seat(hand="bang")).do(f"{card} pass bang @0")
    assert (game.lives[0], game.laid(0)) == (4, card)


def test_a_turn_spent_in_jail_readies_green_cards():
    prisoner = seat(table="jail shield", charging=["shield"])
    game = turn_start(EMPTY, prisoner, seat(hand="bang"), turn=1).do("bang @1")
    assert game.question == "1: table:shield pass"


def test_a_stolen_green_card_must_be_laid_again_and_wait():
    game = table(seat(hand="rob"), seat(table="von_braun")).do("rob")
    assert game.question == "0: von_braun pass"
    assert game.do("von_braun").question == "0: pass"


def test_a_second_copy_laid_after_the_first_was_used_must_wait():
    game = table(seat(hand="beam_saber", table="beam_saber")).do("table:beam_saber @1 beam_saber")
    assert game.question == "0: pass"


def test_a_green_card_does_nothing_from_the_hand():
    game = table(seat(hand="bang"), seat(hand="shield i_field")).do("bang @1")
    assert game.lives[1] == 3


@pytest.mark.parametrize("card", ["team_08", "gundam_support"])
def test_team_08_and_gundam_support_attack_in_range_outside_the_limit(card):
    game = table(seat(hand="bang", table=f"{card} gun_2"), players=7)
    assert game.targets(f"table:{card}") == [0, 1, 2, 5, 6]
    assert game.after(f"table:{card} @2 bang @2").lives[2] == 2
    assert game.after(f"bang @2 table:{card} @2").lives[2] == 2


def test_beam_saber_attacks_at_distance_1():
    game = table(seat(table="beam_saber gun_3"))
    assert game.targets("table:beam_saber") == [0, 1, 4]
    assert game.do("table:beam_saber @1").lives[1] == 3


def test_val_varo_destroys():
    game = table(seat(table="val_varo"), EMPTY, seat(hand="duel")).do("table:val_varo")
    assert game.discard == "val_varo duel"


def test_val_varo_is_not_its_own_target():
    assert table(seat(table="val_varo")).question == "0: pass"
    assert table(seat(table="val_varo nuke")).do("table:val_varo").discard == "val_varo nuke"


def test_von_braun_draws_3():
    assert table(seat(table="von_braun")).do("table:von_braun").hand_sizes[0] == 3


def test_gm_sniper_attacks_any_player_at_no_cost():
    game = table(seat(table="gm_sniper"), EMPTY, seat(table="terrain")).do("table:gm_sniper @2")
    assert game.lives[2] == 3


@pytest.mark.parametrize(("card", "drawn"), [("shield", ""), ("i_field", "rob")])
def test_shield_is_a_missed_and_i_field_an_evade(card, drawn):
    game = table(seat(hand="bang"), seat(table=card), deck="rob").do(f"bang @1 table:{card}")
    assert (game.lives[1], game.hand(1), game.discard) == (4, drawn, f"bang {card}")


def test_green_dodges_are_only_answers():
    assert table(seat(table="shield i_field")).question == "0: pass"


def test_naval_support_attacks_every_other_player():
    game = table(seat(table="naval_support"), seat(hand="missed")).do("table:naval_support missed")
    assert game.lives == [5, 4, 3, 3, 3]


def test_maintenance_heals_1():
    assert table(seat(table="maintenance", life=2)).do("table:maintenance").lives[0] == 3
