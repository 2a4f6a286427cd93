"""What `tablesim bench --only gpu` times. The CPU's side has all cores."""

import importlib.util
import time
from collections.abc import Iterator
from functools import partial

from simcore.machine import available_cores
from simcore.native.gpu.driver import CPU, CUDA
from tablesim.experiments.bench import peers, workloads
from tablesim.experiments.bench.comparisons import Comparison
from tablesim.experiments.bench.workloads import Work, Workload
from tablesim.games import GAMES, game_named, has_network

PART = "gpu"
_SLOTS, _STEPS, _GAMES = 65_536, 100, 1_000_000
_PPO = f"--slots {_SLOTS} --rollout 32 --minibatch {_SLOTS} --device {CUDA} --out unused"


def _ppo(game: str, *flags: str) -> Workload:
    """One rollout and its update."""
    ppo = importlib.import_module("tablesim.experiments.selfplay_ppo")
    settings = ppo.parse_arguments([game, *_PPO.split(), *flags])
    network, optimizer, envs, steps = ppo.start(settings)

    def work() -> Work:
        nonlocal steps
        began = time.perf_counter()
        batch, steps = ppo.play(network, envs, steps, settings)
        ppo.learn(network, optimizer, batch, settings)
        ppo.torch.cuda.synchronize()
        return Work(settings.slots * settings.rollout, 0, time.perf_counter() - began)

    return work


def comparisons() -> Iterator[Comparison]:
    cores = available_cores()
    on_cpu = f"itself on {cores} cores"
    for game in GAMES:
        step = partial(workloads.vector, game, _SLOTS, _STEPS)
        on_gpu = partial(step, threads=None, device=CUDA)
        if not has_network(game_named(game)):  # the small example, which Pgx has too
            pgx = partial(peers.pgx_batch, _SLOTS, "gpu")
            yield Comparison("gpu vector", game, on_gpu, "Pgx leduc_holdem on the GPU", pgx)
            continue
        yield Comparison("gpu vector", game, on_gpu, on_cpu, partial(step, threads=cores))
        for agent in ("random", "scripted"):
            run = partial(workloads.runner, game, agent, None)
            ours, theirs = partial(run, _GAMES, device=CUDA), partial(run, _GAMES // 5, device=CPU)
            yield Comparison(f"gpu {agent}", game, ours, on_cpu, theirs)
        if importlib.util.find_spec("torch"):
            theirs = partial(_ppo, game, "--cpu-games", "--threads", str(cores))
            yield Comparison("gpu ppo", game, partial(_ppo, game), "its games on the CPU", theirs)
