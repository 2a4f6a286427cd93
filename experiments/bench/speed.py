"""Product and peer, timed in turn over several rounds."""

import importlib.metadata
import itertools
import os
import platform
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from simcore.game import Plain
from simcore.machine import processor_name
from simcore.play.threads import check_threads
from tablesim import __version__
from tablesim.experiments.bench import workloads
from tablesim.experiments.bench.comparisons import Comparison
from tablesim.experiments.bench.workloads import Work, Workload
from tablesim.games import GAMES, game_named, own_part

_LIBRARIES = (
    "numba",
    "numpy",
    "pettingzoo",
    "gymnasium",
    "open_spiel",
    "pgx",
    "jax",
    "onnxruntime",
)


class Spread(NamedTuple):
    median: float
    low: float
    high: float

    @classmethod
    def of(cls, values: Sequence[float]) -> "Spread":
        return cls(statistics.median(values), min(values), max(values))


@dataclass(frozen=True)
class Rates:
    """Per second."""

    decisions: Spread
    games: Spread

    @classmethod
    def of(cls, rounds: Sequence[Work]) -> "Rates":
        decisions = Spread.of([work.decisions / work.seconds for work in rounds])
        return cls(decisions, Spread.of([work.games / work.seconds for work in rounds]))


@dataclass(frozen=True)
class Measured:
    part: str
    game: str
    ours: Rates
    peer_name: str
    peer: Rates | None
    """None if its library is missing."""
    ratio: Spread | None


def _comparisons() -> Iterator[Comparison]:
    for game in map(game_named, GAMES):
        yield from own_part(game, "experiments.speed:COMPARISONS") or ()


def _games_with(part: str) -> list[str]:
    return [each.game for each in _comparisons() if each.part == part]


PARTS = tuple(dict.fromkeys(comparison.part for comparison in _comparisons()))


def _round(workload: Workload, seconds: float) -> Work:
    done = [workload()]
    while sum(work.seconds for work in done) < seconds:
        done.append(workload())
    return Work(*map(sum, zip(*done, strict=True)))


def _measure(comparison: Comparison, rounds: int, seconds: float) -> Measured:
    part, game, make_ours, peer_name, make_peer, by = comparison
    contenders = [make_ours()]
    try:
        contenders.append(make_peer())
    except ImportError:
        peer_name += " (missing)"
    for workload in contenders:
        workload()  # compiles
    timed = [[_round(workload, seconds) for workload in contenders] for _ in range(rounds)]
    ours, *peer = map(Rates.of, zip(*timed, strict=True))
    if not peer:
        return Measured(part, game, ours, peer_name, None, None)
    ratios = [(getattr(a, by) / a.seconds) / (getattr(b, by) / b.seconds) for a, b in timed]
    return Measured(part, game, ours, peer_name, peer[0], Spread.of(ratios))


def compare(parts: Sequence[str], rounds: int, seconds: float) -> Iterator[Measured]:
    for part in parts:
        for comparison in _comparisons():
            if comparison.part == part:
                yield _measure(comparison, rounds, seconds)


def _time_command(arguments: Sequence[str], variables: Mapping[str, str]) -> float:
    command, began = [sys.executable, "-m", "tablesim", *arguments], time.perf_counter()
    subprocess.run(command, env={**os.environ, **variables}, check=True, capture_output=True)
    return time.perf_counter() - began


def start_times(rounds: int) -> dict[str, Spread]:
    """Seconds from the command to its exit, with one game to play."""
    commands = {"--help": ["--help"]}
    for game in _games_with("neural"):
        commands[f"simulate {game}, warm"] = ["simulate", game, "--games", "1"]
    return {
        name: Spread.of([_time_command(arguments, {}) for _ in range(rounds + 1)][1:])
        for name, arguments in commands.items()
    }


def decision_times(rounds: int) -> dict[str, Spread]:
    """Seconds for a decision of `search_v3` at its default budget, over whole games of its own."""
    times = {}
    for game in _games_with("neural"):
        workload = workloads.thinking(game, "search_v3")
        done = [workload() for _ in range(rounds)]
        seconds = [work.seconds / work.decisions for work in done]
        times[f"a decision of search_v3, {game}"] = Spread.of(seconds)
    return times


def compile_times() -> dict[str, Spread]:
    times = {}
    for game, agents in itertools.product(_games_with("neural"), ("scripted_v1", "neural_v3")):
        with tempfile.TemporaryDirectory() as cache:
            command = ["simulate", game, "--agents", agents]
            seconds = _time_command([*command, "--games", "1"], {"NUMBA_CACHE_DIR": cache})
        times[f"{' '.join(command)}, empty cache"] = Spread.of([seconds])
    return times


def machine() -> Plain:
    versions = {"tablesim": __version__, "python": platform.python_version()}
    versions |= {name: _version_of(name) for name in _LIBRARIES}
    return {
        "processor": processor_name(),
        "cores": check_threads(None),
        "versions": versions,
        "state_bytes": {game: game_named(game).state_size for game in GAMES},
    }


def _version_of(library: str) -> str:
    try:
        return importlib.metadata.version(library)
    except importlib.metadata.PackageNotFoundError:
        return "missing"
