"""`tablesim play`."""

import secrets
from typing import Annotated

import typer

from tablesim.cli import common


def play(
    game: common.GameName,
    agents: common.Agents = "scripted",
    role: Annotated[
        str | None,
        typer.Option(
            "--role", "--side", help="Yours: a role in BANG!, dragon or dwarves in Drako."
        ),
    ] = None,
    character: Annotated[str | None, typer.Option(help="Yours, in BANG!")] = None,
    seat: Annotated[int | None, typer.Option(help="Yours, from 0.  [default: 0]")] = None,
    players: common.Players = None,
    settings: common.Settings = None,
    position: common.PositionFile = None,
    seed: Annotated[int | None, typer.Option(help="[default: a new deal each time]")] = None,
    hint: Annotated[str, typer.Option(metavar="AGENT", help="Who gives hints.")] = "search",
    lang: Annotated[str, typer.Option(help="en or zh-TW.")] = "en",
    save: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="The replay.  [default: a new GAME-N.json here]"),
    ] = None,
) -> None:
    """Take a seat at the table, against agents."""
    from simcore.display.language import Language
    from simcore.setup import check_seed
    from tablesim.agents import make_agent
    from tablesim.agents.seating import Seating
    from tablesim.games import game_named
    from tablesim.terminal.seat import setup_for
    from tablesim.terminal.sitting import Sitting

    language, options = Language.named(lang), common.game_options(game, players, settings)
    start = common.read_position(position)
    setup, seat = setup_for(game_named(game), options, start, seat, role, character)
    opponents, adviser = Seating(setup, agents), make_agent(hint)
    seed = secrets.randbits(32) if seed is None else check_seed(seed)
    Sitting(opponents, seed, seat, adviser, language).play(save)
