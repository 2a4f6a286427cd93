"""`copy:<i>`: which copy of a card is meant. i is 4 * (its rank is a nuke rank) + its suit."""

import pytest

from tests.bangsim.table import EMPTY, seat, table, turn_start

TWO_BANGS = "bang:DA bang:CA"
ASIA = seat("master_asia")


def test_nobody_is_asked_which_copy_where_no_rule_reads_the_difference():
    assert table(seat(hand="bang:DA bang:H2 bang:S5")).do("bang").question == "0: @0 @1 @4"


def test_among_equal_copies_a_random_one_is_played():
    games = (table(seat(hand=TWO_BANGS), seed=seed).do("bang @1") for seed in range(12))
    assert {game.position["discard"][0] for game in games} == set(TWO_BANGS.split())


def test_diamonds_are_told_apart_at_master_asias_table():
    game = table(seat(hand=TWO_BANGS), ASIA).do("bang")
    assert game.question == "0: copy:2 copy:3"
    assert game.after("copy:2").question == "0: @0 @4"
    assert game.do("copy:3 @1").position["discard"] == ["bang:CA"]


def test_other_suits_are_alike_to_master_asia():
    assert table(seat(hand="bang:HA bang:S5 bang:CA"), ASIA).do("bang").legal[0] == "@0"


@pytest.mark.parametrize(
    ("events", "first"),
    [
        ({}, "@0"),
        ({"events_left": {"zeon_ghosts": 1}}, "copy:2"),
        ({"event": "zeon_ghosts"}, "copy:2"),
    ],
)
def test_a_dead_master_asia_matters_only_if_he_can_return(events, first):
    game = table(seat(hand=TWO_BANGS), seat("master_asia", life=0), **events)
    assert game.do("bang").legal[0] == first


def test_keith_picks_between_two_copies_that_a_check_tells_apart():
    keith = seat("keith", table="nuke")
    game = turn_start(keith, deck="rob:S5 rob:SK")
    assert game.question == "0: copy:0 copy:4"
    assert (game.after("copy:4").lives[0], game.after("copy:0").lives[0]) == (2, 5)
    assert turn_start(keith, deck="rob:DK rob:SK").playing == 0


def test_garahau_says_which_copy_she_keeps_since_a_check_may_read_the_other():
    game = turn_start(seat("garahau"), deck="rob:HK rob:CK duel").do("duel")
    assert game.question == "0: copy:1 copy:3"
    assert game.do("copy:3").position["deck"][0] == "rob:HK"


def test_gato_never_reads_the_card_that_garahau_puts_back():
    game = turn_start(seat("garahau"), seat("gato"), deck="rob:DK rob:CK duel").do("duel")
    assert game.playing == 0


@pytest.mark.parametrize(("events", "first"), [(False, "@0"), (True, "copy:3")])
def test_ranks_of_other_suits_matter_only_where_misfortune_can_come(events, first):
    game = table(seat("seabook", hand="bang:CK bang:C5"), EMPTY, events=events)
    assert game.do("bang").legal[0] == first


def test_seabook_says_which_copy_he_parts_with():
    game = table(seat("seabook", hand="bang:HK bang:CK")).do("bang copy:3 @1")
    assert game.position["seats"][0]["hand"] == ["bang:HK"]
