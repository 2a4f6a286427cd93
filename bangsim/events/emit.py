"""`emit`: everything that happens is counted, remembered and logged here."""

from bangsim.content.ability_types import Deed
from bangsim.content.cards import Card, Effect
from bangsim.events.counting import count_event
from bangsim.events.kinds import ABOUT_A_CARD, EventKind, Taking
from bangsim.rows import event_rows, kept_rows, own_rows, row_of_title, title_of
from bangsim.state import State
from simcore.log import EVERYBODY, new_event
from simcore.native import NOBODY, Array, count, has, rarely, rule


@rule
def emit(
    game: State, event_kind: int, seat: int, other: int, subject: int, amount: int, witnesses: int
) -> None:
    count_event(game, event_kind, seat, other, subject, amount)
    _remember(game, event_kind, seat, other, subject, amount)
    if rarely(game.log):
        _log(game, event_kind, seat, other, subject, amount, witnesses)


@rule
def announce(
    game: State, event_kind: int, seat: int, other: int, subject: int, amount: int
) -> None:
    """Emit what everybody sees."""
    emit(game, event_kind, seat, other, subject, amount, EVERYBODY)


@rule
def announce_card(game: State, event_kind: int, seat: int, card: int) -> None:
    announce(game, event_kind, seat, NOBODY, card, 0)


@rule
def announce_seat(game: State, event_kind: int, seat: int) -> None:
    announce(game, event_kind, seat, NOBODY, NOBODY, 0)


@rule
def announce_ability(game: State, seat: int) -> None:
    announce(game, EventKind.ABILITY, seat, NOBODY, game.seats[seat].ability, 0)


@rule
def announce_row(game: State, seat: int, number: int) -> None:
    """That a row of a player's ability or of the event is used or set off."""
    ability, earlier = game.seats[seat].ability, (2 << number) - 1
    if rarely(has(event_rows(game), number)):
        announce(
            game, EventKind.INVOKE, seat, NOBODY, game.event, count(event_rows(game) & earlier)
        )
    else:
        if rarely(has(kept_rows(game, seat), number)):
            ability = game.seats[seat].character
        place = count(own_rows(game, ability) & earlier)
        announce(game, EventKind.ABILITY, seat, NOBODY, ability, place)


@rule
def _log(
    game: State, event_kind: int, seat: int, other: int, subject: int, amount: int, witnesses: int
) -> None:
    about_card = has(ABOUT_A_CARD, event_kind) and subject != NOBODY
    event = new_event(game.log)
    event.kind = event_kind
    event.seat = seat
    event.other = other
    event.witnesses = witnesses
    event.subject = title_of(game, subject) if about_card else subject
    event.detail = game.face[subject] if about_card else NOBODY
    event.amount = amount


@rule
def _remember(game: State, event_kind: int, seat: int, other: int, card: int, amount: int) -> None:
    """Keep count of who chose to harm and to help whom."""
    if other in (NOBODY, seat):
        return
    match event_kind:
        case EventKind.PLAY | EventKind.USE:
            effect = row_of_title(game, amount).effect
            if effect in (Effect.ATTACK, Effect.DUEL):
                _add_one(game.seats[seat].harmed, other)
            elif effect == Effect.HEAL:
                _add_one(game.seats[seat].helped, other)
        case EventKind.LAY:
            _add_one(game.seats[seat].harmed, other)
        case EventKind.AIM if amount == Deed.DAMAGE:
            _add_one(game.seats[seat].harmed, other)
        case EventKind.AIM if amount in (Deed.DRAW, Deed.HEAL):
            _add_one(game.seats[seat].helped, other)
        case EventKind.RESCUE:
            _add_one(game.seats[seat].helped, other)
        case EventKind.TAKE | EventKind.DESTROY if amount & Taking.AIMED:
            # Taking a jail frees a player, and taking a nuke shows no side.
            if amount & Taking.HAND or game.kind[card] not in (Card.JAIL, Card.NUKE):
                _add_one(game.seats[seat].harmed, other)
            elif game.kind[card] == Card.JAIL:
                _add_one(game.seats[seat].helped, other)


@rule
def _add_one(counts: Array[int], seat: int) -> None:
    counts[seat] = min(counts[seat] + 1, 255)
