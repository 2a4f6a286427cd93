"""Count a Drako agent's foolish moves, in games against itself. Run from a checkout:

    python -m tools.audit_drako neural_v2 --games 2000

Each position in which the solver proves a win is also a puzzle: the agent must keep that proof.
A network's chances are compared with the outcomes, at each action of each game.
"""

from collections import Counter
from collections.abc import Iterator
from typing import Annotated

import typer
from tqdm import trange

from drakosim.actions import Action
from drakosim.content.cards import Part, Side, Symbol, symbols_on
from drakosim.game import GAME
from drakosim.rules.turn import CARDS_A_DRAW
from drakosim.state import State, Step
from simcore.native import NOBODY, has, members
from simcore.play.match import Match
from simcore.setup import Setup
from simcore.state import is_legal
from tablesim.agents import make_agent
from tablesim.agents.base import Agent, CompiledAgent
from tablesim.agents.drako.endgame import find_win
from tablesim.agents.drako.neural import afterstates
from tablesim.agents.neural.evaluator import WIN, Evaluator, Scores
from tools.calibration import binned

NODES = 1_000_000
IDLE_NET = "nets a dragon that will never move, with a card that has another use"
WASTED_CARD = "plays a card to no effect, with room to draw instead"
SUICIDE = "loses at once, in a game that is not yet lost"
KINDS = (IDLE_NET, WASTED_CARD, SUICIDE)
PUZZLES, MISSED = "games with a certain win", "games in which it let one go"


def is_grounded(table: State) -> bool:
    unplayed = table.sides[Side.DRAGON].unplayed
    cards = [symbols_on(table.cards[slot]) for slot, copies in enumerate(unplayed) if copies]
    return not any(
        table.dragon_life[part] and has(symbols, symbol)
        for part, symbol in ((Part.LEGS, Symbol.MOVE), (Part.WINGS, Symbol.FLY))
        for symbols in cards
    )


def loses_at_once(table: State, action: int) -> bool:
    after = table.copy()
    after.log = 0
    GAME.step(after, action)
    return after.core.outcome == 1 - table.core.decider


def follies_of(table: State, action: int, winning: int) -> Iterator[str]:
    """Those that one answer shows. With both decks empty, only a `winning` one gives any hope."""
    is_solved = not any(cards.deck_size for cards in table.sides)
    if action == Action.USE + Symbol.NET and is_grounded(table):
        yield IDLE_NET
    if loses_at_once(table, action):
        if is_solved:
            had_hope = winning != NOBODY
        else:
            had_hope = not all(
                loses_at_once(table, each) for each in members(table.core.legal.words)
            )
        if had_hope:
            yield SUICIDE


def is_wasted(before: State, after: State) -> bool:
    """Of the whole action between two tables, which began with a card."""
    own, other = before.sides[before.turn], 1 - before.turn
    has_room = own.hand_size + min(CARDS_A_DRAW, own.deck_size) <= before.rules.hand_limit

    def board(table: State) -> list[object]:
        figures = map(bytes, (table.hexes, table.dwarf_life, table.dragon_life))
        return [*figures, table.sides[other].left, table.netted and not is_grounded(before)]

    return is_legal(before.core.legal, Action.DRAW) and has_room and board(before) == board(after)


def sure_win(view: State, first: int) -> int:
    """`first` if that surely wins; or else another action that does, or NOBODY."""
    scores = Scores()
    scores.of[first] = 1
    return find_win(view, GAME.step.address, NODES, scores, view.core.legal.copy())


def audit(match: Match, agent: Agent, forecasts: list[tuple[float, bool]]) -> Counter[str]:
    """Play a game to its end."""
    found, chances, played_from = Counter[str](), [], None
    judge = agent.policy(match.setup).parameters if isinstance(agent, CompiledAgent) else None
    while not match.over:
        table, side, action = match.table, match.decider, agent.decide(match)
        winning = sure_win(match.view(side), action)
        found.update(follies_of(table, action, winning))
        if winning != NOBODY:
            found[PUZZLES] = 1
            found[MISSED] |= winning != action
        if table.pending.step == Step.ACTION:
            played_from = table.copy() if action < Action.DRAW else None
            if isinstance(judge, Evaluator):
                chances.append((afterstates.value(table, side, judge.model) / WIN, side))
        match.step(action)
        if played_from and table.pending.step == Step.ACTION:
            found[WASTED_CARD] += is_wasted(played_from, table)
    forecasts += [(chance, side in match.winners) for chance, side in chances]
    return found


def main(agent: str, games: Annotated[int, typer.Option(min=1)] = 2000, seed: int = 28) -> None:
    setup, player, found = Setup(GAME, {}), make_agent(agent), Counter[str]()
    forecasts: list[tuple[float, bool]] = []
    for number in trange(games, leave=False, disable=None):
        found += audit(Match(setup, seed, number), player, forecasts)
    for kind in KINDS:
        print(f"{100 * found[kind] / games:6.2f} times in 100 games it {kind}")
    for kind in (PUZZLES, MISSED):
        print(f"{found[kind]:6} {kind}")
    for given, won, positions in binned(forecasts):
        print(f"given {given:6.1%}, won {won.estimate:6.1%} of {positions:,} positions")


if __name__ == "__main__":
    typer.run(main)
