"""Which studies have a name, and one of them with its options checked."""

import contextlib
import warnings
from collections import defaultdict
from collections.abc import Mapping
from dataclasses import replace
from typing import Any

from simcore.game import DECK, Game, Plain
from simcore.inputs.errors import InputError, known_id, listed
from simcore.setup import Setup
from tablesim.experiments.reports.content import Report
from tablesim.experiments.reports.wording import Wording
from tablesim.experiments.studies.builtin.definition import Builtin
from tablesim.experiments.studies.grid import with_options
from tablesim.experiments.studies.ladder import Ladder
from tablesim.experiments.studies.plan import BuiltinPlan
from tablesim.experiments.studies.runs import Runs
from tablesim.experiments.studies.tables import Rows, Tables
from tablesim.games import GAMES, game_named, own_part


def built_in() -> dict[str, dict[Game, Builtin]]:
    """A study that several games list, such as `cards`, plays them all."""
    found: dict[str, dict[Game, Builtin]] = defaultdict(dict)
    for game in map(game_named, GAMES):
        for name, study in (own_part(game, "experiments.studies:STUDIES") or {}).items():
            found[name][game] = study
    return dict(found)


class BuiltinStudy:
    """Making one checks it."""

    def __init__(self, name: str, plan: BuiltinPlan, options: Plain) -> None:
        self._name, games = name, built_in()[name]
        game, self._study = next(iter(games.items()))
        if any(study is not self._study for study in games.values()):
            raise InputError(
                f"{listed([each.id for each in games])} each have a study {name}; rename one"
            )
        self.main_tables = self._study.main_tables
        self.options = self._by_game(list(games), options)
        self.setups = [Setup(game, given) for game, given in self.options.items()]
        for setup in self.setups:
            self._study.check(setup)
            self._check_variations(setup.game)
        sizes = self._study.quick_sizes if plan.quick else self._study.sizes
        self.plan = plan.with_defaults(game, games=sizes.games)
        self.ladder = Ladder(self.setups, self.plan, sizes, self._study.margin)

    def _by_game(self, games: list[Game], options: Plain) -> dict[Game, Plain]:
        owners = {name: game for game in games for name in game.options.model_fields}
        owners[DECK] = next(
            (game for game in games if _is_deck_of(game, options.get(DECK))), games[0]
        )
        given: dict[Game, Plain] = {game: {} for game in games}
        for path, value in options.items():
            given[owners[known_id("option", path.partition(".")[0], owners)]][path] = value
        by_game = {game: with_options(game, given[game]) for game in games}
        varied = {name for variation in self._study.variations for name in variation}
        if names := [name for each in by_game.values() for name in each if name in varied]:
            raise InputError(
                f"the study {self._name} varies {names[0]} itself, so it cannot be set; "
                "a study file can compare other variants"
            )
        return by_game

    def _check_variations(self, game: Game) -> None:
        options = self.options[game]
        for variation in self._study.variations if options else ():
            try:
                Setup(game, options | variation)
            except InputError as error:
                played = ", ".join(f"{name}={value}" for name, value in variation.items())
                raise InputError(f"the study {self._name} also plays {played}: {error}") from None

    def identity(self) -> Plain:
        changed = {name: value for setup in self.setups for name, value in _changed(setup).items()}
        return {
            "study": self._name,
            "game": "+".join(game.id for game in self.options),
            "agents": self.plan.agents[0],
            "options": changed or None,
        }

    def measure(self, *games: Runs) -> Rows:
        """Every table says whose games it has."""
        rows: Rows = defaultdict(list)
        for number, runs in enumerate(games):
            if any(set(runs.game.roles) & set(other.game.roles) for other in games[:number]):
                runs = replace(runs, stage=f"{runs.game.id}/")  # a role names a run
            for name, table in self._study.measure(runs, self.ladder).items():
                rows[name] += [{"agents": runs.agents} | row for row in table]
        return dict(rows)

    def report(self, say: Wording, tables: Tables) -> Report:
        return self._study.report(say, self.ladder, tables)


def _is_deck_of(game: Game, deck: Any) -> bool:
    with contextlib.suppress(InputError), warnings.catch_warnings(action="ignore"):
        return bool(game.parse_options({DECK: deck}))
    return False


def _changed(setup: Setup) -> Mapping[str, Any]:
    usual = Setup(setup.game, {}).options.plain()
    return {key: value for key, value in setup.options.plain().items() if value != usual.get(key)}
