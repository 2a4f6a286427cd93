"""The Gymnasium faces of `LearnerTables`: one game, and many."""

from typing import Any

import gymnasium
import numpy as np
import numpy.typing as npt
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from simcore.envs import spaces
from simcore.features import layout_of
from simcore.inputs.errors import InputError
from tablesim.agents.gym.tables import LearnerTables

Info = dict[str, Any]
Observations = npt.NDArray[np.uint8]


def _refuse_rendering(render_mode: str | None) -> None:
    if render_mode is not None:
        raise InputError("the Gymnasium envs have no render_mode; the PettingZoo envs do")


class LearnerEnv(gymnasium.Env[Observations, Any]):
    """An episode runs to the end of the game, so a learner who dies early still gets its reward."""

    def __init__(self, game: str, render_mode: str | None = None, **settings: Any) -> None:
        _refuse_rendering(render_mode)
        self._tables = LearnerTables(game, 1, **settings)
        setup = self._tables.setup
        self.observation_space = spaces.feature_space(setup.game.encoding.observation)
        self.action_space = spaces.action_space(setup.game)
        self.action_names = list(setup.action_names)
        self.observation_layout = layout_of(setup.game.encoding.observation)

    def action_masks(self) -> npt.NDArray[np.bool_]:
        return np.array(self._tables.batch.masks[0], bool)

    def _seen(self) -> tuple[Observations, Info]:
        batch = self._tables.batch
        info = {"action_mask": batch.masks[0].copy(), "seat": int(batch.learners[0])}
        return batch.observations[0].copy(), info | {"game": int(batch.numbers[0])}

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observations, Info]:
        self._tables.reset(seed)
        super().reset(seed=None if seed is None else int(seed))
        return self._seen()

    def step(self, action: Any) -> tuple[Observations, float, bool, bool, Info]:
        rewards, terminated, truncated = self._tables.step([action])
        observation, info = self._seen()
        return observation, float(rewards[0]), bool(terminated[0]), bool(truncated[0]), info


class LearnerVectorEnv(VectorEnv[Any, Any, Any]):
    """A finished game is replaced in the same step, so there is always a legal action."""

    metadata = {"autoreset_mode": AutoresetMode.SAME_STEP, "render_modes": []}

    def __init__(
        self, game: str, num_envs: int = 1, render_mode: str | None = None, **settings: Any
    ):
        _refuse_rendering(render_mode)
        self._tables = LearnerTables(game, num_envs, **settings)
        setup = self._tables.setup
        self.num_envs = self._tables.batch.size
        self.single_observation_space = spaces.feature_space(setup.game.encoding.observation)
        self.single_action_space = spaces.action_space(setup.game)
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self.action_names = list(setup.action_names)
        self.observation_layout = layout_of(setup.game.encoding.observation)

    def action_masks(self) -> npt.NDArray[np.bool_]:
        return self._tables.batch.masks.astype(bool)

    def _info(self, rows: npt.NDArray[np.bool_]) -> Info:
        batch = self._tables.batch
        info: Info = {"action_mask": batch.masks, "seat": batch.learners, "game": batch.numbers}
        return {key: info[key].copy() for key in info} | {f"_{key}": rows.copy() for key in info}

    def _seen(self) -> tuple[Observations, Info]:
        return self._tables.batch.observations.copy(), self._info(np.ones(self.num_envs, bool))

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observations, Info]:
        if options and "reset_mask" in options:
            raise InputError("reset_mask is not supported, since finished games reset themselves")
        self._tables.reset(seed)
        super().reset(seed=None if seed is None else int(seed))
        return self._seen()

    def step(self, actions: Any) -> tuple[Observations, Any, Any, Any, Info]:
        rewards, terminated, truncated = self._tables.step(actions)
        ended, final = terminated | truncated, {}
        if ended.any():
            last = np.full(self.num_envs, None, object)
            for index in np.flatnonzero(ended):
                last[index] = self._tables.batch.observations[index].copy()
            final = {"final_obs": last, "final_info": self._info(ended)}
            final |= {"_final_obs": ended, "_final_info": ended.copy()}
            self._tables.deal(np.flatnonzero(ended))
        observations, info = self._seen()
        return observations, rewards, terminated, truncated, info | final
