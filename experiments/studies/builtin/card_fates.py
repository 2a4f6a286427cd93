"""What becomes of each card that comes to a hand, as a game's log tells it."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from enum import auto

from simcore.game import Plain
from simcore.native import Id


class Fate(Id):
    PLAYED = auto()
    KEPT = auto()
    THROWN_AWAY = auto()
    LOST = auto()


# By event of either game: the key of the seat whose hand the card enters, or leaves.
_ENTERS = dict.fromkeys(("draw", "keep", "salvage", "take", "inherit", "collect"), "seat")
_ENTERS |= {"give": "other"}
_LEAVES = {
    **dict.fromkeys(("play", "lay", "answer", "rescue", "shield", "show"), ("seat", Fate.PLAYED)),
    **dict.fromkeys(("discard", "pay"), ("seat", Fate.THROWN_AWAY)),
    "collect": ("other", Fate.THROWN_AWAY),
    **dict.fromkeys(("take", "destroy"), ("other", Fate.LOST)),
}


class Hands:
    """Follows the hands through a log. `fates` counts by seat, card id and fate."""

    def __init__(self, log: Iterable[Plain]) -> None:
        self.held: dict[int, list[str]] = defaultdict(list)
        self.fates = Counter[tuple[int, str, Fate]]()
        self._checking: int | None = None
        for event in log:
            self._follow(event)

    def _follow(self, event: Plain) -> None:
        kind, card = event["event"], event.get("card")
        if kind == "ability":
            self._checking = event["seat"] if event["character"] == "seabook" else None
        elif kind == "check":
            self._checking = None
        if kind in _LEAVES and self._is_from_a_hand(event):
            key, fate = _LEAVES[kind]
            self._leave(event[key], str(card), fate)
        if kind in _ENTERS:
            self.held[event[_ENTERS[kind]]].append(str(card))
        elif kind in ("death", "ghost_leaves") and "seat" in event and "figure" not in event:
            self._empty(event["seat"], Fate.KEPT)
        elif kind in ("penalty", "mulligan"):
            self._empty(event["seat"], Fate.LOST if kind == "penalty" else Fate.THROWN_AWAY)

    def _is_from_a_hand(self, event: Plain) -> bool:
        if event["event"] == "show":  # only Seabook's check takes a shown card out of the hand
            return bool(event["seat"] == self._checking)
        return event.get("from") != "table"

    def _leave(self, seat: int, card: str, fate: Fate) -> None:
        """A card that is not in the hand lay on the table."""
        if card in self.held[seat]:
            self.held[seat].remove(card)
            self.fates[seat, card.partition(":")[0], fate] += 1

    def _empty(self, seat: int, fate: Fate) -> None:
        for card in list(self.held[seat]):
            self._leave(seat, card, fate)


def fates_in(log: Iterable[Plain]) -> Counter[tuple[int, str, Fate]]:
    """Of a finished game."""
    hands = Hands(log)
    kept = (
        (seat, card.partition(":")[0], Fate.KEPT)
        for seat, cards in hands.held.items()
        for card in cards
    )
    return hands.fates + Counter(kept)
