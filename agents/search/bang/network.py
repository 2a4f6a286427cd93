"""The network: traits to a vector for each seat, summed by role, then two layers to the outcomes.

Its sums run in a fixed order and it calls no library, so every machine gives the same answer.
"""

from typing import Annotated

from bangsim.content.characters import Outcome, Role
from bangsim.state import State
from simcore.native import F32, F64, Array, Entry, Record, bits, has, rule, scratch, wipe
from tablesim.agents.search.bang.traits import ROLES, TRAITS, Traits, describe
from tablesim.agents.search.playout import WIN

WIDTH = 24
HIDDEN = 32
OUTCOMES = len(Outcome)
_SQUARINGS = 10


class Model(Record):
    """Each matrix has a row for each input."""

    traits: Annotated[Array[F32], TRAITS * WIDTH]
    teams: Annotated[Array[F32], ROLES * WIDTH * HIDDEN]
    bias: Annotated[Array[F32], HIDDEN]
    outcomes: Annotated[Array[F32], HIDDEN * OUTCOMES]


class Layers(Record):
    seat: Annotated[Array[F64], WIDTH]
    teams: Annotated[Array[F64], ROLES * WIDTH]
    hidden: Annotated[Array[F64], HIDDEN]
    odds: Annotated[Array[F64], OUTCOMES]


@Entry
def estimate(table: State, seat: int, model: Model) -> int:
    layers, role = scratch(Layers), table.core.roles[seat]
    _sum_teams(table, model, layers)
    _find_odds(model, layers)
    odds = layers.odds
    if role == Role.CIMA:
        mine = odds[Outcome.CIMA] * _share_among_cimas(table, seat)
    else:
        mine = odds[Outcome.FEDERATION if role == Role.FEDERATION else Outcome.COLONY_SIDE]
    return int(WIN * mine / (odds[0] + odds[1] + odds[2]))


@rule
def _sum_teams(table: State, model: Model, layers: Layers) -> None:
    traits = scratch(Traits)
    for seat in bits(table.living):
        describe(table, seat, traits)
        wipe(layers.seat)
        for index in range(traits.size):
            row = traits.items[index] * WIDTH
            for unit in range(WIDTH):
                layers.seat[unit] += model.traits[row + unit]
        team = table.core.roles[seat] * WIDTH
        for unit in range(WIDTH):
            layers.teams[team + unit] += _rectified(layers.seat[unit])


@rule
def _find_odds(model: Model, layers: Layers) -> None:
    for row in range(ROLES * WIDTH):
        signal = layers.teams[row]
        for unit in range(HIDDEN if signal else 0):
            layers.hidden[unit] += signal * model.teams[row * HIDDEN + unit]
    for outcome in range(OUTCOMES):
        logit = 0.0
        for unit in range(HIDDEN):
            signal = _rectified(layers.hidden[unit] + model.bias[unit])
            logit += signal * model.outcomes[unit * OUTCOMES + outcome]
        layers.odds[outcome] = _exp(logit)


@rule
def _rectified(number: float) -> float:
    return (number + abs(number)) / 2


@rule
def _exp(number: float) -> float:
    """Nearly. The last bit of a library's differs between machines."""
    power = 1 + max(-200.0, min(number, 200.0)) / (1 << _SQUARINGS)
    for _ in range(_SQUARINGS):
        power *= power
    return power


@rule
def _share_among_cimas(table: State, seat: int) -> float:
    """Each Cima plays alone, so they share that outcome by their life."""
    lives = 0
    for other in bits(table.living):
        lives += max(table.seats[other].life, 1) * (table.core.roles[other] == Role.CIMA)
    return has(table.living, seat) * max(table.seats[seat].life, 1) / max(lives, 1)
