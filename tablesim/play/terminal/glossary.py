"""Help on a card, a character or anything else, by a part of its name in either language."""

from collections.abc import Sequence

from simcore.display.interface import Topic
from simcore.display.language import Language
from simcore.inputs.errors import folded, near_miss, shown


def look_up(glossary: Sequence[Topic], wanted: str, language: Language) -> str:
    """An exact name hides the longer ones. A card may have two names, with / or + between."""
    found: list[Topic] = []
    for part in wanted.replace("+", "/").split("/"):
        found += _named(glossary, part) or _named(glossary, part.strip(" []").rstrip("0123456789"))
    if found:
        return "\n".join(topic.explained(language) for topic in found)
    close = near_miss(wanted, [name for topic in glossary for name in _names(topic)])
    message = language.say(("Nothing is called {name}.", "找不到{name}。"), name=shown(wanted))
    if close:
        message += language.say((" Try: help {close}", "試試 help {close}"), close=close)
    return message


def _names(topic: Topic) -> list[str]:
    return [topic.id, *map(folded, topic.name)]


def _named(glossary: Sequence[Topic], given: str) -> list[Topic]:
    name = folded(given).strip("[]")
    exact = [topic for topic in glossary if name in _names(topic)]
    return exact or [each for each in glossary if name and any(name in n for n in _names(each))]
