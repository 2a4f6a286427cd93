"""Running a user's plan: compare its variants, and look for the one nearest to a target."""

import dataclasses

import polars as pl

from simcore.game import Plain
from simcore.inputs.errors import InputError, known_id
from simcore.setup import Setup
from tablesim.agents.seating import Seating
from tablesim.experiments.reports.charts import MOST_ROWS
from tablesim.experiments.reports.content import Chart, Report, Section, Table, columns, percent
from tablesim.experiments.reports.wording import Wording
from tablesim.experiments.stats.estimates import FEWEST_GAMES, detectable, games_for
from tablesim.experiments.stats.intervals import Interval
from tablesim.experiments.studies.grid import (
    Variant,
    learn_variants,
    legend,
    spelled_agents,
    variants_of,
    with_options,
)
from tablesim.experiments.studies.lab import (
    Lab,
    Sample,
    could_be_missed,
    established,
    frame_of,
    only,
)
from tablesim.experiments.studies.plan import MAX_GAMES, StudyPlan
from tablesim.games import game_named

GAMES, PILOT_GAMES, FINALISTS = 10_000, 500, 3
_MOST_NAMED = 12
_PILOT_SEED, _FRESH_SEED = 1, 2  # added to the study's


class CustomStudy:
    """Making one checks the plan. `begun` is the manifest of the folder that it resumes."""

    def __init__(self, plan: StudyPlan, begun: Plain | None = None) -> None:
        self.plan, self.game = plan, game_named(plan.game)
        self.variants, self.baseline = variants_of(self.game, plan.options, plan.grid)
        self.setups = [variant.setup for variant in self.variants]
        self.options = with_options(self.game, plan.options) if plan.grid else {}
        self._listed = {variant.name: variant.options for variant in self.variants}
        self._listed_baseline = self.baseline.name
        self._correct_baseline(begun and begun.get("variants"))
        self.outcome = plan.target and known_id(
            "target outcome", plan.target.outcome, self.game.outcomes
        )
        most = games_for(plan.precision, Interval(0.5, 0, 1)) if plan.precision else plan.games
        total = (most or GAMES) * len(self.variants) * len(plan.agents)
        if total > MAX_GAMES:
            raise InputError(f"the study may need {total:,} games; allowed: up to {MAX_GAMES:,}")
        for agents in (*plan.agents, *(plan.stronger if plan.target else ())):
            for variant in self.variants:
                Seating(variant.setup, agents).lineup()
        self.agent_names = [Seating(self.baseline.setup, agents).name for agents in plan.agents]
        for name in self.agent_names:
            if self.agent_names.count(name) > 1:
                raise InputError(f"agents has {name} twice")
        self.plan = plan.model_copy(
            update={"agents": list(map(spelled_agents, plan.agents, self.agent_names))}
        )

    def _correct_baseline(self, stored: object) -> None:
        """An older folder may hold, as `default`, the game at another table than the change's.

        Its manifest and its games stay, and the right baseline is played beside them.
        """
        usual = Setup(self.game, {}).options.plain()
        old = stored.get("default") if isinstance(stored, dict) else None
        is_usual = isinstance(old, dict) and usual | old == usual
        if is_usual and self._listed.get("default", usual) != usual:
            self._listed["default"] = usual
            self.baseline = self.variants[0] = dataclasses.replace(self.baseline, name="baseline")

    def identity(self) -> Plain:
        """The same for every spelling of one plan."""
        plan = self.plan
        return {
            "study": "custom",
            **{key: getattr(plan, key) for key in ("game", "seed", "games", "precision")},
            "agents": self.agent_names,
            "baseline": self._listed_baseline,
            "variants": self._listed,
            "target": plan.target and {"outcome": self.outcome, "rate": plan.target.rate},
            "stronger": plan.target and {"agents": plan.stronger, "games": plan.stronger_games},
        }

    def report(self, lab: Lab) -> Report:
        games = self._pilot(lab) if self.plan.precision else lab.games
        samples = {
            (agents, variant.name): self._play(lab, "", agents, variant, games)
            for agents in self.plan.agents
            for variant in self.variants
        }
        outcomes, length = self._tables(samples)
        say = lab.say
        learn_variants(say, self.variants)
        by_agents = outcomes.partition_by("agents", maintain_order=True)
        answer = [
            self._plain_answer(say, by_agents[0]),
            *([] if self.plan.grid else legend(say, self.variants)),
            *(self._headline(say, rows, length) for rows in by_agents),
            *self._inert(say, samples),
        ]
        sections = [self._outcomes_section(say, outcomes, length, games)]
        if self.plan.target:
            lines, section = self._aim(lab, outcomes, self.plan.target.rate, games)
            answer, sections = [*lines, *answer[1:]], [section, *sections]
        return Report(self.plan.title or say("A study of variants", "變體的比較"), answer, sections)

    def _play(
        self, lab: Lab, stage: str, agents: str, variant: Variant, games: int, fresh: int = 0
    ) -> Sample:
        return lab.play(f"{stage}{agents}/{variant.name}", agents, variant.options, games, fresh)

    def _pilot(self, lab: Lab) -> int:
        """Its games fix the study's size, and count for nothing else."""
        pilots = [
            self._play(lab, "pilot/", agents, variant, PILOT_GAMES, _PILOT_SEED)
            for agents in self.plan.agents
            for variant in self.variants
        ]
        rates = [pilot.rate(outcome) for pilot in pilots for outcome in self.game.outcomes]
        return max(2, *(games_for(self.plan.precision or 1, rate) for rate in rates))

    def _tables(self, samples: dict[tuple[str, str], Sample]) -> tuple[pl.DataFrame, pl.DataFrame]:
        outcomes, length = [], []
        for agents in self.plan.agents:
            baseline = samples[agents, self.baseline.name]
            for variant in self.variants:
                sample = samples[agents, variant.name]
                keys = {"agents": agents, "variant": variant.name, **variant.point}
                outcomes += [keys | sample.outcome_row(id, baseline) for id in self.game.outcomes]
                length.append(keys | columns("turns", sample.mean("turns")))
        return frame_of(outcomes), frame_of(length)

    def _plain_answer(self, say: Wording, outcomes: pl.DataFrame) -> str:
        usual = outcomes.filter(variant=self.baseline.name)
        others = outcomes.filter(pl.col("variant") != self.baseline.name)
        if others.is_empty():
            rates = {row["outcome"]: percent(row["rate"], 0) for row in usual.to_dicts()}
            return _wins(say, usual, rates)
        if not (changes := established(others)):
            return self._nothing_differs(say, others)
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

    def _nothing_differs(self, say: Wording, others: pl.DataFrame) -> str:
        if others["games"][0] < FEWEST_GAMES:
            return say(
                "There are too few games to compare the variants.", "局數太少，無法比較各變體。"
            )
        return say(
            "No variant is shown to change who wins, though a change of up to {size} could be "
            "missed.",
            "沒有變體確定會改變勝率，但{size}以內的變化可能測不出來。",
            size=say.size(could_be_missed(others)),
        )

    def _headline(self, say: Wording, outcomes: pl.DataFrame, length: pl.DataFrame) -> str:
        usual = outcomes.filter(variant=self.baseline.name)
        rates = {row["outcome"]: say.figure(row, "rate") for row in usual.to_dicts()}
        others = outcomes.filter(pl.col("variant") != self.baseline.name)
        differences = "" if others.is_empty() else self._what_differs(say, others, length)
        return say.sentences(_wins(say, usual, rates), differences)

    def _what_differs(self, say: Wording, others: pl.DataFrame, length: pl.DataFrame) -> str:
        if not (changes := established(others)):
            return self._nothing_differs(say, others)
        largest = changes[0]["variant"]
        moves = [
            say("{effect} for {who}", "{who}{effect}", who=say.named(row, "outcome"), effect=effect)
            for row in others.filter(variant=largest).to_dicts()
            for effect in [say.effect(row, "difference")]
        ]
        turns, usual = (
            only(length, agents=changes[0]["agents"], variant=name)["turns"]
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

    def _inert(self, say: Wording, samples: dict[tuple[str, str], Sample]) -> list[str]:
        """Such as the life of a character who is never dealt."""
        names = [
            _quoted(say, variant.name)
            for variant in self.variants
            if variant is not self.baseline
            and all(
                samples[agents, variant.name].result.digest
                == samples[agents, self.baseline.name].result.digest
                for agents in self.plan.agents
            )
        ]
        more = ["…"] if len(names) > _MOST_NAMED else []
        words = (
            "Not one game goes differently with {names}.",
            "以下變體的每一局都與基準相同：{names}。",
        )
        return [say(*words, names=say.joined(names[:_MOST_NAMED] + more))] if names else []

    def _outcomes_section(
        self, say: Wording, outcomes: pl.DataFrame, length: pl.DataFrame, games: int
    ) -> Section:
        text = [
            say(
                "Each variant has {games:,} games on the same seeds. Changes are from the "
                "baseline, {baseline}, game by game.",
                "每個變體都用相同的亂數種子玩{games:,}局。變化是與基準「{baseline}」逐局比較的結果。",
                games=games,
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

    def _aim(
        self, lab: Lab, outcomes: pl.DataFrame, target: float, games: int
    ) -> tuple[list[str], Section]:
        ranking = (
            outcomes.filter(agents=self.plan.agents[0], outcome=self.outcome)
            .select("variant", *self.baseline.point, "rate", "rate_low", "rate_high", "truncated")
            .with_columns(distance=(pl.col("rate") - target).abs())
            .sort("distance", maintain_order=True)
            .with_row_index("rank", offset=1)
        )
        by_name = {variant.name: variant for variant in self.variants}
        finalists = [by_name[name] for name in ranking["variant"][:FINALISTS]]
        checks = [(self.plan.agents[0], variant, games) for variant in finalists]
        checks += [
            (agents, finalists[0], self.plan.stronger_games) for agents in self.plan.stronger
        ]
        confirmed = frame_of(self._confirm(lab, *check, target) for check in checks)
        say, (best, *rest) = lab.say, confirmed.to_dicts()
        nearest = say(
            "The variant nearest to a win rate of {target} for {who} is {variant}, with {rate}.",
            "{who}的勝率最接近{target}的變體是「{variant}」，勝率{rate}。",
            target=percent(target),
            who=say.name("outcome", self.outcome),
            variant=_quoted(say, best["variant"]),
            rate=percent(best["rate"]),
        )
        lines = [_against_target(say, row) for row in (best, *rest[len(finalists) - 1 :])]
        section = _target_section(say, ranking, confirmed, target, list(self.baseline.point))
        return [nearest, *lines], section

    def _confirm(self, lab: Lab, agents: str, variant: Variant, games: int, target: float) -> Plain:
        sample = self._play(lab, f"fresh-{games}/", agents, variant, games, _FRESH_SEED)
        rate = sample.rate(str(self.outcome))
        misses = None if games < FEWEST_GAMES else not rate.low <= target <= rate.high
        return (
            {"agents": agents, "variant": variant.name}
            | sample.outcome_row(str(self.outcome))
            | {"detectable": detectable(rate), "misses_target": misses}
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
