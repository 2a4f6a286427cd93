"""Sets of hexes that both sides weigh. The tables have a last, empty row for a dead dwarf."""

from drakosim.content.board import DIRECTIONS, LINES, NEIGHBOURS, NUM_HEXES, distance, ray
from drakosim.content.cards import DWARVES, Figure
from drakosim.state import State
from simcore.native import I32, bits, constants, count, has, mask_of, rule

_HEXES = range(NUM_HEXES)
_PLACES = range(NUM_HEXES + 1)


def _ray_through(start: int, other: int) -> int:
    rays = [ray(start, direction) for direction in range(DIRECTIONS) if start in _HEXES]
    return next((hexes for hexes in rays if has(hexes, other)), 0)


def _within(steps: int, start: int) -> int:
    return mask_of(place for place in _HEXES if distance(start, place) <= steps)


_THROUGH = constants(I32, (_ray_through(a, b) for a in _PLACES for b in _PLACES))
NEIGHBOURS_OF = constants(I32, [*NEIGHBOURS, 0])
NEAR = constants(I32, [*(_within(2, place) for place in _HEXES), 0])
IN_RANGE = constants(I32, [*(_within(3, place) for place in _HEXES), 0])
LINES_OF = constants(I32, [*LINES, 0])
INNER = mask_of(place for place in _HEXES if count(NEIGHBOURS[place]) == 6)
_LOW = 10  # a set of hexes is looked up in two halves


def _around(hexes: int) -> int:
    return mask_of(near for place in bits(hexes) for near in bits(NEIGHBOURS[place]))


_AROUND_LOW = constants(I32, map(_around, range(1 << _LOW)))
_AROUND_HIGH = constants(I32, map(_around, range(0, 1 << NUM_HEXES, 1 << _LOW)))


@rule
def place_of(view: State, dwarf: int) -> int:
    """His row in the tables."""
    return min(view.hexes[dwarf], NUM_HEXES)


@rule
def in_contact(view: State) -> int:
    """The hexes of the dwarves next to the dragon."""
    return NEIGHBOURS[view.dragon] & view.dwarf_hexes


@rule
def widened(hexes: int, blocked: int) -> int:
    """One step of `board.reachable`, by table, since the script takes a dozen for a decision."""
    return hexes | (_AROUND_LOW[hexes & (1 << _LOW) - 1] | _AROUND_HIGH[hexes >> _LOW]) & ~blocked


@rule
def through(start: int, other: int) -> int:
    """The ray from `start` that passes `other`, if there is one."""
    return _THROUGH[start * (NUM_HEXES + 1) + other]


@rule
def behind(start: int, other: int) -> int:
    """That ray from `other` on."""
    return through(start, other) & ~through(other, start)


@rule
def line_of_sight(view: State, start: int) -> int:
    """The hexes with a free flight for a bolt to or from `start`."""
    hexes = LINES_OF[start]
    if view.rules.crossbow_blocked:
        hexes &= ~behind(start, place_of(view, Figure.BERSERKER))
        hexes &= ~behind(start, place_of(view, Figure.HUNTER))
    return hexes


@rule
def lined_up(view: State) -> int:
    """The hexes from which one breath of fire would reach two dwarves."""
    hexes = 0
    for dwarf in range(DWARVES):
        one, other = place_of(view, dwarf), place_of(view, (dwarf + 1) % DWARVES)
        hexes |= through(one, other) ^ through(other, one)
    return hexes
