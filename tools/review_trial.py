"""Test the review as a detector of mistakes, in games between `neural` agents. Run from a checkout:

python -m tools.review_trial drako
"""

import itertools
import random
import statistics
from collections.abc import Iterator
from typing import Annotated, Any, NamedTuple

import typer

from simcore.play.match import Match
from simcore.play.replay import Replay
from simcore.setup import Setup
from tablesim.agents import make_agent
from tablesim.analyst.analyst import Analyst
from tablesim.analyst.mistakes import Decision, Effort, Judge
from tablesim.analyst.moves import Actions, make_move
from tablesim.analyst.review import PlayedGame, reviews
from tablesim.games import game_named

LEAST_COST = 0.15
SCREENS = {24: 0.12, 100: 0.12}  # worlds, and the cost that a move must show in them
WORLDS = 600  # that then measure it
TRIES = 40  # in one game


class Blunder(NamedTuple):
    cost: float
    is_marked: bool


class Mark(NamedTuple):
    loss: float
    cost: float
    holds: bool


class Trial:
    def __init__(self, game: str, seed: int, players: str = "neural") -> None:
        self.setup, self.seed = Setup(game_named(game), {}), seed
        self.player, self.luck = make_agent(players), random.Random(seed)
        self.analyst, self.measurer = (Analyst(make_agent("search"), self.setup) for _ in range(2))
        self.measurer.playouts = self.analyst.playouts.copy()
        self.measurer.playouts.value = 0  # so it counts won games, and trusts no estimate

    def cost(self, view: Any, better: Actions, lines: list[Actions], worlds: int) -> float:
        """How many more games the better move wins than the best of the lines."""
        guesses = self.measurer.worlds(self.luck.getrandbits(63))
        ideal, *others = guesses.play_out(view, [better, *lines], worlds).mean(axis=0)
        return float(ideal - max(others))

    def blunders(self) -> Iterator[Blunder]:
        """At most one in a game: a random move at a random decision, if it costs enough."""
        for number in itertools.count():
            match, moves = Match(self.setup, self.seed, number), []
            while not match.over:
                moves.append((match.clone(), make_move(match, self.player.decide)))
            tries = self.luck.sample(moves, min(TRIES, len(moves)))
            yield from itertools.islice(filter(None, itertools.starmap(self._plant, tries)), 1)

    def _plant(self, match: Match, usual: Actions) -> Blunder | None:
        seat, view = match.decider, match.view(match.decider)
        move = make_move(match, lambda match: self.luck.choice(match.legal))
        if move == usual or any(self.cost(view, usual, [move], n) < SCREENS[n] for n in SCREENS):
            return None
        rest = _rest_of_turn(PlayedGame(self.analyst, self._finished(match), False), view)
        whole_turn = tuple(action for each in rest for action in each.played)  # it may make good
        cost = self.cost(view, usual, [*dict.fromkeys([move, whole_turn])], WORLDS)
        if cost < LEAST_COST:
            return None
        marks = reviews(self.analyst, self._finished(match), [seat], False)[seat].mistakes
        return Blunder(cost, any(bytes(mark.decision.view) == bytes(view) for mark in marks))

    def marks(self, number: int) -> Iterator[Mark]:
        """Of every seat in an unchanged game. Each is judged anew, with ten times the effort."""
        match = Match(self.setup, self.seed, number)
        game = PlayedGame(self.analyst, self._finished(match), False)
        judge = Judge(self.analyst, Effort(*(10 * each for each in Effort())), seed=1)
        for review in reviews(self.analyst, self._finished(match), game.turns, False).values():
            for (_, view, played), better, _, loss, _ in review.mistakes:
                again = judge.examine([*map(judge.glance, _rest_of_turn(game, view))])
                yield Mark(loss, self.cost(view, better, [played], WORLDS // 2), again.is_mistake)

    def _finished(self, match: Match) -> Iterator[Match]:
        while not match.over:
            match.step(self.player.decide(match))
        return Replay.of(match).steps(match.game)


def _rest_of_turn(game: PlayedGame, view: Any) -> list[Decision]:
    """His decisions, from the one with this view on."""
    turns = game.turns[view.core.decider].values()
    return next(t[at:] for t in turns for at, e in enumerate(t) if bytes(e.view) == bytes(view))


def main(
    game: str,
    blunders: Annotated[int, typer.Option(help="To plant.")] = 25,
    games: Annotated[int, typer.Option(help="To review unchanged.")] = 10,
    seed: int = 32,
) -> None:
    trial = Trial(game, seed)
    planted = list(itertools.islice(trial.blunders(), blunders))
    for name, highest in (("all", 1), ("that cost under 25 points", 0.25)):
        found = [each.is_marked for each in planted if each.cost <= highest]
        print(f"blunders, {name}: {sum(found)} of {len(found)} are marked")
    if marks := [mark for number in range(games) for mark in trial.marks(number)]:
        losses, costs, holds = zip(*marks, strict=True)
        print(f"marks in {games} unchanged games: {holds.count(False)} of {len(marks)} fail")
        print(f"they claim {100 * statistics.mean(losses):.1f} points on average, ", end="")
        print(f"and cost {100 * statistics.mean(costs):.1f} in games played to the end")


if __name__ == "__main__":
    typer.run(main)
