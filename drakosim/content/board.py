"""The 19 hexes. A set of hexes is a bit set of their indices in `HEXES`."""

from enum import auto

from simcore.native import I32, U8, Id, bits, constants, mask_of, rule

RADIUS = 2
_SPAN = range(-RADIUS, RADIUS + 1)
HEXES = tuple((q, r) for q in _SPAN for r in _SPAN if abs(q + r) <= RADIUS)
NUM_HEXES = len(HEXES)
ALL_HEXES = (1 << NUM_HEXES) - 1


class Direction(Id):
    N = auto()
    NE = auto()
    SE = auto()
    S = auto()
    SW = auto()
    NW = auto()


DIRECTIONS = len(Direction)
_STEPS = ((0, -1), (1, -1), (1, 0), (0, 1), (-1, 1), (-1, 0))


def _ray(start: tuple[int, int], step: tuple[int, int]) -> int:
    line = [(start[0] + k * step[0], start[1] + k * step[1]) for k in range(1, 2 * RADIUS + 1)]
    return mask_of(HEXES.index(place) for place in line if place in HEXES)


def _apart(a: tuple[int, int], b: tuple[int, int]) -> int:
    q, r = a[0] - b[0], a[1] - b[1]
    return max(abs(q), abs(r), abs(q + r))


_RAYS = constants(I32, (_ray(start, step) for start in HEXES for step in _STEPS))
_DISTANCES = constants(U8, (_apart(a, b) for a in HEXES for b in HEXES))
NEIGHBOURS = constants(
    I32, (mask_of(i for i, b in enumerate(HEXES) if _apart(a, b) == 1) for a in HEXES)
)
LINES = constants(I32, (sum(_ray(start, step) for step in _STEPS) for start in HEXES))
"""By hex: all that are in line with it."""


@rule
def ray(start: int, direction: int) -> int:
    return _RAYS[start * DIRECTIONS + direction]


@rule
def distance(a: int, b: int) -> int:
    return _DISTANCES[a * NUM_HEXES + b]


@rule
def reachable(start: int, steps: int, blocked: int) -> int:
    """Where a figure can walk to in up to `steps`, its own hex included."""
    reached = edge = 1 << start
    for _ in range(steps):
        around = 0
        for place in bits(edge):
            around |= NEIGHBOURS[place]
        edge = around & ~blocked & ~reached
        reached |= edge
    return reached
