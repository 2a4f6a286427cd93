"""Putting a question, and ending the game."""

from drakosim.events import EventKind, emit
from drakosim.state import State
from simcore.native import NOBODY, rule
from simcore.state import allow_each, finish


@rule
def ask(game: State, side: int, step: int, first_action: int, choices: int) -> None:
    game.core.decider = side
    game.pending.step = step
    allow_each(game.core.legal, first_action, choices)


@rule
def end_game(game: State, winner: int, ending: int) -> None:
    finish(game.core, winner, 1 << winner)
    emit(game, EventKind.END, NOBODY, winner, ending)
