"""Choosing in Drako: try the ways to finish the action, and value the table that each leaves.

As in TD-Gammon, that table is the afterstate. It is taken before any card is drawn and before the
other side answers, so it follows from the view alone.
"""

from drakosim.actions import Action
from drakosim.content.board import NEIGHBOURS
from drakosim.content.cards import MAX_VALUE, Side, Symbol, symbols_on
from drakosim.rules.symbols import usable_symbols
from drakosim.state import State, Step
from simcore.native import NOBODY, Entry, call, has, members, remove, rule, scratch, wipe
from tablesim.agents.drako.neural.moves import try_moves
from tablesim.agents.drako.neural.network import DrakoModel, reset
from tablesim.agents.drako.neural.nodes import (
    MOVING,
    UNSEEN,
    Node,
    Survey,
    appraise,
    begin,
    can_pass,
    extend,
    note,
)
from tablesim.agents.drako.neural.tactics import is_grounded
from tablesim.agents.neural.evaluator import WIN, Scores
from tablesim.agents.neural.layers import exp

_SHARPNESS = 10.0  # of the prior: its scores over the log-odds


@Entry
def survey_afterstates(view: State, model: DrakoModel, survey: Survey) -> None:
    _open(view, model, survey)
    for action in members(view.core.legal.words):
        survey.scores.of[action] = UNSEEN
        if _is_idle(model, survey.nodes[0], action) or _take(model, survey, 0, action):
            continue
        if survey.nodes[1].table.pending.step != Step.SYMBOL:
            _finish(model, survey, 1)
            continue
        for use in members(survey.nodes[1].untried.words):
            if not (_is_idle(model, survey.nodes[1], use) or _take(model, survey, 1, use)):
                _finish(model, survey, 2)


@rule
def _open(view: State, model: DrakoModel, survey: Survey) -> None:
    begin(model, view, survey.nodes[0])
    reset(model, view.core.decider, survey.accumulator)
    wipe(survey.routes)
    wipe(survey.first_steps.tried)
    for rank in range(len(survey.second_steps)):
        survey.second_steps[rank].lead = NOBODY
    survey.best = survey.chosen.log_odds = UNSEEN
    for index in range(len(survey.candidates)):
        survey.candidates[index].log_odds = UNSEEN


@rule
def _is_idle(model: DrakoModel, node: Node, action: int) -> bool:
    """Whether it would spend a card for nothing, where another answer is never worse."""
    table = node.table
    if not model.is_tactical or table.pending.step not in (Step.ACTION, Step.SYMBOL):
        return False
    useful = usable_symbols(table, table.turn)
    if is_grounded(table, node.features):
        useful &= ~(1 << Symbol.NET)
    if table.turn == Side.DRAGON and NEIGHBOURS[table.dragon] & ~table.dwarf_hexes == 0:
        useful &= ~(1 << Symbol.MOVE)
    if table.pending.step == Step.SYMBOL:  # of two usable symbols, at most one is idle
        return not has(useful, action - Action.USE)
    is_card = action < Action.DRAW
    return is_card and can_pass(table) and symbols_on(table.cards[action]) & useful == 0


@rule
def _finish(model: DrakoModel, survey: Survey, depth: int) -> None:
    """Moves make most afterstates, so the plain network takes two shortcuts with them.

    Cards with the same move share the route that was best for the first. Of two dwarves, the first
    takes his best step as if the second stood still. The later parts of the action are decisions
    too, and each is surveyed anew, so both shortcuts are refined before the figures move.
    """
    pending, route = survey.nodes[depth].table.pending, survey.route
    is_new_move = pending.step in MOVING and survey.nodes[0].table.pending.step not in MOVING
    if is_new_move and model.is_tactical:
        try_moves(model, survey, depth)
        return
    known = survey.routes[pending.symbol * (MAX_VALUE + 1) + pending.value]
    if is_new_move and known.length:
        for part in range(known.start, known.length):
            _take(model, survey, depth + part - known.start, known.actions[part])
        return
    route.log_odds = UNSEEN
    in_two_steps = pending.symbol == Symbol.TWO_MOVE and not _awaits_second(survey.nodes[depth])
    _try_all(model, survey, depth, in_two_steps)
    for part in range(depth, route.length if in_two_steps else depth):
        if not _take(model, survey, part, route.actions[part]) and _awaits_second(
            survey.nodes[part + 1]
        ):
            _try_all(model, survey, part + 1, False)
            break
    if is_new_move:
        route.start = depth
        survey.routes[pending.symbol * (MAX_VALUE + 1) + pending.value] = route


@rule
def _awaits_second(node: Node) -> bool:
    """Whether the first of two dwarves has moved."""
    return node.table.pending.step in MOVING and node.table.pending.movers != node.table.dwarves


@rule
def _try_all(model: DrakoModel, survey: Survey, top: int, second_stands: bool) -> None:
    depth = top
    while depth >= top:
        node = survey.nodes[depth]
        if node.untried.size == 0:
            depth -= 1
            continue
        action, pending = node.untried.first, node.table.pending
        remove(node.untried.words, action)
        if second_stands and _awaits_second(node):
            wipe(node.untried)
            if pending.step == Step.DESTINATION:
                action = Action.HEX + node.table.hexes[pending.figure]
        depth += not _take(model, survey, depth, action)


@rule
def _take(model: DrakoModel, survey: Survey, depth: int, action: int) -> bool:
    """Go one part further. If that gives an afterstate, it is noted."""
    node, path = survey.nodes[depth + 1], survey.path
    path.actions[depth], path.length = action, depth + 1
    if not extend(model, survey.nodes[depth], action, node):
        return False
    note(survey, appraise(model, node, survey.nodes[0].table.core.decider, survey.accumulator))
    return True


@Entry
def prior(view: State, model: DrakoModel, scores: Scores) -> None:
    survey = scratch(Survey)
    call(model.survey, view, model, survey)
    for action in members(view.core.legal.words):
        scores.of[action] = _SHARPNESS * survey.scores.of[action]


@Entry
def value(table: State, side: int, model: DrakoModel) -> int:
    """By the best afterstate of the side that decides, as that side sees it."""
    survey, view = scratch(Survey), scratch(State)
    call(model.look, table, table.core.decider, view)
    call(model.survey, view, model, survey)
    return int(WIN / (1 + exp(-survey.best if side == table.core.decider else survey.best)))
