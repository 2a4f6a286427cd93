"""The keys `ability` and `then` and the option `new_events`, as a designer writes them."""

import itertools
import random
from pathlib import Path

import numpy as np
import pytest

import bangsim
from bangsim.content.abilities import read_row
from bangsim.content.ability_types import Sort
from bangsim.content.characters import CHARACTER_SPECS
from bangsim.content.random_rows import random_designs, random_row
from bangsim.display.ability_text import row_text
from simcore.display.language import Language
from simcore.play.showing import question_of
from tablesim import InputError
from tablesim.cli.common import game_options
from tablesim.experiments import load_run, simulate
from tests.bangsim.later import ABILITIES
from tests.bangsim.table import seat, start, table
from tests.bangsim.test_designs import text_of

MORA = {"life": 4, "ability": [{"when": "loses_life", "do": "draw", "amount": 1}]}
CHAR = {"life": 3, "ability": [{"change": "draw", "by": 2}]}
ACE = [
    {"when": "dodges", "do": "draw", "amount": 1},
    {"change": "draw", "by": 1},
    {"pay": "life", "cost": 1, "do": "draw", "amount": 2},
]
POOL = ["gato", "monsha", "nina", "kira", "bete", "haro", "adel"]


def digest(agents, **options):
    games = 20 if agents == "neural_v2" else 300
    return simulate("bang", games=games, agents=agents, ruleset="full", **options).digest


@pytest.mark.parametrize("agents", ["random", "scripted", "neural_v2"])
@pytest.mark.parametrize(("model", "mine"), [("mora", MORA), ("char", CHAR)])
def test_a_printed_characters_rows_play_his_games(agents, model, mine):
    new = {"new_characters": {"mine": mine}}
    assert digest(agents, characters=["mine"], **new) == digest(agents, characters=[model])
    dealt = digest(agents, character_pool=[*POOL, model])
    assert digest(agents, character_pool=[*POOL, "mine"], **new) == dealt


@pytest.mark.parametrize("agents", ["random", "scripted"])
def test_other_rows_with_the_same_sum_play_them_too(agents):
    split = {"mine": {"life": 3, "ability": [{"change": "draw", "by": 1}] * 2}}
    table = {"character_pool": POOL, "events": False}
    printed = digest(agents, characters=["char"], **table)
    assert digest(agents, characters=["mine"], new_characters=split, **table) == printed
    assert digest(agents, characters=["amuro"], **table) != printed


def test_24_printed_characters_are_rows_and_no_rule_names_them():
    rules = "".join(p.read_text("utf-8") for p in Path(bangsim.__path__[0]).glob("rules/*.py"))
    by_rows = [spec.id for spec in CHARACTER_SPECS if spec.rows]
    assert len(by_rows) == 24
    assert [id for id in by_rows if f"Character.{id.upper()}" in rules] == []


def test_what_took_effect_is_counted_and_stored(tmp_path):
    characters = {"ace": {"ability": ACE}, "late": {"ability": {"when": "kills", "do": "heal"}}}
    cards = {"heavy": {"like": "bang", "amount": 2, "then": [{"do": "draw"}], "copies": 3}}
    events = {"plenty": {"copies": 2, "ability": [{"change": "draw", "by": 1}]}}
    options = {"new_characters": characters, "new_cards": cards, "new_events": events}
    with pytest.warns(UserWarning, match="late is never dealt"):
        totals = simulate(
            "bang", games=50, agents="scripted", out=tmp_path, log=True,
            characters=["ace"], character_pool=POOL, **options,
        ).totals  # fmt: skip
    counts = {key.partition(":")[2]: n for key, n in totals.items() if "took_effect" in key}
    assert list(counts) == ["ace.1", "ace.2", "ace.3", "late.1", "plenty.1", "heavy.1", "heavy"]
    assert [label for label, times in counts.items() if times == 0] == ["late.1"]
    log = load_run(tmp_path).scan("log").collect()
    assert counts["heavy"] == len(log.filter(event="play", card="heavy"))
    assert counts["ace.1"] == len(log.filter(event="dodge", seat=0))


def test_a_new_event_is_turned_without_the_printed_ones_unless_they_are_asked_for():
    new = {"new_events": {"plenty": {"copies": 2, "ability": []}}}
    position = start(**new).position
    assert (position["event"], position["events_left"]) == ("plenty", {"plenty": 1})
    position = start(**new, events=True, event_counts={"plenty": 0}).position
    assert len(position["events_left"]) == 9
    assert "plenty" not in [position["event"], *position["events_left"]]


def test_spelling_changes_nothing_and_set_reaches_a_lone_row():
    typed = {"ace": {"ability": [{"DO": " Draw", "When": "ＤＯＤＧＥＳ"}]}}
    settings = ["new_characters.ace.ability.when=dodges", "new_characters.ace.ability.do=draw"]
    clean = {"ace": {"ability": [{"when": "dodges", "do": "draw"}]}}
    for options in ({"new_characters": typed}, game_options("bang", None, settings)):
        assert bangsim.env(**options).options["new_characters"] == clean


@pytest.mark.parametrize(
    ("row", "message"),
    [
        ({"when": "dodge", "do": "draw"}, "unknown when = 'dodge' .did you mean 'dodges'"),
        ({"when": "dodges", "do": "drwa"}, "unknown do = 'drwa' .did you mean 'draw'"),
        ({"change": "hand limit", "by": 1}, "unknown change = .* mean 'hand_limit'"),
        (
            {"when": "dodges", "do": "draw", "amout": 1},
            "unknown key 'amout' .did you mean 'amount'",
        ),
        ({"when": "dodges"}, "do is missing; allowed: draw, heal"),
        ({"do": "draw"}, "a row needs just one of the keys change, when"),
        ({"when": "dodges", "pay": "life", "do": "draw"}, "it has when and pay, but"),
        ({"change": "draw", "amount": 1}, "amount does not go with change; allowed: change, by"),
        ({"change": "draw", "by": 0}, "by is 0"),
        ({"change": "draw", "by": "unlimited"}, "by must be a whole number from -8 to 8"),
        ({"change": "covers", "by": -1}, "by must be a whole number from 1 to 8"),
        ({"when": "kills", "do": "draw", "amount": 1.5}, "amount must be a whole number"),
        ({"when": "empty_hand", "do": "heal"}, "with empty_hand, do must be draw .* for ever"),
        ({"when": "turn_ends", "do": "take", "target": "other"}, "target cannot be other"),
        ({"when": "dodges", "do": "take", "target": "self"}, "target cannot be self"),
        ({"when": "dodges", "do": "draw", "from": "hand"}, "from means nothing here"),
        ({"pay": "nothing", "cost": 1, "do": "draw"}, "cost means nothing here"),
        ({"pay": "life", "cost": 0, "do": "draw"}, "cost must be a whole number from 1"),
        ({"use": "bang", "as": "bang"}, "use and as are both bang"),
        ({"use": "card", "as": "missed", "times": 1}, "times means nothing here"),
        ({"use": "card", "as": "cover"}, "unknown as = 'cover'"),
        ("draw", "expected keys and values"),
    ],
)
def test_a_mistake_is_refused_with_its_row_and_field(row, message):
    with pytest.raises(InputError, match=f"^option new_characters.ace.ability: row 2: {message}"):
        bangsim.env(new_characters={"ace": {"ability": [ACE[0], row]}})


SOURCE, FULL = {"draw_from": "hand"}, {"ability": ACE * 2}


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"new_characters": {"a": {"ability": ACE * 3}}}, "9 rows; allowed: up to 6"),
        ({"new_characters": {"a": {"like": "kira", "ability": SOURCE}}}, "in only one way"),
        ({"new_characters": {"a": {"like": "gato", "ability": SOURCE}}}, "in only one way"),
        ({"new_events": {"a": {"ability": SOURCE}}}, "draw_from is for a character"),
        ({"new_events": {"a": {"copies": 1}}}, "a.ability: it is missing"),
        ({"new_events": {"a": FULL}, "new_characters": {"a": {}}}, "is both in"),
        ({"new_events": dict.fromkeys("abcde", FULL)}, "5 entries; allowed: up to 4"),
        (
            {"new_events": {"z": FULL}, "new_characters": dict.fromkeys("abcdefgh", FULL)},
            "54 rows in all; allowed: up to 48",
        ),
        ({"new_cards": {"a": {"like": "repair", "then": {"do": "damage"}}}}, "without end"),
        ({"new_cards": {"a": {"like": "rob", "then": ACE}}}, "then: row 1: unknown key 'when'"),
        (
            {"new_cards": {"a": {"like": "hangar", "then": {"do": "take", "target": "other"}}}},
            "this card has no target",
        ),
    ],
)
def test_a_design_that_cannot_be_honoured_is_refused(options, message):
    with pytest.raises(InputError, match=message):
        bangsim.env(**options)


def test_text_is_made_from_the_rows():
    options = {
        "new_characters": {"ace": {"like": "lockon", "ability": ACE}, "plain": {}},
        "new_cards": {"heavy": {"like": "melee", "amount": 2, "then": [{"do": "destroy"}]}},
        "new_events": {"plenty": {"ability": ACE[1]}},
    }
    assert text_of("ace", **options) == (
        f"{text_of('lockon')} After dodging an attack, draws 1 card. Draws 1 more card in the draw "
        "step. In the play step may pay 1 life, never the last, to draw 2 cards, up to 20 times "
        "a turn."
    )
    assert text_of("plain", **options) == "No ability."
    assert text_of("heavy", **options).startswith(
        "Attack a player at distance 1, for 2 life. Then destroy 1 hand or table card of the target"
    )
    chinese = text_of("plenty", Language.CHINESE, **options)
    assert chinese == "每位玩家都有這個能力：抽牌步驟多抽1張牌。"


@pytest.mark.parametrize(
    ("character", "ending"),
    [
        ({"like": "heero"}, "any number of times."),
        ({"ability": {"use": "card", "as": "duel"}}, "as Duel, up to 20 times a turn."),
        ({"ability": {"use": "card", "as": "bang"}}, "as BANG!, up to 20 times in a play step."),
        ({"ability": {"use": "card", "as": "missed"}}, "as Missed."),
        ({"ability": {"pay": "card", "do": "heal"}}, "1 life, up to 20 times in a play step."),
    ],
)
def test_a_text_names_the_bound_on_a_row_that_has_one(character, ending):
    assert text_of("ace", new_characters={"ace": character}).endswith(ending)


def test_a_blue_card_says_when_its_then_follows():
    options = {"new_cards": {"mine": {"like": "cover", "then": {"do": "draw"}}}}
    assert "a dodge. When you lay it, draw 1 card." in text_of("mine", **options)
    assert "放下這張牌時，抽1張牌。" in text_of("mine", Language.CHINESE, **options)


@pytest.mark.parametrize("language", Language)
def test_rows_that_differ_have_texts_that_differ(language):
    rng, rows = np.random.default_rng(0), {}
    for sort, _ in itertools.product(Sort, range(1000)):
        row, _ = read_row(random_row(rng, sort, aimed=True), sort == Sort.THEN, aimed=True)
        text = row_text(row, language)
        assert rows.setdefault(text, bytes(row)) == bytes(row), text
        assert not {"{", "}"} & set(text)
    assert len(rows) > 1000


@pytest.mark.parametrize("seed", range(4))
def test_every_question_and_event_of_a_drawn_design_can_be_put_in_words(seed):
    rng, designs = random.Random(seed), random_designs(np.random.default_rng(seed), most=8)
    pool = {"character_pool": list(designs["new_characters"])}
    env = start(None, seed, encoding="v1", **(designs | pool if seed else ABILITIES)).env
    display, highs = env.setup.display, env.observation_space("player_0")["observation"].high
    while not env.match.over:
        question = question_of(env.match, rng.choice(list(Language)))
        assert (env.observe(env.agent_selection)["observation"] <= highs).all()
        action = rng.choice(env.match.legal)
        assert action in [choice.actions[0] for choice in question.choices]
        env.step(action)
    assert all(display.sentences(env.log(), language) for language in Language)


@pytest.mark.parametrize(
    ("mine", "number"), [({"ability": ACE}, 0), ({"like": "nina", "ability": ACE}, 16), (MORA, 14)]
)
def test_the_encodings_show_a_character_as_his_model_or_as_none(mine, number):
    def seen(encoding):
        env = table(seat("mine", "rob"), new_characters={"mine": mine}, encoding=encoding).env
        observation = env.observe("player_0")["observation"]
        return {name: list(observation[place]) for name, place in env.observation_layout.items()}

    assert seen("v0")["seats[0].character"] == [int(each == number) for each in range(35)]
    assert (seen("v1")["seats[0].ability"], seen("v1")["seats[0].new_character"]) == ([number], [1])
