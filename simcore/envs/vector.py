"""Self-play in many games at once, with dense arrays."""

import math
import secrets
import threading
from collections.abc import Mapping, Sequence
from importlib.metadata import entry_points
from typing import Any, NamedTuple, Protocol

import numpy as np
import numpy.typing as npt

from simcore.envs import spaces
from simcore.envs.stepping import (
    STREAM_SIZE,
    Extras,
    NoDecisionError,
    sample_actions,
    show_game,
    step_games,
)
from simcore.features import layout_of
from simcore.game import Game, Plain
from simcore.inputs.errors import InputError, shown, whole_number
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
from simcore.play.history import EVENT_COLUMNS, MAX_HISTORY
from simcore.play.lineup import Lineup, make_plan
from simcore.play.threads import WorkerPool, check_threads
from simcore.setup import Setup, check_seed

MAX_TABLES = 1024
_ADDRESSED = ("_batch", "_plans", "_at_plans", "_steps", "_streams", "_extras", "_workers", "_lock")

Numbers = npt.NDArray[np.int64]


class Advisers(Protocol):
    """What answers `actions_of` and `evaluate`. Agents lie above the envs, so a plug-in gives it.

    It is made of the tables' setups, the number of slots and of threads. A slot's deal is a number
    that changes with each of its games.
    """

    def actions_of(self, spec: Any, games: Batch, deals: Numbers) -> Numbers: ...
    def evaluate(self, spec: Any, worlds: int, games: Batch, deals: Numbers) -> Any: ...
    def forget(self) -> None: ...
    def saved(self, slot: int, deal: int) -> dict[Any, Any]: ...
    def restore(self, slot: int, deal: int, saved: dict[Any, Any]) -> None: ...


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


class SavedSlot(NamedTuple):
    env: str
    options: Plain
    game: dict[str, Any]
    stream: npt.NDArray[np.uint8]
    advisers: dict[Any, Any]

    def __repr__(self) -> str:
        return f"<a saved game of {self.env}>"


def _checked_tables(tables: object, n: int) -> Sequence[Mapping[str, Any]]:
    if tables is None:
        return [{}]
    if not isinstance(tables, list | tuple) or not all(isinstance(t, Mapping) for t in tables):
        raise InputError(f"tables must be a list of dicts of options, not {shown(tables)}")
    whole_number("the number of tables", len(tables), 1, min(n, MAX_TABLES))
    return tables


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
        tables: Sequence[Mapping[str, Any]] | None = None,
    ) -> None:
        self.num_envs = whole_number("n", n, 1, MAX_SIZE)
        self._history = whole_number("history", history, 0, MAX_HISTORY)
        self._states, self._threads, self._started = bool(states), threads, False
        tables = _checked_tables(tables, self.num_envs)
        self._setups = [Setup(game, {**options, **table}, position) for table in tables]
        self._setup = self._setups[0]
        names = [setup.agent_names for setup in self._setups]
        self.possible_agents = max(names, key=len).copy()
        self.num_seats = np.resize([len(seats) for seats in names], self.num_envs)
        self.action_names = list(self._setup.action_names)
        self._upcoming = np.arange(self.num_envs, dtype=np.int64)
        self._advisers: Advisers | None = None
        self.role_names = list(game.roles)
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
        others = (make_plan(setup, nobody_compiled, seed) for setup in self._setups[1:])
        self._plans = [batch.plan, *others]
        self._at_plans = np.array([address_of(plan) for plan in self._plans], np.int64)
        self._extras = Extras(
            plans=self._at_plans.ctypes.data,
            upcoming=self._upcoming.ctypes.data,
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
            tables=len(self._plans),
            seats=len(self.possible_agents),
        )
        self._workers = WorkerPool(step_games, self._extras, n, threads)
        self._lock = threading.Lock()

    def __getstate__(self) -> dict[str, Any]:
        """The other arrays of `Steps` are left out, since every step writes them anew."""
        with self._lock:
            plain = {name: value for name, value in vars(self).items() if name not in _ADDRESSED}
            plain["_upcoming"] = self._upcoming.copy()
            return plain | {"_saved": (self._batch.saved(), self._streams.copy())}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._allocate()
        games, self._streams[:] = vars(self).pop("_saved")
        self._batch.restore(games)
        self._set_seed(games.seed)

    def _set_seed(self, seed: int) -> None:
        for plan in self._plans:
            plan.seed = seed

    def reset(self, seed: int | None = None) -> Steps:
        """Deal games 0 to n - 1 of `seed`, or without a seed each slot's next game."""
        with self._lock:
            if seed is not None:
                self._set_seed(check_seed(seed))
            if seed is not None or not self._started:
                self._upcoming[:] = np.arange(self.num_envs)
            if self._advisers:
                self._advisers.forget()
            self._batch.actions[:] = DEAL
            return self._advance()

    def step(self, actions: npt.ArrayLike) -> Steps:
        """Play one action in each game. If any is illegal, no game changes."""
        with self._lock:
            self._need_games()
            self._batch.actions[...] = self._batch.legal_actions(actions, None, self._setups)
            return self._advance()

    def sample(self) -> npt.NDArray[np.int64]:
        """A legal action for each game: what the agent `random` would play."""
        with self._lock:
            self._need_games()
            sample_actions.raw(address_of(self._extras), self._batch.buffers.actions)
            return self._batch.actions.copy()

    def actions_of(self, agents: Any) -> npt.NDArray[np.int64]:
        """For each game, what an agent would play in the runner. `agents` is any agent spec.

        It keeps its memory and its stream for each game and seat, and answers once at a decision.
        """
        with self._lock:
            self._need_games()
            return self._advising().actions_of(agents, self._batch, self._upcoming)

    def evaluate(self, agent: Any, *, worlds: int = 8) -> Any:
        """A network's `probabilities`, `values` and `roles`, from each acting seat's view alone.

        `agent` is `neural`, `search` or a checkpoint. A value that sees secrets is averaged over
        `worlds` guesses at them; with 0 no `values` are made.
        """
        with self._lock:
            self._need_games()
            return self._advising().evaluate(agent, worlds, self._batch, self._upcoming)

    def _advising(self) -> Advisers:
        if self._advisers is None:
            plug_in = next(iter(entry_points(group="simcore", name="advisers")), None)
            if plug_in is None:
                raise InputError("the plug-in for actions_of is not registered; reinstall tablesim")
            threads = check_threads(self._threads)
            self._advisers = plug_in.load()(self._setups, self.num_envs, threads)
        return self._advisers

    def action_names_of(self, slot: int) -> list[str]:
        """Tables with different decks may name their actions differently."""
        return list(self._setup_of(self._slot(slot)).action_names)

    def save(self, slot: int) -> SavedSlot:
        """One slot's game, for `restore`."""
        with self._lock:
            self._need_games()
            slot = self._slot(slot)
            setup, game = self._setup_of(slot), self._batch.saved_game(slot)
            advisers = self._advisers.saved(slot, self._upcoming[slot]) if self._advisers else {}
            stream = self._streams[slot].copy()
            return SavedSlot(setup.game.env_id, setup.options.plain(), game, stream, advisers)

    def restore(self, slot: int, saved: SavedSlot) -> Steps:
        """Put a saved game into a slot with the same options. The slot's own next game follows."""
        with self._lock:
            self._need_games()
            slot = self._slot(slot)
            setup = self._setup_of(slot)
            if not isinstance(saved, SavedSlot):
                raise InputError(f"restore needs what save() gave, not {shown(saved)}")
            if (saved.env, saved.options) != (setup.game.env_id, setup.options.plain()):
                raise InputError(f"slot {slot} has other options than the saved game")
            if self._history and "log" not in saved.game:
                raise InputError("this env has a history, and the game was saved without one")
            self._batch.restore_game(slot, saved.game)
            self._streams[slot] = saved.stream
            if self._advisers or saved.advisers:
                self._advising().restore(slot, self._upcoming[slot], saved.advisers)
            show_game(self._extras, slot)
            return self._steps

    def _slot(self, slot: object) -> int:
        return whole_number("the slot", slot, 0, self.num_envs - 1)

    def _setup_of(self, slot: int) -> Setup:
        return self._setups[slot % len(self._setups)]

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
