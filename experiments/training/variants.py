"""Random variants of a table, such as studies play: a few options are changed at once.

Lives move by up to 2, a card's copies by up to half, limits and bonuses by up to 2, and any switch
may be flipped.
"""

import warnings
from collections.abc import Callable, Iterator
from typing import Any

import numpy as np

from bangsim.content.faces import RANK_NAMES
from simcore.inputs.errors import InputError
from simcore.setup import Setup

Changes = Iterator[list[tuple[str, Any]]]
"""Each is one way to vary a table, as settings for `Game.with_settings`."""

_MOST_CHANGES = 5


def _nudged(value: int, rng: np.random.Generator, least: int = 0) -> int:
    return max(least, value + int(rng.choice([-2, -1, 1, 2])))


def _some_copies(
    name: str, deck: dict[str, int], rng: np.random.Generator
) -> list[tuple[str, int]]:
    cards = rng.choice([card for card in deck if deck[card]], rng.integers(1, 4))
    halves = {card: (deck[card] + 1) // 2 for card in cards}
    return [
        (f"{name}.{card}", deck[card] + int(rng.integers(-half, half + 1)))
        for card, half in halves.items()
    ]


def _bang_changes(options: Any, rng: np.random.Generator) -> Changes:
    deck = {options.catalog.cards[title].id: copies for title, copies in options.deck.items()}
    for _ in range(3):
        yield list(_some_copies("card_counts", deck, rng))
    for _ in range(2):
        yield [
            (
                f"character_life.{each.id}",
                _nudged(options.character_life.get(each.id, each.life), rng, 1),
            )
            for each in (options.catalog.characters[number] for number in options.pool)
            if rng.random() < 0.25
        ]
    for name in ("colony_bonus", "bounty", "nuke_damage"):
        yield [(name, _nudged(getattr(options, name), rng))]
    for name in ("shuffle_faces", "all_jails", "point_blank_is_gun", "self_attack"):
        yield [(name, not getattr(options, name))]
    for name in ("advanced_cards", "guest_characters", "events"):
        yield [(name, options.ruleset != "full")]
    yield [("nuke_ranks", list(RANK_NAMES[: _nudged(len(options.nuke_ranks), rng)]))]
    yield [("faces", "even")]
    yield [("reveal_roles", str(rng.choice(["team", "all"])))]


def _drako_changes(options: Any, rng: np.random.Generator) -> Changes:
    for name in ("dragon_deck", "dwarf_deck") * 2:
        yield list(_some_copies(name, getattr(options, name), rng))
    for name, least in (("dragon_life", 0), ("dwarf_life", 1)):
        for part, life in getattr(options, name).items():
            yield [(f"{name}.{part}", _nudged(life, rng, least))]
    for name in ("hand_limit", "starting_hand", "opening_actions"):
        yield [(name, _nudged(getattr(options, name), rng))]
    for name in ("fury", "crossbow_blocked", "free_setup", "mulligan"):
        yield [(name, not getattr(options, name))]


_CHANGES: dict[str, Callable[[Any, np.random.Generator], Changes]] = {
    "bang": _bang_changes,
    "drako": _drako_changes,
}


def random_variant(setup: Setup, rng: np.random.Generator) -> Setup:
    game = setup.game
    while True:
        changes = list(_CHANGES[game.id](setup.options, rng))
        chosen = rng.choice(len(changes), rng.integers(1, _MOST_CHANGES + 1), replace=False)
        settings = [setting for index in chosen for setting in changes[index]]
        try:
            with warnings.catch_warnings(action="ignore"):  # of a change that does nothing
                return Setup(game, game.with_settings(setup.options.plain(), settings))
        except InputError:  # such as a starting hand above the limit
            continue
