"""`emit`: everything that happens is counted and logged here."""

from enum import unique

from drakosim.content.cards import Figure, Side
from drakosim.state import State
from simcore.log import EVERYBODY, new_event
from simcore.native import NOBODY, Id, rarely, rule


@unique
class EventKind(Id):
    """The kinds of event. The comments say what `subject` and `amount` hold."""

    DRAW = 0  # the card
    DISCARD = 1  # the card
    PLAY = 2  # the card
    SHIELD = 3  # the card; the figure
    USE = 4  # the symbol; its value
    MOVE = 5  # the figure; the hex
    ATTACK = 6  # the victim; the strength
    HURT = 7  # the figure; the life lost
    DEATH = 8  # the figure
    WOUND = 9  # the part; the life lost
    END = 10  # the winner; an `Ending`
    TURN = 11
    FURY = 12
    NET = 13
    ESCAPE = 14
    MULLIGAN = 15


@unique
class Ending(Id):
    DRAGON_KILLED = 0
    SLAIN = 1
    ESCAPED = 2


@rule
def emit(game: State, kind: int, side: int, subject: int, amount: int) -> None:
    _count(game, kind, side, subject, amount)
    if rarely(game.log):
        event = new_event(game.log)
        event.kind = kind
        event.seat = side
        event.other = event.detail = NOBODY
        event.witnesses = 1 << side if kind == EventKind.DRAW else EVERYBODY
        event.subject = subject
        event.amount = amount


@rule
def _count(game: State, kind: int, side: int, subject: int, amount: int) -> None:
    tally = game.tally
    match kind:
        case EventKind.TURN:
            tally.turns += 1
        case EventKind.SHIELD:
            tally.dragon_shields += side == Side.DRAGON
            tally.dwarf_shields += side == Side.DWARVES
        case EventKind.HURT:
            tally.dwarf_wounds += amount
        case EventKind.WOUND:
            tally.dragon_wounds += amount
        case EventKind.DEATH:
            tally.dwarves_killed += subject != Figure.DRAGON
        case EventKind.FURY:
            tally.furies += 1
        case EventKind.NET:
            tally.nets += 1
        case EventKind.ESCAPE:
            tally.net_escapes += 1
        case EventKind.END:
            tally.slain += amount == Ending.SLAIN
            tally.escaped += amount == Ending.ESCAPED
