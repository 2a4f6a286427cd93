"""Suits and ranks, and which card bears which. A face is the number 13 * suit + rank."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from bangsim.content.card_types import Card, CardSpec
from simcore.inputs.errors import InputError, folded, shown
from simcore.native import Id


class Suit(Id):
    SPADES = 0
    HEARTS = 1
    DIAMONDS = 2
    CLUBS = 3


RANK_NAMES = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
RANKS = len(RANK_NAMES)
FACE_NAMES = tuple(suit + rank for suit in "SHDC" for rank in RANK_NAMES)


def face_name(given: object) -> str:
    if isinstance(given, str) and (name := folded(given).upper()) in FACE_NAMES:
        return name
    raise InputError(
        f"{shown(given)} is not a face; write a suit (S, H, D, C) and a rank (A, 2 to 10, J, Q, K)"
    )


def face_names(given: object) -> list[str]:
    """A list of faces, or one text with spaces or commas between them."""
    if not isinstance(given, str | list | tuple):
        raise InputError(f"expected a list of faces, not {shown(given)}")
    faces = re.findall(r"[^\s,，]+", given) if isinstance(given, str) else given
    return [face_name(face) for face in faces]


def rank_name(given: object) -> str:
    name = folded(str(given)).upper() if not isinstance(given, bool) else ""
    name = {"1": "A", "11": "J", "12": "Q", "13": "K"}.get(name, name)
    if name not in RANK_NAMES:
        raise InputError(f"{shown(given)} is not a rank; allowed: {', '.join(RANK_NAMES)}")
    return name


def faces_for(
    specs: Sequence[CardSpec], counts: Mapping[int, int], table: str | Mapping[str, Sequence[str]]
) -> dict[int, list[int]]:
    """The faces of each title's copies. Listed cards keep theirs; more copies get the rarest."""
    fixed, given = (table, {}) if isinstance(table, str) else ("one_eighth", table)
    faces = {}
    for title, spec in enumerate(specs):
        listed = given.get(spec.id, spec.faces[fixed].split())
        faces[title] = _spread([FACE_NAMES.index(name) for name in listed], counts[title])
    for title, copies in faces.items():
        while len(copies) < counts[title]:
            copies.append(_rarest(faces, title, specs[title].model))
    return faces


def _spread(faces: list[int], wanted: int) -> list[int]:
    """Keep evenly spaced ones, since a table's lists are sorted by suit."""
    if wanted >= len(faces):
        return faces
    return [faces[(2 * index + 1) * len(faces) // (2 * wanted)] for index in range(wanted)]


def _rarest(faces: Mapping[int, list[int]], title: int, model: Card) -> int:
    used = Counter(face for copies in faces.values() for face in copies)
    suits = Counter(face // RANKS for face in used.elements())
    ranks = Counter(face % RANKS for face in used.elements())
    allowed = [
        face
        for face in range(len(FACE_NAMES))
        if model != Card.COLONY_APPROACH or face // RANKS == Suit.DIAMONDS
    ]
    return min(
        allowed, key=lambda f: (used[f], suits[f // RANKS], ranks[f % RANKS], f in faces[title])
    )
