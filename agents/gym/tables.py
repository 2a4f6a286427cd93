"""Many games, in each of which one seat is the learner's and agents play the others."""

import copy
import secrets
import threading
import warnings
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np
import numpy.typing as npt

from simcore.encoding import V0
from simcore.envs.resetting import ResetOptions
from simcore.inputs.errors import InputError, known_id, whole_number
from simcore.native import NOBODY, address_of
from simcore.play.batch import IDLE, MAX_SIZE, Batch, bytes_per_game, enough_memory
from simcore.play.lineup import Lineup
from simcore.play.match import Match
from simcore.play.threads import check_threads
from simcore.setup import Setup, check_seed
from simcore.state import TRUNCATED
from simcore.streams import MAX_SEED
from tablesim.agents.base import Agent
from tablesim.agents.failure import diagnose, played_again
from tablesim.agents.python.answering import AnswerError, Answering
from tablesim.agents.seating import Seating
from tablesim.games import game_named, own_part

_MOST_DEALS = 1000
_ANY_ROLE = "dealt"


class Ends(NamedTuple):
    rewards: npt.NDArray[np.float64]
    terminated: npt.NDArray[np.bool_]
    truncated: npt.NDArray[np.bool_]


class LearnerTables:
    """Slot i plays games i, i + n and so on, but for those that end before the learner is asked.

    Whoever changes or reads the games holds `lock`, since compiled code trusts what it is given.
    """

    def __init__(
        self,
        game: str,
        size: int,
        logs: bool,
        /,
        *,
        opponents: Any = None,
        role: str = _ANY_ROLE,
        illegal: str = "raise",
        threads: int | None = None,
        position: Mapping[str, Any] | None = None,
        encoding: str = V0,
        **options: Any,
    ) -> None:
        self.size = size = whole_number("num_envs", size, 1, MAX_SIZE)
        self.setup = Setup(game_named(game).showing(encoding), options, position)
        self.lock = threading.RLock()
        self.set_illegal(illegal)
        self._logs, self._threads = logs, threads
        if opponents is None:  # a part of the env's version, so not the game's default agent
            opponents = (
                "scripted" if own_part(self.setup.game, "agents.script:SCRIPT") else "random"
            )
        self.opponents, self._seating = opponents, Seating(self.setup, opponents)
        self.batch = self._new_batch(self._seating)
        self.set_role(role)
        self.batch.numbers[:] = np.arange(size) - size
        self.ended = np.zeros(size, bool)
        """The slots that show the end of an episode, and wait for a deal."""
        self._answering = Answering(self.batch)
        self._dealt_with = [self._seating] * size  # to play a failed game again
        self._playing = False

    def _new_batch(self, seating: Seating) -> Batch:
        others, threads = seating.lineup(), check_threads(self._threads)
        lineup = Lineup([*others.policies, None], others.by_role, others.by_seat, others.logs)
        self._logs |= lineup.logs  # and they stay, since the games in progress move between batches
        each = bytes_per_game(self.setup.game, lineup, self._logs)
        with enough_memory(f"num_envs={self.size}", self.size * each):
            seed = secrets.randbits(63)
            return Batch(seating.setup, lineup, seed, self.size, logs=self._logs, threads=threads)

    def __getstate__(self) -> dict[str, Any]:
        with self.lock:
            kept = {"batch": self.batch.saved(), "_answering": self._answering.saved()}
            return vars(self) | kept | {"lock": None}

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state, lock=threading.RLock())
        self.batch = self._new_batch(self._seating)
        self.batch.restore(state["batch"])
        self._answering = Answering(self.batch, state["_answering"])
        self.set_role(self.role)

    def set_illegal(self, illegal: str) -> None:
        self.illegal = known_id("illegal mode", illegal, ("raise", "lose"))

    def set_role(self, role: str) -> None:
        """From the next deal on."""
        roles = self.setup.game.roles
        self.role = known_id("role", role, [*roles, _ANY_ROLE])
        wanted = [index for index, id in enumerate(roles) if self.role in (id, _ANY_ROLE)]
        self.batch.seat_learner(len(self._seating.agents), wanted)

    def set_opponents(self, opponents: Any) -> None:
        """They take over the games in progress, and remember nothing of them."""
        # A setup keeps its agents' policies alive, so each generation of self-play has its own.
        seating = Seating(copy.copy(self.setup), opponents)
        batch = self._new_batch(seating)
        batch.restore(self.batch.saved(memories=False))
        self.opponents, self._seating, self.batch = opponents, seating, batch
        self.set_role(self.role)
        batch.reseat()
        before, self._answering = self._answering, Answering(batch)
        self._answering.take_over(before)
        for answers in self._answering.answers:
            answers.append(seating)

    def agents(self) -> set[Agent]:
        """All that have played in the games in progress, or will."""
        later = (each for given in self._answering.answers for each in given)
        seatings = {self._seating, *self._dealt_with, *(s for s in later if isinstance(s, Seating))}
        return {agent for seating in seatings for agent in seating.members}

    def reset(self, seed: int | None, options: ResetOptions) -> None:
        batch, seating, first = self.batch, self._seating, options.number
        if options.position is not None:
            seating = copy.copy(seating)
            seating.setup = self.setup.starting_from(options.position)
        if seed is not None:
            batch.plan.seed = check_seed(seed)
        if seed is not None or first is not None:
            batch.numbers[:] = np.arange(self.size) - self.size + (first or 0)
        batch.plan.template = address_of(seating.setup.template)
        try:
            self._deal(np.arange(self.size), seating)
        finally:
            batch.plan.template = address_of(batch.setup.template)
        if first is not None and batch.numbers[0] != first:
            warnings.warn(
                f"game {first} ends before the learner is asked, so {batch.numbers[0]} is dealt",
                stacklevel=3,
            )

    def deal(self, slots: npt.NDArray[Any]) -> None:
        self._deal(slots, self._seating)

    def _deal(self, slots: npt.NDArray[Any], seating: Seating) -> None:
        batch, self._playing = self.batch, False
        self.ended[slots] = False
        for _ in range(_MOST_DEALS):
            for index in slots.tolist():
                self._answering.deal(index, (int(batch.numbers[index]) + self.size) & MAX_SEED)
                self._dealt_with[index] = seating
            self._play_others()
            if (batch.learners[slots] == NOBODY).any():
                raise InputError(f"nobody has the role {self.role} with these options")
            slots = slots[batch.seats[slots] == NOBODY]
            if not len(slots):
                self._playing = True
                return
        raise InputError("these games end before the learner has a decision to make")

    def _need_games(self) -> None:
        if not self._playing:
            raise InputError("call reset() first")

    def masks(self) -> npt.NDArray[np.bool_]:
        with self.lock:
            self._need_games()
            return self.batch.masks.astype(bool)

    def step(self, given: Any) -> Ends:
        """Where a game ends, the observation is its last. A slot that had ended is dealt anew."""
        self._need_games()
        batch, slots, live = self.batch, np.arange(self.size), ~self.ended
        if self.illegal == "lose":
            actions = batch.whole_actions(given)
            known = (actions >= 0) & (actions < batch.masks.shape[1])
            fouls = live & ~(known & (batch.masks[slots, actions * known] != 0))
        else:
            actions, fouls = batch.legal_actions(given, live), np.zeros(self.size, bool)
        self._playing = False
        batch.actions[:] = np.where(live & ~fouls, actions, IDLE)
        for answers, action in zip(self._answering.answers, actions.tolist(), strict=True):
            answers.append(action)
        self._play_others()
        if np.count_nonzero(self.ended):
            self.deal(np.flatnonzero(self.ended))
        over = batch.seats == NOBODY
        self.ended, self._playing = fouls | over, True
        rewards, truncated = np.zeros(self.size), np.zeros(self.size, bool)
        if np.count_nonzero(self.ended):  # most steps of a single game are spared this
            rewards[:] = np.where(fouls, -1, batch.rewards()[slots, batch.learners])
            truncated = over & (batch.rows["outcome"] == TRUNCATED)
        return Ends(rewards, self.ended & ~truncated, truncated)

    def _play_others(self) -> None:
        batch, answering = self.batch, self._answering
        try:
            answering.advance()
            while None in batch.lineup.policies[:-1]:
                waiting = np.flatnonzero((batch.seats != NOBODY) & (batch.seats != batch.learners))
                if not len(waiting):
                    return
                answering.ask_each(self._seating.agents, waiting, self._played_again)
                answering.advance()
        except AnswerError as error:
            raise diagnose(*self._story(error.index)) from error

    def _story(self, index: int) -> tuple[Seating, int, int, list[Any], int]:
        batch, answers = self.batch, self._answering.answers[index]
        number, learner = int(batch.numbers[index]), int(batch.learners[index])
        return self._dealt_with[index], batch.plan.seed, number, answers, learner

    def _played_again(self, index: int) -> Match:
        return played_again(*self._story(index))
