"""What it is worth to the decider that something happens to one player."""

from bangsim.content.ability_types import AbilityRow, Deed, Moment, Number, Sort, Target
from bangsim.content.cards import Card, CardRow, Effect
from bangsim.events.kinds import Taking
from bangsim.rows import change_of, listens, row_at, row_of_title, rows_with, then_of
from bangsim.rules.abilities import reached_by
from bangsim.rules.duel import bang_kinds
from bangsim.rules.effects import damage_of
from bangsim.state import State
from simcore.native import NOBODY, bits, rarely, rule
from tablesim.agents.bang.script.beliefs import Beliefs
from tablesim.agents.bang.script.choices import WORST
from tablesim.agents.bang.script.odds import (
    enough_to_draw,
    heart_chance,
    likely_bangs,
    seen_in_hand,
    uncovered_chance,
    undodged_chance,
)
from tablesim.agents.bang.script.weights import ScriptWeights
from tablesim.agents.bang.script.worth import known_effect, laid_title, laid_worth, new_worth


@rule
def life_worth(game: State, weights: ScriptWeights, seat: int, life: int) -> float:
    """To a player's own side, of the life that he would lose if he had `life`."""
    if life > 1:
        return weights.life + weights.low_life / life
    death = weights.colony_kill if seat == game.colony else weights.kill
    return weights.life + weights.low_life + death


@rule
def hit_value(game: State, weights: ScriptWeights, beliefs: Beliefs, seat: int) -> float:
    """That the decider costs him a life."""
    player, me = game.seats[seat], game.core.decider
    value = beliefs.enmity[seat] * life_worth(game, weights, seat, player.life)
    if seat == me:
        return value
    if player.life > 1:
        draws = listens(game, seat, Moment.LOSES_LIFE) | (
            change_of(game, seat, Number.DRAW_PER_WOUND) > 0
        )
        return value - draws * weights.spent_answer * beliefs.enmity[seat]
    cards = beliefs.federation[seat] * game.rules.bounty
    if me == game.colony:
        cards -= beliefs.zeon[seat] * (game.seats[me].hand.size + game.seats[me].table.size)
    return value + weights.own_card * cards


@rule
def _strikes_back(game: State, seat: int) -> bool:
    for number in bits(rows_with(game, seat, Sort.WHEN, Moment.LOSES_LIFE)):
        row = row_at(game, number)
        if row.deed == Deed.DAMAGE and row.target != Target.SELF:
            return True
    return False


@rule
def damage_value(
    game: State, weights: ScriptWeights, beliefs: Beliefs, seat: int, damage: int
) -> float:
    """That the decider costs him so many lives."""
    value, life = hit_value(game, weights, beliefs, seat), game.seats[seat].life
    for lost in range(1, min(damage, life)):
        value += beliefs.enmity[seat] * life_worth(game, weights, seat, life - lost)
    me = game.core.decider
    if seat != me and life > damage and _strikes_back(game, seat):
        value += beliefs.enmity[me] * life_worth(game, weights, me, game.seats[me].life)
    return value


@rule
def _card_hit_value(
    game: State, weights: ScriptWeights, beliefs: Beliefs, seat: int, row: CardRow
) -> float:
    if rarely(game.rules.has_designs):
        return damage_value(game, weights, beliefs, seat, damage_of(game, game.core.decider, row))
    return hit_value(game, weights, beliefs, seat)


@rule
def _unless_answered(
    game: State, weights: ScriptWeights, beliefs: Beliefs, seat: int, chance: float, row: CardRow
) -> float:
    """He is hit with that chance, and else spends a card."""
    answered = beliefs.enmity[seat] * weights.spent_answer
    return answered + chance * (_card_hit_value(game, weights, beliefs, seat, row) - answered)


@rule
def _duel_value(
    game: State, weights: ScriptWeights, beliefs: Beliefs, seat: int, row: CardRow
) -> float:
    me = game.core.decider
    mine = 1.0 + seen_in_hand(game, me, bang_kinds(game, me))
    wins = mine * mine / (mine * mine + likely_bangs(game, weights, seat))
    lost = _card_hit_value(game, weights, beliefs, me, row)
    return lost + wins * (_card_hit_value(game, weights, beliefs, seat, row) - lost)


@rule
def table_card_value(
    game: State, weights: ScriptWeights, beliefs: Beliefs, seat: int, kind: int, how: int
) -> float:
    """That he loses a table card. `how` holds `Taking` bits."""
    value = beliefs.enmity[seat] * laid_worth(game, weights, seat, kind)
    if how & Taking.KEEP:
        value += weights.own_card * new_worth(
            game, weights, game.core.decider, laid_title(game, seat, kind)
        )
    return value


@rule
def hand_card_value(
    game: State, weights: ScriptWeights, beliefs: Beliefs, seat: int, how: int
) -> float:
    player = game.seats[seat]
    loss = 1.0 + weights.worth_in_danger / (max(player.life, 1) + player.hand.size)
    if listens(game, seat, Moment.EMPTY_HAND) and player.hand.size == 1:
        if not enough_to_draw(game):
            return 0.0
        loss = weights.worth_junk  # he draws another
    return beliefs.enmity[seat] * loss + (weights.own_card if how & Taking.KEEP else 0.0)


@rule
def taking_value(
    game: State, weights: ScriptWeights, beliefs: Beliefs, seat: int, how: int
) -> float:
    """Of the best card to take from him; `WORST` if he has none."""
    player, best = game.seats[seat], WORST
    if how & Taking.HAND and player.hand.size and seat != game.core.decider:
        best = hand_card_value(game, weights, beliefs, seat, how)
    if how & Taking.TABLE:
        for kind in bits(player.table.kinds):
            best = max(best, table_card_value(game, weights, beliefs, seat, kind, how))
    return best


@rule
def _healing_value(game: State, weights: ScriptWeights, beliefs: Beliefs, seat: int) -> float:
    player = game.seats[seat]
    if player.life == player.max_life:
        return 0.0
    return -beliefs.enmity[seat] * life_worth(game, weights, seat, player.life + 1)


@rule
def effect_value(
    game: State, weights: ScriptWeights, beliefs: Beliefs, seat: int, title: int
) -> float:
    """That a card of the decider's acts on him, with those rows of its `then` that do."""
    if rarely(game.rules.num_rows):
        return _value_with_then(game, weights, beliefs, seat, title)
    return _own_effect_value(game, weights, beliefs, seat, title)


@rule
def _value_with_then(
    game: State, weights: ScriptWeights, beliefs: Beliefs, seat: int, title: int
) -> float:
    value = _own_effect_value(game, weights, beliefs, seat, title)
    for number in bits(then_of(game, title)):
        row = row_at(game, number)
        if row.target == Target.OTHER and reached_by(game, game.core.decider, seat, row):
            value += deed_value(game, weights, beliefs, seat, row)
    return value


@rule
def _own_effect_value(
    game: State, weights: ScriptWeights, beliefs: Beliefs, seat: int, title: int
) -> float:
    """A later effect is valued as the model's."""
    row = row_of_title(game, title)
    kind = row.model
    match known_effect(row):
        case Effect.ATTACK | Effect.SALVO:
            undodged = undodged_chance(game, weights, seat, kind)
            value = _unless_answered(game, weights, beliefs, seat, undodged, row)
            return uncovered_chance(game, seat) * value
        case Effect.APPROACH:
            unanswered = 1.0 / (1.0 + likely_bangs(game, weights, seat))
            return _unless_answered(game, weights, beliefs, seat, unanswered, row)
        case Effect.DUEL:
            return _duel_value(game, weights, beliefs, seat, row)
        case Effect.TAKE:
            how = Taking.HAND | Taking.TABLE | Taking.KEEP
            return taking_value(game, weights, beliefs, seat, how)
        case Effect.DESTROY | Effect.MINE:
            return taking_value(game, weights, beliefs, seat, Taking.HAND | Taking.TABLE)
        case Effect.JAIL:
            burden = -laid_worth(game, weights, seat, Card.JAIL)
            return beliefs.enmity[seat] * burden * (1.0 - heart_chance(game, seat))
    return _healing_value(game, weights, beliefs, seat)


@rule
def deed_value(
    game: State, weights: ScriptWeights, beliefs: Beliefs, seat: int, row: AbilityRow
) -> float:
    """That a row of the decider's acts on one whom it reaches."""
    player = game.seats[seat]
    match row.deed:
        case Deed.DRAW:
            is_own = seat == game.core.decider
            return row.amount * (weights.own_card if is_own else -beliefs.enmity[seat])
        case Deed.HEAL:
            lives = min(row.amount, player.max_life - player.life)
            return lives * _healing_value(game, weights, beliefs, seat)
        case Deed.DAMAGE:
            return damage_value(game, weights, beliefs, seat, row.amount)
    how = row.place | Taking.KEEP * (row.deed == Deed.TAKE)
    cards = min(row.amount, player.hand.size + player.table.size)
    return cards * taking_value(game, weights, beliefs, seat, how)


@rule
def row_value(game: State, weights: ScriptWeights, beliefs: Beliefs, row: AbilityRow) -> float:
    """Of a row of the decider's, on all whom it reaches or on the best choice."""
    value = 0.0
    for seat in bits(reached_by(game, game.core.decider, NOBODY, row)):
        on_him = deed_value(game, weights, beliefs, seat, row)
        value = max(value, on_him) if row.is_aimed else value + on_him
    return value


@rule
def then_value(game: State, weights: ScriptWeights, beliefs: Beliefs, title: int) -> float:
    """Of what follows a card, whoever its target is."""
    value = 0.0
    for number in bits(then_of(game, title)):
        value += row_value(game, weights, beliefs, row_at(game, number))
    return value
