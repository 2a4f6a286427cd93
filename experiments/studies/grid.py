"""From a plan's options, grid and named designs to its variants, and their names."""

import contextlib
import itertools
import json
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from simcore.game import DECK, Game, Plain
from simcore.inputs.errors import InputError, folded, known_id, shown
from simcore.setup import Setup
from tablesim.experiments.reports.wording import HEADING, Wording
from tablesim.experiments.studies.names import OptionNames

MAX_VARIANTS = 1000
_LONGEST_LABEL, _LONGEST_NAME = 24, 60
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


def variants_of(game: Game, options: Plain, grid: Plain) -> tuple[list[Variant], Variant]:
    """Every point of the grid, and the baseline: the point that changes nothing, or the first.

    Options without a grid are one change.
    """
    base, axes = with_options(game, options), axes_of(game, grid, "grid")
    if not axes:
        return _one_change(Variant("changed", {}, Setup(game, base), base))
    if (size := math.prod(map(len, axes.values()))) > MAX_VARIANTS:
        raise InputError(f"the grid has {shown(size)} variants; allowed: up to {MAX_VARIANTS}")
    choices = itertools.product(*(enumerate(values, 1) for values in axes.values()))
    variants = [_variant(game, base, dict(zip(axes, choice, strict=True))) for choice in choices]
    _check_distinct(variants)
    return variants, _unchanged(variants, base) or variants[0]


def _unchanged(variants: Sequence[Variant], base: Plain) -> Variant | None:
    with contextlib.suppress(InputError):  # the options may need the grid's to be complete
        usual = Setup(variants[0].setup.game, base)
        same = [each for each in variants if _same_game(each.setup, usual)]
        return min(same, key=lambda each: each.options != usual.options.plain(), default=None)
    return None


def designs_of(game: Game, options: Plain, designs: Plain) -> tuple[list[Variant], Variant]:
    """Each named design on top of the options, and the baseline, which has those alone."""
    base, tables = with_options(game, options), _undotted(designs, 1)
    if len(tables) > MAX_VARIANTS:
        raise InputError(f"there are {len(tables)} variants; allowed: up to {MAX_VARIANTS}")
    variants: list[Variant] = []
    for name, table in tables.items():
        if not isinstance(table, Mapping) or not 0 < len(name.strip()) <= _LONGEST_NAME:
            raise InputError(
                f"variants.{shown(name)} needs a name of 1 to {_LONGEST_NAME} characters and a "
                "table of options, as in [variants.short_hands]"
            )
        try:
            given = settings_of(game, dict(table))
            settings = [entry for setting in given for entry in _entries(game, *setting)]
            setup = Setup(game, game.with_settings(base, settings))
        except InputError as error:
            raise InputError(f"variant {shown(name)}: {error}") from None
        variants.append(Variant(name, {}, setup, dict(given)))
    _check_distinct(variants)
    usual = Variant("baseline" if "default" in tables else "default", {}, Setup(game, base))
    if same := _unchanged(variants, base):
        return variants, same
    if usual.name in tables:
        raise InputError("one of the variants default and baseline must change nothing")
    return [usual, *variants], usual


def _entries(game: Game, path: str, value: Any) -> Iterator[tuple[str, Any]]:
    """A design's table adds to that of the options, unless it is a whole deck."""
    if isinstance(value, Mapping) and path.count(".") < _DEEPEST - 1 and _has_entries(game, path):
        for key, inner in value.items():
            yield from _entries(game, f"{path}.{key}", inner)
    else:
        yield path, value


def _has_entries(game: Game, path: str) -> bool:
    """Whether what its table leaves out keeps its default."""
    with contextlib.suppress(InputError):
        return _same_game(Setup(game, {path.partition(".")[0]: {}}), Setup(game, {}))
    return False


def _check_distinct(variants: Sequence[Variant]) -> None:
    seen: dict[str, Variant] = {}
    for variant in variants:
        if (same := seen.setdefault(json.dumps(variant.options), variant)) is not variant:
            raise InputError(f"the study has the variant {same.name} twice")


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


def learn_variants(say: Wording, variants: Sequence[Variant], base: Plain) -> None:
    """A grid's variant is named by what it changes, if the grid has the game of `base` too."""
    game, usual = variants[0].setup.game, ("the default game", "預設規則")
    names, usual = OptionNames(say, game), ("the unchanged game", "未改動的規則") if base else usual
    changed = "the changed game", "改動後的規則"
    say.learn({"default": usual, "baseline": usual, "changed": changed}, "variant")
    same = _unchanged(variants, base)
    for each in (each for each in variants if each.point):
        point = {k: v for k, v in each.point.items() if not same or v != same.point[k]}
        say.learn({each.name: names.settings(point) or usual}, "variant")
    say.learn({path: names.option(path) for path in variants[0].point}, HEADING)


def legend(say: Wording, variants: Sequence[Variant]) -> list[str]:
    """What the variants' names leave out."""
    lines = []
    for variant in variants:
        names = OptionNames(say, variant.setup.game, variant.options)
        if variant.point:
            words = "{label} stands for {settings}.", "{label}代表{settings}。"
            lines += [
                say(*words, label=variant.point[path], settings=names.settings({path: value}))
                for path, value in variant.unnamed.items()
            ]
        elif variant.unnamed:
            name, settings = say.name("variant", variant.name), names.settings(variant.unnamed)
            words = "Here {name} has {settings}.", "這裡的{name}是{settings}。"
            if name == variant.name:
                words = "Here “{name}” has {settings}.", "這裡的「{name}」是{settings}。"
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
    name = known_id("option", given, [*game.options.model_fields, *[DECK] * (not dot)])
    if name == DECK:
        return name, value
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
