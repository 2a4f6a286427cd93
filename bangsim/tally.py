"""What is counted in each game. Each field is a column of the results."""

from typing import Annotated

from simcore.native import I16, I32, U8, Array, Record
from simcore.table import MAX_SEATS


class SeatTally(Record):
    character: U8  # the one dealt
    kills: U8
    died_in_round: I16  # 0 if he survived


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
    seats: Annotated[Array[SeatTally], MAX_SEATS]
