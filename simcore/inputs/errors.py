"""How a user's mistake is reported: one line that names it and what is allowed."""

import difflib
import operator
import reprlib
import unicodedata
from collections.abc import Collection, Mapping
from typing import Any

_MOST_LISTED = 45
_brief = reprlib.Repr()
_brief.maxstring = _brief.maxother = 60


class InputError(ValueError):
    """A bad option, seed, agent, position, action or file. Nothing has been changed."""


def shown(value: object) -> str:
    """A value as an error quotes it: short, and on one line."""
    if isinstance(value, int) and value.bit_length() > 200:
        return "a huge number"
    return " ".join(_brief.repr(value).split())


def listed(names: Collection[str]) -> str:
    return ", ".join(list(names)[:_MOST_LISTED]) + (", ..." if len(names) > _MOST_LISTED else "")


def near_miss(name: object, choices: Collection[str]) -> str | None:
    close = difflib.get_close_matches(name[:100], choices, n=1) if isinstance(name, str) else []
    return close[0] if close else None


def unknown(what: str, name: object, choices: Collection[str]) -> InputError:
    close = near_miss(name, choices)
    hint = f" (did you mean {close!r}?)" if close else ""
    return InputError(f"unknown {what} {shown(name)}{hint}; allowed: {listed(choices)}")


def folded(name: str) -> str:
    """A name without the differences that typing makes: case, width and stray spaces."""
    return unicodedata.normalize("NFKC", name).strip().casefold()


def known_id(
    what: str, name: object, ids: Collection[str], aliases: Mapping[str, str] | None = None
) -> str:
    """The id that `name` stands for. `aliases` maps other names to ids."""
    if isinstance(name, str):
        wanted = folded(name)
        if wanted in ids:
            return wanted
        for alias, id in (aliases or {}).items():
            if folded(alias) == wanted:
                return id
    raise unknown(what, name, ids)


def whole_number(what: str, value: Any, low: int, high: int) -> int:
    if not isinstance(value, bool):
        try:
            if low <= (number := operator.index(value)) <= high:
                return number
        except TypeError:
            pass
    raise InputError(f"{what} must be a whole number from {low} to {high}, not {shown(value)}")
