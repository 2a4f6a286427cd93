"""The play step: choosing a card, its cost and its target, and the abilities used in it."""

from bangsim.actions import Action
from bangsim.content.cards import ANSWERS, BLUE, COSTLY, NEED_SOMEBODY, YELLOW, Aim, Border, Card
from bangsim.content.characters import Character
from bangsim.events.emit import announce, announce_ability
from bangsim.events.kinds import EventKind
from bangsim.rows import row_of_title, title_of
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
from bangsim.rules.damage import can_pay_to_heal, lose_life, push_pay_to_heal
from bangsim.rules.distance import distance
from bangsim.rules.effects import take_effect
from bangsim.rules.equipment import lay
from bangsim.rules.piles import draw, spend, spend_from_hand
from bangsim.rules.refills import refill_empty_hands
from bangsim.rules.stack import push, push_card
from bangsim.rules.suits import immune_to, immune_to_diamonds
from bangsim.rules.targets import finds_somebody, may_attack_himself, played_as, targets_of
from bangsim.rules.zones import has_laid, laid_card, lift_face_up, lift_from_table, number_of
from bangsim.state import Frame, Phase, State, Step
from simcore.native import NOBODY, bits, contains, has, rarely, rule, wipe

_AIMED_FROM_HAND = NEED_SOMEBODY & (YELLOW | BLUE)


@rule
def run_play(game: State, now: Frame) -> None:
    game.phase = Phase.PLAY
    wipe(game.spent)
    refill_empty_hands(game)  # the only cards to draw may have been the spent ones
    ask(game, now.seat)
    _offer_hand_cards(game, now.seat)
    _offer_green_cards(game, now.seat)
    if _can_use_ability(game, now.seat):
        offer(game, Action.ABILITY)
    offer(game, Action.PASS)


@rule
def _offer_hand_cards(game: State, user: int) -> None:
    seat = game.seats[user]
    kinds = seat.hand.kinds & ~(ANSWERS & YELLOW) & ~(seat.table.kinds & ~_AIMED_FROM_HAND)
    stands_in = seat.ability == Character.HAMAN and has(seat.hand.kinds, Card.MISSED)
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
def _can_use_ability(game: State, user: int) -> bool:
    seat = game.seats[user]
    match seat.ability:
        case Character.LUCETTE:
            return can_pay_to_heal(game, user)
        case Character.ZECHS:
            return seat.hand.kinds & BLUE != 0
        case Character.HEERO:
            return seat.life > 1
        case Character.HARO:
            return seat.hand.size > 0 and not game.haro_used
    return False


@rule
def answer_play(game: State, now: Frame, action: int, card: int) -> None:
    user = now.seat
    if action == Action.PASS:
        if user != game.ghost:
            push(game, Step.DISCARD, user)
        return
    push(game, Step.PLAY, user)
    if action == Action.ABILITY:
        _use_ability(game, user)
    elif card == NOBODY:
        card = laid_card(game, user, chosen_table_kind(action))
        _begin_move(game, user, card, title_of(game, card), False)
    else:
        _begin_move(game, user, card, played_as(game, card), not has(YELLOW, game.kind[card]))


@rule
def _use_ability(game: State, user: int) -> None:
    match game.seats[user].ability:
        case Character.LUCETTE:
            push_pay_to_heal(game, user)
        case Character.ZECHS:
            announce_ability(game, user)
            push(game, Step.PAY_TO_DRAW, user)
        case Character.HEERO:
            announce_ability(game, user)
            lose_life(game, user, 1, NOBODY, NOBODY)
            draw(game, user, 2)
        case Character.HARO:
            announce_ability(game, user)
            game.haro_used = True
            push(game, Step.STAND_IN, user)


@rule
def run_pay_to_draw(game: State, now: Frame) -> None:
    ask_for_hand_card(game, now.seat, BLUE)


@rule
def answer_pay_to_draw(game: State, now: Frame, action: int, card: int) -> None:
    spend_from_hand(game, EventKind.PAY, now.seat, card)
    draw(game, now.seat, 2)


@rule
def run_stand_in(game: State, now: Frame) -> None:
    ask_for_hand_card(game, now.seat, -1)


@rule
def answer_stand_in(game: State, now: Frame, action: int, card: int) -> None:
    _begin_move(game, now.seat, card, Card.LA_VIE_EN_ROSE, False)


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
        game.bangs = min(game.bangs + 1, 2)
    take_effect(game, user, card, title, target)


@rule
def _is_point_blank(game: State, user: int, target: int) -> bool:
    return has_laid(game, user, Card.POINT_BLANK) and distance(game, user, target) == 1
