"""Whether to pay a price or to use a stand-in, and whom to choose for a row."""

from bangsim.actions import Action
from bangsim.content.ability_types import AbilityRow, Deed, Means, Sort, Target
from bangsim.content.cards import CARDS, Card, Effect
from bangsim.rows import row_at
from bangsim.rules.prices import kinds_for, usable_rows
from bangsim.rules.turn import cards_over_limit
from bangsim.state import State
from simcore.native import bits, bits_from, has, rule, scratch
from tablesim.agents.bang.script.abilities import life_above
from tablesim.agents.bang.script.aiming import sharing_value, title_earns
from tablesim.agents.bang.script.beliefs import Beliefs, form_beliefs
from tablesim.agents.bang.script.choices import WORST, accept_if, may, seat_action, seat_choices
from tablesim.agents.bang.script.odds import enough_to_draw
from tablesim.agents.bang.script.stakes import damage_value, deed_value, life_worth, row_value
from tablesim.agents.bang.script.weights import ScriptWeights
from tablesim.agents.bang.script.worth import least_worth


@rule
def _brings_cards(row: AbilityRow) -> bool:
    if row.sort == Sort.USE:
        return CARDS[row.deed].effect in (Effect.DRAW, Effect.SHARE)
    return row.deed == Deed.DRAW and row.target == Target.SELF


@rule
def wants_a_row(game: State, weights: ScriptWeights, for_cards: bool) -> bool:
    """In the play step: one of those that bring him cards, which go first, or of the others."""
    for number in bits(usable_rows(game, game.core.decider, False)):
        row = row_at(game, number)
        if _brings_cards(row) == for_cards and _wants(game, weights, row):
            return True
    return False


@rule
def wants_a_remedy(game: State, weights: ScriptWeights) -> bool:
    wanted = False
    for number in bits(usable_rows(game, game.core.decider, True)):
        wanted |= _wants_to_heal(game, weights, row_at(game, number))
    return wanted


@rule
def choose_row(game: State, weights: ScriptWeights) -> int:
    is_dying = game.seats[game.core.decider].life <= 0 and game.pending.now.count == 1
    return accept_if(is_dying or _wants(game, weights, row_at(game, game.pending.now.extra)))


@rule
def _least_paid(game: State, weights: ScriptWeights, row: AbilityRow) -> float:
    return least_worth(game, weights, game.seats[game.core.decider].hand.kinds & kinds_for(row))


@rule
def _wants(game: State, weights: ScriptWeights, row: AbilityRow) -> bool:
    if _brings_cards(row) and not enough_to_draw(game):
        return False
    if row.sort == Sort.PAY and _brings_cards(row):
        return _wants_to_draw(game, weights, row)
    if row.is_remedy:
        return _wants_to_heal(game, weights, row)
    beliefs = scratch(Beliefs)
    form_beliefs(game, weights, beliefs)
    if row.sort == Sort.PAY:
        return row_value(game, weights, beliefs, row) > _cost(game, weights, beliefs, row)
    if row.deed == Card.LA_VIE_EN_ROSE:
        price = _least_paid(game, weights, row) - weights.haro_pays
        return sharing_value(game, weights, beliefs) > weights.own_card * price
    price = _cost(game, weights, beliefs, row)
    return title_earns(game, weights, beliefs, row.deed, row.deed, price)


@rule
def _wants_to_draw(game: State, weights: ScriptWeights, row: AbilityRow) -> bool:
    me = game.core.decider
    player = game.seats[me]
    if row.key == Means.NOTHING:
        return True
    if row.key == Means.LIFE:
        can_mend = has(player.hand.kinds, Card.REPAIR) and player.life == player.max_life
        has_room = player.hand.size < player.life or row.amount > 2 * row.cost
        can_spare = life_above(game, player.life + 1 - row.cost, weights.heero_keeps_life)
        return row.amount >= 2 * row.cost and (can_mend or (has_room and can_spare))
    if row.amount > row.cost:
        return _least_paid(game, weights, row) * row.cost <= weights.zechs_pays * row.amount / 2
    is_junk = row.amount == row.cost and _least_paid(game, weights, row) < weights.worth_minor
    return is_junk or cards_over_limit(game, me) > row.cost - row.amount


@rule
def _wants_to_heal(game: State, weights: ScriptWeights, row: AbilityRow) -> bool:
    me = game.core.decider
    player = game.seats[me]
    gain = life_worth(game, weights, me, player.life + 1)
    gain *= min(row.amount, player.max_life - player.life)
    price = _least_paid(game, weights, row) * (row.cost * row.cost / 4)  # each card is dearer
    return cards_over_limit(game, me) > 0 or price < weights.lucette_pays * gain


@rule
def _cost(game: State, weights: ScriptWeights, beliefs: Beliefs, row: AbilityRow) -> float:
    """A card that could not be kept anyway is free."""
    me = game.core.decider
    if row.key == Means.NOTHING:
        return 0.0
    if row.key == Means.LIFE:
        return -damage_value(game, weights, beliefs, me, row.cost)
    cards = max(0, max(row.cost, 1) - cards_over_limit(game, me))
    return weights.own_card * cards * _least_paid(game, weights, row)


@rule
def choose_aim(game: State, weights: ScriptWeights) -> int:
    row, beliefs = row_at(game, game.pending.now.extra), scratch(Beliefs)
    form_beliefs(game, weights, beliefs)
    best: int = Action.PASS
    best_value = 0.0 if may(game, Action.PASS) else WORST
    for seat in bits_from(seat_choices(game), game.core.decider):
        value = deed_value(game, weights, beliefs, seat, row)
        if value > best_value:
            best, best_value = seat_action(game, seat), value
    return best
