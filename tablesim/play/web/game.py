"""The game that the server keeps. All that it answers is made from the person's own view."""

import contextlib
import functools
import secrets
import sys
from collections.abc import Iterator, Sequence

from simcore.display.language import Language, printable
from simcore.game import Plain
from simcore.inputs.errors import InputError
from simcore.play.showing import story_of, watchers_of
from tablesim.agents.base import Agent
from tablesim.agents.failure import AgentError
from tablesim.analyst.analyst import Analyst, can_analyse
from tablesim.analyst.moves import MAX_PARTS
from tablesim.play.live_game import LOST, WON, LiveGame
from tablesim.play.web import choices
from tablesim.play.web.words import AGENT_FAILED, NO_WINNER, YOU
from tablesim.viewer.film import film
from tablesim.viewer.recording import Recording
from tablesim.viewer.reviewing import plain_reviews
from tablesim.viewer.steps import Moment, Playback, Step, next_step


class ServedGame:
    """`version` changes with every change. It is random: a count could betray others' answers."""

    def __init__(self, live: LiveGame, adviser: Agent, language: Language) -> None:
        self.live, self.adviser, self.language = live, adviser, language
        self.display, self.seat = live.display, live.seat
        self._steps: list[Step] = []
        self._sent: dict[str, list[Step]] = {}
        """The steps of the latest versions, so that a page is sent only those that it lacks."""
        self._begin()
        self._commit()

    def _begin(self) -> None:
        list(self.live.others_moving())
        playback = Playback(Recording(self.live.replay()), [self.seat])
        self._steps = list(playback.steps(self.seat, self.language))

    def _commit(self) -> None:
        self.live.save()
        self.version = secrets.token_hex(8)
        self._sent = dict([*self._sent.items()][-8:]) | {self.version: list(self._steps)}
        self._answers: dict[str, Plain] = {}

    @contextlib.contextmanager
    def _changing(self) -> Iterator[None]:
        """All of the change is made and saved, or none of it."""
        kept = self.live.copy(), list(self._steps)
        try:
            yield
            self._commit()
        except Exception as error:
            self.live, self._steps = kept
            if not isinstance(error, AgentError):
                raise
            print(f"tablesim: {error}", file=sys.stderr)  # the agent's name may tell its role
            raise InputError(self.language.say(AGENT_FAILED)) from None

    def _watch(self) -> None:
        match = self.live.match
        if self.seat in watchers_of(match):
            moment, story = Moment.of(match, self.seat), story_of(match, self.seat)
            if step := next_step(self.display, self._steps[-1], moment, story, self.language):
                self._steps.append(step)

    def _check_going_on(self) -> None:
        if self.live.match.over:
            raise InputError("the game is over")

    def _check_over(self) -> None:
        if not self.live.match.over:
            raise InputError("the game is not over yet")

    def move(self, actions: Sequence[str]) -> None:
        """One part of a move, or several. It stops early if the game asks for something else."""
        self._check_going_on()
        with self._changing():
            for action in actions:
                self.live.step(action)
                self._watch()
                if not self.live.is_mid_move:
                    break
            for _ in self.live.others_moving():
                self._watch()

    def undo(self) -> None:
        with self._changing():
            self.live.undo()
            events, actions = self.live.match.num_events, len(self.live.match.actions)
            earlier = [s for s in self._steps[1:] if s.events <= events and s.actions <= actions]
            self._steps[1:] = earlier
            self._watch()

    def say(self, text: str) -> None:
        self._check_going_on()
        with self._changing():
            self.live.match.say(text)
            self._watch()

    def new_game(self) -> None:
        self._check_over()
        with self._changing():
            self.live = self.live.next_game()
            self._begin()

    def state(self, have: str | None) -> Plain:
        """For a page that has the version `have`. It keeps its first `kept` steps."""
        if have == self.version:
            return {"version": self.version}
        match, theirs = self.live.match, self._sent.get(have or "", [])
        kept = sum(old is new for old, new in zip(theirs, self._steps, strict=False))
        return {
            "version": self.version,
            "kept": kept,
            "film": film(self.display, [self._steps[kept:]], self.language),
            "you": self._you(),
            "can_undo": self.live.can_undo,
            "is_mid_move": self.live.is_mid_move,
            "question": None if match.over else choices.question(self.live, self.language),
            "result": self._result() if match.over else None,
        }

    def _you(self) -> Plain:
        say, role = self.language.say, self.live.match.role(self.seat)
        names = self.display.seat_name(self.seat, self.language), say(self.display.role_names[role])
        return {
            "seat": self.seat,
            "words": say(YOU, who=self.language.join(list(dict.fromkeys(names)))),
            "role": names[1],
            "goal": say(self.display.goals[role]),
        }

    def _result(self) -> Plain:
        match, say = self.live.match, self.language.say
        has_won = self.seat in match.winners
        return {
            "has_won": has_won,
            "words": say(NO_WINNER if match.truncated else WON if has_won else LOST),
            "reason": self.display.sentences(match.log(self.seat)[-1:], self.language)[0].text,
        }

    @functools.cached_property
    def _analyst(self) -> Analyst:
        return Analyst(self.adviser, self.live.match.setup)

    def hint(self) -> Plain:
        self._check_going_on()
        if "hint" not in self._answers:
            self._answers["hint"] = self._hint()
        return self._answers["hint"]

    def _hint(self) -> Plain:
        if can_analyse(self.adviser, self.live.match.setup):
            return choices.hint(self._analyst, self.live, self.language)
        try:
            actions = self.live.advice(self.adviser)
        except Exception as error:  # the game can go on without a hint
            raise InputError(f"no hint: {printable(str(error))}") from None
        return choices.hint_without_figures(self.live, actions[:MAX_PARTS], self.language)

    def review(self) -> Plain:
        self._check_over()
        if "review" not in self._answers:
            recording = Recording(self.live.replay())
            (self._answers["review"],) = plain_reviews(recording, [self.seat], self.language)
        return self._answers["review"]
