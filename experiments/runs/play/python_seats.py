"""Playing games in which Python answers for some seats. Compiled seats still play at full speed."""

from collections.abc import Callable
from typing import Any

import numpy as np
import numpy.typing as npt

from simcore.native import NOBODY
from simcore.play.batch import Batch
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
    first: int,
    rows: npt.NDArray[Any],
    progress: Callable[[int], object],
    notes: Notes,
) -> None:
    agents = [agent for agent in seating.agents if isinstance(agent, PythonAgent)]
    size = min(len(rows), max(agent.batch_size for agent in agents))
    batch = Batch(seating.setup, seating.lineup(), seed, size)
    trails = Trails(seating.setup, batch.plan, batch.slots) if notes.wants_actions else None
    answering, numbers = Answering(batch), iter(range(first, first + len(rows)))
    in_use = np.ones(size, bool)
    for index in range(size):
        answering.deal(index, next(numbers))

    def again(index: int) -> Match:
        return played_again(seating, seed, int(batch.numbers[index]), answering.answers[index])

    try:
        while in_use.any():
            answering.advance()
            waiting = np.flatnonzero(batch.seats != NOBODY)
            for index in np.flatnonzero(in_use & (batch.seats == NOBODY)).tolist():
                ended = int(batch.numbers[index])
                notes.keep(ended, answering.contexts(index))
                if trails:
                    notes.actions[ended] = trails.actions(index)
                rows[ended - first] = batch.rows[index]
                progress(1)
                if (number := next(numbers, None)) is None:
                    in_use[index] = False
                else:
                    answering.deal(index, number)
            answering.ask_each(seating.agents, waiting, again)
    except AnswerError as error:
        failed = int(batch.numbers[error.index])
        failure = diagnose(seating, seed, failed, answering.answers[error.index])
        raise failure from failure.__cause__
