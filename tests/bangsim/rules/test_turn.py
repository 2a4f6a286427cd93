"""A turn, distance, checks and the piles."""

import pytest

from tests.bangsim.table import DEAD, EMPTY, seat, table, turn_start


def test_a_turn_begins_with_a_draw_of_two():
    game = turn_start(deck="bang missed duel")
    assert (game.hand(0), game.deck, game.playing) == ("bang missed", "duel", 0)


def test_the_play_step_asks_even_with_nothing_to_play():
    assert table().question == "0: pass"


def test_turns_go_clockwise_past_the_dead():
    game = table(EMPTY, EMPTY, DEAD).do("pass pass pass pass")
    assert game.seats_of("turn") == [1, 3, 4, 0]


def test_a_round_begins_with_the_colony_wherever_he_sits():
    game = table(seat(role="federation"), EMPTY, seat(role="colony")).do("pass")
    assert game.position["round"] == 1
    assert game.do("pass").position["round"] == 2


def test_any_number_of_cards_but_one_bang_a_turn():
    game = table(seat(hand="bang bang melee melee")).do("bang @1")
    assert game.question == "0: melee pass"
    assert game.do("melee @1 melee @1").lives[1] == 1


def test_the_bang_limit_is_new_each_turn():
    game = table(seat(hand="bang"), seat(hand="bang")).do("bang @4 pass bang @0")
    assert game.lives == [4, 4, 4, 4, 3]


def test_the_hand_limit_is_the_present_life_and_the_player_picks_what_goes():
    game = table(seat(hand="bang duel missed rob", life=2)).do("pass")
    assert game.question == "0: bang duel missed rob"
    game.do("rob bang")
    assert (game.hand(0), game.discard, game.playing) == ("duel missed", "rob bang", 1)


def test_a_hand_at_the_limit_is_kept():
    game = table(seat(hand="bang duel", life=2)).do("pass")
    assert (game.hand(0), game.playing) == ("bang duel", 1)


def test_before_the_draw_come_solar_system_then_the_nuke_then_the_jail():
    prisoner = seat(table="jail nuke")
    game = turn_start(EMPTY, prisoner, turn=1, event="solar_system", deck="rob:S5 duel:H5")
    story = [event["event"] for event in game.env.log()]
    assert story[story.index("turn") + 1 :] == [
        *("hurt", "check", "nuke_explodes", "hurt", "death", "discard", "turn", "hurt"),
        *("draw", "draw"),
    ]
    game = turn_start(EMPTY, prisoner, turn=1, deck="rob:S5 duel:H5")
    assert (game.lives[1], game.playing, game.discard) == (1, 1, "rob nuke duel jail")


@pytest.mark.parametrize(
    ("gun", "reached"),
    [
        ("", [0, 1, 7]),
        ("gun_2", [0, 1, 2, 6, 7]),
        ("gun_3", [0, 1, 2, 3, 5, 6, 7]),
        ("gun_4", [0, 1, 2, 3, 4, 5, 6, 7]),
    ],
)
def test_range_is_1_or_the_guns_and_distance_is_the_shorter_way_round(gun, reached):
    assert table(seat(hand="bang", table=gun), players=8).targets("bang") == reached


@pytest.mark.parametrize(
    ("gun", "far", "reached"),
    [("gun_4", "terrain", False), ("gun_5", "terrain", True), ("gun_5", "terrain dash", False)],
)
def test_gun_5_reaches_exactly_5(gun, far, reached):
    game = table(seat(hand="bang", table=gun), EMPTY, EMPTY, EMPTY, seat(table=far), players=8)
    assert (4 in game.targets("bang")) == reached


def test_the_dead_do_not_count_for_distance():
    assert table(seat(hand="bang"), DEAD, players=6).targets("bang") == [0, 2, 5]


def test_guns_change_range_and_never_distance():
    held = seat(hand="missed")
    game = table(seat(hand="rob melee", table="gun_5"), held, held, held, held)
    assert (game.targets("rob"), game.targets("melee")) == ([1, 4], [0, 1, 4])


def test_terrain_dash_and_uraki_add_up():
    far = seat("uraki", table="terrain dash")
    assert 1 not in table(seat(hand="bang", table="gun_3"), far).targets("bang")
    assert 1 in table(seat(hand="bang", table="gun_4"), far).targets("bang")


def test_sensor_boost_and_burning_add_up():
    game = table(seat("burning", hand="melee", table="sensor boost"), players=8)
    assert game.targets("melee") == list(range(8))


def test_distance_is_at_least_1():
    game = table(seat("burning", hand="bang bang", table="sensor point_blank")).do("bang @1")
    assert game.position.get("bangs", 0) == 0


def test_a_player_is_at_1_from_himself_whatever_he_has_laid():
    game = table(seat("uraki", hand="bang", table="terrain dash point_blank"))
    assert game.do("bang @0").position.get("bangs", 0) == 0


def test_a_player_may_attack_himself_and_dodge():
    game = table(seat(hand="bang missed")).do("bang @0")
    assert game.question == "0: missed pass"
    assert (game.after("missed").lives[0], game.after("pass").lives[0]) == (5, 4)


def test_a_check_turns_the_top_card_onto_the_discards():
    game = table(seat(hand="bang"), seat(table="cover"), deck="rob duel").do("bang @1")
    assert (game.discard, game.deck) == ("bang rob", "duel")


def test_the_discards_are_reshuffled_only_when_a_card_is_needed():
    game = turn_start(deck="bang duel", discard="rob rob missed", filler=0)
    assert (game.deck, game.discard) == ("", "rob rob missed")
    game.do("pass")
    assert (game.hand_sizes[1], len(game.deck.split()), game.discard) == (2, 1, "")


def test_a_reshuffle_shuffles():
    pile = "bang missed rob destroy duel repair hangar cover"
    assert len({turn_start(discard=pile, filler=0, seed=seed).deck for seed in range(4)}) > 1


def test_with_both_piles_empty_a_draw_gives_what_there_is():
    assert turn_start(deck="bang", filler=0).hand(0) == "bang"


@pytest.mark.parametrize("event", [None, "loyalty", "misfortune"])
def test_with_both_piles_empty_a_check_finds_no_suit(event):
    game = turn_start(EMPTY, seat(table="jail nuke"), turn=1, filler=0, event=event)
    assert (game.lives[1], game.seats_of("nuke_holds")[0], game.seats_of("jailed")) == (4, 1, [1])


def test_a_yellow_card_is_discarded_before_its_effect():
    game = table(seat(hand="bang"), seat(hand="missed")).do("bang @1")
    assert (game.decider, game.discard) == (1, "bang")


def test_a_supply_cannot_draw_itself():
    game = table(seat(hand="supply_2"), discard="rob", filler=0).do("supply_2")
    assert (game.hand(0), game.discard) == ("rob", "supply_2")


def test_a_reshuffle_leaves_out_the_attack_its_cost_and_its_answer():
    game = table(seat(hand="snipe rob"), seat(hand="evade"), filler=0).do("snipe @1 evade")
    assert (game.hand(1), game.discard) == ("", "snipe rob evade")


def test_a_reshuffle_takes_in_the_cards_of_earlier_plays():
    game = table(seat(hand="bang supply_2"), filler=0).do("bang @1 supply_2")
    assert game.hand(0) == "bang"


def test_a_reshuffle_takes_in_the_card_by_which_the_last_player_died():
    game = table(EMPTY, seat(hand="bang", life=1), turn=1, filler=0).do("bang @1")
    assert game.hand(2) == "bang"


def test_a_reshuffle_for_the_draw_takes_in_a_repair_that_was_played_before_it():
    game = turn_start(seat(hand="repair", life=1), event="solar_system", filler=0).do("repair")
    assert game.hand(0) == "repair"


def test_cards_discarded_together_land_hand_first_in_the_order_of_the_lists():
    victim = seat(hand="shield gun_2 rob bang", table="beam_saber nuke gun_3", life=1)
    game = table(seat(hand="melee"), victim).do("melee @1")
    assert game.discard == "melee bang rob gun_2 shield gun_3 nuke beam_saber"


def test_all_discards_are_public():
    game = table(seat(hand="bang duel", life=1)).do("pass duel")
    assert game.env.position("player_3")["discard"] == ["duel:CK"]
    assert game.cards_of("discard", seen_by=3) == "duel"
