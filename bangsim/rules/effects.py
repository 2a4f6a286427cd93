"""What a yellow or green card does once it has been played. `cards.py` gives each its effect."""

from bangsim.content.ability_types import Number
from bangsim.content.card_types import MAX_AMOUNT, Card, CardRow
from bangsim.content.cards import Effect
from bangsim.events.counting import count_number
from bangsim.events.kinds import Taking
from bangsim.rows import change_of, row_of_title
from bangsim.rules.damage import heal, heal_with
from bangsim.rules.draw_step import fill_offer
from bangsim.rules.duel import push_duel
from bangsim.rules.piles import draw
from bangsim.rules.refills import hold_refill
from bangsim.rules.stack import push_card_between, push_each, push_frame
from bangsim.rules.suits import immune_to
from bangsim.rules.taking import push_take
from bangsim.state import Frame, State, Step
from simcore.native import NOBODY, bits_from, count, rule

_ANY_CARD = Taking.HAND | Taking.TABLE


@rule
def damage_of(game: State, user: int, row: CardRow) -> int:
    """Of a card that costs life."""
    more = (row.model == Card.BANG) * change_of(game, user, Number.DAMAGE)
    return min(row.damage + more, MAX_AMOUNT)


@rule
def take_effect(game: State, user: int, card: int, title: int, target: int) -> None:
    """`card` is played as one of `title`; it keeps its own suit."""
    affected = game.alive & ~immune_to(game, user, card)
    others = affected & ~(1 << user)
    row = row_of_title(game, title)
    game.pending.damage = damage_of(game, user, row)
    match row.effect:
        case Effect.ATTACK if row.model == Card.BANG:
            count_number(game, user, Number.DAMAGE)
            count_number(game, user, Number.DODGES_NEEDED)
            more_dodges = change_of(game, user, Number.DODGES_NEEDED)
            push_frame(game, Step.ATTACK, target, user, card, more_dodges, 0)
        case Effect.ATTACK:
            push_card_between(game, Step.ATTACK, target, user, card)
        case Effect.SALVO:
            push_each(game, Step.ATTACK, others, user, card)
        case Effect.DUEL:
            push_duel(game, target, user, card, 0)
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
            draw(game, user, row.amount)
        case Effect.SHARE:
            hold_refill(game, user)
            fill_offer(game, count(game.alive))
            push_each(game, Step.SHARE, game.alive, user, card)
        case Effect.HEAL:
            heal_with(game, user, user if target == NOBODY else target, title)
        case Effect.HEAL_ALL:
            for seat in bits_from(affected, user):
                heal(game, seat, row.amount)


@rule
def run_mine(game: State, now: Frame) -> None:
    """`other`'s `chain_mine` reaches `seat`."""
    push_take(game, now.other, now.seat, _ANY_CARD)
