"""Every kind of question: its cause, what each answer does, and why other cards are none."""

import random
import re

import numpy as np
import pytest

import bangsim
import drakosim
from bangsim.content.random_rows import random_designs
from bangsim.display import prompts as bang_prompts
from bangsim.rules.engine import QUESTIONS
from bangsim.state import Step
from drakosim.display import prompts as drako_prompts
from drakosim.state import Step as DrakoStep
from simcore.display.language import Language
from simcore.play.showing import in_words, question_of
from tablesim.agents.python.view import determinize
from tablesim.analyst.moves import make_move
from tests.tablesim.viewer.support import (
    SHOOT,
    bang_position,
    drako_position,
    keiths_nuke,
    out_of_range,
    played,
)

ENGLISH, CHINESE = Language
HAN = re.compile("[\u4e00-\u9fff]")
UNFILLED = re.compile(r"[{}]|False|None|255|(?<![A-Za-z'])n(?![A-Za-z])")


def menu(env):
    """A choice that must be confirmed begins with "!"."""
    words, choices, _ = question_of(env.match, ENGLISH)
    return [words, *(f"{'!' * c.outcome.warns}{c.words}: {c.outcome.words}" for c in choices)]


def with_first_seat(position, **keys):
    position["seats"][0] |= keys
    return position


def test_every_step_that_asks_has_a_question():
    assert set(bang_prompts._QUESTIONS) == set(QUESTIONS)
    assert set(drako_prompts._QUESTIONS) == set(DrakoStep) - {DrakoStep.NONE}


def test_a_check_for_the_nuke():
    assert menu(played(bangsim, keiths_nuke(), "pass")) == [
        "You check for Nuke, which explodes on these spades: 2 to 9. "
        "Your ability lets you pick the result. Which card is it?",
        "!BANG! ♠3: The nuke explodes, and you lose 3 life, leaving 1.",
        "BANG! ♥9: The nuke does not explode.",
    ]


@pytest.mark.parametrize(
    ("event", "missed"),
    [(None, "!Missed ♦5: The check fails"), ("loyalty", "Missed ♦5: The check counts as a dodge")],
)
def test_a_check_for_a_cover(event, missed):
    position = bang_position([], [], [], ["bang:C9"], turn=3, deck=["missed:D5", "duel:H2"])
    position = with_first_seat(position, character="keith", table=["cover"]) | {"event": event}
    question, first, second = menu(played(bangsim, position, *SHOOT))
    assert question.startswith("player_3 attacks you with BANG! ♣9. You check for Cover: a heart")
    assert first.startswith(missed)
    assert second == "Duel ♥2: The check counts as a dodge."


def test_two_heirs():
    position = with_first_seat(bang_position(["bang:S5"]), character="delaz")
    position["seats"][1] |= {"life": 1, "table": ["gun_2:H2", "sensor:H3"]}
    position["seats"][2]["character"] = "delaz"
    question, first, _ = menu(played(bangsim, position, *SHOOT))
    assert question.startswith("player_1 is dead, and you share his cards with another heir.")
    assert first == "Gun 2 ♥2 (on the table): It goes into your hand."


def test_a_shot_and_its_answers():
    position = bang_position(["missed:H7"], [], [], ["bang:S5"], turn=3)
    position["seats"][3]["character"] = "adel"
    assert menu(played(bangsim, position, "card:bang")) == [
        "Whom do you aim BANG! ♠5 at?",
        "player_0: Unless he dodges, player_0 loses 1 life, leaving 4.",
        "player_2: Unless he dodges, player_2 loses 1 life, leaving 3.",
        "!Yourself: You attack yourself: unless you dodge, you lose 1 life, leaving 3.",
    ]
    assert menu(played(bangsim, position, *SHOOT)) == [
        "player_3 attacks you with BANG! ♠5. It takes 2 more dodges. Dodge?",
        "!Missed ♥7: It is not enough: you need 1 more, and have too few.",
        "!No: take the hit: You lose 1 life, leaving 4.",
    ]


@pytest.mark.parametrize(
    ("seat", "choice"),
    [
        ({"hand": ["bang:S5"]}, "!BANG! ♠5: Nobody else can be its target. You attack yourself"),
        ({"hand": ["repair:S5"]}, "!Repair ♠5: It does nothing: you cannot gain life now."),
        ({"hand": ["repair:S5"], "life": 3, "character": "domon"}, "Repair ♠5: It restores 2 life"),
        ({"hand": ["hangar:S5"]}, "!Hangar ♠5: It does nothing"),
        ({"hand": ["gun_2:S5"], "table": ["gun_3:H2"]}, "!Gun 2 ♠5: Your range does not grow."),
        ({"hand": ["sensor:S5"]}, "Sensor ♠5: It brings player_1, player_2, player_3 into your"),
        ({"hand": ["nuke:S5"]}, "!Nuke ♠5: It lies before you"),
        ({"hand": [], "character": "heero"}, "!Use your ability: You lose 1 life"),
    ],
)
def test_a_move_that_harms_or_does_nothing_warns(seat, choice):
    assert menu(played(bangsim, with_first_seat(out_of_range(), **seat)))[1].startswith(choice)


def test_an_ability_that_would_end_in_a_shot_at_himself_warns():
    designs = {"sly": {"life": 4, "ability": {"use": "card", "as": "bang"}}}
    position = with_first_seat(out_of_range(), character="sly", hand=["missed:H7"])
    choices = menu(played(bangsim, position, new_characters=designs))
    (ability,) = (each for each in choices if "Use your ability" in each)
    assert (ability[0], "You attack yourself" in ability) == ("!", True)


@pytest.mark.parametrize(
    ("seat", "keys", "why"),
    [
        ({"hand": ["bang"]}, {"bangs": 1}, "You may play no more BANG! in this turn."),
        ({"hand": ["missed"]}, {}, "It only answers an attack: you are asked when one comes."),
        ({"hand": ["rob"]}, {}, "No other player at distance 1 has a card."),
        ({"hand": ["snipe"]}, {}, "It costs one more hand card, and you have none."),
        ({"hand": ["cover"], "table": ["cover:H2"]}, {}, "You have Cover ♥2 on the table already."),
        (
            {"hand": [], "table": ["von_braun"], "charging": ["von_braun"]},
            {},
            "It is not ready until your next turn begins.",
        ),
    ],
)
def test_a_card_that_cannot_be_played_says_why(seat, keys, why):
    env = played(bangsim, with_first_seat(out_of_range(), **seat) | keys, ruleset="full")
    assert question_of(env.match, ENGLISH).refusals[0].outcome.words == why


def test_drako_gives_its_numbers():
    env = played(drakosim, drako_position(["shield"], netted=True))
    assert menu(env)[1:3] == [
        "Play [Bite 3]: Unless shielded, the berserker loses 3 life, leaving 3.",
        "!Play [Fly]: It has no effect: the dragon is netted.",
    ]
    env.step("card:bite3")
    assert menu(env) == [
        "The berserker is attacked with Bite 3, for 3 damage. Shield?",
        "Shield with [Shield]: It stops the attack.",
        "!Take the hit: The berserker loses 3 life, leaving 3.",
    ]
    display = env.setup.display
    texts = [display.rules, *(topic.help for topic in display.glossary)]
    assert not any(UNFILLED.search(text) for words in texts for text in words)


@pytest.mark.parametrize(
    ("card", "dwarves", "told"),
    [
        ("crossbow1", {"archer": {"life": 0}}, "It has no effect: the archer is dead."),
        ("crossbow1", {}, "It has no effect: the archer has no line of fire."),
        ("net", {"hunter": {"life": 0}}, "It has no effect: the hunter is dead."),
        ("move1+shield", {}, "One dwarf moves up to 1 hex."),
    ],
)
def test_drako_tells_only_what_holds_at_this_table(card, dwarves, told):
    position = drako_position([card]) | {"turn": "dwarves"}
    position["dwarves"] |= dwarves | {"deck": []}
    position["dwarves"]["hand"].append("shield")
    choices = question_of(played(drakosim, position).match, ENGLISH).choices
    assert told in [choice.outcome.words or choice.text for choice in choices]


def test_a_mine_asks_for_each_victim_as_a_move_of_its_own():
    position = bang_position(["chain_mine:SJ", "bang:S5"], ["duel"], ["duel"], ["missed"])
    for seat in position["seats"][1:]:
        seat["table"] = ["cover"] if seat["role"] == "cima" else ["terrain"]
    match = played(bangsim, position, ruleset="full", events=False).match
    moves = [make_move(match, lambda _: "card:chain_mine")]
    for victim in (1, 2, 3):
        assert f"a card of player_{victim}." in question_of(match, ENGLISH).words
        moves.append(make_move(match, lambda match: match.legal[0]))
    assert [*map(len, moves)] == [1] * 4


def test_he_is_asked_in_good_english_whether_to_take_his_own_hit():
    env = played(bangsim, bang_position(["bang:S5", "rescue"]), *SHOOT, ruleset="full")
    assert menu(env)[0].startswith("You hit player_1 with BANG! ♠5.")


def test_a_name_that_ends_in_an_exclamation_mark_needs_no_full_stop():
    said = ENGLISH.say(("Keep {card}. Say {talk}.",), card="BANG!", talk='"a!."')
    assert said == 'Keep BANG! Say "a!.".'


@pytest.mark.parametrize(
    ("package", "position", "actions", "sentence"),
    [
        (
            bangsim,
            bang_position(["snipe:SJ", "rob:D2", "duel"]),
            ["card:snipe", "card:rob", "seat:2"],
            "Play Snipe ♠J, paying Rob ♦2, at player_2. "
            "Unless he dodges, player_2 loses 1 life, leaving 3.",
        ),
        (
            bangsim,
            bang_position(["snipe:SJ", "duel:D2", "duel:C3"]),
            ["card:snipe", "seat:2"],
            "Play Snipe ♠J, paying Duel, at player_2.",
        ),
        (
            drakosim,
            drako_position(["two_move1"]) | {"turn": "dwarves"},
            ["card:two_move1", "dwarf:berserker", "hex:1,0", "dwarf:hunter", "hex:1,1"],
            "Play [Two Move 1], leaving the berserker on 1,0, leaving the hunter on 1,1. "
            "The card then has no effect.",
        ),
        (
            drakosim,
            drako_position(hand=["shield"]),
            ["card:shield"],
            "Pass by discarding [Shield]. It has no effect: a shield only answers an attack.",
        ),
        (
            drakosim,
            drako_position(hand=["bite1+move2"]),
            ["card:bite1+move2", "use:move", "hex:0,1"],
            "Play [Bite 1 / Move 2], using Move 2, moving the dragon to 0,1. The dragon is then",
        ),
    ],
)
def test_a_whole_move_is_a_sentence(package, position, actions, sentence):
    env = played(package, position, **{"ruleset": "full"} if package is bangsim else {})
    world = determinize(env.setup, env.match.view(env.match.decider))
    assert in_words(world, [*map(env.action_names.index, actions)], ENGLISH).startswith(sentence)


def tables():
    for characters in (
        ["seabook", "lacus", "scirocco", "loran", "kira", "bask", "layzner"],
        ["keith", "garahau", "heero", "haro", "haman", "lucette", "adel"],
        ["delaz", "delaz", "zechs", "master_asia", "bright", "kamille", "lockon"],
    ) * 3:
        yield bangsim.env(ruleset="full", characters=characters, num_players=7)
    for seed in range(6):
        designs = random_designs(np.random.default_rng(seed), most=8)
        yield bangsim.env(**designs, character_pool=list(designs["new_characters"]))
    yield from [drakosim.env(mulligan=True, free_setup=True)] * 4


def check_question(match):
    english, chinese = (question_of(match, language) for language in Language)
    if len(match.actions) % 10 == 0:
        assert english == question_of(match.resample(1), ENGLISH)
    assert HAN.search(chinese.words)
    assert {choice.actions[0] for choice in english.choices} == set(match.legal)
    for words, choices, refusals in (english, chinese):
        assert len({choice.words for choice in choices}) == len(choices)
        for each in (*choices, *refusals):
            assert each.outcome.words or each.text
            assert not UNFILLED.search(
                " ".join([words, each.phrase, each.outcome.words, each.text])
            )
    return english


@pytest.mark.extras
def test_each_kind_of_question_is_whole_blind_and_warns_of_each_loss_of_life():
    asked, losses = set(), 0
    for seed, env in enumerate(tables()):
        env.reset(seed=seed)
        match, luck = env.match, random.Random(seed)
        while not match.over:
            seat, told = match.decider, match.num_events
            choice = luck.choice(check_question(match).choices)
            pending = match.table.pending
            asked.add((match.game.id, getattr(pending, "now", pending).step))
            for action in choice.actions:
                match.step(action)
            kinds = [e["event"] for e in match.log()[told:][:2] if e.get("seat") == seat]
            if kinds[-1:] == ["hurt"] and kinds[0] in ("hurt", "play", "use", "fury", "rescue"):
                losses += 1
                assert choice.outcome.warns or "if you do, you lose" in choice.outcome.words
    steps = {("bang", step) for step in QUESTIONS} | {("drako", step) for step in DrakoStep}
    assert steps - asked == {("drako", DrakoStep.NONE), ("bang", Step.INHERIT)}  # tested above
    assert losses > 100
