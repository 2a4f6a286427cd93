"""Playing a card for one of its symbols."""

from drakosim.actions import Action
from drakosim.content.board import LINES, NEIGHBOURS
from drakosim.content.cards import Figure, Part, Side, Symbol, symbols_on, value_on
from drakosim.events import EventKind, emit
from drakosim.rules.asking import ask
from drakosim.rules.combat import (
    add_attack,
    adjacent_dwarves,
    archer_can_shoot,
    lines_of_fire,
    next_attack,
)
from drakosim.rules.hands import discard
from drakosim.rules.moving import ask_destination, ask_mover
from drakosim.state import State, Step
from simcore.native import NOBODY, count, rule


@rule
def usable_symbols(game: State, side: int) -> int:
    """The symbols that could act now. This needs only a view, so agents use it too."""
    in_contact = int(NEIGHBOURS[game.dragon] & game.dwarf_hexes != 0)
    if side == Side.DRAGON:
        life, free = game.dragon_life, not game.netted
        in_line = LINES[game.dragon] & game.dwarf_hexes != 0
        return (
            int(free and life[Part.LEGS] > 0) << Symbol.MOVE
            | int(free and life[Part.WINGS] > 0) << Symbol.FLY
            | int(in_line and life[Part.FIRE] > 0) << Symbol.FIRE
            | in_contact << Symbol.BITE
        )
    return (
        1 << Symbol.MOVE
        | 1 << Symbol.TWO_MOVE
        | in_contact << Symbol.AXE
        | in_contact << Symbol.TWO_AXE
        | int(archer_can_shoot(game)) << Symbol.CROSSBOW
        | int(game.hexes[Figure.HUNTER] != NOBODY and not game.netted) << Symbol.NET
    )


@rule
def play_card(game: State, card: int) -> None:
    """A card none of whose symbols can act is played for no effect."""
    discard(game, game.turn, card)
    emit(game, EventKind.PLAY, game.turn, card, 0)
    game.pending.card = card
    symbols = symbols_on(game.cards[card]) & usable_symbols(game, game.turn)
    ask(game, game.turn, Step.SYMBOL, Action.USE, symbols)


@rule
def answer_symbol(game: State, action: int) -> None:
    pending = game.pending
    pending.symbol = action - Action.USE
    pending.value = value_on(game.cards[pending.card], pending.symbol)
    emit(game, EventKind.USE, game.turn, pending.symbol, pending.value)
    match pending.symbol:
        case Symbol.MOVE | Symbol.FLY if game.turn == Side.DRAGON:
            ask_destination(game, Figure.DRAGON)
        case Symbol.MOVE | Symbol.TWO_MOVE:
            ask_mover(game, game.dwarves)
        case Symbol.BITE:
            ask(game, Side.DRAGON, Step.VICTIM, Action.DWARF, adjacent_dwarves(game))
        case Symbol.FIRE:
            ask(game, Side.DRAGON, Step.DIRECTION, Action.DIRECTION, lines_of_fire(game))
        case Symbol.AXE | Symbol.CROSSBOW | Symbol.TWO_AXE:
            add_attack(game, Figure.DRAGON)
            if pending.symbol == Symbol.TWO_AXE and count(adjacent_dwarves(game)) >= 2:
                add_attack(game, Figure.DRAGON)
            next_attack(game)
        case Symbol.NET:
            game.netted = True
            emit(game, EventKind.NET, Side.DWARVES, NOBODY, 0)
