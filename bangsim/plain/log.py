"""An event of the log as plain data."""

from bangsim.cards import Card
from bangsim.cast import Character, EventCard, Role
from bangsim.facts import Fact, Taking
from bangsim.position import card_text, outcome_id
from bangsim.state import State
from simcore.game import Plain
from simcore.log import Event
from simcore.native import NOBODY, bits

SECRET_KEYS = ("card", "role")
_COUNTED = (Fact.CHARACTER, Fact.BECOME, Fact.ROUND, Fact.RESHUFFLE, Fact.HURT, Fact.HEAL)


def read_event(game: State, event: Event) -> Plain:
    fact = Fact(event.kind)
    plain: Plain = {"event": fact.id}
    if event.seat != NOBODY:
        plain["seat"] = event.seat
    if event.other != NOBODY:
        plain["other"] = event.other
    return plain | _subject(fact, event) | _amount(fact, event)


def _subject(fact: Fact, event: Event) -> Plain:
    if fact < Fact.ROLE:
        return {"card": card_text(event.subject, event.detail)}
    if fact < Fact.CHARACTER:
        return {"role": None if event.subject == NOBODY else Role(event.subject).id}
    if fact < Fact.EVENT:
        return {"character": Character(event.subject).id}
    if fact == Fact.EVENT:
        return {"name": EventCard(event.subject).id}
    if fact == Fact.END:
        return {"outcome": outcome_id(event.subject), "winners": bits(event.amount)}
    return {}


def _amount(fact: Fact, event: Event) -> Plain:
    if fact in _COUNTED:
        return {"amount": event.amount}
    if fact == Fact.PLAY and event.amount != event.subject:
        return {"as": Card(event.amount).id}
    if fact in (Fact.TAKE, Fact.DESTROY):
        return {"from": "hand" if event.amount & Taking.HAND else "table"}
    return {}
