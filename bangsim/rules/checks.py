"""Checks, and the two cards that are checked before the draw: `nuke` and `jail`."""

from bangsim.actions import Action
from bangsim.content.ability_types import Number
from bangsim.content.cards import Card
from bangsim.content.characters import Character
from bangsim.content.faces import Suit
from bangsim.events.counting import count_number
from bangsim.events.emit import announce, announce_ability, announce_card, announce_seat
from bangsim.events.kinds import EventKind
from bangsim.rows import change_of
from bangsim.rules.asking import ask_about_ability, ask_for_card_on_offer, ask_for_hand_card
from bangsim.rules.damage import hurt
from bangsim.rules.draw_step import push_draw_and_play
from bangsim.rules.piles import discard_from_table, take_top, to_discards
from bangsim.rules.stack import push, push_count, push_frame
from bangsim.rules.suits import sets_off_nuke, suit_of
from bangsim.rules.zones import (
    has_laid,
    laid_card,
    lift,
    lift_face_up,
    lift_from_table,
    put_face_up,
    put_on_table,
)
from bangsim.state import Frame, State, Step
from simcore.native import NOBODY, bits_from, members, rule
from simcore.state import MAX_SEATS


@rule
def push_check(game: State, seat: int, kind: int) -> None:
    """The frame below this one reads the result. `kind` is the card that calls for the check."""
    push_frame(game, Step.CHECK, seat, NOBODY, NOBODY, 0, kind)


@rule
def _push_pick(game: State, check: Frame) -> None:
    push_frame(game, Step.PICK_CHECK, check.seat, NOBODY, NOBODY, 0, check.extra)


@rule
def _push_from_hand(game: State, check: Frame, cards_left: int) -> None:
    push_frame(game, Step.CHECK_FROM_HAND, check.seat, NOBODY, NOBODY, cards_left, check.extra)


@rule
def checked_heart(game: State) -> bool:
    return suit_of(game, game.pending.checked) == Suit.HEARTS


@rule
def run_check(game: State, now: Frame) -> None:
    seat = game.seats[now.seat]
    if seat.named == Character.SEABOOK and seat.hand.size >= 2:
        ask_about_ability(game, now.seat)
    else:
        _turn_cards(game, now)


@rule
def answer_check(game: State, now: Frame, action: int, card: int) -> None:
    if action == Action.PASS:
        _turn_cards(game, now)
        return
    announce_ability(game, now.seat)
    _push_pick(game, now)
    _push_from_hand(game, now, 1)
    _push_from_hand(game, now, 2)


@rule
def _turn_one(game: State, seat: int) -> None:
    card = take_top(game)
    game.pending.checked = NOBODY if card == NOBODY else game.face[card]
    announce_card(game, EventKind.CHECK, seat, card)
    if card != NOBODY:
        to_discards(game, card)


@rule
def cards_to_check(game: State, seat: int) -> int:
    return min(1 + change_of(game, seat, Number.CHECK_CARDS), MAX_SEATS)


@rule
def _turn_cards(game: State, now: Frame) -> None:
    if cards_to_check(game, now.seat) == 1:
        _turn_one(game, now.seat)
    else:
        _turn_several(game, now)


@rule
def _turn_several(game: State, now: Frame) -> None:
    count_number(game, now.seat, Number.CHECK_CARDS)
    for _ in range(cards_to_check(game, now.seat)):
        card = take_top(game)
        if card != NOBODY:
            put_face_up(game, game.offer, card)
            announce_card(game, EventKind.SHOW, now.seat, card)
    if game.offer.size:
        _push_pick(game, now)
    else:
        _turn_one(game, now.seat)


@rule
def run_check_from_hand(game: State, now: Frame) -> None:
    ask_for_hand_card(game, now.seat, -1)


@rule
def answer_check_from_hand(game: State, now: Frame, action: int, card: int) -> None:
    lift_face_up(game, game.seats[now.seat].hand, card)
    put_face_up(game, game.offer, card)
    announce_card(game, EventKind.SHOW, now.seat, card)


@rule
def run_pick_check(game: State, now: Frame) -> None:
    ask_for_card_on_offer(game, now.seat)


@rule
def answer_pick_check(game: State, now: Frame, action: int, card: int) -> None:
    game.pending.checked = game.face[card]
    announce_card(game, EventKind.CHECK, now.seat, card)
    for shown in members(game.offer.words):
        lift(game, game.offer, shown)
        to_discards(game, shown)


@rule
def run_nuke(game: State, now: Frame) -> None:
    if has_laid(game, now.seat, Card.NUKE):  # an ability may have taken it since his turn began
        push(game, Step.NUKE_RESULT, now.seat)
        push_check(game, now.seat, Card.NUKE)


@rule
def run_nuke_result(game: State, now: Frame) -> None:
    nuke = laid_card(game, now.seat, Card.NUKE)
    if sets_off_nuke(game, game.pending.checked):
        lift_from_table(game, now.seat, nuke)
        announce_card(game, EventKind.NUKE_EXPLODES, now.seat, nuke)
        to_discards(game, nuke)
        hurt(game, now.seat, game.rules.nuke_damage, NOBODY, Card.NUKE)
    else:
        carrier = _next_carrier(game, now.seat)
        lift_from_table(game, now.seat, nuke)
        put_on_table(game, carrier, nuke)
        announce(game, EventKind.NUKE_HOLDS, now.seat, carrier, nuke, 0)


@rule
def _next_carrier(game: State, holder: int) -> int:
    for seat in bits_from(game.alive, holder):
        if not has_laid(game, seat, Card.NUKE):
            return seat
    return holder


@rule
def run_jail(game: State, now: Frame) -> None:
    if has_laid(game, now.seat, Card.JAIL):
        push(game, Step.JAIL_RESULT, now.seat)
        push_check(game, now.seat, Card.JAIL)
    else:
        push_draw_and_play(game, now.seat)


@rule
def run_jail_result(game: State, now: Frame) -> None:
    discard_from_table(game, now.seat, Card.JAIL)
    if checked_heart(game):
        announce_seat(game, EventKind.FREED, now.seat)
        push_draw_and_play(game, now.seat)
    else:
        announce_seat(game, EventKind.JAILED, now.seat)
        push_count(game, Step.DISCARD, now.seat, 1)
