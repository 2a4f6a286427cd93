"""These need a real GPU."""

import signal
import subprocess
import sys

import numpy as np
import pytest

import drakosim
from tablesim.experiments import advantages, simulate
from tests.support import ROOT

pytestmark = pytest.mark.extras


@pytest.fixture(autouse=True)
def real(cupy):
    if cupy.__name__ != "cupy":
        pytest.skip("there is no GPU")


def test_pytorch_shares_the_arrays_and_is_in_order_on_a_stream_of_its_own():
    torch = pytest.importorskip("torch")
    envs, twin = drakosim.vector_env(512, device="cuda"), drakosim.vector_env(512)
    steps, expected = envs.reset(seed=1), twin.reset(seed=1)
    observations, masks = torch.from_dlpack(steps.observations), torch.from_dlpack(steps.masks)
    assert observations.data_ptr() == steps.observations.data.ptr
    kept, due = [], []
    with torch.cuda.stream(torch.cuda.Stream()):
        for _ in range(30):
            torch.cuda._sleep(10**7)  # so that this stream lags far behind Python
            kept.append(observations.clone())
            envs.step(masks.argmax(1))
            due.append(expected.observations.copy())
            expected = twin.step(expected.masks.argmax(1))
    assert np.array_equal(torch.stack(kept).cpu(), due)


def test_jax_shares_the_arrays_and_gives_actions():
    jax = pytest.importorskip("jax")
    envs, twin = drakosim.vector_env(512, device="cuda"), drakosim.vector_env(512)
    steps, expected = envs.reset(seed=1), twin.reset(seed=1)
    choose = jax.jit(lambda masks: masks.argmax(1))
    for _ in range(30):
        masks = jax.numpy.from_dlpack(steps.masks)
        assert masks.unsafe_buffer_pointer() == steps.masks.data.ptr
        steps, expected = envs.step(choose(masks)), twin.step(expected.masks.argmax(1))
    assert np.array_equal(jax.numpy.from_dlpack(steps.observations), expected.observations)


def test_advantages_are_the_cpus(cupy):
    rng = np.random.default_rng(0)
    values, rewards = rng.random((9, 50), np.float32), rng.random((9, 50, 3), np.float32)
    given = values, rng.integers(-1, 3, (9, 50)), rewards, rng.random((9, 50)) < 0.2
    (found, known), expected = advantages(*map(cupy.asarray, given)), advantages(*given)
    assert np.allclose(found.get(), expected[0], atol=1e-6)
    assert np.array_equal(known.get(), expected[1])


def test_a_full_card_plays_the_cpus_games():
    run = {"agents": "scripted", "games": 200_000}
    assert simulate("drako", device="cuda", **run).digest == simulate("drako", **run).digest


def test_ctrl_c_ends_a_run():
    code = (
        "from tablesim.experiments import simulate\n"
        "for games in 1, 10**11:\n"
        "    simulate('drako', agents='scripted', games=games, device='cuda')\n"
        "    print(flush=True)"
    )
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", code], cwd=ROOT, **pipes) as run:
        try:
            run.stdout.readline()
            with pytest.raises(subprocess.TimeoutExpired):
                run.wait(1)
            run.send_signal(signal.SIGINT)
            assert b"KeyboardInterrupt" in run.communicate(timeout=20)[1]
        finally:
            run.kill()
