"""`tablesim study`."""

import textwrap
from typing import Annotated

import typer

from tablesim.cli import common


def study(
    question: Annotated[
        str,
        typer.Argument(metavar="STUDY", help="nuke, factions, characters, drako, or a TOML file."),
    ],
    out: Annotated[
        str | None,
        typer.Option(metavar="DIR", help="Write the report and data. The same command resumes."),
    ] = None,
    games: Annotated[int | None, typer.Option(help="For each variant.")] = None,
    seed: Annotated[int | None, typer.Option(help="[default: the file's, or 0]")] = None,
    quick: Annotated[bool, typer.Option("--quick", help="Few games, for a first look.")] = False,
    skill: Annotated[
        bool, typer.Option("--skill", help="Add the stronger agents. This may run long.")
    ] = False,
    stronger: Annotated[
        list[str] | None,
        typer.Option(metavar="AGENT", help="In place of search and neural. May be repeated."),
    ] = None,
    stronger_games: Annotated[
        int | None, typer.Option(help="For each variant that a stronger agent plays.")
    ] = None,
    allow_changed_agents: common.AllowChangedAgents = False,
    threads: common.Threads = None,
    cluster: common.Cluster = None,
    as_json: common.AsJson = False,
) -> None:
    """Answer a question of balance, with a report."""
    from tablesim import experiments

    result = experiments.study(
        question,
        out=out,
        games=games,
        seed=seed,
        quick=quick,
        skill=skill,
        stronger=stronger or None,
        stronger_games=stronger_games,
        allow_changed_agents=allow_changed_agents,
        threads=threads,
        cluster=cluster,
        progress=True,
    )
    if as_json:
        tables = {name: frame.fill_nan(None).to_dicts() for name, frame in result.tables.items()}
        report = result.report and str(result.report)
        common.print_json(
            {"title": result.title, "answer": result.answer, "report": report, "tables": tables}
        )
        return
    for paragraph in (result.title, *result.answer):
        print(textwrap.fill(paragraph, 100, break_long_words=False), end="\n\n")
    print(f"Report: {result.report}" if result.report else "Add --out DIR for the full report.")
