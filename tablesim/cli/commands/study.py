"""`tablesim study`."""

from typing import Annotated, Any

import typer

from simcore.inputs.errors import known_id
from tablesim.cli import common


def study(
    question: Annotated[
        str,
        typer.Argument(
            metavar="STUDY", help="nuke, factions, characters, cards, drako, or a TOML file."
        ),
    ],
    out: Annotated[
        str | None,
        typer.Option(metavar="DIR", help="Write the report and data. The same command resumes."),
    ] = None,
    agents: Annotated[
        str | None,
        typer.Option(
            metavar="AGENT", help="Who gives the answer. [default: the file's, or neural]"
        ),
    ] = None,
    games: Annotated[int | None, typer.Option(help="For each main variant.")] = None,
    seed: Annotated[int | None, typer.Option(help="[default: the file's, or 0]")] = None,
    players: common.Players = None,
    settings: common.Settings = None,
    lang: Annotated[str, typer.Option(help="Of the report: en or zh-TW.")] = "en",
    quick: Annotated[bool, typer.Option("--quick", help="Few games, for a first look.")] = False,
    skill: Annotated[
        bool,
        typer.Option(
            "--skill", help="Check the answer with a whole ladder of players. This runs long."
        ),
    ] = False,
    stronger: Annotated[
        list[str] | None,
        typer.Option(
            metavar="AGENT",
            help="Who checks the answer, in place of the next stronger agent. May be repeated.",
        ),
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
    from simcore.display.language import Language
    from tablesim import experiments
    from tablesim.experiments.reports.wording import wrapped

    result = experiments.study(
        question,
        out=out,
        agents=agents,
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
        lang=lang,
        **_options(players, settings),
    )
    if as_json:
        tables = {name: frame.fill_nan(None).to_dicts() for name, frame in result.tables.items()}
        report = result.report and str(result.report)
        common.print_json(
            {"title": result.title, "answer": result.answer, "report": report}
            | {"truncated": result.truncated, "tables": tables}
        )
        return
    for paragraph in (result.title, *result.answer):
        print(*wrapped(paragraph, 100), sep="\n", end="\n\n")
    say = Language.named(lang).say
    if result.report:
        print(say(("Report: {path}", "報告：{path}"), path=result.report))
    else:
        print(say(("Add --out DIR for the full report.", "加上 --out DIR 可得到完整的報告。")))


def _options(players: int | None, settings: list[str] | None) -> dict[str, Any]:
    """Checked here, since `--set seed=1` would otherwise meet a keyword of `study`."""
    from simcore.game import DECK
    from tablesim.games import GAMES, game_named

    given = common.option_values(players, settings)
    for path in given:
        names = [name for id in GAMES for name in game_named(id).options.model_fields]
        known_id("option", path.partition(".")[0], [*names, DECK])
    return given
