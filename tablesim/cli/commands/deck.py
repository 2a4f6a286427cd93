"""`tablesim deck`."""

from tablesim.cli import common


def deck(
    game: common.GameName, players: common.Players = None, settings: common.Settings = None
) -> None:
    """Print the deck as CSV, to edit in a spreadsheet and pass to --deck."""
    from tablesim.games import game_named

    chosen = game_named(game)
    options = chosen.parse_options(common.game_options(game, players, settings))
    print(chosen.sheet.text(options), end="")
