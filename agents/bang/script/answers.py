"""Answering others' cards, and picking cards to keep, give or lose."""

from bangsim.actions import Action
from bangsim.content.ability_types import Moment
from bangsim.content.cards import DODGES, Card, kinds_where
from bangsim.rows import listens
from bangsim.state import State
from simcore.native import count, lowest, rule, scratch
from tablesim.agents.bang.script.abilities import stays_hurt
from tablesim.agents.bang.script.beliefs import Beliefs, form_beliefs
from tablesim.agents.bang.script.choices import card_choices, may, table_action, table_choices
from tablesim.agents.bang.script.odds import seen_in_hand
from tablesim.agents.bang.script.prices import wants_a_remedy
from tablesim.agents.bang.script.stakes import life_worth
from tablesim.agents.bang.script.weights import ScriptWeights
from tablesim.agents.bang.script.worth import best_new, cheapest_held, least_laid

_DRAWING_DODGES = DODGES & kinds_where(lambda row: row.amount > 0)


@rule
def choose_first(game: State, weights: ScriptWeights) -> int:
    """For a question that later content brings."""
    return game.core.legal.first


@rule
def choose_cheapest(game: State, weights: ScriptWeights) -> int:
    """Whenever a card must be paid or given up."""
    held = card_choices(game)
    if held:
        return Action.CARD + cheapest_held(game, weights, held)
    return table_action(least_laid(game, weights, game.core.decider, table_choices(game)))


@rule
def _welcomes_hit(game: State, weights: ScriptWeights) -> bool:
    left = game.seats[game.core.decider].life - game.pending.damage
    return left > 0 and stays_hurt(game, weights, left)


@rule
def choose_dodge(game: State, weights: ScriptWeights) -> int:
    me, held, ready = game.core.decider, card_choices(game), table_choices(game)
    if _welcomes_hit(game, weights):
        return Action.PASS
    if ready & _DRAWING_DODGES:
        return table_action(lowest(ready & _DRAWING_DODGES))
    if held & 1 << Card.EVADE:
        return Action.CARD + Card.EVADE
    if game.pending.now.count > 1:
        refills = listens(game, me, Moment.EMPTY_HAND) or listens(game, me, Moment.ANSWERS)
        if not refills and seen_in_hand(game, me, held) + count(ready) < game.pending.now.count:
            return Action.PASS
    return choose_cheapest(game, weights)


@rule
def choose_bang(game: State, weights: ScriptWeights) -> int:
    return Action.PASS if _welcomes_hit(game, weights) else choose_cheapest(game, weights)


@rule
def _would_suffer_for(game: State, weights: ScriptWeights, other: int) -> bool:
    """Whether the decider would rather lose a life than see the other lose one."""
    me, beliefs = game.core.decider, scratch(Beliefs)
    form_beliefs(game, weights, beliefs)
    his = beliefs.enmity[other] * life_worth(game, weights, other, game.seats[other].life)
    return his < beliefs.enmity[me] * life_worth(game, weights, me, game.seats[me].life)


@rule
def choose_in_duel(game: State, weights: ScriptWeights) -> int:
    if _would_suffer_for(game, weights, game.pending.now.other):
        return Action.PASS
    return choose_cheapest(game, weights)


@rule
def choose_rescue(game: State, weights: ScriptWeights) -> int:
    rescues = _would_suffer_for(game, weights, game.pending.now.other)
    return Action.CARD + Card.RESCUE if rescues else Action.PASS


@rule
def choose_when_dying(game: State, weights: ScriptWeights) -> int:
    return Action.CARD + Card.REPAIR if card_choices(game) else Action.ABILITY


@rule
def choose_discard(game: State, weights: ScriptWeights) -> int:
    if may(game, Action.ABILITY) and wants_a_remedy(game, weights):
        return Action.ABILITY
    return Action.PASS if may(game, Action.PASS) else choose_cheapest(game, weights)


@rule
def choose_to_keep(game: State, weights: ScriptWeights) -> int:
    return Action.CARD + best_new(game, weights, game.core.decider, card_choices(game), 1.0)


@rule
def choose_to_inherit(game: State, weights: ScriptWeights) -> int:
    return table_action(best_new(game, weights, game.core.decider, table_choices(game), 1.0))


@rule
def choose_gift(game: State, weights: ScriptWeights) -> int:
    """`lacus` gives a friend the best card, and an enemy the worst."""
    receiver, beliefs = game.pending.now.seat, scratch(Beliefs)
    form_beliefs(game, weights, beliefs)
    sign = -1.0 if beliefs.enmity[receiver] > 0.0 else 1.0
    return Action.CARD + best_new(game, weights, receiver, card_choices(game), sign)
