"""Guessing at what a view hides, and playing lines out from there."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import numpy.typing as npt

from simcore.native import NOBODY, Entry, address_of
from simcore.setup import check_seed
from simcore.streams import Purpose, Stream, game_key, open_stream
from tablesim.agents.neural.evaluator import WIN
from tablesim.agents.search.playout import Playouts
from tablesim.analyst import compiled
from tablesim.analyst.halving import Values
from tablesim.analyst.moves import Actions

_NODES_A_PLAYOUT = 4000
_NODES_A_TABLE = 2_000_000  # of a spectator's graph
_MOST_SETTLED = 2**20  # tables


class Worlds:
    """One seed's series of guesses. What the solver learns in them serves no other series."""

    def __init__(self, playouts: Playouts, settle: Entry | None, seed: int) -> None:
        self._stream = Stream()
        open_stream(self._stream, game_key(check_seed(seed), -1), Purpose.AGENT)
        self._guide = guide = compiled.Guide(playouts, playouts.act, playouts.parameters)
        guide.playouts.act, guide.playouts.parameters = compiled.steer.address, address_of(guide)
        if settle:
            self._settled = np.zeros(_MOST_SETTLED, np.int64)
            guide.settle, guide.most_settled = settle.address, _MOST_SETTLED
            guide.settled = self._settled.ctypes.data

    def play_out(self, view: Any, lines: Sequence[Actions], worlds: int) -> Values:
        """The decider's chances, by world and line. A line holds only his own actions."""
        rows, values = _rows_of(lines), np.zeros((worlds, len(lines)), np.int64)
        work = compiled.Round(rows.ctypes.data, *rows.shape, worlds, values.ctypes.data)
        guide = self._with_nodes(_NODES_A_PLAYOUT * values.size, len(lines))
        compiled.play_round(guide, view, work, self._stream)
        return values / WIN

    def forecast(self, view: Any, line: Actions, worlds: int, totals: compiled.Totals) -> None:
        guide, rows = self._with_nodes(_NODES_A_PLAYOUT * worlds, 1), _rows_of([line])
        compiled.forecast(guide, view, rows.ctypes.data, worlds, self._stream, totals)

    def appraise(self, table: Any, totals: compiled.Totals) -> None:
        compiled.appraise(self._with_nodes(_NODES_A_TABLE, 1), table, totals)

    def _with_nodes(self, nodes: int, lines: int) -> compiled.Guide:
        self._guide.spare_nodes, self._guide.sharers = nodes, lines + 1
        return self._guide


def _rows_of(lines: Sequence[Actions]) -> npt.NDArray[np.uint8]:
    rows = np.full((len(lines), 1 + max(map(len, lines))), NOBODY, np.uint8)
    for row, actions in zip(rows, lines, strict=True):
        row[: len(actions)] = actions
    return rows
