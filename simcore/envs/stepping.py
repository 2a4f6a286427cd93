"""The compiled step of the vector env."""

from typing import Annotated

import numpy as np

from simcore.log import CAPACITY, EVENT_SIZE, Event, Log, redact
from simcore.native import (
    CACHE_LINE,
    F32,
    I16,
    I64,
    NOBODY,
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
    scratch,
    size_of,
)
from simcore.play.batch import DEAL, Buffers, legal_at, present, slot_at
from simcore.play.loop import Plan, Slot, apply, begin
from simcore.state import MAX_SEATS, TRUNCATED, Core, random_action, reward
from simcore.streams import Stream

EVENT_COLUMNS = ("kind", "seat", "other", "subject", "detail", "amount")
_MOST_DEALS = 10_000


class Extras(Record):
    buffers: Address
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


class _Rewards(Record):
    by_seat: Annotated[Array[F32], MAX_SEATS]


class _SeenEvent(Record):
    columns: Annotated[Array[I16], len(EVENT_COLUMNS)]


_REWARD_SIZE = size_of(_Rewards) // MAX_SEATS
_ROW_SIZE = size_of(_SeenEvent)
STREAM_SIZE = size_of(Stream)


class NoDecisionError(Exception):
    pass


@rule
def _stream_at(extras: Extras, index: int) -> Stream:
    return at(Stream, extras.streams + index * STREAM_SIZE)


@rule
def _fetch(address: int, size: int) -> None:
    """A batch outgrows the cache, so the next game is fetched while this one is played."""
    for offset in range(0, size, CACHE_LINE):
        prefetch(address + offset)


@Entry
def step_games(extras: Extras, first: int, stop: int, thread: int) -> None:
    buffers = at(Buffers, extras.buffers)
    plan = at(Plan, buffers.plan)
    actions, numbers = (
        array_at(buffers.actions, stop, np.int64),
        array_at(buffers.numbers, stop, np.int64),
    )
    view = slot_at(buffers, thread).seen  # one for each thread stays in the cache
    for index in range(first, stop):
        ahead = min(index + 1, extras.games - 1)
        _fetch(slot_at(buffers, ahead).table, plan.state_size + plan.tally_size)
        slot, stream = slot_at(buffers, index), _stream_at(extras, index)
        core = at(Core, slot.table)
        if actions[index] == DEAL:
            begin(plan, slot, int(numbers[index]))
            _pay(extras, index, core, False)
        else:
            slot.streams[core.decider] = stream
            apply(plan, slot, int(actions[index]))
            _pay(extras, index, core, core.over)
        _deal_until_decision(plan, slot, extras.games)
        copy_bytes(address_of(stream), address_of(slot.streams[core.decider]), STREAM_SIZE)
        numbers[index] = slot.number
        array_at(buffers.seats, stop, np.int64)[index] = core.decider
        _fetch(buffers.observations + ahead * buffers.observation_size, buffers.observation_size)
        present(plan, buffers, index, core.decider, view)
        if extras.states:
            call(extras.observe_all, slot.table, extras.states + index * extras.state_size)
        if extras.events:
            _list_events(slot, extras, extras.events + index * extras.history * _ROW_SIZE)


@rule
def _pay(extras: Extras, index: int, core: Core, ended: bool) -> None:
    decided = ended and core.outcome != TRUNCATED
    array_at(extras.terminated, extras.games, np.bool_)[index] = decided
    array_at(extras.truncated, extras.games, np.bool_)[index] = ended and not decided
    rewards = at(_Rewards, extras.rewards + index * core.seats * _REWARD_SIZE)
    for seat in range(core.seats):
        rewards.by_seat[seat] = reward(core.outcome, core.winners, seat) if ended else 0


@rule
def _deal_until_decision(plan: Plan, slot: Slot, stride: int) -> None:
    for _ in range(_MOST_DEALS):
        if not at(Core, slot.table).over:
            return
        begin(plan, slot, slot.number + stride)
    raise NoDecisionError


@rule
def _list_events(slot: Slot, extras: Extras, address: int) -> None:
    log, core, event = at(Log, slot.log), at(Core, slot.table), scratch(Event)
    for row in range(extras.history):
        columns = at(_SeenEvent, address + row * _ROW_SIZE).columns
        index = log.count - extras.history + row
        if index >= 0:
            copy_bytes(address_of(event), address_of(log.events[index % CAPACITY]), EVENT_SIZE)
            redact(event, core.decider)
            call(extras.show_event, slot.table, address_of(event))
        if index < 0 or event.kind == NOBODY:
            for column in range(len(columns)):
                columns[column] = -1
        else:
            _write_event(event, core, columns)


@rule
def _write_event(event: Event, core: Core, columns: Array[int]) -> None:
    columns[0] = event.kind
    columns[1] = -1 if event.seat == NOBODY else (event.seat - core.decider) % core.seats
    columns[2] = -1 if event.other == NOBODY else (event.other - core.decider) % core.seats
    columns[3] = -1 if event.subject == NOBODY else event.subject
    columns[4] = -1 if event.detail == NOBODY else event.detail
    columns[5] = event.amount


@Entry
def sample_actions(extras: Extras, out: int) -> None:
    buffers, actions = at(Buffers, extras.buffers), array_at(out, extras.games, np.int64)
    for index in range(extras.games):
        actions[index] = random_action(legal_at(buffers, index), _stream_at(extras, index))
