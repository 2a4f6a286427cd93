"""The spaces of a game, which are the same for every agent and every option."""

import functools
from typing import Any

import numpy as np
from gymnasium import spaces

from simcore.features import highs_of
from simcore.game import Game
from simcore.native import Record

_highs = functools.cache(highs_of)


def feature_space(kind: type[Record]) -> spaces.Box:
    return spaces.Box(np.zeros_like(_highs(kind)), _highs(kind), dtype=np.uint8)


def observation_space(game: Game) -> spaces.Dict:
    mask = spaces.Box(0, 1, (game.num_actions,), np.int8)
    return spaces.Dict(observation=feature_space(game.observation), action_mask=mask)


def action_space(game: Game) -> "spaces.Discrete[Any]":
    return spaces.Discrete(game.num_actions)
