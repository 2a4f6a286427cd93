"""What a seat can know. Agents, observations, pictures and `resample` get only this."""

from bangsim.cards import MAX_CARDS
from bangsim.cast import Reveal, Role
from bangsim.state import PUBLIC, STACK_SIZE, WORDS, State, Zone
from bangsim.zones import knows
from simcore.log import EVERYBODY
from simcore.native import (
    NOBODY,
    Entry,
    address_of,
    copy_bytes,
    has,
    members,
    offset_of,
    rule,
    wipe,
)
from simcore.table import MAX_SEATS, blank_core

STATE_SIZE = offset_of(State, "log")


@rule
def _team(role: int) -> int:
    return Role.COLONY if role == Role.ZEON else role


@rule
def seats_knowing_role(game: State, seat: int) -> int:
    if seat == game.colony or not has(game.living, seat) or game.rules.reveal == Reveal.ALL:
        return EVERYBODY
    seats, role = 1 << seat, game.core.roles[seat]
    if game.rules.reveal == Reveal.TEAM and role != Role.CIMA:  # each Cima plays alone
        for other in range(game.core.seats):
            seats |= int(_team(game.core.roles[other]) == _team(role)) << other
    return seats


@Entry
def view(game: State, seat: int, out: State) -> None:
    copy_bytes(address_of(out), address_of(game), STATE_SIZE)
    blank_core(out.core, seat)
    wipe(out.event_stream)
    for other in range(MAX_SEATS):
        if other != seat:
            _blank_zone(game, seat, out.seats[other].hand)
            wipe(out.known[other])
            if not has(seats_knowing_role(game, other), seat):
                out.core.roles[other] = NOBODY
    _blank_zone(game, seat, out.offer)
    _blank_deck(game, seat, out)
    _blank_pending(out)


@rule
def _blank_zone(game: State, seat: int, zone: Zone) -> None:
    left = 0
    for word in range(WORDS):
        zone.words[word] &= game.known[seat].words[word] | game.known[PUBLIC].words[word]
        left |= zone.words[word]
    zone.kinds = 0
    if left:
        for card in members(zone.words):
            zone.kinds |= 1 << game.kind[card]


@rule
def _blank_deck(game: State, seat: int, out: State) -> None:
    """The gap between the piles goes too. Only the top card can be known, to `garahau`."""
    for index in range(MAX_CARDS - game.discard_size):
        out.piles[index] = NOBODY
    if game.deck_size and knows(game, seat, game.piles[game.deck_size - 1]):
        out.piles[game.deck_size - 1] = game.piles[game.deck_size - 1]


@rule
def _blank_pending(out: State) -> None:
    """Spent frames would tell who was asked before."""
    if out.core.decider == NOBODY:
        wipe(out.pending)
    for depth in range(out.pending.depth, STACK_SIZE):
        wipe(out.pending.stack[depth])
