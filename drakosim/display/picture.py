"""The hex board and the two sides' panels as a picture."""

import functools
import math
import re
from collections.abc import Iterator, Sequence

from drakosim.content.board import HEXES
from drakosim.content.names import FIGURE_NAMES, PART_NAMES, SIDE_NAMES
from drakosim.display import text
from drakosim.display.help import FIGURE_HELP, PART_HELP, SYMBOL_HELP
from drakosim.display.icons import ICONS, net
from drakosim.display.last_move import Hex, Recent, recent
from drakosim.options import DWARF_LIFE
from simcore.display.drawing import kit
from simcore.display.drawing.kit import at, fitted
from simcore.display.drawing.shapes import Box, Group, Picture, Point, Polygon, Shape, Text
from simcore.display.language import Language, Words
from simcore.game import Plain

WIDTH, HEIGHT = 1140, 720
_HEX = 69  # from the middle to a corner
_FIGURE = 35
_PANEL_WIDTH, _PANEL_HEIGHT, _MARGIN = 262, HEIGHT - 24, 14
_ROOM = _PANEL_WIDTH - 2 * _MARGIN
_GROUND = ("#3c4a3e", "#455343", "#36433a")
_REACHED = "#66784f"
_COLOURS = {"dragon": "#e4572e", "berserker": "#e0a23b", "archer": "#5dbb7a", "hunter": "#5aa9e6"}
_CARDS = {"dragon": "#f7c0a8", "dwarves": "#c9dcf2"}


def picture(position: Plain, log: Sequence[Plain], language: Language) -> Picture:
    now = recent(position, log)
    figures = text.figures(position).items()
    ended = "winner" in position
    colours = (kit.GOLD, kit.INK) if ended else (kit.PANEL, kit.WHITE)
    shapes: list[Shape] = [
        Box(0, 0, WIDTH, HEIGHT, 0, kit.NIGHT),
        _board(frozenset(end for _, end in now.moves)),
        *(_figure(id, position, now, language) for id, each in figures if each["hex"]),
        at(0, 0, _arrows(now)),
        kit.pill(WIDTH / 2, 32, text.status(position, language), 17, *colours),
        at(WIDTH / 2, HEIGHT - 30, _caption(now, language)),
        at(12, 12, _panel("dragon", position, now, language)),
        at(WIDTH - 12 - _PANEL_WIDTH, 12, _panel("dwarves", position, now, language)),
    ]
    return Picture(WIDTH, HEIGHT, tuple(shapes))


def middle_of(place: Hex) -> Point:
    q, r = place
    return WIDTH / 2 + 1.5 * _HEX * q, HEIGHT / 2 + math.sqrt(3) * _HEX * (r + q / 2)


@functools.lru_cache(maxsize=256)
def _board(reached: frozenset[Hex]) -> Group:
    corners = tuple(
        (_HEX * math.cos(math.tau * n / 6), _HEX * math.sin(math.tau * n / 6)) for n in range(6)
    )
    hexes = []
    for q, r in HEXES:
        fill = _REACHED if (q, r) in reached else _GROUND[(q - r) % 3]
        label = Text(0, -48, f"{q},{r}", 12, "#b3bfae", "middle")
        hexes.append(at(*middle_of((q, r)), [Polygon(corners, fill, kit.NIGHT, 4), label]))
    return at(0, 0, hexes)


def _figure(id: str, position: Plain, now: Recent, language: Language) -> Group:
    figure = text.figures(position)[id]
    life = sum(figure["life"].values()) if id == "dragon" else figure["life"]
    shapes: list[Shape] = [kit.disc(0, 0, _FIGURE, _COLOURS[id], kit.INK), ICONS[id]]
    tip = _tip(FIGURE_NAMES[id], FIGURE_HELP[id], language)
    if figure.get("netted"):
        shapes.append(net(_FIGURE + 4, kit.WHITE))
        tip += f"\n{language.say(SYMBOL_HELP['escape'])}"
    shapes.append(kit.pill(0, _FIGURE + 7, f"♥ {life}", 13, kit.NIGHT, kit.WHITE))
    losses = [event for event in now.action if event["event"] in ("hurt", "wound")]
    if lost := sum(loss["amount"] for loss in losses if loss.get("figure", "dragon") == id):
        shapes.append(kit.pill(_FIGURE, -_FIGURE + 8, f"-{lost}", 14, kit.RED))
    return at(*middle_of(figure["hex"]), shapes, tip)


def _arrows(now: Recent) -> Iterator[Shape]:
    for routes, colour, weight in ((now.moves, kit.WHITE, 3), (now.attacks, kit.GOLD, 6)):
        for start, end in routes:
            if start and start != end:
                tail, tip = middle_of(start), middle_of(end)
                clear = _FIGURE / math.dist(tail, tip)
                path = kit.between(tail, tip, clear), kit.between(tip, tail, clear)
                yield kit.arrow(path, colour, weight)


def _caption(now: Recent, language: Language) -> Iterator[Shape]:
    told = [event for event in now.action if event["event"] in ("play", "use", "shield", "fury")]
    if told:
        sentence = text.sentence(told[-1], [told[-1].get("card")], language)
        yield fitted(0, 0, sentence, 16, 560, kit.WHITE, "middle")


def _panel(side: str, position: Plain, now: Recent, language: Language) -> Iterator[Shape]:
    say, cards = language.say, position[side]
    lit = side == position.get("winner", position["turn"])
    edge = kit.GOLD if lit else kit.EDGE
    yield Box(0, 0, _PANEL_WIDTH, _PANEL_HEIGHT, 12, kit.PANEL, edge, 3 if lit else 1.5)
    yield Text(_MARGIN, 30, say(SIDE_NAMES[side]), 22, kit.WHITE, bold=True)
    yield at(_MARGIN, 74, _lives(side, position, now, language))
    yield at(_PANEL_WIDTH / 2, 232, _token(side, position, language))
    counts = say(
        ("Hand {hand}, deck {deck}", "手牌 {hand}，牌庫 {deck}"),
        hand=len(cards["hand"]),
        deck=len(cards["deck"]),
    )
    yield Text(_MARGIN, 282, counts, 15, kit.GREY)
    pitch = min(48, 384 / max(1, len(cards["hand"])))
    for index, card in enumerate(cards["hand"]):
        yield at(_MARGIN, 302 + pitch * index, [_card(card, side, pitch - 6, language)])


def _lives(side: str, position: Plain, now: Recent, language: Language) -> Iterator[Shape]:
    if side == "dragon":
        lives, names, help = position["dragon"]["life"], PART_NAMES, PART_HELP
    else:
        lives = {id: position["dwarves"][id]["life"] for id in DWARF_LIFE}
        names, help = FIGURE_NAMES, FIGURE_HELP
    for row, (id, life) in enumerate(lives.items()):
        ink = _COLOURS.get(id, kit.WHITE) if life else kit.GREY
        name = fitted(0, 0, language.say(names[id]), 16, 100, ink, bold=life > 0)
        hearts = at(110, 0, [kit.life_bar(life, life + now.wounds[id], _ROOM - 110)])
        yield at(0, 36 * row, [name, hearts], _tip(names[id], help[id], language))


def _token(side: str, position: Plain, language: Language) -> Iterator[Shape]:
    key, words, symbol = (
        ("netted", text.NETTED, "escape") if side == "dragon" else ("fury", text.FURY_READY, "fury")
    )
    if position[side][key]:
        label = kit.pill(0, 0, language.say(words), 15, kit.GOLD)
        yield at(0, 0, [label], _tip(words, SYMBOL_HELP[symbol], language))


@functools.lru_cache(maxsize=256)
def _card(card: str | None, side: str, height: float, language: Language) -> Group:
    if card is None:
        return at(0, 0, [Box(0, 0, _ROOM, height, 7, kit.CARD_BACK, kit.GREY)])
    name = text.card_name(card, language)
    label = fitted(_ROOM / 2, height / 2, name, 16, _ROOM - 16, kit.INK, "middle", True)
    lines = [_symbol_help(symbol, value, language) for symbol, value in text.marks_of(card)]
    return at(0, 0, [Box(0, 0, _ROOM, height, 7, _CARDS[side]), label], "\n".join([name, *lines]))


def _symbol_help(symbol: str, value: str, language: Language) -> str:
    help = re.sub(r"(?<![a-z])n(?![a-z])", value, language.say(SYMBOL_HELP[symbol]))
    return f"• {help}".replace("1 hexes", "1 hex")


def _tip(name: Words, help: Words, language: Language) -> str:
    return f"{language.say(name)}\n{language.say(help)}"
