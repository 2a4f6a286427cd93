"""`tablesim replay`."""

import json
from pathlib import Path

import pytest

from simcore.play.replay import Replay
from tablesim.experiments.runs.play.job import Job
from tests.support import SAMPLES
from tests.tablesim.viewer.support import HOSTILE, data_of, edited, skirmish


@pytest.fixture
def saved(tmp_path):
    return edited(skirmish(), tmp_path / "saved.json")


def assert_refused(result, message):
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert message in result.err


def test_it_prints_the_log(cli, saved):
    result = cli("replay", saved)
    assert result.status == 0
    assert "player_2's role is Cima.\n" in result.out
    assert result.out.endswith("player_1 draws Rob ♠K, Repair ♦Q.\n")
    assert cli("replay", saved, "--lang", "zh_tw").out.endswith("玩家1抽了[搶劫 ♠K]、[修理 ♦Q]。\n")


@pytest.mark.parametrize("seat", ["0", "player_0", "玩家0"])
def test_a_seat_reads_only_what_it_saw(cli, saved, seat):
    out = cli("replay", saved, "--seat", seat).out
    assert "player_2's role is hidden.\n" in out
    assert out.endswith("player_1 draws 2 cards.\n")


def test_verify_names_the_first_difference(cli, saved):
    assert cli("replay", saved, "--verify").status == 0
    log = Replay.load(saved).log
    dodge = next(index for index, event in enumerate(log) if event["event"] == "dodge")
    log[dodge]["event"], log[-1]["seat"] = "ghost_rises", 3
    result = cli("replay", edited(skirmish(), saved, log=log), "--verify")
    assert result.status == 1
    assert result.out.startswith(f'Different: event {dodge + 1} is {{"event": "ghost_rises"')


def test_verify_names_an_action_that_is_now_illegal(cli, saved):
    edited(skirmish(), saved, actions=["card:bang", "seat:2"])
    assert "action 2 is refused" in cli("replay", saved, "--verify").out


@pytest.mark.parametrize(
    ("game", "flags", "options"),
    [
        ("bang", ["--players", 4, "--set", "ruleset=full"], {"num_players": 4, "ruleset": "full"}),
        ("drako", [], {}),
    ],
)
def test_game_i_is_the_game_that_a_batch_played(cli, game, flags, options):
    run = ["--seed", 5, "--agents", "random", *flags]
    assert cli("replay", game, "--game", 17, *run, "--save", "a.json").status == 0
    replay, (row,) = Replay.load("a.json"), Job.of(game, "random", 5, options).play(17, 1)
    assert (replay.number, len(replay.actions)) == (17, row["decisions"])
    assert len([event for event in replay.log if event["event"] == "turn"]) == row["tally"]["turns"]


def test_game_i_of_a_stored_run(cli):
    """With no --agents, so the two commands must have the same default."""
    run = ["drako", "--seed", 5, "--set", "fury=false"]
    assert cli("simulate", *run, "--games", 4, "--threads", 1, "--out", "run").status == 0
    result = cli("replay", "run", "--game", 3)
    assert result.status == 0
    assert (
        result.out == cli("replay", *run, "--game", 3).out != cli("replay", *run, "--game", 2).out
    )


def test_game_i_of_a_studys_variant(cli):
    folder, options = SAMPLES / "study_v1", ["--agents", "random", "--set", "fury=false"]
    result = cli("replay", folder, "--variant", "random/fury=false", "--game", 3)
    assert result.status == 0
    assert result.out == cli("replay", "drako", *options, "--game", 3).out
    assert result.out != cli("replay", folder, "--variant", "random/fury=true", "--game", 3).out
    assert_refused(cli("replay", folder, "--game", 3), "random/fury=false")


@pytest.mark.parametrize(
    ("game", "views", "ending"), [("bang", 5, " win"), ("drako", 3, "The dragon wins")]
)
def test_the_samples_can_still_be_read(cli, game, views, ending):
    sample = SAMPLES / f"{game}-replay.json"
    assert ending in cli("replay", sample).out.splitlines()[-1]
    assert cli("replay", sample, "--html", "new/page.html").status == 0
    assert len(data_of(Path("new/page.html").read_text(encoding="utf-8"))["views"]) == views


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (lambda text: text[: len(text) // 2], "is cut off or is not JSON"),
        (lambda text: "", "is cut off or is not JSON"),
        (lambda text: json.dumps({"nbformat": 4}), "is not a tablesim replay"),
        (lambda text: "[1, 2]", "is not a tablesim replay"),
    ],
)
def test_cut_off_and_foreign_files_are_refused(cli, saved, content, message):
    saved.write_text(content(saved.read_text(encoding="utf-8")), encoding="utf-8")
    assert_refused(cli("replay", saved, "--html", "page.html"), message)
    assert not Path("page.html").exists()


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"version": 4}, "has format version 4"),
        ({"game": "chess"}, "unknown game 'chess'"),
        ({"seed": "x"}, "is damaged at seed"),
        ({"seats": []}, "is damaged at seats"),
        ({"game": "drako"}, "is damaged at seats"),
        ({"log": [{"event": "turn", "seat": 0}, {}]}, "is damaged at event 2"),
        ({"log": [{"event": ["draw"]}]}, "is damaged at event 1"),
        ({"log": [{"event": "draw", "seat": 0, "card": "ace:S5"}]}, "is damaged at event 1"),
        ({"log": [{"event": "turn", "seat": 0, "seen_by": 3}]}, "is damaged at event 1"),
    ],
)
def test_damage_is_named(cli, saved, changes, message):
    assert_refused(cli("replay", edited(skirmish(), saved, **changes)), message)


def test_control_characters_do_not_reach_the_terminal(cli, saved):
    event = {"event": "hurt", "seat": HOSTILE, "amount": HOSTILE}
    edited(skirmish(), saved, seats=[HOSTILE] * 4, log=lambda log: [*log, event])
    for flags in ([], ["--verify"], ["--seat", "nobody"]):
        result = cli("replay", saved, *flags)
        assert "<img" in result.out + result.err
        assert not set("\x1b\x9b\u202e") & set(result.out + result.err)


@pytest.mark.parametrize(
    ("args", "message"),
    [
        (["missing.json"], "cannot read the replay missing.json"),
        (["saved.json", "--seat", "4"], "allowed: player_0, player_1, player_2, player_3"),
        (["saved.json", "--lang", "fr"], "allowed: en, zh-TW"),
        (["saved.json", "--html", "./saved.json"], "would overwrite the replay"),
        (["saved.json", "--html", "saved.json/page.html"], "cannot write"),
        (["saved.json", "--seed", "3"], "go with a game's name"),
        (["saved.json", "--game", "3"], "needs a run's folder"),
        (["bang"], "needs --game NUMBER"),
        (["bang", "--game", "-1"], "the game number must be"),
        (["."], "give the number of a game"),
    ],
)
def test_a_mistake_is_one_line_and_loses_nothing(cli, saved, args, message):
    before = saved.read_bytes()
    assert_refused(cli("replay", *args), message)
    assert saved.read_bytes() == before


@pytest.mark.parametrize("flag", ["--html", "--save"])
def test_an_output_replaces_only_its_own_kind(cli, saved, flag):
    Path("notes").write_text("mine")
    assert_refused(cli("replay", saved, flag, "notes"), "notes exists and is not a replay")
    assert Path("notes").read_text() == "mine"
    assert [cli("replay", saved, flag, "out").status for _ in range(2)] == [0, 0]


def test_a_new_game_is_not_saved_over_an_old_one(cli, saved):
    before = saved.read_bytes()
    result = cli("play", "drako", "--agents", "random", "--hint", "random", "--save", saved)
    assert_refused(result, "exists; name another file, or go on with it by --continue")
    assert saved.read_bytes() == before


def test_save_overwrites_no_other_game(cli, tmp_path):
    command = ["replay", "drako", "--agents", "random", "--save", tmp_path / "game.json", "--game"]
    assert cli(*command, 0).status == cli(*command, 0).status == 0
    saved = (tmp_path / "game.json").read_bytes()
    assert_refused(cli(*command, 1), "holds another game")
    assert (tmp_path / "game.json").read_bytes() == saved
