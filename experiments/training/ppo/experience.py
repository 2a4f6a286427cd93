"""Playing whole games with the learner at the table, and crediting each seat's own decisions."""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from simcore.inputs.errors import InputError, shown
from simcore.native import NOBODY, address_of
from simcore.play.batch import Batch
from simcore.play.lineup import Lineup
from simcore.play.policy import Policy
from simcore.setup import Setup
from simcore.state import MAX_SEATS
from tablesim.agents.base import Agent, CompiledAgent, PythonAgent
from tablesim.agents.neural.checkpoint import Checkpoint, Floats
from tablesim.agents.neural.item_network import network_of, policy_of
from tablesim.agents.python.answering import AnswerError, Answering
from tablesim.experiments.training.credit import advantages
from tablesim.experiments.training.ppo.recording import LEARNER, Recorder, answer

RIVAL = 1
"""The fixed opponent's place in a lineup. Frozen networks come after it."""
FROZEN = 2
_ROWS_PER_GAME = 512  # when games take more on average, those still running are cut off


@dataclass(frozen=True)
class Tables:
    """Some games of one setup, all seated alike."""

    setup: Setup
    players: Sequence[int]
    """By seat: LEARNER, RIVAL, or FROZEN plus an index."""
    games: int


class Experience:
    """The learner's decisions, one to a row, in the order in which they were made."""

    def __init__(self, games: int, inputs: int, actions: int) -> None:
        rows = games * _ROWS_PER_GAME  # only the pages that are written take memory
        self.inputs = np.empty((rows, inputs), np.uint8)
        self.critic_inputs = np.empty((rows, inputs), np.uint8)
        self.masks = np.empty((rows, actions), np.bool_)
        self.actions = np.empty(rows, np.int64)
        self.log_probs = np.empty(rows, np.float32)
        self.owners = np.empty(rows, np.int64)
        """Indices into `rewards`."""
        self.rewards = np.zeros(games * MAX_SEATS, np.float32)
        self.rounds = [0]
        """Rows between two of these were answered together, so no two are of one game."""

    def __len__(self) -> int:
        return self.rounds[-1]

    def advantages(self, values: Floats, gae_lambda: float) -> Floats:
        """GAE along each seat's own decisions. Its reward follows its last, however much later."""
        rounds = np.repeat(np.arange(len(self.rounds) - 1), np.diff(self.rounds))
        games, seats = np.divmod(self.owners[: len(self)], MAX_SEATS)
        shape = len(self.rounds) - 1, len(self.rewards) // MAX_SEATS
        by_round, deciders = np.zeros(shape, np.float32), np.full(shape, -1, np.int8)
        by_round[rounds, games], deciders[rounds, games] = values, seats
        rewards, ended = np.zeros((*shape, MAX_SEATS), np.float32), np.zeros(shape, bool)
        rewards[-1], ended[-1] = self.rewards.reshape(-1, MAX_SEATS), True
        credit, _ = advantages(by_round, deciders, rewards, ended, gae_lambda=gae_lambda)
        return credit[rounds, games]


def play(
    tables: Sequence[Tables],
    seed: int,
    first_game: int,
    *,
    learner: Checkpoint,
    rival: Agent,
    frozen: Sequence[Checkpoint],
    into: Experience,
    teacher: Policy | None = None,
) -> None:
    """Fill `into`. The learner samples its actions, unless a teacher chooses for it."""
    into.rounds, into.rewards[:] = [0], 0
    network = network_of(learner, tables[0].setup.game)
    recorder = Recorder(
        network=address_of(network),
        teacher=teacher.act.address if teacher else 0,
        teacher_parameters=teacher.parameters_address if teacher else 0,
        inputs=into.inputs.ctypes.data,
        critic_inputs=into.critic_inputs.ctypes.data,
        masks=into.masks.ctypes.data,
        actions=into.actions.ctypes.data,
        log_probs=into.log_probs.ctypes.data,
        owners=into.owners.ctypes.data,
    )
    done = 0
    for setup, groups in itertools.groupby(tables, lambda group: group.setup):
        policy = rival.policy(setup) if isinstance(rival, CompiledAgent) else None
        policies = [None, policy, *(policy_of(past, setup.game) for past in frozen)]
        seatings = list(groups)
        lineup = Lineup(policies, [RIVAL] * len(setup.game.roles), logs=rival.reads_log)
        batch = Batch(setup, lineup, seed, sum(group.games for group in seatings))
        answering, first_row = Answering(batch), recorder.count
        try:
            _deal(answering, seatings, first_game + done)
            _play_out(answering, rival, recorder, into, (done + batch.size) * _ROWS_PER_GAME)
        except AnswerError as error:
            raise _failure(rival, answering, error) from error
        into.owners[first_row : recorder.count] += done * MAX_SEATS
        into.rewards[done * MAX_SEATS :][: batch.size * MAX_SEATS] = batch.rewards().ravel()
        done += batch.size


def _deal(answering: Answering, tables: Sequence[Tables], first_game: int) -> None:
    """A game takes its seating from the plan as it is dealt."""
    indices = itertools.count()
    for group in tables:
        for seat, player in enumerate(group.players):
            answering.batch.plan.by_seat[seat] = player
        for index in itertools.islice(indices, group.games):
            answering.deal(index, first_game + index)
        answering.advance()


def _play_out(
    answering: Answering, rival: Agent, recorder: Recorder, into: Experience, most_rows: int
) -> None:
    batch = answering.batch
    recorder.games = batch.size
    while (batch.seats != NOBODY).any() and recorder.count + batch.size <= most_rows:
        answer(batch.buffers, recorder)
        into.rounds.append(recorder.count)
        if isinstance(rival, PythonAgent):
            waiting = np.flatnonzero(batch.seats != NOBODY)
            if len(asked := waiting[batch.players(waiting) != LEARNER]):
                answering.ask(rival, asked)
        answering.advance()


def _failure(rival: Agent, answering: Answering, error: AnswerError) -> InputError:
    last = answering.answers[error.index][-1] if isinstance(rival, PythonAgent) else error.__cause__
    problem = f"raised {last!r}" if isinstance(last, Exception) else f"answered {shown(last)}"
    number, seed = answering.batch.numbers[error.index], answering.batch.plan.seed
    return InputError(
        f"the agent {rival.name} failed in game {number} of seed {seed}: it {problem}"
    )
