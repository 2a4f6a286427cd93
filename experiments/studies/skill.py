"""Does a study's conclusion hold for stronger players, and what is skill worth to each side?"""

import functools
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import polars as pl

from tablesim.experiments.reports.content import (
    ESTABLISHED,
    Chart,
    Report,
    Section,
    Table,
    columns,
)
from tablesim.experiments.reports.wording import TOO_FEW, UNDECIDED, Wording
from tablesim.experiments.stats.estimates import LEVEL, Difference, detectable, holm
from tablesim.experiments.stats.intervals import Interval
from tablesim.experiments.studies.ladder import SIDES, Ladder, Rung, climbed, play_sides, with_base
from tablesim.experiments.studies.variants import SCRIPT, Lab, frame_of

_VERDICTS = {"positive": ("above zero", "大於零"), "negative": ("below zero", "小於零")}


class Claim(NamedTuple):
    name: str
    interval: Interval
    verdict: str


Claims = Callable[[Lab, str, int], list[Claim]]
"""(lab, agents, games): a study's headline, when those agents play."""


class Headline(NamedTuple):
    """What a study plays up the ladder."""

    margin: float
    """Within which the top rungs must agree."""
    outcomes: Sequence[str] = ()
    """Their rates with the study's options; without any, its claims."""

    def games_of_claims(self, rung: Rung) -> int:
        return rung.games if self.outcomes else rung.headline_games


def signed_claims(differences: Mapping[str, Difference]) -> list[Claim]:
    adjusted = holm([each.p for each in differences.values()])
    return [
        Claim(name, interval, _verdict(interval, p))
        for (name, (interval, _)), p in zip(differences.items(), adjusted, strict=True)
    ]


def _verdict(interval: Interval, p: float | None) -> str:
    if p is None or p >= LEVEL:
        return TOO_FEW if p is None else UNDECIDED
    return "positive" if interval.estimate > 0 else "negative"


def with_skill(
    report: Report,
    labs: Sequence[Lab],
    claims: Claims,
    headline: Headline,
    stronger: Mapping[str, Sequence[Rung]],
    is_ordered: bool,
) -> Report:
    """`stronger` has each game's rungs above the script."""
    say, full = labs[0].say, {}
    say.learn(_VERDICTS, "verdict")
    for lab in labs:
        full[lab.game.id] = [rung for rung in with_base(lab, stronger[lab.game.id]) if rung.in_full]
    verdicts = frame_of(
        {"claim": claim.name, "agents": rung.agents, "games": headline.games_of_claims(rung)}
        | columns("estimate", claim.interval)
        | {"detectable": detectable(claim.interval), "verdict": claim.verdict}
        for lab in labs
        for rung in full[lab.game.id]
        for claim in claims(lab, rung.agents, headline.games_of_claims(rung))
    )
    sides = _sides_section(labs[0], full[labs[0].game.id])
    ladders = [
        Ladder(lab, stronger[lab.game.id], is_ordered, f"{lab.game.id}/" * (lab is not labs[0]))
        for lab in labs
    ]
    figures = functools.partial(_figures, claims, headline.outcomes)
    lines, sections = climbed(ladders, figures, headline.margin)
    others = (
        agents for agents in verdicts["agents"].unique(maintain_order=True) if agents != SCRIPT
    )
    lines += [what_changes(say, verdicts, agents) for agents in others]
    sections += [_verdict_section(say, verdicts), sides]
    return Report(report.title, [*report.answer, *lines], [*report.sections, *sections])


def _figures(claims: Claims, outcomes: Sequence[str], lab: Lab, rung: Rung) -> dict[str, Interval]:
    if not outcomes:
        return {
            name: interval for name, interval, _ in claims(lab, rung.agents, rung.headline_games)
        }
    sample, say = lab.play(f"ladder/{rung.agents}", rung.agents, {}, rung.headline_games), lab.say
    for outcome in outcomes:
        name = say("the win rate of {who}", "{who}的勝率", who=say.name("outcome", outcome))
        say.learn({outcome: name}, "claim")
    return {outcome: sample.rate(outcome) for outcome in outcomes}


def what_changes(say: Wording, verdicts: pl.DataFrame, agents: str) -> str:
    usual = dict(verdicts.filter(agents=SCRIPT).select("claim", "verdict").iter_rows())
    held, changed, settled, open_ = [], [], [], []
    sizes: dict[str, None] = {}  # of the open claims; they differ between the games
    for row in verdicts.filter(agents=agents).iter_rows(named=True):
        claim, verdict, before = say.named(row, "claim"), row["verdict"], usual[row["claim"]]
        now, notes = say.name("verdict", verdict), ("{claim} ({note})", "{claim}（{note}）")
        if verdict in (TOO_FEW, UNDECIDED):
            words = "{size} could be missed", "{size}以內可能測不出來"
            missed = say(*words, size=say.size(row["detectable"]))
            open_.append(say(*notes, claim=claim, note=now if verdict == TOO_FEW else missed))
            sizes[f"{row['games']:,}"] = None
        elif verdict == before:
            held.append(claim)
        elif before in (UNDECIDED, TOO_FEW):
            settled.append(say(*notes, claim=claim, note=now))
        else:
            note = say(
                "{now}, not {was}", "{now}，而非{was}", now=now, was=say.name("verdict", before)
            )
            changed.append(say(*notes, claim=claim, note=note))
    parts = say.clauses(
        say(*words, claims=say.joined(claims), games=say.joined([*sizes]))
        for words, claims in (
            (("the conclusion changes for {claims}", "結論改變的是{claims}"), changed),
            (("the conclusion holds for {claims}", "結論不變的是{claims}"), held),
            (("a conclusion is first reached for {claims}", "新確立的是{claims}"), settled),
            (("{games} games cannot decide {claims}", "{games}局無法判定{claims}"), open_),
        )
        if claims
    )
    words = (
        "With {agents} players in place of scripted ones, {parts}.",
        "改由{agents}玩家來玩時，{parts}。",
    )
    return say(*words, agents=say.name("agents", agents), parts=parts)


def _verdict_section(say: Wording, verdicts: pl.DataFrame) -> Section:
    text = say(
        "The study's main claims, with the same agent in every seat. The smallest effect that "
        "would show is one that this many games would find four times in five. A claim that is "
        "undecided needs more games; that is not the same as no effect.",
        "這是本研究的主要主張，每個座位都由同一個程式來玩。「可測出的最小影響」是指這樣的局數五次中有四次能測到的大小。"
        "無法判定表示需要更多局數，並不等於沒有影響。",
    )
    title = say("The main claims, by who plays", "主要主張，依玩家程式")
    is_decided = ~pl.col("verdict").is_in([UNDECIDED, TOO_FEW])
    drawn, label = verdicts.with_columns(is_decided.alias(ESTABLISHED)), say("estimate", "估計值")
    chart = Chart("skill", title, drawn, "estimate", label, "claim", "agents")
    table = Table("skill", title, verdicts)
    return Section(say("Stronger players", "更強的玩家"), [text], [chart], [table])


def _sides_section(lab: Lab, rungs: Sequence[Rung]) -> Section:
    say, outcome, rows = lab.say, SIDES[lab.game.id][0], []
    for own in rungs:
        for other in rungs:
            sample = play_sides(lab, own.agents, other.agents, min(own.games, other.games))
            rows.append(
                {"played_by": own.agents, "against": other.agents}
                | sample.outcome_row(outcome)
                | {"detectable": detectable(sample.rate(outcome))}
            )
    frame, side = frame_of(rows), say.name("outcome", outcome)
    title = say(
        "The win rate of {side}, by each side's skill", "{side}的勝率，依雙方實力", side=side
    )
    text = say(
        "Each row of the chart is the agent that plays {side}, and each colour the agent that "
        "plays against it.",
        "圖中每一列是替{side}出戰的程式，每種顏色是它的對手。",
        side=side,
    )
    chart = Chart("sides", title, frame, "rate", say("win rate", "勝率"), "played_by", "against")
    table = Table("sides", title, frame)
    return Section(say("Skill against skill", "實力對實力"), [text], [chart], [table])
