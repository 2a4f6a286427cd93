"""The replies that a run has paid for, in games that it has not stored yet."""

import hashlib
import uuid
from collections.abc import Callable, Iterable

Paid = tuple[int, str, str]
"""The game's number, the call's key, and the reply."""


class StoppedError(Exception):
    """Nobody waits for this game any more."""


class Replies:
    """`keep` gets each new reply as it arrives, on any thread."""

    def __init__(
        self,
        keep: Callable[[Paid], object] = len,
        known: Iterable[Paid] = (),
        is_wanted: Callable[[], bool] = lambda: True,
    ) -> None:
        self._keep, self._is_wanted = keep, is_wanted
        self.topic = uuid.uuid4().hex
        """Under which a cluster's workers report them."""
        self._by_game: dict[int, dict[str, str]] = {}
        for number, key, reply in known:
            self._by_game.setdefault(number, {})[key] = reply

    def to(self, number: int, call: object, prompt: str, ask: Callable[[str], str]) -> str:
        """`call` tells it from the game's other calls. Only a new one is made."""
        key = hashlib.sha256(repr((call, prompt)).encode()).hexdigest()[:16]
        if (reply := self._by_game.get(number, {}).get(key)) is None:
            if not self._is_wanted():
                raise StoppedError
            self.add((number, key, reply := ask(prompt)))
        return reply

    def add(self, paid: Paid) -> None:
        number, key, reply = paid
        self._by_game.setdefault(number, {})[key] = reply
        self._keep(paid)

    def of(self, part: Iterable[range]) -> list[Paid]:
        games = [number for number in list(self._by_game) if any(number in each for each in part)]
        return [(game, *paid) for game in games for paid in self._by_game[game].copy().items()]

    def forget(self, numbers: range) -> None:
        for number in numbers if self._by_game else ():
            self._by_game.pop(number, None)

    def stop(self) -> None:
        self._is_wanted = bool
