"""What Drako's value network reads: a table as one side knows it, as one input for each slot.

No input changes when the board is turned or mirrored, and a card counts only by its symbols.
"""

import itertools
from enum import auto
from typing import Annotated

import numpy as np

from drakosim.content.board import HEXES, LINES, NEIGHBOURS, NUM_HEXES
from drakosim.content.cards import (
    DWARVES,
    MAX_VALUE,
    SLOTS,
    Card,
    Figure,
    Part,
    Side,
    Symbol,
    symbol_of,
    symbols_on,
    value_of,
)
from drakosim.rules.combat import archer_can_shoot
from drakosim.rules.symbols import usable_symbols
from drakosim.state import Cards, State, Step
from simcore.native import (
    I16,
    I64,
    U8,
    Array,
    Id,
    Record,
    bits,
    constants,
    count,
    has,
    mask_of,
    rule,
    wipe,
)
from simcore.native.integer_vectors import LISTED
from tablesim.agents.drako.damage import ATTACKS, MARKS, damage_on
from tablesim.agents.neural.inputs import Inputs, input_of, labels

_PLACES = NUM_HEXES + 1  # the last is off the board
_SYMBOLS = int(Symbol.NONE)
_ATTACKS = mask_of(ATTACKS)
_MOVES = mask_of([Symbol.MOVE, Symbol.TWO_MOVE, Symbol.FLY])
_FAR = mask_of(mark for mark in MARKS if has(_MOVES, symbol_of(mark)) and value_of(mark) > 1)


def _symmetries() -> list[list[int]]:
    """The 12 ways to turn and mirror the board, as where each place goes."""
    images, turned = [], list(HEXES)
    for _ in range(6):
        turned = [(-r, q + r) for q, r in turned]
        images += [turned, [(r, q) for q, r in turned]]
    return [[*map(HEXES.index, image), NUM_HEXES] for image in images]


def _shapes(dwarves: int) -> tuple[list[str], Array[int]]:
    """How the dragon and some dwarves can stand: the names, and the index for each placing."""
    size = (_PLACES,) * (1 + dwarves)
    placings = np.array(list(itertools.product(range(_PLACES), repeat=len(size))))
    images = np.array(_symmetries())[:, placings]
    images[..., 1:].sort()
    least = np.ravel_multi_index(tuple(np.moveaxis(images, -1, 0)), size).min(axis=0)
    shapes, indices = np.unique(least, return_inverse=True)
    return ["-".join(map(str, placings[shape])) for shape in shapes], constants(I16, indices)


_PAIR_NAMES, _PAIRS = _shapes(1)
_TRIPLE_NAMES, _TRIPLES = _shapes(2)
DWARF_IDS = [figure.id for figure in sorted(Figure) if figure != Figure.DRAGON]
_SYMBOL_IDS = [symbol.id for symbol in sorted(Symbol) if symbol != Symbol.NONE]
_WHOSE = ("own", "other")

INPUTS = Inputs()
_PAIR = INPUTS.add("dragon and dwarf", DWARF_IDS, _PAIR_NAMES)
_TRIPLE = INPUTS.add("dragon and two dwarves", _TRIPLE_NAMES)
_EXPOSED = INPUTS.add("dwarf's life", DWARF_IDS, ("apart", "in line", "in contact"), 9)
_DWARF_LIFE = INPUTS.add("dwarf's life anywhere", DWARF_IDS, 9)
_DWARVES_LIFE = INPUTS.add("dwarves' life", 22)
_PART_LIFE = INPUTS.add("part's life", labels(Part), 7)
_DRAGON_LIFE = INPUTS.add("dragon's life", 18)
_POWERS = INPUTS.add("netted, wings, fire, legs", 2, 2, 2, 2)
_FURY = INPUTS.add("crossbow blocked, fury", 2, 2)
_TEMPO = INPUTS.add("drawing, own turn, actions", 2, 2, 4)
_STEP = INPUTS.add("step", labels(Step))
_AIMED = INPUTS.add("attacked, attacks to come, strength", labels(Figure), 3, MAX_VALUE + 1)
_WOUNDS = INPUTS.add("attacks to come, wounds to place", 2, MAX_VALUE + 1)
_CONTACT = INPUTS.add("own turn, in the archer's line, dwarves in contact", 2, 2, DWARVES + 1)
_ROOM = INPUTS.add("free hexes by the dragon", 7)
_READY = INPUTS.add("own actions, damage at hand", 4, 7)
_HELD = INPUTS.add("in hand: best value, cards", _SYMBOL_IDS, MAX_VALUE + 1, 5)
_MIXED = INPUTS.add("in hand", ("shield and more", "attack and move"), 4)
_HAND_DAMAGE = INPUTS.add("damage in hand", 12)
_HAND_ROOM = INPUTS.add("room in hand", 5)
_HAND = INPUTS.add("hand", _WHOSE, 10)
_DECK = INPUTS.add("half the deck", _WHOSE, 21)
_LEFT = INPUTS.add("cards left", _WHOSE, 46)
_ROUGHLY_LEFT = INPUTS.add("a quarter of the cards left", _WHOSE, 13)
_DAMAGE_LEFT = INPUTS.add("half the damage left", _WHOSE, 26)
_UNPLAYED = INPUTS.add("cards left with", _WHOSE, _SYMBOL_IDS, 20)
_LIKELY = INPUTS.add("thrice what the other likely holds", ("shields", "damage", "moves"), 16)


class Slot(Id):
    """Where each input goes. A group has a slot for each dwarf, part or symbol."""

    PAIR = 0
    TRIPLE = PAIR + DWARVES
    EXPOSED = TRIPLE + DWARVES
    DWARF_LIFE = EXPOSED + DWARVES
    PART_LIFE = DWARF_LIFE + DWARVES
    DWARVES_LIFE = PART_LIFE + len(Part)
    DRAGON_LIFE = DWARVES_LIFE + 1
    POWERS = DRAGON_LIFE + 1
    FURY = POWERS + 1
    TEMPO = FURY + 1
    PENDING = TEMPO + 1
    CONTACT = PENDING + 1
    ROOM = CONTACT + 1
    READY = ROOM + 1
    HELD = READY + 1
    MIXED = HELD + _SYMBOLS
    HAND_DAMAGE = MIXED + 2
    HAND_ROOM = HAND_DAMAGE + 1
    LIKELY = HAND_ROOM + 1
    OWN = LIKELY + 3  # and then the other's: see `_Pile`


class _Pile(Id):
    """The slots for one side's cards."""

    HAND = auto()
    DECK = auto()
    LEFT = auto()
    ROUGHLY_LEFT = auto()
    DAMAGE_LEFT = auto()
    UNPLAYED = auto()  # plus the symbol


_PILE_SLOTS = _Pile.UNPLAYED + _SYMBOLS
SLOTS_A_WORD = 4
WORDS = -(-(Slot.OWN + len(Side) * _PILE_SLOTS) // SLOTS_A_WORD)
NO_INPUT = -1


class Totals(Record):
    """Of some cards."""

    symbols: Annotated[Array[U8], _SYMBOLS + 1]
    hitting: Annotated[Array[U8], MAX_VALUE + 1]  # cards by their damage; the last has the rest
    far: U8  # cards that move more than one step
    damage: I16

    @property
    def moves(self) -> int:
        return self.symbols[Symbol.MOVE] + self.symbols[Symbol.TWO_MOVE] + self.symbols[Symbol.FLY]


class Features(Record):
    rows: Annotated[Array[I16], WORDS * SLOTS_A_WORD]
    tactics: Annotated[Array[I16], LISTED - WORDS * SLOTS_A_WORD]  # more rows: see `tactics.py`
    best: Annotated[Array[U8], _SYMBOLS + 1]  # by symbol: its highest value in hand
    left: Annotated[Array[Totals], len(Side)]  # in hand and deck
    deck: Totals  # the side's own
    held: Totals
    padding: I64  # aligns the rows, which are compared a word at a time


@rule
def describe(table: State, side: int, out: Features) -> None:
    """All that stays the same while `side` acts, and his cards."""
    for slot in range(len(out.rows)):
        out.rows[slot] = NO_INPUT
    own, other, totals = table.sides[side], table.sides[1 - side], out.left[1 - side]
    _count_unplayed(table, own, out.deck)
    for index in range(own.hand_size):
        _count_card(table.cards[own.hand[index]], -1, out.deck)
    _count_unplayed(table, other, totals)
    _describe_pile(other, 1, totals, out)
    for line, amount in enumerate((totals.symbols[Symbol.SHIELD], totals.damage, totals.moves)):
        likely = 3 * amount * other.hand_size // max(other.left, 1)
        out.rows[Slot.LIKELY + line] = input_of(_LIKELY, line, likely)
    describe_cards(table, side, out)


@rule
def _count_unplayed(table: State, cards: Cards, totals: Totals) -> None:
    wipe(totals)
    present = 0
    for card in range(SLOTS):
        present |= int(cards.unplayed[card] > 0) << card
    for card in bits(present):
        _count_card(table.cards[card], cards.unplayed[card], totals)


@rule
def _count_card(card: Card, copies: int, totals: Totals) -> None:
    damage = damage_on(card)
    totals.symbols[symbol_of(card.first)] += copies
    totals.symbols[symbol_of(card.second)] += copies
    totals.hitting[min(damage, MAX_VALUE)] += copies
    totals.far += copies * (has(_FAR, card.first) | has(_FAR, card.second))
    totals.damage += copies * damage


@rule
def _describe_pile(cards: Cards, whose: int, totals: Totals, out: Features) -> None:
    first = Slot.OWN + whose * _PILE_SLOTS
    out.rows[first + _Pile.HAND] = input_of(_HAND, whose, cards.hand_size)
    out.rows[first + _Pile.DECK] = input_of(_DECK, whose, (cards.deck_size + 1) // 2)
    out.rows[first + _Pile.LEFT] = input_of(_LEFT, whose, cards.left)
    out.rows[first + _Pile.ROUGHLY_LEFT] = input_of(_ROUGHLY_LEFT, whose, cards.left // 4)
    out.rows[first + _Pile.DAMAGE_LEFT] = input_of(_DAMAGE_LEFT, whose, (totals.damage + 1) // 2)
    for symbol in range(_SYMBOLS):
        row = input_of(_UNPLAYED, whose * _SYMBOLS + symbol, totals.symbols[symbol])
        out.rows[first + _Pile.UNPLAYED + symbol] = row if totals.symbols[symbol] else NO_INPUT


@rule
def describe_cards(table: State, side: int, out: Features) -> None:
    """The side's own."""
    cards, held, shields, rushes = table.sides[side], out.held, 0, 0
    out.left[side] = out.deck
    wipe(held)
    wipe(out.best)
    for index in range(cards.hand_size):
        card = table.cards[cards.hand[index]]
        _count_card(card, 1, held)
        _count_card(card, 1, out.left[side])
        for mark in (card.first, card.second):
            out.best[symbol_of(mark)] = max(out.best[symbol_of(mark)], value_of(mark))
        symbols = symbols_on(card)
        shields += has(symbols, Symbol.SHIELD) and not has(symbols, Symbol.NONE)
        rushes += symbols & _ATTACKS != 0 and symbols & _MOVES != 0
    _describe_pile(cards, 0, out.left[side], out)
    for symbol in range(_SYMBOLS):
        row = input_of(_HELD, symbol * (MAX_VALUE + 1) + out.best[symbol], held.symbols[symbol])
        out.rows[Slot.HELD + symbol] = row if held.symbols[symbol] else NO_INPUT
    out.rows[Slot.MIXED] = input_of(_MIXED, 0, shields)
    out.rows[Slot.MIXED + 1] = input_of(_MIXED, 1, rushes)
    out.rows[Slot.HAND_DAMAGE] = input_of(_HAND_DAMAGE, 0, held.damage)
    out.rows[Slot.HAND_ROOM] = input_of(_HAND_ROOM, 0, table.rules.hand_limit - cards.hand_size)


@rule
def describe_board(table: State, side: int, is_drawing: bool, out: Features) -> None:
    """But for where the figures stand."""
    life, total = table.dragon_life, 0
    for dwarf in range(DWARVES):
        out.rows[Slot.DWARF_LIFE + dwarf] = input_of(_DWARF_LIFE, dwarf, table.dwarf_life[dwarf])
        total += table.dwarf_life[dwarf]
    for part in range(len(life)):
        out.rows[Slot.PART_LIFE + part] = input_of(_PART_LIFE, part, life[part])
    powers = 4 * table.netted + 2 * (life[Part.WINGS] > 0) + (life[Part.FIRE] > 0)
    out.rows[Slot.DWARVES_LIFE] = input_of(_DWARVES_LIFE, 0, total)
    out.rows[Slot.DRAGON_LIFE] = input_of(_DRAGON_LIFE, 0, table.dragon_total)
    out.rows[Slot.POWERS] = input_of(_POWERS, powers, life[Part.LEGS])
    out.rows[Slot.FURY] = input_of(_FURY, table.rules.crossbow_blocked, table.fury)
    out.rows[Slot.TEMPO] = input_of(_TEMPO, 2 * is_drawing + (table.turn == side), table.actions)
    out.rows[Slot.PENDING] = _pending(table)


@rule
def describe_places(table: State, side: int, out: Features) -> None:
    """All that a move can change."""
    dragon, in_contact = table.dragon, 0
    for dwarf in range(DWARVES):
        place = min(table.hexes[dwarf], NUM_HEXES)
        pair = dragon * _PLACES + place
        triple = pair * _PLACES + min(table.hexes[(dwarf + 1) % DWARVES], NUM_HEXES)
        touches = int(has(NEIGHBOURS[dragon], place))
        exposure = 3 * dwarf + int(has(LINES[dragon], place)) + touches
        out.rows[Slot.PAIR + dwarf] = input_of(_PAIR, dwarf, _PAIRS[pair])
        out.rows[Slot.TRIPLE + dwarf] = input_of(_TRIPLE, 0, _TRIPLES[triple])
        out.rows[Slot.EXPOSED + dwarf] = input_of(_EXPOSED, exposure, table.dwarf_life[dwarf])
        in_contact += touches
    own_turn, damage = int(table.turn == side), 0
    usable = usable_symbols(table, side)
    for symbol in ATTACKS:
        blows = has(usable, symbol) * (1 + (symbol == Symbol.TWO_AXE and in_contact > 1))
        damage = max(damage, out.best[symbol] * blows)
    out.rows[Slot.ROOM] = input_of(_ROOM, 0, count(NEIGHBOURS[dragon]) - in_contact)
    out.rows[Slot.CONTACT] = input_of(_CONTACT, 2 * own_turn + archer_can_shoot(table), in_contact)
    out.rows[Slot.READY] = input_of(_READY, own_turn * min(table.actions, 3), damage)


@rule
def _pending(table: State) -> int:
    pending = table.pending
    if pending.step == Step.SHIELD:
        return input_of(_AIMED, 3 * pending.figure + pending.attacks, pending.value)
    if pending.step == Step.WOUND:
        return input_of(_WOUNDS, pending.attacks, pending.wounds)
    return input_of(_STEP, 0, pending.step)
