"""How the tactical network plays: by its survey, and looking further only where that pays.

It takes any win that the solver proves. In a close decision with much at stake, it plays its best
few paths out through the other side's reply, in the same guessed worlds.
"""

import math
from typing import Annotated

from drakosim.content.cards import Side
from drakosim.state import State, Step
from simcore.native import (
    F64,
    I64,
    NOBODY,
    Array,
    Entry,
    Record,
    address_of,
    at,
    bits,
    call,
    copy_bytes,
    count,
    rule,
    scratch,
    size_of,
)
from simcore.native.interrupts import check_interrupt
from simcore.state import Legal, is_legal
from simcore.streams import Stream, next_word
from tablesim.agents.drako.neural.network import DrakoModel
from tablesim.agents.drako.neural.nodes import (
    CANDIDATES,
    MOVING,
    STATE_SIZE,
    UNSEEN,
    Path,
    Survey,
    toward_goals,
)
from tablesim.agents.neural.evaluator import Evaluator, Memory, best_action
from tablesim.agents.neural.layers import exp

_FINISHING = (*MOVING, int(Step.SYMBOL), int(Step.VICTIM), int(Step.DIRECTION))
_TRUST = 2.5  # the network's own chance counts as so many worlds
# A playout corrects the network most in an open game, late, and for the dwarves. These numbers
# gave the most gain for the time, on decisions whose candidates had been played out many times.
_DOUBT = 0.075
_LATE = 24  # cards that the dwarves have left
_DOUBT_AT_THE_END = 7  # times as much
_DRAGONS_DOUBT = 0.7  # likewise
# At an effort of 1:
_PRICE = 0.09  # the chance that a rival must be able to gain
_WORLDS = 4
_NODES = 12_000  # of the solver


class Intention(Record):
    """A seat's memory: how it means to finish the card that it played."""

    path: Path
    cards_left: I64  # with that card; 0 for no intention


assert size_of(Intention) <= size_of(Memory)


class Contest(Record):
    """Some paths, each played out in the same world."""

    paths: Annotated[Array[Path], CANDIDATES]
    totals: Annotated[Array[F64], CANDIDATES]  # of their chances
    world: State
    table: State
    seen: State


@Entry
def act(view: State, legal: Legal, evaluator: Evaluator, memory: int, stream: Stream) -> int:
    intention = at(Intention, memory)
    action = _recall(intention, view)
    if action != NOBODY:
        return action
    model, survey, allowed = at(DrakoModel, evaluator.model), scratch(Survey), scratch(Legal)
    survey.ranks, allowed.words, intention.cards_left = True, legal.words, 0
    call(model.survey, view, model, survey)
    if model.effort:
        nodes = int(_NODES * model.effort)
        winning = call(model.find_win, view, model.step, nodes, survey.scores, allowed)
        if winning != NOBODY:
            return winning
    if not is_legal(allowed, survey.chosen.actions[0]):
        return best_action(survey.scores, allowed)
    intention.path = survey.chosen
    if model.effort and view.pending.step not in _FINISHING:
        contest = scratch(Contest)
        contest.paths, survey.ranks = survey.candidates, False
        intention.path = contest.paths[_compare(model, view, allowed, contest, survey, stream)]
    return _begin(intention, view)


@Entry
def act_at_once(
    view: State, legal: Legal, evaluator: Evaluator, memory: int, stream: Stream
) -> int:
    """With no look-ahead, as in the games that it learned from."""
    intention = at(Intention, memory)
    action = _recall(intention, view)
    return action if action != NOBODY else _intend(view, at(DrakoModel, evaluator.model), intention)


@rule
def _intend(view: State, model: DrakoModel, intention: Intention) -> int:
    survey = scratch(Survey)
    call(model.survey, view, model, survey)
    intention.path = survey.chosen
    return _begin(intention, view)


@rule
def _begin(intention: Intention, view: State) -> int:
    intention.cards_left = view.sides[view.core.decider].left * (view.pending.step == Step.ACTION)
    return intention.path.actions[0]


@rule
def _recall(intention: Intention, view: State) -> int:
    """The next part of the card that is being played, or NOBODY."""
    is_current = intention.cards_left == view.sides[view.core.decider].left + 1
    if is_current and intention.path.actions[0] == view.pending.card:
        return _next_part(intention.path, view)
    return NOBODY


@rule
def _next_part(path: Path, table: State) -> int:
    """Of an action that was begun by this path; NOBODY if the path says no more."""
    if table.pending.step in MOVING and path.has_goals:
        action = toward_goals(path, table)
        return action if is_legal(table.core.legal, action) else NOBODY
    for part in range(1, path.length if table.pending.step in _FINISHING else 0):
        if is_legal(table.core.legal, path.actions[part]):
            return path.actions[part]
    return NOBODY


@rule
def _chance(log_odds: float) -> float:
    return 1 / (1 + exp(-log_odds))


@rule
def _doubt(view: State, chance: float) -> float:
    """By how much the network may misjudge one path against another."""
    lateness = max(0.0, 1 - view.sides[Side.DWARVES].left / _LATE)
    doubt = _DOUBT * math.sqrt(chance * (1 - chance)) * (1 + (_DOUBT_AT_THE_END - 1) * lateness)
    return doubt * (_DRAGONS_DOUBT if view.core.decider == Side.DRAGON else 1.0)


@rule
def _compare(
    model: DrakoModel,
    view: State,
    allowed: Legal,
    contest: Contest,
    survey: Survey,
    stream: Stream,
) -> int:
    """The best path's index. Each world lessens the doubt, until no rival is worth the price."""
    totals, rivals, leader, worlds = contest.totals, 0, 0, 0
    for index in range(CANDIDATES):
        path = contest.paths[index]
        totals[index] = _TRUST * _chance(path.log_odds)
        rivals |= int(path.log_odds > UNSEEN and is_legal(allowed, path.actions[0])) << index
    doubt, price = _doubt(view, totals[0] / _TRUST), _PRICE / math.sqrt(model.effort)
    while worlds < _WORLDS * model.effort:
        weight = _TRUST + worlds
        hope = doubt * math.sqrt(_TRUST / weight) - price
        for index in bits(rivals & ~(1 << leader)):
            rivals ^= int((totals[leader] - totals[index]) / weight >= hope) << index
        if count(rivals) == 1:
            break
        check_interrupt()
        call(model.resample, view, next_word(stream), contest.world)
        worlds += 1
        for index in bits(rivals):
            totals[index] += play_out(model, contest, contest.paths[index], survey)
        for index in bits(rivals):
            leader = index if totals[index] > totals[leader] else leader
    return leader


@rule
def _follow(model: DrakoModel, path: Path, table: State) -> None:
    action = path.actions[0]
    while action != NOBODY:
        call(model.step, table, action)
        action = NOBODY if table.core.over else _next_part(path, table)


@rule
def play_out(model: DrakoModel, contest: Contest, path: Path, survey: Survey) -> float:
    """The decider's chance when his next turn begins. Each side sees only its own view.

    The other side's network must not judge it: that does not know which cards he has kept.
    """
    table, side = contest.table, contest.world.core.decider
    copy_bytes(address_of(table), address_of(contest.world), STATE_SIZE)
    has_replied = table.turn != side
    _follow(model, path, table)
    while not table.core.over:
        call(model.look, table, table.core.decider, contest.seen)
        call(model.survey, contest.seen, model, survey)
        has_replied |= table.turn != side or table.sides[1 - side].left == 0
        if has_replied and table.turn == table.core.decider == side:
            return _chance(survey.best)
        _follow(model, survey.chosen, table)
    return 1.0 * (table.core.outcome == side)
