"""The form of a position as users write it. `template.py` checks that it is a possible table."""

from typing import Annotated, Any, NamedTuple

from pydantic import BeforeValidator, PlainValidator

from bangsim.content.cards import CARD_SPECS, Card, title_named
from bangsim.content.faces import FACE_NAMES, face_name
from bangsim.options import (
    CARD,
    MAX_BONUS,
    MAX_LIFE,
    CardId,
    CharacterId,
    EventCounts,
    EventId,
    RoleId,
)
from bangsim.state import Phase
from simcore.inputs.errors import InputError, known_id
from simcore.inputs.schema import PositionSchema, Schema, Switch, one_of, whole
from simcore.state import MAX_SEATS


class NamedCard(NamedTuple):
    title: int
    face: int | None

    @property
    def id(self) -> str:
        return CARD_SPECS[self.title].id

    @property
    def kind(self) -> Card:
        return CARD_SPECS[self.title].model


def _named_card(given: Any) -> NamedCard:
    name, colon, face = given.partition(":") if isinstance(given, str) else (given, "", "")
    title = title_named(known_id(CARD[0], name, *CARD[1:]))
    return NamedCard(title, FACE_NAMES.index(face_name(face)) if colon else None)


def _no_gaps(given: Any) -> Any:
    if isinstance(given, list) and None in given:
        raise InputError("it has hidden cards, so it is one seat's view and not a whole table")
    return given


OneCard = Annotated[Any, PlainValidator(_named_card)]
Cards = Annotated[list[OneCard], BeforeValidator(_no_gaps)]
SeatNumber = Annotated[int, whole(0, MAX_SEATS - 1)]
Count = Annotated[int, whole(0, 255)]


class SeatPosition(Schema):
    role: RoleId | None = None
    character: CharacterId | None = None
    ability: CharacterId | None = None
    life: Annotated[int, whole(0, MAX_LIFE + MAX_BONUS)] | None = None
    max_life: Annotated[int, whole(1, MAX_LIFE + MAX_BONUS)] | None = None
    hand: Cards = []
    table: Cards = []
    charging: list[CardId] = []
    seen: list[tuple[OneCard, list[SeatNumber]]] = []
    harmed: list[Count] = []
    helped: list[Count] = []


class Position(PositionSchema):
    seats: list[SeatPosition] | None = None
    turn: SeatNumber | None = None
    phase: Annotated[str, one_of("phase", Phase.ids())] = "start"
    deck: Cards = []
    discard: Cards = []
    removed: Cards = []
    top_seen_by: list[SeatNumber] = []
    event: EventId | None = None
    events_left: EventCounts | None = None
    held: list[CharacterId] = []
    round: Count = 1
    bangs: Annotated[int, whole(0, 2)] = 0
    haro_used: Switch = False
