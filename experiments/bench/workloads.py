"""Pieces of work to be timed: ours, and the loops that we share with peers."""

import itertools
import random
import time
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np

from simcore.encoding import V0
from simcore.envs.aec import TableEnv
from simcore.envs.vector import VectorEnv
from simcore.play.match import Match
from simcore.setup import Setup
from tablesim.agents import make_agent
from tablesim.experiments.simulation import simulate
from tablesim.games import game_named, own_part

VECTOR_SIZE = 1024
ITERATIONS = 100


class Work(NamedTuple):
    decisions: int
    games: int
    seconds: float


Workload = Callable[[], Work]
"""Each call does a fraction of a second's work."""


def _options(game: str) -> dict[str, Any]:
    return own_part(game_named(game), "experiments.speed:OPTIONS") or {}


def runner(game: str, agents: str = "random", threads: int = 1, games: int = 20_000) -> Workload:
    """All of `simulate`, statistics included."""
    options = _options(game)

    def work() -> Work:
        began = time.perf_counter()
        result = simulate(game, games=games, agents=agents, threads=threads, **options)
        return Work(result.decisions, games, time.perf_counter() - began)

    return work


def vector(game: str, size: int = VECTOR_SIZE, steps: int = 200, encoding: str = V0) -> Workload:
    envs = VectorEnv(game_named(game).showing(encoding), size, 2, False, 0, None, _options(game))
    envs.reset(seed=0)

    def work() -> Work:
        began, games = time.perf_counter(), 0
        for _ in range(steps):
            games += int(envs.step(envs.sample()).terminated.sum())
        return Work(size * steps, games, time.perf_counter() - began)

    return work


def aec_loop(env: Any, games: int = 20) -> Workload:
    """PettingZoo's usual loop, with a chooser that owes nothing to either side."""
    env.reset(seed=0)
    choice = random.Random(0).choice

    def work() -> Work:
        began, decisions = time.perf_counter(), 0
        for _ in range(games):
            env.reset()
            for _ in env.agent_iter():
                observation, _, terminated, truncated, _ = env.last()
                action = None
                if not (terminated or truncated):
                    action = choice(np.flatnonzero(observation["action_mask"]))
                    decisions += 1
                env.step(action)
        return Work(decisions, games, time.perf_counter() - began)

    return work


def aec(game: str) -> Workload:
    return aec_loop(TableEnv(game_named(game), None, "raise", _options(game)))


def searching(game: str, spec: str) -> Workload:
    """Iterations of search, at every 20th decision with a choice in a random game."""
    agent, match, rng = make_agent(spec), Match(Setup(game_named(game), {}), 0), random.Random(0)
    moments = []
    while not match.over:
        if len(match.legal) > 1:
            moments.append(match.clone())
        match.step(rng.choice(match.legal))
    moments = moments[::20]

    def work() -> Work:
        began = time.perf_counter()
        for moment in moments:
            agent.decide(moment)
        return Work(len(moments) * ITERATIONS, 0, time.perf_counter() - began)

    return work


def thinking(game: str, spec: str, games: int = 2) -> Workload:
    """Each call plays new games. Only decisions that have a choice are counted."""
    agent, setup = make_agent(spec), Setup(game_named(game), _options(game))
    numbers = itertools.count()
    agent.decide(Match(setup, 0))  # compiles

    def work() -> Work:
        began, decisions = time.perf_counter(), 0
        for number in itertools.islice(numbers, games):
            match = Match(setup, 0, number)
            while not match.over:
                decisions += len(match.legal) > 1
                match.step(agent.decide(match))
        return Work(decisions, games, time.perf_counter() - began)

    return work
