"""What the decider holds, and choosing a card. Both sides price their cards by mark."""

from typing import Annotated

from drakosim.actions import Action
from drakosim.content.cards import MAX_VALUE, SLOTS, USABLE, Card, Symbol, symbol_of, value_of
from drakosim.rules.symbols import usable_symbols
from drakosim.state import Cards, State, Step
from simcore.native import I64, U8, Array, Bool, Record, bits, constants, mask_of, rule
from tablesim.agents.drako.script.ratings import Choice, consider

_MARKS = 4 * len(Symbol)
_MELEE = (Symbol.AXE, Symbol.TWO_AXE, Symbol.BITE)
_IS_MELEE = constants(U8, (symbol_of(mark) in _MELEE for mark in range(_MARKS)))
_HIGHEST = constants(U8, (max(values.bit_length() - 1, 0) for values in range(16)))


def marks_of(*symbols: int) -> int:
    return mask_of(mark for mark in range(_MARKS) if symbol_of(mark) in symbols)


_MARKS_OF = constants(I64, (marks_of(*bits(symbols)) for symbols in range(mask_of(USABLE) + 1)))


class Hand(Record):
    marks: I64  # as a set
    size: I64
    blows: I64  # axes and bites
    first: Bool  # another action follows this one
    keep: Annotated[Array[I64], len(Symbol)]  # the worth of a symbol that stays in the hand
    keep_point: Annotated[Array[I64], len(Symbol)]  # and of each point of its value


class Gains(Record):
    """What each mark would gain if it were played now; 0 for one that cannot act."""

    marks: Annotated[Array[I64], _MARKS]


@rule
def read_hand(view: State, hand: Hand) -> None:
    cards = view.sides[view.core.decider]
    marks = blows = 0
    for index in range(cards.hand_size):
        card = view.cards[cards.hand[index]]
        marks |= 1 << card.first | 1 << card.second
        blows += _IS_MELEE[card.first] | _IS_MELEE[card.second]
    hand.marks, hand.blows, hand.size = marks, blows, cards.hand_size
    hand.first = view.actions > int(view.pending.step == Step.ACTION)


@rule
def usable_marks(view: State) -> int:
    return _MARKS_OF[usable_symbols(view, view.core.decider)]


@rule
def now_or_later(hand: Hand, now: int, later: int) -> int:
    """The weight for what can follow in this turn, or else for what must wait for the next."""
    return later + (now - later) * hand.first


@rule
def values_of(marks: int, symbol: int) -> int:
    """The values with which a symbol occurs in a set of marks, as a set."""
    return marks >> 4 * symbol & (2 << MAX_VALUE) - 1


@rule
def strongest(marks: int, symbol: int) -> int:
    return _HIGHEST[values_of(marks, symbol)]


@rule
def _mark_worth(hand: Hand, mark: int) -> int:
    return hand.keep[symbol_of(mark)] + hand.keep_point[symbol_of(mark)] * value_of(mark)


@rule
def worth(hand: Hand, card: Card) -> int:
    return _mark_worth(hand, card.first) + _mark_worth(hand, card.second)


@rule
def consider_cards(view: State, hand: Hand, gains: Gains, cards: int, choice: Choice) -> None:
    for slot in bits(cards):
        card = view.cards[slot]
        gain = max(gains.marks[card.first], gains.marks[card.second])
        consider(choice, Action.CARD + slot, gain - worth(hand, card))


@rule
def consider_giving_up(view: State, hand: Hand, gain: int, cards: int, choice: Choice) -> None:
    for slot in bits(cards):
        consider(choice, Action.CARD + slot, gain - worth(hand, view.cards[slot]))


@rule
def is_poor(view: State, hand: Hand) -> bool:
    """Is the hand worth less than one drawn at random?"""
    cards, held, whole = view.sides[view.core.decider], 0, 0
    for index in range(cards.hand_size):
        held += worth(hand, view.cards[cards.hand[index]])
    for slot in range(SLOTS):
        whole += worth(hand, view.cards[slot]) * cards.unplayed[slot]
    return held * cards.left < whole * cards.hand_size


@rule
def overdrawn(view: State, cards: Cards, drawn: int) -> int:
    """How many cards a draw would cost."""
    return max(0, cards.hand_size + min(drawn, cards.deck_size) - view.rules.hand_limit)
