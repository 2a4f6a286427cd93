"""Self-play in many games at once, with dense arrays."""

import math
import secrets
import threading
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
import numpy.typing as npt

from simcore.envs import spaces
from simcore.envs.stepping import (
    EVENT_COLUMNS,
    STREAM_SIZE,
    Extras,
    NoDecisionError,
    sample_actions,
    step_games,
)
from simcore.features import layout_of
from simcore.game import Game
from simcore.inputs.errors import InputError, whole_number
from simcore.native import (
    address_of,
    size_of,
)
from simcore.play.batch import (
    DEAL,
    MAX_SIZE,
    Batch,
    bytes_per_game,
    enough_memory,
)
from simcore.play.lineup import Lineup
from simcore.play.threads import WorkerPool, check_threads
from simcore.setup import Setup, check_seed

MAX_HISTORY = 512
_ADDRESSED = ("_batch", "_steps", "_streams", "_extras", "_workers", "_lock")


class Steps(NamedTuple):
    """One row for each game. The arrays are the env's own, and the next step overwrites them.

    Where a game has just ended, `rewards` and the two flags are its own, and the rest belongs to
    the first decision of the next game.
    """

    observations: npt.NDArray[np.uint8]
    masks: npt.NDArray[np.int8]
    seats: npt.NDArray[np.int64]
    """Who must act."""
    rewards: npt.NDArray[np.float32]
    """By seat."""
    terminated: npt.NDArray[np.bool_]
    truncated: npt.NDArray[np.bool_]
    numbers: npt.NDArray[np.int64]
    """Each game's number, with which the AEC env can deal it again."""
    states: npt.NDArray[np.uint8] | None
    events: npt.NDArray[np.int16] | None


class VectorEnv:
    """Slot i plays games i, i + n, i + 2n and so on of the seed, each as the AEC env would.

    A thread that calls it while another does waits for its turn.
    """

    def __init__(
        self,
        game: Game,
        n: int,
        threads: int | None,
        states: bool,
        history: int,
        position: Mapping[str, Any] | None,
        options: Mapping[str, Any],
    ) -> None:
        self.num_envs = whole_number("n", n, 1, MAX_SIZE)
        self._history = whole_number("history", history, 0, MAX_HISTORY)
        self._states, self._threads, self._started = bool(states), threads, False
        self._setup = setup = Setup(game, options, position)
        self.possible_agents, self.action_names = list(setup.agent_names), list(setup.action_names)
        self.event_names = list(game.encoding.event_names)
        self.single_observation_space = spaces.feature_space(game.encoding.observation)
        self.single_action_space = spaces.action_space(game)
        self.observation_layout = layout_of(game.encoding.observation)
        self.state_layout = layout_of(game.encoding.full_state)
        self._allocate()

    def _allocate(self) -> None:
        """Make all that holds an address, and so cannot be copied or pickled."""
        game, n, states, history = self._setup.game, self.num_envs, self._states, self._history
        threads, state_size = check_threads(self._threads), size_of(game.encoding.full_state)
        nobody_compiled = Lineup([None], [0] * len(game.roles))
        events = (history, len(EVENT_COLUMNS))
        each = bytes_per_game(game, nobody_compiled, history > 0)
        each += states * state_size + math.prod(events) * np.int16().nbytes
        with enough_memory(f"vector_env({n}, states={states}, history={history})", n * each):
            seed = secrets.randbits(63)
            batch = self._batch = Batch(self._setup, nobody_compiled, seed, n, logs=history > 0)
            self._steps = steps = Steps(
                observations=batch.observations,
                masks=batch.masks,
                seats=batch.seats,
                rewards=np.zeros((n, len(self.possible_agents)), np.float32),
                terminated=np.zeros(n, bool),
                truncated=np.zeros(n, bool),
                numbers=batch.numbers,
                states=np.zeros((n, state_size), np.uint8) if states else None,
                events=np.zeros((n, *events), np.int16) if history else None,
            )
            self._streams = np.zeros((n, STREAM_SIZE), np.uint8)
        self._extras = Extras(
            buffers=address_of(batch.buffers),
            streams=self._streams.ctypes.data,
            rewards=steps.rewards.ctypes.data,
            terminated=steps.terminated.ctypes.data,
            truncated=steps.truncated.ctypes.data,
            observe_all=game.encoding.observe_all.address if states else 0,
            states=0 if steps.states is None else steps.states.ctypes.data,
            show_event=game.encoding.show_event.address if history else 0,
            events=0 if steps.events is None else steps.events.ctypes.data,
            state_size=state_size,
            history=history,
            games=n,
        )
        self._workers = WorkerPool(step_games, self._extras, n, threads)
        self._lock = threading.Lock()

    def __getstate__(self) -> dict[str, Any]:
        """The other arrays of `Steps` are left out, since every step writes them anew."""
        with self._lock:
            plain = {name: value for name, value in vars(self).items() if name not in _ADDRESSED}
            return plain | {"_saved": (self._batch.saved(), self._streams.copy())}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._allocate()
        games, self._streams[:] = vars(self).pop("_saved")
        self._batch.restore(games)

    def reset(self, seed: int | None = None) -> Steps:
        """Deal games 0 to n - 1 of `seed`, or without a seed each slot's next game."""
        with self._lock:
            batch = self._batch
            if seed is not None:
                batch.plan.seed = check_seed(seed)
            going_on = seed is None and self._started
            batch.numbers[:] = (
                batch.slots.records["number"] + batch.size if going_on else range(batch.size)
            )
            batch.actions[:] = DEAL
            return self._advance()

    def step(self, actions: npt.ArrayLike) -> Steps:
        """Play one action in each game. If any is illegal, no game changes."""
        with self._lock:
            self._need_games()
            self._batch.actions[:] = self._batch.legal_actions(actions)
            return self._advance()

    def sample(self) -> npt.NDArray[np.int64]:
        """A legal action for each game: what the agent `random` would play."""
        with self._lock:
            self._need_games()
            actions = np.empty(self.num_envs, np.int64)
            sample_actions(self._extras, actions.ctypes.data)
            return actions

    def _need_games(self) -> None:
        if not self._started:
            raise InputError("call reset() first")

    def _advance(self) -> Steps:
        self._started = False
        try:
            self._workers.run(self)
        except NoDecisionError:
            raise InputError("these games end before anybody has a decision to make") from None
        self._started = True
        return self._steps

    def close(self) -> None:
        """There is nothing to release."""
