"""Choosing in Drako: try the ways to finish the action, and value the table that each leaves.

As in TD-Gammon, that table is the afterstate. It is taken before any card is drawn and before the
other side answers, so it follows from the view alone.
"""

from typing import Annotated

from drakosim.actions import Action
from drakosim.content.cards import MAX_VALUE, Symbol
from drakosim.state import State, Step
from simcore.native import (
    F64,
    U8,
    Array,
    Bool,
    Entry,
    Record,
    address_of,
    bits,
    call,
    copy_bytes,
    members,
    offset_of,
    remove,
    rule,
    scratch,
    wipe,
)
from simcore.state import Legal
from simcore.streams import Stream, uniform
from tablesim.agents.drako.neural.features import Features, describe, describe_board, describe_cards
from tablesim.agents.drako.neural.network import Accumulator, DrakoModel, evaluate, reset
from tablesim.agents.neural.evaluator import WIN, Scores
from tablesim.agents.neural.layers import exp

MAX_PARTS = 2 + 2 * MAX_VALUE
"""Of one action: a card, its symbol, and each wound of two axes."""
CERTAIN = 20.0
"""The log-odds of a game that is won."""
_SHARPNESS = 10.0  # of the prior: its scores over the log-odds
_UNSEEN = -2 * CERTAIN
_MOVING = (int(Step.MOVER), int(Step.DESTINATION))
_STATE_SIZE = offset_of(State, "log")


class Node(Record):
    """A table in the course of an action, as the acting side can foresee it."""

    table: State
    features: Features
    untried: Legal
    is_drawing: Bool


class Path(Record):
    log_odds: F64
    start: U8  # of the move, in a route
    length: U8
    actions: Annotated[Array[U8], MAX_PARTS]


class Survey(Record):
    """Set `noise` and `stream` to explore: each afterstate's log-odds get up to that much more."""

    noise: F64
    stream: Stream
    scores: Scores  # by first action: the log-odds of its best afterstate
    best: F64
    chosen: Path
    path: Path  # the one being tried
    route: Path  # the best way to finish the card and symbol being tried
    routes: Annotated[Array[Path], len(Symbol) * (MAX_VALUE + 1)]  # likewise, by symbol and value
    nodes: Annotated[Array[Node], MAX_PARTS + 1]
    accumulator: Accumulator


@rule
def begin(view: State, node: Node) -> None:
    """The other side is taken to hold any shield that it might, so the rules stop to ask it."""
    copy_bytes(address_of(node.table), address_of(view), _STATE_SIZE)
    side = view.core.decider
    other = node.table.sides[1 - side]
    for card in bits(view.shields if other.hand_size else 0):
        other.kinds |= int(other.unplayed[card] > 0) << card
    describe(node.table, side, node.features)
    node.untried = view.core.legal


@rule
def extend(model: DrakoModel, parent: Node, action: int, node: Node) -> bool:
    """Make `node` the table after an action. Returns whether that is an afterstate."""
    table, side = node.table, parent.table.core.decider
    copy_bytes(address_of(table), address_of(parent.table), _STATE_SIZE)
    node.features = parent.features
    node.is_drawing = action in (Action.DRAW, Action.MULLIGAN)
    if node.is_drawing:
        table.actions -= action == Action.DRAW
    else:
        call(model.step, table, action)
    if table.sides[side].hand_size != parent.table.sides[side].hand_size:
        describe_cards(table, side, node.features)
    node.untried = table.core.legal
    # Discards and placings have too many sequences to try, so each counts as an action.
    begins_anew = table.pending.step in (Step.ACTION, Step.DISCARD, Step.SETUP)
    return node.is_drawing or begins_anew or table.core.decider != side


@rule
def appraise(model: DrakoModel, node: Node, side: int, accumulator: Accumulator) -> float:
    """An afterstate's log-odds for the side that left it."""
    if node.table.core.over:
        return CERTAIN if node.table.core.outcome == side else -CERTAIN
    describe_board(node.table, side, node.is_drawing, node.features)
    return evaluate(model.networks[side], node.features, accumulator)


@Entry
def survey_afterstates(view: State, model: DrakoModel, survey: Survey) -> None:
    begin(view, survey.nodes[0])
    reset(model.networks[view.core.decider], survey.accumulator)
    wipe(survey.routes)
    survey.best = survey.chosen.log_odds = _UNSEEN
    for action in members(view.core.legal.words):
        survey.scores.of[action] = _UNSEEN
        if _take(model, survey, 0, action):
            continue
        if survey.nodes[1].table.pending.step != Step.SYMBOL:
            _finish(model, survey, 1)
            continue
        for use in members(survey.nodes[1].untried.words):
            if not _take(model, survey, 1, use):
                _finish(model, survey, 2)


@rule
def _finish(model: DrakoModel, survey: Survey, depth: int) -> None:
    """Moves make most afterstates, so two shortcuts are taken with them.

    Cards with the same move share the route that was best for the first. Of two dwarves, the first
    takes his best step as if the second stood still. The later parts of the action are decisions
    too, and each is surveyed anew, so both shortcuts are refined before the figures move.
    """
    pending, route = survey.nodes[depth].table.pending, survey.route
    is_new_move = pending.step in _MOVING and survey.nodes[0].table.pending.step not in _MOVING
    known = survey.routes[pending.symbol * (MAX_VALUE + 1) + pending.value]
    if is_new_move and known.length:
        for part in range(known.start, known.length):
            _take(model, survey, depth + part - known.start, known.actions[part])
        return
    route.log_odds = _UNSEEN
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
    return node.table.pending.step in _MOVING and node.table.pending.movers != node.table.dwarves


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
    log_odds = appraise(model, node, survey.nodes[0].table.core.decider, survey.accumulator)
    path.log_odds = max(-CERTAIN, min(log_odds, CERTAIN))
    survey.scores.of[path.actions[0]] = max(survey.scores.of[path.actions[0]], path.log_odds)
    survey.best = max(survey.best, path.log_odds)
    if path.log_odds > survey.route.log_odds:
        survey.route = path
    if survey.noise:
        path.log_odds += survey.noise * uniform(survey.stream)
    if path.log_odds > survey.chosen.log_odds:
        survey.chosen = path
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
