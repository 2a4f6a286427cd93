"""The parts that the wide and the narrow picture share."""

import functools
from collections.abc import Iterator, Sequence

from bangsim.content.cards import Border, Effect
from bangsim.display import text
from bangsim.display.help import Wording
from bangsim.display.last_move import AimedCard, Recent
from simcore.display.drawing import kit
from simcore.display.drawing.kit import at, fitted
from simcore.display.drawing.shapes import Box, Colour, Group, Shape, Text
from simcore.display.interface import WINNER
from simcore.game import Plain

CHIP_HEIGHT, _CHIP_TEXT = 23, 13
BORDERS = {Border.YELLOW: "#f6dd8c", Border.BLUE: "#a9cdf7", Border.GREEN: "#a5e0ae"}
ROLES = {"colony": kit.GOLD, "zeon": "#7fd68a", "federation": "#7db8ff", "cima": "#dd9cf5"}
RIM, NOT_READY, EVENT_CARD, _RED_SUIT = "#2a6560", "#93a598", "#f5aaa2", "#b3121f"

Chip = tuple[Group, float]
"""A card as a label, and its width."""


def frame(position: Plain, seat: int, now: Recent, width: float, height: float) -> Box:
    if "winners" in position:
        edge = kit.GREEN if seat in position["winners"] else kit.EDGE
    elif seat == position["turn"]:
        edge = kit.GOLD
    else:
        edge = kit.WHITE if now.aim and seat in now.aim.targets else kit.EDGE
    return kit.frame(width, height, kit.NIGHT if seat in now.dead else kit.PANEL, edge)


def character(
    seat: int, player: Plain, now: Recent, size: float, room: float, language: Wording
) -> Group:
    """The seat's number at the origin, and then his name."""
    id, ink = player["character"], kit.GREY if seat in now.dead else kit.WHITE
    name = language.name(id)
    tip = f"{name}\n{language.help(id)}"
    if "ability" in player:
        tip += f"\n({text.borrowed_ability(player, language)})"
        tip += f" {language.help(player['ability'])}" * (player["ability"] != "none")
    shapes: list[Shape] = [
        kit.disc(0, 0, 0.8 * size, ink),
        Text(0, 0, str(seat), size, kit.INK, "middle", True),
        fitted(1.25 * size, 0, name, size, room, ink, bold=True),
    ]
    return at(0, 0, shapes, tip, f"character:{seat}")


def role(player: Plain, size: float, language: Wording) -> Group:
    """It ends at the origin, as `winner` does."""
    id, name = player["role"], text.role_name(player, language)
    label = kit.pill(0, 0, name, size, ROLES.get(id, kit.EDGE), kit.INK if id else kit.WHITE)
    tip = f"{name}\n{language.help(id)}" if id else ""
    return at(-kit.pill_width(name, size) / 2, 0, [label], tip)


def winner(size: float, language: Wording) -> Group:
    words = language.say(WINNER)
    return kit.pill(-kit.pill_width(words, size) / 2, 0, words, size, kit.GREEN)


def life(seat: int, player: Plain, now: Recent, room: float, language: Wording) -> Shape:
    if condition := text.condition(seat, now, language):
        return Text(0, 0, condition, 15, kit.GREY, bold=True)
    return kit.life_bar(player["life"], player["max_life"], room)


def life_change(seat: int, now: Recent) -> Iterator[Shape]:
    if change := now.life_changes[seat]:
        yield kit.pill(0, 0, f"{change:+}", 12, kit.GREEN if change > 0 else kit.RED)


def arrow_colour(aim: AimedCard, language: Wording) -> Colour:
    return kit.GREEN if language.row(aim.card).effect == Effect.HEAL else kit.RED


def laid(
    seat: int, cards: Sequence[str], charging: Sequence[str], scale: float, language: Wording
) -> list[Chip]:
    return [
        chip(card, scale, language, f"table:{seat}:{card}", text.id_of(card) in charging)
        for card in cards
    ]


def held(seat: int, cards: Sequence[str | None], scale: float, language: Wording) -> list[Chip]:
    """Under a label, if there are any."""
    label = Text(0, CHIP_HEIGHT * scale / 2, language.say(text.HAND), 11 * scale, kit.GREY)
    chips = [chip(card, scale, language, f"hand:{seat}:{card or '?'}") for card in cards]
    return chips and [(at(0, 0, [label]), kit.width_of(label.text, label.size) + 1), *chips]


@functools.lru_cache(maxsize=4096)
def chip(
    card: str | None, scale: float, language: Wording, spot: str = "", charging: bool = False
) -> Chip:
    height, size, pad = CHIP_HEIGHT * scale, _CHIP_TEXT * scale, 5 * scale
    if card is None:
        back = Box(0, 0, 17 * scale, height, 3 * scale, kit.CARD_BACK, kit.GREY)
        return at(0, 0, [back], spot=spot), back.width
    name, face = text.card_name(text.id_of(card), language), text.face_of(card)
    width = kit.width_of(name, size) + kit.width_of(face, 0.85 * size) + 2.6 * pad
    shapes: list[Shape] = [
        Box(0, 0, width, height, pad, NOT_READY if charging else card_colour(card, language)),
        Text(pad, height / 2, name, size, kit.INK),
        Text(width - pad, height / 2, face, 0.85 * size, suit_colour(card), "end"),
    ]
    waiting = language.say(("\nNot ready yet.", "\n預熱中，還不能使用。")) * charging
    return at(0, 0, shapes, card_tip(card, language) + waiting, spot), width


def card_tip(card: str, language: Wording) -> str:
    return f"{text.card_name(card, language)}\n{language.help(text.id_of(card))}"


def event_tip(event: str, language: Wording) -> str:
    return f"{language.name(event)}\n{language.help(event)}"


def card_colour(card: str, language: Wording) -> Colour:
    return BORDERS[Border(language.row(text.id_of(card)).border)]


def suit_colour(card: str) -> Colour:
    return _RED_SUIT if text.face_of(card)[0] in "♥♦" else kit.INK
