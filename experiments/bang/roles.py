"""Role inference in BANG!: chances for the hidden seats at fixed moments, scored by log loss."""

import functools
import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

import numpy as np

from simcore.inputs.errors import InputError, known_id, shown
from simcore.native import NOBODY, mix
from simcore.play.match import Match
from simcore.setup import Setup
from tablesim.agents.bang.beliefs import Beliefs, Chances, beliefs_of, prior
from tablesim.agents.base import Agent, PythonAgent
from tablesim.agents.registry import make_agent
from tablesim.experiments.bench.tasks import RoleScore
from tablesim.experiments.progress import progress_bar
from tablesim.experiments.stats.intervals import Interval
from tablesim.experiments.stats.paired import student

PRIOR = "prior"
_ONE_IN = 25  # decisions; a chance for each, since a fixed number a game would hint at its length
_LEAST_CHANCE = 1e-6  # so that one confident mistake does not cost everything
_ROUNDING = 0.01

Guess = Callable[[Match], Chances]


def score_roles(
    entrants: Sequence[Agent], setup: Setup, players: str, seed: int, games: int, progress: bool
) -> list[RoleScore]:
    """The prior's score comes first."""
    names = [PRIOR, *(entrant.name for entrant in entrants)]
    guesses = [_built_in(prior), *(_guess_of(entrant, setup) for entrant in entrants)]
    losses, seats, moments = np.zeros((len(guesses), games)), np.zeros(games), 0
    player = make_agent(players)
    with progress_bar(games, "games", progress) as bar:
        for number in range(games):
            for match in _moments(Match(setup, seed, number), player):
                hidden = _hidden(match)
                truth = [match.core.roles[seat] for seat in hidden]
                for index, guess in enumerate(guesses):
                    given = guess(match)[hidden, truth]
                    losses[index, number] -= np.log(given.clip(_LEAST_CHANCE)).sum()
                seats[number] += len(hidden)
                moments += 1
            bar.update()
    return [
        RoleScore(name, games, moments, _a_seat(loss, seats), _a_seat(losses[0] - loss, seats))
        for name, loss in zip(names, losses, strict=True)
    ]


def _moments(match: Match, player: Agent) -> Iterator[Match]:
    """The match, at some of the decisions whose seat cannot work out every role."""
    key = mix(match.seed, match.number)
    while not match.over:
        is_drawn = mix(key, len(match.actions)) % _ONE_IN == 0
        if is_drawn and len({match.core.roles[seat] for seat in _hidden(match)}) > 1:
            yield match
        match.step(player.decide(match))


def _hidden(match: Match) -> list[int]:
    view = match.view(match.decider)
    return [seat for seat in range(match.core.seats) if view.core.roles[seat] == NOBODY]


def _a_seat(totals: Chances, seats: Chances) -> Interval:
    """A ratio of sums over games, with Student's interval by the delta method."""
    mean, games = float(totals.sum() / seats.sum()), len(seats)
    spread = float(np.square(totals - mean * seats).sum())
    half = student(games - 1) * math.sqrt(spread * games / (games - 1)) / float(seats.sum())
    return Interval(mean, mean - half, mean + half)


def _built_in(beliefs: Beliefs) -> Guess:
    return lambda match: beliefs(match.view(match.decider))


def _guess_of(entrant: Agent, setup: Setup) -> Guess:
    if isinstance(entrant, PythonAgent):
        return functools.partial(_asked, entrant)
    return _built_in(beliefs_of(entrant, setup))


def _asked(entrant: PythonAgent, match: Match) -> Chances:
    try:
        return _chances_in(entrant.answer(match), match)
    except (Exception, SystemExit) as error:
        problem = str(error) if isinstance(error, InputError) else f"it raised {error!r}"
        raise InputError(
            f"the entrant {entrant.name} failed in game {match.number}, at step "
            f"{len(match.actions)}: {' '.join(problem.split())}"
        ) from error


def _chances_in(answer: Any, match: Match) -> Chances:
    roles, seats, hidden = match.game.roles, match.core.seats, _hidden(match)
    try:
        chances = _by_seat(answer, match)
    except InputError:
        raise
    except (TypeError, ValueError, LookupError, AttributeError):
        chances = np.zeros(0)
    if chances.shape != (seats, len(roles)):
        raise InputError(
            f"it must give an array of shape {seats, len(roles)}, or for each hidden seat a dict "
            f"of role to chance, not {shown(answer)}"
        )
    for seat in hidden:
        if not (chances[seat].min() >= 0 and abs(chances[seat].sum() - 1) <= _ROUNDING):
            raise InputError(
                f"the chances of seat {seat} must be 0 or more and add up to 1, "
                f"not {chances[seat].tolist()}"
            )
        chances[seat] /= chances[seat].sum()
    return chances


def _by_seat(answer: Any, match: Match) -> Chances:
    """Dicts go by seat number. An array starts at the decider, as observations do."""
    if not isinstance(answer, Mapping) and not any(isinstance(row, Mapping) for row in answer):
        return np.roll(np.asarray(answer, np.float64), match.decider, axis=0)
    roles = match.game.roles
    chances = np.zeros((match.core.seats, len(roles)))
    for seat in _hidden(match):
        for role, chance in answer[seat].items():
            chances[seat, roles.index(known_id("role", role, roles))] = chance
    return chances
