"""The options of a game, and what follows from them."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, PlainValidator, model_validator

from bangsim.content.cards import (
    CARD_IDS,
    CARD_SPECS,
    FACE_TABLES,
    MAX_CARDS,
    MAX_COPIES,
    MAX_LATER_CARDS,
    Card,
    card_named,
    title_named,
)
from bangsim.content.characters import (
    CHARACTER_IDS,
    ROLE_COUNTS,
    Box,
    Reveal,
    Role,
    character_number,
    characters_in,
)
from bangsim.content.event_cards import MAX_EVENT_COPIES, EventCard
from bangsim.content.faces import RANK_NAMES, face_name, rank_name
from bangsim.content.names import CARD_NAMES, CHARACTER_NAMES, EVENT_NAMES, ROLE_NAMES, aliases
from simcore.inputs.errors import InputError, known_id, shown, whole_number
from simcore.inputs.schema import OptionsSchema, Switch, keyed_by, one_of, whole
from simcore.state import MAX_SEATS

MAX_LIFE = 12
MAX_BONUS = 8

CARD = ("card", CARD_IDS, aliases(CARD_NAMES))
ROLE = ("role", Role.ids(), aliases(ROLE_NAMES))
CHARACTER = ("character", CHARACTER_IDS, aliases(CHARACTER_NAMES))
EVENT = ("event", EventCard.ids(), aliases(EVENT_NAMES))
CardId = Annotated[str, one_of(*CARD)]
RoleId = Annotated[str, one_of(*ROLE)]
CharacterId = Annotated[str, one_of(*CHARACTER)]
EventId = Annotated[str, one_of(*EVENT)]
EventCounts = Annotated[dict[str, Annotated[int, whole(0, MAX_EVENT_COPIES)]], keyed_by(*EVENT)]


def _by_seat(given: Any) -> Any:
    """A list by seat, from a dict by seat or by agent name. None or "dealt" leaves a seat open."""
    if isinstance(given, Mapping):
        seats = {_seat_number(key): value for key, value in given.items()}
        if len(seats) < len(given):
            raise InputError("a seat is given twice")
        given = [seats.get(seat) for seat in range(max(seats, default=-1) + 1)]
    if isinstance(given, list | tuple):
        return [None if value in ("dealt", "") else value for value in given]
    return None if isinstance(given, str) and given == "dealt" else given


def _seat_number(key: Any) -> int:
    digits = key.removeprefix("player_") if isinstance(key, str) else ""
    return whole_number("a seat", int(digits) if digits.isdecimal() else key, 0, MAX_SEATS - 1)


def _faces(given: Any) -> str | dict[str, list[str]]:
    if not isinstance(given, Mapping):
        return known_id("table of faces", given, list(FACE_TABLES))
    table = {}
    for card, faces in keyed_by(*CARD).func(given).items():  # type: ignore[call-arg]
        if not isinstance(faces, str | list | tuple):
            raise InputError(f"{card} needs a list of faces, not {shown(faces)}")
        table[card] = [face_name(f) for f in (faces.split() if isinstance(faces, str) else faces)]
        is_approach = card_named(card).model == Card.COLONY_APPROACH
        if is_approach and any(not face.startswith("D") for face in table[card]):
            raise InputError(f"every {card} must be a diamond")
    return table


class Options(OptionsSchema):
    num_players: Annotated[int, whole(4, MAX_SEATS), Field(description="4 to 8")] = 7
    ruleset: Annotated[str, one_of("ruleset", ("basic", "full"))] = Field(
        "basic", description="`basic`: 97 cards and 16 characters. `full`: the next three all on"
    )
    advanced_cards: Switch | None = Field(None, description="the 24 advanced cards")
    guest_characters: Switch | None = Field(None, description="the 18 guest characters")
    events: Switch | None = Field(None, description="the event deck")
    faces: Annotated[Any, PlainValidator(_faces)] = Field(
        "one_eighth", description="`one_eighth`, `even`, or card id to the faces of its copies"
    )
    shuffle_faces: Switch = Field(False, description="deal the faces to the cards anew each game")
    nuke_ranks: list[Annotated[str, BeforeValidator(rank_name)]] = Field(
        list(RANK_NAMES[1:9]), description="the spade ranks that set the nuke off; may be empty"
    )
    nuke_damage: Annotated[int, whole(0, 20), Field(description="life lost, 0 to 20")] = 3
    all_jails: Switch = Field(False, description="3 jails also with 4 and 5 players")
    point_blank_is_gun: Switch = Field(False, description="it takes the gun slot, with range 1")
    self_attack: Switch = Field(True, description="a player may attack himself")
    colony_bonus: Annotated[int, whole(0, MAX_BONUS)] = Field(
        1, description="the Colony's extra life, 0 to 8"
    )
    bounty: Annotated[int, whole(0, 20)] = Field(
        3, description="cards for killing a Federation player, 0 to 20"
    )
    roles: Annotated[list[RoleId | None] | None, BeforeValidator(_by_seat)] = Field(
        None, description="a list or dict by seat; a seat left out, None or `dealt` is dealt one"
    )
    characters: Annotated[list[CharacterId | None] | None, BeforeValidator(_by_seat)] = Field(
        None, description="likewise; `none` has 4 life and no ability"
    )
    role_counts: Annotated[dict[str, Annotated[int, whole(0, MAX_SEATS)]], keyed_by(*ROLE)] = Field(
        {}, description="role to number: one Colony, and at least one enemy of his"
    )
    character_pool: list[CharacterId] | None = Field(
        None, description="what is dealt; with `none` in it, `none` fills the seats left over"
    )
    reveal_roles: Annotated[str, one_of("value", Reveal.ids())] = Field(
        "none", description="`team`: teammates know each other. `all`: no secret roles"
    )
    card_counts: Annotated[dict[str, Annotated[int, whole(0, MAX_COPIES)]], keyed_by(*CARD)] = (
        Field({}, description="card id to copies: at most 60 of one, and 160 in all")
    )
    event_counts: EventCounts = Field({}, description="event id to copies, 0 to 10")
    character_life: Annotated[
        dict[str, Annotated[int, whole(1, MAX_LIFE)]], keyed_by(*CHARACTER)
    ] = Field({}, description="character id to life, 1 to 12")
    max_decisions: Annotated[int, whole(1, 10**9)] = Field(
        10_000, description="past it the game is truncated, and nobody wins"
    )
    table_talk: Switch = Field(False, description="the deciding seat may speak, and all hear it")

    def plain(self) -> dict[str, Any]:
        """Talk is named only where it is on, so that results stored without it still match."""
        return self.model_dump(mode="json", exclude=None if self.table_talk else {"table_talk"})

    @model_validator(mode="after")
    def _fit_together(self) -> Self:
        for name, by_seat in (("roles", self.roles), ("characters", self.characters)):
            if by_seat and len(by_seat) > self.num_players:
                raise InputError(
                    f"{name} names {len(by_seat)} seats, of {self.num_players} players"
                )
        self._check_deck()
        return self

    def _check_deck(self) -> None:
        deck = self.deck
        if not 1 <= (size := sum(deck.values())) <= MAX_CARDS:
            raise InputError(f"card_counts makes a deck of {size} cards; allowed: 1 to {MAX_CARDS}")
        specs = [CARD_SPECS[title] for title in Counter(deck).elements()]
        [(model, copies)] = Counter(spec.model for spec in specs).most_common(1)
        if copies > MAX_COPIES:
            raise InputError(
                f"card_counts makes {copies} of {model.id} and cards like it; "
                f"allowed: up to {MAX_COPIES}"
            )
        if (later := len({spec.id for spec in specs if not spec.printed})) > MAX_LATER_CARDS:
            raise InputError(
                f"card_counts has {later} cards that are not in the printed game; "
                f"allowed: up to {MAX_LATER_CARDS}"
            )
        for id, faces in self.faces.items() if isinstance(self.faces, dict) else ():
            copies, printed = deck[title_named(id)], card_named(id).copies
            if len(faces) not in (copies, printed):
                raise InputError(
                    f"faces lists {len(faces)} for {id}, which has {copies or printed} copies"
                )

    def idle(self, from_position: bool) -> Iterator[str]:
        cards = {CARD_SPECS[title].model for title, copies in self.deck.items() if copies}
        no_nuke = Card.NUKE not in cards, "the deck has no nuke"
        reasons = {
            "event_counts": (not self.with_events, "there are no events; set events or ruleset"),
            "guest_characters": (self.character_pool is not None, "character_pool is given"),
            "nuke_ranks": no_nuke,
            "nuke_damage": no_nuke,
            "point_blank_is_gun": (Card.POINT_BLANK not in cards, "the deck has no point_blank"),
            "all_jails": ("jail" in self.card_counts, "card_counts gives the jails"),
        }
        for name, (is_idle, reason) in reasons.items():
            if is_idle and getattr(self, name) != Options.model_fields[name].default:
                yield f"the option {name} does nothing, since {reason}"
        dealt = {*self.pool, *(character_number(id) for id in self.characters or () if id)}
        for id in () if from_position else self.character_life:
            if character_number(id) not in dealt:
                yield f"the option character_life.{id} does nothing, since {id} is never dealt"

    def _on(self, part: bool | None) -> bool:
        return self.ruleset == "full" if part is None else part

    @property
    def with_events(self) -> bool:
        return self._on(self.events)

    @property
    def deck(self) -> dict[int, int]:
        """The copies of each title."""
        advanced = self._on(self.advanced_cards)
        counts = {
            title: spec.copies * (advanced or not spec.advanced)
            for title, spec in enumerate(CARD_SPECS)
        }
        if not self.all_jails:
            counts[Card.JAIL] = min(self.num_players - 3, counts[Card.JAIL])
        return counts | {title_named(id): copies for id, copies in self.card_counts.items()}

    @property
    def pool(self) -> list[int]:
        if self.character_pool is not None:
            return sorted(set(map(character_number, self.character_pool)))
        guests = characters_in(Box.GUESTS) if self._on(self.guest_characters) else []
        return characters_in(Box.FROM_0083) + guests

    def roles_in_play(self, fixed: list[str | None]) -> list[int]:
        """How many there are of each role, when some seats' roles are `fixed`."""
        named = Counter(role for role in fixed if role)
        counts = (
            dict(zip(Role.ids(), ROLE_COUNTS[self.num_players], strict=True)) | self.role_counts
        )
        only_given = dict.fromkeys(Role.ids(), 0) | {"colony": 1} | self.role_counts
        if sum(only_given.values()) == self.num_players:
            counts = only_given
        elif not self.role_counts and named.total() == self.num_players:
            counts = {role: named[role] for role in Role.ids()}
        if sum(counts.values()) != self.num_players:
            raise InputError(
                f"role_counts gives {counts}, but there are {self.num_players} players"
            )
        if counts["colony"] != 1 or counts["federation"] + counts["cima"] == 0:
            raise InputError(
                f"the roles need one colony and at least one enemy of his, not {counts}"
            )
        for role, seats in named.items():
            if seats > counts[role]:
                raise InputError(
                    f"{seats} seats have the role {role}, but {counts[role]} are in play; "
                    "name every seat's role, or set role_counts"
                )
        return list(counts.values())
