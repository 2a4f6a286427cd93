"""The runtime gives, bit for bit, the sums of a plain loop over the inputs."""

import numpy as np
import pytest

from simcore.native import Entry
from tablesim.agents.neural.checkpoint import About, Checkpoint, Loader
from tablesim.agents.neural.inputs import Inputs, input_of
from tablesim.agents.neural.layers import MAX_WIDTH, Layer, apply_rectified, exp


@Entry
def apply(layer: Layer, inputs: int, out: int) -> None:
    apply_rectified(layer, inputs, out)


@pytest.mark.parametrize("run", [apply, apply._interpret], ids=["compiled", "interpreted"])
@pytest.mark.parametrize(("inputs", "outputs"), [(1, 1), (63, 7), (64, 41), (65, 235), (512, 512)])
def test_a_layer_sums_in_the_order_of_its_inputs(run, inputs, outputs):
    rng = np.random.default_rng(inputs)
    matrix, bias, values = (
        rng.normal(size=shape).astype(np.float32)
        for shape in ((inputs, outputs), outputs, MAX_WIDTH)
    )
    loader = Loader(Checkpoint(About("", "", ""), {"a.matrix": matrix, "a.bias": bias}))
    layer, out = loader.layer("a", inputs), np.full(outputs + 1, 7, np.float32)
    run(np.frombuffer(layer, np.uint8).ctypes.data, values.ctypes.data, out.ctypes.data)
    expected = bias.copy()
    for value, row in zip(values, matrix, strict=False):
        expected += max(value, np.float32(0)) * row
    assert out.tolist() == [*expected.tolist(), 7]


def test_exp_is_near_the_librarys():
    for number in (-4, -1, 0, 0.5, 4):
        assert exp(number) == pytest.approx(np.exp(number), rel=0.01)


def test_each_input_has_a_name_and_a_level_past_the_end_is_the_last():
    inputs = Inputs()
    inputs.add("first")
    life = inputs.add("life", ("zeon", "cima"), 3)
    named = [inputs.names[input_of(life, 1, level)] for level in (-5, 1, 99)]
    assert named == ["life:cima:0", "life:cima:1", "life:cima:2"]
