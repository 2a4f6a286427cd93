"""How a report speaks: its language, its figures, and the names that stand for ids."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence

from rich.cells import cell_len, chop_cells

from simcore.display.language import Language, Words, printable
from simcore.game import Plain
from tablesim.experiments.reports.content import Unit, is_established, percent, points
from tablesim.experiments.reports.headings import HEADINGS

TOO_FEW, UNDECIDED = "too few games", "undecided"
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
        self.learn({TOO_FEW: (TOO_FEW, "局數太少")}, "note", "verdict")
        self.learn({UNDECIDED: (UNDECIDED, "無法判定")}, "verdict")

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
        return self(" ", "").join(filter(None, parts))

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
        """Of a difference of rates, without its sign."""
        return self("{n:.1f} percentage points", "{n:.1f}個百分點", n=100 * abs(difference))

    def figure(self, row: Plain, name: str, digits: int = 1) -> str:
        """A row's value and interval."""
        if not math.isfinite(row[name]):
            return self("an unknown amount", "未知")
        unit = Unit.of(name)
        write = {Unit.PERCENT: percent, Unit.POINTS: points}.get(unit, "{:.{}f}".format)
        value, low, high = (write(row[name + end], digits) for end in ("", "_low", "_high"))
        if unit == Unit.POINTS:
            value = self("{value} points", "{value}個百分點", value=value)
        return self("{value} ({span})", "{value}（{span}）", value=value, span=self.span(low, high))

    def effect(self, row: Plain, name: str, digits: int = 1) -> str:
        """Only an established one has its interval, which may miss zero by chance otherwise."""
        if is_established(row) or not math.isfinite(row[name]):
            return self.figure(row, name, digits)
        value = points(row[name], digits)
        return self("{value} points (within chance)", "{value}個百分點（在誤差內）", value=value)


def wrapped(text: str, cells: int) -> list[str]:
    """Not by `textwrap`, to which a Chinese character is no wider than a letter."""
    lines: list[str] = []
    for space, word in _UNBROKEN.findall(printable(text)):
        if lines and cell_len(lines[-1] + space + word) <= cells:
            lines[-1] += space + word
        else:
            lines += chop_cells(word, cells)
    return lines
