"""The terminal's question and answers, and a hint, as a page shows them. All come from a view."""

from collections.abc import Sequence

from simcore.display.interface import Choice
from simcore.display.language import Language
from simcore.game import Plain
from simcore.play.match import Match
from simcore.play.showing import question_of, whole_move
from tablesim.agents.python.view import determinize
from tablesim.analysis.result import analysis_of, role_rows
from tablesim.analyst.analyst import Analyst
from tablesim.play.live_game import LiveGame

_MOST_HINTS = 5


def question(live: LiveGame, language: Language) -> Plain:
    match = live.match
    words, choices, refusals = question_of(match, language, live.begun_with)
    return {
        "words": words,
        "choices": [_plain(match, choice) for choice in choices],
        "refusals": [_plain(match, refusal) for refusal in refusals],
        "may_say": match.may_say,
    }


def _plain(match: Match, choice: Choice) -> Plain:
    return {
        "actions": [match.setup.action_names[action] for action in choice.actions],
        "words": choice.words,
        "outcome": choice.outcome.words,
        "warns": choice.outcome.warns,
        "text": choice.text,
        "spots": choice.spots,
    }


def hint(analyst: Analyst, live: LiveGame, language: Language) -> Plain:
    analysis, number_of = analysis_of(analyst, live.match, 0), analyst.setup.action_names.index
    return {
        "moves": [
            move._asdict() | _move(live, [*map(number_of, move.actions)], language)
            for move in analysis.moves[:_MOST_HINTS]
        ],
        "roles": role_rows(analysis, language),
    }


def hint_without_figures(live: LiveGame, actions: Sequence[int], language: Language) -> Plain:
    return {"moves": [_move(live, actions, language)], "roles": []}


def _move(live: LiveGame, actions: Sequence[int], language: Language) -> Plain:
    world = determinize(live.match.setup, live.match.view(live.seat))
    return _plain(world, whole_move(world, actions, language, live.begun_with))
