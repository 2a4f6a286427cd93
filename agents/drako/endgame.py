"""Drako's endgame. Once both decks are empty each hand can be deduced, and nothing is left to luck.

The solver is a depth-first proof that remembers the tables that it has settled. Before the endgame
it can still prove a win within one turn, against any shields that the other side may hold. For an
analysis it also settles a guessed table with few cards, or with at most one draw for each side.
"""

from enum import auto
from typing import Annotated

from drakosim.actions import Action
from drakosim.content.cards import SLOTS, Side, Symbol, symbols_on
from drakosim.rules.hands import add_to_hand
from drakosim.rules.turn import CARDS_A_DRAW
from drakosim.state import Cards, State, Step
from simcore.native import (
    I64,
    NOBODY,
    Address,
    Array,
    Bool,
    Entry,
    Id,
    Record,
    Word,
    address_of,
    at,
    bits,
    call,
    copy_bytes,
    has,
    members,
    mix,
    offset_of,
    remove,
    rule,
    scratch,
    size_of,
    wipe,
)
from simcore.native.interrupts import check_interrupt
from simcore.state import Legal
from tablesim.agents.drako.damage import damage_on
from tablesim.agents.neural.evaluator import Scores, best_action

_DEEPEST = 128  # decisions
_REMEMBERED = 2**14  # tables
_FEW_CARDS = 12  # in hands and decks
_NODES_A_CHECK = 2**14  # for Ctrl-C
_OPENING = (int(Step.MULLIGAN), int(Step.SETUP))
_HITTING = tuple(map(int, (Step.SYMBOL, Step.VICTIM, Step.DIRECTION, Step.SHIELD, Step.WOUND)))
_WORD_SIZE = size_of(Word)
_STATE_SIZE = offset_of(State, "log")
_CHANGING = offset_of(State, "pending") // _WORD_SIZE * _WORD_SIZE
"""From here on, the state has all that can differ between endgames, but for hands and decks."""
assert all(
    offset_of(State, field) >= _CHANGING
    for field in State.__annotations__
    if field not in ("core", "sides", "shields", "cards")
)


class Proof(Id):
    UNKNOWN = auto()
    WON = auto()
    LOST = auto()


class _Node(Record):
    table: State
    untried: Legal
    key: I64


class Solver(Record):
    step: Address
    nodes: I64  # that it may still visit
    counts: Bool  # it stops where a side lacks the damage; `search_v2`'s does not
    within_turn: Bool  # the side whose turn it is loses unless it wins before that ends
    path: Annotated[Array[_Node], _DEEPEST]
    settled: Address  # of tables' keys, each with its winner in the last bit
    most_settled: I64  # a power of 2


class _Settled(Record):
    keys: Annotated[Array[I64], _REMEMBERED]


@Entry
def solve(view: State, step: int, nodes: int, scores: Scores, candidates: Legal) -> int:
    """An action that surely wins, or NOBODY. Sure losses leave `candidates`, unless all are."""
    return _try_each(view, step, nodes, scores, candidates, False) if _is_endgame(view) else NOBODY


@Entry
def find_win(view: State, step: int, nodes: int, scores: Scores, candidates: Legal) -> int:
    """As `solve`, and before the endgame an action that surely wins in this turn."""
    is_own_turn = view.turn == view.core.decider and view.pending.step not in _OPENING
    if _is_endgame(view) or (is_own_turn and _may_slay(view)):
        return _try_each(view, step, nodes, scores, candidates, True)
    return NOBODY


@Entry
def settle(table: State, step: int, nodes: Word, settled: int, most_settled: int) -> int:
    """Who wins if both sides see all cards; NOBODY if it is too early, or `nodes` run out.

    It takes from `nodes` those that it visits. `settled` may be kept from one table to the next.
    """
    dragon, dwarves = table.sides[Side.DRAGON], table.sides[Side.DWARVES]
    has_draws = max(dragon.deck_size, dwarves.deck_size) > CARDS_A_DRAW
    if has_draws and dragon.left + dwarves.left > _FEW_CARDS:
        return NOBODY
    solver, proof = scratch(Solver), int(Proof.LOST)
    solver.step, solver.nodes, solver.counts = step, nodes.value, True
    solver.settled, solver.most_settled = settled, most_settled
    copy_bytes(address_of(solver.path[0].table), address_of(table), _STATE_SIZE)
    for action in members(table.core.legal.words):
        proof = prove(solver, action) if proof == Proof.LOST else proof
    nodes.value, decider = solver.nodes, table.core.decider
    return NOBODY if proof == Proof.UNKNOWN else decider if proof == Proof.WON else 1 - decider


@rule
def _is_endgame(view: State) -> bool:
    return view.sides[Side.DRAGON].deck_size + view.sides[Side.DWARVES].deck_size == 0


@rule
def _damage_under_way(table: State) -> int:
    """At most, from the card that is being played."""
    return damage_on(table.cards[table.pending.card]) if table.pending.step in _HITTING else 0


@rule
def _card_at(cards: Cards, index: int) -> int:
    """Of the hand; or, if `index` is past that, of what the hand leaves for the deck."""
    if index < cards.hand_size:
        return cards.hand[index]
    index -= cards.hand_size
    for slot in range(SLOTS):
        index -= cards.unplayed[slot]
        for held in range(cards.hand_size if cards.unplayed[slot] else 0):
            index += cards.hand[held] == slot
        if index < 0:
            return slot
    return NOBODY


@rule
def _may_slay(table: State) -> bool:
    """False if the hand is too weak to win in this turn, wherever the figures stand."""
    side, total, strongest = table.turn, 0, 0
    own, other, life = table.sides[side], table.sides[1 - side], table.dwarf_life
    symbols = symbols_on(table.cards[table.pending.card]) if _damage_under_way(table) else 0
    for index in range(own.left if own.deck_size <= CARDS_A_DRAW else own.hand_size):
        card = table.cards[_card_at(own, index)]
        total, strongest = total + damage_on(card), max(strongest, damage_on(card))
        symbols |= symbols_on(card)
    if other.left:  # or else the turn has no end
        total = min(total, strongest * (table.actions + (side == Side.DWARVES and table.fury)))
    shields = 0
    for slot in bits(table.shields):
        shields += other.unplayed[slot]
    total += _damage_under_way(table) - min(shields, other.hand_size)
    if side == Side.DWARVES:
        return total >= table.dragon_total
    return total >= (
        max(life[0], life[1], life[2]) if has(symbols, Symbol.FIRE) else life[0] + life[1] + life[2]
    )


@rule
def _winner_by_counting(solver: Solver, table: State) -> int:
    """The side that wins because the other lacks the damage, or NOBODY."""
    if table.pending.step in _HITTING:
        return NOBODY
    if solver.within_turn:
        turn = solver.path[0].table.turn
        return NOBODY if table.turn == turn and _may_slay(table) else 1 - turn
    dwarves, total = table.sides[Side.DWARVES], 0
    for index in range(dwarves.hand_size):
        total += damage_on(table.cards[dwarves.hand[index]])
    for index in range(dwarves.deck_size):
        total += damage_on(table.cards[dwarves.deck[index]])
    return Side.DRAGON if total < table.dragon_total else NOBODY


@rule
def _try_each(
    view: State, step: int, nodes: int, scores: Scores, candidates: Legal, counts: bool
) -> int:
    solver, settled, untried = scratch(Solver), scratch(_Settled), scratch(Legal)
    solver.step, solver.nodes, untried.words = step, nodes, candidates.words
    solver.settled, solver.most_settled = address_of(settled), _REMEMBERED
    solver.counts, solver.within_turn = counts, not _is_endgame(view)
    if solver.within_turn:
        _assume_the_worst(view, solver.path[0].table)
        if view.sides[view.turn].deck_size > CARDS_A_DRAW:
            remove(untried.words, Action.DRAW)
    else:
        deduce(view, solver.path[0].table)
    while untried.size and solver.nodes > 0:
        action = best_action(scores, untried)
        remove(untried.words, action)
        proof = prove(solver, action)
        if proof == Proof.WON:
            return action
        if proof == Proof.LOST and not solver.within_turn:
            remove(candidates.words, action)
    if candidates.size == 0:  # the other side may still go wrong
        candidates.words = view.core.legal.words
    return NOBODY


@rule
def deduce(view: State, table: State) -> None:
    """The other side holds all that it has not played."""
    copy_bytes(address_of(table), address_of(view), _STATE_SIZE)
    other = table.sides[1 - view.core.decider]
    wipe(other.hand)
    other.hand_size = 0
    for card in range(SLOTS):
        for _ in range(other.unplayed[card]):
            add_to_hand(other, card)


@rule
def _assume_the_worst(view: State, table: State) -> None:
    """The decider draws only a deck's last cards. The other side holds all the shields it can."""
    copy_bytes(address_of(table), address_of(view), _STATE_SIZE)
    own = table.sides[view.turn]
    for index in range(own.deck_size if own.deck_size <= CARDS_A_DRAW else 0):
        own.deck[index] = _card_at(own, own.hand_size + index)
    own.deck_size *= own.deck_size <= CARDS_A_DRAW
    other = table.sides[1 - view.turn]
    held, left = other.hand_size, other.left
    other.hand_size = 0
    for card in bits(view.shields):
        for _ in range(min(other.unplayed[card], held - other.hand_size)):
            add_to_hand(other, card)
    other.deck_size = left - other.hand_size


@rule
def prove(solver: Solver, action: int) -> int:
    """What an action at the path's first table gives its decider, if both play their best."""
    depth, winner = 1, _enter(solver, 1, action)
    while depth > 1 or winner == NOBODY:
        if winner != NOBODY:
            depth -= 1
        node = solver.path[depth]
        decider = node.table.core.decider
        if winner == decider or node.untried.size == 0:
            winner = decider if winner == decider else 1 - decider
            _entry_of(solver, node.key).value = node.key | winner
        elif solver.nodes <= 0 or depth + 1 == _DEEPEST:
            return Proof.UNKNOWN
        else:
            action = node.untried.first
            remove(node.untried.words, action)
            depth += 1
            winner = _enter(solver, depth, action)
    return Proof.WON if winner == solver.path[0].table.core.decider else Proof.LOST


@rule
def _enter(solver: Solver, depth: int, action: int) -> int:
    """Play an action, into this depth. Returns the winner if that is already known, or NOBODY."""
    node = solver.path[depth]
    copy_bytes(address_of(node.table), address_of(solver.path[depth - 1].table), _STATE_SIZE)
    call(solver.step, node.table, action)
    solver.nodes -= 1
    if solver.nodes % _NODES_A_CHECK == 0:
        check_interrupt()
    if node.table.core.over:
        return node.table.core.outcome
    winner = _winner_by_counting(solver, node.table) if solver.counts else NOBODY
    if winner != NOBODY:
        return winner
    node.untried, node.key = node.table.core.legal, _key_of(solver, node.table)
    settled = _entry_of(solver, node.key).value
    return settled & 1 if settled & ~1 == node.key else NOBODY


@rule
def _entry_of(solver: Solver, key: int) -> Word:
    return at(Word, solver.settled + _WORD_SIZE * (key >> 1 & solver.most_settled - 1))


@rule
def _key_of(solver: Solver, table: State) -> int:
    """An even number. The order of a hand does not count, nor that within one draw."""
    key = 0
    for side in range(len(table.sides)):
        for index in range(table.sides[side].hand_size):
            key += mix(side, table.sides[side].hand[index]) >> 8
        for index in range(0 if solver.within_turn else table.sides[side].deck_size):
            draw = (table.sides[side].deck_size - 1 - index) // CARDS_A_DRAW
            key += mix(side + len(table.sides) * (1 + draw), table.sides[side].deck[index]) >> 8
    for offset in range(_CHANGING, _STATE_SIZE, _WORD_SIZE):
        key = mix(key, at(Word, address_of(table) + offset).value)
    return key & ~1
