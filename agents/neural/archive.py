"""The files of weights: NumPy's .npz, with plain arrays and one JSON text. Nothing is unpickled."""

import json
import zipfile
from collections.abc import Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
import numpy.typing as npt

from simcore.game import Plain
from simcore.inputs.errors import InputError, shown
from simcore.inputs.files import replacing
from simcore.inputs.formats import Format, Packed

MAX_MEGABYTES = 64

Arrays = Mapping[str, npt.NDArray[Any]]


class Archive(NamedTuple):
    about: Plain
    arrays: Arrays


def write_archive(path: Path, kind: Format[Packed], about: Plain, arrays: Arrays) -> None:
    text = json.dumps({"format": kind.name, "version": kind.version, **about})
    entries: dict[str, Any] = {"about": np.array(text.encode()), **arrays}
    with replacing(path) as draft, draft.open("wb") as file:
        np.savez(file, **entries)


def read_archive(path: Path, kind: Format[Packed]) -> Archive:
    """What `write_archive` was given, in today's version. The archive's checksums reveal damage."""
    try:
        arrays = _unpack(path)
        about = json.loads(arrays.pop("about").item())
        if (found := about.pop("format")) != kind.name:
            raise InputError(f"{path} is {shown(found)}, not a {kind.name}")
        return Archive(*kind.upgraded((about, arrays), about.pop("version"), path))
    except InputError:
        raise
    except Exception as error:  # zipfile, zlib and NumPy each have their own
        if isinstance(error, OSError) and error.filename:
            raise InputError(f"cannot read the {kind.name} {path}: {error.strerror}") from None
        raise InputError(f"{path} is damaged, or is not a {kind.name}") from error


def _unpack(path: Path) -> dict[str, npt.NDArray[Any]]:
    with zipfile.ZipFile(path) as archive:
        if sum(entry.file_size for entry in archive.infolist()) > MAX_MEGABYTES * 2**20:
            raise InputError(f"{path} holds more than the limit of {MAX_MEGABYTES} MB")
        if archive.testzip():
            raise zipfile.BadZipFile
    with np.load(path, allow_pickle=False) as arrays:
        return dict(arrays)
