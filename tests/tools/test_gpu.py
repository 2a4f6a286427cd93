import re

import pytest

from tools.gpu import compare
from tools.gpu.build import kernel_of
from tools.gpu.devices import Host
from tools.gpu.workloads import workload_named

pytestmark = pytest.mark.extras


def test_a_vector_step_assembles_and_its_check_can_fail(tmp_path, capsys):
    assert compare.main(["leduc:v0"], on_host=True, folder=tmp_path)
    assert re.search(r"leduc:v0: same in 100 threads \(\d+ registers", capsys.readouterr().out)
    cubin = tmp_path / "leduc_v0.cubin"
    assert cubin.read_bytes().startswith(b"\x7fELF")

    steps = workload_named("leduc:v0", 10)
    device = Host(cubin, steps.image)
    device.run(1)  # slot 0 is now a step ahead
    assert re.match(r"\w+ at step 1 of slot 0, and of 0 more", next(steps.differences(device)))
    device.base += 1
    device._memory[1:] = steps.image.at(device.base)[:-1]
    with pytest.raises(RuntimeError, match="misaligned"):
        device.run(1)


def test_a_networks_kernel_plays_the_games_of_the_cpu(tmp_path):
    """It is not assembled, which would take as long again."""
    games = workload_named("drako:neural_v2", 3)
    kernel = kernel_of(games.work, games.image.callees, compare.ARCH)
    assert re.findall(r"^declare .* @(?!llvm\.)", kernel, re.M) == []
    (tmp_path / "kernel.ll").write_text(kernel)
    device = Host(tmp_path / "kernel.cubin", games.image)
    assert list(games.differences(device)) == []
    games._job.seed += 1
    assert next(games.differences(device)) == "digest of game 0, and of 2 more"
