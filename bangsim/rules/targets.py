"""Whom a card can be aimed at. This needs only a view, so agents use it too."""

from bangsim.content.ability_types import Number
from bangsim.content.cards import CARDS, Aim, Border, Card, CardRow, Effect
from bangsim.events.kinds import Taking
from bangsim.rows import change_of, row_of_title, title_of
from bangsim.rules.distance import range_of, within
from bangsim.rules.suits import immune_to
from bangsim.rules.zones import has_laid
from bangsim.state import State
from simcore.native import bits, rule
from simcore.state import MAX_SEATS


@rule
def seats_with_cards(game: State, zones: int) -> int:
    """The living seats that have a card in some of `zones`, which are `Taking` bits."""
    seats = 0
    for seat in range(MAX_SEATS):  # a fixed count costs less than a mispredicted end
        seats |= int(zones_with_cards(game, seat) & zones != 0) << seat
    return seats & game.alive


@rule
def zones_with_cards(game: State, seat: int) -> int:
    player = game.seats[seat]
    return Taking.HAND * (player.hand.size > 0) + Taking.TABLE * (player.table.size > 0)


@rule
def bang_limit(game: State, seat: int) -> int:
    return max(0, 1 + change_of(game, seat, Number.BANGS))


@rule
def under_bang_limit(game: State, seat: int) -> bool:
    return game.bangs <= change_of(game, seat, Number.BANGS)


@rule
def _reached(game: State, user: int, row: CardRow) -> int:
    if row.model == Card.BANG and not under_bang_limit(game, user):
        return within(game, user, 1) if has_laid(game, user, Card.POINT_BLANK) else 0
    match row.aim:
        case Aim.ADJACENT:
            return within(game, user, 1)
        case Aim.IN_RANGE:
            return within(game, user, range_of(game, user))
    return game.alive


@rule
def targets_of(game: State, user: int, title: int) -> int:
    """The seats that a card of this title can act on, leaving aside `master_asia`'s immunity."""
    row = row_of_title(game, title)
    seats, himself = _reached(game, user, row), 1 << user
    match row.effect:
        case Effect.ATTACK if game.rules.self_attack:
            return seats
        case Effect.HEAL:
            return seats
        case Effect.TAKE | Effect.MINE:
            seats &= seats_with_cards(game, Taking.HAND | Taking.TABLE)
        case Effect.DESTROY:
            seats &= seats_with_cards(game, Taking.HAND | Taking.TABLE)
            if game.seats[user].table.kinds & ~(1 << row.model):  # no card is its own target
                return seats
        case Effect.JAIL:
            seats &= ~(1 << game.colony)
            for seat in bits(seats):
                seats ^= int(has_laid(game, seat, Card.JAIL)) << seat
    return seats & ~himself


@rule
def may_attack_himself(game: State, user: int, kind: int) -> bool:
    """If so, a printed card has a target, and nobody's distance need be worked out."""
    if CARDS[kind].effect != Effect.ATTACK or not game.rules.self_attack:
        return False
    return kind != Card.BANG or under_bang_limit(game, user)


@rule
def played_as(game: State, card: int) -> int:
    """The title of a hand card in the play step, where a `missed` stands in for a `bang`."""
    return Card.BANG if game.kind[card] == Card.MISSED else title_of(game, card)


@rule
def finds_somebody(game: State, user: int, card: int, title: int) -> bool:
    """Whether a card, played as this title, has somebody to act on or needs nobody."""
    if not row_of_title(game, title).needs_somebody:
        return True
    return targets_of(game, user, title) & ~immune_to(game, user, card) != 0


@rule
def can_pay_and_aim(game: State, user: int, card: int) -> bool:
    """For a hand card in the play step. A green one is only laid there."""
    title = played_as(game, card)
    row = row_of_title(game, title)
    if row.costs and game.seats[user].hand.size < 2:
        return False
    return row.border == Border.GREEN or finds_somebody(game, user, card, title)
