"""Networks made without PyTorch, and a plain NumPy account of what one computes."""

import numpy as np

from tablesim.agents.neural.checkpoint import About, Architecture, Checkpoint
from tablesim.experiments.training.recipes import recipe_for
from tablesim.games import game_named


def random_checkpoint(name, hidden=12, code=5, seed=0):
    game, rng = game_named(name), np.random.default_rng(seed)
    recipe = recipe_for(game)
    (items, item_size), outputs = recipe.item_columns.shape, game.encoding.num_actions + code
    shapes = {
        "table": ((len(recipe.table_columns), hidden + code), (hidden + code,)),
        "item": ((item_size, code), (items, code)),
        "mix": ((hidden + code, hidden), (hidden,)),
        "head": ((hidden, outputs), (outputs,)),
    }
    arrays = {name: np.array(value, np.int32) for name, value in vars(recipe).items()}
    for layer, pair in shapes.items():
        for part, shape in zip(("matrix", "bias"), pair, strict=True):
            arrays[f"{layer}.{part}"] = rng.normal(0, 0.2, shape).astype(np.float32)
    return Checkpoint(About(game.id, Architecture.ITEM_POLICY, "v0"), arrays)


def columns_of(checkpoint):
    return np.r_[checkpoint.arrays["table_columns"], checkpoint.arrays["item_columns"].ravel()]


def scores_of(checkpoint, observation):
    arrays, seen = checkpoint.arrays, observation.astype(np.float64)

    def layer(name, inputs):
        return inputs @ arrays[f"{name}.matrix"] + arrays[f"{name}.bias"]

    code, first = arrays["item.matrix"].shape[1], layer("table", seen[arrays["table_columns"]])
    codes = (layer("item", seen[arrays["item_columns"]]) + first[-code:]).clip(0)
    mixed = layer("mix", np.concatenate([first[:-code].clip(0), codes.sum(0)]))
    out = layer("head", mixed.clip(0))
    out[int(arrays["item_action"]) :][: len(codes)] += codes @ out[-code:]
    return out[:-code]
