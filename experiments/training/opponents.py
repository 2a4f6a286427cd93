"""Who the learner meets in each update's games, and how it is measured."""

from collections.abc import Sequence

import numpy as np

from simcore.setup import Setup
from tablesim.agents.base import Agent
from tablesim.experiments.runs.job import Job
from tablesim.experiments.stats.intervals import Interval, wilson
from tablesim.experiments.training.experience import FROZEN, RIVAL, Tables
from tablesim.experiments.training.recording import LEARNER
from tablesim.experiments.training.settings import Settings

OTHER_TABLES_SHARE = 0.25
_FIRST_TEST_GAME = 2**62  # no run lives to deal it


def _split(games: int, parts: int) -> list[int]:
    return [(games + part) // parts for part in range(parts)]


def _against_rival(setup: Setup, games: int) -> list[Tables]:
    """The learner takes each seat equally often."""
    seats = range(len(setup.agent_names))
    return [
        Tables(setup, [LEARNER if seat == own else RIVAL for seat in seats], share)
        for own, share in enumerate(_split(games, len(seats)))
    ]


def _against_past_self(setup: Setup, games: int) -> list[Tables]:
    """The learner takes every other seat."""
    seats = range(len(setup.agent_names))
    return [
        Tables(setup, [LEARNER if seat % 2 == half else FROZEN for seat in seats], share)
        for half, share in enumerate(_split(games, 2))
    ]


def tables_for(settings: Settings, update: int, has_pool: bool) -> Sequence[Tables]:
    """The other tables take turns, one for each update."""
    games, others = settings.recipe.games, settings.others
    shares = [(settings.setup, games)]
    if others:
        away = round(games * OTHER_TABLES_SHARE)
        shares = [(settings.setup, games - away), (others[update % len(others)], away)]
    tables = []
    for setup, share in shares:
        own = round(share * settings.self_play) if has_pool else 0
        tables += _against_rival(setup, share - own) + _against_past_self(setup, own)
    return tables


def win_rate(agent: Agent, settings: Settings, games: int) -> Interval:
    """Of one seat among the rival's, on deals that training never meets."""
    wins, first = 0, _FIRST_TEST_GAME
    for seat, share in enumerate(_split(games, len(settings.setup.agent_names))):
        job = Job(settings.setup, {"default": settings.rival, seat: agent}, settings.dealing_seed)
        wins += int(np.sum(job.play(first, share)["winners"] >> seat & 1))
        first += share
    return wilson(wins, games)
