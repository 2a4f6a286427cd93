"""The games by name."""

from tablesim.games import game_named

__all__ = ["game_named"]
