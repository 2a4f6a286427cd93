"""The options of a game."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from drakosim.content.cards import (
    DRAGON_DECK,
    DWARF_DECK,
    MAX_DECK,
    MAX_HAND_LIMIT,
    MAX_KINDS,
    Side,
    checked_id,
    slots_of,
    spelled_as,
)
from drakosim.content.names import FIGURE_NAMES
from simcore.inputs.errors import InputError
from simcore.inputs.schema import OptionsSchema, Switch, keyed_by, whole

MAX_LIFE = 30
MAX_ACTIONS = 3
DRAGON_LIFE = {"armour": 4, "legs": 3, "fire": 2, "wings": 2}
DWARF_LIFE = {"berserker": 6, "archer": 5, "hunter": 4}

Copies = dict[str, Annotated[int, whole(0, MAX_DECK)]]
PartLife = Annotated[
    dict[str, Annotated[int, whole(0, MAX_LIFE)]],
    keyed_by("part", DRAGON_LIFE, {"armor": "armour"}),
]
DwarfLife = Annotated[
    dict[str, Annotated[int, whole(1, MAX_LIFE)]],
    keyed_by("dwarf", DWARF_LIFE, {name: id for id in DWARF_LIFE for name in FIGURE_NAMES[id]}),
]


def _deck_of(side: Side) -> BeforeValidator:
    def check(deck: Any) -> Any:
        if not isinstance(deck, Mapping):
            return deck
        checked: dict[str, Any] = {}
        for name, copies in deck.items():
            if (id := spelled_as(checked_id(name, side), checked)) in checked:
                raise InputError(f"card {id!r} is given twice")
            checked[id] = copies
        return checked

    return BeforeValidator(check)


def _check_whole(name: str, deck: Mapping[str, int], usual: Mapping[str, int]) -> None:
    """Refuse a table that reads like a change of a few entries."""
    size, usual_size = sum(deck.values()), sum(usual.values())
    unnamed = [id for id in usual if spelled_as(id, deck) not in deck]
    if 2 * size < usual_size and unnamed:
        id, copies = next(iter(deck.items()))
        raise InputError(
            f"option {name}: a table is the whole deck, and this one would leave {size} of "
            f"{usual_size} cards. To change one entry and keep the rest, write "
            f"{name}.{id}={copies} (in Python, drakosim.env().options[{name!r}] | "
            f"{{{id!r}: {copies}}}). For a whole deck so small, list these cards too, with 0 "
            f"copies: {', '.join(unnamed)}"
        )


class Options(OptionsSchema):
    dragon_deck: Annotated[Copies, _deck_of(Side.DRAGON)] = Field(
        DRAGON_DECK, description="the whole deck, card id to copies: up to 24 kinds and 80 cards"
    )
    dwarf_deck: Annotated[Copies, _deck_of(Side.DWARVES)] = Field(
        DWARF_DECK, description="likewise"
    )
    dragon_life: Annotated[PartLife, AfterValidator(lambda life: DRAGON_LIFE | life)] = Field(
        DRAGON_LIFE, description="by part, 0 to 30; a part left out keeps its default"
    )
    dwarf_life: Annotated[DwarfLife, AfterValidator(lambda life: DWARF_LIFE | life)] = Field(
        DWARF_LIFE, description="by dwarf, 1 to 30; likewise"
    )
    hand_limit: Annotated[int, whole(1, MAX_HAND_LIMIT), Field(description="1 to 12")] = 6
    starting_hand: Annotated[int, whole(0, MAX_HAND_LIMIT)] = Field(
        4, description="0 to the hand limit"
    )
    opening_actions: Annotated[int, whole(0, MAX_ACTIONS)] = Field(
        1, description="in the dragon's first turn, 0 to 3"
    )
    fury: Switch = Field(True, description="the berserker has his fury")
    crossbow_blocked: Switch = Field(False, description="a dwarf in between blocks the bolt")
    free_setup: Switch = Field(
        False, description="the dwarves see their hand, then start anywhere not next to the dragon"
    )
    mulligan: Switch = Field(False, description="each side may once redraw its starting hand")

    @classmethod
    def parse(cls, given: Any, what: str, context: Any = None) -> Self:
        """What names every option was written by `plain`, as for a replay, and means its decks."""
        options = super().parse(given, what, context)
        if given.keys() != cls.model_fields.keys():
            _check_whole("dragon_deck", options.dragon_deck, DRAGON_DECK)
            _check_whole("dwarf_deck", options.dwarf_deck, DWARF_DECK)
        return options

    @model_validator(mode="after")
    def _fit_together(self) -> Self:
        for name, deck in (("dragon_deck", self.dragon_deck), ("dwarf_deck", self.dwarf_deck)):
            size, kinds = sum(deck.values()), sum(copies > 0 for copies in deck.values())
            if not 1 <= size <= MAX_DECK:
                raise InputError(f"{name} has {size} cards; allowed: 1 to {MAX_DECK}")
            if kinds > MAX_KINDS:
                raise InputError(f"{name} has {kinds} different cards; allowed: up to {MAX_KINDS}")
        if self.starting_hand > self.hand_limit:
            raise InputError(
                f"starting_hand is {self.starting_hand}, above the hand_limit of {self.hand_limit}"
            )
        if not any(self.dragon_life.values()):
            raise InputError("dragon_life must add up to at least 1")
        return self

    def idle(self, from_position: bool) -> Iterator[str]:
        has_crossbow = any("crossbow" in id and copies for id, copies in self.dwarf_deck.items())
        if self.crossbow_blocked and not (has_crossbow or from_position):
            yield "the option crossbow_blocked does nothing, since dwarf_deck has no crossbow"

    @property
    def decks(self) -> tuple[dict[str, int], dict[str, int]]:
        return self.dragon_deck, self.dwarf_deck

    @property
    def slots(self) -> list[str | None]:
        return slots_of(id for deck in self.decks for id, copies in deck.items() if copies)
