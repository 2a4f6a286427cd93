"""An agent's hash changes with what it plays with, and with nothing else."""

import re
import sys

import pytest

from tablesim.agents import make_agent
from tablesim.agents.content import content_hash, hashes_of, portable_hash
from tests.support import python

PRELUDE = """
import dataclasses, functools, logging, threading, time, types
import numba, numpy as np
from tablesim.agents import batched, compiled, make_agent
ACT = lambda self, o, m: 0
"""
WITH_N = {
    "code": "def agent(o, m): return N",
    "global": "K = {'a': [N]}\ndef agent(o, m): return K",
    "array": "W = np.full(5000, N)\ndef agent(o, m): return [W for _ in m]",
    "default": "def agent(o, m, k=N): return k",
    "closure": "agent = (lambda k: lambda o, m: k)(N)",
    "partial": "agent = functools.partial(lambda k, o, m: k, N)",
    "helper": "@functools.cache\ndef f(): return N\ndef agent(o, m): return f()",
    "jitted helper": "@numba.njit\ndef f(): return N\ndef agent(o, m): return f()",
    "library function": "f = [np.argmin, np.argmax][N]\ndef agent(o, m): return f(m)",
    "namespace": "c = types.SimpleNamespace(k=N)\ndef agent(o, m): return c.k",
    "base class": "class A:\n @property\n def k(s): return N\nclass agent(A): act = ACT",
    "slots": "@dataclasses.dataclass(slots=True)\nclass A: k: int; act = ACT\nagent = A(N)",
    "batched": "@batched\ndef agent(o, m): return N",
    "compiled": "@compiled\ndef agent(o, m, memory, stream): return N",
    "encoding": "@batched(encoding=f'v{N}')\ndef agent(o, m): return 0",
    "compiled, encoding": "@compiled(encoding=f'v{N}')\ndef agent(o, m, memory, stream): return 0",
    "inner agent": "a = make_agent(f'search:{N + 1}')\ndef agent(o, m): return a",
}


def agent_in(folder, text):
    (folder / "mine.py").write_text(PRELUDE + text)
    return make_agent(f"{folder / 'mine.py'}:agent")


@pytest.mark.parametrize("text", WITH_N.values(), ids=WITH_N)
def test_each_part_counts_and_a_comment_does_not(tmp_path, text):
    first, second, again = (
        content_hash(agent_in(tmp_path, comment + re.sub(r"\bN\b", value, text)))
        for comment, value in (("", "0"), ("", "1"), ("# a remark\n\n", "0"))
    )
    assert first == again != second


@pytest.mark.parametrize(
    "text",
    ["import beside\ndef agent(o, m): return beside.f()", "def agent(o, m): import beside"],
    ids=["at the top", "when it runs"],
)
def test_a_module_beside_it_counts(tmp_path, monkeypatch, text):
    monkeypatch.setattr(sys, "path", [str(tmp_path), *sys.path])
    hashes = set()
    for value in (0, 10):
        (tmp_path / "beside.py").write_text(f"def f(): return {value}")
        hashes.add(content_hash(agent_in(tmp_path, f"{text}  # {value}")))
        sys.modules.pop("beside", None)
    assert len(hashes) == 2


def test_another_process_gets_the_same_hash(tmp_path):
    text = """
LOG, LOCK, RNG = logging.getLogger(), threading.Lock(), np.random.default_rng()
NAMES, UNUSED = set("abcdef"), time.time()
def agent(o, m): return LOG, LOCK, RNG, NAMES, o in {"a", "b", "c", "d"}
"""
    agent = agent_in(tmp_path, text)
    code = (
        "from tablesim.agents import content, make_agent;"
        f"print(content.content_hash(make_agent({agent.name!r})))"
    )
    assert python("-c", code).stdout.strip() == content_hash(agent)


def test_what_an_agent_counts_while_it_plays_is_no_change(tmp_path):
    agent = agent_in(tmp_path, "calls = []\ndef agent(o, m): calls.append(1)")
    portable = portable_hash(agent)
    with hashes_of([agent]) as before:
        agent.function(0, 0)
    assert {agent.name: content_hash(agent)} == before
    agent.function(0, 0)
    assert {agent.name: content_hash(agent)} != before
    assert portable_hash(agent) == portable


def test_a_built_in_agent_is_known_by_its_name():
    assert {content_hash(make_agent(name)) for name in ("random", "search:5", "neural")} == {None}


@pytest.mark.extras
def test_the_weights_of_a_pytorch_model_count(tmp_path):
    text = """
import torch
torch.manual_seed({})
net = torch.nn.Sequential(torch.nn.Linear(3, 3), torch.nn.ReLU()).bfloat16()
@torch.no_grad()
def agent(o, m): return net(o)
"""
    first, second, again = (content_hash(agent_in(tmp_path, text.format(n))) for n in (0, 1, 0))
    assert first == again != second
