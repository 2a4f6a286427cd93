"""Any game as an OpenSpiel Python game.

Four chance nodes pick a seed, which fixes all that is random afterwards. So these games suit
sampling algorithms such as ISMCTS, and not those that enumerate chance outcomes.
"""

import contextlib
import functools
import hashlib
import json
from typing import Any

import numpy as np
import numpy.typing as npt
import pyspiel

from simcore.game import Game
from simcore.inputs.errors import InputError
from simcore.log import EVENT_SIZE, Log, redacted
from simcore.native import NOBODY, address_of, members, size_of
from simcore.setup import Setup
from simcore.state import MAX_SEATS, reward
from simcore.streams import game_key
from tablesim.agents.openspiel.observers import Observer, observer_for
from tablesim.games import GAMES, game_named

_SEED_BYTES = 4
_BYTE = [(value, 1 / 256) for value in range(256)]
_LONGEST = 10_000


def _scalar_options(game: Game) -> dict[str, Any]:
    """OpenSpiel's parameters cannot hold the others, and nobody could use `table_talk` there."""
    defaults = game.parse_options({}).plain()
    return {name: value for name, value in defaults.items() if isinstance(value, int | str)}


@functools.cache
def _table_sizes(game: Game) -> list[int]:
    if "num_players" not in game.options.model_fields:
        return [len(game.agent_names(game.parse_options({})))]
    sizes = []
    for size in range(1, MAX_SEATS + 1):
        with contextlib.suppress(InputError):
            sizes.append(game.parse_options({"num_players": size}).num_players)
    return sizes


def _is_zero_sum(game: Game) -> bool:
    """Of two seats, one wins. A shared win, or sides of different sizes, would not add up to 0."""
    return _table_sizes(game) == [2] and len(game.outcomes) == 2


def _type_of(game: Game) -> Any:
    kind = pyspiel.GameType
    return kind(
        short_name=f"tablesim_{game.id}",
        long_name=f"tablesim {game.env_id}",
        dynamics=kind.Dynamics.SEQUENTIAL,
        chance_mode=kind.ChanceMode.EXPLICIT_STOCHASTIC,
        information=kind.Information.IMPERFECT_INFORMATION,
        utility=kind.Utility.ZERO_SUM if _is_zero_sum(game) else kind.Utility.GENERAL_SUM,
        reward_model=kind.RewardModel.TERMINAL,
        max_num_players=max(_table_sizes(game)),
        min_num_players=min(_table_sizes(game)),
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
            utility_sum=0.0 if _is_zero_sum(setup.game) else None,
            max_game_length=getattr(setup.options, "max_decisions", _LONGEST),
        )
        super().__init__(_type_of(setup.game), info, parameters)

    def new_initial_state(self) -> "SpielState":
        return SpielState(self)

    def max_chance_nodes_in_history(self) -> int:
        return _SEED_BYTES

    def make_py_observer(self, kind: Any = None, parameters: Any = None) -> Observer:
        if isinstance(kind, dict):  # with no kind, OpenSpiel's C++ passes the parameters alone
            kind, parameters = None, kind
        return observer_for(self.setup.game, kind, parameters)

    def state_from(self, view: Any, seed: int) -> "SpielState":
        """A whole table that looks like the deciding seat's `view`."""
        state = self.new_initial_state()
        state.table = self.setup.game.table()
        self.setup.game.resample(view, game_key(seed, 0), state.table)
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
        self.choices: dict[int, bytes] = {}
        """By seat: a hash of what it chose, when, and what it saw then. The log omits some."""

    def current_player(self) -> int:
        if self.table is None:
            return int(pyspiel.PlayerId.CHANCE)
        return int(pyspiel.PlayerId.TERMINAL if self.is_terminal() else self.table.core.decider)

    def is_terminal(self) -> bool:
        return self.table is not None and self.table.core.over

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return list(_BYTE)

    def _legal_actions(self, player: int) -> list[int]:
        return members(self.table.core.legal.words)

    def _action_to_string(self, player: int, action: int) -> str:
        is_chance = player == pyspiel.PlayerId.CHANCE
        return f"seed:{action}" if is_chance else self.setup.action_names[action]

    def _apply_action(self, action: int) -> None:
        if self.table is not None:
            if action not in self._legal_actions(self.current_player()):
                raise InputError(f"action {action} is illegal")
            self._remember(self.table.core.decider, action)
            self._logged(self.setup.game.step, action)
            return
        if not 0 <= action < len(_BYTE):
            raise InputError(f"action {action} is illegal")
        self.seed += bytes([action])
        if len(self.seed) == _SEED_BYTES:
            self.table = self.setup.template.copy()
            self._logged(self.setup.game.deal, game_key(int.from_bytes(self.seed), 0))
            self._logged(self.setup.game.step, NOBODY)

    def _remember(self, seat: int, action: int) -> None:
        moment = len(self.recalled.get(seat, b"")) + len(self.events)
        choice = f"{moment} {action}".encode() + self.observation(seat).tobytes()
        self.choices[seat] = hashlib.sha256(self.choices.get(seat, b"") + choice).digest()

    def _logged(self, entry: Any, argument: int) -> None:
        log = Log()
        self.table.log = address_of(log)
        entry.raw(address_of(self.table), argument)
        self.table.log = 0
        self.events += log.as_bytes()[: log.count * EVENT_SIZE].tobytes()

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

    def observation(self, seat: int) -> npt.NDArray[np.uint8]:
        encoding = self.setup.game.encoding
        observation = np.zeros(size_of(encoding.observation), np.uint8)
        encoding.observe(self.view(seat), seat, observation.ctypes.data)
        return observation

    def seen_by(self, seat: int) -> bytes:
        return self.recalled.get(seat, b"") + redacted(self.events, seat)

    def resample_from_infostate(self, player: int, sampler: Any) -> "SpielState":
        if player != self.current_player():
            raise InputError("only the deciding seat's knowledge can be resampled")
        game = SpielGame(self.setup, self.get_game().get_parameters())
        state = game.state_from(self.view(player), int(sampler() * 2**53))
        state.recalled[player] = self.seen_by(player)
        state.choices[player] = self.choices.get(player, b"")
        return state

    def __str__(self) -> str:
        if self.table is None:
            return f"seed {self.seed.hex()}"
        return json.dumps(self.setup.position_of(self.table))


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
