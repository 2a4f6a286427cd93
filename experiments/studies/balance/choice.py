"""Which finalist to propose, judged on fresh deals."""

from collections.abc import Callable, Sequence

from simcore.game import Plain
from tablesim.experiments.stats import claims
from tablesim.experiments.stats.claims import OFF_TARGET, ON_TARGET, UNFINISHED
from tablesim.experiments.stats.estimates import LEVEL
from tablesim.experiments.studies.balance.search import FINALISTS
from tablesim.experiments.studies.balance.space import Changes, Space
from tablesim.experiments.studies.balance.targets import Goal
from tablesim.experiments.studies.ladder import Ladder, Rung
from tablesim.experiments.studies.runs import Sample
from tablesim.experiments.studies.tables import outcome_row

PROPOSED, CONTRADICTED, NO_GAIN = "proposed", "contradicted", "no gain shown"


class Trial:
    """One variant's games between one rung's players, with a sample for each goal."""

    def __init__(self, played: Sequence[tuple[Goal, Sample]]) -> None:
        self.played = played
        self.rows = [self._row(*each) for each in played]
        self.verdicts = {row["verdict"] for row in self.rows}
        self.distance: float = max(row["distance"] for row in self.rows)

    @staticmethod
    def _row(goal: Goal, sample: Sample) -> Plain:
        row = outcome_row(sample, goal.outcome)
        verdict = claims.against_band(row, goal.low, goal.high)
        return row | {"distance": goal.miss(row["rate"]), "verdict": verdict}

    def beats(self, other: "Trial") -> bool:
        """Whether it is nearer to the target, by a change that is beyond chance."""
        level = LEVEL * claims.MAIN_SHARE / FINALISTS / len(self.played)
        pairs = zip(self.played, other.played, self.rows, other.rows, strict=True)
        gains = [
            outcome_row(own, goal.outcome, theirs).get("p")
            for (goal, own), (_, theirs), row, their_row in pairs
            if row["distance"] < their_row["distance"]
        ]
        return self.distance < other.distance and any(p is not None and p < level for p in gains)


class Choice:
    """`best` is the unchanged game if no change can be recommended."""

    def __init__(
        self,
        space: Space,
        ladder: Ladder,
        play: Callable[[Rung, Changes], Trial],
        finalists: Sequence[Changes],
    ) -> None:
        self._space, self._ladder, self._play = space, ladder, play
        self.trials: dict[tuple[Rung, Changes], Trial] = {}
        self.reasons: dict[Changes, str] = {}
        self.best: Changes = ()
        for changes in (*finalists, ()):
            self._own(changes)
        for changes in sorted(
            filter(None, dict.fromkeys(map(self._pruned, finalists))), key=self._preference
        ):
            is_contradicted = any(self._contradicts(rung, changes) for rung in ladder.above)
            self.reasons[changes] = CONTRADICTED if is_contradicted else PROPOSED
            if not is_contradicted:
                self.best = changes
                break
        for rung in ladder.rungs:
            for changes in (self.best, ()):
                self.trial(rung, changes)

    def trial(self, rung: Rung, changes: Changes) -> Trial:
        if (rung, changes) not in self.trials:
            self.trials[rung, changes] = self._play(rung, changes)
        return self.trials[rung, changes]

    def _own(self, changes: Changes) -> Trial:
        return self.trial(self._ladder.main, changes)

    def _preference(self, changes: Changes) -> tuple[bool, float, float]:
        """Shown to be on target; or else nearest to it; and then the simplest."""
        trial = self._own(changes)
        return trial.verdicts != {ON_TARGET}, trial.distance, self._space.cost(changes)

    def _pruned(self, changes: Changes) -> Changes:
        """Without every change whose gain cannot be shown."""
        if not changes or UNFINISHED in self._own(changes).verdicts:
            return ()
        simpler = [
            each
            for each in self._space.simpler(changes)
            if UNFINISHED not in self._own(each).verdicts
        ]
        rivals = [each for each in (*simpler, ()) if not self._own(changes).beats(self._own(each))]
        if not rivals:
            return changes
        self.reasons[changes] = NO_GAIN
        return self._pruned(min(rivals, key=self._preference))

    def _contradicts(self, rung: Rung, changes: Changes) -> bool:
        changed, usual = self.trial(rung, changes), self.trial(rung, ())
        is_news = (
            OFF_TARGET not in self._own(changes).verdicts or changed.distance >= usual.distance
        )
        return (
            UNFINISHED in changed.verdicts
            or (OFF_TARGET in changed.verdicts and is_news)
            or (usual.verdicts == {ON_TARGET} and changed.verdicts != {ON_TARGET})
            or usual.beats(changed)
        )
