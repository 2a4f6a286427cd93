"""Drako: who wins, how games end, and what each rule is worth."""

from collections import Counter

import polars as pl

from drakosim.content.cards import DWARF_DECK
from drakosim.options import DRAGON_LIFE, DWARF_LIFE
from simcore.game import Plain
from tablesim.experiments.reports import sentences
from tablesim.experiments.reports.content import Chart, Report, Section, Table, columns
from tablesim.experiments.reports.wording import Wording
from tablesim.experiments.stats.estimates import rate
from tablesim.experiments.studies import ladder_report
from tablesim.experiments.studies.builtin.definition import Builtin
from tablesim.experiments.studies.ladder import Ladder, Sizes, rates
from tablesim.experiments.studies.runs import Runs, Sample
from tablesim.experiments.studies.tables import (
    Rows,
    Tables,
    noted,
    only,
    outcome_row,
)

_ENDINGS = {
    "dragon killed": pl.col("outcome") == "dwarves",
    "dragon outlasts the dwarves' cards": pl.col("escaped") > 0,
    "all dwarves killed": pl.col("slain") > 0,
}


def _without_nets() -> dict[str, int]:
    """The deck keeps its size, which is the game's clock."""
    deck: Counter[str] = Counter()
    for card, copies in DWARF_DECK.items():
        deck["+".join(part for part in card.split("+") if part != "net") or "move1"] += copies
    return dict(deck)


_RULES: dict[str, Plain] = {
    "no_fury": {"fury": False},
    "no_nets": {"dwarf_deck": _without_nets()},
    "opening_actions=0": {"opening_actions": 0},
    "opening_actions=2": {"opening_actions": 2},
    "free_setup": {"free_setup": True},
    "crossbow_blocked": {"crossbow_blocked": True},
}
_LIVES: dict[str, Plain] = {
    f"{part}={life + step}": {option: {part: life + step}}
    for option, lives in (("dragon_life", DRAGON_LIFE), ("dwarf_life", DWARF_LIFE))
    for part, life in lives.items()
    for step in (-1, 1)
}
_NAMES = {
    "change": {
        "no_fury": ("the berserker has no fury", "狂戰士不能狂化"),
        "no_nets": ("the dwarves have no nets", "矮人沒有網子"),
        "opening_actions=0": ("the dragon skips its first turn", "火龍跳過首回合"),
        "opening_actions=2": ("the dragon opens with 2 actions", "火龍首回合有2個行動"),
        "free_setup": ("the dwarves choose where they start", "矮人自選起始位置"),
        "crossbow_blocked": ("a dwarf in between blocks the crossbow", "矮人會擋住飛箭"),
    },
    "ending": {
        "dragon killed": ("the dragon is killed", "火龍被殺死"),
        "dragon outlasts the dwarves' cards": ("the dwarves run out of cards", "矮人的牌耗盡"),
        "all dwarves killed": ("all dwarves are killed", "矮人全數死亡"),
    },
}


def _measure(runs: Runs, ladder: Ladder) -> Rows:
    def play(runs: Runs) -> Sample:
        return runs.play("default", {})

    usual = play(runs)
    return {
        "sides_won": [
            outcome_row(usual, side) | columns("turns", usual.mean("turns"))
            for side in runs.game.outcomes
        ],
        "endings": [
            {"ending": ending, **columns("rate", rate(usual[happened])), **noted(usual.games)}
            for ending, happened in _ENDINGS.items()
        ],
        "worth": [
            {"change": change} | outcome_row(runs.fewer(4).play(change, options), "dragon", usual)
            for change, options in (_RULES | _LIVES).items()
        ],
        "leads": ladder.leads(runs, play),
    } | ladder.climb(runs, "rate", lambda runs: rates(runs, play(runs)))


def _report(say: Wording, ladder: Ladder, tables: Tables) -> Report:
    _learn_names(say)
    dragon, worth = only(tables["sides_won"], outcome="dragon"), tables["worth"]
    who = ladder_report.players(say, ladder, ladder.main)
    words = "Between {who}, {wins}.", "{who}對戰時，{wins}。"
    plain = say.sentences(
        ladder_report.who_leads(say, ladder, tables) + say(".", "。"),
        "" if dragon.get("note") else say(*words, who=who, wins=sentences.wins(say, [dragon])),
        ladder_report.holds_for(say, ladder, tables),
    )
    answer = [
        plain,
        *([] if dragon.get("note") else [_how_it_ends(say, who, tables["endings"])]),
        _what_matters(say, say("another rule", "改動規則"), worth, _RULES),
        _what_matters(say, say("one life more or less", "增減一格血量"), worth, _LIVES),
    ]
    sections = [
        _endings_section(say, tables["sides_won"], tables["endings"]),
        _worth_section(say, worth),
    ]
    return Report(say("Is Drako balanced?", "Drako平衡嗎？"), answer, sections)


def _learn_names(say: Wording) -> None:
    for column, names in _NAMES.items():
        say.learn(names, column)
    for part, usual in (DRAGON_LIFE | DWARF_LIFE).items():
        name = say.name("part" if part in DRAGON_LIFE else "figure", part)
        owner = say("the dragon's ", "火龍的") if part in DRAGON_LIFE else say("the ", "")
        for step in (-1, 1):
            more = say("more", "加") if step > 0 else say("less", "減")
            words = "there is 1 {more} life for {owner}{name}", "{owner}{name}{more}1格血量"
            text = say(*words, more=more, owner=owner, name=name)
            say.learn({f"{part}={usual + step}": text}, "change")


def _how_it_ends(say: Wording, who: str, endings: pl.DataFrame) -> str:
    ways = say.clauses(
        say("{how} in {rate}", "{how}佔{rate}", how=say.named(row, "ending"), rate=figure)
        for row in endings.to_dicts()
        for figure in [say.figure(row, "rate")]
    )
    return say("Between {who}, {ways}.", "在{who}的對局中，{ways}。", who=who, ways=ways)


def _what_matters(say: Wording, what: str, worth: pl.DataFrame, changes: Plain) -> str:
    def tell(row: Plain) -> str:
        words = "by {effect} if {change}", "{change}，{effect}"
        return say(*words, change=say.named(row, "change"), effect=say.figure(row, "difference"))

    rows = worth.filter(pl.col("change").is_in(list(changes))).to_dicts()
    found = sentences.effects(say, rows, "difference", "change", tell)
    words = "Does {what} change the dragon's win rate?", "{what}會改變火龍的勝率嗎？"
    return say.sentences(say(*words, what=what), found + say(".", "。"))


def _endings_section(say: Wording, sides: pl.DataFrame, endings: pl.DataFrame) -> Section:
    text = say(
        "The dwarves win by killing the dragon. The dragon wins in the other two ways. The decks' "
        "card counts rest on one fan's transcription, and so do these figures.",
        "矮人殺死火龍便獲勝，另外兩種結局是火龍獲勝。牌庫的張數只依據一位玩家的抄錄，這些數字也取決於它。",
    )
    title, label = say("How games end", "遊戲如何結束"), say("share of games", "佔對局的比率")
    chart = Chart("endings", title, endings, "rate", label, "ending")
    tables = [
        Table("sides_won", say("Win rates and length", "勝率與長度"), sides),
        Table("endings", title, endings),
    ]
    return Section(say("Who wins, and how", "誰獲勝，怎麼贏"), [text], [chart], tables)


def _worth_section(say: Wording, worth: pl.DataFrame) -> Section:
    lives = [
        f"{say.name(kind, id)} {life}"
        for kind, usual in (("part", DRAGON_LIFE), ("figure", DWARF_LIFE))
        for id, life in usual.items()
    ]
    text = say(
        "Each change is played on the same deals as the unchanged game, and compared with it game "
        "by game. Without nets, the cards lose their net symbol, and the card that has no other "
        "becomes Move 1. Unchanged, the dragon opens with 1 action, and life is: {lives}.",
        "每項改動都用與原版相同的發牌來玩，再逐局比較。沒有網子時，牌上的網子符號會拿掉，只有網子的牌改為移動1。"
        "原版中火龍首回合有1個行動，血量是：{lives}。",
        lives=say.joined(lives),
    )
    label = say("change in the dragon's win rate, in points", "火龍勝率的變化（百分點）")
    of_rules = say("What each rule is worth to the dragon", "各項規則對火龍的價值")
    of_life = say("What one life is worth to the dragon", "一格血量對火龍的價值")
    charts = [
        Chart(
            name,
            title,
            worth.filter(pl.col("change").is_in(list(changes))),
            "difference",
            label,
            "change",
        )
        for name, title, changes in (("rules", of_rules, _RULES), ("life", of_life, _LIVES))
    ]
    table = Table("worth", say("Every change", "所有改動"), worth)
    return Section(say("What each rule is worth", "各項規則的價值"), [text], charts, [table])


STUDY = Builtin(
    _measure,
    _report,
    main_tables=("leads",),
    sizes=Sizes(12_000, search=500),
    quick_sizes=Sizes(1500, search=80),
    margin=0.05,
    variations=[*_RULES.values(), *_LIVES.values()],
)
