"""The tables in the course of one action, what they are worth, and a survey's record of them."""

from typing import Annotated

from drakosim.actions import Action
from drakosim.content.board import NUM_HEXES
from drakosim.content.cards import MAX_VALUE, Figure, Symbol
from drakosim.rules.turn import CARDS_A_DRAW
from drakosim.state import State, Step
from simcore.native import (
    F32,
    F64,
    I64,
    U8,
    Array,
    Bool,
    Record,
    address_of,
    bits,
    call,
    copy_bytes,
    has,
    lowest,
    offset_of,
    rule,
    size_of,
)
from simcore.state import Legal, is_legal
from simcore.streams import Stream, uniform
from tablesim.agents.drako.neural import features, tactics
from tablesim.agents.drako.neural.features import Features
from tablesim.agents.drako.neural.network import (
    Accumulator,
    DrakoModel,
    evaluate_floats,
    evaluate_integers,
)
from tablesim.agents.neural.evaluator import Scores

MAX_PARTS = 2 + 2 * MAX_VALUE
"""Of one action: a card, its symbol, and each wound of two axes."""
CERTAIN = 20.0
"""The log-odds of a game that is won."""
UNSEEN = -2 * CERTAIN
MOVING = (int(Step.MOVER), int(Step.DESTINATION))
CANDIDATES = 3
LEADS = 2
"""Of two dwarves' moves: how many first steps are followed up."""
STATE_SIZE = offset_of(State, "log")
_FEATURES_SIZE = size_of(Features)


class Node(Record):
    """A table in the course of an action, as the acting side can foresee it."""

    table: State
    features: Features
    untried: Legal
    is_drawing: Bool


class Path(Record):
    """One way to make an action. It may list only the parts before a move, and then its goals."""

    log_odds: F64
    start: U8  # of the move, in a route
    length: U8
    actions: Annotated[Array[U8], MAX_PARTS]
    has_goals: Bool
    leader: U8  # the figure that moves first
    goals: Annotated[Array[U8], len(Figure)]


class Gains(Record):
    """What each step adds to the log-odds of standing still."""

    lead: I64  # the first step, if these are second ones
    tried: Annotated[Array[I64], len(Figure)]  # by figure: a set of hexes
    of: Annotated[Array[F32], len(Figure) * NUM_HEXES]


class Survey(Record):
    """Set `noise` and `stream` to explore: each afterstate's log-odds get up to that much more."""

    noise: F64
    stream: Stream
    ranks: Bool  # whether to keep the candidates
    scores: Scores  # by first action: the log-odds of its best afterstate
    best: F64
    chosen: Path
    candidates: Annotated[Array[Path], CANDIDATES]  # the best first
    path: Path  # the one being tried
    route: Path  # the best way to finish the card and symbol being tried
    routes: Annotated[Array[Path], len(Symbol) * (MAX_VALUE + 1)]  # likewise, by symbol and value
    first_steps: Gains
    second_steps: Annotated[Array[Gains], LEADS]
    nodes: Annotated[Array[Node], MAX_PARTS + 1]
    accumulator: Accumulator


@rule
def begin(model: DrakoModel, view: State, node: Node) -> None:
    """The other side is taken to hold any shield that it might, so the rules stop to ask it."""
    copy_bytes(address_of(node.table), address_of(view), STATE_SIZE)
    side = view.core.decider
    other = node.table.sides[1 - side]
    for card in bits(view.shields if other.hand_size else 0):
        other.kinds |= int(other.unplayed[card] > 0) << card
    features.describe(node.table, side, node.features)
    if model.is_tactical:
        tactics.describe(node.table, side, node.features)
    node.untried = view.core.legal


@rule
def extend(model: DrakoModel, parent: Node, action: int, node: Node) -> bool:
    """Make `node` the table after an action. Returns whether that is an afterstate."""
    table, side = node.table, parent.table.core.decider
    copy_bytes(address_of(table), address_of(parent.table), STATE_SIZE)
    copy_bytes(address_of(node.features), address_of(parent.features), _FEATURES_SIZE)
    node.is_drawing = action in (Action.DRAW, Action.MULLIGAN)
    if node.is_drawing:
        table.actions -= action == Action.DRAW
    else:
        call(model.step, table, action)
    if table.sides[side].hand_size != parent.table.sides[side].hand_size:
        features.describe_cards(table, side, node.features)
        if model.is_tactical:
            tactics.describe_cards(side, node.features)
    node.untried = table.core.legal
    # Discards and placings have too many sequences to try, so each counts as an action.
    begins_anew = table.pending.step in (Step.ACTION, Step.DISCARD, Step.SETUP)
    return node.is_drawing or begins_anew or table.core.decider != side


@rule
def appraise(model: DrakoModel, node: Node, side: int, accumulator: Accumulator) -> float:
    """An afterstate's log-odds for the side that left it."""
    if node.table.core.over:
        return CERTAIN if node.table.core.outcome == side else -CERTAIN
    features.describe_board(node.table, side, node.is_drawing, node.features)
    if model.is_tactical:
        tactics.describe_board(node.table, side, node.is_drawing, node.features)
    return reappraise(model, node, side, accumulator)


@rule
def reappraise(model: DrakoModel, node: Node, side: int, accumulator: Accumulator) -> float:
    """Likewise, when nothing but the figures' places has changed since."""
    features.describe_places(node.table, side, node.features)
    if not model.is_tactical:
        return evaluate_floats(model.networks[side], node.features, accumulator)
    tactics.describe_places(node.table, side, node.features)
    return evaluate_integers(model.networks[side], side, node.features, accumulator)


@rule
def note(survey: Survey, log_odds: float) -> None:
    """That of the path being tried."""
    path = survey.path
    path.log_odds = max(-CERTAIN, min(log_odds, CERTAIN))
    survey.scores.of[path.actions[0]] = max(survey.scores.of[path.actions[0]], path.log_odds)
    survey.best = max(survey.best, path.log_odds)
    if path.log_odds > survey.route.log_odds:
        survey.route = path
    if survey.ranks and path.log_odds > survey.candidates[CANDIDATES - 1].log_odds:
        _add_candidate(survey)
    if survey.noise:
        path.log_odds += survey.noise * uniform(survey.stream)
    if path.log_odds > survey.chosen.log_odds:
        survey.chosen = path


@rule
def _add_candidate(survey: Survey) -> None:
    """One for each first action, since the network errs more among cards than among hexes.

    Paths with the very same log-odds lead to one table, or to its mirror image.
    """
    candidates, path, place = survey.candidates, survey.path, CANDIDATES - 1
    for index in range(CANDIDATES - 1):
        is_twin = candidates[index].log_odds == path.log_odds
        if is_twin or candidates[index].actions[0] == path.actions[0]:
            if candidates[index].log_odds >= path.log_odds:
                return
            place = min(place, index)
    while place and candidates[place - 1].log_odds < path.log_odds:
        candidates[place] = candidates[place - 1]
        place -= 1
    candidates[place] = path


@rule
def can_pass(table: State) -> bool:
    """By a draw that needs no discard. That is never worse than playing a card to no effect."""
    cards = table.sides[table.turn]
    has_room = cards.hand_size + min(cards.deck_size, CARDS_A_DRAW) <= table.rules.hand_limit
    return has_room and is_legal(table.core.legal, Action.DRAW)


@rule
def toward_goals(path: Path, table: State) -> int:
    """The answer, in a move, that brings the figures to the path's goals."""
    pending = table.pending
    if pending.step == Step.DESTINATION:
        return Action.HEX + path.goals[pending.figure]
    if has(pending.movers, path.leader):
        return Action.DWARF + path.leader
    for dwarf in bits(pending.movers):
        if table.hexes[dwarf] != path.goals[dwarf]:
            return Action.DWARF + dwarf
    return Action.DWARF + lowest(pending.movers)


@rule
def part_of(path: Path, part: int, table: State) -> int:
    return path.actions[part] if part < path.length else toward_goals(path, table)
