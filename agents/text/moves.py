"""The moves on offer. One of several parts, such as a card and its target, is offered whole."""

from typing import Any, NamedTuple

from simcore.display.interface import Choice
from simcore.display.language import Language
from simcore.play.match import Match
from simcore.play.showing import move_goes_on, question_of

MOST_MOVES = 40
"""Moves are joined only while the list stays within this."""
THEN = " > "


class Part(NamedTuple):
    observation: bytes
    """What the seat sees when this part is due."""
    action: int


class Move(NamedTuple):
    parts: tuple[Part, ...]
    unfinished: Match | None
    """The game after these parts, if the move has more."""
    choices: tuple[Choice, ...] = ()

    @property
    def name(self) -> str:
        return THEN.join(choice.words for choice in self.choices)


def moves_in(world: Match, language: Language, most: int = MOST_MOVES) -> list[Move]:
    """`world` is resampled from the decider's view, and has an empty log."""
    view = world.view(world.decider)
    moves = _next_parts(Move((), world), world, language, view)
    while unfinished := [(len(m.unfinished.legal), i) for i, m in enumerate(moves) if m.unfinished]:
        choices, index = min(unfinished)
        if len(moves) + choices - 1 > most:
            break
        move = moves[index]
        assert move.unfinished
        moves[index : index + 1] = _next_parts(move, move.unfinished, language, view)
    return moves


def _next_parts(begun: Move, world: Match, language: Language, first_view: Any) -> list[Move]:
    seat, moves = world.decider, []
    for choice in question_of(world, language, first_view).choices:
        after, parts = world.clone(), begun.parts
        for action in choice.actions:
            parts += (Part(after.observe(seat)["observation"].tobytes(), action),)
            after.step(action)
        is_unfinished = move_goes_on(after, seat, after.log())
        moves.append(Move(parts, after if is_unfinished else None, (*begun.choices, choice)))
    return moves
