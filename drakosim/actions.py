"""The actions. A move of several parts is several decisions: card, symbol, then who or where."""

from drakosim.content.board import DIRECTIONS, HEXES, NUM_HEXES, Direction
from drakosim.content.cards import CHOSEN_PARTS, DWARF_FIGURES, DWARVES, SLOTS, USABLE
from simcore.native import Id


class Action(Id):
    """The first action of each group."""

    CARD = 0  # plus the slot
    DRAW = SLOTS
    FURY = DRAW + 1
    ESCAPE = FURY + 1
    USE = ESCAPE + 1  # plus the symbol
    DWARF = USE + len(USABLE)
    HEX = DWARF + DWARVES
    DIRECTION = HEX + NUM_HEXES
    WOUND = DIRECTION + DIRECTIONS  # plus the part
    MULLIGAN = WOUND + len(CHOSEN_PARTS)
    PASS = MULLIGAN + 1


NUM_ACTIONS = Action.PASS + 1


def action_names(slots: list[str | None]) -> list[str]:
    return [
        *(f"card:{id or f'unused_{slot}'}" for slot, id in enumerate(slots)),
        "draw",
        "fury",
        "escape",
        *(f"use:{symbol.id}" for symbol in USABLE),
        *(f"dwarf:{dwarf.id}" for dwarf in DWARF_FIGURES),
        *(f"hex:{q},{r}" for q, r in HEXES),
        *(f"direction:{id}" for id in Direction.ids()),
        *(f"wound:{part.id}" for part in CHOSEN_PARTS),
        "mulligan",
        "pass",
    ]
