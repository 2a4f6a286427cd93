"""`mix`: a pool of agents, of which one is drawn for each game and seat.

The draw is made from the seat's stream and uses none of it, so a member plays as it would alone.
"""

import itertools
import numbers
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Annotated, Any

import numpy as np
import numpy.typing as npt

from simcore.inputs.errors import InputError, shown, whole_number
from simcore.native import (
    CACHE_LINE,
    F64,
    I64,
    Address,
    Array,
    Entry,
    Record,
    Word,
    array_at,
    at,
    call,
    rule,
    scratch,
)
from simcore.native import mix as hashed
from simcore.play.memories import Owner
from simcore.play.policy import Policy
from simcore.setup import Setup
from simcore.state import Legal
from simcore.streams import Purpose, Stream, game_key, open_stream
from tablesim.agents.base import Agent, CompiledAgent, Decisions, PythonAgent
from tablesim.agents.python.importing import files_of
from tablesim.agents.registry import make_agent

MAX_MEMBERS = 1024
MAX_WEIGHT = 10**12


class _Member(Record):
    act: Address
    parameters: Address
    bound: F64  # its chance, added to those of the members before it


class _Pool(Record):
    size: I64
    members: Annotated[Array[_Member], MAX_MEMBERS]


@rule
def _draw(pool: _Pool, stream: Stream) -> int:
    """By word 0 of the stream, whose own words begin at 1."""
    point, index = (hashed(stream.key, 0) & (2**53 - 1)) / 2**53, 0
    while index < pool.size - 1 and point >= pool.members[index].bound:
        index += 1
    return index


@rule
def _draw_for(pool: _Pool, seed: int, number: int, seat: int) -> int:
    stream = scratch(Stream)
    open_stream(stream, game_key(seed, number), Purpose.AGENT + seat)
    return _draw(pool, stream)


@Entry
def _draw_all(pool: _Pool, seed: int, first: int, games: int, seats: int, out: int) -> None:
    drawn = array_at(out, games * seats, np.int64)
    for index in range(games * seats):
        drawn[index] = _draw_for(pool, seed, first + index // seats, index % seats)


@Entry
def _act(view: int, legal: Legal, pool: _Pool, memory: int, stream: Stream) -> int:
    """The memory says whose it is, since a resampled game keeps it and has another stream."""
    drawn = at(Word, memory)
    if drawn.value == 0:
        drawn.value = 1 + _draw(pool, stream)
    member = pool.members[drawn.value - 1]
    return call(member.act, view, legal, member.parameters, memory + CACHE_LINE, stream)


class Mix(Agent):
    def __init__(self, members: Sequence[Agent], weights: Sequence[float]) -> None:
        self.members, self.weights, seen = members, weights, Counter[str]()
        self.name = "mix:" + "+".join(
            f"{member.name}@{weight}".removesuffix(".0")
            for member, weight in zip(members, weights, strict=True)
        )
        self.reads_log = any(member.reads_log for member in members)
        self.labels = []
        """The members' names, numbered where several have one."""
        for member in members:
            seen[member.name] += 1
            self.labels.append(f"{member.name} #{seen[member.name]}".removesuffix(" #1"))
        self._pool, total = _Pool(size=len(members)), sum(weights)
        for index, so_far in enumerate(itertools.accumulate(weights)):
            self._pool.members[index].bound = so_far / total

    def __reduce__(self) -> tuple[Any, ...]:
        parts = files_of(self.members), type(self), self.members, self.weights
        return _unpickled, parts, {"name": self.name}

    def drawn(self, seed: int, number: int, seat: int) -> int:
        """The index of the member who plays that seat."""
        return _draw_for(self._pool, seed, number, seat)

    def all_drawn(self, seed: int, games: range, seats: int) -> npt.NDArray[np.int64]:
        """The same, by game and seat."""
        drawn = np.zeros((len(games), seats), np.int64)
        _draw_all(self._pool, seed, games.start, len(games), seats, drawn.ctypes.data)
        return drawn

    def memory_owner(self) -> Owner:
        owners = [member.memory_owner() for member in self.members]
        names = (owner.name for owner in owners if owner.name not in self.name)
        sources = tuple(source for owner in owners for source in owner.sources)
        return Owner(", ".join([self.name, *names]), sources)


def _unpickled(files: object, kind: type[Mix], *parts: Any) -> Mix:
    return kind(*parts)


class CompiledMix(Mix, CompiledAgent):
    members: Sequence[CompiledAgent]

    def make_policy(self, setup: Setup) -> Policy:
        policies, pool = [member.policy(setup) for member in self.members], self._pool.copy()
        for index, policy in enumerate(policies):
            member = pool.members[index]
            member.act, member.parameters = policy.act.address, policy.parameters_address
        memory_size = CACHE_LINE + max(policy.memory_size for policy in policies)
        looks = any(policy.looks for policy in policies)
        return Policy(_act, pool, memory_size, looks, keeps=tuple(policies))


class PythonMix(Mix, PythonAgent):
    """Some member runs in Python. Each is asked about all of its own rows at once."""

    def __init__(self, members: Sequence[Agent], weights: Sequence[float]) -> None:
        super().__init__(members, weights)
        own = [member for member in members if isinstance(member, PythonAgent)]
        calls = sum(member.batch_size for member in own if not member.is_repeatable)
        self.is_repeatable, self.batch_size = not calls, calls or max(m.batch_size for m in own)
        self.counts = list(dict.fromkeys(name for member in own for name in member.counts))
        self.tables = {name: member.tables[name] for member in own for name in member.tables}

    def answers(self, decisions: Decisions) -> list[Any]:
        return self.choose(decisions)  # each member has its own encoding

    def choose(self, decisions: Decisions) -> list[Any]:
        rows_of, answers = defaultdict[int, list[int]](list), dict[int, Any]()
        for row, context in enumerate(decisions.contexts):
            if context.member is None:
                context.member = self.drawn(context.seed, context.number, context.seat)
            rows_of[context.member].append(row)
        for index, rows in rows_of.items():
            answers.update(zip(rows, _ask(self.members[index], decisions, rows), strict=True))
        return [answers[row] for row in range(len(answers))]


def _ask(member: Agent, decisions: Decisions, rows: list[int]) -> list[Any]:
    if isinstance(member, CompiledAgent):
        policy = member.policy(decisions.setup)
        return [_ask_policy(policy, decisions, row) for row in rows]
    assert isinstance(member, PythonAgent)
    own = replace(
        decisions,
        observations=decisions.observations[rows],
        masks=decisions.masks[rows],
        contexts=[decisions.contexts[row] for row in rows],
        view_of=lambda row: decisions.view_of(rows[row]),
        history_of=lambda row: decisions.history_of(rows[row]),
    )
    return member.answers(own)


def _ask_policy(policy: Policy, decisions: Decisions, row: int) -> int:
    context, view = decisions.contexts[row], decisions.view_of(row)
    if not context.memory:
        context.memory.update(room=np.zeros(policy.memory_size, np.uint8), stream=context.stream())
    room, stream = context.memory["room"].ctypes.data, context.memory["stream"]
    return policy.act(view, view.core.legal, policy.parameters_address, room, stream)


def members_of(agent: Agent) -> Sequence[Agent]:
    """Any other agent than a mix is its own only member."""
    return agent.members if isinstance(agent, Mix) else [agent]


def mix(members: Mapping[Any, float] | Sequence[Any]) -> Agent:
    """An agent that draws one of `members` for each game and seat, from the seed.

    `members` is a dict of agents' specs and their weights, or a list of equally likely specs.
    """
    if isinstance(members, Mapping):
        return weighted(list(members.items()))
    if isinstance(members, list | tuple):
        return weighted([(spec, 1) for spec in members])
    raise InputError(f"mix takes a dict of agents and weights, or a list, not {shown(members)}")


def weighted(entries: Sequence[tuple[Any, Any]]) -> Agent:
    """A mix within a mix shares its weight among its members."""
    whole_number("the number of a mix's members", len(entries), 1, MAX_MEMBERS)
    members, weights = list[Agent](), list[float]()
    for spec, weight in entries:
        is_number = isinstance(weight, numbers.Real) and not isinstance(weight, bool)
        if not (is_number and 0 <= weight <= MAX_WEIGHT):
            raise InputError(
                f"in a mix, the weight of {shown(spec)} must be a number from 0 to "
                f"{MAX_WEIGHT:,}, not {shown(weight)}"
            )
        if not isinstance(agent := make_agent(spec), CompiledAgent | PythonAgent):
            raise InputError(f"a mix's member plays one seat, and {agent.name} is a whole table")
        shares = agent.weights if isinstance(agent, Mix) else [1.0]
        if weight:
            members += members_of(agent)
            weights += [float(weight) * (share / sum(shares)) for share in shares]
    if not sum(weights):
        raise InputError("a mix needs a member whose weight is above 0")
    whole_number("the number of a mix's members", len(members), 1, MAX_MEMBERS)
    is_compiled = all(isinstance(member, CompiledAgent) for member in members)
    return (CompiledMix if is_compiled else PythonMix)(members, weights)
