"""`td_v3`: the trainer of `td`, for the tactical network. It learns floats, and plays rounded."""

from collections.abc import Iterator
from typing import Any, cast

import numpy as np
import torch
from torch import Tensor, nn

from drakosim.game import GAME
from simcore.native import offset_of
from tablesim.agents.drako.neural import policy_of
from tablesim.agents.drako.neural.network import INPUT_NAMES, ONE, OUTPUT_NAMES
from tablesim.agents.neural.checkpoint import VIEW, About, Architecture, Checkpoint
from tablesim.agents.neural.evaluator import Evaluator
from tablesim.experiments.drako.td import chains, games
from tablesim.experiments.drako.td.trainer import TdTrainer, Values
from tablesim.experiments.drako.training import TacticalKnobs
from tablesim.experiments.training.layers import Sparse
from tablesim.experiments.training.self_play import Rows

_RUN = 128  # steps that stay together in a minibatch
_CONTRAST = 4.0  # the weight of an error in comparing two moves, against that in valuing one


class _SumChain(torch.autograd.Function):
    @staticmethod
    def forward(context: Any, matrix: Tensor, bias: Tensor, lists: Rows) -> Tensor:
        out = torch.zeros(len(lists), len(bias))
        out[:1] = bias
        context.lists, context.shape = lists, matrix.shape
        chains.gather(matrix.data_ptr(), out.data_ptr(), len(bias), lists.ctypes.data, len(lists))
        return out

    @staticmethod
    def backward(context: Any, *gradients: Tensor) -> tuple[Tensor, Tensor, None]:
        of_matrix, of_out, lists = torch.zeros(context.shape), gradients[0].clone(), context.lists
        rows, width = of_out.shape
        chains.scatter(of_matrix.data_ptr(), of_out.data_ptr(), width, lists.ctypes.data, rows)
        return of_matrix, of_out[:1].sum(0), None


class Chained(Sparse):
    def forward(self, inputs: Any) -> Tensor:
        out: Tensor = _SumChain.apply(self.matrix, self.bias, inputs)  # type: ignore[no-untyped-call]
        return out


class TacticalValues(Values):
    architecture = Architecture.TACTICAL_VALUE
    about = About(GAME.id, architecture, VIEW, INPUT_NAMES[architecture], OUTPUT_NAMES)
    first_layer = Chained

    def __init__(self, knobs: TacticalKnobs) -> None:
        super().__init__(knobs)
        self.effort = knobs.effort

    def export(self) -> Checkpoint:
        limits = np.iinfo(np.int16)
        arrays = {
            name: (value * ONE).round_().clamp_(limits.min, limits.max).short().numpy()
            for name, value in self.state_dict().items()
        }
        return Checkpoint(self.about, arrays | {"effort": np.array([self.effort], np.float64)})

    @torch.no_grad()
    def load(self, checkpoint: Checkpoint) -> None:
        """From narrower layers too. A new unit reads at random, and nothing reads it yet."""
        arrays = checkpoint.arranged(self.about.inputs, self.about.outputs).arrays
        unit = ONE if checkpoint.about.architecture == self.architecture else 1
        for name, parameter in self.named_parameters():
            given = torch.tensor(arrays[name]) / unit
            parameter[..., : given.shape[-1]] = 0
            parameter[tuple(map(slice, given.shape))] = given


class TacticalTrainer(TdTrainer):
    def make_networks(self) -> tuple[Values, dict[str, nn.Module]]:
        return TacticalValues(cast(TacticalKnobs, self.knobs)), {}

    def equip(self, learner: games.Learner, evaluator: Evaluator) -> None:
        knobs = cast(TacticalKnobs, self.knobs)
        learner.contests, learner.lookahead = knobs.contests, knobs.lookahead
        if knobs.lookahead:
            learner.act, learner.evaluator = policy_of(evaluator).act.address, evaluator

    def minibatches(self, rows: Rows, count: int, rng: np.random.Generator) -> Iterator[Rows]:
        runs = np.array_split(rows, max(len(rows) // _RUN, count))
        for chosen in np.array_split(rng.permutation(len(runs)), count):
            yield np.concatenate([runs[run] for run in chosen])

    def losses(self, rows: Rows, log_odds: Tensor, targets: Tensor) -> Tensor:
        """A contest's moves share their luck, so it cancels in the differences of their errors."""
        firsts = rows - np.maximum(self.games.samples["place"][rows], 1) + 1
        _, contests, sizes = np.unique(firsts, return_inverse=True, return_counts=True)
        errors = (log_odds.detach().sigmoid() - targets).numpy()
        errors -= (np.bincount(contests, errors) / sizes)[contests]
        pulls = _CONTRAST * torch.from_numpy(errors) * (log_odds - log_odds.detach())
        return super().losses(rows, log_odds, targets) + pulls

    def inputs(self, rows: Rows) -> Any:
        return self.games.addresses(rows, offset_of(games.Sample, "rows"))
