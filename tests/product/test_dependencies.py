"""A short use of each dependency. `.ci/run` also runs it on the lowest versions that we allow."""

import json

import gymnasium
import pytest
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test

from simcore.inputs.errors import InputError
from tablesim.experiments import arena, load_run, simulate, study
from tests.support import SAMPLES, tablesim
from tests.tablesim.play.web.support import Client, table_of

pytestmark = pytest.mark.extras


@pytest.mark.filterwarnings("ignore")
def test_pettingzoo_pillow_and_rich(package):
    api_test(package.env(), num_cycles=10)
    for mode in ("rgb_array", "ansi"):
        env = package.env(render_mode=mode)
        env.reset(seed=0)
        assert len(env.render()) > 100


def test_gymnasium(game, package):
    name = f"tablesim/{game.title()}-v0"
    check_env(gymnasium.make(name, opponents="random", illegal="lose").unwrapped)
    envs = gymnasium.make_vec(name, 2, opponents="random", illegal="lose")
    envs = gymnasium.wrappers.vector.RecordEpisodeStatistics(envs)
    envs.reset(seed=0)
    assert envs.step(envs.action_space.sample())[0] in envs.observation_space


def test_polars_scipy_matplotlib_and_jinja(tmp_path):
    grid, target = {"dragon_life.armour": [1, 4]}, {"outcome": "dragon", "rate": 0.5}
    plan = {"game": "drako", "agents": "random", "games": 30, "stronger": []}
    plan |= {"grid": grid, "target": target, "budget": 200}
    first, resumed = (study(plan, out=tmp_path, progress=True) for _ in range(2))
    assert first.tables["confirmation"].equals(resumed.tables["confirmation"])
    assert "<img" in first.report.read_text(encoding="utf-8")
    assert len(load_run(SAMPLES / "run_v1").seats) == 20
    assert study("characters", games=2, agents="random").tables["by_role"]["p"].count() == 0
    assert arena("drako", "random", against="random", deals=2).matchups[0].games == 4


def test_typer_tqdm_and_pydantic():
    line = ["simulate", "drako", "--games", 2, "--agents", "random"]
    played = tablesim(*line, "--json")
    assert (json.loads(played.stdout)["games"], "100%" in played.stderr) == (2, True)
    assert tablesim(*line, "--gmaes").stderr.startswith("tablesim: No such option")
    with pytest.raises(InputError, match=r"dragon_life\.armour: the value must be"):
        simulate("drako", dragon_life={"armour": -1})


def test_dask():
    import distributed

    local = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "protocol": "tcp://"}
    local["worker_dashboard_address"] = "127.0.0.1:0"
    with distributed.LocalCluster(
        n_workers=1, threads_per_worker=1, processes=False, **local
    ) as cluster:
        there, here = (
            simulate("drako", games=3, agents="random", cluster=address)
            for address in (cluster.scheduler_address, None)
        )
    assert there.digest == here.digest


def test_flask(tmp_path):
    client = Client(table_of(tmp_path / "a.json", "drako"))
    assert client.move("draw")["can_undo"]
    assert client.http.get("/state", headers={"Host": "elsewhere.test"}).status_code == 400
    assert client.ask("say", text="x" * 5000)["error"].startswith("The data value transmitted")


def test_openspiel():
    import pyspiel

    import tablesim.agents.openspiel  # noqa: F401

    pyspiel.random_sim_test(pyspiel.load_game("tablesim_drako"), 1, serialize=True, verbose=False)
