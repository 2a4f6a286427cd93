"""Where to draw from, and which ability to prefer."""

from bangsim.content.ability_types import AbilityRow, Deed, Moment, Number, Sort, Source, Target
from bangsim.content.characters import Character
from bangsim.events.kinds import Taking
from bangsim.rows import (
    change_of,
    model_of,
    named_of,
    novel_rows,
    own_rows,
    row_at,
    title_of,
)
from bangsim.rules.draw_step import draw_size, zone_drawn_from
from bangsim.rules.powers import POWERS
from bangsim.state import State
from simcore.native import F64, NOBODY, bits, bits_from, constants, count, rule, scratch
from tablesim.agents.bang.script.beliefs import Beliefs, form_beliefs
from tablesim.agents.bang.script.choices import WORST, accept_if, seat_action, seat_choices
from tablesim.agents.bang.script.stakes import taking_value
from tablesim.agents.bang.script.weights import ScriptWeights
from tablesim.agents.bang.script.worth import new_worth

# Roughly the cards that an ability gains in a round.
_USUAL_YIELD = 0.3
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
_YIELD = constants(F64, (_YIELDS.get(character, _USUAL_YIELD) for character in sorted(Character)))
_ROUNDS_AHEAD = 3.0


@rule
def life_above(game: State, life: int, kept: float) -> bool:
    return life > kept + (game.core.decider == game.colony)


@rule
def stays_hurt(game: State, weights: ScriptWeights, life: int) -> bool:
    """Whether he would rather have this life than one more, for the card that it draws.

    Only if that ability is his own, and so outlasts the round.
    """
    me = game.core.decider
    character = game.seats[me].character
    draws = POWERS[named_of(game, character)].numbers[Number.DRAW_PER_WOUND] > 0
    draws |= own_rows(game, character) != 0 and change_of(game, me, Number.DRAW_PER_WOUND) > 0
    return draws and life_above(game, life + 1, weights.shiro_keeps_life)


@rule
def _table_drawers(game: State) -> int:
    """Two who draw from a table would pass one card to and fro, and never draw from the deck."""
    seats = 0
    for seat in bits(game.alive):
        seats |= int(game.seats[seat].powers.source == Source.TABLE) << seat
    return seats


@rule
def _best_victim(game: State, weights: ScriptWeights, seats: int, at_least: float) -> int:
    """To draw from; NOBODY if none is worth that much."""
    me, beliefs = game.core.decider, scratch(Beliefs)
    form_beliefs(game, weights, beliefs)
    zone = zone_drawn_from(game, me)
    best, best_value = NOBODY, at_least
    for seat in bits_from(seats, me):
        value = taking_value(game, weights, beliefs, seat, zone | Taking.KEEP)
        if value > best_value:
            best, best_value = seat, value
    return best


@rule
def choose_draw(game: State, weights: ScriptWeights) -> int:
    me = game.core.decider
    source = game.seats[me].powers.source
    if source == Source.DISCARDS:
        worth = new_worth(game, weights, me, title_of(game, game.top_discard))
        return accept_if(worth >= weights.layzner_takes)
    if source == Source.HAND:
        victims, forgone = game.alive & ~(1 << me), weights.own_card
    else:
        victims = game.alive & ~_table_drawers(game)
        forgone = weights.kira_takes + weights.own_card * (draw_size(game, me) - 2)
    return accept_if(_best_victim(game, weights, victims, forgone) != NOBODY)


@rule
def choose_victim(game: State, weights: ScriptWeights) -> int:
    seats = seat_choices(game)
    if game.seats[game.core.decider].powers.source == Source.TABLE:
        seats = seats & ~_table_drawers(game) or seats
    return seat_action(game, _best_victim(game, weights, seats, WORST))


@rule
def _row_yield(row: AbilityRow, wounds: int) -> float:
    if row.sort == Sort.CHANGE and row.key in (Number.DRAW, Number.DRAW_PER_WOUND):
        return 1.0 * row.amount * (1 if row.key == Number.DRAW else wounds)
    if row.sort == Sort.CHANGE:
        return _USUAL_YIELD * (1 if (row.amount > 0) != (row.key == Number.DISTANCE_TO) else -1)
    if row.sort != Sort.WHEN:
        return 2 * _USUAL_YIELD
    each_turn = row.key in (Moment.TURN_STARTS, Moment.TURN_ENDS)
    hurts_him = row.deed == Deed.DAMAGE and row.target == Target.SELF
    return row.amount * (1.0 if each_turn else 2 * _USUAL_YIELD) * (-1 if hurts_him else 1)


@rule
def _yield_of(game: State, character: int, wounds: int) -> float:
    gained = _printed_yield(game, model_of(game, character), wounds)
    for number in bits(novel_rows(game, character)):
        gained += _row_yield(row_at(game, number), wounds)
    return gained


@rule
def _printed_yield(game: State, ability: int, wounds: int) -> float:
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
