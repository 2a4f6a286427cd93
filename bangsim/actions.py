"""The actions. A move of several parts is several decisions: card, cost, target, what to take."""

from bangsim.content.cards import FIRST_TABLE_KIND, KINDS, TABLE_KINDS, Card
from simcore.native import Id
from simcore.state import MAX_SEATS

FACE_CLASSES = 8
"""`copy:<i>` is a copy of suit i % 4 (S, H, D, C) whose rank is one of `nuke_ranks` if i >= 4."""


class Action(Id):
    """The first action of each group."""

    CARD = 0  # plus the kind
    TABLE_CARD = KINDS  # plus the kind, less FIRST_TABLE_KIND
    SEAT = TABLE_CARD + TABLE_KINDS  # plus the seats clockwise from the decider
    COPY = SEAT + MAX_SEATS
    ABILITY = COPY + FACE_CLASSES
    HAND = ABILITY + 1
    TABLE = HAND + 1
    PASS = TABLE + 1


ACTION_NAMES = (
    *(f"card:{id}" for id in Card.ids()),
    *(f"table:{id}" for id in Card.ids()[FIRST_TABLE_KIND:]),
    *(f"seat:{offset}" for offset in range(MAX_SEATS)),
    *(f"copy:{index}" for index in range(FACE_CLASSES)),
    "ability",
    "hand",
    "table",
    "pass",
)
