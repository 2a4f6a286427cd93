"""From a position as one side knows it to its view. That is the side whose turn it is."""

import functools
import random
from collections.abc import Mapping
from typing import Any

from drakosim.content.cards import Side
from drakosim.options import DWARF_LIFE
from simcore.game import Game, Plain
from simcore.inputs.errors import InputError
from simcore.inputs.unknowns import Cards, Knowledge, cards_in, refuse_nulls
from simcore.play.match import Match
from simcore.setup import Setup


def read(game: Game, options: Plain, given: Any) -> Knowledge:
    """It is open if the position does not say which cards have been played."""
    piles = {side: _Piles(given, side) for side in Side.ids()}
    has_unknown = isinstance(given, Mapping) and any(each.has_unknown for each in piles.values())
    # With every card in the decks, no side is taken to have run out.
    bare = {**given, **{side: each.bare for side, each in piles.items()}} if has_unknown else given
    base = Setup(game, options, bare)
    laid_out = base.position_of(base.template)
    dead = [("dwarves", id, "hex") for id in DWARF_LIFE if not laid_out["dwarves"][id]["life"]]
    refuse_nulls(given, dead.__contains__)
    if not has_unknown:
        return Knowledge(functools.partial(Match, base), is_open=False)
    for side, each in piles.items():
        each.take_stock(base, is_own=side == laid_out["turn"] or piles[laid_out["turn"]].is_empty)

    def guess(seed: int) -> Match:
        luck = random.Random(seed)
        position = {**given, **{side: each.guess(luck) for side, each in piles.items()}}
        match = Match(Setup(game, options, position), seed)
        if piles[side := Side(match.decider).id].hand.unknown:
            raise InputError(f"position: the {side} must decide, so name every card of that hand")
        return match

    return Knowledge(guess, is_open=any(each.is_open for each in piles.values()))


class _Piles:
    """One side's hand and deck."""

    def __init__(self, position: Any, side: str) -> None:
        self.side = side
        self.given = position.get(side, {}) if isinstance(position, Mapping) else {}
        keys = self.given if isinstance(self.given, Mapping) else {}
        self.hand = cards_in(keys.get("hand", []), f"{side}.hand")
        self.deck = cards_in(keys.get("deck"), f"{side}.deck")
        self.has_deck = keys.get("deck") is not None
        self.has_unknown = any(
            keys.get(key, pile.named) != pile.named
            for key, pile in (("hand", self.hand), ("deck", self.deck))
        )
        self.bare = {**keys, "hand": self.hand.named, "deck": None} if keys else self.given
        self.unnamed: list[str] = []

    def take_stock(self, base: Setup, is_own: bool) -> None:
        """Find the cards that the unknown ones may be."""
        every_card = self._deck_of(base, {"hand": [], "deck": None})
        self.unnamed = self._deck_of(base, {"hand": self.hand.named, "deck": None})
        if self.has_deck:
            for card in self._deck_of(base, {"hand": self.hand.named, "deck": self.deck.named}):
                self.unnamed.remove(card)
        if (unknown := self.hand.unknown + self.deck.unknown) > len(self.unnamed):
            raise InputError(
                f"position {self.side}: it has {unknown} unknown cards, "
                f"but only {len(self.unnamed)} of that side's cards are not named"
            )
        if self.deck.unknown and not self.deck.named and not is_own:  # the hand is a secret
            self.hand = Cards([], len(self.hand.named) + self.hand.unknown)
            self.unnamed = every_card

    def _deck_of(self, base: Setup, piles: Plain) -> list[str]:
        """With the ids that the loader makes of the names."""
        if piles["deck"] == []:  # dwarves without a card would have lost
            return []
        setup = base.starting_from({self.side: piles})
        return list(setup.position_of(setup.template)[self.side]["deck"])

    @property
    def is_empty(self) -> bool:
        """Then its turn passes to the other side."""
        return self.has_deck and not any((*self.hand, *self.deck))

    @property
    def is_open(self) -> bool:
        """Whether it is unknown which cards have been played."""
        return self.has_deck and 0 < self.hand.unknown + self.deck.unknown < len(self.unnamed)

    def guess(self, luck: random.Random) -> Plain:
        drawn = luck.sample(self.unnamed, self.hand.unknown + self.deck.unknown)
        hand, deck = drawn[: self.hand.unknown], drawn[self.hand.unknown :]
        return {
            **self.given,
            "hand": self.hand.named + hand,
            "deck": self.deck.named + deck if self.has_deck else None,
        }
