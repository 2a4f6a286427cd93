"""The search: the legal actions race against the script's choice, by sequential halving.

All play out the same worlds, so the luck of the deal cancels in their differences.
"""

import math
from typing import Annotated

from simcore.native import F64, I64, Array, Entry, Record, call, members, remove, rule, scratch
from simcore.streams import Stream
from simcore.table import MAX_ACTIONS, Legal
from tablesim.agents.search.playout import WIN, Settings, World, imagine, play_out

_FEWEST_ROUNDS = 3
_FEWEST_TO_GIVE_UP = 16  # worlds
_HOPE = 1.5  # standard errors


class Lead(Record):
    """How much better an action did than the favourite, over some worlds. A win counts 1."""

    worlds: I64
    total: F64
    squares: F64

    @property
    def mean(self) -> float:
        return self.total / max(self.worlds, 1)

    @property
    def error(self) -> float:
        spread = max(self.squares - self.total * self.mean, 0.0)
        return math.sqrt(spread) / max(self.worlds - 1, 1)


class Race(Record):
    favourite: I64
    left: I64  # iterations
    rivals: Legal
    leads: Annotated[Array[Lead], MAX_ACTIONS]


@Entry
def act(view: int, legal: Legal, settings: Settings, memory: int, stream: Stream) -> int:
    race, world = scratch(Race), scratch(World)
    race.favourite = call(settings.act, view, legal, settings.weights, 0, stream)
    race.left = settings.iterations
    race.rivals = legal
    remove(race.rivals.words, race.favourite)
    rounds = _FEWEST_ROUNDS
    while race.rivals.size > 1 << rounds - 1:
        rounds += 1
    while race.rivals.size and rounds:
        spare = race.left - race.left // rounds
        while race.left > spare:
            imagine(settings, view, stream, world)
            _run_heat(settings, world, race)
        rounds -= 1
        _drop_rivals(settings, race, 1 << max(rounds - 1, 0))
    for rival in members(race.rivals.words):
        if race.leads[rival].mean > settings.margin * race.leads[rival].error:
            return rival
    return race.favourite


@rule
def _run_heat(settings: Settings, world: World, race: Race) -> None:
    par = play_out(settings, world, race.favourite)
    race.left -= 1
    for rival in members(race.rivals.words):
        if race.left:
            race.left -= 1
            ahead, lead = (play_out(settings, world, rival) - par) / WIN, race.leads[rival]
            lead.worlds += 1
            lead.total += ahead
            lead.squares += ahead * ahead


@rule
def _drop_rivals(settings: Settings, race: Race, places: int) -> None:
    """Keep the best that fit in `places`, but none that has no hope of beating the script."""
    for rival in members(race.rivals.words):
        lead = race.leads[rival]
        hopeless = lead.worlds >= _FEWEST_TO_GIVE_UP and lead.mean + _HOPE * lead.error <= 0
        if settings.informed and hopeless:
            remove(race.rivals.words, rival)
    while race.rivals.size > places:
        last = race.rivals.first
        for rival in members(race.rivals.words):
            if race.leads[rival].mean <= race.leads[last].mean:
                last = rival
        remove(race.rivals.words, last)
