"""The `options` of a reset, which mean the same in every env."""

import warnings
from collections.abc import Mapping
from typing import Any, NamedTuple

from simcore.game import Game
from simcore.inputs.errors import InputError, near_miss, shown
from simcore.setup import check_game_number

_KEYS = ("position", "game")


class ResetOptions(NamedTuple):
    position: Any = None
    number: int | None = None


def reset_options(game: Game, options: object) -> ResetOptions:
    """PettingZoo's checker needs unknown keys to be accepted, so a likely mistake only warns."""
    if options is None:
        return ResetOptions()
    if not isinstance(options, Mapping):
        raise InputError(f"the options of reset() must be a dict, not {shown(options)}")
    for key in options:
        if key in game.options.model_fields:
            warnings.warn(f"reset() ignores {key!r}; give it when the env is made", stacklevel=3)
        elif key not in (*_KEYS, "options") and (meant := near_miss(key, _KEYS)):
            warnings.warn(f"reset() ignores {key!r}; did you mean {meant!r}?", stacklevel=3)
    number = check_game_number(options["game"]) if "game" in options else None
    return ResetOptions(options.get("position"), number)
