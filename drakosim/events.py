"""`emit`: everything that happens is counted and logged here."""

from enum import auto

from drakosim.content.cards import Figure, Side
from drakosim.state import State
from simcore.log import EVERYBODY, new_event
from simcore.native import NOBODY, Id, rule


class EventKind(Id):
    """The kinds of event. The comments say what `subject` and `amount` hold."""

    DRAW = auto()  # the card
    DISCARD = auto()  # the card
    PLAY = auto()  # the card
    SHIELD = auto()  # the card; the figure
    USE = auto()  # the symbol; its value
    MOVE = auto()  # the figure; the hex
    ATTACK = auto()  # the victim; the strength
    HURT = auto()  # the figure; the life lost
    DEATH = auto()  # the figure
    WOUND = auto()  # the part; the life lost
    END = auto()  # the winner; an `Ending`
    TURN = auto()
    FURY = auto()
    NET = auto()
    ESCAPE = auto()
    MULLIGAN = auto()


class Ending(Id):
    DRAGON_KILLED = auto()
    SLAIN = auto()
    ESCAPED = auto()


@rule
def emit(game: State, kind: int, side: int, subject: int, amount: int) -> None:
    _count(game, kind, side, subject, amount)
    if game.log:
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
