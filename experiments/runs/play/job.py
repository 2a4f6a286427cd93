"""A job is all that a game depends on but its number. It plays any range of numbers to rows."""

import contextlib
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, Self

import numpy as np
import numpy.typing as npt

from simcore.inputs.errors import whole_number
from simcore.native.interrupts import InterruptiblePool
from simcore.play.lineup import Slots, make_plan, row_dtype
from simcore.play.loop import Plan, play_games
from simcore.play.match import Match
from simcore.play.replay import Replay
from simcore.setup import Setup, check_seed
from simcore.streams import MAX_SEED
from tablesim.agents.base import CompiledAgent, PythonAgent
from tablesim.agents.failure import diagnose, let_move
from tablesim.agents.seating import Seating
from tablesim.experiments.runs.play.actions import Trails
from tablesim.experiments.runs.play.extra_rows import Notes
from tablesim.experiments.runs.play.python_seats import play_mixed
from tablesim.games import game_named, own_part

Rows = npt.NDArray[Any]
"""One result for each game, of `simcore.play.lineup.row_dtype`."""
Progress = Callable[[int], object]

MAX_GAMES = 10**12
_PIECE_SECONDS = 0.02  # threads come back this often, for progress
_GROWTH = 16  # of a piece, at most: the first games may have been short


def check_range(first: object, games: object, what: str = "games") -> tuple[int, int]:
    count = whole_number(what, games, 1, MAX_GAMES)
    return whole_number("first_game", first, 0, MAX_SEED - count), count


def rows_by_range(rows: Rows, part: Sequence[range]) -> Iterator[tuple[range, Rows]]:
    for numbers in part:
        yield numbers, rows[: len(numbers)]
        rows = rows[len(numbers) :]


class Job:
    def __init__(
        self, setup: Setup, agents: Any, seed: int, judge: CompiledAgent | None = None
    ) -> None:
        self.setup, self.game = setup, setup.game
        self.seed = check_seed(seed)
        self.seating = agents if isinstance(agents, Seating) else Seating(setup, agents)
        self.judge = judge
        """Whose opinions the table of decisions has."""
        noting = [agent for agent in self.seating.agents if isinstance(agent, PythonAgent)]
        self.counts = list(dict.fromkeys(name for agent in noting for name in agent.counts))
        self.tables = {name: agent.tables[name] for agent in noting for name in agent.tables}
        self.calls_at_once = sum(agent.batch_size for agent in noting if not agent.is_repeatable)
        """How many its language models may make."""

    @classmethod
    def of(
        cls, game: str, agents: Any, seed: int, options: Mapping[str, Any], position: Any = None
    ) -> Self:
        return cls(Setup(game_named(game), options, position), agents, seed)

    def compile(self) -> None:
        """Spare a timed `play` the wait."""
        make_plan(self.setup, self.seating.lineup(), self.seed)
        play_games.raw  # noqa: B018

    def play(self, first: int, games: int, threads: int = 1, progress: Progress = int) -> Rows:
        rows = np.zeros(games, row_dtype(self.game))
        self.fill(rows, [range(first, first + games)], threads, progress, Notes())
        return rows

    def fill(
        self, rows: Rows, part: Sequence[range], threads: int, progress: Progress, notes: Notes
    ) -> None:
        """A row is written once its game has ended, so after Ctrl-C it is whole or untouched."""
        if all(isinstance(agent, CompiledAgent) for agent in self.seating.agents):
            for numbers, its_rows in rows_by_range(rows, part):
                _Pieces(self, numbers.start, its_rows, progress, notes).play(threads)
        else:
            play_mixed(self.seating, self.seed, part, rows, progress, notes, self.calls_at_once)

    def effects_in(self, rows: Rows) -> dict[str, Rows]:
        """Views of how often each of a designer's cards and abilities took effect."""
        effects_in = own_part(self.game, "experiments:effects_in")
        return effects_in(self.setup.options, rows["tally"]) if effects_in else {}

    def match(self, number: int) -> Match:
        """Play one game in Python, which keeps its log."""
        match = Match(self.setup, self.seed, number)
        while not match.over:
            let_move(match, self.seating)
        return match

    def replay(self, number: int) -> Replay:
        match = self.match(number)
        return Replay.of(match, self.seating.names(match))


class _Pieces:
    """Threads take pieces of a range until none is left. A piece grows to take `_PIECE_SECONDS`."""

    def __init__(self, job: Job, first: int, rows: Rows, progress: Progress, notes: Notes) -> None:
        self.job, self.first, self.rows, self.progress = job, first, rows, progress
        self.notes = notes
        self.taken = 0
        self.lock = threading.Lock()
        self.failed: list[int] = []

    def play(self, threads: int) -> None:
        lineup = self.job.seating.lineup()
        plan = make_plan(self.job.setup, lineup, self.job.seed)
        play_games.raw  # noqa: B018 - compile before the threads start
        threads = min(threads, len(self.rows))
        with InterruptiblePool(threads) as pool, contextlib.ExitStack() as on_exit:
            on_exit.callback(self._stop)
            for worker in [pool.submit(self._work, plan, threads) for _ in range(threads)]:
                worker.result()
        if self.failed:
            raise diagnose(self.job.seating, self.job.seed, min(self.failed), [])

    def _stop(self) -> None:
        with self.lock:
            self.taken = len(self.rows)

    def _work(self, plan: Plan, threads: int) -> None:
        slots, wanted, size = Slots(self.job.game, plan, 1), 1, 0
        trails = Trails(self.job.setup, plan, slots) if self.notes.wants_actions else None
        while True:
            with self.lock:
                self.progress(size)
                left = len(self.rows) - self.taken
                start, size = self.taken, min(wanted, -(-left // (2 * threads - 1)))
                self.taken += size
            if size == 0:
                return
            began = time.perf_counter()
            try:
                play_games(
                    plan, slots.address, self.first + start, size, self.rows[start:].ctypes.data
                )
            except Exception:
                self.failed.append(int(slots.records["number"][0]))
                self._stop()
                return
            if trails:  # which hold one game, so the pieces stay at that
                self.notes.actions[self.first + start] = trails.actions(0)
            else:
                in_time = size * _PIECE_SECONDS / max(time.perf_counter() - began, 1e-6)
                wanted = max(1, min(int(in_time), size * _GROWTH))
