"""A reply is paid for once, and a model's folder goes on only with that model."""

import contextlib

import pytest

from simcore.inputs.errors import InputError
from tablesim.agents import AgentError, text_agent
from tablesim.experiments import arena, load_run, simulate, study
from tests.support import python

MODEL = """
import os, pathlib
from tablesim.agents import text_agent
here = pathlib.Path(__file__).parent

def ask(prompt):
    with open(here / "calls", "a") as calls:
        calls.write("x")
        if calls.tell() == 12 and (here / "kill").exists():
            calls.flush(), os.kill(os.getpid(), 9)
        if calls.tell() == 12:
            raise ConnectionError("429")
    return f"MOVE: {len(prompt) % 3}"

agent = text_agent(ask, name="model")
"""


class Model:
    """It bills each reply, and fails once."""

    def __init__(self, fails_at=None, stop=ConnectionError):
        self.calls, self.billed, self.fails_at, self.stop = iter(range(10**6)), [], fails_at, stop

    def __call__(self, prompt):
        if next(self.calls) == self.fails_at:
            raise self.stop
        self.billed.append(prompt)
        return f"MOVE: {len(prompt) % 3}"  # 0 is unreadable


def run(out, model, *, allow=False, **settings):
    agents = {"default": "random", "dragon": text_agent(model, **settings)}
    return simulate("drako", games=2, agents=agents, out=out, allow_changed_agents=allow)


@pytest.fixture(scope="module")
def whole():
    return run(None, Model())


@pytest.mark.parametrize(
    ("stop", "concurrency"), [(ConnectionError, 1), (ConnectionError, 2), (KeyboardInterrupt, 1)]
)
def test_a_run_goes_on_in_the_middle_of_its_games(tmp_path, whole, stop, concurrency):
    model = Model(whole.totals["calls"] // 2, stop)
    with pytest.raises((AgentError, KeyboardInterrupt)):
        run(tmp_path, model, name="model", concurrency=concurrency)
    with next(tmp_path.glob("replies/*")).open("a") as file:
        file.write('[1, "cut off')
    resumed = run(tmp_path, model, name="model")
    assert (resumed.digest, resumed.totals) == (whole.digest, whole.totals)
    assert sorted(model.billed) == sorted(load_run(tmp_path).scan("prompts").collect()["prompt"])
    assert not (tmp_path / "replies").exists()


def test_a_killed_process_repeats_only_the_call_in_flight(tmp_path):
    (tmp_path / "llm.py").write_text(MODEL)
    (tmp_path / "kill").touch()
    given = {"games": 2, "agents": f"random,dragon={tmp_path}/llm.py:agent", "out": f"{tmp_path}/r"}
    code = f"from tablesim.experiments import simulate; simulate('drako', **{given!r})"
    assert python("-c", code).returncode == -9
    assert simulate("drako", **given).totals["calls"] + 1 == (tmp_path / "calls").stat().st_size


@pytest.mark.usefixtures("no_charts")
@pytest.mark.parametrize("command", ["arena", "study"])
def test_so_do_the_arena_and_a_study(tmp_path, command):
    (tmp_path / "llm.py").write_text(MODEL)
    spec, out = f"{tmp_path}/llm.py:agent", tmp_path / "out"
    plan = {"game": "drako", "games": 2, "agents": f"random,dragon={spec}", "stronger": []}
    call = {
        "arena": lambda: arena("drako", spec, against="random", deals=1, out=out),
        "study": lambda: study(plan, out=out),
    }[command]
    with pytest.raises(AgentError):
        call()
    call()
    assert len(load_run(out).scan("prompts").collect()) + 1 == (tmp_path / "calls").stat().st_size


@pytest.mark.parametrize("fails_at", [None, 3], ids=["finished", "in its first game"])
def test_a_model_without_a_name_goes_on_once_it_has_one(tmp_path, whole, fails_at):
    model = Model(fails_at)
    with pytest.raises(AgentError) if fails_at else contextlib.nullcontext():
        run(tmp_path, model)
    with pytest.raises(InputError, match=r"has no name of yours.*--allow-changed-agents"):
        run(tmp_path, model)
    named = run(tmp_path, model, name="small")
    assert (named.agents, named.digest) == ("random_v1,dragon=small", whole.digest)
    assert len(model.billed) == whole.totals["calls"]
    for other in ({"name": "large"}, {}):
        with pytest.raises(InputError, match="different run"):
            run(tmp_path, model, **other)
    with pytest.raises(InputError, match="small has changed"):
        run(tmp_path, model, name="small", retries=0)


def test_a_model_without_a_name_goes_on_if_that_is_allowed(tmp_path, whole):
    model = Model(3)
    with pytest.raises(AgentError):
        run(tmp_path, model)
    with pytest.warns(UserWarning, match="may have been played by another"):
        assert run(tmp_path, model, allow=True).digest == whole.digest
    assert len(model.billed) == whole.totals["calls"]


def test_a_model_in_a_file_is_known_by_its_name_and_not_by_the_spec(tmp_path):
    def run_as(name, comment=""):
        text = MODEL.replace("12", "0").replace('"model"', repr(name))
        (tmp_path / "llm.py").write_text(text + comment)
        agents = f"random,dragon={tmp_path}/llm.py:agent"
        return simulate("drako", games=1, agents=agents, out=tmp_path / "run").digest

    assert run_as("small") == run_as("small", "# edited")
    with pytest.raises(InputError, match="has changed"):
        run_as("large")
    with pytest.raises(InputError, match="has no name of yours"):
        run_as(None)
