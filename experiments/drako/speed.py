"""What `tablesim bench` times of Drako."""

from functools import partial

from tablesim.agents.drako.neural.features import Features
from tablesim.experiments.bench import peers, workloads
from tablesim.experiments.bench.comparisons import Comparison, usual
from tablesim.experiments.bench.networks import ROWS, Layers

LAYERS = Layers(
    "drako",
    ("dragon.first", "dragon.second", "dragon.last"),
    lambda rng, width: rng.integers(width, size=(ROWS, len(Features().rows))),  # the most there are
)
_OURS = partial(workloads.searching, "drako", f"search:{workloads.ITERATIONS}:rollout=random")
_THEIRS = partial(peers.openspiel_ismcts, "drako")
COMPARISONS = [
    *usual("drako", LAYERS, runner=13.0, vector=4.0, neural=1 / 100),
    Comparison("search", "drako", _OURS, "OpenSpiel Python ISMCTS", _THEIRS, 50.0),
]
