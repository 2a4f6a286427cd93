"""What a side is being asked, and why."""

from collections.abc import Iterable

from drakosim.content.cards import Symbol
from drakosim.display.answers import Answers
from drakosim.options import Options
from drakosim.state import USING_A_SYMBOL, State, Step
from simcore.display.interface import Question
from simcore.display.language import Language
from simcore.game import Plain

_QUESTIONS = {
    Step.ACTION: (
        "Your turn, with {actions} action{s} left. What do you do?",
        "輪到你，還有{actions}個行動點。要做什麼？",
    ),
    Step.DISCARD: (
        "You have drawn, and may keep only {limit} cards. Which do you discard?",
        "抽牌後手牌超過{limit}張的上限。要棄哪張？",
    ),
    Step.SYMBOL: (
        "You play {card}, for one of its symbols. Which?",
        "你打出{card}，只能發動一個符號。要發動哪個？",
    ),
    Step.MOVER: ("You use {symbol}. Which dwarf moves?", "你發動{symbol}。要移動哪位矮人？"),
    Step.DESTINATION: (
        "You use {symbol}. Where does the {figure} go?",
        "你發動{symbol}。{figure}要到哪一格？",
    ),
    Step.VICTIM: ("You use {symbol}. Whom do you bite?", "你發動{symbol}。要啃咬誰？"),
    Step.DIRECTION: (
        "You use {symbol}. In which direction do you breathe fire?",
        "你發動{symbol}。要朝哪個方向噴火？",
    ),
    Step.SHIELD: (
        "The {figure} is attacked with {symbol}, for {value} damage. Shield?",
        "{figure}受到{symbol}攻擊，傷害{value}點。要出盾嗎？",
    ),
    Step.WOUND: (
        "Your {symbol} gets past the armour, with {wounds} damage left to place. Where does 1 go?",
        "你的{symbol}穿過第一條血，還有{wounds}點傷害要分配。下1點放在哪個部位？",
    ),
    Step.MULLIGAN: (
        "Before the game, you may change your hand once. Do you?",
        "遊戲開始前可以重抽一次手牌。要重抽嗎？",
    ),
    Step.SETUP: (
        "Before the game, you place the dwarves. Where does the {figure} start?",
        "遊戲開始前要擺放矮人。{figure}要從哪一格開始？",
    ),
}
_LATER_PARTS = ("symbol", "mover", "destination", "victim", "direction")


def always_asks(position: Plain) -> bool:
    return "pending" not in position


def is_mid_move(position: Plain, news: Iterable[Plain]) -> bool:
    return position.get("pending", {}).get("step") in _LATER_PARTS


def question(options: Options, view: State, language: Language, begun: State) -> Question:
    answers, now = Answers(options, view, language, begun), view.pending
    words = language.say(
        _QUESTIONS[Step(now.step)],
        actions=view.actions,
        s="s" * (view.actions > 1),
        limit=view.rules.hand_limit,
        card=now.step == Step.SYMBOL and answers.card(now.card),
        symbol=now.step in USING_A_SYMBOL and answers.symbol(Symbol(now.symbol), now.value),
        figure=answers.figure(now.figure),
        value=now.value,
        wounds=now.wounds,
    )
    return Question(words, answers.choices(), list(answers.refusals()))
