"""Games of Drako, played by the value network. Each action leaves a sample: its afterstate."""

import math
from typing import Annotated

from drakosim.state import State
from simcore.native import (
    F32,
    F64,
    U8,
    Address,
    Array,
    Bool,
    Entry,
    Record,
    address_of,
    at,
    call,
    copy_bytes,
    has,
    rule,
    scratch,
    size_of,
)
from simcore.native.vectors import Term
from simcore.play.loop import Plan, Slot, apply, begin
from simcore.state import random_action
from simcore.streams import Stream, next_word, uniform
from tablesim.agents.drako.neural import nodes
from tablesim.agents.drako.neural.features import NO_INPUT, SLOTS_A_WORD, WORDS
from tablesim.agents.drako.neural.lookahead import Contest, Intention, play_out
from tablesim.agents.drako.neural.network import DrakoModel, reset
from tablesim.agents.drako.neural.nodes import (
    CANDIDATES,
    STATE_SIZE,
    Node,
    Survey,
    appraise,
    extend,
    part_of,
)
from tablesim.agents.neural.evaluator import Evaluator
from tablesim.experiments.drako.td.chains import Rows
from tablesim.experiments.training.episodes import (
    RIVAL,
    TEACHER,
    Episodes,
    ask_fixed_player,
    learners_in,
)

_BLUNDER = 10.0  # times the noise
_TEACHERS_SLIPS = 0.05  # the share of its choices that are random, so that bad tables are seen too
_WINDOW = 1.2  # in log-odds: how far a contest's moves may be behind the best


class Learner(Record):
    model: DrakoModel
    noise: F64
    blunders: F64
    td_lambda: F64
    contests: F64
    lookahead: F64
    act: Address  # of the agent that looks ahead
    evaluator: Evaluator
    is_imitating: Bool


class Sample(Record):
    terms: Annotated[Array[Term], WORDS * SLOTS_A_WORD]
    rows: Rows  # in place of the terms, for the tactical network
    size: U8  # 0 if the action ended the game
    side: U8
    place: U8  # in a contest, from 1; 0 for an action of the game itself
    chance: F32  # of winning, by the network
    best_chance: F32  # after the action that it would take if it did not explore
    target: F32


_SAMPLE_SIZE = size_of(Sample)


@Entry
def play(plan: Plan, slot: Slot, episodes: Episodes, learner: Learner) -> None:
    table, survey = at(State, slot.table), scratch(Survey)
    contest = scratch(Contest)
    for game in range(episodes.games):
        begin(plan, slot, episodes.first + game)
        first_sample = episodes.count
        while not table.core.over:
            if episodes.count + CANDIDATES >= episodes.room:
                episodes.count = first_sample
                return
            call(plan.look, table, table.core.decider, slot.seen)
            if has(learners_in(episodes, game), table.core.decider):
                sample = _sample_at(episodes, episodes.count)
                episodes.count += 1
                copy_bytes(address_of(contest.world), slot.table, STATE_SIZE)
                _take_action(plan, slot, learner, survey, sample)
                if learner.contests and _is_contested(learner, sample, survey.stream):
                    _hold_contest(learner.model, contest, survey, episodes)
            else:
                apply(plan, slot, ask_fixed_player(plan, slot, RIVAL))
        for side in range(len(table.sides)):
            _set_targets(episodes, first_sample, side, table.core.outcome == side, learner)


@rule
def _sample_at(episodes: Episodes, index: int) -> Sample:
    return at(Sample, episodes.samples + index * _SAMPLE_SIZE)


@rule
def _take_action(plan: Plan, slot: Slot, learner: Learner, survey: Survey, sample: Sample) -> None:
    """Play all parts of one action, on the table and on the side's own picture of it."""
    view, model = at(State, slot.seen), learner.model
    side = view.core.decider
    stream, intention = slot.streams[side], scratch(Intention)
    looks_ahead = learner.lookahead > 0 and uniform(stream) < learner.lookahead
    if learner.is_imitating:
        nodes.begin(model, view, survey.nodes[0])
        reset(model, side, survey.accumulator)
    else:
        survey.noise = learner.noise * (_BLUNDER if uniform(stream) < learner.blunders else 1.0)
        survey.stream.key, survey.ranks = next_word(stream), learner.contests > 0
        call(model.survey, view, model, survey)
    part, is_done = 0, False
    while not is_done:
        if learner.is_imitating:
            action = _teach(plan, slot, side)
        elif looks_ahead:
            call(plan.look, slot.table, side, view)
            action = call(learner.act, view, view.core.legal, learner.evaluator, intention, stream)
        else:
            action = part_of(survey.chosen, part, survey.nodes[part].table)
        apply(plan, slot, action)
        is_done = extend(model, survey.nodes[part], action, survey.nodes[part + 1])
        part += 1
    _describe(model, survey, part, sample)
    is_exploring = not (learner.is_imitating or looks_ahead)
    sample.best_chance = _chance(survey.best) if is_exploring else sample.chance


@rule
def _describe(model: DrakoModel, survey: Survey, part: int, sample: Sample) -> None:
    """The afterstate at that depth of the survey."""
    sample.side, sample.place = survey.nodes[0].table.core.decider, 0
    sample.chance = _chance(appraise(model, survey.nodes[part], sample.side, survey.accumulator))
    if model.is_tactical:
        sample.rows = at(Rows, address_of(survey.nodes[part].features))
        sample.size = not survey.nodes[part].table.core.over
    else:
        _write_terms(survey.nodes[part], sample)


@rule
def _is_contested(learner: Learner, sample: Sample, stream: Stream) -> bool:
    evenness = 4 * sample.best_chance * (1 - sample.best_chance)
    return not learner.is_imitating and uniform(stream) < learner.contests * evenness


@rule
def _hold_contest(model: DrakoModel, contest: Contest, survey: Survey, episodes: Episodes) -> None:
    """The best moves of the survey just made are each played out on the true table."""
    contest.paths, first, size = survey.candidates, episodes.count, 1
    while size < CANDIDATES and contest.paths[size].log_odds > contest.paths[0].log_odds - _WINDOW:
        size += 1
    if size == 1:
        return
    episodes.count, survey.ranks, survey.noise = first + size, False, 0.0
    for index in range(size):
        sample, part, is_done = _sample_at(episodes, first + index), 0, False
        while not is_done:
            action = part_of(contest.paths[index], part, survey.nodes[part].table)
            is_done = extend(model, survey.nodes[part], action, survey.nodes[part + 1])
            part += 1
        _describe(model, survey, part, sample)
        sample.place = index + 1
    for index in range(size):
        sample = _sample_at(episodes, first + index)
        sample.target = play_out(model, contest, contest.paths[index], survey)


@rule
def _teach(plan: Plan, slot: Slot, side: int) -> int:
    if uniform(slot.streams[side]) < _TEACHERS_SLIPS:
        return random_action(at(State, slot.table).core.legal, slot.streams[side])
    call(plan.look, slot.table, side, slot.seen)
    return ask_fixed_player(plan, slot, TEACHER)


@rule
def _chance(log_odds: float) -> float:
    return 1 / (1 + math.exp(-log_odds))


@rule
def _write_terms(afterstate: Node, sample: Sample) -> None:
    sample.size = 0
    for slot in range(0 if afterstate.table.core.over else len(afterstate.features.rows)):
        sample.terms[sample.size].row = afterstate.features.rows[slot]
        sample.terms[sample.size].value = 1.0
        sample.size += afterstate.features.rows[slot] != NO_INPUT


@rule
def _set_targets(episodes: Episodes, first: int, side: int, won: bool, learner: Learner) -> None:
    """The λ-return along the side's own actions, with the cost of its exploring given back.

    The tactical network also gives up what the other side's exploring gained it. Without that,
    both sides' chances are too high.
    """
    later = 1.0 * won
    for index in range(episodes.count - 1, first - 1, -1):
        sample = _sample_at(episodes, index)
        if sample.place:
            continue
        if sample.side == side:
            sample.target = max(0.0, min(later, 1.0))
            later = sample.best_chance + learner.td_lambda * (later - sample.chance)
        elif learner.model.is_tactical:
            later -= sample.best_chance - sample.chance
