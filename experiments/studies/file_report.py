"""What a user's plan found, as a report."""

from collections.abc import Sequence
from dataclasses import dataclass

import polars as pl

from simcore.game import Plain
from tablesim.experiments.reports.charts import MOST_ROWS
from tablesim.experiments.reports.content import Chart, Report, Section, Table, percent
from tablesim.experiments.reports.wording import Wording
from tablesim.experiments.stats.estimates import FEWEST_GAMES
from tablesim.experiments.studies.grid import Variant, legend
from tablesim.experiments.studies.plan import PILOT_GAMES, StudyPlan
from tablesim.experiments.studies.variants import could_be_missed, established, only

_MOST_NAMED = 12


@dataclass(frozen=True)
class Comparison:
    say: Wording
    plan: StudyPlan
    variants: Sequence[Variant]
    baseline: Variant
    inert: Sequence[Variant]
    """Those in which every game went as in the baseline."""
    games: int
    outcomes: pl.DataFrame
    length: pl.DataFrame

    def report(self) -> Report:
        say = self.say
        by_agents = self.outcomes.partition_by("agents", maintain_order=True)
        answer = [
            self._plain_answer(by_agents[0]),
            *([] if self.plan.grid else legend(say, self.variants)),
            *map(self._headline, by_agents),
            *self._inert(),
        ]
        title = self.plan.title or say("A study of variants", "變體的比較")
        return Report(title, answer, [self._section()])

    def _plain_answer(self, outcomes: pl.DataFrame) -> str:
        say = self.say
        usual = outcomes.filter(variant=self.baseline.name)
        others = outcomes.filter(pl.col("variant") != self.baseline.name)
        if others.is_empty():
            rates = {row["outcome"]: percent(row["rate"], 0) for row in usual.to_dicts()}
            return _wins(say, usual, rates)
        if not (changes := established(others)):
            return _nothing_differs(say, others)
        row = changes[0]
        return say(
            "With {agents} players, the largest change comes with {variant}. The win rate of {who} "
            "goes from {before} to {after}.",
            "由{agents}玩家來玩時，變化最大的是「{variant}」：{who}的勝率從{before}變成{after}。",
            agents=say.named(row, "agents"),
            variant=_quoted(say, row["variant"]),
            who=say.named(row, "outcome"),
            before=percent(only(usual, outcome=row["outcome"])["rate"]),
            after=percent(row["rate"]),
        )

    def _headline(self, outcomes: pl.DataFrame) -> str:
        say = self.say
        usual = outcomes.filter(variant=self.baseline.name)
        rates = {row["outcome"]: say.figure(row, "rate") for row in usual.to_dicts()}
        others = outcomes.filter(pl.col("variant") != self.baseline.name)
        differences = "" if others.is_empty() else self._what_differs(others)
        return say.sentences(_wins(say, usual, rates), differences)

    def _what_differs(self, others: pl.DataFrame) -> str:
        say = self.say
        if not (changes := established(others)):
            return _nothing_differs(say, others)
        largest = changes[0]["variant"]
        moves = [
            say("{effect} for {who}", "{who}{effect}", who=say.named(row, "outcome"), effect=effect)
            for row in others.filter(variant=largest).to_dicts()
            for effect in [say.effect(row, "difference")]
        ]
        turns, usual = (
            only(self.length, agents=changes[0]["agents"], variant=name)["turns"]
            for name in (largest, self.baseline.name)
        )
        count = say(
            "A difference from it is established for {some} of the {all} other variants.",
            "其餘{all}個變體中，有{some}個與它的差異已確立。",
            some=len({change["variant"] for change in changes}),
            all=len(self.variants) - 1,
        )
        effects = say(
            "With {variant}, the change is {moves}. Its games last {turns:.1f} turns, against "
            "{usual:.1f}.",
            "「{variant}」的變化是{moves}。每局{turns:.1f}回合，原本是{usual:.1f}回合。",
            variant=_quoted(say, largest),
            moves=say.joined(moves),
            turns=turns,
            usual=usual,
        )
        return say.sentences(count if len(self.variants) > 2 else "", effects)

    def _inert(self) -> list[str]:
        say = self.say
        names = [_quoted(say, variant.name) for variant in self.inert]
        more = ["…"] if len(names) > _MOST_NAMED else []
        words = (
            "Not one game goes differently with {names}.",
            "以下變體的每一局都與基準相同：{names}。",
        )
        return [say(*words, names=say.joined(names[:_MOST_NAMED] + more))] if names else []

    def _section(self) -> Section:
        say, outcomes, length = self.say, self.outcomes, self.length
        text = [
            say(
                "Each variant has {games:,} games on the same seeds. Changes are from the "
                "baseline, {baseline}, game by game.",
                "每個變體都用相同的亂數種子玩{games:,}局。變化是與基準「{baseline}」逐局比較的結果。",
                games=self.games,
                baseline=_quoted(say, self.baseline.name),
            ),
            *(legend(say, self.variants) if self.plan.grid else []),
        ]
        if self.plan.precision:
            words = (
                "A pilot of {games} games a variant, on another seed, fixed that number so that "
                "every rate is known to within {size}.",
                "局數是先用別的種子、每個變體試玩{games}局決定的，使每個勝率的誤差都在{size}以內。",
            )
            text.append(say(*words, games=PILOT_GAMES, size=say.size(self.plan.precision)))
        axes = list(self.baseline.point)
        if len(axes) == 1 and outcomes.schema[axes[0]].is_integer():
            by, series, panel = axes[0], "outcome", "agents"
        else:
            by, series, panel = "variant", "agents", "outcome"
            if len(self.variants) > MOST_ROWS:
                words = "The charts show the first {rows} variants.", "圖中只畫出前{rows}個變體。"
                text.append(say(*words, rows=MOST_ROWS))
        title, label = say("Who wins", "誰獲勝"), say("share of games", "佔對局的比率")
        charts = [Chart("outcomes", title, outcomes, "rate", label, by, series, panel)]
        if len(self.variants) > 1:
            title, label = (
                say("Change from the baseline", "與基準相比的變化"),
                say("points", "百分點"),
            )
            changes = outcomes.drop_nulls("difference")
            charts.append(Chart("changes", title, changes, "difference", label, by, series, panel))
        tables = [
            Table("outcomes", say("Win rates", "勝率"), outcomes, hidden=axes),
            Table("length", say("Game length", "遊戲長度"), length, hidden=axes),
        ]
        return Section(say("The variants", "各個變體"), text, charts, tables)


def _nothing_differs(say: Wording, others: pl.DataFrame) -> str:
    if others["games"][0] < FEWEST_GAMES:
        return say("There are too few games to compare the variants.", "局數太少，無法比較各變體。")
    return say(
        "No variant is shown to change who wins, though a change of up to {size} could be missed.",
        "沒有變體確定會改變勝率，但{size}以內的變化可能測不出來。",
        size=say.size(could_be_missed(others)),
    )


def _quoted(say: Wording, variant: str) -> str:
    """A name that is made of settings has commas of its own."""
    name = say.name("variant", variant)
    return say("“{name}”", "{name}", name=name) if "=" in variant else name


def _wins(say: Wording, usual: pl.DataFrame, rates: dict[str, str]) -> str:
    parts = [
        say("{rate} to {who}", "{who}{rate}", who=say.name("outcome", id), rate=rate)
        for id, rate in rates.items()
    ]
    return say(
        "With {agents} players and {variant}, the wins go {parts}.",
        "由{agents}玩家玩「{variant}」時，勝率是{parts}。",
        agents=say.name("agents", usual["agents"][0]),
        variant=_quoted(say, usual["variant"][0]),
        parts=say.joined(parts),
    )


def with_target(
    report: Report,
    say: Wording,
    target: float,
    ranking: pl.DataFrame,
    confirmed: pl.DataFrame,
    axes: list[str],
) -> Report:
    """`confirmed` has the finalists' rows, the best first, and then the stronger agents'."""
    best = confirmed.row(0, named=True)
    nearest = say(
        "The variant nearest to a win rate of {target} for {who} is {variant}, with {rate}.",
        "{who}的勝率最接近{target}的變體是「{variant}」，勝率{rate}。",
        target=percent(target),
        who=say.named(best, "outcome"),
        variant=_quoted(say, best["variant"]),
        rate=percent(best["rate"]),
    )
    checks = confirmed.filter(variant=best["variant"]).to_dicts()
    answer = [nearest, *(_against_target(say, row) for row in checks), *report.answer[1:]]
    section = _target_section(say, ranking, confirmed, target, axes)
    return Report(report.title, answer, [section, *report.sections])


def _against_target(say: Wording, row: Plain) -> str:
    verdict = {
        None: ("in too few games to judge", "局數太少，無法判斷"),
        True: ("which misses the target", "偏離了目標"),
        False: (
            "which agrees with the target, though a miss of {size} might not show",
            "與目標不衝突，但{size}以內的偏差可能測不出來",
        ),
    }[row["misses_target"]]
    return say(
        "In {games:,} fresh games between {agents} players it gives {rate}, {verdict}.",
        "{agents}玩家另外玩了{games:,}局，勝率是{rate}，{verdict}。",
        games=row["games"],
        agents=say.named(row, "agents"),
        rate=say.figure(row, "rate"),
        verdict=say(*verdict, size=say.size(row["detectable"])),
    )


def _target_section(
    say: Wording, ranking: pl.DataFrame, confirmed: pl.DataFrame, target: float, axes: list[str]
) -> Section:
    text = say(
        "The nearest of many variants is partly the luckiest. So the best are played again on "
        "fresh deals, and those are the figures to quote. The chart shows the ranking's own games, "
        "for up to {rows} variants.",
        "許多變體中最接近的那個，有一部分只是運氣好。所以最好的幾個會用新的發牌再玩一次，引用時請用那些數字。"
        "圖中是用來排名的對局，最多{rows}個變體。",
        rows=MOST_ROWS,
    )
    title = say("Variants by distance from the target", "各變體，依與目標的差距")
    marks, label = {say("target", "目標"): target}, say("win rate", "勝率")
    chart = Chart("ranking", title, ranking, "rate", label, "variant", marks=marks)
    tables = [
        Table("confirmation", say("On fresh deals", "用新的發牌驗證"), confirmed),
        Table("ranking", title, ranking, hidden=axes),
    ]
    return Section(say("The target", "目標"), [text], [chart], tables)
