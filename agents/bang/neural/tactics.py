"""What only the tactical networks read: who could kill whom, and a designer's rows."""

from typing import Annotated

from bangsim.actions import Action
from bangsim.content.ability_types import Deed, Sort
from bangsim.content.cards import DODGES, FARTHER, Card, CardRow, Effect
from bangsim.content.catalog import BUILT_IN_ROWS
from bangsim.content.characters import Role
from bangsim.content.event_cards import EVENT_CARDS
from bangsim.rows import (
    event_rows,
    kept_rows,
    novel_rows,
    row_at,
    row_of,
    row_of_title,
    then_of,
    title_of,
)
from bangsim.rules.asking import card_behind
from bangsim.rules.distance import distance, gun_range, range_of
from bangsim.rules.prices import usable_rows
from bangsim.rules.zones import laid_row
from bangsim.state import State, Step
from simcore.native import F64, NOBODY, Array, Record, bits, has, members, rarely, rule, scratch
from simcore.state import MAX_SEATS
from tablesim.agents.bang.neural import decisions, turns  # noqa: F401 - their inputs come first
from tablesim.agents.bang.neural.arsenal import (
    EQUIPPING,
    HURTING,
    STRIPPING,
    Arsenal,
    Defence,
    add_card,
    arm,
    damage_at,
    equip,
    kill_chance,
    size_up,
    take_stock,
)
from tablesim.agents.bang.neural.decisions import USES, Use, describe_gain, taking_use
from tablesim.agents.bang.neural.features import CHOICE, SEAT, TABLE, softened
from tablesim.agents.bang.neural.network import Choice
from tablesim.agents.bang.neural.row_inputs import describe_rows, row_inputs
from tablesim.agents.bang.script.beliefs import Beliefs
from tablesim.agents.bang.script.prices import wants_a_row
from tablesim.agents.bang.script.stakes import deed_value, row_value, then_value
from tablesim.agents.bang.script.weights import ScriptWeights
from tablesim.agents.neural.inputs import labels, mark, mark_in, measure, measure_in
from tablesim.agents.neural.layers import Terms

PLAIN_INPUTS = {"table": [*TABLE.names], "seat": [*SEAT.names], "choice": [*CHOICE.names]}
"""By layer: those of the plain networks, which the inputs below follow."""

_PRESSURE = TABLE.add("pressure", ("now", "added by equipping"))
_EVENT_ROWS = row_inputs(TABLE)
_KILL = SEAT.add("decider's chance to kill", ("now", "equipped"))
_OVERKILL = SEAT.add("decider's damage less life, plus 3", 5)
_MOVERS_KILL = SEAT.add("mover's chance to kill", labels(Role), labels(Role))
_KILLS_COLONY = SEAT.add("chance to kill the Colony", labels(Role))
_DAMAGES_COLONY = SEAT.add("damage to the Colony", labels(Role), 4)
_HELD_THEN = SEAT.add("cards that are followed by", labels(Deed))
_SEAT_ROWS = row_inputs(SEAT)
_ADDED_PRESSURE = CHOICE.add("pressure added", labels(Use))
_TARGETS_KILL = CHOICE.add("target", ("chance to kill", "times enmity"))
_RANGE = CHOICE.add("range added", labels(Use), 3)
_DISARMS = CHOICE.add("owner loses the range of", ("the decider", "the Colony"))
_ROW_STEP = CHOICE.add("about a row", ("aim", "which row"), ("take", "pass"))
_ROW_WANTED = CHOICE.add("script would use a row", ("for cards", "otherwise"))
_THEN_GAIN = CHOICE.add("script's gain from what follows", labels(Use))
_CHOICE_ROWS = row_inputs(CHOICE)

_A_BLOW = 0.15  # against a kill
_MOST_BLOWS = 4


class Prospects(Record):
    """The decider's, in this turn or his next."""

    bare: Arsenal
    equipped: Arsenal
    imagined: Arsenal  # room
    defences: Annotated[Array[Defence], MAX_SEATS]
    bare_pressure: F64
    pressure: F64


@rule
def weigh_prospects(view: State, beliefs: Beliefs, prospects: Prospects) -> None:
    me = view.core.decider
    take_stock(view, me, NOBODY, prospects.bare)
    prospects.equipped = prospects.bare
    equip(view, me, NOBODY, prospects.equipped)
    for seat in bits(view.living & ~(1 << me)):
        size_up(view, me, seat, prospects.defences[seat])
    prospects.bare_pressure = _pressure(view, beliefs, prospects, prospects.bare)
    prospects.pressure = _pressure(view, beliefs, prospects, prospects.equipped)


@rule
def _pressure(view: State, beliefs: Beliefs, prospects: Prospects, arsenal: Arsenal) -> float:
    """What an arsenal could do to the enemy to whom it would do most."""
    most = 0.0
    for seat in bits(view.living & ~(1 << view.core.decider)):
        defence = prospects.defences[seat]
        blows = min(damage_at(arsenal, defence.distance), _MOST_BLOWS)
        most = max(most, beliefs.enmity[seat] * (kill_chance(arsenal, defence) + _A_BLOW * blows))
    return softened(most)


@rule
def describe_prospects(prospects: Prospects, terms: Terms) -> None:
    measure(terms, _PRESSURE, 0, prospects.bare_pressure)
    measure(terms, _PRESSURE, 1, prospects.pressure - prospects.bare_pressure)


@rule
def describe_as_target(prospects: Prospects, seat: int, terms: Terms) -> None:
    defence = prospects.defences[seat]
    damage = damage_at(prospects.equipped, defence.distance)
    if damage:
        mark(terms, _OVERKILL, damage - defence.life + 3)
        measure(terms, _KILL, 0, kill_chance(prospects.bare, defence))
        measure(terms, _KILL, 1, kill_chance(prospects.equipped, defence))


@rule
def describe_threats(table: State, seat: int, movers: Arsenal, terms: Terms) -> None:
    """On a whole table: the mover's to this player, and this player's to the Colony."""
    role, defence, arsenal = table.core.roles[seat], scratch(Defence), scratch(Arsenal)
    if seat != table.turn:
        size_up(table, table.turn, seat, defence)
        measure_in(
            terms, _MOVERS_KILL, table.core.roles[table.turn], role, kill_chance(movers, defence)
        )
    if role in (Role.FEDERATION, Role.CIMA):
        arm(table, seat, NOBODY, arsenal)
        size_up(table, seat, table.colony, defence)
        measure(terms, _KILLS_COLONY, role, kill_chance(arsenal, defence))
        mark_in(terms, _DAMAGES_COLONY, role, damage_at(arsenal, defence.distance))


@rule
def describe_event_rows(table: State, terms: Terms) -> None:
    if rarely(table.event >= EVENT_CARDS and table.event != NOBODY):
        describe_rows(table, event_rows(table), _EVENT_ROWS, terms)


@rule
def describe_own_rows(table: State, seat: int, terms: Terms) -> None:
    """A printed ability is read by its name, and only what a designer added is read by its rows."""
    if rarely(table.rules.num_rows):
        rows = novel_rows(table, table.seats[seat].ability) | kept_rows(table, seat)
        describe_rows(table, rows, _SEAT_ROWS, terms)
        for card in members(table.seats[seat].hand.words):
            for number in bits(then_of(table, title_of(table, card))):
                mark(terms, _HELD_THEN, row_at(table, number).deed)


@rule
def describe_tactics(
    view: State, beliefs: Beliefs, prospects: Prospects, choice: Choice, terms: Terms
) -> None:
    """How a choice changes what the decider could do to others, or they to him."""
    now = view.pending.now
    if choice.meaning < Action.SEAT:
        card = card_behind(view, choice.meaning)
        use = taking_use(view) if now.step == Step.TAKE else USES[now.step]
        added = _added_pressure(view, beliefs, prospects, card, use)
        measure(terms, _ADDED_PRESSURE, use, added)
        _describe_gun(view, row_of(view, card), use, terms)
    elif now.step == Step.TARGET and choice.seat != view.core.decider:
        _describe_aim(view, beliefs, prospects, choice.seat, terms)


@rule
def _added_pressure(
    view: State, beliefs: Beliefs, prospects: Prospects, card: int, use: int
) -> float:
    me, row, arsenal = view.core.decider, row_of(view, card), scratch(Arsenal)
    match use:
        case Use.PLAY if has(EQUIPPING, row.effect):
            after = _pressure_with(view, beliefs, prospects, prospects.bare, row)
            return after - prospects.bare_pressure
        case Use.GAIN:
            after = _pressure_with(view, beliefs, prospects, prospects.equipped, row)
            return after - prospects.pressure
        case Use.TAKE | Use.DESTROY:
            return _gain_from_stripping(
                view, beliefs, prospects, view.pending.now.other, row, use == Use.TAKE
            )
        case Use.LOSE if view.pending.now.step == Step.COST:
            arm(view, me, card, arsenal)
            return _pressure(view, beliefs, prospects, arsenal) - prospects.pressure
    return 0.0


@rule
def _pressure_with(
    view: State, beliefs: Beliefs, prospects: Prospects, before: Arsenal, row: CardRow
) -> float:
    prospects.imagined = before
    add_card(view, view.core.decider, row, prospects.imagined)
    return _pressure(view, beliefs, prospects, prospects.imagined)


@rule
def _gain_from_stripping(
    view: State, beliefs: Beliefs, prospects: Prospects, owner: int, row: CardRow, keeps: bool
) -> float:
    """In pressure, if he loses this card of his table."""
    defence = prospects.defences[owner]
    apart, guards, checks = defence.distance, defence.guards, defence.checks
    defence.distance -= has(FARTHER, row.model) and apart > 1
    defence.guards -= has(DODGES, row.model) and guards > 0
    defence.checks -= row.model == Card.COVER and checks > 0
    if keeps:
        after = _pressure_with(view, beliefs, prospects, prospects.equipped, row)
    else:
        after = _pressure(view, beliefs, prospects, prospects.equipped)
    defence.distance, defence.guards, defence.checks = apart, guards, checks
    return after - prospects.pressure


@rule
def _describe_gun(view: State, row: CardRow, use: int, terms: Terms) -> None:
    if row.effect != Effect.GUN:
        return
    me, owner = view.core.decider, view.pending.now.other
    mark_in(terms, _RANGE, use, row.amount - gun_range(view, me))
    if view.pending.now.step == Step.TAKE:
        for seat in bits(1 << me | 1 << view.colony):
            if 1 < distance(view, owner, seat) <= range_of(view, owner):
                mark(terms, _DISARMS, seat != me)


@rule
def _describe_aim(
    view: State, beliefs: Beliefs, prospects: Prospects, seat: int, terms: Terms
) -> None:
    effect, best = row_of_title(view, view.pending.move.title).effect, 0.0
    if has(HURTING, effect):
        chance = kill_chance(prospects.equipped, prospects.defences[seat])
        measure(terms, _TARGETS_KILL, 0, chance)
        measure(terms, _TARGETS_KILL, 1, softened(chance * beliefs.enmity[seat]))
    for kind in bits(view.seats[seat].table.kinds if has(STRIPPING, effect) else 0):
        row = laid_row(view, seat, kind)
        best = max(
            best, _gain_from_stripping(view, beliefs, prospects, seat, row, effect == Effect.TAKE)
        )
    measure(terms, _ADDED_PRESSURE, Use.AIM, best)


@rule
def describe_choices_rows(
    view: State, weights: ScriptWeights, beliefs: Beliefs, choice: Choice, terms: Terms
) -> None:
    """The rows that a choice would set off."""
    now, action = view.pending.now, choice.meaning
    if now.step in (Step.AIM, Step.WHICH_ROW):
        mark_in(terms, _ROW_STEP, now.step - Step.AIM, action == Action.PASS)
        if action != Action.PASS:
            _describe_use(view, weights, beliefs, now.extra, choice.seat, terms)
    elif action < Action.SEAT:
        title = title_of(view, card_behind(view, action))
        describe_rows(view, then_of(view, title), _CHOICE_ROWS, terms)
        measure(
            terms, _THEN_GAIN, USES[now.step], softened(then_value(view, weights, beliefs, title))
        )
    elif action == Action.ABILITY and now.step == Step.TITANS:
        describe_rows(view, novel_rows(view, now.extra), _CHOICE_ROWS, terms)
    elif action == Action.ABILITY and now.step == Step.PLAY:
        for number in bits(usable_rows(view, view.core.decider, False) >> BUILT_IN_ROWS):
            _describe_use(view, weights, beliefs, BUILT_IN_ROWS + number, NOBODY, terms)
        measure(terms, _ROW_WANTED, 0, 1.0 * wants_a_row(view, weights, True))
        measure(terms, _ROW_WANTED, 1, 1.0 * wants_a_row(view, weights, False))


@rule
def _describe_use(
    view: State, weights: ScriptWeights, beliefs: Beliefs, number: int, target: int, terms: Terms
) -> None:
    row = row_at(view, number)
    describe_rows(view, 1 << number, _CHOICE_ROWS, terms)
    if view.pending.now.step == Step.AIM:
        describe_gain(terms, Use.AIM, deed_value(view, weights, beliefs, target, row))
    elif row.sort == Sort.PAY:
        describe_gain(terms, Use.PLAY, row_value(view, weights, beliefs, row))
