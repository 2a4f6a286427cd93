"""Credit in a game of turns: it runs along each seat's own decisions, not along a slot's steps."""

from typing import Any

import numpy as np
import numpy.typing as npt

from simcore.inputs.errors import InputError, shown


def advantages(
    values: npt.ArrayLike,
    seats: npt.ArrayLike,
    rewards: npt.ArrayLike,
    ended: npt.ArrayLike,
    *,
    gamma: float = 1.0,
    gae_lambda: float = 0.95,
) -> tuple[npt.NDArray[np.float32], npt.NDArray[np.bool_]]:
    """GAE (arXiv 1506.02438) for some steps of a vector env; and where it is known.

    All four are by step and slot. `seats` says who decided, with -1 for a step to pass over, and
    `values` what that seat expected. `rewards`, which is also by seat, and `ended` are what the
    step then gave. A decision earns its seat's rewards until that seat's next decision.

    A seat's last decision in a game that goes on has no known advantage, and gets 0.
    """
    value, seat, reward, over = _checked(values, seats, rewards, ended)
    for name, share in (("gamma", gamma), ("gae_lambda", gae_lambda)):
        if not (isinstance(share, int | float | np.floating) and 0 <= share <= 1):
            raise InputError(f"{name} must be a number from 0 to 1, not {shown(share)}")
    found, known = np.zeros_like(value), np.zeros(value.shape, bool)
    # By slot and seat, of what follows the step:
    earned, later_value, later_advantage = np.zeros((3, *reward.shape[1:]), np.float32)
    has_sequel = np.zeros(reward.shape[1:], bool)
    for step in reversed(range(len(value))):
        done, slots = np.flatnonzero(over[step]), np.flatnonzero(seat[step] >= 0)
        earned[done] = later_value[done] = later_advantage[done] = 0
        has_sequel[done] = True
        earned += reward[step]
        own, here = (slots, seat[step, slots]), value[step, slots]
        error = earned[own] + gamma * later_value[own] - here
        advantage = (error + gamma * gae_lambda * later_advantage[own]) * has_sequel[own]
        found[step, slots], known[step, slots] = advantage, has_sequel[own]
        earned[own], later_value[own], later_advantage[own] = 0, here, advantage
        has_sequel[own] = True
    return found, known


def _checked(*given: npt.ArrayLike) -> list[npt.NDArray[Any]]:
    try:
        values, seats, rewards, ended = map(np.asarray, given)
        values, rewards = (each.astype(np.float32, copy=False) for each in (values, rewards))
    except (TypeError, ValueError, RuntimeError) as error:
        raise InputError(f"advantages takes arrays, or detached CPU tensors: {error}") from None
    if rewards.ndim != 3 or not values.shape == seats.shape == ended.shape == rewards.shape[:2]:
        raise InputError(
            "values, seats and ended must have the shape (steps, slots), and rewards (steps, "
            f"slots, seats); not {values.shape}, {seats.shape}, {ended.shape} and {rewards.shape}"
        )
    if seats.dtype.kind not in "iu" or ((seats < -1) | (seats >= rewards.shape[2])).any():
        raise InputError(f"seats must be whole numbers from -1 to {rewards.shape[2] - 1}")
    return [values, seats, rewards, ended]
