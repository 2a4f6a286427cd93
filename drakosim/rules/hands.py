"""Drawing and discarding."""

from drakosim.actions import Action
from drakosim.events import EventKind, emit
from drakosim.rules.asking import ask
from drakosim.state import Cards, State, Step
from simcore.native import rule


@rule
def add_to_hand(cards: Cards, card: int) -> None:
    cards.hand[cards.hand_size] = card
    cards.hand_size += 1
    cards.kinds |= 1 << card


@rule
def draw(game: State, side: int, wanted: int) -> None:
    cards = game.sides[side]
    for _ in range(min(wanted, cards.deck_size)):
        cards.deck_size -= 1
        add_to_hand(cards, cards.deck[cards.deck_size])
        emit(game, EventKind.DRAW, side, cards.deck[cards.deck_size], 0)


@rule
def discard(game: State, side: int, card: int) -> None:
    cards = game.sides[side]
    place = copies = 0
    for index in range(cards.hand_size):
        place = index if cards.hand[index] == card else place
        copies += cards.hand[index] == card
    cards.hand_size -= 1
    cards.hand[place] = cards.hand[cards.hand_size]
    cards.hand[cards.hand_size] = 0
    cards.kinds ^= int(copies == 1) << card
    cards.unplayed[card] -= 1


@rule
def ask_discard(game: State) -> None:
    cards = game.sides[game.turn]
    if cards.hand_size > game.rules.hand_limit:
        ask(game, game.turn, Step.DISCARD, Action.CARD, cards.kinds)


@rule
def answer_discard(game: State, action: int) -> None:
    discard(game, game.turn, action - Action.CARD)
    emit(game, EventKind.DISCARD, game.turn, action - Action.CARD, 0)
    ask_discard(game)
