"""Imagining a table that fits a view, and playing it on. The game is called by address."""

from typing import Annotated

from simcore.game import Game
from simcore.native import (
    I64,
    U8,
    Address,
    Array,
    Bool,
    Record,
    address_of,
    at,
    call,
    copy_bytes,
    has,
    rule,
    size_of,
    wipe,
)
from simcore.state import MAX_SEATS, Core
from simcore.streams import Purpose, Stream, next_word, open_stream
from tablesim.agents.neural import evaluator
from tablesim.agents.neural.evaluator import WIN, Evaluator, Memory

MAX_TABLE_SIZE = 4096


class Playouts(Record):
    """How tables are imagined, and how they are played on."""

    resample: Address
    step: Address
    look: Address  # the game's `view`; 0 if `act` does not look
    act: Address  # the policy of the simulated players
    parameters: Address  # of `act`
    guess_roles: Address  # (view, beliefs, stream); or 0
    beliefs: Address
    guess_hands: Address  # (view, table, stream); or 0
    value: Address  # (table, seat, model), of a game that goes on; or 0
    model: Address
    state_size: I64
    turn_offset: I64  # of the byte that says whose turn it is
    horizon: I64  # the turns after which `value` ends a playout
    own_turns: Bool  # only the searcher's count
    averages: Bool  # a playout is worth the mean of `value` at those turns, not only the last


def playouts_of(game: Game) -> Playouts:
    """The game's own part of them."""
    assert size_of(game.table) <= MAX_TABLE_SIZE
    return Playouts(
        resample=game.resample.address,
        step=game.step.address,
        look=game.view.address,
        state_size=game.state_size,
    )


def playouts_by(judge: Evaluator, game: Game, horizon: int) -> Playouts:
    """Everybody plays by the evaluator's prior, and its value ends the playout."""
    playouts = playouts_of(game)
    playouts.act, playouts.parameters = judge.simulate or evaluator.act.address, address_of(judge)
    playouts.guess_roles, playouts.beliefs = judge.guess_roles, judge.model
    playouts.guess_hands, playouts.own_turns = judge.guess_hands, judge.is_partial
    playouts.value, playouts.model = judge.value, judge.model
    playouts.turn_offset, playouts.horizon = judge.turn_offset, horizon
    return playouts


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
    memories: Annotated[Array[Memory], MAX_SEATS]


@rule
def determinize(playouts: Playouts, view: int, stream: Stream, world: World) -> None:
    seen = address_of(world.seen)
    copy_bytes(seen, view, playouts.state_size)
    if playouts.guess_roles:
        call(playouts.guess_roles, seen, playouts.beliefs, stream)
    world.key = next_word(stream)
    call(playouts.resample, seen, world.key, world.start)
    if playouts.guess_hands:
        call(playouts.guess_hands, view, world.start, stream)


@rule
def play_out(playouts: Playouts, world: World, action: int) -> int:
    """What `action` is worth to the decider in this world. Each player sees only his own view."""
    table, seen = address_of(world.table), address_of(world.seen)
    copy_bytes(table, address_of(world.start), playouts.state_size)
    core, turn = at(Core, table), at(Byte, table + playouts.turn_offset)
    searcher, last_turn, turns, total = core.decider, turn.value, 0, 0
    readings = playouts.horizon if playouts.averages else 1
    for seat in range(core.seats):
        open_stream(world.streams[seat], world.key, Purpose.AGENT + seat)
        wipe(world.memories[seat])
    call(playouts.step, table, action)
    while not core.over:
        seat = core.decider
        is_new, last_turn = turn.value != last_turn, turn.value
        if playouts.value and is_new and (seat == searcher or not playouts.own_turns):
            turns += 1
            if playouts.averages or turns == playouts.horizon:
                total += call(playouts.value, table, searcher, playouts.model)
            if turns == playouts.horizon:
                return total // readings
        if playouts.look:
            call(playouts.look, table, seat, seen)
        memory, stream = address_of(world.memories[seat]), world.streams[seat]
        reply = call(playouts.act, seen, core.legal, playouts.parameters, memory, stream)
        call(playouts.step, table, reply)
    left = readings - turns * playouts.averages
    return (total + left * WIN * has(core.winners, searcher)) // readings
