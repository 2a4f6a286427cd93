"""The draw step, and picking from cards on offer."""

from bangsim.actions import Action
from bangsim.content.characters import Character
from bangsim.content.event_cards import EventCard
from bangsim.content.faces import Suit
from bangsim.events.emit import announce_ability, announce_card, emit
from bangsim.events.kinds import EventKind, Taking
from bangsim.rules.asking import (
    ask,
    ask_about_ability,
    ask_for_card_on_offer,
    chosen_seat,
    offer_seats,
)
from bangsim.rules.piles import draw, draw_one, take_top, to_deck
from bangsim.rules.refills import hold_refill
from bangsim.rules.stack import push, push_count, push_each
from bangsim.rules.suits import suit_of
from bangsim.rules.taking import push_take
from bangsim.rules.targets import seats_with_cards
from bangsim.rules.zones import lift, move_face_down, put, put_face_up
from bangsim.state import PUBLIC, Frame, Phase, State, Step
from simcore.native import NOBODY, count, insert, members, rule


@rule
def push_draw_and_play(game: State, seat: int) -> None:
    push(game, Step.PLAY, seat)
    if seat == game.ghost:
        hold_refill(game, seat)
    if seat == game.ghost or game.event == EventCard.LUNAR_CITY:
        push_count(game, Step.DRAW_CARDS, seat, 1)
    push(game, Step.DRAW, seat)


@rule
def run_draw_cards(game: State, now: Frame) -> None:
    draw(game, now.seat, now.count)


@rule
def run_draw(game: State, now: Frame) -> None:
    game.phase = Phase.DRAW
    seat = game.seats[now.seat]
    match seat.ability:
        case Character.LAYZNER if game.discard_size:
            ask_about_ability(game, now.seat)
        case Character.BASK | Character.KIRA if _victims(game, now.seat):
            ask_about_ability(game, now.seat)
        case Character.GATO:
            _draw_as_gato(game, now.seat)
        case Character.GARAHAU:
            push(game, Step.PUT_BACK, now.seat)
            _keep_two_of(game, now.seat, 3)
        case Character.LACUS:
            push_each(game, Step.GIVE, game.alive & ~(1 << now.seat), now.seat, NOBODY)
            _keep_two_of(game, now.seat, count(game.alive) + 1)
        case Character.SHIRO:
            draw(game, now.seat, 1 + seat.max_life - seat.life)
        case Character.CHAR:
            draw(game, now.seat, 4)
        case _:
            draw(game, now.seat, 2)


@rule
def answer_draw(game: State, now: Frame, action: int, card: int) -> None:
    if action == Action.PASS:
        draw(game, now.seat, 2)
        return
    announce_ability(game, now.seat)
    ability = game.seats[now.seat].ability
    if ability != Character.KIRA:
        push_count(game, Step.DRAW_CARDS, now.seat, 1)
    if ability == Character.LAYZNER:
        _salvage(game, now.seat)
    else:
        push(game, Step.DRAW_FROM, now.seat)


@rule
def _salvage(game: State, seat: int) -> None:
    card = game.top_discard
    game.discard_size -= 1
    put_face_up(game, game.seats[seat].hand, card)
    announce_card(game, EventKind.SALVAGE, seat, card)


@rule
def _draw_as_gato(game: State, seat: int) -> None:
    draw_one(game, seat)
    card = draw_one(game, seat)
    if card != NOBODY:
        insert(game.known[PUBLIC].words, card)
        announce_card(game, EventKind.SHOW, seat, card)
        if suit_of(game, game.face[card]) in (Suit.HEARTS, Suit.DIAMONDS):
            draw_one(game, seat)


@rule
def _zone_drawn_from(game: State, seat: int) -> int:
    return Taking.HAND if game.seats[seat].ability == Character.BASK else Taking.TABLE


@rule
def _victims(game: State, seat: int) -> int:
    return seats_with_cards(game, _zone_drawn_from(game, seat)) & ~(1 << seat)


@rule
def run_draw_from(game: State, now: Frame) -> None:
    ask(game, now.seat)
    offer_seats(game, _victims(game, now.seat))


@rule
def answer_draw_from(game: State, now: Frame, action: int, card: int) -> None:
    how = _zone_drawn_from(game, now.seat) | Taking.KEEP | Taking.AIMED
    push_take(game, now.seat, chosen_seat(game, action), how)


@rule
def fill_offer(game: State, cards: int) -> None:
    for _ in range(cards):
        card = take_top(game)
        if card != NOBODY:
            put(game, game.offer, card)


@rule
def _see_offer(game: State, seat: int) -> None:
    for card in members(game.offer.words):
        insert(game.known[seat].words, card)
        emit(game, EventKind.SEE, seat, NOBODY, card, 0, 1 << seat)


@rule
def _keep_two_of(game: State, seat: int, cards: int) -> None:
    fill_offer(game, cards)
    _see_offer(game, seat)
    push_count(game, Step.KEEP, seat, 1)
    push_count(game, Step.KEEP, seat, 2)


@rule
def run_share(game: State, now: Frame) -> None:
    """What is left of a `la_vie_en_rose` reaches `seat`."""
    _see_offer(game, now.seat)
    ask_for_card_on_offer(game, now.seat)


@rule
def run_keep(game: State, now: Frame) -> None:
    ask_for_card_on_offer(game, now.seat)


@rule
def answer_keep(game: State, now: Frame, action: int, card: int) -> None:
    move_face_down(game, game.offer, game.seats[now.seat].hand, card, 1 << now.seat)
    emit(game, EventKind.KEEP, now.seat, NOBODY, card, 0, 1 << now.seat)


@rule
def run_give(game: State, now: Frame) -> None:
    """`other`, who is `lacus`, picks a card for `seat`."""
    ask_for_card_on_offer(game, now.other)


@rule
def answer_give(game: State, now: Frame, action: int, card: int) -> None:
    witnesses = 1 << now.seat | 1 << now.other
    move_face_down(game, game.offer, game.seats[now.seat].hand, card, witnesses)
    emit(game, EventKind.GIVE, now.other, now.seat, card, 0, witnesses)


@rule
def run_put_back(game: State, now: Frame) -> None:
    for card in members(game.offer.words):
        lift(game, game.offer, card)
        to_deck(game, card)
        emit(game, EventKind.PUT_BACK, now.seat, NOBODY, card, 0, 1 << now.seat)
