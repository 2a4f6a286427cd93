"""What a report calls BANG!'s sides, cards, characters, options and columns."""

from collections.abc import Mapping

from bangsim.content.names import EVENT_NAMES, ROLE_NAMES
from simcore.display.language import Words
from simcore.setup import Setup
from tablesim.experiments.reports.wording import HEADING, Wording
from tablesim.experiments.studies.names import Vocabulary

_RULESETS = {"basic": ("basic game", "基本規則"), "full": ("full game", "完整規則")}
RULESETS = tuple(_RULESETS)
PARTS_OF_FULL = ("advanced_cards", "guest_characters", "events")
_OUTCOMES = {
    "colony_side": ("the Colony's side", "殖民地陣營"),
    "federation": ("the Federation", ROLE_NAMES["federation"][-1]),
    "cima": ROLE_NAMES["cima"],
}
_OPTIONS: dict[str, Words] = {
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
    "new_events": ("new events", "自訂的事件"),
}
_ENTRIES: dict[str, tuple[str, Words]] = {
    "card_counts": ("card", ("copies of {key}", "「{key}」的張數")),
    "event_counts": ("event", ("copies of the event {key}", "事件「{key}」的張數")),
    "character_life": ("character", ("{key}'s life", "{key}的血量")),
    "role_counts": ("role", ("{key} players", "{key}的人數")),
    "faces": ("card", ("suits and ranks of {key}", "「{key}」的花色與數字")),
}
_FIELDS = {
    "like": ("like", "仿照"),
    "copies": ("copies", "張數"),
    "amount": ("amount", "數值"),
    "aim": ("aim", "目標"),
    "cost": ("cost", "代價"),
    "faces": ("suits and ranks", "花色與數字"),
    "ability": ("ability", "能力"),
    "then": ("then", "之後"),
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
_HEADINGS: dict[str, Words] = {
    "rules": ("rules", "規則"),
    "ruleset": ("rules", "規則"),
    "character": ("character", "角色"),
    "rounds": ("rounds a game", "每局輪數"),
    "seats_after_the_colony": ("seats after the Colony", "在殖民地之後第幾位"),
    "death_before_a_turn_rate": ("somebody dies before his first turn", "有人未行動就死亡"),
    "death_by_round_2_rate": ("somebody dies by round 2", "第2輪結束前有人死亡"),
    "faces": ("suits and ranks", "花色與數字"),
    "cards": ("cards", "牌數"),
    "fatal_cards": ("cards that set it off", "會引爆的牌數"),
    "deck_share": ("their share of the deck", "佔整副牌"),
    "check_share": ("expected from the deck", "依牌組的理論值"),
    "checks": ("checks", "檢定次數"),
    "cause": ("cause", "原因"),
    "contribution": ("effect on the rate", "對爆炸率的影響"),
    "fate": ("how it ends", "結局"),
    "nukes": ("nukes", "核彈數"),
    "nukes_per_game": ("nukes laid a game", "每局放置的核彈"),
    "games_with_explosion_rate": ("games with an explosion", "有爆炸的對局"),
    "kill_rate": ("explosions that kill", "致死的爆炸"),
    "deaths_share": ("deaths that are by a nuke", "死於核彈的比例"),
    "seats_after_the_layer": ("seats after the player who laid it", "在放置者之後第幾位"),
    "ideal": ("if nothing disturbed it", "不受干擾時的理論值"),
    "fatal_spades": ("spade ranks that set it off", "會引爆的黑桃數字個數"),
    "damage": ("life lost in an explosion", "爆炸的傷害"),
}


def _learn(say: Wording, setup: Setup) -> None:
    catalog = setup.options.catalog
    say.learn({"bang": "BANG!"}, "game")
    say.learn(_HEADINGS, HEADING)
    say.learn(_RULESETS, "ruleset", "rules")
    say.learn(ROLE_NAMES, "role")
    say.learn(EVENT_NAMES, "event")
    say.learn(_FIELDS, "field")
    say.learn({spec.id: spec.names for spec in catalog.cards}, "card")
    say.learn({spec.id: spec.names for spec in catalog.characters}, "character")
    enemies = "the Colony's enemies", "殖民地的敵人"
    say.learn({"colony_side": _OUTCOMES["colony_side"], "not colony_side": enemies}, "side")


VOCABULARY = Vocabulary(
    _learn,
    _OUTCOMES,
    options=_OPTIONS,
    entries=_ENTRIES,
    values=_VALUES,
    kinds={
        "new_cards": "card",
        "new_characters": "character",
        "new_events": "event",
        "roles": "role",
        "characters": "character",
        "character_pool": "character",
    },
)
