"""What a search found, as a report."""

import json
import shlex
from collections.abc import Callable, Iterator
from itertools import groupby
from typing import Any

import polars as pl

from simcore.game import Plain
from simcore.inputs.to_json import to_json
from tablesim.experiments.reports import sentences
from tablesim.experiments.reports.content import Chart, Report, Section, Table
from tablesim.experiments.reports.wording import Wording
from tablesim.experiments.stats.claims import OFF_TARGET, ON_TARGET, TOO_FEW, UNFINISHED
from tablesim.experiments.studies import ladder_report
from tablesim.experiments.studies.balance.choice import CONTRADICTED, NO_GAIN, PROPOSED
from tablesim.experiments.studies.balance.search import FIELDS
from tablesim.experiments.studies.balance.space import Changes, Space
from tablesim.experiments.studies.ladder import Ladder, Rung
from tablesim.experiments.studies.names import OptionNames
from tablesim.experiments.studies.plan import SearchPlan
from tablesim.experiments.studies.tables import LADDER, Tables, where
from tablesim.games import game_named

_CHOICES = {
    PROPOSED: (PROPOSED, "推薦"),
    CONTRADICTED: ("stronger players contradict it", "被更強的玩家推翻"),
    NO_GAIN: ("no better than with fewer changes", "不比更少的改動好"),
}


class FinderReport:
    """`unchanged` are the settings of the game that the search began with."""

    def __init__(
        self,
        say: Wording,
        plan: SearchPlan,
        space: Space,
        ladder: Ladder,
        tables: Tables,
        unchanged: Plain,
    ) -> None:
        self.say, self.plan, self.space, self.ladder = say, plan, space, ladder
        self.tables, self.unchanged = tables, unchanged
        self.names, self.fresh = OptionNames(say, game_named(plan.game)), tables["confirmation"]
        played = {*tables["ranking"]["variant"], *self.fresh["variant"]}
        self.by_name = {
            name: each for each in space.variants if (name := space.name(each)) in played
        }
        self.best, self.refuted = self._chosen(PROPOSED), self._chosen(CONTRADICTED)
        self.goals = self._rows(ladder.main, ())

    def _chosen(self, choice: str) -> Changes:
        rows = [row for row in self.fresh.to_dicts() if row["choice"] == choice]
        rows.sort(key=lambda row: (row["agents"] != self.ladder.main.agents, row["distance"]))
        return self.by_name[rows[0]["variant"]] if rows else ()

    def _rows(self, rung: Rung, changes: Changes) -> list[Plain]:
        return where(self.fresh, agents=rung.agents, variant=self.space.name(changes))

    def _verdicts(self, rung: Rung, changes: Changes) -> set[str]:
        return {row["verdict"] for row in self._rows(rung, changes)}

    def report(self) -> Report:
        say, ladder, told = self.say, self.ladder, self.best or self.refuted
        self._learn_names()
        rungs = [rung for rung in (ladder.main, *ladder.above) if self._rows(rung, told)]
        able = [rung for rung in rungs if not self._verdicts(rung, told) & {TOO_FEW, UNFINISHED}]
        strongest = able[-1] if able else ladder.main
        goals = self._by_table(self.goals, self._band)
        target, advice = say("The target is {goals}", "目標是{goals}", goals=goals), self._advice()
        quoted = dict.fromkeys((ladder.main, strongest))
        rest = [*(self._measured(rung, told) for rung in quoted), self._next_step(strongest)]
        if sum(map(bool, rest)) > 2:  # it would have five sentences
            opening = say.clauses([target, advice[0].lower() + advice[1:]])
        else:
            opening = say.sentences(target + say(".", "。"), advice)
        answer = [say.sentences(opening, *rest)]
        if self.best:
            flags = _flags(self.unchanged | self.space.settings(self.best))
            answer.append(
                say("To play it, add: {flags}", "要玩這個變體，請加上：{flags}", flags=flags)
            )
        others = [self._measured(rung, told) for rung in rungs if rung not in quoted]
        # The ladder has the unchanged game if the change that is told of was refuted.
        if told == self.best and (not ladder.above or ladder_report.is_moving(ladder, self.tables)):
            others.append(ladder_report.holds_for(say, ladder, self.tables))
        answer += [say.sentences(*others)] if others else []
        title = self.plan.title or say("Which change balances the game?", "怎麼改才能平衡？")
        sections = [self._confirmation_section(), self._search_section()]
        return Report(title, answer, sections, counts_games=True, boxed=1 + bool(self.best))

    def _learn_names(self) -> None:
        say, names = self.say, self.names
        for name, changes in self.by_name.items():
            text = names.settings(self.space.settings(changes)) or say("unchanged", "不改動")
            say.learn({name: text}, "variant")
        for knob in (self.space.knobs[number] for number, _ in self.best):
            values = {
                _typed(each): names.value(knob.path, each) for each in (knob.usual, *knob.values)
            }
            say.learn(values, "before", "after")
            say.learn({knob.path: names.option(knob.path)}, "option")
        claims = self.tables[LADDER]["claim"].unique(maintain_order=True)
        rates = [self._at_table(goal, say.name("claim", goal["outcome"])) for goal in self.goals]
        say.learn(dict(zip(claims, rates, strict=True)), "claim")
        say.learn(_CHOICES, "choice")

    def _at_table(self, row: Plain, text: str) -> str:
        words = "{text} with {players} players", "{players}人時{text}"
        return self.say(*words, text=text, players=row["players"]) if "players" in row else text

    def _by_table(self, rows: list[Plain], tell: Callable[[list[Plain]], str]) -> str:
        tables = [list(each) for _, each in groupby(rows, lambda row: row.get("players"))]
        return self.say.clauses(self._at_table(each[0], tell(each)) for each in tables)

    def _band(self, rows: list[Plain]) -> str:
        say, words = (
            self.say,
            ("{low:g}% to {high:g}% of games for {who}", "{who}贏得{low:g}%至{high:g}%的對局"),
        )
        return say.joined(
            [
                say(*words, low=100 * row["target_low"], high=100 * row["target_high"], who=who)
                for row in rows
                for who in [say.named(row, "outcome")]
            ]
        )

    def _changes(self, changes: Changes) -> str:
        parts = []
        for knob, value in (
            (self.space.knobs[k], self.space.knobs[k].values[i]) for k, i in changes
        ):
            words = "“{name}” to “{after}”", "「{name}」改為「{after}」"
            if knob.is_number:
                words = "{name} from {before} to {after}", "{name}由{before}改為{after}"
            name, after = self.names.option(knob.path), self.names.value(knob.path, value)
            parts.append(self.say(*words, name=name, before=knob.usual, after=after))
        return self.say.joined(parts)

    def _advice(self) -> str:
        own = self._verdicts(self.ladder.main, self.best)
        is_missed = any(row["distance"] for row in self._rows(self.ladder.main, self.best))
        is_doubted = any(OFF_TARGET in self._verdicts(rung, ()) for rung in self.ladder.above)
        if self.best and is_missed:
            words = (
                "No variant that was tried is shown to reach it; the nearest changes {changes}.",
                "試過的變體都不確定能達到，最接近的是把{changes}。",
            )
        elif self.best:
            words = "Change {changes}.", "請把{changes}。"
        elif self.refuted:
            words = (
                "No change can be recommended: changing {changes} seemed to help, but stronger "
                "players contradict that.",
                "無法推薦任何改動：把{changes}看似有幫助，但被更強的玩家推翻了。",
            )
        elif own == {ON_TARGET} and not is_doubted:
            words = "Change nothing.", "不必改動。"
        else:
            words = (
                "No change can be recommended, since none that was tried is shown to help.",
                "無法推薦任何改動，因為試過的改動都不確定有幫助。",
            )
        return self.say(*words, changes=self._changes(self.best or self.refuted))

    def _measured(self, rung: Rung, changes: Changes) -> str:
        say, verdicts = self.say, self._verdicts(rung, changes)
        who, rows = ladder_report.players(say, self.ladder, rung), self._rows(rung, changes)
        if notes := verdicts & {TOO_FEW, UNFINISHED}:
            why = sentences.cannot_tell(say, min(notes))
            return say("Between {who}, {why}.", "{who}對戰時，{why}。", who=who, why=why)
        usual = {(row.get("players"), row["outcome"]): row for row in self._rows(rung, ())}

        def one(row: Plain) -> str:
            before = usual[row.get("players"), row["outcome"]]
            words = "{wins} {after}", "{wins}{after}"
            if changes and not before.get("note"):
                words = "{wins} {after} in place of {before}", "{wins}{after}（原本{before}）"
            rates = {"after": say.rounded(row, "rate"), "before": say.rounded(before, "rate")}
            return say(*words, wins=say.name("wins", row["outcome"]), **rates)

        verdict = (
            "these games cannot tell whether that is on target",
            "這些對局無法判斷是否達到目標",
        )
        if OFF_TARGET in verdicts:
            verdict = "that misses the target", "這偏離了目標"
        elif verdicts == {ON_TARGET}:
            verdict = "that is on target", "這達到了目標"
        return say(
            "In {games:,} games between {who}, {rates}: {verdict}.",
            "{who}玩了{games:,}局，{rates}，{verdict}。",
            games=rows[0]["games"],
            who=who,
            rates=self._by_table(rows, lambda each: say.joined([*map(one, each)])),
            verdict=say(*verdict),
        )

    def _next_step(self, strongest: Rung) -> str:
        say, ladder = self.say, self.ladder
        own = self._verdicts(ladder.main, self.best)
        missing = [rung for rung in ladder.above if OFF_TARGET in self._verdicts(rung, self.best)]
        if not self.best and (self.refuted or (missing and OFF_TARGET not in own)):
            words = (
                "Next, allow other changes, or search with --agents {agents}.",
                "下一步請允許其他改動，或用 --agents {agents} 來搜尋。",
            )
            return say(*words, agents=(missing or ladder.above)[0].agents)
        if UNFINISHED in own:
            return say("Next, find out why games do not end.", "下一步請找出對局無法結束的原因。")
        if OFF_TARGET in own:
            return say(
                "Next, allow a wider choice of values, other options or more changes.",
                "下一步請放寬數值範圍、加入其他選項，或允許更多項改動。",
            )
        flags = [
            f"{flag} {_games_to_tell(self._rows(rung, self.best))}"
            for rung, flag in ({strongest: "--stronger-games"} | {ladder.main: "--games"}).items()
            if self._verdicts(rung, self.best) != {ON_TARGET}
        ]
        words = "More games may settle it: try {flags}.", "增加局數或許就能確定：請試 {flags}。"
        return say(*words, flags=" ".join(flags)) if flags else ""

    def _charts(self, name: str, rows: pl.DataFrame) -> Iterator[Chart]:
        say = self.say
        for goal in self.goals:
            keys = {key: goal[key] for key in ("players", "outcome") if key in goal}
            words = "The win rate of {who}", "{who}的勝率"
            title = self._at_table(goal, say(*words, who=say.named(goal, "outcome")))
            marks = {
                say("the target's lowest", "目標下限"): goal["target_low"],
                say("the target's highest", "目標上限"): goal["target_high"],
            }
            file, label = "_".join(map(str, [name, *keys.values()])), say("win rate", "勝率")
            series = "agents" if "agents" in rows.columns else None
            yield Chart(
                file, title, rows.filter(**keys), "rate", label, "variant", series, marks=marks
            )

    def _confirmation_section(self) -> Section:
        say = self.say
        text = say(
            "The best of many variants is partly the luckiest. So the finalists and the unchanged "
            "game are played again on fresh deals, and these are the figures to quote. A rate is "
            "on target if its whole interval lies within the target. A change is proposed only if "
            "its gain is beyond chance, and the stronger players do not contradict it.",
            "許多變體中最好的那個，有一部分只是運氣好。所以入圍的變體與原版都用新的發牌再玩一次，引用時請用這些數字。"
            "整個區間都落在目標範圍內，才算達到目標。一項改動的好處要超出誤差，且沒有被更強的玩家推翻，才會被推薦。",
        )
        changes = [
            (
                knob.path,
                None if knob.usual is None else _typed(knob.usual),
                _typed(knob.values[index]),
            )
            for number, index in self.best
            for knob in [self.space.knobs[number]]
        ]
        schema = dict.fromkeys(("option", "before", "after"), pl.String)
        proposal, title = (
            pl.DataFrame(changes, schema, orient="row"),
            say("On fresh deals", "用新的發牌驗證"),
        )
        tables = [
            Table("proposal", say("The proposed changes", "推薦的改動"), proposal),
            Table("confirmation", title, self.fresh, hidden=["changes", "steps", "distance"]),
        ]
        return Section(title, [text], list(self._charts("confirmation", self.fresh)), tables)

    def _search_section(self) -> Section:
        say, space, ranking = self.say, self.space, self.tables["ranking"]
        text = say(
            "The study allows {allowed:,} variants, of which {tried} were played. First each "
            "option was moved alone to the ends of its values, which the charts show. From all "
            "the games so far, a model then estimated every variant, and the {fields} most "
            "promising were played in turn. The rates here led to the choice, so the best are too "
            "good; the estimate is the model's.",
            "這項研究共有{allowed:,}個變體，實際玩了{tried}個。首先把每個選項單獨調到兩端的值，"
            "結果如圖。接著用模型根據已玩的對局估計所有變體，依序挑出最有希望的{fields}個來玩。"
            "這裡的勝率是挑選的依據，所以排在前面的會顯得比實際好；估計值來自模型。",
            allowed=len(space.variants),
            tried=ranking["variant"].n_unique(),
            fields=say.joined([str(size) for size in FIELDS]),
        )
        names = [space.name(changes) for changes in space.probes]
        probes = ranking.filter(pl.col("variant").is_in(names))
        probes = probes.sort(pl.col("variant").cast(pl.Enum(names)), maintain_order=True)
        table = Table(
            "ranking", say("Every variant that the search played", "搜尋時玩過的所有變體"), ranking
        )
        return Section(
            say("The search", "搜尋過程"), [text], list(self._charts("ranges", probes)), [table]
        )


def _games_to_tell(rows: list[Plain]) -> int:
    """Enough for each interval to be two thirds as wide as its target."""
    widths = ((r["rate_high"] - r["rate_low"]) / (r["target_high"] - r["target_low"]) for r in rows)
    return int(float(f"{rows[0]['games'] * max(2, 1.5 * max(widths)) ** 2:.1g}"))


def _typed(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _flags(settings: Plain) -> str:
    def flag(path: str, value: Any) -> str:
        is_word = isinstance(value, str) and value.isidentifier()  # `--set` splits others at commas
        text = value if is_word else json.dumps(value, ensure_ascii=False, separators=(",", ":"))
        return f"--set {shlex.quote(f'{path}={text}')}"

    return " ".join(flag(path, to_json(value)) for path, value in settings.items())
