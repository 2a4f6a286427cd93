"""A designer's own cards and characters: the options `new_cards` and `new_characters`."""

import dataclasses
import re
from collections.abc import Mapping
from typing import Annotated, Any, Self

from pydantic import BeforeValidator, PlainValidator, model_serializer, model_validator

from bangsim.content.card_types import MAX_AMOUNT, Aim, CardSpec
from bangsim.content.cards import CARD_SPECS, KINDS, MAX_COPIES, MAX_LATER_CARDS, like
from bangsim.content.catalog import BUILT_IN, Catalog
from bangsim.content.characters import MAX_DOUBLES, MAX_LIFE, CharacterSpec, double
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

    @model_validator(mode="after")
    def _can_be_honoured(self) -> Self:
        if self.faces is not None and self.copies not in (None, len(self.faces)):
            raise InputError(f"faces lists {len(self.faces)}, but copies is {self.copies}")
        self.spec("")
        return self

    def spec(self, id: str) -> CardSpec:
        model, faces = CARD_SPECS[BUILT_IN.title(self.like)], " ".join(self.faces or ())
        fields = {"amount": self.amount, "aim": self.aim and Aim.of(self.aim), "costs": self.cost}
        changes = {field: int(value) for field, value in fields.items() if value is not None}
        spec = like(model.model, id, self._names(id), (), faces, **changes)
        if self.faces is not None:
            return dataclasses.replace(spec, added=len(self.faces))
        copies = model.copies if self.copies is None else self.copies
        return dataclasses.replace(spec, faces=model.faces, added=copies)


class NewCharacter(_Design):
    like: Annotated[str, one_of(*BUILT_IN.character_words)]
    life: Annotated[int, whole(1, MAX_LIFE)] | None = None

    def spec(self, id: str) -> CharacterSpec:
        return double(BUILT_IN.character(self.like).ability, id, self._names(id), self.life)


def _with_new_ids(most: int) -> BeforeValidator:
    """Sorted, so that the order in which they are written changes no game."""

    def check(table: Any) -> Any:
        if not isinstance(table, Mapping):
            return table
        if len(table) > most:
            raise InputError(f"it has {len(table)} entries; allowed: up to {most}")
        ids = [_new_id(key) for key in table]
        return dict(sorted(by_id(table, "the id", ids).items()))

    return BeforeValidator(check)


def _new_id(given: object) -> str:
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


class Designs(Schema):
    """These are read before the other options, which may name what they define."""

    new_cards: NewCards = {}
    new_characters: NewCharacters = {}

    @model_validator(mode="after")
    def _ids_differ(self) -> Self:
        for id in self.new_cards.keys() & self.new_characters.keys():
            raise InputError(f"the id {id!r} is both in new_cards and in new_characters")
        return self


def catalog_of(cards: Mapping[str, NewCard], characters: Mapping[str, NewCharacter]) -> Catalog:
    if not cards and not characters:
        return BUILT_IN
    return Catalog(
        (card.spec(id) for id, card in cards.items()),
        (character.spec(id) for id, character in characters.items()),
    )
