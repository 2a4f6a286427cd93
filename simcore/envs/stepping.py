"""The compiled step of the vector env."""

from typing import Annotated

import numpy as np

from simcore.log import Log
from simcore.native import (
    CACHE_LINE,
    F32,
    I64,
    Address,
    Array,
    Entry,
    Record,
    address_of,
    array_at,
    at,
    call,
    copy_bytes,
    prefetch,
    rule,
    size_of,
)
from simcore.play.batch import DEAL, Buffers, legal_at, present, slot_at
from simcore.play.history import EVENT_ROW_SIZE, list_events
from simcore.play.loop import Plan, Slot, apply, begin
from simcore.state import MAX_SEATS, TRUNCATED, Core, random_action, reward
from simcore.streams import Stream

_MOST_DEALS = 10_000


class Extras(Record):
    buffers: Address
    plans: Address  # the address of each table's; the slots have the tables by turns
    upcoming: Address  # the number of each slot's next game
    streams: Address  # each decider's, on loan from his slot, so that `sample` reads one array
    rewards: Address
    terminated: Address
    truncated: Address
    observe_all: Address
    states: Address
    show_event: Address
    events: Address
    state_size: I64
    history: I64
    games: I64
    tables: I64
    seats: I64  # of the largest table


class _Rewards(Record):
    by_seat: Annotated[Array[F32], MAX_SEATS]


_REWARD_SIZE = size_of(_Rewards) // MAX_SEATS
STREAM_SIZE = size_of(Stream)


class NoDecisionError(Exception):
    pass


@rule
def _stream_at(extras: Extras, index: int) -> Stream:
    return at(Stream, extras.streams + index * STREAM_SIZE)


@rule
def _fetch(address: int, size: int) -> None:
    for offset in range(0, size, CACHE_LINE):
        prefetch(address + offset)


@Entry
def step_games(extras: Extras, first: int, stop: int, thread: int) -> None:
    """A batch outgrows the cache, so the next game is fetched while this one is played.

    That is done in halves, since a core stalls once too many lines are on their way.
    """
    buffers = at(Buffers, extras.buffers)
    plan = at(Plan, buffers.plan)
    actions = array_at(buffers.actions, stop, np.int64)
    view = slot_at(buffers, thread).seen  # one for each thread stays in the cache
    half = plan.state_size // 2
    for index in range(first, stop):
        ahead = slot_at(buffers, min(index + 1, extras.games - 1)).table
        _fetch(ahead, half)
        _play(extras, plan, index, int(actions[index]))
        _fetch(ahead + half, half + CACHE_LINE)
        _show(extras, index, view)


@rule
def _play(extras: Extras, plan: Plan, index: int, action: int) -> None:
    slot, stream = slot_at(at(Buffers, extras.buffers), index), _stream_at(extras, index)
    core = at(Core, slot.table)
    if action == DEAL:
        _deal(extras, index, slot)
        _pay(extras, index, core, False)
    else:
        slot.streams[core.decider] = stream
        apply(plan, slot, action)
        _pay(extras, index, core, core.over)
        if core.over:
            _deal(extras, index, slot)
    copy_bytes(address_of(stream), address_of(slot.streams[core.decider]), STREAM_SIZE)


@rule
def _pay(extras: Extras, index: int, core: Core, ended: bool) -> None:
    decided = ended and core.outcome != TRUNCATED
    array_at(extras.terminated, extras.games, np.bool_)[index] = decided
    array_at(extras.truncated, extras.games, np.bool_)[index] = ended and not decided
    rewards = at(_Rewards, extras.rewards + index * extras.seats * _REWARD_SIZE)
    for seat in range(core.seats):
        rewards.by_seat[seat] = reward(core.outcome, core.winners, seat) if ended else 0


@rule
def _deal(extras: Extras, index: int, slot: Slot) -> None:
    """The slot's next game in which somebody has a decision to make."""
    plan = at(Plan, int(array_at(extras.plans, extras.tables, np.int64)[index % extras.tables]))
    upcoming = array_at(extras.upcoming, extras.games, np.int64)
    for _ in range(_MOST_DEALS):
        begin(plan, slot, int(upcoming[index]))
        upcoming[index] += extras.games
        if not at(Core, slot.table).over:
            return
    raise NoDecisionError


@rule
def _show(extras: Extras, index: int, view: int) -> None:
    buffers = at(Buffers, extras.buffers)
    slot = slot_at(buffers, index)
    seat = at(Core, slot.table).decider
    array_at(buffers.numbers, extras.games, np.int64)[index] = slot.number
    array_at(buffers.seats, extras.games, np.int64)[index] = seat
    present(at(Plan, buffers.plan), buffers, index, seat, view)
    if extras.states:
        call(extras.observe_all, slot.table, extras.states + index * extras.state_size)
    if extras.events:
        out = extras.events + index * extras.history * EVENT_ROW_SIZE
        list_events(slot.table, at(Log, slot.log), extras.show_event, extras.history, out)


@Entry
def show_game(extras: Extras, index: int) -> None:
    """Fill the rows of a game that has been put into a slot."""
    slot = slot_at(at(Buffers, extras.buffers), index)
    _pay(extras, index, at(Core, slot.table), False)
    _show(extras, index, slot.seen)


@Entry
def sample_actions(extras: Extras, out: int) -> None:
    buffers, actions = at(Buffers, extras.buffers), array_at(out, extras.games, np.int64)
    for index in range(extras.games):
        actions[index] = random_action(legal_at(buffers, index), _stream_at(extras, index))
