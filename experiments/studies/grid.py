"""From a plan's options and grid to its variants, and their names."""

import contextlib
import itertools
import json
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from simcore.game import Game, Plain
from simcore.inputs.errors import InputError, folded, known_id, shown
from simcore.inputs.plain import plain
from simcore.setup import Setup
from tablesim.experiments.reports.content import joined

MAX_VARIANTS = 1000
_LONGEST_LABEL = 24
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


def variants_of(game: Game, options: Plain, grid: Plain) -> tuple[list[Variant], Variant]:
    """Every point of the grid, and the baseline: the point that changes nothing, or the first.

    Options without a grid are one change.
    """
    settings = [_spelled(game, *setting) for setting in options.items()]
    base = game.with_settings({}, sorted(settings, key=_changes_an_entry))
    axes = _axes(game, grid)
    if not axes:
        return _one_change(Variant("changed", {}, Setup(game, base), dict(settings)))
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


def baseline_in_words(baseline: Variant, shared: Plain) -> str:
    if not baseline.point:
        table = f" with {_written(baseline.unnamed)}" if baseline.unnamed else ""
        return f"The baseline, named {baseline.name}, is the default game{table}."
    return f"The baseline is {baseline.name}{f', with {_written(shared)}' if shared else ''}."


def legend(variants: Sequence[Variant], shared: Plain) -> list[str]:
    """What the variants' names leave out."""
    lines = [f"Apart from the grid, every variant has {_written(shared)}."] if shared else []
    for variant in variants:
        for path, value in variant.unnamed.items():
            label = f"{path}={variant.point[path]}" if variant.point else variant.name
            lines.append(f"In {label}, {_written({path: value})}.")
    return list(dict.fromkeys(lines))


def short_names(variants: Sequence[Variant]) -> dict[str, str]:
    """`bang=24` for `card_counts.bang=24`, unless two axes would then have one name."""
    axes = [path.rpartition(".")[2] for path in variants[0].point]
    if not axes or len(set(axes)) < len(axes):
        return {}
    return {
        each.name: ",".join(map("{}={}".format, axes, each.point.values())) for each in variants
    }


def _written(settings: Plain) -> str:
    texts = {path: json.dumps(plain(value), ensure_ascii=False) for path, value in settings.items()}
    return joined([f"{path} = {text}" for path, text in texts.items()])


def _same_game(one: Setup, other: Setup) -> bool:
    """Also where one sets a value, such as a card's count, to what it is anyway."""
    return bytes(one.template) == bytes(other.template)


def _axes(game: Game, grid: Plain) -> dict[str, list[Any]]:
    axes: dict[str, list[Any]] = {}
    for given, values in _flat(grid):
        if not isinstance(values, list | tuple | range) or not 0 < len(values) <= MAX_VARIANTS:
            raise InputError(
                f"grid {given} needs a list of 1 to {MAX_VARIANTS} values, not {shown(values)}"
            )
        path, _ = _spelled(game, given, values[0])
        if path in axes:
            raise InputError(f"the grid has {path} twice")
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
    if dot:
        return f"{name}.{next(iter(game.options.with_ids(name, {key: value})))}", value
    return name, game.options.with_ids(name, value) if isinstance(value, Mapping) else value


def _variant(game: Game, base: Plain, choice: dict[str, tuple[int, Any]]) -> Variant:
    point = {path: _label(number, value) for path, (number, value) in choice.items()}
    name = ",".join(f"{path}={label}" for path, label in point.items())
    unnamed = {
        path: value for path, (number, value) in choice.items() if point[path] == f"#{number}"
    }
    try:
        options = game.with_settings(base, [(path, value) for path, (_, value) in choice.items()])
        return Variant(name, point, Setup(game, options), unnamed)
    except InputError as error:
        raise InputError(f"variant {name}: {error}") from None


def _label(number: int, value: Any) -> int | str:
    """A value that is too long to show is named by its place in the list."""
    if type(value) is int and abs(value) < 10**18:
        return value
    if isinstance(value, list | tuple) and all(isinstance(item, int | str) for item in value):
        value = "+".join(map(str, value)) or "none"
    text = folded(str(value))
    return f"#{number}" if isinstance(value, Mapping) or len(text) > _LONGEST_LABEL else text
