"""The two decks as a spreadsheet."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from drakosim.content.cards import DRAGON_DECK, DWARF_DECK, MAX_DECK, Side, checked_id, spelled_as
from drakosim.options import Options
from simcore.inputs.errors import InputError, known_id
from simcore.inputs.sheets import Row, Sheet, check_whole

_DECKS = {"dragon_deck": DRAGON_DECK, "dwarf_deck": DWARF_DECK}  # by side
_COLUMNS = ("side", "id", "copies")


def _rows_of(options: Options) -> Iterator[dict[str, object]]:
    for side, deck in zip(Side, options.decks, strict=True):
        for id, copies in deck.items():
            yield {"side": side.id, "id": id, "copies": copies}


def _options_of(rows: Sequence[Row], others: Mapping[str, Any]) -> dict[str, Any]:
    decks: list[dict[str, int]] = [{} for _ in Side]
    for row in rows:
        with row.reading("side") as text:
            side = Side.of(known_id("side", text, Side.ids()))
        with row.reading("id") as text:
            if (id := spelled_as(checked_id(text, side), decks[side])) in decks[side]:
                raise InputError(f"{id} has an earlier row too")
        decks[side][id] = row.whole("copies", MAX_DECK)
    options = {}
    for (name, usual), deck in zip(_DECKS.items(), decks, strict=True):
        check_whole(deck, usual)
        options[name] = dict.fromkeys(usual, 0) | dict(sorted(deck.items()))
    Options.parse(options, "all rows together")
    return options


SHEET = Sheet(_COLUMNS, _COLUMNS, list(_DECKS), _rows_of, _options_of)
