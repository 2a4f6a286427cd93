"""The actions. A move of several parts is several decisions: card, symbol, then who or where."""

from drakosim.content.board import DIRECTIONS, HEXES, NUM_HEXES, Direction
from drakosim.content.cards import DWARVES, SLOTS, Figure, Part, Symbol
from simcore.native import Id


class Action(Id):
    """The first action of each group."""

    CARD = 0  # plus the slot
    DRAW = SLOTS
    FURY = DRAW + 1
    ESCAPE = FURY + 1
    USE = ESCAPE + 1  # plus the symbol
    DWARF = USE + Symbol.SHIELD
    HEX = DWARF + DWARVES
    DIRECTION = HEX + NUM_HEXES
    WOUND = DIRECTION + DIRECTIONS  # plus the part
    MULLIGAN = WOUND + Part.ARMOUR
    PASS = MULLIGAN + 1


NUM_ACTIONS = Action.PASS + 1


def action_names(slots: list[str | None]) -> list[str]:
    return [
        *(f"card:{id or f'unused_{slot}'}" for slot, id in enumerate(slots)),
        "draw",
        "fury",
        "escape",
        *(f"use:{id}" for id in Symbol.ids()[: Symbol.SHIELD]),
        *(f"dwarf:{id}" for id in Figure.ids()[:DWARVES]),
        *(f"hex:{q},{r}" for q, r in HEXES),
        *(f"direction:{id}" for id in Direction.ids()),
        *(f"wound:{id}" for id in Part.ids()[: Part.ARMOUR]),
        "mulligan",
        "pass",
    ]
