"""How the tactical network tries the ways to make a move, which are most of all afterstates.

They differ only in where the figures stand, so one afterstate is made and the figures are shifted
about on it. A step, which is a figure and its goal, gains about the same whichever card pays.
So with a later card it is tried only if it could be the best.
"""

from drakosim.content.board import NUM_HEXES
from drakosim.content.cards import Figure, Side, Symbol
from drakosim.rules.moving import destinations
from drakosim.rules.turn import ask_action
from drakosim.state import Pending, State
from simcore.native import NOBODY, bits, has, lowest, rule, wipe
from tablesim.agents.drako.neural.network import DrakoModel
from tablesim.agents.drako.neural.nodes import (
    LEADS,
    Gains,
    Survey,
    appraise,
    can_pass,
    note,
    reappraise,
)

# In log-odds. Smaller margins save little time, and cost the dwarves many games.
_MARGIN = 0.6  # by which a step may gain more with another card
_SECOND_STEP = 1.5  # the most that a second dwarf's step is expected to add


@rule
def try_moves(model: DrakoModel, survey: Survey, depth: int) -> None:
    """Those of the card and symbol that led to this depth."""
    begun, after, path = survey.nodes[depth].table, survey.nodes[depth + 1], survey.path
    movers = 1 << Figure.DRAGON if begun.turn == Side.DRAGON else begun.dwarves
    survey.nodes[depth + 1] = survey.nodes[depth]
    wipe(after.table.core.legal)
    ask_action(after.table)
    path.has_goals, path.leader, path.goals = True, lowest(movers), begun.hexes
    standing = appraise(model, after, begun.turn, survey.accumulator)
    if not can_pass(survey.nodes[0].table):
        note(survey, standing)
    if not after.table.core.over:
        _try_steps(model, survey, depth, movers, standing, survey.first_steps)
        if begun.pending.symbol == Symbol.TWO_MOVE:
            _try_pairs(model, survey, depth, standing)
    path.has_goals = False


@rule
def _goals(table: State, move: Pending, figure: int) -> int:
    return destinations(table, figure, move.symbol, move.value) & ~(1 << table.hexes[figure])


@rule
def _try_steps(
    model: DrakoModel, survey: Survey, depth: int, movers: int, standing: float, gains: Gains
) -> None:
    """Of one figure at a time. One that is not tried still counts in the first action's score."""
    begun, after, path = survey.nodes[depth].table, survey.nodes[depth + 1], survey.path
    are_first, scores = has(movers, path.leader), survey.scores.of
    for figure in bits(movers):
        path.leader = figure if are_first else path.leader
        for goal in bits(_goals(after.table, begun.pending, figure)):
            step = figure * NUM_HEXES + goal
            expected = standing + gains.of[step]
            if has(gains.tried[figure], goal) and expected + _MARGIN <= survey.best:
                scores[path.actions[0]] = max(scores[path.actions[0]], expected)
                continue
            path.goals[figure] = after.table.hexes[figure] = goal
            log_odds = reappraise(model, after, begun.turn, survey.accumulator)
            gains.tried[figure] |= 1 << goal
            gains.of[step] = log_odds - standing
            note(survey, log_odds)
        path.goals[figure] = after.table.hexes[figure] = begun.hexes[figure]


@rule
def _try_pairs(model: DrakoModel, survey: Survey, depth: int, standing: float) -> None:
    """After each of the best first steps, those of the other dwarves."""
    begun, table, path = survey.nodes[depth].table, survey.nodes[depth + 1].table, survey.path
    followed = 0
    for rank in range(LEADS):
        lead, gains = _best_step(begun, survey.first_steps, followed), survey.second_steps[rank]
        if lead == NOBODY:
            return
        led = standing + survey.first_steps.of[lead]
        if led + _SECOND_STEP < survey.best:
            return
        if lead != gains.lead:
            gains.lead = lead
            wipe(gains.tried)
        path.leader, followed = lead // NUM_HEXES, followed | 1 << lead
        path.goals[path.leader] = table.hexes[path.leader] = lead % NUM_HEXES
        _try_steps(model, survey, depth, begun.dwarves & ~(1 << path.leader), led, gains)
        path.goals[path.leader] = table.hexes[path.leader] = begun.hexes[path.leader]


@rule
def _best_step(table: State, gains: Gains, excluded: int) -> int:
    best = NOBODY
    for dwarf in bits(table.dwarves):
        for goal in bits(_goals(table, table.pending, dwarf)):
            step = dwarf * NUM_HEXES + goal
            if not has(excluded, step) and (best == NOBODY or gains.of[step] > gains.of[best]):
                best = step
    return best
