"""How a learner is measured for its curve."""

import numpy as np

from tablesim.agents.base import Agent
from tablesim.experiments.runs.play.job import Job
from tablesim.experiments.stats.intervals import Interval, wilson
from tablesim.experiments.training.settings import Settings

_FIRST_TEST_GAME = 2**62  # no run lives to deal it


def split(games: int, parts: int) -> list[int]:
    return [(games + part) // parts for part in range(parts)]


def win_rate(agent: Agent, settings: Settings, games: int) -> Interval:
    """Of one seat among the rival's, on deals that training never meets."""
    wins, first, seats = 0, _FIRST_TEST_GAME, len(settings.setup.agent_names)
    games = max(games, seats)
    for seat, share in enumerate(split(games, seats)):
        job = Job(settings.setup, {"default": settings.rival, seat: agent}, settings.dealing_seed)
        wins += int(np.sum(job.play(first, share)["winners"] >> seat & 1))
        first += share
    return wilson(wins, games)
