"""The board for a phone, with the sides' panels under it."""

from collections.abc import Sequence

from drakosim.content.names import SIDE_NAMES
from drakosim.display import pieces, text
from drakosim.display.board import Board
from drakosim.display.last_move import Recent, recent
from drakosim.display.pieces import Glossary
from simcore.display.drawing import kit
from simcore.display.drawing.kit import NARROW, at, fitted
from simcore.display.drawing.shapes import Box, Group, Picture, Shape, Text
from simcore.display.language import Language
from simcore.game import Plain

_BOARD = Board(NARROW / 2, 228, 0.66)
_UNDER_BOARD = 440
_PANEL_WIDTH, _MARGIN, _GAP = NARROW - 4, 8, 5
_ROOM = _PANEL_WIDTH - 2 * _MARGIN
_CARD_HEIGHT = 28


def picture(
    glossary: Glossary, position: Plain, log: Sequence[Plain], language: Language
) -> Picture:
    """A side whose hand is hidden comes last."""
    now = recent(position, log)
    caption = pieces.caption(now, 13, NARROW - 8, language)
    shapes: list[Shape] = [
        _BOARD.drawn(position, now, language),
        at(NARROW / 2, 14, [pieces.status(position, 13, language)]),
        at(NARROW / 2, _UNDER_BOARD, caption),
    ]
    y = _UNDER_BOARD + 17 * len(caption)
    for side in sorted(SIDE_NAMES, key=lambda side: None in position[side]["hand"]):
        panel, height = _panel(side, position, now, glossary, language)
        shapes.append(at(2, y, panel))
        y += height + _GAP + 1
    return Picture(NARROW, y, (Box(0, 0, NARROW, y, 0, kit.NIGHT), *shapes))


def _panel(
    side: str, position: Plain, now: Recent, glossary: Glossary, language: Language
) -> tuple[list[Shape], int]:
    """With its height, which grows with its cards."""
    lives = list(pieces.lives(side, position, now, language))
    column, pitch = _ROOM / len(lives), _CARD_HEIGHT + _GAP
    cards = [_card(id, side, glossary, language) for id in position[side]["hand"]]
    rows = kit.rows_of(cards, _ROOM, _GAP)
    height = 80 + pitch * max(1, len(rows))
    return [
        pieces.frame(side, position, _PANEL_WIDTH, height),
        Text(_MARGIN + 2, 18, language.say(SIDE_NAMES[side]), 15, kit.WHITE, bold=True),
        at(_PANEL_WIDTH / 2, 18, pieces.token(side, position, 12, language)),
        at(_MARGIN + _ROOM, 18, [pieces.deck(side, position, 12, language)]),
        *(at(_MARGIN + column * n, 33, [_life(life, column)]) for n, life in enumerate(lives)),
        *(at(_MARGIN, 77 + pitch * n, row) for n, row in enumerate(rows)),
    ], height


def _life(life: pieces.Life, width: float) -> Group:
    shapes: list[Shape] = [
        Box(0, 0, width - 2, 39, 7, kit.PANEL),
        fitted(2, 10, life.name, 12, width - 6, life.ink, bold=life.left > 0),
        at(1, 28, [kit.life_bar(life.left, life.most, width)]),
    ]
    return at(0, 0, shapes, life.tip, life.spot)


def _card(id: str | None, side: str, glossary: Glossary, language: Language) -> tuple[Group, float]:
    width = 22 if id is None else kit.width_of(text.card_name(id, language), 12, True) + 10
    return pieces.card(id, side, (width, _CARD_HEIGHT), glossary, language), width
