"""The form of a position as users write it. `load.py` checks that it is a possible table."""

from typing import Annotated, Any, NamedTuple

from pydantic import BeforeValidator, PlainValidator, ValidationInfo

from bangsim.content.ability_types import MAX_USES
from bangsim.content.cards import Card
from bangsim.content.characters import MAX_LIFE
from bangsim.content.faces import FACE_NAMES, face_name
from bangsim.options import MAX_BONUS, CardId, CharacterId, EventCounts, EventId, RoleId, catalog_in
from bangsim.state import Phase
from simcore.inputs.errors import InputError, known_id
from simcore.inputs.schema import PositionSchema, Schema, Switch, one_of, whole
from simcore.state import MAX_SEATS


class NamedCard(NamedTuple):
    id: str
    title: int
    kind: Card
    face: int | None


def _named_card(given: Any, info: ValidationInfo) -> NamedCard:
    name, colon, face = given.partition(":") if isinstance(given, str) else (given, "", "")
    catalog = catalog_in(info)
    id = known_id("card", name, catalog.card_words.ids, catalog.card_words.aliases)
    number = FACE_NAMES.index(face_name(face)) if colon else None
    return NamedCard(id, catalog.title(id), catalog.card(id).model, number)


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
    bangs: Annotated[int, whole(0, 100)] = 0
    haro_used: Switch = False
    uses: dict[str, Annotated[int, whole(0, MAX_USES)]] = {}
