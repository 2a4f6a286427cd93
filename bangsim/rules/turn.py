"""The order of a turn, its discard step, and who goes next."""

from bangsim.actions import Action
from bangsim.content.ability_types import UNLIMITED, Moment, Number
from bangsim.content.cards import GREEN, Card
from bangsim.content.characters import Character
from bangsim.content.event_cards import EventCard
from bangsim.events.emit import announce, announce_seat
from bangsim.events.kinds import EventKind
from bangsim.rows import listens
from bangsim.rules.asking import ask, ask_for_hand_card, offer
from bangsim.rules.death import ghost_leaves
from bangsim.rules.draw_step import push_draw_and_play
from bangsim.rules.piles import discard_from_hand
from bangsim.rules.powers import set_off
from bangsim.rules.prices import usable_rows, use_ability
from bangsim.rules.stack import push, push_count, push_frame
from bangsim.rules.zones import has_laid, lift_face_up, put_face_up
from bangsim.state import Frame, Phase, State, Step
from simcore.native import NOBODY, bits, bits_from, has, rule, wipe


@rule
def run_turn(game: State, now: Frame) -> None:
    """Start the turn of `game.turn`, who may be dead."""
    seat = game.turn
    game.phase = Phase.START
    game.bangs = 0
    game.pending.triggers = 0
    wipe(game.uses)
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
    if listens(game, seat, Moment.TURN_STARTS) or game.event == EventCard.TITANS:  # may change him
        push_frame(game, Step.TRIGGER, seat, NOBODY, Moment.TURN_STARTS, 1, 0)
    if game.event == EventCard.SOLAR_SYSTEM:
        push(game, Step.SOLAR_SYSTEM, seat)
    elif game.event == EventCard.TITANS:
        push(game, Step.TITANS, seat)


@rule
def run_end_turn(game: State, now: Frame) -> None:
    """`count` is 1 once his rows for this moment have been set off."""
    if listens(game, game.turn, Moment.TURN_ENDS) and now.count == 0:
        push_count(game, Step.END_TURN, NOBODY, 1)
        set_off(game, Moment.TURN_ENDS, game.turn, NOBODY, 1)
    elif game.ghost == NOBODY:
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
    """The limit is at least 1, or a hand that refills itself would be discarded for ever."""
    player = game.seats[seat]
    change = player.powers.numbers[Number.HAND_LIMIT]
    return 0 if change == UNLIMITED else max(0, player.hand.size - max(1, player.life + change))


@rule
def push_discard(game: State, seat: int) -> None:
    """If he has any card to discard."""
    game.phase = Phase.DISCARD
    if cards_over_limit(game, seat):
        push(game, Step.DISCARD, seat)


@rule
def run_discard(game: State, now: Frame) -> None:
    """`count` is 1 to offer a remedy even within the limit: after a jail, or after healing."""
    game.phase = Phase.DISCARD
    may_heal = usable_rows(game, now.seat, True) != 0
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
        use_ability(game, now.seat, True)
    elif action != Action.PASS:
        _discard_over_limit(game, now.seat, card)
        push_discard(game, now.seat)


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
