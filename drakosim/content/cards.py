"""The sides, the figures, the symbols and the two decks."""

import re
from collections.abc import Iterable
from enum import unique

from simcore.inputs.errors import InputError, folded, near_miss, shown
from simcore.native import U8, Id, Record, rule

MAX_KINDS = 24
"""Different cards in one deck."""
SLOTS = 2 * MAX_KINDS
MAX_DECK = 80
MAX_HAND_LIMIT = 12
MAX_VALUE = 3


@unique
class Side(Id):
    """Also the seats, the roles and the outcomes."""

    DRAGON = 0
    DWARVES = 1


@unique
class Figure(Id):
    BERSERKER = 0
    ARCHER = 1
    HUNTER = 2
    DRAGON = 3


DWARF_FIGURES = (Figure.BERSERKER, Figure.ARCHER, Figure.HUNTER)
DWARVES = len(DWARF_FIGURES)
assert tuple(range(DWARVES)) == DWARF_FIGURES, "a dwarf's number indexes arrays of the dwarves"


@unique
class Part(Id):
    LEGS = 0
    FIRE = 1
    WINGS = 2
    ARMOUR = 3


CHOSEN_PARTS = (Part.LEGS, Part.FIRE, Part.WINGS)
"""Those among which the dwarves place a wound."""
assert tuple(range(len(CHOSEN_PARTS))) == CHOSEN_PARTS, "a part's number is its `wound:` action"


@unique
class Symbol(Id):
    MOVE = 0
    TWO_MOVE = 1
    AXE = 2
    TWO_AXE = 3
    CROSSBOW = 4
    BITE = 5
    FIRE = 6
    FLY = 7
    NET = 8
    SHIELD = 9
    NONE = 10  # the second of a card that has one


WITH_A_VALUE = (
    *(Symbol.MOVE, Symbol.TWO_MOVE, Symbol.AXE, Symbol.TWO_AXE),
    *(Symbol.CROSSBOW, Symbol.BITE, Symbol.FIRE),
)
USABLE = (*WITH_A_VALUE, Symbol.FLY, Symbol.NET)
"""Those for which a card is played as an action."""
assert tuple(range(len(USABLE))) == USABLE, "a symbol's number is its `use:` action"
assert MAX_VALUE < 4, "a mark has two bits for its value"
assert 4 * len(Symbol) < 64, "a set of marks is one word"
assert SLOTS < 63, "a set of slots is one word"

SYMBOLS_OF = {
    Side.DRAGON: ("move", "fly", "bite", "fire", "shield"),
    Side.DWARVES: ("move", "two_move", "axe", "two_axe", "crossbow", "net", "shield"),
}

# As transcribed from the published game by samsam2310 (DRAKO-JAVA, 2014).
DRAGON_DECK = {
    "bite3": 3,
    "bite1+move2": 7,
    "bite2+move1": 6,
    "bite2+move2": 1,
    "move1": 1,
    "move2": 2,
    "move1+shield": 3,
    "shield": 5,
    "fly": 5,
    "fire1": 2,
    "fire2": 3,
}
DWARF_DECK = {
    "axe1": 1,
    "axe2": 3,
    "axe1+move1": 5,
    "two_axe1": 4,
    "two_move1": 2,
    "move1+shield": 2,
    "move2+shield": 5,
    "two_move1+net": 1,
    "two_move1+shield": 4,
    "shield": 4,
    "crossbow1": 2,
    "crossbow1+axe1": 1,
    "crossbow1+two_move1": 1,
    "crossbow1+move2": 1,
    "net": 1,
    "net+shield": 1,
}
_PUBLISHED = list(DRAGON_DECK | DWARF_DECK)


class Card(Record):
    """Two marks. A mark is a symbol with its value: 4 * symbol + value."""

    first: U8
    second: U8


@rule
def symbol_of(mark: int) -> int:
    return mark >> 2


@rule
def value_of(mark: int) -> int:
    return mark & 3


@rule
def symbols_on(card: Card) -> int:
    return 1 << symbol_of(card.first) | 1 << symbol_of(card.second)


@rule
def value_on(card: Card, symbol: int) -> int:
    return value_of(card.first if symbol_of(card.first) == symbol else card.second)


def card_of(id: str) -> Card:
    marks = [
        4 * Symbol.of(part.rstrip("123")) + int(part[-1] if part[-1].isdigit() else 0)
        for part in id.split("+")
    ]
    return Card(*[*marks, 4 * Symbol.NONE][:2])


def id_of(card: Card) -> str:
    marks = [mark for mark in (card.first, card.second) if symbol_of(mark) != Symbol.NONE]
    return "+".join(f"{Symbol(symbol_of(mark)).id}{value_of(mark) or ''}" for mark in marks)


def spelled_as(id: str, ids: Iterable[str]) -> str:
    """The one of `ids` that has the same symbols in any order, or else `id` itself."""
    return next((other for other in ids if set(other.split("+")) == set(id.split("+"))), id)


def checked_id(given: object, side: Side) -> str:
    """The id of a card that this side could have."""
    parts = folded(given).replace(" ", "").split("+") if isinstance(given, str) else [""]
    forms = [s + ("[1-3]" if Symbol.of(s) in WITH_A_VALUE else "") for s in SYMBOLS_OF[side]]
    different = len({part.rstrip("123") for part in parts}) == len(parts) <= 2
    if different and all(re.fullmatch("|".join(forms), part) for part in parts):
        return spelled_as("+".join(parts), _PUBLISHED)
    close = near_miss(given, list(DRAGON_DECK if side == Side.DRAGON else DWARF_DECK))
    hint = f" (did you mean {close!r}?)" if close else ""
    raise InputError(
        f"{shown(given)} is not a card of the {side.id}{hint}; "
        f"allowed: one of {', '.join(forms)}, or two different ones joined by +"
    )


def slots_of(ids: Iterable[str]) -> list[str | None]:
    """The card in each slot. A published card keeps its slot, and so its action, in any deck."""
    ids = list(ids)
    slots: list[str | None] = [id if id in ids else None for id in _PUBLISHED]
    slots += [None] * (SLOTS - len(slots))
    for id in sorted(ids):
        if spelled_as(id, filter(None, slots)) not in slots:
            order = [*range(len(_PUBLISHED), SLOTS), *range(len(_PUBLISHED))]
            slots[next(slot for slot in order if slots[slot] is None)] = id
    return slots
