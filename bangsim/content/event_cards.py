"""The event cards, one row each."""

from dataclasses import dataclass
from enum import unique

from bangsim.content.abilities import read_rows
from bangsim.content.ability_types import AbilityRow
from simcore.native import NOBODY, U8, Id, constants

MAX_EVENT_COPIES = 10
MAX_NEW_EVENTS = 4


@unique
class EventCard(Id):
    """If a member has no rows, search `rules/` for it to find what it does."""

    SOLAR_SYSTEM = 0
    DENDROBIUM = 1
    FIERCE_BATTLE = 2
    NEUE_ZIEL = 3
    LOYALTY = 4
    MISFORTUNE = 5
    LUNAR_ORBIT = 6
    LUNAR_CITY = 7
    TITANS = 8
    ZEON_GHOSTS = 9


@dataclass(frozen=True)
class EventSpec:
    """One event's row. Names and text are in English, then in Traditional Chinese."""

    id: str
    names: tuple[str, ...]
    text: tuple[str, ...] = ()
    """Of a named rule. That of the rows is made from them."""
    rows: tuple[AbilityRow, ...] = ()
    """Every player has them for that round."""
    like: EventCard | None = None
    """A later event's printed model. No deck has such an event until `event_counts` asks."""
    copies: int = 1


_ROWS = [
    EventSpec(
        EventCard.SOLAR_SYSTEM.id,
        names=("Solar System", "Solar System"),
        text=(
            "Each player loses 1 life as his turn starts. It comes last, and stays.",
            "每位玩家的回合一開始就失去1格血量。這是最後一張事件，持續到遊戲結束。",
        ),
    ),
    EventSpec(
        EventCard.DENDROBIUM.id,
        names=("Dendrobium", "白色惡魔Dendrobium"),
        text=(
            "At once, each player who has a blue table card discards one of his choice.",
            "面前有藍邊裝備的玩家，立刻各自挑1張棄掉。",
        ),
    ),
    EventSpec(
        EventCard.FIERCE_BATTLE.id,
        names=("Fierce Battle", "激戰"),
        rows=tuple(read_rows({"change": "bangs", "by": 1})[0]),
    ),
    EventSpec(
        EventCard.NEUE_ZIEL.id,
        names=("Neue Ziel", "Neue Ziel的壓迫感"),
        text=("Characters have no abilities.", "角色的能力全部失效。"),
    ),
    EventSpec(
        EventCard.LOYALTY.id,
        names=("Loyalty", "忠誠"),
        text=("Every card is a heart.", "每張牌都算紅心。"),
    ),
    EventSpec(
        EventCard.MISFORTUNE.id,
        names=("Misfortune", "厄運"),
        text=("Every card is a spade; ranks stay.", "每張牌都算黑桃，數字不變。"),
    ),
    EventSpec(
        EventCard.LUNAR_ORBIT.id,
        names=("Lunar Orbit", "月球公轉"),
        text=(
            "Turns go anticlockwise; card effects stay clockwise.",
            "回合改為逆時針進行；牌的效果照舊順時針。",
        ),
    ),
    EventSpec(
        EventCard.LUNAR_CITY.id,
        names=("Lunar City", "月面城市"),
        text=("After his draw, each player draws one more.", "每位玩家抽牌後再多抽1張。"),
    ),
    EventSpec(
        EventCard.TITANS.id,
        names=("Titans", "Titans成立"),
        text=(
            "Before his turn, a player may become a random new character for good, with 2 life.",
            "玩家在回合開始前，可以永久換成隨機的新角色，血量變為2格。",
        ),
    ),
    EventSpec(
        EventCard.ZEON_GHOSTS.id,
        names=("Zeon Ghosts", "吉翁的亡靈"),
        text=(
            "The dead take their turns as ghosts, drawing one more card, and then leave again.",
            "陣亡的玩家以亡靈身分進行回合，多抽1張牌，回合結束後再度離場。",
        ),
    ),
]
EVENT_SPECS = sorted(_ROWS, key=lambda spec: EventCard.of(spec.id))
"""By number. A `Catalog` adds a designer's events."""
EVENT_CARDS = len(EventCard)
MAX_EVENTS = EVENT_CARDS + MAX_NEW_EVENTS
EVENT_MODELS = constants(
    U8,
    [
        *(event if spec.like is None else spec.like for event, spec in enumerate(EVENT_SPECS)),
        *[NOBODY] * (NOBODY + 1 - EVENT_CARDS),
    ],
)
"""NOBODY for a designer's event, which has no model, and for no event at all."""
