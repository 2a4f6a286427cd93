"""BANG!: the nuke. Its odds are in `nuke_odds`; here is what becomes of it, and what it does."""

from collections.abc import Iterator, Mapping

import polars as pl

from bangsim.content.cards import Card
from bangsim.content.characters import Outcome
from bangsim.content.faces import RANK_NAMES
from bangsim.tally import Fate
from simcore.game import Plain
from simcore.inputs.errors import InputError
from simcore.setup import Setup
from tablesim.experiments.bang.studies import nuke_odds
from tablesim.experiments.bang.studies.names import PARTS_OF_FULL
from tablesim.experiments.reports import sentences
from tablesim.experiments.reports.content import Chart, Report, Section, Table, columns
from tablesim.experiments.reports.wording import Wording
from tablesim.experiments.stats.estimates import rate, share
from tablesim.experiments.studies.builtin.definition import Builtin
from tablesim.experiments.studies.ladder import Ladder, Sizes
from tablesim.experiments.studies.runs import Runs, Sample
from tablesim.experiments.studies.tables import (
    Rows,
    Tables,
    noted,
    only,
    outcome_row,
)

_SPADES = (*RANK_NAMES[1:], RANK_NAMES[0])  # the first 8 are the default
_SWEEPS: dict[str, dict[int, Plain]] = {
    "fatal_spades": {count: {"nuke_ranks": _SPADES[:count]} for count in (0, 4, 8, 13)},
    "damage": {damage: {"nuke_damage": damage} for damage in (0, 3, 6)},
}
_FATES = {
    "exploded": ("it explodes", "爆炸"),
    "destroyed": ("a card destroys it", "被破壞"),
    "taken": ("a player takes it", "被搶走"),
    "discarded": ("a rule discards it", "因規則被棄掉"),
    "holder_died": ("its holder dies", "持有者死亡"),
    "game_over": ("the game ends", "遊戲結束"),
}


def _check(setup: Setup) -> None:
    if setup.template.first[Card.NUKE] == setup.template.first[Card.NUKE + 1]:
        raise InputError("the study nuke needs a nuke in the deck, and these options leave none")


def ideal_share(p: float, seat: int, players: int) -> float:
    """The chance that a lone, undisturbed nuke explodes `seat` seats after the one who laid it."""
    return p * (1 - p) ** seat / (1 - (1 - p) ** players)


def _measure(runs: Runs, ladder: Ladder) -> Rows:
    odds, usual = nuke_odds.measure(runs), nuke_odds.play(runs)
    return (
        odds
        | {"fates": _fates(usual), "victims": _victims(usual), "toll": [_toll(usual)]}
        | {name: list(_sweep(runs, name)) for name in _SWEEPS}
        | ladder.climb(runs, "rate", nuke_odds.figures)
    )


def _report(say: Wording, ladder: Ladder, tables: Tables) -> Report:
    say.learn(_FATES, "fate")
    nuke_odds.learn_names(say)
    sweeps = {name: tables[name] for name in _SWEEPS}
    answer = [
        *nuke_odds.answer(say, ladder, tables),
        _what_it_does(say, tables["fates"], tables["toll"]),
        say.sentences(*(_whom_it_helps(say, name, sweep) for name, sweep in sweeps.items())),
    ]
    sections = [
        *nuke_odds.sections(say, tables),
        _fates_section(say, tables["fates"], tables["toll"]),
        _victims_section(say, tables["victims"]),
        _sweeps_section(say, sweeps),
    ]
    title = say("Does the nuke explode 1 time in 8?", "核彈真的每8次爆炸1次嗎？")
    return Report(title, answer, sections)


def _fates(sample: Sample) -> list[Plain]:
    return [
        {"fate": fate, "nukes": int(sample[f"nukes_{fate}"].sum())}
        | columns("share", share(sample[f"nukes_{fate}"], sample["nukes_laid"]))
        | noted(sample.games_with("nukes_laid"))
        for fate in Fate.ids()
    ]


def _victims(sample: Sample) -> list[Plain]:
    players = sample.result.options["num_players"]
    return [
        {"seats_after_the_layer": seat}
        | columns("share", share(sample[f"explosions_at_{seat}"], sample["nukes_exploded"]))
        | {"ideal": ideal_share(nuke_odds.CLAIM, seat, players)}
        | noted(sample.games_with("nukes_exploded"))
        for seat in range(players)
    ]


def _toll(sample: Sample) -> Plain:
    return (
        columns("nukes_per_game", sample.mean("nukes_laid"))
        | columns("games_with_explosion_rate", rate(sample["nuke_explosions"] > 0))
        | columns("kill_rate", share(sample["nuke_kills"], sample["nuke_explosions"]))
        | columns("deaths_share", share(sample["nuke_kills"], sample["deaths"]))
        | noted(sample.games_with("nuke_explosions"))
    )


def _sweep(runs: Runs, name: str) -> Iterator[Plain]:
    for value, options in _SWEEPS[name].items():
        sample = runs.fewer(3).play(f"{name}={value}", options)
        keys = {name: value, "nukes_per_game": sample.result.totals["nukes_laid"] / sample.games}
        yield from (keys | outcome_row(sample, id, nuke_odds.play(runs)) for id in Outcome.ids())


def _what_it_does(say: Wording, fates: pl.DataFrame, toll: pl.DataFrame) -> str:
    return say(
        "Of the nukes that are laid in the basic game, {exploded} explode. Of the explosions, "
        "{kills} kill.",
        "基本規則中放置的核彈，有{exploded}會爆炸；爆炸之中有{kills}會致死。",
        exploded=sentences.quoted(say, only(fates, fate="exploded"), "share"),
        kills=sentences.quoted(say, toll.row(0, named=True), "kill_rate"),
    )


def _whom_it_helps(say: Wording, name: str, sweep: pl.DataFrame) -> str:
    def tell(row: Plain) -> str:
        words = "with {value}, {rate} changes by {effect}", "為{value}時，{rate}變化{effect}"
        rate, effect = say.name("claim", row["outcome"]), say.figure(row, "difference")
        return say(*words, value=row[name], rate=rate, effect=effect)

    rows = sweep.drop_nulls("difference").to_dicts()
    words = (
        "Does it change who wins if {least} to {most} spade ranks set the nuke off?",
        "讓{least}到{most}個黑桃數字引爆核彈，會改變勝負嗎？",
    )
    if name == "damage":
        words = (
            "Does it change who wins if the nuke costs {least} to {most} life?",
            "讓核彈造成{least}到{most}格傷害，會改變勝負嗎？",
        )
    return say.sentences(
        say(*words, least=min(_SWEEPS[name]), most=max(_SWEEPS[name])),
        sentences.effects(say, rows, "difference", name, tell) + say(".", "。"),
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
    chart = Chart("fates", title, fates, "share", label, "fate")
    tables = [
        Table("fates", title, fates),
        Table("toll", say("Explosions and deaths", "爆炸與死亡"), toll),
    ]
    return Section(say("What becomes of a nuke", "核彈的去向"), [text], [chart], tables)


def _victims_section(say: Wording, victims: pl.DataFrame) -> Section:
    layer = only(victims, seats_after_the_layer=0)
    text = say(
        "The player who lays a nuke checks it first. If it went round undisturbed and exploded 1 "
        "time in 8, he would get {ideal:.0%} of the explosions. In play he gets {share}. "
        "There a nuke may be removed before it gets far, and it skips the dead and whoever holds "
        "another nuke.",
        "放置核彈的人最先檢定。若核彈不受干擾地傳下去，且每8次爆炸1次，他會承受{ideal:.0%}的爆炸。"
        "實戰中是{share}，因為核彈可能沒傳多遠就被移除，也會跳過死者與已有核彈的人。",
        ideal=layer["ideal"],
        share=sentences.quoted(say, layer, "share"),
    )
    title = say("Explosions by seat", "各座位的爆炸")
    label = say("share of explosions", "佔爆炸的比率")
    by = "seats_after_the_layer"
    chart = Chart("victims", title, victims, "share", label, by, beside="ideal")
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
        )
        for name, sweep in sweeps.items()
    ]
    tables = [Table(name, titles[name], sweep) for name, sweep in sweeps.items()]
    return Section(
        say("What the odds and the damage do", "機率與傷害的影響"), [text], charts, tables
    )


STUDY = Builtin(
    _measure,
    _report,
    main_tables=tuple(_SWEEPS),
    sizes=Sizes(30_000, search=300),
    quick_sizes=Sizes(4000, search=30),
    margin=0.02,
    variations=[
        *nuke_odds.DECKS.values(),
        {"shuffle_faces": False} | dict.fromkeys(PARTS_OF_FULL),
        *(sweep[0] for sweep in _SWEEPS.values()),
    ],
    check=_check,
)
