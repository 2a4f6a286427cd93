"""The win rates that a search wants, at each size of table."""

import math
from collections.abc import Mapping
from typing import Any, NamedTuple

from simcore.game import Game, Plain
from simcore.inputs.errors import InputError, folded, known_id, shown
from tablesim.experiments.stats.intervals import Interval
from tablesim.experiments.studies.plan import SearchPlan, fraction


class Goal(NamedTuple):
    players: int | None
    """None is the table that the options give."""
    outcome: str
    low: float
    high: float

    @property
    def band(self) -> Interval:
        return Interval(round((self.low + self.high) / 2, 9), self.low, self.high)

    def miss(self, rate: float) -> float:
        return max(0.0, self.low - rate, rate - self.high)


def goals_of(game: Game, plan: SearchPlan) -> list[Goal]:
    """A target for one size of table goes before one for all."""
    given = _by_size(game, plan.target)
    sizes: list[int | None] = [*(plan.players or sorted(size for size in given if size))]
    if strays := [size for size in given if size and size not in sizes]:
        raise InputError(f"target.{strays[0]} is for a table that players does not list")
    goals = []
    for size in sizes or [None]:
        wanted = given.get(None, {}) | given.get(size, {})
        bands = [
            Goal(size, outcome, *_band(outcome, wanted[outcome], plan.tolerance))
            for outcome in game.outcomes
            if outcome in wanted
        ]
        _check_sum(game, bands, "target" if size is None else f"the target for {size} players")
        goals += bands
    return goals


def _by_size(game: Game, target: Plain) -> dict[int | None, Plain]:
    if target.keys() == {"outcome", "rate"}:  # the long way to write one
        target = {str(target["outcome"]): target["rate"]}
    entries = dict(target)
    for key, inner in target.items():
        if isinstance(inner, Mapping):
            del entries[key]
            entries |= {f"{key}.{outcome}": rate for outcome, rate in inner.items()}
    by_size: dict[int | None, Plain] = {}
    for path, rate in entries.items():
        size, _, name = folded(path).rpartition(".")
        if size and not (size.isdecimal() and len(size) < 3 and int(size)):
            raise InputError(f"target {shown(path)} must be an outcome, or PLAYERS.OUTCOME")
        wanted = by_size.setdefault(int(size) if size else None, {})
        if (outcome := known_id("target outcome", name, game.outcomes)) in wanted:
            raise InputError(f"the target has {outcome} twice")
        wanted[outcome] = rate
    return by_size


def _band(outcome: str, given: Any, tolerance: float) -> tuple[float, float]:
    try:
        if not isinstance(given, list | tuple):
            rate = fraction(given, 0, 1)
            return max(0.0, round(rate - tolerance, 9)), min(1.0, round(rate + tolerance, 9))
        ends = [round(fraction(end, 0, 1), 9) for end in given]
        if len(ends) != 2 or ends[0] >= ends[1]:
            raise InputError(f"a band is [lowest, highest], not {shown(given)}")
    except InputError as error:
        raise InputError(f"target {outcome}: {error}") from None
    return ends[0], ends[1]


def _check_sum(game: Game, goals: list[Goal], what: str) -> None:
    if not goals:
        raise InputError(f'{what} needs the rate of an outcome, as in {game.outcomes[0]} = "50%"')
    least, most = math.fsum(goal.low for goal in goals), math.fsum(goal.high for goal in goals)
    if least > 1 or (most < 1 and len(goals) == len(game.outcomes)):
        total = f"at least {least:.0%}" if least > 1 else f"at most {most:.0%}"
        raise InputError(f"{what} cannot be met: its rates add up to {total}")
