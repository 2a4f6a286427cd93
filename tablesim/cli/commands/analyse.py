"""`tablesim analyse`."""

from pathlib import Path
from typing import Annotated

import typer

from simcore.inputs.errors import InputError
from tablesim.cli import common


def analyse(
    source: Annotated[
        str,
        typer.Argument(help="bang or drako, with --position; a replay file; or a run's folder."),
    ],
    position: Annotated[
        Path | None, typer.Option(metavar="FILE", help="What the deciding player knows, as JSON.")
    ] = None,
    players: common.Players = None,
    settings: common.Settings = None,
    step: Annotated[
        int | None, typer.Option(help="Of a replay, as its page counts.  [default: its end]")
    ] = None,
    seat: Annotated[str | None, typer.Option(help="Count the steps of this seat's page.")] = None,
    after: Annotated[int | None, typer.Option(help="Or: after this many actions.")] = None,
    game: Annotated[int | None, typer.Option(help="The number of a game of a run.")] = None,
    variant: Annotated[str | None, typer.Option(help="Which run, in a study's folder.")] = None,
    agent: Annotated[str, typer.Option(help="Who plays the moves out.")] = "search",
    budget: Annotated[int | None, typer.Option(help="Playouts.  [default: 3000]")] = None,
    seed: common.Seed = 0,
    lang: Annotated[str, typer.Option(help="en or zh-TW.")] = "en",
    as_json: common.AsJson = False,
) -> None:
    """Rank a player's moves by his chance of winning."""
    from simcore.display.language import Language, printable
    from tablesim.analysis import analysis_at
    from tablesim.analysis.result import text_of
    from tablesim.analysis.sources import Place

    language = Language.named(lang)
    try:
        if position is None and (settings or players is not None):
            raise InputError("--players and --set go with --position; a replay has its own options")
        options = {} if position is None else common.game_options(source, players, settings)
        table = common.read_position(position)
        place = Place(table, options, step, seat, after, game, variant)
        analysis = analysis_at(source, place, agent, budget, seed)
    except InputError as error:  # it may quote the file
        raise InputError(printable(str(error))) from None
    if as_json:
        common.print_json(analysis.to_dict())
    else:
        print(text_of(analysis, language))
