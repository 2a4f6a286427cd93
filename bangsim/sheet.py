"""The deck as a spreadsheet. A row with `like` is a new card, and has that option's keys."""

import json
import re
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from bangsim.content.card_types import HURTS, MAX_AMOUNT, Aim, Card, CardSpec
from bangsim.content.cards import FACE_TABLES, MAX_COPIES
from bangsim.content.catalog import BUILT_IN
from bangsim.content.faces import FACE_NAMES, face_names, faces_for
from bangsim.designs import NewCard, new_id
from bangsim.options import Options
from simcore.inputs.errors import InputError, folded, known_id, shown
from simcore.inputs.sheets import Row, Sheet, check_whole

_NAMES = {"name": "en", "name_zh_tw": "zh-tw"}
_DESIGN = ("like", "amount", "aim", "cost", "then")
_COLUMNS = ("id", "name", "copies", "faces", *_DESIGN, "name_zh_tw")
_TABLE = ("num_players", "ruleset", "advanced_cards", "all_jails")
"""The options that the usual deck depends on."""
_SWITCHES = {"true": True, "yes": True, "false": False, "no": False}


def _amount(spec: CardSpec) -> int:
    return spec.row.damage if spec.row.effect in HURTS else spec.row.amount


def _printed_cells(spec: CardSpec) -> dict[str, str]:
    row = spec.row
    cells = {"name": spec.names[0], "amount": _amount(spec), "aim": row.aim and Aim(row.aim).id}
    return {key: str(cell) for key, cell in (cells | {"cost": int(row.costs)}).items() if cell}


def _new_cells(card: NewCard) -> dict[str, object]:
    cells: dict[str, object] = {key: value for key, value in card.plain().items() if key in _DESIGN}
    cells |= {key: card.name[tag] for key, tag in _NAMES.items() if card.name and tag in card.name}
    if card.cost is not None:
        cells["cost"] = int(card.cost)
    if card.then is not None:
        rows = (", ".join(f"{k} = {json.dumps(v)}" for k, v in row.items()) for row in card.then)
        cells["then"] = ", ".join(f"{{ {row} }}" for row in rows)
    return cells


def _rows_of(options: Options) -> Iterator[dict[str, object]]:
    specs, deck = options.catalog.cards, options.deck
    for title, faces in faces_for(specs, deck, options.faces).items():
        spec = specs[title]
        is_new = spec.id in options.new_cards
        cells = _new_cells(options.new_cards[spec.id]) if is_new else _printed_cells(spec)
        listed = " ".join(FACE_NAMES[face] for face in sorted(faces))
        yield {"id": spec.id, "copies": deck[title], "faces": listed, **cells}


def _value(row: Row, column: str) -> object:
    if column == "amount":
        return row.whole(column, MAX_AMOUNT)
    if column == "cost":
        word = folded(row.cells[column])
        return _SWITCHES[word] if word in _SWITCHES else bool(row.whole(column, 1))
    with row.reading(column) as text:
        if column != "then":
            return folded(text)
        try:
            rows = text.removeprefix("[").removesuffix("]").replace("“", '"').replace("”", '"')
            rows = re.sub(r"}\s*{", "}, {", rows)  # a cell may have a line for each
            return tomllib.loads(f"then = [{rows}]")["then"]
        except (tomllib.TOMLDecodeError, RecursionError):
            example = '{ do = "draw", amount = 1 }'
            raise InputError(
                f"write rows as in TOML, such as {example}, not {shown(text)}"
            ) from None


def _check_printed(row: Row, spec: CardSpec) -> None:
    usual = {"name": folded(spec.names[0]), "name_zh_tw": folded(spec.names[-1])}
    usual |= {"aim": Aim(spec.row.aim).id, "like": spec.id}
    as_printed = usual | {"amount": _amount(spec), "cost": spec.row.costs, "then": []}
    for column in (column for column in as_printed if column in row.cells):
        if _value(row, column) != as_printed[column]:
            with row.reading(column):
                raise InputError(
                    f"{spec.id} is printed, so only its copies and faces can change; for a card "
                    f"that differs, add a row with a new id, and {spec.id} in the column like"
                )


def _new_card(row: Row, copies: int) -> dict[str, Any]:
    """The keys are tried one by one, so that an error has its column."""
    card: dict[str, Any] = {"copies": copies}
    for column in (column for column in (*_DESIGN, *_NAMES) if column in row.cells):
        if column in _NAMES:
            card["name"] = card.get("name", {}) | {_NAMES[column]: row.cells[column]}
        else:
            card[column] = _value(row, column)
        with row.reading(column):
            try:
                NewCard.parse(card, "card")
            except InputError as error:
                raise InputError(str(error).partition(": ")[2]) from None
    return card


def _id_in(row: Row) -> str:
    with row.reading("id") as text:
        if "like" in row.cells and folded(text) not in BUILT_IN.card_words.ids:
            return new_id(text)
        try:
            return known_id("card", text, *BUILT_IN.card_words[1:])
        except InputError as error:
            problem = str(error).partition("; allowed")[0]
            raise InputError(f"{problem}; a new card needs its model in the column like") from None


def _listed_faces(row: Row, model: str, copies: int) -> list[str]:
    with row.reading("faces") as text:
        faces = face_names(text)
        if len(faces) > MAX_COPIES:
            raise InputError(f"it lists {len(faces)} faces; allowed: up to {MAX_COPIES}")
        is_approach = BUILT_IN.card(model).model == Card.COLONY_APPROACH
        if is_approach and copies and any(face[0] != "D" for face in faces):
            raise InputError("faces must be diamonds, as every colony_approach is")
        return faces


def _options_of(rows: Sequence[Row], others: Mapping[str, Any]) -> dict[str, Any]:
    """Only what differs from the usual deck, so that an unchanged sheet sets nothing."""
    table = {name: others[name] for name in _TABLE if name in others}
    usual = {
        BUILT_IN.cards[title].id: n for title, n in Options.parse(table, "option").deck.items()
    }
    copies: dict[str, int] = {}
    new_cards, listed = {}, {}
    for row in rows:
        if (id := _id_in(row)) in copies:
            raise InputError(f"row {row.number}, column id: {id} has an earlier row too")
        copies[id] = row.whole("copies", MAX_COPIES)
        if id in usual:
            _check_printed(row, BUILT_IN.card(id))
        else:
            new_cards[id] = NewCard.parse(_new_card(row, copies[id]), "card").plain()
        if faces := _listed_faces(
            row, new_cards[id]["like"] if id in new_cards else id, copies[id]
        ):
            listed[id] = faces
    check_whole(copies, usual)
    counts = {id: copies.get(id, 0) for id in usual if copies.get(id, 0) != usual[id]}
    options = {"card_counts": counts, "new_cards": new_cards}
    parsed = Options.parse(table | options, "all rows together")
    fixed = others["faces"] if others.get("faces") in FACE_TABLES else FACE_TABLES[0]
    options["faces"] = _changed_faces(parsed, listed, fixed)
    return {name: value for name, value in options.items() if value}


def _changed_faces(options: Options, listed: Mapping[str, list[str]], fixed: str) -> Any:
    """If any differ from the fixed table's: all that the default table would not give."""
    specs = options.catalog.cards

    def faces(table: str | Mapping[str, list[str]]) -> list[list[int]]:
        return list(map(sorted, faces_for(specs, options.deck, table).values()))

    wanted = faces({spec.id: spec.faces[fixed].split() for spec in specs} | dict(listed))
    if wanted == faces(fixed):
        return {}
    changed = {
        spec.id: [FACE_NAMES[face] for face in own]
        for spec, own, default in zip(specs, wanted, faces(FACE_TABLES[0]), strict=True)
        if own != default or len(own) > len(spec.faces[FACE_TABLES[0]].split())
    }
    return changed or FACE_TABLES[0]


SHEET = Sheet(
    _COLUMNS, ("id", "copies"), ("card_counts", "faces", "new_cards"), _rows_of, _options_of
)
