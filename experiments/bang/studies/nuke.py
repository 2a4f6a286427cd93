"""BANG!: the nuke. Its odds are in `nuke_odds`; here is what becomes of it, and what it does."""

from collections.abc import Mapping

import polars as pl

from bangsim.content.cards import Card
from bangsim.content.characters import Outcome
from bangsim.content.faces import RANK_NAMES
from bangsim.tally import Fate
from simcore.game import Plain
from simcore.inputs.errors import InputError
from simcore.setup import Setup
from tablesim.experiments.bang.studies import nuke_odds
from tablesim.experiments.reports.content import Chart, Report, Section, Table, columns
from tablesim.experiments.reports.wording import HEADING, Wording
from tablesim.experiments.stats.estimates import rate, share
from tablesim.experiments.studies.skill import Headline
from tablesim.experiments.studies.variants import (
    SCRIPT,
    Lab,
    Sample,
    established,
    frame_of,
    noted,
    only,
)

GAME_IDS = ("bang",)
GAMES, STRONGER_GAMES = 60_000, 400
HEADLINE = Headline(margin=0.02)
_SWEEP_DIVISOR = 4  # checks are rare, so the rates get more games than the sweeps
claims = nuke_odds.claims

_SPADES = (*RANK_NAMES[1:], RANK_NAMES[0])  # the first 8 are the default
_SWEEPS: dict[str, dict[int, Plain]] = {
    "fatal_spades": {count: {"nuke_ranks": _SPADES[:count]} for count in range(len(_SPADES) + 1)},
    "damage": {damage: {"nuke_damage": damage} for damage in range(7)},
}
VARIATIONS = [*nuke_odds.DECKS.values(), *(sweep[0] for sweep in _SWEEPS.values())]
_FATES = {
    "exploded": ("it explodes", "爆炸"),
    "destroyed": ("a card destroys it", "被破壞"),
    "taken": ("a player takes it", "被搶走"),
    "discarded": ("a rule discards it", "因規則被棄掉"),
    "holder_died": ("its holder dies", "持有者死亡"),
    "game_over": ("the game ends", "遊戲結束"),
}


def check(setup: Setup) -> None:
    if setup.template.first[Card.NUKE] == setup.template.first[Card.NUKE + 1]:
        raise InputError("the study nuke needs a nuke in the deck, and these options leave none")


def ideal_share(p: float, seat: int, players: int) -> float:
    """The chance that a lone, undisturbed nuke explodes `seat` seats after the one who laid it."""
    return p * (1 - p) ** seat / (1 - (1 - p) ** players)


def report(lab: Lab) -> Report:
    say = lab.say
    say.learn(_FATES, "fate")
    nuke_odds.learn_names(say)
    rates, causes = nuke_odds.rates(lab), nuke_odds.causes(lab)
    usual = {agents: nuke_odds.play(lab, agents) for agents in lab.lineups}
    fates, victims, toll = _fates(usual), _victims(usual), _toll(usual)
    sweeps = {name: _sweep(lab, name) for name in _SWEEPS}
    answer = [
        *nuke_odds.answer(lab, rates, causes),
        _what_it_does(lab, fates, toll),
        say.sentences(*(_whom_it_helps(lab, name, sweep) for name, sweep in sweeps.items())),
    ]
    sections = [
        nuke_odds.rates_section(say, rates, len(lab.setup.agent_names)),
        nuke_odds.causes_section(say, causes),
        nuke_odds.spread_section(lab, *nuke_odds.shuffled_tables(lab)),
        _fates_section(say, fates, toll),
        _victims_section(lab, victims),
        _sweeps_section(say, sweeps),
    ]
    return Report(
        say("Does the nuke explode 1 time in 8?", "核彈真的每8次爆炸1次嗎？"), answer, sections
    )


def _fates(usual: Mapping[str, Sample]) -> pl.DataFrame:
    return frame_of(
        {"agents": agents, "fate": fate, "nukes": int(sample[f"nukes_{fate}"].sum())}
        | columns("share", share(sample[f"nukes_{fate}"], sample["nukes_laid"]))
        | noted(sample.games_with("nukes_laid"))
        for agents, sample in usual.items()
        for fate in Fate.ids()
    )


def _victims(usual: Mapping[str, Sample]) -> pl.DataFrame:
    players = usual[SCRIPT].result.options["num_players"]
    return frame_of(
        {"agents": agents, "seats_after_the_layer": seat}
        | columns("share", share(sample[f"explosions_at_{seat}"], sample["nukes_exploded"]))
        | {"ideal": ideal_share(nuke_odds.CLAIM, seat, players)}
        | noted(sample.games_with("nukes_exploded"))
        for agents, sample in usual.items()
        for seat in range(players)
    )


def _toll(usual: Mapping[str, Sample]) -> pl.DataFrame:
    return frame_of(
        {"agents": agents}
        | columns("nukes_per_game", sample.mean("nukes_laid"))
        | columns("games_with_explosion_rate", rate(sample["nuke_explosions"] > 0))
        | columns("kill_rate", share(sample["nuke_kills"], sample["nuke_explosions"]))
        | columns("deaths_share", share(sample["nuke_kills"], sample["deaths"]))
        | noted(sample.games_with("nuke_explosions"))
        for agents, sample in usual.items()
    )


def _sweep(lab: Lab, name: str) -> pl.DataFrame:
    rows, games = [], max(2, lab.games // _SWEEP_DIVISOR)
    for agents in lab.lineups:
        baseline = lab.play(f"{agents}/default", agents, {}, games)
        for value, options in _SWEEPS[name].items():
            sample = lab.play(f"{agents}/{name}={value}", agents, options, games)
            laid = sample.result.totals["nukes_laid"] / sample.result.games
            rows += [
                {"agents": agents, name: value, "nukes_per_game": laid}
                | sample.outcome_row(outcome, baseline)
                for outcome in Outcome.ids()
            ]
    return frame_of(rows)


def _what_it_does(lab: Lab, fates: pl.DataFrame, toll: pl.DataFrame) -> str:
    say = lab.say
    return say(
        "Of the nukes that {who} players lay in the basic game, {exploded} explode. Of the "
        "explosions, {kills} kill.",
        "{who}玩家在基本規則中放置的核彈，有{exploded}會爆炸；爆炸之中有{kills}會致死。",
        who=lab.who,
        exploded=say.figure(only(fates, agents=lab.main, fate="exploded"), "share"),
        kills=say.figure(only(toll, agents=lab.main), "kill_rate"),
    )


def _whom_it_helps(lab: Lab, name: str, sweep: pl.DataFrame) -> str:
    say = lab.say
    usual = sweep.filter(agents=lab.main)
    what = say("damage", "傷害") if name == "damage" else say("odds", "爆炸機率")
    if not (rows := established(usual)):
        return say(
            "Changing the nuke's {what} moved no faction by more than {size}, which is within "
            "chance for this many games.",
            "改變核彈的{what}，各陣營勝率的變化都不超過{size}，以這樣的局數來說在誤差內。",
            what=what,
            size=say.size(max(map(abs, usual["difference"].drop_nulls()))),
        )
    return say(
        "Changing the nuke's {what} moves the win rate of {who} by up to {effect}, "
        "with “{setting}”.",
        "改變核彈的{what}，{who}的勝率變化最多可達{effect}，出現在「{setting}」。",
        what=what,
        who=say.named(rows[0], "outcome"),
        effect=say.effect(rows[0], "difference"),
        setting=f"{say.name(HEADING, name)} = {rows[0][name]}",
    )


def _fates_section(say: Wording, fates: pl.DataFrame, toll: pl.DataFrame) -> Section:
    text = say(
        "Every nuke that is laid in the basic game with the default deck is followed until it "
        "leaves the table. A rule that discards one is, for example, the Colony's penalty for "
        "killing a Zeon.",
        "在基本規則、預設牌組中放置的每顆核彈，都追蹤到它離開桌面為止。因規則被棄掉的例子，"
        "是殖民地殺死吉翁殘黨而受罰。",
    )
    title, label = say("How a nuke ends", "核彈的結局"), say("share of nukes", "佔核彈的比率")
    chart = Chart("fates", title, fates, "share", label, "fate", "agents")
    tables = [
        Table("fates", title, fates),
        Table("toll", say("Explosions and deaths", "爆炸與死亡"), toll),
    ]
    return Section(say("What becomes of a nuke", "核彈的去向"), [text], [chart], tables)


def _victims_section(lab: Lab, victims: pl.DataFrame) -> Section:
    say = lab.say
    layer = only(victims, agents=lab.main, seats_after_the_layer=0)
    text = say(
        "The player who lays a nuke checks it first. If it went round undisturbed and exploded 1 "
        "time in 8, he would get {ideal:.1%} of the explosions. In {who} play he gets {share}. "
        "There a nuke may be removed before it gets far, and it skips the dead and whoever holds "
        "another nuke.",
        "放置核彈的人最先檢定。若核彈不受干擾地傳下去，且每8次爆炸1次，他會承受{ideal:.1%}的爆炸。"
        "在{who}玩家的對局中是{share}，因為核彈可能沒傳多遠就被移除，也會跳過死者與已有核彈的人。",
        who=lab.who,
        ideal=layer["ideal"],
        share=say.figure(layer, "share"),
    )
    title = say("Explosions by seat", "各座位的爆炸")
    label = say("share of explosions", "佔爆炸的比率")
    by = "seats_after_the_layer"
    chart = Chart("victims", title, victims, "share", label, by, "agents", beside="ideal")
    table = Table("victims", title, victims)
    return Section(say("Who gets blown up", "誰被炸到"), [text], [chart], [table])


def _sweeps_section(say: Wording, sweeps: Mapping[str, pl.DataFrame]) -> Section:
    text = say(
        "By default 8 spade ranks set the nuke off, and it costs 3 life. Changes are from that "
        "game, on the same deals. Ranks are added in the order 2 to 10, J, Q, K, A. The tables "
        "also show how many nukes are laid.",
        "預設有8個黑桃數字會引爆核彈，傷害是3格血量。變化是在相同發牌下與預設相比。"
        "數字依2到10、J、Q、K、A的順序加入。表中也列出放置了多少核彈。",
    )
    titles = {
        "fatal_spades": say("Win rates by the nuke's odds", "核彈爆炸機率與勝率"),
        "damage": say("Win rates by the nuke's damage", "核彈傷害與勝率"),
    }
    charts = [
        Chart(
            name,
            titles[name],
            sweep.with_columns(pl.col("^difference.*$").fill_null(0)),
            "difference",
            say("change from the default, in points", "與預設相比的變化（百分點）"),
            name,
            "outcome",
            "agents",
        )
        for name, sweep in sweeps.items()
    ]
    tables = [Table(name, titles[name], sweep) for name, sweep in sweeps.items()]
    return Section(
        say("What the odds and the damage do", "機率與傷害的影響"), [text], charts, tables
    )
