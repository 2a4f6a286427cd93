"""Laying a blue or green card."""

from bangsim.content.cards import GUNS, Card
from bangsim.content.characters import Character
from bangsim.events.emit import announce
from bangsim.events.kinds import EventKind
from bangsim.rules.piles import discard_from_table
from bangsim.rules.zones import has_laid, lift_face_up, put_on_table
from bangsim.state import State
from simcore.native import bits, bits_from, has, rule


@rule
def gun_slot(game: State) -> int:
    """The kinds of which a player has at most one."""
    return GUNS | int(game.rules.point_blank_is_gun) << Card.POINT_BLANK


@rule
def lay(game: State, user: int, card: int, owner: int) -> None:
    kind = game.kind[card]
    lift_face_up(game, game.seats[user].hand, card)
    announce(game, EventKind.LAY, user, owner, card, 0)
    if has(gun_slot(game), kind):
        for old in bits(game.seats[owner].table.kinds & gun_slot(game)):
            discard_from_table(game, owner, old)
    if game.seats[user].named == Character.LOCKON:
        for seat in bits_from(game.alive, user):
            if has_laid(game, seat, kind):
                discard_from_table(game, seat, kind)
    put_on_table(game, owner, card)
