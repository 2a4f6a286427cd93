"""The actions. A move of several parts is several decisions: card, cost, target, what to take.

A later card is chosen by its model's action, so no content changes this list.
"""

from bangsim.content.cards import KINDS, YELLOW, Card
from simcore.native import NOBODY, U8, Id, constants, has
from simcore.state import MAX_SEATS

FACE_CLASSES = 8
"""`copy:<i>` is a copy of suit i % 4 (S, H, D, C) whose rank is one of `nuke_ranks` if i >= 4."""

_LAID = [kind for kind in sorted(Card) if not has(YELLOW, kind)]
TABLE_KINDS = len(_LAID)
KIND_IN_SLOT = constants(U8, _LAID)
"""Each kind that can lie on a table has a slot, which is its place among the `table:` actions."""
SLOT_OF_KIND = constants(U8, (_LAID.index(k) if k in _LAID else NOBODY for k in sorted(Card)))


class Action(Id):
    """The first action of each group."""

    CARD = 0  # plus the kind
    TABLE_CARD = KINDS  # plus the kind's slot
    SEAT = TABLE_CARD + TABLE_KINDS  # plus the seats clockwise from the decider
    COPY = SEAT + MAX_SEATS
    ABILITY = COPY + FACE_CLASSES
    HAND = ABILITY + 1
    TABLE = HAND + 1
    PASS = TABLE + 1


ACTION_NAMES = (
    *(f"card:{kind.id}" for kind in sorted(Card)),
    *(f"table:{kind.id}" for kind in _LAID),
    *(f"seat:{offset}" for offset in range(MAX_SEATS)),
    *(f"copy:{index}" for index in range(FACE_CLASSES)),
    "ability",
    "hand",
    "table",
    "pass",
)
