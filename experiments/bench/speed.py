"""Product and peer, timed in turn over several rounds."""

import importlib.metadata
import itertools
import os
import platform
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import NamedTuple

from simcore.game import Plain
from simcore.play.threads import check_threads
from tablesim import __version__
from tablesim.experiments.bench import networks, peers, workloads
from tablesim.experiments.bench.workloads import ITERATIONS, OPTIONS, Work, Workload
from tablesim.games import game_named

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
_TARGETS = (("bang", 5.5, 3.0, 1 / 15), ("drako", 13.0, 4.0, 1 / 100))


class Spread(NamedTuple):
    median: float
    low: float
    high: float

    @classmethod
    def of(cls, values: Sequence[float]) -> "Spread":
        return cls(statistics.median(values), min(values), max(values))


class Comparison(NamedTuple):
    part: str
    game: str
    ours: Callable[[], Workload]
    peer_name: str
    peer: Callable[[], Workload]
    target: float
    by: str = "decisions"
    """The field of `Work` whose rates make the ratio."""


@dataclass(frozen=True)
class Rates:
    """Per second. For search, a decision is an iteration."""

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
    target: float


def _comparisons() -> Iterator[Comparison]:
    for game, over_cpp, over_pgx, of_script in _TARGETS:
        runner, vector = partial(workloads.runner, game), partial(workloads.vector, game)
        many, few = partial(runner, games=100_000), partial(runner, games=10_000)
        yield Comparison(
            "runner", game, runner, "OpenSpiel crazy_eights", peers.openspiel_loop, over_cpp
        )
        yield Comparison("threads", game, partial(many, threads=2), "itself on 1 thread", many, 1.8)
        yield Comparison(
            "scripted", game, partial(runner, "scripted"), "random agents", runner, 1 / 3
        )
        neural, script = partial(runner, "neural_v2", games=200), partial(runner, "scripted_v1")
        yield Comparison("neural", game, neural, "scripted agents", script, of_script, by="games")
        yield Comparison("vector", game, vector, "Pgx leduc_holdem", peers.pgx_batch, over_pgx)
        compact = partial(vector, encoding="v1")
        yield Comparison("compact", game, compact, "Pgx leduc_holdem", peers.pgx_batch, 5.0)
        yield Comparison(
            "aec",
            game,
            partial(workloads.aec, game),
            "PettingZoo texas_holdem",
            peers.texas_holdem,
            22.0,
        )
        yield Comparison("scaling", game, many, "a tenth of the games", few, 10 / 11)
        yield Comparison(
            "scaling", game, partial(vector, 10_240, 20), "a tenth of the envs", vector, 10 / 11
        )
        for batch, label in ((1, "one row"), (networks.ROWS, f"{networks.ROWS:,} rows")):
            ours = partial(networks.scoring, networks.ours, game, batch)
            theirs = partial(networks.scoring, networks.onnx_runtime, game, batch)
            yield Comparison("network", game, ours, f"ONNX Runtime, {label}", theirs, 1.0)
    search = partial(workloads.searching, f"search:{ITERATIONS}:rollout=random")
    yield Comparison(
        "search", "drako", search, "OpenSpiel Python ISMCTS", peers.openspiel_ismcts, 50.0
    )


PARTS = tuple(dict.fromkeys(comparison.part for comparison in _comparisons()))


def _round(workload: Workload, seconds: float) -> Work:
    done = [workload()]
    while sum(work.seconds for work in done) < seconds:
        done.append(workload())
    return Work(*map(sum, zip(*done, strict=True)))


def _measure(comparison: Comparison, rounds: int, seconds: float) -> Measured:
    part, game, make_ours, peer_name, make_peer, target, by = comparison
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
        return Measured(part, game, ours, peer_name, None, None, target)
    ratios = [(getattr(a, by) / a.seconds) / (getattr(b, by) / b.seconds) for a, b in timed]
    return Measured(part, game, ours, peer_name, peer[0], Spread.of(ratios), target)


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
    commands |= {f"simulate {game}, warm": ["simulate", game, "--games", "1"] for game in OPTIONS}
    return {
        name: Spread.of([_time_command(arguments, {}) for _ in range(rounds + 1)][1:])
        for name, arguments in commands.items()
    }


def decision_times(rounds: int) -> dict[str, Spread]:
    """Seconds for a decision of `search_v2` at its default budget, over whole games of its own."""
    times = {}
    for game in OPTIONS:
        workload = workloads.thinking(game, "search_v2")
        done = [workload() for _ in range(rounds)]
        seconds = [work.seconds / work.decisions for work in done]
        times[f"a decision of search_v2, {game}"] = Spread.of(seconds)
    return times


def compile_times() -> dict[str, Spread]:
    times = {}
    for game, agents in itertools.product(OPTIONS, ([], ["--agents", "neural_v2"])):
        with tempfile.TemporaryDirectory() as cache:
            command = ["simulate", game, *agents]
            seconds = _time_command([*command, "--games", "1"], {"NUMBA_CACHE_DIR": cache})
        times[f"{' '.join(command)}, empty cache"] = Spread.of([seconds])
    return times


def machine() -> Plain:
    versions = {"tablesim": __version__, "python": platform.python_version()}
    versions |= {name: _version_of(name) for name in _LIBRARIES}
    return {
        "processor": _processor(),
        "cores": check_threads(None),
        "versions": versions,
        "state_bytes": {game: game_named(game).state_size for game in OPTIONS},
    }


def _version_of(library: str) -> str:
    try:
        return importlib.metadata.version(library)
    except importlib.metadata.PackageNotFoundError:
        return "missing"


def _processor() -> str:
    details = Path("/proc/cpuinfo")
    named = re.search(r"model name\s*: (.*)", details.read_text()) if details.exists() else None
    return named[1] if named else platform.processor() or platform.machine()
