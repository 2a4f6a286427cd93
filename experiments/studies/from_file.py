"""Running a user's plan: compare its variants, and look for the one nearest to a target."""

import dataclasses

import polars as pl

from simcore.game import Plain
from simcore.inputs.errors import InputError, known_id
from simcore.setup import Setup
from tablesim.agents.seating import Seating
from tablesim.experiments.reports.content import Report, columns
from tablesim.experiments.stats.estimates import FEWEST_GAMES, detectable, games_for
from tablesim.experiments.stats.intervals import Interval
from tablesim.experiments.studies.file_report import Comparison, with_target
from tablesim.experiments.studies.grid import (
    Variant,
    learn_variants,
    spelled_agents,
    variants_of,
    with_options,
)
from tablesim.experiments.studies.plan import MAX_GAMES, PILOT_GAMES, StudyPlan
from tablesim.experiments.studies.variants import (
    FRESH_SEED,
    Lab,
    Sample,
    frame_of,
)
from tablesim.games import game_named

GAMES, FINALISTS = 10_000, 3
_PILOT_SEED = 1  # added to the study's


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
        learn_variants(lab.say, self.variants)
        inert = [variant for variant in self.variants if self._is_inert(variant, samples)]
        report = Comparison(
            lab.say, self.plan, self.variants, self.baseline, inert, games, outcomes, length
        ).report()
        if not self.plan.target:
            return report
        target = self.plan.target.rate
        ranking = self._ranking(outcomes, target)
        confirmed = self._confirmation(lab, ranking, target, games)
        return with_target(report, lab.say, target, ranking, confirmed, list(self.baseline.point))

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

    def _is_inert(self, variant: Variant, samples: dict[tuple[str, str], Sample]) -> bool:
        """Such as the life of a character who is never dealt."""
        return variant is not self.baseline and all(
            samples[agents, variant.name].result.digest
            == samples[agents, self.baseline.name].result.digest
            for agents in self.plan.agents
        )

    def _ranking(self, outcomes: pl.DataFrame, target: float) -> pl.DataFrame:
        return (
            outcomes.filter(agents=self.plan.agents[0], outcome=self.outcome)
            .select("variant", *self.baseline.point, "rate", "rate_low", "rate_high", "truncated")
            .with_columns(distance=(pl.col("rate") - target).abs())
            .sort("distance", maintain_order=True)
            .with_row_index("rank", offset=1)
        )

    def _confirmation(
        self, lab: Lab, ranking: pl.DataFrame, target: float, games: int
    ) -> pl.DataFrame:
        by_name = {variant.name: variant for variant in self.variants}
        finalists = [by_name[name] for name in ranking["variant"][:FINALISTS]]
        checks = [(self.plan.agents[0], variant, games) for variant in finalists]
        checks += [
            (agents, finalists[0], self.plan.stronger_games) for agents in self.plan.stronger
        ]
        return frame_of(self._confirm(lab, *check, target) for check in checks)

    def _confirm(self, lab: Lab, agents: str, variant: Variant, games: int, target: float) -> Plain:
        sample = self._play(lab, f"fresh-{games}/", agents, variant, games, FRESH_SEED)
        rate = sample.rate(str(self.outcome))
        misses = None if games < FEWEST_GAMES else not rate.low <= target <= rate.high
        return (
            {"agents": agents, "variant": variant.name}
            | sample.outcome_row(str(self.outcome))
            | {"detectable": detectable(rate), "misses_target": misses}
        )
