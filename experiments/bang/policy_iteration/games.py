"""Games of BANG!, played by the policy. They leave samples of two kinds: decisions and turns.

At a decision, some actions are each played out on the true table, with the same luck as the
policy's favourite. The true table is one fair draw of all that the seat cannot know.
"""

import math
from typing import Annotated

from bangsim.content.characters import Outcome
from bangsim.state import State
from simcore.native import (
    F32,
    F64,
    I64,
    NOBODY,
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
    lowest,
    offset_of,
    rule,
    scratch,
    size_of,
    wipe,
)
from simcore.play.loop import Plan, Player, Slot, apply, begin
from simcore.state import MAX_SEATS, TRUNCATED, Core, Legal, is_legal
from simcore.streams import Stream, next_word, uniform
from tablesim.agents.bang.neural.model import (
    BangModel,
    advice_for,
    is_left_to_script,
    look_ahead,
    score_actions,
)
from tablesim.agents.bang.neural.network import MAX_CHOICES, Description, Verdict
from tablesim.agents.bang.neural.turns import ENDINGS, LONE_CIMA
from tablesim.agents.neural.evaluator import WIN, Evaluator, Scores, best_action, sample_action
from tablesim.agents.search.playout import Playouts, World, play_out
from tablesim.experiments.bang.policy_iteration.memo import Memo, key_of, note_for
from tablesim.experiments.training.episodes import (
    RIVAL,
    Episodes,
    ask,
    ask_fixed_player,
    learners_in,
)

_IMITATED = 0.15  # the share of the script's decisions that become samples
_MOST_WORK = 4000  # some drawn abilities make turns of hundreds of decisions
_FAR_BEHIND = 8.0  # in points of score


class Learner(Record):
    model: BangModel
    evaluator: Evaluator
    act: Address  # the evaluator's
    playouts: Playouts
    judged: F64
    trials: F64
    entropy: F64
    td_lambda: F64
    is_imitating: Bool


class Sample(Record):
    is_turn: Bool
    hidden_roles: Annotated[Array[U8], MAX_SEATS]  # of a decision; NOBODY for those that are known
    labels: Annotated[Array[F32], MAX_CHOICES]
    """By choice. For an action, its advantage, or 1 for the script's. For an ending, its chance."""
    description: Description


class _Company(Record):
    """Who plays one game's playouts. It has a copy of the learner, which knows the strangers."""

    learner: Learner
    rival: Player
    memory: Address  # a copy of the rival's, for each seat
    memory_size: I64
    memo: Memo
    work: I64  # the decisions in this game's playouts so far


class _Chances(Record):
    of: Annotated[Array[F64], ENDINGS]


_SAMPLE_SIZE = size_of(Sample)
_STATE_SIZE = offset_of(State, "log")


@Entry
def play(plan: Plan, slot: Slot, episodes: Episodes, learner: Learner) -> None:
    table, company, world = at(State, slot.table), scratch(_Company), scratch(World)
    _gather(plan, episodes, learner, company)
    for game in range(episodes.games):
        begin(plan, slot, episodes.first + game)
        company.memo.game, company.work = game, 0
        company.learner.model.strangers = ~learners_in(episodes, game)
        first_sample, last_turn = episodes.count, NOBODY
        while not table.core.over:
            if episodes.count + 2 > episodes.room:
                episodes.count = first_sample
                return
            if table.turn != last_turn:
                last_turn = table.turn
                _sample_turn(table, company.learner.model, episodes)
            apply(plan, slot, _decide(plan, slot, episodes, company, world))
        _set_targets(table.core, episodes, first_sample, learner.td_lambda)


@rule
def _gather(plan: Plan, episodes: Episodes, learner: Learner, company: _Company) -> None:
    company.learner, company.rival = learner, plan.players[RIVAL]
    company.memory, company.memory_size = episodes.spare_memory, plan.memory_size
    own = company.learner
    own.evaluator.model = address_of(own.model)
    own.playouts.parameters = own.playouts.model = address_of(company)


@Entry
def act_in_playout(
    view: State, legal: Legal, company: _Company, memory: int, stream: Stream
) -> int:
    learner, seat = company.learner, view.core.decider
    if has(learner.model.strangers, seat):
        own_memory = company.memory + seat * company.memory_size
        return ask(company.rival, address_of(view), own_memory, stream)
    if legal.size == 1:
        return legal.first
    company.work += 1
    key = key_of(company.memo, view, seat)
    note = note_for(company.memo, key)
    if note.key != key or not (learner.model.is_tactical and is_legal(legal, note.answer)):
        note.key, note.answer = key, call(learner.act, view, legal, learner.evaluator, 0, stream)
    return note.answer


@Entry
def value_in_playout(table: State, seat: int, company: _Company) -> int:
    learner, key = company.learner, key_of(company.memo, table, MAX_SEATS + seat)
    note = note_for(company.memo, key)
    if note.key != key or not learner.model.is_tactical:
        note.key, note.answer = key, call(learner.evaluator.value, table, seat, learner.model)
    return note.answer


@rule
def _sample_at(episodes: Episodes, index: int) -> Sample:
    return at(Sample, episodes.samples + index * _SAMPLE_SIZE)


@rule
def _decide(plan: Plan, slot: Slot, episodes: Episodes, company: _Company, world: World) -> int:
    table, view, learner = at(State, slot.table), at(State, slot.seen), company.learner
    seat, legal = table.core.decider, table.core.legal
    if legal.size == 1:
        return legal.first
    call(plan.look, table, seat, view)
    if has(learner.model.strangers, seat):
        return ask_fixed_player(plan, slot, RIVAL)
    stream, sample, scores = (
        slot.streams[seat],
        _sample_at(episodes, episodes.count),
        scratch(Scores),
    )
    if is_left_to_script(view, learner.model) or (
        learner.is_imitating and uniform(stream) > _IMITATED
    ):
        return advice_for(view, learner.model)
    score_actions(view, learner.model, sample.description, scores)
    if sample.description.num_choices == 0:
        return best_action(scores, legal)
    sample.is_turn = False
    for other in range(MAX_SEATS):
        is_hidden = other < table.core.seats and view.core.roles[other] == NOBODY
        sample.hidden_roles[other] = table.core.roles[other] if is_hidden else NOBODY
    if learner.is_imitating:
        episodes.count += 1
        return _label_advice(advice_for(view, learner.model), sample)
    if not learner.model.is_tactical or _is_judged(company, stream):
        episodes.count += _label_advantages(slot, company, world, scores, sample)
    look_ahead(view, learner.model, scores)
    return sample_action(scores, legal, 1.0, stream)


@rule
def _is_judged(company: _Company, stream: Stream) -> bool:
    return company.work < _MOST_WORK and uniform(stream) < company.learner.judged


@rule
def _label_advice(advice: int, sample: Sample) -> int:
    for index in range(sample.description.num_choices):
        sample.labels[index] = sample.description.choices[index].meaning == advice
    return advice


@rule
def _label_advantages(
    slot: Slot, company: _Company, world: World, scores: Scores, sample: Sample
) -> bool:
    """Each action's lead over the favourite, entropy bonus included. Returns whether any was tried.

    An unlikely action is seldom tried, and then counts the more, so the gradient stays unbiased.
    """
    core, learner, description = at(Core, slot.table), company.learner, sample.description
    stream, favourite = slot.streams[core.decider], best_action(scores, core.legal)
    total, par = 0.0, -1.0
    for index in range(description.num_choices):
        total += _odds(
            learner, scores.of[description.choices[index].meaning] - scores.of[favourite]
        )
    for index in range(description.num_choices):
        action = description.choices[index].meaning
        lead = scores.of[action] - scores.of[favourite]
        chance = min(1.0, learner.trials * _odds(learner, lead) / total)
        sample.labels[index] = 0
        if action != favourite and uniform(stream) < chance:
            if par < 0:
                world.key = next_word(stream)
                copy_bytes(address_of(world.start), slot.table, _STATE_SIZE)
                par = _worth(slot, company, world, favourite)
            gain = _worth(slot, company, world, action) - par
            sample.labels[index] = (gain - _expected_gain(learner, lead)) / chance
    return par >= 0


@rule
def _odds(learner: Learner, lead: float) -> float:
    """Against the favourite, for an action whose score leads by so much; that is 0 or less.

    The plain network has the softmax's, by which an action that it wrongly scorns is almost never
    tried again. The tactical one's have a heavy tail.
    """
    return 1 / (1 + lead * lead) if learner.model.is_tactical else math.exp(lead)


@rule
def _expected_gain(learner: Learner, lead: float) -> float:
    """At which the lead is at rest. It grows faster far behind, so blunders need no ranking."""
    stretch = 1 + (lead / _FAR_BEHIND) ** 2 if learner.model.is_tactical else 1.0
    return learner.entropy * lead * stretch


@rule
def _worth(slot: Slot, company: _Company, world: World, action: int) -> float:
    copy_bytes(company.memory, slot.memory, MAX_SEATS * company.memory_size)
    return play_out(company.learner.playouts, world, action) / WIN


@rule
def _sample_turn(table: State, model: BangModel, episodes: Episodes) -> None:
    """For now its labels are the value network's own chances."""
    sample, verdict, total = _sample_at(episodes, episodes.count), scratch(Verdict), 0.0
    episodes.count += 1
    sample.is_turn = True
    call(model.describe_turn, table, model.strangers, model.is_tactical, sample.description)
    call(model.score_choices, model.value, sample.description, verdict)
    for index in range(sample.description.num_choices):
        sample.labels[index] = math.exp(verdict.scores[index] - verdict.scores[0])
        total += sample.labels[index]
    for index in range(sample.description.num_choices):
        sample.labels[index] /= total


@rule
def _set_targets(core: Core, episodes: Episodes, first: int, td_lambda: float) -> None:
    """The λ-return from turn to turn. A game that was cut off teaches nothing."""
    if core.outcome == TRUNCATED:
        episodes.count = first
        return
    later, earlier = scratch(_Chances), scratch(_Chances)
    later.of[LONE_CIMA + lowest(core.winners) if core.outcome == Outcome.CIMA else core.outcome] = 1
    for place in range(episodes.count - 1, first - 1, -1):
        sample = _sample_at(episodes, place)
        if sample.is_turn:
            wipe(earlier)
            for index in range(sample.description.num_choices):
                ending, estimate = sample.description.choices[index].meaning, sample.labels[index]
                sample.labels[index] = later.of[ending]
                earlier.of[ending] = estimate + td_lambda * (later.of[ending] - estimate)
            later.of = earlier.of
