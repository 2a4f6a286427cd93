"""How often a designer's cards and abilities took effect. One that never did tells nothing."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import replace

import polars as pl

from simcore.game import Plain
from simcore.setup import Setup
from tablesim.experiments.reports.content import Report, Section, Table, columns
from tablesim.experiments.reports.wording import Wording
from tablesim.experiments.stats.estimates import rate
from tablesim.experiments.studies.runs import Sample
from tablesim.experiments.studies.tables import noted
from tablesim.games import game_named, own_part

TOOK_EFFECT = "took_effect"


def rows(samples: Iterable[Sample]) -> list[Plain]:
    return [
        _row(sample, column)
        for sample in samples
        for column in sample.result.totals
        if column.startswith(f"{TOOK_EFFECT}:")
    ]


def _row(sample: Sample, column: str) -> Plain:
    label, times = column.partition(":")[2], sample[pl.col(column).fill_null(0)]
    games_for = own_part(game_named(sample.result.game), "experiments.studies:GAMES_FOR_CONTENT")
    if (counted := games_for(sample, label)).any():
        times = times[counted]
    return (
        {"variant": sample.variant, "content": label, "games": len(times)}
        | {"times_per_game": float(times.mean())}
        | columns("share", rate(times > 0))
        | noted(len(times))
    )


def _totals(table: pl.DataFrame) -> pl.DataFrame:
    return table.group_by("content", maintain_order=True).agg(pl.sum("times_per_game", "games"))


def with_new_content(
    report: Report,
    say: Wording,
    table: pl.DataFrame,
    setups: Sequence[Setup],
    designs: Iterable[str],
) -> Report:
    """`designs` are named variants, in each of which a label may be another ability."""
    if table.is_empty():
        return report
    labels = set(table["content"])
    topics = {topic for setup in setups for topic in setup.display.glossary if topic.id in labels}
    say.learn({topic.id: topic.name for topic in topics}, "content")
    totals = _totals(table)
    words = (
        "{name} never took effect in {games:,} games, so these results say nothing about it.",
        "「{name}」在{games:,}局中從未發揮作用，所以這些結果與它無關。",
    )
    idle = [
        say(*words, name=say.named(row, "content"), games=row["games"])
        for row in totals.filter(times_per_game=0).to_dicts()
    ]
    used = totals.filter(pl.col("times_per_game") > 0)["content"].to_list()
    for design in designs:
        own = table.filter(
            pl.col("variant").str.ends_with(f"/{design}"), pl.col("content").is_in(used)
        )
        idle += [
            say(
                "With “{design}”, {idle}",
                "「{design}」中，{idle}",
                design=design,
                idle=say(*words, name=say.named(row, "content"), games=row["games"]),
            )
            for row in _totals(own).filter(times_per_game=0).to_dicts()
        ]
    meanings = Counter(topic.id for topic in topics)  # variants may differ in what a label means
    text = sorted(topic.explained(say.language) for topic in topics if meanings[topic.id] == 1)
    title = say("How often new content took effect", "自訂內容發揮作用的頻率")
    method = say(
        "A character's ability is counted in the games in which he was dealt.",
        "角色的能力只計算發到該角色的對局。",
    )
    listed = Table(TOOK_EFFECT, title, table, headed_as={"share": "at_least_once"})
    section = Section(title, [*text, method], tables=[listed])
    answer = [say.sentences(*idle, report.answer[0]), *report.answer[1:]]
    return replace(report, answer=answer, sections=[*report.sections, section])
