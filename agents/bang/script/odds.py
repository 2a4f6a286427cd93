"""The chances of checks, and of what an unseen hand holds."""

from bangsim.content.ability_types import Number
from bangsim.content.cards import DODGES, Card
from bangsim.content.faces import RANKS, Suit
from bangsim.rows import change_of
from bangsim.rules.attack import cover_checks, dodge_kinds, table_defences
from bangsim.rules.checks import cards_to_check
from bangsim.rules.duel import bang_kinds
from bangsim.rules.suits import suit_of
from bangsim.rules.zones import number_of
from bangsim.state import WORDS, State
from simcore.native import bits, count, has, rule
from tablesim.agents.bang.script.weights import ScriptWeights

_SUITS = len(Suit)
_FEWEST_TO_DRAW = 8
_GLUT = 20


@rule
def enough_to_draw(game: State) -> bool:
    """With the piles thin, the cards that a player spends could keep coming back for ever."""
    glutted = game.seats[game.core.decider].hand.size >= _GLUT
    return game.deck_size + game.discard_size >= _FEWEST_TO_DRAW and not glutted


@rule
def suit_chance(game: State, suit: int) -> float:
    """An event may turn every suit into one."""
    suits = 0
    for printed in range(_SUITS):
        suits += suit_of(game, printed * RANKS) == suit
    return suits / _SUITS


@rule
def _for_every_card(game: State, seat: int, chance: float) -> float:
    """That all the cards which he turns for one check are of some sort."""
    product = chance
    for _ in range(1, cards_to_check(game, seat)):
        product *= chance
    return product


@rule
def heart_chance(game: State, seat: int) -> float:
    return 1.0 - _for_every_card(game, seat, 1.0 - suit_chance(game, Suit.HEARTS))


@rule
def blast_chance(game: State, seat: int) -> float:
    """For a check of his that is still to come, perhaps under another event."""
    return _for_every_card(game, seat, count(game.rules.nuke_ranks) / (RANKS * _SUITS))


@rule
def seen_in_hand(game: State, seat: int, kinds: int) -> int:
    hand, seen = game.seats[seat].hand, 0
    for kind in bits(hand.kinds & kinds):
        seen += number_of(game, hand, kind)
    return seen


@rule
def unseen_in_hand(game: State, seat: int) -> int:
    hand = game.seats[seat].hand
    unseen = hand.size
    for word in range(WORDS):
        unseen -= count(hand.words[word])
    return unseen


@rule
def likely_bangs(game: State, weights: ScriptWeights, seat: int) -> float:
    kinds = bang_kinds(game, seat)
    unseen = unseen_in_hand(game, seat) * min(count(kinds), 3)
    return 4.0 * seen_in_hand(game, seat, kinds) + abs(weights.bangs_per_card) * unseen


@rule
def _likely_dodges(game: State, weights: ScriptWeights, seat: int) -> float:
    """A card that is known to be there counts several times."""
    player, kinds = game.seats[seat], dodge_kinds(game, seat)
    if kinds == -1:
        return 4.0 * player.hand.size
    sure = count(player.hand.kinds & kinds)
    if player.ready & DODGES:
        sure += count(table_defences(game, seat, game.core.decider, player.ready & DODGES))
    unseen = unseen_in_hand(game, seat) * (1 + has(kinds, Card.BANG))
    return 4.0 * sure + abs(weights.dodges_per_card) * unseen


@rule
def uncovered_chance(game: State, seat: int) -> float:
    """That no check stops the decider's attack."""
    chance = 1.0
    for _ in range(cover_checks(game, seat, game.core.decider)):
        chance *= 1.0 - heart_chance(game, seat)
    return chance


@rule
def undodged_chance(game: State, weights: ScriptWeights, seat: int, kind: int) -> float:
    dodges = _likely_dodges(game, weights, seat)
    if kind == Card.BANG and change_of(game, game.core.decider, Number.DODGES_NEEDED):
        dodges *= 0.25
    return 1.0 / (1.0 + dodges)
