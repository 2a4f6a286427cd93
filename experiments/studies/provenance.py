"""What every report says of itself: who played, how often, and how far to trust it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import polars as pl

from tablesim.experiments.reports.content import Report, Section, Table
from tablesim.experiments.reports.wording import Wording
from tablesim.experiments.stats.estimates import FEWEST_GAMES
from tablesim.experiments.studies.names import agents_text
from tablesim.experiments.studies.runs import Sample
from tablesim.experiments.studies.tables import frame_of

_OF_A_RUN = ("env", "agents", "seed", "games", "truncated", "digest")


def runs_table(samples: Iterable[Sample]) -> pl.DataFrame:
    return frame_of(
        {"variant": sample.variant} | {key: getattr(sample.result, key) for key in _OF_A_RUN}
        for sample in samples
    )


def with_provenance(
    report: Report, say: Wording, runs: pl.DataFrame, settings: str, changed: Sequence[str]
) -> Report:
    """`settings` are those of every variant, and `changed` the agents that were allowed to."""
    plain, *details = report.answer
    words = "The options in force are: {settings}.", "使用的選項是{settings}。"
    about = say.sentences(
        say(
            "The programs: {agents}.",
            "使用的程式：{agents}。",
            agents=agents_text(say, runs["agents"]),
        ),
        say(*words, settings=settings) if settings else "",
        say(
            "A point is a percentage point, and a range in brackets is a 95% interval.",
            "括號內的範圍是95%信賴區間。",
        ),
    )
    words = (
        "{name} has changed since it played some of these games.",
        "{name}在玩過部分對局之後有了變動。",
    )
    if report.counts_games:
        answer = [plain, *details, say.sentences(_how_many(say, runs), about)]
    else:
        answer = [say.sentences(plain, _how_many(say, runs)), *details, about]
    answer += [say(*words, name=name) for name in changed]
    return replace(report, answer=answer, sections=[*report.sections, _section(say, runs)])


def rough_notice(say: Wording) -> str:
    return say(
        "This is a rough run of few games. For firm figures, run it without --quick, into another "
        "folder.",
        "這只是局數很少的粗略結果。要得到可靠的數字，請拿掉 --quick，並輸出到另一個資料夾。",
    )


def _how_many(say: Wording, runs: pl.DataFrame) -> str:
    games, truncated = runs["games"].sum(), runs["truncated"].sum()
    words = (
        "Programs played all {games:,} games of this study, and people may fare otherwise.",
        "這{games:,}局都是程式玩的，真人的結果可能不同。",
    )
    cut = (
        "{games:,} of them were cut off unfinished, and no verdict rests on those.",
        "其中{games:,}局沒有玩完就被中止，任何結論都不以它們為依據。",
    )
    return say.sentences(say(*words, games=games), say(*cut, games=truncated) if truncated else "")


def _section(say: Wording, runs: pl.DataFrame) -> Section:
    text = [
        say(
            "Among many comparisons, a few miss zero by luck. So an effect counts only if it is "
            "beyond chance for the report as a whole: where nothing differs, at most 1 report in "
            "20 claims anything. A chart draws such an effect filled. A hollow one may be real "
            "too, and more games would tell. A figure from fewer than {fewest} games is not shown.",
            "比較的項目一多，總有幾個會碰巧偏離零，所以一項影響要就整份報告而言超出誤差才算數："
            "若實際上毫無差異，20份報告中最多只有1份會誤報。這樣的影響在圖中畫成實心。"
            "空心的也可能是真的，要更多局數才知道。少於{fewest}局的數字不會顯示。",
            fewest=FEWEST_GAMES,
        ),
        say(
            "Brackets, bars and the small figures in tables are 95% intervals, each for its own "
            "figure. Changes of the rules are measured game by game, on the same deals.",
            "括號、圖中的線段與表中的小字都是各數字本身的95%信賴區間。規則改動的影響是在相同的發牌下逐局測量的。",
        ),
        say(
            "The table below names the runs in runs/. To watch a game of one: "
            "tablesim replay FOLDER --variant NAME --game N",
            "下表列出 runs/ 中各組對局的名稱。要觀看其中一局："
            "tablesim replay FOLDER --variant NAME --game N",
        ),
    ]
    table = Table("runs", say("Every run that was played", "所有玩過的對局組"), runs)
    return Section(say("Method", "方法"), text, tables=[table])
