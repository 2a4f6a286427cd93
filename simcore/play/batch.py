"""Many games side by side, each waiting at a decision that Python answers from dense arrays."""

import contextlib
from collections.abc import Iterable, Iterator, Sequence
from typing import Any, NamedTuple, NoReturn

import numpy as np
import numpy.typing as npt

from simcore.game import Game
from simcore.inputs.errors import InputError, shown
from simcore.log import CAPACITY, Log
from simcore.native import (
    I64,
    NOBODY,
    Address,
    Entry,
    Record,
    address_of,
    array_at,
    at,
    call,
    has,
    mask_of,
    members,
    rule,
    scratch,
    size_of,
    wipe,
)
from simcore.play.history import last_events
from simcore.play.lineup import Lineup, Slots, make_plan, part_sizes, row_dtype
from simcore.play.loop import (
    Plan,
    Row,
    Slot,
    apply,
    begin,
    play_on,
    seat_players,
    write_mask,
    write_row,
)
from simcore.play.match import Match
from simcore.play.threads import WorkerPool
from simcore.setup import Setup
from simcore.state import MAX_SEATS, Core, Legal, is_legal, reward
from simcore.streams import Purpose, Stream, game_key, open_stream, pick

IDLE = -1
"""In place of an action: leave this game as it is."""
DEAL = -2
"""In place of an action: start the game whose number is in `Batch.numbers`."""

MAX_SIZE = 2**18

_LEGAL_SIZE = size_of(Legal)
_SLOT_SIZE = size_of(Slot)
_ROW_SIZE = size_of(Row)


class Buffers(Record):
    """The addresses of a batch's plan and arrays, two of their widths, and who the learner is."""

    plan: Address
    slots: Address
    actions: Address
    numbers: Address
    seats: Address
    observations: Address
    masks: Address
    rows: Address
    legal: Address  # each game's, side by side: masks may be written to, and tables lie apart
    observation_size: I64
    mask_size: I64
    learners: Address
    learner_roles: I64  # a bit set; empty if there is no learner
    learner_player: I64


@rule
def slot_at(buffers: Buffers, index: int) -> Slot:
    return at(Slot, buffers.slots + index * _SLOT_SIZE)


@rule
def legal_at(buffers: Buffers, index: int) -> Legal:
    return at(Legal, buffers.legal + index * _LEGAL_SIZE)


@rule
def present(plan: Plan, buffers: Buffers, index: int, seat: int, view: int) -> None:
    """Fill a game's observation and mask, as one seat sees it. `view` is room to work in."""
    call(plan.look, slot_at(buffers, index).table, seat, view)
    call(plan.observe, view, seat, buffers.observations + index * buffers.observation_size)
    mask = buffers.masks + index * buffers.mask_size
    write_mask(at(Core, view).legal, mask, buffers.mask_size)
    legal_at(buffers, index).words = at(Core, view).legal.words


@rule
def _pick_learner_seat(plan: Plan, buffers: Buffers, slot: Slot) -> int:
    core, stream, seats = at(Core, slot.table), scratch(Stream), 0
    for seat in range(core.seats):
        seats |= int(has(buffers.learner_roles, core.roles[seat])) << seat
    if seats == 0:
        return NOBODY
    open_stream(stream, game_key(plan.seed, slot.number), Purpose.LEARNER)
    seat = pick(stream, seats)
    slot.players[seat] = buffers.learner_player
    return seat


@Entry
def _first_illegal(buffers: Buffers, actions: int, live: int, games: int) -> int:
    for index in range(games):
        if live and not array_at(live, games, np.bool_)[index]:
            continue
        if not is_legal(legal_at(buffers, index), int(array_at(actions, games, np.int64)[index])):
            return index
    return -1


@Entry
def _reseat(buffers: Buffers, games: int) -> None:
    for index in range(games):
        slot, learner = slot_at(buffers, index), array_at(buffers.learners, games, np.int64)[index]
        seat_players(at(Plan, buffers.plan), slot)
        if learner != NOBODY:
            slot.players[int(learner)] = buffers.learner_player


@Entry
def _advance(buffers: Buffers, first: int, stop: int, thread: int) -> None:
    plan = at(Plan, buffers.plan)
    actions = array_at(buffers.actions, stop, np.int64)
    learners = array_at(buffers.learners, stop, np.int64)
    for index in range(first, stop):
        slot, action = slot_at(buffers, index), int(actions[index])
        if action == IDLE:
            continue
        if action == DEAL:
            begin(plan, slot, int(array_at(buffers.numbers, stop, np.int64)[index]))
            learners[index] = (
                _pick_learner_seat(plan, buffers, slot) if buffers.learner_roles else NOBODY
            )
        else:
            apply(plan, slot, action)
        play_on(plan, slot)
        seat = at(Core, slot.table).decider
        array_at(buffers.seats, stop, np.int64)[index] = seat
        if seat == NOBODY:
            wipe(legal_at(buffers, index))
            write_row(plan, slot, buffers.rows + index * (_ROW_SIZE + plan.tally_size))
            seat = int(learners[index])
        if seat != NOBODY:
            present(plan, buffers, index, seat, slot.seen)
        actions[index] = IDLE


class NotEnoughMemoryError(InputError, MemoryError):
    pass


@contextlib.contextmanager
def enough_memory(asked: str, size: int) -> Iterator[None]:
    """Around the making of arrays that take about `size` bytes in all."""
    try:
        yield
    except MemoryError:
        raise NotEnoughMemoryError(
            f"there is not enough memory for {asked}, which needs about {size / 1e6:,.0f} MB"
        ) from None


def bytes_per_game(game: Game, lineup: Lineup, logs: bool) -> int:
    """What a `Batch` takes, but for some padding."""
    parts = sum(part_sizes(game, lineup.memory_size, logs or lineup.logs).values())
    seen = size_of(game.encoding.observation) + game.encoding.num_actions + _LEGAL_SIZE
    return parts + _SLOT_SIZE + seen + row_dtype(game).itemsize


class Saved(NamedTuple):
    """A batch's games, as plain arrays with a row for each."""

    seed: int
    arrays: dict[str, npt.NDArray[Any]]


class Batch:
    """Write `actions`, and `numbers` for those that are `DEAL`; `advance`; read the other arrays.

    Where `seats` is NOBODY the game is over and `rows` holds its result. The caller checks actions
    against `masks`. If a compiled policy fails, its game is the first whose action is not `IDLE`.
    """

    def __init__(
        self,
        setup: Setup,
        lineup: Lineup,
        seed: int,
        size: int,
        *,
        logs: bool = False,
        threads: int = 1,
    ) -> None:
        game = setup.game
        self.setup, self.lineup, self.size = setup, lineup, size
        self.plan = make_plan(setup, lineup, seed)
        self.slots = Slots(game, self.plan, size, logs=logs or lineup.logs)
        self.actions = np.full(size, IDLE, np.int64)
        self.numbers = np.zeros(size, np.int64)
        self.seats = np.full(size, NOBODY, np.int64)
        self.observations = np.zeros((size, size_of(game.encoding.observation)), np.uint8)
        self.masks = np.zeros((size, game.encoding.num_actions), np.int8)
        self.rows = np.zeros(size, row_dtype(game))
        self.learners = np.full(size, NOBODY, np.int64)
        self._legal = np.zeros((size, _LEGAL_SIZE), np.uint8)
        self._given = np.zeros(size, np.int64)
        self.buffers = Buffers(
            plan=address_of(self.plan),
            slots=self.slots.address,
            actions=self.actions.ctypes.data,
            numbers=self.numbers.ctypes.data,
            seats=self.seats.ctypes.data,
            observations=self.observations.ctypes.data,
            masks=self.masks.ctypes.data,
            rows=self.rows.ctypes.data,
            legal=self._legal.ctypes.data,
            observation_size=size_of(game.encoding.observation),
            mask_size=game.encoding.num_actions,
            learners=self.learners.ctypes.data,
        )
        self._at_buffers, self._at_given = address_of(self.buffers), self._given.ctypes.data
        self._workers = WorkerPool(_advance, self.buffers, size, threads)

    def __reduce__(self) -> NoReturn:
        raise TypeError(
            "a batch holds addresses, so it cannot be copied; use saved() and restore()"
        )

    def _arrays(self) -> dict[str, npt.NDArray[Any]]:
        own = {name: value for name, value in vars(self).items() if isinstance(value, np.ndarray)}
        return own | self.slots.parts | {"slots": self.slots.records}

    def saved(self, *, memories: bool = True) -> Saved:
        """Without `memories` it fits a batch of any lineup, which must then `reseat`."""
        arrays = self._arrays()
        kept = {name: arrays[name].copy() for name in arrays if memories or name != "memory"}
        return Saved(self.plan.seed, kept)

    def restore(self, saved: Saved) -> None:
        self.plan.seed, arrays = saved.seed, self._arrays()
        for name, array in saved.arrays.items():
            arrays[name][:] = array
        self.slots.mend_addresses()

    def saved_game(self, index: int) -> dict[str, Any]:
        return {name: array[index].copy() for name, array in self._arrays().items()}

    def restore_game(self, index: int, saved: dict[str, Any]) -> None:
        """A log that this batch does not keep is left out."""
        for name, array in self._arrays().items():
            array[index] = saved[name]
        self.slots.mend_addresses(slice(index, index + 1))

    def log_of(self, index: int) -> Log:
        return Log.from_address(self.slots.parts["log"][index].ctypes.data)

    def reseat(self) -> None:
        """Hand the games in progress to this batch's lineup. The learner keeps its seat."""
        _reseat(self.buffers, self.size)

    def match(self, index: int) -> Match:
        """A copy of one game to look at, with as much of its log as the slot still holds."""
        events = last_events(self.log_of(index), CAPACITY)
        match = Match(self.setup, self.plan.seed, int(self.numbers[index]))
        match.jump_to(self.slots.tables[index].tobytes(), events)
        return match

    def seat_learner(self, player: int, roles: Iterable[int]) -> None:
        """From the next deal on, `player` takes a random seat of those that have one of `roles`.

        `learners` holds that seat, and at the end of a game the observation is that seat's.
        """
        self.buffers.learner_player, self.buffers.learner_roles = player, mask_of(roles)

    def advance(self) -> None:
        self._workers.run(self)

    def whole_actions(self, given: Any) -> npt.NDArray[np.int64]:
        """A copy, which nobody can change once it is checked. The next call overwrites it."""
        try:
            actions = np.asarray(given)
        except (TypeError, ValueError):
            actions = np.asarray(None)
        if actions.shape != (self.size,) or actions.dtype.kind not in "iu":
            raise InputError(f"actions must be {self.size} whole numbers, not {shown(given)}")
        self._given[...] = actions
        return self._given

    def legal_actions(
        self, given: Any, live: npt.NDArray[np.bool_] | None = None, setups: Sequence[Setup] = ()
    ) -> npt.NDArray[np.int64]:
        """`given` as an array, if it has a legal action for each game, or each `live` one.

        `setups` are those that the games have by turns, if they differ.
        """
        actions = self.whole_actions(given)
        among = 0 if live is None else live.ctypes.data
        index = _first_illegal.raw(self._at_buffers, self._at_given, among, self.size)
        if index >= 0:
            legal = members(Legal.from_buffer_copy(self._legal[index]).words)
            setup = setups[index % len(setups)] if setups else self.setup
            raise InputError(
                f"action {actions[index]} is illegal in slot {index}; "
                f"legal: {setup.name_actions(legal)}"
            )
        return actions

    def rewards(self) -> npt.NDArray[np.int64]:
        """By game and seat."""
        outcomes: Any = np.where(self.seats == NOBODY, self.rows["outcome"], NOBODY)[:, None]
        winners: Any = self.rows["winners"][:, None]
        seats: Any = np.arange(MAX_SEATS)
        return np.asarray(reward(outcomes, winners, seats))

    def players(self, indices: npt.NDArray[Any]) -> npt.NDArray[Any]:
        """For games that are not over: which of the lineup's players decides."""
        return np.asarray(self.slots.records["players"][indices, self.seats[indices]])

    def view_of(self, index: int) -> Any:
        """The deciding seat's view."""
        return self.setup.game.table.from_address(int(self.slots.records["seen"][index])).copy()
