"""Playing a user's variants side by side."""

from dataclasses import replace

from simcore.game import Plain
from simcore.inputs.errors import InputError
from tablesim.experiments.reports.content import Report, columns
from tablesim.experiments.reports.wording import Wording
from tablesim.experiments.stats.estimates import games_for
from tablesim.experiments.stats.intervals import Interval
from tablesim.experiments.studies import ladder
from tablesim.experiments.studies.file_report import FileReport
from tablesim.experiments.studies.grid import Variant, designs_of, variants_of, with_options
from tablesim.experiments.studies.ladder import Figure, Ladder, Sizes
from tablesim.experiments.studies.plan import MAX_GAMES, PILOT_GAMES, StudyPlan
from tablesim.experiments.studies.runs import Runs, Sample
from tablesim.experiments.studies.tables import Rows, Tables, noted, outcome_row, telling_outcomes
from tablesim.games import game_named, own_part

SIZES, QUICK_SIZES = Sizes(10_000, search=200), Sizes(1000, search=40)
MARGIN = 0.05
_ALL_GAMES, _FEWEST_OF_A_VARIANT = 100_000, 200
_PILOT_SEED = 1  # added to the study's


class Comparison:
    """Making one checks the plan. `baseline` is that variant's name in a folder that it resumes."""

    main_tables = ("outcomes", "leads", "characters")

    def __init__(self, plan: StudyPlan, baseline: object = None) -> None:
        game = game_named(plan.game)
        self.variants, self.baseline = (
            designs_of(game, plan.options, plan.variants)
            if plan.variants
            else variants_of(game, plan.options, plan.grid)
        )
        if self.baseline.name == "default" and baseline == "baseline":
            self.baseline = self.variants[0] = replace(self.baseline, name="baseline")
        self.setups = [variant.setup for variant in self.variants]
        is_shared = plan.grid or plan.variants
        self.options = {game: with_options(game, plan.options) if is_shared else {}}
        plan = plan.with_defaults(game)
        runs = len(self.variants) * len(plan.agents)
        games = min(SIZES.games, max(_FEWEST_OF_A_VARIANT, _ALL_GAMES // runs))
        self.plan = plan if plan.precision else plan.with_defaults(games=games)
        most = self.plan.games or games_for(plan.precision or 1, Interval(0.5, 0, 1))
        if (total := most * runs) > MAX_GAMES:
            raise InputError(f"the study may need {total:,} games; allowed: up to {MAX_GAMES:,}")
        self._lineups: dict[str, str] = {}
        for agents in plan.agents:
            spec, name = ladder.spelled(self.setups, agents)
            if name in self._lineups:
                raise InputError(f"agents has {name} twice")
            self._lineups[name] = spec
        sized = self.plan.model_copy(update={"games": most})
        self.ladder = Ladder(self.setups, sized, QUICK_SIZES if plan.quick else SIZES, MARGIN)

    def identity(self) -> Plain:
        """The same for every spelling of one plan."""
        return {
            "study": "custom",
            "game": self.plan.game,
            "precision": self.plan.precision,
            "agents": list(self._lineups),
            "baseline": self.baseline.name,
            "variants": {variant.name: variant.options for variant in self.variants},
        }

    def measure(self, runs: Runs) -> Rows:
        runs = replace(runs, games=self.plan.games or self._pilot(runs))
        rows: Rows = {"outcomes": [], "length": [], "characters": []}
        for agents in self._lineups.values():
            theirs = replace(runs, agents=agents)
            usual = _play(theirs, self.baseline)
            for variant in self.variants:
                sample = _play(theirs, variant)
                keys = {"agents": agents, "variant": variant.name, **variant.point}
                unit = "turns" if "turns" in sample.result.totals else "decisions"
                length = {"digest": sample.result.digest, **columns(unit, sample.mean(unit))}
                rows["outcomes"] += [
                    keys | outcome_row(sample, id, usual) for id in runs.game.outcomes
                ]
                rows["length"].append(keys | length | noted(sample.games, sample))
                rows["characters"] += [keys | row for row in _new_characters(variant, sample)]
        return rows | self._climb(replace(runs, options=self.baseline.options), rows)

    def _pilot(self, runs: Runs) -> int:
        """Its games fix the study's size, and count for nothing else."""
        pilot = replace(runs, games=PILOT_GAMES).on_seed(_PILOT_SEED, "pilot/")
        samples = [
            _play(replace(pilot, agents=agents), variant)
            for agents in self._lineups.values()
            for variant in self.variants
        ]
        rates = [sample.rate(outcome) for sample in samples for outcome in runs.game.outcomes]
        return max(2, *(games_for(self.plan.precision or 1, rate) for rate in rates))

    def _climb(self, runs: Runs, found: Rows) -> Rows:
        """The ladder plays a designer's characters, or else the change that seems largest."""
        rows = [
            row for row in found["outcomes"] if row["agents"] == runs.agents and "difference" in row
        ]
        rows.sort(key=lambda row: ("note" in row, -abs(row["difference"])))
        name = (found["characters"] or rows or found["outcomes"])[0]["variant"]
        chosen = next(variant for variant in self.variants if variant.name == name)
        is_picked = (
            len(self.variants) > 2 and len(self.ladder.rungs) > 1 and not found["characters"]
        )

        def play(runs: Runs, variant: Variant = self.baseline) -> Sample:
            return _play(runs.fresh() if is_picked else runs, variant)

        def figures(runs: Runs) -> list[Figure]:
            usual, changed = play(runs), play(runs, chosen)
            if own := _new_characters(chosen, changed):
                return [
                    Figure.of(f"{name}/{row['character']}", row, "effect", changed) for row in own
                ]
            if not rows:
                return ladder.rates(runs, usual)
            return [
                Figure.of(
                    f"{name}/{id}", outcome_row(changed, id, usual), "difference", usual, changed
                )
                for id in telling_outcomes(runs.game)
            ]

        column = "effect" if rows or found["characters"] else "rate"
        return self.ladder.climb(runs, column, figures) | {"leads": self.ladder.leads(runs, play)}

    def report(self, say: Wording, tables: Tables) -> Report:
        (options,) = self.options.values()
        return FileReport(
            say, self.plan, options, self.variants, self.baseline, self.ladder, tables
        ).report()


def _play(runs: Runs, variant: Variant) -> Sample:
    return replace(runs, options={}).play(variant.name, variant.options)


def _new_characters(variant: Variant, sample: Sample) -> list[Plain]:
    """What each does to his player's chance, in a game that lets a designer add any."""
    rows = own_part(variant.setup.game, "experiments.studies:NEW_CHARACTERS")
    return rows(variant.setup, sample) if rows else []
