"""The compiled side of `self_play.py`: what a table's games are given, and the fixed players."""

import numpy as np

from simcore.native import I64, Address, Record, array_at, at, call, rule
from simcore.play.loop import IllegalAnswerError, Plan, Player, Slot
from simcore.state import Core, is_legal
from simcore.streams import Stream

RIVAL = 0
"""The fixed opponent's place in a lineup."""
TEACHER = 1
"""That of the script, which the learner imitates first."""


class Episodes(Record):
    first: I64  # the first game's number
    games: I64
    learners: Address  # a byte for each game: the learner's seats
    spare_memory: Address  # as large as a slot's
    samples: Address
    room: I64  # for this many samples
    count: I64


@rule
def learners_in(episodes: Episodes, game: int) -> int:
    return int(array_at(episodes.learners, episodes.games, np.uint8)[game])


@rule
def ask(player: Player, view: int, memory: int, stream: Stream) -> int:
    legal = at(Core, view).legal
    action = call(player.act, view, legal, player.parameters, memory, stream)
    if not is_legal(legal, action):
        raise IllegalAnswerError
    return action


@rule
def ask_fixed_player(plan: Plan, slot: Slot, player: int) -> int:
    """For the deciding seat, whose view is in the slot."""
    seat = at(Core, slot.table).decider
    memory = slot.memory + seat * plan.memory_size
    return ask(plan.players[player], slot.seen, memory, slot.streams[seat])
