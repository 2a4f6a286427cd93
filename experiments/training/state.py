"""The file from which a run goes on: its settings, progress and curve, and its trainer's arrays."""

from typing import Any

import numpy as np
from pydantic import NonNegativeInt, TypeAdapter

from simcore.game import Plain
from simcore.inputs.formats import Format
from tablesim.agents.neural.archive import Archive, Arrays
from tablesim.agents.neural.checkpoint import item_policy_arrays
from tablesim.agents.registry import FIRST_VERSIONS
from tablesim.experiments.training.curve import Point
from tablesim.experiments.training.methods import PpoKnobs
from tablesim.experiments.training.settings import FLAGGED_KNOBS


def grouped(arrays: Arrays) -> dict[str, Arrays]:
    """An array's name is `GROUP:NAME`."""
    groups: dict[str, Any] = {}
    for key, array in arrays.items():
        group, _, name = key.partition(":")
        groups.setdefault(group, {})[name] = array
    return groups


def _from_version_1(old: Archive) -> Archive:
    """Then there was only PPO, and its other knobs had the values that are its defaults."""
    settings, progress, groups = old.about["settings"], old.about["progress"], grouped(old.arrays)
    progress["learning_updates"] = progress.pop("ppo_updates")
    updates = progress["imitation_updates"] + progress["learning_updates"]
    knobs = PpoKnobs().plain() | {knob: settings.pop(knob) for knob in FLAGGED_KNOBS}
    knobs["games"] = old.about["curve"][-1]["games"] // updates
    for prefix, network in (("", groups["actor"]), ("critic_", groups["critic"])):
        knobs[f"{prefix}hidden"] = len(network["mix.bias"])
        knobs[f"{prefix}code"] = len(network["item.bias"])
    del settings["observation_version"]
    settings |= {"method": "ppo", "from": None, "knobs": knobs}
    arrays = {
        f"{group}:{name}": array
        for group, parts in groups.items()
        for name, array in (
            item_policy_arrays(parts) if group.startswith("pool") else parts
        ).items()
    }
    return Archive(old.about | {"bare_names": FIRST_VERSIONS}, arrays)


FORMAT = Format("tablesim training state", [_from_version_1])


def checked(state: Archive) -> tuple[Plain, list[Point]]:
    """Its progress and its curve. Raises a ValueError if a number in it is unfit."""
    progress = TypeAdapter(dict[str, NonNegativeInt]).validate_python(state.about["progress"])
    curve = TypeAdapter(list[Point]).validate_python(state.about["curve"])
    if not curve or not all(np.isfinite(array).all() for array in state.arrays.values()):
        raise ValueError("the curve is empty, or an array holds what is no number")
    return progress, curve
