"""The games by name. A new game adds one line here."""

import pkgutil

from simcore.errors import known_id
from simcore.game import Game

GAMES = {"bang": "bangsim", "drako": "drakosim"}


def game_named(name: object) -> Game:
    game: Game = pkgutil.resolve_name(f"{GAMES[known_id('game', name, GAMES)]}.game:GAME")
    return game
