"""Running a user's plan: compare its variants, and look for the one nearest to a target."""

import dataclasses
import re

import polars as pl

from simcore.game import Plain
from simcore.inputs.errors import InputError, known_id, listed
from simcore.setup import Setup
from tablesim.agents.seating import Seating
from tablesim.experiments.reports.charts import MOST_ROWS
from tablesim.experiments.reports.content import (
    Chart,
    Report,
    Section,
    Table,
    columns,
    joined,
    percent,
    say,
)
from tablesim.experiments.stats.estimates import FEWEST_GAMES, detectable, games_for
from tablesim.experiments.stats.intervals import Interval
from tablesim.experiments.studies.grid import (
    Variant,
    baseline_in_words,
    legend,
    short_names,
    variants_of,
)
from tablesim.experiments.studies.lab import TOO_FEW, Lab, Sample, established, frame_of, only
from tablesim.experiments.studies.plan import MAX_GAMES, StudyPlan
from tablesim.games import game_named

GAMES, PILOT_GAMES, FINALISTS = 10_000, 500, 3
_PILOT_SEED, _FRESH_SEED = 1, 2  # added to the study's


class CustomStudy:
    """Making one checks the plan. `begun` is the manifest of the folder that it resumes."""

    def __init__(self, plan: StudyPlan, begun: Plain | None = None) -> None:
        self.plan, self.game = plan, game_named(plan.game)
        self.variants, self.baseline = variants_of(self.game, plan.options, plan.grid)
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
            update={"agents": list(map(_spelled, plan.agents, self.agent_names))}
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
        answer = [
            *(self._headline(outcomes.filter(agents=each), length) for each in self.plan.agents),
            *([baseline_in_words(self.baseline, self.plan.options)] if self.variants[1:] else []),
            *self._inert(samples),
        ]
        sections = [self._outcomes_section(outcomes, length, games)]
        if self.plan.target:
            lines, section = self._aim(lab, outcomes, self.plan.target.rate, games)
            answer, sections = [*lines, *answer], [section, *sections]
        return Report(self.plan.title, answer, sections)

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

    def _headline(self, outcomes: pl.DataFrame, length: pl.DataFrame) -> str:
        rows = outcomes.filter(variant=self.baseline.name).to_dicts()
        rates = ", ".join(f"{row['outcome']} {say(row, 'rate')}" for row in rows)
        opening = f"With {rows[0]['agents']} players, the wins in {self.baseline.name} are {rates}."
        if len(self.variants) == 1:
            return opening
        others = outcomes.filter(pl.col("variant") != self.baseline.name)
        return f"{opening} {self._what_differs(others, length)}"

    def _what_differs(self, others: pl.DataFrame, length: pl.DataFrame) -> str:
        if others["games"][0] < FEWEST_GAMES:
            return f"There are {TOO_FEW} to compare another variant with it."
        if not (changes := established(others)):
            intervals = others.select("difference", "difference_low", "difference_high").rows()
            least = max(detectable(Interval(*interval)) for interval in intervals)
            return (
                "No other variant is shown to differ from it; a change of less than "
                f"about {100 * least:.1f} points could be missed."
            )
        largest, differing = changes[0]["variant"], len({change["variant"] for change in changes})
        moves = [
            f"{row['outcome']} {say(row, 'difference')}"
            for row in others.filter(variant=largest).to_dicts()
        ]
        turns, usual = (
            only(length, agents=changes[0]["agents"], variant=name)["turns"]
            for name in (largest, self.baseline.name)
        )
        which = (
            f"Variants that differ from it beyond chance: {differing} of {len(self.variants) - 1}. "
            f"The largest change is in {largest}"
            if len(self.variants) > 2
            else f"The other variant, {largest}, differs beyond chance"
        )
        lasting = f"Its games last {turns:.1f} turns, against {usual:.1f}."
        return f"{which}: {joined(moves)}. {lasting}"

    def _inert(self, samples: dict[tuple[str, str], Sample]) -> list[str]:
        """Such as the life of a character who is never dealt."""
        names = [
            variant.name
            for variant in self.variants
            if variant is not self.baseline
            and all(
                samples[agents, variant.name].result.digest
                == samples[agents, self.baseline.name].result.digest
                for agents in self.plan.agents
            )
        ]
        same = f"Not one game differs from those of {self.baseline.name} in: {listed(names)}."
        return [same] if names else []

    def _outcomes_section(
        self, outcomes: pl.DataFrame, length: pl.DataFrame, games: int
    ) -> Section:
        text = [
            f"Each variant has {games:,} games on the same seeds. Differences are from "
            f"{self.baseline.name}, game by game.",
            *legend(self.variants, self.plan.options if self.plan.grid else {}),
        ]
        if self.plan.precision:
            text.append(
                f"A pilot of {PILOT_GAMES} games a variant, on another seed, fixed that number so "
                f"that every rate is known to within {100 * self.plan.precision:g} points."
            )
        axes = list(self.baseline.point)
        if len(axes) == 1 and outcomes.schema[axes[0]].is_integer():
            by, series, panel = axes[0], "outcome", "agents"
        else:
            by, series, panel = "variant", "agents", "outcome"
            if len(self.variants) > MOST_ROWS:
                text.append(f"The chart shows the first {MOST_ROWS} variants.")
        drawn = outcomes.with_columns(pl.col("variant").replace(short_names(self.variants)))
        charts = [Chart("outcomes", "Who wins", drawn, "rate", "share of games", by, series, panel)]
        if len(self.variants) > 1:
            title, changes = "Change from the baseline", drawn.drop_nulls("difference")
            charts.append(
                Chart("changes", title, changes, "difference", "points", by, series, panel)
            )
        tables = [Table("outcomes", "Win rates", outcomes), Table("length", "Game length", length)]
        return Section("The variants", text, charts, tables)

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
        best, *rest = confirmed.to_dicts()
        lines = [
            f"{best['variant']} comes nearest to {percent(target)} for {self.outcome} with "
            f"{best['agents']} players. On fresh seeds it gives {_against_target(best)}.",
            *(
                f"With {row['agents']} players it gives {_against_target(row)}; "
                f"{row['games']:,} games can detect a miss of {100 * row['detectable']:.1f} points."
                for row in rest[len(finalists) - 1 :]
            ),
        ]
        return lines, _target_section(ranking, confirmed, target)

    def _confirm(self, lab: Lab, agents: str, variant: Variant, games: int, target: float) -> Plain:
        sample = self._play(lab, f"fresh-{games}/", agents, variant, games, _FRESH_SEED)
        rate = sample.rate(str(self.outcome))
        misses = None if games < FEWEST_GAMES else not rate.low <= target <= rate.high
        return (
            {"agents": agents, "variant": variant.name}
            | sample.outcome_row(str(self.outcome))
            | {"detectable": detectable(rate), "misses_target": misses}
        )


def _spelled(spec: str, name: str) -> str:
    """Built-in agents in lower case, however they were typed. A path keeps its own."""
    return spec.lower() if spec.lower() in (name, re.sub(r"_v\d+", "", name)) else spec


def _against_target(row: Plain) -> str:
    if row["misses_target"] is None:
        return f"{say(row, 'rate')}, in {TOO_FEW} to judge"
    return f"{say(row, 'rate')}, which {'misses' if row['misses_target'] else 'agrees with'} it"


def _target_section(ranking: pl.DataFrame, confirmed: pl.DataFrame, target: float) -> Section:
    text = (
        "The nearest of many variants is partly the luckiest. So the best are played again on a "
        "fresh seed, and those are the figures to quote. The chart shows the ranking's own games, "
        f"for up to {MOST_ROWS} variants."
    )
    title, marks = "Variants by distance from the target", {"target": target}
    chart = Chart("ranking", title, ranking, "rate", "win rate", "variant", marks=marks)
    tables = [Table("confirmation", "On fresh seeds", confirmed), Table("ranking", title, ranking)]
    return Section("The target", [text], [chart], tables)
