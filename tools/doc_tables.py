"""Write the tables of docs/bang.md, docs/drako.md and docs/training.md from the code.

    python -m tools.doc_tables

A table stands between `<!-- table: NAME -->` and `<!-- end -->`.
"""

import json
import re
from collections.abc import Iterable, Mapping, Sequence
from itertools import groupby, zip_longest
from pathlib import Path

from bangsim.content import abilities, ability_types, characters, names
from bangsim.content.cards import CARD_SPECS, Border
from bangsim.content.event_cards import EVENT_SPECS
from bangsim.display import help as bang_help
from bangsim.display.ability_text import row_text
from bangsim.game import GAME as BANG
from drakosim.content.cards import DRAGON_DECK, DWARF_DECK, SYMBOLS_OF
from drakosim.content.names import SYMBOL_NAMES
from drakosim.display import help as drako_help
from drakosim.game import GAME as DRAKO
from simcore.display.language import Language
from simcore.features import Feature, features_of
from simcore.game import Game
from simcore.native import Id, Record, size_of
from simcore.setup import Setup
from tablesim.experiments.training.methods import methods_for

_BANG_TOPICS = bang_help.Glossary(BANG.parse_options({})).topics
_DRAKO_TOPICS = drako_help.glossary(DRAKO.parse_options({}))

DOCS = Path(__file__).parent.parent / "docs"
_MARKED = re.compile(r"(<!-- table: (\w+) -->\n).*?(<!-- end -->)", re.DOTALL)
_LONGEST_DEFAULT = 70

_BANG_ACTIONS = {
    "card:": "a hand card, or one of the cards on offer; in the order of the card tables",
    "table:": "use your green card, or pick a table card; blue, then green",
    "seat:": "the seat so many places clockwise from yours, the dead counted; 0 is you",
    "copy:": "which copy of the card just named, by its face",
    "ability": "start or accept an optional ability, or take what `titans` offers",
    "hand": "take from the hand: a random card, or the one that `scirocco` picks",
    "table": "take from `scirocco`'s table; he picks the card",
    "pass": "end the step, or decline",
}
_DRAKO_ACTIONS = {
    "card:": "play, discard or shield with this card",
    "draw": "draw two cards",
    "fury": "use the fury",
    "escape": "escape from the net",
    "use:": "the symbol for which the card is played, without its value",
    "dwarf:": "who moves, or who is bitten",
    "hex:": "where a figure moves, flies or starts; by q, then r",
    "direction:": "where the fire goes; only a direction with a victim is legal",
    "wound:": "the part that takes one wound",
    "mulligan": "shuffle the hand back and draw anew",
    "pass": "no shield, or no mulligan",
}


def _table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    lines = (header, ["---"] * len(header), *rows)
    return "".join(f"| {' | '.join(map(str, line))} |\n" for line in lines)


def _name(known_as: Sequence[str]) -> str:
    return " · ".join(dict.fromkeys(known_as))


def _span(first: object, last: object) -> str:
    return f"{first}" if first == last else f"{first} to {last}"


def _options(game: Game) -> str:
    rows = []
    for name, field in game.options.model_fields.items():
        default = json.dumps(field.default) if isinstance(field.default, str) else field.default
        shown = f"`{default}`" if len(str(default)) <= _LONGEST_DEFAULT else "see Rules"
        rows.append((f"`{name}`", shown, field.description))
    return _table(("option", "default", "meaning"), rows)


def _actions(game: Game, meanings: Mapping[str, str]) -> str:
    numbered = enumerate(Setup(game, {}).action_names)
    rows = []
    for group, members in groupby(numbered, lambda pair: "".join(pair[1].partition(":")[:2])):
        numbers, named = zip(*members, strict=True)
        ends = _span(f"`{named[0]}`", f"`{named[-1]}`")
        rows.append((_span(numbers[0], numbers[-1]), ends, meanings[group]))
    return _table(("number", "name", "meaning"), rows)


def _feature_row(feature: Feature, starts: Mapping[str, int]) -> tuple[object, ...]:
    """A field of a repeated record stands once, for the k-th record."""
    start, stop = feature.where.start, feature.where.stop
    stride = starts[feature.name.replace("[0]", "[1]")] - start
    name, where = feature.name.replace("[0]", "[k]"), f"{start} + {stride}k" if stride else start
    return f"`{name}`", where, stop - start, feature.high, feature.meaning


def _features(record: type[Record], without: str | None = None) -> str:
    features = [f for f in features_of(record) if f.name.partition(".")[0] != without]
    starts = {feature.name: feature.where.start for feature in features}
    rows = [_feature_row(f, starts) for f in features if not re.search(r"\[[1-9]", f.name)]
    header = ("feature", "start", "size", "most", "meaning")
    return f"{_table(header, rows)}\nThat makes {size_of(record):,} bytes in all.\n"


def _shared(game: Game, action_meanings: Mapping[str, str]) -> dict[str, str]:
    return {
        "options": _options(game),
        "actions": _actions(game, action_meanings),
        "observation": _features(game.encoding.observation),
        "compact": _features(game.encoding_named("v1").observation),
        "state": _features(game.encoding.full_state, without="table"),
    }


def _cards(border: Border) -> str:
    rows = [
        (
            f"`{spec.id}`",
            _name(spec.names),
            f"{spec.copies}{'*' * spec.advanced}",
            _BANG_TOPICS[spec.id].help[0],
        )
        for spec in CARD_SPECS
        if spec.printed and spec.row.border == border
    ]
    return _table(("id", "name", "copies", "effect"), rows)


def _characters(box: characters.Box) -> str:
    rows = [
        (f"`{spec.id}`", spec.names[0], spec.life, _BANG_TOPICS[spec.id].help[0])
        for spec in characters.CHARACTER_SPECS
        if spec.box == box
    ]
    return _table(("id", "name", "life", "ability"), rows)


def _later() -> str:
    models = {spec.id: spec.model.id for spec in CARD_SPECS}
    models |= {spec.id: spec.model.id for spec in characters.CHARACTER_SPECS}
    models |= {spec.id: spec.like.id for spec in EVENT_SPECS if spec.like is not None}
    lines = [
        (f"`{id}`", _name(_BANG_TOPICS[id].name), f"`{model}`", _BANG_TOPICS[id].help[0])
        for id, model in models.items()
        if id != model
    ]
    return (
        _table(("id", "name", "model", "effect"), lines) if lines else "None comes with tablesim.\n"
    )


def _vocabulary() -> str:
    """Each word, in an example that is otherwise as short as it can be."""
    dodges = {"when": "dodges"}
    examples: list[tuple[str, Iterable[Id], abilities.Words]] = [
        ("change", ability_types.Number, {"by": 1}),
        ("when", ability_types.Moment, {"do": "draw"}),
        ("do", ability_types.Deed, dodges),
        ("target", ability_types.Target, dodges | {"do": "damage"}),
        ("from", ability_types.Place, dodges | {"do": "take"}),
        ("pay", ability_types.Means, {"do": "draw"}),
        ("use", abilities.CARD_MEANS, {"as": "duel"}),
        ("draw_from", abilities.SOURCES, {}),
    ]
    rows = []
    for key, members, rest in examples:
        for member in members:
            row, words = abilities.read_row({key: member.id} | rest)
            example = ", ".join(f"{name} = {json.dumps(value)}" for name, value in words.items())
            text = row_text(row, Language.ENGLISH)
            rows.append((f"`{key}`", f"`{member.id}`", f"`{{ {example} }}`", text))
    cards = ", ".join(f"`{card.id}`" for card in abilities.PLAYED_AS)
    header = ("key", "word", "example", "what it says")
    return _table(header, [*rows, ("`as`", cards, "see `use`", "")])


def _bang_tables() -> dict[str, str]:
    roles = [
        (
            f"`{role.id}`",
            _name(names.ROLE_NAMES[role.id]),
            ", ".join(str(counts[role]) for counts in characters.ROLE_COUNTS.values()),
            _BANG_TOPICS[role.id].help[0],
        )
        for role in characters.Role
    ]
    events = [
        (f"`{spec.id}`", _name(spec.names), _BANG_TOPICS[spec.id].help[0])
        for spec in EVENT_SPECS
        if spec.like is None
    ]
    return {
        **_shared(BANG, _BANG_ACTIONS),
        **{border.id: _cards(border) for border in Border},
        "roles": _table(("id", "name", "with 4 to 8 players", "goal"), roles),
        "characters": _characters(characters.Box.FROM_0083),
        "guests": _characters(characters.Box.GUESTS),
        "events": _table(("id", "name", "effect"), events),
        "later": _later(),
        "vocabulary": _vocabulary(),
    }


def _drako_tables() -> dict[str, str]:
    symbols = [
        (f"`{id}`", _name(SYMBOL_NAMES[id]), ", ".join(sides), text[0])
        for id, _, text in _DRAKO_TOPICS[: len(SYMBOL_NAMES)]
        if (sides := [side.id for side, ids in SYMBOLS_OF.items() if id in ids])
    ]
    decks = [[(f"`{id}`", n) for id, n in deck.items()] for deck in (DRAGON_DECK, DWARF_DECK)]
    cards = [(*left, *right) for left, right in zip_longest(*decks, fillvalue=("", ""))]
    return {
        **_shared(DRAKO, _DRAKO_ACTIONS),
        "symbols": _table(("symbol", "name", "side", "effect"), symbols),
        "decks": _table(("dragon", "copies", "dwarves", "copies"), cards),
    }


def _training_tables() -> dict[str, str]:
    """A column for each method and game. A knob whose meaning differs has a row for each."""
    columns = [(each, game.id) for game in (BANG, DRAKO) for each in methods_for(game).values()]
    rows: dict[tuple[str, str | None], list[str]] = {}
    for index, (method, _) in enumerate(columns):
        for name, field in method.knobs.model_fields.items():
            cells = rows.setdefault((f"`{name}`", field.description), [""] * len(columns))
            cells[index] = f"{method.defaults.get(name, field.default):,}"
    header = ("knob", *(f"`{method.name}`, {game}" for method, game in columns), "meaning")
    return {"knobs": _table(header, [(name, *cells, text) for (name, text), cells in rows.items()])}


PAGES = {"bang": _bang_tables, "drako": _drako_tables, "training": _training_tables}


def page(name: str) -> str:
    """A page as it should be."""
    tables = PAGES[name]()
    text = (DOCS / f"{name}.md").read_text("utf-8")
    text = _MARKED.sub(lambda found: found[1] + tables.pop(found[2]) + found[3], text)
    if tables:
        raise ValueError(f"docs/{name}.md has no place for the tables {', '.join(tables)}")
    return text


if __name__ == "__main__":
    for each in PAGES:
        (DOCS / f"{each}.md").write_text(page(each), "utf-8")
