"""Gymnasium envs that seat one learner among agents: `tablesim/<Game>-v0`."""

import gymnasium

from tablesim.games import GAMES


def register_envs() -> None:
    for game in GAMES:
        gymnasium.register(
            f"tablesim/{game.title()}-v0",
            entry_point=f"{__name__}.envs:LearnerEnv",
            vector_entry_point=f"{__name__}.envs:LearnerVectorEnv",
            kwargs={"game": game},
        )
