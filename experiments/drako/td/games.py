"""Games of Drako, played by the value network. Each action leaves a sample: its afterstate."""

import math
from typing import Annotated

from drakosim.state import State
from simcore.native import (
    F32,
    F64,
    U8,
    Array,
    Bool,
    Entry,
    Record,
    address_of,
    at,
    call,
    has,
    rule,
    scratch,
    size_of,
)
from simcore.native.vectors import Term
from simcore.play.loop import Plan, Slot, apply, begin
from simcore.state import random_action
from simcore.streams import next_word, uniform
from tablesim.agents.drako.neural import nodes
from tablesim.agents.drako.neural.features import NO_INPUT, SLOTS_A_WORD, WORDS
from tablesim.agents.drako.neural.network import DrakoModel, reset
from tablesim.agents.drako.neural.nodes import Node, Survey, appraise, extend, part_of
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


class Learner(Record):
    model: DrakoModel
    noise: F64
    blunders: F64
    td_lambda: F64
    is_imitating: Bool


class Sample(Record):
    terms: Annotated[Array[Term], WORDS * SLOTS_A_WORD]
    rows: Rows  # in place of the terms, for the tactical network
    size: U8  # 0 if the action ended the game
    side: U8
    chance: F32  # of winning, by the network
    best_chance: F32  # after the action that the network thought best
    target: F32


_SAMPLE_SIZE = size_of(Sample)


@Entry
def play(plan: Plan, slot: Slot, episodes: Episodes, learner: Learner) -> None:
    table, survey = at(State, slot.table), scratch(Survey)
    for game in range(episodes.games):
        begin(plan, slot, episodes.first + game)
        first_sample = episodes.count
        while not table.core.over:
            if episodes.count == episodes.room:
                episodes.count = first_sample
                return
            call(plan.look, table, table.core.decider, slot.seen)
            if has(learners_in(episodes, game), table.core.decider):
                _take_action(plan, slot, learner, survey, _sample_at(episodes, episodes.count))
                episodes.count += 1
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
    stream = slot.streams[side]
    if learner.is_imitating:
        nodes.begin(model, view, survey.nodes[0])
        reset(model, side, survey.accumulator)
    else:
        survey.noise = learner.noise * (_BLUNDER if uniform(stream) < learner.blunders else 1.0)
        survey.stream.key = next_word(stream)
        call(model.survey, view, model, survey)
    part, is_done = 0, False
    while not is_done:
        if learner.is_imitating:
            action = _teach(plan, slot, side)
        else:
            action = part_of(survey.chosen, part, survey.nodes[part].table)
        apply(plan, slot, action)
        is_done = extend(model, survey.nodes[part], action, survey.nodes[part + 1])
        part += 1
    sample.side = side
    sample.chance = _chance(appraise(model, survey.nodes[part], side, survey.accumulator))
    sample.best_chance = sample.chance if learner.is_imitating else _chance(survey.best)
    if model.is_tactical:
        sample.rows = at(Rows, address_of(survey.nodes[part].features))
        sample.size = not survey.nodes[part].table.core.over
    else:
        _write_terms(survey.nodes[part], sample)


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
        if sample.side == side:
            sample.target = max(0.0, min(later, 1.0))
            later = sample.best_chance + learner.td_lambda * (later - sample.chance)
        elif learner.model.is_tactical:
            later -= sample.best_chance - sample.chance
