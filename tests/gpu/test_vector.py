import copy

import numpy as np
import pytest

import bangsim
import drakosim
import leducsim
from simcore.inputs.errors import InputError
from tests.bangsim.later import ABILITIES

pytestmark = pytest.mark.extras

DRAKO = {"tables": [{}, {"mulligan": True, "free_setup": True}], "states": True, "history": 3}


def assert_same(ours, theirs):
    for name, array in theirs._asdict().items():
        shown = getattr(ours, name)
        assert (shown is None) if array is None else np.array_equal(shown.get(), array), name


def twins(package, slots, **settings):
    gpu, cpu = (package.vector_env(slots, device=each, **settings) for each in ("cuda", "cpu"))
    assert_same(gpu.reset(seed=2**62 + 5), cpu.reset(seed=2**62 + 5))
    return gpu, cpu


@pytest.mark.parametrize(
    ("package", "settings"),
    [(leducsim, {}), (drakosim, DRAKO), (bangsim, ABILITIES)],
    ids=["leduc", "drako", "bang"],
)
def test_every_array_is_the_cpus(cupy, package, settings):
    gpu, cpu = twins(package, 37, **settings)
    for _ in range(400):
        actions = gpu.sample()
        assert np.array_equal(actions.get(), cpu.sample())
        steps = cpu.step(actions.get())
        assert_same(gpu.step(actions), steps)
    assert steps.numbers.max() >= 37
    assert_same(gpu.reset(), cpu.reset())


@pytest.mark.parametrize("spec", ["scripted,dragon=random", "neural_v2"])
def test_agents_answer_as_on_the_cpu_and_once_at_a_decision(cupy, spec):
    gpu, cpu = twins(drakosim, 5, **DRAKO)
    for step in range(300):
        if step == 20:
            assert_same(gpu.reset(seed=1), cpu.reset(seed=1))
        actions = cpu.actions_of(spec)
        assert gpu.actions_of(spec).get().tolist() == actions.tolist()
        assert gpu.actions_of(spec).get().tolist() == actions.tolist()
        assert_same(gpu.step(actions), steps := cpu.step(actions))
    assert steps.numbers.max() >= 5
    assert [bool(each) for each in gpu._on_gpu.values()] == [spec != "neural_v2"]


@pytest.mark.parametrize("wrong", [-2, -1, 3, 2**40])
def test_an_illegal_action_names_its_slot_and_changes_no_game(cupy, wrong):
    gpu, cpu = twins(leducsim, 100)
    actions = cpu.sample()
    gpu.sample()
    spoilt = np.where(np.isin(np.arange(100), (70, 90)), wrong, actions)
    with pytest.raises(InputError, match=f"action {wrong} is illegal in slot 70; legal: . "):
        gpu.step(cupy.asarray(spoilt))
    assert_same(gpu.step(cupy.asarray(actions.astype(np.int32))), cpu.step(actions))


def test_what_is_not_supported_is_refused_by_name(cupy):
    envs = leducsim.vector_env(4, device="cuda")
    with pytest.raises(InputError, match=r"call reset\(\) first"):
        envs.sample()
    envs.reset()
    for actions in (cupy.zeros(4, np.float32), cupy.zeros(5, np.int64), None):
        with pytest.raises(InputError, match="actions must be 4 whole numbers"):
            envs.step(actions)
    calls = {
        "save": lambda: envs.save(0),
        "restore": lambda: envs.restore(0, None),
        "evaluate": lambda: envs.evaluate("neural"),
        "copying": lambda: copy.deepcopy(envs),
    }
    for name, call in calls.items():
        with pytest.raises(InputError, match=f"^{name}.* needs an env on the device cpu"):
            call()


def test_games_without_a_decision_are_refused(cupy):
    roles = ("colony", "cima", "zeon", "zeon")
    seats = [{"role": role, "character": "none", "life": 1} for role in roles]
    envs = bangsim.vector_env(2, position={"seats": seats, "event": "solar_system"}, device="cuda")
    with pytest.raises(InputError, match="before anybody"):
        envs.reset(seed=0)
