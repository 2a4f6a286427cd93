"""A native `VecEnv` for Stable-Baselines3, which must be installed."""

import time
import warnings
from typing import Any

import numpy as np
from gymnasium.vector import AutoresetMode
from stable_baselines3.common.vec_env import VecEnv

from simcore.inputs.errors import InputError, near_miss, shown, unknown
from simcore.setup import check_seed
from tablesim.agents.gym.common import SETTABLE
from tablesim.agents.gym.envs import Info, LearnerVectorEnv

__all__ = ["LearnerVecEnv"]

_OF_ONE_GAME = {
    "observation_space": "single_observation_space",
    "action_space": "single_action_space",
}
_GOES_ON: Info = {"TimeLimit.truncated": False}
_METHODS = ("action_masks", "render", "get_wrapper_attr", "set_wrapper_attr")


def _row(info: Info, index: int) -> Info:
    seat, game = int(info["seat"][index]), int(info["game"][index])
    return {"action_mask": info["action_mask"][index], "seat": seat, "game": game}


def _setting(name: str) -> property:
    return property(
        lambda self: getattr(self._envs, name), lambda self, value: self.set_attr(name, value)
    )


class LearnerVecEnv(VecEnv):  # type: ignore[misc]
    """`num_envs` games with one learner in each. It takes the keywords of the Gymnasium envs."""

    opponents, role, illegal = map(_setting, SETTABLE)

    def __init__(self, game: str, num_envs: int, **settings: Any) -> None:
        self._envs = envs = LearnerVectorEnv(game, num_envs, **settings)
        if envs.autoreset_mode != AutoresetMode.SAME_STEP:
            raise InputError("Stable-Baselines3 resets in the same step; leave out autoreset_mode")
        self._own: list[dict[str, Any]] = [{} for _ in range(envs.num_envs)]  # users' attributes
        self._pending: list[Any] = []  # the actions between step_async and step_wait
        self._lengths, self._began = np.zeros(envs.num_envs, np.int64), time.time()
        super().__init__(envs.num_envs, envs.single_observation_space, envs.single_action_space)
        self.metadata["render_fps"] = envs.metadata["render_fps"]

    def seed(self, seed: int | None = None) -> list[int]:
        """For the next reset. All games have this seed, and differ in their numbers."""
        first = super().seed(None if seed is None else check_seed(seed))[0]
        return [first] * int(self.num_envs)

    def set_options(self, options: list[Info] | Info | None = None) -> None:
        if isinstance(options, list | tuple):
            if len(options) != self.num_envs or any(each != options[0] for each in options):
                raise InputError("the games of a LearnerVecEnv share their options; give one dict")
            options = options[0]
        if not isinstance(options, dict | None):
            raise InputError(f"the options must be a dict, not {shown(options)}")
        super().set_options(options)

    def reset(self) -> Any:
        options = self._options[0]
        self._reset_options()  # first, so that a mistake in them is not met again
        observations, info = self._envs.reset(seed=self._seeds[0], options=options)
        self._reset_seeds()
        self._lengths[:], self._pending = 0, []
        self.reset_infos = [_row(info, index) for index in range(self.num_envs)]
        return observations

    def step_async(self, actions: Any) -> None:
        if self._pending:
            raise InputError("call step_wait() or reset() before the next step_async()")
        self._pending = [actions]

    def step_wait(self) -> tuple[Any, ...]:
        if not self._pending:
            raise InputError("call step_async() first")
        observations, rewards, terminated, truncated, info = self._envs.step(self._pending.pop())
        self._lengths += 1
        infos = [_row(info, i) | _GOES_ON for i in range(self.num_envs)]
        for index in np.flatnonzero(terminated | truncated).tolist():
            self.reset_infos[index] = _row(info, index)
            infos[index] = _row(info["final_info"], index) | {
                "terminal_observation": info["final_obs"][index],
                "TimeLimit.truncated": bool(truncated[index]),
                "episode": {  # as a Monitor writes it, which the logger reads
                    "r": float(rewards[index]),
                    "l": int(self._lengths[index]),
                    "t": round(time.time() - self._began, 6),
                },
            }
            self._lengths[index] = 0
        return observations, rewards.astype(np.float32), terminated | truncated, infos

    def _slots(self, indices: Any) -> list[int]:
        slots = range(self.num_envs)
        return list(slots) if indices is None else [slots[i] for i in np.atleast_1d(indices)]

    def get_attr(self, attr_name: str, indices: Any = None) -> list[Any]:
        name = _OF_ONE_GAME.get(attr_name, attr_name)
        owns = [self._own[index] for index in self._slots(indices)]
        return [own[name] if name in own else getattr(self._envs, name) for own in owns]

    def set_attr(self, attr_name: str, value: Any, indices: Any = None) -> None:
        """Change a setting, in all games. A name that is not the env's is only kept."""
        slots = self._slots(indices)
        self._envs.check_settable(attr_name)
        if attr_name in SETTABLE:
            if len(set(slots)) != self.num_envs:
                raise InputError(f"all games share their {attr_name}; leave out the indices")
            setattr(self._envs, attr_name, value)
        elif hasattr(self._envs, attr_name):
            raise InputError(f"{attr_name} cannot be set; these can: {', '.join(SETTABLE)}")
        else:
            if meant := near_miss(attr_name, SETTABLE):
                warnings.warn(f"{attr_name!r} is no setting; did you mean {meant!r}?", stacklevel=2)
            for index in slots:
                self._own[index][attr_name] = value

    def env_method(
        self, method_name: str, *args: Any, indices: Any = None, **named: Any
    ) -> list[Any]:
        slots = self._slots(indices)
        match method_name:
            case "action_masks":
                return list(self._envs.action_masks(*args, **named)[slots])
            case "render":
                return [self._envs.frame(index, *args, **named) for index in slots]
            case "get_wrapper_attr":
                return self.get_attr(*args, **named, indices=slots)  # type: ignore[misc]
            case "set_wrapper_attr":
                self.set_attr(*args, **named, indices=slots)  # type: ignore[misc]
                return [True] * len(slots)
        raise unknown("method of a single game", method_name, _METHODS)

    def get_images(self) -> list[Any]:
        if self.render_mode != "rgb_array":
            raise InputError("images need an env that was made with render_mode='rgb_array'")
        return list(self._envs.render())

    def env_is_wrapped(self, wrapper_class: type, indices: Any = None) -> list[bool]:
        return [False for _ in self._slots(indices)]

    def close(self) -> None:
        self._envs.close()
