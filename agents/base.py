"""What an agent is. It is compiled, or Python answers for it; either way it gets only a view."""

import functools
import weakref
from abc import ABC, abstractmethod
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
import numpy.typing as npt

from simcore.encoding import V0
from simcore.inputs.errors import InputError, shown
from simcore.native import size_of
from simcore.play.history import History
from simcore.play.match import Match
from simcore.play.memories import Owner
from simcore.play.policy import Policy
from simcore.setup import Setup
from simcore.streams import Purpose, Stream, game_key, open_stream
from tablesim.agents.replies import Replies
from tablesim.agents.waiting import result_of


def table_of(env: Any) -> Any:
    """The env of ours inside any wrappers."""
    if not isinstance(getattr(getattr(env, "unwrapped", None), "setup", None), Setup):
        raise InputError(f"expected one of tablesim's PettingZoo envs, not {shown(env)}")
    return env.unwrapped


class Agent(ABC):
    """Subclass it with `act(self, observation, mask)`, which may also take `memory` and `rng`.

    `make_agent` turns such an object into one whose `act` takes an env.
    """

    name: str
    """The spec that gives this agent again, version included. Results record it."""
    given_name: str | None = None
    """Its user's name for it. A stored run knows it by that, if its play cannot be checked."""
    code_name: str | None = None
    """The `name` of a user's agent, had he given none."""
    is_repeatable = True
    """Whether it may be asked about a stored game again."""
    encoding: str = V0
    """Which of the game's encodings its observations have. All have the same actions."""
    reads_log = False
    """Games keep their logs only if an agent asks."""

    def act(self, env: Any) -> int:
        """The action for the selected agent of a PettingZoo env, as a batch would play it."""
        return self.decide(table_of(env).match)

    def decide(self, match: Match) -> int:
        raise InputError(f"the agent {type(self).__name__} must define act(observation, mask)")

    def memory_owner(self) -> Owner:
        """On an env, agents for which this is the same count as one, and go on with its memory."""
        return Owner(self.name, () if type(self).__module__.startswith("tablesim.") else (self,))

    def content(self) -> str | None:
        """A digest of its weights, if its name does not settle them."""
        return None

    def label(self) -> str | None:
        """The `given_name`, with any settings that change its play."""
        return self.given_name

    def __repr__(self) -> str:
        return f"<agent {getattr(self, 'name', type(self).__name__)}>"


class CompiledAgent(Agent):
    """An agent that runs inside the play loop."""

    @abstractmethod
    def make_policy(self, setup: Setup) -> Policy:
        """Raise an `InputError` for a game that it cannot play."""

    def policy(self, setup: Setup) -> Policy:
        made = _policies.setdefault(setup, {})
        if self not in made:
            made[self] = self.make_policy(setup)
        return made[self]

    def decide(self, match: Match) -> int:
        return match.ask(self.policy(match.setup), self.memory_owner())


_policies: weakref.WeakKeyDictionary[Setup, dict[CompiledAgent, Policy]] = (
    weakref.WeakKeyDictionary()
)


class BadAnswerError(InputError):
    """Made of the agent's name and of what is wrong."""

    def __str__(self) -> str:
        return "the agent {} failed: {}".format(*self.args)


class SeatContext:
    """What a Python agent has to itself for one game and seat."""

    member: int | None = None
    """Of a mix, once it is drawn."""

    def __init__(self, seed: int, number: int, seat: int, replies: Replies | None = None) -> None:
        self.seed, self.number, self.seat, self.replies = seed, number, seat, replies
        self.memory: dict[Any, Any] = {}

    @property
    def is_blank(self) -> bool:
        """Whether the agent would go on alike with a new one."""
        return not self.memory and "rng" not in vars(self)

    def stream(self) -> Stream:
        """The seat's own, unused."""
        stream = Stream()
        open_stream(stream, game_key(self.seed, self.number), Purpose.AGENT + self.seat)
        return stream

    @functools.cached_property
    def rng(self) -> np.random.Generator:
        return np.random.default_rng(self.stream().key % 2**64)

    @functools.cached_property
    def counts(self) -> Counter[str]:
        """By a name in the agent's `counts`."""
        return Counter()

    @functools.cached_property
    def rows(self) -> defaultdict[str, list[dict[str, Any]]]:
        """By a name in the agent's `tables`."""
        return defaultdict(list)


@dataclass(frozen=True)
class Decisions:
    """Decisions from any number of games, one to a row."""

    setup: Setup
    encoding: str
    observations: npt.NDArray[np.uint8]
    masks: npt.NDArray[np.int8]
    contexts: Sequence[SeatContext]
    view_of: Callable[[int], Any]
    """A row's view, for an agent that works with the engine's own record."""
    history_of: Callable[[int], History]
    """A row's whole history, secrets included, for an agent that sets `reads_log`."""

    def encoded(self, name: str) -> "Decisions":
        """The same decisions, observed in that encoding."""
        if name == self.encoding:
            return self
        encoding = self.setup.game.encoding_named(name)
        observations = np.zeros((len(self.masks), size_of(encoding.observation)), np.uint8)
        for row, context in enumerate(self.contexts):
            encoding.observe(self.view_of(row), context.seat, observations[row].ctypes.data)
        return replace(self, encoding=encoding.name, observations=observations)


class Spoken(NamedTuple):
    """An action, with a line of talk that is said before it."""

    action: int
    line: str


class PythonAgent(Agent):
    """An agent for which the play loop returns to Python."""

    batch_size = 1
    """How many games it likes to have side by side."""
    counts: Sequence[str] = ()
    """What it counts in its contexts. Results have the totals, and a stored run the columns."""
    tables: Mapping[str, Mapping[str, type]] = {}
    """The columns of the rows that it adds to its contexts. A run stores them by game and seat."""

    @abstractmethod
    def choose(self, decisions: Decisions) -> Sequence[Any]:
        """For each row an action, a `Spoken` one, or the exception that kept it from giving one.

        A future of these lets the other games go on meanwhile.
        """

    def answers(self, decisions: Decisions) -> list[Any]:
        chosen: Any = self.choose(decisions.encoded(self.encoding))
        chosen = chosen.tolist() if hasattr(chosen, "tolist") else chosen
        rows = len(decisions.masks)
        if not isinstance(chosen, list | tuple) or len(chosen) != rows:
            problem = f"it must give {rows} actions, one a row, not {shown(chosen)}"
            raise BadAnswerError(self.name, problem)
        return list(chosen)

    def answer(self, match: Match) -> Any:
        """What it gives at this decision, unchecked."""
        seat = match.decider
        context = match.memories.of(
            self.memory_owner(), seat, lambda: SeatContext(match.seed, match.number, seat)
        )
        seen = match.observe(seat)
        rows = seen["observation"][None], seen["action_mask"][None]
        decisions = Decisions(
            match.setup,
            match.game.shown,
            *rows,
            [context],
            lambda _: match.view(seat),
            lambda _: match.history,
        )
        [answer] = self.answers(decisions)
        answer = result_of(answer) if isinstance(answer, Future) else answer
        if isinstance(answer, BaseException):
            raise answer
        return answer

    def decide(self, match: Match) -> int:
        answer = self.answer(match)
        try:
            return action_in(answer, match)
        except InputError as error:
            raise BadAnswerError(self.name, str(error)) from None


def action_in(answer: Any, match: Match) -> int:
    """The action of an answer. Its line, if it has one, is said."""
    if not isinstance(answer, Spoken):
        return match.action_number(answer)
    if match.may_say:
        match.say(answer.line)
    return answer.action
