"""Turns and their actions: drawing, playing, fury and escaping from the net."""

from drakosim.actions import Action
from drakosim.content.cards import Figure, Side
from drakosim.events import Ending, EventKind, emit
from drakosim.rules.asking import ask, end_game
from drakosim.rules.combat import hurt_dwarf
from drakosim.rules.hands import ask_discard, draw
from drakosim.rules.symbols import play_card
from drakosim.state import State, Step
from simcore.native import NOBODY, rule, wipe
from simcore.state import allow

ACTIONS_A_TURN = 2
CARDS_A_DRAW = 2


@rule
def ask_action(game: State) -> None:
    wipe(game.pending)
    if game.sides[Side.DWARVES].left == 0:
        end_game(game, Side.DRAGON, Ending.ESCAPED)
        return
    if game.actions == 0 or game.sides[game.turn].left == 0:
        dragons_turn = game.turn == Side.DWARVES and game.sides[Side.DRAGON].left > 0
        game.turn = Side.DRAGON if dragons_turn else Side.DWARVES
        game.actions = ACTIONS_A_TURN
        emit(game, EventKind.TURN, game.turn, NOBODY, 0)
    cards = game.sides[game.turn]
    ask(game, game.turn, Step.ACTION, Action.CARD, cards.kinds)
    if cards.deck_size:
        allow(game.core.legal, Action.DRAW)
    if game.turn == Side.DRAGON and game.netted and game.actions >= ACTIONS_A_TURN:
        allow(game.core.legal, Action.ESCAPE)
    if game.turn == Side.DWARVES and game.fury and game.hexes[Figure.BERSERKER] != NOBODY:
        allow(game.core.legal, Action.FURY)


@rule
def answer_action(game: State, action: int) -> None:
    match action:
        case Action.FURY:
            game.fury = False
            game.actions += 1
            emit(game, EventKind.FURY, Side.DWARVES, NOBODY, 0)
            hurt_dwarf(game, Figure.BERSERKER, 1)
        case Action.ESCAPE:
            game.netted = False
            game.actions -= ACTIONS_A_TURN
            emit(game, EventKind.ESCAPE, Side.DRAGON, NOBODY, 0)
        case Action.DRAW:
            game.actions -= 1
            draw(game, game.turn, CARDS_A_DRAW)
            ask_discard(game)
        case _:
            game.actions -= 1
            play_card(game, action - Action.CARD)
