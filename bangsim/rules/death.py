"""A death, what becomes of the dead player's cards, and the end of the game."""

from bangsim.content.ability_types import Moment
from bangsim.content.characters import Character, Outcome, Role
from bangsim.events.emit import announce, announce_seat, emit
from bangsim.events.kinds import EventKind
from bangsim.rules.asking import ask, chosen_table_kind, offer_table_cards
from bangsim.rules.piles import discard_everything, draw, remove_repairs
from bangsim.rules.powers import set_off, set_off_for_all
from bangsim.rules.stack import push_between
from bangsim.rules.zones import (
    laid_card,
    lift,
    lift_from_table,
    move_face_down,
    put,
    put_face_up,
    random_card,
)
from bangsim.state import Frame, State, Step
from simcore.native import NOBODY, count, first_from, insert, members, rule
from simcore.state import finish


@rule
def seats_of(game: State, role: int) -> int:
    seats = 0
    for seat in range(game.core.seats):
        seats |= int(game.core.roles[seat] == role) << seat
    return seats


@rule
def end_game(game: State, outcome: int, winners: int) -> None:
    finish(game.core, outcome, winners)
    announce(game, EventKind.END, NOBODY, NOBODY, outcome, winners)


@rule
def judge(game: State) -> None:
    federation, cima = seats_of(game, Role.FEDERATION), seats_of(game, Role.CIMA)
    if game.alive & 1 << game.colony:
        if game.alive & (federation | cima) == 0:
            end_game(game, Outcome.COLONY_SIDE, 1 << game.colony | seats_of(game, Role.ZEON))
    elif count(game.alive) == 1 and game.alive & cima:
        end_game(game, Outcome.CIMA, game.alive)
    else:
        end_game(game, Outcome.FEDERATION, federation)


@rule
def die(game: State, seat: int, killer: int, kind: int) -> None:
    game.seats[seat].life = 0
    game.alive &= ~(1 << seat)
    announce(game, EventKind.DEATH, seat, killer, game.core.roles[seat], kind)
    judge(game)
    if game.core.over:
        return
    set_off_for_all(game, Moment.OTHER_DIES, seat)
    if killer != NOBODY:
        set_off(game, Moment.KILLS, killer, seat, 1)
        push_between(game, Step.REWARD, killer, seat)
    _bequeath(game, seat)
    if count(game.living) <= 2 and not game.two_left:
        remove_repairs(game)


@rule
def ghost_leaves(game: State) -> None:
    seat, game.ghost = game.ghost, NOBODY
    game.alive &= ~(1 << seat)
    announce_seat(game, EventKind.GHOST_LEAVES, seat)
    judge(game)
    if not game.core.over:
        _bequeath(game, seat)


@rule
def run_reward(game: State, now: Frame) -> None:
    """`seat` has killed `other`."""
    role = game.core.roles[now.other]
    if role == Role.FEDERATION:
        announce_seat(game, EventKind.BOUNTY, now.seat)
        draw(game, now.seat, game.rules.bounty)
    elif role == Role.ZEON and now.seat == game.colony:
        announce_seat(game, EventKind.PENALTY, now.seat)
        discard_everything(game, now.seat)


@rule
def _heirs(game: State) -> int:
    return game.holders[Character.DELAZ] & game.alive


@rule
def _bequeath(game: State, dead: int) -> None:
    heirs = _heirs(game)
    if heirs == 0:
        discard_everything(game, dead)
    elif count(heirs) == 1:
        _inherit_everything(game, first_from(heirs, dead), dead)
    else:
        push_between(game, Step.INHERIT, first_from(heirs, dead), dead)


@rule
def _inherit_everything(game: State, heir: int, dead: int) -> None:
    for card in members(game.seats[dead].hand.words):
        # The whole hand moves, so whoever knew a card of it still knows where that is.
        lift(game, game.seats[dead].hand, card)
        put(game, game.seats[heir].hand, card)
        insert(game.known[dead].words, card)
        emit(game, EventKind.INHERIT, heir, dead, card, 0, 1 << heir | 1 << dead)
    for card in members(game.seats[dead].table.words):
        _inherit_table_card(game, heir, dead, card)


@rule
def _inherit_table_card(game: State, heir: int, dead: int, card: int) -> None:
    lift_from_table(game, dead, card)
    put_face_up(game, game.seats[heir].hand, card)
    announce(game, EventKind.INHERIT, heir, dead, card, 0)


@rule
def run_inherit(game: State, now: Frame) -> None:
    """`seat`, one of several heirs, takes one card of `other`'s."""
    estate = game.seats[now.other]
    if estate.table.size:
        ask(game, now.seat)
        offer_table_cards(game, estate.table.kinds)
    elif estate.hand.size:
        card, witnesses = random_card(game, estate.hand), 1 << now.seat | 1 << now.other
        move_face_down(game, estate.hand, game.seats[now.seat].hand, card, witnesses)
        emit(game, EventKind.INHERIT, now.seat, now.other, card, 0, witnesses)
        _next_heir(game, now)


@rule
def answer_inherit(game: State, now: Frame, action: int, card: int) -> None:
    chosen = laid_card(game, now.other, chosen_table_kind(action))
    _inherit_table_card(game, now.seat, now.other, chosen)
    _next_heir(game, now)


@rule
def _next_heir(game: State, now: Frame) -> None:
    push_between(game, Step.INHERIT, first_from(_heirs(game), now.seat + 1), now.other)
