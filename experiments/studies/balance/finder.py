"""Running a plan with a target: search, confirm the finalists, and propose one."""

from collections.abc import Iterator
from dataclasses import replace

from simcore.game import Plain
from simcore.inputs.errors import InputError
from simcore.setup import Setup
from tablesim.experiments.reports.content import Report, columns
from tablesim.experiments.reports.wording import Wording
from tablesim.experiments.stats.claims import UNFINISHED
from tablesim.experiments.stats.estimates import games_for
from tablesim.experiments.stats.intervals import Interval, wilson
from tablesim.experiments.studies import from_file
from tablesim.experiments.studies.balance.choice import Choice, Trial
from tablesim.experiments.studies.balance.report import FinderReport
from tablesim.experiments.studies.balance.search import FINALISTS, Search, least_budget
from tablesim.experiments.studies.balance.space import Changes, Space
from tablesim.experiments.studies.balance.targets import Goal, goals_of
from tablesim.experiments.studies.grid import settings_of, variants_of, with_options
from tablesim.experiments.studies.ladder import Figure, Ladder, Rung, spelled
from tablesim.experiments.studies.plan import MAX_GAMES, SearchPlan
from tablesim.experiments.studies.runs import Runs, Sample
from tablesim.experiments.studies.tables import Rows, Tables, noted
from tablesim.games import game_named

_SEARCH_SEED = 10  # added to the study's, for the first round; each later one has the next
_MOST_CONFIRMING, _BUDGET, _BUDGET_OF_A_VARIANT, _MOST_CHANGES = 100_000, 60_000, 2000, 2


class BalanceStudy:
    """Making one checks the plan."""

    main_tables = ()  # `Choice` spends their share of the risk

    def __init__(self, plan: SearchPlan) -> None:
        self._game = game = game_named(plan.game)
        self.goals, self.options = goals_of(game, plan), {game: with_options(game, plan.options)}
        self._tables = {goal.players: self._table(goal.players) for goal in self.goals}
        self.setups = [Setup(game, options) for options in self._tables.values()]
        self._grid = None if plan.ranges else variants_of(game, plan.options, plan.grid)[0]
        if plan.ranges and not plan.max_changes:
            plan = plan.model_copy(update={"max_changes": _MOST_CHANGES})
        self.space = Space(game, list(self._tables.values()), plan)
        has_sizes = plan.ranges or None not in self._tables
        if has_sizes and any(knob.path == "num_players" for knob in self.space.knobs):
            raise InputError("ranges cannot have num_players; list the sizes of table as players")
        self.plan = self._sized(plan.with_defaults(game))
        self._agents = spelled(self.setups, self.plan.agents[0])[1]
        sizes = from_file.QUICK_SIZES if plan.quick else from_file.SIZES
        sized = self.plan.model_copy(update={"games": self._games})
        self.ladder = Ladder(self.setups, sized, sizes, from_file.MARGIN)

    def _table(self, players: int | None) -> Plain:
        options = self.options[self._game]
        if players is None:
            return options
        if "num_players" not in self._game.options.model_fields:
            raise InputError(f"{self._game.id} has one size of table, so it takes no players")
        if "num_players" in options:
            raise InputError(
                "give the size of table as players or as options.num_players, not both"
            )
        return options | {"num_players": players}

    def _sized(self, plan: SearchPlan) -> SearchPlan:
        tables, least = len(self._tables), least_budget(self.space, len(self._tables))
        half_width = plan.precision or min(goal.high - goal.low for goal in self.goals) / 4
        enough = games_for(half_width, Interval(0.5, 0, 1))
        if not plan.precision:
            plan = plan.with_defaults(games=min(_MOST_CONFIRMING, enough))
        usual = min(_BUDGET, _BUDGET_OF_A_VARIANT * len(self.space.variants) * tables)
        plan = plan.with_defaults(budget=max(least, usual))
        self._games, self._budget = plan.games or enough, max(plan.budget or 0, least * plan.quick)
        if self._budget < least:
            raise InputError(f"budget must be at least {least:,} games for these ranges")
        confirming = (FINALISTS + 1) * (self._games + (plan.stronger_games or 0))
        if (total := self._budget + tables * confirming) > MAX_GAMES:
            raise InputError(f"the study may need {total:,} games; allowed: up to {MAX_GAMES:,}")
        return plan

    def identity(self) -> Plain:
        """The same for every spelling of one plan."""
        plan = self.plan
        space: Plain = {
            "options": [setup.options.plain() for setup in self.setups],
            "ranges": [[knob.path, *knob.values] for knob in self.space.knobs],
        }
        if self._grid:
            space = {"variants": {variant.name: variant.options for variant in self._grid}}
        return space | {
            "study": "balance",
            "game": plan.game,
            "precision": plan.precision,
            "budget": self._budget,
            "agents": self._agents,
            "max_changes": plan.max_changes,
            "target": self.goals,
        }

    def measure(self, runs: Runs) -> Rows:
        search, variants, ladder = Search(self.space, self.goals), self.space.variants, self.ladder

        def counts(number: int, variant: int, games: int) -> list[tuple[int, int, int]]:
            own = replace(runs, games=games).on_seed(_SEARCH_SEED + number, f"round-{number + 1}/")
            return [
                (
                    sample.result.outcomes[goal.outcome]["count"],
                    sample.games,
                    sample.result.truncated,
                )
                for goal, sample in self._play(own, variants[variant])
            ]

        def trial(rung: Rung, changes: Changes) -> Trial:
            return Trial(self._play(ladder.played_by(runs, rung).fresh(), changes))

        def figures(runs: Runs) -> Iterator[Figure]:
            for goal, sample in self._play(runs.fresh(), choice.best):
                claim = f"{goal.outcome}/{goal.players}" if goal.players else goal.outcome
                yield Figure(claim, sample.rate(goal.outcome), sample.games, [sample])

        search.run(counts, self._budget)
        choice = Choice(self.space, ladder, trial, [variants[each] for each in search.finalists()])
        rows = {
            "confirmation": list(self._confirmation(choice)),
            "ranking": list(self._ranking(search)),
        }
        return rows | ladder.climb(
            replace(runs, options=self.setups[0].options.plain()), "rate", figures
        )

    def _play(self, runs: Runs, changes: Changes) -> list[tuple[Goal, Sample]]:
        played, settings = [], self.space.settings(changes).items()
        for goal in self.goals:
            name = f"{goal.players}/" * bool(goal.players) + self.space.name(changes)
            options = self._game.with_settings(self._tables[goal.players], settings)
            played.append((goal, replace(runs, options={}).play(name, options)))
        return played

    def _keys(self, changes: Changes, goal: Goal) -> Plain:
        return (
            {"variant": self.space.name(changes)}
            | {"changes": len(changes), "steps": self.space.steps(changes)}
            | ({"players": goal.players} if goal.players else {})
            | {"outcome": goal.outcome}
        )

    def _confirmation(self, choice: Choice) -> Iterator[Plain]:
        """The rows of the study's own players come first, and among those the proposal's."""
        rungs = [self.ladder.main, *self.ladder.rungs]
        order = sorted(choice.trials, key=lambda key: (rungs.index(key[0]), key[1] != choice.best))
        for rung, changes in order:
            for goal, row in zip(self.goals, choice.trials[rung, changes].rows, strict=True):
                keys = {"agents": rung.agents, **self._keys(changes, goal)}
                yield (
                    keys
                    | row
                    | columns("target", goal.band)
                    | {"choice": choice.reasons.get(changes)}
                )

    def _ranking(self, search: Search) -> Iterator[Plain]:
        rates, ranked = [belief.rate for belief in search.beliefs()], search.ranking()
        for rank, variant in enumerate(dict.fromkeys([*ranked, *search.counts]), 1):
            counts = search.counts[variant].tolist()
            for goal, (wins, games, cut), expected in zip(self.goals, counts, rates, strict=True):
                yield (
                    {"rank": rank, **self._keys(self.space.variants[variant], goal)}
                    | columns("rate", wilson(wins, games))
                    | {"estimate": float(expected[variant]), "games": games, "truncated": cut}
                    | ({"note": UNFINISHED} if search.is_unfinished(variant) else {})
                    | noted(games)
                )

    def report(self, say: Wording, tables: Tables) -> Report:
        size, *others = self._tables
        table = {} if size is None or others else {"num_players": size}  # of several, none is named
        unchanged = table | dict(settings_of(self._game, self.plan.options))
        return FinderReport(say, self.plan, self.space, self.ladder, tables, unchanged).report()
