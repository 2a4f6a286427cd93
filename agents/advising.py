"""`actions_of` and `evaluate` of the vector env: asking agents about games that others step."""

import copy
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import numpy.typing as npt

from simcore.inputs.errors import InputError
from simcore.native import I64, Address, Entry, Record, address_of, array_at, at, call
from simcore.native.interrupts import check_interrupt
from simcore.play.batch import DEAL, IDLE, Batch, Buffers, present, slot_at
from simcore.play.loop import IllegalAnswerError, Plan, seat_players
from simcore.play.memories import Identity, Owner
from simcore.play.threads import WorkerPool
from simcore.setup import Setup
from simcore.state import Core, is_legal
from tablesim.agents.evaluating import Judging, Opinions, judging_by
from tablesim.agents.failure import problem_with
from tablesim.agents.python.answering import AnswerError, Answering
from tablesim.agents.seating import Seating

_ASK = -3
"""In place of an action. `DEAL` asks too, in a game that is new to the agents."""
_MOST_KEPT = 32
_NO_DEAL = -1

Numbers = npt.NDArray[np.int64]


@Entry
def _ask(buffers: Buffers, first: int, stop: int, thread: int) -> None:
    """Leaves a compiled policy's action, or `IDLE` where Python must answer."""
    plan, actions = at(Plan, buffers.plan), array_at(buffers.actions, stop, np.int64)
    for index in range(first, stop):
        if actions[index] == IDLE:
            continue
        check_interrupt()
        slot = slot_at(buffers, index)
        if actions[index] == DEAL:
            seat_players(plan, slot)
        core = at(Core, slot.table)
        seat = core.decider
        array_at(buffers.seats, stop, np.int64)[index] = seat
        player = plan.players[slot.players[seat]]
        if player.act == 0:
            present(plan, buffers, index, seat, slot.seen)
            actions[index] = IDLE
            continue
        if player.looks:
            call(plan.look, slot.table, seat, slot.seen)
        memory, stream = slot.memory + seat * plan.memory_size, slot.streams[seat]
        action = call(player.act, slot.seen, core.legal, player.parameters, memory, stream)
        if not is_legal(core.legal, action):
            raise IllegalAnswerError
        actions[index] = action


class _Asked(Record):
    buffers: Address
    judging: Judging
    choices: Address
    first_row: I64
    row_step: I64


@Entry
def _judge_all(asked: _Asked, first: int, stop: int, thread: int) -> None:
    buffers, choices = at(Buffers, asked.buffers), array_at(asked.choices, stop, np.int64)
    for index in range(first, stop):
        slot, row = slot_at(buffers, index), asked.first_row + index * asked.row_step
        call(asked.judging.judge, asked.judging, buffers.plan, slot, int(choices[index]), row)


class _Saved(NamedTuple):
    game: dict[str, Any]
    answering: tuple[Any, ...]
    advice: int
    is_blank: bool
    """The agents would go on alike without it."""


class _Adviser:
    """Agents for the slots of one table. They answer on copies, and once at each decision."""

    def __init__(self, seating: Seating, slots: range, threads: int) -> None:
        self.seating, self.slots = seating, slots
        self.batch = Batch(seating.setup, seating.lineup(), 0, len(slots))
        self.answering = Answering(self.batch)
        self.deals = np.full(len(slots), _NO_DEAL, np.int64)
        self.advice = np.zeros(len(slots), np.int64)
        self._workers = WorkerPool(_ask, self.batch.buffers, len(slots), threads)

    def advise(self, games: Batch, deals: Numbers) -> Numbers:
        batch, part = self.batch, slice(self.slots.start, None, self.slots.step)
        if batch.lineup.logs and "log" not in games.slots.parts:
            raise InputError(
                f"the agent {self.seating.name} reads the log, so make the env with history=1"
            )
        mine, theirs = batch.slots.records, games.slots.records[part]
        is_new = self.deals != deals[part]
        asked = np.flatnonzero(is_new | (mine["digest"] != theirs["digest"]))
        for name in batch.slots.parts.keys() & {"table", "log"}:
            batch.slots.parts[name][asked] = games.slots.parts[name][part][asked]
        batch.plan.seed, mine["number"] = games.plan.seed, theirs["number"]
        batch.actions[:] = IDLE
        batch.actions[asked] = _ASK
        for index in np.flatnonzero(is_new).tolist():
            self.answering.deal(index, theirs["number"][index])
        self._answer(asked)
        self.advice[asked] = batch.actions[asked]
        self.deals[:], mine["digest"] = deals[part], theirs["digest"]
        return self.advice

    def judge(self, judging: Judging, threads: int, opinions: Opinions) -> None:
        """At the decisions that it last advised on."""
        asked = _Asked(address_of(self.batch.buffers), judging, self.advice.ctypes.data)
        asked.first_row, asked.row_step = self.slots.start, self.slots.step
        WorkerPool(_judge_all, asked, len(self.slots), threads).run((self, asked, opinions))

    def _answer(self, asked: Numbers) -> None:
        batch, answering = self.batch, self.answering
        try:
            self._workers.run(self)
        except Exception as error:
            raise self._failure(int(np.argmax(batch.actions < IDLE)), error) from error
        try:
            answering.ask_each(self.seating.agents, asked[batch.actions[asked] == IDLE])
        except AnswerError as error:
            answer = answering.answers[error.index][-1]
            raise self._failure(error.index, answer) from error.__cause__

    def _failure(self, index: int, answer: object) -> InputError:
        agent = self.seating.agents[self.batch.players(np.array([index]))[0]]
        slot = self.slots[index]
        return InputError(f"the agent {agent.name} failed in slot {slot}: {problem_with(answer)}")

    def was_asked(self, slot: int, deal: int) -> bool:
        return bool(self.deals[self.slots.index(slot)] == deal)

    def saved(self, slot: int) -> _Saved:
        index = self.slots.index(slot)
        kept = copy.deepcopy(self.answering.saved_game(index))
        contexts = self.answering.contexts(index).values()
        is_blank = not any(self.batch.lineup.policies) and all(each.is_blank for each in contexts)
        return _Saved(self.batch.saved_game(index), kept, self.advice[index], is_blank)

    def restore(self, slot: int, deal: int, saved: _Saved | None) -> None:
        index = self.slots.index(slot)
        self.deals[index] = _NO_DEAL if saved is None else deal
        if saved is not None:
            self.advice[index] = saved.advice
            self.batch.restore_game(index, saved.game)
            self.answering.restore_game(index, copy.deepcopy(saved.answering))


class Advisers:
    """The agents that one vector env has been asked about, with their memories and streams.

    `deals` has a number for each slot that changes with each of its games. What a saved slot or a
    copy of the env holds waits in `_left`, by slot and deal, until its agent is asked.
    """

    def __init__(self, setups: Sequence[Setup], size: int, threads: int) -> None:
        self._setups, self._size, self._threads = setups, size, threads
        self._kept: dict[Identity, list[_Adviser]] = {}
        self._by_text: dict[str, Identity] = {}
        self._left: dict[tuple[int, int], dict[Identity, _Saved]] = {}
        self._served: set[Identity] = set()
        """Those who have taken what `_left` has for them."""

    def __getstate__(self) -> dict[str, Any]:
        left = {game: dict(saved) for game, saved in self._left.items()}
        for identity, advisers in self._kept.items():
            for adviser in advisers:
                for slot, deal in zip(adviser.slots, adviser.deals.tolist(), strict=True):
                    if deal != _NO_DEAL:
                        left.setdefault((slot, deal), {})[identity] = adviser.saved(slot)
        return vars(self) | {"_kept": {}, "_by_text": {}, "_left": left, "_served": set()}

    def actions_of(self, spec: Any, games: Batch, deals: Numbers) -> Numbers:
        actions = np.empty(self._size, np.int64)
        for first, adviser in enumerate(self._advisers(spec, deals)):
            actions[first :: len(self._setups)] = adviser.advise(games, deals)
        return actions

    def evaluate(self, spec: Any, worlds: int, games: Batch, deals: Numbers) -> Opinions:
        advisers = self._advisers(spec, deals)
        seating, seats = advisers[0].seating, max(len(each.agent_names) for each in self._setups)
        agent = seating.agents[0] if len(seating.agents) == 1 else seating
        judging, opinions = judging_by(agent, seating.setup, self._size, seats, worlds)
        for adviser in advisers:
            adviser.advise(games, deals)
            adviser.judge(judging, self._threads, opinions)
        return opinions

    def _advisers(self, spec: Any, deals: Numbers) -> list[_Adviser]:
        """One for each table."""
        identity = self._identity(spec)
        advisers = self._kept[identity] = self._kept.pop(identity, []) or self._new(spec)
        if len(self._kept) > _MOST_KEPT:
            del self._kept[oldest := next(iter(self._kept))]
            self._served.discard(oldest)
            self._by_text = {text: each for text, each in self._by_text.items() if each != oldest}
        if identity not in self._served:
            self._hand_over(identity, deals)
        return advisers

    def _identity(self, spec: Any) -> Identity:
        """A spec in text is read once, since that may load a file."""
        if isinstance(spec, str) and spec in self._by_text:
            return self._by_text[spec]
        seating = Seating(self._setups[0], spec)
        owners = [agent.memory_owner() for agent in seating.agents]
        others = [owner.name for owner in owners if owner.name not in seating.name]
        sources = tuple(source for owner in owners for source in owner.sources)
        name = ", ".join([seating.name, *others])
        if isinstance(spec, str):
            return self._by_text.setdefault(spec, Identity.of(Owner(name)))
        return Identity.of(Owner(name, sources))

    def _new(self, spec: Any) -> list[_Adviser]:
        tables = len(self._setups)
        return [
            # A setup keeps its agents' policies alive, so each has its own.
            _Adviser(Seating(copy.copy(setup), spec), range(i, self._size, tables), self._threads)
            for i, setup in enumerate(self._setups)
        ]

    def _hand_over(self, identity: Identity, deals: Numbers) -> None:
        self._left = {(s, deal): left for (s, deal), left in self._left.items() if deals[s] == deal}
        for (slot, deal), left in self._left.items():
            adviser = self._kept[identity][slot % len(self._setups)]
            if not adviser.was_asked(slot, deal) and (old := identity.among(left)):
                adviser.restore(slot, deal, left.pop(old))
        self._served.add(identity)

    def forget(self) -> None:
        """The games have been dealt anew."""
        self._left = {}
        for advisers in self._kept.values():
            for adviser in advisers:
                adviser.deals[:] = _NO_DEAL

    def saved(self, slot: int, deal: int) -> dict[Identity, _Saved]:
        asked = {who: each for who, each in self._of(slot).items() if each.was_asked(slot, deal)}
        return self._left.get((slot, deal), {}) | {who: asked[who].saved(slot) for who in asked}

    def restore(self, slot: int, deal: int, saved: dict[Identity, _Saved]) -> None:
        left = dict(saved)
        for identity, adviser in self._of(slot).items():
            adviser.restore(slot, deal, left.pop(identity, None))
        self._left.pop((slot, deal), None)
        if left:
            self._left[slot, deal], self._served = left, set()

    def _of(self, slot: int) -> dict[Identity, _Adviser]:
        return {who: advisers[slot % len(advisers)] for who, advisers in self._kept.items()}
