"""Names, help, sentences, questions and the table as text, in both languages."""

import re

import pytest
from rich.cells import cell_len

import bangsim
import drakosim
from bangsim.content.cards import CARD_IDS
from bangsim.content.characters import Character, Role
from bangsim.content.event_cards import EventCard
from bangsim.events.kinds import EventKind
from bangsim.game import GAME as BANG
from drakosim.content.cards import Figure, Part, Symbol
from drakosim.display import help as drako_help
from drakosim.events import EventKind as DrakoEventKind
from drakosim.game import GAME as DRAKO
from simcore.display.language import Language, printable
from simcore.play.showing import story_of
from simcore.setup import Setup
from tests.tablesim.viewer.support import (
    bitten,
    drako_position,
    last_chance,
    missed_win,
    played,
    random_moments,
    skirmish,
)

ENGLISH, CHINESE = Language
HAN = re.compile("[\u4e00-\u9fff]")


def told(env, agent=None, language=ENGLISH):
    return [each.text for each in env.match.setup.display.sentences(env.log(agent), language)]


@pytest.mark.parametrize(
    ("help", "ids"),
    [
        (
            {topic.id: topic.help for topic in Setup(BANG, {}).display.glossary},
            [*CARD_IDS, *Character.ids(), *EventCard.ids(), *Role.ids()],
        ),
        (drako_help.SYMBOL_HELP, [*Symbol.ids()[: Symbol.NONE], "fury", "escape", "draw"]),
        (drako_help.PART_HELP, Part.ids()),
        (drako_help.FIGURE_HELP, Figure.ids()),
    ],
)
def test_everything_has_help_in_both_languages(help, ids):
    assert set(help) == set(ids)
    assert all(english.isascii() and HAN.search(chinese) for english, chinese in help.values())


@pytest.mark.parametrize(("game", "kinds"), [(BANG, EventKind), (DRAKO, DrakoEventKind)])
def test_every_kind_of_event_has_a_sentence(game, kinds):
    bang = {"card": "bang:S5", "role": "zeon", "character": "gato", "name": "titans"}
    bang |= {"other": 0, "outcome": "cima", "from": "hand"}
    drako = {"card": "net", "figure": "archer", "part": "legs", "symbol": "axe", "how": "slain"}
    keys = {"seat": 1, "amount": 2, "hex": [0, 1]} | (bang if game is BANG else drako)
    for kind in kinds.ids():
        (english,), (chinese,) = (
            Setup(game, {}).display.sentences([{"event": kind} | keys], language)
            for language in Language
        )
        assert english.text.endswith(".")
        assert chinese.text.endswith("。")


@pytest.mark.parametrize(
    ("package", "options"),
    [(bangsim, {"num_players": 8, "ruleset": "full"}), (drakosim, {"mulligan": True})],
)
def test_a_random_game_can_be_told_in_chinese(package, options):
    env = package.env(**options)
    list(random_moments(env, seed=1))
    assert all(map(HAN.search, told(env, language=CHINESE)))


def test_a_seat_reads_its_own_cards_and_counts_the_others():
    env = skirmish()
    assert told(env, "player_1")[-1] == "player_1 draws Rob ♠K, Repair ♦Q."
    assert told(env, "player_0")[-6:] == [
        "player_0 plays BANG! ♠5 on player_1.",
        "player_1 answers with Missed ♥7.",
        "player_1 dodges player_0's attack.",
        "player_0 lays Cover ♥2.",
        "It is player_1's turn.",
        "player_1 draws 2 cards.",
    ]
    assert told(env, "player_1", CHINESE)[-1] == "玩家1抽了[搶劫 ♠K]、[修理 ♦Q]。"


def test_drako_reads_as_sentences():
    assert told(bitten(False))[-4:] == [
        "The dragon plays [Bite 3].",
        "The dragon uses Bite 3.",
        "The berserker is attacked for 3.",
        "The berserker loses 3 life.",
    ]
    assert told(bitten(False), language=CHINESE)[-1] == "狂戰士失去3點血量。"


def told_of(env):
    display = env.setup.display
    return [each.text for each in display.sentences(story_of(env.match, None), ENGLISH)]


def test_a_figure_that_stays_put_goes_nowhere():
    position = drako_position(hand=["fly", "fly"])
    assert told_of(played(drakosim, position, "card:fly", "hex:0,0"))[-1].endswith("stays on 0,0.")
    twice = told_of(played(drakosim, position, *["card:fly", "hex:0,1"] * 2))
    assert [text for text in twice if "0,1" in text] == [
        "The dragon goes to 0,1.",
        "The dragon stays on 0,1.",
    ]


def test_a_card_without_effect_is_explained_but_not_one_that_awaits_its_symbol():
    idle = played(drakosim, drako_position(netted=True), "card:fly")
    assert told_of(idle)[-1] == "The dragon plays [Fly] to no effect: the dragon is netted."
    position = drako_position(["net", "net+shield"]) | {"turn": "dwarves"}
    position["dwarves"]["deck"] = ["axe1"]
    twice = played(drakosim, position, "card:net", "card:net+shield")
    assert any("no effect: the dragon is netted already" in text for text in told_of(twice))
    waiting = played(drakosim, drako_position(hand=["bite1+move2"]), "card:bite1+move2")
    assert told_of(waiting)[-1] == "The dragon plays [Bite 1 / Move 2]."


def test_an_ending_and_the_loss_of_the_repairs_have_their_reasons():
    assert told(missed_win())[-1].startswith("The Federation wins. The Colony is dead, and no Cima")
    (repairs,) = (text for text in told(played(bangsim, last_chance())) if "Repair" in text)
    assert repairs.startswith("With only two players alive, repairs leave the game: Repair")


def test_chinese_columns_line_up():
    head, *rows = skirmish(render_mode="ansi", lang="zh-TW").render().splitlines()[1:6]
    starts = {cell_len(row[: re.search(r"\d/\d", row).start()]) for row in rows}
    assert starts == {cell_len(head[: head.index("血量")])}
    assert len({len(row[: row.index("/")]) for row in rows}) > 1  # counting characters would fail


def test_chinese_hexes_line_up():
    def edges(lang):
        lines = bitten(False, render_mode="ansi", lang=lang).render().splitlines()[:11]
        return [
            [cell_len(line[: edge.start()]) for edge in re.finditer(r"[/\\]", line)]
            for line in lines
        ]

    assert edges("zh-TW") == edges("en")


def test_control_characters_are_written_out():
    assert printable("龍 a\x1b[2J\n\x9b\u202e\ud800") == r"龍 a\x1b[2J\n\x9b\u202e\ud800"
