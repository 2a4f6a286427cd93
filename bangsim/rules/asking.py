"""Asking a player: what he may answer, and what his answer stands for."""

from bangsim.actions import KIND_IN_SLOT, SLOT_OF_KIND, Action
from bangsim.rules.copies import copies_behind, eligible_copies
from bangsim.rules.zones import laid_card
from bangsim.state import State, Step
from simcore.native import NOBODY, bits, lowest, rule
from simcore.state import allow, allow_each


@rule
def ask(game: State, seat: int) -> None:
    """Begin a question. It is put only if some answer is then offered."""
    game.core.decider = seat
    game.pending.no_diamonds = 0
    picking = game.pending.picking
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
def offer_eligible_cards(game: State, kinds: int) -> None:
    for kind in bits(kinds):
        if eligible_copies(game, kind):
            offer(game, Action.CARD + kind)


@rule
def offer_cards_but_no_diamonds(game: State, kinds: int) -> None:
    game.pending.no_diamonds |= kinds
    offer_eligible_cards(game, kinds)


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
    for kind in bits(kinds):
        offer(game, Action.TABLE_CARD + SLOT_OF_KIND[kind])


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
    return KIND_IN_SLOT[action - Action.TABLE_CARD]


@rule
def card_behind(game: State, action: int) -> int:
    """A card that a legal action may stand for; NOBODY if it names none.

    Where `card:<id>` stands for several titles it is the first, and `copy:<i>` tells them apart.
    """
    if action < Action.TABLE_CARD:
        return game.first[action] + lowest(eligible_copies(game, action))
    if action < Action.SEAT:
        now = game.pending.now
        owner = now.other if now.step in (Step.TAKE, Step.INHERIT) else game.core.decider
        return laid_card(game, owner, chosen_table_kind(action))
    if Action.COPY <= action < Action.ABILITY:
        return game.first[game.pending.picking.kind] + lowest(copies_behind(game, action))
    return NOBODY
