"""Cutting a game into the steps that each view shows."""

import contextlib
import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from simcore.display.drawing.shapes import Picture
from simcore.display.interface import Sentence
from simcore.display.language import Language
from simcore.game import Plain
from simcore.inputs.errors import InputError
from simcore.play.match import Match
from tablesim.viewer.recording import Recording

View = int | None
"""A seat, or None for the spectator."""


class Step(NamedTuple):
    events: int
    """How many have happened. All views count them alike, so this keeps the place among them."""
    picture: Picture | None
    """None once today's rules no longer play the file's game."""
    sentences: list[Sentence]


class Playback:
    """A recording played again, for as long as today's rules agree with its log."""

    def __init__(self, recording: Recording, views: Sequence[View]) -> None:
        self.recording = recording
        self._moments: dict[View, list[tuple[int, Plain]]] = {view: [] for view in views}
        match = self._play()
        self._played = match.log() if match else []
        pairs = zip(self._played, recording.replay.log, strict=False)
        self._agreed = sum(1 for _ in itertools.takewhile(lambda pair: pair[0] == pair[1], pairs))
        took_all = match is not None and len(match.actions) == len(recording.replay.actions)
        self.is_faithful = took_all and self._played == recording.replay.log

    def _play(self) -> Match | None:
        replay, match = self.recording.replay, None
        with contextlib.suppress(InputError):  # an option or an action that is now refused
            for match in replay.steps(self.recording.game):
                if match.core.seats != len(replay.seats):
                    return None
                is_last = len(match.actions) == len(replay.actions)
                watchers, events = self.recording.display.watchers(match), match.num_events
                for view, moments in self._moments.items():
                    if view is None or view in watchers or is_last:
                        moments.append((events, match.position(view)))
        return match

    def steps(self, view: View, language: Language) -> Iterator[Step]:
        """Only those at which something visible happened."""
        display, log = self.recording.display, self.recording.log(view)
        told, before = 0, None
        for events, picture in self._pictures(view, language):
            if events > told or picture != before:
                yield Step(events, picture, display.sentences(log[told:events], language))
            told, before = events, picture
        turns = [at for at in range(told + 1, len(log)) if log[at]["event"] == "turn"]
        if told < len(log) or before is None:
            for start, end in itertools.pairwise([told, *turns, len(log)]):
                yield Step(end, None, display.sentences(log[start:end], language))

    def _pictures(self, view: View, language: Language) -> Iterator[tuple[int, Picture]]:
        game = self.recording.game
        log = self._played if view is None else game.seen_from(self._played, view)
        for events, position in self._moments[view]:
            if events <= self._agreed:
                yield events, self.recording.display.picture(position, log[:events], language)
