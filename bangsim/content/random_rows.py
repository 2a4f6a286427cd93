"""Valid abilities drawn at random, in a designer's words, for trainers and audits."""

import contextlib
from collections.abc import Sequence
from typing import Any

import numpy as np

from bangsim.content.abilities import CARD_MEANS, KEYS, PLAYED_AS, SOURCES, Words, read_row
from bangsim.content.ability_types import Deed, Means, Moment, Number, Place, Sort, Target
from bangsim.content.card_types import HURTS, Aim, Card
from bangsim.content.cards import CARD_SPECS, KINDS
from bangsim.content.characters import MAX_DOUBLES
from simcore.inputs.errors import InputError

_WORDS: dict[str, Sequence[Any]] = {
    "change": list(Number),
    "when": list(Moment),
    "pay": list(Means),
    "use": CARD_MEANS,
    "as": PLAYED_AS,
    "draw_from": SOURCES,
    "do": list(Deed),
    "target": list(Target),
    "from": list(Place),
}
_OPTIONAL = ("amount", "target", "from", "cost", "times")
_EVENTS_SORTS = [*[Sort.CHANGE, Sort.WHEN] * 3, Sort.PAY, Sort.PAY, Sort.USE]
_CHARACTERS_SORTS = [*_EVENTS_SORTS, Sort.DRAW_FROM]


def _one_of(rng: np.random.Generator, items: Sequence[Any]) -> Any:
    return items[int(rng.integers(len(items)))]


def _value(rng: np.random.Generator, key: str, most: int) -> object:
    if key in _WORDS:
        return _one_of(rng, _WORDS[key]).id
    number = int(rng.integers(1, most + 1))
    return _one_of(rng, [number, number, -number, "unlimited"]) if key == "by" else number


def random_row(rng: np.random.Generator, sort: Sort, most: int = 2, aimed: bool = False) -> Words:
    """Its numbers are at most `most`. A row that follows a card may be for one that is `aimed`."""
    while True:
        keys = [key for key in KEYS[sort] if key not in _OPTIONAL or rng.random() < 0.5]
        with contextlib.suppress(InputError):
            words = {key: _value(rng, key, most) for key in keys}
            return read_row(words, sort == Sort.THEN, aimed)[1]


def random_ability(
    rng: np.random.Generator, rows: int = 3, most: int = 2, source: bool = True
) -> list[Words]:
    """One row or more, up to `rows`. Without a `source` it suits an event, or any model, too."""
    ability: list[Words] = []
    for _ in range(rng.integers(1, rows + 1)):
        sort = _one_of(rng, _CHARACTERS_SORTS if source else _EVENTS_SORTS)
        source &= sort != Sort.DRAW_FROM
        ability.append(random_row(rng, sort, most))
    return ability


def _random_card(rng: np.random.Generator, most: int) -> dict[str, Any]:
    model = _one_of(rng, CARD_SPECS[:KINDS])
    card = {"like": model.id, "copies": int(rng.integers(1, 4))}
    if model.row.effect in HURTS and rng.random() < 0.5:
        return card | {"amount": int(rng.integers(1, most + 1))}
    while True:
        row = random_row(rng, Sort.THEN, most, model.row.aim != Aim.NONE)
        if model.model != Card.REPAIR or row["do"] != Deed.DAMAGE.id:
            return card | {"then": [row]}


def random_designs(rng: np.random.Generator, rows: int = 3, most: int = 2) -> dict[str, Any]:
    """Options with 8 new characters, and up to 4 new cards and 2 new events. `rows` is up to 4."""
    return {
        "new_characters": {
            f"character_{number}": {
                "life": int(rng.integers(3, 5)),
                "ability": random_ability(rng, rows, most),
            }
            for number in range(MAX_DOUBLES)
        },
        "new_cards": {
            f"card_{number}": _random_card(rng, most) for number in range(rng.integers(5))
        },
        "new_events": {
            f"event_{number}": {"ability": random_ability(rng, rows, most, source=False)}
            for number in range(rng.integers(3))
        },
    }
