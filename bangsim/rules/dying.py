"""A player at 0 life or less, who may yet save himself."""

from bangsim.actions import Action
from bangsim.content.cards import Card
from bangsim.rows import title_of
from bangsim.rules.abilities import card_acts
from bangsim.rules.asking import ask, offer, offer_answers
from bangsim.rules.damage import heal_with
from bangsim.rules.death import die
from bangsim.rules.prices import usable_rows, use_ability
from bangsim.rules.refills import answer_with
from bangsim.rules.stack import again
from bangsim.state import Frame, State
from simcore.native import NOBODY, rule


@rule
def run_dying(game: State, now: Frame) -> None:
    """`other` is the killer, and `extra` the kind of card that did it."""
    if game.seats[now.seat].life <= 0:
        ask(game, now.seat)
        offer_answers(game, 1 << Card.REPAIR, False)
        if usable_rows(game, now.seat, True):
            offer(game, Action.ABILITY)


@rule
def answer_dying(game: State, now: Frame, action: int, card: int) -> None:
    if action == Action.PASS:
        die(game, now.seat, now.other, now.extra)
        return
    again(game, now)
    if action == Action.ABILITY:
        use_ability(game, now.seat, True)
    else:
        answer_with(game, now.seat, card)
        card_acts(game, now.seat, NOBODY, card, title_of(game, card))
        heal_with(game, now.seat, now.seat, title_of(game, card))
