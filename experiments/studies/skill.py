"""Does a study's conclusion hold for stronger players, and what is skill worth to each side?"""

from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

import polars as pl

from tablesim.experiments.reports.content import Chart, Report, Section, Table, columns, joined
from tablesim.experiments.stats.estimates import LEVEL, Difference, detectable, holm
from tablesim.experiments.stats.intervals import Interval
from tablesim.experiments.studies.lab import PLAYERS, TOO_FEW, Lab, frame_of

UNDECIDED = "undecided"
# The outcome whose rate is shown, and the roles that want it.
_SIDES = {"bang": ("colony_side", ("colony", "zeon")), "drako": ("dragon", ("dragon",))}


class Claim(NamedTuple):
    name: str
    interval: Interval
    verdict: str


Claims = Callable[[Lab, str, int], list[Claim]]
"""(lab, agents, games): a study's headline, when those agents play."""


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
    report: Report, lab: Lab, claims: Claims, stronger: Sequence[str], games: int
) -> Report:
    ladder = dict.fromkeys(reversed(PLAYERS), lab.games)
    ladder |= {agents: games for agents in stronger if agents not in ladder}
    verdicts = frame_of(
        {"claim": claim.name, "agents": agents, "games": size}
        | columns("estimate", claim.interval)
        | {"detectable": detectable(claim.interval), "verdict": claim.verdict}
        for agents, size in ladder.items()
        for claim in claims(lab, agents, size)
    )
    answer = [what_changes(verdicts, agents) for agents in ladder if agents != PLAYERS[0]]
    sections = [_verdict_section(verdicts), _sides_section(lab, ladder)]
    return Report(report.title, [*report.answer, *answer], [*report.sections, *sections])


def what_changes(verdicts: pl.DataFrame, agents: str) -> str:
    usual = dict(verdicts.filter(agents=PLAYERS[0]).select("claim", "verdict").iter_rows())
    held, changed, settled, open_ = [], [], [], []
    for row in verdicts.filter(agents=agents).iter_rows(named=True):
        claim, verdict = row["claim"], row["verdict"]
        if verdict == TOO_FEW:
            open_.append(f"{claim} ({TOO_FEW})")
        elif verdict == UNDECIDED:
            open_.append(f"{claim} (detectable: {100 * row['detectable']:.1f} points)")
        elif verdict == usual[claim]:
            held.append(claim)
        elif usual[claim] in (UNDECIDED, TOO_FEW):
            settled.append(f"{claim} ({verdict})")
        else:
            changed.append(f"{claim} ({verdict}, not {usual[claim]})")
    parts = [
        f"{words} {joined(claims)}"
        for words, claims in (
            ("the conclusion changes for", changed),
            ("the conclusion holds for", held),
            (f"unlike the {PLAYERS[0]} games, these decide", settled),
            (f"{row['games']:,} games cannot decide", open_),
        )
        if claims
    ]
    return f"With {agents} players in place of {PLAYERS[0]} ones, {'; '.join(parts)}."


def _verdict_section(verdicts: pl.DataFrame) -> Section:
    text = (
        "The study's main claims, with the same agent in every seat. 'Detectable' is the smallest "
        "true effect that this many games would find four times in five, tested alone at the 5% "
        "level. 'Undecided' asks for more games; it is not no effect. Differences have Holm's "
        "correction, so one may be undecided although its own interval is clear of zero."
    )
    title = "The main claims, by who plays"
    chart = Chart("skill", title, verdicts, "estimate", "estimate", "claim", "agents")
    return Section("Stronger players", [text], [chart], [Table("skill", title, verdicts)])


def _sides_section(lab: Lab, ladder: Mapping[str, int]) -> Section:
    outcome, roles = _SIDES[lab.game.id]
    rows = []
    for own, own_games in ladder.items():
        for other, other_games in ladder.items():
            agents = own if own == other else {"default": other, **dict.fromkeys(roles, own)}
            sample = lab.play(
                f"sides/{own}-against-{other}", agents, {}, min(own_games, other_games)
            )
            rows.append(
                {"played_by": own, "against": other}
                | sample.outcome_row(outcome)
                | {"detectable": detectable(sample.rate(outcome))}
            )
    frame, title = frame_of(rows), f"Win rate of {outcome}, by each side's skill"
    text = (
        f"Each row of the chart is the agent that plays {joined(roles)}, and each colour the agent "
        "that plays against it, with the default options."
    )
    chart = Chart("sides", title, frame, "rate", "win rate", "played_by", "against")
    return Section("Skill against skill", [text], [chart], [Table("sides", title, frame)])
