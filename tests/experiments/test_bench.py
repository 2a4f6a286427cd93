import json
import sys

import pytest

from tablesim.agents import make_agent
from tablesim.experiments.bench import networks, speed, suite, verify
from tablesim.experiments.bench.workloads import Work
from tablesim.games import game_named, own_part
from tests.support import PROCESSORS, SAMPLES, tablesim


def test_this_install_plays_the_recorded_games():
    """If this fails, the change alters seeded games: raise the env's version, or the agent's."""
    checks = list(verify.checks())
    assert [check.played for check in checks] == [check.recorded for check in checks]


def test_verify_notices_another_digest(tmp_path):
    entry = json.loads(verify.RECORDED[0].read_text())[0]
    entry["run"]["seed"] = 1
    (tmp_path / "digests.json").write_text(json.dumps([entry]))
    (check,) = verify.checks(files=[tmp_path / "digests.json"])
    assert check.played != check.recorded


@pytest.mark.extras
@pytest.mark.parametrize("processor", PROCESSORS)
def test_another_processor_plays_the_recorded_games(processor):
    done = tablesim("bench", "--verify", env=PROCESSORS[processor] | {"NUMBA_BOUNDSCHECK": "0"})
    assert done.returncode == 0, done.stdout + done.stderr


def test_the_suites_tasks_fit_todays_envs_and_keep_clear_of_trainings_seeds():
    assert all(
        task.env == game_named(task.game).env_id
        for task in (suite.TASKS | suite.ROLE_TASKS).values()
    )
    assert suite.SEED < 2**62
    assert suite.tasks_named(["drako"]) == ["drako-random-v1", "drako-scripted-v1"]


def test_released_names_keep_their_tasks_and_version_2_has_its_own():
    assert suite.tasks_named([]) == suite.tasks_named(["drako", "bang"]) == list(suite.TASKS)[:5]
    later = [suite.TASKS[name] for name in suite.tasks_named(["v2"])]
    assert {task.field for task in later} == {"neural_v2"}
    assert [tuple(task.options.values()) for task in later] == [
        (),
        *((ruleset, players) for ruleset in ("basic", "full") for players in (4, 5, 7)),
    ]
    checkpoint = make_agent(SAMPLES / "drako-checkpoint.npz")
    assert (
        suite.tasks_named(["V2"], [checkpoint])
        == suite.tasks_named(["drako-v2"])
        == ["drako-neural-v2"]
    )


def test_product_and_peer_take_turns_and_the_ratio_is_by_round():
    order = []

    def contender(name, rates):
        rates = iter(rates)
        return lambda: lambda: order.append(name) or Work(next(rates), 1, 1.0)

    pair = contender("ours", [1, 10, 40, 90]), "peer", contender("peer", [1, 10, 10, 30])
    measured = speed._measure(speed.Comparison("runner", "bang", *pair), rounds=3, seconds=1)
    assert order == ["ours", "peer"] * 4
    assert (measured.ours.decisions, measured.ratio) == ((40, 10, 90), (3, 1, 4))


def test_a_missing_peer_is_reported_as_missing(monkeypatch):
    monkeypatch.setitem(sys.modules, "pyspiel", None)
    measured = next(speed.compare(["runner"], rounds=1, seconds=0))
    assert (measured.peer, measured.ratio) == (None, None)
    assert measured.peer_name.endswith("(missing)")


@pytest.mark.extras
@pytest.mark.parametrize("batch", [1, networks.ROWS])
def test_both_network_runtimes_give_the_same_scores(game, batch):
    first, layers = networks.ROWS - batch, own_part(game_named(game), "experiments.speed:LAYERS")
    ours, theirs = (make(layers, batch)(first) for make in (networks.ours, networks.onnx_runtime))
    assert ours.shape == (batch, 1)
    assert ours == pytest.approx(theirs, abs=1e-3)


@pytest.mark.extras
def test_every_comparison_runs_beside_its_peer():
    done = tablesim("bench", "--rounds", "1", "--json", env={"NUMBA_BOUNDSCHECK": "0"})
    assert done.returncode == 0, done.stderr
    report = json.loads(done.stdout)
    assert {row["part"] for row in report["comparisons"] if row["ratio"]} == set(speed.PARTS)
    assert "missing" not in report["versions"].values()
