"""`--continue` and `undo`, in the terminal."""

import json
from pathlib import Path

import pytest

from simcore.play.replay import Replay
from tests.support import SAMPLES
from tests.tablesim.play.web.support import Client, table_of
from tests.tablesim.viewer.support import keiths_nuke, shooter, skirmish

BEGIN = ("play", "drako", "--agents", "random", "--seed", 4, "--side", "dwarves")


def test_a_continued_game_is_the_game_that_it_would_have_been(cli):
    cli(*BEGIN, "--save", "whole.json", typed="1\n" * 16)
    assert "tablesim play --continue a.json" in cli(*BEGIN, "--save", "a.json", typed="1\n" * 7).out
    assert cli("play", "--continue", "a.json", typed="1\n" * 9).status == 0
    assert Path("a.json").read_text() == Path("whole.json").read_text()


def test_undo_takes_back_a_whole_move_and_the_answers_to_it(cli):
    def game(name, typed):
        return cli(*BEGIN, "--save", name, typed=typed).out, Replay.load(name).actions

    out, untouched = game("a.json", "undo\n")
    assert "There is no move to take back." in out
    assert game("b.json", "1\n" * 6 + "undo\n" * 6)[1] == untouched
    assert game("c.json", "1\n" * 6 + "undo\n" * 6 + "1\n" * 8)[1] == game("d.json", "1\n" * 8)[1]
    cli("play", "drako", "--continue", "d.json", typed="undo\n" * 8)
    assert Replay.load("d.json").actions == untouched


def test_undo_stops_at_a_question_for_a_copy_that_began_a_move(tmp_path):
    client = Client(table_of(tmp_path / "a.json", "bang", keiths_nuke(), shooter))
    client.move("card:missed")
    at_the_check = client.state["question"]
    assert (list(client.choices), client.state["is_mid_move"]) == (["copy:4", "copy:5"], False)
    client.move("copy:5")
    assert client.ask("undo")["question"] == at_the_check
    assert client.ask("undo")["question"]["words"].endswith("Dodge?")


def test_an_agent_whose_memory_cannot_be_copied_still_plays(cli):
    Path("odd.py").write_text(
        "def agent(observation, mask, memory):\n"
        "    memory['more'] = (n for n in ())\n"
        "    return int(mask.argmax())\n"
    )
    result = cli(*BEGIN, "--agents", "odd.py:agent", typed="1\n1\n1\nundo\n1\n")
    assert (result.status, "Taken back." in result.out) == (0, True)


def test_any_replay_can_be_taken_over_and_is_left_as_it_is(cli):
    skirmish().save_replay("a.json")
    before = Path("a.json").read_text()
    flags = ("--continue", "a.json", "--seat", 1, "--agents", "random")
    assert "player_1 holds Rob" in cli("play", *flags).out
    assert Path("a.json").read_text() == before
    assert Replay.load("bang-1.json").players[1] == "human"


@pytest.mark.parametrize(
    ("changes", "flags", "message"),
    [
        ({"players": ["trap.py:agent", "human"]}, [], "'trap.py:agent' is not built in"),
        ({"players": []}, [], "choose your --seat"),
        ({"players": []}, ["--seat", 0], "name the others with --agents"),
        ({"swap": {"seat": 0, "card": "fly"}}, [], "with a swapped card"),
        ({"seed": 5}, [], "cannot be continued under today's rules"),
        ({}, ["bang"], "is a game of drako, not of bang"),
        ({}, ["--seat", 0], "you have seat 1, not 0"),
        ({}, ["--seed", 0], "a saved one has its own"),
        ({}, ["--save", "trap.py"], "trap.py exists"),
        ({}, ["--port", 8000], "--port goes with --web"),
    ],
)
def test_what_cannot_be_continued_is_refused_and_kept(cli, changes, flags, message):
    cli(*BEGIN, "--save", "a.json")
    Path("trap.py").write_text("open('sprung', 'w')")
    Path("a.json").write_text(saved := json.dumps(json.loads(Path("a.json").read_text()) | changes))
    result = cli("play", "--continue", "a.json", *flags)
    assert (result.status, result.err.count("\n")) == (2, 1)
    assert message in result.err
    assert Path("a.json").read_text() == saved
    assert not Path("sprung").exists()


@pytest.mark.parametrize("flags", [("--continue", "a.json"), (*BEGIN[1:], "--save", "./a.json")])
def test_a_game_that_is_being_played_has_one_writer(cli, flags):
    first = Client(table_of("a.json", "drako"))
    first.move("draw")
    before = Path("a.json").read_text()
    result = cli("play", *flags, typed="1\n")
    assert (result.status, "another process is writing" in result.err) == (2, True)
    assert Path("a.json").read_text() == before
    assert cli("play", "--continue", "a.json", "--save", "b.json", typed="1\n").status == 0
    first.table.live.file.close()
    assert cli("play", "--continue", "a.json").status == 0
    assert sorted(path.name for path in Path().iterdir()) == ["a.json", "b.json"]


def test_a_game_whose_file_another_has_written_goes_on_in_a_new_one(tmp_path):
    client = Client(table_of(path := tmp_path / "a.json", "drako"))
    skirmish().save_replay(path)
    client.move("draw")
    assert Replay.load(path).game == "bang"
    assert Replay.load(tmp_path / "a-1.json").actions[0] == "draw"


def test_the_opponents_are_the_games_default_and_a_saved_game_keeps_its_own(cli):
    cli("play", "drako", "--save", "a.json")
    assert Replay.load("a.json").players == ["human", "neural_v3"]
    cli(*BEGIN, "--save", "b.json")
    cli("play", "--continue", "b.json", typed="1\n")
    assert Replay.load("b.json").players == ["random_v1", "human"]


def test_a_game_without_a_network_or_positions_is_played_and_judged(cli):
    out = cli("play", "leduc", "--seed", 1, "--save", "a.json", typed="hint\n" + "1\n" * 4).out
    assert ("Hint: " in out, "The pot: " in out) == (True, True)
    assert Replay.load("a.json").players == ["human", "random_v1"]
    for agent in ("search", "random"):
        found = cli("analyse", "a.json", "--after", 0, "--agent", agent, "--json").out
        assert {move["actions"][0] for move in json.loads(found)["moves"]} == {"call", "raise"}
    assert cli("replay", "a.json", "--review", "--seat", 0).status == 0
    for args, lack in [
        (("replay", "a.json", "--review"), "no value network in leduc"),
        (("analyse", "leduc"), "leduc has no positions"),
        (("play", "leduc", "--agents", "scripted"), "leduc has no script"),
    ]:
        result = cli(*args)
        assert (result.status, result.err.count("\n"), lack in result.err) == (2, 1, True)


def test_the_commands_that_are_offered_can_be_pasted(cli):
    out = cli(*BEGIN, "--save", "my game.json").out
    assert "tablesim replay 'my game.json' --review" in out
    assert "tablesim play --continue 'my game.json'" in out


@pytest.mark.parametrize(
    ("flag", "value", "message"),
    [
        ("--agents", "", "unknown agent ''"),
        ("--hint", SAMPLES / "bang-checkpoint.npz", "cannot play drako"),
    ],
)
def test_an_agent_that_cannot_play_is_refused_before_the_game_goes_on(cli, flag, value, message):
    cli(*BEGIN, "--save", "a.json")
    result = cli("play", "--continue", "a.json", flag, value)
    assert (result.status, result.out) == (2, "")
    assert message in result.err
