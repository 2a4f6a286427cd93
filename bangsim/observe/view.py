"""What a seat can know. Agents, observations, pictures and `resample` get only this."""

from bangsim.content.cards import MAX_CARDS
from bangsim.rules.roles import roles_known_to
from bangsim.rules.zones import knows
from bangsim.state import PUBLIC, WORDS, CardSet, Designs, Pending, State, Zone
from simcore.native import (
    I64,
    NOBODY,
    U8,
    Entry,
    Word,
    address_of,
    at,
    bits,
    constants,
    copy_bytes,
    members,
    offset_of,
    rarely,
    rule,
    scratch,
    size_of,
    wipe,
)
from simcore.state import MAX_SEATS, blank_core

STATE_SIZE = offset_of(State, "log")
_BEFORE_STACK = offset_of(State, "pending") + offset_of(Pending, "stack")
_DESIGNS_SIZE = size_of(Designs)
_COVER = constants(U8, [NOBODY] * MAX_CARDS + [0] * MAX_CARDS)
"""Shifted by the number of discards, it hides the rest of `piles`."""
_UNKNOWN_ROLES = constants(
    I64,
    (sum(NOBODY << 8 * seat for seat in bits(~known & 0xFF)) for known in range(1 << MAX_SEATS)),
)
"""By the seats whose role is known: `core.roles` as one word, with NOBODY for the others."""


@Entry
def view(game: State, seat: int, out: State) -> None:
    copy_bytes(address_of(out), address_of(game), _BEFORE_STACK)
    if rarely(game.rules.has_designs):
        copy_bytes(address_of(out.designs), address_of(game.designs), _DESIGNS_SIZE)
    blank_core(out.core, seat)
    wipe(out.event_stream)
    known = scratch(CardSet)
    for word in range(WORDS):
        known.words[word] = game.known[seat].words[word] | game.known[PUBLIC].words[word]
    partly_known = 0
    for other in range(MAX_SEATS):  # a fixed count and no branches: this runs at every decision
        hand = game.seats[other].hand
        partly_known |= int(_blank_zone(known, hand, out.seats[other].hand)) << other
    at(Word, address_of(out.core.roles)).value |= _UNKNOWN_ROLES[roles_known_to(game, seat) & 0xFF]
    wipe(out.known)
    for other in bits(partly_known & ~(1 << seat)):
        _note_kinds(game, out.seats[other].hand)
    out.seats[seat].hand = game.seats[seat].hand
    out.known[seat], out.known[PUBLIC] = game.known[seat], game.known[PUBLIC]
    if _blank_zone(known, game.offer, out.offer):
        _note_kinds(game, out.offer)
    _blank_deck(game, seat, out)
    _blank_pending(game, seat, out)


@rule
def _blank_zone(known: CardSet, zone: Zone, out: Zone) -> bool:
    """Whether any card is left."""
    left = out.kinds = 0
    for word in range(WORDS):
        out.words[word] = zone.words[word] & known.words[word]
        left |= zone.words[word] & known.words[word]
    return left != 0


@rule
def _note_kinds(game: State, zone: Zone) -> None:
    for card in members(zone.words):
        zone.kinds |= 1 << game.kind[card]


@rule
def _blank_deck(game: State, seat: int, out: State) -> None:
    """The gap between the piles goes too. Only the top card can be known, to `garahau`."""
    for index in range(MAX_CARDS):
        out.piles[index] = game.piles[index] | _COVER[game.discard_size + index]
    if game.deck_size and knows(game, seat, game.piles[game.deck_size - 1]):
        out.piles[game.deck_size - 1] = game.piles[game.deck_size - 1]


@rule
def _blank_pending(game: State, seat: int, out: State) -> None:
    """Spent frames would tell who was asked before."""
    if game.core.decider == seat:
        wipe(out.pending.stack)
        for depth in range(game.pending.depth):
            out.pending.stack[depth] = game.pending.stack[depth]
    else:
        wipe(out.pending)
