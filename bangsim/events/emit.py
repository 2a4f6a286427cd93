"""`emit`: everything that happens is counted, remembered and logged here."""

from bangsim.cards import CARDS, Card, Effect
from bangsim.counting import count_event
from bangsim.facts import Fact, Taking
from bangsim.state import State
from simcore.log import EVERYBODY, new_event
from simcore.native import NOBODY, Array, rule


@rule
def emit(
    game: State, fact: int, seat: int, other: int, subject: int, amount: int, witnesses: int
) -> None:
    count_event(game, fact, seat, other, subject, amount)
    _remember(game, fact, seat, other, subject, amount)
    if game.log:
        _log(game, fact, seat, other, subject, amount, witnesses)


@rule
def tell(game: State, fact: int, seat: int, other: int, subject: int, amount: int) -> None:
    """Emit what everybody sees."""
    emit(game, fact, seat, other, subject, amount, EVERYBODY)


@rule
def tell_card(game: State, fact: int, seat: int, card: int) -> None:
    tell(game, fact, seat, NOBODY, card, 0)


@rule
def tell_of(game: State, fact: int, seat: int) -> None:
    tell(game, fact, seat, NOBODY, NOBODY, 0)


@rule
def tell_ability(game: State, seat: int) -> None:
    tell(game, Fact.ABILITY, seat, NOBODY, game.seats[seat].ability, 0)


@rule
def _log(
    game: State, fact: int, seat: int, other: int, subject: int, amount: int, witnesses: int
) -> None:
    about_card = fact < Fact.ROLE and subject != NOBODY
    event = new_event(game.log)
    event.kind = fact
    event.seat = seat
    event.other = other
    event.witnesses = witnesses
    event.subject = game.kind[subject] if about_card else subject
    event.detail = game.face[subject] if about_card else NOBODY
    event.amount = amount


@rule
def _remember(game: State, fact: int, seat: int, other: int, card: int, amount: int) -> None:
    """Keep count of who chose to harm and to help whom."""
    if other in (NOBODY, seat):
        return
    match fact:
        case Fact.PLAY | Fact.USE:
            effect = CARDS[amount].effect
            if effect in (Effect.ATTACK, Effect.DUEL):
                _add_one(game.seats[seat].harmed, other)
            elif effect == Effect.HEAL:
                _add_one(game.seats[seat].helped, other)
        case Fact.LAY:
            _add_one(game.seats[seat].harmed, other)
        case Fact.RESCUE:
            _add_one(game.seats[seat].helped, other)
        case Fact.TAKE | Fact.DESTROY if amount & Taking.AIMED:
            # Taking a jail frees a player, and taking a nuke tells nothing.
            if amount & Taking.HAND or game.kind[card] not in (Card.JAIL, Card.NUKE):
                _add_one(game.seats[seat].harmed, other)
            elif game.kind[card] == Card.JAIL:
                _add_one(game.seats[seat].helped, other)


@rule
def _add_one(counts: Array[int], seat: int) -> None:
    counts[seat] = min(counts[seat] + 1, 255)
