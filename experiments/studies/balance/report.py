"""What a search found, as a report."""

import json
import shlex
from collections.abc import Iterator
from itertools import groupby
from typing import Any, NamedTuple

import polars as pl

from simcore.game import Plain
from simcore.inputs.to_json import to_json
from tablesim.experiments.reports.content import Chart, Report, Section, Table, percent
from tablesim.experiments.reports.wording import TOO_FEW, Wording
from tablesim.experiments.studies.balance.search import FIELDS
from tablesim.experiments.studies.balance.space import Changes, Knob, Space
from tablesim.experiments.studies.balance.targets import OFF_TARGET, ON_TARGET
from tablesim.experiments.studies.names import option_name, settings_text, value_name

_VERDICTS = {ON_TARGET: (ON_TARGET, "達到目標"), OFF_TARGET: (OFF_TARGET, "偏離目標")}


class Found(NamedTuple):
    space: Space
    best: Changes
    confirmation: pl.DataFrame
    """The best variant's rows come first, and the stronger agents' last."""
    ranking: pl.DataFrame
    budget: int

    def fresh(self, changes: Changes) -> list[pl.DataFrame]:
        """A variant's rows: those of the searching agent, then those of each stronger one."""
        rows = self.confirmation.filter(variant=self.space.name(changes))
        return rows.partition_by("agents", "games", maintain_order=True)


def report_of(say: Wording, title: str | None, found: Found, unchanged: Plain) -> Report:
    _learn_names(say, found)
    main, *stronger = found.fresh(found.best)
    warnings = (_warning(say, rows) for rows in stronger)
    answer = [
        say.sentences(_plain_answer(say, found, main), *warnings),
        *(_fresh_rates(say, rows) for rows in (main, *stronger)),
    ]
    if found.best:
        before = _rates(say, found.fresh(())[0], intervals=True)
        answer.append(say("Unchanged, {rates}.", "不改動時，{rates}。", rates=before))
        words = "To play it, add: {flags}", "要玩這個變體，請加上：{flags}"
        answer.append(say(*words, flags=_flags(unchanged | found.space.settings(found.best))))
    title = title or say("Which change balances the game?", "怎麼改才能平衡？")
    return Report(title, answer, [_confirmation_section(say, found), _search_section(say, found)])


def _learn_names(say: Wording, found: Found) -> None:
    space, played = found.space, set(found.ranking["variant"])
    for changes in space.variants:
        if (name := space.name(changes)) in played:
            text = settings_text(say, space.settings(changes)) or say("unchanged", "不改動")
            say.learn({name: text}, "variant")
    say.learn({knob.path: option_name(say, knob.path) for knob in space.knobs}, "option")
    for knob in (space.knobs[number] for number, _ in found.best):
        values = {
            _typed(each): value_name(say, knob.path, each) for each in (knob.usual, *knob.values)
        }
        say.learn(values, "before", "after")
    say.learn(_VERDICTS, "verdict")


def _typed(value: Any) -> str:
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _flags(settings: Plain) -> str:
    def flag(path: str, value: Any) -> str:
        is_word = isinstance(value, str) and value.isidentifier()  # `--set` splits others at commas
        text = value if is_word else json.dumps(value, ensure_ascii=False, separators=(",", ":"))
        return f"--set {shlex.quote(f'{path}={text}')}"

    return " ".join(flag(path, to_json(value)) for path, value in settings.items())


def _change(say: Wording, knob: Knob, value: Any) -> str:
    name, after = option_name(say, knob.path), value_name(say, knob.path, value)
    if not knob.is_number:
        return say("“{name}” to “{after}”", "「{name}」改為「{after}」", name=name, after=after)
    words = "{name} from {before} to {after}", "{name}由{before}改為{after}"
    return say(*words, name=name, before=knob.usual, after=after)


def _plain_answer(say: Wording, found: Found, rows: pl.DataFrame) -> str:
    knobs = found.space.knobs
    changes = say.joined([_change(say, knobs[k], knobs[k].values[i]) for k, i in found.best])
    verdicts, rates = set(rows["verdict"]), _rates(say, rows, intervals=False)
    what = say(
        "Change {changes}. Then {rates}.",
        "把{changes}。這樣一來，{rates}。",
        changes=changes,
        rates=rates,
    )
    if not found.best:
        what = say("Change nothing: {rates}.", "不必改動：{rates}。", rates=rates)
    if verdicts == {ON_TARGET}:
        return say.sentences(what, say("That is on target.", "這達到了目標。"))
    if not rows["distance"].sum():
        words = (
            "That is on target as measured, but it takes more games to be sure.",
            "測得的數字達到目標，但要更多局數才能確定。",
        )
        return say.sentences(what, say(*words))
    words = (
        "No variant that was tried is shown to reach the target.",
        "試過的變體中，沒有一個確定能達到目標。",
    )
    if OFF_TARGET in verdicts:
        words = "No variant that was tried reaches the target.", "試過的變體都沒有達到目標。"
    nearest = (
        "The nearest changes {changes}. Then {rates}.",
        "最接近的是把{changes}。這樣一來，{rates}。",
    )
    if not found.best:
        nearest = ("The unchanged game is the nearest: {rates}.", "不改動最接近：{rates}。")
    return say.sentences(say(*words), say(*nearest, changes=changes, rates=rates))


def _warning(say: Wording, rows: pl.DataFrame) -> str:
    if OFF_TARGET not in rows["verdict"]:
        return ""
    words = "With {agents} players it misses the target.", "由{agents}玩家來玩時，它偏離了目標。"
    return say(*words, agents=say.name("agents", rows["agents"][0]))


def _at_table(say: Wording, row: Plain, text: str) -> str:
    words = "{text}, with {players} players", "{players}人時{text}"
    return say(*words, text=text, players=row["players"]) if "players" in row else text


def _rates(say: Wording, rows: pl.DataFrame, *, intervals: bool) -> str:
    def one(row: Plain) -> str:
        rate = say.figure(row, "rate") if intervals else percent(row["rate"], 0)
        words = "{rate} of games go to {who}", "{who}贏得{rate}的對局"
        return say(*words, who=say.named(row, "outcome"), rate=rate)

    tables = [list(each) for _, each in groupby(rows.to_dicts(), lambda row: row.get("players"))]
    return say.clauses(_at_table(say, each[0], say.joined([*map(one, each)])) for each in tables)


def _fresh_rates(say: Wording, rows: pl.DataFrame) -> str:
    verdicts = set(rows["verdict"])
    words = (
        "That agrees with the target, but these games cannot confirm it.",
        "這與目標不衝突，但這些局數無法證實。",
    )
    if verdicts == {ON_TARGET}:
        words = "That confirms the target.", "這證實達到了目標。"
    elif TOO_FEW in verdicts:
        words = "These are too few games to judge.", "局數太少，無法判斷。"
    elif OFF_TARGET in verdicts:
        words = "That misses the target.", "這偏離了目標。"
    measured = say(
        "In {games:,} fresh games between {agents} players, {rates}.",
        "{agents}玩家另外玩了{games:,}局，{rates}。",
        games=rows["games"][0],
        agents=say.name("agents", rows["agents"][0]),
        rates=_rates(say, rows, intervals=True),
    )
    return say.sentences(measured, say(*words))


def _goal_charts(say: Wording, name: str, rows: pl.DataFrame, found: Found) -> Iterator[Chart]:
    for goal in found.fresh(found.best)[0].to_dicts():
        keys = {key: goal[key] for key in ("players", "outcome") if key in goal}
        words = "The win rate of {who}", "{who}的勝率"
        title = _at_table(say, goal, say(*words, who=say.named(goal, "outcome")))
        marks = {
            say("the target's lowest", "目標下限"): goal["target_low"],
            say("the target's highest", "目標上限"): goal["target_high"],
        }
        file, label = "_".join(map(str, [name, *keys.values()])), say("win rate", "勝率")
        series = "agents" if "agents" in rows.columns else None
        yield Chart(file, title, rows.filter(**keys), "rate", label, "variant", series, marks=marks)


def _confirmation_section(say: Wording, found: Found) -> Section:
    text = say(
        "The best of many variants is partly the luckiest. So the finalists and the unchanged game "
        "are played again on fresh deals, and these are the figures to quote. A rate is on target "
        "if its whole interval lies within the target. Of the variants that are, the one with the "
        "fewest changes is proposed, and then the one with the smallest.",
        "許多變體中最好的那個，有一部分只是運氣好。所以入圍的變體與原版都用新的發牌再玩一次，引用時請用這些數字。"
        "整個區間都落在目標範圍內，才算達到目標。達到目標的變體中，優先推薦改動最少的，其次是幅度最小的。",
    )
    knobs = found.space.knobs
    changes = [
        (
            knobs[k].path,
            *(None if v is None else _typed(v) for v in (knobs[k].usual, knobs[k].values[i])),
        )
        for k, i in found.best
    ]
    proposal = pl.DataFrame(
        changes, dict.fromkeys(("option", "before", "after"), pl.String), orient="row"
    )
    title = say("On fresh deals", "用新的發牌驗證")
    tables = [
        Table("proposal", say("The changes of the best variant", "最佳變體的改動"), proposal),
        Table("confirmation", title, found.confirmation),
    ]
    charts = list(_goal_charts(say, "confirmation", found.confirmation, found))
    return Section(title, [text], charts, tables)


def _search_section(say: Wording, found: Found) -> Section:
    space = found.space
    text = say(
        "The ranges allow {allowed:,} variants, of which {tried} were played within a budget of "
        "{budget:,} games. First each option was moved alone to the ends of its range, which the "
        "charts show. From all the games so far, a model then estimated every variant, and the "
        "{fields} most promising were played in turn. The rates here led to the choice, so the "
        "best are too good; the estimate is the model's.",
        "這些範圍共有{allowed:,}個變體，在{budget:,}局的預算內實際玩了{tried}個。首先把每個選項單獨調到範圍的兩端，"
        "結果如圖。接著用模型根據已玩的對局估計所有變體，依序挑出最有希望的{fields}個來玩。"
        "這裡的勝率是挑選的依據，所以排在前面的會顯得比實際好；估計值來自模型。",
        allowed=len(space.variants),
        tried=found.ranking["variant"].n_unique(),
        budget=found.budget,
        fields=say.joined([str(size) for size in FIELDS]),
    )
    names = [space.name(changes) for changes in space.probes]
    probes = found.ranking.filter(pl.col("variant").is_in(names))
    probes = probes.sort(pl.col("variant").cast(pl.Enum(names)), maintain_order=True)
    table = Table(
        "ranking",
        say("Every variant that the search played", "搜尋時玩過的所有變體"),
        found.ranking,
    )
    charts = list(_goal_charts(say, "ranges", probes, found))
    return Section(say("The search", "搜尋過程"), [text], charts, [table])
