"""A small network that says who is winning a game of BANG! between scripted players."""

from pathlib import Path

import numpy as np

from bangsim.state import State
from simcore.native import offset_of
from tablesim.agents.search.bang.network import Model, estimate
from tablesim.agents.search.estimator import Estimator

_MODEL_FILE = Path(__file__).with_name("model_v1.npz")
_HORIZON = 2


def estimator(file: Path = _MODEL_FILE) -> Estimator:
    with np.load(file) as layers:
        numbers = b"".join(layers[name].astype("=f4").tobytes() for name in Model.__annotations__)
    return Estimator(estimate, Model.from_buffer_copy(numbers), offset_of(State, "turn"), _HORIZON)
