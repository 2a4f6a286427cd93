"""Sequential halving (Karnin, Koren and Somekh, 2013): some actions are tried against a favourite.

All play out the same worlds, so the luck of the deal cancels in their differences.
"""

import math
from typing import Annotated

from simcore.native import (
    F64,
    I64,
    Address,
    Array,
    Bool,
    Entry,
    Record,
    call,
    members,
    remove,
    rule,
    scratch,
)
from simcore.native.interrupts import check_interrupt
from simcore.state import MAX_ACTIONS, Legal
from simcore.streams import Stream
from tablesim.agents.neural.evaluator import WIN
from tablesim.agents.search.playout import Playouts, World, determinize, play_out

_FEWEST_ROUNDS = 3
_FEWEST_TO_GIVE_UP = 16  # worlds
_HOPE = 1.5  # standard errors
_HOPE_AT_ONCE = 2.0  # likewise; more, since it is tested so often


class SearchSettings(Record):
    playouts: Playouts
    halve: Address  # called by address, so that it is compiled once
    iterations: I64
    margin: F64  # by how many standard errors another action must beat the favourite
    informed: Bool  # the favourite is one worth defending, so hopeless rivals are dropped early
    patience: I64  # after so many worlds, they are dropped at once and not only as a round ends


class Lead(Record):
    """How much better an action did than the favourite, over some worlds. A win counts 1."""

    worlds: I64
    total: F64
    squares: F64
    handicap: F64  # what the prior holds against it; more worlds outweigh that

    @property
    def mean(self) -> float:
        return (self.total - self.handicap) / max(self.worlds, 1)

    @property
    def error(self) -> float:
        spread = max(self.squares - self.total * (self.total / max(self.worlds, 1)), 0.0)
        return math.sqrt(spread) / max(self.worlds - 1, 1)


class Halving(Record):
    favourite: I64
    left: I64  # iterations
    rivals: Legal
    leads: Annotated[Array[Lead], MAX_ACTIONS]


@Entry
def act(view: int, legal: Legal, settings: SearchSettings, memory: int, stream: Stream) -> int:
    """`search_v1`: the favourite is the simulated players' choice, and all others are rivals."""
    halving, playouts = scratch(Halving), settings.playouts
    halving.favourite = call(playouts.act, view, legal, playouts.parameters, 0, stream)
    halving.rivals = legal
    remove(halving.rivals.words, halving.favourite)
    return call(settings.halve, view, settings, halving, stream)


@Entry
def halve(view: int, settings: SearchSettings, halving: Halving, stream: Stream) -> int:
    """The rival that is left, if it clearly beats the favourite; or else the favourite."""
    world, rounds = scratch(World), _FEWEST_ROUNDS
    halving.left = settings.iterations
    while halving.rivals.size > 1 << rounds - 1:
        rounds += 1
    while halving.rivals.size and rounds:
        spare = halving.left - halving.left // rounds
        while halving.left > spare and halving.rivals.size:
            check_interrupt()
            determinize(settings.playouts, view, stream, world)
            _try_all(settings.playouts, world, halving)
            if settings.patience:
                _give_up(halving, settings.patience, _HOPE_AT_ONCE)
        rounds -= 1
        _drop_rivals(settings, halving, 1 << max(rounds - 1, 0))
    for rival in members(halving.rivals.words):
        if halving.leads[rival].mean > settings.margin * halving.leads[rival].error:
            return rival
    return halving.favourite


@rule
def _try_all(playouts: Playouts, world: World, halving: Halving) -> None:
    par = play_out(playouts, world, halving.favourite)
    halving.left -= 1
    for rival in members(halving.rivals.words):
        if halving.left:
            halving.left -= 1
            ahead, lead = (play_out(playouts, world, rival) - par) / WIN, halving.leads[rival]
            lead.worlds += 1
            lead.total += ahead
            lead.squares += ahead * ahead


@rule
def _give_up(halving: Halving, worlds: int, hope: float) -> None:
    for rival in members(halving.rivals.words):
        lead = halving.leads[rival]
        if lead.worlds >= worlds and lead.mean + hope * lead.error <= 0:
            remove(halving.rivals.words, rival)


@rule
def _drop_rivals(settings: SearchSettings, halving: Halving, places: int) -> None:
    """Keep the best that fit in `places`, but none that has no hope of beating the favourite."""
    if settings.informed:
        _give_up(halving, _FEWEST_TO_GIVE_UP, _HOPE)
    while halving.rivals.size > places:
        last = halving.rivals.first
        for rival in members(halving.rivals.words):
            if halving.leads[rival].mean <= halving.leads[last].mean:
                last = rival
        remove(halving.rivals.words, last)
