"""Cards and characters that are not printed: their rules, and how `v0` shows them."""

import random

import numpy as np
import pytest

import bangsim
from bangsim.content.cards import CARD_SPECS, Aim, Card, Effect, like
from bangsim.content.characters import Character
from bangsim.rows import row_of, title_of
from bangsim.rules.asking import card_behind
from simcore.display.language import Language
from simcore.play.showing import question_of
from tablesim import InputError
from tests.bangsim.later import EVERYTHING, table
from tests.bangsim.table import EMPTY, seat, start
from tests.battery.audit_bang import check

FAR = (EMPTY, seat(hand="missed"))


def shown(env):
    seen = [env.observe(agent) for agent in env.agents]
    return [array.tobytes() for array in (env.state(), *(a for s in seen for a in s.values()))]


def test_it_is_off_by_default_and_moves_no_action():
    game = start(ruleset="full")
    assert game.env.match.table.rules.num_later_cards == 0
    assert game.env.match.table.rules.pool.bit_count() == 34
    assert bangsim.env(**EVERYTHING).action_names == game.env.action_names


def test_a_card_has_its_own_amount_and_its_own_name_in_the_log():
    game = table(seat(hand="big_supply")).do("supply_2")
    assert game.hand_sizes[0] == 4
    assert game.events("play") == [{"event": "play", "seat": 0, "card": "big_supply:CK"}]


def test_a_card_has_its_own_aim_and_cost_and_its_models_limit():
    game = table(seat(hand="long_shot rob"), *FAR).do("bang @2")
    assert (game.question, game.discard) == ("2: missed pass", "long_shot rob")
    assert table(seat(hand="long_shot")).legal == ["pass"]
    assert "bang" not in table(seat(hand="long_shot rob"), bangs=1).legal


def test_a_card_in_the_source_has_its_own_effect_except_as_haros_stand_in(monkeypatch):
    changes = {"effect": Effect.ATTACK, "aim": Aim.ADJACENT, "costs": True}
    ambush = like(Card.LA_VIE_EN_ROSE, "ambush", ("Ambush",), **changes)
    monkeypatch.setattr("bangsim.content.catalog.CARD_SPECS", [*CARD_SPECS, ambush])
    assert table(seat(hand="ambush rob")).do("la_vie_en_rose @1").lives[1] == 3
    assert table(seat("haro", hand="ambush")).do("ability").hand_sizes == [1] * 5


def test_answers_and_table_cards_follow_their_rows():
    game = table(seat(hand="bang"), seat(hand="lucky_miss")).do("bang @1 missed")
    assert game.hand_sizes[1] == 2
    game = table(seat(hand="bang"), seat(hand="big_repair", life=1)).do("bang @1 repair")
    assert game.lives[1] == 3
    assert table(seat(hand="bang", table="cannon"), players=8).targets("bang") == list(range(8))
    assert table(seat(table="far_saber")).targets("table:beam_saber") == list(range(5))
    assert table(seat(hand="near_jail")).targets("jail") == [1, 4]


def test_a_card_and_its_model_do_not_lie_on_one_table():
    assert table(seat(hand="far_saber", table="beam_saber")).legal == ["table:beam_saber", "pass"]


def test_who_holds_a_card_and_its_model_says_which_copy():
    game = table(seat(hand="supply_2:HK big_supply:SK")).do("supply_2")
    assert game.question == "0: copy:0 copy:1"
    assert (game.after("copy:0").discard, game.after("copy:1").discard) == (
        "big_supply",
        "supply_2",
    )


def test_of_two_titles_with_one_face_class_the_later_takes_the_next_number():
    game = table(seat(hand="supply_2:CK big_supply:CK")).do("supply_2")
    assert game.question == "0: copy:3 copy:4"
    assert (game.after("copy:3").discard, game.after("copy:4").discard) == (
        "supply_2",
        "big_supply",
    )


def test_faces_still_matter_within_a_title():
    game = table(seat(hand="bang:DA bang:CA same_bang:CA"), seat("master_asia")).do("bang")
    played = [game.after(f"{answer} @4").position["discard"] for answer in game.legal]
    assert played == [["bang:DA"], ["bang:CA"], ["same_bang:CA"]]


def test_a_copy_that_cannot_be_played_is_not_offered():
    jailed = seat(table="jail")
    game = table(seat(hand="jail near_jail"), jailed, EMPTY, EMPTY, jailed)
    assert game.do("jail @2").laid(2) == "jail"


def test_an_action_leads_to_its_row():
    game = table(seat(hand="big_supply", table="far_saber"))
    state, names = game.env.match.table, game.env.action_names
    assert row_of(state, card_behind(state, names.index("card:supply_2"))).amount == 4
    saber = card_behind(state, names.index("table:beam_saber"))
    assert title_of(state, saber) == game.env.setup.options.catalog.title("far_saber")


def test_each_card_is_a_choice_of_its_own_with_its_own_text():
    game = table(seat(hand="supply_2:HK big_supply:SK"))
    printed, later, _ = question_of(game.env.match, Language.ENGLISH).choices
    assert (printed.words, printed.text) == ("Supply 2 ♥K", "Draw 2 cards.")
    assert later.words == "Big Supply ♠K"
    assert later.text == "Draw 4 cards. Other rules count it as Supply 2."
    for action in later.actions:
        game.env.step(action)
    assert game.hand_sizes[0] == 5


def test_a_double_has_his_models_ability_and_his_own_life_and_name():
    game = table(seat(hand="bang"), seat("tough_uraki"))
    assert game.targets("bang") == [0, 4]
    assert game.lives[1] == 5
    assert game.position["seats"][1].keys().isdisjoint({"ability"})
    assert game.position["seats"][1]["character"] == "tough_uraki"


def test_v0_shows_later_content_as_its_model():
    later = table(seat("tough_uraki", hand="big_supply", table="far_saber"), discard="cannon")
    printed = seat("uraki", hand="supply_2", table="beam_saber")
    assert shown(later.env) == shown(
        table(printed, discard="gun_2", character_life={"uraki": 5}).env
    )


def test_the_vector_envs_events_show_the_model():
    envs = bangsim.vector_env(8, history=64, **EVERYTHING)
    rows = [envs.reset(seed=1).events.copy()]
    rows += [envs.step(envs.sample()).events.copy() for _ in range(100)]
    kind, _, _, subject, _, amount = np.concatenate(rows).reshape(-1, 6).T
    plays, characters = (kind == envs.event_names.index(id) for id in ("play", "character"))
    assert Card.SUPPLY_2 in subject[plays]
    assert max(subject[plays].max(), amount[plays].max()) < 42
    assert Character.LORAN in subject[characters]
    assert subject[characters].max() < 35


@pytest.mark.parametrize("seed", range(4))
def test_a_card_that_changes_nothing_plays_as_its_model(seed):
    """This compares the play step's two ways of finding the cards that can be played."""
    faces = "D2 D3 D4 H5 S6 S7 C8 DK HA D9 C2 S3"
    deck = {"ruleset": "full", "characters": ["haman", "master_asia"]}
    printed = start(None, seed, **deck, card_counts={"bang": 12}, faces={"bang": faces}).env
    same = {"same_bang": {"like": "bang", "faces": faces}}
    later = start(None, seed, **deck, card_counts={"bang": 0}, new_cards=same).env
    rng = random.Random(seed)
    while not printed.match.over:
        assert shown(later) == shown(printed)
        action = rng.choice(printed.match.legal)
        later.step(action)
        printed.step(action)
    assert later.winners == printed.winners


@pytest.mark.parametrize("seed", range(6))
def test_random_games_keep_the_invariants_and_the_bounds_and_can_be_put_in_words(seed):
    env = start(None, seed, **EVERYTHING, shuffle_faces=seed % 2 == 1).env
    highs, rng = env.state_space.high, random.Random(seed)
    while not env.match.over:
        check(env.match.table)
        assert (env.state() <= highs).all()
        action = rng.choice(env.match.legal)
        assert action in [c.actions[0] for c in question_of(env.match, Language.ENGLISH).choices]
        env.step(action)
    assert env.setup.display.sentences(env.log(), Language.CHINESE)


@pytest.mark.parametrize(
    ("model", "changes", "message"),
    [
        (Card.BANG, {"effect": Effect.DRAW}, "effect cannot change"),
        (Card.COVER, {"effect": Effect.FARTHER}, "effect cannot change"),
        (Card.ROB, {"effect": Effect.DODGE}, "needs a model that has it"),
        (Card.SUPPLY_2, {"amount": 256}, "0 to 20"),
        (Card.ROB, {"border": 1}, "border cannot differ"),
        (Card.COLONY_APPROACH, {"faces": "S2"}, "must be diamonds"),
    ],
)
def test_a_row_that_the_rules_cannot_honour_is_refused(model, changes, message):
    with pytest.raises(InputError, match=message):
        like(model, "odd", ("Odd",), **changes)
