"""Giving a person the seat, the role and the character that he asked for."""

from typing import Any

from simcore.game import Game, Plain
from simcore.inputs.errors import InputError, known_id, whole_number
from simcore.setup import Setup


def setup_for(
    game: Game,
    options: Plain,
    position: Any,
    seat: int | None,
    role: str | None,
    character: str | None,
) -> tuple[Setup, int]:
    """Where roles are not dealt, a role names a seat."""
    parsed, fields = game.parse_options(options, position), game.options.model_fields
    seats = len(game.agent_names(parsed))
    if character is not None and "characters" not in fields:
        raise InputError(f"{game.id} has no characters; choose a --side")
    if role is not None:
        role_names = game.display(parsed).role_names
        aliases = {name: id for id, names in role_names.items() for name in names}
        role = known_id("role", role, game.roles, aliases)
        if "roles" not in fields:
            if seat not in (None, game.roles.index(role)):
                raise InputError(f"the side {role} has seat {game.roles.index(role)}, not {seat}")
            seat, role = game.roles.index(role), None
    seat = whole_number("--seat", seat or 0, 0, seats - 1)
    for option, wanted in (("roles", role), ("characters", character)):
        if wanted is not None:
            by_seat = dict(enumerate(getattr(parsed, option) or ()))
            options = options | {option: by_seat | {seat: wanted}}
    return Setup(game, options, position), seat
