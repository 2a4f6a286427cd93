"""Putting together what the policy reads of a decision, and the value network of a turn."""

from bangsim.state import State, Step
from simcore.native import (
    NOBODY,
    Bool,
    Entry,
    Record,
    bits,
    has,
    mask_of,
    members,
    rarely,
    rule,
    scratch,
)
from simcore.state import Legal
from tablesim.agents.bang.neural import decisions, tactics, turns
from tablesim.agents.bang.neural.arsenal import Arsenal, arm
from tablesim.agents.bang.neural.decisions import Known
from tablesim.agents.bang.neural.features import Sides, describe_table, take_known_sides
from tablesim.agents.bang.neural.network import Description, add_choice, close_bag, open_bag
from tablesim.agents.bang.neural.tactics import Prospects
from tablesim.agents.bang.script.beliefs import Beliefs, form_beliefs
from tablesim.agents.bang.script.weights import ScriptWeights

_ARMING = mask_of([Step.PLAY, Step.COST, Step.TARGET, Step.TAKE, Step.SHARE, Step.KEEP, Step.DRAW])
"""The steps at which it matters what the decider could do to others."""


class _Reading(Record):
    beliefs: Beliefs
    known: Known
    prospects: Prospects
    is_tactical: Bool
    has_prospects: Bool


@Entry
def describe_decision(
    view: State,
    weights: ScriptWeights,
    actions: Legal,
    advice: int,
    is_tactical: int,
    out: Description,
) -> None:
    """`advice` is the script's action."""
    reading, terms = scratch(_Reading), out.terms
    out.num_choices = terms.size = 0
    reading.is_tactical = is_tactical != 0
    reading.has_prospects = reading.is_tactical and has(_ARMING, view.pending.now.step)
    form_beliefs(view, weights, reading.beliefs)
    if reading.has_prospects:
        tactics.weigh_prospects(view, reading.beliefs, reading.prospects)
    _describe_seats(view, weights, reading, out)
    open_bag(out, out.table)
    describe_table(view, terms)
    decisions.describe_decider(view, reading.known.own, terms)
    if is_tactical:
        tactics.describe_prospects(reading.prospects, terms)
        tactics.describe_event_rows(view, terms)
    close_bag(out, out.table)
    for action in members(actions.words):
        choice = add_choice(out, action, decisions.concerned(view))
        decisions.describe_action(view, weights, reading.beliefs, choice, advice, terms)
        if reading.has_prospects:
            tactics.describe_tactics(view, reading.beliefs, reading.prospects, choice, terms)
        if rarely(view.rules.num_rows) and is_tactical:
            tactics.describe_choices_rows(view, weights, reading.beliefs, choice, terms)
        close_bag(out, choice.bag)


@rule
def _describe_seats(
    view: State, weights: ScriptWeights, reading: _Reading, out: Description
) -> None:
    beliefs, sides = reading.beliefs, reading.known.sides
    take_known_sides(view, sides)
    for seat in bits(view.living):
        sides.federation[seat], sides.loyal[seat] = beliefs.federation[seat], beliefs.zeon[seat]
    out.described = view.alive
    for seat in bits(view.alive):
        entry = out.seats[seat]
        open_bag(out, entry.bag)
        entry.pool = decisions.describe_seat(view, weights, beliefs, seat, reading.known, out.terms)
        if reading.has_prospects and seat != view.core.decider:
            tactics.describe_as_target(reading.prospects, seat, out.terms)
        if reading.is_tactical:
            tactics.describe_own_rows(view, seat, out.terms)
        close_bag(out, entry.bag)


@Entry
def describe_turn(table: State, strangers: int, is_tactical: int, out: Description) -> None:
    """`strangers` are the seats that this agent does not play."""
    sides, movers, terms = scratch(Sides), scratch(Arsenal), out.terms
    out.num_choices = terms.size = 0
    turns.add_endings(table, out)
    open_bag(out, out.table)
    describe_table(table, terms)
    turns.describe_mover(table, terms)
    if is_tactical:
        tactics.describe_event_rows(table, terms)
        arm(table, table.turn, NOBODY, movers)
    close_bag(out, out.table)
    take_known_sides(table, sides)
    out.described = table.living
    for seat in bits(table.living):
        entry = out.seats[seat]
        open_bag(out, entry.bag)
        entry.pool = turns.describe_unmasked(table, seat, sides, strangers, terms)
        if is_tactical:
            tactics.describe_threats(table, seat, movers, terms)
            tactics.describe_own_rows(table, seat, terms)
        close_bag(out, entry.bag)
