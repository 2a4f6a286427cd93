"""The ten events, and the characters that they touch in a special way."""

import pytest

from tests.bangsim.table import (
    CARD_IDS,
    DEAD,
    EMPTY,
    EVENTS,
    round_start,
    seat,
    start,
    table,
    turn_start,
)

SHOOTER = seat(hand="bang")


def events_of(rounds, seed=0, **options):
    """Who has only `missed` cards and 12 life can do nothing but sit through the events."""
    idle = {"characters": ["amuro"] * 4, "character_life": {"amuro": 12}, "character_pool": []}
    cards = {"card_counts": dict.fromkeys(CARD_IDS, 0) | {"missed": 1}}
    game = start(seed=seed, num_players=4, events=True, **idle | cards | options)
    while game.position["round"] < rounds:
        game.do("pass")
    return [event["name"] for event in game.events("event")], game.position["event"]


def test_the_events_are_shuffled_one_a_round_from_the_first_with_solar_system_last():
    first, second = (events_of(10, seed)[0] for seed in (0, 1))
    assert sorted(first) == sorted(second) == sorted(EVENTS)
    assert first[-1] == second[-1] == "solar_system"
    assert first != second


def test_solar_system_stays_to_the_end():
    only = dict.fromkeys(EVENTS[1:], 0)
    assert events_of(3, event_counts=only) == (["solar_system"], "solar_system")


def test_event_counts_gives_a_second_zeon_ghosts_or_takes_solar_system_out():
    counts = dict.fromkeys(EVENTS, 0) | {"zeon_ghosts": 2}
    assert events_of(3, event_counts=counts) == (["zeon_ghosts"] * 2, None)


def test_an_event_holds_for_one_round():
    game = round_start(event="lunar_city", filler=30).do("pass pass pass pass pass")
    assert game.hand_sizes == [3 + 2, 3, 3, 3, 3]


def test_solar_system_costs_each_player_1_life_as_his_turn_starts():
    game = round_start(event="solar_system")
    assert game.lives == [4, 4, 4, 4, 4]
    assert game.do("pass").lives == [4, 3, 4, 4, 4]


def test_solar_system_hits_a_prisoner_and_a_repair_saves_from_it():
    prisoner = seat(hand="repair", table="jail", life=1)
    game = turn_start(EMPTY, prisoner, turn=1, event="solar_system")
    assert (game.do("repair").lives[1], game.seats_of("jailed")) == (1, [1])


def test_solar_system_can_end_the_game():
    assert turn_start(seat(life=1), event="solar_system").result == ("federation", [1, 2])


@pytest.mark.parametrize(("character", "cards"), [("mora", 1 + 2), ("shiro", 2), ("monsha", 2)])
def test_solar_system_with_those_who_react_to_lost_life(character, cards):
    game = turn_start(seat(character), seat(hand="rob"), event="solar_system")
    assert game.hand_sizes[:2] == [cards, 1]


def test_dendrobium_has_each_player_discard_a_blue_table_card_from_the_colony_on():
    seats = (
        seat(role="federation", table="jail shield"),
        seat(role="federation", table="shield"),
        seat(role="colony", table="cover nuke shield"),
        seat(table="gun_2 dash"),
    )
    game = table(*seats, turn=1, events_left={"dendrobium": 1}).do("pass")
    assert game.question == "2: table:cover table:nuke"
    assert game.do("table:nuke").question == "3: table:dash table:gun_2"
    game.do("table:dash")
    assert (game.discard, game.laid(1), game.playing) == ("nuke dash jail", "shield", 2)


@pytest.mark.parametrize("character", ["master_asia", "bright", "setsuna", "delaz"])
def test_nobody_escapes_dendrobium_or_gains_by_it(character):
    game = round_start(EMPTY, seat(character, table="cover:D2", life=1), event="dendrobium")
    assert (game.discard, game.hand(1)) == ("cover", "")


def test_fierce_battle_allows_two_bangs():
    game = table(seat(hand="bang bang bang"), event="fierce_battle").do("bang @1 bang @1")
    assert (game.lives[1], game.question) == (2, "0: pass")


def test_fierce_battle_counts_hamans_missed_and_not_a_point_blank_shot():
    haman = seat("haman", hand="missed missed bang bang", table="point_blank gun_2")
    game = table(haman, event="fierce_battle").do("missed @1 missed @2 bang @2")
    assert game.targets("bang") == [0, 1, 4]


def test_neue_ziel_leaves_maximum_life_and_table_cards():
    game = round_start(seat("char", "repair", life=4), seat(table="terrain"), event="neue_ziel")
    assert (game.hand_sizes[0], game.do("repair").lives[0]) == (1 + 2, 4)
    assert table(SHOOTER, seat(table="terrain"), event="neue_ziel").targets("bang") == [0, 4]


def test_abilities_return_after_neue_ziel():
    assert round_start(seat("char"), after="neue_ziel").hand_sizes[0] == 4


def test_nina_draws_on_regaining_her_ability():
    assert table(EMPTY, seat("nina"), event="neue_ziel").hand(1) == ""
    assert round_start(EMPTY, seat("nina"), after="neue_ziel", deck="rob").hand(1) == "rob"


def test_loran_copies_nobody_under_neue_ziel():
    game = round_start(seat("loran", ability="char"), seat("char"), event="neue_ziel")
    assert (game.playing, game.hand_sizes[0]) == (0, 2)


def test_under_loyalty_every_check_is_a_heart():
    game = turn_start(EMPTY, seat(table="nuke jail"), turn=1, event="loyalty", deck="rob:S5 rob:S5")
    assert (game.lives[1], game.playing) == (4, 1)
    assert table(SHOOTER, seat(table="cover"), event="loyalty").do("bang @1").lives[1] == 4


def test_under_misfortune_every_check_is_a_spade():
    game = turn_start(EMPTY, seat(table="jail"), turn=1, event="misfortune", deck="rob:H5")
    assert game.seats_of("jailed") == [1]
    game = table(SHOOTER, seat("synapse", table="cover"), event="misfortune", deck="rob:H5 rob:H5")
    assert game.do("bang @1").lives[1] == 3


@pytest.mark.parametrize(("face", "life"), [("H5", 2), ("D9", 2), ("H10", 5), ("SA", 5)])
def test_under_misfortune_ranks_stay(face, life):
    assert turn_start(seat(table="nuke"), event="misfortune", deck=f"rob:{face}").lives[0] == life


@pytest.mark.parametrize(
    ("event", "face", "drawn"), [("loyalty", "S2", 3), ("misfortune", "H2", 2)]
)
def test_gato_reads_the_events_suit(event, face, drawn):
    assert turn_start(seat("gato"), event=event, deck=f"rob rob:{face}").hand_sizes[0] == drawn


@pytest.mark.parametrize("event", ["loyalty", "misfortune"])
def test_there_are_no_diamonds_for_master_asia_under_loyalty_and_misfortune(event):
    game = table(seat(hand="colony_approach"), seat("master_asia"), event=event)
    assert game.do("colony_approach").lives[1] == 2
    game = table(seat("master_asia", hand="bang"), seat(hand="missed:D2"), event=event)
    assert game.do("bang @1").question == "1: missed pass"


def test_misfortune_turns_seabooks_and_keiths_hearts_too():
    seabook = seat("seabook", hand="rob:H2 rob:H2", table="cover")
    assert table(SHOOTER, seabook, event="misfortune").do("bang @1 ability").lives[1] == 3
    game = table(SHOOTER, seat("keith", table="cover"), event="misfortune", deck="rob:H2 duel")
    assert game.do("bang @1 rob").lives[1] == 3


def test_under_lunar_orbit_turns_go_anticlockwise_after_the_colony_for_one_round():
    game = round_start(EMPTY, EMPTY, DEAD, event="lunar_orbit").do("pass pass pass pass pass")
    assert game.seats_of("turn") == [0, 4, 3, 1, 0, 1]


def test_under_lunar_orbit_card_effects_stay_clockwise():
    game = turn_start(seat(hand="full_salvo", table="nuke"), event="lunar_orbit")
    assert (game.laid(1), game.do("full_salvo").seats_of("hurt")) == ("nuke", [1, 2, 3, 4])
    game = turn_start(seat("lacus"), event="lunar_orbit")
    assert [event["other"] for event in game.events("give")] == [1, 2, 3, 4]


@pytest.mark.parametrize(
    ("character", "answers", "cards"),
    [
        ("none", "", 3),
        ("char", "", 5),
        ("shiro", "", 2),
        ("gato", "", 3),
        ("kira", "ability", 2),
        ("bask", "ability", 3),
        ("layzner", "ability", 3),
        ("lacus", "", 3),
    ],
)
def test_lunar_city_adds_one_card_after_each_players_own_draw(character, answers, cards):
    other = seat(hand="rob", table="cover")
    game = turn_start(seat(character), other, event="lunar_city", discard="duel")
    assert game.do(answers).hand_sizes[0] == cards


def test_under_lunar_city_garahau_draws_the_card_that_she_put_back():
    game = turn_start(seat("garahau"), event="lunar_city", deck="bang duel rob missed")
    assert game.do("rob bang").hand(0) == "bang duel rob"


def test_lunar_city_gives_a_prisoner_nothing_and_a_supply_no_more():
    assert turn_start(EMPTY, seat(table="jail"), turn=1, event="lunar_city").hand(1) == ""
    assert table(seat(hand="supply_2"), event="lunar_city").do("supply_2").hand_sizes[0] == 2


def titans(*seats, pool=("char",), **more):
    return turn_start(*seats, event="titans", character_pool=[*pool, "none"], **more)


def test_titans_publicly_offers_a_character_which_may_be_declined():
    game = titans(seat("bete"))
    assert game.question == "0: ability pass"
    assert game.events("offer", seen_by=2)[0]["character"] == "char"
    game.do("pass")
    assert (game.position["seats"][0]["character"], game.lives[0]) == ("bete", 5)


@pytest.mark.parametrize(("turn", "life", "most"), [(0, 5, 4), (1, 4, 3), (1, 1, 3)])
def test_titans_sets_life_to_2_and_the_maximum_to_the_new_characters(turn, life, most):
    seats = [EMPTY, EMPTY]
    seats[turn] = seat("mora", life=life)
    now = titans(*seats, turn=turn).do("ability").position["seats"][turn]
    assert (now["character"], now["life"], now["max_life"]) == ("char", 2, most)
    assert len(now["hand"]) == 4


def test_titans_gives_no_more_life_than_the_new_maximum():
    assert titans(EMPTY, EMPTY, turn=1, character_life={"char": 1}).do("ability").lives[1] == 1


def test_titans_does_not_offer_a_character_that_was_dealt():
    pool = ["bete", "adel", "haman", "uraki"]
    game = start({"event": "titans"}, num_players=4, character_pool=pool)
    assert game.events("offer") == []


def test_a_character_from_titans_is_kept_for_good():
    game = titans(seat("bete"), pool=["amuro"], filler=30).do("ability" + " pass" * 10)
    assert (game.position["round"], game.hand_sizes[0], game.playing) == (3, 6, 0)


def test_titans_offers_a_random_character_that_nobody_has_held():
    pool = ["bete", "gato", "mora", "char", "kira"]
    games = (
        titans(seat("bete"), seat("gato", life=0), pool=pool, held=["mora"], seed=seed)
        for seed in range(12)
    )
    assert {game.events("offer")[0]["character"] for game in games} == {"char", "kira"}


def test_titans_offers_a_declined_character_again_but_not_one_that_was_given_up():
    game = titans(seat("bete"), pool=["bete", "domon"])
    assert game.after("pass pass").seats_of("offer") == [0, 1]
    assert game.after("ability pass").seats_of("offer") == [0]


def test_titans_comes_before_the_nuke_and_the_jail():
    game = titans(EMPTY, seat(table="nuke jail"), turn=1, pool=["keith"], deck="rob duel")
    assert game.do("ability").question == "1: duel rob"


def test_titans_makes_shiro_draw_for_the_life_below_his_maximum():
    assert titans(EMPTY, pool=["shiro"]).do("ability").hand_sizes[0] == 1 + 3


def test_nina_from_titans_draws_for_her_empty_hand():
    assert titans(EMPTY, pool=["nina"]).do("ability").hand_sizes[0] == 1 + 2


def test_loran_loses_his_copy_by_titans_and_keeps_it_when_its_owner_changes():
    loran = seat("loran", ability="char")
    assert titans(loran, pool=["domon"]).do("ability").hand_sizes[0] == 2
    game = titans(seat("char"), loran, pool=["domon"]).do("ability pass")
    assert game.hand_sizes[1] == 4


def test_loran_from_titans_copies_only_from_the_next_round():
    game = titans(EMPTY, seat("char"), pool=["loran"]).do("ability")
    assert (game.playing, game.hand_sizes[0]) == (0, 2)
    assert game.do("pass pass pass pass pass").question == "0: @1 @2 @3 @4"
