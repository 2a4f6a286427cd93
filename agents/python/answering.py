"""Getting Python agents' answers for the games of a `Batch`."""

import operator
from collections import defaultdict
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import numpy.typing as npt

from simcore.log import CAPACITY, EVENT_SIZE
from simcore.play.batch import DEAL, IDLE, Batch
from simcore.play.history import History, last_events
from simcore.play.loop import MAX_PLAYERS
from simcore.play.match import Match
from simcore.play.talk import Line
from tablesim.agents.base import Decisions, PythonAgent, SeatContext, Spoken
from tablesim.agents.replies import Replies
from tablesim.agents.waiting import wait_for_one

Again = Callable[[int], Match]
"""Plays a game of the batch again up to now, for the events that its log no longer holds."""


class AnswerError(Exception):
    """Game `index` of the batch cannot go on. Its last answer is the bad one, if Python gave it."""

    def __init__(self, index: int) -> None:
        self.index = index


@dataclass
class _Journal:
    """One game's whole history, of which the batch's log holds only the last events."""

    events: bytes = b""
    read: int | None = 0
    """The log's count when it was last read. None if the log was begun in mid-game."""
    talk: list[Line] = field(default_factory=list)
    is_whole: bool = True


class Answering:
    """Keeps each game's contexts, and the answers given in it, from one deal to the next."""

    def __init__(
        self, batch: Batch, saved: tuple[Any, ...] | None = None, replies: Replies | None = None
    ) -> None:
        self.batch, self._replies = batch, replies
        self.pending: dict[Future[Any], int] = {}
        """The answers that are still to come, each with its game."""
        self.answers: list[list[Any]] = [[] for _ in range(batch.size)]
        self._contexts: list[dict[int, SeatContext]] = [{} for _ in range(batch.size)]
        self._journals: defaultdict[int, _Journal] = defaultdict(_Journal)
        if saved:
            self.answers, self._contexts, self._journals = saved

    def saved(self) -> tuple[Any, ...]:
        """All but the batch, which cannot be pickled."""
        return self.answers, self._contexts, self._journals

    def saved_game(self, index: int) -> tuple[Any, ...]:
        return self.answers[index], self._contexts[index], self._journals[index]

    def restore_game(self, index: int, saved: tuple[Any, ...]) -> None:
        self.answers[index], self._contexts[index], self._journals[index] = saved

    def take_over(self, before: "Answering") -> None:
        """Go on with the games that were copied from another's batch, but not its contexts."""
        self.answers, self._journals = before.answers, before._journals
        if self.batch.lineup.logs and "log" not in before.batch.slots.parts:
            for index in range(self.batch.size):
                self._journals[index].read = None

    def contexts(self, index: int) -> dict[int, SeatContext]:
        """By seat, of those that have been asked in this game."""
        return self._contexts[index]

    def deal(self, index: int, number: int) -> None:
        self.batch.actions[index], self.batch.numbers[index] = DEAL, number
        self.answers[index], self._contexts[index] = [], {}
        self._journals.pop(index, None)

    def advance(self) -> None:
        try:
            self.batch.advance()
        except Exception as error:
            raise AnswerError(int(np.argmax(self.batch.actions != IDLE))) from error

    def ask_each(
        self, agents: Sequence[Any], indices: npt.NDArray[Any], again: Again | None = None
    ) -> None:
        """Write into the batch's actions the checked answers of the lineup's `agents`."""
        self.begin_asking(agents, indices, again)
        self.collect(every=True)

    def ask(self, agent: PythonAgent, indices: npt.NDArray[Any]) -> None:
        self.ask_each([agent] * MAX_PLAYERS, indices)

    def begin_asking(
        self, agents: Sequence[Any], indices: npt.NDArray[Any], again: Again | None
    ) -> None:
        """As `ask_each`, but a slow answer is left `pending`."""
        players = self.batch.players(indices)
        try:
            for player in np.unique(players).tolist():
                agent, rows = agents[player], indices[players == player].tolist()
                for index in rows if agent.reads_log else ():
                    self._read_log(index, again)
                for index, answer in zip(rows, self._choose(agent, rows), strict=True):
                    if type(answer) is Future:
                        self.pending[answer] = index
                    else:
                        self._take(index, answer)
        except BaseException:
            self._give_up()
            raise

    def collect(self, *, every: bool = False) -> None:
        """Wait for at least one of the pending answers."""
        try:
            while self.pending:
                wait_for_one(self.pending)
                done = [future for future in self.pending if future.done()]
                if any(isinstance(future.result(), BaseException) for future in done):
                    done = [future for future in self.pending if not future.cancel()]
                for future in done:  # calls that have begun are paid for, so a failure waits
                    wait_for_one([future])
                for future in done:
                    self._take(self.pending.pop(future), future.result())
                if not every:
                    return
        except BaseException:
            self._give_up()
            raise

    def _give_up(self) -> None:
        while self.pending:
            self.pending.popitem()[0].cancel()

    def _take(self, index: int, answer: Any) -> None:
        self.answers[index].append(answer)
        if isinstance(answer, Spoken):
            events = len(self._journals[index].events) // EVENT_SIZE
            self._journals[index].talk.append(
                Line(events, int(self.batch.seats[index]), answer.line)
            )
            answer = answer.action
        elif isinstance(answer, KeyboardInterrupt):
            raise answer
        self.batch.actions[index] = self._checked(index, answer)

    def _context(self, index: int) -> SeatContext:
        batch, seat = self.batch, int(self.batch.seats[index])
        if seat not in self._contexts[index]:
            self._contexts[index][seat] = SeatContext(
                batch.plan.seed, int(batch.numbers[index]), seat, self._replies
            )
        return self._contexts[index][seat]

    def _choose(self, agent: PythonAgent, rows: list[int]) -> list[Any]:
        batch = self.batch
        arrays = batch.observations[rows], batch.masks[rows]
        contexts = [self._context(index) for index in rows]
        decisions = Decisions(
            batch.setup,
            batch.setup.game.shown,
            *arrays,
            contexts,
            lambda row: batch.view_of(rows[row]),
            lambda row: self._history(rows[row]),
        )
        try:
            return agent.answers(decisions)
        except (Exception, SystemExit) as error:
            for index in rows if len(rows) > 1 else ():  # find the game that it fails on
                self._choose(agent, [index])
            self.answers[rows[0]].append(error)
            raise AnswerError(rows[0]) from error

    def _read_log(self, index: int, again: Again | None) -> None:
        journal, log = self._journals[index], self.batch.log_of(index)
        unread = log.count - (journal.read or 0)
        if again and (journal.read is None or unread > CAPACITY):
            journal.events = again(index).history.events
        else:
            journal.events += last_events(log, unread)
            journal.is_whole &= unread <= CAPACITY
        journal.read = log.count

    def _history(self, index: int) -> History:
        journal = self._journals[index]
        return History(journal.events, tuple(journal.talk), journal.is_whole)

    def _checked(self, index: int, answer: Any) -> int:
        names = self.batch.setup.action_names
        try:
            action = names.index(answer) if isinstance(answer, str) else operator.index(answer)
        except (TypeError, ValueError):
            raise AnswerError(index) from None
        if isinstance(answer, bool) or not (
            0 <= action < len(names) and self.batch.masks[index, action]
        ):
            raise AnswerError(index)
        return action
