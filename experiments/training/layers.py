"""The layers of `agents/neural/layers.py` in PyTorch."""

import functools
from typing import Any, NamedTuple

import numpy as np
import numpy.typing as npt
import torch
from torch import Tensor, nn

from tablesim.agents.neural.archive import Arrays
from tablesim.agents.neural.checkpoint import About, Checkpoint
from tablesim.experiments.training import bags
from tablesim.experiments.training.trainer import Trainable


class Bags(NamedTuple):
    """For each row of a minibatch, the address of its terms and their number."""

    terms: npt.NDArray[np.int64]
    counts: npt.NDArray[np.int64]


class _SumRows(torch.autograd.Function):
    """An embedding bag that reads the terms where the games left them, at twice PyTorch's speed."""

    @staticmethod
    def forward(context: Any, matrix: Tensor, bias: Tensor, given: Bags) -> Tensor:
        out = bias.repeat(len(given.counts), 1)
        context.given, context.shape = given, matrix.shape
        _call(bags.gather, matrix, out, given)
        return out

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor, Tensor, None]:
        of_matrix, of_out = torch.zeros(context.shape), gradients[0].contiguous()
        _call(bags.scatter, of_matrix, of_out, context.given)
        return of_matrix, of_out.sum(0), None


def _call(kernel: Any, matrix: Tensor, out: Tensor, given: Bags) -> None:
    terms, counts = map(functools.partial(np.ascontiguousarray, dtype=np.int64), given)
    rows, width = out.shape
    kernel(matrix.data_ptr(), out.data_ptr(), width, terms.ctypes.data, counts.ctypes.data, rows)


class Dense(nn.Module):
    def __init__(self, inputs: int, outputs: int, spread: float | None = None) -> None:
        super().__init__()
        self.matrix = nn.Parameter(torch.randn(inputs, outputs) * (spread or inputs**-0.5))
        self.bias = nn.Parameter(torch.zeros(outputs))

    def forward(self, inputs: Any) -> Tensor:
        return torch.addmm(self.bias, inputs, self.matrix)


class Sparse(Dense):
    """Small at first, so that an input that training seldom meets does little."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__(inputs, outputs, spread=0.03)

    def forward(self, inputs: Bags) -> Tensor:
        out: Tensor = _SumRows.apply(self.matrix, self.bias, inputs)  # type: ignore[no-untyped-call]
        return out


class Layered(Trainable):
    """A network of such layers, whose names in PyTorch are those in its checkpoint."""

    about: About

    def export(self) -> Checkpoint:
        arrays: Arrays = {name: value.numpy().copy() for name, value in self.state_dict().items()}
        return Checkpoint(self.about, arrays)

    def load(self, checkpoint: Checkpoint) -> None:
        arrays = checkpoint.arranged(self.about.inputs, self.about.outputs).arrays
        self.load_state_dict({name: torch.tensor(arrays[name]) for name in self.state_dict()})
