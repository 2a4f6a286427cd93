"""What a yellow or green card does once it has been played. `cards.py` gives each its effect."""

from bangsim.content.cards import CARDS, Effect
from bangsim.events.kinds import Taking
from bangsim.rules.damage import heal, healing_of
from bangsim.rules.draw_step import fill_offer
from bangsim.rules.piles import draw
from bangsim.rules.refills import hold_refill
from bangsim.rules.stack import push_each, push_frame
from bangsim.rules.suits import immune_to
from bangsim.rules.taking import push_take
from bangsim.state import Frame, State, Step
from simcore.native import NOBODY, bits_from, count, rule

_ANY_CARD = Taking.HAND | Taking.TABLE


@rule
def take_effect(game: State, user: int, card: int, kind: int, target: int) -> None:
    """`card` is played as one of `kind`; it keeps its own suit."""
    affected = game.alive & ~immune_to(game, user, card)
    others = affected & ~(1 << user)
    match CARDS[kind].effect:
        case Effect.ATTACK:
            push_frame(game, Step.ATTACK, target, user, card, 0, 0)
        case Effect.SALVO:
            push_each(game, Step.ATTACK, others, user, card)
        case Effect.DUEL:
            push_frame(game, Step.DUEL, target, user, card, 0, 0)
        case Effect.APPROACH:
            push_each(game, Step.APPROACH, others, user, card)
        case Effect.TAKE:
            hold_refill(game, user)
            push_take(game, user, target, _ANY_CARD | Taking.KEEP | Taking.AIMED)
        case Effect.DESTROY:
            push_take(game, user, target, _ANY_CARD | Taking.AIMED)
        case Effect.MINE:
            push_each(game, Step.MINE, others, user, card)
        case Effect.DRAW:
            draw(game, user, CARDS[kind].amount)
        case Effect.SHARE:
            hold_refill(game, user)
            fill_offer(game, count(game.alive))
            push_each(game, Step.SHARE, game.alive, user, card)
        case Effect.HEAL:
            heal(game, user if target == NOBODY else target, healing_of(game, user, kind))
        case Effect.HEAL_ALL:
            for seat in bits_from(affected, user):
                heal(game, seat, CARDS[kind].amount)


@rule
def run_mine(game: State, now: Frame) -> None:
    """`other`'s `chain_mine` reaches `seat`."""
    push_take(game, now.other, now.seat, _ANY_CARD)
