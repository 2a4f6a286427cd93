"""Who plays which seat, and the memory that the play loop works in."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
import numpy.typing as npt

from simcore.game import Game
from simcore.log import Log
from simcore.native import CACHE_LINE, NOBODY, Word, address_of, dtype_of, size_of
from simcore.native.sharing import compile_all
from simcore.play.loop import Plan, Player, Row, Slot
from simcore.play.policy import Policy
from simcore.setup import Setup
from simcore.state import MAX_SEATS

_ALL = slice(None)


@dataclass(frozen=True)
class Lineup:
    """`by_role` and `by_seat` hold indices into `policies`. A seat goes before its role."""

    policies: Sequence[Policy | None]
    """None is a player for whom Python answers."""
    by_role: Sequence[int]
    by_seat: Mapping[int, int] = field(default_factory=dict)
    logs: bool = False
    """Some player for whom Python answers reads the log."""

    @property
    def memory_size(self) -> int:
        """The room that each seat of a game gets for a compiled policy's memory."""
        return _padded(max((policy.memory_size for policy in self.policies if policy), default=0))


def make_plan(setup: Setup, lineup: Lineup, seed: int) -> Plan:
    """Compiles what the lineup needs, and no more. Keep `setup` and `lineup` alive beside it."""
    game, policies = setup.game, lineup.policies
    looks = any(policy is None or policy.looks for policy in policies)
    observes = any(policy is None for policy in policies)
    acts = [policy.act for policy in policies if policy]
    compile_all(game.step, game.deal, *acts, *[game.view] * looks)
    plan = Plan(
        deal=game.deal.address,
        step=game.step.address,
        template=address_of(setup.template),
        state_size=game.state_size,
        tally_size=size_of(game.tally),
        memory_size=lineup.memory_size,
        seed=seed,
    )
    if looks:
        plan.look = game.view.address
    if observes:
        plan.observe = game.encoding.observe.address
    for index, policy in enumerate(policies):
        if policy:
            plan.players[index] = Player(
                policy.act.address, policy.parameters_address, policy.looks, policy.is_random
            )
    for role, index in enumerate(lineup.by_role):
        plan.by_role[role] = index
    for seat in range(MAX_SEATS):
        plan.by_seat[seat] = lineup.by_seat.get(seat, NOBODY)
    return plan


def _padded(size: int) -> int:
    return -(-size // CACHE_LINE) * CACHE_LINE


def aligned_rows(rows: int, size: int) -> npt.NDArray[np.uint8]:
    """Zeroed rows that share no cache line, so that threads do not slow one another."""
    raw = np.zeros(rows * _padded(size) + CACHE_LINE, np.uint8)
    start = -raw.ctypes.data % CACHE_LINE
    return raw[start : start + rows * _padded(size)].reshape(rows, _padded(size))


def row_addresses(rows: npt.NDArray[Any]) -> npt.NDArray[np.int64]:
    return rows.ctypes.data + rows.strides[0] * np.arange(len(rows), dtype=np.int64)


def part_sizes(game: Game, memory_size: int, logs: bool) -> dict[str, int]:
    """The bytes at each address of a `Slot`."""
    table = size_of(game.table)
    sizes = {"table": table, "seen": table, "memory": MAX_SEATS * memory_size}
    return sizes | {"log": size_of(Log)} if logs else sizes


class Slots:
    """Room for `count` games at once. Each of `records` is a `Slot` that points into `parts`."""

    def __init__(self, game: Game, plan: Plan, count: int, *, logs: bool = False) -> None:
        sizes = part_sizes(game, plan.memory_size, logs)
        self.parts = {name: aligned_rows(count, size) for name, size in sizes.items()}
        self.tables, self._state_size = self.parts["table"], game.state_size
        self.records = aligned_rows(1, count * size_of(Slot))[0, : count * size_of(Slot)].view(
            dtype_of(Slot)
        )
        self.address = int(self.records.ctypes.data)
        self._point_at_parts(_ALL)

    def _point_at_parts(self, slots: slice) -> None:
        for name, rows in self.parts.items():
            self.records[name][slots] = row_addresses(rows[slots])

    def mend_addresses(self, slots: slice = _ALL) -> None:
        """After these records and tables were copied from elsewhere, perhaps with a log."""
        self.records["log"][slots] = 0
        self._point_at_parts(slots)
        logs = self.tables[slots, self._state_size :][:, : size_of(Word)].view(np.int64)
        logs[:, 0] = self.records["log"][slots]


def row_dtype(game: Game) -> np.dtype[Any]:
    """One game's result: the fields of `Row`, and `tally`."""
    fields: Any = dtype_of(Row).fields
    return np.dtype(
        {
            "names": [*fields, "tally"],
            "formats": [*(kind for kind, _ in fields.values()), dtype_of(game.tally)],
            "offsets": [*(offset for _, offset in fields.values()), size_of(Row)],
            "itemsize": size_of(Row) + size_of(game.tally),
        }
    )
