"""From a plan's options and grid to its variants, and their names."""

import contextlib
import itertools
import json
import math
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from simcore.game import Game, Plain
from simcore.inputs.errors import InputError, folded, known_id, shown
from simcore.setup import Setup
from tablesim.experiments.reports.wording import HEADING, Wording
from tablesim.experiments.studies.names import option_name, settings_text

MAX_VARIANTS = 1000
_LONGEST_LABEL = 24
_DEEPEST = 3
_TABLE = ("num_players", "ruleset")


@dataclass(frozen=True)
class Variant:
    name: str
    point: dict[str, int | str]
    """Its value on each axis of the grid, for tables."""
    setup: Setup
    unnamed: Plain = field(default_factory=dict)
    """The settings that its name does not spell out."""

    @property
    def options(self) -> Plain:
        options: Plain = self.setup.options.plain()
        return options


def with_options(game: Game, options: Plain) -> Plain:
    """The game's options, from keys as people type them, dotted ones among them."""
    return game.with_settings({}, settings_of(game, options))


def settings_of(game: Game, options: Plain) -> list[tuple[str, Any]]:
    """Paths and values, in the order in which they take effect."""
    settings = [_spelled(game, *setting) for setting in options.items()]
    return sorted(settings, key=_changes_an_entry)


def spelled_agents(spec: str, name: str) -> str:
    """Built-in agents in lower case, however they were typed. A path keeps its own."""
    return spec.lower() if spec.lower() in (name, re.sub(r"_v\d+", "", name)) else spec


def variants_of(game: Game, options: Plain, grid: Plain) -> tuple[list[Variant], Variant]:
    """Every point of the grid, and the baseline: the point that changes nothing, or the first.

    Options without a grid are one change.
    """
    base, axes = with_options(game, options), axes_of(game, grid, "grid")
    if not axes:
        return _one_change(Variant("changed", {}, Setup(game, base), base))
    if (size := math.prod(map(len, axes.values()))) > MAX_VARIANTS:
        raise InputError(f"the grid has {shown(size)} variants; allowed: up to {MAX_VARIANTS}")
    variants: dict[str, Variant] = {}
    for choice in itertools.product(*(enumerate(values, 1) for values in axes.values())):
        variant = _variant(game, base, dict(zip(axes, choice, strict=True)))
        same = variants.setdefault(json.dumps(variant.options), variant)
        if same is not variant:
            raise InputError(f"the grid has the variant {same.name} twice")
    baseline = None
    with contextlib.suppress(InputError):  # the options may need the grid's to be complete
        unchanged = Setup(game, base)
        same_games = (each for each in variants.values() if _same_game(each.setup, unchanged))
        baseline = variants.get(json.dumps(unchanged.options.plain())) or next(same_games, None)
    return list(variants.values()), baseline or next(iter(variants.values()))


def _one_change(changed: Variant) -> tuple[list[Variant], Variant]:
    """It is compared with the default game at its own table, unless the table is all it changes."""
    game, options = changed.setup.game, changed.options
    default = Variant("default", {}, Setup(game, {}))
    table = {key: options[key] for key in _TABLE if options.get(key) != default.options.get(key)}
    baseline = Variant("default", {}, Setup(game, table), table)
    if baseline.options == options:
        baseline = default
    if _same_game(default.setup, changed.setup):
        return [default], default
    return [baseline, changed], baseline


def learn_variants(say: Wording, variants: Sequence[Variant]) -> None:
    usual, changed = ("the default game", "預設規則"), ("the changed game", "改動後的規則")
    say.learn({"default": usual, "baseline": usual, "changed": changed}, "variant")
    say.learn(
        {each.name: settings_text(say, each.point) for each in variants if each.point}, "variant"
    )
    say.learn({path: option_name(say, path) for path in variants[0].point}, HEADING)


def legend(say: Wording, variants: Sequence[Variant]) -> list[str]:
    """What the variants' names leave out."""
    lines = []
    for variant in variants:
        if variant.point:
            words = "{label} stands for {settings}.", "{label}代表{settings}。"
            lines += [
                say(*words, label=variant.point[path], settings=settings_text(say, {path: value}))
                for path, value in variant.unnamed.items()
            ]
        elif variant.unnamed:
            name, settings = say.name("variant", variant.name), settings_text(say, variant.unnamed)
            words = "Here {name} has {settings}.", "這裡的{name}是{settings}。"
            lines.append(say(*words, name=name, settings=settings))
    return list(dict.fromkeys(lines))


def _same_game(one: Setup, other: Setup) -> bool:
    """Also where one sets a value, such as a card's count, to what it is anyway."""
    return bytes(one.template) == bytes(other.template)


def axes_of(game: Game, grid: Plain, what: str) -> dict[str, list[Any]]:
    axes: dict[str, list[Any]] = {}
    for given, values in _flat(grid):
        if not isinstance(values, list | tuple | range) or not 0 < len(values) <= MAX_VARIANTS:
            raise InputError(
                f"{what} {given} needs a list of 1 to {MAX_VARIANTS} values, not {shown(values)}"
            )
        path, _ = _spelled(game, given, values[0])
        if path in axes:
            raise InputError(f"{what} has {path} twice")
        axes[path] = [_spelled(game, given, value)[1] for value in values]
    return dict(sorted(axes.items(), key=_changes_an_entry))


def _changes_an_entry(setting: tuple[str, Any]) -> bool:
    """Such a setting must follow one that gives the whole option."""
    return "." in setting[0]


def _flat(grid: Plain) -> Iterator[tuple[str, Any]]:
    for name, values in grid.items():
        if isinstance(values, Mapping):
            yield from ((f"{name}.{key}", inner) for key, inner in _flat(dict(values)))
        else:
            yield name, values


def _spelled(game: Game, path: str, value: Any) -> tuple[str, Any]:
    """A setting with ids in place of other names, so that two spellings meet as one."""
    given, dot, key = path.partition(".")
    name = known_id("option", given, game.options.model_fields)
    value = _undotted(value, _DEEPEST)
    if dot:
        return f"{name}.{next(iter(game.options.with_ids(name, {key: value})))}", value
    return name, game.options.with_ids(name, value) if isinstance(value, Mapping) else value


def _undotted(value: Any, depth: int) -> Any:
    """A file's dotted keys come as one key each, also within a table, as `name.en` does."""
    if not isinstance(value, Mapping) or depth == 0:
        return value
    table: dict[Any, Any] = {key: inner for key, inner in value.items() if "." not in str(key)}
    for path in [key for key in value if key not in table]:
        head, _, rest = str(path).partition(".")
        if not isinstance(entries := table.get(head, {}), Mapping):
            raise InputError(f"{shown(head)} is given twice, also as {shown(path)}")
        table[head] = {**entries, rest: value[path]}
    return {key: _undotted(inner, depth - 1) for key, inner in table.items()}


def _variant(game: Game, base: Plain, choice: dict[str, tuple[int, Any]]) -> Variant:
    point = {path: label_of(number, value) for path, (number, value) in choice.items()}
    name = ",".join(f"{path}={label}" for path, label in point.items())
    unnamed = {
        path: value for path, (number, value) in choice.items() if point[path] == f"#{number}"
    }
    try:
        options = game.with_settings(base, [(path, value) for path, (_, value) in choice.items()])
        return Variant(name, point, Setup(game, options), unnamed)
    except InputError as error:
        raise InputError(f"variant {name}: {error}") from None


def label_of(number: int, value: Any) -> int | str:
    """A value that is too long to show is named by its place in the list."""
    if type(value) is int and abs(value) < 10**18:
        return value
    if isinstance(value, list | tuple) and all(isinstance(item, int | str) for item in value):
        value = "+".join(map(str, value)) or "none"
    text = folded(str(value))
    return f"#{number}" if isinstance(value, Mapping) or len(text) > _LONGEST_LABEL else text
