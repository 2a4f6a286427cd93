"""The loop that plays on until somebody must choose."""

from drakosim.rules import combat, hands, moving, opening, symbols, turn
from drakosim.state import State, Step
from simcore.native import NOBODY, Entry, switch, wipe

_answer = switch(
    {
        Step.ACTION: turn.answer_action,
        Step.DISCARD: hands.answer_discard,
        Step.SYMBOL: symbols.answer_symbol,
        Step.MOVER: moving.answer_mover,
        Step.DESTINATION: moving.answer_destination,
        Step.VICTIM: combat.answer_victim,
        Step.DIRECTION: combat.answer_direction,
        Step.SHIELD: combat.answer_shield,
        Step.WOUND: combat.answer_wound,
        Step.MULLIGAN: opening.answer_mulligan,
        Step.SETUP: opening.answer_setup,
    }
)


@Entry
def step(game: State, action: int) -> None:
    """Play a legal action. NOBODY starts a game that has just been dealt.

    A question with one answer is not put, except that each action of a turn always is.
    """
    core = game.core
    if action == NOBODY:
        opening.begin(game)
    else:
        core.decisions += 1
    while action != NOBODY:
        wipe(core.legal)
        _answer(game.pending.step, game, action)
        action = core.legal.first if core.legal.size == 1 else NOBODY
    if core.legal.size == 0 and not core.over:
        turn.ask_action(game)
