import pytest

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
