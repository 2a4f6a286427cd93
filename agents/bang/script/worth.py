"""What a card is worth to a player, whoever his enemies are."""

from bangsim.content.ability_types import UNLIMITED, Deed, Means, Number, Target
from bangsim.content.cards import BLUE, CARDS, FARTHER, GUNS, KINDS, NEARER, Card, CardRow, Effect
from bangsim.content.characters import Role
from bangsim.rows import change_of, row_at, row_of_title, then_of, title_of
from bangsim.rules.damage import healing_of
from bangsim.rules.distance import distance, gun_range, range_of
from bangsim.rules.equipment import gun_slot
from bangsim.rules.zones import copies_in, has_laid, laid_card, number_of
from bangsim.state import State, Zone
from simcore.native import bits, has, lowest, mask_of, rarely, rule
from tablesim.agents.bang.script.choices import WORST
from tablesim.agents.bang.script.odds import blast_chance
from tablesim.agents.bang.script.weights import ScriptWeights

_PRINTED_EFFECTS = mask_of(CARDS[kind].effect for kind in range(KINDS))


@rule
def known_effect(row: CardRow) -> int:
    """The script takes an effect that no printed card has for that of the card's model."""
    return row.effect if has(_PRINTED_EFFECTS, row.effect) else CARDS[row.model].effect


@rule
def row_worth(weights: ScriptWeights, row: CardRow) -> float:
    match known_effect(row):
        case Effect.ATTACK:
            return row.damage * (
                weights.worth_bang if row.model == Card.BANG else weights.worth_attack
            )
        case Effect.DODGE:
            return weights.worth_dodge + row.amount * weights.worth_draw
        case Effect.HEAL:
            return weights.worth_heal * row.amount
        case Effect.TAKE:
            return weights.worth_take
        case Effect.DESTROY:
            return weights.worth_destroy
        case Effect.DUEL:
            return weights.worth_duel
        case Effect.SALVO | Effect.APPROACH | Effect.MINE:
            return weights.worth_sweep * row.damage
        case Effect.DRAW:
            return weights.worth_draw * row.amount
        case Effect.SHARE:
            return weights.worth_share
        case Effect.JAIL:
            return weights.worth_jail
        case Effect.GUN:
            return weights.worth_gun + weights.worth_range * (row.amount - 2)
        case Effect.COVER:
            return weights.worth_cover
        case Effect.FARTHER:
            return weights.worth_farther
        case Effect.NEARER:
            return weights.worth_nearer
        case Effect.POINT_BLANK:
            return weights.worth_point_blank
        case Effect.NUKE:
            return weights.worth_junk
    return weights.worth_minor


@rule
def _then_worth(game: State, weights: ScriptWeights, title: int) -> float:
    """Roughly: a card for each card or life, unless the row hurts its user."""
    worth = 0.0
    for number in bits(then_of(game, title)):
        row = row_at(game, number)
        hurts_him = row.deed == Deed.DAMAGE and row.target == Target.SELF
        worth += weights.worth_draw * row.amount * (-1 if hurts_him else 1)
    return worth


@rule
def net_worth(game: State, weights: ScriptWeights, title: int) -> float:
    row = row_of_title(game, title)
    return (
        row_worth(weights, row) - weights.own_card * row.costs + _then_worth(game, weights, title)
    )


@rule
def title_in(game: State, weights: ScriptWeights, zone: Zone, kind: int, sign: float) -> int:
    """Of the copies of a kind in a zone, the best one's; with a negative sign, the worst one's."""
    best, best_value = kind, WORST
    if game.rules.num_later_cards:
        for copy in bits(copies_in(game, zone, kind)):
            card = game.first[kind] + copy
            value = sign * net_worth(game, weights, title_of(game, card))
            if value > best_value:
                best, best_value = title_of(game, card), value
    return best


@rule
def laid_title(game: State, seat: int, kind: int) -> int:
    """The kind itself, if he has none on his table."""
    if game.rules.num_later_cards and has_laid(game, seat, kind):
        return title_of(game, laid_card(game, seat, kind))
    return kind


@rule
def _has_no_limit(game: State, seat: int) -> bool:
    return change_of(game, seat, Number.BANGS) == UNLIMITED


@rule
def gain_from_laying(game: State, weights: ScriptWeights, seat: int, row: CardRow) -> float:
    """In place of a gun, only the range counts."""
    player, kind = game.seats[seat], row.model
    needless = kind == Card.POINT_BLANK and _has_no_limit(game, seat)
    if needless or has_laid(game, seat, kind):
        return 0.0
    if has(gun_slot(game), kind) and player.table.kinds & gun_slot(game):
        return weights.worth_range * (max(row.amount, 1) - gun_range(game, seat))
    return row_worth(weights, row)


@rule
def _brings_colony_in_range(game: State, seat: int, row: CardRow) -> bool:
    if game.core.roles[seat] != Role.FEDERATION or not has(GUNS | NEARER, row.model):
        return False
    reach = range_of(game, seat)
    new_reach = row.amount if has(GUNS, row.model) else reach + 1
    return reach < distance(game, seat, game.colony) <= new_reach


@rule
def _decides_reach_of_colony(game: State, seat: int, row: CardRow) -> bool:
    """Whether a table card lets its owner reach the Colony, or keeps the decider from it."""
    if seat == game.colony:
        me = game.core.decider
        return has(FARTHER, row.model) and distance(game, me, seat) == range_of(game, me) + 1
    return has(GUNS, row.model) and 1 < distance(game, seat, game.colony) <= row.amount


@rule
def hand_worth(game: State, weights: ScriptWeights, seat: int, title: int, others: int) -> float:
    """To a player who holds `others` more of the kind."""
    player, row = game.seats[seat], row_of_title(game, title)
    kind = row.model
    if has(BLUE, kind) and kind != Card.JAIL:
        gain = 0.0 if others else gain_from_laying(game, weights, seat, row)
        gain += weights.worth_reaching_colony * _brings_colony_in_range(game, seat, row)
        return max(gain, weights.worth_junk)
    worth = row_worth(weights, row)
    dodges = row.effect == Effect.DODGE or (
        kind == Card.BANG and has(player.powers.as_missed, Means.BANG)
    )
    if dodges or row.effect == Effect.HEAL:
        worth += weights.worth_in_danger / max(player.life, 1)
    if row.effect == Effect.HEAL:
        worth *= healing_of(game, seat, title) / row.amount
    if others and (dodges or (kind == Card.BANG and not _has_no_limit(game, seat))):
        worth *= weights.worth_of_spare
    if rarely(title >= KINDS):
        worth += _then_worth(game, weights, title)
    return worth * weights.worth_of_spare if row.costs else worth


@rule
def held_worth(game: State, weights: ScriptWeights, kind: int) -> float:
    """Of the card of a kind that the decider would part with first."""
    seat = game.core.decider
    hand = game.seats[seat].hand
    title = title_in(game, weights, hand, kind, -1.0)
    return hand_worth(game, weights, seat, title, number_of(game, hand, kind) - 1)


@rule
def new_worth(game: State, weights: ScriptWeights, seat: int, title: int) -> float:
    """Of a card that a player might get."""
    holds_one = has(game.seats[seat].hand.kinds, row_of_title(game, title).model)
    return hand_worth(game, weights, seat, title, int(holds_one))


@rule
def laid_worth(game: State, weights: ScriptWeights, seat: int, kind: int) -> float:
    """Of a card on his table. A jail or a nuke is a burden."""
    if kind == Card.JAIL:
        return -weights.lost_turn
    if kind == Card.NUKE:
        return (
            -blast_chance(game, seat) * game.rules.nuke_damage * (weights.life + weights.low_life)
        )
    row = row_of_title(game, laid_title(game, seat, kind))
    decisive = _decides_reach_of_colony(game, seat, row)
    return row_worth(weights, row) + weights.worth_reaching_colony * decisive


@rule
def cheapest_held(game: State, weights: ScriptWeights, kinds: int) -> int:
    """Of some kinds in the decider's hand, at least one."""
    best, best_value = lowest(kinds), WORST
    if kinds & (kinds - 1):
        for kind in bits(kinds):
            value = -held_worth(game, weights, kind)
            if value > best_value:
                best, best_value = kind, value
    return best


@rule
def least_worth(game: State, weights: ScriptWeights, kinds: int) -> float:
    return held_worth(game, weights, cheapest_held(game, weights, kinds))


@rule
def best_new(game: State, weights: ScriptWeights, seat: int, kinds: int, sign: float) -> int:
    """Of those on offer or left by the dead, the kind that he would like best; or else least."""
    best, best_value = lowest(kinds), WORST
    for kind in bits(kinds):
        if game.offer.size:
            title = title_in(game, weights, game.offer, kind, sign)
        else:
            title = laid_title(game, game.pending.now.other, kind)
        value = sign * new_worth(game, weights, seat, title)
        if value > best_value:
            best, best_value = kind, value
    return best


@rule
def least_laid(game: State, weights: ScriptWeights, seat: int, kinds: int) -> int:
    """The table card that a player would miss least."""
    best, best_value = lowest(kinds), WORST
    for kind in bits(kinds):
        value = -laid_worth(game, weights, seat, kind)
        if value > best_value:
            best, best_value = kind, value
    return best
