"""Each ability against each event, as `loran`'s copy, as a ghost's, and with an empty deck.

A probe plays a short scene around the seat that `who` makes, and says whether the ability showed.
"""

from functools import partial

import pytest

from tests.bangsim.table import EMPTY, EVENTS, seat, table, turn_start


def in_his_turn(who, then, *others, hand="", laid="", phase="play", **more):
    """He is seat 1. Seat 0 is `then`."""
    return table(then, who(hand, laid), *others, turn=1, phase=phase, **more)


def drawing(who, then=EMPTY, **more):
    return in_his_turn(who, then, phase="draw", **more)


def playing(who, hand, *others, then=EMPTY, **more):
    return in_his_turn(who, then, *others, hand=hand, **more)


def shot_at(who, hand="", laid="", **more):
    return table(seat(hand="bang missed"), who(hand, laid), **more).do("bang @1")


def hurt(who):
    return partial(who, life=1)


OWN_TURN = {
    "gato": lambda who, **m: drawing(who, **m).events("show") != [],
    "layzner": lambda who, **m: drawing(who, discard="rob", **m).playing is None,
    "bete": lambda who, **m: "bang" in playing(who, "bang", bangs=2, **m).legal,
    "adel": lambda who, **m: (
        playing(who, "bang", seat(hand="missed"), **m).do("bang @2 missed").lives[2] == 3
    ),
    "bask": lambda who, **m: drawing(who, seat(hand="rob"), **m).playing is None,
    "haman": lambda who, **m: "missed" in playing(who, "missed", **m).legal,
    "garahau": lambda who, **m: drawing(who, **m).events("put_back") != [],
    "burning": lambda who, **m: 3 in playing(who, "bang", **m).targets("bang"),
    "delaz": lambda who, **m: (
        "rob" in playing(who, "bang", seat(hand="rob", life=1), **m).do("bang @2").hand(1)
    ),
    "nina": lambda who, **m: playing(who, "cover", **m).do("cover").hand_sizes[1] == 1,
    "shiro": lambda who, **m: (
        drawing(hurt(who), **m).hand_sizes[1] > 2 + (m["event"] == "lunar_city")
    ),
    "char": lambda who, **m: drawing(who, **m).hand_sizes[1] >= 4,
    "bright": lambda who, **m: 2 in playing(who, "bang", seat(table="dash"), **m).targets("bang"),
    "zechs": lambda who, **m: "ability" in playing(who, "cover", **m).legal,
    "haro": lambda who, **m: "ability" in playing(who, "missed", **m).legal,
    "lockon": lambda who, **m: (
        playing(who, "cover", seat(table="cover"), **m).do("cover").laid(2) == ""
    ),
    "lacus": lambda who, **m: drawing(who, **m).events("give") != [],
    "kira": lambda who, **m: drawing(who, seat(table="cover"), **m).playing is None,
}
NEED_LIFE = {
    "monsha": lambda who, **m: shot_at(who, **m).hand(1) == "missed",
    "synapse": lambda who, **m: shot_at(who, **m).events("check") != [],
    "keith": lambda who, **m: len(shot_at(who, laid="cover", **m).events("show")) == 2,
    "uraki": lambda who, **m: 1 not in table(seat(hand="bang"), who(), **m).targets("bang"),
    "mora": lambda who, **m: shot_at(who, **m).hand_sizes[1] == 1,
    "lucette": lambda who, **m: "ability" in playing(hurt(who), "missed missed", **m).legal,
    "seabook": lambda who, **m: "ability" in shot_at(who, "rob rob", "cover", **m).legal,
    "aina": lambda who, **m: shot_at(who, "missed", **m).do("missed").hand_sizes[1] == 1,
    "master_asia": lambda who, **m: (
        1 not in table(seat(hand="bang:D2"), who(), **m).targets("bang")
    ),
    "domon": lambda who, **m: playing(hurt(who), "repair", **m).do("repair").lives[1] == 3,
    "kamille": lambda who, **m: "rob" in shot_at(who, "rob", **m).legal,
    "scirocco": lambda who, **m: (
        table(seat(hand="rob"), who("bang duel"), **m).do("rob").decider == 1
    ),
    "amuro": lambda who, **m: playing(hurt(who), "rob rob", **m).do("pass").hand(1) == "rob rob",
    "heero": lambda who, **m: "ability" in playing(who, "", **m).legal,
    "setsuna": lambda who, **m: (
        table(seat(hand="rob rob", life=1), hurt(who)(), **m).do("pass").events("collect") != []
    ),
}
PROBES = OWN_TURN | NEED_LIFE
SILENCED = {("master_asia", "loyalty"), ("master_asia", "misfortune")}


def shows(character, holder, event=None, **keys):
    def who(hand="", laid="", **more):
        return seat(holder, hand, laid, **more | keys)

    return PROBES[character](who, event=event)


@pytest.mark.parametrize("character", PROBES)
def test_an_ability_works_under_every_event_but_neue_ziel(character):
    silent = [event for event in [None, *EVENTS] if not shows(character, character, event)]
    assert silent == [e for e in EVENTS if e == "neue_ziel" or (character, e) in SILENCED]


@pytest.mark.parametrize("character", PROBES)
def test_loran_has_an_ability_only_when_he_has_copied_it(character):
    assert shows(character, "loran", ability=character)
    assert not shows(character, "loran")


@pytest.mark.parametrize("character", OWN_TURN)
def test_a_ghost_has_his_ability(character):
    assert shows(character, character, "zeon_ghosts", life=0)


@pytest.mark.parametrize("character", PROBES)
def test_a_prisoner_has_no_draw_and_no_play_whatever_his_ability(character):
    prisoner = seat(character, hand="cover", table="jail")
    game = turn_start(seat(hand="rob", table="dash"), prisoner, turn=1, discard="duel")
    assert (game.playing, game.hand(1), game.laid(1)) == (2, "cover", "")


@pytest.mark.parametrize("character", PROBES)
def test_no_ability_softens_a_nuke(character):
    victim = seat(character, hand="missed", table="nuke cover shield", life=3)
    game = turn_start(EMPTY, victim, turn=1, deck="rob:S2 rob:S2 rob:H2")
    assert (game.seats_of("death"), game.hand(1), game.laid(1)) == ([1], "", "")


@pytest.mark.parametrize("character", PROBES)
def test_no_ability_answers_a_duel_without_a_bang(character):
    target = seat(character, hand="evade", table="cover terrain shield", life=1)
    game = table(seat(hand="duel"), target, deck="rob:H2").do("duel @1")
    assert (game.seats_of("death"), game.hand(1), game.hand_sizes[0]) == ([1], "", 3)


@pytest.mark.parametrize("cards", [0, 1])
@pytest.mark.parametrize("character", PROBES)
def test_with_too_few_cards_every_draw_gives_what_there_is(character, cards):
    game = turn_start(seat(character, hand="missed"), filler=cards)
    assert (game.playing, game.hand_sizes) == (0, [1 + cards, 0, 0, 0, 0])


def test_with_too_few_cards_garahau_and_lacus_keep_theirs_first():
    assert turn_start(seat("garahau"), filler=2).hand_sizes == [2, 0, 0, 0, 0]
    assert turn_start(seat("lacus"), filler=3).hand_sizes == [2, 1, 0, 0, 0]


def test_garahau_sees_across_a_reshuffle():
    game = turn_start(seat("garahau"), deck="bang", discard="rob duel", filler=0)
    assert game.question == "0: bang duel rob"


def test_keith_turns_what_there_is():
    keith = seat("keith", table="cover")
    assert table(seat(hand="bang"), keith, deck="rob:H2", filler=0).do("bang @1").lives[1] == 4
    assert table(seat(hand="bang:H2"), keith, filler=0).do("bang @1").lives[1] == 3


def test_synapses_second_check_may_reshuffle_his_first():
    game = table(seat(hand="bang"), seat("synapse", table="cover"), deck="rob", filler=0)
    assert game.do("bang @1").cards_of("check") == "rob rob"


def test_nina_gets_her_card_back_once_it_is_settled_if_there_is_no_other():
    game = table(seat("nina", hand="bang"), seat(hand="missed"), filler=0).do("bang @1")
    assert game.hand(0) == ""
    assert game.do("pass").hand(0) == "bang"


@pytest.mark.parametrize(("character", "hand"), [("zechs", "cover"), ("haro", "missed")])
def test_a_card_spent_on_an_ability_cannot_draw_itself(character, hand):
    game = table(seat(character, hand=hand), filler=0).do("ability")
    assert (game.hand(0), game.discard) == ("", hand)


@pytest.mark.parametrize(("character", "answer"), [("mora", "pass"), ("aina", "missed")])
def test_mora_and_aina_draw_nothing_from_empty_piles(character, answer):
    game = table(seat(hand="bang"), seat(character, hand="missed"), filler=0)
    assert game.do(f"bang @1 {answer}").events("draw") == []


def test_heero_pays_even_if_there_is_nothing_to_draw():
    assert table(seat("heero", table="cover"), filler=0).do("ability").lives[0] == 4
