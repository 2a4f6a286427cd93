"""Drako's invariants, and evidence that each card, symbol and token takes effect."""

from typing import Annotated

from drakosim.content.board import NUM_HEXES
from drakosim.content.cards import DWARVES, SLOTS, Part, Side, Symbol
from drakosim.events import EventKind
from drakosim.state import State, Step
from simcore.log import CAPACITY, Log
from simcore.native import NOBODY, U8, Array, Entry, Record, at, count, rule, scratch
from tests.battery.audit import Audit

SYMBOL = SLOTS
TOKEN = SYMBOL + Symbol.NONE
WITHOUT_EFFECT = {"unused"}


def subjects(setup):
    return [
        *(f"card {id}" if id else "unused" for id in setup.options.slots),
        *(f"symbol {id}" for id in Symbol.ids()[: Symbol.NONE]),
        "fury",
        "escape",
    ]


class Copies(Record):
    by_slot: Annotated[Array[U8], SLOTS]


@Entry
def check(game: State) -> None:
    for side in range(2):
        _check_cards(game, game.sides[side])
    _check_figures(game)
    _check_outcome(game)
    if not game.core.over:
        fewest = 1 if game.pending.step == Step.ACTION else 2
        assert game.core.legal.size >= fewest, "a question needs a choice"
        assert game.actions <= 3, "too many actions"


@rule
def _check_cards(game, cards):
    copies, kinds = scratch(Copies).by_slot, 0
    for index in range(cards.hand_size):
        copies[cards.hand[index]] += 1
        kinds |= 1 << cards.hand[index]
    for index in range(cards.deck_size):
        copies[cards.deck[index]] += 1
    misplaced = 0
    for slot in range(SLOTS):
        misplaced |= copies[slot] ^ cards.unplayed[slot]
    assert misplaced == 0, "every card is in exactly one place"
    assert kinds == cards.kinds, "a hand's kinds are stale"


@rule
def _check_figures(game):
    assert game.dragon < NUM_HEXES, "the dragon is off the board"
    assert count(game.dwarf_hexes | 1 << game.dragon) == count(game.dwarves) + 1, "a hex is shared"
    placed = game.pending.step not in (Step.MULLIGAN, Step.SETUP)
    for dwarf in range(DWARVES):
        assert game.dwarf_life[dwarf] <= game.rules.dwarf_life[dwarf], "too much life"
        if placed:
            assert (game.hexes[dwarf] < NUM_HEXES) == (game.dwarf_life[dwarf] > 0), (
                "only the dead leave"
            )
    for part in range(Part.ARMOUR + 1):
        assert game.dragon_life[part] <= game.rules.dragon_life[part], "too much life"


@rule
def _check_outcome(game):
    slain = game.dwarf_life[0] + game.dwarf_life[1] + game.dwarf_life[2] == 0
    settled = game.core.over or game.pending.step == Step.ACTION
    outcome = NOBODY
    if game.dragon_total == 0:
        outcome = Side.DWARVES
    elif slain or (settled and game.sides[Side.DWARVES].left == 0):
        outcome = Side.DRAGON
    assert game.core.outcome == outcome, "the outcome follows from who is alive"
    assert game.core.winners == (0 if outcome == NOBODY else 1 << outcome), "the wrong winner"


@Entry
def watch(game: State, audit: Audit, action: int) -> None:
    if action != NOBODY:
        return
    log, card, symbol = at(Log, game.log), NOBODY, NOBODY
    for index in range(min(log.count, CAPACITY)):
        event = log.events[index]
        match event.kind:
            case EventKind.PLAY:
                card, symbol = event.subject, NOBODY
            case EventKind.USE:
                symbol = event.subject
            case EventKind.MOVE | EventKind.HURT | EventKind.WOUND | EventKind.NET if (
                symbol != NOBODY
            ):
                audit.effects[card] += 1
                audit.effects[SYMBOL + symbol] += 1
                symbol = NOBODY
            case EventKind.SHIELD:
                audit.effects[event.subject] += 1
                audit.effects[SYMBOL + Symbol.SHIELD] += 1
            case EventKind.FURY | EventKind.ESCAPE:
                audit.effects[TOKEN + (event.kind == EventKind.ESCAPE)] += 1
                symbol = NOBODY
