"""The colours and the compound shapes that both games use."""

import functools
import math
import re
from collections.abc import Iterable, Sequence

from rich.cells import cell_len

from simcore.display.drawing.shapes import (
    Align,
    Box,
    Colour,
    Group,
    Line,
    Picture,
    Point,
    Polygon,
    Shape,
    Text,
)

NIGHT = "#121722"
PANEL = "#222b3c"
EDGE = "#3d4a63"
WHITE = "#f2f4f8"
GREY = "#9aa6bb"
INK = "#1b1f27"
GOLD = "#ffc94d"
RED = "#ff5d5d"
GREEN = "#5fd38d"
CARD_BACK = "#4a5fa5"
NARROW = 380
"""The width of a picture for a phone."""


def at(x: float, y: float, shapes: Iterable[Shape], tip: str = "", spot: str = "") -> Group:
    return Group(tuple(shapes), x, y, tip, spot)


def sample(*shapes: Shape) -> Picture:
    """For a legend: shapes that lie within 26 across and 13 down of the origin."""
    return Picture(56, 30, (at(28, 15, shapes),))


def frame(width: float, height: float, fill: Colour, edge: Colour) -> Box:
    """Of a seat or a side. A coloured edge is thick."""
    return Box(0, 0, width, height, min(12, height / 4), fill, edge, 1.5 + 1.5 * _is_lit(edge))


def _is_lit(edge: Colour) -> bool:
    return edge not in (EDGE, WHITE)


def sample_frame(edge: Colour) -> Picture:
    return sample(at(-22, -11, [frame(44, 22, PANEL, edge)]))


def disc(x: float, y: float, radius: float, fill: Colour, stroke: Colour | None = None) -> Box:
    return Box(x - radius, y - radius, 2 * radius, 2 * radius, radius, fill, stroke, 2)


@functools.lru_cache(maxsize=4096)
def width_of(text: str, size: float, bold: bool = False) -> float:
    """An estimate for a wide font, since the browser picks its own."""
    return sum(map(_ems, text)) * size * (1.12 if bold else 1)


def _ems(char: str) -> float:
    if cell_len(char) == 2:
        return 1
    if char in " .,:!'-Ifijlrt":
        return 0.35
    return 0.92 if char in "MWmw+♠♥♦♣→" else 0.7 if char.isupper() else 0.62


def fitted(
    x: float,
    y: float,
    text: str,
    size: float,
    room: float,
    fill: Colour,
    align: Align = "start",
    bold: bool = False,
) -> Text:
    """Text that shrinks to fit `room`."""
    size *= min(1, room / max(1, width_of(text, size, bold)))
    return Text(x, y, text, round(size, 1), fill, align, bold)


def paragraph(x: float, y: float, text: str, size: float, room: float, fill: Colour) -> list[Text]:
    """Centred lines from `y` down, broken at spaces and between Chinese characters."""
    lines = [""]
    for word in re.findall(r"[!-~]+ *|.[，。：；、]?", text):
        if lines[-1] and width_of(lines[-1] + word.rstrip(), size) > room:
            lines.append("")
        lines[-1] += word
    return [
        fitted(x, y + 1.3 * size * row, line.strip(), size, room, fill, "middle")
        for row, line in enumerate(lines)
    ]


def rows_of(pieces: Iterable[tuple[Shape, float]], room: float, gap: float) -> list[list[Group]]:
    """Pieces with their widths, set side by side like words."""
    rows: list[list[Group]] = []
    x = math.inf
    for piece, width in pieces:
        if x + width > room:
            rows.append([])
            x = 0
        rows[-1].append(at(x, 0, [piece]))
        x += width + gap
    return rows


def pill_width(text: str, size: float) -> float:
    return width_of(text, size, True) + 1.2 * size


def pill(x: float, y: float, text: str, size: float, fill: Colour, ink: Colour = INK) -> Group:
    """A label with its middle at (x, y)."""
    width, height = pill_width(text, size), 1.7 * size
    box = Box(-width / 2, -height / 2, width, height, height / 2, fill)
    return at(x, y, [box, Text(0, 0, text, size, ink, "middle", True)])


@functools.lru_cache(maxsize=256)
def life_bar(life: int, most: int, room: float) -> Group:
    """A heart for each life and a dark one for each wound; a number if they are too many."""
    pitch = 20
    if most * pitch > room or life < 0:
        return at(0, 0, [_heart(0, RED), Text(22, 0, f"{life}/{most}", 15, WHITE, bold=True)])
    return at(0, 0, (_heart(n * pitch, RED if n < life else EDGE) for n in range(most)))


def _heart(x: float, fill: Colour) -> Group:
    return at(x + 8, 0, [Polygon(_HEART, fill)])


_HEART = tuple(
    (8.5 * math.sin(t) ** 3, -0.8 - 6.8 * math.cos(t) + 2.6 * math.cos(2 * t) + math.cos(3 * t))
    for t in (math.tau * step / 24 for step in range(24))
)


def between(start: Point, end: Point, share: float) -> Point:
    return start[0] + share * (end[0] - start[0]), start[1] + share * (end[1] - start[1])


def curve(start: Point, pull: Point, end: Point) -> list[Point]:
    shares = (step / 16 for step in range(17))
    return [between(between(start, pull, t), between(pull, end, t), t) for t in shares]


def arrow(path: Sequence[Point], colour: Colour, weight: float) -> Group:
    tip, head = path[-1], 3.6 * weight
    shaft = [point for point in path if math.dist(point, tip) > head] or [path[0]]
    neck = between(tip, shaft[-1], head / math.dist(tip, shaft[-1]))
    across = (tip[1] - neck[1]) * 0.55, (neck[0] - tip[0]) * 0.55
    barbs = [(neck[0] + side * across[0], neck[1] + side * across[1]) for side in (1, -1)]
    return at(0, 0, [Line((*shaft, neck), colour, weight), Polygon((tip, *barbs), colour)])
