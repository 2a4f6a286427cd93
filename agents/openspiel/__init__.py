"""Importing this registers each game with OpenSpiel, as `tablesim_<game>`."""

from simcore.inputs.errors import InputError

try:
    from tablesim.agents.openspiel.games import register_games
except ModuleNotFoundError as error:
    raise InputError(f"{error.name} is not installed; install tablesim[openspiel]") from error

register_games()
