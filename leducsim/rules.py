"""The state, the rules, and what a seat may know. Whoever takes or shares the pot wins."""

from enum import auto
from typing import Annotated

from simcore.log import EVERYBODY, new_event
from simcore.native import I32, I64, NOBODY, U8, Array, Entry, Id, Record, rarely, rule, wipe
from simcore.state import Core, allow_each, blank_core, finish
from simcore.streams import Purpose, open_stream, pick

CARDS = [rank + suit for rank in "JQK" for suit in "SH"]
_DECK = (1 << len(CARDS)) - 1
BOARD = SPLIT = 2  # after the two seats: the place of the shared card, and a third outcome
MOST_RAISES, MOST_MOVES = 2, 4  # in a round


class Kind(Id):
    """Of event. The first three are the actions."""

    FOLD = auto()
    CALL = auto()
    RAISE = auto()
    DRAW = auto()
    TURN = auto()
    SHOW = auto()
    END = auto()


class Table(Record):
    """All of the state but its core."""

    cards: Annotated[Array[U8], 3]
    stakes: Annotated[Array[U8], 2]
    moves: Annotated[Array[U8], 2 * MOST_MOVES]  # by round; 0 is a move yet to come
    round: U8
    asked: U8  # in this round
    raises: U8


class Tally(Record):
    turns: I32
    first_gain: I32  # the chips that the first seat won or lost


class State(Record):
    core: Core
    table: Table
    log: I64
    tally: Tally


@rule
def _emit(game: State, kind: int, seat: int, subject: int) -> None:
    if rarely(game.log):
        event = new_event(game.log)
        event.kind, event.seat, event.subject, event.amount = kind, seat, subject, 0
        event.other = event.detail = NOBODY
        event.witnesses = 1 << seat if kind == Kind.DRAW else EVERYBODY


@rule
def _deal_card(game: State, place: int) -> None:
    unseen = _DECK
    for other in range(len(game.table.cards)):
        if game.table.cards[other] != NOBODY:
            unseen &= ~(1 << game.table.cards[other])
    game.table.cards[place] = pick(game.core.stream, unseen)


@Entry
def deal(game: State, key: int) -> None:
    open_stream(game.core.stream, key, Purpose.PLAY)
    for seat in range(2):
        _deal_card(game, seat)
        _emit(game, Kind.DRAW, seat, game.table.cards[seat])


@Entry
def step(game: State, action: int) -> None:
    if action == NOBODY:
        return _ask(game, 0)
    table, seat = game.table, game.core.decider
    game.core.decisions += 1
    game.tally.turns += 1
    _emit(game, action, seat, NOBODY)
    if action == Kind.FOLD:
        return _end(game, 1 - seat)
    table.moves[table.round * MOST_MOVES + table.asked] = action
    table.asked += 1
    table.stakes[seat] = table.stakes[1 - seat]
    if action == Kind.RAISE:
        table.stakes[seat] += 2 << table.round
        table.raises += 1
    if action == Kind.RAISE or table.asked == 1:
        return _ask(game, 1 - seat)
    return _show_down(game) if table.round else _turn_board(game)


@rule
def _ask(game: State, seat: int) -> None:
    raises, game.core.decider = game.table.raises, seat
    choices = (raises > 0) << Kind.FOLD | 1 << Kind.CALL | (raises < MOST_RAISES) << Kind.RAISE
    wipe(game.core.legal)
    allow_each(game.core.legal, 0, choices)


@rule
def _turn_board(game: State) -> None:
    _deal_card(game, BOARD)
    _emit(game, Kind.TURN, NOBODY, game.table.cards[BOARD])
    game.table.round, game.table.asked, game.table.raises = 1, 0, 0
    _ask(game, 0)


@rule
def _strength(table: Table, seat: int) -> int:
    """A pair beats any single card."""
    rank = table.cards[seat] // 2
    return rank + len(table.cards) * (rank == table.cards[BOARD] // 2)


@rule
def _show_down(game: State) -> None:
    for seat in range(2):
        _emit(game, Kind.SHOW, seat, game.table.cards[seat])
    lead = _strength(game.table, 0) - _strength(game.table, 1)
    _end(game, SPLIT if lead == 0 else int(lead < 0))


@rule
def _end(game: State, outcome: int) -> None:
    if outcome != SPLIT:
        game.tally.first_gain = -game.table.stakes[0] if outcome else game.table.stakes[1]
    _emit(game, Kind.END, NOBODY, outcome)
    finish(game.core, outcome, 0b11 if outcome == SPLIT else 1 << outcome)


@Entry
def view(game: State, seat: int, out: State) -> None:
    out.core, out.table = game.core, game.table
    blank_core(out.core, seat)
    out.table.cards[1 - seat] = NOBODY


@Entry
def resample(view: State, key: int, out: State) -> None:
    out.core, out.table = view.core, view.table
    open_stream(out.core.stream, key, Purpose.RESAMPLE)
    _deal_card(out, 1 - view.core.decider)
