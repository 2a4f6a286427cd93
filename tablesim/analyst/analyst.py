"""An agent that is asked how good each move is. Like any agent, it gets only views."""

import copy
import random
from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple, Self, TypeGuard

import numpy as np

from simcore.inputs.errors import InputError, whole_number
from simcore.native import address_of, mask_of, members
from simcore.play.match import Match
from simcore.setup import Setup
from tablesim.agents.base import Agent, CompiledAgent
from tablesim.agents.neural.agent import NeuralAgent
from tablesim.agents.neural.evaluator import WIN, Scores
from tablesim.agents.python.view import determinize
from tablesim.agents.random_agent import RandomAgent
from tablesim.agents.scripted.agent import ScriptedAgent
from tablesim.agents.search.agent import (
    HORIZON,
    MAX_ITERATIONS,
    NODES_A_PLAYOUT,
    SearchV1,
    SearchV2,
    guess_by_script,
)
from tablesim.agents.search.guided import GuidedSettings
from tablesim.agents.search.halving import SearchSettings
from tablesim.agents.search.playout import Playouts, playouts_by, playouts_of
from tablesim.analyst import compiled
from tablesim.analyst.halving import Values, halve
from tablesim.analyst.moves import Actions, Candidate, after_move, candidates, make_move
from tablesim.analyst.worlds import Worlds
from tablesim.experiments.stats.intervals import Interval
from tablesim.games import own_part

BUDGET = 3000
MOST_MOVES = 40
_ABLE = (SearchV1, SearchV2, ScriptedAgent, RandomAgent)

Guess = Callable[[int], Any]
"""(seed): a view, with a guess at what the seat knew once and its position does not say."""


class RankedMove(NamedTuple):
    actions: Actions
    chance: Interval


def can_analyse(agent: Agent, setup: Setup) -> TypeGuard[CompiledAgent]:
    """Playouts trust their players' answers. A network plays them by its prior, to its value."""
    if isinstance(agent, NeuralAgent):
        return bool(agent.evaluator(setup.public()).value)
    return isinstance(agent, _ABLE) and bool(agent.policy(setup.public()))


class Analyst:
    def __init__(self, agent: Agent, setup: Setup, budget: int | None = None) -> None:
        self.budget = _budget(agent, budget)  # first, since asking the agent may compile it
        if not can_analyse(agent, setup):
            raise InputError(
                f"the agent {agent.name} cannot analyse; name search, neural, scripted, random, "
                "a checkpoint that has a value network, or search:network=PATH for any other"
            )
        self.agent, self.setup = agent, setup.public()
        self._policy = agent.policy(self.setup)
        settings = self._policy.parameters
        self._solver = settings if isinstance(settings, GuidedSettings) and settings.solve else None
        self._settle = own_part(setup.game, "agents.endgame:settle") if self._solver else None
        self._evaluator = settings.evaluator if isinstance(settings, GuidedSettings) else None
        if isinstance(agent, NeuralAgent):
            self._evaluator = agent.evaluator(self.setup)
        self.playouts = _playouts(agent, self.setup)

    def hasty(self) -> Self:
        """One whose playouts stop after the next turn."""
        twin = copy.copy(self)
        twin.playouts = self.playouts.copy()
        twin.playouts.horizon = 1 if self.playouts.own_turns else HORIZON
        return twin

    def worlds(self, seed: int) -> Worlds:
        return Worlds(self.playouts, self._settle, seed)

    def rest_of_turn(self, world: Match, move: Actions) -> Iterator[tuple[Match, Actions]]:
        """The decider's next moves as a simulated player makes them, each with its game before."""
        seat, line = world.decider, after_move(world, move)
        while not line.over and all(event["event"] != "turn" for event in line.log()):
            before, actions = line.clone(), make_move(line, self._favourite)
            if before.decider == seat:
                yield before, actions

    def _favourite(self, match: Match) -> int:
        scores = self._scores(match.view(match.decider))
        return max(scores, key=scores.__getitem__)

    def rank(
        self,
        view: Any,
        seed: int = 0,
        budget: int = 0,
        most: int = MOST_MOVES,
        guess: Guess | None = None,
    ) -> list[RankedMove]:
        """The best first. With `guess` each world has its own view, which the intervals cover."""
        budget, worlds, luck = budget or self.budget, self.worlds(seed), random.Random(int(seed))
        moves = candidates(determinize(self.setup, view), self._scores, most)
        nodes = NODES_A_PLAYOUT * budget // len(moves) if guess is None else 0
        chances = {move.actions: self._proven(move, nodes) for move in moves}

        def play_out(lines: Sequence[Actions], count: int) -> Values:
            if guess is None:
                return worlds.play_out(view, lines, count)
            views = (guess(luck.getrandbits(63)) for _ in range(count))
            return np.vstack([worlds.play_out(each, lines, 1) for each in views])

        if unproven := [actions for actions, chance in chances.items() if chance is None]:
            chances |= zip(unproven, halve(play_out, unproven, budget), strict=True)
        ranked = [RankedMove(actions, chance) for actions, chance in chances.items() if chance]
        return sorted(ranked, key=lambda move: (-move.chance.estimate, move.chance.low < 1))

    def _scores(self, view: Any) -> dict[int, float]:
        scores, judge = Scores(), self._evaluator
        address = address_of(judge) if judge else 0
        compiled.rate(self.playouts, address, view, scores)
        return {action: scores.of[action] for action in members(view.core.legal.words)}

    def _proven(self, move: Candidate, nodes: int) -> Interval | None:
        if self._solver is None or not nodes:
            return None
        won = compiled.prove(self._solver, move.last_view, move.actions[-1], nodes)
        return None if won == compiled.UNPROVEN else Interval(float(won), float(won), float(won))

    def forecast(self, view: Any, line: Actions, worlds: int) -> list[float]:
        """Each team's chance after a line, as the decider sees it."""
        totals = self._totals()
        self.worlds(0).forecast(view, line, worlds, totals)
        return self._by_team(totals, worlds)

    def appraise(self, match: Match) -> list[float]:
        """Each team's chance as a turn begins, for a spectator."""
        if not self.playouts.value:
            raise InputError(
                f"{self.agent.name} has no value network in {self.setup.game.id} to judge for a "
                "spectator; review one --seat"
            )
        totals = self._totals()
        self.worlds(0).appraise(match.table, totals)
        return self._by_team(totals, 1)

    def _roles(self) -> list[int]:
        """One of each team. If no win is shared, the last team gets the chance that is left."""
        teams = list(self.setup.display.teams.values())[: len(self.setup.game.outcomes) - 1]
        return [self.setup.game.roles.index(team.roles[0]) for team in teams]

    def _totals(self) -> compiled.Totals:
        return compiled.Totals(roles=mask_of(self._roles()))

    def _by_team(self, totals: compiled.Totals, worlds: int) -> list[float]:
        chances = [totals.values[role] / WIN / worlds for role in self._roles()]
        return [*chances, max(0.0, 1 - sum(chances))][: len(self.setup.display.teams)]

    def roles(self, view: Any) -> list[dict[str, float]]:
        """By seat, the chance of each role in play. They are the odds that deal its worlds."""
        world, ids = determinize(self.setup, view), self.setup.game.roles
        dealt = [world.role(seat) for seat in range(world.core.seats)]
        in_play = [id for id in ids if id in dealt]
        if not self.playouts.guess_roles:
            return [{id: float(id == role) for id in in_play} for role in dealt]
        has_beliefs = self._evaluator and self._evaluator.guess_roles
        believer = getattr(self.agent, "network", self.agent) if has_beliefs else ScriptedAgent()
        beliefs_of = own_part(self.setup.game, "agents.beliefs:beliefs_of")
        chances = beliefs_of(believer, self.setup)(view)
        return [{id: float(row[ids.index(id)]) for id in in_play} for row in chances]


def _budget(agent: Agent, given: int | None) -> int:
    own = agent.iterations if isinstance(agent, SearchV1 | SearchV2) else 0
    if own and given not in (None, own):
        raise InputError(f"the budget is given twice, by {agent.name} and as {given}")
    return whole_number(
        "the budget", (own or BUDGET) if given is None else given, 1, MAX_ITERATIONS
    )


def _playouts(agent: CompiledAgent, setup: Setup) -> Playouts:
    """A search's own; or else the agent plays every seat, to its value or to the game's end."""
    if isinstance(agent, NeuralAgent):
        return playouts_by(agent.evaluator(setup), setup.game, HORIZON)
    policy = agent.policy(setup)
    match policy.parameters:
        case GuidedSettings(search=search) | (SearchSettings() as search):
            return search.playouts
    playouts = playouts_of(setup.game)
    playouts.act, playouts.parameters = policy.act.address, policy.parameters_address
    guess_by_script(playouts, setup)  # `setup` keeps the script
    return playouts
