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


class Hands:
    """Follows the hands through a log. `fates` counts by seat, card id and fate."""

    def __init__(self, log: Iterable[Plain]) -> None:
        self.held: dict[int, list[str]] = defaultdict(list)
        self.fates = Counter[tuple[int, str, Fate]]()
        for event in log:
            self.follow(event)

    def follow(self, event: Plain) -> None:
        """A game's own kind of `Hands` adds its other events."""
        match event["event"]:
            case "draw":
                self.held[event["seat"]].append(event["card"])
            case "play":
                self.leave(event["seat"], event["card"], Fate.PLAYED)
            case "discard":
                self.leave(event["seat"], event["card"], Fate.THROWN_AWAY)

    def leave(self, seat: int, card: str, fate: Fate) -> None:
        """A card that is not in the hand lay on the table."""
        if card in self.held[seat]:
            self.held[seat].remove(card)
            self.fates[seat, card.partition(":")[0], fate] += 1

    def empty(self, seat: int, fate: Fate) -> None:
        for card in list(self.held[seat]):
            self.leave(seat, card, fate)

    def at_the_end(self) -> Counter[tuple[int, str, Fate]]:
        for seat in list(self.held):
            self.empty(seat, Fate.KEPT)
        return self.fates
