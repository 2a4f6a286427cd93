"""What a comparison of a user's variants found, as a report."""

from collections.abc import Sequence
from dataclasses import dataclass

import polars as pl

from simcore.game import Plain
from tablesim.experiments.reports import sentences
from tablesim.experiments.reports.charts import MOST_ROWS
from tablesim.experiments.reports.content import Chart, Report, Section, Table
from tablesim.experiments.reports.wording import Wording
from tablesim.experiments.studies import ladder_report
from tablesim.experiments.studies.grid import Variant, learn_variants, legend
from tablesim.experiments.studies.ladder import Ladder
from tablesim.experiments.studies.plan import PILOT_GAMES, StudyPlan
from tablesim.experiments.studies.tables import LADDER, Tables, only, telling_outcomes, where

_MOST_NAMED = 12


@dataclass(frozen=True)
class FileReport:
    say: Wording
    plan: StudyPlan
    options: Plain
    """Those that all variants share."""
    variants: Sequence[Variant]
    baseline: Variant
    ladder: Ladder
    tables: Tables

    def report(self) -> Report:
        say, plan = self.say, self.plan
        learn_variants(say, self.variants, self.options)
        self._learn_claims()
        main, *others = self.tables["outcomes"]["agents"].unique(maintain_order=True)
        lead = ladder_report.who_leads(say, self.ladder, self.tables)
        words = "With {variant}, {lead}.", "玩「{variant}」時，{lead}。"
        who_wins = say.sentences(
            say(*words, variant=self._quoted(self.baseline.name), lead=lead),
            self._changes(main) or self._rates(main, intervals=False),
        )
        characters, check = (
            self._characters(main),
            ladder_report.holds_for(say, self.ladder, self.tables),
        )
        answer = [
            say.sentences(characters or who_wins, check),
            who_wins if characters else "",
            *([] if plan.grid else legend(say, self.variants)),
            self._rates(main, intervals=True),
            *(
                say.sentences(self._rates(each, intervals=True), self._changes(each))
                for each in others
            ),
            self._inert(),
        ]
        title = plan.title or say("A study of variants", "變體的比較")
        return Report(title, list(filter(None, answer)), [self._section()])

    def _learn_claims(self) -> None:
        say, words = self.say, ("the effect of {variant} on {rate}", "「{variant}」對{rate}的影響")
        for claim in self.tables[LADDER]["claim"].unique():
            variant, _, outcome = claim.rpartition("/")
            if variant:
                name = say(*words, variant=self._quoted(variant), rate=say.name("claim", outcome))
                if len(self.tables["characters"]):
                    name = say(
                        "the effect of {name}", "{name}的影響", name=say.name("character", outcome)
                    )
                say.learn({claim: name}, "claim")

    def _quoted(self, variant: str) -> str:
        """A name that is made of settings has commas of its own."""
        name = self.say.name("variant", variant)
        is_ours = name != variant and "=" not in name
        return name if is_ours else self.say("“{name}”", "{name}", name=name)

    def _rates(self, agents: str, *, intervals: bool) -> str:
        say, rows = (
            self.say,
            where(self.tables["outcomes"], agents=agents, variant=self.baseline.name),
        )
        if rows[0].get("note"):
            return ""
        return say(
            "With {variant} and {agents} players, {wins}.",
            "由{agents}玩家玩「{variant}」時，{wins}。",
            variant=self._quoted(self.baseline.name),
            agents=say.name("agents", agents),
            wins=sentences.wins(say, rows, intervals=intervals),
        )

    def _changes(self, agents: str) -> str:
        say, outcomes = self.say, self.tables["outcomes"].filter(agents=agents)
        told = pl.col("outcome").is_in(telling_outcomes(self.baseline.setup.game))
        if not (rows := outcomes.filter(told, pl.col("variant") != self.baseline.name).to_dicts()):
            return ""

        def tell(row: Plain) -> str:
            usual = only(outcomes, variant=self.baseline.name, outcome=row["outcome"])
            return say(
                "{variant} takes {rate} from {before} to {after}",
                "「{variant}」使{rate}從{before}變成{after}",
                variant=self._quoted(row["variant"]),
                rate=say.name("claim", row["outcome"]),
                before=say.rounded(usual, "rate"),
                after=say.rounded(row, "rate"),
            )

        return say(
            "When {agents} players try the other rules, {effects}.",
            "{agents}玩家改用其他規則時，{effects}。",
            agents=say.name("agents", agents),
            effects=sentences.effects(say, rows, "difference", "variant", tell),
        )

    def _characters(self, agents: str) -> str:
        say, rows = (
            self.say,
            [row for row in self.tables["characters"].to_dicts() if row["agents"] == agents],
        )
        words = "with {variant}, {name} {verdict}", "「{variant}」中，{name}{verdict}"
        parts = [
            say(
                *words,
                variant=self._quoted(row["variant"]),
                name=say.named(row, "character"),
                verdict=sentences.strength(say, row),
            )
            for row in rows
        ]
        parts[_MOST_NAMED:] = ["…"] * (len(parts) > _MOST_NAMED)
        words = "Between {agents} players, {parts}.", "{agents}玩家對戰時，{parts}。"
        return (
            say(*words, agents=say.name("agents", agents), parts=say.clauses(parts)) if rows else ""
        )

    def _inert(self) -> str:
        """Such as the life of a character who is never dealt."""
        length = self.tables["length"]
        usual = where(length, variant=self.baseline.name)
        names = [
            self._quoted(variant.name)
            for variant in self.variants
            if variant is not self.baseline
            and length.filter(variant=variant.name)["digest"].to_list()
            == [row["digest"] for row in usual]
        ]
        names[_MOST_NAMED:] = ["…"] * (len(names) > _MOST_NAMED)
        words = (
            "Not one game goes differently with {names}.",
            "以下變體的每一局都與基準相同：{names}。",
        )
        return self.say(*words, names=self.say.joined(names)) if names else ""

    def _section(self) -> Section:
        say, outcomes, length = self.say, self.tables["outcomes"], self.tables["length"]
        text = [
            say(
                "Each variant has {games:,} games on the same seeds. Changes are from the "
                "baseline, {baseline}, game by game.",
                "每個變體都用相同的亂數種子玩{games:,}局。變化是與基準「{baseline}」逐局比較的結果。",
                games=outcomes["games"][0],
                baseline=self._quoted(self.baseline.name),
            ),
            *(legend(say, self.variants) if self.plan.grid else []),
        ]
        if self.plan.precision:
            words = (
                "A pilot of {games} games a variant, on another seed, fixed that number so that "
                "every rate is known to within {size:g} points.",
                "局數是先用別的種子、每個變體試玩{games}局決定的，使每個勝率的誤差都在{size:g}個百分點以內。",
            )
            text.append(say(*words, games=PILOT_GAMES, size=100 * self.plan.precision))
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
            charts.append(Chart("changes", title, outcomes, "difference", label, by, series, panel))
        tables = [
            Table("outcomes", say("Win rates", "勝率"), outcomes, hidden=axes),
            Table("length", say("Game length", "遊戲長度"), length, hidden=[*axes, "digest"]),
        ]
        if len(characters := self.tables["characters"]):
            title = say(
                "What a new character adds to his player's chance", "自訂角色讓玩家的勝率增加多少"
            )
            tables.insert(0, Table("characters", title, characters, hidden=axes))
        return Section(say("The variants", "各個變體"), text, charts, tables)
