"""The shapes. They are values, so a page stores each only once. y grows downward."""

from typing import Literal, NamedTuple

Point = tuple[float, float]
Colour = str
"""#rrggbb"""
Align = Literal["start", "middle", "end"]


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float
    radius: float
    fill: Colour | None
    stroke: Colour | None = None
    weight: float = 1


class Polygon(NamedTuple):
    points: tuple[Point, ...]
    fill: Colour
    stroke: Colour | None = None
    weight: float = 1


class Line(NamedTuple):
    points: tuple[Point, ...]
    stroke: Colour
    weight: float


class Text(NamedTuple):
    """`y` is the middle of the line."""

    x: float
    y: float
    text: str
    size: float
    fill: Colour
    align: Align = "start"
    bold: bool = False


class Group(NamedTuple):
    """Shapes moved by (x, y)."""

    shapes: tuple["Shape", ...]
    x: float = 0
    y: float = 0
    tip: str = ""
    """Shown on hover: a heading, then lines of text."""
    spot: str = ""
    """Names what it shows, such as a seat or a hex, so that a player can click on that."""


Shape = Box | Polygon | Line | Text | Group


class Picture(NamedTuple):
    width: int
    height: int
    shapes: tuple[Shape, ...]
