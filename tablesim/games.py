"""The games by name. A new game adds one line here."""

import pkgutil

from simcore.game import Game
from simcore.inputs.errors import known_id

GAMES = {"bang": "bangsim", "drako": "drakosim"}


def game_named(name: object) -> Game:
    game: Game = pkgutil.resolve_name(f"{GAMES[known_id('game', name, GAMES)]}.game:GAME")
    return game
