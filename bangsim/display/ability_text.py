"""An ability's text, made from its rows. It names no subject, so it suits any character."""

from collections.abc import Iterable

from bangsim.content.ability_types import (
    MAX_USES,
    UNLIMITED,
    AbilityRow,
    Deed,
    Means,
    Moment,
    Number,
    Place,
    Serves,
    Sort,
    Source,
    Target,
)
from bangsim.content.cards import ANSWERS, BLUE, CARD_SPECS, Card
from simcore.display.language import Language, Words
from simcore.native import has

# In English, {s} makes a noun plural and {es} puts a verb in the third person.
_CHANGES = {
    Number.DRAW: ("Draws {n} {more} card{s} in the draw step.", "抽牌步驟{more}抽{n}張牌。"),
    Number.DRAW_PER_WOUND: (
        "Draws {n} more card{s} in the draw step for each life below the maximum.",
        "每少1格血量，抽牌步驟多抽{n}張牌。",
    ),
    Number.RANGE: ("Has range {sign}{n}.", "射程{sign}{n}。"),
    Number.DISTANCE_TO: ("Sees others at distance {sign}{n}.", "對別人的距離{sign}{n}。"),
    Number.DISTANCE_FROM: ("Is seen at distance {sign}{n}.", "別人對自己的距離{sign}{n}。"),
    Number.BANGS: ("May play {n} {more} BANG! card{s} a turn.", "每回合可以{more}用{n}張BANG!。"),
    Number.DODGES_NEEDED: (
        "Plays BANG! cards that need {n} more dodge{s}.",
        "打出的BANG!要多迴避{n}次才躲得掉。",
    ),
    Number.DAMAGE: ("Plays BANG! cards that take {n} more life.", "打出的BANG!多扣{n}格血量。"),
    Number.HAND_LIMIT: ("May keep {n} {more} card{s} in the discard step.", "手牌上限{sign}{n}。"),
    Number.COVERS: (
        "Has {n} built-in Cover{s}, besides any on the table.",
        "自帶{n}個掩護的效果，可與裝備的掩護累加。",
    ),
    Number.CHECK_CARDS: (
        "Turns {n} more card{s} for each check, and picks the result.",
        "每次檢定多翻{n}張牌，挑1張當結果。",
    ),
    Number.REPAIRS: ("Gets the effect of each Repair {n} more time{s}.", "每張修理多生效{n}次。"),
}
_UNLIMITED = {
    Number.BANGS: ("May play any number of BANG! cards a turn.", "每回合使用BANG!的張數不限。"),
    Number.HAND_LIMIT: ("Has no hand limit.", "手牌沒有上限。"),
}
_MOMENTS = {
    Moment.LOSES_LIFE: ("For each life lost, {deed}.", "每失去1格血量，{deed}。"),
    Moment.HITS: (
        "For each life taken from another player, {deed}.",
        "每讓另一位玩家失去1格血量，{deed}。",
    ),
    Moment.DODGES: ("After dodging an attack, {deed}.", "迴避一次攻擊後，{deed}。"),
    Moment.IS_DODGED: (
        "After making an attack that is dodged, {deed}.",
        "自己的攻擊被迴避後，{deed}。",
    ),
    Moment.ANSWERS: (
        "For each hand card given as an answer in another player's turn, {deed}; in a duel, when "
        "it has ended.",
        "在別人的回合每被迫出1張手牌，{deed}；決鬥則等結束後才抽。",
    ),
    Moment.EMPTY_HAND: ("Whenever left without a hand card, {deed}.", "手牌一用完，{deed}。"),
    Moment.TURN_STARTS: ("On starting a turn, {deed}.", "自己的回合開始時，{deed}。"),
    Moment.TURN_ENDS: ("On ending a turn, {deed}.", "自己的回合結束時，{deed}。"),
    Moment.KILLS: ("After killing a player, {deed}.", "擊殺一位玩家後，{deed}。"),
    Moment.OTHER_DIES: ("After another player dies, {deed}.", "另一位玩家陣亡後，{deed}。"),
}
_ATTACKER, _TARGET = ("the attacker", "攻擊者"), ("the target", "目標")
_OTHER_PARTY = {
    Moment.LOSES_LIFE: ("the player who caused it", "造成傷害的玩家"),
    Moment.HITS: ("that player", "那位玩家"),
    Moment.DODGES: _ATTACKER,
    Moment.IS_DODGED: _TARGET,
}
_WHOM = {
    Target.OTHERS: ("every other player", "其他每位玩家"),
    Target.EVERYBODY: ("every player", "每位玩家"),
    Target.ADJACENT: ("{a} player at distance 1", "距離1的{a}位玩家"),
    Target.IN_RANGE: ("{a} player in range", "射程內的{a}位玩家"),
    Target.ANYBODY: ("{a} player at any distance", "任意距離的{a}位玩家"),
}
_ON_SELF = {
    Deed.DRAW: ("draw{es} {n} card{s}", "抽{n}張牌"),
    Deed.HEAL: ("regain{es} {n} life", "回復{n}格血量"),
    Deed.DAMAGE: ("lose{es} {n} life", "失去{n}格血量"),
}
_ON_OTHERS = {
    Deed.DRAW: ("let{es} {whom} draw {n} card{s}", "讓{whom}抽{n}張牌"),
    Deed.HEAL: ("let{es} {whom} regain {n} life", "讓{whom}回復{n}格血量"),
    Deed.DAMAGE: ("make{es} {whom} lose {n} life", "讓{whom}失去{n}格血量"),
    Deed.TAKE: ("take{es} {cards} from {whom}", "拿走{whom}的{cards}"),
    Deed.DESTROY: ("destroy{es} {cards} of {whom}", "破壞{whom}的{cards}"),
}
_PLACES = {
    Place.HAND: ("{n} random hand card{s}", "{n}張隨機手牌"),
    Place.TABLE: ("{n} table card{s}", "{n}張裝備"),
    Place.EITHER: ("{n} hand or table card{s}", "{n}張手牌或裝備"),
}
_CARDS = {
    Means.CARD: ("hand card", "手牌"),
    Means.BLUE_CARD: ("blue hand card", "藍邊手牌"),
    Means.BANG: ("BANG! card", "BANG!"),
    Means.MISSED: ("Missed card", "Missed"),
}
_SOURCES = {
    Source.DISCARDS: (
        "May take the first card of the draw from the top of the discards.",
        "抽牌步驟的第1張可以改拿棄牌堆頂的牌。",
    ),
    Source.HAND: (
        "May take the first card of the draw at random from another player's hand.",
        "抽牌步驟的第1張可以改從另一位玩家的手牌隨機抽取。",
    ),
    Source.TABLE: (
        "Instead of the draw, may take one table card of any other player into the hand.",
        "可以放棄抽牌，改把另一位玩家的一張裝備收進手牌。",
    ),
    Source.CHOICE: (
        "Sees 1 more card with the first 2 of the draw, and puts one of them back on top.",
        "抽牌步驟抽前2張時多看1張，再把其中1張放回牌庫頂。",
    ),
}


def sentences(texts: Iterable[str], language: Language) -> str:
    return language.say((" ", "")).join(filter(None, texts))


def _counted(words: Words, number: int, language: Language, **more: object) -> str:
    return language.say(words, n=number, s="s" * (number != 1), **more)


def row_text(row: AbilityRow, language: Language, printed: bool = False) -> str:
    """A sentence. Only a `printed` character's rows are free of the bound `MAX_USES`."""
    say = language.say
    match row.sort:
        case Sort.CHANGE:
            return _change(row, language)
        case Sort.WHEN:
            other = _OTHER_PARTY.get(Moment(row.key), _TARGET)
            return say(_MOMENTS[Moment(row.key)], deed=_deed(row, language, other, "s"))
        case Sort.THEN:
            return then_text(row, language, Card.BANG)
        case Sort.PAY:
            return _price(row, language, printed)
        case Sort.USE:
            return _stand_in(row, language, printed)
    return say(_SOURCES[Source(row.key)])


def then_text(row: AbilityRow, language: Language, model: Card) -> str:
    """Of a row that follows a card. A blue card's text ends with what happens later."""
    words = ("Then {you}{deed}.", "然後{deed}。")
    if has(BLUE, model):
        words = ("When you lay it, {you}{deed}.", "放下這張牌時，{deed}。")
    deed = _deed(row, language, _ATTACKER if has(ANSWERS, model) else _TARGET, "")
    return language.say(words, deed=deed, you="you " * row.is_aimed)


def _change(row: AbilityRow, language: Language) -> str:
    number, say = Number(row.key), language.say
    if row.amount == UNLIMITED:
        return say(_UNLIMITED[number])
    more, sign = (("more", "多"), ("+", "加")) if row.amount > 0 else (("fewer", "少"), ("-", "減"))
    return _counted(_CHANGES[number], abs(row.amount), language, more=say(more), sign=say(sign))


def _deed(row: AbilityRow, language: Language, other: Words, ending: str) -> str:
    say, deed, target = language.say, Deed(row.deed), Target(row.target)
    if target == Target.SELF:
        return _counted(_ON_SELF[deed], row.amount, language, es=ending)
    is_optional = row.is_aimed and row.sort != Sort.PAY
    one = say(("another", "另一") if row.harms else ("a", "一"))
    text = _counted(
        _ON_OTHERS[deed],
        row.amount,
        language,
        es="" if is_optional else ending,
        whom=say(_WHOM.get(target, other), a=one),
        cards=row.place and _counted(_PLACES[Place(row.place)], row.amount, language),
    )
    return say(("may ", "可以")) * is_optional + text


def _how_often(row: AbilityRow, language: Language, printed: bool) -> str:
    words = ("up to {n} times a turn", "每回合最多{n}次")
    if row.times == 1:
        words = ("once a turn", "每回合一次")
    elif printed and not row.times:
        words = ("any number of times", "次數不限")
    elif row.is_remedy or row.serves != Serves.NOWHERE:  # its other uses are not counted
        words = ("up to {n} times in a play step", "每個出牌步驟最多{n}次")
    return language.say(words, n=row.times or MAX_USES)


def _price(row: AbilityRow, language: Language, printed: bool) -> str:
    say, paid = language.say, ""
    if row.key == Means.LIFE:
        words = ("pay {n} life, never the last, to ", "付出{n}格血量（不能用掉最後1格），")
        paid = _counted(words, row.cost, language)
    elif row.key != Means.NOTHING:
        words = ("discard {n} {card}{s} to ", "棄{n}張{card}，")
        paid = _counted(words, row.cost, language, card=say(_CARDS[Means(row.key)]))
    remedy = ("In the play and discard steps, and when dying,", "出牌、棄牌步驟或即將陣亡時")
    return say(
        ("{step} may {paid}{deed}, {often}.", "{step}可以{paid}{deed}，{often}。"),
        step=say(remedy if row.is_remedy else ("In the play step", "出牌步驟")),
        paid=paid,
        deed=_deed(row, language, _TARGET, ""),
        often=_how_often(row, language, printed),
    )


def _stand_in(row: AbilityRow, language: Language, printed: bool) -> str:
    say = language.say
    words = ("May use any {card} as {other}.", "可以把任一張{card}當[{other}]用。")
    if row.serves == Serves.NOWHERE:
        words = (
            "In the play step may play any {card} as {other}, {often}.",
            "出牌步驟可以把任一張{card}當[{other}]用，{often}。",
        )
    elif row.is_move and not printed:
        words = (
            "May use any {card} as {other}, {often}.",
            "可以把任一張{card}當[{other}]用，{often}。",
        )
    other = say(CARD_SPECS[Card(row.deed)].names)
    card, often = say(_CARDS[Means(row.key)]), _how_often(row, language, printed)
    return say(words, card=card, other=other, often=often).replace("!.", "!")
