"""Real processes: stopped in mid-run, and spread over Dask workers on this machine."""

import contextlib
import json
import os
import signal
import socket
import subprocess
import sys
import time

import pytest

from simcore.inputs.errors import InputError
from tablesim.agents import registry
from tablesim.agents.failure import AgentError
from tablesim.experiments import arena, load_run, simulate, study
from tests.agents.neural.support import random_checkpoint
from tests.support import ROOT, python, tablesim

HOST = "127.0.0.1"


@contextlib.contextmanager
def started(*args):
    environment = os.environ | {"PYTHONPATH": str(ROOT)}
    with subprocess.Popen([sys.executable, *map(str, args)], env=environment) as process:
        try:
            yield process
        finally:
            process.kill()


def wait_until(condition, process):
    deadline = time.monotonic() + 240
    while not condition():
        assert process.poll() is None
        assert time.monotonic() < deadline
        time.sleep(0.01)


def test_a_plain_simulate_imports_no_library_of_the_studies():
    code = (
        "import sys; from tablesim.experiments import simulate; import tablesim.cli.main;"
        "simulate('drako', games=2);"
        "print({'polars', 'matplotlib', 'scipy.stats', 'distributed'} & set(sys.modules))"
    )
    assert python("-c", code).stdout == "set()\n"


@pytest.mark.extras
@pytest.mark.parametrize(("stop", "status"), [(signal.SIGINT, 130), (signal.SIGKILL, -9)])
def test_the_same_command_resumes_after_a_signal(tmp_path, stop, status):
    command = ["simulate", "drako", "--games", 150_000, "--agents", "random", "--threads", 1]
    with started("-m", "tablesim", *command, "--out", tmp_path) as process:
        wait_until(lambda: len(list(tmp_path.glob("games/*.parquet"))) >= 2, process)
        process.send_signal(signal.SIGSTOP)
        with pytest.raises(InputError, match="another process"):
            simulate("drako", games=150_000, agents="random", out=tmp_path)
        process.send_signal(stop)
        process.send_signal(signal.SIGCONT)
        assert process.wait() == status
    assert 0 < len(load_run(tmp_path).games) < 150_000
    resumed = json.loads(tablesim(*command, "--out", tmp_path, "--json").stdout)
    assert resumed["digest"] == simulate("drako", games=150_000, agents="random").digest
    assert load_run(tmp_path).games["game"].to_list() == list(range(150_000))


@pytest.mark.extras
def test_a_write_that_the_system_refuses_is_one_line_and_the_run_resumes(tmp_path):
    import resource

    def small_files():
        resource.setrlimit(resource.RLIMIT_FSIZE, (100_000, 100_000))

    whole = simulate("drako", games=50_000, agents="random")  # also fills Numba's cache
    command = ["simulate", "drako", "--games", 50_000, "--agents", "random", "--out", tmp_path]
    refused = tablesim(*command, preexec_fn=small_files)
    assert refused.returncode == 2
    assert refused.stderr.splitlines()[-1].startswith("tablesim: cannot write")
    assert 0 < len(load_run(tmp_path).games) < 50_000
    assert json.loads(tablesim(*command, "--json").stdout)["digest"] == whole.digest


def free_port():
    with socket.socket() as probe:
        probe.bind((HOST, 0))
        return probe.getsockname()[1]


@pytest.fixture
def cluster(tmp_path):
    """A scheduler and two workers, all of whose ports are on the loopback address."""
    import distributed

    port = free_port()
    address = f"tcp://{HOST}:{port}"
    local = ["--host", HOST, "--no-dashboard", "--dashboard-address", f"{HOST}:0"]
    worker = ["-m", "distributed.cli.dask_worker", address, *local, "--no-nanny", "--nthreads", 1]
    with (
        started("-m", "distributed.cli.dask_scheduler", *local, "--port", port),
        started(*worker, "--local-directory", tmp_path / "first") as first,
        started(*worker, "--local-directory", tmp_path / "second"),
        distributed.Client(address, timeout=120, set_as_default=False) as client,
    ):
        client.wait_for_workers(2, timeout=120)
        yield address, client, first


@pytest.mark.extras
def test_a_cluster_gives_the_same_digest_although_a_worker_is_killed(tmp_path, cluster):
    address, client, worker = cluster
    whole, out = simulate("drako", games=150_000, agents="random"), tmp_path / "run"
    victim = next(name for name, pid in client.run(os.getpid).items() if pid == worker.pid)
    command = ["simulate", "drako", "--games", 150_000, "--agents", "random", "--out", out]
    with started("-m", "tablesim", *command, "--cluster", address) as process:
        wait_until(lambda: any(out.glob("games/*")) and client.processing()[victim], process)
        worker.kill()
        assert not (out / "result.json").exists()
        assert process.wait(240) == 0
    assert json.loads((out / "result.json").read_text())["digest"] == whole.digest
    assert load_run(out).games["game"].to_list() == list(range(150_000))


@pytest.mark.extras
def test_a_cluster_runs_studies_and_users_agents_and_reports_their_faults(cluster):
    def first_legal(observation, mask):
        return mask.argmax()

    def illegal(observation, mask):
        return mask.argmin()

    address = cluster[0]
    there, here = (
        simulate("drako", games=80, agents=first_legal, cluster=c) for c in (address, None)
    )
    assert there.digest == here.digest
    with pytest.raises(AgentError, match="failed in game"):
        simulate("drako", games=80, agents=illegal, cluster=address)
    plan = {"game": "drako", "agents": "random", "games": 200, "grid": {"fury": [True, False]}}
    assert study(plan, cluster=address).tables["runs"].equals(study(plan).tables["runs"])


@pytest.mark.extras
def test_a_cluster_stores_decisions_and_plays_arenas(tmp_path, cluster):
    address, tables = cluster[0], []
    for name, place in (("there", address), ("here", None)):
        simulate("drako", games=200, out=tmp_path / name, decisions=True, cluster=place)
        tables.append(load_run(tmp_path / name).scan("decisions").collect())
    assert tables[0].equals(tables[1])
    agents = {"first": lambda observation, mask: mask.argmax(), "any": "random"}
    here = arena("drako", agents, deals=80)
    assert arena("drako", agents, deals=80, cluster=address) == here
    assert arena("drako", agents, deals=80, cluster=address, out=tmp_path / "arena") == here


@pytest.mark.extras
def test_workers_play_the_agent_that_this_machine_has(tmp_path, cluster, monkeypatch):
    address, client, _ = cluster
    checkpoint, code = tmp_path / "agent.npz", tmp_path / "mine.py"
    for seed, end in enumerate((0, -1)):
        random_checkpoint("drako", seed=seed).save(checkpoint)
        code.write_text(f"def act(observation, mask): return mask.nonzero()[0][{end}]")
        run = {"games": 80, "agents": [checkpoint, f"{code}:act"]}
        assert simulate("drako", cluster=address, **run).digest == simulate("drako", **run).digest
    (tmp_path / "there").mkdir()
    random_checkpoint("drako", seed=9).save(tmp_path / "there" / "agent.npz")
    client.run(os.chdir, tmp_path / "there")
    monkeypatch.chdir(tmp_path)
    with pytest.raises(InputError, match=r"a worker has another agent\.npz"):
        simulate("drako", games=80, agents="agent.npz", cluster=address)


@pytest.mark.extras
def test_workers_resume_with_the_version_that_began(tmp_path, cluster, monkeypatch):
    def release_a_later_version():
        from tablesim.agents import registry

        registry._LATEST["random"] = "scripted_v1"

    address, client, _ = cluster
    whole = simulate("drako", games=80, agents="random", out=tmp_path / "run")
    max(tmp_path.glob("run/games/*")).unlink()
    client.run(release_a_later_version)
    monkeypatch.setitem(registry._LATEST, "random", "scripted_v1")
    resumed = simulate("drako", games=80, agents="random", out=tmp_path / "run", cluster=address)
    assert resumed.digest == whole.digest


@pytest.mark.extras
def test_an_address_without_a_scheduler_is_one_line(tmp_path):
    with socket.socket() as reserved:
        reserved.bind((HOST, 0))
        address = f"{HOST}:{reserved.getsockname()[1]}"
        refused = tablesim("simulate", "drako", "--cluster", address, "--out", tmp_path / "run")
    assert refused.returncode == 2
    assert refused.stderr.startswith("tablesim: cannot reach a Dask scheduler")
    assert refused.stderr.count("\n") == 1
    assert not (tmp_path / "run").exists()


@pytest.mark.extras
def test_a_port_that_is_no_scheduler_is_given_up():
    with socket.create_server((HOST, 0)) as silent:
        address = f"{HOST}:{silent.getsockname()[1]}"
        refused = tablesim("simulate", "drako", "--cluster", address, timeout=120)
    assert refused.returncode == 2
    assert "cannot reach a Dask scheduler" in refused.stderr.splitlines()[-1]
