"""Remembering what the networks said of a table.

The playouts of one turn share their luck, and many play the same cards in another order. So they
meet the same tables again and again.
"""

from typing import Annotated

from bangsim.state import Pending, State
from simcore.native import I64, Array, Record, Word, address_of, at, mix, offset_of, rule

_ENTRIES = 2048
_WORD = 8
_SEATS = offset_of(State, "seats"), offset_of(State, "spent")
_TURN = offset_of(State, "event"), offset_of(State, "pending") + offset_of(Pending, "stack")


class Note(Record):
    key: I64
    answer: I64


class Memo(Record):
    game: I64
    notes: Annotated[Array[Note], _ENTRIES]


@rule
def key_of(memo: Memo, table: State, seat: int) -> int:
    """It leaves out the piles, whose order depends on that of the moves."""
    key = mix(mix(memo.game, seat), _sum_of(table, _SEATS[0], _SEATS[1]))
    return mix(key, _sum_of(table, _TURN[0], _TURN[1])) | 1


@rule
def _sum_of(table: State, start: int, stop: int) -> int:
    total = 0
    for offset in range(start & -_WORD, stop, _WORD):
        total += mix(at(Word, address_of(table) + offset).value, offset) >> 8
    return total


@rule
def note_for(memo: Memo, key: int) -> Note:
    """It is about this key only if it has it."""
    return memo.notes[key >> 1 & _ENTRIES - 1]
