"""What a side is being asked, and its legal answers, in words."""

from collections.abc import Sequence

from drakosim.content.board import HEXES, Direction, ray
from drakosim.content.names import FIGURE_NAMES, PART_NAMES, SIDE_NAMES
from drakosim.display.text import card_name, figures, marks_of, symbol_name
from simcore.display.language import Language
from simcore.game import Plain
from simcore.native import bits

_QUESTIONS = {
    "action": ("Your action?", "要做什麼行動？"),
    "discard": ("You hold too many cards. Which do you discard?", "手牌超過上限，要棄哪張？"),
    "symbol": ("Which symbol do you use?", "要發動哪個行動？"),
    "mover": ("Which dwarf moves?", "要移動哪位矮人？"),
    "destination": ("Where does the {figure} go?", "{figure}要到哪一格？"),
    "victim": ("Whom do you bite?", "要啃咬誰？"),
    "direction": ("In which direction do you breathe fire?", "要朝哪個方向噴火？"),
    "shield": (
        "The {figure} is attacked for {value}. Shield?",
        "{figure}受到{value}點攻擊，要出盾嗎？",
    ),
    "wound": ("Where does the wound go?", "這點傷害要放在哪個部位？"),
    "mulligan": ("Do you draw a new hand?", "要重抽手牌嗎？"),
    "setup": ("Where does the {figure} start?", "{figure}要從哪一格開始？"),
}
_LATER_PARTS = ("symbol", "mover", "destination", "victim", "direction")
_SIMPLE = {
    "draw": ("Draw two cards", "抽兩張牌"),
    "fury": (
        "Fury: the berserker loses 1 life for a third action",
        "狂化：狂戰士用1點血量換第三個行動點",
    ),
    "escape": ("Escape from the net, for both actions", "花兩個行動點掙脫網子"),
    "mulligan": ("Yes: shuffle this hand back", "要：把手牌洗回牌庫"),
    "pass": ("No", "不要"),
}
_DIRECTIONS = {
    "n": ("Up", "上"),
    "ne": ("Up and right", "右上"),
    "se": ("Down and right", "右下"),
    "s": ("Down", "下"),
    "sw": ("Down and left", "左下"),
    "nw": ("Up and left", "左上"),
}


def always_asks(position: Plain) -> bool:
    return "pending" not in position


def is_mid_move(position: Plain) -> bool:
    return position.get("pending", {}).get("step") in _LATER_PARTS


def question(position: Plain, language: Language) -> str:
    pending = position.get("pending", {"step": "action"})
    figure = language.say(FIGURE_NAMES[pending.get("figure", "dragon")]).lower()
    return language.say(_QUESTIONS[pending["step"]], figure=figure, value=pending.get("value"))


def answer(action: str, position: Plain, language: Language) -> str:
    say, pending = language.say, position.get("pending", {})
    group, _, what = action.partition(":")
    match group:
        case "card":
            verb = ("Discard", "棄掉") if pending.get("step") == "discard" else ("Play", "打出")
            return f"{say(verb)} [{card_name(what, language)}]"
        case "use":
            return symbol_name(what, dict(marks_of(pending["card"]))[what], language)
        case "dwarf":
            return _with_life(say(FIGURE_NAMES[what]), position["dwarves"][what]["life"], language)
        case "wound":
            return _with_life(say(PART_NAMES[what]), position["dragon"]["life"][what], language)
        case "direction":
            return say(_DIRECTIONS[what])
        case "hex":
            stays = figures(position)[pending["figure"]]["hex"] == [*map(int, what.split(","))]
            return say(
                ("Stay on {hex}", "留在 {hex}") if stays else ("To {hex}", "到 {hex}"), hex=what
            )
    return say(_SIMPLE[action])


def spots(action: str, position: Plain, language: Language) -> list[str]:
    """As `board.py` and `pieces.py` name the parts of a picture."""
    pending = position.get("pending")
    side = list(SIDE_NAMES)[pending["decider"]] if pending else position["turn"]
    group, _, what = action.partition(":")
    match group:
        case "card" | "draw":
            return [f"{side}:{action}"]
        case "dwarf":
            return [_hex_spot(figures(position)[what]["hex"]), f"life:{what}"]
        case "wound":
            return [f"life:{what}"]
        case "direction":
            line = ray(HEXES.index(tuple(position["dragon"]["hex"])), Direction.of(what))
            return [_hex_spot(HEXES[index]) for index in bits(line)]
        case "hex" | "fury" | "escape":
            return [action]
    return []


def _hex_spot(place: Sequence[int]) -> str:
    return "hex:{},{}".format(*place)


def _with_life(name: str, life: int, language: Language) -> str:
    return language.say(("{name} (life {life})", "{name}（血量 {life}）"), name=name, life=life)
