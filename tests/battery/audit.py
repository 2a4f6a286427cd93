"""Plays random games in compiled code, and checks a game's invariants after every decision."""

import importlib
from collections import Counter
from typing import Annotated

from simcore.native import I64, Array, Entry, Record, Word, at, call, copy_bytes, members, rule
from simcore.play.lineup import Lineup, Slots, make_plan
from simcore.play.loop import Plan, Slot, apply, begin
from simcore.state import TRUNCATED, Core, random_action
from simcore.streams import Stream, below

SUBJECTS = 128


class Audit(Record):
    check: I64  # the address of (table): raises if an invariant is broken
    watch: I64  # of (table, audit, action): sees each action coming, and NOBODY at the end
    step: I64
    twin: I64  # a spare table for `watch`
    subject: I64  # what `watch` has taken out of the twin, or -1
    branching: I64  # every legal action is tried at one decision in so many
    decisions: I64
    truncated: I64
    stream: Stream
    effects: Annotated[Array[I64], SUBJECTS]


@rule
def _try_every_action(plan: Plan, slot: Slot, audit: Audit) -> None:
    for action in members(at(Core, slot.table).legal.words):
        copy_bytes(slot.seen, slot.table, plan.state_size)
        at(Word, slot.seen + plan.state_size).value = 0
        call(plan.step, slot.seen, action)
        call(audit.check, slot.seen)


@Entry
def _play(plan: Plan, slot: Slot, audit: Audit, games: int) -> None:
    core = at(Core, slot.table)
    for number in range(games):
        begin(plan, slot, number)
        call(audit.check, slot.table)
        audit.subject = -1
        while not core.over:
            if below(audit.stream, audit.branching) == 0:
                _try_every_action(plan, slot, audit)
            action = random_action(core.legal, slot.streams[core.decider])
            call(audit.watch, slot.table, audit, action)
            apply(plan, slot, action)
            call(audit.check, slot.table)
        call(audit.watch, slot.table, audit, 255)
        audit.decisions += core.decisions
        audit.truncated += core.outcome == TRUNCATED


def auditor(game):
    return importlib.import_module(f"tests.battery.audit_{game.id}")


def audit(setup, seed, games, branching=1):
    """Counts of games, decisions and truncations, and of each thing that took effect."""
    game, rules = setup.game, auditor(setup.game)
    plan = make_plan(setup, Lineup([], [0] * len(game.roles)), seed)
    slots = Slots(game, plan, 2, logs=True)
    twin = int(slots.records["table"][1])
    record = Audit(rules.check.address, rules.watch.address, plan.step, twin, branching=branching)
    try:
        _play(plan, slots.address, record, games)
    except Exception as error:
        error.add_note(f"seed {seed}, game {slots.records['number'][0]}, {setup.options!r}")
        raise
    effects = dict(zip(rules.subjects(setup), record.effects, strict=False))
    return Counter(effects, games=games, decisions=record.decisions, truncated=record.truncated)
