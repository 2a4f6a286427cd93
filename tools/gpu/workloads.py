"""What is compared. Each thread calls the CPU's own loop, for one game or one slot."""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from typing import Annotated

import numpy as np

from simcore.envs.stepping import Extras, _stream_at, step_games
from simcore.envs.vector import VectorEnv
from simcore.machine import available_cores
from simcore.native import (
    I64,
    Address,
    Array,
    Entry,
    Record,
    address_of,
    array_at,
    at,
    call,
    scratch,
)
from simcore.play.batch import Buffers, legal_at, slot_at
from simcore.play.lineup import make_plan, row_dtype
from simcore.play.loop import Slot, play_games
from simcore.state import MAX_SEATS, random_action
from tablesim.experiments.runs.play.job import Job, Rows
from tablesim.games import game_named, own_part
from tools.gpu.devices import Device
from tools.gpu.image import Image

SEED = 7
_OPTIONS = {"bang": {"ruleset": "full"}}
_AGENTS = {"scripted": "agents.script:SCRIPT", "neural_v2": "agents:NETWORK"}  # and what they need
_GAMES = {"random": 2**20, "scripted": 2**19}
_GAMES_OF_OTHERS = 2**17
_SLOTS = 2**16
_STEPS = 250


class Workload(ABC):
    unit: str
    threads: int
    work: Entry
    image: Image

    @abstractmethod
    def differences(self, device: Device) -> Iterator[str]:
        """Do the same work there and on the CPU."""

    @abstractmethod
    def on_cpu(self) -> int:
        """Do some work on all cores. Returns how many units."""

    @abstractmethod
    def on(self, device: Device) -> int: ...


class _Games(Record):
    play: Address
    plan: Address
    rows: Address


class WholeGames(Workload):
    """`Job.play`, with the rows copied back."""

    unit = "games"

    def __init__(self, game: str, agent: str, games: int | None) -> None:
        self.threads = games or _GAMES.get(agent, _GAMES_OF_OTHERS)
        self._job = job = Job.of(game, agent, SEED, _OPTIONS.get(game, {}))
        lineup = job.seating.lineup()
        plan = make_plan(job.setup, lineup, SEED)
        row = row_dtype(job.game)
        row_size = -(-row.itemsize // 8) * 8  # a GPU refuses a digest at a misaligned address
        padded = {"names": ["row"], "formats": [row], "itemsize": row_size}
        self._rows = np.zeros(self.threads, padded)

        class Room(Record):
            slot: Slot
            table: job.game.table
            seen: job.game.table
            memory: Annotated[Array[I64], MAX_SEATS * plan.memory_size // 8]

        def play_one(games: _Games, number: int) -> None:
            room = scratch(Room)  # a GPU interleaves the stacks, so that a warp reads them at once
            room.slot.table, room.slot.seen = address_of(room.table), address_of(room.seen)
            room.slot.memory = address_of(room.memory)
            call(games.play, games.plan, room.slot, number, 1, games.rows + number * row_size)

        self.work = Entry(play_one, cache=False)
        root = _Games(play_games.address, address_of(plan), self._rows.ctypes.data)
        self.image = Image(root, (job, lineup, plan, self._rows))

    def differences(self, device: Device) -> Iterator[str]:
        rows, expected = self._played_on(device), self._job.play(0, self.threads, available_cores())
        for field in rows.dtype.names:
            yield from _differences(f"{field} of game", rows[field], expected[field])

    def on_cpu(self) -> int:
        return len(self._job.play(0, self.threads, available_cores()))

    def on(self, device: Device) -> int:
        return len(self._played_on(device))

    def _played_on(self, device: Device) -> Rows:
        device.run(self.threads)
        return device.copy_of(self._rows)["row"]


class _Slots(Record):
    step_games: Address
    extras: Address


class VectorSteps(Workload):
    """`envs.step(envs.sample())`, with the arrays left where they are made."""

    unit = "steps"

    def __init__(self, name: str, encoding: str, slots: int | None) -> None:
        self.threads, game = slots or _SLOTS, game_named(name).showing(encoding)
        envs = VectorEnv(game, self.threads, None, False, 0, None, _OPTIONS.get(name, {}))
        self._envs, self._shown, table = envs, envs.reset(SEED), game.table

        def step_one(slots: _Slots, index: int) -> None:
            extras = at(Extras, slots.extras)
            buffers = at(Buffers, extras.buffers)
            action = random_action(legal_at(buffers, index), _stream_at(extras, index))
            array_at(buffers.actions, extras.games, np.int64)[index] = action
            slot_at(buffers, index).seen = address_of(scratch(table))
            call(slots.step_games, extras, index, index + 1, index)

        self.work = Entry(step_one, cache=False)
        root = _Slots(step_games.address, address_of(envs._extras))
        self.image = Image(root, envs, [envs._at_plans, envs._batch.slots.records["table"]])

    def differences(self, device: Device) -> Iterator[str]:
        arrays = {name: array for name, array in self._shown._asdict().items() if array is not None}
        for step in range(1, _STEPS + 1):
            device.run(self.threads)
            self._envs.step(self._envs.sample())
            for name, array in arrays.items():
                yield from _differences(
                    f"{name} at step {step} of slot", device.copy_of(array), array
                )

    def on_cpu(self) -> int:
        for _ in range(_STEPS):
            self._envs.step(self._envs.sample())
        return _STEPS * self.threads

    def on(self, device: Device) -> int:
        device.run(self.threads, _STEPS)
        return _STEPS * self.threads


def _differences(what: str, got: Rows, expected: Rows) -> Iterator[str]:
    if len(wrong := np.flatnonzero((got != expected).reshape(len(got), -1).any(axis=1))):
        yield f"{what} {wrong[0]}, and of {len(wrong) - 1:,} more"


def names_for(game: str) -> list[str]:
    found = game_named(game)
    agents = [agent for agent, part in _AGENTS.items() if own_part(found, part)]
    return [f"{game}:{each}" for each in ("random", *agents, *(e.name for e in found.encodings))]


def workload_named(name: str, size: int | None) -> Workload:
    """`GAME:AGENT` or `GAME:ENCODING`."""
    game, _, what = name.partition(":")
    is_env = what in (encoding.name for encoding in game_named(game).encodings)
    return (VectorSteps if is_env else WholeGames)(game, what, size)
