"""BANG!: how often each faction and role wins, for every table size and set of rules."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence

import numpy as np
import polars as pl

from bangsim.content.characters import ROLE_COUNTS, Outcome, Role
from simcore.game import Plain
from tablesim.experiments.bang.studies.names import PARTS_OF_FULL, RULESETS, VOCABULARY
from tablesim.experiments.reports import sentences
from tablesim.experiments.reports.content import Chart, Report, Section, Table, columns
from tablesim.experiments.reports.wording import Wording
from tablesim.experiments.stats.estimates import rate, share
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
    where,
)

_USUAL_SIZE = 7
_REVEALS = ("reveal_roles=team", "reveal_roles=all")
_OPTIONS: dict[str, Plain] = {
    **{ruleset: {"ruleset": ruleset} for ruleset in RULESETS},
    **{part: {part: True} for part in PARTS_OF_FULL},
    **{name: {"reveal_roles": name.partition("=")[2]} for name in _REVEALS},
}
_NAMES = {
    **{part: VOCABULARY.options[part] for part in PARTS_OF_FULL},
    "reveal_roles=team": ("teammates known to each other", "隊友互知身分"),
    "reveal_roles=all": ("all roles revealed", "身分全部公開"),
}


def _play(runs: Runs, rules: str = "basic", players: int = _USUAL_SIZE) -> Sample:
    runs = runs if rules == "basic" or players == _USUAL_SIZE else runs.fewer(4)
    return runs.play(f"{players}/{rules}", _OPTIONS[rules] | {"num_players": players})


def _measure(runs: Runs, ladder: Ladder) -> Rows:
    def each(
        all_rules: Sequence[str], rows: Callable[[Sample, int], Iterable[Plain]]
    ) -> list[Plain]:
        return [
            {"rules": rules, "players": players} | row
            for rules in all_rules
            for players in ROLE_COUNTS
            for row in rows(_play(runs, rules, players), players)
        ]

    def against_basic(sample: Sample, players: int) -> Iterator[Plain]:
        return (outcome_row(sample, id, _play(runs, "basic", players)) for id in Outcome.ids())

    every = (*RULESETS, *PARTS_OF_FULL)
    return {
        "factions": each(
            every, lambda sample, _: (outcome_row(sample, id) for id in Outcome.ids())
        ),
        "roles": each(every, lambda sample, _: _roles(sample)),
        "seats": each(RULESETS, lambda sample, _: _seats(sample)),
        "length": each(RULESETS, lambda sample, _: [_length(sample)]),
        "parts": each((*PARTS_OF_FULL, "full"), against_basic),
        "reveal": each(_REVEALS, against_basic),
        "leads": ladder.leads(runs, _play),
    } | ladder.climb(runs, "rate", lambda runs: rates(runs, _play(runs)))


def _report(say: Wording, ladder: Ladder, tables: Tables) -> Report:
    say.learn(_NAMES, "rules")
    basic, who = tables["factions"].filter(rules="basic"), say.name("agents", ladder.main.agents)
    lead = ladder_report.who_leads(say, ladder, tables)
    words = "In the basic game for seven, {lead}.", "七人基本規則下，{lead}。"
    is_open = any(row.get("note") for row in basic.to_dicts())
    of_seven, of_others = ("", "") if is_open else _who_wins(say, who, basic)
    check = ladder_report.holds_for(say, ladder, tables)
    parts, is_full = tables["parts"], pl.col("rules") == "full"
    answer = [
        say.sentences(say(*words, lead=lead), of_seven, check),
        say.sentences(
            of_others,
            _changes(say, parts.filter(is_full), say("the full game", "完整規則")),
            _changes(say, parts.filter(~is_full), say("each of its parts", "其各部分")),
        ),
        _changes(say, tables["reveal"], say("revealing roles", "公開身分")),
    ]
    sections = [
        _factions_section(say, ladder.main.agents, tables["factions"], tables["roles"]),
        _parts_section(say, tables["parts"]),
        _seats_section(say, tables["seats"]),
        _length_section(say, tables["length"]),
        _reveal_section(say, tables["reveal"]),
    ]
    return Report(say("Which faction wins?", "哪個陣營獲勝？"), answer, sections)


def _roles(sample: Sample) -> Iterator[Plain]:
    won = sample.seats("won")
    for role in Role.ids():
        if (holds := sample.seats(pl.col("role") == role)).any():
            interval = share((won & holds).sum(1), holds.sum(1))
            yield {"role": role, **columns("rate", interval), **noted(len(won), sample)}


def _seats(sample: Sample) -> Iterator[Plain]:
    won = sample.seats("won")
    games, players = np.arange(len(won)), won.shape[1]
    colony = sample.seats(pl.col("role") == "colony").argmax(axis=1)
    for role in Role.ids()[1:]:
        holds = sample.seats(pl.col("role") == role)
        for step in range(1, players) if holds.any() else ():
            seat = games, (colony + step) % players
            cell, keys = won[seat][holds[seat]], {"role": role, "seats_after_the_colony": step}
            yield keys | columns("rate", rate(cell)) | noted(len(cell), sample)


def _length(sample: Sample) -> Plain:
    died_in = sample.seats("died_in_round")
    unplayed = (died_in > 0) & (sample.seats("turns") == 0)
    early = (died_in > 0) & (died_in <= 2)
    return {
        **columns("turns", sample.mean("turns")),
        **columns("rounds", sample.mean("rounds")),
        **columns("death_before_a_turn_rate", rate(unplayed.sum(axis=1) > 0)),
        **columns("death_by_round_2_rate", rate(early.sum(axis=1) > 0)),
        **noted(sample.games, sample),
    }


def _who_wins(say: Wording, who: str, basic: pl.DataFrame) -> tuple[str, str]:
    wins = sentences.wins(say, where(basic, players=_USUAL_SIZE))
    sizes = [
        say("{rate} with {n}", "{n}人時{rate}", rate=say.rounded(row, "rate"), n=row["players"])
        for row in where(basic, outcome="colony_side")
        if row["players"] != _USUAL_SIZE
    ]
    words = (
        "At other tables of {who} players, the Colony's side wins {sizes} players.",
        "其他人數的{who}玩家對戰時，殖民地陣營的勝率是{sizes}。",
    )
    return (
        say(
            "Between seven {who} players, {wins}.",
            "七名{who}玩家之中，{wins}。",
            who=who,
            wins=wins,
        ),
        say(*words, who=who, sizes=say.joined(sizes)),
    )


def _changes(say: Wording, changes: pl.DataFrame, what: str) -> str:
    def tell(row: Plain) -> str:
        words = "with {rules}, {rate} changes by {effect}", "「{rules}」使{rate}變化{effect}"
        if row["rules"] == "full":
            words = "{rate} changes by {effect}", "{rate}變化{effect}"
        rate, effect = say.name("claim", row["outcome"]), say.figure(row, "difference")
        return say(*words, rules=say.named(row, "rules"), rate=rate, effect=effect)

    found = sentences.effects(say, where(changes, players=_USUAL_SIZE), "difference", "rules", tell)
    return say(
        "What {what} does at a table of seven: {found}.",
        "{what}的影響（七人）：{found}。",
        what=what,
        found=found,
    )


def _factions_section(
    say: Wording, agents: str, factions: pl.DataFrame, by_role: pl.DataFrame
) -> Section:
    text = say(
        "The Colony's side is the Colony and his Zeon players. A faction's rate is its share of "
        "games. A role's rate is the chance of one player who is dealt it. The two differ only "
        "with eight players, where at most one of two Cimas wins.",
        "殖民地陣營是殖民地與吉翁殘黨。陣營的勝率是它獲勝的對局比率；身分的勝率是拿到該身分的一名玩家獲勝的機率。"
        "兩者只在八人時不同，因為兩名西瑪艦隊最多只有一人獲勝。",
    )
    rulesets = factions.filter(pl.col("rules").is_in(RULESETS))
    name = "factions_" + re.sub(r"\W", "_", agents)[-40:]  # a spec may be a path
    title, label = say("Who wins", "誰獲勝"), say("share of games", "佔對局的比率")
    charts = [Chart(name, title, rulesets, "rate", label, "players", "outcome", "rules")]
    tables = [
        Table("factions", say("By faction", "依陣營"), factions),
        Table("roles", say("For one player of each role", "各身分的單一玩家"), by_role),
    ]
    return Section(say("Factions and roles", "陣營與身分"), [text], charts, tables)


def _changes_section(
    say: Wording, name: str, title: str, text: str, changes: pl.DataFrame
) -> Section:
    label = say("change from the basic game, in points", "與基本規則相比的變化（百分點）")
    chart = Chart(name, title, changes, "difference", label, "players", "outcome", "rules")
    return Section(title, [text], [chart], [Table(name, title, changes)])


def _parts_section(say: Wording, parts: pl.DataFrame) -> Section:
    text = say(
        "The full game adds advanced cards, guest characters and an event deck. Each part is added "
        "to the basic game by itself, and compared with it on the same seeds.",
        "完整規則多了進階牌、客串角色與事件牌。這裡把每一部分單獨加入基本規則，用相同的亂數種子比較。",
    )
    title = say("The parts of the full game", "完整規則的各部分")
    return _changes_section(say, "parts", title, text, parts)


def _reveal_section(say: Wording, reveals: pl.DataFrame) -> Section:
    text = say(
        "A faction that loses when roles are revealed is one that secrecy helps.",
        "公開身分後勝率下降的陣營，就是受益於隱藏身分的陣營。",
    )
    return _changes_section(say, "reveal", say("Revealed roles", "公開身分"), text, reveals)


def _seats_section(say: Wording, by_seat: pl.DataFrame) -> Section:
    text = say(
        "The Colony plays first. Seats are counted from him in the order of play.",
        "殖民地最先行動。座位從他開始，依行動順序計算。",
    )
    chart = Chart(
        "seats",
        say("A player's chance by seat: 7 players, basic game", "各座位的勝率：7人，基本規則"),
        by_seat.filter(rules="basic", players=_USUAL_SIZE),
        "rate",
        say("chance to win", "勝率"),
        "seats_after_the_colony",
        "role",
    )
    title = say("Seats", "座位")
    return Section(title, [text], [chart], [Table("seats", title, by_seat)])


def _length_section(say: Wording, length: pl.DataFrame) -> Section:
    usual = only(length, rules="basic", players=_USUAL_SIZE)
    text = say(
        "A basic game of 7 players lasts {turns} turns. In {unplayed} of games somebody "
        "dies before his first turn, and in {early} by the end of round 2.",
        "7名玩家玩基本規則，一局平均{turns}回合。{unplayed}的對局有人還沒行動就死亡，"
        "{early}的對局在第2輪結束前有人死亡。",
        turns=say.figure(usual, "turns"),
        unplayed=say.figure(usual, "death_before_a_turn_rate"),
        early=say.figure(usual, "death_by_round_2_rate"),
    )
    lasting, dying = (
        say("Game length", "遊戲長度"),
        say("A death by round 2", "第2輪結束前有人死亡"),
    )
    charts = [
        Chart(name, title, length, value, label, "players", "rules")
        for name, title, value, label in (
            ("length", lasting, "turns", say("turns", "回合數")),
            ("deaths", dying, "death_by_round_2_rate", say("share of games", "佔對局的比率")),
        )
    ]
    title = say("Length and early deaths", "遊戲長度與早期死亡")
    told = [] if usual.get("note") else [text]
    return Section(title, told, charts, [Table("length", title, length)])


STUDY = Builtin(
    _measure,
    _report,
    main_tables=("leads",),
    sizes=Sizes(8000, search=900),
    quick_sizes=Sizes(800, search=30),
    margin=0.05,
    variations=[each | {"num_players": n} for each in _OPTIONS.values() for n in ROLE_COUNTS],
)
