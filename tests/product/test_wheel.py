"""The product as a stranger installs it: from a wheel, outside the checkout."""

import json
import os
import shutil
import subprocess
import sys
import zipfile

import pytest

from tests.support import ROOT, tablesim

pytestmark = pytest.mark.extras
FOLDERS = {name: name for name in ("simcore", "bangsim", "drakosim", "leducsim", "tablesim")}
FOLDERS |= {name: f"tablesim/{name}" for name in ("agents", "experiments")}
_IGNORED = shutil.ignore_patterns(".*", "__pycache__", "build", "*.egg-info")
_VARIABLES = {k: v for k, v in os.environ.items() if not k.startswith(("NUMBA", "PYTHONPATH"))}


@pytest.fixture(scope="module")
def wheel(tmp_path_factory):
    folder = tmp_path_factory.mktemp("wheel")
    shutil.copytree(ROOT, folder / "source", symlinks=True, ignore=_IGNORED)
    command = [
        sys.executable,
        "-m",
        "pip",
        "wheel",
        "-q",
        "--no-deps",
        "-w",
        folder,
        folder / "source",
    ]
    subprocess.run(command, check=True)
    return next(folder.glob("*.whl"))


def test_the_wheel_holds_every_module_and_data_file_and_runs_the_main_job(wheel, tmp_path):
    expected = {
        f"{installed}/{path.relative_to(ROOT / folder)}"
        for folder, installed in FOLDERS.items()
        for path in (ROOT / folder).rglob("*")
        if path.is_file() and "__pycache__" not in path.parts
    }
    assert {
        name for name in zipfile.ZipFile(wheel).namelist() if ".dist-info" not in name
    } == expected

    subprocess.run([sys.executable, "-m", "venv", tmp_path / "venv"], check=True)
    subprocess.run([tmp_path / "venv/bin/pip", "install", "-q", wheel], check=True)
    for own in ("agents", "experiments"):  # a user's project has folders of these names
        (tmp_path / own).mkdir()
        (tmp_path / own / "__init__.py").write_text(
            "def first(observation, mask): return mask.argmax()"
        )

    def start(game, *more):
        command = [tmp_path / "venv/bin/tablesim", "simulate", game, "--seed", "0", "--json", *more]
        pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
        return subprocess.Popen(command, cwd=tmp_path, env=_VARIABLES, text=True, **pipes)

    for game in ("bang", "drako"):
        main_job = (game, "--games", "100000", "--agents", "random")
        racing = [start(*main_job), start(*main_job)]  # two first runs, compiling at once
        outputs = [run.communicate() for run in racing] + [start(*main_job).communicate()]
        assert [errors.count("compiling") for _, errors in outputs] == [1, 1, 0]
        assert len({json.loads(printed)["digest"] for printed, _ in outputs}) == 1
    printed, errors = start("drako", "--games", "3", "--agents", "agents:first").communicate()
    assert json.loads(printed or "{}").get("agents") == "agents:first", errors


def test_a_clone_without_links_plays_the_same_games_and_notices_an_edit(tmp_path):
    """Git on Windows checks a link out as a text file."""
    clone = tmp_path / "clone"
    shutil.copytree(ROOT, clone, symlinks=True, ignore=_IGNORED)
    for link in (clone / "tablesim" / name for name in ("agents", "experiments")):
        target = link.readlink()
        link.unlink()
        link.write_text(str(target))
    site = tmp_path / "site"
    subprocess.run([sys.executable, "-m", "venv", site], check=True)
    subprocess.run([site / "bin/pip", "install", "-q", "-e", clone], check=True)

    def play():
        command = [site / "bin/tablesim", *arguments]
        done = subprocess.run(command, cwd=tmp_path, env=_VARIABLES, capture_output=True, text=True)
        return json.loads(done.stdout)["digest"], "compiling" in done.stderr

    arguments = ["simulate", "drako", "--games", "50", "--agents", "scripted", "--json"]
    digest = json.loads(tablesim(*arguments).stdout)["digest"]
    assert [play(), play()] == [(digest, True), (digest, False)]
    with (clone / "agents/drako/script/dragon.py").open("a") as file:
        file.write("EDITED = 1\n")
    assert play() == (digest, True)
