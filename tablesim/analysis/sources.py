"""Finding the decision to analyse: in a position, an env or a replay."""

import itertools
import os
import pkgutil
from typing import Any, NamedTuple

from simcore.display.language import Language
from simcore.game import Plain
from simcore.inputs.errors import InputError, folded, shown, whole_number
from simcore.play.match import Match
from simcore.setup import Setup, check_seed
from tablesim.games import GAMES, game_named
from tablesim.viewer.recording import Recording, is_env, recording_of
from tablesim.viewer.steps import Playback

_OF_A_POSITION = ("position", "options")
_OF_A_REPLAY = ("step", "seat", "after", "game", "variant")


class Place(NamedTuple):
    """As `analyse` takes them."""

    position: Any
    options: Plain
    step: int | None
    seat: int | str | None
    after: int | None
    game: int | None
    variant: str | None

    def refuse_all_but(self, allowed: tuple[str, ...], source: str) -> None:
        for name, value in (self._asdict() | {"options": self.options or None}).items():
            if value is not None and name not in allowed:
                given = f"the option {shown(next(iter(value)))}" if name == "options" else name
                raise InputError(f"{given} does not go with {source}")


def decision_in(source: Any, place: Place, seed: int) -> tuple[Setup, list[Any]]:
    """The decider's view; or several guesses at it, if a position leaves something open."""
    if _is_game(source, place):
        game = game_named(source)
        place.refuse_all_but(_OF_A_POSITION, f"a position of {game.id}")
        if place.position is None:
            raise InputError(f"analysing {game.id} needs a position (--position FILE)")
        views_of = pkgutil.resolve_name(f"{GAMES[game.id]}.plain.knowledge:views_of")
        found: tuple[Setup, list[Any]] = views_of(
            game, place.options, place.position, check_seed(seed)
        )
        return found
    if is_env(source):
        place.refuse_all_but((), "an env, which is analysed as it stands")
        match = source.unwrapped.match
    else:
        place.refuse_all_but(_OF_A_REPLAY, "a replay; a position goes with bang or drako")
        match = _match_in(recording_of(source, place.game, place.variant), place)
    if match.over:
        raise InputError("the game is over there, so nobody decides; take an earlier step")
    return match.setup, [match.view(match.decider)]


def _is_game(source: Any, place: Place) -> bool:
    if not isinstance(source, str) or folded(source) not in GAMES:
        return False
    return place.position is not None or not os.path.lexists(source)


def _match_in(recording: Recording, place: Place) -> Match:
    replay = recording.replay
    if difference := replay.first_difference(recording.game):
        raise InputError(f"today's rules play another game: {difference}")
    if place.step is not None and place.after is not None:
        raise InputError("give a step or a number of actions (after), not both")
    seat, made = recording.seat_named(place.seat), len(replay.actions)
    if place.after is not None:
        made = whole_number("after", place.after, 0, made)
    elif place.step is not None:
        recording.check_size()
        steps = list(Playback(recording, [seat]).steps(seat, Language.ENGLISH))
        made = steps[whole_number("the step", place.step, 1, len(steps)) - 1].actions
    match = next(itertools.islice(replay.steps(recording.game), made, None))
    if seat is not None and not match.over and match.decider != seat:
        raise InputError(f"{replay.seats[seat]} does not decide there; take another step")
    return match
