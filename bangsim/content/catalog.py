"""The cards, characters and events of one game: those that come with it, then a designer's."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from bangsim.content.ability_types import MAX_ROWS, AbilityRow, Sort
from bangsim.content.card_types import CardSpec
from bangsim.content.cards import CARD_SPECS
from bangsim.content.characters import CHARACTER_SPECS, CharacterSpec
from bangsim.content.event_cards import EVENT_SPECS, EventSpec
from simcore.native import mask_of


class Vocabulary(NamedTuple):
    """The arguments with which `known_id` reads a name of some sort."""

    what: str
    ids: Sequence[str]
    aliases: Mapping[str, str]


def _vocabulary(what: str, specs: Sequence[CardSpec | CharacterSpec | EventSpec]) -> Vocabulary:
    """A name that two have stands for the earlier."""
    aliases: dict[str, str] = {}
    for spec in specs:
        for name in spec.names:
            aliases.setdefault(name, spec.id)
    return Vocabulary(what, [spec.id for spec in specs], aliases)


class NumberedRow(NamedTuple):
    owner: str
    """The id of its character, event or card."""
    place: int
    """Among its owner's rows, from 1."""
    row: AbilityRow

    @property
    def label(self) -> str:
        return f"{self.owner}.{self.place}"


def _numbered(owners: Iterable[CardSpec | CharacterSpec | EventSpec]) -> list[NumberedRow]:
    return [
        NumberedRow(spec.id, place, row)
        for spec in owners
        for place, row in enumerate(spec.then if isinstance(spec, CardSpec) else spec.rows, 1)
    ]


# A printed character's other rows are read only as his `Powers`, and so need no number.
_BUILT_IN_ROWS = [
    *(
        each
        for each in _numbered(CHARACTER_SPECS)
        if each.row.is_move or each.row.sort == Sort.WHEN
    ),
    *_numbered(EVENT_SPECS),
]
BUILT_IN_ROWS = len(_BUILT_IN_ROWS)
ALL_ROWS = BUILT_IN_ROWS + MAX_ROWS
assert ALL_ROWS < 63, "a set of rows is one word"


class Catalog:
    def __init__(
        self,
        cards: Sequence[CardSpec] = (),
        characters: Sequence[CharacterSpec] = (),
        events: Sequence[EventSpec] = (),
    ) -> None:
        self.cards = [*CARD_SPECS, *cards]
        """By title."""
        self.characters = [*CHARACTER_SPECS, *characters]
        """By number."""
        self.events = [*EVENT_SPECS, *events]
        """By number."""
        self.rows = [*_BUILT_IN_ROWS, *_numbered([*characters, *events, *cards])]
        """By number, which is also the order in which one player's rows fire."""
        self.event_words = _vocabulary("event", self.events)
        self.card_words = _vocabulary("card", self.cards)
        self.character_words = _vocabulary("character", self.characters)

    def title(self, id: str) -> int:
        return self.card_words.ids.index(id)

    def card(self, id: str) -> CardSpec:
        return self.cards[self.title(id)]

    def number(self, id: str) -> int:
        return self.character_words.ids.index(id)

    def character(self, id: str) -> CharacterSpec:
        return self.characters[self.number(id)]

    def event(self, id: str) -> int:
        return self.event_words.ids.index(id)

    def rows_of(self, id: str) -> int:
        """Of a character, an event or a card, as a set of their numbers."""
        return mask_of(number for number, each in enumerate(self.rows) if each.owner == id)


BUILT_IN = Catalog()
