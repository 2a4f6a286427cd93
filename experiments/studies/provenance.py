"""What every report says of itself: who played, how often, and how far to trust it."""

import polars as pl

from simcore.game import Plain
from tablesim.experiments.reports.content import Report, Section, Table
from tablesim.experiments.reports.wording import Wording
from tablesim.experiments.stats.estimates import FEWEST_GAMES
from tablesim.experiments.studies.names import agents_text, settings_text
from tablesim.experiments.studies.variants import Lab, frame_of

_OF_A_RUN = ("env", "agents", "seed", "games", "truncated", "digest")


def with_method(report: Report, lab: Lab, options: Plain, is_quick: bool) -> Report:
    """`options` are those of every variant."""
    say = lab.say
    runs = frame_of(
        {"variant": sample.variant} | {key: getattr(sample.result, key) for key in _OF_A_RUN}
        for sample in lab.samples
    )
    plain, *details = report.answer
    answer = [plain, _who_played(say, runs, options), *details]
    if truncated := runs["truncated"].sum():
        words = (
            "Truncated games, which nobody wins and the tables show apart: {games:,}.",
            "有{games:,}局被中止，沒有人獲勝，表中另外列出。",
        )
        answer.append(say(*words, games=truncated))
    words = (
        "{name} has changed since it played some of these games.",
        "{name}在玩過部分對局之後有了變動。",
    )
    answer += [say(*words, name=name) for name in lab.runner.changed_agents]
    rough = say(
        "This is a rough run of few games. For firm figures, run it without --quick, into another "
        "folder.",
        "這只是局數很少的粗略結果。要得到可靠的數字，請拿掉 --quick，並輸出到另一個資料夾。",
    )
    return Report(report.title, answer, [*report.sections, _section(say, runs)], [rough] * is_quick)


def _who_played(say: Wording, runs: pl.DataFrame, options: Plain) -> str:
    who = say(
        "Programs played these {games:,} games, and people may fare otherwise: {agents}.",
        "這{games:,}局都是程式玩的，真人的結果可能不同：{agents}。",
        games=runs["games"].sum(),
        agents=agents_text(say, runs["agents"]),
    )
    words = "The options in force are: {settings}.", "使用的選項是{settings}。"
    table = say(*words, settings=settings_text(say, options)) if options else ""
    reading = say(
        "Below, brackets hold 95% intervals, and a point is a percentage point.",
        "以下括號內是95%信賴區間。",
    )
    return say.sentences(who, table, reading)


def _section(say: Wording, runs: pl.DataFrame) -> Section:
    text = [
        say(
            "An effect is either established or within chance, and sentences, charts and tables "
            "all use one test. Among many comparisons, a few miss zero by luck. So an effect is "
            "established only if its p is below 0.05 after Holm's correction for all the rows of "
            "its table. A chart draws it filled. One that is within chance is hollow, even if its "
            "own bar misses zero; it may be real, and more games would tell. A row of fewer than "
            "{fewest} games establishes nothing.",
            "每項影響不是「已確立」就是「在誤差內」，文字、圖與表都用同一個檢定。比較的項目一多，總有幾個會碰巧偏離零，"
            "所以只有經過Holm法對全表校正後p值仍低於0.05，才算已確立，圖中畫成實心。在誤差內的畫成空心，"
            "即使它的區間不含零也一樣；它可能是真的，要更多局數才知道。少於{fewest}局的資料不能確立任何事。",
            fewest=FEWEST_GAMES,
        ),
        say(
            "Brackets, bars and the small figures in tables are 95% intervals, each for its own "
            "figure. Rates have Wilson's, with the game as the unit where one game gives several "
            "seats or checks. Changes are measured game by game, on the same deals.",
            "括號、圖中的線段與表中的小字都是各數字本身的95%信賴區間。比率使用Wilson區間；一局有多個座位或檢定時，"
            "以局為單位。變化是在相同的發牌下逐局測量的。",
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
