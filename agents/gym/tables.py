"""Many games, in each of which one seat is the learner's and agents play the others."""

import secrets
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
import numpy.typing as npt

from simcore.inputs.errors import InputError, known_id, whole_number
from simcore.native import NOBODY
from simcore.play.batch import IDLE, MAX_SIZE, Batch
from simcore.play.lineup import Lineup
from simcore.play.threads import check_threads
from simcore.setup import Setup, check_seed
from simcore.state import TRUNCATED
from tablesim.agents.answering import AnswerError, Answering
from tablesim.agents.failure import diagnose
from tablesim.agents.seating import Seating
from tablesim.games import game_named

_MOST_DEALS = 1000


class Ends(NamedTuple):
    rewards: npt.NDArray[np.float64]
    terminated: npt.NDArray[np.bool_]
    truncated: npt.NDArray[np.bool_]


class LearnerTables:
    """Slot i plays games i, i + n and so on, but for those that end before the learner is asked."""

    def __init__(
        self,
        game: str,
        size: int,
        *,
        opponents: Any = "scripted",
        role: str = "dealt",
        illegal: str = "raise",
        threads: int | None = None,
        position: Mapping[str, Any] | None = None,
        **options: Any,
    ) -> None:
        size = whole_number("num_envs", size, 1, MAX_SIZE)
        self.setup = Setup(game_named(game), options, position)
        roles = self.setup.game.roles
        self._role = known_id("role", role, [*roles, "dealt"])
        self._loses = known_id("illegal mode", illegal, ("raise", "lose")) == "lose"
        threads = check_threads(threads)
        self._seating = Seating(self.setup, opponents)
        others = self._seating.lineup()
        self._learner = len(others.policies)
        lineup = Lineup([*others.policies, None], others.by_role, others.by_seat)
        self.batch = Batch(self.setup, lineup, secrets.randbits(63), size, threads=threads)
        self.batch.seat_learner(
            self._learner, [i for i, id in enumerate(roles) if self._role in (id, "dealt")]
        )
        self._answering = Answering(self.batch)
        self._in_python = any(policy is None for policy in others.policies)
        self.batch.numbers[:] = np.arange(size) - size
        self._playing = False

    def reset(self, seed: int | None) -> None:
        batch = self.batch
        if seed is not None:
            batch.plan.seed = check_seed(seed)
            batch.numbers[:] = np.arange(batch.size) - batch.size
        self.deal(np.arange(batch.size))

    def deal(self, slots: npt.NDArray[Any]) -> None:
        batch = self.batch
        for _ in range(_MOST_DEALS):
            for index in slots.tolist():
                self._answering.deal(index, batch.numbers[index] + batch.size)
            self._play_others()
            if (batch.learners[slots] == NOBODY).any():
                raise InputError(f"nobody has the role {self._role} with these options")
            slots = slots[batch.seats[slots] == NOBODY]
            if not len(slots):
                self._playing = True
                return
        raise InputError("these games end before the learner has a decision to make")

    def step(self, given: Any) -> Ends:
        """Where a game ends, the observation is its last, and `deal` must come next."""
        if not self._playing:
            raise InputError("call reset() first")
        batch = self.batch
        if self._loses:
            actions = batch.whole_actions(given)
            known = (actions >= 0) & (actions < batch.masks.shape[1])
            fouls = ~known | (batch.masks[np.arange(batch.size), actions * known] == 0)
        else:
            actions, fouls = batch.legal_actions(given), np.zeros(batch.size, bool)
        self._playing = False
        batch.actions[:] = np.where(fouls, IDLE, actions)
        for answers, action in zip(self._answering.answers, actions.tolist(), strict=True):
            answers.append(action)
        self._play_others()
        over = batch.seats == NOBODY
        truncated = over & (batch.rows["outcome"] == TRUNCATED)
        rewards = batch.rewards()[np.arange(batch.size), batch.learners]
        terminated = fouls | over & ~truncated
        self._playing = not (fouls | over).any()
        return Ends(np.where(fouls, -1.0, rewards), terminated, truncated)

    def _play_others(self) -> None:
        batch, answering = self.batch, self._answering
        try:
            answering.advance()
            while self._in_python:
                waiting = np.flatnonzero((batch.seats != NOBODY) & (batch.seats != batch.learners))
                if not len(waiting):
                    return
                answering.ask_each(self._seating.agents, waiting)
                answering.advance()
        except AnswerError as error:
            index = error.index
            where = batch.plan.seed, int(batch.numbers[index]), answering.answers[index]
            raise diagnose(self._seating, *where, learner=int(batch.learners[index])) from error
