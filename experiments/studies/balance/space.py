"""The variants that a search may propose: a few options, each moved within its range or list."""

import contextlib
import itertools
import json
import warnings
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from simcore.game import Game, Plain
from simcore.inputs.errors import InputError, folded, shown
from simcore.setup import Setup
from tablesim.experiments.studies.grid import axes_of, label_of
from tablesim.experiments.studies.plan import SearchPlan

MAX_OPTIONS, MAX_VALUES, MAX_VARIANTS = 40, 400, 50_000
_LARGEST_USUAL = 100

Changes = tuple[tuple[int, int], ...]
"""A variant: for each option that it changes, the number of its `Knob` and of the new value."""


@dataclass(frozen=True)
class Knob:
    path: str
    usual: Any
    """None if it is none of the values that could be tried."""
    values: Sequence[Any]
    """All but the usual one."""

    @property
    def is_number(self) -> bool:
        return type(self.usual) is int

    def steps(self, index: int) -> int:
        """How far a value is from the usual one; a switch or a choice is one step."""
        return self.values[index] - self.usual if self.is_number else 1

    @property
    def ends(self) -> list[int]:
        """The values that tell most: a number's farthest in each direction, or every choice."""
        last = len(self.values) - 1
        if not self.is_number:
            return list(range(last + 1))
        return [0] * (self.steps(0) < 0) + [last] * (self.steps(last) > 0)


class Space:
    """`tables` are the options of each size of table. Making one checks every single change."""

    def __init__(self, game: Game, tables: Sequence[Plain], plan: SearchPlan) -> None:
        self._game, self._tables = game, tables
        self._is_valid: dict[Changes, bool] = {}
        self._what = "grid" if plan.grid else "ranges"
        axes = axes_of(game, plan.grid or plan.ranges, self._what)
        axes = {path: _values(path, given, is_range=not plan.grid) for path, given in axes.items()}
        if len(axes) > MAX_OPTIONS or sum(map(len, axes.values())) > MAX_VALUES:
            raise InputError(
                f"{self._what} may have up to {MAX_OPTIONS} options and {MAX_VALUES} values"
            )
        with warnings.catch_warnings(action="ignore"):  # of idle options, which are refused here
            knobs = [self._knob(path, values) for path, values in axes.items()]
        self.knobs = [knob for knob in knobs if knob.values]
        most = plan.max_changes or len(knobs)
        self.variants = list(itertools.islice(self._all(most), MAX_VARIANTS + 1))
        if len(self.variants) > MAX_VARIANTS:
            raise InputError(
                f"the ranges give more than {MAX_VARIANTS:,} variants; narrow them, or lower "
                "max_changes"
            )

    def _all(self, most: int) -> Iterator[Changes]:
        for size in range(min(most, len(self.knobs)) + 1):
            for knobs in itertools.combinations(range(len(self.knobs)), size):
                values = (range(len(self.knobs[knob].values)) for knob in knobs)
                for choice in itertools.product(*values):
                    yield tuple(zip(knobs, choice, strict=True))

    def _templates(self, settings: Plain) -> list[bytes]:
        changed = (self._game.with_settings(table, settings.items()) for table in self._tables)
        return [bytes(Setup(self._game, options).template) for options in changed]

    def _knob(self, path: str, values: list[Any]) -> Knob:
        """The usual value is found by trying, since an option need not spell its default out."""
        unchanged, usual = self._templates({}), None
        for value in values:
            try:
                usual = value if self._templates({path: value}) == unchanged else usual
            except InputError as error:
                raise InputError(f"{self._what} {path} = {shown(value)}: {error}") from None
        if self._what == "ranges" and all(
            self._templates({path: value}) == unchanged for value in values
        ):
            raise InputError(f"ranges {path} changes nothing in this game")
        if usual is None and all(type(value) is int for value in values):
            usual = next((n for n in range(_LARGEST_USUAL) if self._is_usual(path, n)), None)
        return Knob(path, usual, [value for value in values if value != usual])

    def _is_usual(self, path: str, value: int) -> bool:
        with contextlib.suppress(InputError):
            return self._templates({path: value}) == self._templates({})
        return False

    def is_valid(self, changes: Changes) -> bool:
        """Two changes may not fit together, as a large starting hand and a low hand limit."""
        if changes not in self._is_valid:
            self._is_valid[changes] = False
            with contextlib.suppress(InputError):
                self._is_valid[changes] = bool(self._templates(self.settings(changes)))
        return self._is_valid[changes]

    def settings(self, changes: Changes) -> Plain:
        return {self.knobs[knob].path: self.knobs[knob].values[index] for knob, index in changes}

    def steps(self, changes: Changes) -> int:
        return sum(abs(self.knobs[knob].steps(index)) for knob, index in changes)

    def cost(self, changes: Changes) -> float:
        """One more change costs more than any number of steps."""
        return len(changes) + self.steps(changes) / (self.steps(changes) + 4)

    def simpler(self, changes: Changes) -> list[Changes]:
        """Without one of its changes."""
        each = itertools.combinations(changes, len(changes) - 1) if changes else ()
        return list(filter(self.is_valid, each))

    def name(self, changes: Changes) -> str:
        labels = (label_of(index + 1, self.knobs[knob].values[index]) for knob, index in changes)
        return ",".join(map("{}={}".format, self.settings(changes), labels)) or "unchanged"

    @property
    def probes(self) -> list[Changes]:
        """The unchanged game, and each option alone at its ends."""
        knobs = enumerate(self.knobs)
        return [(), *(((number, index),) for number, knob in knobs for index in knob.ends)]


def _values(path: str, given: list[Any], *, is_range: bool) -> list[Any]:
    if not is_range:
        return sorted(given) if all(type(value) is int for value in given) else given
    if any(isinstance(value, float) for value in given):
        raise InputError(f"ranges {path} takes whole numbers, not {shown(given)}")
    if any(type(value) is int for value in given):
        if [type(end) for end in given] != [int, int] or not 0 <= given[1] - given[0] < MAX_VALUES:
            raise InputError(
                f"ranges {path} must be [lowest, highest], less than {MAX_VALUES} apart, "
                f"not {shown(given)}"
            )
        return list(range(given[0], given[1] + 1))
    values = [folded(value) if isinstance(value, str) else value for value in given]
    if len({json.dumps(value, default=str) for value in values}) < len(values):
        raise InputError(f"ranges {path} has a value twice")
    return values
