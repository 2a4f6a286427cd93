"""Other libraries' workloads. Each raises `ImportError` if its library is missing."""

import importlib
import time
from typing import Any

from tablesim.experiments.bench import workloads
from tablesim.experiments.bench.workloads import Work, Workload


def openspiel_loop(name: str) -> Workload:
    """Only `evaluate_bots` is timed, and only players' decisions are counted."""
    import pyspiel

    game, games = pyspiel.load_game(name), 1000
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(game.num_players())]

    def work() -> Work:
        states = [game.new_initial_state() for _ in range(games)]
        began = time.perf_counter()
        for seed, state in enumerate(states):
            pyspiel.evaluate_bots(state, bots, seed)
        seconds = time.perf_counter() - began
        decisions = sum(move.player >= 0 for state in states for move in state.full_history())
        return Work(decisions, games, seconds)

    return work


def pgx_batch() -> Workload:
    """Sampling, stepping and resetting are one jitted function, called from Python."""
    import jax
    import pgx
    from pgx.experimental import act_randomly, auto_reset

    env, size, steps = pgx.make("leduc_holdem"), workloads.VECTOR_SIZE, 200

    def step_all(state: Any, key: Any) -> Any:
        key, for_actions, for_games = jax.random.split(key, 3)
        actions = act_randomly(for_actions, state.legal_action_mask)
        state = jax.vmap(auto_reset(env.step, env.init))(
            state, actions, jax.random.split(for_games, size)
        )
        return state, key, state.terminated.sum()

    step, key = jax.jit(step_all), jax.random.PRNGKey(0)
    start = jax.jit(jax.vmap(env.init))(jax.random.split(key, size)), key

    def work() -> Work:
        began, (state, key), ends = time.perf_counter(), start, []
        for _ in range(steps):
            state, key, ended = step(state, key)
            ends.append(ended)
        jax.block_until_ready(state)
        seconds = time.perf_counter() - began
        return Work(size * steps, sum(map(int, ends)), seconds)

    return work


def texas_holdem() -> Workload:
    module = importlib.import_module("pettingzoo.classic.rlcard_envs.texas_holdem")
    return workloads.aec_loop(module.env(), games=200)
