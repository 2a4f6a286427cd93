"""The play loop. It calls games and policies by address, so it is compiled once for all of them."""

from typing import Annotated

from simcore.log import Log
from simcore.native import (
    I32,
    I64,
    NOBODY,
    U8,
    Address,
    Array,
    Bool,
    Entry,
    Record,
    Word,
    add_members,
    address_of,
    at,
    call,
    copy_bytes,
    mix,
    rule,
    scratch,
    size_of,
    wipe_bytes,
)
from simcore.native.interrupts import check_interrupt
from simcore.state import MAX_ACTIONS, MAX_SEATS, Core, Legal, is_legal, random_action
from simcore.streams import Purpose, Stream, game_key, open_stream

MAX_PLAYERS = 2 * MAX_SEATS + 2  # for each seat, each role, the default and a learner


class Player(Record):
    act: Address  # 0 for one that Python answers for
    parameters: Address
    looks: Bool
    is_random: Bool


class Plan(Record):
    """What all games of a run share."""

    deal: Address
    step: Address
    look: Address  # the game's `view`; Numba reserves that name
    observe: Address
    template: Address
    state_size: I64
    tally_size: I64
    memory_size: I64
    seed: I64
    players: Annotated[Array[Player], MAX_PLAYERS]
    by_role: Annotated[Array[U8], MAX_SEATS]
    by_seat: Annotated[Array[U8], MAX_SEATS]  # goes before the role, unless it is NOBODY


class Slot(Record):
    """Room for one game at a time."""

    table: Address
    seen: Address  # room for a view
    memory: Address
    log: Address
    number: I64
    digest: I64
    players: Annotated[Array[U8], MAX_SEATS]
    streams: Annotated[Array[Stream], MAX_SEATS]


class Row(Record):
    """The result of one game. The game's tally follows it in memory."""

    digest: I64
    decisions: I32
    outcome: U8
    winners: U8
    roles: Annotated[Array[U8], MAX_SEATS]


class _Mask(Record):
    low: Annotated[Array[U8], MAX_ACTIONS // 2]
    high: Annotated[Array[U8], MAX_ACTIONS // 2]


class IllegalAnswerError(Exception):
    """A compiled policy chose an action that is not legal."""


_CHECK_EVERY = 16  # decisions; a policy that thinks long checks for Ctrl-C itself
_WORD_SIZE = size_of(Word)
_ROW_SIZE = size_of(Row)


@rule
def begin(plan: Plan, slot: Slot, number: int) -> None:
    """Deal game `number` and seat its players."""
    slot.number = number
    slot.digest = number
    copy_bytes(slot.table, plan.template, plan.state_size + _WORD_SIZE + plan.tally_size)
    if slot.log:
        at(Word, slot.table + plan.state_size).value = slot.log
        at(Log, slot.log).count = 0
    call(plan.deal, slot.table, game_key(plan.seed, number))
    call(plan.step, slot.table, NOBODY)
    seat_players(plan, slot)


@rule
def seat_players(plan: Plan, slot: Slot) -> None:
    """Give each seat its player, with an empty memory and an unused stream."""
    core, key = at(Core, slot.table), game_key(plan.seed, slot.number)
    wipe_bytes(slot.memory, core.seats * plan.memory_size)
    for seat in range(core.seats):
        open_stream(slot.streams[seat], key, Purpose.AGENT + seat)
        fixed = plan.by_seat[seat]
        slot.players[seat] = plan.by_role[core.roles[seat]] if fixed == NOBODY else fixed


@rule
def apply(plan: Plan, slot: Slot, action: int) -> None:
    slot.digest = mix(slot.digest, action)
    call(plan.step, slot.table, action)


@rule
def play_on(plan: Plan, slot: Slot) -> None:
    """Play until the game ends, or a seat without a compiled policy must decide."""
    core = at(Core, slot.table)
    while not core.over:
        seat = core.decider
        player = plan.players[slot.players[seat]]
        if player.act == 0:
            return
        if player.is_random:
            action = random_action(core.legal, slot.streams[seat])
        else:
            action = _ask(plan, slot, player)
        apply(plan, slot, action)


@rule
def _ask(plan: Plan, slot: Slot, player: Player) -> int:
    core, view = at(Core, slot.table), 0
    seat = core.decider
    if player.looks:
        if core.decisions % _CHECK_EVERY == 0:
            check_interrupt()
        view = slot.seen
        call(plan.look, slot.table, seat, view)
    memory = slot.memory + seat * plan.memory_size
    action = call(player.act, view, core.legal, player.parameters, memory, slot.streams[seat])
    if not is_legal(core.legal, action):
        raise IllegalAnswerError
    return action


@rule
def write_row(plan: Plan, slot: Slot, address: int) -> None:
    core, row = at(Core, slot.table), at(Row, address)
    row.digest = mix(mix(slot.digest, core.outcome), core.winners)
    row.decisions = core.decisions
    row.outcome = core.outcome
    row.winners = core.winners
    row.roles = core.roles
    copy_bytes(address + _ROW_SIZE, slot.table + plan.state_size + _WORD_SIZE, plan.tally_size)


@Entry
def play_games(plan: Plan, slot: Slot, first: int, games: int, rows: int) -> None:
    """Play whole games between compiled policies."""
    for index in range(games):
        begin(plan, slot, first + index)
        play_on(plan, slot)
        write_row(plan, slot, rows + index * (_ROW_SIZE + plan.tally_size))


@rule
def write_mask(legal: Legal, address: int, size: int) -> None:
    mask = scratch(_Mask)
    add_members(mask.low, legal.words[0])
    add_members(mask.high, legal.words[1])
    copy_bytes(address, address_of(mask), size)


class Showing(Record):
    """What `show_table` works with."""

    look: Address
    observe: Address
    table: Address
    seen: Address  # room for a view
    observation: Address
    mask: Address
    mask_size: I64


@Entry
def show_table(showing: Showing, seat: int) -> None:
    """Fill a seat's observation and mask, in one call from Python."""
    call(showing.look, showing.table, seat, showing.seen)
    call(showing.observe, showing.seen, seat, showing.observation)
    write_mask(at(Core, showing.seen).legal, showing.mask, showing.mask_size)
