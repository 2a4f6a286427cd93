"""The cards that are played from the hand."""

import pytest

from tests.bangsim.table import DEAD, EMPTY, seat, table

COSTLY = ["snipe", "support", "assault", "chain_mine", "nuke_reload"]


def test_bang_costs_its_target_1_life():
    game = table(seat(hand="bang")).do("bang @1")
    assert (game.lives, game.discard, game.playing) == ([5, 3, 4, 4, 4], "bang", 0)


def test_missed_dodges_an_attack():
    game = table(seat(hand="bang"), seat(hand="missed bang")).do("bang @1")
    assert game.question == "1: missed pass"
    game.do("missed")
    assert (game.lives[1], game.discard, game.playing) == (4, "bang missed", 0)


def test_a_dodge_may_be_declined():
    game = table(seat(hand="bang"), seat(hand="missed")).do("bang @1 pass")
    assert (game.lives[1], game.hand(1)) == (3, "missed")


def test_missed_evade_and_rescue_are_only_answers():
    assert table(seat(hand="missed evade rescue")).question == "0: pass"


def test_rob_takes_a_hand_card_or_a_chosen_table_card():
    game = table(seat(hand="rob"), seat(hand="duel", table="cover gun_2")).do("rob")
    assert game.question == "0: hand table:cover table:gun_2"
    assert (game.after("hand").hand(0), game.after("hand").hand(1)) == ("duel", "")
    game.do("table:cover")
    assert (game.hand(0), game.laid(0), game.laid(1)) == ("cover", "", "gun_2")


@pytest.mark.parametrize("card", ["rob", "destroy"])
def test_the_hand_card_that_is_lost_is_a_random_one(card):
    games = (table(seat(hand=card), seat(hand="bang duel"), seed=seed) for seed in range(12))
    assert {game.do(card).hand(1) for game in games} == {"bang", "duel"}


def test_only_the_two_concerned_see_a_robbed_hand_card():
    game = table(seat(hand="rob"), seat(hand="duel")).do("rob")
    assert [game.cards_of("take", seen_by=each) for each in range(3)] == ["duel", "duel", "?"]


def test_rob_needs_another_player_at_distance_1_who_has_a_card():
    game = table(
        seat(hand="rob", table="cover"), EMPTY, seat(hand="bang"), EMPTY, seat(table="dash")
    )
    assert game.question == "0: pass"


def test_sensor_extends_rob():
    assert table(seat(hand="rob", table="sensor"), EMPTY, seat(hand="bang")).targets("rob") == [2]


def test_destroy_discards_a_hand_card_or_a_chosen_table_card_at_any_distance():
    game = table(seat(hand="destroy"), EMPTY, seat(hand="duel", table="terrain")).do("destroy")
    assert game.after("hand").discard == "destroy duel"
    game.do("table:terrain")
    assert (game.discard, game.hand(0), game.laid(2)) == ("destroy terrain", "", "")


def test_destroy_may_hit_ones_own_table_but_not_ones_own_hand():
    assert table(seat(hand="destroy missed")).question == "0: pass"
    game = table(seat(hand="destroy missed", table="nuke cover")).do("destroy")
    assert game.question == "0: table:cover table:nuke"
    assert game.do("table:nuke").laid(0) == "cover"


@pytest.mark.parametrize(
    ("card", "drawn"), [("supply_2", "bang duel"), ("supply_3", "bang duel rob")]
)
def test_supply_draws(card, drawn):
    assert table(seat(hand=card), deck="bang duel rob missed").do(card).hand(0) == drawn


def test_la_vie_en_rose_passes_one_card_per_living_player_clockwise():
    user = seat(hand="la_vie_en_rose")
    game = table(EMPTY, DEAD, EMPTY, user, turn=3, deck="bang duel missed rob repair")
    assert game.do("la_vie_en_rose").question == "3: bang duel missed rob"
    assert game.do("duel").question == "4: bang missed rob"
    game.do("rob bang")
    assert [game.hand(each) for each in range(5)] == ["bang", "", "missed", "duel", "rob"]
    assert (game.deck, game.playing) == ("repair", 3)


def test_each_sees_only_what_reaches_him_of_la_vie_en_rose():
    game = table(seat(hand="la_vie_en_rose"), players=4, deck="bang missed rob duel")
    game.do("la_vie_en_rose bang missed rob")
    assert game.cards_of("see", seen_by=2) == "? ? ? ? ? ? ? rob duel ?"
    assert game.cards_of("keep", seen_by=2) == "? ? rob ?"


def test_la_vie_en_rose_with_too_few_cards_leaves_the_last_players_without():
    game = table(seat(hand="la_vie_en_rose"), deck="bang duel", filler=0).do("la_vie_en_rose duel")
    assert (game.hand_sizes, game.playing) == ([1, 1, 0, 0, 0], 0)


def test_duel_reaches_any_other_player():
    assert table(seat(hand="duel"), EMPTY, seat(table="terrain")).targets("duel") == [1, 2, 3, 4]


def test_in_a_duel_the_target_answers_first_and_the_first_who_does_not_loses_1():
    game = table(seat(hand="duel bang"), EMPTY, seat(hand="bang bang")).do("duel @2")
    assert game.question == "2: bang pass"
    assert game.after("pass").lives == [5, 4, 3, 4, 4]
    assert game.do("bang").question == "0: bang pass"
    assert game.after("bang pass").lives == [5, 4, 3, 4, 4]
    assert game.do("bang bang").lives == [4, 4, 4, 4, 4]


def test_a_bang_in_a_duel_neither_needs_nor_uses_the_limit():
    game = table(seat(hand="duel bang bang"), seat(hand="bang"))
    assert game.after("duel @1 bang bang bang @1").lives[1] == 2
    assert game.after("bang @1 duel @1 bang bang").lives[1] == 2


@pytest.mark.parametrize("play", ["duel @1", "colony_approach"])
def test_duel_and_colony_approach_are_no_attacks(play):
    target = seat("synapse", hand="missed evade", table="cover shield")
    game = table(seat(hand="duel colony_approach"), target, seat(hand="rescue"), deck="rob:H2")
    assert (game.do(play).lives[1], game.deck, game.playing) == (3, "rob", 0)


def test_colony_approach_asks_each_other_player_for_a_bang_clockwise_from_its_user():
    armed = seat(hand="bang")
    game = table(armed, EMPTY, seat(hand="colony_approach bang"), armed, turn=2)
    assert game.do("colony_approach").question == "3: bang pass"
    assert game.do("bang").question == "0: bang pass"
    assert (game.do("pass").lives, game.seats_of("hurt")) == ([4, 3, 4, 4, 3], [4, 0, 1])


def test_full_salvo_attacks_every_other_player_clockwise_at_any_distance():
    user, covered = seat(hand="full_salvo bang"), seat(table="cover terrain")
    game = table(covered, seat(hand="missed"), user, turn=2, deck="rob:H2").do("full_salvo missed")
    assert (game.lives, game.seats_of("hurt")) == ([5, 4, 4, 3, 3], [3, 4])
    assert "bang" in game.legal


def test_repair_heals_1():
    assert table(seat(hand="repair", life=2)).do("repair").lives[0] == 3


@pytest.mark.parametrize("play", ["repair", "hangar", "nuke_reload missed", "support missed @0"])
def test_healing_at_full_life_is_legal_and_does_nothing(play):
    game = table(seat(hand=f"{play.split()[0]} missed bang")).do(play)
    assert (game.lives, game.events("heal")) == ([5, 4, 4, 4, 4], [])


def test_hangar_heals_every_living_player_1():
    game = table(seat(hand="hangar", life=1), DEAD, seat(life=2), seat(life=3)).do("hangar")
    assert game.lives == [2, 0, 3, 4, 4]


def test_melee_attacks_at_distance_1_beside_the_bang():
    game = table(seat(hand="melee bang"), seat(hand="missed"), EMPTY, EMPTY, seat(table="dash"))
    assert game.targets("melee") == [0, 1]
    assert game.do("melee @1 missed bang @1").lives[1] == 3


def test_evade_dodges_and_then_draws_1():
    game = table(seat(hand="bang"), seat(hand="evade"), deck="rob").do("bang @1 evade")
    assert (game.lives[1], game.hand(1)) == (4, "rob")


def test_snipe_attacks_any_player():
    game = table(seat(hand="snipe bang"), EMPTY, seat(hand="missed", table="terrain"), bangs=1)
    assert game.targets("snipe") == [0, 1, 2, 3, 4]
    assert game.do("snipe @2").question == "2: missed pass"
    assert game.do("pass").lives[2] == 3


def test_support_heals_any_living_player_1():
    game = table(seat(hand="support bang", life=2), DEAD, EMPTY, seat(life=1))
    assert game.targets("support") == [0, 2, 3, 4]
    assert game.do("support @3").lives == [2, 0, 4, 2, 4]


def test_assault_robs_at_any_distance():
    game = table(seat(hand="assault bang"), EMPTY, seat(table="terrain")).do("assault")
    assert (game.hand(0), game.laid(2)) == ("terrain", "")


def test_chain_mine_destroys_a_card_of_each_other_player_as_its_user_chooses():
    user = seat(hand="chain_mine bang", table="sensor")
    game = table(
        user, seat(hand="duel", table="cover"), EMPTY, seat(hand="rob"), seat(table="dash")
    )
    assert game.do("chain_mine").question == "0: hand table:cover"
    game.do("table:cover")
    assert (game.discard, game.laid(0)) == ("chain_mine bang cover rob dash", "sensor")


@pytest.mark.parametrize("card", ["chain_mine", "assault"])
def test_a_card_that_takes_needs_somebody_with_a_card(card):
    assert table(seat(hand=f"{card} missed", table="cover")).question == "0: pass"


@pytest.mark.parametrize(("life", "healed"), [(1, 3), (4, 5)])
def test_nuke_reload_heals_2_up_to_the_maximum(life, healed):
    assert table(seat(hand="nuke_reload bang", life=life)).do("nuke_reload").lives[0] == healed


@pytest.mark.parametrize("card", COSTLY)
def test_a_plus_one_card_needs_another_hand_card(card):
    assert table(seat(hand=card, table="cover"), seat(hand="bang")).question == "0: pass"


@pytest.mark.parametrize("card", COSTLY)
def test_the_player_chooses_the_cost_and_no_card_is_its_own(card):
    game = table(seat(hand=f"{card} bang duel"), seat(hand="rob")).do(card)
    assert game.question == "0: bang duel"


def test_a_second_copy_may_be_the_cost():
    for seed in range(6):
        game = table(seat(hand="snipe:S2 snipe:H3 bang"), seed=seed).do("snipe snipe @2")
        assert (sorted(game.position["discard"]), game.hand(0)) == (
            ["snipe:H3", "snipe:S2"],
            "bang",
        )


def test_rescue_takes_the_loss_with_no_defence():
    rescuer = seat("synapse", hand="rescue missed", table="cover shield")
    game = table(seat(hand="bang"), EMPTY, rescuer, deck="rob:H2").do("bang @1")
    assert game.question == "2: rescue pass"
    assert game.after("pass").lives == [5, 3, 4, 4, 4]
    assert (game.do("rescue").lives, game.playing) == ([5, 4, 3, 4, 4], 0)


def test_rescue_comes_after_the_dodges_and_only_if_they_failed():
    game = table(seat(hand="bang"), seat(hand="missed"), seat(hand="rescue")).do("bang @1")
    assert game.after("missed").playing == 0
    assert game.after("pass").question == "2: rescue pass"


@pytest.mark.parametrize(
    ("target", "third", "fourth", "asked"),
    [
        (seat(hand="rescue"), EMPTY, EMPTY, 0),
        (EMPTY, EMPTY, seat(hand="rescue"), 0),
        (EMPTY, EMPTY, seat(hand="rescue", table="sensor"), 3),
        (seat(table="terrain"), seat(hand="rescue"), EMPTY, 0),
        (EMPTY, seat(hand="rescue", table="terrain"), EMPTY, 2),
    ],
)
def test_rescue_is_for_another_player_whom_its_holder_sees_at_distance_1(
    target, third, fourth, asked
):
    game = table(seat(hand="bang", table="gun_2"), target, third, fourth).do("bang @1")
    assert game.decider == asked


def test_holders_of_rescue_are_asked_clockwise_from_the_target():
    holder = seat(hand="rescue")
    game = table(holder, seat(hand="snipe bang"), *[EMPTY] * 4, holder, EMPTY, turn=1)
    assert game.do("snipe @7").question == "0: rescue pass"
    assert game.do("pass").question == "6: rescue pass"
    assert game.do("pass").lives[7] == 3


def test_the_attacker_caused_the_rescuers_loss():
    game = table(seat(hand="bang"), EMPTY, seat(hand="rescue", life=1)).do("bang @1 rescue")
    assert (game.events("death")[0]["other"], game.hand_sizes[0]) == (0, 3)


def test_rescue_works_within_a_full_salvo():
    game = table(seat(hand="full_salvo"), EMPTY, seat(hand="rescue")).do("full_salvo rescue")
    assert game.lives == [5, 4, 2, 3, 3]
