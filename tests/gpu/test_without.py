import sys
from types import SimpleNamespace

import pytest
from typer.testing import CliRunner

import leducsim
from simcore.inputs.errors import InputError
from simcore.native.gpu import driver
from tablesim.cli.main import app
from tests.support import python


def no_driver():
    raise OSError("no driver")


WITHOUT_A_GPU = SimpleNamespace(
    cuda=SimpleNamespace(
        runtime=SimpleNamespace(getDeviceCount=no_driver, CUDARuntimeError=OSError)
    )
)


@pytest.mark.parametrize(
    ("module", "words"),
    [(None, r"needs CuPy: pip install 'tablesim\[gpu\]'$"), (WITHOUT_A_GPU, "NVIDIA.*no driver$")],
)
def test_a_missing_gpu_or_extra_is_an_error_of_one_line(monkeypatch, module, words):
    driver.cupy.cache_clear()
    monkeypatch.setitem(sys.modules, "cupy", module)
    with pytest.raises(InputError, match=words):
        leducsim.vector_env(4, device="cuda")
    for command in (
        "simulate leduc --device cuda",
        "arena drako --agents random --device cuda",
        "study drako --device cuda",
        "bench --verify --device cuda",
        "bench --only gpu",
    ):
        with pytest.raises(InputError, match=words):
            CliRunner().invoke(app, command.split(), catch_exceptions=False)


def test_another_device_is_refused():
    with pytest.raises(InputError, match=r"unknown device 'cuda:1'.*allowed: cpu, cuda"):
        leducsim.vector_env(4, device="cuda:1")


def test_the_cpu_loads_neither_cupy_nor_a_kernel():
    done = python(
        "-c",
        "import sys, leducsim\n"
        "from tablesim.experiments import simulate\n"
        "simulate('leduc', agents='random', games=1), leducsim.vector_env(1).reset()\n"
        "print(*(name for name in sys.modules if 'gpu' in name or 'cupy' in name))",
    )
    assert set(done.stdout.split()) == {"simcore.native.gpu", "simcore.native.gpu.driver"}
