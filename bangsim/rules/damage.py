"""Losing and regaining life, and dying."""

from bangsim.actions import Action
from bangsim.content.cards import Card
from bangsim.content.characters import Character
from bangsim.events.emit import announce, announce_ability
from bangsim.events.kinds import EventKind, Taking
from bangsim.rows import row_of_title, title_of
from bangsim.rules.asking import ask, ask_for_hand_card, offer, offer_answers
from bangsim.rules.death import die
from bangsim.rules.piles import draw, spend_from_hand
from bangsim.rules.refills import answer_with
from bangsim.rules.stack import again, push_count, push_frame
from bangsim.rules.taking import push_take
from bangsim.state import Frame, State, Step
from simcore.native import NOBODY, rule


@rule
def heal(game: State, seat: int, amount: int) -> None:
    player = game.seats[seat]
    gained = min(amount, player.max_life - player.life)
    if gained > 0 and seat != game.ghost:
        player.life += gained
        announce(game, EventKind.HEAL, seat, NOBODY, NOBODY, gained)


@rule
def healing_of(game: State, user: int, title: int) -> int:
    row = row_of_title(game, title)
    doubled = row.model == Card.REPAIR and game.seats[user].ability == Character.DOMON
    return row.amount * (2 if doubled else 1)


@rule
def hurt(game: State, seat: int, amount: int, cause: int, kind: int) -> None:
    """`cause` is the player credited and `kind` the card that did it; either may be NOBODY."""
    push_survived(game, seat, amount, cause)
    lose_life(game, seat, amount, cause, kind)


@rule
def lose_life(game: State, seat: int, amount: int, cause: int, kind: int) -> None:
    if amount > 0 and seat != game.ghost:
        game.seats[seat].life -= amount
        announce(game, EventKind.HURT, seat, cause, NOBODY, amount)
        if game.seats[seat].life <= 0:
            _push_dying(game, seat, cause, kind)


@rule
def _push_dying(game: State, seat: int, killer: int, kind: int) -> None:
    push_frame(game, Step.DYING, seat, killer, NOBODY, 0, kind)


@rule
def push_survived(game: State, seat: int, amount: int, cause: int) -> None:
    ability = game.seats[seat].ability
    reacts = ability == Character.MORA or (
        ability == Character.MONSHA and cause not in (NOBODY, seat)
    )
    if reacts and amount > 0 and seat != game.ghost:
        push_frame(game, Step.SURVIVED, seat, cause, NOBODY, amount, 0)


@rule
def run_survived(game: State, now: Frame) -> None:
    """`other` has cost `seat` `count` life."""
    announce_ability(game, now.seat)
    if game.seats[now.seat].ability == Character.MORA:
        draw(game, now.seat, now.count)
    else:
        for _ in range(now.count):
            push_take(game, now.seat, now.other, Taking.HAND | Taking.KEEP)


@rule
def run_dying(game: State, now: Frame) -> None:
    """`other` is the killer, and `extra` the kind of card that did it."""
    if game.seats[now.seat].life <= 0:
        ask(game, now.seat)
        offer_answers(game, 1 << Card.REPAIR, False)
        if can_pay_to_heal(game, now.seat):
            offer(game, Action.ABILITY)


@rule
def answer_dying(game: State, now: Frame, action: int, card: int) -> None:
    if action == Action.PASS:
        die(game, now.seat, now.other, now.extra)
        return
    again(game, now)
    if action == Action.ABILITY:
        push_pay_to_heal(game, now.seat)
    else:
        answer_with(game, now.seat, card)
        heal(game, now.seat, healing_of(game, now.seat, title_of(game, card)))


@rule
def can_pay_to_heal(game: State, seat: int) -> bool:
    player = game.seats[seat]
    is_hurt = player.life < player.max_life and seat != game.ghost
    return player.ability == Character.LUCETTE and is_hurt and player.hand.size >= 2


@rule
def push_pay_to_heal(game: State, seat: int) -> None:
    announce_ability(game, seat)
    push_count(game, Step.PAY_TO_HEAL, seat, 1)
    push_count(game, Step.PAY_TO_HEAL, seat, 2)


@rule
def run_pay_to_heal(game: State, now: Frame) -> None:
    """`count` cards are still to be paid."""
    ask_for_hand_card(game, now.seat, -1)


@rule
def answer_pay_to_heal(game: State, now: Frame, action: int, card: int) -> None:
    spend_from_hand(game, EventKind.PAY, now.seat, card)
    if now.count == 1:
        heal(game, now.seat, 1)
