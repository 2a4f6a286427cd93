"""Imagining a table that fits a view, and playing it on. The game is called by address."""

from typing import Annotated

from simcore.native import (
    F64,
    I64,
    U8,
    Array,
    Bool,
    Record,
    address_of,
    at,
    call,
    copy_bytes,
    has,
    rule,
)
from simcore.state import MAX_SEATS, Core
from simcore.streams import Purpose, Stream, next_word, open_stream

MAX_TABLE_SIZE = 4096
WIN = 1 << 20
"""The value of a won game; a lost one has 0."""


class SearchSettings(Record):
    """The parameters of the policy. The first eight fields are addresses."""

    resample: I64
    step: I64
    look: I64  # the game's `view`
    act: I64  # the policy of the simulated players
    weights: I64
    guess_roles: I64  # or 0
    estimate: I64  # (table, seat, model): the value of a game that goes on; or 0
    model: I64
    state_size: I64
    turn_offset: I64  # of the byte that says whose turn it is
    horizon: I64  # the turns after which `estimate` ends a playout
    iterations: I64
    margin: F64  # by how many standard errors another action must beat that of `act`
    informed: Bool  # `act` looks at its view, so its choice is one worth defending


class AnyTable(Record):
    """Room for any game's table. Its log stays 0, so simulated games write none."""

    words: Annotated[Array[I64], MAX_TABLE_SIZE // 8]


class Byte(Record):
    value: U8


class World(Record):
    """One guess at all that is hidden, the dice of the future included."""

    key: I64
    start: AnyTable
    table: AnyTable
    seen: AnyTable
    streams: Annotated[Array[Stream], MAX_SEATS]


@rule
def determinize(settings: SearchSettings, view: int, stream: Stream, world: World) -> None:
    seen = address_of(world.seen)
    copy_bytes(seen, view, settings.state_size)
    if settings.guess_roles:
        call(settings.guess_roles, seen, settings.weights, stream)
    world.key = next_word(stream)
    call(settings.resample, seen, world.key, world.start)


@rule
def play_out(settings: SearchSettings, world: World, action: int) -> int:
    """What `action` is worth to the decider in this world. Each player sees only his own view."""
    table, seen = address_of(world.table), address_of(world.seen)
    copy_bytes(table, address_of(world.start), settings.state_size)
    core, turn = at(Core, table), at(Byte, table + settings.turn_offset)
    searcher, last_turn, turns = core.decider, turn.value, 0
    for seat in range(core.seats):
        open_stream(world.streams[seat], world.key, Purpose.AGENT + seat)
    call(settings.step, table, action)
    while not core.over:
        if settings.estimate:
            turns += turn.value != last_turn
            last_turn = turn.value
            if turns == settings.horizon:
                return call(settings.estimate, table, searcher, settings.model)
        seat = core.decider
        if settings.informed:
            call(settings.look, table, seat, seen)
        reply = call(settings.act, seen, core.legal, settings.weights, 0, world.streams[seat])
        call(settings.step, table, reply)
    return WIN * has(core.winners, searcher)
