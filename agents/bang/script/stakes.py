"""What it is worth to the decider that something happens to one player."""

from bangsim.content.cards import Card, Effect
from bangsim.content.characters import Character
from bangsim.events.kinds import Taking
from bangsim.rows import row_of_title
from bangsim.rules.duel import bang_kinds
from bangsim.state import State
from simcore.native import bits, rule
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
        draws = player.ability in (Character.MORA, Character.MONSHA, Character.SHIRO)
        return value - draws * weights.spent_answer * beliefs.enmity[seat]
    cards = beliefs.federation[seat] * game.rules.bounty
    if me == game.colony:
        cards -= beliefs.zeon[seat] * (game.seats[me].hand.size + game.seats[me].table.size)
    return value + weights.own_card * cards


@rule
def _unless_answered(
    game: State, weights: ScriptWeights, beliefs: Beliefs, seat: int, chance: float
) -> float:
    """He is hit with that chance, and else spends a card."""
    answered = beliefs.enmity[seat] * weights.spent_answer
    return answered + chance * (hit_value(game, weights, beliefs, seat) - answered)


@rule
def _duel_value(game: State, weights: ScriptWeights, beliefs: Beliefs, seat: int) -> float:
    me = game.core.decider
    mine = 1.0 + seen_in_hand(game, me, bang_kinds(game, me))
    wins = mine * mine / (mine * mine + likely_bangs(game, weights, seat))
    lost = hit_value(game, weights, beliefs, me)
    return lost + wins * (hit_value(game, weights, beliefs, seat) - lost)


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
    if player.ability == Character.NINA and player.hand.size == 1:
        if not enough_to_draw(game):
            return 0.0
        loss = weights.worth_junk  # she draws another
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
    """That a card of the decider's acts on him. A later effect is valued as the model's."""
    row = row_of_title(game, title)
    kind = row.model
    match known_effect(row):
        case Effect.ATTACK | Effect.SALVO:
            undodged = undodged_chance(game, weights, seat, kind)
            value = _unless_answered(game, weights, beliefs, seat, undodged)
            return uncovered_chance(game, seat) * value
        case Effect.APPROACH:
            unanswered = 1.0 / (1.0 + likely_bangs(game, weights, seat))
            return _unless_answered(game, weights, beliefs, seat, unanswered)
        case Effect.DUEL:
            return _duel_value(game, weights, beliefs, seat)
        case Effect.TAKE:
            how = Taking.HAND | Taking.TABLE | Taking.KEEP
            return taking_value(game, weights, beliefs, seat, how)
        case Effect.DESTROY | Effect.MINE:
            return taking_value(game, weights, beliefs, seat, Taking.HAND | Taking.TABLE)
        case Effect.JAIL:
            burden = -laid_worth(game, weights, seat, Card.JAIL)
            return beliefs.enmity[seat] * burden * (1.0 - heart_chance(game, seat))
    return _healing_value(game, weights, beliefs, seat)
