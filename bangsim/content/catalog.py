"""The cards and characters that one game knows: those that come with it, then a designer's."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from bangsim.content.card_types import CardSpec
from bangsim.content.cards import CARD_SPECS
from bangsim.content.characters import CHARACTER_SPECS, CharacterSpec


class Vocabulary(NamedTuple):
    """The arguments with which `known_id` reads a name of some sort."""

    what: str
    ids: Sequence[str]
    aliases: Mapping[str, str]


def _vocabulary(what: str, specs: Sequence[CardSpec | CharacterSpec]) -> Vocabulary:
    """A name that two have stands for the earlier."""
    aliases: dict[str, str] = {}
    for spec in specs:
        for name in spec.names:
            aliases.setdefault(name, spec.id)
    return Vocabulary(what, [spec.id for spec in specs], aliases)


class Catalog:
    def __init__(
        self, cards: Iterable[CardSpec] = (), characters: Iterable[CharacterSpec] = ()
    ) -> None:
        self.cards = [*CARD_SPECS, *cards]
        """By title."""
        self.characters = [*CHARACTER_SPECS, *characters]
        """By number."""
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


BUILT_IN = Catalog()
