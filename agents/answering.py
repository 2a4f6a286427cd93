"""Getting Python agents' answers for the games of a `Batch`."""

import operator
from collections.abc import Sequence
from typing import Any

import numpy as np
import numpy.typing as npt

from simcore.inputs.errors import InputError, shown
from simcore.play.batch import DEAL, IDLE, Batch
from tablesim.agents.base import Decisions, PythonAgent, SeatContext


class AnswerError(Exception):
    """Game `index` of the batch cannot go on. Its last answer is the bad one, if Python gave it."""

    def __init__(self, index: int) -> None:
        self.index = index


class Answering:
    """Keeps each game's contexts, and the answers given in it, from one deal to the next."""

    def __init__(self, batch: Batch, saved: tuple[Any, Any] | None = None) -> None:
        self.batch = batch
        self.answers: list[list[Any]] = [[] for _ in range(batch.size)]
        self._contexts: list[dict[int, SeatContext]] = [{} for _ in range(batch.size)]
        if saved:
            self.answers, self._contexts = saved

    def saved(self) -> tuple[Any, Any]:
        """All but the batch, which cannot be pickled."""
        return self.answers, self._contexts

    def contexts(self, index: int) -> dict[int, SeatContext]:
        """By seat, of those that have been asked in this game."""
        return self._contexts[index]

    def deal(self, index: int, number: int) -> None:
        self.batch.actions[index], self.batch.numbers[index] = DEAL, number
        self.answers[index], self._contexts[index] = [], {}

    def advance(self) -> None:
        try:
            self.batch.advance()
        except Exception as error:
            raise AnswerError(int(np.argmax(self.batch.actions != IDLE))) from error

    def ask_each(self, agents: Sequence[Any], indices: npt.NDArray[Any]) -> None:
        """In each of these games, ask the one of the lineup's `agents` who decides."""
        players = self.batch.players(indices)
        for player in np.unique(players).tolist():
            self.ask(agents[player], indices[players == player])

    def ask(self, agent: PythonAgent, indices: npt.NDArray[Any]) -> None:
        """Write the agent's checked answers for these games into the batch's actions."""
        rows = indices.tolist()
        for index, answer in zip(rows, self._choose(agent, rows), strict=True):
            self.answers[index].append(answer)
            self.batch.actions[index] = self._checked(index, answer)

    def _context(self, index: int) -> SeatContext:
        batch, seat = self.batch, int(self.batch.seats[index])
        if seat not in self._contexts[index]:
            self._contexts[index][seat] = SeatContext(
                batch.plan.seed, int(batch.numbers[index]), seat
            )
        return self._contexts[index][seat]

    def _choose(self, agent: PythonAgent, rows: list[int]) -> list[Any]:
        batch = self.batch
        arrays = batch.observations[rows], batch.masks[rows]
        contexts = [self._context(index) for index in rows]
        decisions = Decisions(batch.setup, *arrays, contexts, lambda row: batch.view_of(rows[row]))
        try:
            chosen: Any = agent.choose(decisions.encoded(agent.encoding_name))
            chosen = chosen.tolist() if hasattr(chosen, "tolist") else chosen
            if not isinstance(chosen, list | tuple) or len(chosen) != len(rows):
                raise InputError(
                    f"it must give {len(rows)} actions, one a row, not {shown(chosen)}"
                )
        except (Exception, SystemExit) as error:
            for index in rows if len(rows) > 1 else ():  # find the game that it fails on
                self._choose(agent, [index])
            self.answers[rows[0]].append(error)
            raise AnswerError(rows[0]) from error
        return list(chosen)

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
