"""`study`: ask a question of balance, and get words, charts and tables."""

import contextlib
import os
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import polars as pl

from simcore.game import Plain
from simcore.inputs.errors import InputError, folded, shown, unknown, whole_number
from simcore.inputs.files import PathLike
from simcore.setup import check_seed
from tablesim.experiments.reports import page
from tablesim.experiments.reports.content import Report, Section, Table
from tablesim.experiments.runs import folders
from tablesim.experiments.runs.runner import Runner
from tablesim.experiments.stats.estimates import FEWEST_GAMES
from tablesim.experiments.studies import custom
from tablesim.experiments.studies.builtin import STRONGER, STUDIES, BuiltinStudy
from tablesim.experiments.studies.lab import Lab, frame_of
from tablesim.experiments.studies.plan import MAX_GAMES, StudyPlan, lineups, read_plan
from tablesim.games import game_named

QUICK_GAMES, QUICK_STRONGER_GAMES = 300, 4
_OUTPUTS = (folders.RUNS, page.PAGE, page.TABLES, page.CHARTS)


@dataclass(frozen=True)
class StudyResult:
    title: str
    answer: list[str]
    """The report's first lines."""
    tables: dict[str, pl.DataFrame] = field(repr=False)
    charts: dict[str, str] = field(repr=False)
    """As SVG."""
    report: Path | None
    """The HTML page, if there was an `out`."""


def study(
    question: PathLike | Mapping[str, Any],
    *,
    out: PathLike | None = None,
    games: int | None = None,
    seed: int | None = None,
    quick: bool = False,
    skill: bool = False,
    stronger: str | Sequence[str] | None = None,
    stronger_games: int | None = None,
    allow_changed_agents: bool = False,
    threads: int | None = None,
    cluster: str | None = None,
    progress: bool = False,
) -> StudyResult:
    """Run a built-in study, a study file, or a dict with a study file's keys.

    `games` is for each variant. `skill` adds the `stronger` agents to a built-in study. `out` is a
    folder for the report and every game's rows, from which the same call resumes, unless an
    agent's code or weights have changed.
    """
    given = {"games": games, "seed": seed, "stronger": stronger, "stronger_games": stronger_games}
    given = {key: value for key, value in given.items() if value is not None}
    begun = folders.begun_as(None if out is None else folders.folder_path(out))
    with contextlib.ExitStack() as stack:
        stack.enter_context(folders.agents_as_begun(begun))
        chosen = _choose(question, given, quick, skill, begun)
        identity = chosen.identity()
        runner = stack.enter_context(
            Runner(threads, cluster, progress, allow_changed_agents=allow_changed_agents)
        )
        scratch = stack.enter_context(tempfile.TemporaryDirectory()) if out is None else None
        folder = folders.folder_path(scratch or out)
        stack.enter_context(folders.claiming(folder, folders.STUDY, identity, _OUTPUTS))
        size = identity["games"] or custom.GAMES
        lab = Lab(game_named(identity["game"]), folder, runner, identity["seed"], size)
        report = _with_method(chosen.report(lab), lab, list(runner.changed_agents))
        charts = page.write_report(report, folder)
    tables = {table.name: table.frame for section in report.sections for table in section.tables}
    path = None if scratch else folder / page.PAGE
    return StudyResult(report.title, list(report.answer), tables, charts, path)


def _choose(
    question: object, given: Plain, quick: bool, skill: bool, begun: Plain
) -> BuiltinStudy | custom.CustomStudy:
    if quick:
        given = {"games": QUICK_GAMES, "stronger_games": QUICK_STRONGER_GAMES} | given
    if isinstance(question, str) and folded(question) in STUDIES:
        return _builtin(folded(question), given, skill or "stronger" in given)
    if isinstance(question, str | os.PathLike):
        question = Path(question)
        if not question.suffix and not os.path.isfile(question):  # noqa: PTH113 - never raises
            raise unknown("study", str(question), [*STUDIES, "FILE.toml"])
    elif not isinstance(question, Mapping):
        raise InputError(f"a study is a name, a path or a dict, not {shown(question)}")
    plan = read_plan(question)
    if skill:
        raise InputError("skill is for the built-in studies; in a study file, list more agents")
    if not plan.target and ("stronger" in given or ("stronger_games" in given and not quick)):
        raise InputError("stronger agents play a target's best variant; this study has no target")
    kept = {key: value for key, value in plan.model_dump().items() if value is not None}
    if "games" in given:
        kept.pop("precision", None)
    return custom.CustomStudy(StudyPlan.parse(kept | given, "study"), begun)


def _builtin(name: str, given: Plain, skill: bool) -> BuiltinStudy:
    sizes = {"games": STUDIES[name].GAMES, "stronger_games": STUDIES[name].STRONGER_GAMES}
    games, stronger_games = (
        whole_number(key, given.get(key, size), 2, MAX_GAMES // 100) for key, size in sizes.items()
    )
    stronger = lineups(given.get("stronger", STRONGER)) if skill else []
    return BuiltinStudy(name, check_seed(given.get("seed", 0)), games, stronger, stronger_games)


def _with_method(report: Report, lab: Lab, changed_agents: list[str]) -> Report:
    runs = frame_of(
        {"variant": sample.variant}
        | {
            key: getattr(sample.result, key)
            for key in ("env", "agents", "seed", "games", "truncated", "digest")
        }
        for sample in lab.samples
    )
    games, truncated = runs["games"].sum(), runs["truncated"].sum()
    text = [
        f"{games:,} games were played in {len(runs)} variants (truncated: {truncated:,}). "
        "Balance depends on who plays: these figures are for programs, not people.",
        "Brackets and bars are 95% intervals, each for its own figure. Rates have Wilson's, with "
        "the game as the unit where one game gives several seats or checks. Differences are paired "
        "on shared seeds. An effect counts as established if p is below 0.05 after Holm's "
        f"correction for all the claims of its table. A row of fewer than {FEWEST_GAMES} games "
        "establishes nothing. A point is a percentage point.",
        "To watch any game of the rows in runs/: tablesim replay FOLDER --variant NAME --game N",
    ]
    warning = f"Truncated games, which nobody wins and the tables show apart: {truncated:,}."
    method = Section("Method", text, tables=[Table("runs", "Every variant that was played", runs)])
    answer = [*report.answer, *([warning] if truncated else [])]
    answer += [
        f"{name} has changed since it played some of these games." for name in changed_agents
    ]
    return Report(report.title, answer, [*report.sections, method])
