"""Who the learner meets in each update's games."""

from collections.abc import Sequence

from simcore.setup import Setup
from tablesim.experiments.training.measuring import split
from tablesim.experiments.training.ppo.experience import FROZEN, RIVAL, Tables
from tablesim.experiments.training.ppo.recording import LEARNER
from tablesim.experiments.training.settings import Settings


def _against_rival(setup: Setup, games: int) -> list[Tables]:
    """The learner takes each seat equally often."""
    seats = range(len(setup.agent_names))
    return [
        Tables(setup, [LEARNER if seat == own else RIVAL for seat in seats], share)
        for own, share in enumerate(split(games, len(seats)))
    ]


def _against_past_self(setup: Setup, games: int) -> list[Tables]:
    """The learner takes every other seat."""
    seats = range(len(setup.agent_names))
    return [
        Tables(setup, [LEARNER if seat % 2 == half else FROZEN for seat in seats], share)
        for half, share in enumerate(split(games, 2))
    ]


def tables_for(settings: Settings, update: int, has_pool: bool) -> Sequence[Tables]:
    """The other tables take turns, one for each update."""
    games, others = settings.knobs.games, settings.others
    shares = [(settings.setup, games)]
    if others:
        away = round(games * settings.knobs.also_share)
        shares = [(settings.setup, games - away), (others[update % len(others)], away)]
    tables = []
    for setup, share in shares:
        own = round(share * settings.knobs.self_play) if has_pool else 0
        tables += _against_rival(setup, share - own) + _against_past_self(setup, own)
    return tables
