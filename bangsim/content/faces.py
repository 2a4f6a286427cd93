"""Suits and ranks, and which card bears which. A face is the number 13 * suit + rank."""

from collections import Counter
from collections.abc import Mapping, Sequence
from enum import auto

from bangsim.content.cards import Card
from bangsim.content.face_tables import FACE_TABLES
from simcore.inputs.errors import InputError, folded, shown
from simcore.native import Id


class Suit(Id):
    SPADES = auto()
    HEARTS = auto()
    DIAMONDS = auto()
    CLUBS = auto()


RANK_NAMES = ("A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")
RANKS = len(RANK_NAMES)
FACE_NAMES = tuple(suit + rank for suit in "SHDC" for rank in RANK_NAMES)


def face_name(given: object) -> str:
    if isinstance(given, str) and (name := folded(given).upper()) in FACE_NAMES:
        return name
    raise InputError(
        f"{shown(given)} is not a face; write a suit (S, H, D, C) and a rank (A, 2 to 10, J, Q, K)"
    )


def rank_name(given: object) -> str:
    name = folded(str(given)).upper() if not isinstance(given, bool) else ""
    name = {"1": "A", "11": "J", "12": "Q", "13": "K"}.get(name, name)
    if name not in RANK_NAMES:
        raise InputError(f"{shown(given)} is not a rank; allowed: {', '.join(RANK_NAMES)}")
    return name


def faces_for(
    counts: Mapping[Card, int], table: str | Mapping[str, Sequence[str]]
) -> dict[Card, list[int]]:
    """The faces of each kind's copies. Listed cards keep theirs; new ones get the rarest."""
    fixed = FACE_TABLES[table if isinstance(table, str) else "one_eighth"]
    listed = {id: names.split() for id, names in fixed.items()}
    if not isinstance(table, str):
        listed |= {id: list(names) for id, names in table.items()}
    faces = {
        kind: _spread([FACE_NAMES.index(name) for name in listed[kind.id]], counts[kind])
        for kind in Card
    }
    for kind in Card:
        while len(faces[kind]) < counts[kind]:
            faces[kind].append(_rarest(faces, kind))
    return faces


def _spread(faces: list[int], wanted: int) -> list[int]:
    """Keep evenly spaced ones, since a table's lists are sorted by suit."""
    if wanted >= len(faces):
        return faces
    return [faces[(2 * index + 1) * len(faces) // (2 * wanted)] for index in range(wanted)]


def _rarest(faces: Mapping[Card, list[int]], kind: Card) -> int:
    used = Counter(face for copies in faces.values() for face in copies)
    suits = Counter(face // RANKS for face in used.elements())
    ranks = Counter(face % RANKS for face in used.elements())
    allowed = [
        face
        for face in range(len(FACE_NAMES))
        if kind != Card.COLONY_APPROACH or face // RANKS == Suit.DIAMONDS
    ]
    return min(
        allowed, key=lambda f: (used[f], suits[f // RANKS], ranks[f % RANKS], f in faces[kind])
    )
