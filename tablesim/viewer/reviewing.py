"""A game's review in words: for a page's script, and as text."""

import itertools
import sys
from collections.abc import Iterator, Sequence
from typing import Any

from simcore.display.language import Language, chance_text
from simcore.game import Plain
from simcore.inputs.errors import InputError
from simcore.play.match import Match
from simcore.play.showing import in_words, question_of, whole_move
from simcore.setup import Setup
from tablesim.agents import make_agent
from tablesim.agents.python.view import determinize
from tablesim.analyst.analyst import Analyst
from tablesim.analyst.mistakes import Verdict
from tablesim.analyst.moves import Actions, after_move
from tablesim.analyst.review import Review, reviews
from tablesim.viewer.film import film
from tablesim.viewer.recording import Recording
from tablesim.viewer.steps import Playback, Step, Viewpoint
from tablesim.viewer.words import WORDS

_REVIEWER = "search"
_MISTAKE = (
    "{number}. Step {step}, {seat}: {question}",
    "{number}. 步驟 {step}，{seat}：{question}",
)
_SEQUEL = (" It may go on so: {moves}", "之後可以這樣走：{moves}")
_LONGEST_SEQUEL = 3  # moves
_MOVE = ("   {label} ({chance}): {words}", "   {label}（{chance}）：{words}")
_DIGITS = 9  # of a chance, so that only a certain one is 0 or 1


def plain_reviews(
    recording: Recording,
    views: Sequence[Viewpoint],
    language: Language,
    progress: bool = False,
    agent: Any = None,
) -> list[Plain]:
    """One for each view."""
    replay, game = recording.replay, recording.game
    if difference := replay.first_difference(game):
        raise InputError(f"today's rules play another game, so there is no review: {difference}")
    reviewer = make_agent(_REVIEWER if agent is None else agent)
    analyst = Analyst(reviewer, Setup(game, replay.options, replay.position))
    wanted = [None, *range(len(replay.seats))] if None in views else views
    found = reviews(analyst, replay.steps(game), wanted, progress)
    return [_plain(recording, analyst, found[view], language) for view in views]


def _plain(recording: Recording, analyst: Analyst, review: Review, language: Language) -> Plain:
    teams = analyst.setup.display.teams.values()
    return {
        "teams": [{"name": language.say(team.name), "colour": team.colour} for team in teams],
        "points": [
            {"events": events, "chances": [round(chance, _DIGITS) for chance in chances]}
            for events, chances in review.points
        ],
        "mistakes": [_mistake(recording, analyst, each, language) for each in review.mistakes],
    }


def _mistake(recording: Recording, analyst: Analyst, mistake: Verdict, language: Language) -> Plain:
    (events, view, played), display = mistake.decision, analyst.setup.display
    world, seat = determinize(analyst.setup, view), view.core.decider
    better = in_words(world, mistake.better, language)
    better += _sequel(analyst, world, mistake.better, language)
    trial = _trial(world, mistake.better, recording.log(seat)[:events], language)
    return {
        "events": events,
        "seat": display.seat_name(seat, language),
        "team": [world.role(seat) in team.roles for team in display.teams.values()].index(True),
        "question": question_of(world, language).words,
        "played_by": events + after_move(world, played[:-1]).num_events + 1,
        "trial": film(display, [[trial]], language),
        "played": _rated(in_words(world, played, language), mistake.chance),
        "better": _rated(better, mistake.chance + mistake.loss),
    }


def _rated(words: str, chance: float) -> Plain:
    return {"words": words, "chance": round(chance, _DIGITS)}


def _sequel(analyst: Analyst, world: Match, move: Actions, language: Language) -> str:
    """What a move prepares in its turn, up to a guessed card of its player."""
    told = []
    for before, actions in itertools.islice(analyst.rest_of_turn(world, move), _LONGEST_SEQUEL):
        if any(event["event"] in ("draw", "take") for event in before.log()):
            break
        told.append(whole_move(before, actions, language).words)
    return language.say(_SEQUEL, moves=language.say((" ", "")).join(told)) if told else ""


def _trial(world: Match, actions: Actions, story: Sequence[Plain], language: Language) -> Step:
    """A move that was not made, as its player would see it. What he could not know is guessed."""
    display, seat, after = world.setup.display, world.decider, after_move(world, actions)
    news = after.log(seat)
    if display.annotated:
        news = display.annotated(news, world.position(), after.position())
    drawn = after.position(seat), [*story, *news], language
    pictures = display.picture(*drawn), display.narrow_picture(*drawn)
    return Step(0, 0, pictures, display.sentences(news, language))


def review_lines(
    recording: Recording, view: Viewpoint, language: Language, agent: Any = None
) -> Iterator[str]:
    """The mistakes, with their steps as the page counts them."""
    recording.check_size()
    (review,) = plain_reviews(recording, [view], language, sys.stderr.isatty(), agent)
    say = language.say
    steps = [step.events for step in Playback(recording, [view]).steps(view, language)]
    yield say(WORDS["mistakes" if review["mistakes"] else "no_mistakes"])
    for number, mistake in enumerate(review["mistakes"], start=1):
        step = sum(events <= mistake["events"] for events in steps)
        yield say(_MISTAKE, number=number, step=step, **mistake)
        for kind in ("played", "better"):
            words, chance = mistake[kind]["words"], chance_text(mistake[kind]["chance"])
            yield say(_MOVE, label=say(WORDS[kind]), chance=chance, words=words)
