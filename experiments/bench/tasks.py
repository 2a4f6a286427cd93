"""A task of the suite, and its scores. `TASKS` in a game's `tasks.py` has its own."""

from typing import NamedTuple

from simcore.game import Plain
from tablesim.experiments.stats.intervals import Interval


class Task(NamedTuple):
    env: str
    options: Plain
    field: str
    deals: int = 2000

    @property
    def game(self) -> str:
        return self.env.rpartition("_v")[0]


class Row(NamedTuple):
    """A method's score. The interval is for 95%."""

    method: str
    task: str
    win_rate: float
    low: float
    high: float
    seeds: int
    games: int
    truncated: int
    changed: bool = False
    """As was allowed, an earlier version of an agent may have played some of the games."""


class RoleScore(NamedTuple):
    entrant: str
    games: int
    moments: int
    log_loss: Interval
    """In nats, for one hidden seat."""
    gain: Interval
    """The prior's log loss less the entrant's, on the same moments."""
