"""Finding the move that lost most in each of a seat's turns, from that seat's views alone.

A move is worth its best line to the end of the turn, so a simulated player's slip after it is not
held against it.
"""

import functools
import itertools
import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from simcore.game import Plain
from simcore.play.match import Match
from tablesim.agents.python.view import determinize
from tablesim.analyst.analyst import Analyst
from tablesim.analyst.halving import halve, variance_of_mean
from tablesim.analyst.moves import Actions, after_move
from tablesim.analyst.worlds import Worlds

_LEAST_LOSS = 0.03
_STANDARD_ERRORS = 3
_COMPARABLE = 2 / 3  # of a turn's worst loss
_MOST_MOVES = 10


class Effort(NamedTuple):
    playouts: int = 160
    """To find the best move at a decision, or the best line after the move that was played."""
    suspicion: int = 32
    """Worlds in which the two are first compared."""
    inquiry: int = 100
    """Worlds in which a suspect is compared again, with its best line."""
    proof: int = 400
    """Worlds for a last comparison."""


class Decision(NamedTuple):
    events: int
    """How many had happened."""
    view: Any
    played: Actions


class Verdict(NamedTuple):
    decision: Decision
    better: Actions
    chance: float = 0
    """After the move that was played."""
    loss: float = 0
    error: float = 0
    """The standard error of `loss`."""

    @property
    def is_mistake(self) -> bool:
        return self.loss - _STANDARD_ERRORS * self.error >= _LEAST_LOSS


class Judge:
    def __init__(self, analyst: Analyst, effort: Effort, seed: int = 0) -> None:
        self.analyst, self.hasty, self.effort, self.seed = analyst, analyst.hasty(), effort, seed

    def glance(self, decision: Decision) -> Verdict:
        """A rough verdict, by short playouts in which the simulated player finishes the turn."""
        view, best = decision.view, decision.played
        if view.core.legal.size > 1:
            seed = self._seed(decision, 0)
            best = self.hasty.rank(view, seed, self.effort.playouts, _MOST_MOVES)[0].actions
        if best == decision.played:
            return Verdict(decision, best)
        worlds = self.hasty.worlds(self._seed(decision, 1))
        return _compared(worlds, decision, best, [decision.played], self.effort.suspicion)

    def culprit(self, turn: Sequence[Verdict]) -> Verdict | None:
        """The move that lost a turn's best line: the first that cost about as much as any."""
        suspects = (turn[at:] for at, each in enumerate(turn) if each.loss >= _LEAST_LOSS)
        mistakes = [each for each in map(self.examine, suspects) if each.is_mistake]
        worst = max((each.loss for each in mistakes), default=0)
        return next((each for each in mistakes if each.loss >= _COMPARABLE * worst), None)

    def examine(self, rest: Sequence[Verdict]) -> Verdict:
        """The first of the glances at the rest of a turn.

        It takes new worlds, since the largest of many noisy losses is too large.
        """
        decision, better = rest[0].decision, rest[0].better
        worlds = self.analyst.worlds(self._seed(decision, 2))
        lines = [*dict.fromkeys(_lines(rest))]
        if len(lines) > 2:
            play_out = functools.partial(worlds.play_out, decision.view)
            chances = halve(play_out, lines, self.effort.playouts)
            lines = [lines[0], lines[chances.index(max(chances[1:]), 1)]]
        verdict = _compared(worlds, decision, better, lines, self.effort.inquiry)
        if verdict.loss < _LEAST_LOSS or self._is_reordering(rest):
            return Verdict(decision, decision.played)
        return _compared(worlds, decision, better, lines, self.effort.proof)

    def _is_reordering(self, rest: Sequence[Verdict]) -> bool:
        """Whether he made the better move later, and its own line has the move that he made."""
        (first, *later), setup = rest, self.analyst.setup
        world = determinize(setup, first.decision.view)
        made = (_deed(determinize(setup, e.decision.view), e.decision.played) for e in later)
        if _deed(world, first.better) not in made:
            return False
        line = itertools.starmap(_deed, self.analyst.rest_of_turn(world, first.better))
        return _deed(world, first.decision.played) in line

    def _seed(self, decision: Decision, stage: int) -> int:
        return self.seed << 34 | stage << 32 | decision.events


def _lines(rest: Sequence[Verdict]) -> Iterator[Actions]:
    """The ways in which the first move may be made good. The first is that move alone.

    They follow his own play for a while, and may end with the best move that he had there.
    """
    first, *later = rest
    yield (line := first.decision.played)
    for each in later:
        yield line + each.better
        yield line + each.decision.played
        line += each.decision.played


def _deed(world: Match, move: Actions) -> tuple[Actions, list[Plain]]:
    """With its first event, since one action may play a card or discard it."""
    return move, after_move(world, move).log()[world.num_events :][:1]


def _compared(
    worlds: Worlds, decision: Decision, better: Actions, lines: Sequence[Actions], count: int
) -> Verdict:
    """The better move against the best of some lines."""
    ideal, *others = worlds.play_out(decision.view, [better, *lines], count).T
    kept = max(others, key=lambda values: values.mean())
    loss, error = (ideal - kept).mean(), math.sqrt(variance_of_mean(ideal - kept))
    return Verdict(decision, better, float(kept.mean()), float(loss), error)
