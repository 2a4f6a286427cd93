"""Lists of cards in which a player does not know every card."""

from typing import Any, NamedTuple

from simcore.inputs.errors import InputError, shown, whole_number

_MOST_CARDS = 255


class Cards(NamedTuple):
    named: Any
    """As it was given, for a schema to check."""
    unknown: int


def cards_in(given: Any, what: str) -> Cards:
    """A number counts unknown cards, and so does each null in a list."""
    if isinstance(given, list | tuple):
        return Cards([card for card in given if card is not None], given.count(None))
    if isinstance(given, int | float):
        return Cards([], whole_number(f"position {what}: a number of cards", given, 0, _MOST_CARDS))
    if isinstance(given, str):
        raise InputError(
            f"position {what}: it must be a list of cards or a number of cards, not {shown(given)}"
        )
    return Cards(given, 0)
