"""Games in which one card of a starting hand is chosen, and all else is dealt as usual."""

import dataclasses
import functools
from collections.abc import Mapping, Sequence
from typing import Annotated, Any, NamedTuple

from simcore.game import Game
from simcore.inputs.errors import InputError
from simcore.native import (
    I16,
    U8,
    Address,
    Array,
    Entry,
    Record,
    address_of,
    at,
    call,
    scratch,
    size_of,
)
from simcore.setup import Setup
from simcore.state import Core
from simcore.streams import Purpose, Stream, below, open_stream, shuffle
from tablesim.games import needed_part


class Swap(NamedTuple):
    """The first card dealt from a deck changes places with a random copy of `card`.

    The deals are then exactly those that begin with that card, each as likely as it is by chance.
    """

    card: str
    offset: int
    """Of the unshuffled deck in the table. It has a byte for each card."""
    size: int
    purpose: int
    """Of the stream that shuffles it."""
    first: int
    """The place of the first copy, which the others follow."""
    copies: int

    @property
    def seat(self) -> int:
        """The one that gets it: a deck's first."""
        return self.purpose - Purpose.DECK


def swaps_in(table: Any, deck: Any, ids: Sequence[str], seat: int) -> list[Swap]:
    """One for each card of a template's deck, of which `ids` names the places."""
    offset, purpose = address_of(deck) - address_of(table), Purpose.DECK + seat
    return [
        Swap(id, offset, len(ids), purpose, ids.index(id), ids.count(id))
        for id in dict.fromkeys(ids)
    ]


def swaps_of(setup: Setup) -> list[Swap]:
    swaps: list[Swap] = needed_part(setup.game, "experiments.swaps:swaps", "card to swap")(setup)
    return swaps


class _Order(Record):
    """A `Swap`, as the deal gets it: in place of the template's stream, which is not open yet."""

    deal: Address
    offset: I16
    size: U8
    purpose: U8
    first: U8
    copies: U8


class _Deck(Record):
    cards: Annotated[Array[U8], 256]


assert size_of(_Order) <= size_of(Stream)


@Entry
def _deal(core: Core, key: int) -> None:
    """The shuffle moves places, whatever lies in them. So the cards are swapped before it."""
    order, stream = at(_Order, address_of(core.stream)), scratch(Stream)
    places, deck = scratch(_Deck).cards, at(_Deck, address_of(core) + order.offset).cards
    for place in range(order.size):
        places[place] = place
    open_stream(stream, key, order.purpose)
    shuffle(stream, places, order.size)
    open_stream(stream, key, Purpose.RESAMPLE)
    top, copy = places[order.size - 1], order.first + below(stream, order.copies)
    deck[top], deck[copy] = deck[copy], deck[top]
    call(order.deal, address_of(core), key)


@functools.cache
def swapping(game: Game, swap: Swap) -> Game:
    """The game in which every deal has this swap. It serves only the options that `swap` is of."""

    def template(options: Any, position: Mapping[str, Any] | None) -> Any:
        if position is not None:
            raise InputError("a game with a swapped card cannot begin at a position")
        table = game.template(options, position)
        order = at(_Order, address_of(table.core.stream))
        order.deal, order.offset, order.size = game.deal.address, swap.offset, swap.size
        order.purpose, order.first, order.copies = swap.purpose, swap.first, swap.copies
        return table

    return dataclasses.replace(game, deal=_deal, template=template)


class SwappedSetup(Setup):
    def __init__(self, game: Game, options: Mapping[str, Any], swap: Swap) -> None:
        super().__init__(swapping(game, swap), options)
        self.swap, self._usual_game = swap, game

    def __reduce__(self) -> tuple[Any, ...]:
        return SwappedSetup, (self._usual_game, self.options.plain(), self.swap)
