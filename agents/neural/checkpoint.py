"""Checkpoint files: NumPy's .npz, with plain arrays and one JSON text. Nothing is unpickled."""

import dataclasses
import json
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any, Self

import numpy as np
import numpy.typing as npt

from simcore.game import Game, Plain
from simcore.inputs.errors import InputError, shown
from simcore.inputs.files import replacing
from simcore.native import size_of
from tablesim.agents.neural.network import MAX_CODES, MAX_INPUTS, MAX_WIDTH, Weights

FORMAT = "tablesim checkpoint"
VERSION = 1
MAX_MEGABYTES = 64

Arrays = Mapping[str, npt.NDArray[Any]]


def write_archive(path: Path, kind: str, about: Plain, arrays: Arrays) -> None:
    text = json.dumps({"format": kind, "version": VERSION, **about})
    entries: dict[str, Any] = {"about": np.array(text), **arrays}
    with replacing(path) as draft, draft.open("wb") as file:
        np.savez(file, **entries)


def read_archive(path: Path, kind: str) -> tuple[Plain, Arrays]:
    """What `write_archive` was given. The archive's checksums reveal damage."""
    try:
        arrays = _unpack(path)
        about = json.loads(arrays.pop("about").item())
        found, version = about.pop("format"), about.pop("version")
    except InputError:
        raise
    except Exception as error:  # zipfile, zlib and NumPy each have their own
        if isinstance(error, OSError) and error.filename:
            raise InputError(f"cannot read the {kind} {path}: {error.strerror}") from None
        raise InputError(f"{path} is damaged, or is not a {kind}") from error
    if found != kind:
        raise InputError(f"{path} is {shown(found)}, not a {kind}")
    if version != VERSION:
        raise InputError(
            f"{path} has format version {shown(version)}, and this tablesim reads {VERSION}"
        )
    return about, arrays


def _unpack(path: Path) -> dict[str, npt.NDArray[Any]]:
    with zipfile.ZipFile(path) as archive:
        if sum(entry.file_size for entry in archive.infolist()) > MAX_MEGABYTES * 2**20:
            raise InputError(f"{path} holds more than the limit of {MAX_MEGABYTES} MB")
        if archive.testzip():
            raise zipfile.BadZipFile
    with np.load(path, allow_pickle=False) as arrays:
        return dict(arrays)


@dataclasses.dataclass(frozen=True)
class Checkpoint:
    game: str
    observation_version: int
    weights: Weights
    training: Plain = dataclasses.field(default_factory=dict)
    """How it was made: `command`, `steps` and so on."""

    def save(self, path: Path) -> None:
        about = {key: value for key, value in vars(self).items() if key != "weights"}
        write_archive(path, FORMAT, about, vars(self.weights))

    @classmethod
    def load(cls, path: Path) -> Self:
        about, arrays = read_archive(path, FORMAT)
        try:
            checkpoint = cls(**about, weights=Weights(**arrays))
            is_sound = _is_sound(checkpoint.weights)
        except (TypeError, ValueError):
            is_sound = False
        if not is_sound:
            raise InputError(f"{path} is damaged: its contents do not make a network")
        return checkpoint

    def check_fit(self, game: Game, name: str) -> None:
        """Compiled code checks no bounds, so this must pass before it plays."""
        if self.game != game.id:
            raise InputError(f"{name} was trained on {shown(self.game)} and cannot play {game.id}")
        if self.observation_version != 0:
            raise InputError(
                f"{name} was trained on version {shown(self.observation_version)} of {game.id}'s "
                f"observation, and this tablesim has version {0}; "
                "train it again"
            )
        weights, columns = self.weights, self.weights.columns
        if (
            not 0 <= columns.min() <= columns.max() < size_of(game.encoding.observation)
            or weights.head.shape[1] != game.encoding.num_actions + weights.item.shape[1]
            or not 0
            <= int(weights.item_action)
            <= game.encoding.num_actions - len(weights.item_columns)
        ):
            raise InputError(f"{name} is damaged: its network does not fit {game.id}")


def _is_sound(weights: Weights) -> bool:
    (table_size,), (items, item_size) = weights.table_columns.shape, weights.item_columns.shape
    (first, second), (_, code), (_, outputs) = (
        layer.shape for layer in (weights.mix, weights.item, weights.head)
    )
    indices = {
        "table_columns": (table_size,),
        "item_columns": (items, item_size),
        "item_action": (),
    }
    shapes = indices | {
        "table": (table_size, first),
        "table_bias": (first,),
        "item": (item_size, code),
        "item_bias": (items, code),
        "mix": (first, second),
        "mix_bias": (second,),
        "head": (second, outputs),
        "head_bias": (outputs,),
    }
    return (
        all(
            array.shape == shapes[name]
            and array.size > 0
            and array.dtype == (np.int32 if name in indices else np.float32)
            and array.flags.c_contiguous
            and np.isfinite(array).all()
            for name, array in vars(weights).items()
        )
        and len(weights.columns) <= MAX_INPUTS
        and items * code <= MAX_CODES
        and code <= first <= MAX_WIDTH
        and second <= MAX_WIDTH
    )
