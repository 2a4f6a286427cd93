"""What a player's known cards could do to another in one turn, by counting and not by playing.

The count ignores what cards cost and in which order they go, so it errs on the high side.
"""

from typing import Annotated

from bangsim.content.ability_types import MAX_USES, Deed, Means, Moment, Number, Sort
from bangsim.content.card_types import HURTS
from bangsim.content.cards import CARDS, DODGES, GREEN, Aim, Border, Card, CardRow, Effect
from bangsim.rows import added_rows, change_of, row_at, row_of, then_of, title_of
from bangsim.rules.attack import cover_checks, dodge_kinds, table_defences
from bangsim.rules.distance import distance, range_of
from bangsim.rules.duel import bang_kinds
from bangsim.rules.effects import damage_of
from bangsim.rules.prices import kinds_for
from bangsim.rules.targets import bang_limit
from bangsim.rules.zones import has_laid, laid_card
from bangsim.state import State
from simcore.native import (
    I64,
    Array,
    Bool,
    Record,
    bits,
    count,
    has,
    mask_of,
    members,
    rarely,
    rule,
)
from simcore.state import MAX_SEATS
from tablesim.agents.bang.script.odds import seen_in_hand, unseen_in_hand

HURTING = mask_of(HURTS)
STRIPPING = mask_of([Effect.TAKE, Effect.DESTROY, Effect.MINE])
EQUIPPING = mask_of([Effect.GUN, Effect.NEARER, Effect.POINT_BLANK])
"""Sets of effects."""
_STOPS = 0.25  # about the chance that an unseen card, or a check, stops a blow
_ON_ATTACKING = mask_of([Moment.HITS, Moment.IS_DODGED, Moment.KILLS])


class Arsenal(Record):
    blows: Annotated[Array[I64], len(Aim)]  # the damage of all but the bangs, by how it is aimed
    demands: I64  # that part of it which no dodge stops
    bangs: I64
    bangs_allowed: I64
    bang_damage: I64
    strips: I64  # the cards that he can take or destroy
    range: I64
    nearer: I64
    point_blank: Bool


class Defence(Record):
    """A player as another's target."""

    distance: I64
    life: I64
    guards: I64  # known cards that stop a blow
    unseen: I64
    checks: I64


@rule
def take_stock(table: State, seat: int, but: int, arsenal: Arsenal) -> None:
    """Of all his cards `but` one, as in his turn. The equipment in his hand is left to `equip`."""
    player, has_turn = table.seats[seat], table.turn == seat
    arsenal.bangs_allowed = max(0, bang_limit(table, seat) - has_turn * table.bangs)
    arsenal.range = range_of(table, seat)
    arsenal.point_blank = has_laid(table, seat, Card.POINT_BLANK)
    for card in members(player.hand.words):
        row = row_of(table, card)
        if card != but and not has(EQUIPPING, row.effect):
            add_card(table, seat, row, arsenal)
    for kind in bits(player.table.kinds & (player.ready if has_turn else GREEN)):
        _add_effect(table, seat, row_of(table, laid_card(table, seat, kind)), arsenal)
    if rarely(table.rules.num_rows):
        by_rows = _damage_by_rows(table, seat)
        arsenal.blows[Aim.ANYBODY] += by_rows
        arsenal.demands += by_rows


@rule
def equip(table: State, seat: int, but: int, arsenal: Arsenal) -> None:
    """With the equipment in his hand, `but` one card."""
    for card in members(table.seats[seat].hand.words):
        if card != but and has(EQUIPPING, row_of(table, card).effect):
            add_card(table, seat, row_of(table, card), arsenal)


@rule
def arm(table: State, seat: int, but: int, arsenal: Arsenal) -> None:
    take_stock(table, seat, but, arsenal)
    equip(table, seat, but, arsenal)


@rule
def add_card(table: State, seat: int, row: CardRow, arsenal: Arsenal) -> None:
    """One more in his hand. A green one does nothing in the turn in which it is laid."""
    is_useful = has(HURTING | STRIPPING | EQUIPPING, row.effect) and row.border != Border.GREEN
    if is_useful:
        _add_effect(table, seat, row, arsenal)
    elif has(bang_kinds(table, seat), row.model):
        _add_effect(table, seat, CARDS[Card.BANG], arsenal)


@rule
def _add_effect(table: State, seat: int, row: CardRow, arsenal: Arsenal) -> None:
    if row.model == Card.BANG:
        arsenal.bangs += 1
        arsenal.range = MAX_SEATS if row.aim == Aim.ANYBODY else arsenal.range
        arsenal.bang_damage = max(arsenal.bang_damage, damage_of(table, seat, row))
    elif has(HURTING, row.effect):
        arsenal.blows[row.aim] += row.damage
        arsenal.demands += row.damage * (row.effect in (Effect.DUEL, Effect.APPROACH))
    elif row.effect == Effect.GUN:
        arsenal.range = max(arsenal.range, row.amount + change_of(table, seat, Number.RANGE))
    arsenal.strips += has(STRIPPING, row.effect)
    arsenal.nearer += row.effect == Effect.NEARER and not has_laid(table, seat, row.model)
    arsenal.point_blank |= row.effect == Effect.POINT_BLANK


@rule
def _uses_left(table: State, seat: int, number: int) -> int:
    """Of a price or a stand-in."""
    player, row = table.seats[seat], row_at(table, number)
    means = seen_in_hand(table, seat, kinds_for(row)) if row.key < Means.LIFE else player.life - 1
    uses = MAX_USES if row.key == Means.NOTHING else means // max(row.cost, 1)
    return min(uses, (row.times or MAX_USES) - (table.turn == seat) * table.uses[number])


@rule
def _damage_by_rows(table: State, seat: int) -> int:
    hand, damage = table.seats[seat].hand, 0
    for number in bits(added_rows(table, seat)):
        row = row_at(table, number)
        if row.sort == Sort.USE:
            is_other = row.deed != Card.BANG and has(HURTING, CARDS[row.deed].effect)
            damage += is_other * _uses_left(table, seat, number)
        elif row.sort == Sort.PAY and row.deed == Deed.DAMAGE:
            damage += row.amount * _uses_left(table, seat, number)
        elif row.sort == Sort.WHEN and row.deed == Deed.DAMAGE and has(_ON_ATTACKING, row.key):
            damage += row.amount * min(hand.size, 2)
    for card in members(hand.words):
        for number in bits(then_of(table, title_of(table, card))):
            damage += (row_at(table, number).deed == Deed.DAMAGE) * row_at(table, number).amount
    return damage


@rule
def damage_at(arsenal: Arsenal, apart: int) -> int:
    """To a player at that distance, if he stops nothing."""
    apart, blows = apart - arsenal.nearer, arsenal.blows
    damage = blows[Aim.NONE] + blows[Aim.ANYBODY] + (apart <= 1) * blows[Aim.ADJACENT]
    if apart <= arsenal.range:
        is_unlimited = arsenal.point_blank and apart <= 1
        bangs = arsenal.bangs if is_unlimited else min(arsenal.bangs, arsenal.bangs_allowed)
        damage += blows[Aim.IN_RANGE] + bangs * arsenal.bang_damage
    return damage


@rule
def size_up(table: State, attacker: int, seat: int, defence: Defence) -> None:
    player = table.seats[seat]
    defence.distance, defence.life = distance(table, attacker, seat), player.life
    defence.guards = seen_in_hand(table, seat, dodge_kinds(table, seat) | 1 << Card.REPAIR)
    if player.table.kinds & DODGES:
        defence.guards += count(table_defences(table, seat, attacker, DODGES))
    defence.unseen = unseen_in_hand(table, seat)
    defence.checks = cover_checks(table, seat, attacker)


@rule
def kill_chance(arsenal: Arsenal, defence: Defence) -> float:
    """Roughly. It is 0 or 1 where nothing is left to luck."""
    damage = damage_at(arsenal, defence.distance)
    if damage < defence.life:
        return 0.0
    unknowns = defence.unseen + damage * defence.checks
    stopped = max(0.0, defence.guards + _STOPS * unknowns - arsenal.strips)
    lead = damage - defence.life + 0.5 - stopped
    return max(0.0, min(0.5 + lead / (1 + _STOPS * unknowns), 1.0))
