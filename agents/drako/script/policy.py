"""From a question to its answer: one function for each step that asks."""

from drakosim.actions import Action
from drakosim.content.board import DIRECTIONS, NUM_HEXES, ray
from drakosim.content.cards import DWARVES, Side, symbol_of
from drakosim.state import State, Step
from simcore.native import Entry, bits, rule, scratch, switch, window
from simcore.state import Legal, is_legal
from simcore.streams import Stream
from tablesim.agents.drako.script import dragon, dwarves
from tablesim.agents.drako.script.hand import (
    Gains,
    Hand,
    consider_cards,
    consider_giving_up,
    is_poor,
    read_hand,
    usable_marks,
)
from tablesim.agents.drako.script.ratings import (
    Choice,
    Shortlists,
    best_hex,
    consider,
    open_lists,
)
from tablesim.agents.drako.script.weights import ScriptWeights

_price_cards = switch({Side.DRAGON: dragon.price_cards, Side.DWARVES: dwarves.price_cards})
_rate_marks = switch({Side.DRAGON: dragon.rate_marks, Side.DWARVES: dwarves.rate_marks})
_rate_draw = switch({Side.DRAGON: dragon.rate_draw, Side.DWARVES: dwarves.rate_draw})
_rate_shield = switch({Side.DRAGON: dragon.rate_shield, Side.DWARVES: dwarves.rate_shield})
_settle = switch({Side.DRAGON: dragon.settle, Side.DWARVES: dwarves.settle})


@rule
def _action(view: State, w: ScriptWeights, hand: Hand, choice: Choice) -> None:
    side, legal = view.core.decider, view.core.legal
    marks = hand.marks & usable_marks(view)
    if is_legal(legal, Action.ESCAPE) and dragon.should_escape(view, w, hand):
        consider(choice, Action.ESCAPE, 0)
    elif is_legal(legal, Action.FURY) and dwarves.should_rage(view, w, hand, marks):
        consider(choice, Action.FURY, 0)
    else:
        gains = scratch(Gains)
        _price_cards(side, view, w, hand)
        _rate_marks(side, view, w, hand, marks, gains)
        consider_cards(view, hand, gains, view.sides[side].kinds, choice)
        if is_legal(legal, Action.DRAW):
            consider(choice, Action.DRAW, _rate_draw(side, view, w, hand))


@rule
def _symbol(view: State, w: ScriptWeights, hand: Hand, choice: Choice) -> None:
    card, gains = view.cards[view.pending.card], scratch(Gains)
    _rate_marks(view.core.decider, view, w, hand, 1 << card.first | 1 << card.second, gains)
    consider(choice, Action.USE + symbol_of(card.first), gains.marks[card.first])
    consider(choice, Action.USE + symbol_of(card.second), gains.marks[card.second])


@rule
def _discard(view: State, w: ScriptWeights, hand: Hand, choice: Choice) -> None:
    side = view.core.decider
    _price_cards(side, view, w, hand)
    consider_giving_up(view, hand, 0, view.sides[side].kinds, choice)


@rule
def _shield(view: State, w: ScriptWeights, hand: Hand, choice: Choice) -> None:
    side = view.core.decider
    _price_cards(side, view, w, hand)
    consider_giving_up(view, hand, 0, view.sides[side].kinds & view.shields, choice)
    consider(choice, Action.PASS, -_rate_shield(side, view, w, hand))


@rule
def _mover(view: State, w: ScriptWeights, hand: Hand, choice: Choice) -> None:
    dwarves.consider_movers(view, w, hand, choice)


@rule
def _destination(view: State, w: ScriptWeights, hand: Hand, choice: Choice) -> None:
    hexes = window(view.core.legal.words, Action.HEX, NUM_HEXES)
    lists = scratch(Shortlists)
    open_lists(lists, 0, hexes, 0, 0)
    _settle(view.core.decider, view, w, hand, lists)
    consider(choice, Action.HEX + best_hex(lists), 0)


@rule
def _victim(view: State, w: ScriptWeights, hand: Hand, choice: Choice) -> None:
    for dwarf in bits(window(view.core.legal.words, Action.DWARF, DWARVES)):
        consider(choice, Action.DWARF + dwarf, dragon.hit(view, w, dwarf, view.pending.value))


@rule
def _direction(view: State, w: ScriptWeights, hand: Hand, choice: Choice) -> None:
    for direction in bits(window(view.core.legal.words, Action.DIRECTION, DIRECTIONS)):
        gain = dragon.burn(view, w, ray(view.dragon, direction), view.pending.value)
        consider(choice, Action.DIRECTION + direction, gain)


@rule
def _wound(view: State, w: ScriptWeights, hand: Hand, choice: Choice) -> None:
    dwarves.consider_wounds(view, w, choice)


@rule
def _mulligan(view: State, w: ScriptWeights, hand: Hand, choice: Choice) -> None:
    _price_cards(view.core.decider, view, w, hand)
    consider(choice, Action.MULLIGAN if is_poor(view, hand) else Action.PASS, 0)


_answer = switch(
    {
        Step.ACTION: _action,
        Step.DISCARD: _discard,
        Step.SYMBOL: _symbol,
        Step.MOVER: _mover,
        Step.DESTINATION: _destination,
        Step.VICTIM: _victim,
        Step.DIRECTION: _direction,
        Step.SHIELD: _shield,
        Step.WOUND: _wound,
        Step.MULLIGAN: _mulligan,
        Step.SETUP: _destination,
    }
)


@Entry
def act(view: State, legal: Legal, weights: ScriptWeights, memory: int, stream: Stream) -> int:
    hand, choice = scratch(Hand), scratch(Choice)
    choice.packed = -(2**63)
    read_hand(view, hand)
    _answer(view.pending.step, view, weights, hand, choice)
    return choice.action
