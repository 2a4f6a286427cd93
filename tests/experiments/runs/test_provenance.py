"""Stored results know what played them: each agent's content, and its version."""

import dataclasses
import json
import random
import shutil

import pytest

from simcore.inputs.errors import InputError
from tablesim.agents import batched, registry
from tablesim.agents.scripted.agent import ScriptedAgent
from tablesim.experiments import arena, load_run, simulate, study
from tablesim.experiments.runs.runner import Runner
from tests.agents.neural.support import random_checkpoint

pytestmark = pytest.mark.usefixtures("no_charts")


def run(out, agents, **more):
    return simulate("drako", games=8, chunk_size=4, threads=1, out=out, agents=agents, **more)


def leave_unfinished(folder):
    for result in folder.rglob("result.json"):
        result.unlink()
        max(result.parent.glob("games/*")).unlink()


def as_released(folder):
    for path in folder.rglob("manifest.json"):
        manifest = json.loads(path.read_text())
        kept = manifest.keys() - {"agent_hashes", "agent_labels", "changed_agents", "bare_names"}
        path.write_text(json.dumps({key: manifest[key] for key in kept} | {"format_version": 1}))


@pytest.fixture(params=["checkpoint", "file"])
def agent(request, tmp_path):
    """`agent(n)` saves the nth content under one name, and gives the spec."""

    def checkpoint(number):
        random_checkpoint("drako", seed=number).save(tmp_path / "agent.npz")
        return str(tmp_path / "agent.npz")

    def file(number):
        text = f"def act(observation, mask): return mask.nonzero()[0][-{number}]"
        (tmp_path / "mine.py").write_text(text)
        return f"{tmp_path / 'mine.py'}:act"

    return checkpoint if request.param == "checkpoint" else file


def test_a_changed_agent_is_refused_and_the_old_one_resumes(tmp_path, agent):
    out = tmp_path / "run"
    whole = run(out, agent(0))
    with pytest.raises(InputError, match=r"has changed .* --allow-changed-agents"):
        run(out, agent(1))
    leave_unfinished(out)
    with pytest.raises(InputError, match="has changed"):
        run(out, agent(1))
    assert len(load_run(out).games) == 4
    assert run(out, agent(0)).digest == whole.digest


def test_a_mix_needs_the_flag_each_time_and_is_recorded(tmp_path, agent):
    out = tmp_path / "run"
    run(out, agent(0))
    leave_unfinished(out)
    with pytest.warns(UserWarning, match="played by another"):
        mixed = run(out, agent(1), allow_changed_agents=True)
    assert mixed.digest not in [run(None, agent(number)).digest for number in (0, 1)]
    assert load_run(out).manifest["changed_agents"] == [mixed.agents]
    for number in (0, 1):
        with pytest.raises(InputError, match="has changed"):
            run(out, agent(number))


def test_a_folder_without_hashes_resumes_and_knows_the_agent_from_then_on(tmp_path, agent):
    out = tmp_path / "run"
    whole = run(out, agent(0))
    leave_unfinished(out)
    as_released(out)
    assert run(out, agent(0)).digest == whole.digest
    with pytest.raises(InputError, match="has changed"):
        run(out, agent(1))


def test_an_agent_that_has_played_no_game_may_be_mended(tmp_path):
    def mine(choose):
        return lambda observation, mask: getattr(mask, choose)()

    with pytest.raises(InputError, match="illegal"):
        run(tmp_path, mine("argmin"))
    assert run(tmp_path, mine("argmax")).games == 8


def test_a_checkpoint_is_its_weights_and_not_its_notes(tmp_path):
    path, checkpoint = tmp_path / "agent.npz", random_checkpoint("drako")
    checkpoint.save(path)
    whole = run(tmp_path / "run", path)
    about = dataclasses.replace(checkpoint.about, training={"cpu_seconds": 5})
    dataclasses.replace(checkpoint, about=about).save(path)
    assert run(tmp_path / "run", path).digest == whole.digest


def test_a_study_refuses_a_changed_agent_or_says_so(tmp_path, agent):
    plan, out = {"game": "drako", "games": 4, "options": {"fury": False}}, tmp_path / "study"
    study(plan | {"agents": agent(0)}, out=out)
    with pytest.raises(InputError, match="has changed"):
        study(plan | {"agents": agent(1)}, out=out)
    with pytest.warns(UserWarning, match="played by another"):
        result = study(plan | {"agents": agent(1)}, out=out, allow_changed_agents=True)
    assert result.answer[-1].endswith("has changed since it played some of these games.")


def test_an_agent_may_not_change_between_the_variants_of_a_study(agent, monkeypatch):
    def run_and_change(*args, run=Runner.run):
        result = run(*args)
        agent(1)
        return result

    monkeypatch.setattr(Runner, "run", run_and_change)
    with pytest.raises(InputError, match="has changed"):
        study({"game": "drako", "games": 4, "agents": agent(0), "options": {"fury": False}})


class Later(ScriptedAgent):
    def __init__(self, argument):
        super().__init__(argument)
        self.name = "random_v2"


@pytest.fixture
def release(monkeypatch):
    """Calling it makes `random` mean a made-up later version."""
    monkeypatch.setitem(registry._BUILT_IN, "random_v2", f"{__name__}:Later")
    return lambda: monkeypatch.setitem(registry._LATEST, "random", "random_v2")


@pytest.mark.parametrize("age", [as_released, lambda _: None], ids=["released", "today"])
def test_a_run_resumes_with_the_version_that_began_it(tmp_path, release, age):
    whole = run(tmp_path, "scripted,dragon=random")
    leave_unfinished(tmp_path)
    age(tmp_path)
    release()
    resumed = run(tmp_path, "scripted,dragon=random")
    assert (resumed.agents, resumed.digest) == (whole.agents, whole.digest)
    assert run(tmp_path / "new", "random").agents == "random_v2"
    with pytest.raises(InputError, match="different run"):
        run(tmp_path, "scripted,dragon=random_v2")


def test_an_older_version_that_was_named_is_not_taken_for_the_bare_name(tmp_path, release):
    release()
    run(tmp_path, "random_v1")
    with pytest.raises(InputError, match="different run"):
        run(tmp_path, "random")


def test_a_study_goes_on_with_that_version_also_in_variants_not_begun(tmp_path, release):
    plan = {"game": "drako", "games": 4, "agents": "random", "options": {"fury": False}}
    whole = study(plan, out=tmp_path).tables["runs"]
    shutil.rmtree(next(tmp_path.glob("runs/*changed*")))
    as_released(tmp_path)
    release()
    assert study(plan, out=tmp_path).tables["runs"].equals(whole)


def test_an_agent_is_its_play_and_not_its_code(tmp_path):
    file, setting = tmp_path / "mine.py", tmp_path / "setting"
    spec, read = f"{file}:act", f"int(Path({str(setting)!r}).read_text())"
    setting.write_text("1")
    file.write_text(
        "def act(observation, mask, memory, rng):\n"
        "    memory['n'] = memory.get('n', 0) + rng.integers(9)\n"
        "    return mask.nonzero()[0][memory['n'] * STEP() % mask.sum()]\n"
        "STEP = lambda: 1\n"
    )
    whole = run(tmp_path / "run", spec)
    file.write_text(f"{file.read_text()}from pathlib import Path\nSTEP = lambda: {read}\n")
    assert run(tmp_path / "run", spec).digest == whole.digest
    setting.write_text("2")
    with pytest.raises(InputError, match="has changed"):
        run(tmp_path / "run", spec)


def test_an_agent_that_disagrees_with_itself_is_known_by_its_name(tmp_path):
    generator = random.Random(0)

    def moody(observations, masks):
        return [generator.choice(mask.nonzero()[0]) for mask in masks]

    first = run(tmp_path, batched(moody))
    with pytest.raises(InputError, match="has no name of yours"):
        run(tmp_path, batched(moody))
    assert run(tmp_path, batched(moody, name="moody")).digest == first.digest


def test_a_folder_begun_under_the_old_default_goes_on_with_it(tmp_path):
    whole = run(tmp_path, "scripted")
    with pytest.raises(InputError, match="different run"):
        run(tmp_path, None)
    leave_unfinished(tmp_path)
    as_released(tmp_path)
    assert run(tmp_path, None).digest == whole.digest
    assert run(None, None).agents == registry.bare_names()["neural"]


def test_an_agent_whose_answers_depend_on_its_batch_has_not_changed(tmp_path):
    @batched
    def agent(observations, masks):
        return [mask.nonzero()[0][-(len(masks) > 1)] for mask in masks]

    assert run(tmp_path, agent).digest == run(tmp_path, agent).digest


@pytest.mark.parametrize("command", [simulate, arena])
def test_allowing_a_change_needs_a_folder(command):
    with pytest.raises(InputError, match="name it with --out"):
        command("drako", agents="random", allow_changed_agents=True)
    with pytest.raises(InputError, match="True or False"):
        command("drako", agents="random", allow_changed_agents="no")
