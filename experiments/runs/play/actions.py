"""Noting a game's actions while it is played, and going through them again to see what seats saw.

The play loop knows nothing of this: it calls the game's `step` by address, and gets another one.
"""

from typing import Annotated

import numpy as np

from simcore.native import (
    CACHE_LINE,
    I64,
    NOBODY,
    U8,
    Address,
    Array,
    Entry,
    Record,
    array_at,
    at,
    call,
    size_of,
)
from simcore.play.lineup import Slots, aligned_rows
from simcore.play.loop import Plan, Slot, begin, write_mask
from simcore.setup import Setup
from simcore.state import Core

LONGEST_GAME = 100_000  # decisions


class _Trail(Record):
    """It lies just before its table in memory."""

    step: Address
    count: I64
    actions: Annotated[Array[U8], LONGEST_GAME]


_ROOM = -(-size_of(_Trail) // CACHE_LINE) * CACHE_LINE


@Entry
def noting_step(table: int, action: int) -> None:
    trail = at(_Trail, table - _ROOM)
    if action == NOBODY:  # a new game
        trail.count = 0
    elif trail.count < LONGEST_GAME:
        trail.actions[trail.count] = action
        trail.count += 1
    call(trail.step, table, action)


class Trails:
    """Makes a plan note the actions in slots that are yet to be dealt. It serves only those."""

    def __init__(self, setup: Setup, plan: Plan, slots: Slots) -> None:
        self._room = aligned_rows(len(slots.tables), _ROOM + slots.tables.shape[1])
        slots.tables = slots.parts["table"] = self._room[:, _ROOM:]
        slots.mend_addresses()
        self._trails = [_Trail.from_address(row.ctypes.data) for row in self._room]
        for trail in self._trails:
            trail.step = setup.game.step.address
        plan.step = noting_step.address

    def actions(self, index: int) -> bytes:
        trail = self._trails[index]
        return bytes(memoryview(trail.actions)[: trail.count])  # type: ignore[arg-type]


class Moment(Record):
    """Who decided."""

    seat: U8
    role: U8


class Retracing(Record):
    """Arrays with a row for each game, and then arrays with a row for each decision."""

    games: I64
    first_game: I64
    lengths: Address
    actions: Address
    moments: Address
    observations: Address
    masks: Address
    observation_size: I64
    mask_size: I64
    judge: Address  # (judging, plan, slot, row); or 0
    judging: Address


_MOMENT_SIZE = size_of(Moment)


@Entry
def retrace(plan: Plan, slot: Slot, work: Retracing) -> None:
    core, row = at(Core, slot.table), 0
    for index in range(work.games):
        begin(plan, slot, work.first_game + index)
        for _ in range(int(array_at(work.lengths, work.games, np.int64)[index])):
            seat, moment = core.decider, at(Moment, work.moments + row * _MOMENT_SIZE)
            moment.seat = seat
            moment.role = core.roles[seat]
            call(plan.look, slot.table, seat, slot.seen)
            call(plan.observe, slot.seen, seat, work.observations + row * work.observation_size)
            write_mask(core.legal, work.masks + row * work.mask_size, work.mask_size)
            if work.judge:
                call(work.judge, work.judging, plan, slot, row)
            call(plan.step, slot.table, int(array_at(work.actions, row + 1, np.uint8)[row]))
            row += 1
