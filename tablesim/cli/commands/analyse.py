"""`tablesim analyse`."""

from pathlib import Path
from typing import Annotated

import typer

from simcore.inputs.errors import InputError
from tablesim.cli import common


def analyse(
    source: Annotated[
        str,
        typer.Argument(help="A game, with --position; a replay file; or a run's folder."),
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
    game: common.GameNumber = None,
    variant: common.Variant = None,
    agents: Annotated[
        str | None,
        typer.Option(metavar="SPEC", help="Your agents, if an older folder lacks their actions."),
    ] = None,
    agent: Annotated[str, typer.Option(help="Who plays the moves out.")] = "search",
    budget: Annotated[int | None, typer.Option(help="Playouts.  [default: 3000]")] = None,
    seed: common.Seed = 0,
    lang: common.Lang = "en",
    as_json: common.AsJson = False,
) -> None:
    """Rank a player's moves by his chance of winning."""
    from simcore.display.language import Language
    from tablesim import analysis
    from tablesim.analysis.result import text_of

    language = Language.named(lang)
    if position is None and (settings or players is not None):
        raise InputError("--players and --set go with --position; a replay has its own options")
    options = {} if position is None else common.game_options(source, players, settings)
    found = analysis.analyse(
        source,
        position=common.read_position(position),
        step=step,
        seat=seat,
        after=after,
        game=game,
        variant=variant,
        agents=agents,
        agent=agent,
        budget=budget,
        seed=seed,
        **options,
    )
    if as_json:
        common.print_json(found.to_dict())
    else:
        print(text_of(found, language))
