"""Networks made without PyTorch, and a plain NumPy account of what one computes."""

import numpy as np

from tablesim.agents.neural.checkpoint import Checkpoint
from tablesim.agents.neural.network import Weights
from tablesim.experiments.training.recipes import recipe_for
from tablesim.games import game_named


def random_checkpoint(name, hidden=12, code=5, seed=0):
    game, rng = game_named(name), np.random.default_rng(seed)
    recipe = recipe_for(game)
    (items, item_size), outputs = recipe.item_columns.shape, game.encoding.num_actions + code
    shapes = [
        *((len(recipe.table_columns), hidden + code), (hidden + code,)),
        *((item_size, code), (items, code)),
        *((hidden + code, hidden), (hidden,)),
        *((hidden, outputs), (outputs,)),
    ]
    weights = Weights(
        recipe.table_columns,
        recipe.item_columns,
        np.array(recipe.item_action, np.int32),
        *(rng.normal(0, 0.2, shape).astype(np.float32) for shape in shapes),
    )
    return Checkpoint(game.id, 0, weights)


def scores_of(weights, observation):
    code, seen = weights.item.shape[1], observation.astype(np.float64)
    first = seen[weights.table_columns] @ weights.table + weights.table_bias
    codes = (seen[weights.item_columns] @ weights.item + weights.item_bias + first[-code:]).clip(0)
    mixed = np.concatenate([first[:-code].clip(0), codes.sum(0)]) @ weights.mix + weights.mix_bias
    out = mixed.clip(0) @ weights.head + weights.head_bias
    out[int(weights.item_action) :][: len(codes)] += codes @ out[-code:]
    return out[:-code]
