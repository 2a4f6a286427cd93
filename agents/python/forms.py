"""A user's own agent, in three forms: a plain function, a `batched` one, or a `compiled` one."""

import functools
import inspect
import re
from collections.abc import Callable, Sequence
from typing import Any, Self

import numba
import numpy as np

from simcore.encoding import V0
from simcore.inputs.errors import InputError, shown, whole_number
from simcore.native import (
    COMPILED,
    I64,
    Address,
    Entry,
    Record,
    array_at,
    call,
    size_of,
)
from simcore.play.history import MAX_HISTORY
from simcore.play.loop import write_mask
from simcore.play.memories import Owner
from simcore.play.policy import Policy
from simcore.setup import Setup
from simcore.state import Core, Legal
from simcore.streams import Stream
from tablesim.agents.base import Agent, CompiledAgent, Decisions, PythonAgent
from tablesim.agents.python.view import view_in

MAX_MEMORY = 2**20
_BY_PLACE = (inspect.Parameter.POSITIONAL_ONLY, inspect.Parameter.POSITIONAL_OR_KEYWORD)


def name_of(function: Any) -> str:
    named = function if hasattr(function, "__qualname__") else type(function)
    return f"{named.__module__}:{named.__qualname__}"


def name_agent(agent: Agent, function: Any, given: object) -> None:
    """The name becomes a part of a spec such as `scripted,cima=NAME`."""
    agent.name = agent.code_name = name_of(function)
    if isinstance(given, str) and given.isprintable() and re.fullmatch(r"[^,= ][^,=]*", given):
        agent.name = agent.given_name = given
    elif given is not None:
        raise InputError(f"a name is one line of text without , or =, not {shown(given)}")


def sources_of(thing: Any) -> tuple[object, ...]:
    """A bound method is a new object each time that it is looked up."""
    return (thing.__self__, thing.__func__) if inspect.ismethod(thing) else (thing,)


def _extras(function: Any, offered: tuple[str, ...]) -> list[str]:
    """Which of the offered arguments a function asks for, after the observation and the mask."""
    if not callable(function):
        raise InputError(f"an agent must be a function, not {shown(function)}")
    try:
        signature = inspect.signature(function)
    except ValueError:  # a built-in
        return []
    arrays = [name for name, each in signature.parameters.items() if each.kind in _BY_PLACE][:2]
    wanted = [name for name in offered if name in signature.parameters and name not in arrays]
    try:
        signature.bind(None, None, **dict.fromkeys(wanted))
    except TypeError:
        name = name_of(function).rpartition(":")[2]
        raise InputError(
            f"the agent {name} must take an observation and a mask, "
            f"and may also take {', '.join(offered[:-1])} and {offered[-1]}; it takes {signature}"
        ) from None
    return wanted


_EXTRAS: dict[str, Callable[[Decisions, int], Any]] = {
    "memory": lambda decisions, row: decisions.contexts[row].memory,
    "rng": lambda decisions, row: decisions.contexts[row].rng,
    "view": view_in,
}
_PLURALS = {"memories": "memory", "rngs": "rng", "views": "view"}


class PlainAgent(PythonAgent):
    """`function(observation, mask)`, which may also take `memory` (a dict), `rng`, `view`."""

    def __init__(
        self, function: Callable[..., Any], name: str, made_from: type | None = None
    ) -> None:
        self.function, self.name, self._class = function, name, made_from
        self._extras = _extras(function, tuple(_EXTRAS))
        self.reads_log = "view" in self._extras

    def memory_owner(self) -> Owner:
        return Owner(self.name, sources_of(self._class or self.function))

    def choose(self, decisions: Decisions) -> Sequence[Any]:
        return [
            self.function(
                observation, mask, **{name: _EXTRAS[name](decisions, row) for name in self._extras}
            )
            for row, (observation, mask) in enumerate(
                zip(decisions.observations, decisions.masks, strict=True)
            )
        ]


class BatchedAgent(PythonAgent):
    batch_size = 512

    def __init__(
        self, function: Callable[..., Any], history: int, encoding: str, name: str | None
    ) -> None:
        self.function, self.encoding = function, encoding
        name_agent(self, function, name)
        self.history = whole_number("history", history, 0, MAX_HISTORY)
        try:
            self._extras = _extras(function, (*_PLURALS, *["events"] * bool(history)))
        except InputError as error:
            hint = "; events needs @batched(history=K)" if "events" in str(error) else ""
            raise InputError(f"{error}{'' if history else hint}") from None
        if history and "events" not in self._extras:
            raise InputError(f"the agent {self.name} has a history, so it must take events")
        self.reads_log = bool({"views", "events"} & {*self._extras})

    def memory_owner(self) -> Owner:
        return Owner(self.name, sources_of(self.function))

    def choose(self, decisions: Decisions) -> Sequence[Any]:
        extras = {name: self._extra(name, decisions) for name in self._extras}
        actions: Sequence[Any] = self.function(decisions.observations, decisions.masks, **extras)
        return actions

    def _extra(self, name: str, decisions: Decisions) -> Any:
        game, rows = decisions.setup.game, range(len(decisions.masks))
        if name != "events":
            return [_EXTRAS[_PLURALS[name]](decisions, row) for row in rows]
        return np.stack(
            [
                decisions.history_of(row).last_rows(game, decisions.view_of(row), self.history)
                for row in rows
            ]
        )


def batched(
    function: Any = ..., *, history: int = 0, encoding: str = V0, name: str | None = None
) -> Any:
    """Make an agent of `function(observations, masks)`, which answers for many games at once.

    It may also take `memories`, `rngs` and `views`: lists with one for each row. As
    `@batched(history=K)` it takes `events`, each row's last K as the vector env shows them.
    """
    if function is ...:
        return lambda function: BatchedAgent(function, history, encoding, name)
    return BatchedAgent(function, history, encoding, name)


class _Sizes(Record):
    observe: Address
    observation: I64
    mask: I64
    memory: I64  # in float64s


class JitAgent(CompiledAgent):
    def __init__(self, function: Any, memory: int, encoding: str, name: str | None) -> None:
        self.function, self.encoding = getattr(function, "py_func", function), encoding
        name_agent(self, function, name)
        self.memory = whole_number("memory", memory, 0, MAX_MEMORY)
        if len(inspect.signature(self.function).parameters) != 4:
            raise InputError(f"the agent {self.name} must take (observation, mask, memory, stream)")

    def __getstate__(self) -> dict[str, Any]:
        return {name: value for name, value in vars(self).items() if name != "_entry"}

    def __deepcopy__(self, memo: Any) -> Self:
        return self  # a copy would be compiled again

    def memory_owner(self) -> Owner:
        return Owner(self.name, (self.function,))

    @functools.cached_property
    def _entry(self) -> Entry:
        choose = (
            numba.njit(boundscheck=True, _nrt=True)(self.function) if COMPILED else self.function
        )

        def act(view: Core, legal: Legal, sizes: _Sizes, memory: int, stream: Stream) -> int:
            # The user's memory comes first, and room for the two arrays after it.
            observation = memory + 8 * sizes.memory
            mask = observation + sizes.observation
            call(sizes.observe, view, view.decider, observation)
            write_mask(legal, mask, sizes.mask)
            action: int = choose(
                array_at(observation, sizes.observation, np.uint8),
                array_at(mask, sizes.mask, np.int8),
                array_at(memory, sizes.memory, np.float64),
                stream,
            )
            return int(action | 0)  # the | refuses a float, which would be rounded silently

        entry = Entry(act, cache=False)
        try:
            entry.address  # noqa: B018 - compiles it
        except numba.NumbaError as error:
            raise InputError(
                f"Numba cannot compile the agent {self.name}: {_gist(error)}"
            ) from error
        return entry

    def make_policy(self, setup: Setup) -> Policy:
        game = setup.game
        encoding = game.encoding_named(self.encoding)
        sizes = _Sizes(
            observe=encoding.observe.address,
            observation=size_of(encoding.observation),
            mask=game.encoding.num_actions,
            memory=self.memory,
        )
        return Policy(self._entry, sizes, 8 * sizes.memory + sizes.observation + sizes.mask)


def _gist(error: Exception) -> str:
    lines = [line for line in str(error).splitlines() if line and not line.startswith("Failed in")]
    return " ".join(lines[:2])[:300]


def compiled(
    function: Any = None, *, memory: int = 0, encoding: str = V0, name: str | None = None
) -> Any:
    """Make an agent of `function(observation, mask, memory, stream)`, compiled by Numba.

    `memory` is an array of that many floats, zero at each deal. Draw from `stream` with `below` and
    `uniform`. Use it as `@compiled` or as `@compiled(memory=8)`.
    """
    if function is None:
        return lambda function: JitAgent(function, memory, encoding, name)
    return JitAgent(function, memory, encoding, name)


def as_agent(thing: Any) -> Agent:
    """An agent from a function, an object with `act`, or a class of either."""
    made_from = thing if inspect.isclass(thing) else None
    if made_from:
        try:
            thing = thing()
        except TypeError as error:
            raise InputError(f"cannot make the agent {name_of(thing)}: {error}") from error
    if isinstance(thing, Agent) and type(thing).act is Agent.act:
        if type(thing).decide is Agent.decide:
            raise InputError(f"the agent {name_of(thing)} must define act(observation, mask)")
        return thing
    function = getattr(thing, "act", thing)
    if not callable(function):
        raise InputError(
            f"{shown(thing)} is not an agent: give a name, a function or an object with act"
        )
    agent = PlainAgent(function, name_of(thing), made_from)
    if isinstance(thing, Agent):
        agent.code_name, agent.encoding = agent.name, thing.encoding
        if hasattr(thing, "name"):
            agent.name = agent.given_name = str(thing.name)
    return agent
