"""Any game as an OpenSpiel Python game.

Four chance nodes pick a seed, which fixes all that is random afterwards. So these games suit
sampling algorithms such as ISMCTS, and not those that enumerate chance outcomes.
"""

import hashlib
import json
from typing import Any

import numpy as np
import pyspiel

from simcore.game import Game
from simcore.inputs.errors import InputError
from simcore.log import Log, redacted
from simcore.native import NOBODY, address_of, members, size_of
from simcore.setup import Setup
from simcore.state import MAX_SEATS, reward
from simcore.streams import game_key
from tablesim.games import GAMES, game_named

_SEED_BYTES = 4
_BYTE = [(value, 1 / 256) for value in range(256)]
_LONGEST = 10_000


def _scalar_options(game: Game) -> dict[str, Any]:
    """OpenSpiel's parameters cannot hold the others."""
    defaults = {name: field.default for name, field in game.options.model_fields.items()}
    return {name: value for name, value in defaults.items() if isinstance(value, int | str)}


def _type_of(game: Game) -> Any:
    kind = pyspiel.GameType
    return kind(
        short_name=f"tablesim_{game.id}",
        long_name=f"tablesim {game.env_id}",
        dynamics=kind.Dynamics.SEQUENTIAL,
        chance_mode=kind.ChanceMode.EXPLICIT_STOCHASTIC,
        information=kind.Information.IMPERFECT_INFORMATION,
        utility=kind.Utility.GENERAL_SUM,
        reward_model=kind.RewardModel.TERMINAL,
        max_num_players=MAX_SEATS,
        min_num_players=2,
        provides_information_state_string=True,
        provides_information_state_tensor=False,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=_scalar_options(game),
    )


class SpielGame(pyspiel.Game):  # type: ignore[misc]
    def __init__(self, setup: Setup, parameters: dict[str, Any]) -> None:
        self.setup = setup
        info = pyspiel.GameInfo(
            num_distinct_actions=setup.game.encoding.num_actions,
            max_chance_outcomes=len(_BYTE),
            num_players=len(setup.agent_names),
            min_utility=-1.0,
            max_utility=1.0,
            utility_sum=None,
            max_game_length=getattr(setup.options, "max_decisions", _LONGEST),
        )
        super().__init__(_type_of(setup.game), info, parameters)

    def new_initial_state(self) -> "SpielState":
        return SpielState(self)

    def max_chance_nodes_in_history(self) -> int:
        return _SEED_BYTES

    def make_py_observer(self, kind: Any = None, parameters: Any = None) -> "_Observer":
        return _Observer(self.setup.game, bool(kind and kind.perfect_recall))

    def state_from(self, view: Any, seed: int, recalled: bytes = b"") -> "SpielState":
        """A whole table that looks like the deciding seat's `view`."""
        state = self.new_initial_state()
        state.table = self.setup.game.table()
        self.setup.game.resample(view, game_key(seed, 0), state.table)
        state.recalled[view.core.decider] = recalled
        return state


class SpielState(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: SpielGame) -> None:
        super().__init__(game)
        self.setup = game.setup
        self.seed = b""
        self.table: Any = None
        self.events = b""
        self.recalled: dict[int, bytes] = {}
        """By seat: what it had seen when this state was resampled."""

    def current_player(self) -> int:
        if self.table is None:
            return int(pyspiel.PlayerId.CHANCE)
        return int(pyspiel.PlayerId.TERMINAL if self.is_terminal() else self.table.core.decider)

    def is_terminal(self) -> bool:
        return self.table is not None and self.table.core.over

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return _BYTE

    def _legal_actions(self, player: int) -> list[int]:
        return members(self.table.core.legal.words)

    def _action_to_string(self, player: int, action: int) -> str:
        is_chance = player == pyspiel.PlayerId.CHANCE
        return f"seed:{action}" if is_chance else self.setup.action_names[action]

    def _apply_action(self, action: int) -> None:
        if self.table is not None:
            if action not in self._legal_actions(self.current_player()):
                raise InputError(f"action {action} is illegal")
            self._logged(self.setup.game.step, action)
            return
        self.seed += bytes([action])
        if len(self.seed) == _SEED_BYTES:
            self.table = self.setup.template.copy()
            self._logged(self.setup.game.deal, game_key(int.from_bytes(self.seed), 0))
            self._logged(self.setup.game.step, NOBODY)

    def _logged(self, entry: Any, argument: int) -> None:
        log = Log()
        self.table.log = address_of(log)
        entry.raw(address_of(self.table), argument)
        self.table.log = 0
        self.events += log.as_bytes()

    def returns(self) -> list[float]:
        seats = range(len(self.setup.agent_names))
        if self.table is None:
            return [0.0 for _ in seats]
        core = self.table.core
        return [float(reward(core.outcome, core.winners, seat)) for seat in seats]

    def view(self, seat: int) -> Any:
        if not 0 <= seat < len(self.setup.agent_names):
            raise InputError(f"there is no seat {seat}")
        view = self.setup.game.table()
        self.setup.game.view(self.table, seat, view)
        return view

    def seen_by(self, seat: int) -> bytes:
        return self.recalled.get(seat, b"") + redacted(self.events, seat)

    def resample_from_infostate(self, player: int, sampler: Any) -> "SpielState":
        if player != self.current_player():
            raise InputError("only the deciding seat's knowledge can be resampled")
        game = SpielGame(self.setup, self.get_game().get_parameters())
        return game.state_from(self.view(player), int(sampler() * 2**53), self.seen_by(player))

    def __str__(self) -> str:
        if self.table is None:
            return f"seed {self.seed.hex()}"
        return json.dumps(self.setup.game.position(self.table))


class _Observer:
    def __init__(self, game: Game, perfect_recall: bool) -> None:
        self._game, self._perfect_recall = game, perfect_recall
        self._bytes = np.zeros(size_of(game.encoding.observation), np.uint8)
        self.tensor = np.zeros(len(self._bytes), np.float32)
        self.dict = {"observation": self.tensor}

    def set_from(self, state: SpielState, player: int) -> None:
        self._bytes[:] = 0
        if state.table is not None:
            self._game.encoding.observe(state.view(player), player, self._bytes.ctypes.data)
        self.tensor[:] = self._bytes

    def string_from(self, state: SpielState, player: int) -> str:
        if state.table is None:
            return "not dealt"
        if not self._perfect_recall:
            return json.dumps(self._game.position(state.view(player)))
        self.set_from(state, player)
        return hashlib.sha256(state.seen_by(player) + self._bytes.tobytes()).hexdigest()


def _class_for(game: Game) -> type[SpielGame]:
    """OpenSpiel loads a game by calling its class, and pickles one by that class's name."""

    def __init__(self: SpielGame, parameters: dict[str, Any] | None = None) -> None:  # noqa: N807
        SpielGame.__init__(self, Setup(game, parameters or {}), parameters or {})

    name = f"Spiel{game.id.title()}"
    globals()[name] = made = type(
        name, (SpielGame,), {"__init__": __init__, "__module__": __name__}
    )
    return made


def register_games() -> None:
    for game in map(game_named, GAMES):
        pyspiel.register_game(_type_of(game), _class_for(game))
