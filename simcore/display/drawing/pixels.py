"""A picture as an array of pixels."""

import contextlib
import functools
from pathlib import Path

import matplotlib
import numpy as np
import numpy.typing as npt
from PIL import Image, ImageDraw, ImageFont
from rich.cells import cell_len

from simcore.display.drawing.shapes import Box, Group, Line, Picture, Point, Polygon, Shape, Text
from simcore.inputs.errors import InputError

_SCALE = 2  # Pillow does not smooth edges, so draw large and shrink
_ANCHORS = {"start": "lm", "middle": "mm", "end": "rm"}
# File, and the face in it. Pillow looks in the system's font folders.
_CHINESE_FONTS = (
    ("NotoSansCJK-Regular.ttc", 3),
    ("NotoSansCJKtc-Regular.otf", 0),
    ("NotoSansTC-Regular.otf", 0),
    ("NotoSansTC-Regular.ttf", 0),
    ("msjh.ttc", 0),
    ("PingFang.ttc", 1),
    ("STHeiti Medium.ttc", 0),
    ("wqy-microhei.ttc", 0),
    ("wqy-zenhei.ttc", 0),
)


def pixels(picture: Picture) -> npt.NDArray[np.uint8]:
    """Of shape (height, width, 3)."""
    image = Image.new("RGB", (picture.width * _SCALE, picture.height * _SCALE))
    _draw(ImageDraw.Draw(image), Group(picture.shapes), (0, 0))
    return np.array(image.reduce(_SCALE))


def _draw(canvas: ImageDraw.ImageDraw, shape: Shape, origin: Point) -> None:
    def placed(*points: Point) -> list[Point]:
        return [
            (round((origin[0] + x) * _SCALE), round((origin[1] + y) * _SCALE)) for x, y in points
        ]

    match shape:
        case Group(shapes, x, y):
            for each in shapes:
                _draw(canvas, each, (origin[0] + x, origin[1] + y))
        case Box(x, y, width, height, radius, fill, stroke, weight):
            corners = placed((x, y), (x + width, y + height))
            canvas.rounded_rectangle(corners, radius * _SCALE, fill, stroke, round(weight * _SCALE))
        case Polygon(points, fill, stroke, weight):
            canvas.polygon(placed(*points), fill)
            if stroke:
                _draw(canvas, Line((*points, *points[:2]), stroke, weight), origin)
        case Line(points, stroke, weight):
            canvas.line(placed(*points), stroke, round(weight * _SCALE), joint="curve")
        case Text(x, y, text, size, fill, align, bold):
            font = _font(round(size * _SCALE), bold, chinese=cell_len(text) > len(text))
            canvas.text(placed((x, y))[0], text, fill, font, _ANCHORS[align])


@functools.cache
def _font(size: int, bold: bool, chinese: bool) -> ImageFont.FreeTypeFont:
    if not chinese:
        fonts = Path(matplotlib.get_data_path(), "fonts", "ttf")  # the same on every machine
        return ImageFont.truetype(fonts / f"DejaVuSans{'-Bold' * bold}.ttf", size)
    for file, face in _CHINESE_FONTS:
        with contextlib.suppress(OSError):
            return ImageFont.truetype(file, size, face)
    raise InputError(
        "a picture in Chinese needs a Chinese font; install Noto Sans CJK (Debian: fonts-noto-cjk)"
    )
