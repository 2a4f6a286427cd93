"""Going over a game: the teams' chances through it, and the decisions that lost most.

A decision is judged on its player's view alone. Nothing of one seat's review, not even its random
numbers, depends on what that seat could not know.
"""

import math
from collections.abc import Collection, Iterable, Iterator
from typing import Any, NamedTuple

from simcore.play.match import Match
from simcore.play.showing import move_goes_on
from tablesim.analyst.analyst import Analyst, stream_of
from tablesim.analyst.compiled import MAX_PARTS
from tablesim.analyst.halving import variance_of_mean
from tablesim.analyst.moves import Actions
from tablesim.experiments.progress import progress_bar

MOST_MISTAKES = 5
LEAST_LOSS = 0.02
_STANDARD_ERRORS = 2.5
_SUSPECTS = 8  # of each seat


class Effort(NamedTuple):
    playouts: int = 160
    """To find the best move at a decision."""
    moves: int = 10
    """Among which it is sought."""
    suspicion: int = 24
    """Worlds in which it is first compared with the move that was played."""
    proof: int = 300
    """Worlds in which the suspects are compared again."""
    forecast: int = 48
    """Worlds for a point of a seat's graph."""


EFFORT = Effort()


class Decision(NamedTuple):
    events: int
    """How many had happened."""
    view: Any
    played: Actions


class Point(NamedTuple):
    events: int
    chances: list[float]
    """By team."""


class Mistake(NamedTuple):
    decision: Decision
    better: Actions
    chance: float
    """After the move that was played."""
    loss: float
    error: float
    """The standard error of `loss`."""


class Review(NamedTuple):
    points: list[Point]
    mistakes: list[Mistake]
    """The worst first."""


def reviews(
    analyst: Analyst, moments: Iterable[Match], views: Collection[int | None], progress: bool
) -> dict[int | None, Review]:
    """For some seats. For the spectator, None, every seat must be among them."""
    game = _Game(analyst, moments, None in views)
    decisions = [each for each in game.decisions if each.view.core.decider in views]
    found: dict[int | None, Review] = {}
    with progress_bar(len(decisions), "decisions", progress, part="review") as bar:
        for seat in sorted(seat for seat in views if seat is not None):
            points, suspects = list[Point](), list[Mistake]()
            for decision in (each for each in decisions if each.view.core.decider == seat):
                chances = analyst.forecast(decision.view, EFFORT.forecast, 0)
                points.append(Point(decision.events, chances))
                suspects += _suspected(analyst, decision)
                bar.update()
            found[seat] = Review(points + game.ending, _confirmed(analyst, suspects))
    if None in views:
        mistakes = _worst(each for seat in found.values() for each in seat.mistakes)
        found[None] = Review(game.turns + game.ending, mistakes)
    return found


class _Game:
    """What is taken from a game as it is played again."""

    def __init__(self, analyst: Analyst, moments: Iterable[Match], for_spectator: bool) -> None:
        self.decisions: list[Decision] = []
        self.turns: list[Point] = []
        self.ending: list[Point] = []
        begun, told, display = None, 0, analyst.setup.display
        for match in moments:
            news, told = match.log()[told:], match.num_events
            if begun:
                begun = begun._replace(played=(*begun.played, match.actions[-1]))
                seat = begun.view.core.decider
                if len(begun.played) < MAX_PARTS and move_goes_on(match, seat, news):
                    continue
                self.decisions.append(begun)
            if not match.over:
                begun = Decision(told, match.view(match.decider), ())
                if for_spectator and (not self.turns or any(e["event"] == "turn" for e in news)):
                    self.turns.append(Point(told, analyst.appraise(match)))
            elif match.winner:
                won, teams = {*map(match.role, match.winners)}, display.teams.values()
                self.ending = [Point(told, [float(bool(won & {*team.roles})) for team in teams])]


def _suspected(analyst: Analyst, decision: Decision) -> Iterator[Mistake]:
    if decision.view.core.legal.size > 1:
        playouts = getattr(analyst.agent, "iterations", 0) or EFFORT.playouts
        best = analyst.rank(decision.view, decision.events, playouts, EFFORT.moves)[0]
        if best.actions != decision.played:
            yield _compared(analyst, decision, best.actions, EFFORT.suspicion, 1)


def _confirmed(analyst: Analyst, suspects: list[Mistake]) -> list[Mistake]:
    """In new worlds, since the largest of many noisy losses is too large."""
    likeliest = sorted(suspects, key=lambda suspect: -suspect.loss)[:_SUSPECTS]
    return _worst(
        _compared(analyst, each.decision, each.better, EFFORT.proof, 2)
        for each in likeliest
        if each.loss >= LEAST_LOSS / 2
    )


def _compared(
    analyst: Analyst, decision: Decision, better: Actions, worlds: int, trial: int
) -> Mistake:
    stream = stream_of(trial << 32 | decision.events)
    played, other = analyst.play_out(decision.view, [decision.played, better], worlds, stream).T
    error = math.sqrt(variance_of_mean(other - played))
    return Mistake(decision, better, float(played.mean()), float((other - played).mean()), error)


def _worst(mistakes: Iterable[Mistake]) -> list[Mistake]:
    clear = [m for m in mistakes if m.loss >= max(LEAST_LOSS, _STANDARD_ERRORS * m.error)]
    return sorted(clear, key=lambda mistake: -mistake.loss)[:MOST_MISTAKES]
