"""Naming a layer's inputs. A checkpoint stores the names, so inputs may be added or moved later."""

import itertools
from collections.abc import Iterable
from typing import Any

from simcore.native import I64, Id, Record, rule
from tablesim.agents.neural.layers import Terms, add_term


class Feature(Record):
    """A table of inputs, of which one is set at a time."""

    first: I64
    levels: I64  # of its last axis


def labels(kinds: type[Id]) -> list[str]:
    """The ids, by number."""
    return [member.id for member in sorted(kinds)]


class Inputs:
    def __init__(self) -> None:
        self.names: list[str] = []

    def add(self, name: str, *axes: int | Iterable[Any]) -> Feature:
        """An axis is a list of labels, or a number of levels. With none it is one input."""
        cells = [list(range(axis) if isinstance(axis, int) else axis) for axis in axes]
        feature = Feature(first=len(self.names), levels=len(cells[-1]) if cells else 1)
        self.names += [":".join(map(str, (name, *cell))) for cell in itertools.product(*cells)]
        return feature


@rule
def input_of(feature: Feature, line: int, level: int) -> int:
    """`line` counts through the earlier axes. A level beyond the ends counts as that end."""
    return feature.first + line * feature.levels + max(0, min(level, feature.levels - 1))


@rule
def mark(terms: Terms, feature: Feature, level: int) -> None:
    add_term(terms, input_of(feature, 0, level), 1.0)


@rule
def mark_in(terms: Terms, feature: Feature, line: int, level: int) -> None:
    add_term(terms, input_of(feature, line, level), 1.0)


@rule
def measure(terms: Terms, feature: Feature, level: int, value: float) -> None:
    measure_in(terms, feature, 0, level, value)


@rule
def measure_in(terms: Terms, feature: Feature, line: int, level: int, value: float) -> None:
    """Give an input any value. Zero costs nothing."""
    if value != 0:
        add_term(terms, input_of(feature, line, level), value)
