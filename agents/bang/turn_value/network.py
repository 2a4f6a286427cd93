"""The network: traits to a vector for each seat, summed by role, then two layers to the outcomes.

Its sums have 64 bits, as when `search_v1` was released.
"""

from typing import Annotated

from bangsim.content.characters import Outcome, Role
from bangsim.state import State
from simcore.native import (
    F32,
    F64,
    Array,
    Entry,
    Record,
    address_of,
    at,
    bits,
    has,
    rule,
    scratch,
    wipe,
)
from simcore.native.vectors import WideTerm, add_rows_wide
from tablesim.agents.bang.turn_value.traits import TRAITS, Traits, describe
from tablesim.agents.neural.checkpoint import VIEW, About, Architecture, Checkpoint, Loader
from tablesim.agents.neural.evaluator import WIN
from tablesim.agents.neural.inputs import labels
from tablesim.agents.neural.layers import Layer, exp

WIDTH = 24
HIDDEN = 32
ROLES = len(Role)
OUTCOMES = len(Outcome)
ABOUT = About(
    "bang",
    Architecture.TURN_VALUE,
    VIEW,
    inputs={
        "traits": TRAITS.names,
        "teams": [f"{role}:{unit}" for role in labels(Role) for unit in range(WIDTH)],
    },
    outputs={"outcomes": labels(Outcome)},
)


class TurnValue(Record):
    """Only `teams` uses its bias."""

    traits: Layer
    teams: Layer
    outcomes: Layer


class _Bias(Record):
    units: Annotated[Array[F32], HIDDEN]


class _Activations(Record):
    seat: Annotated[Array[F64], WIDTH]
    teams: Annotated[Array[F64], ROLES * WIDTH]
    hidden: Annotated[Array[F64], HIDDEN]
    logits: Annotated[Array[F64], OUTCOMES]
    terms: Annotated[Array[WideTerm], ROLES * WIDTH]


def network_of(checkpoint: Checkpoint) -> TurnValue:
    loader = Loader(checkpoint.arranged(ABOUT.inputs, ABOUT.outputs))
    network = TurnValue(
        traits=loader.layer("traits", len(TRAITS.names), WIDTH),
        teams=loader.layer("teams", ROLES * WIDTH, HIDDEN),
        outcomes=loader.layer("outcomes", HIDDEN, OUTCOMES),
    )
    return loader.owned_by(network)


@Entry
def estimate(table: State, seat: int, network: TurnValue) -> int:
    work, role = scratch(_Activations), table.core.roles[seat]
    _sum_teams(table, network, work)
    _add_rectified(network.teams, work.teams, address_of(work.hidden), work)
    for unit in range(HIDDEN):
        work.hidden[unit] += at(_Bias, network.teams.bias).units[unit]
    _add_rectified(network.outcomes, work.hidden, address_of(work.logits), work)
    colony_side, federation = (
        exp(work.logits[Outcome.COLONY_SIDE]),
        exp(work.logits[Outcome.FEDERATION]),
    )
    cima = exp(work.logits[Outcome.CIMA])
    if role == Role.CIMA:
        mine = cima * _share_among_cimas(table, seat)
    else:
        mine = federation if role == Role.FEDERATION else colony_side
    return int(WIN * mine / (colony_side + federation + cima))


@rule
def _add_terms(layer: Layer, count: int, out: int, work: _Activations) -> None:
    add_rows_wide(out, layer.matrix, layer.outputs, address_of(work.terms), count)


@rule
def _add_rectified(layer: Layer, inputs: Array[float], out: int, work: _Activations) -> None:
    active = 0
    for row in range(len(inputs)):
        work.terms[active].row, work.terms[active].value = row, inputs[row]
        active += inputs[row] > 0
    _add_terms(layer, active, out, work)


@rule
def _sum_teams(table: State, network: TurnValue, work: _Activations) -> None:
    traits = scratch(Traits)
    for seat in bits(table.living):
        describe(table, seat, traits)
        for index in range(traits.size):
            work.terms[index].row, work.terms[index].value = traits.items[index], 1.0
        wipe(work.seat)
        _add_terms(network.traits, traits.size, address_of(work.seat), work)
        team = table.core.roles[seat] * WIDTH
        for unit in range(WIDTH):
            work.teams[team + unit] += max(work.seat[unit], 0.0)


@rule
def _share_among_cimas(table: State, seat: int) -> float:
    """Each Cima plays alone, so they share that outcome by their life."""
    lives = 0
    for other in bits(table.living):
        lives += max(table.seats[other].life, 1) * (table.core.roles[other] == Role.CIMA)
    return has(table.living, seat) * max(table.seats[seat].life, 1) / max(lives, 1)
