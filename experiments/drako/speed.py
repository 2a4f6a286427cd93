"""What `tablesim bench` times of Drako."""

from tablesim.agents.drako.neural.features import Features
from tablesim.experiments.bench.comparisons import usual
from tablesim.experiments.bench.networks import ROWS, Layers

LAYERS = Layers(
    "drako",
    ("dragon.first", "dragon.second", "dragon.last"),
    lambda rng, width: rng.integers(width, size=(ROWS, len(Features().rows))),  # the most there are
)
COMPARISONS = list(usual("drako", LAYERS))
