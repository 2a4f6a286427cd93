"""What is timed beside what. `COMPARISONS` in a game's `speed.py` lists its own."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from simcore.encoding import V0
from tablesim.experiments.bench import networks, peers, workloads
from tablesim.experiments.bench.workloads import Workload


class Comparison(NamedTuple):
    part: str
    game: str
    ours: Callable[[], Workload]
    peer_name: str
    peer: Callable[[], Workload]
    by: str = "decisions"
    """The field of `Work` whose rates make the ratio."""


def runner_beside(game: str, openspiel_game: str) -> Comparison:
    ours, peer = partial(workloads.runner, game), partial(peers.openspiel_loop, openspiel_game)
    return Comparison("runner", game, ours, f"OpenSpiel {openspiel_game}", peer)


def vector_beside_pgx(game: str, part: str = "vector", encoding: str = V0) -> Comparison:
    ours = partial(workloads.vector, game, encoding=encoding)
    return Comparison(part, game, ours, "Pgx leduc_holdem", peers.pgx_batch)


def usual(game: str, layers: networks.Layers) -> Iterator[Comparison]:
    """For a game with a script and a network."""
    run, step = partial(workloads.runner, game), partial(workloads.vector, game)
    many, few = partial(run, games=100_000), partial(run, games=10_000)
    yield runner_beside(game, "crazy_eights")
    yield Comparison("threads", game, partial(many, threads=2), "itself on 1 thread", many)
    script, network = partial(run, "scripted_v1"), partial(run, "neural_v3", games=200)
    yield Comparison("scripted", game, script, "random agents", run)
    yield Comparison("neural", game, network, "scripted agents", script, by="games")
    plain = partial(run, "neural_v3", threads=2, games=1000)
    yield Comparison("decisions", game, partial(plain, stores=True), "itself, not storing", plain)
    yield vector_beside_pgx(game)
    yield vector_beside_pgx(game, "compact", encoding="v1")
    aec = partial(workloads.aec, game)
    yield Comparison("aec", game, aec, "PettingZoo texas_holdem", peers.texas_holdem)
    yield Comparison("scaling", game, many, "a tenth of the games", few)
    wide = partial(step, 10_240, 20)
    yield Comparison("scaling", game, wide, "a tenth of the envs", step)
    for batch, label in ((1, "one row"), (networks.ROWS, f"{networks.ROWS:,} rows")):
        ours = partial(networks.scoring, networks.ours, layers, batch)
        theirs = partial(networks.scoring, networks.onnx_runtime, layers, batch)
        yield Comparison("network", game, ours, f"ONNX Runtime, {label}", theirs)
