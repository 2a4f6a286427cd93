"""What the value network reads: a whole table as a turn begins, and the ways in which it may end.

Only a trainer's table and a search's imagined one are read so, since nothing on it is hidden.
"""

from bangsim.content.characters import Outcome, Role
from bangsim.rules.death import seats_of
from bangsim.rules.distance import range_of, within
from bangsim.state import Phase, State
from simcore.native import NOBODY, U8, bits, constants, count, has, rule, scratch
from simcore.state import MAX_SEATS
from tablesim.agents.bang.neural.features import (
    CHOICE,
    SEAT,
    TABLE,
    Sides,
    Stock,
    describe_player,
)
from tablesim.agents.bang.neural.network import Description, add_choice, close_bag
from tablesim.agents.neural.inputs import labels, mark, mark_in
from tablesim.agents.neural.layers import Terms

LONE_CIMA = len(Outcome)
"""Plus his seat, it is the ending in which that Cima wins. The other endings are `Outcome`s."""
ENDINGS = LONE_CIMA + MAX_SEATS

_POOL_ORDER = (Role.COLONY, Role.ZEON, Role.FEDERATION, Role.CIMA)
_POOLS = constants(U8, map(_POOL_ORDER.index, sorted(Role)))

_MOVER = TABLE.add("whose turn, phase", [*labels(Role), "ghost"], labels(Phase))
_GHOST = len(Role)
_ROLE = SEAT.add("true role", labels(Role))
_FOES = SEAT.add("foes in range", labels(Role), 4)
_BANGS = SEAT.add("Colony in range, bangs", labels(Role), 2, 3)
_STRANGER = SEAT.add("another agent plays him", labels(Role))
_ENDING = CHOICE.add("ending", labels(Outcome))


@rule
def add_endings(table: State, out: Description) -> None:
    _add_ending(out, Outcome.COLONY_SIDE, Outcome.COLONY_SIDE, table.colony)
    _add_ending(out, Outcome.FEDERATION, Outcome.FEDERATION, NOBODY)
    for seat in bits(table.living):
        if table.core.roles[seat] == Role.CIMA:
            _add_ending(out, Outcome.CIMA, LONE_CIMA + seat, seat)


@rule
def describe_mover(table: State, terms: Terms) -> None:
    mover = _GHOST if table.turn == table.ghost else table.core.roles[table.turn]
    mark_in(terms, _MOVER, mover, table.phase)


@rule
def describe_unmasked(table: State, seat: int, sides: Sides, strangers: int, terms: Terms) -> int:
    """Returns his pool."""
    role, stock = table.core.roles[seat], scratch(Stock)
    reach = within(table, seat, range_of(table, seat))
    federation = seats_of(table, Role.FEDERATION) & table.living
    foes = ~federation if role == Role.FEDERATION else federation
    describe_player(table, seat, sides, stock, terms)
    mark(terms, _ROLE, role)
    mark_in(terms, _FOES, role, count(reach & foes))
    mark_in(terms, _BANGS, 2 * role + has(reach, table.colony), stock.bangs)
    if has(strangers, seat):
        mark(terms, _STRANGER, role)
    return _POOLS[role]


@rule
def _add_ending(out: Description, outcome: int, ending: int, seat: int) -> None:
    choice = add_choice(out, ending, seat)
    mark(out.terms, _ENDING, outcome)
    close_bag(out, choice.bag)


@rule
def winning_ending(table: State, seat: int) -> int:
    match table.core.roles[seat]:
        case Role.FEDERATION:
            return Outcome.FEDERATION
        case Role.CIMA:
            return LONE_CIMA + seat
    return Outcome.COLONY_SIDE
