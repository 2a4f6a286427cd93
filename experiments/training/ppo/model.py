"""The network of `agents/neural/item_network.py` in PyTorch. The critic is a second one."""

from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from simcore.encoding import V0
from simcore.game import Game
from simcore.inputs.errors import InputError
from tablesim.agents.neural.checkpoint import About, Architecture, Checkpoint, Floats
from tablesim.experiments.training.recipes import recipe_for
from tablesim.experiments.training.trainer import Trainable


class _Reader(nn.Linear):
    """A first layer that centres and scales its inputs, by doing so to its far fewer weights."""

    centre: Tensor
    scale: Tensor

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__(inputs, outputs)
        self.register_buffer("centre", torch.zeros(inputs))
        self.register_buffer("scale", torch.ones(inputs))

    def calibrate(self, sample: Tensor) -> None:
        """A count's typical value becomes about 1. A flag stays as it is, however rare."""
        typical = sample.sum(0) / (sample > 0).sum(0).clamp(min=1)
        self.centre.copy_(sample.mean(0))
        self.scale.copy_((2 / typical).clamp(max=1))

    def folded(self) -> tuple[Tensor, Tensor]:
        matrix = self.weight * self.scale
        return matrix, self.bias - matrix @ self.centre

    def unfold(self, matrix: Tensor, bias: Tensor) -> None:
        self.weight.copy_(matrix / self.scale)
        self.bias.copy_(bias + matrix @ self.centre)

    def forward(self, input: Tensor) -> Tensor:
        return nn.functional.linear(input, *self.folded())


class ItemNetworkModule(Trainable):
    """With `actions` it gives their scores; with none, one value."""

    def __init__(self, game: Game, hidden: int, code: int, actions: int = 0) -> None:
        super().__init__()
        self.about = About(game.id, Architecture.ITEM_POLICY, V0)
        self.recipe = recipe = recipe_for(game)
        self.hidden, self.code, self.actions = hidden, code, actions
        self.items, item_size = recipe.item_columns.shape
        self.table = _Reader(len(recipe.table_columns), self.hidden + self.code)
        self.item = _Reader(item_size, self.code)
        self.places = nn.Parameter(torch.zeros(self.items, self.code))
        self.mix = nn.Linear(self.hidden + self.code, self.hidden)
        self.head = nn.Linear(self.hidden, actions + self.code if actions else 1)
        self.pooling = self.items**-0.5

    def _parts(self, inputs: Tensor) -> tuple[Tensor, Tensor]:
        table, items = inputs.tensor_split([self.table.in_features], dim=1)
        return table.float(), items.float().reshape(-1, self.item.in_features)

    def calibrate(self, inputs: Tensor) -> None:
        table, items = self._parts(inputs)
        self.table.calibrate(table)
        self.item.calibrate(items)

    def forward(self, inputs: Tensor) -> Tensor:
        table, items = self._parts(inputs)
        hidden, context = torch.split(self.table(table), [self.hidden, self.code], dim=1)
        matrix, bias = self.item.folded()
        codes = (context[:, None] + (self.places + bias)).view(-1, self.code)
        codes = codes.addmm(items, matrix.T).relu_().view(-1, self.items, self.code)
        mixed = self.mix(torch.cat([hidden.relu(), codes.sum(1) * self.pooling], dim=1))
        out: Tensor = self.head(mixed.relu_())
        if not self.actions:
            return out[:, 0]
        scores, query = torch.split(out, [self.actions, self.code], dim=1)
        first = self.recipe.item_action
        pointed = (codes * query[:, None]).sum(2)
        return scores + nn.functional.pad(pointed, (first, self.actions - first - self.items))

    @torch.no_grad()
    def export(self) -> Checkpoint:
        (table, table_bias), (item, item_bias) = self.table.folded(), self.item.folded()
        mix = self.mix.weight.clone()
        mix[:, self.hidden :] *= self.pooling
        layers = {
            "table": (table, table_bias),
            "item": (item, self.places + item_bias),
            "mix": (mix, self.mix.bias),
            "head": (self.head.weight, self.head.bias),
        }
        arrays: dict[str, Any] = self._recipe_arrays()
        for name, (matrix, bias) in layers.items():
            arrays |= {f"{name}.matrix": _copied(matrix.T), f"{name}.bias": _copied(bias)}
        return Checkpoint(self.about, arrays)

    @torch.no_grad()
    def load(self, checkpoint: Checkpoint) -> None:
        arrays, device = checkpoint.arrays, self.places.device
        if not all(
            np.array_equal(arrays[name], own) for name, own in self._recipe_arrays().items()
        ):
            raise InputError("that checkpoint reads other inputs than PPO trains")

        def layer(name: str) -> tuple[Tensor, Tensor]:
            matrix, bias = arrays[f"{name}.matrix"].T, arrays[f"{name}.bias"]
            return torch.tensor(matrix, device=device), torch.tensor(bias, device=device)

        self.table.unfold(*layer("table"))
        item, places = layer("item")
        self.item.unfold(item, torch.zeros_like(places[0]))
        self.places.copy_(places)
        for name, linear in (("mix", self.mix), ("head", self.head)):
            linear.load_state_dict(dict(zip(("weight", "bias"), layer(name), strict=True)))
        self.mix.weight[:, self.hidden :] /= self.pooling

    def _recipe_arrays(self) -> dict[str, Any]:
        return {name: np.array(value, np.int32) for name, value in vars(self.recipe).items()}


def _copied(tensor: Tensor) -> Floats:
    return np.array(tensor.detach().cpu().numpy(), order="C")
