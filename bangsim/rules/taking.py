"""Taking or destroying a player's card, and `scirocco`'s say in which."""

from bangsim.actions import Action
from bangsim.content.characters import Character
from bangsim.events.emit import announce, emit
from bangsim.events.kinds import EventKind, Taking
from bangsim.rules.asking import (
    ask,
    ask_for_hand_card,
    chosen_table_kind,
    offer,
    offer_table_cards,
)
from bangsim.rules.piles import to_discards
from bangsim.rules.stack import push_frame
from bangsim.rules.targets import zones_with_cards
from bangsim.rules.zones import (
    laid_card,
    lift_face_up,
    lift_from_table,
    move_face_down,
    put_face_up,
    random_card,
)
from bangsim.state import Frame, State, Step
from simcore.native import NOBODY, rule


@rule
def push_take(game: State, taker: int, victim: int, how: int) -> None:
    push_takes(game, taker, victim, how, 1)


@rule
def push_takes(game: State, taker: int, victim: int, how: int, cards: int) -> None:
    push_frame(game, Step.TAKE, taker, victim, NOBODY, cards, how)


@rule
def _push_yield(game: State, victim: int, taker: int, how: int) -> None:
    push_frame(game, Step.YIELD, victim, taker, NOBODY, 0, how)


@rule
def _victim_picks(game: State, now: Frame) -> bool:
    return game.seats[now.other].named == Character.SCIROCCO and now.other != now.seat


@rule
def run_take(game: State, now: Frame) -> None:
    """`seat` takes `count` cards from `other`, one by one; `extra` says how."""
    zones = now.extra & zones_with_cards(game, now.other)
    ask(game, now.seat)
    if zones & Taking.HAND and now.other != now.seat:
        offer(game, Action.HAND)
    if zones & Taking.TABLE and _victim_picks(game, now):
        offer(game, Action.TABLE)
    elif zones & Taking.TABLE:
        offer_table_cards(game, game.seats[now.other].table.kinds)


@rule
def answer_take(game: State, now: Frame, action: int, card: int) -> None:
    if now.count > 1:
        push_takes(game, now.seat, now.other, now.extra, now.count - 1)
    how = now.extra & ~(Taking.TABLE if action == Action.HAND else Taking.HAND)
    if _victim_picks(game, now):
        _push_yield(game, now.other, now.seat, how)
    elif action == Action.HAND:
        _take_from_hand(
            game, now.seat, now.other, random_card(game, game.seats[now.other].hand), how
        )
    else:
        _take_from_table(game, now.seat, now.other, chosen_table_kind(action), how)


@rule
def run_yield(game: State, now: Frame) -> None:
    """`seat` picks the card that `other` takes from him."""
    if now.extra & Taking.HAND:
        ask_for_hand_card(game, now.seat, -1)
    else:
        ask(game, now.seat)
        offer_table_cards(game, game.seats[now.seat].table.kinds)


@rule
def answer_yield(game: State, now: Frame, action: int, card: int) -> None:
    if now.extra & Taking.HAND:
        _take_from_hand(game, now.other, now.seat, card, now.extra)
    else:
        _take_from_table(game, now.other, now.seat, chosen_table_kind(action), now.extra)


@rule
def _take_from_hand(game: State, taker: int, victim: int, card: int, how: int) -> None:
    if how & Taking.KEEP:
        witnesses = 1 << taker | 1 << victim
        move_face_down(game, game.seats[victim].hand, game.seats[taker].hand, card, witnesses)
        emit(game, EventKind.TAKE, taker, victim, card, how, witnesses)
    else:
        lift_face_up(game, game.seats[victim].hand, card)
        announce(game, EventKind.DESTROY, taker, victim, card, how)
        to_discards(game, card)


@rule
def _take_from_table(game: State, taker: int, victim: int, kind: int, how: int) -> None:
    card = laid_card(game, victim, kind)
    lift_from_table(game, victim, card)
    if how & Taking.KEEP:
        put_face_up(game, game.seats[taker].hand, card)
        announce(game, EventKind.TAKE, taker, victim, card, how)
    else:
        announce(game, EventKind.DESTROY, taker, victim, card, how)
        to_discards(game, card)
