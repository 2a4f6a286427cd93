"""Which choice answers which step."""

from bangsim.rules.engine import QUESTIONS
from bangsim.state import State, Step
from simcore.native import NOBODY, Entry, switch
from simcore.state import Legal
from simcore.streams import Stream
from tablesim.agents.bang.script import abilities, aiming, answers, checking, playing, prices
from tablesim.agents.bang.script.weights import ScriptWeights

CHOICES = {
    Step.PLAY: playing.choose_play,
    Step.STAND_IN: answers.choose_cheapest,
    Step.COST: answers.choose_cheapest,
    Step.TARGET: aiming.choose_target,
    Step.TAKE: aiming.choose_what_to_take,
    Step.YIELD: answers.choose_cheapest,
    Step.DODGE: answers.choose_dodge,
    Step.RESCUE: answers.choose_rescue,
    Step.DUEL: answers.choose_in_duel,
    Step.APPROACH: answers.choose_bang,
    Step.DYING: answers.choose_when_dying,
    Step.INHERIT: answers.choose_to_inherit,
    Step.DISCARD: answers.choose_discard,
    Step.DRAW: abilities.choose_draw,
    Step.DRAW_FROM: abilities.choose_victim,
    Step.SHARE: answers.choose_to_keep,
    Step.KEEP: answers.choose_to_keep,
    Step.GIVE: answers.choose_gift,
    Step.CHECK: checking.choose_to_check_from_hand,
    Step.CHECK_FROM_HAND: checking.choose_card_to_check,
    Step.PICK_CHECK: checking.choose_result,
    Step.PAY_TO_HEAL: answers.choose_cheapest,
    Step.PAY_TO_DRAW: answers.choose_cheapest,
    Step.SCRAP: answers.choose_cheapest,
    Step.COPY_ABILITY: abilities.choose_model,
    Step.TITANS: abilities.choose_character,
    Step.AIM: prices.choose_aim,
    Step.WHICH_ROW: prices.choose_row,
}
_choose = switch(dict.fromkeys(QUESTIONS, answers.choose_first) | CHOICES)


@Entry
def act(view: State, legal: Legal, weights: ScriptWeights, memory: int, stream: Stream) -> int:
    if view.pending.picking.kind != NOBODY:
        return checking.choose_copy(view, weights)
    if legal.size == 1:
        return legal.first
    action: int = _choose(view.pending.now.step, view, weights)
    return action
