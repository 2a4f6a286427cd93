"""A user's own study, from a TOML file or a dict, checked before any game is played."""

import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, model_validator

from simcore.inputs.errors import InputError, folded, shown, whole_number
from simcore.inputs.files import read_text
from simcore.inputs.formats import STUDY_FILE
from simcore.inputs.schema import Schema, whole
from simcore.state import MAX_SEATS
from simcore.streams import MAX_SEED
from tablesim.games import game_named

MAX_GAMES = 10**9
"""In a whole study."""
MAX_LINEUPS = 6
PILOT_GAMES = 500
"""Of each variant, to find how many games a `precision` needs."""
_SECTIONS = ("options", "grid", "ranges", "target")
_KEY = re.compile(r"""^([ \t]*)((?:[\w+.\-]|"[^"\\\n]*"|'[^'"\\\n]*')+)(?=[ \t]*=)""", re.MULTILINE)
_HEADER = re.compile(r"^([ \t]*\[)([\w.\-]+)(?=\][ \t]*(?:#.*)?$)", re.MULTILINE)


def lineups(given: Any) -> list[str]:
    specs = [given] if isinstance(given, str) else given
    if not isinstance(specs, list | tuple) or not all(isinstance(spec, str) for spec in specs):
        raise InputError(f'agents are a text like "scripted" or a list of them, not {shown(given)}')
    specs = [spec.strip() for spec in specs]
    if len(specs) > MAX_LINEUPS or len(set(specs)) < len(specs):
        raise InputError(f"give at most {MAX_LINEUPS} agents, each once, not {shown(given)}")
    return specs


def fraction(given: Any, low: float, high: float) -> float:
    """A number, or a text such as "50%"."""
    value = given
    if isinstance(given, str) and (match := re.fullmatch(r"(\d*\.?\d+) ?%", folded(given))):
        value = float(match[1]) / 100
    if isinstance(value, bool) or not isinstance(value, int | float) or not low <= value <= high:
        raise InputError(
            f'the value must be from {low:g} to {high:g}, or from "{100 * low:g}%" to '
            f'"{100 * high:g}%", not {shown(given)}'
        )
    return float(value)


def _fraction(low: float, high: float) -> BeforeValidator:
    return BeforeValidator(lambda given: fraction(given, low, high))


def _sizes(given: Any) -> list[int]:
    sizes = given if isinstance(given, list | tuple | range) else [given]
    return sorted({whole_number("a size of table", size, 1, MAX_SEATS) for size in sizes})


def _folded_keys(given: Any) -> Any:
    if not isinstance(given, Mapping):
        return given
    table = {folded(str(key)): value for key, value in given.items()}
    if len(table) < len(given):
        raise InputError(f"a key is given twice, in different letter case: {shown(list(given))}")
    return table


class Target(Schema):
    outcome: str
    rate: Annotated[float, _fraction(0, 1)]


_Keys = Annotated[dict[str, Any], BeforeValidator(_folded_keys)]
_Lineups = Annotated[list[str], BeforeValidator(lineups)]


class _Plan(Schema):
    game: Annotated[str, BeforeValidator(lambda name: game_named(name).id)]
    title: Annotated[str, Field(min_length=1, max_length=200)] | None = None
    seed: Annotated[int, whole(0, MAX_SEED)] = 0
    games: Annotated[int, whole(2, MAX_GAMES)] | None = None
    options: _Keys = {}
    stronger: _Lineups = ["search"]
    stronger_games: Annotated[int, whole(2, MAX_GAMES)] = 200


class SearchPlan(_Plan):
    """A search through ranges, for the balance finder."""

    agents: Annotated[_Lineups, Field(min_length=1, max_length=1)] = ["neural"]
    ranges: Annotated[_Keys, Field(min_length=1)]
    target: _Keys
    tolerance: Annotated[float, _fraction(0.001, 0.5)] = 0.03
    players: Annotated[list[int], BeforeValidator(_sizes)] = []
    budget: Annotated[int, whole(1, MAX_GAMES)] = 60_000
    max_changes: Annotated[int, whole(1, 40)] = 2


class StudyPlan(_Plan):
    """A comparison of all the variants of a grid."""

    agents: Annotated[_Lineups, Field(min_length=1)] = ["scripted", "random"]
    precision: Annotated[float, _fraction(0.0001, 0.2)] | None = None
    grid: _Keys = {}
    target: Annotated[Target, BeforeValidator(_folded_keys)] | None = None

    @model_validator(mode="after")
    def _one_size(self) -> Self:
        if self.games and self.precision:
            raise InputError("give games or precision, not both")
        return self


def read_plan(source: Path | Mapping[str, Any]) -> StudyPlan | SearchPlan:
    if isinstance(source, Mapping):
        return _parse(source, "study")
    text = read_text(source, "the study file", max_megabytes=1)
    text = re.sub("[\xa0\u3000]", " ", text)  # the spaces of web pages and of Chinese keyboards
    try:
        given = tomllib.loads(_HEADER.sub(_quoted_header, _KEY.sub(_quoted, text)))
    except (ValueError, RecursionError) as error:
        raise InputError(f"{source} is not valid TOML: {error}") from None
    return _parse(given, f"{source}:")


def _parse(given: Mapping[str, Any], what: str) -> StudyPlan | SearchPlan:
    keys = _folded_keys(given)
    version = keys.pop("format_version", 1)  # a file without one stays format 1 for good
    keys = STUDY_FILE.upgraded(keys, version, what.removesuffix(":"))
    if not (searching := keys.keys() & {"ranges", "budget", "max_changes", "tolerance"}):
        return StudyPlan.parse(keys, what)
    if "grid" in keys:
        raise InputError(f"{what} a grid is played whole, so it takes no {min(searching)}")
    return SearchPlan.parse(keys, what)


def _quoted(key: re.Match[str]) -> str:
    """Make one key of `dragon_deck.fly` or `card_counts.核彈運送`.

    TOML would read the first as a whole deck of one kind of card, and refuse the second.
    """
    parts = [part.strip("\"'") for part in key[2].split(".")]
    section = f"{parts.pop(0)}." if len(parts) > 1 and folded(parts[0]) in _SECTIONS else ""
    return f'{key[1]}{section}"{".".join(parts)}"'


def _quoted_header(header: re.Match[str]) -> str:
    """TOML would refuse `[options.new_cards.大補給]`."""
    parts = (part if part.isascii() else f'"{part}"' for part in header[2].split("."))
    return header[1] + ".".join(parts)
