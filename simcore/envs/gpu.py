"""The vector env with its games and arrays on a GPU."""

import contextlib
from collections.abc import Iterator, Sequence
from typing import Any, NoReturn

import numpy as np

from simcore.envs import gpu_stepping
from simcore.envs.gpu_stepping import Advice
from simcore.envs.stepping import NO_DECISION
from simcore.envs.vector import MOST_ADVISERS, Steps, VectorEnv
from simcore.inputs.errors import InputError, shown
from simcore.native import address_of, dtype_of, size_of
from simcore.native.gpu.driver import cupy, lies_on_gpu
from simcore.native.gpu.mirror import Mirror
from simcore.play.batch import DEAL, enough_memory
from simcore.play.gpu import check_room
from simcore.play.lineup import Lineup, aligned_rows, make_plan, row_addresses
from simcore.play.loop import Slot
from simcore.setup import Setup, check_seed
from simcore.state import MAX_SEATS

_NO_DEAL = -1


class _Adviser:
    """Compiled agents, with their memories and streams on the GPU."""

    def __init__(self, tables: Sequence[tuple[Setup, Lineup]], size: int, env: Mirror) -> None:
        plans = [make_plan(setup, lineup, 0) for setup, lineup in tables]
        at_plans = np.array([address_of(plan) for plan in plans], np.int64)
        slots, (deals, actions) = np.zeros(size, dtype_of(Slot)), np.zeros((2, size), np.int64)
        memories = aligned_rows(size, MAX_SEATS * max(plan.memory_size for plan in plans))
        slots["memory"] = row_addresses(memories)
        arrays = at_plans, slots, deals, actions
        advice = Advice(env.root, *(array.ctypes.data for array in arrays))
        owner = tables, plans, arrays, memories
        self._mirror = mirror = Mirror(
            advice, owner, {"plans": at_plans, "memory": slots["memory"]}
        )
        self._deals, self._actions = mirror.array(deals), mirror.array(actions)
        self._seeds = [mirror.word(plan, "seed") for plan in plans]

    def forget(self, seed: int) -> None:
        self._deals.fill(_NO_DEAL)
        for each in self._seeds:
            each.fill(seed)

    def actions(self) -> Any:
        self._mirror.launch(gpu_stepping.advise, len(self._deals))
        actions = self._actions.copy()
        if self._mirror.has_failed():
            raise RuntimeError("an agent chose an illegal action on the GPU")
        return actions


class GpuVectorEnv(VectorEnv):
    """Its arrays are CuPy's. The CPU's env that it is made from only lends it its memory.

    A call first waits for all other work on the GPU, which may still read the last step's arrays,
    and returns once its own is done. So it is in order with every stream.
    """

    def _allocate(self) -> None:
        if self._threads is not None:
            raise InputError("threads does nothing on the device cuda; leave it out")
        game = self._setup.game
        check_room(game, size_of(game.encoding.observation))
        super()._allocate()
        batch, slots = self._batch, self._batch.slots
        addresses = {name: slots.records[name] for name in self._changing_parts()}
        with enough_memory(*self._asked):
            self._mirror = mirror = Mirror(
                self._extras, self, addresses | {"plans": self._at_plans}
            )
        arrays: list[Any] = [each if each is None else mirror.array(each) for each in self._steps]
        self._shown = Steps(*arrays)
        self._actions = mirror.array(batch.actions)
        self._on_gpu: dict[object, _Adviser | None] = {}

    def _changing_parts(self) -> set[str]:
        return self._batch.slots.parts.keys() & {"table", "log"}

    @contextlib.contextmanager
    def _turn(self) -> Iterator[None]:
        with self._lock, self._mirror.card as card:
            card.synchronize()
            yield

    def reset(self, seed: int | None = None) -> Steps:
        with self._turn():
            if seed is not None:
                self._set_seed(check_seed(seed))
            if seed is not None or not self._started:
                self._mirror.array(self._upcoming).set(np.arange(self.num_envs, dtype=np.int64))
            for plan in self._plans:
                self._mirror.word(plan, "seed").fill(plan.seed)
            for adviser in filter(None, self._on_gpu.values()):
                adviser.forget(self._batch.plan.seed)
            if self._advisers:
                self._advisers.forget()
            self._actions.fill(DEAL)
            return self._advance(is_checked=False)

    def step(self, actions: Any) -> Steps:
        with self._turn():
            self._need_games()
            if lies_on_gpu(actions):
                self._take(actions)
            else:
                self._actions.set(self._batch.whole_actions(actions))
            self._mirror.launch(gpu_stepping.check, self.num_envs)
            return self._advance(is_checked=True)

    def _take(self, given: Any) -> None:
        try:
            actions = given if isinstance(given, cupy().ndarray) else cupy().from_dlpack(given)
        except (BufferError, RuntimeError, TypeError):  # such as a tensor with a gradient
            actions = np.asarray(None)
        if actions.shape != (self.num_envs,) or actions.dtype.kind not in "iu":
            raise InputError(f"actions must be {self.num_envs} whole numbers, not {shown(given)}")
        self._actions[...] = actions

    def _advance(self, is_checked: bool = False) -> Steps:
        self._mirror.compile(gpu_stepping.step)
        self._started = False
        self._mirror.launch(gpu_stepping.step, self.num_envs)
        if not self._mirror.has_failed():
            self._started = True
            return self._shown
        if is_checked:
            self._refuse_illegal()
        raise InputError(NO_DECISION)

    def _refuse_illegal(self) -> None:
        """The CPU finds the first, and says what is legal there."""
        self._mirror.fetch(self._batch.legal)
        try:
            self._batch.legal_actions(self._actions.get(), None, self._setups)
        except InputError:
            self._started = True
            raise

    def sample(self) -> Any:
        with self._turn():
            self._need_games()
            self._mirror.launch(gpu_stepping.sample, self.num_envs)
            actions = self._actions.copy()
            self._mirror.card.synchronize()
            return actions

    def actions_of(self, agents: Any) -> Any:
        """Agents that are no faster on a GPU answer on the CPU, from a copy of the games."""
        with self._turn():
            self._need_games()
            who = self._advising().identity(agents)
            adviser = self._on_gpu.pop(who) if who in self._on_gpu else self._new_adviser(agents)
            self._on_gpu = dict([*self._on_gpu.items(), (who, adviser)][-MOST_ADVISERS:])
            if adviser:
                return adviser.actions()
            self._fetch_games()
            actions = self._advising().actions_of(agents, self._batch, self._upcoming)
            return cupy().asarray(actions, blocking=True)

    def _new_adviser(self, agents: Any) -> _Adviser | None:
        if not (tables := self._advising().for_gpu(agents)):
            return None
        adviser = _Adviser(tables, self.num_envs, self._mirror)
        adviser.forget(self._batch.plan.seed)
        return adviser

    def _fetch_games(self) -> None:
        slots = self._batch.slots
        for array in (self._upcoming, slots.records, *map(slots.parts.get, self._changing_parts())):
            self._mirror.fetch(array)  # type: ignore[arg-type]
        slots.mend_addresses()

    def evaluate(self, agent: Any, *, worlds: int = 8) -> NoReturn:
        raise _unsupported("evaluate")

    def save(self, slot: int) -> NoReturn:
        raise _unsupported("save")

    def restore(self, slot: int, saved: Any) -> NoReturn:
        raise _unsupported("restore")

    def __getstate__(self) -> NoReturn:
        raise _unsupported("copying or pickling")


def _unsupported(what: str) -> InputError:
    return InputError(f"{what} needs an env on the device cpu")
