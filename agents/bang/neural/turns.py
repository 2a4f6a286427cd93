"""What the value network reads: a whole table as a turn begins, and the ways in which it may end.

Only a trainer's table and a search's imagined one are read so, since nothing on it is hidden.
"""

from bangsim.content.characters import Outcome, Role
from bangsim.rules.distance import range_of, within
from bangsim.state import Phase, State
from simcore.native import NOBODY, U8, Entry, bits, constants, count, has, rule, scratch
from simcore.state import MAX_SEATS
from tablesim.agents.bang.neural.features import (
    CHOICE,
    SEAT,
    TABLE,
    Sides,
    Stock,
    describe_player,
    describe_table,
    take_known_sides,
)
from tablesim.agents.bang.neural.network import Description, add_choice, close_bag, open_bag
from tablesim.agents.neural.inputs import labels, mark, mark_in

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


@Entry
def describe_turn(table: State, strangers: int, out: Description) -> None:
    """`strangers` are the seats that this agent does not play."""
    sides, stock, terms = scratch(Sides), scratch(Stock), out.terms
    out.num_choices = terms.size = federation = 0
    _add_ending(out, Outcome.COLONY_SIDE, Outcome.COLONY_SIDE, table.colony)
    _add_ending(out, Outcome.FEDERATION, Outcome.FEDERATION, NOBODY)
    for seat in bits(table.living):
        federation |= int(table.core.roles[seat] == Role.FEDERATION) << seat
        if table.core.roles[seat] == Role.CIMA:
            _add_ending(out, Outcome.CIMA, LONE_CIMA + seat, seat)
    open_bag(out, out.table)
    describe_table(table, terms)
    mover = _GHOST if table.turn == table.ghost else table.core.roles[table.turn]
    mark_in(terms, _MOVER, mover, table.phase)
    close_bag(out, out.table)
    take_known_sides(table, sides)
    out.described = table.living
    for seat in bits(table.living):
        entry, role = out.seats[seat], table.core.roles[seat]
        reach = within(table, seat, range_of(table, seat))
        entry.pool = _POOLS[role]
        open_bag(out, entry.bag)
        describe_player(table, seat, sides, stock, terms)
        mark(terms, _ROLE, role)
        mark_in(
            terms,
            _FOES,
            role,
            count(reach & (~federation if has(federation, seat) else federation)),
        )
        mark_in(terms, _BANGS, 2 * role + has(reach, table.colony), stock.bangs)
        if has(strangers, seat):
            mark(terms, _STRANGER, role)
        close_bag(out, entry.bag)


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
