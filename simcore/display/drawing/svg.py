"""Many pictures as one list of SVG elements, in which a part that they share stands once."""

from typing import Any

from simcore.display.drawing.shapes import Box, Group, Line, Picture, Point, Polygon, Shape, Text

Element = tuple[str, dict[str, Any], str | list[int]]
"""The tag, its attributes, and its text or the indices of its children."""


class Elements:
    def __init__(self) -> None:
        self.all: list[Element] = []
        self._indices: dict[Shape, int] = {}

    def add(self, picture: Picture) -> tuple[int, int, int]:
        """The index of a group that draws it, its width and its height."""
        return self._index(Group(picture.shapes)), picture.width, picture.height

    def _index(self, shape: Shape) -> int:
        index = self._indices.get(shape)
        if index is None:
            tag, attributes, content = self._element(shape)
            given = {name: _short(value) for name, value in attributes.items() if value}
            index = self._indices[shape] = len(self.all)
            self.all.append((tag, given, content))
        return index

    def _element(self, shape: Shape) -> Element:
        match shape:
            case Group(shapes, x, y, tip, spot):
                move = (x or y) and f"translate({_points(((x, y),))})"
                attributes = {"transform": move, "data-tip": tip, "data-spot": spot}
                return "g", attributes, [*map(self._index, shapes)]
            case Box(x, y, width, height, radius, fill, stroke, weight):
                place = {"x": x, "y": y, "width": width, "height": height, "rx": radius}
                return "rect", place | _paint(fill, stroke, weight), ""
            case Polygon(points, fill, stroke, weight):
                return "polygon", {"points": _points(points)} | _paint(fill, stroke, weight), ""
            case Line(points, stroke, weight):
                return "polyline", {"points": _points(points)} | _paint(None, stroke, weight), ""
            case Text(x, y, text, size, fill, align, bold):
                font = {"font-size": size, "font-weight": bold and "bold", "text-anchor": align}
                return "text", {"x": x, "y": y, "fill": fill} | font, text


def _paint(fill: str | None, stroke: str | None, weight: float) -> dict[str, Any]:
    return {"fill": fill or "none", "stroke": stroke, "stroke-width": stroke and weight}


def _points(points: tuple[Point, ...]) -> str:
    return " ".join(f"{_short(x):g},{_short(y):g}" for x, y in points)


def _short(value: Any) -> Any:
    return round(value, 1) if isinstance(value, float) else value
