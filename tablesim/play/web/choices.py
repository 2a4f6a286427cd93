"""The terminal's question and answers, and a hint, as a page shows them. All come from a view."""

from simcore.display.language import Language, printable
from simcore.game import Plain
from simcore.play.match import Match
from simcore.play.showing import in_order, story_of
from tablesim.agents.python.view import determinize
from tablesim.analysis.result import analysis_of, role_rows, words_of
from tablesim.analyst.analyst import Analyst

_MOST_HINTS = 5


def question(match: Match, language: Language) -> Plain:
    seat, display = match.decider, match.setup.display
    world = determinize(match.setup, match.view(seat))
    position = match.position(seat)
    return {
        "words": printable(display.question(position, language)),
        "choices": [_choice(world, each, position, language) for each in in_order(world)],
        "is_mid_move": display.is_mid_move(position),
        "may_say": match.may_say,
    }


def _choice(world: Match, action: int, position: Plain, language: Language) -> Plain:
    """`text` is what the terminal adds. Without any, the page takes a spot's tip, or `topic`."""
    display, name = world.setup.display, world.setup.action_names[action]
    brief = display.brief_answer(name, position, language)
    whole = display.answer(name, position, language)
    words, text = (brief, whole.removeprefix(brief)) if whole.startswith(brief) else (whole, "")
    topics = [topic.help for topic in display.glossary if topic.id == name.rpartition(":")[2]]
    return {
        "action": name,
        "words": printable(words),
        "text": printable(text.lstrip(" -:：")),
        "topic": language.say(topics[0]) if topics else "",
        "warning": _warning(world, action, language),
        "spots": display.spots(name, position, language),
    }


def _warning(world: Match, action: int, language: Language) -> str:
    """What the log would say of a card that can do nothing now."""
    display, after = world.setup.display, world.clone()
    after.step(action)
    idle = [event for event in story_of(after, world.decider) if event.get("idle")]
    return "".join(sentence.text for sentence in display.sentences(idle, language))


def hint(analyst: Analyst, match: Match, language: Language) -> Plain:
    analysis = analysis_of(analyst, match, 0)
    return {
        "moves": [
            move._asdict() | {"words": words_of(analysis, move, language)}
            for move in analysis.moves[:_MOST_HINTS]
        ],
        "roles": role_rows(analysis, language),
    }


def hint_without_figures(match: Match, action: int, language: Language) -> Plain:
    name, position = match.setup.action_names[action], match.position(match.decider)
    words = printable(match.setup.display.brief_answer(name, position, language))
    return {"moves": [{"actions": [name], "words": words}], "roles": []}
