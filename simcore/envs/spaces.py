"""The spaces of a game, which are the same for every agent and every option."""

import copy
import functools
from typing import Any, Self

import numpy as np
from gymnasium import spaces

from simcore.features import highs_of
from simcore.game import Game
from simcore.native import Record

_highs = functools.cache(highs_of)


def feature_space(kind: type[Record]) -> "spaces.Box[Any]":
    return spaces.Box(np.zeros_like(_highs(kind)), _highs(kind), dtype=np.uint8)


def observation_space(game: Game) -> spaces.Dict:
    mask = spaces.Box(0, 1, (game.encoding.num_actions,), np.int8)
    return spaces.Dict(observation=feature_space(game.encoding.observation), action_mask=mask)


class Actions(spaces.Discrete):
    """Samples from a mask as `Discrete` does, whose checks take longer than a step of the game."""

    def sample(self, mask: Any = None, probability: Any = None) -> Any:
        if probability is None and isinstance(mask, np.ndarray) and mask.dtype == np.int8:
            legal = mask.nonzero()[0]
            if mask.shape == (self.n,) and len(legal) == mask.tobytes().count(1) > 0:
                return legal[self.np_random.integers(len(legal))]
        return super().sample(mask, probability)

    def __reduce__(self) -> tuple[Any, ...]:
        """As a plain `Discrete`, so that a saved model loads where tablesim is not installed.

        Models that were saved with this class's name need it to stay in this module.
        """
        return spaces.Discrete, (int(self.n),), vars(self)

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        twin = object.__new__(type(self))
        vars(twin).update(copy.deepcopy(vars(self), memo))
        return twin


def action_space(game: Game) -> Actions:
    return Actions(game.encoding.num_actions)
