"""Layers of `neural_v2`, run by our runtime and by ONNX Runtime on the same inputs."""

import time
from collections.abc import Callable
from typing import Annotated, Any, NamedTuple

import numpy as np
import numpy.typing as npt

from simcore.native import F32, I64, Address, Array, Entry, Record, address_of, dtype_of, scratch
from simcore.native.vectors import FLOAT_SIZE, Term
from tablesim.agents.neural.agent import shipped
from tablesim.agents.neural.checkpoint import Loader
from tablesim.agents.neural.layers import (
    MAX_WIDTH,
    TERM_SIZE,
    Layer,
    add_terms,
    apply_rectified,
    start,
)
from tablesim.experiments.bench.workloads import Work, Workload
from tablesim.games import game_named

ROWS = 1024

Rows = npt.NDArray[Any]
Scorer = Callable[[int], Rows]
"""(first row): the scores of a batch."""


class Layers(NamedTuple):
    game: str
    names: tuple[str, str, str]
    draw: Callable[[np.random.Generator, int], Rows]
    """(generator, width): `ROWS` rows. Integers list the inputs that are 1; floats pass a ReLU."""


class _Job(Record):
    layers: Annotated[Array[Layer], 3]
    inputs: Address
    terms: I64  # in a row; 0 if a row is a vector
    rows: I64
    scores: Address


class _Activations(Record):
    first: Annotated[Array[F32], MAX_WIDTH]
    second: Annotated[Array[F32], MAX_WIDTH]


@Entry
def _score(job: _Job, first_row: int) -> None:
    work, layers = scratch(_Activations), job.layers
    first, second = address_of(work.first), address_of(work.second)
    for index in range(job.rows):
        row = first_row + index
        if job.terms:
            start(layers[0], first)
            add_terms(layers[0], job.inputs + row * job.terms * TERM_SIZE, job.terms, first)
        else:
            vector = job.inputs + row * layers[0].inputs * FLOAT_SIZE
            apply_rectified(layers[0], vector, first)
        apply_rectified(layers[1], first, second)
        apply_rectified(layers[2], second, job.scores + index * FLOAT_SIZE)


def _weights(layers: Layers, name: str) -> Rows:
    return shipped(game_named(layers.game), 2).arrays[name]


def _inputs(layers: Layers) -> Rows:
    width = len(_weights(layers, f"{layers.names[0]}.matrix"))
    return layers.draw(np.random.default_rng(0), width)


def ours(layers: Layers, batch: int) -> Scorer:
    loader, inputs = Loader(shipped(game_named(layers.game), 2)), _inputs(layers)
    scores = np.zeros((batch, 1), np.float32)
    job = _Job(rows=batch, scores=scores.ctypes.data)
    for index, name in enumerate(layers.names):
        job.layers[index] = loader.layer(name, None)
    if inputs.dtype.kind == "i":
        terms = np.ones(inputs.shape, dtype_of(Term))
        terms["row"], job.terms, inputs = inputs, inputs.shape[1], terms
    job.inputs = inputs.ctypes.data
    loader.owned_by(job, inputs)

    def score(first: int) -> Rows:
        _score.raw(address_of(job), first)
        return scores

    return score


def onnx_runtime(layers: Layers, batch: int) -> Scorer:
    """On one thread, with all its optimisations. Raises `ImportError` if it is missing."""
    import onnxruntime

    inputs, options = _inputs(layers), onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1
    model = _onnx_model(layers, inputs).SerializeToString()
    session = onnxruntime.InferenceSession(model, options, ["CPUExecutionProvider"])
    return lambda first: session.run(None, {"rows": inputs[first : first + batch]})[0]


def _onnx_model(layers: Layers, inputs: Rows) -> Any:
    from onnx import TensorProto, helper, numpy_helper

    values: dict[str, Rows] = {}
    nodes, last = [], "rows"
    for name in layers.names:
        matrix, bias = f"{name}.matrix", f"{name}.bias"
        values |= {matrix: _weights(layers, matrix), bias: _weights(layers, bias)}
        if last == "rows" and inputs.dtype.kind == "i":  # quicker than a product with zeros
            values["axis"] = np.array([1])
            nodes.append(helper.make_node("Gather", [matrix, last], ["chosen"]))
            nodes.append(helper.make_node("ReduceSum", ["chosen", "axis"], ["sums"], keepdims=0))
            nodes.append(helper.make_node("Add", ["sums", bias], [name]))
        else:
            nodes.append(helper.make_node("Relu", [last], [f"{name}.in"]))
            nodes.append(helper.make_node("Gemm", [f"{name}.in", matrix, bias], [name]))
        last = name
    kind = helper.np_dtype_to_tensor_dtype(inputs.dtype)
    graph = helper.make_graph(
        nodes,
        layers.game,
        [helper.make_tensor_value_info("rows", kind, [None, inputs.shape[1]])],
        [helper.make_tensor_value_info(last, TensorProto.FLOAT, [None, 1])],
        [numpy_helper.from_array(values[name], name) for name in values],
    )
    return helper.make_model_gen_version(graph, opset_imports=[helper.make_opsetid("", 17)])


def scoring(runtime: Callable[[Layers, int], Scorer], layers: Layers, batch: int) -> Workload:
    """One call from Python for each batch. A row counts as a decision."""
    score = runtime(layers, batch)

    def work() -> Work:
        began = time.perf_counter()
        for first in range(0, ROWS, batch):
            score(first)
        return Work(ROWS, 0, time.perf_counter() - began)

    return work
