"""The state of a game: one flat record, options included. A card is known by its slot."""

from enum import unique
from typing import Annotated

from drakosim.content.cards import (
    DWARVES,
    MAX_DECK,
    MAX_HAND_LIMIT,
    SLOTS,
    Card,
    Figure,
    Part,
    Side,
)
from simcore.native import I32, I64, NOBODY, U8, Array, Bool, Id, Record
from simcore.state import Core


@unique
class Step(Id):
    """What is being asked."""

    NONE = 0
    ACTION = 1
    DISCARD = 2
    SYMBOL = 3
    MOVER = 4
    DESTINATION = 5
    VICTIM = 6
    DIRECTION = 7
    SHIELD = 8
    WOUND = 9
    MULLIGAN = 10
    SETUP = 11


USING_A_SYMBOL = (
    Step.MOVER,
    Step.DESTINATION,
    Step.VICTIM,
    Step.DIRECTION,
    Step.SHIELD,
    Step.WOUND,
)


class Cards(Record):
    """One side's."""

    kinds: I64  # the slots in the hand
    hand: Annotated[Array[U8], MAX_HAND_LIMIT + 2]
    deck: Annotated[Array[U8], MAX_DECK]  # the top is last
    unplayed: Annotated[Array[U8], SLOTS]  # copies in hand and deck together, which is no secret
    hand_size: U8
    deck_size: U8

    @property
    def left(self) -> int:
        return self.hand_size + self.deck_size


class Pending(Record):
    """The action under way. Only the decider's view has it."""

    step: U8
    card: U8
    symbol: U8
    value: U8
    figure: U8  # who moves, is placed or is attacked
    movers: U8  # the dwarves that may still move
    wounds: U8  # still to be placed
    attacks: U8  # still to come after this one
    victims: Annotated[Array[U8], DWARVES]  # of those attacks, the next one last


class Rules(Record):
    """The options, as data."""

    dwarf_life: Annotated[Array[U8], DWARVES]
    dragon_life: Annotated[Array[U8], len(Part)]
    hand_limit: U8
    starting_hand: U8
    crossbow_blocked: Bool
    free_setup: Bool
    mulligan: Bool
    ordered: Annotated[Array[Bool], len(Side)]  # a position gave the deck's order


class Tally(Record):
    """What is counted in each game. Each field is a column of the results."""

    turns: I32
    slain: I32
    escaped: I32
    furies: I32
    nets: I32
    net_escapes: I32
    dragon_shields: I32
    dwarf_shields: I32
    dragon_wounds: I32
    dwarf_wounds: I32
    dwarves_killed: I32


class State(Record):
    core: Core
    sides: Annotated[Array[Cards], len(Side)]
    shields: I64  # the slots whose card has one
    cards: Annotated[Array[Card], SLOTS]
    pending: Pending
    rules: Rules
    hexes: Annotated[Array[U8], len(Figure)]  # NOBODY for a dwarf who is off the board
    dwarf_life: Annotated[Array[U8], DWARVES]
    dragon_life: Annotated[Array[U8], len(Part)]
    netted: Bool
    fury: Bool  # still to be used
    turn: U8
    actions: U8  # left in this turn, besides the one under way

    log: I64
    tally: Tally

    @property
    def dragon(self) -> int:
        return self.hexes[Figure.DRAGON]

    @property
    def dragon_total(self) -> int:
        life = self.dragon_life
        return life[Part.ARMOUR] + life[Part.LEGS] + life[Part.FIRE] + life[Part.WINGS]

    @property
    def dwarves(self) -> int:
        """Those on the board, as a bit set."""
        living = 0
        for dwarf in range(DWARVES):
            living |= int(self.hexes[dwarf] != NOBODY) << dwarf
        return living

    @property
    def dwarf_hexes(self) -> int:
        hexes = 0
        for dwarf in range(DWARVES):
            hexes |= 0 if self.hexes[dwarf] == NOBODY else 1 << self.hexes[dwarf]
        return hexes
