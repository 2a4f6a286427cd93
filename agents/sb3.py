"""A native `VecEnv` for Stable-Baselines3, which must be installed."""

from typing import Any

import numpy as np
from stable_baselines3.common.vec_env import VecEnv

from tablesim.agents.gym.envs import LearnerVectorEnv

__all__ = ["LearnerVecEnv"]


class LearnerVecEnv(VecEnv):  # type: ignore[misc]
    """`num_envs` games with one learner in each. It takes the keywords of the Gymnasium envs."""

    def __init__(self, game: str, num_envs: int, **settings: Any) -> None:
        self._envs = envs = LearnerVectorEnv(game, num_envs, **settings)
        super().__init__(envs.num_envs, envs.single_observation_space, envs.single_action_space)

    def reset(self) -> Any:
        observations, _ = self._envs.reset(seed=self._seeds[0])
        self._reset_seeds()
        return observations

    def step_async(self, actions: Any) -> None:
        self._actions = actions

    def step_wait(self) -> tuple[Any, ...]:
        observations, rewards, terminated, truncated, info = self._envs.step(self._actions)
        infos: list[dict[str, Any]] = [{} for _ in range(self.num_envs)]
        for index in np.flatnonzero(terminated | truncated):
            infos[index]["terminal_observation"] = info["final_obs"][index]
            infos[index]["TimeLimit.truncated"] = bool(truncated[index])
        return observations, rewards.astype(np.float32), terminated | truncated, infos

    def get_attr(self, attr_name: str, indices: Any = None) -> list[Any]:
        return [getattr(self._envs, attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: Any = None) -> None:
        setattr(self._envs, attr_name, value)

    def env_method(
        self, method_name: str, *args: Any, indices: Any = None, **named: Any
    ) -> list[Any]:
        """The method answers for all games at once, as `action_masks` does."""
        rows = getattr(self._envs, method_name)(*args, **named)
        return [rows[index] for index in self._get_indices(indices)]

    def env_is_wrapped(self, wrapper_class: type, indices: Any = None) -> list[bool]:
        return [False for _ in self._get_indices(indices)]

    def close(self) -> None:
        self._envs.close()
