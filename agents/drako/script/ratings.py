"""Scores, and finding the best of them without a branch that the processor could mispredict."""

from drakosim.content.board import ALL_HEXES, NUM_HEXES
from simcore.native import I64, Record, lowest, rule
from simcore.state import MAX_ACTIONS

WORST = -(2**50)
_WIDTH = 21  # of a lane: the hexes, and room for a carry
_EACH_LANE = 1 | 1 << _WIDTH | 1 << 2 * _WIDTH


class Choice(Record):
    """The best action so far. Of equals, the last in the order of the actions."""

    packed: I64

    @property
    def action(self) -> int:
        return self.packed % MAX_ACTIONS


@rule
def consider(choice: Choice, action: int, score: int) -> None:
    choice.packed = max(choice.packed, score * MAX_ACTIONS + action)


class Shortlists(Record):
    """Where a figure would go by a short, a middling and a long move.

    The three lie side by side in the lanes of one word, so that a wish narrows them all at once.
    """

    hexes: I64
    scores: I64
    start: I64
    start_score: I64


@rule
def open_lists(lists: Shortlists, start: int, short: int, middling: int, long: int) -> None:
    lists.hexes = short | middling << _WIDTH | long << 2 * _WIDTH
    lists.start = start
    lists.scores = lists.start_score = 0


@rule
def wish(lists: Shortlists, hexes: int, weight: int) -> None:
    """Keep to `hexes`, or off them if the weight is negative, wherever that leaves a choice.

    An earlier wish thus outranks all later ones. The weights say what the outcome is worth.
    """
    wanted = (hexes ^ weight >> 63) & ALL_HEXES * (weight != 0)
    kept = lists.hexes & wanted * _EACH_LANE
    granted = (kept + ALL_HEXES * _EACH_LANE) >> NUM_HEXES & _EACH_LANE
    lists.hexes = kept | lists.hexes & ~(granted * ALL_HEXES)
    lists.scores += granted * abs(weight)
    lists.start_score += (wanted >> lists.start & 1) * abs(weight)


@rule
def best_hex(lists: Shortlists) -> int:
    """For the short move."""
    return lowest(lists.hexes)


@rule
def gain(lists: Shortlists, lane: int) -> int:
    return (lists.scores >> lane * _WIDTH & (1 << _WIDTH) - 1) - lists.start_score
