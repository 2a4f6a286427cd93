"""The languages, and text that is fit for a terminal."""

import json
from collections.abc import Sequence
from enum import Enum

from rich.cells import cell_len

from simcore.inputs.errors import folded, unknown

Words = tuple[str, ...]
"""One text in English, then in Traditional Chinese unless that is the same."""


class Language(Enum):
    ENGLISH = "en"
    CHINESE = "zh-TW"

    @classmethod
    def named(cls, tag: object) -> "Language":
        for language in cls:
            if isinstance(tag, str) and folded(tag).replace("_", "-") == folded(language.value):
                return language
        raise unknown("language", tag, [language.value for language in cls])

    def say(self, words: Words, /, **values: object) -> str:
        """Words without values are said as they stand, since a user's name may have braces."""
        text = words[0 if self is Language.ENGLISH else -1]
        said = text.format_map(values) if values else text
        if "!." in said:  # a name such as BANG! also ends its sentence
            for key in (key for key, value in values.items() if str(value).endswith("!")):
                said = (text := text.replace(f"{{{key}}}.", f"{{{key}}}")).format_map(values)
        return said

    def join(self, items: Sequence[str]) -> str:
        return self.say((", ", "、")).join(items)

    def join_cards(self, names: Sequence[str | None]) -> str:
        """None is a hidden card. Those are counted, after the others."""
        shown = [name for name in names if name]
        if hidden := len(names) - len(shown):
            counted = ("a card", "1張牌") if hidden == 1 else ("{count} cards", "{count}張牌")
            shown.append(self.say(counted, count=hidden))
        return self.join(shown)


def life_lost(amount: int, life: int, language: Language) -> str:
    """What follows "loses"."""
    words = ("{n} life, leaving {left}", "{n}格血量，剩{left}格")
    fatal = ("{n} life, which is fatal", "{n}格血量，足以致命")
    return language.say(words if amount < life else fatal, n=amount, left=life - amount)


def chance_text(chance: float) -> str:
    """Only what is certain reads as 0% or 100%."""
    return "<1%" if 0 < chance < 0.01 else ">99%" if 0.99 < chance < 1 - 1e-12 else f"{chance:.0%}"


def printable(text: str) -> str:
    """Text from a file, with control and direction characters written out as escapes."""
    if text.isprintable():
        return text
    return "".join(
        char if char.isprintable() or char == "\u3000" else ascii(char)[1:-1] for char in text
    )


def quoted(text: str) -> str:
    """Somebody's own words, which can neither close their quotation marks nor begin a line."""
    return printable(json.dumps(text, ensure_ascii=False))


def centred(text: str, cells: int) -> str:
    """A Chinese character fills two cells."""
    return text.center(cells - cell_len(text) + len(text))


def columns(rows: Sequence[Sequence[str]]) -> list[str]:
    """Rows of equally many cells, aligned to the left."""
    widths = [max(map(cell_len, column)) for column in zip(*rows, strict=True)]
    return [
        "  ".join(
            cell + " " * (width - cell_len(cell)) for cell, width in zip(row, widths, strict=True)
        ).rstrip()
        for row in rows
    ]
