"""Positions, in and out."""

import json
import random
from collections import Counter

import pytest

from simcore.inputs.errors import InputError
from tests.bangsim.deck import BASIC
from tests.bangsim.table import EMPTY, seat, start, table, turn_start

PLAIN = {"num_players": 4, "character_pool": ["none"], "advanced_cards": True}


def seats(*first):
    roles = ("colony", "federation", "federation", "cima")
    given = [*first, *[{}] * (4 - len(first))]
    return [{"role": role} | each for role, each in zip(roles, given, strict=True)]


def test_what_is_left_out_is_dealt_but_hands_and_tables_are_empty():
    game = start({}, num_players=4, character_pool=["bete", "adel", "haman", "uraki"])
    position, colony = game.position, game.decider
    assert position["seats"][colony]["role"] == "colony"
    assert game.lives == [5 if each == colony else 4 for each in range(4)]
    assert game.hand_sizes == [2 if each == colony else 0 for each in range(4)]
    assert (position["round"], position["event"], position["discard"]) == (1, None, [])


def test_the_options_fix_what_a_position_leaves_out():
    position = {"seats": [{"character": "bete"}, {}, {}, {}]}
    game = start(position, num_players=4, roles=["cima"], characters=["gato", "adel"])
    first, second = game.position["seats"][:2]
    assert (first["role"], first["character"], second["character"]) == ("cima", "bete", "adel")


def test_named_cards_come_out_of_the_deck_and_the_rest_lies_shuffled_under_it():
    position = {
        "seats": [{"hand": ["bang", "missed:H7"], "table": ["nuke"]}, *[{}] * 6],
        "phase": "play",
        "deck": ["duel:S5", "hangar"],
        "discard": ["rob", "repair"],
    }
    one, other = (start(position, seed, character_pool=["none"]) for seed in (0, 1))
    assert one.position["deck"][0] == "duel:S5"
    assert (one.deck.split()[:2], one.discard) == (["duel", "hangar"], "rob repair")
    assert "missed:H7" in one.position["seats"][0]["hand"]
    assert one.deck != other.deck
    named = Counter(["bang", "missed", "nuke", "rob", "repair"])
    assert Counter(card.split(":")[0] for card in one.position["deck"]) + named == BASIC


def test_a_named_face_that_a_copy_has_changes_no_face():
    def faces(hand):
        now = start({"seats": seats({"hand": hand}), "phase": "play"}, **PLAIN).position
        return sorted(now["deck"] + now["seats"][0]["hand"])

    assert faces(["bang", faces([])[1]]) == faces([])


def test_shuffle_faces_leaves_named_faces():
    position = {"seats": seats({"hand": ["bang:H7"]}), "phase": "play", "deck": ["duel:S5"]}
    now = start(position, shuffle_faces=True, **PLAIN).position
    assert (now["seats"][0]["hand"], now["deck"][0]) == (["bang:H7"], "duel:S5")


@pytest.mark.parametrize(
    ("phase", "checks", "cards", "playing"),
    [("start", 1, 2, 0), ("draw", 0, 2, 0), ("play", 0, 0, 0), ("discard", 1, 0, 1)],
)
def test_the_phase_says_where_the_turn_goes_on(phase, checks, cards, playing):
    game = table(seat(table="nuke"), seat(table="nuke"), phase=phase)
    assert (len(game.events("check")), game.hand_sizes[0], game.playing) == (checks, cards, playing)


def test_green_cards_are_ready_unless_charging():
    game = table(seat(table="von_braun maintenance", charging=["von_braun"]))
    assert game.question == "0: table:maintenance pass"


def test_the_event_of_a_position_is_not_turned_again():
    left = start({"event": "titans"}, events=True).position["events_left"]
    assert (len(left), "titans" in left) == (9, False)


def test_a_life_above_that_of_the_character_who_is_dealt_is_cut():
    position, pool = {"seats": seats({}, {"life": 4})}, ["amuro", "char", "bete", "adel"]
    games = [start(position, seed, num_players=4, character_pool=pool) for seed in range(12)]
    dealt = [game.position["seats"][1] for game in games]
    assert {(each["life"], each["max_life"]) for each in dealt} == {(3, 3), (4, 4)}


def test_a_prisoners_role_may_be_left_out_if_he_cannot_be_the_colony():
    position = {"seats": [{"role": "colony"}, {"table": ["jail"]}, {}, {}]}
    assert start(position, **PLAIN).laid(1) == "jail"


def test_seen_and_top_seen_by_say_who_knows_a_face_down_card():
    holder = seat(hand="bang duel", seen=[["duel", [0, 2]]], harmed=[0, 3], helped=[0, 0, 1])
    position = table(holder, deck="rob").position | {"top_seen_by": [1]}
    env = table(holder, deck="rob").env
    env.reset(seed=0, options={"position": position})
    one, two = env.position("player_1"), env.position("player_2")
    assert (one["seats"][0]["hand"], one["deck"][0]) == ([None, None], "rob:CK")
    assert (two["seats"][0]["hand"], two["deck"][0]) == (["duel:CK", None], None)
    assert (one["seats"][0]["harmed"], one["seats"][0]["helped"][2]) == ([0, 3, 0, 0, 0], 1)


@pytest.mark.parametrize(
    "options",
    [{"num_players": 4}, {"num_players": 5, "ruleset": "full", "shuffle_faces": True}],
    ids=["basic", "full"],
)
def test_every_position_at_rest_loads_as_the_same_table(options):
    choices, loaded = random.Random(0), 0
    again = start(**options)
    for seed in range(2):
        game = start(seed=seed, **options)
        while not game.env.winner:
            position = json.loads(json.dumps(game.position))
            if "pending" not in position and choices.random() < 0.3:
                again.env.reset(seed=99, options={"position": position})
                assert (again.position, again.question) == (position, game.question)
                loaded += 1
            game.do(choices.choice(game.legal))
    assert loaded > 10


def test_a_loaded_discard_step_goes_on_as_it_would_have():
    lucette = seat("lucette", hand="bang duel rob", table="jail", life=2)
    for game in (turn_start(EMPTY, lucette, turn=1), table(EMPTY, lucette, turn=1).do("pass")):
        again = game.after("")
        again.env.reset(seed=0, options={"position": game.position})
        assert again.do("rob").question == game.do("rob").question


def test_a_position_in_the_middle_of_a_card_can_be_read_but_not_loaded():
    game = table(seat(hand="bang"), seat(hand="missed")).do("bang @1")
    position = game.position
    assert position["pending"].items() >= {"step": "dodge", "decider": 1, "card": "bang:CK"}.items()
    with pytest.raises(InputError, match="middle of a card"):
        game.env.reset(options={"position": position})
    assert game.position == position


def test_a_finished_game_and_one_seats_view_cannot_be_loaded():
    game = table(seat(hand="bang", life=1))
    with pytest.raises(InputError, match="hidden cards"):
        game.env.reset(options={"position": game.env.position("player_0")})
    with pytest.raises(InputError, match="game is over"):
        game.env.reset(options={"position": game.do("bang @0").position})


@pytest.mark.parametrize(
    ("position", "message"),
    [
        ("colony", "position"),
        ({"seat": []}, "did you mean 'seats'"),
        ({"seats": [{}] * 5}, "5 seats, for 4 players"),
        ({"turn": 4}, "seats are 0 to 3"),
        ({"turn": -1}, "turn"),
        ({"phase": "end"}, "unknown phase"),
        ({"event": "titan"}, "did you mean 'titans'"),
        ({"deck": ["bnag"]}, "did you mean 'bang'"),
        ({"deck": ["bang:S1"]}, "not a face"),
        ({"deck": "bang"}, "deck"),
        ({"deck": ["nuke"] * 2, "discard": ["nuke"]}, "3 of nuke, but the deck has 2"),
        ({"removed": ["repair"]}, "two players left"),
        ({"top_seen_by": [0]}, "needs a named deck"),
        ({"deck": ["rob"], "top_seen_by": [5]}, "seat 5, which does not exist"),
        ({"seats": seats({"life": 6})}, "maximum life is 5"),
        ({"seats": [{"life": 6}, {}, {}, {}]}, "maximum life is 4 or 5"),
        ({"seats": seats({}, {"character": "char", "life": 4})}, "maximum life is 3"),
        ({"seats": seats({"max_life": 4})}, "maximum life is 5"),
        ({"seats": seats({"life": -1})}, "life"),
        ({"seats": seats({"table": ["bang"]})}, "bang is yellow"),
        ({"seats": seats({"table": ["cover", "cover"]})}, "two of cover"),
        ({"seats": seats({"table": ["gun_2", "gun_3"]})}, "two guns"),
        ({"seats": seats({"table": ["jail"]})}, "not be the colony"),
        ({"seats": [{"table": ["jail"]}, {}, {}, {}]}, "not be the colony"),
        ({"seats": seats({"charging": ["shield"]})}, "charging must name green cards"),
        ({"seats": seats({"seen": [["bang", [1]]]})}, "not in that hand"),
        ({"seats": seats({"harmed": [0] * 5})}, "one number for each seat"),
        ({"seats": seats({"character": "gato", "ability": "char"})}, "only loran"),
        (
            {"seats": seats({"character": "loran", "ability": "char"}), "event": "neue_ziel"},
            "under neue_ziel",
        ),
        ({"seats": seats({}, {"role": "colony"})}, "one colony"),
        ({"seats": [{"life": 0}, {}, {}, {}]}, "role must be named"),
        ({"seats": seats({}, {"life": 0, "hand": ["bang"]})}, "dead, but has cards"),
        ({"seats": seats({}, {"life": 0}), "turn": 1}, "but he is dead"),
        ({"seats": seats({"life": 0}), "turn": 1}, "already over"),
        ({"seats": seats({}, *[{"life": 0}] * 3)}, "already over"),
        (
            {"seats": seats({"life": 0}), "turn": 0, "phase": "play", "event": "zeon_ghosts"},
            "already over",
        ),
    ],
)
def test_an_impossible_position_is_refused_in_one_line_and_changes_nothing(position, message):
    game = start(**PLAIN)
    before = game.position
    with pytest.raises(InputError, match=message) as refusal:
        game.env.reset(options={"position": position})
    assert ("\n" in str(refusal.value), game.position) == (False, before)
