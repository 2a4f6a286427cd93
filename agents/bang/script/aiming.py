"""Cards whose use depends on who is a friend: whether to play them, at whom, and what to take."""

from bangsim.actions import Action
from bangsim.content.cards import GREEN, Aim, Card, Effect
from bangsim.rows import row_of_title, title_of
from bangsim.rules.copies import eligible_copies
from bangsim.rules.suits import immune_to, immune_to_diamonds
from bangsim.rules.targets import played_as, targets_of
from bangsim.rules.zones import copies_in, laid_card
from bangsim.state import State
from simcore.native import bits, bits_from, count, has, lowest, rarely, rule, scratch
from tablesim.agents.bang.script.beliefs import Beliefs, form_beliefs
from tablesim.agents.bang.script.choices import (
    WORST,
    may,
    seat_action,
    seat_choices,
    table_action,
    table_choices,
)
from tablesim.agents.bang.script.odds import blast_chance, enough_to_draw
from tablesim.agents.bang.script.stakes import (
    effect_value,
    hand_card_value,
    life_worth,
    table_card_value,
    then_value,
)
from tablesim.agents.bang.script.weights import ScriptWeights
from tablesim.agents.bang.script.worth import known_effect, least_laid


@rule
def _immune_to_all(game: State, kind: int) -> int:
    """The seats on whom none of the decider's copies would work."""
    me = game.core.decider
    immune = immune_to_diamonds(game, me)
    if immune and has(GREEN, kind):
        return immune_to(game, me, laid_card(game, me, kind))
    if immune:
        for copy in bits(copies_in(game, game.seats[me].hand, kind)):
            immune &= immune_to(game, me, game.first[kind] + copy)
    return immune


@rule
def _worthy_targets(game: State, title: int, targets: int) -> int:
    """It never attacks itself."""
    attacks = row_of_title(game, title).effect == Effect.ATTACK
    return targets & ~(int(attacks) << game.core.decider)


@rule
def _nuke_value(game: State, weights: ScriptWeights, beliefs: Beliefs) -> float:
    """Over one trip round the table, which begins with the player who lays it."""
    value, intact = weights.nuke_daring, 1.0
    for seat in bits_from(game.living, game.core.decider):
        life, loss = game.seats[seat].life, 0.0
        for lost in range(min(life, game.rules.nuke_damage)):
            loss += life_worth(game, weights, seat, life - lost)
        chance = intact * blast_chance(game, seat)
        value += chance * loss * beliefs.enmity[seat]
        intact -= chance
    return value


@rule
def sharing_value(game: State, weights: ScriptWeights, beliefs: Beliefs) -> float:
    """Of a `la_vie_en_rose`, which gives enemies cards too."""
    value = weights.first_pick
    for seat in bits(game.alive & ~(1 << game.core.decider)):
        value -= weights.later_pick * beliefs.enmity[seat]
    return value


@rule
def earns(game: State, weights: ScriptWeights, beliefs: Beliefs, held: int, price: float) -> bool:
    """Whether to play a card of the kind `held`, which lies on the table if it is green."""
    if not game.rules.num_later_cards:
        title = Card.BANG if held == Card.MISSED else held  # a stand-in
        return title_earns(game, weights, beliefs, held, title, price)
    if has(GREEN, held):
        title = title_of(game, laid_card(game, game.core.decider, held))
        return title_earns(game, weights, beliefs, held, title, price)
    for copy in bits(eligible_copies(game, held)):
        if title_earns(
            game, weights, beliefs, held, played_as(game, game.first[held] + copy), price
        ):
            return True
    return False


@rule
def title_earns(
    game: State, weights: ScriptWeights, beliefs: Beliefs, held: int, title: int, price: float
) -> bool:
    me, row = game.core.decider, row_of_title(game, title)
    effect = known_effect(row)
    if rarely(game.rules.num_rows):
        price -= then_value(game, weights, beliefs, title)
    if effect == Effect.NUKE:
        return _nuke_value(game, weights, beliefs) > price
    if effect == Effect.SHARE:
        return enough_to_draw(game) and sharing_value(game, weights, beliefs) > price
    if effect == Effect.DRAW:
        return enough_to_draw(game)
    seats = game.alive if effect == Effect.HEAL_ALL else targets_of(game, me, title)
    on_all, total = row.aim == Aim.NONE, 0.0
    if on_all and effect == Effect.HEAL:
        seats = 1 << me
    for seat in bits(_worthy_targets(game, title, seats) & ~_immune_to_all(game, held)):
        value = effect_value(game, weights, beliefs, seat, title)
        if value > price and not on_all:
            return True
        total += value
    return on_all and total > price


@rule
def choose_target(game: State, weights: ScriptWeights) -> int:
    title = game.pending.move.title
    seats = _worthy_targets(game, title, seat_choices(game))
    if count(seats) == 1:
        return seat_action(game, lowest(seats))
    best, best_value, beliefs = game.core.legal.first, WORST, scratch(Beliefs)
    form_beliefs(game, weights, beliefs)
    for seat in bits_from(seats, game.core.decider):
        value = effect_value(game, weights, beliefs, seat, title)
        if value > best_value:
            best, best_value = seat_action(game, seat), value
    return best


@rule
def choose_what_to_take(game: State, weights: ScriptWeights) -> int:
    victim, how, beliefs = game.pending.now.other, game.pending.now.extra, scratch(Beliefs)
    form_beliefs(game, weights, beliefs)
    best, best_value = game.core.legal.first, WORST
    if may(game, Action.HAND):
        best, best_value = Action.HAND, hand_card_value(game, weights, beliefs, victim, how)
    for kind in bits(table_choices(game)):
        value = table_card_value(game, weights, beliefs, victim, kind, how)
        if value > best_value:
            best, best_value = table_action(kind), value
    if may(game, Action.TABLE):
        kind = least_laid(game, weights, victim, game.seats[victim].table.kinds)  # scirocco picks
        if table_card_value(game, weights, beliefs, victim, kind, how) > best_value:
            return Action.TABLE
    return best
