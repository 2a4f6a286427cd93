"""The one registry: the games by name, and what other packages keep for each."""

import importlib.resources
import importlib.util
import pkgutil
from typing import TYPE_CHECKING, Any

from simcore.inputs.errors import InputError, known_id

if TYPE_CHECKING:  # so that the command's help can list the games without loading Numba
    from simcore.game import Game

GAMES = {"bang": "bangsim", "drako": "drakosim", "leduc": "leducsim"}


def game_named(name: object) -> "Game":
    game: Game = pkgutil.resolve_name(f"{GAMES[known_id('game', name, GAMES)]}.game:GAME")
    return game


def own_part(game: "Game", path: str) -> Any:
    """What a package keeps for one game, or None if the game has no such thing.

    `agents.script:SCRIPT` is the name `SCRIPT` of the module `script` in `agents/<game>/`.
    """
    module, _, name = path.partition(":")
    package, *inner = module.split(".")
    module = f"tablesim.{package}"
    for step in (game.id, *inner):
        module += f".{step}"
        if importlib.util.find_spec(module) is None:
            return None
    return getattr(importlib.import_module(module), name, None)


def needed_part(game: "Game", path: str, what: str) -> Any:
    """As `own_part`, but what the game lacks is refused."""
    if (part := own_part(game, path)) is None:
        raise InputError(f"{game.id} has no {what}")
    return part


def default_agent(game: "Game") -> str:
    """Who plays where no agent is named. A new game may have a network and no weights yet."""
    shipped = importlib.resources.files("tablesim.agents.neural").iterdir()
    return "neural" if any(each.name.startswith(f"{game.id}_v") for each in shipped) else "random"
