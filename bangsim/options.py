"""The options of a game, and what follows from them."""

import functools
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, Field, PlainValidator, ValidationInfo, model_validator

from bangsim.content.cards import FACE_TABLES, MAX_CARDS, MAX_COPIES, MAX_LATER_CARDS, Card
from bangsim.content.catalog import BUILT_IN, BUILT_IN_ROWS, Catalog
from bangsim.content.characters import (
    CHARACTERS,
    MAX_LIFE,
    ROLE_COUNTS,
    Box,
    Character,
    Reveal,
    Role,
    characters_in,
)
from bangsim.content.event_cards import EVENT_CARDS, MAX_EVENT_COPIES
from bangsim.content.faces import RANK_NAMES, face_names, rank_name
from bangsim.content.names import ROLE_NAMES, aliases
from bangsim.designs import Designs, NewCards, NewCharacters, NewEvents, catalog_of
from simcore.inputs.errors import InputError, folded, known_id, shown, whole_number
from simcore.inputs.schema import (
    OptionsSchema,
    Switch,
    by_id,
    keyed_by,
    one_of,
    whole,
    with_folded_keys,
)
from simcore.state import MAX_SEATS

MAX_BONUS = 8
_LATER_OPTIONS = ("table_talk", "new_cards", "new_characters", "new_events")


def catalog_in(info: ValidationInfo) -> Catalog:
    """Options and positions are parsed with their catalog as the context."""
    assert isinstance(info.context, Catalog)
    return info.context


def _card(name: Any, info: ValidationInfo) -> str:
    what, ids, names = catalog_in(info).card_words
    return known_id(what, name, ids, names)


def _character(name: Any, info: ValidationInfo) -> str:
    what, ids, names = catalog_in(info).character_words
    return known_id(what, name, ids, names)


def _event(name: Any, info: ValidationInfo) -> str:
    what, ids, names = catalog_in(info).event_words
    return known_id(what, name, ids, names)


def _by_event(table: Any, info: ValidationInfo) -> Any:
    return by_id(table, *catalog_in(info).event_words) if isinstance(table, Mapping) else table


def _by_card(table: Any, info: ValidationInfo) -> Any:
    return by_id(table, *catalog_in(info).card_words) if isinstance(table, Mapping) else table


def _by_character(table: Any, info: ValidationInfo) -> Any:
    return by_id(table, *catalog_in(info).character_words) if isinstance(table, Mapping) else table


ROLE = ("role", Role.ids(), aliases(ROLE_NAMES))
CardId = Annotated[str, BeforeValidator(_card)]
RoleId = Annotated[str, one_of(*ROLE)]
CharacterId = Annotated[str, BeforeValidator(_character)]
EventId = Annotated[str, BeforeValidator(_event)]
EventCounts = Annotated[
    dict[str, Annotated[int, whole(0, MAX_EVENT_COPIES)]], BeforeValidator(_by_event)
]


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


def _faces(given: Any, info: ValidationInfo) -> str | dict[str, list[str]]:
    if not isinstance(given, Mapping):
        return known_id("table of faces", given, list(FACE_TABLES))
    table = {}
    for card, faces in _by_card(given, info).items():
        if not isinstance(faces, str | list | tuple):
            raise InputError(f"{card} needs a list of faces, not {shown(faces)}")
        table[card] = face_names(faces)
        is_approach = catalog_in(info).card(card).model == Card.COLONY_APPROACH
        if is_approach and any(not face.startswith("D") for face in table[card]):
            raise InputError(f"every {card} must be a diamond")
    return table


class Options(OptionsSchema):
    num_players: Annotated[int, whole(4, MAX_SEATS), Field(description="4 to 8")] = 7
    ruleset: Annotated[str, one_of("ruleset", ("basic", "full"))] = Field(
        "basic",
        description="`basic`: 97 cards and 16 characters. `full` adds the next three options",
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
        None,
        description="fixed roles, as a list or dict by seat. "
        "A seat that is left out, None or `dealt` gets a random one",
    )
    characters: Annotated[list[CharacterId | None] | None, BeforeValidator(_by_seat)] = Field(
        None,
        description="fixed characters, in the same way. `none` has 4 life and no ability",
    )
    role_counts: Annotated[dict[str, Annotated[int, whole(0, MAX_SEATS)]], keyed_by(*ROLE)] = Field(
        {}, description="role to number: one Colony, and at least one enemy of his"
    )
    character_pool: list[CharacterId] | None = Field(
        None,
        description="the characters to deal; `none`, if among them, fills the seats left over",
    )
    reveal_roles: Annotated[str, one_of("value", Reveal.ids())] = Field(
        "none", description="`team`: teammates know each other. `all`: no secret roles"
    )
    card_counts: Annotated[
        dict[str, Annotated[int, whole(0, MAX_COPIES)]], BeforeValidator(_by_card)
    ] = Field({}, description="card id to copies: at most 60 of one, and 160 in all")
    event_counts: EventCounts = Field({}, description="event id to copies, 0 to 10")
    character_life: Annotated[
        dict[str, Annotated[int, whole(1, MAX_LIFE)]], BeforeValidator(_by_character)
    ] = Field({}, description="character id to life, 1 to 12")
    max_decisions: Annotated[int, whole(1, 10**9)] = Field(
        10_000, description="past it the game is truncated, and nobody wins"
    )
    table_talk: Switch = Field(False, description="the deciding seat may speak, and all hear it")
    new_cards: NewCards = Field({}, description="[your own](#your-own-cards-and-characters), by id")
    new_characters: NewCharacters = Field({}, description="likewise")
    new_events: NewEvents = Field({}, description="likewise")

    @classmethod
    def parse(cls, given: Any, what: str, context: Any = None) -> Self:
        keys = Designs.model_fields if isinstance(given, Mapping) else ()
        designs = Designs.parse({key: given[key] for key in keys if key in given}, what)
        return super().parse(given, what, designs.catalog())

    @classmethod
    def with_ids(cls, option: str, table: Mapping[str, Any]) -> Mapping[str, Any]:
        words = {
            "card_counts": BUILT_IN.card_words,
            "faces": BUILT_IN.card_words,
            "character_life": BUILT_IN.character_words,
            "event_counts": BUILT_IN.event_words,
        }.get(option)
        if words is None:
            return super().with_ids(option, table)
        ids = {folded(name): id for name, id in words.aliases.items()}
        changed = {ids.get(key, key): value for key, value in with_folded_keys(table).items()}
        return changed if len(changed) == len(table) else table

    @functools.cached_property
    def catalog(self) -> Catalog:
        return catalog_of(self.new_cards, self.new_characters, self.new_events)

    @property
    def counted(self) -> list[str]:
        return [*(each.label for each in self.catalog.rows[BUILT_IN_ROWS:]), *self.new_cards]

    def plain(self) -> dict[str, Any]:
        """Later options are named only where set, so that results stored without them match."""
        unset = {name for name in _LATER_OPTIONS if not getattr(self, name)}
        return self.model_dump(mode="json", exclude=unset)

    def ids_beyond(self, enum: type) -> list[str]:
        return list(self.new_characters) if enum is Character else []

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
        deck, catalog = self.deck, self.catalog
        cause = "card_counts with new_cards" if self.new_cards else "card_counts"
        if not 1 <= (size := sum(deck.values())) <= MAX_CARDS:
            raise InputError(f"{cause} makes a deck of {size} cards; allowed: 1 to {MAX_CARDS}")
        specs = [catalog.cards[title] for title in Counter(deck).elements()]
        [(model, copies)] = Counter(spec.model for spec in specs).most_common(1)
        if copies > MAX_COPIES:
            raise InputError(
                f"{cause} makes {copies} copies of {model.id} and cards like it; "
                f"allowed: up to {MAX_COPIES}"
            )
        if (later := len({spec.id for spec in specs if not spec.printed})) > MAX_LATER_CARDS:
            raise InputError(
                f"{cause} has {later} cards that are not in the printed game; "
                f"allowed: up to {MAX_LATER_CARDS}"
            )
        for id, faces in self.faces.items() if isinstance(self.faces, dict) else ():
            copies, printed = deck[catalog.title(id)], catalog.card(id).copies
            if len(faces) not in (copies, printed):
                raise InputError(
                    f"faces lists {len(faces)} for {id}, which has {copies or printed} copies"
                )

    def idle(self, from_position: bool) -> Iterator[str]:
        catalog = self.catalog
        cards = {catalog.cards[title].model for title, copies in self.deck.items() if copies}
        no_nuke = Card.NUKE not in cards, "the deck has no nuke"
        no_events = not self.with_events and bool(self.event_counts.keys() - self.new_events.keys())
        reasons = {
            "event_counts": (no_events, "there are no events; set events or ruleset"),
            "guest_characters": (self.character_pool is not None, "character_pool is given"),
            "nuke_ranks": no_nuke,
            "nuke_damage": no_nuke,
            "point_blank_is_gun": (Card.POINT_BLANK not in cards, "the deck has no point_blank"),
            "all_jails": ("jail" in self.card_counts, "card_counts gives the jails"),
        }
        for name, (is_idle, reason) in reasons.items():
            if is_idle and getattr(self, name) != Options.model_fields[name].default:
                yield f"the option {name} does nothing, since {reason}"
        dealt = {*self.pool, *self._seated}
        for name in () if from_position else ("character_life", "new_characters"):
            for id in getattr(self, name):
                if catalog.number(id) not in dealt:
                    yield f"the option {name}.{id} does nothing, since {id} is never dealt"

    def _on(self, part: bool | None) -> bool:
        return self.ruleset == "full" if part is None else part

    @property
    def with_events(self) -> bool:
        return self._on(self.events)

    @property
    def event_deck(self) -> list[int]:
        """The copies of each event. A designer's are in it even without `events`."""
        return [
            self.event_counts.get(spec.id, spec.copies * (spec.like is None))
            * (self.with_events or event >= EVENT_CARDS)
            for event, spec in enumerate(self.catalog.events)
        ]

    @property
    def deck(self) -> dict[int, int]:
        """The copies of each title."""
        advanced = self._on(self.advanced_cards)
        counts = {
            title: spec.copies * (advanced or not spec.advanced)
            for title, spec in enumerate(self.catalog.cards)
        }
        if not self.all_jails:
            counts[Card.JAIL] = min(self.num_players - 3, counts[Card.JAIL])
        return counts | {self.catalog.title(id): n for id, n in self.card_counts.items()}

    @property
    def _seated(self) -> list[int]:
        return [self.catalog.number(id) for id in self.characters or () if id]

    @property
    def pool(self) -> list[int]:
        """Who is seated by name stands for all with his ability, so that a double deals as he."""
        specs, seated = self.catalog.characters, self._seated
        if self.character_pool is not None:
            pool = sorted(set(map(self.catalog.number, self.character_pool)))
        else:
            guests = characters_in(Box.GUESTS) if self._on(self.guest_characters) else []
            pool = [*characters_in(Box.FROM_0083), *guests, *range(CHARACTERS, len(specs))]
        taken = {specs[number].like for number in seated} - {Character.NONE}
        apart = [each for each in pool if each in seated or specs[each].like not in taken]
        return apart if len({*apart, *seated}) >= self.num_players else pool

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
