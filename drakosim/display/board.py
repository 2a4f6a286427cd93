"""The hexes, the figures on them and the latest action's arrows, at any size."""

import functools
import math
from collections.abc import Iterator
from typing import NamedTuple

from drakosim.content.board import HEXES
from drakosim.content.names import FIGURE_NAMES
from drakosim.display import text
from drakosim.display.help import FIGURE_HELP, SYMBOL_HELP
from drakosim.display.icons import ICONS, net, scaled
from drakosim.display.last_move import Hex, Recent
from drakosim.display.pieces import COLOURS, tip_of
from simcore.display.drawing import kit
from simcore.display.drawing.kit import at
from simcore.display.drawing.shapes import Group, Point, Polygon, Shape, Text
from simcore.display.language import Language
from simcore.game import Plain

_HEX = 69  # from the middle to a corner, at the scale 1
_FIGURE = 35
_GROUND = ("#3c4a3e", "#455343", "#36433a")
REACHED = "#66784f"


class Board(NamedTuple):
    x: float
    y: float
    scale: float

    def middle_of(self, place: Hex) -> Point:
        (q, r), size = place, _HEX * self.scale
        return self.x + 1.5 * size * q, self.y + math.sqrt(3) * size * (r + q / 2)

    def drawn(self, position: Plain, now: Recent, language: Language) -> Group:
        """The figures lie over the arrows, which thus hide no number."""
        standing = [id for id, figure in text.figures(position).items() if figure["hex"]]
        shapes = [
            _ground(self, frozenset(end for _, end in now.moves)),
            at(0, 0, _arrows(self, now)),
            *(_figure(self, id, position, now, language) for id in standing),
        ]
        return at(0, 0, shapes)


def hexagon(size: float) -> tuple[Point, ...]:
    angles = (math.tau * n / 6 for n in range(6))
    return tuple((size * math.cos(angle), size * math.sin(angle)) for angle in angles)


@functools.lru_cache(maxsize=256)
def _ground(board: Board, reached: frozenset[Hex]) -> Group:
    corners, hexes = hexagon((_HEX - 2.3) * board.scale), []
    for q, r in HEXES:
        fill = REACHED if (q, r) in reached else _GROUND[(q - r) % 3]
        label = Text(0, -47 * board.scale, f"{q},{r}", 6 + 6 * board.scale, "#b3bfae", "middle")
        shapes: list[Shape] = [Polygon(corners, fill), label]
        hexes.append(at(*board.middle_of((q, r)), shapes, spot=f"hex:{q},{r}"))
    return at(0, 0, hexes)


def _figure(board: Board, id: str, position: Plain, now: Recent, language: Language) -> Group:
    figure, radius = text.figures(position)[id], _FIGURE * board.scale
    life = sum(figure["life"].values()) if id == "dragon" else figure["life"]
    shapes = [kit.disc(0, 0, radius, COLOURS[id], kit.INK), scaled(ICONS[id], board.scale)]
    tip, size = tip_of(FIGURE_NAMES[id], FIGURE_HELP[id], language), 7 + 6 * board.scale
    if figure.get("netted"):
        shapes.append(net(radius + 4, kit.WHITE))
        tip += f"\n{language.say(SYMBOL_HELP['escape'])}"
    shapes.append(kit.pill(0, 1.2 * radius, f"♥ {life}", size, kit.NIGHT, kit.WHITE))
    losses = [event for event in now.action if event["event"] in ("hurt", "wound")]
    if lost := sum(loss["amount"] for loss in losses if loss.get("figure", "dragon") == id):
        # Due east there is a corner, so no neighbour's arrow comes from there.
        shapes.append(kit.pill(1.25 * radius, 0, f"-{lost}", size + 1, kit.RED))
    return at(*board.middle_of(figure["hex"]), shapes, tip, "hex:{},{}".format(*figure["hex"]))


def _arrows(board: Board, now: Recent) -> Iterator[Shape]:
    for routes, colour, weight in ((now.moves, kit.WHITE, 3), (now.attacks, kit.GOLD, 6)):
        for start, end in routes:
            if start and start != end:
                tail, tip = board.middle_of(start), board.middle_of(end)
                clear = _FIGURE * board.scale / math.dist(tail, tip)
                path = kit.between(tail, tip, clear), kit.between(tip, tail, clear)
                yield kit.arrow(path, colour, weight * board.scale)
