"""Finding the decision to analyse: in a position, an env or a replay."""

import itertools
import os
from typing import Any, NamedTuple

from simcore.display.language import Language
from simcore.game import Game, Plain
from simcore.inputs.errors import InputError, folded, shown, whole_number
from simcore.inputs.unknowns import Knowledge, values_in
from simcore.play.match import Match
from tablesim.analyst.analyst import Guess
from tablesim.games import GAMES, game_named
from tablesim.viewer.recording import Recording, is_env, recording_of
from tablesim.viewer.steps import Playback

_OF_A_POSITION = ("position", "options")
_OF_A_REPLAY = ("step", "seat", "after", "game", "variant", "agents")
_TRIAL_DEALS = 16


class Place(NamedTuple):
    """As `analyse` takes them."""

    position: Any
    options: Plain
    step: int | None
    seat: int | str | None
    after: int | None
    game: int | None
    variant: str | None
    agents: Any

    def refuse_all_but(self, allowed: tuple[str, ...], source: str) -> None:
        for name, value in (self._asdict() | {"options": self.options or None}).items():
            if value is not None and name not in allowed:
                given = f"the option {shown(next(iter(value)))}" if name == "options" else name
                raise InputError(f"{given} does not go with {source}")


def decision_in(source: Any, place: Place) -> tuple[Match, Guess | None]:
    """A game at the decision; and a maker of other views of it, if a position leaves them open."""
    if _is_game(source, place):
        game = game_named(source)
        place.refuse_all_but(_OF_A_POSITION, f"a position of {game.id}")
        return _decision_at(game, place)
    if is_env(source):
        place.refuse_all_but((), "an env, which is analysed as it stands")
        match = source.unwrapped.match
    else:
        place.refuse_all_but(_OF_A_REPLAY, "a replay; a position goes with a game's name")
        match = _match_in(recording_of(source, place.game, place.variant, place.agents), place)
    if match.over:
        raise InputError("the game is over there, so nobody decides; name an earlier --step")
    return match, None


def _decision_at(game: Game, place: Place) -> tuple[Match, Guess | None]:
    if (read := game.part("positions.knowledge:read")) is None:
        raise InputError(f"{game.id} has no positions; analyse a replay or an env of it")
    if place.position is None:
        raise InputError(f"analysing {game.id} needs a position (--position FILE)")
    known: Knowledge = read(game, place.options, place.position)
    first, *others = map(known.guess, range(_TRIAL_DEALS))
    seat = first.decider
    seen = dict(values_in(first.position(seat)))

    def view_in(match: Match) -> Any:
        """No average would serve for what the decider sees, since his moves depend on it."""
        now = dict(values_in(match.position(seat)))
        if path := next((path for path in seen | now if seen.get(path) != now.get(path)), None):
            raise InputError(
                f"position {'.'.join(map(str, path))}: it would be dealt at random before the "
                "decision; write the table as the player sees it when he decides"
            )
        return match.view(seat)

    for match in others:
        view_in(match)
    return first, (lambda seed: view_in(known.guess(seed))) if known.is_open else None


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
