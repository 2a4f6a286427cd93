"""The ladder: who plays a study, and its main figures again with stronger players."""

import contextlib
import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from simcore.game import Plain
from simcore.inputs.errors import InputError
from simcore.setup import Setup
from tablesim.agents.search.tuning import GuidedTuning
from tablesim.agents.seating import Seating
from tablesim.experiments.reports.content import columns, interval_in
from tablesim.experiments.stats import estimates
from tablesim.experiments.stats.estimates import FEWEST_GAMES, Values
from tablesim.experiments.stats.intervals import Interval
from tablesim.experiments.stats.paired import Moments
from tablesim.experiments.studies.plan import Plan
from tablesim.experiments.studies.runs import Runs, Sample
from tablesim.experiments.studies.tables import (
    LADDER,
    Rows,
    noted,
    telling_outcomes,
    tested,
)
from tablesim.games import default_agent, own_part

SCRIPT, BRIEF_SEARCH = "scripted", "search:25"
_ERRATIC = ("neural:temperature=1", "neural:temperature=0.5")
_ERRING, _UNKNOWN, _NETWORK, _SEARCH, _NAMED_STRONGER = range(3, 8)
_TIERS = {
    r"random_v\d+": 0,
    r"scripted_v\d+.*": 1,
    r"(neural|search)_v1(:.*)?": 2,
    r"neural_v\d+:temperature=.*": _ERRING,
    r"neural_v\d+": _NETWORK,
    r"search_v\d+(:\d+)?": _SEARCH,
}


class Sizes(NamedTuple):
    """The games that a study plays of a variant, unless it is told otherwise."""

    games: int
    search: int
    """Between players who search, which takes over a hundred times as long."""


class Rung(NamedTuple):
    agents: str
    games: int


class Sides(NamedTuple):
    """A game's `SIDES` split its table in two, so that one agent can play against another."""

    outcome: str
    roles: Sequence[str]
    """Those that want the outcome."""


class Figure(NamedTuple):
    claim: str
    interval: Interval
    games: int
    samples: Sequence[Sample] = ()
    """Those whose wins it counts."""

    @staticmethod
    def of(claim: str, row: Plain, column: str, *samples: Sample) -> "Figure":
        return Figure(claim, interval_in(row, column), row["games"], samples)


def _rank(name: str, unknown: int) -> tuple[int, int, float]:
    """How strong a line-up is, as far as the arena has measured it. A user's is `unknown`."""
    tiers = (tier for form, tier in _TIERS.items() if re.fullmatch(form, name) and "," not in name)
    tier, number = next(tiers, unknown), re.search(r"[:=](\d+\.?\d*)$", name)
    version = int(re.findall(r"\d+", name)[0]) if _ERRING <= tier != unknown else 0
    if tier == _SEARCH:
        return tier, version, float(number[1]) if number else GuidedTuning().iterations
    return tier, version, -float(number[1]) if number and tier == _ERRING else 0


def spelled(setups: Sequence[Setup], spec: str) -> tuple[str, str]:
    """A spec that can play, with built-in agents in lower case; and its name, with versions."""
    seatings = [Seating(setup, spec) for setup in setups]
    for seating in seatings:
        seating.lineup()
    name = seatings[0].name
    return spec.lower() if spec.lower() in (name, re.sub(r"_v\d+", "", name)) else spec, name


class Ladder:
    """Making one checks its agents. `margin` is how near two rungs must be to agree."""

    def __init__(self, setups: Sequence[Setup], plan: Plan, sizes: Sizes, margin: float) -> None:
        self.margin, self.has_sides = margin, plan.skill
        games, usual = plan.games or sizes.games, default_agent(setups[0].game)
        spec, main = spelled(setups, plan.agents[0])
        usual_name = Seating(setups[0], usual).name
        self.main, self.is_ranked = Rung(spec, games), _rank(main, _UNKNOWN)[0] != _UNKNOWN
        found = {main: (_rank(main, _UNKNOWN), self.main)}

        def add(agents: str) -> None:
            spec, name = spelled(setups, agents)
            rank = _rank(name, _NAMED_STRONGER)
            most = sizes.search if rank[0] >= _SEARCH else sizes.games
            is_cheap = rank[0] < 2 and agents not in (plan.stronger or ())
            size = games if is_cheap else plan.stronger_games or min(games, most)
            found.setdefault(name, (rank, Rung(spec, size)))

        for agents in plan.agents[1:]:
            spec, name = spelled(setups, agents)
            found.setdefault(name, (_rank(name, -1), Rung(spec, games)))
        for agents in (*self._of_skill(setups, plan, usual), *(plan.stronger or ())):
            add(agents)
        if plan.stronger is None and (plan.stronger_games or games) >= FEWEST_GAMES:
            with contextlib.suppress(InputError):  # a game may have nobody stronger
                add(BRIEF_SEARCH if main == usual_name else usual)
        self.rungs = [rung for _, rung in sorted(found.values(), key=lambda each: each[0])]
        self.above = self.rungs[self.rungs.index(self.main) + 1 :]
        self.reference = found.get(usual_name, found[main])[1]
        """The rung with which the others are compared."""
        if self.above and self.reference not in self.above:
            self.reference = self.main

    @staticmethod
    def _of_skill(setups: Sequence[Setup], plan: Plan, usual: str) -> list[str]:
        if not plan.skill:
            return []
        for game in (setup.game for setup in setups):
            if own_part(game, "experiments.studies:SIDES") is None:
                raise InputError(f"{game.id} has no ladder of players, so it takes no skill")
        strong = [*_ERRATIC, usual, BRIEF_SEARCH, *["search"] * (not plan.quick)]
        return ["random", SCRIPT, *(strong if plan.stronger is None else ())]

    @property
    def steps(self) -> list[tuple[Rung, Rung]]:
        """From the study's players up to the reference, and from that to the top."""
        pairs = ((self.main, self.reference), (self.reference, self.rungs[-1]))
        return [
            (low, high) for low, high in pairs if self.rungs.index(low) < self.rungs.index(high)
        ]

    def played_by(self, runs: Runs, rung: Rung) -> Runs:
        return replace(runs, agents=rung.agents, games=rung.games)

    def climb(self, runs: Runs, column: str, figures: Callable[[Runs], Iterable[Figure]]) -> Rows:
        """`column` is `rate` or `effect`. With `--skill` there is also the table `uneven`."""
        found = {rung: list(figures(self.played_by(runs, rung))) for rung in self.rungs}
        sides = {rung: self._against_script(runs, rung) for rung in self.rungs if self.has_sides}
        rows = []
        for number, usual in enumerate(found[self.reference]):
            for rung in self.rungs:
                figure = found[rung][number]
                row = {"game": runs.game.id, "claim": figure.claim, "agents": rung.agents}
                rows.append(
                    row
                    | columns(column, figure.interval)
                    | ({} if rung == self.reference else _change(figure, usual))
                    | (columns("strength", _strength(sides[rung])) if sides else {})
                    | {"games": figure.games}
                    | {"truncated": sum(each.result.truncated for each in figure.samples)}
                    | noted(figure.games, *figure.samples)
                )
        return {LADDER: rows} | ({"uneven": list(_uneven_rows(runs, sides))} if sides else {})

    def leads(self, runs: Runs, play: Callable[[Runs], Sample]) -> list[Plain]:
        """For each rung, the outcome that came most often against the next."""
        rows = []
        for rung in self.rungs:
            sample = play(self.played_by(runs, rung))
            first, second, *_ = sorted(runs.game.outcomes, key=lambda id: -sample.rate(id).estimate)
            lead = estimates.paired_difference(sample.won(first), sample.won(second))
            rows.append(
                {"agents": rung.agents, "outcome": first, "runner_up": second}
                | tested("difference", lead, sample.games, sample)
                | {"games": sample.games, "truncated": sample.result.truncated}
            )
        return rows

    def _against_script(self, runs: Runs, rung: Rung) -> dict[str, tuple[Values, Sample]]:
        """Its wins on each side, when the script has the other."""
        sides: Sides = own_part(runs.game, "experiments.studies:SIDES")

        def play(own: str, other: str) -> Sample:
            name = f"{runs.game.id}/sides/{own}-against-{other}"
            agents = {"default": other} | dict.fromkeys(sides.roles if own != other else (), own)
            return self.played_by(runs, rung).fewer(4).play_mixed(name, agents)

        for_it, against = play(rung.agents, SCRIPT), play(SCRIPT, rung.agents)
        lost = against.won(sides.outcome) | against.won("truncated")
        return {
            sides.outcome: (for_it.won(sides.outcome), for_it),
            f"not {sides.outcome}": (~lost, against),
        }


def rates(runs: Runs, sample: Sample) -> list[Figure]:
    """The main figures of a study that asks who wins."""
    outcomes = telling_outcomes(runs.game)
    return [Figure(id, sample.rate(id), sample.games, [sample]) for id in outcomes]


def _change(figure: Figure, usual: Figure) -> Plain:
    games = min(figure.games, usual.games)
    change = estimates.unpaired_difference(figure.interval, usual.interval, games)
    games *= math.isfinite(change.interval.estimate)
    return tested("difference", change, games, *figure.samples, *usual.samples)


def _strength(sides: Mapping[str, tuple[Values, Sample]]) -> Interval:
    (one, _), (other, _) = sides.values()
    games = min(len(one), len(other))
    return Moments().add(one[:games] / 2 + other[:games] / 2).share_interval()


def _uneven_rows(
    runs: Runs, sides: Mapping[Rung, Mapping[str, tuple[Values, Sample]]]
) -> Iterator[Plain]:
    script = next(rung for rung in sides if rung.agents.startswith(SCRIPT))
    for rung in (rung for rung in sides if rung != script):
        for side, (wins, sample) in sides[rung].items():
            usual, usual_sample = sides[script][side]
            games = min(len(wins), len(usual))
            gain = estimates.paired_difference(wins[:games], usual[:games])
            yield (
                {"game": runs.game.id, "side": side, "agents": rung.agents}
                | columns("rate", estimates.rate(wins))
                | tested("difference", gain, games, sample, usual_sample)
                | {"games": len(wins), "truncated": sample.result.truncated}
            )
