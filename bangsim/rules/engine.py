"""The loop that runs frames until somebody must choose."""

from bangsim.actions import Action
from bangsim.rules import (
    abilities,
    attack,
    checks,
    death,
    draw_step,
    duel,
    dying,
    effects,
    playing,
    prices,
    refills,
    rounds,
    stack,
    taking,
    turn,
)
from bangsim.rules.copies import chosen_card, chosen_copy
from bangsim.state import State, Step
from simcore.native import NOBODY, Entry, has, rarely, rule, switch, wipe
from simcore.state import TRUNCATED

QUESTIONS = {
    Step.PLAY: (playing.run_play, playing.answer_play),
    Step.STAND_IN: (playing.run_stand_in, playing.answer_stand_in),
    Step.COST: (playing.run_cost, playing.answer_cost),
    Step.TARGET: (playing.run_target, playing.answer_target),
    Step.TAKE: (taking.run_take, taking.answer_take),
    Step.YIELD: (taking.run_yield, taking.answer_yield),
    Step.DODGE: (attack.run_dodge, attack.answer_dodge),
    Step.RESCUE: (attack.run_rescue, attack.answer_rescue),
    Step.DUEL: (duel.run_demand, duel.answer_duel),
    Step.APPROACH: (duel.run_demand, duel.answer_approach),
    Step.DYING: (dying.run_dying, dying.answer_dying),
    Step.INHERIT: (death.run_inherit, death.answer_inherit),
    Step.DISCARD: (turn.run_discard, turn.answer_discard),
    Step.DRAW: (draw_step.run_draw, draw_step.answer_draw),
    Step.DRAW_FROM: (draw_step.run_draw_from, draw_step.answer_draw_from),
    Step.SHARE: (draw_step.run_share, draw_step.answer_keep),
    Step.KEEP: (draw_step.run_keep, draw_step.answer_keep),
    Step.GIVE: (draw_step.run_give, draw_step.answer_give),
    Step.CHECK: (checks.run_check, checks.answer_check),
    Step.CHECK_FROM_HAND: (checks.run_check_from_hand, checks.answer_check_from_hand),
    Step.PICK_CHECK: (checks.run_pick_check, checks.answer_pick_check),
    Step.PAY_TO_HEAL: (prices.run_pay, prices.answer_pay),
    Step.PAY_TO_DRAW: (prices.run_pay, prices.answer_pay),
    Step.SCRAP: (rounds.run_scrap, rounds.answer_scrap),
    Step.COPY_ABILITY: (rounds.run_copy_ability, rounds.answer_copy_ability),
    Step.TITANS: (rounds.run_titans, rounds.answer_titans),
    Step.AIM: (abilities.run_aim, abilities.answer_aim),
    Step.WHICH_ROW: (prices.run_which_row, prices.answer_which_row),
}
"""The steps that may ask a player."""
_AUTOMATIC = {
    Step.EACH: stack.run_each,
    Step.WAIT: refills.run_wait,
    Step.ROUND: rounds.run_round,
    Step.TURN: turn.run_turn,
    Step.END_TURN: turn.run_end_turn,
    Step.NEXT_TURN: turn.run_next_turn,
    Step.SOLAR_SYSTEM: rounds.run_solar_system,
    Step.NUKE: checks.run_nuke,
    Step.NUKE_RESULT: checks.run_nuke_result,
    Step.JAIL: checks.run_jail,
    Step.JAIL_RESULT: checks.run_jail_result,
    Step.DRAW_CARDS: draw_step.run_draw_cards,
    Step.PUT_BACK: draw_step.run_put_back,
    Step.MINE: effects.run_mine,
    Step.ATTACK: attack.run_attack,
    Step.COVER_RESULT: attack.run_cover_result,
    Step.DUEL_END: refills.run_duel_end,
    Step.TRIGGER: abilities.run_trigger,
    Step.THEN: abilities.run_then,
    Step.HARM: abilities.run_harm,
    Step.REWARD: death.run_reward,
}
_run = switch({step: run for step, (run, _) in QUESTIONS.items()} | _AUTOMATIC)
_answer = switch({step: answer for step, (_, answer) in QUESTIONS.items()})


@rule
def _run_next_frame(game: State) -> None:
    if rarely(refills.may_refill(game)):
        refills.refill_empty_hands(game)
    pending = game.pending
    pending.depth -= 1
    now, top = pending.now, pending.stack[pending.depth]
    # Field by field, as they were written: a wider read would wait for those writes.
    now.step = top.step
    now.seat = top.seat
    now.other = top.other
    now.card = top.card
    now.count = top.count
    now.extra = top.extra
    if now.seat == NOBODY or has(game.alive, now.seat):
        _run(now.step, game, now)


@rule
def _take_answer(game: State, action: int) -> None:
    wipe(game.core.legal)
    card = NOBODY
    if action < Action.TABLE_CARD:
        card = chosen_card(game, action - Action.CARD)
        if card == NOBODY:
            return
    elif Action.COPY <= action < Action.ABILITY:
        card = chosen_copy(game, action)
    _answer(game.pending.now.step, game, game.pending.now, action, card)


@rule
def advance(game: State, action: int) -> None:
    """Take an answer, unless it is NOBODY, and run on to the next real choice.

    A question with one answer is not put, except that the play step always is.
    """
    core = game.core
    while True:
        if action != NOBODY:
            _take_answer(game, action)
        while core.legal.words[0] | core.legal.words[1] == 0 and not core.over:
            _run_next_frame(game)
        if core.legal.size != 1 or game.pending.now.step == Step.PLAY:
            return
        action = core.legal.first


@Entry
def step(game: State, action: int) -> None:
    """Play a legal action. NOBODY starts a game that has just been dealt."""
    game.core.decisions += action != NOBODY
    advance(game, action)
    if game.core.decisions >= game.rules.max_decisions and not game.core.over:
        death.end_game(game, TRUNCATED, 0)
