"""The command line: its output, and what it does with a user's mistakes."""

import io
import json
import shutil
import subprocess
import sys

import pytest

from tablesim import __version__
from tablesim.cli.main import main
from tablesim.experiments import simulate
from tablesim.experiments.bench import suite
from tests.support import ROOT, SAMPLES, python


@pytest.fixture
def run(monkeypatch, capsys, tmp_path):
    monkeypatch.chdir(tmp_path)

    def run(line):
        monkeypatch.setattr(sys, "argv", ["tablesim", *line.split()])
        with pytest.raises(SystemExit) as stop:
            main()
        return stop.value.code, *capsys.readouterr()

    return run


def test_simulate_prints_rates_length_and_the_nuke(run):
    status, printed, progress = run("simulate bang --games 200 --agents random")
    result = simulate("bang", games=200, agents="random")
    won, totals = result.outcomes["cima"], result.totals
    assert status == 0
    assert f"{won['low']:.2%} to {won['high']:.2%}" in printed
    assert f"{totals['turns'] / 200:.1f} turns" in printed
    assert f"{totals['nuke_checks']:,} checks, {totals['nuke_explosions']:,} explosions" in printed
    assert "200/200" in progress


def test_flags_reach_the_game(run):
    _, printed, _ = run(
        "simulate BANG --games 9 --seed 4 --first-game 2 --players 5 --agents random --json "
        "--set Ruleset=full --set card_counts.核彈運送=4 --set nuke_ranks=A,10 --set events=False"
    )
    options = {"card_counts": {"nuke": 4}, "nuke_ranks": ["A", 10], "events": False}
    expected = simulate(
        "bang",
        games=9,
        seed=4,
        first_game=2,
        num_players=5,
        agents="random",
        ruleset="full",
        **options,
    )
    assert json.loads(printed) | {"seconds": 0} == expected.to_dict() | {"seconds": 0}


def test_setting_one_card_of_a_drako_deck_keeps_the_others(run):
    _, printed, _ = run("simulate drako --games 1 --agents random --json --set dragon_deck.fly=1")
    deck = json.loads(printed)["options"]["dragon_deck"]
    assert (deck["fly"], sum(deck.values())) == (1, 34)


def test_arena_prints_roles_and_a_matchup_table(run):
    _, printed, _ = run("arena drako --agents random,scripted --deals 20")
    assert "scripted_v1 against random_v1: 40 games" in printed
    assert "in a field of the column's" in printed
    assert [line.split()[0] for line in printed.splitlines()[-3:]] == [
        "agent",
        "scripted_v1",
        "random_v1",
    ]
    _, printed, _ = run("arena drako --agents random --games 20 --json")
    assert set(json.loads(printed)["matchups"][0]["scores"]["dragon"]["difference"]) == {
        "estimate",
        "low",
        "high",
    }


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("simulat bang", "simulate"),
        ("simulate", "GAME"),
        ("simulate bnag", "did you mean 'bang'"),
        ("simulate bang --gams 5", "--games"),
        ("simulate bang --games many", "'--games'"),
        ("simulate bang --games -5", "games must be"),
        ("simulate bang --games 99999999999999999999", "games must be"),
        ("simulate bang --seed -1", "seed must be"),
        ("simulate bang --players 3", "from 4 to 8"),
        ("simulate drako --players 4", "unknown option 'num_players'"),
        ("simulate bang --threads 0", "threads must be"),
        ("simulate bang --agents=", "unknown agent ''"),
        ("simulate bang --agents scriptd", "did you mean 'scripted'"),
        ("simulate bang --agents scripted:x", "NAME=NUMBER"),
        ("simulate bang --agents missing.npz", "missing.npz"),
        ("simulate bang --set ruleset", "OPTION=VALUE"),
        ("simulate bang --set rulset=full", "did you mean 'ruleset'"),
        ("simulate bang --set ruleset=ful", "did you mean 'full'"),
        ("simulate bang --set bounty=", "bounty"),
        ("simulate bang --set bounty.x=1", "bounty"),
        ("simulate bang --set bounty=NaN", "bounty"),
        ("simulate bang --set card_counts.nuk=1", "did you mean 'nuke'"),
        ("simulate bang --set nuke_ranks=" + "[" * 5000, "nuke_ranks"),
        ("simulate bang --position nowhere.json", "cannot read the position"),
        ("simulate bang --position .", "cannot read the position"),
        ("simulate bang --players 5 --set Num_Players=7", "twice, as 5 and as 7"),
        ('simulate drako --set dragon_life={"legs":1,"legs":2}', "'legs' is given twice"),
        ("simulate drako --agents mine.py", "as in mine.py:my_agent"),
        ("simulate drako --out \udcff", "is not UTF-8"),
        ("train drako --also x", "--also needs"),
        ("train drako --out=", "out must be given as a path"),
        ("train drako --knob also_share=0.5", "none is given"),
        ("arena drako --agents scripted,dragon=random", "a role or a seat"),
        ("arena bang --agents scripted,Player_2=random", "a role or a seat"),
        ("arena bang", "--agents"),
        ("arena bang --agents random --deals 0", "deals must be"),
        ("arena bang --agents random --against nobody", "unknown agent"),
        ("bench --suite --verify", "choose one"),
        ("bench --only runer", "did you mean 'runner'"),
        ("bench --rounds 0", "rounds must be"),
        ("bench --suite --task drako-v9", "unknown task"),
    ],
    ids=lambda text: text[:50],
)
def test_a_mistake_is_one_line_and_status_2(run, line, message):
    status, printed, errors = run(line)
    assert (status, printed, errors.count("\n")) == (2, "", 1)
    assert message in errors


@pytest.mark.parametrize("line", ["simulate drako --position", "study", "analyse", "replay"])
def test_no_mistake_passes_a_control_character_to_the_terminal(run, line):
    status, _, errors = run(f"{line} no\x1b[2J.toml")
    assert (status, "\x1b" in errors, r"no\x1b[2J" in errors) == (2, False, True)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_position_file_is_read_as_people_save_it(run, tmp_path, encoding):
    position = {"seats": [{"role": "殖民地"}, {}, {}, {}]}
    text = json.dumps(position, indent=1, ensure_ascii=False).replace("\n", "\r\n")
    (tmp_path / "p.json").write_bytes(text.encode(encoding))
    _, printed, _ = run("simulate bang --games 5 --agents random --position p.json --json")
    expected = simulate("bang", games=5, agents="random", position=position)
    assert json.loads(printed)["digest"] == expected.digest


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (b"", "not JSON"),
        ("殖民地".encode("big5"), "not UTF-8"),
        (b"null", "null"),
        (b" " * 2**21, "1 MB"),
        (b'{"turn": 1, "turn": 2}', "twice"),
    ],
    ids=["empty", "big5", "null", "huge", "twice"],
)
def test_a_bad_position_file_is_refused(run, tmp_path, data, message):
    (tmp_path / "p.json").write_bytes(data)
    status, _, errors = run("simulate bang --position p.json")
    assert status == 2
    assert message in errors


def test_a_closed_pipe_ends_quietly():
    command = [
        sys.executable,
        "-m",
        "tablesim",
        "simulate",
        "drako",
        "--games=1",
        "--agents=random",
    ]
    with subprocess.Popen(command, cwd=ROOT, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as run:
        run.stdout.close()
        assert b"Error" not in run.stderr.read()


def test_help_loads_no_heavy_library():
    script = "import sys, tablesim.cli.main; print(*sys.modules)"
    loaded = set(python("-c", script).stdout.split())
    assert "typer" in loaded
    assert not loaded & {"numba", "numpy", "pydantic", "polars", "matplotlib", "pettingzoo"}


@pytest.mark.parametrize("stream", ["stdin", "stdout", "stderr"])
def test_a_stream_that_the_shell_closed_is_no_obstacle(run, monkeypatch, stream):
    with monkeypatch.context() as patch:
        patch.setattr(sys, stream, None)
        status, *_ = run(
            "play drako --agents random --hint random"
            if stream == "stdin"
            else "simulate drako --games 5 --agents random"
        )
        getattr(sys, stream).close()
    assert status == 0


def test_the_suite_gives_a_checkpoints_folder_the_tasks_of_its_game(run, tmp_path, monkeypatch):
    monkeypatch.setattr(suite, "TASKS", {n: t._replace(deals=2) for n, t in suite.TASKS.items()})
    (tmp_path / "first").mkdir()
    shutil.copy(SAMPLES / "drako-checkpoint.npz", tmp_path / "first" / "agent.npz")
    printed = json.loads(run("bench --suite --agent first --json")[1])
    assert [score["task"] for score in printed["scores"]] == [
        "drako-random-v1",
        "drako-scripted-v1",
    ]
    assert printed["tablesim"] == __version__


@pytest.mark.extras
def test_training_does_not_write_over_a_users_curve(run, tmp_path):
    (tmp_path / "curve.csv").write_text("mine")
    status, _, errors = run("train drako --steps 1 --out .")
    assert (status, "curve.csv would be lost" in errors) == (2, True)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]


@pytest.mark.parametrize(("lang", "sign"), [("en", "♠"), ("zh-TW", "的")])
def test_suits_and_chinese_are_printed_whatever_the_outputs_encoding(run, monkeypatch, lang, sign):
    output = io.TextIOWrapper(io.BytesIO(), encoding="cp1252")
    monkeypatch.setattr(sys, "stdout", output)
    assert run(f"replay bang --game 0 --agents random --lang {lang}")[0] == 0
    printed = output.buffer.getvalue().decode()
    assert sign in printed
    assert "\\u" not in printed


@pytest.mark.parametrize("flags", ["--suite --rounds 3", "--verify --rounds 3", "--threads 1"])
def test_an_idle_flag_of_the_bench_is_refused(run, monkeypatch, flags):
    for part in ("_suite", "_verify", "_speed"):
        monkeypatch.setattr(f"tablesim.cli.commands.bench.{part}", lambda *_: None)
    status, _, errors = run(f"bench {flags}")
    assert status == 2
    assert f"{flags.split()[-2]} does nothing" in errors


def test_an_idle_option_is_one_warning_and_the_games_are_played(run):
    status, printed, errors = run(
        "simulate bang --games 5 --agents random --set event_counts.titans=3"
    )
    assert status == 0
    assert simulate("bang", games=5, agents="random").digest in printed
    assert errors.count("tablesim: warning: the option event_counts does nothing") == 1


@pytest.mark.parametrize(
    "line",
    [
        "simulate drako",
        "arena drako --agents random",
        "exploit drako --agent random",
        "study drako",
    ],
)
def test_a_refused_command_claims_no_folder(run, tmp_path, line):
    assert run(f"{line} --threads 0 --out new")[0] == 2
    assert not (tmp_path / "new").exists()


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("arena drako --agents random", "a different run, made by another command;"),
        ("simulate drako --games 2 --agents random --decisions", "it was begun without"),
    ],
)
def test_a_folder_that_holds_something_else_says_what(run, line, message):
    run("simulate drako --games 2 --agents random --out old")
    status, _, errors = run(f"{line} --out old")
    assert status == 2
    assert message in errors
