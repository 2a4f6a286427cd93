"""Observations: records of bytes whose fields carry their own bounds and meaning.

The named layout, the Gymnasium bounds and the tables in the docs are all read from the record.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple, get_args

import numpy as np
import numpy.typing as npt

from simcore.native import Record, offset_of, size_of
from simcore.native.layout import ctype_of


@dataclass(frozen=True)
class FeatureInfo:
    """Annotates a field of an observation."""

    text: str
    high: int = 1


class Feature(NamedTuple):
    name: str  # such as `seats[2].life`
    where: slice
    high: int
    meaning: str


def features_of(kind: type[Record], prefix: str = "", start: int = 0) -> Iterator[Feature]:
    for field, annotation in kind.__annotations__.items():
        ctype, offset = ctype_of(annotation), start + offset_of(kind, field)
        info = next((note for note in get_args(annotation) if isinstance(note, FeatureInfo)), None)
        if info:
            where = slice(offset, offset + size_of(ctype))
            yield Feature(prefix + field, where, info.high, info.text)
        elif issubclass(ctype, Record):
            yield from features_of(ctype, f"{prefix}{field}.", offset)
        else:
            for index in range(ctype._length_):
                inner = offset + index * size_of(ctype._type_)
                yield from features_of(ctype._type_, f"{prefix}{field}[{index}].", inner)


def layout_of(kind: type[Record]) -> dict[str, slice]:
    return {feature.name: feature.where for feature in features_of(kind)}


def highs_of(kind: type[Record]) -> npt.NDArray[Any]:
    highs = np.zeros(size_of(kind), np.uint8)
    for feature in features_of(kind):
        highs[feature.where] = feature.high
    return highs
