"""The table for a phone: the seats in a column, clockwise, with the arrows beside them."""

from collections.abc import Iterator, Sequence

from bangsim.display import pieces, text
from bangsim.display.help import Wording
from bangsim.display.last_move import AimedCard, Recent, recent
from simcore.display.drawing import kit
from simcore.display.drawing.kit import NARROW, at, fitted
from simcore.display.drawing.shapes import Box, Colour, Group, Picture, Shape
from simcore.game import Plain

_GUTTER, _MARGIN, _GAP = 22, 8, 4
_SEAT_WIDTH = NARROW - _GUTTER - 2
_ROOM = _SEAT_WIDTH - 2 * _MARGIN
_PITCH = pieces.CHIP_HEIGHT + _GAP
_NAME_LINE = 16  # its middle


def picture(position: Plain, log: Sequence[Plain], language: Wording) -> Picture:
    now = recent(position, log, language)
    piles = kit.rows_of(_piles(position, language), NARROW - 4, _GAP)
    shapes: list[Shape] = [at(2, 2 + _PITCH * n, row) for n, row in enumerate(piles)]
    y, name_lines = 4 + _PITCH * len(piles), []
    for seat in range(len(position["seats"])):
        panel, height = _seat(position, seat, now, language)
        shapes.append(at(_GUTTER, y, panel, spot=f"seat:{seat}"))
        name_lines.append(y + _NAME_LINE)
        y += height + _GAP + 1
    shapes.append(at(0, 0, _arrows(now.aim, name_lines, language) if now.aim else ()))
    caption = _caption(position, now, language)
    shapes.append(at(NARROW / 2, y + 14, caption))
    height = y + 12 + 18 * max(1, len(caption))
    return Picture(NARROW, height, (Box(0, 0, NARROW, height, 0, kit.NIGHT), *shapes))


def _piles(position: Plain, language: Wording) -> Iterator[pieces.Chip]:
    say, deck, discards = language.say, position["deck"], position["discard"]
    yield _label(say(text.ROUND, number=position["round"]), pieces.RIM, kit.WHITE)
    yield _label(f"{say(text.DECK)} {len(deck)}", kit.CARD_BACK, kit.WHITE)
    if deck and deck[0]:
        yield pieces.chip(deck[0], 1, language)
    yield _label(f"{say(text.DISCARDS)} {len(discards)}", kit.PANEL, kit.WHITE)
    if discards:
        yield pieces.chip(discards[-1], 1, language)
    if event := position["event"]:
        tip = pieces.event_tip(event, language)
        yield _label(language.name(event), pieces.EVENT_CARD, kit.INK, tip)


def _label(words: str, fill: Colour, ink: Colour, tip: str = "") -> pieces.Chip:
    width = kit.pill_width(words, 12)
    return at(width / 2, pieces.CHIP_HEIGHT / 2, [kit.pill(0, 0, words, 12, fill, ink)], tip), width


def _seat(position: Plain, seat: int, now: Recent, language: Wording) -> tuple[list[Shape], int]:
    """With its height, which grows with its cards."""
    player = position["seats"][seat]
    chips = pieces.laid(seat, player["table"], player.get("charging", ()), 1, language)
    laid = [*_notes(position, seat, language), *chips]
    held = pieces.held(seat, player["hand"], 1, language)
    lines = [laid, held] if any(player["hand"]) else [laid + held]  # backs cannot be mistaken
    rows = [row for line in lines for row in kit.rows_of(line, _ROOM, _GAP)]
    height = 33 + _PITCH * max(len(rows), seat not in now.dead)
    name_line = [
        at(19, 0, [pieces.character(seat, player, now, 13, 103, language)]),
        at(144, 0, [pieces.life(seat, player, now, 100, language)]),
        at(_SEAT_WIDTH - 6, 0, [pieces.role(player, 11, language)]),
        at(258, 0, pieces.life_change(seat, now)),
    ]
    return [
        pieces.frame(position, seat, now, _SEAT_WIDTH, height),
        at(0, _NAME_LINE, name_line),
        *(at(_MARGIN, 31 + _PITCH * n, row) for n, row in enumerate(rows)),
    ], height


def _notes(position: Plain, seat: int, language: Wording) -> Iterator[pieces.Chip]:
    if seat in position.get("winners", ()):
        label = pieces.winner(12, language)
        yield at(-2 * label.x, pieces.CHIP_HEIGHT / 2, [label]), -2 * label.x
    if note := text.borrowed_ability(position["seats"][seat], language):
        yield _label(note, kit.EDGE, kit.WHITE)


def _arrows(aim: AimedCard, name_lines: Sequence[float], language: Wording) -> Iterator[Group]:
    for target in aim.targets:
        if target != aim.seat:
            start, end = name_lines[aim.seat], name_lines[target]
            path = [(_GUTTER, start), (4, start), (4, end), (_GUTTER, end)]
            yield kit.arrow(path, pieces.arrow_colour(aim, language), 3)


def _caption(position: Plain, now: Recent, language: Wording) -> list[Shape]:
    if winner := position.get("winner"):
        outcome, reason = language.say(text.OUTCOMES[winner]), language.say(text.REASONS[winner])
        return [
            fitted(0, 0, outcome, 15, NARROW - 8, kit.GREEN, "middle", True),
            *kit.paragraph(0, 20, reason, 13, NARROW - 8, kit.WHITE),
        ]
    if now.aim is None:
        return []
    line = fitted(0, 0, text.aim_line(now, language), 14, NARROW - 8, kit.WHITE, "middle", True)
    return [at(0, 0, [line], pieces.card_tip(now.aim.card, language))]
