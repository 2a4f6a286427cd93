"""The hex board between the two sides' panels, as a picture."""

from collections.abc import Iterator, Sequence

from drakosim.content.names import SIDE_NAMES
from drakosim.display import pieces
from drakosim.display.board import Board
from drakosim.display.last_move import Recent, recent
from drakosim.display.pieces import Glossary
from simcore.display.drawing import kit
from simcore.display.drawing.kit import at, fitted
from simcore.display.drawing.shapes import Box, Picture, Shape, Text
from simcore.display.language import Language
from simcore.game import Plain

WIDTH, HEIGHT = 1140, 720
BOARD = Board(WIDTH / 2, HEIGHT / 2, 1)
_PANEL_WIDTH, _PANEL_HEIGHT, _MARGIN = 262, HEIGHT - 24, 14
_ROOM = _PANEL_WIDTH - 2 * _MARGIN


def picture(
    glossary: Glossary, position: Plain, log: Sequence[Plain], language: Language
) -> Picture:
    now = recent(position, log)
    caption = pieces.caption(now, 15, 580, language)
    shapes: list[Shape] = [
        Box(0, 0, WIDTH, HEIGHT, 0, kit.NIGHT),
        BOARD.drawn(position, now, language),
        at(WIDTH / 2, 32, [pieces.status(position, 17, language)]),
        at(WIDTH / 2, HEIGHT - 20 - 10 * len(caption), caption),
        at(12, 12, _panel("dragon", position, now, glossary, language)),
        at(WIDTH - 12 - _PANEL_WIDTH, 12, _panel("dwarves", position, now, glossary, language)),
    ]
    return Picture(WIDTH, HEIGHT, tuple(shapes))


def _panel(
    side: str, position: Plain, now: Recent, glossary: Glossary, language: Language
) -> Iterator[Shape]:
    say, hand = language.say, position[side]["hand"]
    yield pieces.frame(side, position, _PANEL_WIDTH, _PANEL_HEIGHT)
    yield Text(_MARGIN, 30, say(SIDE_NAMES[side]), 22, kit.WHITE, bold=True)
    for row, life in enumerate(pieces.lives(side, position, now, language)):
        shapes: list[Shape] = [
            Box(-6, -16, _ROOM + 12, 32, 7, kit.PANEL),
            fitted(0, 0, life.name, 16, 100, life.ink, bold=life.left > 0),
            at(110, 0, [kit.life_bar(life.left, life.most, _ROOM - 110)]),
        ]
        yield at(_MARGIN, 74 + 36 * row, shapes, life.tip, life.spot)
    yield at(_PANEL_WIDTH / 2, 232, pieces.token(side, position, 15, language))
    yield Text(_MARGIN, 280, say(("Hand {cards}", "手牌 {cards}"), cards=len(hand)), 15, kit.GREY)
    yield at(_MARGIN + _ROOM, 280, [pieces.deck(side, position, 15, language)])
    pitch = min(48, 384 / max(1, len(hand)))
    for index, id in enumerate(hand):
        card = pieces.card(id, side, (_ROOM, pitch - 6), glossary, language)
        yield at(_MARGIN, 302 + pitch * index, [card])
