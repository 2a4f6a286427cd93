"""The compiled part: the search's playouts, for whole moves and for every team."""

from typing import Annotated

import numpy as np

from simcore.native import (
    I64,
    NOBODY,
    U8,
    Address,
    Array,
    Entry,
    Record,
    address_of,
    array_at,
    at,
    call,
    copy_bytes,
    has,
    rule,
    scratch,
    size_of,
)
from simcore.native.interrupts import check_interrupt
from simcore.state import MAX_SEATS, Core, Legal, allow, is_legal
from simcore.streams import Stream
from tablesim.agents.neural.evaluator import WIN, Evaluator, Memory, Scores
from tablesim.agents.search.guided import GuidedSettings
from tablesim.agents.search.playout import AnyTable, Playouts, World, determinize, play_out

MAX_PARTS = 12
UNPROVEN = -1


class Parts(Record):
    """The actions of a move, and after them `NOBODY`."""

    actions: Annotated[Array[U8], MAX_PARTS + 1]


_PARTS_SIZE = size_of(Parts)


class Round(Record):
    """Some moves, each to be played out in the same worlds."""

    moves: Address
    num_moves: I64
    worlds: I64
    values: Address  # by world and move, out of `WIN`


class Totals(Record):
    roles: I64  # the set of those that are wanted
    values: Annotated[Array[I64], MAX_SEATS]  # by role


@Entry
def play_round(playouts: Playouts, view: Core, work: Round, stream: Stream) -> None:
    """Every move meets the same worlds, so luck cancels in their differences."""
    world, dealt = scratch(World), scratch(AnyTable)
    values = array_at(work.values, work.worlds * work.num_moves, np.int64)
    for index in range(work.worlds):
        determinize(playouts, address_of(view), stream, world)
        copy_bytes(address_of(dealt), address_of(world.start), playouts.state_size)
        for move in range(work.num_moves):
            check_interrupt()
            copy_bytes(address_of(world.start), address_of(dealt), playouts.state_size)
            parts = at(Parts, work.moves + move * _PARTS_SIZE)
            values[index * work.num_moves + move] = _play_parts(playouts, world, parts)


@rule
def _play_parts(playouts: Playouts, world: World, parts: Parts) -> int:
    """If this world does not ask for a later part, the simulated player takes over there."""
    start, table, part = address_of(world.start), address_of(world.table), 0
    seat, after = at(Core, start).decider, at(Core, table)
    while parts.actions[part + 1] != NOBODY:
        copy_bytes(table, start, playouts.state_size)
        call(playouts.step, table, parts.actions[part])
        if after.decider != seat or not is_legal(after.legal, parts.actions[part + 1]):
            break
        copy_bytes(start, table, playouts.state_size)
        part += 1
    return play_out(playouts, world, parts.actions[part])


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
def appraise(playouts: Playouts, table: Core, totals: Totals) -> None:
    """Add each role's value of a whole table, at which a turn begins or the game has ended."""
    _add_values(playouts, table, totals)


@Entry
def forecast(playouts: Playouts, view: Core, worlds: int, stream: Stream, totals: Totals) -> None:
    """Likewise from a view, once for each world."""
    world = scratch(World)
    action = call(playouts.act, view, view.legal, playouts.parameters, scratch(Memory), stream)
    for _ in range(worlds):
        check_interrupt()
        determinize(playouts, address_of(view), stream, world)
        play_out(playouts, world, action)
        _add_values(playouts, at(Core, address_of(world.table)), totals)


@rule
def _add_values(playouts: Playouts, table: Core, totals: Totals) -> None:
    wanted = totals.roles
    for seat in range(table.seats):
        role = table.roles[seat]
        if has(wanted, role) and table.over:
            totals.values[role] += WIN * has(table.winners, seat)
        elif has(wanted, role):
            totals.values[role] += call(playouts.value, table, seat, playouts.model)
        wanted &= ~(1 << role)
