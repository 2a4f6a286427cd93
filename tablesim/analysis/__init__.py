"""Asking an agent about a decision: how good is each move, and who has which role?"""

from typing import Any

from tablesim.agents import make_agent
from tablesim.analysis.result import Analysis, Move, analysis_of
from tablesim.analysis.sources import Place, decision_in
from tablesim.analyst.analyst import Analyst

__all__ = ["Analysis", "Move", "analyse"]


def analyse(
    source: Any,
    *,
    position: Any = None,
    step: int | None = None,
    seat: int | str | None = None,
    after: int | None = None,
    game: int | None = None,
    variant: str | None = None,
    agents: Any = None,
    agent: Any = "search",
    budget: int | None = None,
    seed: int = 0,
    **options: Any,
) -> Analysis:
    """Rank the deciding seat's moves by its chance of winning, from its knowledge alone.

    `source` is a game's name, with a `position` and any options; an env; a replay file; or a
    run's folder with the number of a `game`. A replay is taken at its end, at a `step` of the
    spectator's page or of a `seat`'s, or `after` so many actions. `budget` counts playouts.
    `agents` names a user's agents, for a game that was stored without its actions.
    """
    place = Place(position, options, step, seat, after, game, variant, agents)
    player = make_agent(agent)
    match, guess = decision_in(source, place)
    return analysis_of(Analyst(player, match.setup, budget), match, seed, guess)
