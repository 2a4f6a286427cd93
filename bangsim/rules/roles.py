"""Who knows whose role."""

from bangsim.content.characters import Reveal, Role
from bangsim.state import State
from simcore.log import EVERYBODY
from simcore.native import count, has, rule


@rule
def _team(role: int) -> int:
    return Role.COLONY if role == Role.ZEON else role


@rule
def roles_known_to(game: State, seat: int) -> int:
    """The seats whose role he knows."""
    if game.rules.reveal == Reveal.ALL:
        return EVERYBODY
    seats, role = 1 << seat | 1 << game.colony | ~game.living, game.core.roles[seat]
    if game.rules.reveal == Reveal.TEAM and role != Role.CIMA:  # each Cima plays alone
        for other in range(game.core.seats):
            seats |= int(_team(game.core.roles[other]) == _team(role)) << other
    return seats


@rule
def seats_knowing_role(game: State, seat: int) -> int:
    seats = 0
    for viewer in range(game.core.seats):
        seats |= int(has(roles_known_to(game, viewer), seat)) << viewer
    return EVERYBODY if count(seats) == game.core.seats else seats
