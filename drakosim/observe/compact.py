"""Encoding `v1`: a view as a few bytes, without what `v0` works out from the board and the cards.

It has the actions and the events of `v0`.
"""

from typing import Annotated

from drakosim.content.board import NUM_HEXES
from drakosim.content.cards import (
    DWARVES,
    MAX_DECK,
    MAX_HAND_LIMIT,
    MAX_VALUE,
    SLOTS,
    Side,
)
from drakosim.observe import observation as v0
from drakosim.options import MAX_ACTIONS, MAX_LIFE
from drakosim.state import USING_A_SYMBOL, Cards, State, Step
from simcore.features import FeatureInfo
from simcore.native import NOBODY, U8, Array, Entry, Record, rule, wipe


class CardFeatures(Record):
    hand_size: Annotated[U8, FeatureInfo("cards in hand", v0.HAND)]
    deck_size: Annotated[U8, FeatureInfo("cards in the deck", MAX_DECK)]
    unplayed: Annotated[
        Array[U8], SLOTS, FeatureInfo("by card action: copies in hand and deck", MAX_DECK)
    ]


class DecisionFeatures(Record):
    step: Annotated[U8, FeatureInfo("what the observer is asked; 0 if nothing", v0.STEPS - 1)]
    card: Annotated[U8, FeatureInfo("0, or 1 + the card whose symbol he chooses", SLOTS)]
    symbol: Annotated[U8, FeatureInfo("0, or 1 + the symbol in use", v0.SYMBOLS)]
    value: Annotated[U8, FeatureInfo("its value", MAX_VALUE)]
    figure: Annotated[U8, FeatureInfo("0, or 1 + who moves, is placed or attacked", v0.FIGURES)]
    to_come: Annotated[U8, FeatureInfo("attacks, moves or wounds still to come", MAX_VALUE)]


class Observation(Record):
    side: Annotated[U8, FeatureInfo("0 dragon, 1 dwarves")]
    own_turn: Annotated[U8, FeatureInfo("it is the observer's turn")]
    actions: Annotated[U8, FeatureInfo("left in this turn", MAX_ACTIONS)]
    hexes: Annotated[
        Array[U8],
        v0.FIGURES,
        FeatureInfo("the dwarves', then the dragon's: 0, or 1 + it", NUM_HEXES),
    ]
    dwarf_life: Annotated[Array[U8], DWARVES, FeatureInfo("berserker, archer, hunter", MAX_LIFE)]
    dragon_life: Annotated[Array[U8], v0.PARTS, FeatureInfo("legs, fire, wings, armour", MAX_LIFE)]
    netted: Annotated[U8, FeatureInfo("the dragon is netted")]
    fury: Annotated[U8, FeatureInfo("the fury is still to be used")]
    hand_limit: Annotated[U8, FeatureInfo("the option", MAX_HAND_LIMIT)]
    crossbow_blocked: Annotated[U8, FeatureInfo("the option")]
    hand: Annotated[Array[U8], SLOTS, FeatureInfo("by card action: the observer's", v0.HAND)]
    own: CardFeatures
    other: CardFeatures
    decision: DecisionFeatures


@Entry
def observe(view: State, side: int, out: Observation) -> None:
    wipe(out)
    out.side, out.own_turn, out.actions = side, view.turn == side, view.actions
    for figure in range(v0.FIGURES):
        out.hexes[figure] = 0 if view.hexes[figure] == NOBODY else 1 + view.hexes[figure]
    out.dwarf_life, out.dragon_life = view.dwarf_life, view.dragon_life
    out.netted, out.fury = view.netted, view.fury
    out.hand_limit, out.crossbow_blocked = view.rules.hand_limit, view.rules.crossbow_blocked
    own = view.sides[side]
    for index in range(own.hand_size):
        out.hand[own.hand[index]] += 1
    _observe_cards(own, out.own)
    _observe_cards(view.sides[Side.DWARVES - side], out.other)
    if not view.core.over:
        _observe_decision(view, out.decision)


@rule
def _observe_cards(cards: Cards, out: CardFeatures) -> None:
    out.hand_size, out.deck_size, out.unplayed = cards.hand_size, cards.deck_size, cards.unplayed


@rule
def _observe_decision(view: State, out: DecisionFeatures) -> None:
    now = view.pending
    out.step = now.step * (now.step < v0.STEPS)
    if now.step == Step.SYMBOL:
        out.card = 1 + now.card
    elif now.step in USING_A_SYMBOL:
        out.symbol, out.value, out.to_come = 1 + now.symbol, now.value, v0.still_to_come(view)
    if now.step in v0.ABOUT_A_FIGURE:
        out.figure = 1 + now.figure
