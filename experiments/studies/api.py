"""`study`: ask a question of balance, and get words, charts and tables.

A study goes one way: plan, runs, tables, claims, report. Its plan is resolved here, once.
"""

import contextlib
import os
import tempfile
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

import polars as pl

from simcore.display.language import Language
from simcore.game import Plain
from simcore.inputs.errors import InputError, folded, shown, unknown
from simcore.inputs.files import PathLike
from tablesim.experiments.reports import page
from tablesim.experiments.reports.content import Report
from tablesim.experiments.reports.wording import Wording
from tablesim.experiments.runs.runner import Runner, allowed_changes
from tablesim.experiments.runs.store import folders
from tablesim.experiments.studies import ladder_report, new_content, provenance
from tablesim.experiments.studies.balance.finder import BalanceStudy
from tablesim.experiments.studies.builtin.catalogue import BuiltinStudy, built_in
from tablesim.experiments.studies.from_file import Comparison
from tablesim.experiments.studies.names import OptionNames, learn_names
from tablesim.experiments.studies.plan import BuiltinPlan, SearchPlan, read_plan, resolved
from tablesim.experiments.studies.runs import Runs, Store
from tablesim.experiments.studies.tables import tables_of

Study = BuiltinStudy | BalanceStudy | Comparison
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
    truncated: int
    """The games that were cut off unfinished."""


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

    `agents` give the answer, in `games` games of each main variant. Stronger players check it:
    the next stronger ones, those that `stronger` names, or with `skill` a whole ladder of them.
    A built-in study also takes the game's `options`. `out` is a folder for the report and every
    game's rows, from which the same call resumes, unless an agent has changed.
    """
    say = Wording(Language.named(lang))
    flags: Plain = {"agents": agents, "games": games, "seed": seed, "stronger": stronger}
    flags |= {"stronger_games": stronger_games, "skill": skill or None, "quick": quick or None}
    flags = {key: value for key, value in flags.items() if value is not None}
    begun = folders.begun_as(None if out is None else folders.folder_path(out))
    with contextlib.ExitStack() as stack:
        stack.enter_context(folders.agents_as_begun(begun))
        chosen = _choose(question, flags, options, begun)
        if stronger_games and len(chosen.ladder.rungs) == 1:
            raise InputError("stronger_games does nothing, since no other agent plays")
        runner = stack.enter_context(
            Runner(
                threads,
                cluster,
                progress,
                allow_changed_agents=allowed_changes(allow_changed_agents, out),
            )
        )
        scratch = stack.enter_context(tempfile.TemporaryDirectory()) if out is None else None
        folder = folders.folder_path(scratch or out)
        identity = chosen.identity() | chosen.plan.identity(begun)
        stack.enter_context(folders.claiming(folder, folders.STUDY, identity, _OUTPUTS))
        report = _report(chosen, Store(folder, runner), say)
        if quick or identity["quick"]:
            report = replace(report, notices=[provenance.rough_notice(say)])
        path, charts = (
            (None, page.draw_charts(report, say))
            if scratch
            else page.write_report(report, say, folder)
        )
    tables = {table.name: table.frame for section in report.sections for table in section.tables}
    truncated = int(tables["runs"]["truncated"].sum())
    return StudyResult(report.title, report.first_lines, tables, charts, path, truncated)


def _choose(question: object, flags: Plain, options: Plain, begun: Plain) -> Study:
    if isinstance(question, str) and folded(question) in built_in():
        return BuiltinStudy(folded(question), resolved(BuiltinPlan(), flags, begun), options)
    if isinstance(question, str | os.PathLike):
        question = Path(question)
        if not question.suffix and not os.path.isfile(question):  # noqa: PTH113 - never raises
            raise unknown("study", str(question), [*built_in(), "FILE.toml"])
    elif not isinstance(question, Mapping):
        raise InputError(f"a study is a name, a path or a dict, not {shown(question)}")
    plan = resolved(read_plan(question), flags, begun)
    if options:
        name = shown(next(iter(options)))
        raise InputError(f"only a built-in study takes options; put {name} in the file's [options]")
    if isinstance(plan, SearchPlan):
        return BalanceStudy(plan)
    return Comparison(plan, begun.get("baseline"))


def _report(chosen: Study, store: Store, say: Wording) -> Report:
    main, seed = chosen.ladder.main, chosen.plan.seed
    rows = chosen.measure(
        *(Runs(store, game, options, *main, seed) for game, options in chosen.options.items())
    )
    rows[new_content.TOOK_EFFECT] = new_content.rows(store.samples.values())
    tables = tables_of(rows, chosen.main_tables)
    learn_names(say, chosen.setups)
    counts = tables[new_content.TOOK_EFFECT]
    designs = (
        [each.name for each in chosen.variants if not each.point]
        if isinstance(chosen, Comparison)
        else []
    )
    report = new_content.with_new_content(
        chosen.report(say, tables), say, counts, chosen.setups, designs
    )
    ladder = ladder_report.sections(say, chosen.ladder, tables)
    settings = [
        OptionNames(say, game, each).settings(each) for game, each in chosen.options.items()
    ]
    return provenance.with_provenance(
        replace(report, sections=[*report.sections, *ladder]),
        say,
        provenance.runs_table(store.samples.values()),
        say.language.join([text for text in settings if text]),
        list(store.runner.changed_agents),
    )
