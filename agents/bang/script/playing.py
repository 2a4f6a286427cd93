"""The play step: first what only helps the player, then what is aimed at others."""

from bangsim.actions import Action
from bangsim.content.ability_types import Moment
from bangsim.content.cards import BLUE, GREEN, Aim, Card, Effect, kinds_where
from bangsim.rows import listens, row_of_title, then_of
from bangsim.rules.damage import healing_of
from bangsim.rules.turn import cards_over_limit
from bangsim.state import State
from simcore.native import I64, NOBODY, bits, constants, has, lowest, rarely, rule, scratch
from tablesim.agents.bang.script.abilities import (
    stays_hurt,
)
from tablesim.agents.bang.script.aiming import earns
from tablesim.agents.bang.script.beliefs import Beliefs, form_beliefs
from tablesim.agents.bang.script.choices import card_choices, may, table_action, table_choices
from tablesim.agents.bang.script.odds import enough_to_draw
from tablesim.agents.bang.script.prices import wants_a_row
from tablesim.agents.bang.script.stakes import then_value
from tablesim.agents.bang.script.weights import ScriptWeights
from tablesim.agents.bang.script.worth import (
    gain_from_laying,
    held_worth,
    laid_title,
    least_worth,
    row_worth,
    title_in,
)


def _with_effect(*effects: Effect) -> int:
    return kinds_where(lambda row: row.effect in effects)


_DRAWS = _with_effect(Effect.DRAW)
_SELF_HEALS = kinds_where(lambda row: row.effect == Effect.HEAL and row.aim == Aim.NONE)
_EQUIPMENT = BLUE & ~_with_effect(Effect.JAIL, Effect.NUKE)
_FOR_HIMSELF = _DRAWS | _SELF_HEALS | _EQUIPMENT
# Defences are stripped before the attack, a duel is fought while the bangs are still in hand, and
# a player is jailed only once it is clear that he survives.
_STAGES = constants(
    I64,
    [
        _with_effect(Effect.SHARE),
        _with_effect(Effect.TAKE, Effect.DESTROY, Effect.MINE),
        _with_effect(Effect.SALVO, Effect.APPROACH, Effect.DUEL),
        _with_effect(Effect.ATTACK) | 1 << Card.MISSED,
        _with_effect(Effect.JAIL, Effect.NUKE, Effect.HEAL_ALL) | 1 << Card.SUPPORT,
    ],
)
_LARGEST_HOARD = 6  # for one who has no hand limit
_NUM_STAGES = len(_STAGES)
_AIMED = sum(_STAGES)


@rule
def choose_play(game: State, weights: ScriptWeights) -> int:
    held, ready = card_choices(game), table_choices(game)
    action = _help_himself(game, weights, held, ready)
    if action == NOBODY and (held | ready) & _AIMED:
        action = _act_on_others(game, weights, held | ready)
    if action != NOBODY:
        return action
    return (
        Action.ABILITY
        if may(game, Action.ABILITY) and wants_a_row(game, weights, False)
        else Action.PASS
    )


@rule
def _help_himself(game: State, weights: ScriptWeights, held: int, ready: int) -> int:
    if held & GREEN:
        return Action.CARD + lowest(held & GREEN)
    if rarely(game.rules.num_rows):
        held &= ~_backfiring(game, weights, held & _FOR_HIMSELF)
        ready &= ~_backfiring(game, weights, ready & _FOR_HIMSELF)
    for kind in bits((held | ready) & _DRAWS):
        row = row_of_title(game, _best_title(game, weights, kind))
        if (row.amount > 1 or not row.costs) and enough_to_draw(game):
            return _use(kind)
    for kind in bits((held | ready) & _SELF_HEALS):
        if _heals(game, weights, kind):
            return _use(kind)
    if may(game, Action.ABILITY) and wants_a_row(game, weights, True):
        return Action.ABILITY
    best, best_gain = NOBODY, 0.0
    for kind in bits(held & _EQUIPMENT):
        row = row_of_title(game, _best_title(game, weights, kind))
        gain = gain_from_laying(game, weights, game.core.decider, row)
        if gain > best_gain:
            best, best_gain = Action.CARD + kind, gain
    return best


@rule
def _backfiring(game: State, weights: ScriptWeights, kinds: int) -> int:
    """Those whose `then` would cost him more than the card brings."""
    found, beliefs = 0, scratch(Beliefs)
    for kind in bits(kinds):
        title = _best_title(game, weights, kind)
        if then_of(game, title):
            form_beliefs(game, weights, beliefs)
            gain = weights.own_card * row_worth(weights, row_of_title(game, title))
            found |= int(gain + then_value(game, weights, beliefs, title) < 0.0) << kind
    return found


@rule
def _best_title(game: State, weights: ScriptWeights, kind: int) -> int:
    """Of the card that `_use` would play."""
    me = game.core.decider
    if has(GREEN, kind):
        return laid_title(game, me, kind)
    return title_in(game, weights, game.seats[me].hand, kind, 1.0)


@rule
def _use(kind: int) -> int:
    return table_action(kind) if has(GREEN, kind) else Action.CARD + kind


@rule
def _heals(game: State, weights: ScriptWeights, kind: int) -> bool:
    """A double heal waits for a second wound, unless the card or the player would be lost."""
    me = game.core.decider
    player = game.seats[me]
    missing = player.max_life - player.life
    if missing == 0 or me == game.ghost or stays_hurt(game, weights, player.life):
        return False
    healing = healing_of(game, me, _best_title(game, weights, kind))
    return missing >= healing or player.life <= 2 or cards_over_limit(game, me) > 0


@rule
def _act_on_others(game: State, weights: ScriptWeights, kinds: int) -> int:
    beliefs = scratch(Beliefs)
    form_beliefs(game, weights, beliefs)
    for stage in range(_NUM_STAGES):
        for kind in bits(kinds & _STAGES[stage]):
            if earns(game, weights, beliefs, kind, max(_price(game, weights, kind), 0.0)):
                return _use(kind)
    return NOBODY


@rule
def _price(game: State, weights: ScriptWeights, kind: int) -> float:
    """What a card must earn. One that could not be kept anyway is free."""
    me = game.core.decider
    player = game.seats[me]
    if has(GREEN, kind):
        return 0.0 if me == game.ghost else weights.green_thrift
    spare = player.hand.size if me == game.ghost else cards_over_limit(game, me)
    spare = max(spare, player.hand.size - _LARGEST_HOARD)
    if listens(game, me, Moment.EMPTY_HAND) and player.hand.size == 1:
        spare = 1
    price = 0.0
    if spare == 0:
        is_a_dodge = kind == Card.MISSED or player.powers.as_missed != 0
        thrift = weights.dodge_thrift if is_a_dodge else weights.thrift
        price = thrift * held_worth(game, weights, kind)
    others = player.hand.kinds & ~(1 << kind)
    if spare < 2 and others and row_of_title(game, _best_title(game, weights, kind)).costs:
        price += weights.own_card * least_worth(game, weights, others)
    return price
