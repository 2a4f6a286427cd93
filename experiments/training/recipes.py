"""Which bytes of a game's observation PPO's networks read."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import numpy.typing as npt

from simcore.features import layout_of
from simcore.game import Game
from tablesim.games import own_part

Columns = npt.NDArray[np.int32]


@dataclass(frozen=True)
class Recipe:
    table_columns: Columns
    item_columns: Columns
    item_action: int

    @property
    def columns(self) -> Columns:
        return np.concatenate([self.table_columns, self.item_columns.ravel()])


class Layout:
    def __init__(self, game: Game) -> None:
        self.parts = {
            name: np.arange(where.start, where.stop, dtype=np.int32)
            for name, where in layout_of(game.encoding.observation).items()
        }

    def only(self, names: Sequence[str], prefix: str = "") -> Columns:
        return np.concatenate([self.parts[prefix + name] for name in names])

    def all_but(self, *prefixes: str) -> Columns:
        return self.only([name for name in self.parts if not name.startswith(prefixes)])


def recipe_for(game: Game) -> Recipe:
    recipe: Recipe = own_part(game, "experiments.training:recipe")(Layout(game))
    return recipe
