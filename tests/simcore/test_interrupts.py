"""Ctrl-C reaches compiled code. Left alone, these calls would take minutes, or never end."""

import contextlib
import signal
import threading

import numpy as np
import polars  # noqa: F401 - its own handler of Ctrl-C makes the system resume a wait
import pytest

import drakosim
from simcore.native import COMPILED, I64, Entry, Record, array_at
from simcore.native.interrupts import InterruptiblePool, check_interrupt
from simcore.play.threads import WorkerPool
from tablesim.agents import make_agent
from tablesim.experiments import arena, simulate

ENDLESS = "search_v1:1000000:rollout=random"


@contextlib.contextmanager
def ctrl_c():
    main = threading.main_thread().ident
    timer = threading.Timer(0.2, signal.pthread_kill, (main, signal.SIGINT))
    timer.start()
    try:
        with pytest.raises(KeyboardInterrupt) as caught:
            yield caught
    finally:
        timer.cancel()


class Labour(Record):
    endless_from: I64
    visits: I64


@Entry
def work(labour: Labour, first: int, stop: int, thread: int) -> None:
    for index in range(first, stop):
        while index >= labour.endless_from:
            check_interrupt()
        check_interrupt()
        array_at(labour.visits, stop, np.int64)[index] += 1


@pytest.mark.parametrize(("threads", "endless_from"), [(1, 0), (3, 0), (3, 999)])
def test_a_worker_pool_stops_and_can_go_on(threads, endless_from):
    visits = np.zeros(1000, np.int64)
    labour = Labour(1000, visits.ctypes.data)
    pool = WorkerPool(work, labour, 1000, threads)
    pool.run(labour)
    labour.endless_from = endless_from
    with ctrl_c():
        pool.run(labour)
    labour.endless_from = 1000
    pool.run(labour)
    visits[:] = 0
    pool.run(labour)
    assert (visits == 1).all()


def test_only_the_threads_of_the_interrupted_pool_stop():
    work.raw  # noqa: B018
    with InterruptiblePool(1) as others:
        bystander = others.submit(work, Labour(), 0, 1, 0)
        with ctrl_c(), InterruptiblePool(2) as pool:
            ours = [pool.submit(work, Labour(), 0, 1, 0) for _ in range(2)]
        assert all(isinstance(future.exception(), KeyboardInterrupt) for future in ours)
        assert not bystander.done()
        others._stop.set()


def first_legal(observation, mask):
    return int(mask.argmax())


@pytest.mark.parametrize(
    "play",
    [
        lambda search: simulate("drako", games=2, agents=search, threads=2),
        lambda search: simulate("drako", games=2, agents=[search, first_legal]),
        lambda search: arena("drako", search, against="random", deals=2, threads=1),
    ],
    ids=["threads", "beside Python", "arena"],
)
def test_a_search_stops_in_the_middle_of_a_decision(play):
    play("search_v1:2:rollout=random")  # compiles
    with ctrl_c():
        play(ENDLESS)


def test_an_interrupted_search_leaves_no_trace_in_an_env():
    env, search = drakosim.env(), make_agent("search_v1:20:rollout=random")
    env.reset(seed=1)
    search.act(env)
    before = bytes(env.unwrapped.match.stream(0))
    with ctrl_c() as caught:
        make_agent(ENDLESS).act(env)
    assert not COMPILED or caught.traceback[-1].name == "check_interrupt"
    assert bytes(env.unwrapped.match.stream(0)) == before
