"""Guessing hidden hands. A hand is what its owner did not play, so it is no fair sample."""

from bangsim.content.cards import CARDS, Border, Card, Effect
from bangsim.rules.zones import lift, put
from bangsim.state import CardSet, State
from simcore.native import F64, NOBODY, Entry, bits, constants, contains, members, rule, scratch
from simcore.streams import Stream, below, uniform

# The odds that an unseen card is in a hand and not in the deck, against those of a BANG!.
# They are rounded from the network's games against itself.
_ODDS_BY_EFFECT: dict[int, float] = {
    Effect.DODGE: 1.6,
    Effect.HEAL: 1.7,
    Effect.RESCUE: 1.4,
    Effect.NUKE: 1.5,
    Effect.MINE: 0.7,
    Effect.POINT_BLANK: 0.7,
    Effect.COVER: 0.5,
    Effect.FARTHER: 0.4,
    Effect.NEARER: 0.5,
    Effect.JAIL: 0.4,
    Effect.TAKE: 0.4,
    Effect.DESTROY: 0.4,
    Effect.SHARE: 0.3,
    Effect.DRAW: 0.03,
}
_ODDS_IF_GREEN = 0.25
_ODDS = constants(
    F64,
    (
        _ODDS_IF_GREEN if row.border == Border.GREEN else _ODDS_BY_EFFECT.get(row.effect, 1.0)
        for row in (CARDS[kind] for kind in Card)
    ),
)
_OFFERS = 4  # for each card; the odds above were fitted with this many


@Entry
def guess_hands(view: State, table: State, stream: Stream) -> None:
    """`table` is a fair deal for the view. Its hands trade with the deck, by Metropolis's rule."""
    dealt = scratch(CardSet)
    for seat in bits(view.alive if table.deck_size else 0):
        if _has_played(view, seat):
            dealt.words = table.seats[seat].hand.words
            for card in members(dealt.words):
                is_bound = view.two_left and view.kind[card] == Card.REPAIR  # the deck has none
                if not (is_bound or contains(view.seats[seat].hand.words, card)):
                    _trade(view, table, seat, card, stream)


@rule
def _has_played(view: State, seat: int) -> bool:
    seats = view.core.seats
    return view.round > 1 or (seat - view.colony) % seats < (view.turn - view.colony) % seats


@rule
def _trade(view: State, table: State, seat: int, card: int, stream: Stream) -> None:
    hand = table.seats[seat].hand
    lift(table, hand, card)
    for _ in range(_OFFERS):
        place = below(stream, table.deck_size)
        offered = table.piles[place]
        is_taken = uniform(stream) * _ODDS[table.kind[card]] < _ODDS[table.kind[offered]]
        if is_taken and view.piles[place] == NOBODY:
            card, table.piles[place] = offered, card
    put(table, hand, card)
