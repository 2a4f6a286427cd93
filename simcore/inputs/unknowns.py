"""Positions as one player knows them: with unknown cards, and with nulls."""

from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from simcore.inputs.errors import InputError, shown, whole_number

_MOST_CARDS = 255
_DEEPEST = 4  # as in seats.0.hand.0


class Knowledge(NamedTuple):
    """What a game's `positions.knowledge:read` makes of such a position."""

    guess: Callable[[int], Any]
    """(seed): a `Match` that fits it, at its first decision."""
    is_open: bool
    """Whether guesses differ in something that a view holds, such as the cards played so far."""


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


def values_in(given: Any, path: tuple[Any, ...] = ()) -> Iterator[tuple[tuple[Any, ...], Any]]:
    """The innermost values of a position, each with the keys and indices that lead to it."""
    if len(path) < _DEEPEST and isinstance(given, Mapping | list | tuple):
        for key, inner in given.items() if isinstance(given, Mapping) else enumerate(given):
            yield from values_in(inner, (*path, key))
    else:
        yield path, given


def refuse_nulls(given: Any, is_allowed: Callable[[tuple[Any, ...]], bool]) -> None:
    """A null says "unknown", so it must not stand for a key's default. Lists are not judged."""
    for path, value in values_in(given):
        if value is None and path and isinstance(path[-1], str) and not is_allowed(path):
            raise InputError(
                f"position {'.'.join(map(str, path))}: it is null, and the analysis cannot guess "
                "it; give its value, or leave the key out for its default"
            )
