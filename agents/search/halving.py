"""The search: the legal actions race against the script's choice, by sequential halving.

All play out the same worlds, so the luck of the deal cancels in their differences.
"""

import math
from typing import Annotated

from simcore.native import F64, I64, Array, Entry, Record, call, members, remove, rule, scratch
from simcore.native.interrupts import check_interrupt
from simcore.state import MAX_ACTIONS, Legal
from simcore.streams import Stream
from tablesim.agents.search.playout import WIN, SearchSettings, World, determinize, play_out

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


class Halving(Record):
    favourite: I64
    left: I64  # iterations
    rivals: Legal
    leads: Annotated[Array[Lead], MAX_ACTIONS]


@Entry
def act(view: int, legal: Legal, settings: SearchSettings, memory: int, stream: Stream) -> int:
    halving, world = scratch(Halving), scratch(World)
    halving.favourite = call(settings.act, view, legal, settings.weights, 0, stream)
    halving.left = settings.iterations
    halving.rivals = legal
    remove(halving.rivals.words, halving.favourite)
    rounds = _FEWEST_ROUNDS
    while halving.rivals.size > 1 << rounds - 1:
        rounds += 1
    while halving.rivals.size and rounds:
        spare = halving.left - halving.left // rounds
        while halving.left > spare:
            check_interrupt()
            determinize(settings, view, stream, world)
            _run_heat(settings, world, halving)
        rounds -= 1
        _drop_rivals(settings, halving, 1 << max(rounds - 1, 0))
    for rival in members(halving.rivals.words):
        if halving.leads[rival].mean > settings.margin * halving.leads[rival].error:
            return rival
    return halving.favourite


@rule
def _run_heat(settings: SearchSettings, world: World, halving: Halving) -> None:
    par = play_out(settings, world, halving.favourite)
    halving.left -= 1
    for rival in members(halving.rivals.words):
        if halving.left:
            halving.left -= 1
            ahead, lead = (play_out(settings, world, rival) - par) / WIN, halving.leads[rival]
            lead.worlds += 1
            lead.total += ahead
            lead.squares += ahead * ahead


@rule
def _drop_rivals(settings: SearchSettings, halving: Halving, places: int) -> None:
    """Keep the best that fit in `places`, but none that has no hope of beating the script."""
    for rival in members(halving.rivals.words):
        lead = halving.leads[rival]
        hopeless = lead.worlds >= _FEWEST_TO_GIVE_UP and lead.mean + _HOPE * lead.error <= 0
        if settings.informed and hopeless:
            remove(halving.rivals.words, rival)
    while halving.rivals.size > places:
        last = halving.rivals.first
        for rival in members(halving.rivals.words):
            if halving.leads[rival].mean <= halving.leads[last].mean:
                last = rival
        remove(halving.rivals.words, last)
