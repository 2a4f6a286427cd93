"""A replay that is known to be readable, from a file, an env or a stored run."""

import functools
import os
from pathlib import Path
from typing import Any

from simcore.display.language import Language, printable
from simcore.game import Game, Plain
from simcore.inputs.errors import InputError, known_id, shown
from simcore.inputs.files import path_of
from simcore.play.replay import Replay, Swapped
from simcore.setup import Setup
from simcore.state import MAX_SEATS
from tablesim.games import game_named

MAX_ACTIONS = 10_000
MAX_EVENTS = 100_000
_DAMAGE = (LookupError, TypeError, ValueError, AttributeError, RecursionError)


class Recording:
    def __init__(self, replay: Replay, name: str = "the replay") -> None:
        self.replay = replay
        self.game = game_named(replay.game)
        try:
            options = self.game.parse_options(replay.options, replay.position)
        except InputError:  # the game cannot be played again, but its log can still be told
            options = self.game.parse_options({})
        if replay.swap:
            self.game = _with_swap(Setup(self.game, replay.options), replay.swap, name)
        self.display = self.game.display(options)
        if not 1 <= len(replay.seats) <= MAX_SEATS or not self._has_seat(len(replay.seats) - 1):
            raise InputError(f"{name} is damaged at seats: {shown(replay.seats)}")
        for index, event in enumerate(replay.log, start=1):
            if not self._can_tell(event):
                raise InputError(f"{name} is damaged at event {index}: {shown(event)}")

    def _has_seat(self, seat: int) -> bool:
        try:
            return bool(self.display.seat_name(seat, Language.ENGLISH))
        except LookupError:
            return False

    def _can_tell(self, event: Plain) -> bool:
        try:
            for language in Language:
                self.display.sentences([event, *self.game.seen_from([event], 0)], language)
        except _DAMAGE:
            return False
        return True

    def check_size(self) -> None:
        """Before it is cut into steps, each of which is drawn."""
        actions, events = len(self.replay.actions), len(self.replay.log)
        if actions > MAX_ACTIONS or events > MAX_EVENTS:
            raise InputError(
                f"a page holds up to {MAX_ACTIONS:,} actions and {MAX_EVENTS:,} events, "
                f"and this game has {actions:,} and {events:,}; print its log"
            )

    def seat_named(self, given: int | str | None) -> int | None:
        """By agent name, by number, or as the log calls it. None is the spectator."""
        if given is None:
            return None
        names = [printable(name) for name in self.replay.seats]
        aliases = {str(seat): name for seat, name in enumerate(names)}
        for language in Language:
            aliases |= {self.display.seat_name(n, language): name for n, name in enumerate(names)}
        return names.index(known_id("seat", str(given), names, aliases))

    def log(self, seat: int | None) -> list[Plain]:
        log = self.replay.log if seat is None else self.game.seen_from(self.replay.log, seat)
        if not self.display.annotated:
            return log
        start = self._setup.position_of(self._setup.template) if self._setup else None
        return self.display.annotated(log, start, None)

    @functools.cached_property
    def _setup(self) -> Setup | None:
        """None if today's rules refuse it."""
        try:
            return Setup(self.game, self.replay.options, self.replay.position)
        except InputError:
            return None


def _with_swap(setup: Setup, wanted: Swapped, name: str) -> Game:
    from tablesim.experiments.runs.play.swaps import swapping, swaps_of

    for swap in swaps_of(setup):
        if (swap.seat, swap.card) == (wanted.seat, wanted.card):
            return swapping(setup.game, swap)
    raise InputError(f"{name} is damaged at swap: {shown(wanted.plain())}")


def is_env(source: Any) -> bool:
    return hasattr(getattr(source, "unwrapped", None), "match")


def recording_of(
    source: Any, game: int | None = None, variant: str | None = None, agents: Any = None
) -> Recording:
    """`source` is an env or a file; or a run's folder, of which `game` is played again.

    `agents` names a user's agents, for a game that was stored without its actions.
    """
    is_path = isinstance(source, str | os.PathLike)
    if is_path and os.path.isdir(path_of(source)):  # noqa: PTH112 - never raises
        return Recording(_from_run(path_of(source), game, variant, agents))
    if game is not None or variant is not None or agents is not None:
        raise InputError(
            f"a game number, a variant or --agents needs a run's folder; {shown(source)} is none"
        )
    if is_path:
        return Recording(Replay.load(source), f"the replay {source}")
    if not is_env(source):
        raise InputError(f"expected an env, a replay file or a run's folder, not {shown(source)}")
    return Recording(Replay.of(source.unwrapped.match))


def _from_run(folder: Path, game: int | None, variant: str | None, agents: Any) -> Replay:
    from tablesim.experiments.runs.store.replays import replay_of

    if game is None:
        raise InputError(f"{folder} is a folder; give the number of a game of its run (--game)")
    return replay_of(folder, game, variant, agents)
