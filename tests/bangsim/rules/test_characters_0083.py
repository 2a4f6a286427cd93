"""The 16 characters of 0083."""

import pytest

from tests.bangsim.table import DEAD, EMPTY, seat, table, turn_start

SHOOTER = seat(hand="bang")


def test_monsha_takes_a_hand_card_of_whoever_costs_him_a_life():
    game = table(seat(hand="bang rob", table="cover"), seat("monsha")).do("bang @1")
    assert (game.lives[1], game.hand(1), game.laid(0)) == (2, "rob", "cover")


def test_monsha_takes_no_table_card():
    game = table(seat(hand="bang", table="cover"), seat("monsha")).do("bang @1")
    assert (game.hand(1), game.playing) == ("", 0)


def test_monsha_takes_only_once_he_has_survived():
    game = table(seat(hand="bang repair"), seat("monsha", life=1)).do("bang @1")
    assert (game.lives[1], game.events("take")) == (0, [])
    game = table(seat(hand="bang rob"), seat("monsha", hand="repair", life=1)).do("bang @1")
    assert (game.hand(1), game.do("repair").hand(1)) == ("repair", "rob")


@pytest.mark.parametrize("card", ["duel", "colony_approach", "full_salvo"])
def test_monsha_takes_for_any_card_of_another_player(card):
    game = table(seat(hand=f"{card} rob"), seat("monsha"))
    assert game.do("duel @1" if card == "duel" else card).hand(1) == "rob"


def test_monsha_takes_nothing_for_a_duel_that_he_began():
    game = table(seat("monsha", hand="duel"), seat(hand="bang rob")).do("duel @1 bang")
    assert (game.lives[0], game.hand(0)) == (3, "")


def test_monsha_takes_nothing_for_a_nuke_or_his_own_attack():
    game = turn_start(seat("monsha", hand="bang", table="nuke"), seat(hand="rob"), deck="duel:S2")
    assert (game.lives[0], game.hand(1), game.events("ability")) == (1, "rob", [])
    assert table(seat("monsha", hand="bang rob")).do("bang @0").events("ability") == []


def test_monsha_as_rescuer_takes_from_the_attacker():
    game = table(seat(hand="bang rob"), seat(hand="duel"), seat("monsha", hand="rescue"))
    assert game.do("bang @1 rescue").hand(2) == "rob"


@pytest.mark.parametrize(("suit", "drawn"), [("H", 3), ("D", 3), ("S", 2), ("C", 2)])
def test_gato_shows_his_second_card_and_draws_one_more_if_it_is_red(suit, drawn):
    game = turn_start(seat("gato"), deck=f"bang:H2 rob:{suit}2 duel:H2 missed:H2")
    assert (game.hand_sizes[0], game.cards_of("show", seen_by=1)) == (drawn, "rob")
    assert set(game.env.position("player_1")["seats"][0]["hand"]) == {f"rob:{suit}2", None}


def test_gato_draws_no_more_for_a_supply():
    game = table(seat("gato", hand="supply_2"), deck="bang:H2 rob:H2").do("supply_2")
    assert game.hand_sizes[0] == 2


def test_layzner_may_take_his_first_card_from_the_top_of_the_discards():
    game = turn_start(seat("layzner"), deck="bang missed", discard="duel rob")
    assert game.question == "0: ability pass"
    assert game.after("pass").hand(0) == "bang missed"
    assert (game.do("ability").hand(0), game.discard) == ("bang rob", "duel")


def test_layzner_is_not_asked_without_discards():
    assert turn_start(seat("layzner")).playing == 0


def test_layzner_finds_the_spent_jail_or_nuke_above_its_check():
    game = turn_start(EMPTY, seat("layzner", table="jail"), turn=1, deck="rob:H2 bang")
    assert game.do("ability").hand(1) == "bang jail"
    game = turn_start(seat("layzner", table="nuke"), deck="rob:S2 bang")
    assert game.do("ability").hand(0) == "bang nuke"


def test_bete_has_no_limit_on_bang():
    game = table(seat("bete", hand="bang bang bang bang", table="gun_2"))
    assert game.do("bang @2 bang @2 bang @2 bang @3").lives == [5, 4, 1, 3, 4]


@pytest.mark.parametrize(
    "dodges", ["missed missed", "missed evade", "table:shield missed", "table:i_field table:shield"]
)
def test_adels_bang_needs_two_dodges_of_any_sort(dodges):
    target = seat(hand="missed missed evade", table="shield i_field")
    game = table(seat("adel", hand="bang"), target).do(f"bang @1 {dodges}")
    assert (game.lives[1], game.playing) == (4, 0)


def test_against_adel_a_target_may_spend_one_dodge_and_is_still_hit():
    game = table(seat("adel", hand="bang"), seat(hand="missed")).do("bang @1 missed")
    assert (game.lives[1], game.hand(1)) == (3, "")


def test_against_adel_each_heart_is_one_dodge():
    adel, deck = seat("adel", hand="bang"), "rob:H2 duel:H2"
    game = table(adel, seat(hand="missed", table="cover"), deck=deck).do("bang @1")
    assert (game.after("missed").lives[1], game.after("pass").lives[1]) == (4, 3)
    assert table(adel, seat("synapse", table="cover"), deck=deck).do("bang @1").lives[1] == 4


@pytest.mark.parametrize("play", ["melee @1", "full_salvo", "table:team_08 @1"])
def test_adel_doubles_only_a_real_bang(play):
    game = table(seat("adel", hand="melee full_salvo", table="team_08"), seat(hand="missed"))
    assert game.do(f"{play} missed").lives[1] == 4


def test_adel_does_not_double_a_bang_in_a_duel():
    game = table(seat("adel", hand="duel bang"), seat(hand="bang bang")).do(
        "duel @1 bang bang bang"
    )
    assert game.lives[:2] == [4, 4]


def test_bask_may_take_his_first_card_from_another_players_hand():
    others = (seat(hand="rob"), seat(table="cover"), seat(hand="duel", table="dash"))
    game = turn_start(seat("bask", hand="repair"), *others, deck="bang missed")
    assert game.after("pass").hand(0) == "bang missed repair"
    assert game.do("ability").question == "0: @1 @3"
    assert (game.do("@3").hand(0), game.hand(3)) == ("bang duel repair", "")


def test_bask_is_not_asked_when_no_other_hand_has_a_card():
    assert turn_start(seat("bask", hand="rob"), seat(table="cover")).playing == 0


def test_haman_plays_missed_as_bang_and_the_limit_holds():
    game = table(seat("haman", hand="missed missed bang evade"))
    assert game.targets("missed") == [0, 1, 4]
    assert game.after("missed @1").lives[1] == 3
    assert game.after("missed @1").events("play")[0]["as"] == "bang"
    assert game.after("missed @1").question == game.after("bang @1").question == "0: pass"


@pytest.mark.parametrize("card", ["bang", "missed", "evade"])
def test_haman_dodges_with_bang_and_with_the_usual_cards(card):
    assert table(SHOOTER, seat("haman", hand=card)).do(f"bang @1 {card}").lives[1] == 4


@pytest.mark.parametrize("play", ["duel @1", "colony_approach"])
def test_haman_answers_a_demand_for_bang_with_missed(play):
    game = table(seat(hand="duel colony_approach"), seat("haman", hand="missed evade")).do(play)
    assert game.question == "1: missed pass"
    assert game.do("missed").lives[1] == 4


def test_hamans_missed_works_with_point_blank():
    game = table(seat("haman", hand="missed missed", table="point_blank"))
    assert game.do("missed @1 missed @1").lives[1] == 2


def test_garahau_sees_three_keeps_two_and_puts_one_back_on_top():
    game = turn_start(seat("garahau"), deck="bang duel rob missed")
    assert game.question == "0: bang duel rob"
    assert (game.do("rob bang").hand(0), game.deck) == ("bang rob", "duel missed")
    tops = [game.env.position(agent)["deck"][0] for agent in ("player_0", "player_1")]
    assert tops == ["duel:CK", None]


def test_garahau_decides_the_next_players_check():
    game = turn_start(seat("garahau"), seat(table="nuke"), deck="bang:S5 duel rob")
    assert game.do("duel rob pass").lives[1] == 1


def test_burning_sees_others_at_1_less_for_every_card():
    game = table(seat("burning", hand="bang rob"), EMPTY, seat(hand="duel"), players=7)
    assert (game.targets("bang"), game.targets("rob")) == ([0, 1, 2, 5, 6], [2])
    assert table(SHOOTER, EMPTY, seat("burning")).targets("bang") == [0, 1, 4]


@pytest.mark.parametrize(("face", "life"), [("H2", 4), ("D2", 3)])
def test_synapse_has_a_built_in_cover(face, life):
    assert table(SHOOTER, seat("synapse"), deck=f"rob:{face}").do("bang @1").lives[1] == life


@pytest.mark.parametrize(
    ("deck", "checks", "life"),
    [("rob:H2", 1, 4), ("rob duel:H2", 2, 4), ("rob duel bang:H2", 2, 3)],
)
def test_synapse_with_a_cover_checks_twice_but_only_until_he_has_dodged(deck, checks, life):
    game = table(SHOOTER, seat("synapse", table="cover"), deck=deck).do("bang @1")
    assert (len(game.events("check")), game.lives[1]) == (checks, life)


def test_keith_turns_two_cards_picks_one_and_discards_both():
    game = table(SHOOTER, seat("keith", table="cover"), deck="duel rob:H2").do("bang @1")
    assert game.question == "1: duel rob"
    assert game.after("duel").lives[1] == 3
    assert (game.do("rob").lives[1], game.discard, game.hand(1)) == (4, "bang rob duel", "")


def test_keith_picks_for_nuke_and_jail():
    keith = seat("keith", table="nuke jail")
    game = turn_start(EMPTY, keith, turn=1, deck="bang:S5 duel rob missed:H2")
    assert game.after("bang").lives[1] == 1
    assert (game.do("duel missed").lives[1], game.playing) == (4, 1)


def test_uraki_is_seen_at_1_more_for_every_card():
    game = table(seat(hand="bang rob"), seat("uraki", hand="duel"))
    assert (game.targets("bang"), game.targets("rob")) == ([0, 4], [])
    assert table(seat("uraki", hand="bang")).targets("bang") == [0, 1, 4]


def test_delaz_takes_all_cards_of_each_player_who_dies():
    victim = seat(hand="rob", table="jail nuke team_08", life=1)
    game = table(SHOOTER, victim, EMPTY, seat("delaz")).do("bang @1")
    assert (game.hand(3), game.laid(3), game.discard) == ("jail nuke rob team_08", "", "bang")


def test_delaz_gets_the_hand_face_down():
    game = table(SHOOTER, seat(hand="rob", table="cover", life=1), seat("delaz")).do("bang @1")
    assert [game.cards_of("inherit", seen_by=each) for each in (0, 2)] == ["? cover", "rob cover"]


def test_delaz_as_colony_killing_a_zeon_takes_first_and_then_discards_all():
    zeon = seat(hand="rob", table="boost", life=1)
    game = table(seat("delaz", hand="bang duel"), EMPTY, EMPTY, EMPTY, zeon).do("bang @4")
    assert (game.hand(0), game.discard) == ("", "bang rob duel boost")


def test_delaz_inherits_nothing_from_himself_or_when_dead():
    game = table(seat(hand="full_salvo"), EMPTY, EMPTY, seat("delaz", "rob", life=1), EMPTY)
    assert game.do("full_salvo").discard == "full_salvo rob"
    game = table(SHOOTER, seat(hand="rob", life=1), seat("delaz", life=0)).do("bang @1")
    assert game.discard == "bang rob"


def test_delaz_gets_the_cards_of_a_nukes_victim_but_not_the_spent_nuke():
    game = turn_start(
        seat("delaz"), seat(hand="rob", table="nuke jail", life=3), turn=1, deck="duel:S2"
    )
    assert (game.hand(0), game.discard) == ("jail rob", "duel nuke")


def test_delaz_can_answer_with_what_he_inherited_earlier_in_the_same_card():
    game = table(seat(hand="full_salvo"), seat(hand="missed", life=1), seat("delaz"))
    assert game.do("full_salvo pass").question == "2: missed pass"


def test_mora_draws_1_for_each_life_lost():
    assert table(SHOOTER, seat("mora"), deck="rob").do("bang @1").hand(1) == "rob"
    game = turn_start(seat("mora", table="nuke"), deck="rob:S2")
    assert game.hand_sizes[0] == 3 + 2


def test_mora_draws_only_once_she_has_survived():
    game = table(SHOOTER, EMPTY, EMPTY, EMPTY, seat("mora", life=1), deck="repair").do("bang @4")
    assert (game.lives[4], game.deck) == (0, "repair")
    game = table(SHOOTER, seat("mora", hand="repair", life=1), deck="rob").do("bang @1")
    assert (game.hand(1), game.do("repair").hand(1)) == ("repair", "rob")


def test_mora_draws_for_all_3_of_a_nuke_that_she_survived_by_repairs():
    mora = seat("mora", hand="repair repair", table="nuke", life=2)
    assert turn_start(mora, deck="rob:S2").do("repair repair").hand_sizes[0] == 3 + 2


def test_mora_draws_also_for_her_own_attack_and_her_own_duel():
    assert table(seat("mora", hand="bang"), deck="rob").do("bang @0").hand(0) == "rob"
    game = table(seat("mora", hand="duel"), SHOOTER, deck="bang").do("duel @1 bang")
    assert (game.lives[0], game.hand(0), game.playing) == (4, "bang", 0)


def test_lucette_discards_two_to_heal_1_any_number_of_times():
    game = table(seat("lucette", hand="missed missed evade evade rescue", life=1))
    game.do("ability rescue evade ability missed missed")
    assert (game.lives[0], game.question) == (3, "0: pass")


def test_lucette_is_offered_nothing_at_full_life():
    assert table(seat("lucette", hand="missed missed")).question == "0: pass"


def test_lucette_may_heal_in_her_discard_step_which_raises_her_limit():
    game = table(seat("lucette", hand="missed missed missed evade evade", life=2)).do("pass")
    assert game.question == "0: ability evade missed"
    assert game.do("ability evade evade").question == "0: ability pass"
    assert (game.do("pass").lives[0], game.hand_sizes[0], game.playing) == (3, 3, 1)


def test_lucette_within_her_limit_is_not_asked_again_after_her_play_step():
    assert table(seat("lucette", hand="missed missed", life=2)).do("pass").playing == 1


def test_lucette_in_jail_may_heal_in_her_discard_step():
    game = turn_start(EMPTY, seat("lucette", hand="missed missed", table="jail", life=2), turn=1)
    assert game.question == "1: ability pass"
    assert (game.do("ability").lives[1], game.playing) == (3, 2)


def test_lucette_saves_herself_when_dying():
    game = table(SHOOTER, seat("lucette", hand="rob rob repair", life=1)).do("bang @1")
    assert game.question == "1: ability repair pass"
    assert (game.do("ability rob rob").lives[1], game.playing) == (1, 0)


def test_lucette_mixes_her_ability_and_repairs_against_a_nuke():
    lucette = seat("lucette", hand="rob rob repair", table="nuke", life=2)
    assert turn_start(lucette, deck="duel:S2").do("repair ability").lives[0] == 1


def test_lucette_still_heals_with_two_players_left():
    game = table(SHOOTER, seat("lucette", hand="rob rob", life=1), DEAD, DEAD, DEAD)
    assert game.do("bang @1 ability").lives[1] == 1


def test_nina_draws_as_soon_as_her_hand_is_empty_once_the_target_is_chosen():
    game = table(seat("nina", hand="bang"), seat(hand="missed"), deck="rob duel").do("bang")
    assert game.hand(0) == "bang"
    assert (game.do("@1").hand(0), game.decider) == ("rob", 1)


def test_nina_draws_after_the_cost_of_her_card():
    game = table(seat("nina", hand="snipe bang"), deck="rob duel").do("snipe")
    assert (game.deck, game.do("@2").hand(0)) == ("rob duel", "rob")


def test_nina_draws_after_laying_her_last_card():
    assert table(seat("nina", hand="cover"), deck="rob duel").do("cover").hand(0) == "rob"


@pytest.mark.parametrize("card", ["rob", "destroy"])
def test_nina_draws_when_her_last_card_is_taken(card):
    assert table(seat(hand=card), seat("nina", hand="bang"), deck="duel").do(card).hand(1) == "duel"


def test_nina_draws_between_two_dodges():
    game = table(seat("adel", hand="bang"), seat("nina", hand="missed"), deck="missed rob")
    assert (game.do("bang @1 missed missed").lives[1], game.hand(1)) == (4, "rob")


def test_nina_draws_before_monsha_takes_and_again_after():
    game = table(seat("nina", hand="bang"), seat("monsha"), deck="rob duel").do("bang @1")
    assert (game.hand(0), game.hand(1)) == ("duel", "rob")


def test_nina_draws_between_two_repairs_when_dying():
    nina = seat("nina", hand="repair", table="nuke", life=2)
    assert turn_start(nina, deck="rob:S2 repair").do("repair repair").lives[0] == 1


@pytest.mark.parametrize(
    ("hand", "play", "cards"),
    [
        ("supply_2", "supply_2", 2),
        ("supply_3", "supply_3", 3),
        ("la_vie_en_rose", "la_vie_en_rose", 1),
        ("rob", "rob", 1),
        ("assault bang", "assault", 1),
    ],
)
def test_nina_waits_for_her_own_card_that_gives_her_cards(hand, play, cards):
    assert table(seat("nina", hand=hand), seat(table="cover")).do(play).hand_sizes[0] == cards


def test_nina_waits_for_her_evade():
    assert table(SHOOTER, seat("nina", hand="evade")).do("bang @1 evade").hand_sizes[1] == 1


def test_nina_waits_for_the_end_of_a_duel_that_she_is_in():
    game = table(seat(hand="duel bang"), seat("nina", hand="bang"), deck="bang").do("duel @1 bang")
    assert game.hand(1) == ""
    assert (game.do("bang").lives[1], game.hand(1)) == (3, "bang")
    game = table(seat("nina", hand="duel"), SHOOTER, deck="bang").do("duel @1 bang")
    assert (game.lives[0], game.hand(0)) == (4, "bang")


def test_nina_waits_also_for_the_dying_of_that_duel():
    nina = seat("nina", hand="bang", life=1)
    game = table(seat(hand="duel bang"), EMPTY, EMPTY, nina, deck="repair").do("duel @3 bang bang")
    assert (game.lives[3], game.deck) == (0, "repair")
    game = table(seat("nina", hand="duel"), seat(hand="repair", life=1)).do("duel @1")
    assert (game.hand_sizes[0], game.do("repair").hand_sizes[0]) == (0, 1)


def test_nina_draws_after_her_duel_and_before_monsha_takes():
    game = table(seat("nina", hand="duel"), seat("monsha"), deck="rob bang").do("duel @1")
    assert (game.hand(0), game.hand(1)) == ("bang", "rob")


def test_nina_draws_before_the_bounty_and_after_the_penalty():
    game = table(seat("nina", hand="bang"), seat(life=1), EMPTY, EMPTY, seat(life=1))
    assert game.after("bang @1").hand_sizes[0] == 1 + 3
    assert game.after("bang @4").hand_sizes[0] == 1


def test_nina_draws_between_basks_two_cards():
    game = turn_start(seat("bask"), seat("nina", hand="rob"), deck="duel bang").do("ability")
    assert (game.hand(0), game.hand(1)) == ("bang rob", "duel")


def test_of_two_empty_hands_the_nearer_clockwise_from_the_turn_is_refilled_first():
    game = table(EMPTY, seat("nina"), EMPTY, seat("loran", ability="nina"), turn=2, deck="rob duel")
    assert (game.hand(3), game.hand(1)) == ("rob", "duel")
