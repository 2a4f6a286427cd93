"""The draw step, and picking from cards on offer."""

from bangsim.actions import Action
from bangsim.content.ability_types import Number, Sort, Source
from bangsim.content.cards import MAX_CARDS
from bangsim.content.characters import Character
from bangsim.content.event_cards import EventCard
from bangsim.content.faces import Suit
from bangsim.events.counting import count_number, count_rows
from bangsim.events.emit import announce_ability, announce_card, emit
from bangsim.events.kinds import EventKind, Taking
from bangsim.rows import rows_with
from bangsim.rules.asking import (
    ask,
    ask_about_ability,
    ask_for_card_on_offer,
    chosen_seat,
    offer_seats,
)
from bangsim.rules.piles import draw, draw_one, take_discard, take_top, to_deck
from bangsim.rules.refills import hold_refill
from bangsim.rules.stack import push, push_count, push_each
from bangsim.rules.suits import suit_of
from bangsim.rules.taking import push_take
from bangsim.rules.targets import seats_with_cards
from bangsim.rules.zones import lift, move_face_down, put, put_face_up
from bangsim.state import PUBLIC, Frame, Phase, State, Step
from simcore.native import NOBODY, count, insert, members, rarely, rule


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
def draw_size(game: State, seat: int) -> int:
    player = game.seats[seat]
    numbers, wounds = player.powers.numbers, player.max_life - player.life
    size = 2 + numbers[Number.DRAW] + numbers[Number.DRAW_PER_WOUND] * wounds
    return max(0, min(size, MAX_CARDS))


@rule
def run_draw(game: State, now: Frame) -> None:
    game.phase = Phase.DRAW
    seat, size = game.seats[now.seat], draw_size(game, now.seat)
    if rarely(game.rules.num_rows):
        _count_draw(game, now.seat)
    if size == 0:
        return
    match seat.powers.source:
        case Source.DISCARDS if game.discard_size:
            ask_about_ability(game, now.seat)
        case Source.HAND | Source.TABLE if _victims(game, now.seat):
            ask_about_ability(game, now.seat)
        case Source.CHOICE:
            _count_source(game, now.seat)
            kept = _leave_the_rest(game, now.seat, size, 2)
            push(game, Step.PUT_BACK, now.seat)
            _keep_some_of(game, now.seat, kept, kept + 1)
        case _ if seat.named == Character.GATO and size >= 2:
            _draw_as_gato(game, now.seat)
            draw(game, now.seat, size - 2)
        case _ if seat.named == Character.LACUS:
            kept = _leave_the_rest(game, now.seat, size, 2)
            push_each(game, Step.GIVE, game.alive & ~(1 << now.seat), now.seat, NOBODY)
            _keep_some_of(game, now.seat, kept, count(game.alive) - 1 + kept)
        case _:
            draw(game, now.seat, size)


@rule
def _count_draw(game: State, seat: int) -> None:
    count_number(game, seat, Number.DRAW)
    if game.seats[seat].life < game.seats[seat].max_life:
        count_number(game, seat, Number.DRAW_PER_WOUND)


@rule
def _count_source(game: State, seat: int) -> None:
    if rarely(game.rules.num_rows):
        count_rows(game, rows_with(game, seat, Sort.DRAW_FROM, game.seats[seat].powers.source))


@rule
def _leave_the_rest(game: State, seat: int, size: int, most: int) -> int:
    """How many cards of a draw come in a special way. The rest come from the deck afterwards."""
    if size > most:
        push_count(game, Step.DRAW_CARDS, seat, size - most)
    return min(size, most)


@rule
def answer_draw(game: State, now: Frame, action: int, card: int) -> None:
    size, source = draw_size(game, now.seat), game.seats[now.seat].powers.source
    if action == Action.PASS:
        draw(game, now.seat, size)
        return
    announce_ability(game, now.seat)
    _count_source(game, now.seat)
    if source != Source.TABLE:
        _leave_the_rest(game, now.seat, size, 1)
    if source == Source.DISCARDS:
        _salvage(game, now.seat)
    else:
        push(game, Step.DRAW_FROM, now.seat)


@rule
def _salvage(game: State, seat: int) -> None:
    card = take_discard(game)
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
def zone_drawn_from(game: State, seat: int) -> int:
    return Taking.HAND if game.seats[seat].powers.source == Source.HAND else Taking.TABLE


@rule
def _victims(game: State, seat: int) -> int:
    return seats_with_cards(game, zone_drawn_from(game, seat)) & ~(1 << seat)


@rule
def run_draw_from(game: State, now: Frame) -> None:
    ask(game, now.seat)
    offer_seats(game, _victims(game, now.seat))


@rule
def answer_draw_from(game: State, now: Frame, action: int, card: int) -> None:
    how = zone_drawn_from(game, now.seat) | Taking.KEEP | Taking.AIMED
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
def _keep_some_of(game: State, seat: int, kept: int, cards: int) -> None:
    fill_offer(game, cards)
    _see_offer(game, seat)
    for left in range(1, kept + 1):
        push_count(game, Step.KEEP, seat, left)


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
