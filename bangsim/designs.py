"""A designer's own content: the options `new_cards`, `new_characters` and `new_events`."""

import dataclasses
import itertools
import re
import warnings
from collections.abc import Mapping
from typing import Annotated, Any, Self

from pydantic import (
    BeforeValidator,
    PlainValidator,
    ValidationInfo,
    model_serializer,
    model_validator,
)

from bangsim.content.abilities import Words, read_rows
from bangsim.content.ability_types import MAX_ROWS, Deed, Sort
from bangsim.content.card_types import HURTS, MAX_AMOUNT, Aim, Card, CardSpec, Effect
from bangsim.content.cards import CARD_SPECS, CARDS, KINDS, MAX_COPIES, MAX_LATER_CARDS, like
from bangsim.content.catalog import BUILT_IN, BUILT_IN_ROWS, Catalog
from bangsim.content.characters import MAX_DOUBLES, MAX_LIFE, Character, CharacterSpec, double
from bangsim.content.event_cards import MAX_EVENT_COPIES, MAX_NEW_EVENTS, EventSpec
from bangsim.content.faces import face_names
from bangsim.content.names import EVENT_NAMES, ROLE_NAMES
from simcore.inputs.errors import InputError, folded, shown
from simcore.inputs.schema import Schema, Switch, by_id, one_of, whole

MAX_NAME = 40
_ID = re.compile(r"[^\W\d_][\w-]{0,31}")
_LANGUAGES = ("en", "zh-tw")
_TAKEN = {
    *(*BUILT_IN.card_words.ids, *BUILT_IN.character_words.ids),
    *(*EVENT_NAMES, *ROLE_NAMES, "dealt"),
}


def _name(given: Any) -> dict[str, str]:
    """One text for both languages, or a table by language."""
    names = given if isinstance(given, Mapping) else {"en": given}
    names = by_id(names, "language", _LANGUAGES, {"zh_tw": "zh-tw"})
    for name in names.values():
        is_text = isinstance(name, str) and name.replace("\u3000", " ").isprintable()
        if not is_text or not 1 <= len(name.strip()) <= MAX_NAME:
            raise InputError(
                f"a name is one line of text, of 1 to {MAX_NAME} characters, not {shown(name)}"
            )
    return {language: names[language].strip() for language in _LANGUAGES if language in names}


def _cards_paid(given: Any) -> Any:
    return bool(given) if type(given) is int and given in (0, 1) else given


def _ability(given: Any) -> list[Words]:
    return read_rows(given)[1]


def _has_other_party(like: str, aim: str | None) -> bool:
    """The card's target, or the attacker whom it answers."""
    row = CARDS[BUILT_IN.title(like)]
    answers = row.effect in (Effect.DODGE, Effect.RESCUE)
    return answers or (Aim.of(aim) if aim else row.aim) != Aim.NONE


def _then(given: Any, info: ValidationInfo) -> list[Words]:
    like = info.data.get("like")  # if it is missing, that is the error to report
    return read_rows(given, True, not like or _has_other_party(like, info.data.get("aim")))[1]


_Ability = Annotated[list[Words], PlainValidator(_ability)]


class _Design(Schema):
    name: Annotated[dict[str, str], PlainValidator(_name)] | None = None

    @model_validator(mode="before")
    @classmethod
    def _folded_keys(cls, given: Any) -> Any:
        return by_id(given, "key", list(cls.model_fields)) if isinstance(given, Mapping) else given

    @model_serializer
    def _as_given(self) -> dict[str, Any]:
        return {key: value for key, value in self if value is not None}

    def _names(self, id: str) -> tuple[str, ...]:
        return tuple(self.name.values()) if self.name else (id,)


_PRINTED_CARD = ("printed card", BUILT_IN.card_words.ids[:KINDS], BUILT_IN.card_words.aliases)


class NewCard(_Design):
    like: Annotated[str, one_of(*_PRINTED_CARD)]
    copies: Annotated[int, whole(0, MAX_COPIES)] | None = None
    amount: Annotated[int, whole(0, MAX_AMOUNT)] | None = None
    aim: Annotated[str, one_of("aim", Aim.ids())] | None = None
    cost: Annotated[Switch, BeforeValidator(_cards_paid)] | None = None
    faces: Annotated[list[str], PlainValidator(face_names)] | None = None
    then: Annotated[list[Words], PlainValidator(_then)] | None = None

    @model_validator(mode="after")
    def _can_be_honoured(self) -> Self:
        if self.faces is not None and self.copies not in (None, len(self.faces)):
            raise InputError(f"faces lists {len(self.faces)}, but copies is {self.copies}")
        spec = self.spec("")
        if spec.model == Card.REPAIR and any(row.deed == Deed.DAMAGE for row in spec.then):
            raise InputError(
                "then cannot do damage on a card like repair, since the dying could hurt one "
                "another without end"
            )
        if self.amount == 0 and spec.row.effect in HURTS:
            problem = f"a card like {self.like} costs at least 1 life"
            if spec.then:
                raise InputError(f"amount cannot be 0, since {problem}")
            # Stored replays, runs and study files may have it, and no such card has a `then`.
            warnings.warn(f"amount = 0 counts as 1, since {problem}", stacklevel=1)
        return self

    def spec(self, id: str) -> CardSpec:
        model, faces = CARD_SPECS[BUILT_IN.title(self.like)], " ".join(self.faces or ())
        fields = {"amount": self.amount, "aim": self.aim and Aim.of(self.aim), "costs": self.cost}
        changes = {field: int(value) for field, value in fields.items() if value is not None}
        spec = like(model.model, id, self._names(id), (), faces, **changes)
        then, _ = read_rows(self.then or (), True, _has_other_party(self.like, self.aim))
        spec = dataclasses.replace(spec, then=tuple(then))
        if self.faces is not None:
            return dataclasses.replace(spec, added=len(self.faces))
        copies = model.copies if self.copies is None else self.copies
        return dataclasses.replace(spec, faces=model.faces, added=copies)


class NewCharacter(_Design):
    like: Annotated[str, one_of(*BUILT_IN.character_words)] | None = None
    life: Annotated[int, whole(1, MAX_LIFE)] | None = None
    ability: _Ability | None = None

    @model_validator(mode="after")
    def _has_one_source(self) -> Self:
        model = BUILT_IN.character(self.like or "none")
        rows = (*model.rows, *read_rows(self.ability or ())[0])
        sources = sum(row.sort == Sort.DRAW_FROM for row in rows)
        if sources + (model.like in (Character.GATO, Character.LACUS, Character.LORAN)) > 1:
            raise InputError(
                "ability: a player draws in only one way, so draw_from cannot stand beside "
                "another, nor beside a model who has a draw of his own or may copy one"
            )
        return self

    def spec(self, id: str) -> CharacterSpec:
        like = BUILT_IN.character(self.like).like if self.like else None
        return double(id, self._names(id), like, self.life, read_rows(self.ability or ())[0])


class NewEvent(_Design):
    copies: Annotated[int, whole(0, MAX_EVENT_COPIES)] | None = None
    ability: _Ability

    @model_validator(mode="after")
    def _has_no_source(self) -> Self:
        if any(Sort.DRAW_FROM.id in words for words in self.ability):
            raise InputError("ability: draw_from is for a character, who draws in only one way")
        return self

    def spec(self, id: str) -> EventSpec:
        rows, copies = read_rows(self.ability)[0], 1 if self.copies is None else self.copies
        return EventSpec(id, self._names(id), rows=tuple(rows), copies=copies)


def _with_new_ids(most: int) -> BeforeValidator:
    """Sorted, so that the order in which they are written changes no game."""

    def check(table: Any) -> Any:
        if not isinstance(table, Mapping):
            return table
        if len(table) > most:
            raise InputError(f"it has {len(table)} entries; allowed: up to {most}")
        ids = [new_id(key) for key in table]
        return dict(sorted(by_id(table, "the id", ids).items()))

    return BeforeValidator(check)


def new_id(given: object) -> str:
    if not isinstance(given, str) or not _ID.fullmatch(id := folded(given)):
        raise InputError(
            f"the id {shown(given)} must begin with a letter, and have up to 32 letters, digits, "
            "_ and -; a name may be any text"
        )
    if id in _TAKEN:
        raise InputError(f"the id {id!r} belongs to the printed game; choose another")
    return id


NewCards = Annotated[dict[str, NewCard], _with_new_ids(MAX_LATER_CARDS)]
NewCharacters = Annotated[dict[str, NewCharacter], _with_new_ids(MAX_DOUBLES)]
NewEvents = Annotated[dict[str, NewEvent], _with_new_ids(MAX_NEW_EVENTS)]


class Designs(Schema):
    """These are read before the other options, which may name what they define."""

    new_cards: NewCards = {}
    new_characters: NewCharacters = {}
    new_events: NewEvents = {}

    @model_validator(mode="after")
    def _fit_together(self) -> Self:
        for one, other in itertools.combinations(Designs.model_fields, 2):
            for id in getattr(self, one).keys() & getattr(self, other).keys():
                raise InputError(f"the id {id!r} is both in {one} and in {other}")
        if (rows := len(self.catalog().rows) - BUILT_IN_ROWS) > MAX_ROWS:
            raise InputError(f"ability and then have {rows} rows in all; allowed: up to {MAX_ROWS}")
        return self

    def catalog(self) -> Catalog:
        return catalog_of(self.new_cards, self.new_characters, self.new_events)


def catalog_of(
    cards: Mapping[str, NewCard],
    characters: Mapping[str, NewCharacter],
    events: Mapping[str, NewEvent],
) -> Catalog:
    if not (cards or characters or events):
        return BUILT_IN
    return Catalog(
        [card.spec(id) for id, card in cards.items()],
        [character.spec(id) for id, character in characters.items()],
        [event.spec(id) for id, event in events.items()],
    )
