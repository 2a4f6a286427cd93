"""Drako: who wins, how games end, and what each rule is worth."""

from collections import Counter

import polars as pl

from drakosim.content.cards import DWARF_DECK
from drakosim.options import DRAGON_LIFE, DWARF_LIFE
from simcore.game import Plain
from simcore.setup import Setup
from tablesim.experiments.reports.content import (
    Chart,
    Report,
    Section,
    Table,
    columns,
    is_established,
    percent,
)
from tablesim.experiments.reports.wording import Wording
from tablesim.experiments.stats.estimates import FEWEST_GAMES, paired_difference, rate
from tablesim.experiments.studies.skill import Claim, Headline, signed_claims
from tablesim.experiments.studies.variants import (
    Lab,
    Sample,
    established,
    frame_of,
    ranked,
)

GAME_IDS = ("drako",)
GAMES, STRONGER_GAMES = 80_000, 1000
HEADLINE = Headline(margin=0.05, outcomes=("dragon",))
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
VARIATIONS = [*_RULES.values(), *_LIVES.values()]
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
    "claim": {
        "the dragon's lead": ("the dragon's lead", "火龍的領先幅度"),
        "the dragon's gain from no_fury": (
            "the dragon's gain without fury",
            "沒有狂化時火龍的得益",
        ),
        "the dragon's gain from no_nets": (
            "the dragon's gain without nets",
            "沒有網子時火龍的得益",
        ),
    },
}


def check(setup: Setup) -> None:
    """Any Drako will do."""


def _play(lab: Lab, agents: str, change: str = "default", games: int | None = None) -> Sample:
    return lab.play(f"{agents}/{change}", agents, (_RULES | _LIVES).get(change, {}), games)


def claims(lab: Lab, agents: str, games: int) -> list[Claim]:
    usual = _play(lab, agents, games=games)
    dragon = usual.won("dragon")
    differences = {"the dragon's lead": paired_difference(dragon, usual.won("dwarves"))}
    for change in ("no_fury", "no_nets"):
        changed = _play(lab, agents, change, games).won("dragon")
        differences[f"the dragon's gain from {change}"] = paired_difference(changed, dragon)
    return signed_claims(differences)


def report(lab: Lab) -> Report:
    say, usual = lab.say, {agents: _play(lab, agents) for agents in lab.lineups}
    _learn_names(say)
    sides = frame_of(
        {"agents": agents} | sample.outcome_row(side) | columns("turns", sample.mean("turns"))
        for agents, sample in usual.items()
        for side in lab.game.outcomes
    )
    endings = frame_of(
        {"agents": agents, "ending": ending, **columns("rate", rate(sample[happened]))}
        for agents, sample in usual.items()
        for ending, happened in _ENDINGS.items()
    )
    worth = frame_of(
        {"agents": agents, "change": change}
        | _play(lab, agents, change).outcome_row("dragon", sample)
        for agents, sample in usual.items()
        for change in _RULES | _LIVES
    )
    answer = [
        _plain_answer(lab, sides),
        _who_wins(say, sides),
        _how_it_ends(lab, endings),
        *_what_matters(say, worth.filter(agents=lab.main)),
    ]
    sections = [_endings_section(say, sides, endings), _worth_section(say, worth)]
    return Report(say("Is Drako balanced?", "Drako平衡嗎？"), answer, sections)


def _learn_names(say: Wording) -> None:
    for column, names in _NAMES.items():
        say.learn(names, column)
    for part, usual in (DRAGON_LIFE | DWARF_LIFE).items():
        name = say.name("part" if part in DRAGON_LIFE else "figure", part)
        owner = say("the dragon's ", "火龍的") if part in DRAGON_LIFE else say("the ", "")
        for step in (-1, 1):
            more = say("more", "加") if step > 0 else say("less", "減")
            words = "1 {more} life for {owner}{name}", "{owner}{name}{more}1格血量"
            text = say(*words, more=more, owner=owner, name=name)
            say.learn({f"{part}={usual + step}": text}, "change")


def _plain_answer(lab: Lab, sides: pl.DataFrame) -> str:
    say = lab.say
    main, *others = sides.filter(outcome="dragon").to_dicts()
    words = "between {who} ones {rate}", "{who}玩家對戰時則是{rate}"
    rest = [
        say(*words, who=say.named(row, "agents"), rate=percent(row["rate"], 0)) for row in others
    ]
    rates = say(
        "Between {who} players the dragon wins {main} of games, {others}.",
        "{who}玩家對戰時，火龍贏得{main}的對局；{others}。",
        who=lab.who,
        main=percent(main["rate"], 0),
        others=say.joined(rest),
    )
    return say.sentences(_favourite(say, main), rates)


def _favourite(say: Wording, dragon: Plain) -> str:
    if dragon["games"] < FEWEST_GAMES:
        return say("There are too few games to name a favourite.", "局數太少，看不出哪一方有利。")
    if dragon["rate_low"] > 0.5:
        return say("The dragon is ahead.", "火龍較有利。")
    if dragon["rate_high"] < 0.5:
        return say("The dwarves are ahead.", "矮人較有利。")
    return say("It may be: neither side is shown to be ahead.", "可能平衡：沒有一方確定有利。")


def _who_wins(say: Wording, sides: pl.DataFrame) -> str:
    words = "{rate} between {who} players", "在{who}玩家之間是{rate}"
    rates = [
        say(*words, rate=say.figure(row, "rate"), who=say.named(row, "agents"))
        for row in sides.filter(outcome="dragon").to_dicts()
    ]
    return say("The dragon's win rate is {rates}.", "火龍的勝率{rates}。", rates=say.joined(rates))


def _how_it_ends(lab: Lab, endings: pl.DataFrame) -> str:
    say = lab.say
    ways = say.clauses(
        say("{how} in {rate}", "{how}佔{rate}", how=say.named(row, "ending"), rate=figure)
        for row in ranked(endings.filter(agents=lab.main), "rate")
        for figure in [say.figure(row, "rate")]
    )
    return say(
        "Between {who} players, {ways}.", "在{who}玩家的對局中，{ways}。", who=lab.who, ways=ways
    )


def _what_matters(say: Wording, worth: pl.DataFrame) -> list[str]:
    rules = worth.filter(pl.col("change").is_in(list(_RULES))).to_dicts()
    clear = [_change(say, row) for row in rules if is_established(row)]
    unclear = [say.named(row, "change") for row in rules if not is_established(row)]
    moves = "The dragon's win rate changes by {list}.", "火龍勝率的變化：{list}。"
    stays = (
        "These changes have an effect within chance: {list}.",
        "以下改動的影響在誤差內：{list}。",
    )
    lines = [
        say(*words, list=say.clauses(items))
        for words, items in ((moves, clear), (stays, unclear))
        if items
    ]
    return [say.sentences(*lines), _what_life_does(say, worth)]


def _change(say: Wording, row: Plain) -> str:
    change, effect = say.named(row, "change"), say.effect(row, "difference")
    return say("{effect} if {change}", "{change}，{effect}", change=change, effect=effect)


def _what_life_does(say: Wording, worth: pl.DataFrame) -> str:
    rows = established(worth.filter(pl.col("change").is_in(list(_LIVES))))
    if not rows:
        return say(
            "What one life more or less does is within chance for this many games.",
            "以這樣的局數，增減一格血量的影響都在誤差內。",
        )
    return say(
        "One life more or less has an established effect in {some} of {all} cases. The largest is "
        "that of {change}, which changes the dragon's win rate by {effect}.",
        "增減一格血量的{all}種改動中，有{some}種的影響已確立。最大的是{change}，火龍勝率變化{effect}。",
        some=len(rows),
        all=len(_LIVES),
        change=say.named(rows[0], "change"),
        effect=say.effect(rows[0], "difference"),
    )


def _endings_section(say: Wording, sides: pl.DataFrame, endings: pl.DataFrame) -> Section:
    text = say(
        "The dwarves win by killing the dragon. The dragon wins in the other two ways. The decks' "
        "card counts rest on one fan's transcription, and so do these figures.",
        "矮人殺死火龍便獲勝，另外兩種結局是火龍獲勝。牌庫的張數只依據一位玩家的抄錄，這些數字也取決於它。",
    )
    title, label = say("How games end", "遊戲如何結束"), say("share of games", "佔對局的比率")
    chart = Chart("endings", title, endings, "rate", label, "ending", "agents")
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
            "agents",
        )
        for name, title, changes in (("rules", of_rules, _RULES), ("life", of_life, _LIVES))
    ]
    table = Table("worth", say("Every change", "所有改動"), worth)
    return Section(say("What each rule is worth", "各項規則的價值"), [text], charts, [table])
