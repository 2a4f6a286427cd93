"""How a model is called: how many at once, in which context, and on which event loop."""

import asyncio
import contextvars
import os
import signal
import threading
import time

import pytest

from tablesim.agents import AgentError, batched, text_agent
from tablesim.experiments import load_run, simulate


def play(function, games=1, out=None, other="random", **settings):
    agents = {"default": other, "dragon": text_agent(function, **settings)}
    return simulate("drako", games=games, agents=agents, out=out, threads=1)


class Crowd:
    """Its first calls end only once `size` of them run, and a later one stops the run."""

    def __init__(self, size):
        self.size, self.lock, self.full = size, threading.Lock(), threading.Event()
        self.now = self.most = self.calls = 0

    def __call__(self, prompt):
        with self.lock:
            self.now, self.calls = self.now + 1, self.calls + 1
            self.most, is_late = max(self.most, self.now), self.calls > 2 * self.size
        if self.now >= self.size:
            time.sleep(0.05)  # for one too many to come
            self.full.set()
        self.full.wait(30)
        with self.lock:
            self.now -= 1
        if is_late:
            raise ConnectionError
        return "MOVE: 1"


@pytest.mark.parametrize(
    ("size", "games", "other"), [(40, 40, "random"), (3, 9, batched(lambda _, m: m.argmax(1)))]
)
def test_the_concurrency_is_reached_and_not_exceeded(size, games, other):
    with pytest.raises(AgentError):
        play(crowd := Crowd(size), games, other=other, concurrency=size)
    assert crowd.most == size


def test_a_slow_call_holds_up_no_other_game():
    calls, others_have_played = iter(range(10**6)), threading.Event()

    def model(prompt):
        if (call := next(calls)) == 10:
            others_have_played.set()
        assert call > 0 or others_have_played.wait(30)
        return "MOVE: 1"

    assert play(model, 3, concurrency=2).games == 3


@pytest.mark.parametrize("concurrency", [1, 2])
def test_context_variables_reach_the_function(concurrency):
    setting, seen = contextvars.ContextVar("setting", default="unset"), set()

    def plain(prompt):
        seen.add(setting.get())
        return "MOVE: 1"

    async def awaited(prompt):
        return plain(prompt)

    setting.set("set")
    for function in (plain, awaited):
        play(function, concurrency=concurrency)
    assert seen == {"set"}


def test_an_async_functions_exception_is_placed_in_its_file():
    async def failing(prompt):
        raise RuntimeError("429")

    with pytest.raises(AgentError, match=r"429.* at .*test_calls\.py:\d+"):
        play(failing)


@pytest.mark.parametrize("concurrency", [1, 2])
def test_a_client_that_was_first_used_in_the_callers_loop_works(concurrency):
    async def notebook():
        questions, loops = asyncio.Queue(), set()

        async def connection():
            while True:
                (await questions.get()).set_result("MOVE: 1")

        async def ask(prompt):
            loops.add(asyncio.get_running_loop())
            questions.put_nowait(reply := asyncio.Future())
            return await asyncio.wait_for(reply, 5)

        serving = asyncio.create_task(connection())
        await ask("hi")
        due = [asyncio.create_task(asyncio.sleep(0)) for _ in range(3)]
        await asyncio.sleep(0)
        result = play(ask, concurrency=concurrency)
        await asyncio.gather(ask("bye"), *due)
        serving.cancel()
        assert len(loops) == 1
        return result

    assert asyncio.run(notebook()).digest == play(lambda prompt: "MOVE: 1").digest


def test_ctrl_c_does_not_wait_for_a_slow_call_and_keeps_the_finished_games(tmp_path):
    calls, ended, answered = iter(range(10**6)), threading.Event(), []

    def model(prompt):
        if (call := next(calls)) == 300:  # far more than the two games that begin can take
            os.kill(os.getpid(), signal.SIGINT)
        if call >= 300:
            answered.append(ended.wait(30))
        return "MOVE: 1"

    with pytest.raises(KeyboardInterrupt):
        play(model, 30, tmp_path, concurrency=2)
    assert not answered
    ended.set()
    assert len(load_run(tmp_path).games) > 0
