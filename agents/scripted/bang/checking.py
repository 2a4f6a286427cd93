"""Choices in which a card's face matters: checks, and which copy of a kind is meant."""

from bangsim.actions import Action
from bangsim.content.cards import Card
from bangsim.content.faces import Suit
from bangsim.rules.asking import face_class
from bangsim.rules.attack import dodge_kinds
from bangsim.rules.suits import immune_to, sets_off_nuke, suit_of
from bangsim.rules.zones import copies_in
from bangsim.state import State, Step, Zone
from simcore.native import bits, lowest, members, rule
from tablesim.agents.scripted.bang.choices import WORST, accept_if, card_choices, may
from tablesim.agents.scripted.bang.odds import blast_chance, heart_chance, suit_chance
from tablesim.agents.scripted.bang.stakes import life_worth
from tablesim.agents.scripted.bang.weights import ScriptWeights
from tablesim.agents.scripted.bang.worth import cheapest_held, least_worth

_SUITS = len(Suit)


@rule
def _passes(game: State, card: int, checked: int) -> bool:
    """Whether a card is the wanted result of a check for the kind `checked`."""
    if checked == Card.NUKE:
        return not sets_off_nuke(game, game.face[card])
    return suit_of(game, game.face[card]) == Suit.HEARTS


@rule
def _passing_kinds(game: State, zone: Zone) -> int:
    kinds = 0
    for card in members(zone.words):
        kinds |= int(_passes(game, card, game.pending.now.extra)) << game.kind[card]
    return kinds


@rule
def _cost_of_chance(game: State, weights: ScriptWeights) -> float:
    """What the decider stands to lose by turning a card."""
    me, checked = game.core.decider, game.pending.now.extra
    player = game.seats[me]
    if checked == Card.NUKE:
        loss = 0.0
        for lost in range(min(player.life, game.rules.nuke_damage)):
            loss += life_worth(game, weights, me, player.life - lost)
        return loss * blast_chance(game, me) * suit_chance(game, Suit.SPADES) * _SUITS
    if checked == Card.JAIL:
        loss = weights.lost_turn
    elif player.hand.kinds & dodge_kinds(game, me):
        loss = weights.spent_answer
    else:
        loss = life_worth(game, weights, me, player.life)
    return loss * (1.0 - heart_chance(game, me))


@rule
def choose_to_check_from_hand(game: State, weights: ScriptWeights) -> int:
    hand = game.seats[game.core.decider].hand
    passing = _passing_kinds(game, hand)
    if passing == 0:
        return Action.PASS
    price = least_worth(game, weights, passing) + least_worth(game, weights, hand.kinds)
    return accept_if(_cost_of_chance(game, weights) > price)


@rule
def choose_card_to_check(game: State, weights: ScriptWeights) -> int:
    """`seabook` needs one card that passes, and any other."""
    passing = _passing_kinds(game, game.seats[game.core.decider].hand)
    needed = passing != 0 and _passing_kinds(game, game.offer) == 0
    return Action.CARD + cheapest_held(game, weights, passing if needed else card_choices(game))


@rule
def choose_result(game: State, weights: ScriptWeights) -> int:
    passing = _passing_kinds(game, game.offer)
    return Action.CARD + lowest(passing) if passing else game.core.legal.first


@rule
def _copy_value(game: State, card: int) -> float:
    """Of picking this copy. A heart is good to hold, and a diamond is no use on `master_asia`."""
    now = game.pending.now
    needs_result = now.step == Step.CHECK_FROM_HAND and _passing_kinds(game, game.offer) == 0
    if needs_result or now.step == Step.PICK_CHECK:
        return 1.0 * _passes(game, card, now.extra)
    blunt = immune_to(game, game.core.decider, card) != 0
    to_hold = 1.0 * _passes(game, card, Card.COVER) - 2.0 * blunt
    if now.step in (Step.KEEP, Step.SHARE, Step.GIVE):
        return to_hold
    return -4.0 * blunt - to_hold if now.step == Step.PLAY else -to_hold


@rule
def choose_copy(game: State) -> int:
    picking = game.pending.picking
    zone = game.offer if picking.from_offer else game.seats[game.core.decider].hand
    best, best_value = game.core.legal.first, WORST
    for copy in bits(copies_in(game, zone, picking.kind)):
        card = game.first[picking.kind] + copy
        action, value = Action.COPY + face_class(game, card), _copy_value(game, card)
        if may(game, action) and value > best_value:
            best, best_value = action, value
    return best
