"""`tablesim play`, through a real terminal and in this process."""

import json
import os
import random
import re
import sys
from pathlib import Path

import pexpect
import pytest

from simcore.play.match import Match
from simcore.play.replay import Replay
from tablesim.games import game_named
from tests.support import ROOT
from tests.tablesim.viewer.support import bang_position, drako_position, out_of_range

PROMPT = r"\n> $"


@pytest.fixture
def terminal(tmp_path):
    children = []

    def start(*args):
        command = ["-m", "tablesim", "play", *args, "--agents", "random", "--seed", "1"]
        env = os.environ | {"PYTHONPATH": str(ROOT), "PYTHONUTF8": "1"}
        child = pexpect.spawn(
            sys.executable, command, cwd=tmp_path, env=env, encoding="utf-8", timeout=600
        )
        child.delaybeforesend = None
        children.append(child)
        return child

    yield start
    for child in children:
        child.close(force=True)


def next_screen(child):
    """What is printed up to the next prompt; None once the program has ended."""
    if child.expect([PROMPT, pexpect.EOF]) == 0:
        return child.before
    child.close()
    return None


def faithful_replay(path):
    replay = Replay.load(path)
    assert replay.first_difference(game_named(replay.game)) is None
    return replay


def from_position(cli, game, position, *flags, typed):
    Path("start.json").write_text(json.dumps(position), encoding="utf-8")
    flags = ("--position", "start.json", "--agents", "random", "--seed", 0, *flags)
    return cli("play", game, *flags, "--save", "a.json", typed=typed)


@pytest.mark.parametrize(
    ("args", "seat", "verdicts"),
    [
        (["bang", "--players", "4", "--set", "ruleset=full"], 0, ("You lose.", "You win!")),
        (["drako", "--side", "dwarves", "--lang", "zh-TW"], 1, ("你輸了。", "你贏了！")),
    ],
)
def test_a_whole_game_through_a_terminal(terminal, tmp_path, args, seat, verdicts):
    child, choices, answers = terminal(*args), random.Random(0), 0
    while (screen := next_screen(child)) is not None:
        numbers = re.findall(r"^ +(\d+)\. ", screen, re.M)
        child.sendline(choices.choice(numbers) if numbers else "yes")
        answers += bool(numbers)
    assert child.exitstatus == 0
    replay = faithful_replay(tmp_path / f"{args[0]}-1.json")
    deciders = []
    for end in replay.steps(game_named(args[0])):
        deciders.append(end.core.decider)
    assert end.over
    assert answers == deciders.count(seat) > 0
    assert replay.players[seat] == "human"
    assert verdicts[seat in end.winners] in child.before


@pytest.mark.parametrize(
    ("leave", "status"),
    [
        (lambda child: child.sendintr(), 130),
        (lambda child: child.sendeof(), 0),
    ],
    ids=["ctrl-c", "end of input"],
)
def test_leaving_saves_the_game_so_far(terminal, tmp_path, leave, status):
    child = terminal("drako")
    first = re.search(r" 1\. Play \[(\w+)", next_screen(child))[1].lower()
    child.sendline("one")
    assert "'one' is not a move" in next_screen(child)
    child.sendline("1")
    next_screen(child)
    leave(child)
    assert next_screen(child) is None
    assert child.exitstatus == status
    assert "Saved as drako-1.json" in child.before
    assert "Traceback" not in child.before
    assert faithful_replay(tmp_path / "drako-1.json").actions[0].startswith(f"card:{first}")


def test_quit_saves_the_game_so_far(cli):
    assert from_position(cli, "drako", drako_position(), typed="1\nQuit\n1\n").status == 0
    assert faithful_replay("a.json").actions == ["card:bite3"]


def test_ctrl_c_in_the_middle_of_a_step_leaves_a_sound_replay(cli, monkeypatch):
    step = Match.step

    def interrupted(match, action):
        monkeypatch.setattr(Match, "step", step)
        logged = len(match._events)
        step(match, action)
        del match._events[logged:]  # as if they had not been collected yet
        raise KeyboardInterrupt

    monkeypatch.setattr(Match, "step", interrupted)
    assert from_position(cli, "drako", drako_position(), typed="1\n").status == 130
    assert faithful_replay("a.json").actions == ["card:bite3"]


def test_a_person_can_talk(cli):
    typed = "say I am \x1b[2J ZEON.\n說 你好\nsay\nSAY: 3\nsay 4\n"
    talk = ("--set", "table_talk=true")
    result = from_position(cli, "bang", bang_position(), *talk, typed=typed)
    assert 'player_0 says: "I am \\u001b[2J ZEON."' in result.out
    assert "type: say" in result.out
    assert result.out.count("Not said: ") == 2
    assert [said.text for said in faithful_replay("a.json").talk][1:] == ["你好", "3"]
    assert '玩家0說："你好"' in cli("replay", "a.json", "--seat", 2, "--lang", "zh-TW").out


def test_nobody_can_talk_without_the_option(cli):
    result = from_position(cli, "bang", bang_position(), typed="say hello\n")
    assert "Not said: nobody may talk" in result.out


@pytest.mark.parametrize(
    ("typed", "actions"),
    [
        ("1\n", []),
        ("yes\n1\nno\nyes\n", []),
        ("1\nyes\n", ["card:bang"]),
        ("1\n1\n", ["card:bang"]),
    ],
)
def test_a_move_that_harms_him_is_confirmed_first(cli, typed, actions):
    out = from_position(cli, "bang", out_of_range(), typed=typed).out
    assert "> Careful! Nobody else can be its target. You attack yourself" in out
    assert Replay.load("a.json").actions == actions


@pytest.mark.parametrize(("first", "warns"), [("Stay on 1,0", True), ("To 2,0", False)])
def test_a_two_move_that_moves_nobody_is_confirmed_first(cli, first, warns):
    position = drako_position(["two_move1"]) | {"turn": "dwarves"}
    typed = ""
    for words in ("Play [Two Move 1]", "Berserker", first, "Hunter", "Stay on 1,1"):
        Path("a.json").unlink(missing_ok=True)
        out = from_position(cli, "drako", position, "--seat", 1, typed=typed).out
        typed += re.findall(rf"(\d+)\. {re.escape(words)}", out)[-1] + "\n"
    assert ("Stay on 1,1 - Careful! The card then has no effect." in out) == warns


def test_he_can_ask_why_a_card_cannot_be_played(cli):
    out = from_position(cli, "bang", out_of_range("rob:SK"), typed="why\n").out
    assert "> Rob ♠K: No other player at distance 1 has a card.\n" in out


def test_typos_ask_again(cli):
    typos = ["0", "4", "-1", "1.5", "bite", "9" * 5000, "\x1b[A"]
    typed = "\n".join(typos).encode() + b"\n\xff\xfe\n\n" + " １ \n".encode()
    result = from_position(cli, "drako", drako_position(), typed=typed)
    assert result.out.count("is not a move from 1 to 3.") == len(typos) + 1
    assert "\x1b" not in result.out
    assert Replay.load("a.json").actions == ["card:bite3"]


def test_it_shows_the_table_the_news_and_the_moves_but_no_secret(cli):
    position = bang_position(["bang:S5", "cover:H2"], ["jail:D4"], ["hangar:C9"])
    first, second, third, _ = from_position(cli, "bang", position, typed="1\n1\n").out.split("\n> ")
    assert "Colony: Known to all" in first
    assert "player_0 holds BANG! ♠5, Cover ♥2." in first
    assert "  3. End your turn" in first
    assert second.splitlines()[-1].startswith("  3. Yourself - Careful! You attack yourself")
    assert third.startswith("\n  player_0 plays BANG! ♠5 on player_1.\n  player_1 loses 1 life")
    assert not any(secret in second + third for secret in ("Jail", "Hangar", "Cima"))
    assert not any(secret in first for secret in ("Jail", "Hangar", "role is Cima"))


def test_it_does_not_betray_that_an_agent_was_asked(cli):
    Path("meek.py").write_text("def agent(observation, mask):\n    return 'pass'\n")

    def transcript(card):
        position = bang_position(["bang:S5"], [card])
        Path("a.json").unlink(missing_ok=True)
        out = from_position(cli, "bang", position, "--agents", "meek.py:agent", typed="1\n1\n").out
        return out, len(Replay.load("a.json").actions)

    (asked, with_answer), (not_asked, without) = transcript("missed:H7"), transcript("duel:H7")
    assert asked == not_asked
    assert with_answer == without + 1


@pytest.mark.parametrize(
    ("game", "typed", "answer"),
    [
        ("bang", "help La Vie en Rose", "La Vie en Rose: Draw one card per living player"),
        ("bang", "help 掩護", "Cover: Check against each attack"),
        ("bang", "? gato", "Anavel Gato: Shows the second card"),
        ("bang", "help gun", "Gun 5: Your range is 5."),
        ("bang", "help covr", "Nothing is called 'covr'. Try: help cover"),
        ("bang", "rules", "Your goal\n  Known to all"),
        ("drako", "rules", "A turn\n  1. Take an action"),
        ("bang", "why", "Each of your cards can be chosen now."),
        ("bang", "table", "player_0 holds BANG! ♠5."),
        ("bang", "log", "player_0's role is Colony."),
        ("drako", "help [Bite 1 / Move 2]", "the card's number.\nMove: One dwarf"),
    ],
)
def test_commands(cli, game, typed, answer):
    position = bang_position(["bang:S5"]) if game == "bang" else drako_position()
    assert answer in from_position(cli, game, position, typed=f"{typed}\n").out.split("\n> ", 1)[1]


def test_the_hint_finds_a_win_and_changes_nothing(cli):
    position = drako_position()
    position["dwarves"] |= {"berserker": {"hex": [1, 0], "life": 3}}
    position["dwarves"] |= {"archer": {"life": 0}, "hunter": {"life": 0}}
    position["dragon"]["life"] = {"armour": 0, "legs": 1, "fire": 0, "wings": 0}
    position["actions"] = 1
    out = from_position(cli, "drako", position, typed="hint\n").out
    assert "search_v3" in out
    assert "Hint: 1. Play [Bite 3], at the berserker. Unless shielded, the berserker loses" in out
    assert Replay.load("a.json").actions == []


def test_a_role_a_character_and_a_seat_can_be_chosen(cli):
    flags = "--role", "西瑪艦隊", "--character", "Char Aznable", "--seat", 2, "--agents", "random"
    assert cli("play", "bang", *flags, "--set", "roles=zeon,colony").status == 0
    log = Replay.load("bang-1.json").log
    assert [event["role"] for event in log if event["event"] == "role"][:3] == [
        "zeon",
        "colony",
        "cima",
    ]
    assert [event["character"] for event in log if event["event"] == "character"][2] == "char"


def test_an_earlier_game_is_not_overwritten(cli):
    Path("drako-1.json").write_text("mine")
    assert "Saved as drako-2.json" in cli("play", "drako", "--agents", "random").out
    assert Path("drako-1.json").read_text() == "mine"


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["bang", "--role", "sheriff"], "unknown role 'sheriff'"),
        (["bang", "--role", "zeon", "--players", 4], "but 0 are in play"),
        (["bang", "--character", "gatto"], "did you mean 'gato'"),
        (["bang", "--seat", 7], "--seat must be a whole number from 0 to 6"),
        (["drako", "--character", "gato"], "drako has no characters"),
        (["drako", "--side", "dragon", "--seat", 1], "the side dragon has seat 0"),
        (["drako", "--agents", "clever"], "unknown agent 'clever'"),
        (["drako", "--seed", -1], "seed must be"),
        (["drako", "--save", "."], "cannot write"),
    ],
)
def test_a_mistake_is_named_before_the_game_begins(cli, args, message):
    result = cli("play", *args)
    assert (result.status, result.err.count("\n")) == (2, 1)
    assert message in result.err
    assert list(Path().iterdir()) == []
