"""Playing games in which Python answers for some seats. Compiled seats still play at full speed."""

import itertools
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
import numpy.typing as npt

from simcore.native import NOBODY
from simcore.play.batch import IDLE, Batch
from simcore.play.match import Match
from tablesim.agents.base import PythonAgent
from tablesim.agents.failure import diagnose, played_again
from tablesim.agents.python.answering import AnswerError, Answering
from tablesim.agents.seating import Seating
from tablesim.experiments.runs.play.actions import Trails
from tablesim.experiments.runs.play.extra_rows import Notes


def play_mixed(
    seating: Seating,
    seed: int,
    part: Sequence[range],
    rows: npt.NDArray[Any],
    progress: Callable[[int], object],
    notes: Notes,
    calls_at_once: int,
) -> None:
    agents = [agent for agent in seating.agents if isinstance(agent, PythonAgent)]
    size = min(len(rows), max(calls_at_once, *(agent.batch_size for agent in agents)))
    batch = Batch(seating.setup, seating.lineup(), seed, size)
    trails = Trails(seating.setup, batch.plan, batch.slots) if notes.wants_actions else None
    answering = Answering(batch, replies=notes.replies)
    games = enumerate(itertools.chain(*part))
    row_of: dict[int, int] = {}  # by the place in the batch, of the games in play

    def deal(index: int) -> None:
        if game := next(games, None):
            row_of[index] = game[0]
            answering.deal(index, game[1])

    def again(index: int) -> Match:
        return played_again(seating, seed, int(batch.numbers[index]), answering.answers[index])

    for index in range(size):
        deal(index)
    try:
        while row_of:
            answering.advance()
            is_asked = batch.seats != NOBODY
            for index in row_of.keys() & np.flatnonzero(~is_asked).tolist():
                ended = int(batch.numbers[index])
                notes.keep(ended, answering.contexts(index))
                if trails:
                    notes.actions[ended] = trails.actions(index)
                rows[row_of.pop(index)] = batch.rows[index]
                progress(1)
                deal(index)
            if answering.pending:
                is_asked[list(answering.pending.values())] = False
            answering.begin_asking(seating.agents, np.flatnonzero(is_asked), again)
            if answering.pending and (batch.actions == IDLE).all():
                answering.collect()
    except AnswerError as error:
        failed = int(batch.numbers[error.index])
        failure = diagnose(seating, seed, failed, answering.answers[error.index])
        raise failure from failure.__cause__
