"""`tablesim play`."""

import contextlib
import secrets
from typing import Annotated

import typer

from simcore.inputs.errors import InputError, listed
from tablesim.cli import common


def play(
    game: Annotated[str | None, typer.Argument(metavar="GAME", help="The game to begin.")] = None,
    agents: Annotated[
        str | None,
        typer.Option(
            metavar="SPEC",
            help="One agent for all, or by role: scripted,cima=search.  [default: neural]",
        ),
    ] = None,
    role: Annotated[
        str | None,
        typer.Option("--role", "--side", help="Yours, such as cima or dwarves."),
    ] = None,
    character: Annotated[str | None, typer.Option(help="Yours, in a game that has any.")] = None,
    seat: Annotated[int | None, typer.Option(help="Yours, from 0.  [default: 0]")] = None,
    players: common.Players = None,
    settings: common.Settings = None,
    position: common.PositionFile = None,
    seed: Annotated[int | None, typer.Option(help="[default: a new deal each time]")] = None,
    hint: Annotated[str, typer.Option(metavar="AGENT", help="Who gives hints.")] = "search",
    lang: common.Lang = "en",
    save: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="The replay.  [default: a new GAME-N.json here]"),
    ] = None,
    saved: Annotated[
        str | None, typer.Option("--continue", metavar="FILE", help="Go on with a saved game.")
    ] = None,
    web: Annotated[bool, typer.Option("--web", help="Play in a browser on this machine.")] = False,
    port: Annotated[int | None, typer.Option(help="With --web.  [default: a free one]")] = None,
) -> None:
    """Take a seat at the table, against agents."""
    from simcore.display.language import Language
    from simcore.setup import check_seed
    from tablesim.agents import make_agent
    from tablesim.agents.neural.agent import CheckpointAgent
    from tablesim.agents.seating import Seating
    from tablesim.cli.seat import setup_for
    from tablesim.games import GAMES, default_agent, game_named
    from tablesim.play.live_game import LiveGame
    from tablesim.play.terminal.dialogue import Dialogue

    language, adviser = Language.named(lang), make_agent(hint)
    if port is not None and not web:
        raise InputError("--port goes with --web")
    if saved is not None:
        if settings or any(flag is not None for flag in (role, character, players, position, seed)):
            raise InputError(
                "--role, --character, --players, --set, --position and --seed begin a game; "
                "a saved one has its own"
            )
        live = LiveGame.continued(saved, agents, seat, save)
        if game is not None and game_named(game).id != live.match.game.id:
            raise InputError(f"{saved} is a game of {live.match.game.id}, not of {game}")
    elif game is None:
        raise InputError(f"name a game ({listed(GAMES)}), or a saved one with --continue FILE")
    else:
        options = common.game_options(game, players, settings)
        start = common.read_position(position)
        setup, seat = setup_for(game_named(game), options, start, seat, role, character)
        opponents = Seating(setup, default_agent(setup.game) if agents is None else agents)
        seed = secrets.randbits(32) if seed is None else check_seed(seed)
        live = LiveGame.begun(opponents, seed, seat, save)
    with contextlib.closing(live.file):
        live.opponents.lineup()  # refuses an agent that cannot play this game
        if isinstance(adviser, CheckpointAgent):
            adviser.policy(live.match.setup)
        if web:
            from tablesim.play.web.server import serve

            serve(live, adviser, language, port or 0)
        else:
            Dialogue(live, adviser, language).play()
