"""The one value that describes a game. Envs, the runner, search and training know nothing else."""

import functools
import pkgutil
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

from simcore.encoding import V0, Encoding
from simcore.inputs.errors import InputError, folded, known_id, shown
from simcore.inputs.schema import OptionsSchema
from simcore.inputs.sheets import Sheet
from simcore.inputs.to_json import Plain as Plain
from simcore.log import Event
from simcore.native import Entry, Record, offset_of
from simcore.parts import part_in

if TYPE_CHECKING:
    from simcore.display.interface import Display

DECK = "deck"
"""Given like an option, it names a spreadsheet, and stands for the options that make that deck."""
_DEEPEST = 3  # as in new_cards.big_supply.name.en


@dataclass(frozen=True, eq=False)
class Game:
    id: str
    module: str
    """Where this value is defined, as `GAME`."""
    version: int
    """Raised by any change that alters seeded games."""
    roles: Sequence[str]
    outcomes: Sequence[str]
    encodings: Sequence[Encoding]

    options: type[OptionsSchema]
    table: type[Record]
    """Its fields begin with `core`, and end with `log` and `tally`, which are outside the state."""
    tally: type[Record]
    """What is counted in a game. It has at least `turns`."""

    deal: Entry
    """(table, key): turn a copy of a template into a game, which `step(table, NOBODY)` starts."""
    step: Entry
    """(table, action): play a legal action, and on to the next decision. The caller checks it."""
    view: Entry
    """(table, seat, out): copy the state, without what that seat cannot know."""
    resample: Entry
    """(view, key, out): fill the blanks of the decider's view at random."""

    template: Callable[[Any, Mapping[str, Any] | None], Any]
    """(options, position): a table that is yet to be dealt."""
    implied_options: Callable[[Any], Plain]
    """(position): the options that a position settles, such as the number of players."""
    agent_names: Callable[[Any], list[str]]
    position: Callable[[Any, Any], Plain]
    """(options, table or view): plain data, with None for what is hidden."""
    read_event: Callable[[Any, Any, Event], Plain]
    """(options, table, event): the event as plain data."""
    secret_keys: Sequence[str]
    """The keys of a plain event that only its witnesses see."""
    display_module: str
    """Where `display(options)` is defined."""
    shown: str = V0
    """The encoding that its envs show."""

    def display(self, options: OptionsSchema) -> "Display":
        """Imported on first use, so that playing games loads no text and no drawing."""
        display: Display = pkgutil.resolve_name(f"{self.display_module}:display")(options)
        return display

    @functools.cached_property
    def encoding(self) -> Encoding:
        return self.encoding_named(self.shown)

    def showing(self, encoding: object) -> "Game":
        """The same game, for envs that show another encoding."""
        name = self.encoding_named(encoding).name
        return self if name == self.shown else replace(self, shown=name)

    def encoding_named(self, name: object) -> Encoding:
        encodings = {encoding.name: encoding for encoding in self.encodings}
        return encodings[known_id(f"encoding of {self.id}", name, encodings)]

    @property
    def env_id(self) -> str:
        return f"{self.id}_v{self.version}"

    @property
    def state_size(self) -> int:
        return offset_of(self.table, "log")

    def part(self, path: str) -> Any:
        """An optional part of the game's own package, or None."""
        return part_in(self.module.partition(".")[0], path)

    @functools.cached_property
    def sheet(self) -> Sheet:
        sheet: Sheet | None = self.part("sheet:SHEET")
        if sheet is None:
            raise InputError(f"{self.id} has no deck that can be changed")
        return sheet

    def _with_deck(self, options: Mapping[str, Any]) -> Plain:
        others = {name: value for name, value in options.items() if name != DECK}
        return others if options.get(DECK) is None else self.sheet.applied(options[DECK], others)

    def parse_options(self, given: Mapping[str, Any], position: Any = None) -> Any:
        implied = {} if position is None else self.implied_options(position)
        return self.options.parse(self._with_deck({**implied, **given}), "option")

    def with_settings(
        self, options: Mapping[str, Any], settings: Iterable[tuple[str, Any]]
    ) -> Plain:
        """`options`, with some changed. `card_counts.nuke` changes one entry and keeps the rest."""
        fields, settings = self.options.model_fields, list(settings)
        wholes = {
            known_id("option", path, [*fields, DECK]): value
            for path, value in settings
            if "." not in path
        }
        replaced = self.sheet.options if DECK in wholes else ()
        changed = self._with_deck({k: v for k, v in options.items() if k not in replaced} | wholes)
        for path, value in (each for each in settings if "." in each[0]):
            given, *keys = path.split(".", _DEEPEST)
            name = known_id("option", given, fields)
            whole = changed.get(name, fields[name].default)
            if not isinstance(whole, Mapping | None) and whole != fields[name].default:
                raise InputError(f"{path} would replace {name} = {shown(whole)}; give one of them")
            changed[name] = _with_entry(whole, keys, value)
        return changed

    def seen_from(self, log: Sequence[Plain], seat: int) -> list[Plain]:
        """A plain log as one seat saw it: None stands for what it did not see."""
        seen = []
        for event in map(dict, log):
            if seat not in event.pop("seen_by", [seat]):
                event |= {key: None for key in self.secret_keys if key in event}
            seen.append(event)
        return seen

    def __reduce__(self) -> tuple[Any, ...]:
        return _game_in, (self.module, self.shown)


def _game_in(module: str, encoding: str) -> Game:
    game: Game = pkgutil.resolve_name(f"{module}:GAME")
    return game.showing(encoding)


def _with_entry(entries: Any, keys: Sequence[str], value: Any) -> Any:
    """`value` in the place that `keys` lead to, however the way there was spelled."""
    if not keys:
        return value
    entries, wanted = entries if isinstance(entries, Mapping) else {}, folded(keys[0])
    key = next((key for key in entries if folded(str(key)) == wanted), wanted)
    return {**entries, key: _with_entry(entries.get(key), keys[1:], value)}
