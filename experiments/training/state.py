"""The file from which a run goes on: its settings, progress and curve, and its trainer's arrays."""

from typing import Any

import numpy as np
from pydantic import FiniteFloat, NonNegativeInt, TypeAdapter

from simcore.game import Plain
from tablesim.agents.neural.archive import Archive, Arrays
from tablesim.experiments.training.curve import Point


def grouped(arrays: Arrays) -> dict[str, Arrays]:
    """An array's name is `GROUP:NAME`."""
    groups: dict[str, Any] = {}
    for key, array in arrays.items():
        group, _, name = key.partition(":")
        groups.setdefault(group, {})[name] = array
    return groups


def checked(state: Archive) -> tuple[Plain, list[Point], float]:
    """Its progress, curve and CPU seconds. Raises a ValueError if a number in it is unfit."""
    progress = TypeAdapter(dict[str, NonNegativeInt]).validate_python(state.about["progress"])
    curve = TypeAdapter(list[Point]).validate_python(state.about["curve"])
    if not curve or not all(np.isfinite(array).all() for array in state.arrays.values()):
        raise ValueError("the curve is empty, or an array holds what is no number")
    return progress, curve, TypeAdapter(FiniteFloat).validate_python(state.about["cpu_seconds"])
