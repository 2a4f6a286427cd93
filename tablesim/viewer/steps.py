"""Cutting a game into the steps that each view shows."""

import contextlib
import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from simcore.display.drawing.shapes import Picture
from simcore.display.interface import Display, Sentence
from simcore.display.language import Language
from simcore.game import Plain
from simcore.inputs.errors import InputError
from simcore.play.match import Match
from simcore.play.showing import story_of, watchers_of
from tablesim.viewer.recording import Recording

Viewpoint = int | None
"""A seat, or None for the spectator."""


class Step(NamedTuple):
    events: int
    """How many have happened. All views count them alike, so this keeps the place among them."""
    actions: int
    """How many have been made. That is a secret, since only a player with a choice is asked."""
    pictures: tuple[Picture, Picture] | None
    """Wide and narrow. None once today's rules no longer play the file's game."""
    sentences: list[Sentence]


class Moment(NamedTuple):
    events: int
    actions: int
    position: Plain

    @classmethod
    def of(cls, match: Match, view: Viewpoint) -> "Moment":
        return cls(match.num_events, len(match.actions), match.position(view))


def next_step(
    display: Display, last: Step | None, moment: Moment, story: Sequence[Plain], language: Language
) -> Step | None:
    """None if nothing visible has happened since the last one."""
    (events, actions, position), told = moment, last.events if last else 0
    drawn = position, story[:events], language
    pictures = display.picture(*drawn), display.narrow_picture(*drawn)
    if last and events == told and pictures == last.pictures:
        return None
    return Step(events, actions, pictures, display.sentences(story[told:events], language))


class Playback:
    """A recording played again, for as long as today's rules agree with its log."""

    def __init__(self, recording: Recording, views: Sequence[Viewpoint]) -> None:
        self.recording = recording
        self._moments: dict[Viewpoint, list[Moment]] = {view: [] for view in views}
        self._match = match = self._play()
        played = match.log() if match else []
        pairs = zip(played, recording.replay.log, strict=False)
        self._agreed = sum(1 for _ in itertools.takewhile(lambda pair: pair[0] == pair[1], pairs))
        took_all = match is not None and len(match.actions) == len(recording.replay.actions)
        self.is_faithful = took_all and played == recording.replay.log

    def _play(self) -> Match | None:
        replay, match = self.recording.replay, None
        with contextlib.suppress(InputError):  # an option or an action that is now refused
            for match in replay.steps(self.recording.game):
                if match.core.seats != len(replay.seats):
                    return None
                is_last = len(match.actions) == len(replay.actions)
                watchers = watchers_of(match)
                for view, moments in self._moments.items():
                    if view is None or view in watchers or is_last:
                        moments.append(Moment.of(match, view))
        return match

    def steps(self, view: Viewpoint, language: Language) -> Iterator[Step]:
        display, last = self.recording.display, None
        story = story_of(self._match, view) if self._match else []
        for moment in self._moments[view]:
            is_agreed = moment.events <= self._agreed
            if is_agreed and (step := next_step(display, last, moment, story, language)):
                yield (last := step)
        log, told = self.recording.log(view), last.events if last else 0
        turns = [at for at in range(told + 1, len(log)) if log[at]["event"] == "turn"]
        if told < len(log) or last is None:
            for start, end in itertools.pairwise([told, *turns, len(log)]):
                yield Step(end, 0, None, display.sentences(log[start:end], language))
