"""Whom a card can be aimed at. This needs only a view, so agents use it too."""

from bangsim.content.cards import CARDS, Aim, Card, Effect
from bangsim.content.characters import Character, EventCard
from bangsim.events.kinds import Taking
from bangsim.rules.distance import range_of, within
from bangsim.rules.taking import seats_with_cards
from bangsim.rules.zones import has_laid
from bangsim.state import State
from simcore.native import bits, rule


@rule
def under_bang_limit(game: State, seat: int) -> bool:
    limit = 2 if game.event == EventCard.FIERCE_BATTLE else 1
    return game.bangs < limit or game.seats[seat].ability == Character.BETE


@rule
def _reached(game: State, user: int, kind: int) -> int:
    if kind == Card.BANG and not under_bang_limit(game, user):
        return within(game, user, 1) if has_laid(game, user, Card.POINT_BLANK) else 0
    match CARDS[kind].aim:
        case Aim.ADJACENT:
            return within(game, user, 1)
        case Aim.IN_RANGE:
            return within(game, user, range_of(game, user))
    return game.alive


@rule
def targets_of(game: State, user: int, kind: int) -> int:
    """The seats that a card of this kind can act on, leaving aside `master_asia`'s immunity."""
    seats, himself = _reached(game, user, kind), 1 << user
    match CARDS[kind].effect:
        case Effect.ATTACK if game.rules.self_attack:
            return seats
        case Effect.HEAL:
            return seats
        case Effect.TAKE | Effect.MINE:
            seats &= seats_with_cards(game, Taking.HAND | Taking.TABLE)
        case Effect.DESTROY:
            seats &= seats_with_cards(game, Taking.HAND | Taking.TABLE)
            if game.seats[user].table.kinds & ~(1 << kind):  # no card is its own target
                return seats
        case Effect.JAIL:
            seats &= ~(1 << game.colony)
            for seat in bits(seats):
                seats ^= int(has_laid(game, seat, Card.JAIL)) << seat
    return seats & ~himself
