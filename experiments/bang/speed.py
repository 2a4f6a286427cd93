"""What `tablesim bench` times of BANG!."""

import numpy as np

from tablesim.experiments.bench.comparisons import usual
from tablesim.experiments.bench.networks import ROWS, Layers

OPTIONS = {"ruleset": "full", "num_players": 7}
_POSITIVE = 0.28  # of the inputs, as in the network's own games with these options
LAYERS = Layers(
    "bang",
    ("policy.mix", "policy.query", "policy.score"),
    lambda rng, width: rng.random((ROWS, width), np.float32) - np.float32(1 - _POSITIVE),
)
COMPARISONS = list(usual("bang", LAYERS))
