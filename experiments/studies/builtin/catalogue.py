"""Which studies have a name, and one of them with its options checked."""

import dataclasses
from collections.abc import Mapping, Sequence
from typing import Any

from simcore.game import Plain
from simcore.inputs.errors import InputError, known_id
from simcore.setup import Setup
from tablesim.agents.seating import Seating
from tablesim.experiments.reports.content import Report
from tablesim.experiments.studies.builtin import cards
from tablesim.experiments.studies.grid import with_options
from tablesim.experiments.studies.ladder import Rung, usual_rungs
from tablesim.experiments.studies.names import PARTS_OF_FULL
from tablesim.experiments.studies.skill import with_skill
from tablesim.experiments.studies.variants import SCRIPT, Lab
from tablesim.games import GAMES, game_named, own_part

STUDIES: dict[str, Any] = {
    name: study
    for game in map(game_named, GAMES)
    for name, study in (own_part(game, "experiments.studies:STUDIES") or {}).items()
} | {"cards": cards}
"""Each module has `GAME_IDS`, `GAMES`, `STRONGER_GAMES`, `HEADLINE`, `VARIATIONS`, `check`,
`claims`, and `report`, which takes a lab for each game."""


@dataclasses.dataclass
class BuiltinStudy:
    """Making one checks it."""

    name: str
    agents: str
    """Who gives the answer."""
    options: Plain
    seed: int
    games: int
    stronger: Sequence[str] | None
    """None is the usual ladder."""
    stronger_games: int | None

    def __post_init__(self) -> None:
        self._module = STUDIES[self.name]
        self._by_game = self._options_by_game()
        self.setups = [Setup(game_named(id), options) for id, options in self._by_game.items()]
        self.options = {
            key: value for each in self._by_game.values() for key, value in each.items()
        }
        for setup in self.setups:
            self._module.check(setup)
            self._check_variations(setup)
            for agents in (self.agents, *(rung.agents for rung in self._rungs(setup.game.id))):
                Seating(setup, {"default": agents}).lineup()  # as one side's, as on the ladder

    def _rungs(self, game: str) -> list[Rung]:
        games = self.stronger_games
        if self.stronger is not None:
            games = games or self._module.STRONGER_GAMES
            return [Rung(agents, games, games) for agents in self.stronger]
        rungs = usual_rungs(game)
        return [
            rung._replace(games=games, headline_games=games) if games else rung for rung in rungs
        ]

    def _options_by_game(self) -> dict[str, Plain]:
        games = [game_named(id) for id in self._module.GAME_IDS]
        owners = {name: game for game in games for name in game.options.model_fields}
        given: dict[str, Plain] = {game.id: {} for game in games}
        for path, value in self.options.items():
            name = known_id("option", path.partition(".")[0], owners)
            self._check_not_varied(name)
            given[owners[name].id][path] = value
        return {game.id: with_options(game, given[game.id]) for game in games}

    def _check_not_varied(self, name: str) -> None:
        varied = {name for variation in self._module.VARIATIONS for name in variation}
        if name in varied or (name in PARTS_OF_FULL and "ruleset" in varied):
            raise InputError(
                f"the study {self.name} varies {name} itself, so it cannot be set; "
                "a study file can compare other variants"
            )

    def _check_variations(self, setup: Setup) -> None:
        options = self._by_game[setup.game.id]
        for variation in self._module.VARIATIONS if options else ():
            try:
                Setup(setup.game, options | variation)
            except InputError as error:
                played = ", ".join(f"{name}={value}" for name, value in variation.items())
                raise InputError(f"the study {self.name} also plays {played}: {error}") from None

    def identity(self) -> Plain:
        rungs = self._rungs(self._module.GAME_IDS[0])
        games = rungs[0].games if rungs and self.stronger is not None else self.stronger_games
        stronger = {"agents": [rung.agents for rung in rungs], "games": games}
        changed = {name: value for setup in self.setups for name, value in _changed(setup).items()}
        return {
            "study": self.name,
            "game": "+".join(self._module.GAME_IDS),
            "agents": None if self.agents == SCRIPT else self.agents,
            "options": changed or None,
            "seed": self.seed,
            "games": self.games,
            "stronger": stronger if rungs else None,
        }

    def report(self, lab: Lab) -> Report:
        lab.main = self.agents
        labs = [lab.at(setup.game, self._by_game[setup.game.id]) for setup in self.setups]
        report: Report = self._module.report(*labs)
        rungs = {lab.game.id: self._rungs(lab.game.id) for lab in labs}
        if not any(rungs.values()):
            return report
        claims, headline = self._module.claims, self._module.HEADLINE
        return with_skill(report, labs, claims, headline, rungs, is_ordered=self.stronger is None)


def _changed(setup: Setup) -> Mapping[str, Any]:
    usual = Setup(setup.game, {}).options.plain()
    return {key: value for key, value in setup.options.plain().items() if value != usual.get(key)}
