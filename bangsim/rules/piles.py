"""The deck and the discards."""

from typing import Annotated

from bangsim.content.cards import MAX_CARDS, Card
from bangsim.events.emit import announce, announce_card, emit
from bangsim.events.kinds import EventKind
from bangsim.rules.zones import laid_card, lift_face_up, lift_from_table, put
from bangsim.state import PUBLIC, WORDS, CardSet, Phase, State
from simcore.native import NOBODY, U8, Array, Record, contains, insert, members, rule, scratch, wipe
from simcore.streams import shuffle


class CardList(Record):
    cards: Annotated[Array[U8], MAX_CARDS]


@rule
def discard_at(game: State, index: int) -> int:
    """The discards count from the oldest."""
    return game.piles[MAX_CARDS - 1 - index]


@rule
def to_discards(game: State, card: int) -> None:
    if game.two_left and game.kind[card] == Card.REPAIR:
        _remove_from_game(game, card)
    else:
        game.discard_size += 1
        game.piles[MAX_CARDS - game.discard_size] = card
        game.discarded[game.kind[card]] += 1


@rule
def take_discard(game: State) -> int:
    """The top one."""
    card = game.top_discard
    game.discard_size -= 1
    game.discarded[game.kind[card]] -= 1
    return card


@rule
def to_deck(game: State, card: int) -> None:
    game.piles[game.deck_size] = card
    game.deck_size += 1


@rule
def take_top(game: State) -> int:
    """The deck's top card; NOBODY if even a reshuffle gives none."""
    if game.deck_size == 0:
        _reshuffle(game)
        if game.deck_size == 0:
            return NOBODY
    game.deck_size -= 1
    return game.piles[game.deck_size]


@rule
def _lift_discards(game: State, into: CardList) -> int:
    size = game.discard_size
    for index in range(size):
        into.cards[index] = discard_at(game, index)
    game.discard_size = 0
    wipe(game.discarded)
    return size


@rule
def _reshuffle(game: State) -> None:
    old, shuffled = scratch(CardList), scratch(CardSet)
    for index in range(_lift_discards(game, old)):
        card = old.cards[index]
        if contains(game.spent.words, card):
            to_discards(game, card)
        else:
            to_deck(game, card)
            insert(shuffled.words, card)
    if game.deck_size:
        shuffle(game.core.stream, game.piles, game.deck_size)
        for row in range(PUBLIC + 1):
            for word in range(WORDS):
                game.known[row].words[word] &= ~shuffled.words[word]
        announce(game, EventKind.RESHUFFLE, NOBODY, NOBODY, NOBODY, game.deck_size)


@rule
def draw_one(game: State, seat: int) -> int:
    card = take_top(game)
    if card != NOBODY:
        put(game, game.seats[seat].hand, card)
        emit(game, EventKind.DRAW, seat, NOBODY, card, 0, 1 << seat)
    return card


@rule
def draw(game: State, seat: int, cards: int) -> None:
    for _ in range(cards):
        draw_one(game, seat)


@rule
def spend(game: State, card: int) -> None:
    """Discard a card that was played, paid or answered with, so that it cannot draw itself."""
    if game.phase == Phase.PLAY:
        insert(game.spent.words, card)
    to_discards(game, card)


@rule
def spend_from_hand(game: State, event_kind: int, seat: int, card: int) -> None:
    lift_face_up(game, game.seats[seat].hand, card)
    announce_card(game, event_kind, seat, card)
    spend(game, card)


@rule
def discard_from_hand(game: State, seat: int, card: int) -> None:
    lift_face_up(game, game.seats[seat].hand, card)
    announce_card(game, EventKind.DISCARD, seat, card)
    to_discards(game, card)


@rule
def discard_from_table(game: State, seat: int, kind: int) -> None:
    card = laid_card(game, seat, kind)
    lift_from_table(game, seat, card)
    announce_card(game, EventKind.DISCARD, seat, card)
    to_discards(game, card)


@rule
def discard_everything(game: State, seat: int) -> None:
    for card in members(game.seats[seat].hand.words):
        discard_from_hand(game, seat, card)
    for card in members(game.seats[seat].table.words):
        discard_from_table(game, seat, game.kind[card])


@rule
def remove_repairs(game: State) -> None:
    """With two players left, every repair in the deck and the discards leaves the game."""
    game.two_left = True
    old, from_deck = scratch(CardList), scratch(CardSet)
    size, game.deck_size = game.deck_size, 0
    for index in range(size):
        if game.kind[game.piles[index]] == Card.REPAIR:
            insert(from_deck.words, game.piles[index])
        else:
            to_deck(game, game.piles[index])
    for card in members(from_deck.words):  # not in the deck's order, which is a secret
        _remove_from_game(game, card)
    for index in range(_lift_discards(game, old)):
        to_discards(game, old.cards[index])


@rule
def _remove_from_game(game: State, card: int) -> None:
    game.removed |= 1 << (card - game.first[Card.REPAIR])
    announce_card(game, EventKind.REMOVE, NOBODY, card)
