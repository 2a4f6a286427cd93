"""The round table as a picture."""

import functools
from collections.abc import Iterator, Sequence

from bangsim.display import pieces, text
from bangsim.display.help import Wording
from bangsim.display.last_move import AimedCard, Recent, recent
from simcore.display.drawing import kit
from simcore.display.drawing.kit import at, fitted
from simcore.display.drawing.shapes import Box, Group, Picture, Point, Shape, Text
from simcore.game import Plain

WIDTH, HEIGHT = 1140, 790
_MIDDLE = (WIDTH / 2, HEIGHT / 2)
_SEAT_WIDTH, _SEAT_HEIGHT, _MARGIN = 316, 184, 12
_ROOM = _SEAT_WIDTH - 2 * _MARGIN
_GAP, _ROWS = 4, 4
_PILE_WIDTH, _PILE_HEIGHT = 96, 120
_FELT = "#17413f"

# By the number of players: the seats on the left, clockwise, from -1 to 1 across the picture.
# Seat 0 is at the bottom, the right mirrors the left, and any seat left over is at the top.
_LEFT_SIDE: dict[int, list[Point]] = {
    4: [(-1, 0)],
    5: [(-1, 0.2), (-0.52, -0.96)],
    6: [(-1, 0.42), (-1, -0.42)],
    7: [(-0.88, 0.6), (-1, -0.2), (-0.44, -1)],
    8: [(-0.86, 0.72), (-1, 0), (-0.86, -0.72)],
}


def picture(position: Plain, log: Sequence[Plain], language: Wording) -> Picture:
    now, places = recent(position, log, language), _places(len(position["seats"]))
    shapes: list[Shape] = [
        Box(0, 0, WIDTH, HEIGHT, 0, kit.NIGHT),
        Box(120, 70, WIDTH - 240, HEIGHT - 140, HEIGHT / 2 - 70, _FELT, pieces.RIM, 8),
        at(0, 0, _arrows(now.aim, places, language) if now.aim else ()),
        at(*_MIDDLE, _piles(position, language)),
        at(*_MIDDLE, _captions(position, now, language)),
    ]
    for seat, (x, y) in enumerate(places):
        panel = _seat(position, seat, now, language)
        shapes.append(at(x - _SEAT_WIDTH / 2, y - _SEAT_HEIGHT / 2, panel, spot=f"seat:{seat}"))
    return Picture(WIDTH, HEIGHT, tuple(shapes))


def _places(seats: int) -> list[Point]:
    left = _LEFT_SIDE[seats]
    around = [(0, 1), *left, *[(0, -1)] * (1 - seats % 2), *((-x, y) for x, y in reversed(left))]
    reach_x, reach_y = (WIDTH - _SEAT_WIDTH) / 2 - _MARGIN, (HEIGHT - _SEAT_HEIGHT) / 2 - _MARGIN
    return [(_MIDDLE[0] + x * reach_x, _MIDDLE[1] + y * reach_y) for x, y in around]


def _inner_edge(place: Point) -> Point:
    """Where the line from a seat to the middle leaves his panel."""
    across, down = abs(place[0] - _MIDDLE[0]), abs(place[1] - _MIDDLE[1])
    share = 1 / max(across / (_SEAT_WIDTH / 2 + 4), down / (_SEAT_HEIGHT / 2 + 4))
    return kit.between(place, _MIDDLE, share)


def _arrows(aim: AimedCard, places: list[Point], language: Wording) -> Iterator[Shape]:
    colour = pieces.arrow_colour(aim, language)
    start = _inner_edge(places[aim.seat])
    for target in aim.targets:
        if target != aim.seat:
            end = _inner_edge(places[target])
            pull = kit.between(kit.between(start, end, 0.5), _MIDDLE, 0.3)
            yield kit.arrow(kit.curve(start, pull, end), colour, 6 if len(aim.targets) == 1 else 4)


def _captions(position: Plain, now: Recent, language: Wording) -> Iterator[Shape]:
    round_name = language.say(text.ROUND, number=position["round"])
    yield kit.pill(0, -88, round_name, 15, pieces.RIM, kit.WHITE)
    if "winner" in position:
        yield kit.pill(0, 92, language.say(text.OUTCOMES[position["winner"]]), 19, kit.GREEN)
        reason = language.say(text.REASONS[position["winner"]])
        yield from kit.paragraph(0, 126, reason, 14, 350, kit.WHITE)
    elif now.aim:
        caption = kit.pill(0, 90, text.aim_line(now, language), 15, kit.NIGHT, kit.WHITE)
        yield at(0, 0, [caption], pieces.card_tip(now.aim.card, language))


def _piles(position: Plain, language: Wording) -> Iterator[Shape]:
    say, deck, discards = language.say, position["deck"], position["discard"]
    top = [Text(0, 2, str(len(deck)), 30, kit.WHITE, "middle", True)]
    if deck and deck[0]:
        top.append(fitted(0, 42, text.card_name(deck[0], language), 12, 86, kit.WHITE, "middle"))
    piles = [_pile(say(text.DECK), kit.CARD_BACK, kit.WHITE, top)]
    if discards:
        card = discards[-1]
        face = Text(0, 42, text.face_of(card), 16, pieces.suit_colour(card), "middle", True)
        shapes = [*_wrapped(text.card_name(text.id_of(card), language)), face]
        heading = f"{say(text.DISCARDS)} {len(discards)}"
        tip = pieces.card_tip(card, language)
        piles.append(_pile(heading, pieces.card_colour(card, language), kit.INK, shapes, tip))
    else:
        piles.append(_pile(say(text.DISCARDS), pieces.RIM, kit.WHITE, []))
    if event := position["event"]:
        name, tip = language.name(event), pieces.event_tip(event, language)
        piles.append(_pile(say(text.EVENT), pieces.EVENT_CARD, kit.INK, _wrapped(name), tip))
    for index, pile in enumerate(piles):
        yield at((index - (len(piles) - 1) / 2) * (_PILE_WIDTH + 12), 0, [pile])


def _pile(heading: str, fill: str, ink: str, shapes: Sequence[Shape], tip: str = "") -> Group:
    card = Box(
        -_PILE_WIDTH / 2, -_PILE_HEIGHT / 2, _PILE_WIDTH, _PILE_HEIGHT, 9, fill, kit.NIGHT, 2
    )
    return at(0, 0, [card, fitted(0, -44, heading, 12, 86, ink, "middle"), *shapes], tip)


def _wrapped(name: str) -> list[Text]:
    """On two lines if it is long: broken at a space, or where the script changes."""
    breaks = [at for at, char in enumerate(name) if char.isascii() != name[0].isascii()][:1]
    breaks = breaks or [at for at, char in enumerate(name) if char == " "]
    lines = [name]
    if breaks and kit.width_of(name, 15, True) > 86:
        cut = min(breaks, key=lambda at: abs(at - len(name) / 2))
        lines = [name[:cut], name[cut:].strip()]
    return [
        fitted(0, 20 * row - 10 * (len(lines) - 1), line, 15, 86, kit.INK, "middle", True)
        for row, line in enumerate(lines)
    ]


def _seat(position: Plain, seat: int, now: Recent, language: Wording) -> Iterator[Shape]:
    player = position["seats"][seat]
    yield pieces.frame(position, seat, now, _SEAT_WIDTH, _SEAT_HEIGHT)
    yield at(25, 24, [pieces.character(seat, player, now, 16, 160, language)])
    yield at(_SEAT_WIDTH - _MARGIN, 24, [pieces.role(player, 12, language)])
    yield at(_MARGIN + 2, 53, [pieces.life(seat, player, now, 120, language)])
    yield at(154, 53, pieces.life_change(seat, now))
    if seat in position.get("winners", ()):
        yield at(_SEAT_WIDTH - _MARGIN, 53, [pieces.winner(12, language)])
    elif note := text.borrowed_ability(player, language):
        yield fitted(_SEAT_WIDTH - _MARGIN, 53, note, 12, 125, kit.GREY, "end")
    zones = player["table"], player.get("charging", ()), player["hand"]
    yield _cards(seat, *map(tuple, zones), language)


@functools.lru_cache(maxsize=1024)
def _cards(
    seat: int,
    table: tuple[str, ...],
    charging: tuple[str, ...],
    hand: tuple[str | None, ...],
    language: Wording,
) -> Group:
    """The table cards, and under them the hand on a tray. Many cards are drawn smaller."""
    for scale in (1, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3, 0.2, 0.1):
        laid = kit.rows_of(pieces.laid(seat, table, charging, scale, language), _ROOM, _GAP)
        held = kit.rows_of(pieces.held(seat, hand, scale, language), _ROOM, _GAP)
        if (len(laid) + max(1, len(held))) * scale <= _ROWS:
            break
    pitch = (pieces.CHIP_HEIGHT + _GAP) * scale
    top = _SEAT_HEIGHT - 3 - pitch * len(held)
    shapes: list[Shape] = [at(_MARGIN, 67 + pitch * n, row) for n, row in enumerate(laid)]
    if hand:
        shapes.append(Box(6, top - 5, _SEAT_WIDTH - 12, pitch * len(held) + 3, 8, kit.NIGHT))
        shapes += [at(_MARGIN, top - 2 + pitch * n, row) for n, row in enumerate(held)]
    return at(0, 0, shapes)
