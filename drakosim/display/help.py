"""What each symbol, action, part and figure does, under the options in force.

One line each: in English, then in Traditional Chinese with the post's terms.
"""

from drakosim.content import names
from drakosim.content.cards import MAX_VALUE
from drakosim.display.text import marks_of
from drakosim.options import Options
from simcore.display.interface import Topic, topics
from simcore.display.language import Language
from simcore.game import Plain

RULES = (
    "A dragon fights three dwarves on 19 hexes, named q,r. The sides take turns of two actions, "
    "which they cannot skip. An action is to draw two cards, or to play a card for one of its "
    "symbols, whose number is the hexes moved or the damage done. Hands are hidden, and no deck is "
    "shuffled again. A figure moves only through empty hexes. Each point of damage costs 1 life, "
    "unless a shield stops the attack.",
    "火龍與三位矮人在19個六角格上對戰，格子以 q,r 表示。雙方輪流，每回合兩個行動點，不能跳過。"
    "一個行動是抽兩張牌，或打出一張牌並發動其中一個符號，符號的數字是移動的格數或傷害。手牌不公開，牌庫不會"
    "重洗。移動只能經過空格。每點傷害扣1點血量，除非攻擊被盾牌擋下。",
)
TURN = (
    (
        "Take an action: draw two cards, or play a card for one of its symbols.",
        "進行一個行動：抽兩張牌，或打出一張牌並發動其中一個符號。",
    ),
    ("Take a second action. You cannot skip one.", "再進行一個行動。行動不能跳過。"),
    (
        "When you are attacked in the other side's turn, you may answer with a shield.",
        "在對方的回合受到攻擊時，可以出盾牌回應。",
    ),
)
SYMBOL_HELP = {
    "move": (
        "One dwarf, or the dragon while its legs have life, moves up to {hexes}.",
        "一位矮人或火龍（移動部位尚有血量）最多移動{hexes}。",
    ),
    "two_move": (
        "Two different dwarves, one after the other, each move up to {hexes}.",
        "兩位不同的矮人先後各移動最多{hexes}。",
    ),
    "axe": (
        "A dwarf next to the dragon attacks for {damage}.",
        "火龍鄰格的一位矮人攻擊，造成{damage}。",
    ),
    "two_axe": (
        "Up to two dwarves next to the dragon each attack for {damage}; "
        "each attack needs its own shield.",
        "火龍鄰格的至多兩位矮人各攻擊一次，各造成{damage}；每次攻擊要分別出盾。",
    ),
    "crossbow": (
        "The archer attacks for {damage}, at any distance in a straight line.{blocked}",
        "弓箭手沿六軸線之一攻擊，距離不限，造成{damage}。{blocked}",
    ),
    "bite": (
        "The dragon attacks an adjacent dwarf for {damage}.",
        "火龍攻擊鄰格的一位矮人，造成{damage}。",
    ),
    "fire": (
        "While its fire has life, the dragon attacks every dwarf in one direction for "
        "{damage}; each needs his own shield.",
        "噴火部位尚有血量時，火龍攻擊一個方向上的每位矮人，各造成{damage}；每人要各自出盾。",
    ),
    "fly": (
        "While its wings have life, the dragon goes to any empty hex, or stays.",
        "飛行部位尚有血量時，火龍飛到任一空格，或留在原地。",
    ),
    "net": (
        "The hunter nets the dragon from anywhere, so that it cannot move or fly. "
        "No shield stops it.",
        "追獵者不論距離網住火龍，使牠不能移動或飛行。盾牌擋不住。",
    ),
    "shield": (
        "Answers an attack and stops it whole, at no action's cost.",
        "受到攻擊時打出，擋下整次攻擊，不花行動點。",
    ),
    "fury": (
        "Once a game, at no action's cost: the berserker loses 1 life, "
        "and this turn has three actions.",
        "每場一次，不花行動點：狂戰士失去1點血量，這回合有三個行動點。",
    ),
    "escape": (
        "The dragon spends both actions of a turn to get out of the net.",
        "火龍用掉一回合的兩個行動點，掙脫網子。",
    ),
    "draw": (
        "Draw two cards, then discard down to {limit}.",
        "抽兩張牌，手牌超過{limit}張就棄到剩{limit}張。",
    ),
}
PART_HELP = {
    "armour": (
        "Takes the first wounds. After that, the dwarves place each wound on a part.",
        "最先承受傷害。耗盡之後，每點傷害由矮人決定放在哪個部位。",
    ),
    "legs": ("With no life here, the dragon cannot move.", "這裡的血量耗盡，火龍就不能移動。"),
    "fire": (
        "With no life here, the dragon cannot breathe fire.",
        "這裡的血量耗盡，火龍就不能噴火。",
    ),
    "wings": ("With no life here, the dragon cannot fly.", "這裡的血量耗盡，火龍就不能飛行。"),
}
FIGURE_HELP = {
    "dragon": (
        "Wins when the last dwarf dies, or when the dwarves have no card in hand or deck.",
        "矮人全數死亡，或矮人的手牌和牌庫都用完，火龍就獲勝。",
    ),
    "berserker": ("Only he can use the fury.", "只有他能狂化。"),
    "archer": ("Only he can shoot the crossbow.", "只有他能使用飛箭。"),
    "hunter": ("Only he can cast the net.", "只有他能使用網子。"),
}
GOALS = {
    "dragon": FIGURE_HELP["dragon"],
    "dwarves": ("Win by taking the dragon's last life.", "讓火龍的血量全部耗盡，矮人就獲勝。"),
}
_OWN_MOVES = {
    "dragon_move": ("The dragon moves up to {hexes}.", "火龍最多移動{hexes}。"),
    "dwarves_move": ("One dwarf moves up to {hexes}.", "一位矮人最多移動{hexes}。"),
}
_BLOCKED = (" A dwarf in between blocks the shot.", "中間有矮人就不能射擊。")


def symbol_help(symbol: str, value: int, options: Options, language: Language) -> str:
    """Without a value, it holds for every card."""
    hexes = ("as many hexes as the card's number", "牌上數字的格數")
    damage = ("as much damage as the card's number", "等於牌上數字的傷害")
    if value:
        hexes, damage = ("{n} hex" + "es" * (value > 1), "{n}格"), ("{n} damage", "{n}點傷害")
    return language.say(
        (SYMBOL_HELP | _OWN_MOVES)[symbol],
        hexes=language.say(hexes, n=value),
        damage=language.say(damage, n=value),
        limit=options.hand_limit,
        blocked=language.say(_BLOCKED) * options.crossbow_blocked,
    )


def marks(options: Options) -> tuple[Topic, ...]:
    """Each symbol with each value, by ids such as `bite3` and `fly`."""
    return tuple(
        Topic(
            f"{id}{value or ''}",
            name,
            tuple(symbol_help(id, value, options, each) for each in Language),
        )
        for id, name in names.SYMBOL_NAMES.items()
        for value in range(MAX_VALUE + 1)
    )


def glossary(options: Options) -> list[Topic]:
    symbols = {topic.id: topic.help for topic in marks(options)}
    return [
        *topics(names.SYMBOL_NAMES, symbols),
        *topics(names.FIGURE_NAMES, FIGURE_HELP),
        *topics(names.PART_NAMES, PART_HELP),
    ]


def topics_in_sight(glossary: list[Topic], position: Plain, seat: int) -> list[Topic]:
    """All of them, since there are few. The symbols in the seat's hand come first."""
    hand = position[list(GOALS)[seat]]["hand"]
    held = {symbol for card in hand for symbol, _ in marks_of(card)}
    return sorted(glossary, key=lambda topic: topic.id not in held)
