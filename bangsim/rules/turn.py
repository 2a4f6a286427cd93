"""The order of a turn, its discard step, and who goes next."""

from bangsim.actions import Action
from bangsim.content.cards import GREEN, Card
from bangsim.content.characters import Character
from bangsim.content.event_cards import EventCard
from bangsim.events.emit import announce, announce_seat
from bangsim.events.kinds import EventKind
from bangsim.rules.asking import ask, ask_for_hand_card, offer
from bangsim.rules.damage import can_pay_to_heal, push_pay_to_heal
from bangsim.rules.death import ghost_leaves
from bangsim.rules.draw_step import push_draw_and_play
from bangsim.rules.piles import discard_from_hand
from bangsim.rules.stack import push, push_count
from bangsim.rules.zones import has_laid, lift_face_up, put_face_up
from bangsim.state import Frame, Phase, State, Step
from simcore.native import NOBODY, bits, bits_from, has, rule, wipe


@rule
def run_turn(game: State, now: Frame) -> None:
    """Start the turn of `game.turn`, who may be dead."""
    seat = game.turn
    game.phase = Phase.START
    game.bangs = 0
    game.haro_used = False
    game.seats[seat].ready = game.seats[seat].table.kinds & GREEN
    wipe(game.spent)
    announce_seat(game, EventKind.TURN, seat)
    if not has(game.alive, seat):
        game.ghost = seat
        game.alive |= 1 << seat
        announce_seat(game, EventKind.GHOST_RISES, seat)
    push(game, Step.END_TURN, NOBODY)
    if has_laid(game, seat, Card.JAIL):
        push(game, Step.JAIL, seat)
    else:
        push_draw_and_play(game, seat)
    if has_laid(game, seat, Card.NUKE):
        push(game, Step.NUKE, seat)
    if game.event == EventCard.SOLAR_SYSTEM:
        push(game, Step.SOLAR_SYSTEM, seat)
    elif game.event == EventCard.TITANS:
        push(game, Step.TITANS, seat)


@rule
def run_end_turn(game: State, now: Frame) -> None:
    if game.ghost == NOBODY:
        run_next_turn(game, now)
    else:
        push(game, Step.NEXT_TURN, NOBODY)
        ghost_leaves(game)


@rule
def run_next_turn(game: State, now: Frame) -> None:
    size = game.core.seats
    stride = size - 1 if game.event == EventCard.LUNAR_ORBIT else 1
    seat = game.turn
    while True:
        seat += stride - size if seat + stride >= size else stride
        if has(game.alive, seat) or game.event == EventCard.ZEON_GHOSTS:
            break
    game.turn = seat
    push(game, Step.ROUND if seat == game.colony else Step.TURN, NOBODY)


@rule
def cards_over_limit(game: State, seat: int) -> int:
    player = game.seats[seat]
    return 0 if player.ability == Character.AMURO else max(0, player.hand.size - player.life)


@rule
def run_discard(game: State, now: Frame) -> None:
    """`count` is 1 to ask `lucette` even within her limit: after a jail, or after healing."""
    game.phase = Phase.DISCARD
    may_heal = can_pay_to_heal(game, now.seat)
    if cards_over_limit(game, now.seat):
        ask_for_hand_card(game, now.seat, -1)
    elif may_heal and now.count:
        ask(game, now.seat)
        offer(game, Action.PASS)
    else:
        return
    if may_heal:
        offer(game, Action.ABILITY)


@rule
def answer_discard(game: State, now: Frame, action: int, card: int) -> None:
    if action == Action.ABILITY:
        push_count(game, Step.DISCARD, now.seat, 1)
        push_pay_to_heal(game, now.seat)
    elif action != Action.PASS:
        push(game, Step.DISCARD, now.seat)
        _discard_over_limit(game, now.seat, card)


@rule
def _discard_over_limit(game: State, seat: int, card: int) -> None:
    collector = _collector(game, seat)
    if collector == NOBODY or (game.two_left and game.kind[card] == Card.REPAIR):
        discard_from_hand(game, seat, card)
    else:
        lift_face_up(game, game.seats[seat].hand, card)
        put_face_up(game, game.seats[collector].hand, card)
        announce(game, EventKind.COLLECT, collector, seat, card, 0)


@rule
def _collector(game: State, discarder: int) -> int:
    """The first `setsuna` clockwise who has the least life, ties included."""
    for seat in bits_from(game.holders[Character.SETSUNA] & game.alive, discarder):
        weakest = seat != discarder
        for other in bits(game.alive):
            weakest = weakest and game.seats[seat].life <= game.seats[other].life
        if weakest:
            return seat
    return NOBODY
