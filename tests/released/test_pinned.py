"""What releases played and showed, which no later release may change.

`pinned.json` was recorded from commit e46cce3. `pinned_v2.json` has the `_v2` agents, the encoding
`v1`, designers' content and the suite, and was recorded from commit fa0bd25. `pinned_v3.json` has
the `_v3` agents and tasks of release 0.2.0. No tool writes them again. If a test here fails, the
code is wrong.
"""

import hashlib
import importlib
import json
import pickle
from pathlib import Path

import numpy as np
import pytest

from tablesim import experiments
from tablesim.agents import make_agent
from tablesim.experiments import simulate
from tablesim.experiments.bench import suite
from tests.support import SAMPLES

PINNED = [
    json.loads(Path(__file__).with_name(name).read_text(encoding="utf-8"))
    for name in ("pinned.json", "pinned_v2.json", "pinned_v3.json")
]


def cases(section):
    return [
        pytest.param(*case.values(), id=" ".join(map(str, case["run"].values())))
        for file in PINNED
        for case in file.get(section, ())
    ]


def digest(run):
    return simulate(**run | {"agents": run["agents"].replace("SAMPLES", str(SAMPLES))}).digest


class Hashes(dict):
    def add(self, name, value):
        is_array = isinstance(value, np.ndarray)
        data = value.tobytes() if is_array else json.dumps(value, default=str).encode()
        self[name] = hashlib.sha256(self.get(name, "").encode() + data).hexdigest()[:16]


def along_games(game, agent, games, **options):
    """Hashes of all that the PettingZoo env shows, at each decision and to each seat."""
    env, hashes = importlib.import_module(f"{game}sim").env(**options), Hashes()
    player, space = make_agent(agent), env.observation_space(env.possible_agents[0])
    hashes.add("action_names", env.action_names)
    hashes.add("layouts", [env.observation_layout, env.state_layout])
    hashes.add("bounds", np.concatenate([space["observation"].high, env.state_space.high]))
    for seed in range(games):
        env.reset(seed=seed)
        while not env.terminations[env.agent_selection]:
            for seat in env.agents:
                hashes.add("observations", env.observe(seat)["observation"])
                hashes.add("masks", env.observe(seat)["action_mask"])
            hashes.add("states", env.state())
            hashes.add("positions", env.position(env.agent_selection))
            env.step(player.act(env))
        hashes.add("rewards", env.rewards)
        hashes.add("events", [env.log(seat) for seat in (None, *env.agents)])
    return hashes


def along_steps(game, **options):
    """Hashes of each array of the vector env."""
    package, hashes = importlib.import_module(f"{game}sim"), Hashes()
    envs = package.vector_env(16, states=True, history=8, **options)
    hashes.add("event_names", envs.event_names)
    envs.reset(seed=3)
    for _ in range(600):
        for name, array in envs.step(envs.sample())._asdict().items():
            hashes.add(name, array)
    return hashes


def on_first_deals(monkeypatch, task, deals):
    """A task of the suite as it is set, and the scores on its first deals."""
    tasks = suite.TASKS if task in suite.TASKS else suite.ROLE_TASKS
    found = tasks[task]._asdict()
    monkeypatch.setitem(tasks, task, tasks[task]._replace(deals=deals))
    if tasks is suite.ROLE_TASKS:
        monkeypatch.setattr(suite, "BELIEVERS", ("scripted_v1", "neural_v2"))  # those pinned
        scores = [score for _, score in suite.score_roles([], [task], False)]
        losses = {score.entrant: round(score.log_loss.estimate, 6) for score in scores}
        return found | {"moments": scores[0].moments, "log_loss": losses}
    [matchup] = experiments.suite("scripted_v1", tasks=task).to_dict()["scores"]
    rates = {
        role: [round(score[key]["estimate"], 6) for key in ("win_rate", "baseline")]
        for role, score in matchup["scores"].items()
    }
    return found | {"wins_and_baseline": rates}


@pytest.mark.parametrize(("run", "pinned"), cases("agents"))
def test_released_agents_and_checkpoints_play_the_same_games(run, pinned):
    assert digest(run) == pinned


@pytest.mark.extras
@pytest.mark.parametrize(("run", "pinned"), cases("openspiel"))
def test_openspiels_search_plays_the_same_games(run, pinned):
    assert digest(run) == pinned


@pytest.mark.parametrize(("run", "pinned"), cases("env"))
def test_the_env_shows_the_same(run, pinned):
    assert along_games(**run) == pinned


@pytest.mark.parametrize(("run", "pinned"), cases("vector_env"))
def test_the_vector_env_shows_the_same(run, pinned):
    assert pinned.items() <= along_steps(**run).items()


@pytest.mark.parametrize(("run", "pinned"), cases("suite"))
def test_the_suites_tasks_give_the_same_scores(monkeypatch, run, pinned):
    assert on_first_deals(monkeypatch, **run) == pinned


@pytest.mark.parametrize(("run", "pinned"), cases("groups"))
def test_a_name_for_several_tasks_gains_and_loses_none(run, pinned):
    assert suite.tasks_named([run["name"]]) == pinned


def test_an_action_space_that_a_saved_model_pickled_still_loads():
    space = pickle.loads((SAMPLES / "action-space.pickle").read_bytes())
    assert space.n == 84
    assert space.sample(np.eye(84, dtype=np.int8)[5]) == 5
