"""The deal, and the options `mulligan` and `free_setup`."""

from drakosim.actions import Action
from drakosim.content.board import ALL_HEXES, NEIGHBOURS
from drakosim.content.cards import DWARVES, Side
from drakosim.events import EventKind, emit
from drakosim.rules.asking import ask
from drakosim.rules.hands import draw
from drakosim.rules.moving import place
from drakosim.state import State, Step
from simcore.native import NOBODY, Entry, rule, scratch, wipe
from simcore.state import allow
from simcore.streams import Purpose, Stream, open_stream, shuffle


@Entry
def deal(game: State, key: int) -> None:
    stream = scratch(Stream)
    open_stream(game.core.stream, key, Purpose.PLAY)
    for side in range(len(game.sides)):
        if not game.rules.ordered[side]:
            open_stream(stream, key, Purpose.DECK + side)
            shuffle(stream, game.sides[side].deck, game.sides[side].deck_size)
        draw(game, side, game.rules.starting_hand)


@rule
def begin(game: State) -> None:
    if game.rules.mulligan:
        _ask_mulligan(game, Side.DRAGON)
    else:
        _ask_setup(game, 0)


@rule
def _ask_mulligan(game: State, side: int) -> None:
    ask(game, side, Step.MULLIGAN, Action.MULLIGAN, 1)
    allow(game.core.legal, Action.PASS)


@rule
def answer_mulligan(game: State, action: int) -> None:
    side = game.core.decider
    if action == Action.MULLIGAN:
        _redraw(game, side)
    if side == Side.DRAGON:
        _ask_mulligan(game, Side.DWARVES)
    else:
        _ask_setup(game, 0)


@rule
def _redraw(game: State, side: int) -> None:
    cards = game.sides[side]
    for index in range(cards.hand_size):
        cards.deck[cards.deck_size + index] = cards.hand[index]
    cards.deck_size += cards.hand_size
    cards.hand_size = cards.kinds = 0
    wipe(cards.hand)
    shuffle(game.core.stream, cards.deck, cards.deck_size)
    emit(game, EventKind.MULLIGAN, side, NOBODY, 0)
    draw(game, side, game.rules.starting_hand)


@rule
def _ask_setup(game: State, dwarf: int) -> None:
    """Place the dwarves in order, if they may choose; then the first turn begins."""
    if game.rules.free_setup and dwarf < DWARVES:
        game.pending.figure = dwarf
        taken = NEIGHBOURS[game.dragon] | 1 << game.dragon | game.dwarf_hexes
        ask(game, Side.DWARVES, Step.SETUP, Action.HEX, ALL_HEXES & ~taken)
    else:
        emit(game, EventKind.TURN, game.turn, NOBODY, 0)


@rule
def answer_setup(game: State, action: int) -> None:
    place(game, game.pending.figure, action - Action.HEX)
    _ask_setup(game, game.pending.figure + 1)
