"""The event cards, one row each."""

from dataclasses import dataclass
from enum import unique

from simcore.native import U8, Id, constants

MAX_EVENT_COPIES = 10


@unique
class EventCard(Id):
    """Search `rules/` for a member to find what it does."""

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

    event: EventCard
    names: tuple[str, ...]
    text: tuple[str, ...]
    like: EventCard | None = None
    """A later event's printed model. No deck has a later event until `event_counts` asks."""

    @property
    def model(self) -> EventCard:
        return self.event if self.like is None else self.like


_ROWS = [
    EventSpec(
        EventCard.SOLAR_SYSTEM,
        names=("Solar System", "Solar System"),
        text=(
            "Each player loses 1 life as his turn starts. It comes last, and stays.",
            "每位玩家的回合一開始就失去1格血量。這是最後一張事件，持續到遊戲結束。",
        ),
    ),
    EventSpec(
        EventCard.DENDROBIUM,
        names=("Dendrobium", "白色惡魔Dendrobium"),
        text=(
            "At once, each player who has a blue table card discards one of his choice.",
            "面前有藍邊裝備的玩家，立刻各自挑1張棄掉。",
        ),
    ),
    EventSpec(
        EventCard.FIERCE_BATTLE,
        names=("Fierce Battle", "激戰"),
        text=("The limit is two BANG! cards a turn.", "每回合可以使用2張BANG!。"),
    ),
    EventSpec(
        EventCard.NEUE_ZIEL,
        names=("Neue Ziel", "Neue Ziel的壓迫感"),
        text=("Characters have no abilities.", "角色的能力全部失效。"),
    ),
    EventSpec(
        EventCard.LOYALTY,
        names=("Loyalty", "忠誠"),
        text=("Every card is a heart.", "每張牌都算紅心。"),
    ),
    EventSpec(
        EventCard.MISFORTUNE,
        names=("Misfortune", "厄運"),
        text=("Every card is a spade; ranks stay.", "每張牌都算黑桃，數字不變。"),
    ),
    EventSpec(
        EventCard.LUNAR_ORBIT,
        names=("Lunar Orbit", "月球公轉"),
        text=(
            "Turns go anticlockwise; card effects stay clockwise.",
            "回合改為逆時針進行；牌的效果照舊順時針。",
        ),
    ),
    EventSpec(
        EventCard.LUNAR_CITY,
        names=("Lunar City", "月面城市"),
        text=("After his draw, each player draws one more.", "每位玩家抽牌後再多抽1張。"),
    ),
    EventSpec(
        EventCard.TITANS,
        names=("Titans", "Titans成立"),
        text=(
            "Before his turn, a player may become a random new character for good, with 2 life.",
            "玩家在回合開始前，可以永久換成隨機的新角色，血量變為2格。",
        ),
    ),
    EventSpec(
        EventCard.ZEON_GHOSTS,
        names=("Zeon Ghosts", "吉翁的亡靈"),
        text=(
            "The dead take their turns as ghosts, drawing one more card, and then leave again.",
            "陣亡的玩家以亡靈身分進行回合，多抽1張牌，回合結束後再度離場。",
        ),
    ),
]
EVENT_SPECS = {spec.event: spec for spec in _ROWS}
EVENT_CARDS = len(EventCard)
EVENT_MODELS = constants(U8, (EVENT_SPECS[event].model for event in sorted(EventCard)))
