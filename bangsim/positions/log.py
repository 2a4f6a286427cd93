"""An event of the log as plain data."""

from bangsim.content.catalog import Catalog
from bangsim.content.characters import Role
from bangsim.events.kinds import ABOUT_A_CARD, ABOUT_A_CHARACTER, ABOUT_A_ROLE, EventKind, Taking
from bangsim.options import Options
from bangsim.positions.dump import outcome_id, plain_card
from bangsim.state import State
from simcore.game import Plain
from simcore.log import Event
from simcore.native import NOBODY, bits, has

SECRET_KEYS = ("card", "role")
_COUNTED = (
    EventKind.CHARACTER,
    EventKind.BECOME,
    EventKind.ROUND,
    EventKind.RESHUFFLE,
    EventKind.HURT,
    EventKind.HEAL,
)


def read_event(options: Options, game: State, event: Event) -> Plain:
    kind = EventKind(event.kind)
    plain: Plain = {"event": kind.id}
    if event.seat != NOBODY:
        plain["seat"] = event.seat
    if event.other != NOBODY:
        plain["other"] = event.other
    return plain | _subject(options.catalog, kind, event) | _amount(options.catalog, kind, event)


def _subject(catalog: Catalog, kind: EventKind, event: Event) -> Plain:
    if has(ABOUT_A_CARD, kind):
        return {"card": plain_card(catalog, event.subject, event.detail)}
    if has(ABOUT_A_ROLE, kind):
        return {"role": None if event.subject == NOBODY else Role(event.subject).id}
    if has(ABOUT_A_CHARACTER, kind):
        return {"character": catalog.characters[event.subject].id}
    if kind in (EventKind.EVENT, EventKind.INVOKE):
        return {"name": catalog.events[event.subject].id}
    if kind == EventKind.END:
        return {"outcome": outcome_id(event.subject), "winners": bits(event.amount)}
    return {}


def _amount(catalog: Catalog, kind: EventKind, event: Event) -> Plain:
    if kind in _COUNTED or (kind in (EventKind.ABILITY, EventKind.INVOKE) and event.amount):
        return {"amount": event.amount}
    if kind == EventKind.PLAY and event.amount != event.subject:
        return {"as": catalog.cards[event.amount].id}
    if kind in (EventKind.TAKE, EventKind.DESTROY):
        return {"from": "hand" if event.amount & Taking.HAND else "table"}
    return {}
