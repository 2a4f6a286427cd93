"""The parts of the sides' panels that the wide and the narrow picture share."""

import functools
from collections.abc import Iterator
from typing import NamedTuple

from drakosim.content.names import FIGURE_NAMES, PART_NAMES
from drakosim.display import text
from drakosim.display.help import FIGURE_HELP, PART_HELP, SYMBOL_HELP
from drakosim.display.last_move import Recent
from drakosim.options import DWARF_LIFE
from simcore.display.drawing import kit
from simcore.display.drawing.kit import at, fitted
from simcore.display.drawing.shapes import Box, Colour, Group, Shape, Text
from simcore.display.interface import WINNER, Topic
from simcore.display.language import Language, Words
from simcore.game import Plain

COLOURS = {"dragon": "#e4572e", "berserker": "#e0a23b", "archer": "#5dbb7a", "hunter": "#5aa9e6"}
Glossary = tuple[Topic, ...]
_CARDS = {"dragon": "#f7c0a8", "dwarves": "#c9dcf2"}
_CAPTIONED = ("play", "use", "shield", "fury", "end")


class Life(NamedTuple):
    """Of a dwarf, or of a part of the dragon."""

    name: str
    left: int
    most: int
    ink: Colour
    tip: str
    spot: str


def lives(side: str, position: Plain, now: Recent, language: Language) -> Iterator[Life]:
    if side == "dragon":
        by_id, names, help = position["dragon"]["life"], PART_NAMES, PART_HELP
    else:
        by_id = {id: position["dwarves"][id]["life"] for id in DWARF_LIFE}
        names, help = FIGURE_NAMES, FIGURE_HELP
    for id, left in by_id.items():
        ink = COLOURS.get(id, kit.WHITE) if left else kit.GREY
        tip = tip_of(names[id], help[id], language)
        yield Life(language.say(names[id]), left, left + now.wounds[id], ink, tip, f"life:{id}")


def frame(side: str, position: Plain, width: float, height: float) -> Box:
    lit, colour = position.get("winner", position["turn"]), _colour_of_status(position)
    return kit.frame(width, height, kit.PANEL, colour if side == lit else kit.EDGE)


def _colour_of_status(position: Plain) -> Colour:
    return kit.GREEN if "winner" in position else kit.GOLD


def status(position: Plain, size: float, language: Language) -> Group:
    colours = (kit.GREEN, kit.INK) if "winner" in position else (kit.PANEL, kit.WHITE)
    return kit.pill(0, 0, text.status(position, language), size, *colours)


def caption(now: Recent, size: float, room: float, language: Language) -> list[Text]:
    told = [event for event in now.action if event["event"] in _CAPTIONED]
    sentence = text.sentence(told[-1], [told[-1].get("card")], language) if told else ""
    return kit.paragraph(0, 0, sentence, size, room, kit.WHITE)


def token(side: str, position: Plain, size: float, language: Language) -> Iterator[Shape]:
    if "winner" in position:
        if side == position["winner"]:
            yield kit.pill(0, 0, language.say(WINNER), size, kit.GREEN)
    elif position["dragon"]["netted"] if side == "dragon" else text.can_rage(position):
        words, action = (text.NETTED, "escape") if side == "dragon" else (text.FURY_READY, "fury")
        label = kit.pill(0, 0, language.say(words), size, kit.GOLD)
        yield at(0, 0, [label], tip_of(words, SYMBOL_HELP[action], language), action)


def deck(side: str, position: Plain, size: float, language: Language) -> Group:
    words = language.say(("Deck {cards}", "牌庫 {cards}"), cards=len(position[side]["deck"]))
    label = kit.pill(0, 0, words, size, kit.CARD_BACK, kit.WHITE)
    return at(-kit.pill_width(words, size) / 2, 0, [label], spot=f"{side}:draw")


@functools.lru_cache(maxsize=512)
def card(
    id: str | None, side: str, size: tuple[float, float], glossary: Glossary, language: Language
) -> Group:
    width, height = size
    if id is None:
        return at(0, 0, [Box(0, 0, width, height, 7, kit.CARD_BACK, kit.GREY)])
    name = text.card_name(id, language)
    label = fitted(
        width / 2, height / 2, name, min(16, 0.43 * height), width - 8, kit.INK, "middle", True
    )
    helps = {topic.id: topic.help for topic in glossary}
    lines = [f"• {language.say(helps[mark])}" for mark in id.split("+")]
    shapes: list[Shape] = [Box(0, 0, width, height, 7, _CARDS[side]), label]
    return at(0, 0, shapes, "\n".join([name, *lines]), f"{side}:card:{id}")


def tip_of(name: Words, help: Words, language: Language) -> str:
    return f"{language.say(name)}\n{language.say(help)}"
