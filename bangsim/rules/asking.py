"""Asking a player: what he may answer, and what his answer stands for."""

from bangsim.actions import Action
from bangsim.content.cards import FIRST_TABLE_KIND
from bangsim.content.characters import Character, EventCard
from bangsim.content.faces import RANKS, Suit
from bangsim.rules.suits import has_nuke_rank, is_diamond
from bangsim.rules.zones import copies_in
from bangsim.state import State, Step, Zone
from simcore.native import NOBODY, bits, has, lowest, rule
from simcore.state import allow, allow_each
from simcore.streams import pick


@rule
def ask(game: State, seat: int) -> None:
    """Begin a question. It is put only if some answer is then offered."""
    game.core.decider = seat
    picking = game.pending.picking
    picking.no_diamonds = 0
    picking.from_offer = False
    picking.excluded = NOBODY
    picking.kind = NOBODY


@rule
def offer(game: State, action: int) -> None:
    allow(game.core.legal, action)


@rule
def offer_cards(game: State, kinds: int) -> None:
    allow_each(game.core.legal, Action.CARD, kinds)


@rule
def offer_cards_but_no_diamonds(game: State, kinds: int) -> None:
    game.pending.picking.no_diamonds |= kinds
    for kind in bits(kinds):
        if _eligible_copies(game, kind):
            offer(game, Action.CARD + kind)


@rule
def offer_answers(game: State, kinds: int, no_diamonds: bool) -> None:
    """The hand cards of some kinds, or to decline."""
    held = game.seats[game.core.decider].hand.kinds & kinds
    if no_diamonds:
        offer_cards_but_no_diamonds(game, held)
    else:
        offer_cards(game, held)
    offer(game, Action.PASS)


@rule
def offer_table_cards(game: State, kinds: int) -> None:
    allow_each(game.core.legal, Action.TABLE_CARD, kinds >> FIRST_TABLE_KIND)


@rule
def offer_seats(game: State, seats: int) -> None:
    size, decider = game.core.seats, game.core.decider
    allow_each(
        game.core.legal, Action.SEAT, ((seats | seats << size) >> decider) & ((1 << size) - 1)
    )


@rule
def ask_for_hand_card(game: State, seat: int, kinds: int) -> None:
    ask(game, seat)
    offer_cards(game, game.seats[seat].hand.kinds & kinds)


@rule
def ask_for_card_on_offer(game: State, seat: int) -> None:
    ask(game, seat)
    game.pending.picking.from_offer = True
    offer_cards(game, game.offer.kinds)


@rule
def ask_about_ability(game: State, seat: int) -> None:
    ask(game, seat)
    offer(game, Action.ABILITY)
    offer(game, Action.PASS)


@rule
def chosen_seat(game: State, action: int) -> int:
    seat = game.core.decider + action - Action.SEAT
    return seat if seat < game.core.seats else seat - game.core.seats


@rule
def chosen_table_kind(action: int) -> int:
    return action - Action.TABLE_CARD + FIRST_TABLE_KIND


@rule
def _source(game: State) -> Zone:
    return game.offer if game.pending.picking.from_offer else game.seats[game.core.decider].hand


@rule
def _eligible_copies(game: State, kind: int) -> int:
    picking, first = game.pending.picking, game.first[kind]
    copies = copies_in(game, _source(game), kind)
    if picking.excluded != NOBODY and game.kind[picking.excluded] == kind:
        copies &= ~(1 << (picking.excluded - first))
    if has(picking.no_diamonds, kind):
        for copy in bits(copies):
            if is_diamond(game, first + copy):
                copies &= ~(1 << copy)
    return copies


@rule
def face_class(game: State, card: int) -> int:
    """The i of `copy:<i>`."""
    face = game.face[card]
    return face // RANKS + 4 * has_nuke_rank(game, face)


@rule
def _as_read(game: State, face_class: int, by_check: bool, diamonds: bool) -> int:
    """The same number for face classes that nothing at this table tells apart."""
    suit, nuke_rank = face_class % 4, face_class >= 4
    matters = diamonds if suit == Suit.DIAMONDS else by_check and suit == Suit.HEARTS
    if by_check and nuke_rank and suit == Suit.SPADES:
        return face_class
    misfortune_can_come = by_check and (game.rules.events or game.event != NOBODY)
    return (suit if matters else Suit.CLUBS) + 4 * (nuke_rank and misfortune_can_come)


@rule
def _diamonds_matter(game: State) -> bool:
    """`master_asia` is alive, or may return as a ghost."""
    immune = game.holders[Character.MASTER_ASIA]
    if immune == 0 or immune & game.alive:
        return immune != 0
    return game.event == EventCard.ZEON_GHOSTS or game.events_left[EventCard.ZEON_GHOSTS] > 0


@rule
def _distinct_classes(game: State, kind: int, copies: int) -> int:
    """One face class for each group of copies that differ in a way that matters."""
    seat, step = game.seats[game.core.decider], game.pending.now.step
    puts_back = step == Step.KEEP and seat.ability == Character.GARAHAU
    by_check = puts_back or step == Step.PICK_CHECK or seat.ability == Character.SEABOOK
    diamonds = step != Step.PICK_CHECK and _diamonds_matter(game)
    if not (by_check or diamonds):
        return 0
    classes = readings = distinct = 0
    for copy in bits(copies):
        classes |= 1 << face_class(game, game.first[kind] + copy)
    for each in bits(classes):
        reading = _as_read(game, each, by_check, diamonds)
        if not has(readings, reading):
            readings |= 1 << reading
            distinct |= 1 << each
    return distinct


@rule
def chosen_card(game: State, kind: int) -> int:
    """The card that `card:<id>` stands for; NOBODY after asking which copy.

    Among equals it is a random one, lest a fixed order send some suits to the discards first.
    """
    copies = _eligible_copies(game, kind)
    if copies & (copies - 1) == 0:
        return game.first[kind] + lowest(copies)
    classes = _distinct_classes(game, kind, copies)
    if classes & (classes - 1) == 0:
        return game.first[kind] + pick(game.core.stream, copies)
    game.pending.picking.kind = kind
    allow_each(game.core.legal, Action.COPY, classes)
    return NOBODY


@rule
def chosen_copy(game: State, action: int) -> int:
    kind = game.pending.picking.kind
    copies = _eligible_copies(game, kind)
    for copy in bits(copies):
        if face_class(game, game.first[kind] + copy) != action - Action.COPY:
            copies &= ~(1 << copy)
    return game.first[kind] + pick(game.core.stream, copies)
