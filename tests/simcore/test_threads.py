import multiprocessing
import time

import numpy as np
import pytest

from simcore.native import I64, Entry, Record, array_at, mix
from simcore.play.threads import WorkerPool


class Job(Record):
    visits: I64
    fails_at: I64
    labour: I64


class GameError(Exception):
    pass


@Entry
def visit(job: Job, first: int, stop: int, thread: int) -> None:
    visits = array_at(job.visits, stop, np.int64)
    for index in range(first, stop):
        if index == job.fails_at:
            raise GameError
        seen = visits[index]
        for step in range(job.labour):  # a game that two threads do at once loses a visit
            seen += mix(index + 1, step) == 83
        visits[index] = seen + 1


def pool_for(games, threads, labour=0):
    visits = np.zeros(games, np.int64)
    job = Job(visits.ctypes.data, -1, labour)
    return WorkerPool(visit, job, games, threads), job, visits


@pytest.mark.parametrize(("games", "threads"), [(1, 2), (255, 2), (257, 2), (1000, 3), (5000, 16)])
def test_each_game_is_done_once_a_step(games, threads):
    pool, job, visits = pool_for(games, threads, labour=20)
    for step in range(1, 1001):
        pool.run(job)
        assert (visits == step).all()
        if step % 100 == 0:
            time.sleep(0.002)  # the helpers fall asleep


def test_a_slow_helper_is_waited_for():
    pool, job, visits = pool_for(300, 2, labour=300_000)
    for step in range(1, 4):
        pool.run(job)
        assert (visits == step).all()


@pytest.mark.parametrize("fails_at", [0, 170, 499, 500, 999])
@pytest.mark.parametrize("threads", [1, 2, 4])
def test_a_failure_is_raised_after_all_earlier_games_and_the_next_step_is_whole(threads, fails_at):
    pool, job, visits = pool_for(1000, threads, labour=500)
    for _ in range(20):
        job.fails_at, visits[:] = fails_at, 0
        with pytest.raises(GameError):
            pool.run(job)
        assert np.argmin(visits) == fails_at
        job.fails_at, visits[:] = -1, 0
        pool.run(job)
        assert (visits == 1).all()


@pytest.mark.filterwarnings("ignore:.*fork")
def test_a_forked_child_does_not_wait_for_its_parents_helpers():
    pool, job, visits = pool_for(1000, 2)

    def fail_in_the_child():
        job.fails_at = 900
        with pytest.raises(GameError):
            pool.run(job)
        assert np.argmin(visits) == 900

    pool.run(job)
    child = multiprocessing.get_context("fork").Process(target=fail_in_the_child, daemon=True)
    child.start()
    child.join(60)
    assert child.exitcode == 0
