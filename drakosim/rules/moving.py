"""`move`, `two_move` and `fly`."""

from drakosim.actions import Action
from drakosim.content.board import ALL_HEXES, reachable
from drakosim.content.cards import Figure, Symbol
from drakosim.events import EventKind, emit
from drakosim.rules.asking import ask
from drakosim.state import State, Step
from simcore.native import rule


@rule
def destinations(game: State, figure: int, symbol: int, value: int) -> int:
    if symbol == Symbol.FLY:
        return ALL_HEXES & ~game.dwarf_hexes
    return reachable(game.hexes[figure], value, game.dwarf_hexes | 1 << game.dragon)


@rule
def ask_mover(game: State, movers: int) -> None:
    game.pending.movers = movers
    ask(game, game.turn, Step.MOVER, Action.DWARF, movers)


@rule
def answer_mover(game: State, action: int) -> None:
    ask_destination(game, action - Action.DWARF)


@rule
def ask_destination(game: State, figure: int) -> None:
    pending = game.pending
    pending.figure = figure
    hexes = destinations(game, figure, pending.symbol, pending.value)
    ask(game, game.turn, Step.DESTINATION, Action.HEX, hexes)


@rule
def answer_destination(game: State, action: int) -> None:
    pending = game.pending
    place(game, pending.figure, action - Action.HEX)
    was_first = pending.movers == game.dwarves
    if pending.symbol == Symbol.TWO_MOVE and was_first:
        ask_mover(game, pending.movers & ~(1 << pending.figure))


@rule
def place(game: State, figure: int, destination: int) -> None:
    game.hexes[figure] = destination
    emit(game, EventKind.MOVE, int(figure != Figure.DRAGON), figure, destination)
