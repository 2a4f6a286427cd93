"""A network's opinion of a decision: its policy, its chance of winning, and the hidden roles.

Everything here starts from the deciding seat's view.
"""

import math
from typing import Annotated, Any, NamedTuple

import numpy as np
import numpy.typing as npt

from simcore.inputs.errors import InputError, whole_number
from simcore.native import (
    F64,
    I64,
    Address,
    Array,
    Entry,
    Record,
    address_of,
    array_at,
    at,
    call,
    members,
    rule,
    scratch,
)
from simcore.native.interrupts import check_interrupt
from simcore.play.loop import Plan, Slot
from simcore.setup import Setup
from simcore.state import MAX_SEATS, Core
from simcore.streams import Purpose, Stream, game_key, open_stream
from tablesim.agents.base import Agent
from tablesim.agents.neural.agent import NeuralAgent
from tablesim.agents.neural.evaluator import WIN, Evaluator, Scores, best_action
from tablesim.agents.search.agent import SearchV2
from tablesim.agents.search.playout import Playouts, World, determinize, play_out, playouts_by
from tablesim.games import own_part

WORLDS, MAX_WORLDS = 8, 10_000
_OVERRULED = math.log(2)  # a choice against the prior becomes twice as likely as its favourite
_TIE = 1e-4  # by which any choice leads, so that rounding keeps it first


class Opinions(NamedTuple):
    """One row for each decision."""

    probabilities: npt.NDArray[np.float32]
    """By action."""
    values: npt.NDArray[np.float32] | None
    """The deciding seat's chance of winning."""
    roles: npt.NDArray[np.float32] | None
    """By seat, clockwise from the deciding one, and by role."""


class Judging(Record):
    """How decisions are judged, and the arrays of `Opinions`, with 0 for None."""

    judge: Address  # which is thus compiled only once
    evaluator: Evaluator
    playouts: Playouts  # with the horizon 0, the value is taken at once
    worlds: I64
    weigh_roles: Address  # (view, model, chances by seat and role)
    probabilities: Address
    values: Address
    roles: Address
    num_actions: I64
    num_seats: I64
    num_roles: I64


class _Chances(Record):
    of: Annotated[Array[F64], MAX_SEATS * MAX_SEATS]


@Entry
def judge(judging: Judging, plan: Plan, slot: Slot, choice: int, row: int) -> None:
    """Fill a row for the decision in a slot, at which the agent chooses `choice`."""
    check_interrupt()
    view, stream = at(Core, slot.seen), scratch(Stream)
    call(plan.look, slot.table, at(Core, slot.table).decider, slot.seen)
    _fill_probabilities(judging, view, choice, row)
    if judging.values:  # by a stream of its own, so that asking changes no game
        purpose = Purpose.AGENT + MAX_SEATS + view.decider
        open_stream(stream, game_key(plan.seed, slot.number), purpose)
        array_at(judging.values, row + 1, np.float32)[row] = _value(judging, view, choice, stream)
    if judging.roles:
        _fill_roles(judging, view, row)


@rule
def _fill_probabilities(judging: Judging, view: Core, choice: int, row: int) -> None:
    scores, evaluator, width = scratch(Scores), judging.evaluator, judging.num_actions
    if view.legal.size > 1:
        call(evaluator.prior, view, evaluator.model, scores)
    temperature = evaluator.temperature
    if temperature == 0:  # else the agent draws its choice from these very probabilities
        temperature = 1.0
        _put_first(scores, view, choice)
    top, total = scores.of[best_action(scores, view.legal)], 0.0
    for action in members(view.legal.words):
        scores.of[action] = math.exp((scores.of[action] - top) / temperature)
        total += scores.of[action]
    out = array_at(judging.probabilities, (row + 1) * width, np.float32)
    for action in members(view.legal.words):
        out[row * width + action] = scores.of[action] / total


@rule
def _put_first(scores: Scores, view: Core, choice: int) -> None:
    own, rival = scores.of[choice], -math.inf
    for action in members(view.legal.words):
        if action != choice:
            rival = max(rival, scores.of[action])
    scores.of[choice] = max(own, rival + (_OVERRULED if rival > own else _TIE))


@rule
def _value(judging: Judging, view: Core, choice: int, stream: Stream) -> float:
    world, playouts, total = scratch(World), judging.playouts, 0
    for _ in range(judging.worlds):
        determinize(playouts, address_of(view), stream, world)
        if playouts.horizon:
            total += play_out(playouts, world, choice)
        else:
            total += call(playouts.value, world.start, view.decider, playouts.model)
    return total / (WIN * judging.worlds)


@rule
def _fill_roles(judging: Judging, view: Core, row: int) -> None:
    chances, roles = scratch(_Chances), judging.num_roles
    call(judging.weigh_roles, view, judging.evaluator.model, chances)
    out = array_at(judging.roles, (row + 1) * judging.num_seats * roles, np.float32)
    for place in range(view.seats):
        seat = (view.decider + place) % view.seats
        for role in range(roles):
            out[(row * judging.num_seats + place) * roles + role] = chances.of[seat * roles + role]


@Entry
def ask_and_judge(judging: Judging, plan: Plan, slot: Slot, row: int) -> None:
    """For a plan whose first player is the agent, who is asked at every decision of the game."""
    core, player = at(Core, slot.table), plan.players[0]
    call(plan.look, slot.table, core.decider, slot.seen)
    memory, stream = slot.memory + core.decider * plan.memory_size, slot.streams[core.decider]
    choice = call(player.act, slot.seen, core.legal, player.parameters, memory, stream)
    call(judging.judge, judging, plan, slot, choice, row)


def network_of(agent: Agent, setup: Setup) -> Evaluator:
    network = agent.network if isinstance(agent, SearchV2) else agent
    if not isinstance(network, NeuralAgent):
        raise InputError(
            f"{agent.name} has no single network to evaluate with; "
            "name neural, search or a checkpoint"
        )
    return network.evaluator(setup)


def judging_by(
    agent: Agent, setup: Setup, rows: int, seats: int, worlds: Any = WORLDS
) -> tuple[Judging, Opinions]:
    """Blank opinions, and what fills them. Keep `agent` alive beside it."""
    worlds = whole_number("worlds", worlds, 0, MAX_WORLDS)
    game, evaluator = setup.game, network_of(agent, setup)
    actions, roles = game.encoding.num_actions, len(game.roles)
    opinions = Opinions(
        np.zeros((rows, actions), np.float32),
        np.zeros(rows, np.float32) if evaluator.value and worlds else None,
        np.zeros((rows, seats, roles), np.float32) if evaluator.guess_roles else None,
    )
    # Any other value sees secrets, and holds only as a turn begins.
    values_a_view = own_part(game, "agents:VALUES_A_VIEW")
    judging = Judging(
        judge=judge.address,
        evaluator=evaluator,
        playouts=playouts_by(evaluator, game, horizon=0 if values_a_view else 1),
        worlds=1 if values_a_view else worlds,
        num_actions=actions,
        num_seats=seats,
        num_roles=roles,
    )
    for name, array in opinions._asdict().items():
        setattr(judging, name, 0 if array is None else array.ctypes.data)
    if judging.roles:
        judging.weigh_roles = own_part(game, "agents.beliefs:network_chances").address
    return judging, opinions
