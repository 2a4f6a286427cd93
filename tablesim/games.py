"""The one registry: the games by name, and what other packages keep for each."""

import importlib.resources
import pkgutil
import re
from typing import TYPE_CHECKING, Any

from simcore.inputs.errors import InputError, known_id
from simcore.parts import part_in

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
    package = re.split("[.:]", path)[0]
    return part_in(f"tablesim.{package}", game.id + path.removeprefix(package))


def needed_part(game: "Game", path: str, what: str) -> Any:
    """As `own_part`, but what the game lacks is refused."""
    if (part := own_part(game, path)) is None:
        raise InputError(f"{game.id} has no {what}")
    return part


def has_network(game: "Game") -> bool:
    """Whether trained weights come with it. A new game may have a network's code, and none yet."""
    shipped = importlib.resources.files("tablesim.agents.neural").iterdir()
    return any(each.name.startswith(f"{game.id}_v") for each in shipped)


def default_agent(game: "Game") -> str:
    """Who plays where no agent is named."""
    return "neural" if has_network(game) else "random"
