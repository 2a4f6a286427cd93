"""A card's text, made from its row and from the options in force."""

import itertools

from bangsim.content.card_types import Aim, Border, CardRow, CardSpec
from bangsim.content.faces import RANK_NAMES
from bangsim.display.ability_text import sentences, then_text
from bangsim.options import Options
from simcore.display.language import Language, Words

_REACH = {
    Aim.NONE: ("",),
    Aim.ADJACENT: ("at distance 1", "距離1的"),
    Aim.IN_RANGE: ("in range", "射程內的"),
    Aim.ANYBODY: ("at any distance", "任意距離的"),
}
_GREEN = ("Once, from your next turn on: ", "從你的下回合起可用一次：")
_COSTS = ("Discard one more hand card: ", "多棄1張手牌：")
_COUNTS_AS = (" Other rules count it as {model}.", "其他規則把它當作[{model}]。")
_AS_GUN = (
    " It is a gun of range 1, and replaces your other gun.",
    "它是射程1的槍，原有的槍要棄掉。",
)
_BLAST = (
    "Spades {ranks}: it explodes and he loses {damage} life. Otherwise",
    "黑桃{ranks}：核彈爆炸，失去{damage}格血量；否則",
)
_NO_BLAST = ("No card sets it off, so", "沒有牌會引爆它，所以")


def card_text(spec: CardSpec, options: Options) -> Words:
    return tuple(_text(spec, options, language) for language in Language)


def cards(number: int, language: Language) -> str:
    return language.say(("{n} card" + "s" * (number != 1), "{n}張牌"), n=number)


def _text(spec: CardSpec, options: Options, language: Language) -> str:
    say, row = language.say, spec.row
    text = say(spec.text, **_blanks(row, options, language))
    if row.costs or row.border == Border.GREEN:
        text = say(_COSTS if row.costs else _GREEN) + text[0].lower() + text[1:]
    text = sentences(
        [text, *(then_text(each, language, spec.model) for each in spec.then)], language
    )
    if not spec.printed:
        text += say(_COUNTS_AS, model=say(options.catalog.cards[row.model].names))
    return text


def _blanks(row: CardRow, options: Options, language: Language) -> dict[str, object]:
    say, drawn = language.say, cards(row.amount, language)
    reach = say(_REACH[Aim(row.aim)])
    heals = ("A living player {reach} regains", "{reach}一位存活玩家回復")
    victim = ("a player", "一位玩家") if options.self_attack else ("another player", "另一位玩家")
    blast = _BLAST if options.nuke_ranks else _NO_BLAST
    return {
        "amount": row.amount,
        "damage": row.damage,
        "for_damage": say((", for {n} life", "，扣{n}格血量"), n=row.damage) * (row.damage > 1),
        "cards": drawn,
        "then_draw": say((", then draw {n}", "，然後抽{n}"), n=drawn) if row.amount else "",
        "reach": reach,
        "victim": say(victim),
        "heals": say(heals if reach else ("Regain", "回復"), reach=reach),
        "as_gun": say(_AS_GUN) if options.point_blank_is_gun else "",
        "blast": say(blast, ranks=nuke_ranks(options, language), damage=options.nuke_damage),
    }


def nuke_ranks(options: Options, language: Language) -> str:
    """Such as "A, 5 to 9"."""
    runs = itertools.groupby(RANK_NAMES, lambda rank: rank in options.nuke_ranks)
    parts = []
    for run in (list(ranks) for sets_off, ranks in runs if sets_off):
        span = language.say(("{first} to {last}", "{first}到{last}"), first=run[0], last=run[-1])
        parts += [span] if len(run) > 2 else run
    return language.join(parts) or language.say(("none", "無"))
