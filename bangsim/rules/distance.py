"""Distance and range. These need only a view, so agents use them too."""

from bangsim.content.ability_types import Number
from bangsim.content.cards import CARDS, FARTHER, GUNS, NEARER
from bangsim.content.characters import Character
from bangsim.rules.zones import laid_row
from bangsim.state import State
from simcore.native import U8, bits_from, constants, count, has, lowest, rarely, rule

_RANGES = constants(U8, (CARDS[kind].amount if has(GUNS, kind) else 1 for kind in range(65)))
"""By the kind of a printed gun, and 64 for none. A table spares a branch."""


@rule
def ignores_table_cards(game: State, seat: int) -> bool:
    return game.seats[seat].named == Character.BRIGHT and game.turn == seat


@rule
def _nearness(game: State, viewer: int) -> int:
    seat = game.seats[viewer]
    return count(seat.table.kinds & NEARER) - seat.powers.numbers[Number.DISTANCE_TO]


@rule
def _farness(game: State, viewer: int, target: int) -> int:
    seat = game.seats[target]
    cards = 0 if ignores_table_cards(game, viewer) else count(seat.table.kinds & FARTHER)
    return cards + seat.powers.numbers[Number.DISTANCE_FROM]


@rule
def _steps(alive: int, viewer: int, target: int) -> int:
    """The shorter way round the living."""
    one_way = count(alive & ((1 << viewer) - 1 ^ (1 << target) - 1))
    return min(one_way, count(alive) - one_way)


@rule
def distance(game: State, viewer: int, target: int) -> int:
    if viewer == target:
        return 1
    seen = _steps(game.alive, viewer, target) + _farness(game, viewer, target)
    return max(1, seen - _nearness(game, viewer))


@rule
def within(game: State, viewer: int, reach: int) -> int:
    """The living seats at a distance of at most `reach`, the viewer's own among them."""
    reach += _nearness(game, viewer)
    seats = 1 << viewer
    anticlockwise = living = count(game.alive)
    for target in bits_from(game.alive, viewer):
        steps = min(anticlockwise, living - anticlockwise)
        seats |= int(steps + _farness(game, viewer, target) <= reach) << target
        anticlockwise -= 1
    return seats


@rule
def range_of(game: State, seat: int) -> int:
    if rarely(game.rules.has_designs):
        return max(1, gun_range(game, seat) + game.seats[seat].powers.numbers[Number.RANGE])
    return _RANGES[lowest(game.seats[seat].table.kinds & GUNS)]


@rule
def gun_range(game: State, seat: int) -> int:
    guns = game.seats[seat].table.kinds & GUNS
    if rarely(game.rules.num_later_cards) and guns:
        return laid_row(game, seat, lowest(guns)).amount
    return _RANGES[lowest(guns)]


@rule
def turns_to_wait(game: State, seat: int) -> int:
    """How many of the living come before him, clockwise from the one whose turn it is."""
    between = count(game.living & ((1 << seat) - 1 ^ (1 << game.turn) - 1))
    return between if seat >= game.turn else count(game.living) - between
