"""Whole games on a GPU. Each thread plays one after another, by the CPU's own loop."""

from collections.abc import Callable
from typing import Annotated, Any

import numpy as np
import numpy.typing as npt

from simcore.game import Game
from simcore.inputs.errors import InputError
from simcore.native import (
    I64,
    Address,
    Array,
    Bool,
    Record,
    address_of,
    at,
    copy_bytes,
    room,
    rule,
    size_of,
)
from simcore.native.atomics import Counter, add_to
from simcore.native.gpu.driver import cupy
from simcore.native.gpu.kernel import Kernel, converge
from simcore.native.gpu.mirror import Mirror
from simcore.play.lineup import Lineup, make_plan, row_dtype
from simcore.play.loop import Plan, Slot, answer, apply, begin, write_row
from simcore.setup import Setup
from simcore.state import MAX_SEATS, Core

_ROOM = 4096  # bytes
_DECISIONS = 256  # of each thread in one launch, which so ends soon enough for Ctrl-C
_THREADS = 512  # for each multiprocessor


class Room(Record):
    """For a table, a view or an observation, on a thread's stack.

    A GPU interleaves the stacks of a warp, so that all its threads reach a field in one access.
    """

    words: Annotated[Array[I64], _ROOM // 8]


class _Paused(Record):
    """A thread's game between two launches."""

    is_playing: Bool
    slot: Slot
    table: Room
    memory: Annotated[Array[I64], 64]


class _Games(Record):
    taken: Counter
    ended: Counter
    plan: Address
    paused: I64  # this address and the next are the GPU's own
    rows: I64
    row_size: I64
    first: I64
    count: I64


_PAUSED_SIZE = size_of(_Paused)


def check_room(game: Game, *sizes: int) -> None:
    if max(size_of(game.table), *sizes, 0) > _ROOM:
        raise InputError(f"a table or observation of {game.id} is too large for the device cuda")


@rule
def _take_game(games: _Games, plan: Plan, slot: Slot) -> bool:
    index = add_to(games.taken, 1)
    if index < games.count:
        begin(plan, slot, games.first + index)
    return index < games.count


@Kernel
def _play(games: _Games, thread: int) -> None:
    """One loop for all games, so that no thread waits for the longest game of its warp."""
    plan, paused = at(Plan, games.plan), games.paused + thread * _PAUSED_SIZE
    mine, view, ended, has_more = room(_Paused), room(Room), 0, True
    copy_bytes(address_of(mine), paused, _PAUSED_SIZE)
    slot, core = mine.slot, at(Core, address_of(mine.table))
    slot.table, slot.seen = address_of(core), address_of(view)
    slot.memory = address_of(mine.memory)
    for _ in range(_DECISIONS):
        if has_more and not mine.is_playing:
            has_more = mine.is_playing = _take_game(games, plan, slot)
        converge()
        goes_on = mine.is_playing and not core.over
        action = answer(plan, slot) if goes_on else 0
        converge()
        if goes_on:
            apply(plan, slot, action)
        converge()
        if mine.is_playing and core.over:
            write_row(plan, slot, games.rows + (slot.number - games.first) * games.row_size)
            mine.is_playing, ended = False, ended + 1
    add_to(games.ended, ended)
    copy_bytes(paused, address_of(mine), _PAUSED_SIZE)


class GpuGames:
    def __init__(self, setup: Setup, lineup: Lineup, seed: int) -> None:
        game, plan = setup.game, make_plan(setup, lineup, seed)
        check_room(game)
        if MAX_SEATS * plan.memory_size > size_of(_Paused().memory):
            raise InputError("these agents remember too much for the device cuda")
        self._row_size = row_dtype(game).itemsize
        aligned = -(-self._row_size // 8) * 8  # a GPU refuses a digest at another address
        self._games = _Games(plan=address_of(plan), row_size=aligned)
        self._mirror = Mirror(self._games, (plan, setup, lineup), setup.addresses())
        self._mirror.compile(_play)

    def fill(self, rows: npt.NDArray[Any], first: int, progress: Callable[[int], object]) -> None:
        """Play a game for each row."""
        mirror, count = self._mirror, len(rows)
        threads = min(count, _THREADS * mirror.card.attributes["MultiProcessorCount"])
        paused = cupy().zeros((threads, _PAUSED_SIZE), np.uint8)
        written = cupy().zeros((count, self._games.row_size), np.uint8)
        given = {"paused": paused.data.ptr, "rows": written.data.ptr, "first": first}
        for field, value in (given | {"count": count, "taken": 0, "ended": 0}).items():
            mirror.word(self._games, field).set(np.array([value], np.int64))
        counter, ended = mirror.word(self._games, "ended"), 0
        while ended < count:
            mirror.launch(_play, threads)
            if mirror.has_failed():
                raise RuntimeError("an agent chose an illegal action on the GPU")
            before, ended = ended, int(counter.get()[0])
            progress(ended - before)
        packed = cupy().ascontiguousarray(written[:, : self._row_size])
        packed.get(out=rows.view(np.uint8).reshape(count, -1))
