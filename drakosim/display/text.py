"""The log in sentences, and the board as text."""

from collections.abc import Collection, Sequence

from drakosim.content.board import HEXES, RADIUS
from drakosim.content.names import FIGURE_NAMES, PART_NAMES, SIDE_NAMES, SYMBOL_NAMES
from drakosim.options import DWARF_LIFE
from simcore.display.language import Language, centred, columns
from simcore.game import Plain

TOLD_TOGETHER = ("draw", "discard")
NETTED = ("netted", "被網住")
FURY_READY = ("fury ready", "可以狂化")
_SIDES = dict(enumerate(SIDE_NAMES.values()))
_SUBJECTS = {0: ("The dragon", "火龍"), 1: ("The dwarves", "矮人")}
_MARKS = {
    "dragon": ("[D]", "[龍]"),
    "berserker": ("[B]", "[狂]"),
    "archer": ("[A]", "[弓]"),
    "hunter": ("[H]", "[獵]"),
}
_ENDINGS = {
    "dragon_killed": ("The dwarves win.", "矮人獲勝。"),
    "slain": ("The dragon wins: the last dwarf is dead.", "火龍獲勝：矮人全數死亡。"),
    "escaped": (
        "The dragon wins: the dwarves have no cards left.",
        "火龍獲勝：矮人的牌已經耗盡，火龍逃逸。",
    ),
}
# Why a symbol could do nothing: by `_HINDERED` if that hindrance holds, or else by `_IDLE`.
_NETTED = ("the dragon is netted", "火龍被網住")
_OUT_OF_REACH = ("no dwarf is next to the dragon", "火龍的鄰格沒有矮人")
_HINDERED = {
    "move": ("netted", _NETTED),
    "fly": ("netted", _NETTED),
    "fire": ("fire", ("the dragon has lost its fire", "噴火部位已耗盡")),
    "crossbow": ("archer", ("the archer is dead", "弓箭手已死亡")),
    "net": ("hunter", ("the hunter is dead", "追獵者已死亡")),
}
_IDLE = {
    "move": ("the dragon has lost its legs", "移動部位已耗盡"),
    "fly": ("the dragon has lost its wings", "飛行部位已耗盡"),
    "fire": ("no dwarf is in line", "直線上沒有矮人"),
    "bite": _OUT_OF_REACH,
    "axe": _OUT_OF_REACH,
    "two_axe": _OUT_OF_REACH,
    "crossbow": ("the archer has no line of fire", "弓箭手沒有射線"),
    "net": ("the dragon is netted already", "火龍已被網住"),
    "shield": ("a shield only answers an attack", "盾牌只能用來回應攻擊"),
}
# {s} ends a verb whose subject is the dragon.
_SENTENCES = {
    "draw": ("{side} draw{s} {card}.", "{side}抽了{card}。"),
    "discard": ("{side} discard{s} {card}.", "{side}棄掉{card}。"),
    "play": ("{side} play{s} {card}.", "{side}打出{card}。"),
    "idle": ("{side} play{s} {card} to no effect: {why}.", "{side}打出{card}，沒有效果：{why}。"),
    "stay": ("The {figure} stays on {hex}.", "{figure}留在 {hex}。"),
    "shield": ("The {figure} is shielded by {card}.", "{figure}用{card}擋下攻擊。"),
    "use": ("{side} use{s} {symbol}.", "{side}發動{symbol}。"),
    "move": ("The {figure} goes to {hex}.", "{figure}來到 {hex}。"),
    "attack": ("The {figure} is attacked for {amount}.", "{figure}受到{amount}點攻擊。"),
    "hurt": ("The {figure} loses {amount} life.", "{figure}失去{amount}點血量。"),
    "death": ("The {figure} dies.", "{figure}死亡。"),
    "wound": (
        "The dragon loses {amount} life from its {part}.",
        "火龍的{part}受到{amount}點傷害。",
    ),
    "end": ("{how}",),
    "turn": ("{side} begin{s} a turn.", "輪到{side}。"),
    "fury": ("The berserker flies into a fury.", "狂戰士狂化。"),
    "net": ("The dragon is netted.", "火龍被網住了。"),
    "escape": ("The dragon escapes from the net.", "火龍掙脫網子。"),
    "mulligan": ("{side} shuffle{s} the hand back.", "{side}把手牌洗回牌庫。"),
}


def seat_name(seat: int, language: Language) -> str:
    return language.say(_SIDES[seat])


def figures(position: Plain) -> dict[str, Plain]:
    return {"dragon": position["dragon"]} | {id: position["dwarves"][id] for id in DWARF_LIFE}


def marks_of(card: str) -> list[tuple[str, str]]:
    """Each symbol of a card, with its value or an empty text."""
    symbols = [(mark.rstrip("123"), mark) for mark in card.split("+")]
    return [(symbol, mark.removeprefix(symbol)) for symbol, mark in symbols]


def symbol_name(symbol: str, value: object, language: Language) -> str:
    name = language.say(SYMBOL_NAMES[symbol])
    return language.say(("{name} {n}", "{name}{n}"), name=name, n=value) if value else name


def card_name(card: str, language: Language) -> str:
    return " / ".join(symbol_name(symbol, value, language) for symbol, value in marks_of(card))


def card_list(cards: Sequence[str | None], language: Language) -> str:
    return language.join_cards([card and f"[{card_name(card, language)}]" for card in cards])


def sentence(event: Plain, cards: Sequence[str | None], language: Language) -> str:
    say = language.say
    words = {"card": card_list(cards, language)}
    for key, names in (("figure", FIGURE_NAMES), ("part", PART_NAMES)):
        if key in event:
            words[key] = say(names[event[key]]).lower()
    if "seat" in event:
        words |= {"side": say(_SUBJECTS[event["seat"]]), "s": "s" * (event["seat"] == 0)}
    if "amount" in event:
        words["amount"] = event["amount"]
    if "symbol" in event:
        words["symbol"] = symbol_name(event["symbol"], event["amount"], language)
    if "hex" in event:
        words["hex"] = "{},{}".format(*event["hex"])
    if "how" in event:
        words["how"] = say(_ENDINGS[event["how"]])
    kind = event["event"]
    if kind == "move" and event.get("from") == event["hex"]:
        kind = "stay"
    elif kind == "play" and event.get("idle") and "hindrances" in event:
        kind, words["why"] = "idle", why_idle(event["card"], event["hindrances"], language)
    return say(_SENTENCES[kind], **words)


def why_idle(card: str | None, hindrances: Collection[str], language: Language) -> str:
    """The hindrances are `netted`, and the ids of dead dwarves and of lost parts."""
    reasons = []
    for symbol in (symbol for symbol, _ in marks_of(card or "") if symbol in _IDLE):
        hindrance, reason = _HINDERED.get(symbol, ("", _NETTED))
        reasons.append(language.say(reason if hindrance in hindrances else _IDLE[symbol]))
    return language.say((", and ", "；")).join(dict.fromkeys(reasons))


def can_rage(position: Plain) -> bool:
    dwarves = position["dwarves"]
    return bool(dwarves["fury"] and dwarves["berserker"]["life"])


def status(position: Plain, language: Language) -> str:
    say = language.say
    if "winner" in position:
        return say(("Winner: {side}", "{side}獲勝"), side=say(SIDE_NAMES[position["winner"]]))
    return say(
        ("Turn: {side}. Actions left: {actions}", "{side}的回合，剩{actions}個行動點"),
        side=say(SIDE_NAMES[position["turn"]]),
        actions=position["actions"],
    )


def board(position: Plain, log: Sequence[Plain], language: Language) -> str:
    say, dragon, dwarves = language.say, position["dragon"], position["dwarves"]
    parts = [f"{say(PART_NAMES[part])} {life}" for part, life in dragon["life"].items()]
    lives = [
        f"{say(_MARKS[id])} {say(FIGURE_NAMES[id])} {dwarves[id]['life']}" for id in DWARF_LIFE
    ]
    parts[0] = f"{say(_MARKS['dragon'])} {parts[0]}"
    rows = [
        [say(SIDE_NAMES["dragon"]), language.join(parts + [say(NETTED)] * dragon["netted"])],
        ["", _cards(dragon, language)],
        [say(SIDE_NAMES["dwarves"]), language.join(lives + [say(FURY_READY)] * can_rage(position))],
        ["", _cards(dwarves, language)],
    ]
    return "\n".join([*_hexes(position, language), *columns(rows), status(position, language)])


def _hexes(position: Plain, language: Language) -> list[str]:
    """A hex is two lines high. A line's pieces are by turns a slanted edge and an inside."""
    marks = {
        tuple(figure["hex"]): language.say(_MARKS[id])
        for id, figure in figures(position).items()
        if figure["hex"]
    }
    across = 2 * RADIUS + 1
    lines = [[" ", " " * 7] * across + [" "] for _ in range(2 * across + 1)]
    for q, r in HEXES:
        row, left = 2 * (r + RADIUS) + q + 1, 2 * (q + RADIUS)
        lines[row - 1][left + 1] = "_" * 7
        lines[row][left : left + 3] = "/", centred(marks.get((q, r), f"{q},{r}"), 7), "\\"
        lines[row + 1][left : left + 3] = "\\", "_" * 7, "/"
    return ["".join(line).rstrip() for line in lines]


def _cards(side: Plain, language: Language) -> str:
    return language.say(
        ("Deck: {deck}. Hand: {hand}", "牌庫：{deck}張。手牌：{hand}"),
        deck=len(side["deck"]),
        hand=card_list(side["hand"], language) or language.say(("empty", "無")),
    )
