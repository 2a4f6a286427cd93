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
from tablesim.agents import mix, registry, text_agent
from tablesim.agents.failure import AgentError
from tablesim.experiments import arena, load_run, simulate, study
from tests.agents.neural.support import random_checkpoint
from tests.agents.text.test_calls import Crowd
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
def test_a_cluster_runs_studies_and_users_agents_and_reports_their_faults(cluster, tmp_path):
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
    given = {"agents": mix(["random", first_legal]), "decisions": True, "evaluate": "neural"}
    for name, where in (("there", address), ("here", None)):
        simulate("drako", games=3, out=tmp_path / name, cluster=where, **given)
    there, here = (load_run(tmp_path / n).scan("decisions").collect() for n in ("there", "here"))
    assert there.equals(here)
    assert "values" in there.columns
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


FORKING = """
import multiprocessing, sys
from tablesim import InputError
from tablesim.experiments import load_run, simulate

def run(name):
    try:
        return simulate("drako", games=2, agents="random", out=f"{sys.argv[1]}/{name}").games
    except InputError as error:
        return error

for name in "before", "after":
    with multiprocessing.get_context("fork").Pool(1) as pool:
        print(pool.apply_async(run, [name]).get(200))
    run("here")
"""


def test_a_forked_process_stores_a_run_or_says_at_once_that_it_cannot(tmp_path):
    before, after = python("-c", FORKING, tmp_path).stdout.splitlines()
    assert before == "2"
    assert "get_context('spawn')" in after


MODEL = """
import pathlib, threading, time
from tablesim.agents import text_agent
import helper
here, lock, now = pathlib.Path(__file__).parent, threading.Lock(), []

def ask(prompt):
    with lock, open(here / "calls", "a") as calls:
        now.append(1)
        calls.write(str(len(now)))
        is_limited = calls.tell() == helper.LIMIT
    time.sleep(0.02)
    now.pop()
    if is_limited:
        raise ConnectionError("429")
    return helper.REPLY

agent = text_agent(ask, name="model", concurrency=3)
"""


def model_in(folder, reply="MOVE: 1", limit=0):
    """The arguments of a command that plays it, and the file with a digit for each call."""
    (folder / "llm.py").write_text(MODEL)
    (folder / "helper.py").write_text(f"REPLY, LIMIT = {reply!r}, {limit}")
    (folder / "calls").write_text("")
    agents = f"random,dragon={folder}/llm.py:agent"
    return ["simulate", "drako", "--agents", agents, "--json"], folder / "calls"


def result_of(*command):
    done = tablesim(*command, env={"PYTHONDONTWRITEBYTECODE": "1"})
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


@pytest.mark.extras
def test_a_cluster_pays_for_a_reply_once_whatever_stops_it(tmp_path, cluster):
    address, client, _ = cluster
    command, calls = model_in(tmp_path, limit=20)
    command += ["--games", 12, "--cluster", address, "--out", tmp_path / "run"]
    assert "429" in tablesim(*command).stderr
    for stop in (signal.SIGINT, signal.SIGKILL):
        enough = calls.stat().st_size + 20
        with started("-m", "tablesim", *command) as process:
            wait_until(lambda: calls.stat().st_size > enough, process)  # noqa: B023
            process.send_signal(stop)
            process.wait()
        time.sleep(1)
        made = calls.stat().st_size
        time.sleep(0.5)
        assert calls.stat().st_size == made
    with started("-m", "tablesim", *command) as process:
        wait_until(lambda: calls.stat().st_size > made + 20, process)
        busy = next(name for name, tasks in client.processing().items() if tasks)
        os.kill(client.run(os.getpid)[busy], signal.SIGKILL)
        assert process.wait(240) == 0
    needed = len(load_run(tmp_path / "run").scan("prompts").collect())
    assert needed < calls.stat().st_size <= needed + 1 + 2 * 3  # the 429, and the lost worker's


@pytest.mark.extras
def test_a_worker_plays_no_older_copy_of_an_agents_files(tmp_path, cluster):
    digests = []
    for reply in ("MOVE: 1", "MOVE: 2"):
        command, _ = model_in(tmp_path, reply)
        digests += [result_of(*command, "--games", 1, "--cluster", cluster[0])["digest"]]
    assert digests[0] != digests[1] == result_of(*command, "--games", 1)["digest"]


@pytest.mark.extras
def test_an_adaptive_cluster_starts_a_worker_whose_threads_share_the_limit(tmp_path):
    from distributed import Scheduler, SpecCluster, Worker

    here = {"host": HOST, "dashboard": False, "dashboard_address": f"{HOST}:0"}
    scheduler = {"cls": Scheduler, "options": here | {"port": 0}}
    worker = {"cls": Worker, "options": here | {"nthreads": 2, "local_directory": tmp_path}}
    crowd = Crowd(3)
    Crowd.shared = crowd
    with SpecCluster(scheduler=scheduler, worker=worker, silence_logs=50) as adaptive:
        adaptive.adapt(minimum=0, maximum=1, interval="100ms")
        agent = text_agent(lambda prompt: Crowd.shared(prompt), concurrency=3)
        with pytest.raises(AgentError, match="ConnectionError"):
            simulate("drako", games=64, agents=agent, cluster=adaptive.scheduler_address)
    assert crowd.most == 3
