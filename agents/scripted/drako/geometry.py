"""Sets of hexes that both sides weigh. The tables have a last, empty row for a dead dwarf."""

from drakosim.board import DIRECTIONS, LINES, NEIGHBOURS, NUM_HEXES, distance, ray
from drakosim.cards import DWARVES, Figure
from drakosim.state import State
from simcore.native import F64, I32, NOBODY, constants, count, has, mask_of, rule

_HEXES = range(NUM_HEXES)
_PLACES = range(NUM_HEXES + 1)


def _ray_through(start: int, other: int) -> int:
    rays = [ray(start, direction) for direction in range(DIRECTIONS) if start in _HEXES]
    return next((hexes for hexes in rays if has(hexes, other)), 0)


_THROUGH = constants(I32, (_ray_through(a, b) for a in _PLACES for b in _PLACES))
NEAR = constants(I32, (mask_of(b for b in _HEXES if distance(a, b) == 2) for a in _HEXES))
"""By hex: those two steps away."""
ROOM = constants(F64, (count(NEIGHBOURS[place]) for place in _HEXES))


@rule
def through(start: int, other: int) -> int:
    """The ray from `start` that passes `other`, if there is one."""
    return _THROUGH[min(start, NUM_HEXES) * (NUM_HEXES + 1) + min(other, NUM_HEXES)]


@rule
def behind(start: int, other: int) -> int:
    """That ray from `other` on."""
    return through(start, other) & ~through(other, start)


@rule
def line_of_sight(view: State, start: int) -> int:
    """The hexes with a free flight for a bolt to or from `start`."""
    if start == NOBODY:
        return 0
    hexes = LINES[start]
    if view.rules.crossbow_blocked:
        hexes &= ~behind(start, view.hexes[Figure.BERSERKER])
        hexes &= ~behind(start, view.hexes[Figure.HUNTER])
    return hexes


@rule
def lined_up(view: State) -> int:
    """The hexes from which one breath of fire would reach two dwarves."""
    hexes = 0
    for dwarf in range(DWARVES):
        one, other = view.hexes[dwarf], view.hexes[(dwarf + 1) % DWARVES]
        hexes |= through(one, other) ^ through(other, one)
    return hexes
