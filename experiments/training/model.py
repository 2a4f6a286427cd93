"""The network of `agents/neural/network.py` in PyTorch. The critic is a second one."""

import numpy as np
import torch
from torch import Tensor, nn

from tablesim.agents.neural.network import Floats, Weights
from tablesim.experiments.training.recipes import Recipe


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

    def forward(self, input: Tensor) -> Tensor:
        return nn.functional.linear(input, *self.folded())


class ItemNetworkModule(nn.Module):
    """With `actions` it gives their scores; with none, one value."""

    def __init__(self, recipe: Recipe, actions: int = 0) -> None:
        super().__init__()
        self.recipe, self.actions = recipe, actions
        self.hidden, self.code = recipe.actor_widths if actions else recipe.critic_widths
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
    def weights(self) -> Weights:
        """The actor as it is now, for compiled code to play."""
        (table, table_bias), (item, item_bias) = self.table.folded(), self.item.folded()
        mix = self.mix.weight.clone()
        mix[:, self.hidden :] *= self.pooling
        return Weights(
            self.recipe.table_columns,
            self.recipe.item_columns,
            np.array(self.recipe.item_action, np.int32),
            *map(_copied, (table.T, table_bias, item.T, self.places + item_bias)),
            *map(_copied, (mix.T, self.mix.bias, self.head.weight.T, self.head.bias)),
        )


def _copied(tensor: Tensor) -> Floats:
    return np.array(tensor.detach().cpu().numpy(), order="C")
