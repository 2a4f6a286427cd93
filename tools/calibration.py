"""Plot how often the moves that `analyse` gives a chance are won. Run from a checkout:

    python -m tools.calibration docs/img/calibration.svg

Each game is played up to a decision that is drawn before the deal. There the best move is found and
played, and the game goes on to its end. One decision to a game keeps the results independent.
"""

import random
from collections.abc import Iterator
from pathlib import Path
from typing import Annotated, NamedTuple

import matplotlib
import typer
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import PercentFormatter
from tqdm import trange

from simcore.play.match import Match
from simcore.setup import Setup
from tablesim.agents import make_agent
from tablesim.analyst.analyst import Analyst
from tablesim.experiments.stats.intervals import Interval, wilson
from tablesim.games import GAMES, default_agent, game_named

LATEST_DECISION = 160
MOST_MOVES = 8


class Bin(NamedTuple):
    given: float
    won: Interval
    positions: int


def forecasts(
    game: str, games: int, budget: int, players: str, seed: int
) -> Iterator[tuple[float, bool]]:
    """A chance, and whether that seat won. A game that ends before its decision gives none."""
    setup, player, luck = Setup(game_named(game), {}), make_agent(players), random.Random(seed)
    analyst = Analyst(make_agent("search"), setup, budget)
    for number in trange(games, desc=game, leave=False, disable=None):
        match, stop = Match(setup, seed, number), luck.randrange(LATEST_DECISION)
        while not match.over and len(match.actions) < stop:
            match.step(player.decide(match))
        if match.over:
            continue
        seat = match.decider
        best = analyst.rank(match.view(seat), number, most=MOST_MOVES)[0]
        for action in best.actions:
            if match.core.decider == seat and match.allows(action):
                match.step(action)
        while not match.over:
            match.step(player.decide(match))
        yield best.chance.estimate, seat in match.winners


def binned(results: list[tuple[float, bool]]) -> Iterator[Bin]:
    """By the nearest tenth, so that 70% stands for 65% to 75%."""
    for tenth in range(11):
        if inside := [(chance, won) for chance, won in results if round(10 * chance) == tenth]:
            given = sum(chance for chance, _ in inside) / len(inside)
            yield Bin(given, wilson(sum(won for _, won in inside), len(inside)), len(inside))


def draw(axes: Axes, title: str, bins: list[Bin]) -> None:
    given, won = [each.given for each in bins], [each.won for each in bins]
    errors = [rate - low for rate, low, _ in won], [high - rate for rate, _, high in won]
    axes.plot((0, 1), (0, 1), "--", color="#8a949e", linewidth=1)
    axes.errorbar(given, [each.estimate for each in won], errors, fmt="o", color="#0072b2")
    axes.set(title=title, xlabel="chance given", ylabel="games won", aspect=1)
    axes.grid(color="#e6e9ec")
    axes.spines[["top", "right"]].set_visible(False)
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_formatter(PercentFormatter(1))


def main(
    out: Path,
    games: Annotated[int, typer.Option(help="Of each kind.")] = 2000,
    budget: Annotated[int, typer.Option(help="Playouts of each analysis.")] = 100,
    players: Annotated[str, typer.Option(help="Who plays the games.")] = "neural",
    seed: int = 19,
) -> None:
    figure = Figure((9, 4.6), layout="constrained")
    trained = [game for game in GAMES if default_agent(game_named(game)) == "neural"]
    for game, axes in zip(trained, figure.subplots(1, len(trained)), strict=True):
        results = list(forecasts(game, games, budget, players, seed))
        bins = list(binned(results))
        gap = sum(each.positions * abs(each.won.estimate - each.given) for each in bins)
        title = f"{game}, {len(results):,} positions\n"
        title += f"off by {100 * gap / len(results):.1f} percentage points on average"
        draw(axes, title, bins)
        print(title)
        for given, won, positions in bins:
            print(f"  given {given:4.0%}, won {won.estimate:4.0%} of {positions}")
    with matplotlib.rc_context({"svg.fonttype": "none", "svg.hashsalt": "tablesim"}):
        figure.savefig(out, metadata={"Date": None, "Creator": None})


if __name__ == "__main__":
    typer.run(main)
