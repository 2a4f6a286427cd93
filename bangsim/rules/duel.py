"""`duel` and `colony_approach`, which are answered with a `bang` and are no attacks."""

from bangsim.actions import Action
from bangsim.content.abilities import KINDS_OF
from bangsim.content.ability_types import Serves
from bangsim.content.cards import Card
from bangsim.rules.asking import ask, offer_answers
from bangsim.rules.damage import hurt, lose_life, set_off_by_loss
from bangsim.rules.powers import count_stand_in
from bangsim.rules.refills import answer_with
from bangsim.rules.stack import push_frame
from bangsim.rules.suits import immune_to_diamonds
from bangsim.state import Frame, State, Step
from simcore.native import NOBODY, has, rule


@rule
def bang_kinds(game: State, seat: int) -> int:
    """The kinds of hand card that serve a player as a `bang`."""
    return 1 << Card.BANG | KINDS_OF[game.seats[seat].powers.as_bang]


@rule
def push_duel(game: State, asked: int, opponent: int, card: int, answers: int) -> None:
    push_frame(game, Step.DUEL, asked, opponent, card, answers, 0)


@rule
def _push_duel_end(game: State, challenged: int, challenger: int, answers: int) -> None:
    push_frame(game, Step.DUEL_END, challenged, challenger, NOBODY, answers, 0)


@rule
def run_demand(game: State, now: Frame) -> None:
    """`seat` owes `other` a `bang`."""
    ask(game, now.seat)
    no_diamonds = has(immune_to_diamonds(game, now.seat), now.other)
    offer_answers(game, bang_kinds(game, now.seat), no_diamonds)


@rule
def _answer_as_bang(game: State, seat: int, card: int) -> None:
    if game.kind[card] != Card.BANG:
        count_stand_in(game, seat, card, Serves.AS_BANG)
    answer_with(game, seat, card)


@rule
def answer_approach(game: State, now: Frame, action: int, card: int) -> None:
    if action == Action.PASS:
        hurt(game, now.seat, game.pending.damage, now.other, Card.COLONY_APPROACH)
    else:
        _answer_as_bang(game, now.seat, card)


@rule
def answer_duel(game: State, now: Frame, action: int, card: int) -> None:
    """`count` is the challenged player's answers so far, if he draws for them at the end."""
    if action != Action.PASS:
        push_duel(game, now.other, now.seat, now.card, now.count)
        _answer_as_bang(game, now.seat, card)
        return
    challenger = game.turn
    challenged = now.other if now.seat == challenger else now.seat
    cause = NOBODY if now.seat == challenger else challenger
    # The dying is part of the duel, and what the loser's ability gives him comes after it.
    set_off_by_loss(game, now.seat, game.pending.damage, cause)
    _push_duel_end(game, challenged, challenger, now.count)
    lose_life(game, now.seat, game.pending.damage, cause, Card.DUEL)
