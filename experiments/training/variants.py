"""Random variants of a table, such as studies play: a few options are changed at once.

Lives move by up to 2, a card's copies by up to half, limits and bonuses by up to 2, and any switch
may be flipped.
"""

import warnings
from collections.abc import Iterator
from typing import Any

import numpy as np

from simcore.inputs.errors import InputError
from simcore.setup import Setup
from tablesim.games import own_part

Changes = Iterator[list[tuple[str, Any]]]
"""Each is one way to vary a table, as settings for `Game.with_settings`."""

_MOST_CHANGES = 5


def nudged(value: int, rng: np.random.Generator, least: int = 0) -> int:
    return max(least, value + int(rng.choice([-2, -1, 1, 2])))


def some_copies(name: str, deck: dict[str, int], rng: np.random.Generator) -> list[tuple[str, int]]:
    cards = rng.choice([card for card in deck if deck[card]], rng.integers(1, 4))
    halves = {card: (deck[card] + 1) // 2 for card in cards}
    return [
        (f"{name}.{card}", deck[card] + int(rng.integers(-half, half + 1)))
        for card, half in halves.items()
    ]


def random_variant(setup: Setup, rng: np.random.Generator) -> Setup:
    game = setup.game
    while True:
        changes = list(own_part(game, "experiments.training:changes")(setup.options, rng))
        chosen = rng.choice(len(changes), rng.integers(1, _MOST_CHANGES + 1), replace=False)
        settings = [setting for index in chosen for setting in changes[index]]
        try:
            with warnings.catch_warnings(action="ignore"):  # of a change that does nothing
                return Setup(game, game.with_settings(setup.options.plain(), settings))
        except InputError:  # such as a starting hand above the limit
            continue
