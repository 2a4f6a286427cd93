"""The play step: choosing a card, its cost and its target, and the abilities used in it."""

from bangsim.actions import Action
from bangsim.content.ability_types import UNLIMITED, Means, Serves
from bangsim.content.cards import (
    ANSWERS,
    BLUE,
    COSTLY,
    GREEN,
    NEED_SOMEBODY,
    YELLOW,
    Aim,
    Border,
    Card,
)
from bangsim.events.emit import announce
from bangsim.events.kinds import EventKind
from bangsim.rows import row_at, row_of_title, title_of
from bangsim.rules.abilities import card_acts
from bangsim.rules.asking import (
    ask,
    ask_for_hand_card,
    chosen_seat,
    chosen_table_kind,
    offer,
    offer_cards,
    offer_cards_but_no_diamonds,
    offer_eligible_cards,
    offer_seats,
    offer_table_cards,
)
from bangsim.rules.distance import distance
from bangsim.rules.effects import take_effect
from bangsim.rules.equipment import lay
from bangsim.rules.piles import spend, spend_from_hand
from bangsim.rules.powers import count_stand_in
from bangsim.rules.prices import kinds_for, usable_rows, use_ability
from bangsim.rules.refills import may_refill, refill_empty_hands
from bangsim.rules.stack import push, push_card
from bangsim.rules.standing import count_standing_numbers
from bangsim.rules.suits import immune_to, immune_to_diamonds
from bangsim.rules.targets import (
    bang_limit,
    finds_somebody,
    may_attack_himself,
    played_as,
    targets_of,
)
from bangsim.rules.turn import push_discard
from bangsim.rules.zones import has_laid, laid_card, lift_face_up, lift_from_table, number_of
from bangsim.state import Frame, Phase, State, Step
from simcore.native import NOBODY, bits, contains, has, rarely, rule, wipe

_AIMED_FROM_HAND = NEED_SOMEBODY & (YELLOW | BLUE)


@rule
def run_play(game: State, now: Frame) -> None:
    game.phase = Phase.PLAY
    game.pending.triggers = 0
    wipe(game.spent)
    if rarely(may_refill(game)):  # the only cards to draw may have been the spent ones
        refill_empty_hands(game)
    ask(game, now.seat)
    _offer_hand_cards(game, now.seat)
    _offer_green_cards(game, now.seat)
    if usable_rows(game, now.seat, False):
        offer(game, Action.ABILITY)
    offer(game, Action.PASS)


@rule
def _offer_hand_cards(game: State, user: int) -> None:
    seat = game.seats[user]
    kinds = seat.hand.kinds & ~(ANSWERS & YELLOW) & ~(seat.table.kinds & ~_AIMED_FROM_HAND)
    stands_in = has(seat.powers.as_bang, Means.MISSED) and has(seat.hand.kinds, Card.MISSED)
    if rarely(game.rules.num_later_cards):  # the copies of a kind may differ, so each is tried
        offer_eligible_cards(game, kinds | int(stands_in) << Card.MISSED)
        return
    if seat.hand.size < 2:
        kinds &= ~COSTLY
    offer_cards(game, kinds & ~_AIMED_FROM_HAND)
    for kind in bits(kinds & _AIMED_FROM_HAND):
        _offer_aimed(game, user, kind, kind)
    if stands_in:
        _offer_aimed(game, user, Card.MISSED, Card.BANG)


@rule
def _offer_aimed(game: State, user: int, kind: int, title: int) -> None:
    targets = 1 << user if may_attack_himself(game, user, title) else targets_of(game, user, title)
    if targets & ~immune_to_diamonds(game, user):
        offer(game, Action.CARD + kind)
    elif targets:
        offer_cards_but_no_diamonds(game, 1 << kind)


@rule
def _offer_green_cards(game: State, user: int) -> None:
    kinds = game.seats[user].ready & ~ANSWERS
    for kind in bits(kinds):
        card = laid_card(game, user, kind)
        if not finds_somebody(game, user, card, title_of(game, card)):
            kinds &= ~(1 << kind)
    offer_table_cards(game, kinds)


@rule
def answer_play(game: State, now: Frame, action: int, card: int) -> None:
    user = now.seat
    if action == Action.PASS:
        if rarely(game.rules.num_rows):
            count_standing_numbers(game, user)
        if user != game.ghost:
            push_discard(game, user)
        return
    push(game, Step.PLAY, user)
    if action == Action.ABILITY:
        use_ability(game, user, False)
    elif card == NOBODY:
        card = laid_card(game, user, chosen_table_kind(action))
        _begin_move(game, user, card, title_of(game, card), False)
    else:
        if game.kind[card] == Card.MISSED:
            count_stand_in(game, user, card, Serves.AS_BANG)
        _begin_move(game, user, card, played_as(game, card), not has(YELLOW, game.kind[card]))


@rule
def run_stand_in(game: State, now: Frame) -> None:
    """`extra` is the row."""
    row = row_at(game, now.extra)
    kinds = game.seats[now.seat].hand.kinds & kinds_for(row)
    ask(game, now.seat)
    if has(NEED_SOMEBODY, row.deed) and _only_immune_targets(game, now.seat, row.deed):
        offer_cards_but_no_diamonds(game, kinds)
    else:
        offer_cards(game, kinds)


@rule
def _only_immune_targets(game: State, user: int, title: int) -> bool:
    return targets_of(game, user, title) & ~immune_to_diamonds(game, user) == 0


@rule
def answer_stand_in(game: State, now: Frame, action: int, card: int) -> None:
    _begin_move(game, now.seat, card, row_at(game, now.extra).deed, False)


@rule
def _begin_move(game: State, user: int, card: int, title: int, lays: bool) -> None:
    move, row = game.pending.move, row_of_title(game, title)
    move.card = card
    move.title = title
    move.kind = row.model
    move.cost = NOBODY
    move.lays = lays
    if row.costs:
        push_card(game, Step.COST, user, card)
    else:
        _aim(game, user)


@rule
def run_cost(game: State, now: Frame) -> None:
    hand, own_kind = game.seats[now.seat].hand, game.kind[now.card]
    ask_for_hand_card(game, now.seat, ~(int(number_of(game, hand, own_kind) == 1) << own_kind))
    game.pending.picking.excluded = now.card


@rule
def answer_cost(game: State, now: Frame, action: int, card: int) -> None:
    game.pending.move.cost = card
    _aim(game, now.seat)


@rule
def _aim(game: State, user: int) -> None:
    move = game.pending.move
    row = row_of_title(game, move.title)
    if row.aim == Aim.NONE or (move.lays and row.border == Border.GREEN):
        _make_move(game, user, NOBODY)
    else:
        push_card(game, Step.TARGET, user, move.card)


@rule
def run_target(game: State, now: Frame) -> None:
    targets = targets_of(game, now.seat, game.pending.move.title)
    ask(game, now.seat)
    offer_seats(game, targets & ~immune_to(game, now.seat, now.card))


@rule
def answer_target(game: State, now: Frame, action: int, card: int) -> None:
    _make_move(game, now.seat, chosen_seat(game, action))


@rule
def _make_move(game: State, user: int, target: int) -> None:
    move = game.pending.move
    card, title, kind, cost, lays = move.card, move.title, move.kind, move.cost, move.lays
    wipe(move)
    if not (lays and has(GREEN, kind)):
        card_acts(game, user, target, card, title)
    if lays:
        lay(game, user, card, user if target == NOBODY else target)
        return
    if contains(game.seats[user].hand.words, card):
        lift_face_up(game, game.seats[user].hand, card)
        announce(game, EventKind.PLAY, user, target, card, title)
    else:
        lift_from_table(game, user, card)
        announce(game, EventKind.USE, user, target, card, title)
    spend(game, card)
    if cost != NOBODY:
        spend_from_hand(game, EventKind.PAY, user, cost)
    if kind == Card.BANG and not _is_point_blank(game, user, target):
        game.bangs += game.bangs < 2 or bang_limit(game, user) < UNLIMITED
    take_effect(game, user, card, title, target)


@rule
def _is_point_blank(game: State, user: int, target: int) -> bool:
    return has_laid(game, user, Card.POINT_BLANK) and distance(game, user, target) == 1
