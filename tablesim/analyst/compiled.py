"""The compiled part: the search's playouts, for lines of play and for every team."""

from typing import Annotated

import numpy as np

from simcore.native import (
    I64,
    NOBODY,
    Address,
    Array,
    Bool,
    Entry,
    Record,
    Word,
    address_of,
    array_at,
    at,
    call,
    has,
    rule,
    scratch,
)
from simcore.native.interrupts import check_interrupt
from simcore.state import MAX_SEATS, Core, Legal, allow, is_legal
from simcore.streams import Stream
from tablesim.agents.neural.evaluator import WIN, Evaluator, Scores
from tablesim.agents.search.guided import GuidedSettings
from tablesim.agents.search.playout import Byte, Playouts, World, determinize, play_out

UNPROVEN = -1
_FEWEST_NODES = 1000  # for one table, when the spare ones are spent


class Guide(Record):
    """Steers playouts: the decider keeps to a line of actions, and a solver ends the game early."""

    playouts: Playouts  # in which `steer` plays, with this record as its parameters
    act: Address  # of the simulated players
    parameters: Address
    settle: Address  # (table, step, nodes, settled, most_settled): the winner, or NOBODY; or 0
    settled: Address
    most_settled: I64
    spare_nodes: I64
    sharers: I64  # one table may take such a part of the spare nodes
    # Of the playout that is under way:
    table: Address
    seat: I64
    line: Address  # of its next action, which is NOBODY at its end; 0 once it is left
    has_searched: Bool
    winner: I64


class Round(Record):
    """Some lines, each to be played out in the same worlds."""

    lines: Address
    num_lines: I64
    line_size: I64
    worlds: I64
    values: Address  # by world and line, out of `WIN`


class Totals(Record):
    roles: I64  # the set of those that are wanted
    values: Annotated[Array[I64], MAX_SEATS]  # by role


@Entry
def play_round(guide: Guide, view: Core, work: Round, stream: Stream) -> None:
    """Every line meets the same worlds, so luck cancels in their differences."""
    world = scratch(World)
    values = array_at(work.values, work.worlds * work.num_lines, np.int64)
    for index in range(work.worlds):
        determinize(guide.playouts, address_of(view), stream, world)
        for line in range(work.num_lines):
            value = _play_line(guide, world, work.lines + line * work.line_size)
            values[index * work.num_lines + line] = value


@rule
def _play_line(guide: Guide, world: World, line: int) -> int:
    check_interrupt()
    guide.table, guide.seat = address_of(world.table), at(Core, address_of(world.start)).decider
    guide.line, guide.has_searched, guide.winner = line + 1, False, NOBODY
    value = play_out(guide.playouts, world, at(Byte, line).value)
    _search(guide)
    return value if guide.winner == NOBODY else WIN * (guide.winner == guide.seat)


@Entry
def steer(view: int, legal: Legal, guide: Guide, memory: int, stream: Stream) -> int:
    """The simulated player takes over where the line ends, or this world does not allow it."""
    action = at(Byte, guide.line).value if guide.line else NOBODY
    if action == NOBODY:
        _search(guide)
    elif at(Core, guide.table).decider == guide.seat:
        guide.line = guide.line + 1 if is_legal(legal, action) else 0
        if guide.line:
            return action
    if guide.winner != NOBODY:  # the rest of the playout does not count
        return legal.first
    return call(guide.act, view, legal, guide.parameters, memory, stream)


@rule
def _search(guide: Guide) -> None:
    """As soon as the solver takes the table, and not again: that would count players' slips."""
    if guide.settle and not guide.has_searched and not at(Core, guide.table).over:
        nodes, step = scratch(Word), guide.playouts.step
        nodes.value = allowed = max(_FEWEST_NODES, guide.spare_nodes // guide.sharers)
        guide.winner = call(
            guide.settle, guide.table, step, nodes, guide.settled, guide.most_settled
        )
        guide.has_searched = nodes.value < allowed
        guide.spare_nodes -= allowed - nodes.value


@Entry
def rate(playouts: Playouts, evaluator: int, view: Core, scores: Scores) -> None:
    """By the evaluator's prior. With none, the simulated players' choice scores 1."""
    if evaluator:
        judge = at(Evaluator, evaluator)
        call(judge.prior, view, judge.model, scores)
    else:
        scores.of[call(playouts.act, view, view.legal, playouts.parameters, 0, scratch(Stream))] = 1


@Entry
def prove(settings: GuidedSettings, view: int, action: int, nodes: int) -> int:
    """1 if the action surely wins, 0 if it surely loses, or else `UNPROVEN`."""
    candidates, step = scratch(Legal), settings.search.playouts.step
    allow(candidates, action)
    if call(settings.solve, view, step, nodes, scratch(Scores), candidates) == action:
        return 1
    return 0 if candidates.size > 1 else UNPROVEN  # a solver that has none left gives all back


@Entry
def appraise(guide: Guide, table: Core, totals: Totals) -> None:
    """Add each role's value of a whole table, at which a turn begins or the game has ended."""
    guide.table, guide.has_searched, guide.winner = address_of(table), False, NOBODY
    _search(guide)
    _add_values(guide, totals)


@Entry
def forecast(
    guide: Guide, view: Core, line: int, worlds: int, stream: Stream, totals: Totals
) -> None:
    """Likewise after a line, once for each world."""
    world = scratch(World)
    for _ in range(worlds):
        determinize(guide.playouts, address_of(view), stream, world)
        _play_line(guide, world, line)
        _add_values(guide, totals)


@rule
def _add_values(guide: Guide, totals: Totals) -> None:
    table, playouts, wanted = at(Core, guide.table), guide.playouts, totals.roles
    for seat in range(table.seats):
        role = table.roles[seat]
        if has(wanted, role) and guide.winner != NOBODY:
            totals.values[role] += WIN * (guide.winner == seat)
        elif has(wanted, role) and table.over:
            totals.values[role] += WIN * has(table.winners, seat)
        elif has(wanted, role):
            totals.values[role] += call(playouts.value, table, seat, playouts.model)
        wanted &= ~(1 << role)
