"""Many games side by side, each waiting at a decision that Python answers from dense arrays."""

from typing import Any

import numpy as np
import numpy.typing as npt

from simcore.lineup import Lineup, Slots, make_plan, row_dtype
from simcore.loop import Plan, Row, Slot, apply, begin, play_on, write_mask, write_row
from simcore.native import I64, NOBODY, Entry, Record, array_at, at, call, rule, size_of
from simcore.setup import Setup
from simcore.table import Core

IDLE = -1
"""In place of an action: leave this game as it is."""
DEAL = -2
"""In place of an action: start the game whose number is in `Batch.numbers`."""

_SLOT_SIZE = size_of(Slot)
_ROW_SIZE = size_of(Row)


class Buffers(Record):
    """The addresses of a batch's arrays, and two of their widths."""

    slots: I64
    actions: I64
    numbers: I64
    seats: I64
    observations: I64
    masks: I64
    rows: I64
    observation_size: I64
    mask_size: I64


@rule
def slot_at(buffers: Buffers, index: int) -> Slot:
    return at(Slot, buffers.slots + index * _SLOT_SIZE)


@rule
def present(plan: Plan, buffers: Buffers, index: int, seat: int) -> None:
    """Fill a game's observation and mask, as one seat sees it."""
    slot = slot_at(buffers, index)
    call(plan.look, slot.table, seat, slot.seen)
    call(plan.observe, slot.seen, seat, buffers.observations + index * buffers.observation_size)
    mask = buffers.masks + index * buffers.mask_size
    write_mask(at(Core, slot.seen).legal, mask, buffers.mask_size)


@Entry
def _advance(plan: Plan, buffers: Buffers, first: int, stop: int) -> None:
    actions = array_at(buffers.actions, stop, np.int64)
    for index in range(first, stop):
        slot, action = slot_at(buffers, index), actions[index]
        if action == IDLE:
            continue
        if action == DEAL:
            begin(plan, slot, array_at(buffers.numbers, stop, np.int64)[index])
        else:
            apply(plan, slot, action)
        play_on(plan, slot)
        seat = at(Core, slot.table).decider
        array_at(buffers.seats, stop, np.int64)[index] = seat
        if seat == NOBODY:
            write_row(plan, slot, buffers.rows + index * (_ROW_SIZE + plan.tally_size))
        else:
            present(plan, buffers, index, seat)
        actions[index] = IDLE


class Batch:
    """Write `actions`, and `numbers` for those that are `DEAL`; `advance`; read the other arrays.

    Where `seats` is NOBODY the game is over and `rows` holds its result. The caller checks actions
    against `masks`. If a compiled policy fails, its game is the first whose action is not `IDLE`.
    """

    def __init__(self, setup: Setup, lineup: Lineup, seed: int, size: int, *, logs: bool = False):
        game = setup.game
        self.setup, self.lineup, self.size = setup, lineup, size
        self.plan = make_plan(setup, lineup, seed)
        self.slots = Slots(game, self.plan, size, logs=logs)
        self.actions = np.full(size, IDLE, np.int64)
        self.numbers = np.zeros(size, np.int64)
        self.seats = np.full(size, NOBODY, np.int64)
        self.observations = np.zeros((size, size_of(game.observation)), np.uint8)
        self.masks = np.zeros((size, game.num_actions), np.int8)
        self.rows = np.zeros(size, row_dtype(game))
        arrays = (self.actions, self.numbers, self.seats, self.observations, self.masks, self.rows)
        self.buffers = Buffers(
            self.slots.address,
            *(array.ctypes.data for array in arrays),
            size_of(game.observation),
            game.num_actions,
        )

    def advance(self) -> None:
        _advance(self.plan, self.buffers, 0, self.size)

    def players(self, indices: npt.NDArray[Any]) -> npt.NDArray[Any]:
        """For games that are not over: which of the lineup's players decides."""
        return np.asarray(self.slots.records["players"][indices, self.seats[indices]])

    def view_of(self, index: int) -> Any:
        """The deciding seat's view."""
        return self.setup.game.table.from_address(int(self.slots.records["seen"][index])).copy()
