"""Running a plan with ranges: search, confirm the finalists, and propose one."""

from collections.abc import Iterator

from simcore.game import Plain
from simcore.inputs.errors import InputError
from simcore.setup import Setup
from tablesim.agents.seating import Seating
from tablesim.experiments.reports.content import Report, columns
from tablesim.experiments.stats.estimates import games_for
from tablesim.experiments.stats.intervals import Interval, wilson
from tablesim.experiments.studies.balance.report import Found, report_of
from tablesim.experiments.studies.balance.search import FINALISTS, Search, least_budget
from tablesim.experiments.studies.balance.space import Changes, Space
from tablesim.experiments.studies.balance.targets import ON_TARGET, Goal, goals_of
from tablesim.experiments.studies.grid import settings_of, spelled_agents, with_options
from tablesim.experiments.studies.plan import MAX_GAMES, SearchPlan
from tablesim.experiments.studies.variants import FRESH_SEED, Lab, Sample, frame_of
from tablesim.games import game_named

_SEARCH_SEED = 10  # added to the study's, for the first round; each later one has the next
_MOST_CONFIRMING = 100_000


class BalanceStudy:
    """Making one checks the plan. `cap` lowers the budget as far as the search allows."""

    def __init__(self, plan: SearchPlan, cap: int | None = None) -> None:
        self.plan, self.game = plan, game_named(plan.game)
        self.goals = goals_of(self.game, plan)
        self.options = with_options(self.game, plan.options)
        self._tables = {goal.players: self._table(goal.players) for goal in self.goals}
        self.setups = [Setup(self.game, options) for options in self._tables.values()]
        self.space = Space(self.game, list(self._tables.values()), plan.ranges, plan.max_changes)
        if any(knob.path == "num_players" for knob in self.space.knobs):
            raise InputError("ranges cannot have num_players; list the sizes of table as players")
        narrowest = min(goal.high - goal.low for goal in self.goals)
        enough = min(_MOST_CONFIRMING, games_for(narrowest / 4, Interval(0.5, 0, 1)))
        self.games = plan.games or enough
        self.budget = self._checked_budget(cap)
        for setup in self.setups:
            for agents in (*plan.agents, *plan.stronger):
                Seating(setup, agents).lineup()
        self._agent_name = Seating(self.setups[0], plan.agents[0]).name
        self.agents = spelled_agents(plan.agents[0], self._agent_name)

    def _table(self, players: int | None) -> Plain:
        if players is None:
            return self.options
        if "num_players" not in self.game.options.model_fields:
            raise InputError(f"{self.game.id} has one size of table, so it takes no players")
        if "num_players" in self.options:
            raise InputError(
                "give the size of table as players or as options.num_players, not both"
            )
        return self.options | {"num_players": players}

    def _checked_budget(self, cap: int | None) -> int:
        plan, tables = self.plan, len(self._tables)
        if plan.budget < (least := least_budget(self.space, tables)):
            raise InputError(f"budget must be at least {least:,} games for these ranges")
        confirming = (FINALISTS + 1) * self.games + len(plan.stronger) * plan.stronger_games
        if (total := plan.budget + tables * confirming) > MAX_GAMES:
            raise InputError(f"the study may need {total:,} games; allowed: up to {MAX_GAMES:,}")
        return min(plan.budget, max(least, cap or plan.budget))

    def identity(self) -> Plain:
        """The same for every spelling of one plan."""
        plan = self.plan
        return {
            "study": "balance",
            "game": plan.game,
            "seed": plan.seed,
            "games": self.games,
            "budget": self.budget,
            "agents": self._agent_name,
            "options": [setup.options.plain() for setup in self.setups],
            "ranges": [[knob.path, *knob.values] for knob in self.space.knobs],
            "max_changes": plan.max_changes,
            "target": self.goals,
            "stronger": {"agents": plan.stronger, "games": plan.stronger_games},
        }

    def report(self, lab: Lab) -> Report:
        search = Search(self.space, self.goals)

        def wins(number: int, variant: int, games: int) -> list[int]:
            stage, changes = f"round-{number + 1}", self.space.variants[variant]
            played = self._play(lab, stage, self.agents, changes, games, _SEARCH_SEED + number)
            return [sample.result.outcomes[goal.outcome]["count"] for goal, sample in played]

        search.run(wins, self.budget)
        finalists = [self.space.variants[each] for each in search.finalists()]
        fresh = {
            each: self._confirm(lab, self.agents, each, self.games) for each in [*finalists, ()]
        }
        best = min(fresh, key=lambda changes: self._preference(changes, fresh[changes]))
        rows = [*fresh.pop(best), *(row for rows in fresh.values() for row in rows)]
        for agents in self.plan.stronger:
            rows += self._confirm(lab, agents, best, self.plan.stronger_games)
        found = Found(
            self.space, best, frame_of(rows), frame_of(self._ranking(search)), self.budget
        )
        return report_of(lab.say, self.plan.title, found, self._unchanged())

    def _unchanged(self) -> Plain:
        """The settings of the game that the search began with. Of several tables, none is named."""
        size, *others = self._tables
        table = {} if size is None or others else {"num_players": size}
        return table | dict(settings_of(self.game, self.plan.options))

    def _play(
        self, lab: Lab, stage: str, agents: str, changes: Changes, games: int, fresh: int
    ) -> Iterator[tuple[Goal, Sample]]:
        for goal in self.goals:
            table = f"{goal.players}/" if goal.players else ""
            variant = f"{stage}/{agents}/{table}{self.space.name(changes)}"
            settings = self.space.settings(changes).items()
            options = self.game.with_settings(self._tables[goal.players], settings)
            yield goal, lab.play(variant, agents, options, games, fresh)

    def _keys(self, changes: Changes, goal: Goal) -> Plain:
        return (
            {"variant": self.space.name(changes)}
            | {"changes": len(changes), "steps": self.space.steps(changes)}
            | ({"players": goal.players} if goal.players else {})
            | {"outcome": goal.outcome}
        )

    def _confirm(self, lab: Lab, agents: str, changes: Changes, games: int) -> list[Plain]:
        played = self._play(lab, f"fresh-{games}", agents, changes, games, FRESH_SEED)
        return [
            {"agents": agents, **self._keys(changes, goal), **sample.outcome_row(goal.outcome)}
            | columns("target", goal.band)
            | {"distance": goal.miss(sample.rate(goal.outcome).estimate)}
            | {"verdict": goal.verdict(sample.rate(goal.outcome), games)}
            for goal, sample in played
        ]

    def _preference(self, changes: Changes, rows: list[Plain]) -> tuple[bool, float, float]:
        """Shown to be on target; or else nearest to it; and then the simplest."""
        is_shown = all(row["verdict"] == ON_TARGET for row in rows)
        return not is_shown, max(row["distance"] for row in rows), self.space.cost(changes)

    def _ranking(self, search: Search) -> Iterator[Plain]:
        rates = [belief.rate for belief in search.beliefs()]
        for rank, variant in enumerate(search.ranking(), 1):
            games = search.games[variant]
            for goal, wins, expected in zip(self.goals, search.wins[variant], rates, strict=True):
                yield (
                    {"rank": rank, **self._keys(self.space.variants[variant], goal), "games": games}
                    | columns("rate", wilson(int(wins), games))
                    | {"estimate": float(expected[variant])}
                )
