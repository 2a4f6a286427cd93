"""Encoding `v0`: a view as bytes. `own` and `other` are relative to the observer.

It never changes. A later question or kind of event is not shown.
"""

from typing import Annotated

from drakosim.content.board import (
    ALL_HEXES,
    DIRECTIONS,
    LINES,
    NEIGHBOURS,
    NUM_HEXES,
    RADIUS,
    distance,
    ray,
)
from drakosim.content.cards import (
    DWARVES,
    MAX_DECK,
    MAX_HAND_LIMIT,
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
from drakosim.events import EventKind
from drakosim.options import MAX_ACTIONS, MAX_LIFE
from drakosim.rules.symbols import usable_symbols
from drakosim.state import USING_A_SYMBOL, Cards, State, Step
from simcore.features import FeatureInfo
from simcore.log import Event
from simcore.native import (
    I32,
    NOBODY,
    U8,
    Array,
    Entry,
    Record,
    add_members,
    bits,
    constants,
    count,
    has,
    mask_of,
    rule,
    wipe,
)

HAND = MAX_HAND_LIMIT + 2
_FAR = 2 * RADIUS
_BEYOND = constants(
    I32,
    (
        mask_of(other for other in range(NUM_HEXES) if distance(place, other) > steps)
        for place in range(NUM_HEXES)
        for steps in range(_FAR)
    ),
)
"""By hex and steps: the hexes that are farther from it."""
ABOUT_A_FIGURE = (Step.DESTINATION, Step.SHIELD, Step.SETUP)

# How many members of each enum v0 knows: those numbered below these.
_SIDES = 2
FIGURES = 4
PARTS = 4
SYMBOLS = 10
STEPS = 12
_EVENT_KINDS = 16

assert (len(Side), len(Figure), len(Part)) == (_SIDES, FIGURES, PARTS), "these have no models"
assert {*Symbol} == {*range(SYMBOLS), Symbol.NONE}, "a later card combines these symbols"

EVENT_NAMES = [EventKind(number).id for number in range(_EVENT_KINDS)]


class CardFeatures(Record):
    hand_size: Annotated[U8, FeatureInfo("cards in hand", HAND)]
    deck_size: Annotated[U8, FeatureInfo("cards in the deck", MAX_DECK)]
    hand: Annotated[Array[U8], SLOTS, FeatureInfo("by card action: copies in hand, if known", HAND)]
    unplayed: Annotated[
        Array[U8], SLOTS, FeatureInfo("likewise: copies in hand and deck", MAX_DECK)
    ]
    hand_symbols: Annotated[
        Array[U8], SYMBOLS, FeatureInfo("by symbol: cards in hand, if known", HAND)
    ]
    hand_best: Annotated[
        Array[U8], SYMBOLS, FeatureInfo("by symbol: the best value in hand", MAX_VALUE)
    ]
    unplayed_symbols: Annotated[
        Array[U8], SYMBOLS, FeatureInfo("by symbol: cards unplayed", MAX_DECK)
    ]
    usable: Annotated[Array[U8], SYMBOLS, FeatureInfo("by symbol: it could act now")]


class DwarfFeatures(Record):
    hex: Annotated[Array[U8], NUM_HEXES, FeatureInfo("one-hot, in the order of the hex actions")]
    alive: Annotated[U8, FeatureInfo("he is on the board")]
    life: Annotated[U8, FeatureInfo("life left", MAX_LIFE)]
    distance: Annotated[Array[U8], _FAR, FeatureInfo("one-hot: 1 to 4 hexes from the dragon")]
    in_line: Annotated[U8, FeatureInfo("he is in line with the dragon")]


class HexFeatures(Record):
    dragon: Annotated[Array[U8], NUM_HEXES, FeatureInfo("by hex: the dragon is here")]
    by_dragon: Annotated[Array[U8], NUM_HEXES, FeatureInfo("by hex: next to the dragon")]
    dragon_line: Annotated[Array[U8], NUM_HEXES, FeatureInfo("by hex: in line with the dragon")]
    archer_line: Annotated[Array[U8], NUM_HEXES, FeatureInfo("by hex: in line with the archer")]
    by_dwarves: Annotated[Array[U8], NUM_HEXES, FeatureInfo("by hex: dwarves next to it", DWARVES)]
    to_dragon: Annotated[Array[U8], NUM_HEXES, FeatureInfo("by hex: distance to the dragon", _FAR)]
    to_dwarves: Annotated[Array[U8], NUM_HEXES, FeatureInfo("by hex: to the nearest dwarf", _FAR)]
    fire_from: Annotated[
        Array[U8],
        NUM_HEXES,
        FeatureInfo("by hex: most dwarves that fire from it would hit", DWARVES),
    ]
    fire: Annotated[
        Array[U8], DIRECTIONS, FeatureInfo("by direction: dwarves that fire would hit", DWARVES)
    ]


class DecisionFeatures(Record):
    step: Annotated[
        Array[U8], STEPS, FeatureInfo("one-hot: what the observer is asked; `none` if nothing")
    ]
    symbol: Annotated[Array[U8], SYMBOLS, FeatureInfo("the symbol in use, or those to choose from")]
    value: Annotated[U8, FeatureInfo("its value", MAX_VALUE)]
    figure: Annotated[
        Array[U8], FIGURES, FeatureInfo("one-hot: who moves, is placed or is attacked")
    ]
    to_come: Annotated[U8, FeatureInfo("attacks, moves or wounds still to come", MAX_VALUE)]


class Observation(Record):
    side: Annotated[Array[U8], _SIDES, FeatureInfo("one-hot: dragon, dwarves")]
    own_turn: Annotated[U8, FeatureInfo("it is the observer's turn")]
    actions: Annotated[Array[U8], MAX_ACTIONS + 1, FeatureInfo("one-hot: 0 to 3 left in this turn")]
    dragon_life: Annotated[Array[U8], PARTS, FeatureInfo("legs, fire, wings, armour", MAX_LIFE)]
    netted: Annotated[U8, FeatureInfo("the dragon is netted")]
    fury: Annotated[U8, FeatureInfo("the fury is still to be used")]
    hand_limit: Annotated[U8, FeatureInfo("the option", MAX_HAND_LIMIT)]
    crossbow_blocked: Annotated[U8, FeatureInfo("the option")]
    dwarves: Annotated[Array[DwarfFeatures], DWARVES]
    board: HexFeatures
    own: CardFeatures
    other: CardFeatures
    decision: DecisionFeatures


class FullState(Record):
    table: Observation
    decider: Annotated[Array[U8], _SIDES, FeatureInfo("one-hot")]
    dragon_deck: Annotated[
        Array[U8], MAX_DECK, FeatureInfo("from the top: 1 + the card's action, or 0", SLOTS)
    ]
    dwarf_deck: Annotated[Array[U8], MAX_DECK, FeatureInfo("likewise", SLOTS)]


@Entry
def observe(view: State, side: int, out: Observation) -> None:
    _observe(view, side, out)


@Entry
def observe_all(game: State, out: FullState) -> None:
    """The dragon's observation of a table on which nothing is hidden, and the decks."""
    wipe(out)
    _observe(game, Side.DRAGON, out.table)
    if game.core.decider != NOBODY:
        out.decider[game.core.decider] = 1
    _list_deck(game.sides[Side.DRAGON], out.dragon_deck)
    _list_deck(game.sides[Side.DWARVES], out.dwarf_deck)


@Entry
def show_event(game: State, event: Event) -> None:
    if event.kind >= _EVENT_KINDS:
        event.kind = NOBODY


@rule
def _list_deck(cards: Cards, out: Array[int]) -> None:
    for depth in range(cards.deck_size):
        out[depth] = 1 + cards.deck[cards.deck_size - 1 - depth]


@rule
def _observe(view: State, side: int, out: Observation) -> None:
    wipe(out)
    out.side[side] = 1
    out.own_turn = view.turn == side
    out.actions[view.actions] = 1
    out.dragon_life = view.dragon_life
    out.netted = view.netted
    out.fury = view.fury
    out.hand_limit = view.rules.hand_limit
    out.crossbow_blocked = view.rules.crossbow_blocked
    for dwarf in range(DWARVES):
        _observe_dwarf(view, dwarf, out.dwarves[dwarf])
    _observe_board(view, out.board)
    _observe_cards(view, side, out.own)
    _observe_cards(view, 1 - side, out.other)
    _observe_decision(view, out.decision)


@rule
def _observe_dwarf(view: State, dwarf: int, out: DwarfFeatures) -> None:
    place = view.hexes[dwarf]
    out.life = view.dwarf_life[dwarf]
    if place != NOBODY:
        out.alive = out.hex[place] = 1
        out.distance[distance(place, view.dragon) - 1] = 1
        out.in_line = has(LINES[view.dragon], place)


@rule
def _observe_board(view: State, out: HexFeatures) -> None:
    archer, dwarves = view.hexes[Figure.ARCHER], view.dwarf_hexes
    out.dragon[view.dragon] = 1
    add_members(out.by_dragon, NEIGHBOURS[view.dragon])
    add_members(out.dragon_line, LINES[view.dragon])
    add_members(out.archer_line, 0 if archer == NOBODY else LINES[archer])
    for place in range(NUM_HEXES):
        out.to_dragon[place] = distance(view.dragon, place)
    for dwarf in bits(dwarves):
        add_members(out.by_dwarves, NEIGHBOURS[dwarf])
    for steps in range(_FAR):
        far_from_all = ALL_HEXES
        for dwarf in bits(dwarves):
            far_from_all &= _BEYOND[dwarf * _FAR + steps]
        add_members(out.to_dwarves, far_from_all)
    _count_most_in_line(dwarves, out.fire_from)
    for direction in range(DIRECTIONS):
        out.fire[direction] = count(ray(view.dragon, direction) & dwarves)


@rule
def _count_most_in_line(dwarves: int, out: Array[int]) -> None:
    """For all hexes at once: fire from a hex hits those on whose ray the other way it lies."""
    once = twice = thrice = 0
    for direction in range(DIRECTIONS):
        one = two = 0
        for dwarf in bits(dwarves):
            thrice |= two & ray(dwarf, direction)
            two |= one & ray(dwarf, direction)
            one |= ray(dwarf, direction)
        once, twice = once | one, twice | two
    for hexes in (once, twice, thrice):
        add_members(out, hexes)


@rule
def _count_symbols(card: Card, copies: int, out: Array[int]) -> None:
    out[symbol_of(card.first)] += copies
    second = symbol_of(card.second)
    out[min(second, SYMBOLS - 1)] += copies * (second != Symbol.NONE)  # without a branch


@rule
def _note_best(mark: int, out: Array[int]) -> None:
    symbol = min(symbol_of(mark), SYMBOLS - 1)  # `Symbol.NONE` has no value
    out[symbol] = max(out[symbol], value_of(mark))


@rule
def _observe_cards(view: State, side: int, out: CardFeatures) -> None:
    cards = view.sides[side]
    out.hand_size = cards.hand_size
    out.deck_size = cards.deck_size
    out.unplayed = cards.unplayed
    slots = 0
    for slot in range(SLOTS):
        slots |= int(cards.unplayed[slot] > 0) << slot
    for slot in bits(slots):
        _count_symbols(view.cards[slot], cards.unplayed[slot], out.unplayed_symbols)
    for index in range(cards.hand_size if cards.kinds else 0):
        card = view.cards[cards.hand[index]]
        out.hand[cards.hand[index]] += 1
        add_members(out.hand_symbols, symbols_on(card))
        _note_best(card.first, out.hand_best)
        _note_best(card.second, out.hand_best)
    add_members(out.usable, usable_symbols(view, side))


@rule
def _observe_decision(view: State, out: DecisionFeatures) -> None:
    now = view.pending
    step = Step.NONE if view.core.over else now.step
    if step < STEPS:
        out.step[step] = 1
    if step == Step.SYMBOL:
        _count_symbols(view.cards[now.card], 1, out.symbol)
    elif step in USING_A_SYMBOL:
        out.symbol[now.symbol] = 1
        out.value = now.value
        out.to_come = still_to_come(view)
    if step in ABOUT_A_FIGURE:
        out.figure[now.figure] = 1


@rule
def still_to_come(view: State) -> int:
    now = view.pending
    second_move = now.symbol == Symbol.TWO_MOVE and now.movers == view.dwarves
    return now.wounds if now.step == Step.WOUND else now.attacks + second_move
