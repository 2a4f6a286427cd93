"""The legal actions, read as sets of kinds and seats."""

from bangsim.actions import KIND_IN_SLOT, SLOT_OF_KIND, TABLE_KINDS, Action
from bangsim.content.cards import KINDS
from bangsim.state import State
from simcore.native import bits, rule, window
from simcore.state import MAX_SEATS, is_legal

WORST = -1e300
"""Below any value, so that the first choice looked at is kept."""


@rule
def may(game: State, action: int) -> bool:
    return is_legal(game.core.legal, action)


@rule
def card_choices(game: State) -> int:
    return window(game.core.legal.words, Action.CARD, KINDS)


@rule
def table_choices(game: State) -> int:
    kinds = 0
    for slot in bits(window(game.core.legal.words, Action.TABLE_CARD, TABLE_KINDS)):
        kinds |= 1 << KIND_IN_SLOT[slot]
    return kinds


@rule
def seat_choices(game: State) -> int:
    size = game.core.seats
    turned = window(game.core.legal.words, Action.SEAT, MAX_SEATS) << game.core.decider
    return (turned | turned >> size) & ((1 << size) - 1)


@rule
def table_action(kind: int) -> int:
    return Action.TABLE_CARD + SLOT_OF_KIND[kind]


@rule
def seat_action(game: State, seat: int) -> int:
    offset = seat - game.core.decider
    return Action.SEAT + (offset if offset >= 0 else offset + game.core.seats)


@rule
def accept_if(wanted: bool) -> int:
    return Action.ABILITY if wanted else Action.PASS
