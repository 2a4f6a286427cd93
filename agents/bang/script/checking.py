"""Choices in which a card's face matters: checks, and which copy of a kind is meant."""

from bangsim.actions import Action
from bangsim.content.cards import Border, Card
from bangsim.content.faces import Suit
from bangsim.rows import row_of, title_of
from bangsim.rules.attack import dodge_kinds
from bangsim.rules.copies import copies_behind, face_class
from bangsim.rules.suits import immune_to, sets_off_nuke, suit_of
from bangsim.rules.targets import played_as
from bangsim.rules.zones import copies_in
from bangsim.state import State, Step, Zone
from simcore.native import bits, lowest, members, rule, scratch
from tablesim.agents.bang.script.aiming import title_earns
from tablesim.agents.bang.script.beliefs import Beliefs, form_beliefs
from tablesim.agents.bang.script.choices import WORST, accept_if, card_choices
from tablesim.agents.bang.script.odds import blast_chance, heart_chance, suit_chance
from tablesim.agents.bang.script.stakes import life_worth
from tablesim.agents.bang.script.weights import ScriptWeights
from tablesim.agents.bang.script.worth import cheapest_held, least_worth, net_worth

_SUITS = len(Suit)
_USELESS = -1000.0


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
def _title_value(game: State, weights: ScriptWeights, card: int) -> float:
    """It keeps and plays the best title of a kind, and parts with the worst."""
    step, row = game.pending.now.step, row_of(game, card)
    worth = net_worth(game, weights, title_of(game, card))
    if step == Step.PLAY and row.needs_somebody and row.border != Border.GREEN:
        beliefs = scratch(Beliefs)
        form_beliefs(game, weights, beliefs)
        if not title_earns(game, weights, beliefs, row.model, played_as(game, card), 0.0):
            return _USELESS
    if step in (Step.CHECK_FROM_HAND, Step.PICK_CHECK):
        return 0.0  # the face decides
    return worth if step in (Step.PLAY, Step.DODGE, Step.DYING, Step.KEEP, Step.SHARE) else -worth


@rule
def choose_copy(game: State, weights: ScriptWeights) -> int:
    """Of two that are as good, it takes the one whose card has the lower number."""
    first = game.first[game.pending.picking.kind]
    best, best_card, best_value = game.core.legal.first, 0, WORST
    for action in members(game.core.legal.words):
        for copy in bits(_candidates(game, action)):
            card = first + copy
            value = _copy_value(game, card)
            if game.rules.num_later_cards:
                value += _title_value(game, weights, card)
            if value > best_value or (value == best_value and card < best_card):
                best, best_card, best_value = action, card, value
    return best


@rule
def _candidates(game: State, action: int) -> int:
    """With printed cards alone it weighs each copy of the face class, eligible or not."""
    if game.rules.num_later_cards:
        return copies_behind(game, action)
    picking, copies = game.pending.picking, 0
    zone = game.offer if picking.from_offer else game.seats[game.core.decider].hand
    for copy in bits(copies_in(game, zone, picking.kind)):
        of_class = face_class(game, game.first[picking.kind] + copy) == action - Action.COPY
        copies |= int(of_class) << copy
    return copies
