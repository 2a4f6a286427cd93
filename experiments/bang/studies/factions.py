"""BANG!: how often each faction and role wins, for every table size and set of rules."""

import re
from collections.abc import Iterator

import numpy as np
import polars as pl

from bangsim.content.characters import ROLE_COUNTS, Outcome, Role
from simcore.game import Plain
from simcore.setup import Setup
from tablesim.experiments.reports.content import Chart, Report, Section, Table, columns, percent
from tablesim.experiments.reports.wording import Wording
from tablesim.experiments.stats.estimates import paired_difference, rate, share
from tablesim.experiments.studies.names import OPTIONS, PARTS_OF_FULL, RULESETS, table_text
from tablesim.experiments.studies.skill import Claim, Headline, signed_claims
from tablesim.experiments.studies.variants import (
    Lab,
    Sample,
    could_be_missed,
    established,
    frame_of,
    noted,
    only,
    ranked,
)

GAME_IDS = ("bang",)
GAMES, STRONGER_GAMES = 16_000, 400
HEADLINE = Headline(margin=0.05, outcomes=Outcome.ids())
_USUAL_SIZE = 7
_REVEALS = ("reveal_roles=team", "reveal_roles=all")
_OPTIONS: dict[str, Plain] = {
    **{ruleset: {"ruleset": ruleset} for ruleset in RULESETS},
    **{part: {part: True} for part in PARTS_OF_FULL},
    **{name: {"reveal_roles": name.partition("=")[2]} for name in _REVEALS},
}
VARIATIONS = [each | {"num_players": size} for each in _OPTIONS.values() for size in ROLE_COUNTS]
_NAMES = {
    **{part: OPTIONS[part] for part in PARTS_OF_FULL},
    "reveal_roles=team": ("teammates know each other", "隊友互知身分"),
    "reveal_roles=all": ("no role is secret", "身分全部公開"),
}


def check(setup: Setup) -> None:
    """Any options will do that fit every table."""


def _play(lab: Lab, agents: str, rules: str, players: int, games: int | None = None) -> Sample:
    options = _OPTIONS[rules] | {"num_players": players}
    return lab.play(f"{agents}/{players}/{rules}", agents, options, games)


def _tables(
    lab: Lab, all_rules: tuple[str, ...], all_agents: tuple[str, ...] = ()
) -> Iterator[tuple[Plain, Sample]]:
    for agents in all_agents or lab.lineups:
        for rules in all_rules:
            for players in ROLE_COUNTS:
                keys = {"agents": agents, "rules": rules, "players": players}
                yield keys, _play(lab, agents, rules, players)


def _against_basic(
    lab: Lab, all_rules: tuple[str, ...], all_agents: tuple[str, ...]
) -> pl.DataFrame:
    return frame_of(
        keys | sample.outcome_row(outcome, _play(lab, keys["agents"], "basic", keys["players"]))
        for keys, sample in _tables(lab, all_rules, all_agents)
        for outcome in Outcome.ids()
    )


def claims(lab: Lab, agents: str, games: int) -> list[Claim]:
    say, leads = lab.say, {}
    for rules in RULESETS:
        claim = f"the Federation's lead over the Colony's side, {rules}"
        words = (
            "the Federation's lead over the Colony's side in the {rules}",
            "{rules}下連邦軍對殖民地陣營的領先幅度",
        )
        say.learn({claim: say(*words, rules=say.name("rules", rules))}, "claim")
        sample = _play(lab, agents, rules, _USUAL_SIZE, games)
        leads[claim] = paired_difference(sample.won("federation"), sample.won("colony_side"))
    return signed_claims(leads)


def report(lab: Lab) -> Report:
    say = lab.say
    say.learn(_NAMES, "rules")
    factions = frame_of(
        keys | sample.outcome_row(outcome)
        for keys, sample in _tables(lab, (*RULESETS, *PARTS_OF_FULL))
        for outcome in Outcome.ids()
    )
    by_role = frame_of(
        keys | row
        for keys, sample in _tables(lab, (*RULESETS, *PARTS_OF_FULL))
        for row in _roles(sample)
    )
    by_seat = frame_of(
        keys | row for keys, sample in _tables(lab, RULESETS) for row in _seats(sample)
    )
    length = frame_of(keys | _length(sample) for keys, sample in _tables(lab, RULESETS))
    parts = _against_basic(lab, (*PARTS_OF_FULL, "full"), lab.lineups)
    reveals = _against_basic(lab, _REVEALS, (lab.main,))
    answer = [
        _plain_answer(lab, factions.filter(agents=lab.main, rules="basic")),
        *(_who_wins(lab, factions, agents) for agents in lab.lineups),
        _largest_change(
            lab, parts, say("Adding the full game or a part of it", "加入完整規則或其中一部分")
        ),
        _largest_change(lab, reveals, say("Revealing roles", "公開身分")),
    ]
    sections = [
        _factions_section(lab, factions, by_role),
        _parts_section(lab, parts),
        _seats_section(say, by_seat),
        _length_section(lab, length),
        _reveal_section(lab, reveals),
    ]
    return Report(say("Which faction wins?", "哪個陣營獲勝？"), answer, sections)


def _roles(sample: Sample) -> Iterator[Plain]:
    won = sample.seats("won")
    for role in Role.ids():
        if (holds := sample.seats(pl.col("role") == role)).any():
            interval = share((won & holds).sum(1), holds.sum(1))
            yield {"role": role, **columns("rate", interval), **noted(len(won))}


def _seats(sample: Sample) -> Iterator[Plain]:
    won = sample.seats("won")
    games, players = np.arange(len(won)), won.shape[1]
    colony = sample.seats(pl.col("role") == "colony").argmax(axis=1)
    for role in Role.ids()[1:]:
        holds = sample.seats(pl.col("role") == role)
        for step in range(1, players) if holds.any() else ():
            seat = games, (colony + step) % players
            cell, keys = won[seat][holds[seat]], {"role": role, "seats_after_the_colony": step}
            yield keys | columns("rate", rate(cell)) | noted(len(cell))


def _length(sample: Sample) -> Plain:
    died_in = sample.seats("died_in_round")
    unplayed = (died_in > 0) & (sample.seats("turns") == 0)
    early = (died_in > 0) & (died_in <= 2)
    return {
        **columns("turns", sample.mean("turns")),
        **columns("rounds", sample.mean("rounds")),
        **columns("death_before_a_turn_rate", rate(unplayed.sum(axis=1) > 0)),
        **columns("death_by_round_2_rate", rate(early.sum(axis=1) > 0)),
    }


def _wins(lab: Lab, agents: str, rates: dict[str, str]) -> str:
    say = lab.say
    parts = [
        say("{who} wins {rate}", "{who}贏得{rate}", who=say.name("outcome", id), rate=rate)
        for id, rate in rates.items()
    ]
    table = table_text(say, lab.setup, agents, "basic")
    words = "{table}, {parts} of games.", "{table}，{parts}的對局。"
    return say(*words, table=table, parts=say.joined(parts))


def _plain_answer(lab: Lab, usual: pl.DataFrame) -> str:
    rows = ranked(usual.filter(players=_USUAL_SIZE), "rate")
    most, *_, least = ranked(usual.filter(outcome="colony_side"), "rate")
    sizes = lab.say(
        "Over the table sizes, the Colony's side wins from {least} of games, with {few} players, "
        "to {most}, with {many}.",
        "依人數不同，殖民地陣營的勝率從{few}人時的{least}到{many}人時的{most}不等。",
        least=percent(least["rate"], 0),
        few=least["players"],
        most=percent(most["rate"], 0),
        many=most["players"],
    )
    rates = {row["outcome"]: percent(row["rate"], 0) for row in rows}
    return lab.say.sentences(_wins(lab, lab.main, rates), sizes)


def _who_wins(lab: Lab, factions: pl.DataFrame, agents: str) -> str:
    rows = ranked(factions.filter(agents=agents, rules="basic", players=_USUAL_SIZE), "rate")
    return _wins(lab, agents, {row["outcome"]: lab.say.figure(row, "rate") for row in rows})


def _largest_change(lab: Lab, changes: pl.DataFrame, what: str) -> str:
    say = lab.say
    usual = changes.filter(agents=lab.main, players=_USUAL_SIZE)
    if not (rows := established(usual)):
        return say(
            "{what} changes the win rates of 7 {main} players only within chance, though up to "
            "{size} could be missed.",
            "{what}，對7名{main}玩家勝率的影響都在誤差內，但{size}以內的影響可能測不出來。",
            what=what,
            main=lab.who,
            size=say.size(could_be_missed(usual)),
        )
    return say(
        "{what} changes the win rates of 7 {main} players. The largest change is {effect} for "
        "{who}, with “{rules}”.",
        "{what}，會改變7名{main}玩家的勝率。最大的變化是{who}的{effect}，出現在「{rules}」。",
        what=what,
        main=lab.who,
        effect=say.effect(rows[0], "difference"),
        who=say.named(rows[0], "outcome"),
        rules=say.named(rows[0], "rules"),
    )


def _factions_section(lab: Lab, factions: pl.DataFrame, by_role: pl.DataFrame) -> Section:
    say = lab.say
    text = say(
        "The Colony's side is the Colony and his Zeon players. A faction's rate is its share of "
        "games. A role's rate is the chance of one player who is dealt it. The two differ only "
        "with eight players, where at most one of two Cimas wins.",
        "殖民地陣營是殖民地與吉翁殘黨。陣營的勝率是它獲勝的對局比率；身分的勝率是拿到該身分的一名玩家獲勝的機率。"
        "兩者只在八人時不同，因為兩名西瑪艦隊最多只有一人獲勝。",
    )
    rulesets = factions.filter(pl.col("rules").is_in(RULESETS))
    words = "Who wins, among {agents} players", "{agents}玩家之中誰獲勝"
    charts = [
        Chart(
            "factions_" + re.sub(r"\W", "_", agents)[-40:],  # a spec may be a path
            say(*words, agents=say.name("agents", agents)),
            rulesets.filter(agents=agents),
            "rate",
            say("share of games", "佔對局的比率"),
            "players",
            "outcome",
            "rules",
        )
        for agents in lab.lineups
    ]
    tables = [
        Table("factions", say("By faction", "依陣營"), factions),
        Table("roles", say("For one player of each role", "各身分的單一玩家"), by_role),
    ]
    return Section(say("Factions and roles", "陣營與身分"), [text], charts, tables)


def _changes_section(lab: Lab, name: str, title: str, text: str, changes: pl.DataFrame) -> Section:
    say = lab.say
    label = say("change from the basic game, in points", "與基本規則相比的變化（百分點）")
    caption = say("{title}: {who} players", "{title}：{who}玩家", title=title, who=lab.who)
    drawn = changes.filter(agents=lab.main)
    chart = Chart(name, caption, drawn, "difference", label, "players", "outcome", "rules")
    return Section(title, [text], [chart], [Table(name, title, changes)])


def _parts_section(lab: Lab, parts: pl.DataFrame) -> Section:
    say = lab.say
    text = say(
        "The full game adds advanced cards, guest characters and an event deck. Each part is added "
        "to the basic game by itself, and compared with it on the same seeds.",
        "完整規則多了進階牌、客串角色與事件牌。這裡把每一部分單獨加入基本規則，用相同的亂數種子比較。",
    )
    title = say("The parts of the full game", "完整規則的各部分")
    return _changes_section(lab, "parts", title, text, parts)


def _reveal_section(lab: Lab, reveals: pl.DataFrame) -> Section:
    say = lab.say
    text = say(
        "A faction that loses when roles are revealed is one that secrecy helps. Random players "
        "ignore roles, so only {who} ones play.",
        "公開身分後勝率下降的陣營，就是受益於隱藏身分的陣營。隨機玩家不理會身分，所以只由{who}玩家來玩。",
        who=lab.who,
    )
    return _changes_section(lab, "reveal", say("Revealed roles", "公開身分"), text, reveals)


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
        "agents",
    )
    title = say("Seats", "座位")
    return Section(title, [text], [chart], [Table("seats", title, by_seat)])


def _length_section(lab: Lab, length: pl.DataFrame) -> Section:
    say = lab.say
    usual = only(length, agents=lab.main, rules="basic", players=_USUAL_SIZE)
    text = say(
        "A basic game of 7 {main} players lasts {turns} turns. In {unplayed} of games somebody "
        "dies before his first turn, and in {early} by the end of round 2.",
        "7名{main}玩家玩基本規則，一局平均{turns}回合。{unplayed}的對局有人還沒行動就死亡，"
        "{early}的對局在第2輪結束前有人死亡。",
        main=lab.who,
        turns=say.figure(usual, "turns"),
        unplayed=say.figure(usual, "death_before_a_turn_rate"),
        early=say.figure(usual, "death_by_round_2_rate"),
    )
    lasting, dying = (
        say("Game length", "遊戲長度"),
        say("A death by round 2", "第2輪結束前有人死亡"),
    )
    charts = [
        Chart(name, title, length, value, label, "players", "agents", "rules")
        for name, title, value, label in (
            ("length", lasting, "turns", say("turns", "回合數")),
            ("deaths", dying, "death_by_round_2_rate", say("share of games", "佔對局的比率")),
        )
    ]
    title = say("Length and early deaths", "遊戲長度與早期死亡")
    return Section(title, [text], charts, [Table("length", title, length)])
