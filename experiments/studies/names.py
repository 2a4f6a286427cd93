"""What a report calls the games' sides, cards, characters and options, and the agents."""

import json
import re
from collections.abc import Iterable, Mapping
from typing import Any

from bangsim.content.names import EVENT_NAMES, ROLE_NAMES
from drakosim.content.cards import DRAGON_DECK, DWARF_DECK
from drakosim.content.names import FIGURE_NAMES, PART_NAMES, SIDE_NAMES
from drakosim.display.text import card_name
from drakosim.options import DRAGON_LIFE, DWARF_LIFE
from simcore.display.language import Language, Words
from simcore.game import Plain
from simcore.inputs.errors import folded
from simcore.inputs.to_json import to_json
from simcore.setup import Setup
from tablesim.experiments.reports.wording import Wording

ANY_ROLE = "any"
_GAMES = {"bang": ("BANG!",), "drako": ("Drako",)}
_OUTCOMES = {
    "colony_side": ("the Colony's side", "殖民地陣營"),
    "federation": ("the Federation", ROLE_NAMES["federation"][-1]),
    "cima": ROLE_NAMES["cima"],
    "dragon": ("the dragon", SIDE_NAMES["dragon"][-1]),
    "dwarves": ("the dwarves", SIDE_NAMES["dwarves"][-1]),
}
_RULESETS = {"basic": ("basic game", "基本規則"), "full": ("full game", "完整規則")}
RULESETS = tuple(_RULESETS)
PARTS_OF_FULL = ("advanced_cards", "guest_characters", "events")
_AGENTS = {
    "random": ("隨機", "picks any legal move", "任選一個合法的行動"),
    "scripted": ("腳本", "follows fixed rules of thumb", "依照固定的經驗法則行動"),
    "neural": ("神經網路", "is a trained neural network", "是訓練過的神經網路"),
    "search": ("搜尋", "tries moves out before it chooses", "會先推演再選擇行動"),
}
"""The Chinese name, and what it does in each language."""
OPTIONS: dict[str, Words] = {
    "num_players": ("players", "人數"),
    "ruleset": ("rules", "規則"),
    "advanced_cards": ("the advanced cards", "進階牌"),
    "guest_characters": ("the guest characters", "客串角色"),
    "events": ("the event deck", "事件牌"),
    "faces": ("the cards' suits and ranks", "牌的花色與數字"),
    "shuffle_faces": ("suits and ranks dealt anew each game", "每局重新分配花色與數字"),
    "nuke_ranks": ("spades that set the nuke off", "會引爆核彈的黑桃"),
    "nuke_damage": ("life lost to a nuke", "核彈的傷害"),
    "all_jails": ("every jail at small tables too", "人少時也用全部的囚禁"),
    "point_blank_is_gun": ("Point Blank takes the gun's place", "零距離炮佔用武器欄"),
    "self_attack": ("a player may attack himself", "可以攻擊自己"),
    "colony_bonus": ("the Colony's extra life", "殖民地的額外血量"),
    "bounty": ("cards for killing a Federation player", "擊殺連邦軍的獎勵牌數"),
    "roles": ("roles by seat", "各座位的身分"),
    "characters": ("characters by seat", "各座位的角色"),
    "role_counts": ("players in each role", "各身分的人數"),
    "character_pool": ("characters that are dealt", "可發的角色"),
    "reveal_roles": ("roles that are known", "公開的身分"),
    "card_counts": ("copies of each card", "各種牌的張數"),
    "event_counts": ("copies of each event", "各事件牌的張數"),
    "character_life": ("each character's life", "各角色的血量"),
    "new_cards": ("new cards", "自訂的牌"),
    "new_characters": ("new characters", "自訂的角色"),
    "max_decisions": ("decisions before a game is cut off", "中止遊戲前的決策數"),
    "table_talk": ("players may talk", "玩家可以發言"),
    "dragon_deck": ("the dragon's deck", "火龍的牌庫"),
    "dwarf_deck": ("the dwarves' deck", "矮人的牌庫"),
    "dragon_life": ("the dragon's life", "火龍的血量"),
    "dwarf_life": ("the dwarves' life", "矮人的血量"),
    "hand_limit": ("most cards in a hand", "手牌上限"),
    "starting_hand": ("cards in a starting hand", "起始手牌數"),
    "opening_actions": ("actions in the dragon's first turn", "火龍首回合的行動數"),
    "fury": ("the berserker's fury", "狂戰士的狂化"),
    "crossbow_blocked": ("a dwarf in between blocks the crossbow", "矮人會擋住飛箭"),
    "free_setup": ("the dwarves choose where they start", "矮人自選起始位置"),
    "mulligan": ("a starting hand may be redrawn", "可以重抽起始手牌"),
}
_ENTRIES: dict[str, tuple[str, Words]] = {
    "card_counts": ("card", ("copies of {key}", "「{key}」的張數")),
    "event_counts": ("event", ("copies of the event {key}", "事件「{key}」的張數")),
    "character_life": ("character", ("{key}'s life", "{key}的血量")),
    "role_counts": ("role", ("{key} players", "{key}的人數")),
    "faces": ("card", ("suits and ranks of {key}", "「{key}」的花色與數字")),
    "dragon_deck": ("card", ("the dragon's copies of {key}", "火龍「{key}」的張數")),
    "dwarf_deck": ("card", ("the dwarves' copies of {key}", "矮人「{key}」的張數")),
    "dragon_life": ("part", ("the dragon's {key}", "火龍的{key}")),
    "dwarf_life": ("figure", ("the {key}'s life", "{key}的血量")),
}
"""For an option that is a table: what its keys are, and the name of one entry."""
_USUAL: dict[str, Mapping[str, int]] = {
    "dragon_deck": DRAGON_DECK,
    "dwarf_deck": DWARF_DECK,
    "dragon_life": DRAGON_LIFE,
    "dwarf_life": DWARF_LIFE,
}
"""Of these, only the entries that differ are told."""
_DESIGNS = {"new_cards": "card", "new_characters": "character"}
_FIELDS = {
    "like": ("like", "仿照"),
    "copies": ("copies", "張數"),
    "amount": ("amount", "數值"),
    "aim": ("aim", "目標"),
    "cost": ("cost", "代價"),
    "faces": ("suits and ranks", "花色與數字"),
    "life": ("life", "血量"),
}
_VALUES: dict[str, Mapping[str, Words]] = {
    "ruleset": _RULESETS,
    "aim": {
        "none": ("nobody", "無"),
        "adjacent": ("at distance 1", "距離1"),
        "in_range": ("in range", "射程內"),
        "anybody": ("anybody", "任何人"),
    },
    "faces": {"one_eighth": ("arranged for 1 in 8", "為1/8而排"), "even": ("even", "平均分配")},
    "reveal_roles": {
        "none": ("only the Colony's", "只有殖民地"),
        "team": ("teammates'", "隊友的"),
        "all": ("all", "全部"),
    },
}


def cards_of(setup: Setup) -> dict[str, Words]:
    """The names of the cards that these options know, a designer's own among them."""
    if setup.game.id == "bang":
        return {spec.id: spec.names for spec in setup.options.catalog.cards}
    ids = (id for deck in (DRAGON_DECK, DWARF_DECK, *setup.options.decks) for id in deck)
    return {id: tuple(card_name(id, language) for language in Language) for id in ids}


def characters_of(setup: Setup) -> dict[str, Words]:
    """Likewise."""
    specs = setup.options.catalog.characters if setup.game.id == "bang" else []
    return {spec.id: spec.names for spec in specs}


def learn_names(say: Wording, setups: Iterable[Setup]) -> None:
    say.learn(_GAMES, "game")
    say.learn(_OUTCOMES, "outcome")
    say.learn(_RULESETS, "ruleset", "rules")
    say.learn(ROLE_NAMES | SIDE_NAMES | {ANY_ROLE: ("any role", "所有身分")}, "role")
    say.learn(
        {id: (id, words[0]) for id, words in _AGENTS.items()}, "agents", "played_by", "against"
    )
    say.learn(EVENT_NAMES, "event")
    for kind, names in (("part", PART_NAMES), ("figure", FIGURE_NAMES)):
        say.learn({id: tuple(map(str.lower, words)) for id, words in names.items()}, kind)
    say.learn(OPTIONS, "option")
    say.learn(_FIELDS, "field")
    for setup in setups:
        say.learn(cards_of(setup), "card")
        say.learn(characters_of(setup), "character")


def option_name(say: Wording, path: str) -> str:
    option, dot, key = path.partition(".")
    if option in _ENTRIES and dot:
        kind, words = _ENTRIES[option]
        return say(*words, key=say.name(kind, key))
    if option in _DESIGNS and "." in key:
        id, _, field = key.partition(".")
        whose, what = say.name(_DESIGNS[option], id), say.name("field", field)
        return say("{whose}'s {what}", "「{whose}」的{what}", whose=whose, what=what)
    name = say.name("option", option)
    return f"{name} ({key})" if dot else name


def value_name(say: Wording, path: str, value: Any) -> str:
    value = to_json(value)
    if str(value).lower() in ("true", "false"):
        return say("yes", "是") if str(value).lower() == "true" else say("no", "否")
    if isinstance(value, str) and value in _VALUES.get(path, {}):
        return say(*_VALUES[path][value])
    if isinstance(value, list):
        kind = "role" if path == "roles" else "character"
        names = [say.name(kind, "-" if each is None else each) for each in value]
        return " / ".join(names) or say("none", "無")
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def settings_text(say: Wording, settings: Plain) -> str:
    return say.language.join([_setting_text(say, path, value) for path, value in settings.items()])


def _setting_text(say: Wording, path: str, value: Any) -> str:
    if path in _DESIGNS and isinstance(value, Mapping) and value:
        designs = [_design_text(say, _DESIGNS[path], id, value[id]) for id in value]
        return f"{option_name(say, path)} = {say.joined(designs)}"
    if path in _ENTRIES and isinstance(value, Mapping) and value:
        usual = _USUAL.get(path, {})
        entries = dict.fromkeys(usual if path.endswith("_deck") else (), 0) | dict(value)
        changed = {key: each for key, each in entries.items() if each != usual.get(key)}
        return settings_text(
            say, {f"{path}.{key}": each for key, each in (changed or value).items()}
        )
    return f"{option_name(say, path)} = {value_name(say, path, value)}"


def _design_text(say: Wording, kind: str, id: str, fields: Mapping[str, Any]) -> str:
    given = {folded(key): value_name(say, folded(key), value) for key, value in fields.items()}
    given.pop("name", None)
    if "like" in given:
        given["like"] = say.name(kind, folded(given["like"]))
    parts = [f"{say.name('field', field)} {value}" for field, value in given.items()]
    name = say.name(kind, folded(id))
    return say("{name} ({parts})", "{name}（{parts}）", name=name, parts=say.language.join(parts))


def table_text(say: Wording, setup: Setup, agents: str, ruleset: str) -> str:
    """To begin a sentence about BANG!."""
    return say(
        "Among {players} {agents} players of the {rules}",
        "{players}名{agents}玩家玩{rules}時",
        players=len(setup.agent_names),
        agents=say.name("agents", agents),
        rules=say.name("ruleset", ruleset),
    )


def agents_text(say: Wording, lineups: Iterable[str]) -> str:
    """Each agent of some stored line-ups, with its version and what it does."""
    specs = (re.sub(r"^\w+=", "", part) for lineup in lineups for part in lineup.split(","))
    by_kind: dict[str, list[str]] = {}
    for spec in dict.fromkeys(specs):
        found = re.match(r"(\w+)_v\d+(?=:|$)", spec)
        by_kind.setdefault(found[0] if found and found[1] in _AGENTS else spec, []).append(spec)
    parts = []
    for version, (spec, *others) in by_kind.items():
        if about := _AGENTS.get(version.rpartition("_v")[0]):
            words = ("{spec} {does}", "{name}（{spec}）{does}")
            spec = say(
                *words, spec=version if others else spec, name=about[0], does=say(*about[1:])
            )
        parts.append(spec)
    return say.joined(parts)
