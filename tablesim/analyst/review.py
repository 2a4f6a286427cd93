"""Going over a game: the teams' chances through it, and the decisions that lost most.

Nothing of one seat's review, not even its random numbers, depends on what that seat could not know.
"""

from collections import defaultdict
from collections.abc import Collection, Iterable
from typing import NamedTuple

from simcore.play.match import Match
from simcore.play.showing import move_goes_on
from tablesim.analyst.analyst import Analyst
from tablesim.analyst.mistakes import Decision, Effort, Judge, Verdict
from tablesim.analyst.moves import MAX_PARTS
from tablesim.experiments.progress import progress_bar

MOST_MISTAKES = 5
_SUSPECT_TURNS = 8  # of each seat
_WORLDS_A_POINT = 48  # of a seat's graph


class Point(NamedTuple):
    events: int
    chances: list[float]
    """By team."""


class Review(NamedTuple):
    points: list[Point]
    mistakes: list[Verdict]
    """The worst first."""


def reviews(
    analyst: Analyst, moments: Iterable[Match], views: Collection[int | None], progress: bool
) -> dict[int | None, Review]:
    """For some seats. For the spectator, None, every seat must be among them."""
    game = PlayedGame(analyst, moments, None in views)
    seats = [seat for seat in views if seat is not None]
    judge = Judge(analyst, Effort(getattr(analyst.agent, "iterations", 0) or Effort().playouts))
    found: dict[int | None, Review] = {}
    total = sum(len(game.turns[seat]) for seat in seats)
    with progress_bar(total, "turns", progress, part="review") as bar:
        for seat in seats:
            turns = []
            for turn in game.turns[seat].values():
                turns.append([*map(judge.glance, turn)])
                bar.update()
            points = [_forecast(judge.hasty, each) for turn in turns for each in turn]
            turns.sort(key=lambda turn: -max(each.loss for each in turn))
            mistakes = filter(None, map(judge.culprit, turns[:_SUSPECT_TURNS]))
            found[seat] = Review(points + game.ending, _worst(mistakes))
    if None in views:
        of_all = (each for seat in found.values() for each in seat.mistakes)
        found[None] = Review(game.points + game.ending, _worst(of_all))
    return found


class PlayedGame:
    """What is taken from a game as it is played again."""

    def __init__(self, analyst: Analyst, moments: Iterable[Match], for_spectator: bool) -> None:
        self.turns: dict[int, dict[int, list[Decision]]] = defaultdict(lambda: defaultdict(list))
        """By seat and by turn, his own or another's, the decisions that he made in it."""
        self.points: list[Point] = []
        self.ending: list[Point] = []
        begun, told, turn, display = None, 0, 0, analyst.setup.display
        for match in moments:
            news, told = match.log()[told:], match.num_events
            if begun:
                begun = begun._replace(played=(*begun.played, match.actions[-1]))
                seat = begun.view.core.decider
                if len(begun.played) < MAX_PARTS and move_goes_on(match, seat, news):
                    continue
                self.turns[seat][turn].append(begun)
            if not match.over:
                is_new_turn = not begun or any(event["event"] == "turn" for event in news)
                begun, turn = Decision(told, match.view(match.decider), ()), turn + is_new_turn
                if for_spectator and is_new_turn:
                    self.points.append(Point(told, analyst.appraise(match)))
            elif match.winner:
                won, teams = {*map(match.role, match.winners)}, display.teams.values()
                self.ending = [Point(told, [float(bool(won & {*team.roles})) for team in teams])]


def _forecast(analyst: Analyst, glance: Verdict) -> Point:
    events, view, _ = glance.decision
    return Point(events, analyst.forecast(view, glance.better, _WORLDS_A_POINT))


def _worst(mistakes: Iterable[Verdict]) -> list[Verdict]:
    return sorted(mistakes, key=lambda mistake: -mistake.loss)[:MOST_MISTAKES]
