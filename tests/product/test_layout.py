import ast
import re

import pytest

from tablesim.games import GAMES
from tests.support import ROOT, python


@pytest.mark.parametrize("package", ["bangsim", "drakosim", "simcore"])
def test_a_package_has_at_most_ten_python_files_on_top(package):
    assert 0 < len(list((ROOT / package).glob("*.py"))) <= 10


def test_importing_a_game_registers_its_version_and_loads_no_compiler():
    done = python(
        "-c",
        "import sys, bangsim, drakosim, pettingzoo\n"
        "assert 'numba' not in sys.modules\n"
        "from tablesim.games import game_named\n"
        "for id in ('bang', 'drako'):\n"
        "    pettingzoo.spec('aec', 'tablesim/' + game_named(id).env_id)",
    )
    assert done.returncode == 0, done.stderr


def shared_files():
    for package in ("simcore", "agents", "experiments", "tablesim"):
        for path in sorted((ROOT / package).rglob("*.py")):
            if not GAMES.keys() & path.relative_to(ROOT).parts and path != REGISTRY:
                yield path


REGISTRY = ROOT / "tablesim" / "games.py"


def names_in(path):
    """Imported modules, and strings that are one word. A sentence may give a game as an example."""
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        match node:
            case ast.ImportFrom(module=name) | ast.alias(name=name):
                yield name
            case ast.Constant(value=str(name)) if " " not in name:
                yield name


def test_shared_code_names_no_game():
    game = re.compile("|".join(GAMES))
    found = {(path.name, name) for path in shared_files() for name in names_in(path)}
    peers = {("peers.py", "leduc_holdem")}  # Pgx's game
    assert {(file, name) for file, name in found if game.search(name)} == peers


def test_one_module_knows_the_processor_and_the_system():
    special = re.compile(r"llvm\.x86|\+(bmi|avx|sse)|import fcntl|/proc/|os\.sched_|sys\.platform")
    knowing = [path.name for path in shared_files() if special.search(path.read_text("utf-8"))]
    assert knowing == ["machine.py"]
