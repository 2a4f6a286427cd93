"""Pieces of work to be timed: ours, and the loops that we share with peers."""

import contextlib
import itertools
import random
import tempfile
import time
from collections.abc import Callable
from functools import partial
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


class Work(NamedTuple):
    decisions: int
    games: int
    seconds: float


Workload = Callable[[], Work]
"""Each call does a fraction of a second's work."""


def _options(game: str) -> dict[str, Any]:
    return own_part(game_named(game), "experiments.speed:OPTIONS") or {}


def runner(
    game: str, agents: str = "random", threads: int = 1, games: int = 20_000, stores: bool = False
) -> Workload:
    """All of `simulate`, statistics included. If it `stores`, that is with `decisions`."""
    play = partial(simulate, game, games=games, agents=agents, threads=threads, **_options(game))

    def work() -> Work:
        with tempfile.TemporaryDirectory() if stores else contextlib.nullcontext() as out:
            began = time.perf_counter()
            result = play(out=out, decisions=stores)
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
