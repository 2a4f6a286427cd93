"""`duel` and `colony_approach`, which are answered with a `bang` and are no attacks."""

from bangsim.actions import Action
from bangsim.content.cards import Card
from bangsim.content.characters import Character
from bangsim.rules.asking import ask, offer_answers
from bangsim.rules.damage import hurt, lose_life, push_survived
from bangsim.rules.refills import answer_with
from bangsim.rules.stack import push_frame
from bangsim.rules.suits import immune_to_diamonds
from bangsim.state import Frame, State, Step
from simcore.native import NOBODY, has, rule


@rule
def bang_kinds(game: State, seat: int) -> int:
    """The kinds of hand card that serve a player as a `bang`."""
    return 1 << Card.BANG | int(game.seats[seat].ability == Character.HAMAN) << Card.MISSED


@rule
def push_duel(game: State, asked: int, opponent: int, card: int, cards_owed: int) -> None:
    push_frame(game, Step.DUEL, asked, opponent, card, cards_owed, 0)


@rule
def _push_duel_end(game: State, challenged: int, challenger: int, cards_owed: int) -> None:
    push_frame(game, Step.DUEL_END, challenged, challenger, NOBODY, cards_owed, 0)


@rule
def run_demand(game: State, now: Frame) -> None:
    """`seat` owes `other` a `bang`."""
    ask(game, now.seat)
    no_diamonds = has(immune_to_diamonds(game, now.seat), now.other)
    offer_answers(game, bang_kinds(game, now.seat), no_diamonds)


@rule
def answer_approach(game: State, now: Frame, action: int, card: int) -> None:
    if action == Action.PASS:
        hurt(game, now.seat, 1, now.other, Card.COLONY_APPROACH)
    else:
        answer_with(game, now.seat, card)


@rule
def answer_duel(game: State, now: Frame, action: int, card: int) -> None:
    """`count` is what the challenged player will draw at the end."""
    if action != Action.PASS:
        push_duel(game, now.other, now.seat, now.card, now.count)
        answer_with(game, now.seat, card)
        return
    challenger = game.turn
    challenged = now.other if now.seat == challenger else now.seat
    cause = NOBODY if now.seat == challenger else challenger
    # The dying is part of the duel, and what the loser's ability gives him comes after it.
    push_survived(game, now.seat, 1, cause)
    _push_duel_end(game, challenged, challenger, now.count)
    lose_life(game, now.seat, 1, cause, Card.DUEL)
