"""The kinds of observation that OpenSpiel may ask for. A kind that is not served is refused."""

import hashlib
import json
from abc import ABC, abstractmethod
from typing import Any

import numpy as np
import numpy.typing as npt
import pyspiel

from simcore.game import Game
from simcore.inputs.errors import InputError, shown
from simcore.native import size_of

_NOT_DEALT = "not dealt"


class Observer(ABC):
    def __init__(self, game: Game) -> None:
        self._game = game
        self.tensor: npt.NDArray[np.float32] | None = None
        self.dict: dict[str, npt.NDArray[np.float32]] = {}

    @abstractmethod
    def set_from(self, state: Any, player: int) -> None:
        """Fill the tensor."""

    def string_from(self, state: Any, player: int) -> str:
        return _NOT_DEALT if state.table is None else self._string(state, player)

    @abstractmethod
    def _string(self, state: Any, player: int) -> str: ...


class _Seat(Observer):
    """What one seat sees now."""

    def __init__(self, game: Game) -> None:
        super().__init__(game)
        self.tensor = self.dict["observation"] = np.zeros(
            size_of(game.encoding.observation), np.float32
        )

    def set_from(self, state: Any, player: int) -> None:
        self.dict["observation"][:] = 0 if state.table is None else state.observation(player)

    def _string(self, state: Any, player: int) -> str:
        return json.dumps(state.setup.position_of(state.view(player)))


class _Recall(Observer):
    """A hash of all that one seat has seen and chosen. No tensor could hold that."""

    def set_from(self, state: Any, player: int) -> None:
        """OpenSpiel would hand out an empty tensor, from which a learner learns nothing."""
        raise InputError(
            f"tablesim_{self._game.id} has no information_state_tensor; use observation_tensor, "
            "as rl_environment does by default, or information_state_string"
        )

    def _string(self, state: Any, player: int) -> str:
        seen = state.seen_by(player) + state.observation(player).tobytes()
        return hashlib.sha256(bytes([player]) + state.choices.get(player, b"") + seen).hexdigest()


def observer_for(game: Game, kind: Any, parameters: Any) -> Observer:
    if parameters:
        raise InputError(f"an observer takes no parameters, not {shown(parameters)}")
    if kind is None:
        return _Seat(game)
    if kind.public_info and kind.private_info == pyspiel.PrivateInfoType.SINGLE_PLAYER:
        return _Recall(game) if kind.perfect_recall else _Seat(game)
    raise InputError(
        f"there is no observer with public_info={kind.public_info} and "
        f"private_info={kind.private_info.name}; ask for public_info=True and SINGLE_PLAYER"
    )
