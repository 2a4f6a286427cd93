"""The studies that have a name."""

import dataclasses
from collections.abc import Sequence
from typing import Any

from simcore.game import Plain
from simcore.setup import Setup
from tablesim.agents.seating import Seating
from tablesim.experiments.reports.content import Report
from tablesim.experiments.studies import characters, drako, factions, nuke
from tablesim.experiments.studies.lab import Lab
from tablesim.experiments.studies.skill import with_skill
from tablesim.games import game_named

STUDIES: dict[str, Any] = {
    "nuke": nuke,
    "factions": factions,
    "characters": characters,
    "drako": drako,
}
"""Each module has `GAME`, `GAMES`, `STRONGER_GAMES`, `report` and `claims`."""
STRONGER = ("search", "neural")


@dataclasses.dataclass(frozen=True)
class BuiltinStudy:
    name: str
    seed: int
    games: int
    stronger: Sequence[str]
    stronger_games: int

    def __post_init__(self) -> None:
        for agents in self.stronger:  # as one side's agent, which is how they will be seated
            Seating(Setup(game_named(STUDIES[self.name].GAME), {}), {"default": agents}).lineup()

    def identity(self) -> Plain:
        stronger = {"agents": self.stronger, "games": self.stronger_games}
        return {
            "study": self.name,
            "game": STUDIES[self.name].GAME,
            "seed": self.seed,
            "games": self.games,
            "stronger": stronger if self.stronger else None,
        }

    def report(self, lab: Lab) -> Report:
        study = STUDIES[self.name]
        report: Report = study.report(lab)
        if not self.stronger:
            return report
        return with_skill(report, lab, study.claims, self.stronger, self.stronger_games)
