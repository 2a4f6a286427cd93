"""What tests of several areas share."""

import os
import subprocess
import sys
from pathlib import Path

import pytest

from tablesim.games import GAMES

ROOT = Path(__file__).parent.parent
SAMPLES = ROOT / "tests" / "samples"
"""Files that a release wrote. Every later release must read them, so never write them again."""
PROCESSORS = {
    "generic": {"NUMBA_CPU_NAME": "generic"},
    "avx2": {"NUMBA_CPU_NAME": "haswell", "NUMBA_CPU_FEATURES": "+avx2,+bmi,+bmi2,+fma"},
}
"""Variables that make Numba compile for them."""

every_game = pytest.mark.parametrize("game", list(GAMES))
"""For a test of shared code that needs no script, network or position."""


def small_decks(**decks):
    """Drako's options for these whole decks, with 0 copies of each published card they lack."""
    from drakosim.content.cards import DRAGON_DECK, DWARF_DECK, spelled_as

    usual = {"dragon_deck": DRAGON_DECK, "dwarf_deck": DWARF_DECK}
    return {
        name: deck | {id: 0 for id in usual[name] if spelled_as(id, deck) not in deck}
        for name, deck in decks.items()
    }


def python(*args, cwd=None, env=None, **more):
    """Run Python on this checkout in a new process."""
    variables = os.environ | {"PYTHONPATH": str(ROOT), "PYTHONUTF8": "1"} | (env or {})
    command = [sys.executable, *map(str, args)]
    return subprocess.run(
        command, cwd=cwd, env=variables, capture_output=True, encoding="utf-8", **more
    )


def tablesim(*args, **more):
    return python("-m", "tablesim", *args, **more)


def finish(env, choose):
    """Play an env's game to its end; the rewards by agent."""
    rewards = {}
    for agent in env.agent_iter():
        _, rewards[agent], terminated, truncated, _ = env.last(observe=False)
        env.step(None if terminated or truncated else choose(env))
    return rewards
