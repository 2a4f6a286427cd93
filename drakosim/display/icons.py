"""The figures' emblems, each within 30 of its origin."""

import math

from simcore.display.drawing.kit import INK, arrow, at, curve
from simcore.display.drawing.shapes import Colour, Group, Line, Point, Polygon, Shape


def _mirrored(*right_half: Point) -> Polygon:
    return Polygon((*right_half, *((-x, y) for x, y in reversed(right_half))), INK)


def net(radius: float, colour: Colour) -> Group:
    """Diagonal chords of a circle."""
    cords: list[Shape] = []
    for share in (-0.75, -0.25, 0.25, 0.75):
        out, along = radius * share / math.sqrt(2), radius * math.sqrt((1 - share**2) / 2)
        for flip in (1, -1):
            ends = (out - along, flip * (out + along)), (out + along, flip * (out - along))
            cords.append(Line(ends, colour, 2.5))
    return at(0, 0, cords)


def scaled(shape: Shape, factor: float) -> Shape:
    """An emblem at another size."""
    if isinstance(shape, Group):
        return at(0, 0, (scaled(each, factor) for each in shape.shapes))
    assert isinstance(shape, Line | Polygon)
    points = tuple((x * factor, y * factor) for x, y in shape.points)
    return shape._replace(points=points, weight=shape.weight * factor)


_HEAD_AND_NECK = (0, -28), (4, -21), (7, -23), (3, -14), (3, -7)
_WING = (14, -19), (24, -13), (30, 3), (22, -2), (18, 7), (12, 1), (5, 8)
_TAIL = (2, 19), (6, 20), (0, 29)
_BLADE = (0, -13), (7, -14), (14, -23), (20, -15), (22, -8), (20, -1), (14, 7), (7, -2), (0, -3)

ICONS = {
    "dragon": at(0, 0, [_mirrored(*_HEAD_AND_NECK, *_WING, *_TAIL)]),
    "berserker": at(0, 0, [_mirrored(*_BLADE), Line(((0, -22), (0, 26)), INK, 4)]),
    "archer": at(
        0,
        0,
        [
            Line(tuple(curve((-8, -24), (26, 0), (-8, 24))), INK, 4),
            Line(((-8, -24), (-20, 0), (-8, 24)), INK, 1.5),
            arrow(((-22, 0), (27, 0)), INK, 3),
        ],
    ),
    "hunter": net(24, INK),
}
