"""What is counted in each game. Each field is a column of the results.

An enum at the end of an annotation names a field's values, or an array's entries.
"""

from enum import auto
from typing import Annotated

from bangsim.content.ability_types import MAX_ROWS
from bangsim.content.cards import MAX_LATER_CARDS
from bangsim.content.characters import Character
from simcore.native import I16, I32, U8, Array, Bool, Id, Record
from simcore.state import MAX_SEATS


class Cause(Id):
    """What bends the odds of a nuke check. The first that applies is counted."""

    LOYALTY = auto()
    MISFORTUNE = auto()
    KEITH = auto()
    SEABOOK = auto()
    GARAHAU = auto()  # the card is the one that she put back
    PLAIN = auto()


class Fate(Id):
    """How a laid nuke leaves the table."""

    EXPLODED = auto()
    DESTROYED = auto()
    TAKEN = auto()
    DISCARDED = auto()  # by `dendrobium`, `lockon` or the Colony's penalty
    HOLDER_DIED = auto()
    GAME_OVER = auto()


class SeatTally(Record):
    character: Annotated[U8, Character]  # the one dealt
    kills: U8
    died_in_round: I16  # 0 if he survived
    turns: I32


class Carried(Record):
    """The nuke before a player, if it was laid in this game rather than by a position."""

    present: Bool
    card: U8
    laid_by: U8


class Notes(Record):
    """What the counting must remember. It is no result."""

    nukes: Annotated[Array[Carried], MAX_SEATS]
    put_back: U8  # a card, if `stacked`
    stacked: Bool
    checked_put_back: Bool


class DesignTally(Record):
    took_effect: Annotated[Array[I16], MAX_ROWS + MAX_LATER_CARDS]  # as in `Options.counted`


class Tally(Record):
    rounds: I32
    turns: I32
    cards_played: I32
    reshuffles: I32
    deaths: I32
    nukes_laid: I32
    nuke_checks: I32
    nuke_explosions: I32
    nuke_kills: I32
    checks_by: Annotated[Array[I32], len(Cause), Cause]
    explosions_by: Annotated[Array[I32], len(Cause), Cause]
    nukes: Annotated[Array[I32], len(Fate), Fate]
    explosions_at: Annotated[Array[I32], MAX_SEATS]  # seats clockwise from the one who laid it
    seats: Annotated[Array[SeatTally], MAX_SEATS]
    designs: DesignTally
    notes: Notes
