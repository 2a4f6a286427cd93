"""A checkpoint: named layers, the names of what they read and give, and how they were made."""

import dataclasses
import hashlib
from collections.abc import Mapping, Sequence
from enum import StrEnum, auto
from pathlib import Path
from typing import Any, Self, TypeVar

import numpy as np
import numpy.typing as npt
from pydantic import TypeAdapter

from simcore.game import Plain
from simcore.inputs.errors import InputError
from simcore.inputs.formats import CHECKPOINT
from simcore.native import Record
from simcore.play.lineup import aligned_rows
from tablesim.agents.neural.archive import Arrays, read_archive, write_archive
from tablesim.agents.neural.layers import MAX_WIDTH, Layer

R = TypeVar("R", bound=Record)
Floats = npt.NDArray[np.float32]
Names = Mapping[str, Sequence[str]]
"""By layer."""

VIEW = "view"
"""In place of an encoding: the network's inputs are made from a seat's view."""


class Architecture(StrEnum):
    ITEM_POLICY = auto()
    AFTERSTATE_VALUE = auto()
    TACTICAL_VALUE = auto()  # the same, with more inputs and with integers for weights
    SEAT_POLICY = auto()
    TACTICAL_POLICY = auto()  # the same, with more inputs, and it looks for a kill
    TURN_VALUE = auto()  # part of `search_v1`, and no agent by itself


class MisfitError(ValueError):
    """Arrays that compiled code, which checks no bounds, would misread."""


@dataclasses.dataclass(frozen=True)
class About:
    game: str
    architecture: Architecture
    encoding: str
    """The one whose observation it reads and whose actions it scores, or `VIEW`."""
    inputs: Names = dataclasses.field(default_factory=dict)
    outputs: Names = dataclasses.field(default_factory=dict)
    training: Plain = dataclasses.field(default_factory=dict)
    """How it was made: `command`, `steps` and so on."""


@dataclasses.dataclass(frozen=True)
class Checkpoint:
    about: About
    arrays: Arrays
    """A layer is `NAME.matrix`, which has a row for each input, and `NAME.bias`."""

    def save(self, path: Path) -> None:
        write_archive(path, CHECKPOINT, vars(self.about), self.arrays)

    @classmethod
    def load(cls, path: Path) -> Self:
        about, arrays = read_archive(path, CHECKPOINT)
        try:
            return cls(TypeAdapter(About).validate_python(about), arrays)
        except ValueError:
            raise InputError(f"{path} is damaged: it does not say what network it holds") from None

    def digest(self) -> str:
        """Of all that decides how it plays."""
        about = dataclasses.replace(self.about, training={})
        digest = hashlib.sha256(repr(about).encode())
        for name in sorted(self.arrays):
            digest.update(name.encode() + self.arrays[name].tobytes())
        return digest.hexdigest()[:16]

    def arranged(self, inputs: Names, outputs: Names) -> "Checkpoint":
        """With rows and columns in the order of these names. One that it lacks is all zeros."""
        arrays = dict(self.arrays)
        try:
            for layer, names in inputs.items():
                key, stored = f"{layer}.matrix", self.about.inputs[layer]
                arrays[key] = _arranged(arrays[key], stored, names, axis=0)
            for layer, names in outputs.items():
                for key in (f"{layer}.matrix", f"{layer}.bias"):
                    arrays[key] = _arranged(arrays[key], self.about.outputs[layer], names, axis=-1)
        except (KeyError, IndexError) as error:
            raise MisfitError from error
        return Checkpoint(dataclasses.replace(self.about, inputs=inputs, outputs=outputs), arrays)


def _arranged(array: Floats, stored: Sequence[str], wanted: Sequence[str], axis: int) -> Floats:
    places = {name: place for place, name in enumerate(stored)}
    if len(places) != array.shape[axis] or not places.keys() <= set(wanted):
        raise MisfitError
    if list(stored) == list(wanted):
        return array
    padded = np.insert(array, len(places), 0, axis)
    return padded.take([places.get(name, len(places)) for name in wanted], axis)


class Loader:
    """Makes checked `Layer`s of a checkpoint's arrays."""

    def __init__(self, checkpoint: Checkpoint) -> None:
        self._arrays = checkpoint.arrays
        self._kept: list[object] = []

    def array(self, name: str, dtype: Any, *shape: int | None) -> npt.NDArray[Any]:
        """A copy that begins on a cache line. None in `shape` stands for any length."""
        given = self._arrays.get(name)
        if given is None or given.dtype != dtype or given.ndim != len(shape) or not given.size:
            raise MisfitError
        if any(wanted not in (None, size) for wanted, size in zip(shape, given.shape, strict=True)):
            raise MisfitError
        if not np.isfinite(given).all():
            raise MisfitError
        copy: npt.NDArray[Any] = (
            aligned_rows(1, given.nbytes)[0, : given.nbytes].view(dtype).reshape(given.shape)
        )
        copy[...] = given
        self._kept.append(copy)
        return copy

    def layer(
        self,
        name: str,
        inputs: int | None,
        outputs: int | None = None,
        *,
        biases: int = 0,
        most: int = MAX_WIDTH,
    ) -> Layer:
        """It may have `most` outputs. With `biases`, the bias has that many rows."""
        matrix = self.array(f"{name}.matrix", np.float32, inputs, outputs)
        inputs, outputs = matrix.shape
        bias = self.array(f"{name}.bias", np.float32, *([biases] if biases else []), outputs)
        if outputs > most:
            raise MisfitError
        return Layer(
            matrix=matrix.ctypes.data, bias=bias.ctypes.data, inputs=inputs, outputs=outputs
        )

    def owned_by(self, record: R, *more: object) -> R:
        """The record, which holds only addresses, now keeps alive what lies at them."""
        vars(record)["keeps"] = self._kept, more
        return record
