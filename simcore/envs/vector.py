"""Self-play in many games at once, with dense arrays."""

import secrets
from collections.abc import Mapping
from typing import Annotated, Any, NamedTuple

import numpy as np
import numpy.typing as npt

from simcore.envs import spaces
from simcore.features import layout_of
from simcore.game import Game
from simcore.inputs.errors import InputError, whole_number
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
from simcore.play.batch import DEAL, MAX_SIZE, Batch, Buffers, legal_at, present, slot_at
from simcore.play.lineup import Lineup
from simcore.play.loop import Plan, Slot, apply, begin
from simcore.play.threads import WorkerPool, check_threads
from simcore.setup import Setup, check_seed
from simcore.state import MAX_SEATS, TRUNCATED, Core, random_action, reward
from simcore.streams import Stream

MAX_HISTORY = 512
EVENT_COLUMNS = ("kind", "seat", "other", "subject", "detail", "amount")
_MOST_DEALS = 10_000


class Steps(NamedTuple):
    """One row for each game. The arrays are the env's own, and the next step overwrites them.

    Where a game has just ended, `rewards` and the two flags are its own, and the rest belongs to
    the first decision of the next game.
    """

    observations: npt.NDArray[np.uint8]
    masks: npt.NDArray[np.int8]
    seats: npt.NDArray[np.int64]
    """Who must act."""
    rewards: npt.NDArray[np.float32]
    """By seat."""
    terminated: npt.NDArray[np.bool_]
    truncated: npt.NDArray[np.bool_]
    numbers: npt.NDArray[np.int64]
    """Each game's number, with which the AEC env can deal it again."""
    states: npt.NDArray[np.uint8] | None
    events: npt.NDArray[np.int16] | None


class _Extras(Record):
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
_STREAM_SIZE = size_of(Stream)


class _NoDecisionError(Exception):
    pass


@rule
def _stream_at(extras: _Extras, index: int) -> Stream:
    return at(Stream, extras.streams + index * _STREAM_SIZE)


@rule
def _fetch(address: int, size: int) -> None:
    """A batch outgrows the cache, so the next game is fetched while this one is played."""
    for offset in range(0, size, CACHE_LINE):
        prefetch(address + offset)


@Entry
def _step(extras: _Extras, first: int, stop: int, thread: int) -> None:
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
        copy_bytes(address_of(stream), address_of(slot.streams[core.decider]), _STREAM_SIZE)
        numbers[index] = slot.number
        array_at(buffers.seats, stop, np.int64)[index] = core.decider
        _fetch(buffers.observations + ahead * buffers.observation_size, buffers.observation_size)
        present(plan, buffers, index, core.decider, view)
        if extras.states:
            call(extras.observe_all, slot.table, extras.states + index * extras.state_size)
        if extras.events:
            _list_events(slot, extras, extras.events + index * extras.history * _ROW_SIZE)


@rule
def _pay(extras: _Extras, index: int, core: Core, ended: bool) -> None:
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
    raise _NoDecisionError


@rule
def _list_events(slot: Slot, extras: _Extras, address: int) -> None:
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
def _sample(extras: _Extras, out: int) -> None:
    buffers, actions = at(Buffers, extras.buffers), array_at(out, extras.games, np.int64)
    for index in range(extras.games):
        actions[index] = random_action(legal_at(buffers, index), _stream_at(extras, index))


class VectorEnv:
    """Slot i plays games i, i + n, i + 2n and so on of the seed, each as the AEC env would."""

    def __init__(
        self,
        game: Game,
        n: int,
        threads: int | None,
        states: bool,
        history: int,
        position: Mapping[str, Any] | None,
        options: Mapping[str, Any],
    ) -> None:
        self.num_envs = n = whole_number("n", n, 1, MAX_SIZE)
        history = whole_number("history", history, 0, MAX_HISTORY)
        setup = Setup(game, options, position)
        self.possible_agents, self.action_names = list(setup.agent_names), list(setup.action_names)
        self.event_names = list(game.encoding.event_names)
        self.single_observation_space = spaces.feature_space(game.encoding.observation)
        self.single_action_space = spaces.action_space(game)
        self.observation_layout = layout_of(game.encoding.observation)
        self.state_layout = layout_of(game.encoding.full_state)
        threads = check_threads(threads)
        nobody_compiled = Lineup([None], [0] * len(game.roles))
        batch = self._batch = Batch(
            setup, nobody_compiled, secrets.randbits(63), n, logs=history > 0
        )
        self._started = False
        self._steps = steps = Steps(
            batch.observations,
            batch.masks,
            batch.seats,
            np.zeros((n, len(self.possible_agents)), np.float32),
            np.zeros(n, bool),
            np.zeros(n, bool),
            batch.numbers,
            np.zeros((n, size_of(game.encoding.full_state)), np.uint8) if states else None,
            np.zeros((n, history, len(EVENT_COLUMNS)), np.int16) if history else None,
        )
        self._streams = np.zeros((n, _STREAM_SIZE), np.uint8)
        self._extras = _Extras(
            buffers=address_of(batch.buffers),
            streams=self._streams.ctypes.data,
            rewards=steps.rewards.ctypes.data,
            terminated=steps.terminated.ctypes.data,
            truncated=steps.truncated.ctypes.data,
            observe_all=game.encoding.observe_all.address if states else 0,
            states=0 if steps.states is None else steps.states.ctypes.data,
            show_event=game.encoding.show_event.address if history else 0,
            events=0 if steps.events is None else steps.events.ctypes.data,
            state_size=size_of(game.encoding.full_state),
            history=history,
            games=n,
        )
        self._workers = WorkerPool(_step, self._extras, n, threads)

    def reset(self, seed: int | None = None) -> Steps:
        """Deal games 0 to n - 1 of `seed`, or without a seed each slot's next game."""
        batch = self._batch
        if seed is not None:
            batch.plan.seed = check_seed(seed)
        going_on = seed is None and self._started
        batch.numbers[:] = (
            batch.slots.records["number"] + batch.size if going_on else range(batch.size)
        )
        batch.actions[:] = DEAL
        return self._advance()

    def step(self, actions: npt.ArrayLike) -> Steps:
        """Play one action in each game. If any is illegal, no game changes."""
        self._need_games()
        self._batch.actions[:] = self._batch.legal_actions(actions)
        return self._advance()

    def sample(self) -> npt.NDArray[np.int64]:
        """A legal action for each game: what the agent `random` would play."""
        self._need_games()
        actions = np.empty(self.num_envs, np.int64)
        _sample(self._extras, actions.ctypes.data)
        return actions

    def _need_games(self) -> None:
        if not self._started:
            raise InputError("call reset() first")

    def _advance(self) -> Steps:
        self._started = False
        try:
            self._workers.run(self)
        except _NoDecisionError:
            raise InputError("these games end before anybody has a decision to make") from None
        self._started = True
        return self._steps

    def close(self) -> None:
        """There is nothing to release."""
