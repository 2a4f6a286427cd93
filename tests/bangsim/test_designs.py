"""The options `new_cards` and `new_characters`, as a designer writes them."""

import json
import pickle
from collections import Counter

import pytest

import bangsim
from simcore.display.language import Language
from tablesim import InputError
from tablesim.cli.common import game_options
from tablesim.experiments import load_run, simulate
from tablesim.viewer import show
from tests.bangsim.later import EVERYTHING
from tests.bangsim.table import start
from tests.support import finish

BIG = {"big_supply": {"like": "supply_2", "copies": 4, "amount": 4}}


def cards_of(**options):
    position = start(**options).position
    return position["deck"] + [card for seat in position["seats"] for card in seat["hand"]]


def copies_of(id, **options):
    return Counter(card.partition(":")[0] for card in cards_of(**options))[id]


def text_of(id, language=Language.ENGLISH, **options):
    [topic] = [each for each in bangsim.env(**options).setup.display.glossary if each.id == id]
    return language.say(topic.help)


def test_what_is_not_given_is_the_models():
    twin = {"new_cards": {"twin": {"like": "rob"}}}
    robs = sorted(card[4:] for card in cards_of() if card.startswith("rob:"))
    assert sorted(card[5:] for card in cards_of(**twin) if card.startswith("twin:")) == robs
    game = start(new_characters={"twin": {"like": "monsha"}}, characters=["twin"], roles=["cima"])
    assert game.position["seats"][0]["max_life"] == 3


def test_other_options_name_it_by_id_or_by_name():
    assert copies_of("big_supply", new_cards=BIG) == 4
    named = {"big_supply": BIG["big_supply"] | {"name": {"zh_TW": "大補給"}}}
    assert copies_of("big_supply", new_cards=named, card_counts={"大補給": 1}) == 1
    faced = {"lucky": {"like": "missed", "faces": "h5, ｈ６"}}
    assert {"lucky:H5", "lucky:H6"} == {c for c in cards_of(new_cards=faced) if "lucky" in c}


def test_spelling_and_order_change_nothing():
    other = {"cannon": {"like": "gun_2", "amount": 4, "cost": False}}
    typed = {
        "Cannon ": {"LIKE": "Gun 2", "ａｍｏｕｎｔ": 4, "cost": 0},
        "BIG_SUPPLY": {"amount": 4, "Copies": 4, "like": "補給2"},
    }
    options = bangsim.env(new_cards=typed).options
    assert json.dumps(options) == json.dumps(bangsim.env(new_cards=BIG | other).options)
    assert bangsim.env(**options).options == options
    assert "new_cards" not in bangsim.env().options


def test_set_reaches_a_field_and_keeps_the_others():
    fields = ["like=supply_2", "amount=4", 'name.en="Big, Bad"', "name.zh-TW=大"]
    options = game_options("bang", None, [f"new_cards.big.{field}" for field in fields])
    assert bangsim.env(**options).options["new_cards"] == {
        "big": {"like": "supply_2", "amount": 4, "name": {"en": "Big, Bad", "zh-tw": "大"}}
    }


@pytest.mark.parametrize("agents", ["random", "scripted"])
@pytest.mark.parametrize("model", ["uraki", "loran", "nina"])
def test_a_character_who_changes_nothing_plays_the_same_games(agents, model):
    def digest(**options):
        return simulate("bang", games=300, agents=agents, ruleset="full", **options).digest

    twin, pool = {"twin": {"like": model}}, ["gato", "mora", "char", "kira", "bete", "haro", "adel"]
    seated = digest(characters=[model])
    assert digest(characters=["twin"], new_characters=twin) == seated
    with pytest.warns(UserWarning, match="twin is never dealt"):
        assert digest(characters=[model], new_characters=twin) == seated
    dealt = digest(character_pool=[*pool, "twin"], new_characters=twin)
    assert dealt == digest(character_pool=[*pool, model]) != seated


def test_a_new_character_is_dealt_and_stored_by_his_own_id(tmp_path):
    tough = {"tough": {"like": "uraki", "life": 5}}
    simulate("bang", games=100, out=tmp_path, new_characters=tough, new_cards=BIG)
    dealt = Counter(load_run(tmp_path).scan("seats").collect()["character"])
    assert min(dealt["tough"], dealt["uraki"]) > 20


def test_a_game_with_new_content_is_pickled_and_its_position_loads():
    env = pickle.loads(
        pickle.dumps(start(**EVERYTHING, events=False, characters=["tough_uraki"] * 7).env)
    )
    position = env.position()
    assert start(position, **env.options).position == position


@pytest.mark.parametrize(
    ("card", "text"),
    [
        ({"like": "supply_2", "amount": 1, "cost": 1}, "Discard one more hand card: draw 1 card."),
        ({"like": "missed", "amount": 2}, "Dodge an attack, then draw 2 cards."),
        ({"like": "evade", "amount": 0}, "Dodge an attack."),
        ({"like": "snipe", "aim": "adjacent", "cost": False}, "Attack a player at distance 1."),
        ({"like": "repair", "aim": "in_range"}, "A living player in range regains 1 life."),
        ({"like": "von_braun", "amount": 5}, "Once, from your next turn on: draw 5 cards."),
    ],
)
def test_its_text_is_made_from_its_row(card, text):
    assert text_of("mine", new_cards={"mine": card}).startswith(text)


@pytest.mark.parametrize(
    ("model", "digest"),
    [
        ("bang", "433fad1f037a1cad"),
        ("duel", "77d4e50ff5b4add0"),
        ("colony_approach", "d6c4997096b73f68"),
        ("full_salvo", "7a73213eb1ccee16"),
    ],
)
def test_an_attack_with_the_amount_0_plays_the_released_games(model, digest):
    cards = {"z": {"like": model, "amount": 0, "copies": 4}}
    with pytest.warns(UserWarning, match="amount = 0 counts as 1"):
        assert simulate("bang", games=100, agents="random", new_cards=cards).digest == digest


def test_printed_texts_follow_the_options():
    nuke = {"nuke_damage": 5, "nuke_ranks": ["A", 5, 6, 7, "Q", "K"]}
    assert "Spades A, 5 to 7, Q, K: it explodes and he loses 5 life" in text_of("nuke", **nuke)
    assert "失去5格" in text_of("nuke", Language.CHINESE, **nuke)
    assert "No card sets it off" in text_of("nuke", nuke_ranks=[])
    assert "Attack another player" in text_of("bang", self_attack=False)
    assert "gun of range 1" in text_of("point_blank", point_blank_is_gun=True)
    assert "with 2 more life" in text_of("colony", colony_bonus=2)
    assert "draws 1 card." in text_of("federation", bounty=1)


def test_a_name_stays_text_in_sentences_and_pages():
    name = "<b>{x}&{0}</script>"
    env = bangsim.env(
        render_mode="ansi",
        new_cards={"odd": {"like": "bang", "name": name}},
        new_characters={"him": {"like": "gato", "name": name}},
        characters=["him"],
    )
    env.reset(seed=1)
    finish(env, lambda env: env.match.legal[0])
    assert name in env.render()
    told = env.setup.display.sentences(env.log(), Language.CHINESE)
    assert any(f"[{name} " in sentence.text for sentence in told)
    assert "<b>{x}" not in show(env).html


@pytest.mark.parametrize(
    ("card", "message"),
    [
        ({}, "odd.like: it is missing"),
        ("bang", "odd: expected keys and values"),
        ({"like": "bnag"}, "odd.like: unknown printed card 'bnag' .did you mean 'bang'"),
        ({"like": "odd"}, "odd.like: unknown printed card"),
        ({"like": "rob", "effect": "draw"}, "odd: unknown key 'effect'"),
        ({"like": "rob", "Like": "rob"}, "odd: key 'like' is given twice"),
        ({"like": "rob", "aim": "none"}, "odd: aim cannot be none"),
        ({"like": "rob", "aim": "far"}, "odd.aim: unknown aim"),
        ({"like": "supply_2", "aim": "anybody"}, "odd: aim must be none"),
        ({"like": "shield", "cost": True}, "odd: cost is only for"),
        ({"like": "missed", "cost": True}, "odd: cost is only for"),
        ({"like": "rob", "cost": 2}, "odd.cost: the value must be true or false"),
        ({"like": "gun_2", "amount": 0}, "odd: amount must be at least 1"),
        ({"like": "repair", "amount": 0}, "odd: amount must be at least 1"),
        ({"like": "rob", "amount": 2}, "odd: amount means nothing to a card like rob"),
        ({"like": "bang", "amount": 0, "then": {"do": "draw"}}, "odd: amount cannot be 0"),
        ({"like": "nuke", "amount": 5}, "odd: amount means nothing .* nuke_damage"),
        ({"like": "supply_2", "amount": 21}, "odd.amount: .* 0 to 20"),
        ({"like": "colony_approach", "faces": ["S2"]}, "odd: faces must be diamonds"),
        ({"like": "rob", "faces": ["S2"], "copies": 2}, "odd: faces lists 1, but copies is 2"),
        ({"like": "rob", "name": "a\x1b[2J"}, "odd.name: a name is one line"),
        ({"like": "rob", "name": "x" * 41}, "odd.name: a name is one line"),
        ({"like": "rob", "name": {"fr": "x"}}, "odd.name: unknown language"),
    ],
)
def test_a_card_that_cannot_be_honoured_is_refused_with_its_field(card, message):
    with pytest.raises(InputError, match=f"^option new_cards.{message}"):
        bangsim.env(new_cards={"odd": card})


ROB, GATO = {"like": "rob", "copies": 1}, {"like": "gato"}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"new_cards": {"bang": ROB}}, "belongs to the printed game"),
        ({"new_characters": {"Titans": GATO}}, "belongs to the printed game"),
        ({"new_cards": {"=sum(a1)": ROB}}, "must begin with a letter"),
        ({"new_cards": {"a:b": ROB}}, "must begin with a letter"),
        ({"new_cards": {"odd": ROB, "Odd": ROB}}, "given twice"),
        ({"new_cards": {"odd": ROB}, "new_characters": {"odd": GATO}}, "is both in"),
        ({"new_cards": {f"c{n}": ROB for n in range(9)}}, "9 entries; allowed: up to 8"),
        ({"new_characters": {f"c{n}": GATO for n in range(9)}}, "9 entries"),
        ({"new_cards": {"odd": {"like": "bang", "copies": 32}}}, "61 copies of bang and cards"),
        ({"new_characters": {"odd": GATO | {"life": 0}}}, "new_characters.odd.life: .* 1 to 12"),
        ({"new_cards": ["rob"]}, "option new_cards: input should be a valid dictionary"),
        ({"card_counts": {"big_supply": 1}}, "unknown card 'big_supply'"),
    ],
)
def test_bad_ids_and_limits_are_refused(options, message):
    with pytest.raises(InputError, match=message):
        bangsim.env(**options)
