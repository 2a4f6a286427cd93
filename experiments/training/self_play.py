"""An update's games, for the trainers that play them whole in compiled code."""

import functools
from collections.abc import Callable
from typing import Any

import numpy as np
import numpy.typing as npt

from simcore.inputs.errors import InputError
from simcore.native import Entry, Record, dtype_of
from simcore.native.interrupts import InterruptiblePool
from simcore.play.lineup import Lineup, Slots, make_plan
from simcore.setup import Setup
from tablesim.agents.base import CompiledAgent
from tablesim.agents.scripted.agent import ScriptedAgent
from tablesim.experiments.training.episodes import RIVAL, Episodes
from tablesim.experiments.training.methods import SelfPlayKnobs
from tablesim.experiments.training.settings import Settings
from tablesim.experiments.training.variants import random_variant

Rows = npt.NDArray[np.int64]

_GAMES_A_TABLE = 16
_VARIANTS = 1024  # a run draws from this many, since making one takes as long as several games
_SAMPLES_A_GAME = 400  # room; beyond it, a table's last games are not learned from


class SelfPlay:
    """`play(plan, slot, episodes, context)` plays some games at one table, and writes samples."""

    def __init__(
        self,
        settings: Settings,
        knobs: SelfPlayKnobs,
        threads: int,
        play: Entry,
        sample: type[Record],
    ) -> None:
        self._settings, self._knobs, self._threads, self._play = settings, knobs, threads, play
        self._tables = -(-knobs.games // _GAMES_A_TABLE)
        self._room = _GAMES_A_TABLE * _SAMPLES_A_GAME
        self.samples: npt.NDArray[Any] = np.zeros(self._tables * self._room, dtype_of(sample))
        """Only the pages that are written take memory."""
        self._teacher = ScriptedAgent().policy(settings.setup)
        self._variant: Callable[[int], Setup] = functools.cache(self._make_variant)

    def play(
        self, update: int, context: Record, rng: np.random.Generator, company: float = 0
    ) -> Rows:
        """Returns the rows of `samples` that the games filled."""
        knobs, work = self._knobs, []
        for table, games in enumerate(np.array_split(range(knobs.games), self._tables)):
            setup = self.draw_setup(rng)
            learners = self._learners(len(setup.agent_names), len(games), company, rng)
            work.append(
                self._prepare(table, setup, update * knobs.games + int(games[0]), learners, context)
            )
        self._play.raw  # noqa: B018 - compile before the threads start
        with InterruptiblePool(self._threads) as pool:
            return np.concatenate(list(pool.map(lambda run: run(), work)))

    def draw_setup(self, rng: np.random.Generator) -> Setup:
        if rng.random() < self._knobs.variants:
            return self._variant(int(rng.integers(_VARIANTS)))
        return self._table(rng)

    def addresses(self, rows: Rows, offset: int) -> Rows:
        """Of a field in some samples."""
        return self.samples.ctypes.data + offset + rows * self.samples.itemsize

    def _table(self, rng: np.random.Generator) -> Setup:
        others = self._settings.others
        if others and rng.random() < self._knobs.also_share:
            return others[int(rng.integers(len(others)))]
        return self._settings.setup

    def _make_variant(self, number: int) -> Setup:
        rng = np.random.default_rng([self._settings.dealing_seed, number])
        return random_variant(self._table(rng), rng)

    def _learners(
        self, seats: int, games: int, company: float, rng: np.random.Generator
    ) -> npt.NDArray[np.uint8]:
        """For each game, the learner's seats as a bit set."""
        taken = rng.random((games, seats)) < company
        taken[np.arange(games), rng.integers(seats, size=games)] = True
        taken[rng.random(games) < self._knobs.self_play] = True
        return np.packbits(taken, axis=1, bitorder="little").ravel()

    def _prepare(
        self, table: int, setup: Setup, first: int, learners: npt.NDArray[np.uint8], context: Record
    ) -> Callable[[], Rows]:
        rival, seed = self._settings.rival, self._settings.dealing_seed
        assert isinstance(rival, CompiledAgent)
        lineup = Lineup([rival.policy(setup), self._teacher], [RIVAL] * len(setup.game.roles))
        plan = make_plan(setup, lineup, seed)
        slots = Slots(setup.game, plan, 2)  # the second lends its memory to playouts

        def run() -> Rows:
            episodes = Episodes(
                first=first,
                games=len(learners),
                learners=learners.ctypes.data,
                spare_memory=int(slots.records["memory"][1]),
                samples=self.samples[table * self._room :].ctypes.data,
                room=self._room,
            )
            try:
                self._play(plan, slots.address, episodes, context)
            except Exception as error:
                number = slots.records["number"][0]
                raise InputError(
                    f"the agent {rival.name} failed in game {number} of seed {seed}: "
                    f"it raised {error!r}"
                ) from error
            return table * self._room + np.arange(episodes.count)

        return run
