"""Real commands get Ctrl-C while they think."""

import contextlib
import os
import re
import signal
import subprocess
import sys
import time

import pytest

from tablesim.experiments import load_run
from tests.support import ROOT, tablesim

pytestmark = pytest.mark.extras
ENDLESS = "search_v1:1000000:rollout=random"
PATIENT = "from tablesim.cli import main, watchdog; watchdog._GRACE_SECONDS = 600; main.main()"
"""The command, which here must stop by itself."""
MINE = """
from tablesim.agents import compiled

@compiled(memory=1)
def stuck(observation, mask, memory, stream):
    while memory[0] >= 0:
        memory[0] = (memory[0] + 1) % 7
    return 0
"""


def interrupted(folder, start, line, cue):
    """The exit status, after Ctrl-C a second after the output has shown `cue`."""
    with (
        subprocess.Popen(
            [sys.executable, *start, *line.split()],
            cwd=folder,
            env=os.environ | {"PYTHONPATH": str(ROOT)},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
        ) as process,
        contextlib.ExitStack() as on_exit,
    ):
        on_exit.callback(process.kill)
        printed = b""
        while not re.search(cue, printed):
            more = process.stdout.read1()
            assert more, printed
            printed += more
        time.sleep(1)
        process.send_signal(signal.SIGINT)
        assert b"Traceback" not in process.communicate(timeout=60)[0]
        return process.returncode


@pytest.mark.parametrize(
    ("line", "cue"),
    [
        (f"simulate drako --agents {ENDLESS} --threads 2 --out run", b"games/s"),
        (f"arena drako --agents {ENDLESS} --against random --deals 2", b"games/s"),
        ("study study.toml", b"games/s"),
        (f"play drako --side dwarves --agents {ENDLESS}", b"Your seat"),
    ],
    ids=["simulate", "arena", "study", "play"],
)
def test_a_command_stops_in_the_middle_of_a_search(tmp_path, line, cue):
    (tmp_path / "study.toml").write_text(f'game = "drako"\nagents = "{ENDLESS}"')
    assert interrupted(tmp_path, ["-c", PATIENT], line, cue) == 130


def test_no_interrupted_game_is_stored(tmp_path):
    line = "simulate drako --agents search_v1:100:rollout=random --threads 2 --out"
    assert interrupted(tmp_path, ["-c", PATIENT], f"{line} cut", rb" [1-9][\d.]*/10") == 130
    kept = load_run(tmp_path / "cut").games
    tablesim(*line.split(), "whole", "--games", kept["game"].max() + 1, cwd=tmp_path)
    assert len(kept) > 0
    assert kept.equals(load_run(tmp_path / "whole").games[kept["game"]])


def test_code_that_never_looks_for_ctrl_c_is_ended(tmp_path):
    (tmp_path / "mine.py").write_text(MINE)
    line = "simulate drako --agents mine.py:stuck --threads 1"
    assert interrupted(tmp_path, ["-m", "tablesim"], line, b"games/s") == 130
