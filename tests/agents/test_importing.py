"""An agent's file gets the modules beside it, and never their namesakes."""

import sys

import pytest

from simcore.inputs.errors import InputError
from tablesim.agents import make_agent
from tablesim.agents.python import importing

ACT = "def act(observation, mask): return mask.argmax()\n"


@pytest.fixture(autouse=True)
def _own_imports(monkeypatch, tmp_path):
    monkeypatch.setattr(sys, "path", [*sys.path])
    monkeypatch.setattr(importing, "_folders", set())
    own = importing._own_modules

    def in_this_test():
        return {name: file for name, file in own().items() if file.is_relative_to(tmp_path)}

    monkeypatch.setattr(importing, "_own_modules", in_this_test)
    yield
    importing.forget_own_modules()


def snapshot(folder, source):
    folder.mkdir()
    (folder / "net.py").write_text(f"NAME = {folder.name!r}")
    (folder / f"layers_{folder.name}.py").write_text("from net import NAME")
    (folder / "agent.py").write_text(ACT + source.format(folder.name))
    return f"{folder}/agent.py:act"


@pytest.mark.parametrize("source", ["import net", "import layers_{}", "def later(): import net"])
def test_a_namesake_in_another_folder_is_refused(tmp_path, source):
    make_agent(snapshot(tmp_path / "v1", source))
    second = snapshot(tmp_path / "v2", source)
    with pytest.raises(InputError, match=r"gives \S*v1.net.py, not \S*v2.net.py; rename one"):
        make_agent(second)


def test_a_namesake_that_is_not_imported_or_is_installed_does_no_harm(tmp_path):
    make_agent(snapshot(tmp_path / "v1", "import net"))
    second = snapshot(tmp_path / "v2", "import json")
    (tmp_path / "v2/json.py").write_text("raise SystemExit")
    assert make_agent(second).name == second


def test_a_worker_forgets_the_folders_of_an_earlier_command(tmp_path):
    make_agent(snapshot(tmp_path / "v1", "import net"))
    importing.forget_own_modules()
    make_agent(snapshot(tmp_path / "v2", "import net"))
    assert sys.modules["net"].NAME == "v2"
