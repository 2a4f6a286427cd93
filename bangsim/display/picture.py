"""The round table as a picture."""

import functools
from collections.abc import Iterator, Sequence

from bangsim.content.cards import Border, Effect
from bangsim.display import text
from bangsim.display.help import Wording
from bangsim.display.last_move import Aim, Recent, recent
from simcore.display.drawing import kit
from simcore.display.drawing.kit import at, fitted
from simcore.display.drawing.shapes import Box, Group, Picture, Point, Shape, Text
from simcore.game import Plain

WIDTH, HEIGHT = 1140, 790
_MIDDLE = (WIDTH / 2, HEIGHT / 2)
_SEAT_WIDTH, _SEAT_HEIGHT, _MARGIN = 316, 184, 12
_ROOM = _SEAT_WIDTH - 2 * _MARGIN
_CHIP_HEIGHT, _CHIP_TEXT, _GAP, _ROWS = 23, 13, 4, 4
_PILE_WIDTH, _PILE_HEIGHT = 96, 120

_FELT, _RIM = "#17413f", "#2a6560"
_BORDERS = {Border.YELLOW: "#f6dd8c", Border.BLUE: "#a9cdf7", Border.GREEN: "#a5e0ae"}
_NOT_READY, _EVENT_CARD, _RED_SUIT = "#93a598", "#f5aaa2", "#b3121f"
_ROLES = {"colony": kit.GOLD, "zeon": "#7fd68a", "federation": "#7db8ff", "cima": "#dd9cf5"}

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
        Box(120, 70, WIDTH - 240, HEIGHT - 140, HEIGHT / 2 - 70, _FELT, _RIM, 8),
        at(0, 0, _arrows(now.aim, places, language) if now.aim else ()),
        at(*_MIDDLE, _piles(position, language)),
        at(*_MIDDLE, _captions(position, now, language)),
    ]
    for seat, (x, y) in enumerate(places):
        panel = _seat(position, seat, now, language)
        shapes.append(at(x - _SEAT_WIDTH / 2, y - _SEAT_HEIGHT / 2, panel))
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


def _arrows(aim: Aim, places: list[Point], language: Wording) -> Iterator[Shape]:
    colour = kit.GREEN if language.row(aim.card).effect == Effect.HEAL else kit.RED
    start = _inner_edge(places[aim.seat])
    for target in aim.targets:
        if target != aim.seat:
            end = _inner_edge(places[target])
            pull = kit.between(kit.between(start, end, 0.5), _MIDDLE, 0.3)
            yield kit.arrow(kit.curve(start, pull, end), colour, 6 if len(aim.targets) == 1 else 4)


def _captions(position: Plain, now: Recent, language: Wording) -> Iterator[Shape]:
    yield kit.pill(0, -88, language.say(text.ROUND, number=position["round"]), 15, _RIM, kit.WHITE)
    if "winner" in position:
        yield kit.pill(0, 92, language.say(text.OUTCOMES[position["winner"]]), 19, kit.GOLD)
    elif now.aim:
        caption = kit.pill(0, 90, text.aim_line(now, language), 15, kit.NIGHT, kit.WHITE)
        yield at(0, 0, [caption], _card_tip(now.aim.card, language))


def _piles(position: Plain, language: Wording) -> Iterator[Shape]:
    say, deck, discards = language.say, position["deck"], position["discard"]
    top = [Text(0, 2, str(len(deck)), 30, kit.WHITE, "middle", True)]
    if deck and deck[0]:
        top.append(fitted(0, 42, text.card_name(deck[0], language), 12, 86, kit.WHITE, "middle"))
    piles = [_pile(say(text.DECK), kit.CARD_BACK, kit.WHITE, top)]
    if discards:
        card = discards[-1]
        face = Text(0, 42, text.face_of(card), 16, _suit_colour(card), "middle", True)
        shapes = [*_wrapped(text.card_name(text.id_of(card), language)), face]
        heading = f"{say(text.DISCARDS)} {len(discards)}"
        piles.append(
            _pile(heading, _card_colour(card, language), kit.INK, shapes, _card_tip(card, language))
        )
    else:
        piles.append(_pile(say(text.DISCARDS), _RIM, kit.WHITE, []))
    if event := position["event"]:
        name = language.name(event)
        tip = f"{name}\n{language.help(event)}"
        piles.append(_pile(say(text.EVENT), _EVENT_CARD, kit.INK, _wrapped(name), tip))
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
    player, dead = position["seats"][seat], seat in now.dead
    lit = seat in position["winners"] if "winners" in position else seat == position["turn"]
    aimed_at = now.aim and seat in now.aim.targets and "winners" not in position
    edge = kit.GOLD if lit else kit.WHITE if aimed_at else kit.EDGE
    fill = kit.NIGHT if dead else kit.PANEL
    yield Box(0, 0, _SEAT_WIDTH, _SEAT_HEIGHT, 12, fill, edge, 3 if lit else 1.5)
    yield _character(seat, player, kit.GREY if dead else kit.WHITE, language)
    yield _role(player, language)
    if condition := text.condition(seat, now, language):
        yield Text(_MARGIN + 2, 53, condition, 15, kit.GREY, bold=True)
    else:
        yield at(_MARGIN + 2, 53, [kit.life_bar(player["life"], player["max_life"], 120)])
    if change := now.life_changes[seat]:
        yield kit.pill(154, 53, f"{change:+}", 12, kit.GREEN if change > 0 else kit.RED)
    note = text.borrowed_ability(player, language)
    if note:
        yield fitted(_SEAT_WIDTH - _MARGIN, 53, note, 12, 125, kit.GREY, "end")
    zones = player["table"], player.get("charging", ()), player["hand"]
    yield _cards(*map(tuple, zones), language)


def _character(seat: int, player: Plain, ink: str, language: Wording) -> Group:
    id = player["character"]
    name = language.name(id)
    tip = f"{name}\n{language.help(id)}"
    if "ability" in player:
        tip += f"\n({text.borrowed_ability(player, language)})"
        tip += f" {language.help(player['ability'])}" * (player["ability"] != "none")
    shapes: list[Shape] = [
        kit.disc(25, 24, 13, ink),
        Text(25, 24, str(seat), 16, kit.INK, "middle", True),
        fitted(45, 24, name, 16, 160, ink, bold=True),
    ]
    return at(0, 0, shapes, tip)


def _role(player: Plain, language: Wording) -> Group:
    role, name = player["role"], text.role_name(player, language)
    label = kit.pill(0, 0, name, 12, _ROLES.get(role, kit.EDGE), kit.INK if role else kit.WHITE)
    x = _SEAT_WIDTH - _MARGIN - kit.width_of(name, 12, True) / 2 - 7
    return at(x, 24, [label], f"{name}\n{language.help(role)}" if role else "")


@functools.lru_cache(maxsize=1024)
def _cards(
    table: tuple[str, ...],
    charging: tuple[str, ...],
    hand: tuple[str | None, ...],
    language: Wording,
) -> Group:
    """The table cards, and under them the hand on a tray. Many cards are drawn smaller."""
    for scale in (1, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4, 0.3, 0.2, 0.1):
        laid = _rows([_chip(c, text.id_of(c) in charging, scale, language) for c in table])
        held = _rows([_label(scale, language), *(_chip(c, False, scale, language) for c in hand)])
        if (len(laid) + len(held)) * scale <= _ROWS:
            break
    pitch = (_CHIP_HEIGHT + _GAP) * scale
    top = _SEAT_HEIGHT - 3 - pitch * len(held)
    shapes: list[Shape] = [at(_MARGIN, 67 + pitch * n, row) for n, row in enumerate(laid)]
    if hand:
        shapes.append(Box(6, top - 5, _SEAT_WIDTH - 12, pitch * len(held) + 3, 8, kit.NIGHT))
        shapes += [at(_MARGIN, top - 2 + pitch * n, row) for n, row in enumerate(held)]
    return at(0, 0, shapes)


def _label(scale: float, language: Wording) -> tuple[Group, float]:
    label = Text(0, _CHIP_HEIGHT * scale / 2, language.say(text.HAND), 11 * scale, kit.GREY)
    return at(0, 0, [label]), kit.width_of(label.text, label.size) + 1


def _rows(chips: list[tuple[Group, float]]) -> list[list[Group]]:
    rows: list[list[Group]] = []
    x = float(_ROOM)
    for chip, width in chips:
        if x + width > _ROOM:
            rows.append([])
            x = 0
        rows[-1].append(at(x, 0, [chip]))
        x += width + _GAP
    return rows


@functools.lru_cache(maxsize=1024)
def _chip(card: str | None, charging: bool, scale: float, language: Wording) -> tuple[Group, float]:
    """A card as a label, and its width."""
    height, size, pad = _CHIP_HEIGHT * scale, _CHIP_TEXT * scale, 5 * scale
    if card is None:
        return at(
            0, 0, [Box(0, 0, 17 * scale, height, 3 * scale, kit.CARD_BACK, kit.GREY)]
        ), 17 * scale
    name, face = text.card_name(text.id_of(card), language), text.face_of(card)
    width = kit.width_of(name, size) + kit.width_of(face, 0.85 * size) + 2.6 * pad
    shapes: list[Shape] = [
        Box(0, 0, width, height, pad, _NOT_READY if charging else _card_colour(card, language)),
        Text(pad, height / 2, name, size, kit.INK),
        Text(width - pad, height / 2, face, 0.85 * size, _suit_colour(card), "end"),
    ]
    waiting = language.say(("\nNot ready yet.", "\n預熱中，還不能使用。")) * charging
    return at(0, 0, shapes, _card_tip(card, language) + waiting), width


def _card_tip(card: str, language: Wording) -> str:
    return f"{text.card_name(card, language)}\n{language.help(text.id_of(card))}"


def _card_colour(card: str, language: Wording) -> str:
    return _BORDERS[Border(language.row(text.id_of(card)).border)]


def _suit_colour(card: str) -> str:
    return _RED_SUIT if text.face_of(card)[0] in "♥♦" else kit.INK
