"""How suits and ranks lie on the cards."""

from collections import Counter

import pytest

from tests.bangsim.deck import cards
from tests.bangsim.table import RANKS

FACES = [suit + rank for suit in "SHDC" for rank in RANKS]
NUKE_FACES = [f"S{rank}" for rank in range(2, 10)]
TABLES = pytest.mark.parametrize("faces", ["one_eighth", "even"])
RULESETS = pytest.mark.parametrize("ruleset", ["basic", "full"])


def spread(values, possible):
    counts = Counter(values)
    return max(counts.values()) - min(counts[each] for each in possible)


def faces_of(deck, id):
    return [face for card, face in deck if card == id]


@TABLES
@RULESETS
def test_suits_and_ranks_are_spread_evenly_and_colony_approach_is_a_diamond(faces, ruleset):
    deck = cards(faces=faces, ruleset=ruleset)
    assert spread([face[0] for _, face in deck], "SHDC") <= 1
    assert spread([face[1:] for _, face in deck], RANKS) <= 1
    assert [face[0] for face in faces_of(deck, "colony_approach")] == ["D"] * 3


@pytest.mark.parametrize(
    ("faces", "ruleset", "number"),
    [
        ("one_eighth", "basic", 12),
        ("one_eighth", "full", 15),
        ("even", "basic", 15),
        ("even", "full", 19),
    ],
)
def test_the_number_of_spades_2_to_9(faces, ruleset, number):
    assert sum(face in NUKE_FACES for _, face in cards(faces=faces, ruleset=ruleset)) == number


@RULESETS
def test_by_default_exactly_1_in_8_of_the_other_cards_sets_a_nuke_off(ruleset):
    deck = cards(ruleset=ruleset, num_players=6)
    assert not {*faces_of(deck, "jail"), *faces_of(deck, "nuke")} & set(NUKE_FACES)
    assert 8 * sum(face in NUKE_FACES for _, face in deck) == len(deck) - 1


def test_in_one_eighth_the_suits_are_even_within_each_kind_of_card():
    deck = cards(ruleset="full")
    for id in {id for id, _ in deck} - {"colony_approach"}:
        assert spread([face[0] for face in faces_of(deck, id)], "SHDC") <= 1, id


@RULESETS
def test_in_even_the_52_faces_are_even(ruleset):
    assert spread([face for _, face in cards(faces="even", ruleset=ruleset)], FACES) <= 1


@TABLES
def test_a_table_is_fixed_and_the_basic_cards_keep_their_faces_in_the_full_deck(faces):
    basic = cards(0, faces=faces)
    assert basic == cards(1, faces=faces)
    assert Counter(basic) <= Counter(cards(faces=faces, ruleset="full"))


def test_a_users_own_table_replaces_the_faces_of_the_cards_that_it_names():
    deck = cards(faces={"nuke": "S2 s3", "hangar": ["HQ"]})
    assert (faces_of(deck, "nuke"), faces_of(deck, "hangar")) == (["S2", "S3"], ["HQ"])
    assert faces_of(deck, "bang") == faces_of(cards(), "bang")


@TABLES
def test_shuffle_faces_deals_the_same_faces_anew_and_keeps_diamonds_for_colony_approach(faces):
    fixed = cards(faces=faces)
    decks = [cards(seed, faces=faces, shuffle_faces=True) for seed in range(6)]
    for deck in decks:
        assert sorted(face for _, face in deck) == sorted(face for _, face in fixed)
        assert [face[0] for face in faces_of(deck, "colony_approach")] == ["D"] * 3
    for id in ("bang", "nuke", "colony_approach"):
        assert len({tuple(faces_of(deck, id)) for deck in decks}) > 3


def test_with_card_counts_the_cards_that_stay_keep_their_faces():
    fewer, usual = Counter(cards(card_counts={"bang": 20, "nuke": 0})), Counter(cards())
    assert fewer <= usual <= Counter(cards(card_counts={"bang": 40}))
    assert spread([face[0] for id, face in fewer.elements() if id == "bang"], "SHDC") <= 1


def test_with_card_counts_new_cards_get_the_rarest_faces():
    deck = cards(faces="even", card_counts={"nuke": 2 + 7})
    assert Counter(face for _, face in deck) == dict.fromkeys(FACES, 2)


def test_new_cards_keep_the_suits_even():
    deck = cards(faces="even", card_counts={"nuke": 2 + 7 + 20})
    assert spread([face[0] for _, face in deck], "SHDC") <= 1


def test_a_new_colony_approach_is_a_diamond():
    deck = cards(card_counts={"colony_approach": 20})
    assert {face[0] for face in faces_of(deck, "colony_approach")} == {"D"}
