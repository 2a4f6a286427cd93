"""The 18 guest characters."""

import pytest

from tests.bangsim.table import DEAD, EMPTY, round_start, seat, table, turn_start

SHOOTER = seat(hand="bang")
ASIA = seat("master_asia")


def test_loran_publicly_copies_another_living_players_ability_at_the_rounds_start():
    game = round_start(seat("loran"), seat("char"), seat("gato", life=0))
    assert game.question == "0: @1 @3 @4"
    assert (game.do("@1").hand_sizes[0], game.position["seats"][0]["max_life"]) == (4, 4)
    assert game.events("copy", seen_by=3)[0]["character"] == "char"


def test_loran_copies_after_the_rounds_event():
    game = round_start(EMPTY, seat("loran", table="cover dash"), event="dendrobium")
    assert game.question == "1: table:cover table:dash"
    assert game.do("table:cover").question == "1: @0 @2 @3 @4"


def test_loran_keeps_the_ability_when_its_owner_dies():
    game = round_start(SHOOTER, seat("char", life=1), seat("loran")).do("@1 bang @1 pass")
    assert (game.playing, game.hand_sizes[2]) == (2, 4)


def test_lorans_copy_lasts_for_one_round():
    game = round_start(seat("loran", ability="char"), seat("char")).do("@2")
    assert game.hand_sizes[0] == 2


def test_loran_dead_at_the_rounds_start_copies_nobody():
    loran = seat("loran", ability="char", life=0)
    game = round_start(EMPTY, loran, seat("char"), event="zeon_ghosts").do("pass")
    assert (game.events("copy"), game.playing, game.hand_sizes[1]) == ([], 1, 3)


def test_loran_and_delaz_take_in_turn_table_cards_first_the_nearer_clockwise_first():
    victim = seat(hand="rob rob", table="cover dash gun_2", life=1)
    game = table(
        seat(hand="snipe bang"), seat("delaz"), EMPTY, victim, seat("loran", ability="delaz")
    )
    assert game.do("snipe @3").question == "4: table:cover table:dash table:gun_2"
    assert game.do("table:dash").question == "1: table:cover table:gun_2"
    game.do("table:gun_2")
    assert (game.hand(4), game.hand(1), game.hand(3)) == ("cover dash rob", "gun_2 rob", "")


@pytest.mark.parametrize(("lorans_life", "collector"), [(1, 4), (2, 1)])
def test_of_loran_and_setsuna_the_nearer_clockwise_who_qualifies_takes_all(lorans_life, collector):
    loran, rich = seat("loran", ability="setsuna", life=lorans_life), "rob rob rob rob"
    game = table(EMPTY, seat("setsuna", life=1), seat(hand=rich, life=2), EMPTY, loran, turn=2)
    assert game.do("pass").hand(collector) == "rob rob"


def test_seabook_may_discard_two_hand_cards_and_pick_one_as_his_check():
    seabook = seat("seabook", hand="rob:H2 duel bang", table="cover")
    game = table(seat(hand="melee"), seabook, deck="repair").do("melee @1")
    assert game.question == "1: ability pass"
    assert (game.after("pass").lives[1], game.after("pass").deck) == (3, "")
    assert game.do("ability duel rob").question == "1: duel rob"
    assert game.after("duel").lives[1] == 3
    game.do("rob")
    assert (game.lives[1], game.deck, game.discard) == (4, "repair", "melee rob duel")


def test_seabook_needs_two_hand_cards():
    game = table(SHOOTER, seat("seabook", hand="rob:H2", table="cover")).do("bang @1")
    assert (game.lives[1], game.playing) == (3, 0)


def test_seabook_picks_for_nuke_and_jail():
    seabook = seat("seabook", hand="rob rob duel:H2 duel:H2", table="nuke jail")
    game = turn_start(EMPTY, seabook, turn=1, deck="bang:S5").do("ability rob rob ability")
    assert (game.lives[1], game.playing, game.hand(1)) == (4, 1, "bang gun_5")


@pytest.mark.parametrize(
    ("play", "answer", "drawn"),
    [("bang @1", "missed", 1), ("bang @1", "evade", 2), ("colony_approach", "bang", 1)],
)
def test_aina_draws_1_for_each_hand_card_that_she_answers_with(play, answer, drawn):
    game = table(seat(hand="bang colony_approach"), seat("aina", hand=answer))
    assert game.do(f"{play} {answer}").hand_sizes[1] == drawn


def test_aina_draws_at_once():
    game = table(seat("adel", hand="bang"), seat("aina", hand="missed"), deck="missed rob")
    assert (game.do("bang @1 missed missed").lives[1], game.hand(1)) == (4, "rob")


def test_aina_draws_for_a_saving_repair():
    game = table(SHOOTER, seat("aina", hand="repair", life=1), deck="rob").do("bang @1 repair")
    assert game.hand(1) == "rob"


def test_aina_draws_nothing_for_rescue_or_a_green_dodge():
    game = table(SHOOTER, EMPTY, seat("aina", hand="rescue"))
    assert game.do("bang @1 rescue").hand(2) == ""
    assert table(SHOOTER, seat("aina", table="shield")).do("bang @1 table:shield").hand(1) == ""


def test_aina_draws_nothing_in_her_own_turn():
    game = table(seat("aina", hand="duel bang"), SHOOTER).do("duel @1 bang bang")
    assert game.hand(0) == ""
    game = turn_start(seat("aina", hand="repair", table="nuke", life=3), deck="rob:S2")
    assert game.do("repair").hand_sizes[0] == 2


@pytest.mark.parametrize(("last", "lives"), [("pass", [4, 4]), ("bang", [5, 3])])
def test_aina_draws_for_a_duel_when_it_has_ended(last, lives):
    game = table(seat(hand="duel bang bang"), seat("aina", hand="bang bang"), deck="bang rob duel")
    assert game.do("duel @1 bang bang bang").hand(1) == ""
    assert (game.do(last).lives[:2], game.hand(1)) == (lives, "bang rob")


def test_aina_waits_also_for_the_dying_of_that_duel():
    challenger = seat(hand="duel bang")
    game = table(challenger, EMPTY, EMPTY, seat("aina", hand="bang", life=1), deck="repair")
    assert (game.do("duel @3 bang bang").lives[3], game.deck) == (0, "repair")
    game = table(challenger, seat("aina", hand="bang repair", life=1)).do("duel @1 bang bang")
    assert (game.hand(1), game.do("repair").hand_sizes[1]) == ("repair", 2)
    assert [event["event"] for event in game.env.log()[-4:]] == ["heal", "ability", "draw", "draw"]


def test_aina_draws_for_a_duel_that_killed_the_challenger():
    game = table(seat("aina", hand="bang"), seat(hand="duel", life=1), turn=1, deck="rob")
    assert game.do("duel @0 bang").hand(0) == "rob"


@pytest.mark.parametrize(("life", "drawn"), [(5, 1), (4, 2), (1, 5)])
def test_shiro_draws_1_more_than_the_life_that_he_has_lost(life, drawn):
    assert turn_start(seat("shiro", life=life)).hand_sizes[0] == drawn


def test_shiro_counts_what_the_nuke_has_just_cost_him():
    assert turn_start(seat("shiro", table="nuke"), deck="rob:S2").hand_sizes[0] == 4


@pytest.mark.parametrize(
    "card", ["bang", "melee", "rob", "destroy", "duel", "jail", "snipe", "support", "assault"]
)
def test_master_asia_is_no_target_of_another_players_diamond(card):
    others = (seat("master_asia", hand="rob"), EMPTY, EMPTY, seat(hand="rob"))
    diamond, club = (table(seat(hand=f"{card}:{face} missed"), *others) for face in ("D2", "C2"))
    assert club.targets(card) == sorted([*diamond.targets(card), 1])


@pytest.mark.parametrize("card", ["team_08", "beam_saber", "val_varo", "gm_sniper"])
def test_master_asia_is_no_target_of_a_green_diamond(card):
    others = (seat("master_asia", hand="rob"), EMPTY, EMPTY, seat(hand="rob"))
    diamond, club = (table(seat(table=f"{card}:{face}"), *others) for face in ("D2", "C2"))
    assert club.targets(f"table:{card}") == sorted([*diamond.targets(f"table:{card}"), 1])


def test_a_diamond_whose_only_target_is_master_asia_cannot_be_played():
    user = seat(hand="rob:D2 chain_mine:D2", table="val_varo:D2")
    assert table(user, seat("master_asia", hand="bang")).question == "0: pass"
    game = table(seat(hand="rob:D2 rob:C2"), seat("master_asia", hand="bang")).do("rob")
    assert game.position["discard"] == ["rob:C2"]


@pytest.mark.parametrize("play", ["colony_approach", "full_salvo", "table:naval_support"])
def test_a_diamond_that_hits_everybody_skips_master_asia(play):
    user = seat(hand="colony_approach full_salvo:D2", table="naval_support:D2")
    assert table(user, ASIA).do(play).lives == [5, 3, 3, 3, 3]


def test_a_diamond_chain_mine_skips_master_asia():
    held = seat("master_asia", hand="rob")
    game = table(seat(hand="chain_mine:D2 bang"), held, seat(hand="duel")).do("chain_mine")
    assert game.hand_sizes == [0, 1, 0, 0, 0]


def test_another_players_diamond_does_not_help_master_asia_either():
    hurt = seat("master_asia", life=1)
    assert table(seat(hand="hangar:D2", life=1), hurt).do("hangar").lives[:2] == [2, 1]
    assert table(SHOOTER, ASIA, seat(hand="rescue:D2")).do("bang @1").lives[1] == 2


def test_master_asias_own_diamonds_work_on_him():
    game = table(seat("master_asia", hand="hangar:D2 repair:D2 bang:D2 missed:D2", life=1))
    assert game.do("hangar repair bang @0 missed").lives[0] == 3
    game = table(SHOOTER, seat("master_asia", hand="missed:D2"))
    assert game.do("bang @1 missed").lives[1] == 3


def test_no_diamond_dodge_cover_or_rescue_works_against_master_asias_attack():
    target = seat(hand="missed:D2 evade:D2", table="cover:D2 shield:D2")
    game = table(seat("master_asia", hand="bang"), target, seat(hand="rescue:D2"), deck="rob:H2")
    assert (game.do("bang @1").lives[1], game.deck) == (3, "rob")


def test_other_suits_answer_master_asia_as_usual():
    target = seat(hand="missed:D2 missed:C2", table="cover shield")
    game = table(seat("master_asia", hand="bang"), target, seat(hand="rescue")).do("bang @1")
    assert (game.seats_of("check"), game.question) == ([1], "1: missed table:shield pass")
    assert game.after("pass").question == "2: rescue pass"
    assert game.do("missed").position["seats"][1]["hand"] == ["missed:D2"]


def test_no_diamond_bang_answers_master_asias_colony_approach():
    game = table(seat("master_asia", hand="colony_approach"), seat(hand="bang:D2"), SHOOTER)
    assert (game.do("colony_approach").lives[1], game.question) == (3, "2: bang pass")


def test_no_diamond_bang_counts_in_a_duel_with_master_asia():
    game = table(seat("master_asia", hand="duel"), seat(hand="bang:D2")).do("duel @1")
    assert game.lives[1] == 3
    game = table(seat(hand="duel bang:D2"), seat("master_asia", hand="bang:D3")).do("duel @1 bang")
    assert game.lives[:2] == [4, 3]


def test_a_diamond_repair_saves_from_master_asia():
    game = table(seat("master_asia", hand="bang"), seat(hand="repair:D2", life=1))
    assert game.do("bang @1 repair").lives[1] == 1


def test_a_diamond_la_vie_en_rose_reaches_master_asia():
    assert table(seat(hand="la_vie_en_rose:D2"), ASIA).do("la_vie_en_rose").hand_sizes[1] == 1


def test_a_diamond_nuke_and_a_jail_already_on_master_asia_work():
    game = turn_start(seat(table="nuke:D2"), seat("master_asia", table="jail:D2"))
    assert game.laid(1) == "jail nuke"
    game = turn_start(EMPTY, seat("master_asia", table="jail:D2"), turn=1)
    assert game.seats_of("jailed") == [1]
    assert turn_start(seat("master_asia", table="nuke:D2"), deck="rob:S2").lives[0] == 1


def test_others_diamond_range_and_distance_cards_work_with_master_asia():
    assert 2 in table(seat(hand="bang", table="gun_2:D2"), EMPTY, ASIA).targets("bang")
    assert 2 in table(seat(hand="bang", table="sensor:D2"), EMPTY, ASIA).targets("bang")
    assert 1 not in table(seat("master_asia", "bang"), seat(table="terrain:D2")).targets("bang")


def test_a_card_used_as_another_keeps_its_own_suit():
    assert table(seat("haman", hand="missed:D2"), ASIA).targets("missed") == [0, 4]
    game = table(seat("master_asia", hand="bang"), seat("kamille", hand="rob:D2 duel"))
    assert game.do("bang @1").question == "1: duel pass"


def test_two_master_asias_are_immune_to_one_another():
    loran = seat("loran", ability="master_asia", hand="bang:D2")
    assert table(loran, ASIA).targets("bang") == [0, 4]


@pytest.mark.parametrize(("life", "healed"), [(1, 3), (4, 5)])
def test_domons_repair_heals_2(life, healed):
    assert table(seat("domon", hand="repair", life=life)).do("repair").lives[0] == healed


def test_domons_repair_heals_2_when_he_is_dying():
    assert table(SHOOTER, seat("domon", hand="repair", life=1)).do("bang @1 repair").lives[1] == 2


@pytest.mark.parametrize("play", ["table:maintenance", "hangar", "support @0"])
def test_domon_doubles_only_a_real_repair(play):
    domon = seat("domon", hand="hangar support", table="maintenance", life=1)
    assert table(domon).do(play).lives[0] == 2


@pytest.mark.parametrize("card", ["bang", "repair", "rescue", "nuke", "supply_3", "i_field"])
def test_kamille_may_use_any_hand_card_as_missed_and_as_nothing_more(card):
    game = table(SHOOTER, seat("kamille", hand=card, life=2)).do(f"bang @1 {card}")
    assert (game.lives[1], game.hand(1), game.discard) == (2, "", f"bang {card}")


def test_kamilles_evade_still_draws():
    assert table(SHOOTER, seat("kamille", hand="evade")).do("bang @1 evade").hand_sizes[1] == 1


def test_kamilles_cards_are_no_bang():
    assert table(seat(hand="duel"), seat("kamille", hand="missed rob")).do("duel @1").lives[1] == 2


@pytest.mark.parametrize("card", ["rob", "destroy", "assault", "chain_mine"])
def test_the_taker_says_hand_or_table_and_scirocco_picks_the_card(card):
    scirocco = seat("scirocco", hand="bang duel", table="cover gun_2")
    game = table(seat(hand=f"{card} missed"), scirocco).do(card)
    assert game.question == "0: hand table"
    assert game.after("hand").question == "1: bang duel"
    assert game.after("hand duel").hand(1) == "bang"
    assert game.do("table").question == "1: table:cover table:gun_2"
    assert game.do("table:gun_2").laid(1) == "cover"


def test_scirocco_picks_against_monsha():
    game = table(seat("scirocco", hand="bang duel rob"), seat("monsha")).do("bang @1")
    assert (game.question, game.do("rob").hand(1)) == ("0: duel rob", "rob")


@pytest.mark.parametrize(
    ("taker", "question"), [("bask", "1: bang duel"), ("kira", "1: table:cover table:gun_2")]
)
def test_scirocco_picks_against_bask_and_kira(taker, question):
    game = turn_start(seat(taker), seat("scirocco", hand="bang duel", table="cover gun_2"))
    assert game.do("ability").question == question


def test_scirocco_destroys_his_own_card_like_anybody():
    game = table(seat("scirocco", hand="destroy", table="cover nuke")).do("destroy")
    assert game.question == "0: table:cover table:nuke"


def test_amuro_has_no_hand_limit():
    game = table(seat("amuro", hand="bang duel rob", life=1)).do("pass")
    assert (game.playing, game.hand_sizes[0]) == (1, 3)


def test_amuro_has_no_hand_limit_in_jail():
    game = turn_start(EMPTY, seat("amuro", hand="bang duel", table="jail", life=1), turn=1)
    assert (game.playing, game.hand_sizes[1]) == (2, 2)


def test_char_draws_4():
    assert turn_start(seat("char")).hand_sizes[0] == 4


def test_in_brights_turn_others_table_cards_do_nothing_against_him():
    target = seat(table="terrain dash cover shield i_field")
    game = table(seat("bright", hand="bang"), target, deck="rob:H2").do("bang @1")
    assert (game.lives[1], game.deck, game.playing) == (3, "rob", 0)


def test_abilities_and_hand_cards_still_work_against_bright():
    synapse = seat("synapse", hand="missed", table="cover")
    game = table(seat("bright", hand="bang"), synapse, EMPTY, EMPTY, seat("uraki"))
    assert game.targets("bang") == [0, 1]
    assert (game.do("bang @1").seats_of("check"), game.question) == ([1], "1: missed pass")


def test_brights_own_table_cards_work():
    game = table(seat("bright", hand="bang", table="cover sensor"), deck="rob:H2")
    assert (game.targets("bang"), game.do("bang @0").lives[0]) == ([0, 1, 2, 3, 4], 5)


def test_outside_his_turn_bright_sees_others_as_usual():
    user, bright = seat(hand="bang", table="gun_2"), seat("bright", hand="rescue")
    assert table(user, seat(table="terrain"), bright).do("bang @1").playing == 0


def test_zechs_discards_a_blue_hand_card_to_draw_2_any_number_of_times():
    game = table(seat("zechs", hand="jail cover shield missed"), deck="rob rob rob rob")
    assert game.do("ability").question == "0: cover jail"
    game.do("jail ability")
    assert (game.hand(0), game.discard) == ("missed rob rob rob rob shield", "jail cover")
    assert "ability" not in game.legal


def test_zechs_cannot_pay_with_a_table_card():
    assert table(seat("zechs", table="cover")).question == "0: pass"


def test_heero_loses_1_life_to_draw_2_but_never_the_last():
    game = table(seat("heero", life=3)).do("ability ability")
    assert (game.lives[0], game.hand_sizes[0], "ability" in game.legal) == (1, 4, False)


@pytest.mark.parametrize(("life", "collected"), [(1, "rob"), (2, "rob"), (3, "")])
def test_setsuna_gets_what_is_over_others_limit_while_nobody_has_less_life(life, collected):
    game = table(seat(hand="rob rob rob", life=2), DEAD, EMPTY, seat("setsuna", life=life))
    assert (game.do("pass").hand(3), game.cards_of("collect", seen_by=4)) == (collected, collected)


def test_setsuna_gets_nothing_while_a_third_player_has_less_life():
    game = table(seat(hand="rob rob rob", life=2), EMPTY, seat(life=1), seat("setsuna", life=2))
    assert game.do("pass").discard == "rob"


def test_setsuna_gets_neither_his_own_discards_nor_other_kinds():
    assert table(seat("setsuna", hand="rob rob", life=1)).do("pass").discard == "rob"
    game = table(seat(hand="snipe rob"), seat(hand="duel", life=1), seat("setsuna", life=1))
    assert game.do("snipe @1").hand(2) == ""


def test_setsuna_gets_a_prisoners_discards():
    prisoner = seat(hand="rob rob", table="jail", life=1)
    assert turn_start(seat("setsuna", life=1), prisoner, turn=1).hand(0) == "rob"


def test_setsuna_gets_nothing_when_dead():
    game = table(seat(hand="rob rob", life=1), seat("setsuna", life=0))
    assert game.do("pass").discard == "rob"


@pytest.mark.parametrize("card", ["missed", "nuke", "snipe", "shield"])
def test_haro_plays_any_hand_card_as_la_vie_en_rose_once_a_turn(card):
    game = table(seat("haro", hand=f"{card} evade")).do(f"ability {card}")
    assert (game.hand_sizes, game.discard, game.laid(0)) == ([2, 1, 1, 1, 1], card, "")
    assert "ability" not in game.legal


def test_haro_may_do_it_again_in_his_next_turn_and_needs_a_card():
    assert table(seat("haro")).question == "0: pass"
    assert "ability" in table(seat("haro"), haro_used=True).do("pass pass pass pass pass").legal


@pytest.mark.parametrize("card", ["cover", "gun_2", "nuke", "shield"])
def test_when_lockon_lays_a_card_every_other_of_that_id_is_discarded(card):
    game = table(seat("lockon", hand=card), seat(table=f"{card} dash"), seat(table=card)).do(card)
    assert [game.laid(each) for each in range(3)] == [card, "dash", ""]
    assert game.discard == f"{card} {card}"


def test_lockon_discards_clockwise_from_himself():
    game = table(seat(table="cover:S2"), seat("lockon", "cover"), seat(table="cover:H2"), turn=1)
    assert game.do("cover").position["discard"] == ["cover:H2", "cover:S2"]


def test_lockons_gun_leaves_guns_of_other_ids():
    assert table(seat("lockon", hand="gun_2"), seat(table="gun_3")).do("gun_2").laid(1) == "gun_3"


def test_lockons_jail_frees_the_other_prisoners():
    game = table(seat("lockon", hand="jail"), seat(table="jail")).do("jail @2")
    assert (game.laid(1), game.laid(2)) == ("", "jail")


def test_lockon_passing_on_a_nuke_lays_nothing():
    game = turn_start(seat("lockon", table="nuke"), EMPTY, seat(table="nuke"))
    assert (game.laid(1), game.laid(2)) == ("nuke", "nuke")


def test_lacus_keeps_two_and_gives_one_to_each_other_living_player_clockwise():
    game = turn_start(EMPTY, DEAD, seat("lacus"), turn=2, deck="bang duel missed repair rob cover")
    assert game.question == "2: bang duel missed repair rob"
    game.do("rob bang repair duel")
    assert [game.hand(each) for each in range(5)] == ["missed", "", "bang rob", "repair", "duel"]
    assert (game.deck, game.cards_of("give", seen_by=4)) == ("cover", "? duel ?")


def test_kira_may_take_a_table_card_at_any_distance_instead_of_his_draw():
    others = (seat(hand="rob"), seat(table="terrain jail"), seat(table="shield"))
    game = turn_start(seat("kira", table="cover"), *others)
    assert game.after("pass").hand_sizes[0] == 2
    assert game.do("ability").question == "0: @2 @3"
    assert (game.do("@2 table:jail").hand(0), game.laid(2)) == ("jail", "terrain")


def test_kira_is_not_asked_when_no_other_table_has_a_card():
    assert turn_start(seat("kira", table="cover"), seat(hand="rob")).playing == 0


@pytest.mark.parametrize("taker", ["bask", "kira"])
def test_an_ability_takes_master_asias_diamond(taker):
    game = turn_start(seat(taker), seat("master_asia", hand="rob:D2", table="cover:D2"))
    assert game.do("ability").seats_of("take") == [0]
