"""Reading a card's face, which an event may change, and `master_asia`'s immunity to diamonds."""

from bangsim.content.characters import Character
from bangsim.content.event_cards import EventCard
from bangsim.content.faces import RANKS, Suit
from bangsim.state import State
from simcore.native import NOBODY, has, mask_of, rule

_SUITS = len(Suit)
_ALL_RANKS = mask_of(range(RANKS))
_ACES = mask_of(suit * RANKS for suit in Suit)


@rule
def suit_of(game: State, face: int) -> int:
    if face == NOBODY:
        return NOBODY
    if game.event == EventCard.LOYALTY:
        return Suit.HEARTS
    if game.event == EventCard.MISFORTUNE:
        return Suit.SPADES
    return face // RANKS


@rule
def faces_of(game: State, suit: int) -> int:
    """All the faces that are read as a suit."""
    faces = 0
    for printed in range(_SUITS):
        faces |= (suit_of(game, printed * RANKS) == suit) * _ALL_RANKS << printed * RANKS
    return faces


@rule
def has_nuke_rank(game: State, face: int) -> bool:
    return has(game.rules.nuke_ranks, face % RANKS)


@rule
def nuke_faces(game: State) -> int:
    return faces_of(game, Suit.SPADES) & game.rules.nuke_ranks * _ACES


@rule
def sets_off_nuke(game: State, face: int) -> bool:
    return face != NOBODY and has(nuke_faces(game), face)


@rule
def is_diamond(game: State, card: int) -> bool:
    return suit_of(game, game.face[card]) == Suit.DIAMONDS


@rule
def immune_to_diamonds(game: State, user: int) -> int:
    """The seats on whom, and against whose cards, `user`'s diamonds have no effect."""
    return game.holders[Character.MASTER_ASIA] & ~(1 << user)


@rule
def immune_to(game: State, user: int, card: int) -> int:
    immune = immune_to_diamonds(game, user)
    return immune if immune and is_diamond(game, card) else 0
