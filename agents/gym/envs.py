"""The Gymnasium faces of `LearnerTables`: one game, and many."""

from typing import Any

import gymnasium
import numpy as np
import numpy.typing as npt
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from simcore.envs import spaces
from simcore.envs.rendering import RENDER_FPS, RENDER_MODES
from simcore.envs.resetting import reset_options
from simcore.inputs.errors import InputError, unknown
from simcore.play.batch import bytes_per_game, enough_memory
from tablesim.agents.gym.common import LearnerBase

Info = dict[str, Any]
Observations = npt.NDArray[np.uint8]

_METADATA: Info = {"render_modes": list(RENDER_MODES), "render_fps": RENDER_FPS}
_ARRAYS_OF_A_BOX = 4  # its two bounds, and whether each is finite


class LearnerEnv(LearnerBase, gymnasium.Env[Observations, Any]):
    """An episode runs to the end of the game, so a learner who dies early still gets its reward."""

    metadata = _METADATA

    def __init__(self, game: str, render_mode: str | None = None, **settings: Any) -> None:
        super().__init__(game, 1, render_mode, settings)
        self.metadata = dict(self.metadata)  # Gymnasium's vector envs may write to it
        self.observation_space = spaces.feature_space(self._tables.setup.game.encoding.observation)
        self.action_space = spaces.action_space(self._tables.setup.game)

    def action_masks(self) -> npt.NDArray[np.bool_]:
        return self._tables.masks().ravel()

    def _seen(self) -> tuple[Observations, Info]:
        self._show()
        batch = self._tables.batch
        info = {"action_mask": batch.masks[0].copy(), "seat": int(batch.learners[0])}
        return batch.observations[0].copy(), info | {"game": int(batch.numbers[0])}

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observations, Info]:
        with self._tables.lock:
            self._tables.reset(seed, reset_options(self._tables.setup.game, options))
            super().reset(seed=None if seed is None else int(seed))
            return self._seen()

    def step(self, action: Any) -> tuple[Observations, float, bool, bool, Info]:
        with self._tables.lock:
            if self._tables.ended[0]:
                raise InputError("the episode is over; call reset()")
            if self.illegal == "lose" and isinstance(action, int) and action.bit_length() > 63:
                action = -1  # as illegal, and an array can hold it
            rewards, terminated, truncated = self._tables.step([action])
            observation, info = self._seen()
        return observation, float(rewards[0]), bool(terminated[0]), bool(truncated[0]), info

    def render(self) -> Any:
        return self.frame(0)


def _autoreset_mode(given: object) -> AutoresetMode:
    offered = AutoresetMode.SAME_STEP, AutoresetMode.NEXT_STEP
    for mode in offered:
        if given in (mode, mode.value, mode.name):
            return mode
    raise unknown("autoreset_mode", given, [mode.value for mode in offered])


class LearnerVectorEnv(LearnerBase, VectorEnv[Any, Any, Any]):
    """By default a finished game is replaced in the same step, so some action is always legal."""

    metadata = _METADATA | {"autoreset_mode": AutoresetMode.SAME_STEP}

    def __init__(
        self,
        game: str,
        num_envs: int = 1,
        render_mode: str | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.SAME_STEP,
        **settings: Any,
    ) -> None:
        self.autoreset_mode = _autoreset_mode(autoreset_mode)
        self.metadata = self.metadata | {"autoreset_mode": self.autoreset_mode}
        super().__init__(game, num_envs, render_mode, settings)
        batch = self._tables.batch
        self.num_envs = n = batch.size
        self.single_observation_space = spaces.feature_space(batch.setup.game.encoding.observation)
        self.single_action_space = spaces.action_space(batch.setup.game)
        size = n * bytes_per_game(batch.setup.game, batch.lineup, render_mode is not None)
        with enough_memory(f"num_envs={n}", size + _ARRAYS_OF_A_BOX * batch.observations.nbytes):
            self.observation_space = batch_space(self.single_observation_space, n)
            self.action_space = batch_space(self.single_action_space, n)

    def action_masks(self) -> npt.NDArray[np.bool_]:
        return self._tables.masks()

    def _info(self, rows: npt.NDArray[np.bool_]) -> Info:
        batch = self._tables.batch
        info: Info = {"action_mask": batch.masks, "seat": batch.learners, "game": batch.numbers}
        return {key: info[key].copy() for key in info} | {f"_{key}": rows.copy() for key in info}

    def _seen(self) -> tuple[Observations, Info]:
        self._show()
        return self._tables.batch.observations.copy(), self._info(np.ones(self.num_envs, bool))

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observations, Info]:
        checked = reset_options(self._tables.setup.game, options)
        if options and "reset_mask" in options:
            raise InputError("reset_mask is not supported, since finished games reset themselves")
        with self._tables.lock:
            self._tables.reset(seed, checked)
            super().reset(seed=None if seed is None else int(seed))
            return self._seen()

    def step(self, actions: Any) -> tuple[Observations, Any, Any, Any, Info]:
        with self._tables.lock:
            rewards, terminated, truncated = self._tables.step(actions)
            ended, final = terminated | truncated, {}
            if self.autoreset_mode == AutoresetMode.SAME_STEP and ended.any():
                final = self._final_info(ended)
                self._show(np.flatnonzero(ended).tolist())
                self._tables.deal(np.flatnonzero(ended))
            observations, info = self._seen()
        return observations, rewards, terminated, truncated, info | final

    def _final_info(self, ended: npt.NDArray[np.bool_]) -> Info:
        last = np.full(self.num_envs, None, object)
        for index in np.flatnonzero(ended):
            last[index] = self._tables.batch.observations[index].copy()
        final = {"final_obs": last, "final_info": self._info(ended)}
        return final | {"_final_obs": ended.copy(), "_final_info": ended.copy()}

    def render(self) -> tuple[Any, ...]:
        return tuple(self.frame(index) for index in range(self.num_envs))
