"""How a report speaks: its language, its figures, and the names that stand for ids."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from rich.cells import cell_len, chop_cells

from simcore.display.language import Language, Words, printable
from simcore.game import Plain
from tablesim.experiments.reports.content import Unit
from tablesim.experiments.reports.headings import HEADINGS, VERDICTS

HEADING = "heading"
"""In place of a column: the names of the columns themselves."""
_WORD = r"[（「]*(?:[^ \u2e80-\uffef]+|[^ ])[，。、；：？）」]*"
_UNBROKEN = re.compile(rf"( *)({_WORD}(?: = {_WORD})?)")
"""A word, or a Chinese character with the marks or the value that must stay beside it."""


class Wording:
    """Called with a text in English and in Chinese, it gives the one in its language."""

    def __init__(self, language: Language = Language.ENGLISH) -> None:
        self.language = language
        self._names: dict[str, dict[str, str]] = defaultdict(dict)
        self.learn(HEADINGS, HEADING)
        self.learn(VERDICTS, "note", "verdict")

    def __call__(self, *words: str, **values: object) -> str:
        return self.language.say(words, **values)

    def learn(self, names: Mapping[str, Words | str], *columns: str) -> None:
        """Names for the ids in these columns. They may be a user's, so they are no templates."""
        place = 0 if self.language is Language.ENGLISH else -1
        for column in columns:
            self._names[column] |= {
                id: name if isinstance(name, str) else name[place] for id, name in names.items()
            }

    def name(self, column: str, id: object) -> str:
        return self._names[column].get(str(id), str(id))

    def named(self, row: Plain, column: str) -> str:
        return self.name(column, row[column])

    def sentences(self, *parts: str) -> str:
        return self(" ", "").join(part[0].upper() + part[1:] for part in parts if part)

    def clauses(self, parts: Iterable[str]) -> str:
        return self("; ", "；").join(parts)

    def joined(self, items: Sequence[str]) -> str:
        if len(items) < 2:
            return "".join(items)
        most = self.language.join(items[:-1])
        return self("{most} and {last}", "{most}、{last}", most=most, last=items[-1])

    def pair(self, name: str, value: object) -> str:
        return self("{name}: {value}", "{name}：{value}", name=name, value=value)

    def span(self, low: str, high: str) -> str:
        return self("{low} to {high}", "{low}至{high}", low=low, high=high)

    def size(self, difference: float) -> str:
        """An upper limit for a difference of rates, so it is rounded up."""
        points = math.ceil(round(100 * difference, 6))
        return self("{n} point{s}", "{n}個百分點", n=points, s="s" * (points != 1))

    def rounded(self, row: Plain, name: str) -> str:
        """A row's rate or effect without its interval, and no finer than that allows."""
        half, value = _half_width(row, name), 100 * row[name]
        digits = int(half < 0.5 and abs(value) < 10)
        text = self._with_unit(
            name, _written(name, 5 * round(value / 5) if half > 5 else value, digits)
        )
        return self("about {text}", "約{text}", text=text) if half > 2 else text

    def figure(self, row: Plain, name: str) -> str:
        """A row's value with its interval."""
        value, low, high = with_interval(row, name)
        words = "{value} ({span})", "{value}（{span}）"
        return self(*words, value=self._with_unit(name, value), span=self.span(low, high))

    def _with_unit(self, name: str, text: str) -> str:
        words = "{text} point{s}", "{text}個百分點"
        is_points = Unit.of(name) == Unit.POINTS
        return self(*words, text=text, s="s" * (text[1:] != "1")) if is_points else text


def with_interval(row: Plain, name: str) -> list[str]:
    """The value and the ends of its interval, with as many digits as its width supports."""
    half = _half_width(row, name)
    digits = (half < 1) + (half < 0.1)
    return [_written(name, _scale(name) * row[name + end], digits) for end in ("", "_low", "_high")]


def exactly(name: str, value: float) -> str:
    """A value that has no interval."""
    return _written(name, _scale(name) * value, 1 + (Unit.of(name) == Unit.NUMBER))


def _scale(name: str) -> int:
    return 1 if Unit.of(name) == Unit.NUMBER else 100


def _half_width(row: Plain, name: str) -> float:
    return float(_scale(name) * (row[f"{name}_high"] - row[f"{name}_low"]) / 2)


def _written(name: str, value: float, digits: int) -> str:
    unit = Unit.of(name)
    is_signed = unit == Unit.POINTS or name.endswith("_gained")
    return f"{value:{'+' * is_signed}z,.{digits}f}" + "%" * (unit == Unit.PERCENT)


def wrapped(text: str, cells: int) -> list[str]:
    """Not by `textwrap`, to which a Chinese character is no wider than a letter."""
    lines: list[str] = []
    for space, word in _UNBROKEN.findall(printable(text)):
        if lines and cell_len(lines[-1] + space + word) <= cells:
            lines[-1] += space + word
        else:
            lines += chop_cells(word, cells)
    return lines
