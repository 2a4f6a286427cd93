"""When to use the optional abilities, and which ability to prefer."""

from bangsim.content.cards import BLUE, Card
from bangsim.content.characters import Character
from bangsim.events.kinds import Taking
from bangsim.rows import ability_of, model_of, title_of
from bangsim.rules.turn import cards_over_limit
from bangsim.state import State
from simcore.native import F64, NOBODY, bits_from, constants, count, has, rule, scratch
from tablesim.agents.bang.script.aiming import sharing_value
from tablesim.agents.bang.script.beliefs import Beliefs, form_beliefs
from tablesim.agents.bang.script.choices import WORST, accept_if, seat_action, seat_choices
from tablesim.agents.bang.script.odds import enough_to_draw
from tablesim.agents.bang.script.stakes import life_worth, taking_value
from tablesim.agents.bang.script.weights import ScriptWeights
from tablesim.agents.bang.script.worth import least_worth, new_worth

# Roughly the cards that an ability gains in a round; 0.3 for the rest.
_YIELDS = {
    Character.NONE: 0.0,
    Character.LORAN: 0.8,
    Character.CHAR: 2.0,
    Character.LACUS: 0.9,
    Character.MONSHA: 0.9,
    Character.KAMILLE: 0.8,
    Character.BASK: 0.7,
    Character.MORA: 0.6,
    Character.AINA: 0.6,
    Character.NINA: 0.6,
    Character.ZECHS: 0.6,
    Character.GATO: 0.5,
    Character.GARAHAU: 0.5,
    Character.SYNAPSE: 0.5,
    Character.URAKI: 0.5,
    Character.MASTER_ASIA: 0.5,
    Character.KEITH: 0.1,
    Character.SEABOOK: 0.1,
    Character.SCIROCCO: 0.1,
    Character.AMURO: 0.1,
}
_YIELD = constants(F64, (_YIELDS.get(character, 0.3) for character in sorted(Character)))
_ROUNDS_AHEAD = 3.0


@rule
def _life_above(game: State, life: int, kept: float) -> bool:
    return life > kept + (game.core.decider == game.colony)


@rule
def shiro_stays_hurt(game: State, weights: ScriptWeights, life: int) -> bool:
    """Whether he would rather have this life than one more, for the card that it draws."""
    is_shiro = ability_of(game, game.seats[game.core.decider].character) == Character.SHIRO
    return is_shiro and _life_above(game, life + 1, weights.shiro_keeps_life)


@rule
def uses_ability_early(game: State, weights: ScriptWeights) -> bool:
    """Those of the play step that draw cards."""
    player = game.seats[game.core.decider]
    if not enough_to_draw(game):
        return False
    match player.ability:
        case Character.ZECHS:
            return least_worth(game, weights, player.hand.kinds & BLUE) <= weights.zechs_pays
        case Character.HARO:
            beliefs = scratch(Beliefs)
            form_beliefs(game, weights, beliefs)
            price = least_worth(game, weights, player.hand.kinds) - weights.haro_pays
            return sharing_value(game, weights, beliefs) > weights.own_card * price
        case Character.HEERO:
            can_mend = has(player.hand.kinds, Card.REPAIR) and player.life == player.max_life
            has_room = player.hand.size < player.life
            return can_mend or (
                has_room and _life_above(game, player.life, weights.heero_keeps_life)
            )
    return False


@rule
def lucette_heals(game: State, weights: ScriptWeights) -> bool:
    me = game.core.decider
    player = game.seats[me]
    if player.ability != Character.LUCETTE:
        return False
    gain = life_worth(game, weights, me, player.life + 1)
    price = least_worth(game, weights, player.hand.kinds)
    return cards_over_limit(game, me) > 0 or price < weights.lucette_pays * gain


@rule
def _best_victim(game: State, weights: ScriptWeights, seats: int, at_least: float) -> int:
    """For `bask` or `kira` to draw from; NOBODY if none is worth that much."""
    me, beliefs = game.core.decider, scratch(Beliefs)
    form_beliefs(game, weights, beliefs)
    zone = Taking.HAND if game.seats[me].ability == Character.BASK else Taking.TABLE
    best, best_value = NOBODY, at_least
    for seat in bits_from(seats, me):
        value = taking_value(game, weights, beliefs, seat, zone | Taking.KEEP)
        if value > best_value:
            best, best_value = seat, value
    return best


@rule
def choose_draw(game: State, weights: ScriptWeights) -> int:
    me = game.core.decider
    ability = game.seats[me].ability
    if ability == Character.LAYZNER:
        worth = new_worth(game, weights, me, title_of(game, game.top_discard))
        return accept_if(worth >= weights.layzner_takes)
    if ability == Character.BASK:
        victims, forgone = game.alive & ~(1 << me), weights.own_card
    else:  # two who have kira's ability would pass one card to and fro, and never draw
        victims, forgone = game.alive & ~game.holders[Character.KIRA], weights.kira_takes
    return accept_if(_best_victim(game, weights, victims, forgone) != NOBODY)


@rule
def choose_victim(game: State, weights: ScriptWeights) -> int:
    seats = seat_choices(game)
    if game.seats[game.core.decider].ability == Character.KIRA:
        seats = seats & ~game.holders[Character.KIRA] or seats
    return seat_action(game, _best_victim(game, weights, seats, WORST))


@rule
def _yield_of(game: State, character: int, wounds: int) -> float:
    ability = model_of(game, character)
    if ability == Character.SHIRO:
        return wounds - 1.0
    if ability == Character.DELAZ and count(game.living) == 2:
        return 0.0
    return _YIELD[ability]


@rule
def choose_model(game: State, weights: ScriptWeights) -> int:
    """Whose ability `loran` copies."""
    me = game.core.decider
    wounds = game.seats[me].max_life - game.seats[me].life
    best, best_value = me, WORST
    for seat in bits_from(seat_choices(game), me):
        ability = game.seats[seat].ability
        value = 0.0 if ability == Character.LORAN else _yield_of(game, ability, wounds)
        if value > best_value:
            best, best_value = seat, value
    return seat_action(game, best)


@rule
def choose_character(game: State, weights: ScriptWeights) -> int:
    """A `titans` offer sets the life to 2."""
    player, offered = game.seats[game.core.decider], game.pending.now.extra
    life = min(2, game.rules.life[offered])
    new = _yield_of(game, offered, game.rules.life[offered] - life)
    old = _yield_of(game, player.character, player.max_life - player.life)
    gained = (life - player.life) * (weights.life + weights.low_life / 2)
    return accept_if(gained + _ROUNDS_AHEAD * (new - old) > 0.0)
