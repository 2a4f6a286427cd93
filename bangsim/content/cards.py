"""The cards, one row each. `rules/effects.py` says what each effect does."""

from collections.abc import Callable

from bangsim.content.card_types import Aim as Aim
from bangsim.content.card_types import Border as Border
from bangsim.content.card_types import Card as Card
from bangsim.content.card_types import CardRow as CardRow
from bangsim.content.card_types import CardSpec, changed_row
from bangsim.content.card_types import Effect as Effect
from simcore.inputs.errors import InputError
from simcore.native import NOBODY, constants, mask_of

MAX_CARDS = 160
MAX_COPIES = 60
"""Of one kind: a printed card and those like it."""
MAX_LATER_CARDS = 8
"""Different ones in one deck."""
FACE_TABLES = ("one_eighth", "even")

_ATTACK = ("Attack {victim} {reach}{for_damage}.", "攻擊{reach}{victim}{for_damage}。")
_SALVO = ("Attack every other player{for_damage}.", "攻擊其他每一位玩家{for_damage}。")
_DODGE = ("Dodge an attack{then_draw}.", "迴避一次攻擊{then_draw}。")
_TAKE = (
    "Take a random hand card, or a chosen table card, from another player {reach}.",
    "從{reach}另一位玩家拿走一張牌：隨機的手牌，或指定的裝備。",
)
_DESTROY = (
    "Discard a random hand card or a chosen table card of another player {reach}, or one of your "
    "own table cards.",
    "棄掉{reach}另一位玩家隨機的一張手牌或指定的一張裝備；也可棄掉自己的一張裝備。",
)
_DRAW = ("Draw {cards}.", "抽{cards}。")
_HEAL = ("{heals} {amount} life.", "{heals}{amount}格血量。")
_GUN = (
    "Your range is {amount}. It replaces your other gun.",
    "你的射程為{amount}。原有的槍要棄掉。",
)

_PRINTED = [
    CardSpec(
        "bang",
        CardRow(Card.BANG, Border.YELLOW, Effect.ATTACK, Aim.IN_RANGE),
        names=("BANG!", "BANG!"),
        text=(
            "Attack {victim} {reach}{for_damage}. At most one BANG! a turn.",
            "攻擊{reach}{victim}{for_damage}。每回合限用1張。",
        ),
        faces={
            "one_eighth": "S2 S3 S6 S8 S10 SJ SQ HA H4 H7 H8 H9 H10 HJ HQ D2 D3 D4 D6 D7 D10 "
            "DQ C4 C5 C6 C10 CJ CQ CK",
            "even": "SA S2 S3 S5 S7 S10 SK HA H2 H4 H5 H6 H7 HQ DA D4 D5 D6 D7 D8 DQ "
            "DK C4 C5 C6 C7 C8 C10 CQ",
        },
    ),
    CardSpec(
        "missed",
        CardRow(Card.MISSED, Border.YELLOW, Effect.DODGE),
        names=("Missed", "Missed"),
        text=_DODGE,
        faces={
            "one_eighth": "SA S3 S9 SQ HA H8 HK D4 D5 D6 C5 C7 CK",
            "even": "SA S4 S6 SK H5 H8 H9 D2 D4 D9 CA C3 C10",
        },
    ),
    CardSpec(
        "rob",
        CardRow(Card.ROB, Border.YELLOW, Effect.TAKE, Aim.ADJACENT),
        names=("Rob", "搶劫"),
        text=_TAKE,
        faces={"one_eighth": "SA H6 HQ D7 C9", "even": "S9 H3 D7 C6 CK"},
    ),
    CardSpec(
        "destroy",
        CardRow(Card.DESTROY, Border.YELLOW, Effect.DESTROY, Aim.ANYBODY),
        names=("Destroy", "破壞"),
        text=_DESTROY,
        faces={"one_eighth": "SJ H4 H5 D8 C9", "even": "S8 H10 HQ D3 C9"},
    ),
    CardSpec(
        "supply_2",
        CardRow(Card.SUPPLY_2, Border.YELLOW, Effect.DRAW, amount=2),
        names=("Supply 2", "補給2"),
        text=_DRAW,
        faces={"one_eighth": "H4 CJ", "even": "S9 H3"},
    ),
    CardSpec(
        "supply_3",
        CardRow(Card.SUPPLY_3, Border.YELLOW, Effect.DRAW, amount=3),
        names=("Supply 3", "補給3"),
        text=_DRAW,
        faces={"one_eighth": "S5", "even": "S6"},
    ),
    CardSpec(
        "la_vie_en_rose",
        CardRow(Card.LA_VIE_EN_ROSE, Border.YELLOW, Effect.SHARE),
        names=("La Vie en Rose", "拉比安羅斯"),
        text=(
            "Draw one card per living player, keep one and pass the rest clockwise; each keeps "
            "one.",
            "每有一位存活玩家就抽1張牌，自己留1張，其餘順時針傳下去，每人各留1張。",
        ),
        faces={"one_eighth": "S2 H9 CA", "even": "H2 D9 C4"},
    ),
    CardSpec(
        "duel",
        CardRow(Card.DUEL, Border.YELLOW, Effect.DUEL, Aim.ANYBODY),
        names=("Duel", "決鬥"),
        text=(
            "Another player {reach}, then you, in turn discard a BANG!; the first who does not "
            "loses {damage} life.",
            "指定{reach}另一位玩家，由他先開始，兩人輪流出BANG!；先不出的人失去{damage}格血量。",
        ),
        faces={"one_eighth": "S7 D5 CQ", "even": "S7 H6 CJ"},
    ),
    CardSpec(
        "repair",
        CardRow(Card.REPAIR, Border.YELLOW, Effect.HEAL, amount=1),
        names=("Repair", "修理"),
        text=(
            "{heals} {amount} life. Also playable when you are dying.",
            "{heals}{amount}格血量。即將陣亡時也能對自己使用。",
        ),
        faces={"one_eighth": "S7 S10 H3 H5 D6 D8 C2 C8", "even": "S2 S10 HA HK D2 DJ C7 CQ"},
    ),
    CardSpec(
        "colony_approach",
        CardRow(Card.COLONY_APPROACH, Border.YELLOW, Effect.APPROACH),
        names=("Colony Approach", "殖民地逼近"),
        text=(
            "Every other player discards a BANG! or loses {damage} life. It is no attack.",
            "其他每位玩家要出一張BANG!，不出就失去{damage}格血量。這不算攻擊。",
        ),
        faces={"one_eighth": "DA D9 DK", "even": "D3 D6 D10"},
    ),
    CardSpec(
        "full_salvo",
        CardRow(Card.FULL_SALVO, Border.YELLOW, Effect.SALVO),
        names=("Full Salvo", "全彈射擊"),
        text=_SALVO,
        faces={"one_eighth": "SK CJ", "even": "S5 C3"},
    ),
    CardSpec(
        "hangar",
        CardRow(Card.HANGAR, Border.YELLOW, Effect.HEAL_ALL, amount=1),
        names=("Hangar", "格納庫"),
        text=("Every living player regains {amount} life.", "每位存活玩家回復{amount}格血量。"),
        faces={"one_eighth": "C3", "even": "CA"},
    ),
    CardSpec(
        "rescue",
        CardRow(Card.RESCUE, Border.YELLOW, Effect.RESCUE),
        names=("Rescue", "解救"),
        text=(
            "When another player at distance 1 has not dodged an attack, lose the life in his "
            "place.",
            "距離1的另一位玩家沒有迴避攻擊時，由你代替他失血。",
        ),
        faces={"one_eighth": "HA", "even": "D8"},
        advanced=True,
    ),
    CardSpec(
        "melee",
        CardRow(Card.MELEE, Border.YELLOW, Effect.ATTACK, Aim.ADJACENT),
        names=("Melee", "格鬥"),
        text=_ATTACK,
        faces={"one_eighth": "H3 DK", "even": "H7 CJ"},
        advanced=True,
    ),
    CardSpec(
        "evade",
        CardRow(Card.EVADE, Border.YELLOW, Effect.DODGE, amount=1),
        names=("Evade", "迴避"),
        text=_DODGE,
        faces={"one_eighth": "H8 D4", "even": "S4 C9"},
        advanced=True,
    ),
    CardSpec(
        "snipe",
        CardRow(Card.SNIPE, Border.YELLOW, Effect.ATTACK, Aim.ANYBODY, costs=True),
        names=("Snipe", "狙擊"),
        text=_ATTACK,
        faces={"one_eighth": "H9", "even": "D2"},
        advanced=True,
    ),
    CardSpec(
        "support",
        CardRow(Card.SUPPORT, Border.YELLOW, Effect.HEAL, Aim.ANYBODY, amount=1, costs=True),
        names=("Support", "支援"),
        text=_HEAL,
        faces={"one_eighth": "S8", "even": "SK"},
        advanced=True,
    ),
    CardSpec(
        "assault",
        CardRow(Card.ASSAULT, Border.YELLOW, Effect.TAKE, Aim.ANYBODY, costs=True),
        names=("Assault", "強襲"),
        text=_TAKE,
        faces={"one_eighth": "DQ", "even": "H5"},
        advanced=True,
    ),
    CardSpec(
        "chain_mine",
        CardRow(Card.CHAIN_MINE, Border.YELLOW, Effect.MINE, costs=True),
        names=("Chain Mine", "爆導索"),
        text=("Destroy one card of every other player.", "破壞其他每位玩家各一張牌。"),
        faces={"one_eighth": "SQ", "even": "S7"},
        advanced=True,
    ),
    CardSpec(
        "nuke_reload",
        CardRow(Card.NUKE_RELOAD, Border.YELLOW, Effect.HEAL, amount=2, costs=True),
        names=("Nuke Reload", "核彈裝填"),
        text=_HEAL,
        faces={"one_eighth": "S5", "even": "S9"},
        advanced=True,
    ),
    CardSpec(
        "gun_2",
        CardRow(Card.GUN_2, Border.BLUE, Effect.GUN, amount=2),
        names=("Gun 2", "槍2"),
        text=_GUN,
        faces={"one_eighth": "S10 D2 C9", "even": "SQ HJ C2"},
    ),
    CardSpec(
        "gun_3",
        CardRow(Card.GUN_3, Border.BLUE, Effect.GUN, amount=3),
        names=("Gun 3", "槍3"),
        text=_GUN,
        faces={"one_eighth": "H2 C6", "even": "D8 C5"},
    ),
    CardSpec(
        "gun_4",
        CardRow(Card.GUN_4, Border.BLUE, Effect.GUN, amount=4),
        names=("Gun 4", "槍4"),
        text=_GUN,
        faces={"one_eighth": "SK C6", "even": "H10 C9"},
    ),
    CardSpec(
        "gun_5",
        CardRow(Card.GUN_5, Border.BLUE, Effect.GUN, amount=5),
        names=("Gun 5", "槍5"),
        text=_GUN,
        faces={"one_eighth": "D3", "even": "DK"},
    ),
    CardSpec(
        "cover",
        CardRow(Card.COVER, Border.BLUE, Effect.COVER),
        names=("Cover", "掩護"),
        text=(
            "Check against each attack on you: a heart counts as a dodge.",
            "每次受到攻擊時先檢定：紅心算一次迴避。",
        ),
        faces={"one_eighth": "SJ H7 DJ", "even": "HJ D5 CJ"},
    ),
    CardSpec(
        "terrain",
        CardRow(Card.TERRAIN, Border.BLUE, Effect.FARTHER),
        names=("Terrain", "地形"),
        text=("Others see you at distance +1.", "別人對你的距離加1。"),
        faces={"one_eighth": "S3 H3 D2", "even": "S3 H4 DQ"},
    ),
    CardSpec(
        "sensor",
        CardRow(Card.SENSOR, Border.BLUE, Effect.NEARER),
        names=("Sensor", "探測器"),
        text=("You see others at distance -1.", "你對別人的距離減1。"),
        faces={"one_eighth": "S4", "even": "SJ"},
    ),
    CardSpec(
        "jail",
        CardRow(Card.JAIL, Border.BLUE, Effect.JAIL, Aim.ANYBODY),
        names=("Jail", "囚禁"),
        text=(
            "Lay it on another player {reach}, never the Colony. He checks in his next turn and "
            "discards it: without a heart he neither draws nor plays.",
            "放在{reach}另一位玩家（殖民地除外）面前。他在下回合檢定並棄掉此牌："
            "不是紅心就不能抽牌和出牌。",
        ),
        faces={"one_eighth": "H10 D9 C2", "even": "SJ HK D10"},
    ),
    CardSpec(
        "point_blank",
        CardRow(Card.POINT_BLANK, Border.BLUE, Effect.POINT_BLANK),
        names=("Point Blank", "零距離炮"),
        text=(
            "Your BANG! cards at distance 1 are free of the turn's limit.{as_gun}",
            "對距離1的玩家使用BANG!不受每回合的張數限制。{as_gun}",
        ),
        faces={"one_eighth": "D8 CK", "even": "S8 CK"},
    ),
    CardSpec(
        "nuke",
        CardRow(Card.NUKE, Border.BLUE, Effect.NUKE),
        names=("Nuke", "核彈運送"),
        text=(
            "Its holder checks as his turn starts. {blast} it moves on clockwise.",
            "持有者在回合開始時檢定。{blast}順時針傳給下一家。",
        ),
        faces={"one_eighth": "HK DA", "even": "H9 C8"},
    ),
    CardSpec(
        "dash",
        CardRow(Card.DASH, Border.BLUE, Effect.FARTHER),
        names=("Dash", "衝刺"),
        text=(
            "Others see you at distance +1. It adds to Terrain.",
            "別人對你的距離加1，可與地形累加。",
        ),
        faces={"one_eighth": "H6", "even": "C2"},
        advanced=True,
    ),
    CardSpec(
        "boost",
        CardRow(Card.BOOST, Border.BLUE, Effect.NEARER),
        names=("Boost", "加速"),
        text=(
            "You see others at distance -1. It adds to Sensor.",
            "你對別人的距離減1，可與探測器累加。",
        ),
        faces={"one_eighth": "C5", "even": "D4"},
        advanced=True,
    ),
    CardSpec(
        "team_08",
        CardRow(Card.TEAM_08, Border.GREEN, Effect.ATTACK, Aim.IN_RANGE),
        names=("08th Team", "08小隊支援"),
        text=_ATTACK,
        faces={"one_eighth": "SK", "even": "SQ"},
        advanced=True,
    ),
    CardSpec(
        "gundam_support",
        CardRow(Card.GUNDAM_SUPPORT, Border.GREEN, Effect.ATTACK, Aim.IN_RANGE),
        names=("Gundam Support", "鋼彈支援"),
        text=_ATTACK,
        faces={"one_eighth": "C2", "even": "H6"},
        advanced=True,
    ),
    CardSpec(
        "beam_saber",
        CardRow(Card.BEAM_SABER, Border.GREEN, Effect.ATTACK, Aim.ADJACENT),
        names=("Beam Saber", "光束劍"),
        text=_ATTACK,
        faces={"one_eighth": "S7 C4", "even": "S4 HJ"},
        advanced=True,
    ),
    CardSpec(
        "val_varo",
        CardRow(Card.VAL_VARO, Border.GREEN, Effect.DESTROY, Aim.ANYBODY),
        names=("Val Varo", "巴爾巴洛"),
        text=_DESTROY,
        faces={"one_eighth": "H10", "even": "H8"},
        advanced=True,
    ),
    CardSpec(
        "von_braun",
        CardRow(Card.VON_BRAUN, Border.GREEN, Effect.DRAW, amount=3),
        names=("Von Braun", "馮布朗市"),
        text=_DRAW,
        faces={"one_eighth": "DJ", "even": "C3"},
        advanced=True,
    ),
    CardSpec(
        "gm_sniper",
        CardRow(Card.GM_SNIPER, Border.GREEN, Effect.ATTACK, Aim.ANYBODY),
        names=("GM Sniper", "狙擊型吉姆"),
        text=_ATTACK,
        faces={"one_eighth": "C10", "even": "HA"},
        advanced=True,
    ),
    CardSpec(
        "shield",
        CardRow(Card.SHIELD, Border.GREEN, Effect.DODGE),
        names=("Shield", "盾牌"),
        text=_DODGE,
        faces={"one_eighth": "D7 CQ", "even": "SA D10"},
        advanced=True,
    ),
    CardSpec(
        "naval_support",
        CardRow(Card.NAVAL_SUPPORT, Border.GREEN, Effect.SALVO),
        names=("Naval Support", "艦炮支援"),
        text=_SALVO,
        faces={"one_eighth": "SA", "even": "DJ"},
        advanced=True,
    ),
    CardSpec(
        "i_field",
        CardRow(Card.I_FIELD, Border.GREEN, Effect.DODGE, amount=1),
        names=("I-Field", "I-力場"),
        text=_DODGE,
        faces={"one_eighth": "C3", "even": "CQ"},
        advanced=True,
    ),
    CardSpec(
        "maintenance",
        CardRow(Card.MAINTENANCE, Border.GREEN, Effect.HEAL, amount=1),
        names=("Maintenance", "維修"),
        text=_HEAL,
        faces={"one_eighth": "D10", "even": "DA"},
        advanced=True,
    ),
]
_BY_KIND = {spec.model: spec for spec in _PRINTED}


def like(
    model: Card,
    id: str,
    names: tuple[str, ...],
    text: tuple[str, ...] = (),
    faces: str = "",
    **changes: int,
) -> CardSpec:
    """A later card, which may change `effect`, `aim`, `amount` and `costs`.

    No deck has it until `card_counts` asks. Copies past its `faces` get the rarest.
    """
    printed = _BY_KIND[model]
    row = changed_row(printed.row, changes)
    if model == Card.COLONY_APPROACH and any(face[0] != "D" for face in faces.split()):
        raise InputError("faces must be diamonds, as every colony_approach is")
    return CardSpec(id, row, names, text or printed.text, dict.fromkeys(FACE_TABLES, faces))


_LATER: list[CardSpec] = []

CARD_SPECS = [*(_BY_KIND[kind] for kind in sorted(Card)), *_LATER]
"""By title. A `Catalog` adds a designer's cards."""
CARD_IDS = [spec.id for spec in CARD_SPECS]
KINDS = len(Card)
CARDS = constants(CardRow, (spec.row for spec in CARD_SPECS[:KINDS]))
"""By kind. `bangsim.rows` finds the row of a card that may be a later one."""

assert len(set(CARD_IDS)) == len(CARD_IDS), "two cards have one id"
assert len(CARD_IDS) + MAX_LATER_CARDS < NOBODY, "a title is a byte"
assert max(KINDS, MAX_COPIES) <= 62, "the kinds, and a kind's copies, are one `window` each"


def kinds_where(test: Callable[[CardRow], bool]) -> int:
    return mask_of(kind for kind in Card if test(CARDS[kind]))


# Bit sets of kinds.
YELLOW = kinds_where(lambda row: row.border == Border.YELLOW)
BLUE = kinds_where(lambda row: row.border == Border.BLUE)
GREEN = kinds_where(lambda row: row.border == Border.GREEN)
GUNS = kinds_where(lambda row: row.effect == Effect.GUN)
FARTHER = kinds_where(lambda row: row.effect == Effect.FARTHER)
NEARER = kinds_where(lambda row: row.effect == Effect.NEARER)
DODGES = kinds_where(lambda row: row.effect == Effect.DODGE)
ANSWERS = kinds_where(lambda row: row.effect in (Effect.DODGE, Effect.RESCUE))
COSTLY = kinds_where(lambda row: row.costs)
NEED_SOMEBODY = kinds_where(lambda row: row.needs_somebody)
