"""What a card is worth to a player, whoever his enemies are."""

from bangsim.content.cards import BLUE, CARDS, FARTHER, GUNS, KINDS, NEARER, Card, CardRow, Effect
from bangsim.content.characters import Character, Role
from bangsim.rules.damage import healing_of
from bangsim.rules.distance import distance, range_of
from bangsim.rules.equipment import gun_slot
from bangsim.rules.zones import has_laid, number_of
from bangsim.state import State
from simcore.native import bits, has, lowest, mask_of, rule
from tablesim.agents.scripted.bang.choices import WORST
from tablesim.agents.scripted.bang.odds import blast_chance
from tablesim.agents.scripted.bang.weights import ScriptWeights

_PRINTED_EFFECTS = mask_of(CARDS[kind].effect for kind in range(KINDS))


@rule
def known_effect(row: CardRow) -> int:
    """The script takes an effect that no printed card has for that of the card's model."""
    return row.effect if has(_PRINTED_EFFECTS, row.effect) else CARDS[row.model].effect


@rule
def plain_worth(weights: ScriptWeights, kind: int) -> float:
    return row_worth(weights, CARDS[kind])


@rule
def row_worth(weights: ScriptWeights, row: CardRow) -> float:
    match known_effect(row):
        case Effect.ATTACK:
            return weights.worth_bang if row.model == Card.BANG else weights.worth_attack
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
            return weights.worth_sweep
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
def gain_from_laying(game: State, weights: ScriptWeights, seat: int, kind: int) -> float:
    """In place of a gun, only the range counts."""
    player = game.seats[seat]
    needless = kind == Card.POINT_BLANK and player.ability == Character.BETE
    if needless or has_laid(game, seat, kind):
        return 0.0
    if has(gun_slot(game), kind) and player.table.kinds & gun_slot(game):
        return weights.worth_range * (max(CARDS[kind].amount, 1) - range_of(game, seat))
    return plain_worth(weights, kind)


@rule
def _brings_colony_in_range(game: State, seat: int, kind: int) -> bool:
    if game.core.roles[seat] != Role.FEDERATION or not has(GUNS | NEARER, kind):
        return False
    reach = range_of(game, seat)
    new_reach = CARDS[kind].amount if has(GUNS, kind) else reach + 1
    return reach < distance(game, seat, game.colony) <= new_reach


@rule
def _decides_reach_of_colony(game: State, seat: int, kind: int) -> bool:
    """Whether a table card lets its owner reach the Colony, or keeps the decider from it."""
    if seat == game.colony:
        me = game.core.decider
        return has(FARTHER, kind) and distance(game, me, seat) == range_of(game, me) + 1
    return has(GUNS, kind) and 1 < distance(game, seat, game.colony) <= CARDS[kind].amount


@rule
def hand_worth(game: State, weights: ScriptWeights, seat: int, kind: int, others: int) -> float:
    """To a player who holds `others` more of the kind."""
    player, row = game.seats[seat], CARDS[kind]
    if has(BLUE, kind) and kind != Card.JAIL:
        gain = 0.0 if others else gain_from_laying(game, weights, seat, kind)
        gain += weights.worth_reaching_colony * _brings_colony_in_range(game, seat, kind)
        return max(gain, weights.worth_junk)
    worth = plain_worth(weights, kind)
    dodges = row.effect == Effect.DODGE or (kind == Card.BANG and player.ability == Character.HAMAN)
    if dodges or row.effect == Effect.HEAL:
        worth += weights.worth_in_danger / max(player.life, 1)
    if row.effect == Effect.HEAL:
        worth *= healing_of(game, seat, kind) / row.amount
    if others and (dodges or (kind == Card.BANG and player.ability != Character.BETE)):
        worth *= weights.worth_of_spare
    return worth * weights.worth_of_spare if row.costs else worth


@rule
def held_worth(game: State, weights: ScriptWeights, kind: int) -> float:
    """Of a card in the decider's hand."""
    seat = game.core.decider
    return hand_worth(game, weights, seat, kind, number_of(game, game.seats[seat].hand, kind) - 1)


@rule
def new_worth(game: State, weights: ScriptWeights, seat: int, kind: int) -> float:
    """Of a card that a player might get."""
    return hand_worth(game, weights, seat, kind, int(has(game.seats[seat].hand.kinds, kind)))


@rule
def laid_worth(game: State, weights: ScriptWeights, seat: int, kind: int) -> float:
    """Of a card on his table. A jail or a nuke is a burden."""
    if kind == Card.JAIL:
        return -weights.lost_turn
    if kind == Card.NUKE:
        return (
            -blast_chance(game, seat) * game.rules.nuke_damage * (weights.life + weights.low_life)
        )
    decisive = _decides_reach_of_colony(game, seat, kind)
    return plain_worth(weights, kind) + weights.worth_reaching_colony * decisive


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
    """The kind that a player would like best; with a negative sign, least."""
    best, best_value = lowest(kinds), WORST
    for kind in bits(kinds):
        value = sign * new_worth(game, weights, seat, kind)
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
