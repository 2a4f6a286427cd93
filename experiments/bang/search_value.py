"""Fit `search_v1`'s network to scripted games of BANG!, by TD(λ). It needs the extra `train`.

python -m tablesim.experiments.bang.search_value FILE
"""

import argparse
import itertools
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, Any

import numpy as np
import torch
from torch import Tensor, nn

from bangsim.game import GAME
from bangsim.state import State
from simcore.native import I16, Array, Entry, Record, at, bits, call, dtype_of, size_of, wipe
from simcore.play.lineup import Slots, make_plan
from simcore.play.loop import Plan, Slot, apply, begin
from simcore.setup import Setup
from simcore.state import MAX_SEATS
from tablesim.agents.bang.turn_value.network import ABOUT, HIDDEN, OUTCOMES, ROLES, WIDTH
from tablesim.agents.bang.turn_value.traits import MOST_TRAITS, TRAITS, Traits, describe
from tablesim.agents.seating import Seating
from tablesim.experiments.progress import progress_bar
from tablesim.experiments.training.layers import Dense, Layered

_SEED = 2000
_PLAYERS = (7, 5, 7, 8, 7, 6, 7, 4)
_TURNS_A_STEP = 4096  # from about a hundred games
_BATCHES = 2  # from those turns, since neighbours say much the same
_BATCH_SIZE = 512
_LAMBDA = 0.8
_LEARNING_RATE = 4e-3


class Turn(Record):
    """A table as a turn begins."""

    outcome: I16  # of the game, on its last turn; else -1
    roles: Annotated[Array[I16], MAX_SEATS]
    seats: Annotated[Array[Traits], MAX_SEATS]


_TURN_SIZE = size_of(Turn)


@Entry
def _record(plan: Plan, slot: Slot, first_game: int, turns: int) -> None:
    """Fill `_TURNS_A_STEP` turns, from as many games as it takes."""
    table, player, filled = at(State, slot.table), plan.players[0], 0
    for number in range(first_game, first_game + _TURNS_A_STEP):
        begin(plan, slot, number)
        last_turn = -1
        while not table.core.over:
            if table.turn != last_turn:
                if filled == _TURNS_A_STEP:
                    return
                turn = at(Turn, turns + filled * _TURN_SIZE)
                wipe(turn)
                turn.outcome, last_turn, filled = -1, table.turn, filled + 1
                for seat in bits(table.living):
                    turn.roles[seat] = table.core.roles[seat]
                    describe(table, seat, turn.seats[seat])
            seat = table.core.decider
            call(plan.look, table, seat, slot.seen)
            legal, stream = table.core.legal, slot.streams[seat]
            apply(plan, slot, call(player.act, slot.seen, legal, player.parameters, 0, stream))
        at(Turn, turns + (filled - 1) * _TURN_SIZE).outcome = table.core.outcome


class Network(Layered):
    """`network.estimate`, for PyTorch."""

    about = ABOUT

    def __init__(self) -> None:
        super().__init__()
        self.traits = Dense(len(TRAITS.names), WIDTH, spread=0.05)
        self.teams = Dense(ROLES * WIDTH, HIDDEN, spread=0.1)
        self.outcomes = Dense(HIDDEN, OUTCOMES, spread=0.1)

    def forward(self, turns: Any) -> Tensor:
        items, sizes = (
            turns["seats"]["items"].reshape(-1, MOST_TRAITS),
            turns["seats"]["size"].ravel(),
        )
        bags = [items[np.arange(MOST_TRAITS) < sizes[:, None]], sizes.cumsum() - sizes]
        traits, starts = (torch.from_numpy(part.astype(np.int64)) for part in bags)
        seats = nn.functional.embedding_bag(traits, self.traits.matrix, starts, mode="sum")
        roles = nn.functional.one_hot(torch.from_numpy(turns["roles"].astype(np.int64)), ROLES)
        teams = roles.mT.float() @ seats.relu().view(-1, MAX_SEATS, WIDTH)
        logits: Tensor = self.teams(teams.flatten(1)).relu() @ self.outcomes.matrix
        return logits


def _targets(network: Network, turns: Any) -> Tensor:
    """For each turn, a mean of the later estimates and the outcome."""
    with torch.no_grad():
        chances = network(turns).softmax(1).numpy()
    targets, certain = chances.copy(), np.eye(OUTCOMES)
    for index, outcome in reversed(list(enumerate(turns["outcome"].tolist()))):
        if 0 <= outcome < OUTCOMES:
            targets[index] = certain[outcome]
        elif outcome < 0 and index + 1 < len(turns):
            targets[index] = _LAMBDA * targets[index + 1] + (1 - _LAMBDA) * chances[index + 1]
    return torch.from_numpy(targets)


def _counted(steps: int) -> Iterator[int]:
    with progress_bar(steps, "steps", True) as bar:
        for step in range(steps):
            yield step
            bar.update()


def fit(steps: int) -> Network:
    torch.manual_seed(_SEED)
    rng, network = np.random.default_rng(_SEED), Network()
    optimiser = torch.optim.Adam(network.parameters(), _LEARNING_RATE)
    schedule = torch.optim.lr_scheduler.LinearLR(optimiser, 1.0, 0.0, steps)
    tables = itertools.product(_PLAYERS, ("basic", "full"))
    setups = [Setup(GAME, {"num_players": n, "ruleset": rules}) for n, rules in tables]
    lineup = Seating(setups[0], "scripted_v1").lineup()
    plans = [make_plan(setup, lineup, _SEED) for setup in setups]
    slots, turns = Slots(GAME, plans[0], 1), np.zeros(_TURNS_A_STEP, dtype_of(Turn))
    for step in _counted(steps):
        _record(plans[step % len(plans)], slots.address, step * _TURNS_A_STEP, turns.ctypes.data)
        targets = _targets(network, turns)
        for batch in rng.choice(len(turns), (_BATCHES, _BATCH_SIZE), replace=False):
            optimiser.zero_grad()
            torch.autograd.backward(
                nn.functional.cross_entropy(network(turns[batch]), targets[batch])
            )
            optimiser.step()
        schedule.step()
    return network


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path)
    parser.add_argument("--steps", type=int, default=2400)
    arguments = parser.parse_args()
    torch.set_num_threads(1)
    fit(arguments.steps).export().save(arguments.file)
