"""What a study is asked: by a TOML file or a dict, by flags, and by the folder that it resumes."""

import re
import tomllib
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Self, TypeVar

from pydantic import BeforeValidator, Field, model_validator

from simcore.game import DECK, Game, Plain
from simcore.inputs.errors import InputError, folded, shown, whole_number
from simcore.inputs.files import read_text
from simcore.inputs.formats import STUDY_FILE
from simcore.inputs.schema import Schema, whole
from simcore.state import MAX_SEATS
from simcore.streams import MAX_SEED
from tablesim.agents.registry import is_built_in
from tablesim.games import default_agent, game_named

MAX_GAMES = 10**9
"""In a whole study."""
MAX_LINEUPS = 6
PILOT_GAMES = 500
"""Of each variant, to find how many games a `precision` needs."""
_SECTIONS = ("options", "grid", "ranges", "target", "variants")
_QUICK = {"games": 1000, "budget": 3000}
_QUICK_STRONGER_GAMES = 40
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


_Keys = Annotated[dict[str, Any], BeforeValidator(_folded_keys)]
_Lineups = Annotated[list[str], BeforeValidator(lineups)]


class Plan(Schema):
    seed: Annotated[int, whole(0, MAX_SEED)] = 0
    games: Annotated[int, whole(2, MAX_GAMES)] | None = None
    agents: Annotated[_Lineups, Field(min_length=1)] = []
    stronger: _Lineups | None = None
    stronger_games: Annotated[int, whole(2, MAX_GAMES)] | None = None
    _skill: bool = False
    _quick: bool = False
    _defaults: Plain = {}

    @property
    def skill(self) -> bool:
        return self._skill

    @property
    def quick(self) -> bool:
        return self._quick

    def with_defaults(self, game: Game | None = None, **values: Any) -> Self:
        """Fill in what was left open. A folder keeps these values, since defaults change."""
        values |= {"agents": [default_agent(game)]} if game else {}
        chosen = {key: value for key, value in values.items() if not getattr(self, key)}
        plan = self.model_copy(update=chosen)
        plan._defaults = self._defaults | chosen
        return plan

    def identity(self, begun: Plain) -> Plain:
        """What every study's manifest has. What an older one did not record may be anything."""
        stronger = {"agents": self.stronger, "games": self.stronger_games}
        found = {
            "seed": self.seed,
            "games": self.games,
            "stronger": stronger if self.stronger is not None or self.stronger_games else None,
            "skill": self.skill,
            "quick": self.quick,
            "defaults": begun.get("defaults", self._defaults),
        }
        return found | {key: begun[key] for key in found if key in begun.get("unrecorded", ())}


class BuiltinPlan(Plan):
    games: Annotated[int, whole(2, MAX_GAMES // 100)] | None = None
    stronger_games: Annotated[int, whole(2, MAX_GAMES // 100)] | None = None

    @model_validator(mode="after")
    def _one_agent(self) -> Self:
        if len(self.agents) > 1:
            raise InputError(f"a built-in study takes one agent, not {shown(self.agents)}")
        return self


class StudyPlan(Plan):
    """A comparison of variants."""

    game: Annotated[str, BeforeValidator(lambda name: game_named(name).id)]
    title: Annotated[str, Field(min_length=1, max_length=200)] | None = None
    precision: Annotated[float, _fraction(0.0001, 0.2)] | None = None
    options: _Keys = {}
    grid: _Keys = {}
    variants: dict[str, Any] = {}

    @model_validator(mode="after")
    def _one_of_each(self) -> Self:
        if self.games and self.precision:
            raise InputError("give games or precision, not both")
        if self.grid and self.variants:
            raise InputError("give a grid or named variants, not both")
        return self


class SearchPlan(StudyPlan):
    """A search through ranges or a grid, for the balance finder."""

    ranges: Annotated[_Keys, Field(min_length=1)] = {}
    target: _Keys
    tolerance: Annotated[float, _fraction(0.001, 0.5)] = 0.03
    players: Annotated[list[int], BeforeValidator(_sizes)] = []
    budget: Annotated[int, whole(1, MAX_GAMES)] | None = None
    max_changes: Annotated[int, whole(1, 40)] | None = None

    @model_validator(mode="after")
    def _one_space(self) -> Self:
        if self.grid and self.ranges:
            raise InputError("give a grid or ranges, not both")
        if self.variants:
            raise InputError("named variants are compared whole; a target needs a grid or ranges")
        return self


P = TypeVar("P", bound=Plan)


def resolved(plan: P, flags: Plain, begun: Plain) -> P:
    """Flags go before a file's keys, and those before the defaults that a folder was begun with."""
    asked, quick, sizes = plan.model_dump(exclude_unset=True), "quick" in flags, {}
    if quick or "games" in flags:
        asked.pop("precision", None)
    if quick and isinstance(plan, StudyPlan):
        known = [key for key in _QUICK if key in type(plan).model_fields]
        sizes = {key: min(asked.pop(key, None) or _QUICK[key], _QUICK[key]) for key in known}
        if (asked.get("stronger_games") or 0) > _QUICK_STRONGER_GAMES:
            del asked["stronger_games"]
    defaults = begun.get("defaults", {})
    if not isinstance(defaults, dict):
        raise InputError(f"the folder's manifest is damaged: its defaults are {shown(defaults)}")
    for key in ("agents", "stronger"):  # a folder never names code to run
        if not all(
            is_built_in(each) and "," not in each for each in lineups(defaults.get(key) or [])
        ):
            defaults = {name: value for name, value in defaults.items() if name != key}
    skill = "skill" in flags or "skill" in defaults
    has_other_size = "precision" in asked or begun.get("quick") != quick
    kept = type(plan).model_fields.keys() - (_QUICK.keys() if has_other_size else set())
    values = sizes | {key: value for key, value in defaults.items() if key in kept} | asked | flags
    plan = plan.parse({key: values[key] for key in values.keys() - {"skill", "quick"}}, "study")
    plan._skill, plan._quick = skill, quick
    return plan


def read_plan(source: Path | Mapping[str, Any]) -> StudyPlan:
    if isinstance(source, Mapping):
        return _parse(source, "study", Path())
    text = read_text(source, "the study file", max_megabytes=1)
    text = re.sub("[\xa0\u3000]", " ", text)  # the spaces of web pages and of Chinese keyboards
    try:
        given = tomllib.loads(_HEADER.sub(_quoted_header, _KEY.sub(_quoted, text)))
    except (ValueError, RecursionError) as error:
        raise InputError(f"{source} is not valid TOML: {error}") from None
    return _parse(given, f"{source}:", source.parent)


def _parse(given: Mapping[str, Any], what: str, folder: Path) -> StudyPlan:
    keys = _folded_keys(given)
    version = keys.pop("format_version", 1)  # a file without one stays format 1 for good
    keys = STUDY_FILE.upgraded(keys, version, what.removesuffix(":"))
    if DECK in keys and isinstance(options := _folded_keys(keys.get("options", {})), dict):
        if DECK in options:
            raise InputError(f"{what} {DECK} is given twice")
        keys["options"] = {DECK: keys.pop(DECK)} | options
    keys |= {name: _with_decks_in(folder, keys[name]) for name in _SECTIONS if name in keys}
    is_search = keys.keys() & (SearchPlan.model_fields.keys() - StudyPlan.model_fields.keys())
    return (SearchPlan if is_search else StudyPlan).parse(keys, what)


def _with_decks_in(folder: Path, table: Any, depth: int = 2) -> Any:
    """A deck's path is relative to the study file."""

    def beside(value: Any) -> Any:
        if isinstance(value, list):
            return [str(folder / each) if isinstance(each, str) else each for each in value]
        return str(folder / value) if isinstance(value, str) else value

    if not isinstance(table, Mapping) or not depth or folder == Path():
        return table
    return {
        key: beside(value)
        if folded(key).rpartition(".")[2] == DECK
        else _with_decks_in(folder, value, depth - 1)
        for key, value in table.items()
    }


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
