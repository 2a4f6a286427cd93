"""What finished games leave beside their rows: their actions, and what Python agents noted."""

from collections.abc import Mapping, Sequence
from typing import Any

import numpy as np
import numpy.typing as npt

from tablesim.agents.base import SeatContext
from tablesim.agents.replies import Replies

DECISIONS, LOG = "decisions", "log"
ACTIONS = "actions"
"""A game's actions as bytes, for a replay. Unlike the other tables, it may lack some chunks."""

Counts = dict[str, npt.NDArray[np.int64]]
"""For each name in the agents' `counts`, an array by game and seat."""


class Notes:
    """By the game's number. `tables` names the optional tables that will be made of them."""

    def __init__(
        self, counts: Sequence[str] = (), tables: Sequence[str] = (), replies: Replies | None = None
    ) -> None:
        self.tables, self._counted, self.replies = tables, counts, replies
        self.actions: dict[int, bytes] = {}
        self._counts: dict[int, dict[int, Mapping[str, int]]] = {}
        self._rows: dict[str, dict[int, list[dict[str, Any]]]] = {name: {} for name in tables}

    @property
    def wants_actions(self) -> bool:
        return bool({DECISIONS, LOG, ACTIONS} & {*self.tables})

    def keep(self, number: int, contexts: Mapping[int, SeatContext]) -> None:
        if self._counted:
            self._counts[number] = {seat: context.counts for seat, context in contexts.items()}
        for table, by_game in self._rows.items():
            by_game[number] = [
                {"game": number, "seat": seat, **row}
                for seat in sorted(contexts)
                for row in contexts[seat].rows.get(table, ())
            ]

    def counts(self, numbers: range, seats: int) -> Counts:
        counts = {name: np.zeros((len(numbers), seats), np.int64) for name in self._counted}
        for index, number in enumerate(numbers if counts else ()):
            for seat, counted in self._counts[number].items():
                for name, count in counted.items():
                    counts[name][index, seat] = count
        return counts

    def rows(self, table: str, numbers: range) -> list[dict[str, Any]]:
        return [row for number in numbers for row in self._rows[table][number]]
