"""`study`: ask a question of balance, and get words, charts and tables."""

import contextlib
import os
import tempfile
import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import polars as pl

from simcore.display.language import Language
from simcore.game import Plain
from simcore.inputs.errors import InputError, folded, shown, unknown, whole_number
from simcore.inputs.files import PathLike
from simcore.setup import check_seed
from tablesim.experiments.reports import page
from tablesim.experiments.reports.wording import Wording
from tablesim.experiments.runs.runner import Runner
from tablesim.experiments.runs.store import folders
from tablesim.experiments.studies import from_file as custom
from tablesim.experiments.studies.balance.finder import BalanceStudy
from tablesim.experiments.studies.builtin.catalogue import STUDIES, BuiltinStudy
from tablesim.experiments.studies.names import learn_names
from tablesim.experiments.studies.plan import MAX_GAMES, SearchPlan, StudyPlan, lineups, read_plan
from tablesim.experiments.studies.provenance import with_method
from tablesim.experiments.studies.variants import SCRIPT, Lab

QUICK_GAMES, QUICK_STRONGER_GAMES, QUICK_BUDGET = 300, 4, 3000
_BEFORE_THE_LADDER = ["search", "neural"]
"""A folder that `skill` began with these goes on with them."""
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
    agents: str | None = None,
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
    lang: str = "en",
    **options: Any,
) -> StudyResult:
    """Run a built-in study, a study file, or a dict with a study file's keys.

    `agents` give the answer, and `games` is for each variant. A built-in study also takes the
    game's `options`, and `skill` plays it up a ladder of players, or with the `stronger` ones.
    `out` is a folder for the report and every game's rows, from which the same call resumes, unless
    an agent's code or weights have changed.
    """
    say = Wording(Language.named(lang))
    given: Plain = {"agents": agents, "games": games, "seed": seed}
    given |= {"stronger": stronger, "stronger_games": stronger_games}
    given = {key: value for key, value in given.items() if value is not None}
    begun = folders.begun_as(None if out is None else folders.folder_path(out))
    with contextlib.ExitStack() as stack:
        stack.enter_context(folders.agents_as_begun(begun))
        chosen = _choose(question, given, options, quick, skill, begun)
        identity = chosen.identity()
        runner = stack.enter_context(
            Runner(threads, cluster, progress, allow_changed_agents=allow_changed_agents)
        )
        scratch = stack.enter_context(tempfile.TemporaryDirectory()) if out is None else None
        folder = folders.folder_path(scratch or out)
        stack.enter_context(folders.claiming(folder, folders.STUDY, identity, _OUTPUTS))
        size = identity["games"] or custom.GAMES
        learn_names(say, chosen.setups)
        lab = Lab(chosen.setups[0].game, {}, folder, runner, identity["seed"], size, say)
        report = with_method(chosen.report(lab), lab, chosen.options, quick)
        charts = (
            page.draw_charts(report, say) if scratch else page.write_report(report, say, folder)
        )
    tables = {table.name: table.frame for section in report.sections for table in section.tables}
    path = None if scratch else folder / page.PAGE
    return StudyResult(report.title, report.first_lines, tables, charts, path)


def _choose(
    question: object, given: Plain, options: Plain, quick: bool, skill: bool, begun: Plain
) -> BuiltinStudy | BalanceStudy | custom.CustomStudy:
    has_stronger_games = "stronger_games" in given
    if quick:
        given = {"games": QUICK_GAMES, "stronger_games": QUICK_STRONGER_GAMES} | given
    if isinstance(question, str) and folded(question) in STUDIES:
        if has_stronger_games and not given.get("stronger", skill):
            warnings.warn("stronger_games does nothing without --skill or --stronger", stacklevel=1)
        return _builtin(folded(question), given, options, skill or "stronger" in given, begun)
    if isinstance(question, str | os.PathLike):
        question = Path(question)
        if not question.suffix and not os.path.isfile(question):  # noqa: PTH113 - never raises
            raise unknown("study", str(question), [*STUDIES, "FILE.toml"])
    elif not isinstance(question, Mapping):
        raise InputError(f"a study is a name, a path or a dict, not {shown(question)}")
    plan = read_plan(question)
    if skill:
        raise InputError("skill is for the built-in studies; in a study file, list more agents")
    if options:
        name = shown(next(iter(options)))
        raise InputError(f"only a built-in study takes options; put {name} in the file's [options]")
    if not plan.target and ("stronger" in given or (has_stronger_games and not quick)):
        raise InputError("stronger agents play a target's best variant; this study has no target")
    if has_stronger_games and not (plan.target and given.get("stronger", plan.stronger)):
        warnings.warn("stronger_games does nothing, since no stronger agent plays", stacklevel=1)
    if not plan.target and plan.stronger and plan.model_fields_set & {"stronger", "stronger_games"}:
        warnings.warn("stronger agents play nothing in a study without a target", stacklevel=1)
    kept = {key: value for key, value in plan.model_dump().items() if value is not None}
    if isinstance(plan, SearchPlan):
        return BalanceStudy(
            SearchPlan.parse(kept | given, "study"), QUICK_BUDGET if quick else None
        )
    if "games" in given:
        kept.pop("precision", None)
    return custom.CustomStudy(StudyPlan.parse(kept | given, "study"), begun)


def _builtin(name: str, given: Plain, options: Plain, skill: bool, begun: Plain) -> BuiltinStudy:
    sizes = {
        key: whole_number(key, given[key], 2, MAX_GAMES // 100)
        for key in ("games", "stronger_games")
        if key in given
    }
    stronger: list[str] | None = lineups(given.get("stronger", []))
    if skill and "stronger" not in given:
        stored = begun.get("stronger")
        is_older = isinstance(stored, dict) and stored.get("agents") == _BEFORE_THE_LADDER
        stronger = _BEFORE_THE_LADDER if is_older else None
    seed, games = check_seed(given.get("seed", 0)), sizes.get("games", STUDIES[name].GAMES)
    if not isinstance(agents := given.get("agents", SCRIPT), str):
        raise InputError(f'a built-in study takes one agent, such as "neural", not {shown(agents)}')
    return BuiltinStudy(
        name, agents.strip(), options, seed, games, stronger, sizes.get("stronger_games")
    )
