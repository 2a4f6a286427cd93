"""Filling the blanks of a view at random, to make a whole table that the seat cannot tell apart."""

from bangsim.content.cards import Card
from bangsim.observe.view import STATE_SIZE
from bangsim.rules.deal import deal_roles
from bangsim.rules.piles import CardList, discard_at
from bangsim.rules.zones import put
from bangsim.state import WORDS, CardSet, State, Zone
from simcore.native import (
    NOBODY,
    Entry,
    address_of,
    bits,
    contains,
    copy_bytes,
    count,
    insert,
    rule,
    scratch,
)
from simcore.streams import Purpose, Stream, open_stream, shuffle


@Entry
def resample(view: State, key: int, out: State) -> None:
    """Roles that the caller has written into the view are kept, so that he can infer them."""
    copy_bytes(address_of(out), address_of(view), STATE_SIZE)
    stream = scratch(Stream)
    open_stream(stream, key, Purpose.RESAMPLE)
    open_stream(out.core.stream, key, Purpose.PLAY)
    open_stream(out.event_stream, key, Purpose.EVENTS)
    deal_roles(out, stream)
    _deal_unseen_cards(out, stream)


@rule
def find_placed_cards(view: State, placed: CardSet) -> None:
    """Add every card whose place the view shows."""
    for word in range(WORDS):
        placed.words[word] |= view.offer.words[word]
        for seat in range(view.core.seats):
            player = view.seats[seat]
            placed.words[word] |= player.hand.words[word] | player.table.words[word]
    for copy in bits(view.removed):
        insert(placed.words, view.first[Card.REPAIR] + copy)
    for index in range(view.discard_size):
        insert(placed.words, discard_at(view, index))
    if view.deck_size and view.piles[view.deck_size - 1] != NOBODY:
        insert(placed.words, view.piles[view.deck_size - 1])


@rule
def _deal_unseen_cards(game: State, stream: Stream) -> None:
    placed, unseen, size = scratch(CardSet), scratch(CardList), 0
    find_placed_cards(game, placed)
    for card in range(game.num_cards):
        if not contains(placed.words, card) and not _must_be_held(game, card):
            unseen.cards[size] = card
            size += 1
    shuffle(stream, unseen.cards, size)
    for index in range(game.deck_size):
        if game.piles[index] == NOBODY:
            size -= 1
            game.piles[index] = unseen.cards[size]
    for card in range(game.first[Card.REPAIR], game.first[Card.REPAIR + 1]):
        if not contains(placed.words, card) and _must_be_held(game, card):
            unseen.cards[size] = card
            size += 1
    if game.two_left:
        shuffle(stream, unseen.cards, size)
    size = _fill(game, game.offer, unseen, size)
    for seat in range(game.core.seats):
        size = _fill(game, game.seats[seat].hand, unseen, size)


@rule
def _must_be_held(game: State, card: int) -> bool:
    return game.two_left and game.kind[card] == Card.REPAIR


@rule
def _fill(game: State, zone: Zone, unseen: CardList, size: int) -> int:
    """Deal from the end of the list until the zone is full; the list's new size."""
    wanted, zone.size = zone.size, 0
    for word in range(WORDS):
        zone.size += count(zone.words[word])
    while zone.size < wanted:
        size -= 1
        put(game, zone, unseen.cards[size])
    return size
