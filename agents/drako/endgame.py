"""Drako's endgame. Once both decks are empty each hand can be deduced, and nothing is left to luck.

The solver is a depth-first proof that remembers the tables that it has settled.
"""

from enum import auto
from typing import Annotated

from drakosim.content.cards import SLOTS, Side
from drakosim.rules.hands import add_to_hand
from drakosim.state import State
from simcore.native import (
    I64,
    NOBODY,
    Address,
    Array,
    Entry,
    Id,
    Record,
    Word,
    address_of,
    at,
    call,
    copy_bytes,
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
from tablesim.agents.neural.evaluator import Scores, best_action

_DEEPEST = 128  # decisions
_REMEMBERED = 2**14  # tables
_NODES_A_CHECK = 2**14  # for Ctrl-C
_WORD_SIZE = size_of(Word)
_STATE_SIZE = offset_of(State, "log")
_CHANGING = offset_of(State, "pending") // _WORD_SIZE * _WORD_SIZE
"""From here on, the state has all that can differ between endgames, but for the hands."""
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
    path: Annotated[Array[_Node], _DEEPEST]
    settled: Annotated[Array[I64], _REMEMBERED]  # a table's key, with its winner in the last bit


@Entry
def solve(view: State, step: int, nodes: int, scores: Scores, candidates: Legal) -> int:
    """An action that surely wins, or NOBODY. Sure losses leave `candidates`, unless all are."""
    if view.sides[Side.DRAGON].deck_size or view.sides[Side.DWARVES].deck_size:
        return NOBODY
    solver, untried = scratch(Solver), scratch(Legal)
    solver.step, solver.nodes, untried.words = step, nodes, candidates.words
    deduce(view, solver.path[0].table)
    while untried.size and solver.nodes > 0:
        action = best_action(scores, untried)
        remove(untried.words, action)
        proof = prove(solver, action)
        if proof == Proof.WON:
            return action
        if proof == Proof.LOST:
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
            solver.settled[node.key >> 1 & _REMEMBERED - 1] = node.key | winner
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
    node.untried, node.key = node.table.core.legal, _key_of(node.table)
    settled = solver.settled[node.key >> 1 & _REMEMBERED - 1]
    return settled & 1 if settled & ~1 == node.key else NOBODY


@rule
def _key_of(table: State) -> int:
    """An even number. The order of a hand does not count."""
    key = 0
    for side in range(len(table.sides)):
        for index in range(table.sides[side].hand_size):
            key += mix(side, table.sides[side].hand[index]) >> 8
    for offset in range(_CHANGING, _STATE_SIZE, _WORD_SIZE):
        key = mix(key, at(Word, address_of(table) + offset).value)
    return key & ~1
