"""What a user's agent gets as `view`."""

import weakref
from collections import Counter
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any

from simcore.game import Plain
from simcore.inputs.errors import InputError, known_id, shown, whole_number
from simcore.native import NOBODY
from simcore.play.history import History
from simcore.play.match import Match
from simcore.setup import Setup
from tablesim.agents.base import Decisions

if TYPE_CHECKING:
    from simcore.envs.aec import TableEnv

_unused_envs: "weakref.WeakKeyDictionary[Setup, dict[str, TableEnv]]" = weakref.WeakKeyDictionary()
"""By encoding. Making an env's spaces takes longer than all the rest of `resample`."""


class View:
    """One seat's knowledge at one decision. It holds copies, and nothing that the seat lacks."""

    def __init__(self, setup: Setup, record: Any, history: History, encoding: str) -> None:
        self.seat: int = record.core.decider
        self._setup, self._record = setup.public(), bytes(record)
        self._history, self._encoding = history.seen_by(self.seat), encoding

    @property
    def action_names(self) -> list[str]:
        return list(self._setup.action_names)

    def position(self) -> Plain:
        """The table as plain data, with None for what is hidden."""
        return self._setup.position_of(self._table())

    def log(self) -> list[Plain]:
        """The events and the talk so far, with None for what the seat did not see."""
        setup = self._setup
        return setup.game.seen_from(self._history.plain(setup, self._table()), self.seat)

    def resample(self, seed: int, roles: Any = None) -> "TableEnv":
        """A PettingZoo env at this decision, in which all that is hidden is dealt at random.

        `roles` fixes some or all of the hidden roles: a list by seat, or a dict by seat or name.
        The env's observations have the agent's own encoding.
        """
        from simcore.envs.aec import TableEnv  # other runs load no rendering

        setup, table = self._setup, self._table()
        if roles is not None:
            _assume(setup, table, roles)
        envs = _unused_envs.setdefault(setup, {})
        if self._encoding not in envs:
            game = setup.game.showing(self._encoding)
            envs[self._encoding] = TableEnv(game, None, "raise", setup.options.plain())
        env = envs[self._encoding]
        return env.at(Match.imagined(env.setup, table, self._history, seed))

    def _table(self) -> Any:
        return self._setup.game.table.from_buffer_copy(self._record)

    def __repr__(self) -> str:
        return f"<view of {self._setup.agent_names[self.seat]}>"


def view_in(decisions: Decisions, row: int) -> View:
    return View(
        decisions.setup, decisions.view_of(row), decisions.history_of(row), decisions.encoding
    )


def determinize(setup: Setup, view: Any) -> Match:
    """One game that fits the decider's view, with an empty log. Moves can be tried in it."""
    return Match.imagined(setup.public(), view, History(), 0)


def roles_in_play(world: Match) -> Counter[str]:
    """How many seats have each role, which everybody knows."""
    return Counter(map(world.role, range(world.core.seats)))


def _assume(setup: Setup, view: Any, roles: Any) -> None:
    """Write roles into a view, unless it contradicts them."""
    ids, names, known = setup.game.roles, setup.agent_names, view.core.roles
    in_play, assumed = roles_in_play(determinize(setup, view)), dict[int, str]()
    for seat, given in _by_seat(roles, names):
        role = known_id("role", given, ids)
        if assumed.setdefault(seat, role) != role:
            raise InputError(f"roles: there are two for {names[seat]}")
        if known[seat] not in (NOBODY, ids.index(role)):
            raise InputError(f"roles: {names[seat]} is known to be {ids[known[seat]]}, not {role}")
        known[seat] = ids.index(role)
    named = Counter(ids[known[seat]] for seat in range(len(names)) if known[seat] != NOBODY)
    for role in named - in_play:
        raise InputError(
            f"roles: with the known ones, {named[role]} seats would be {role}, "
            f"but the game has {in_play[role]}"
        )


def _by_seat(roles: Any, names: list[str]) -> list[tuple[int, Any]]:
    if isinstance(roles, list | tuple) and len(roles) == len(names):
        roles = dict(enumerate(roles))
    if not isinstance(roles, Mapping):
        raise InputError(
            f"roles must be a dict by seat or a list of {len(names)}, not {shown(roles)}"
        )
    return [(_seat(key, names), role) for key, role in roles.items() if role is not None]


def _seat(key: Any, names: list[str]) -> int:
    if isinstance(key, str):
        return names.index(known_id("seat", key, names))
    return whole_number("a seat", key, 0, len(names) - 1)
