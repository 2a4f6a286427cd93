"""One game, stepped from Python, with its log. The AEC env and replays stand on it."""

import copy
import operator
import threading
from typing import Any, Self

import numpy as np
import numpy.typing as npt

from simcore.game import Plain
from simcore.inputs.errors import InputError, shown, unknown
from simcore.log import EVENT_SIZE, Log
from simcore.native import NOBODY, Entry, address_of, bits, call, contains, members, size_of
from simcore.play.history import History
from simcore.play.loop import Showing, show_table
from simcore.play.memories import Memories, Owner
from simcore.play.policy import Policy
from simcore.play.talk import MAX_LINES, Line, check_line
from simcore.setup import Setup, check_game_number, check_seed
from simcore.state import TRUNCATED, Core, is_legal, reward
from simcore.streams import Purpose, Stream, game_key, open_stream

_ANYBODY = Owner()


@Entry
def _step_if_legal(step: int, table: Core, log: Log, action: int) -> int:
    """Returns the bytes of this step's events, with which the log then begins; or else -1."""
    if not is_legal(table.legal, action):
        return -1
    log.count = 0
    call(step, address_of(table), action)
    return log.count * EVENT_SIZE


class Match:
    """Game number `number` of the seed `seed`: the same deal as in a batch."""

    def __init__(self, setup: Setup, seed: int, number: int = 0) -> None:
        self.setup = setup
        self.game = setup.game
        self.seed = check_seed(seed)
        self.number = check_game_number(number)
        self.actions: list[int] = []
        self.talk: list[Line] = []
        self.said_after: list[int] = []
        """For each line of talk, how many actions had been made."""
        self.resampled = False
        self.memories, self._streams = Memories(), Memories()
        self._events = bytearray()
        self._attach(bytes(setup.template))
        self.game.deal(self.table, game_key(self.seed, self.number))
        self.game.step(self.table, NOBODY)
        self._events += self._logged[: self._log.count * EVENT_SIZE]

    def jump_to(self, table: bytes, events: bytes) -> None:
        """Go to a later moment of this game, without the actions that led there."""
        self._attach(table)
        self._events = bytearray(events)

    def _attach(self, table: bytes) -> None:
        """Make all that holds an address, and so cannot be copied or pickled."""
        game = self.game
        copied: Any = game.table.from_buffer_copy(table)
        self.table = copied
        self.core: Core = self.table.core
        self._lock = threading.Lock()  # compiled code trusts its input, and releases the GIL
        self._log = Log()
        self.table.log = self._at_log = address_of(self._log)
        self._step = game.step.address
        self._view = game.table()
        self._logged = self._log.as_bytes()
        self._at_table, self._at_view = address_of(self.table), address_of(self._view)
        self._at_showing, self._seats = 0, frozenset(range(self.core.seats))
        self._legal = self.core.legal.words

    def __getstate__(self) -> dict[str, Any]:
        kept = ("setup", "game", "seed", "number", "actions", "resampled", "memories", "_streams")
        return {name: vars(self)[name] for name in (*kept, "_events", "talk", "said_after")} | {
            "table": bytes(self.table)
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        vars(self).update(state)
        self._attach(state["table"])

    @property
    def over(self) -> bool:
        return self.core.over

    @property
    def truncated(self) -> bool:
        return self.core.outcome == TRUNCATED

    @property
    def decider(self) -> int:
        if self.over:
            raise InputError("the game is over, so nobody decides")
        return self.core.decider

    @property
    def legal(self) -> list[int]:
        return members(self._legal)

    @property
    def winner(self) -> str | None:
        outcome = self.core.outcome
        return None if outcome in (NOBODY, TRUNCATED) else self.game.outcomes[outcome]

    @property
    def winners(self) -> list[int]:
        return bits(self.core.winners)

    def reward(self, seat: int) -> float:
        return float(reward(self.core.outcome, self.core.winners, seat))

    def role(self, seat: int) -> str:
        return self.game.roles[self.core.roles[seat]]

    def action_number(self, action: Any) -> int:
        """Check that `action` is one of the game's, given by number or by name."""
        names = self.setup.action_names
        try:
            if 0 <= (number := operator.index(action)) < len(names) and type(action) is not bool:
                return number
        except TypeError:
            if isinstance(action, str):
                if action in names:
                    return names.index(action)
                raise unknown("action", action, [names[each] for each in self.legal]) from None
        raise InputError(f"{shown(action)} is not an action; legal: {self._legal_names()}")

    def allows(self, number: int) -> bool:
        return contains(self._legal, number)

    def _legal_names(self) -> str:
        return self.setup.name_actions(self.legal)

    def step(self, action: int | str) -> None:
        number = self.action_number(action)
        with self._lock:
            logged = _step_if_legal.raw(self._step, self._at_table, self._at_log, number)
            if logged < 0:
                raise InputError(
                    f"action {number} ({self.setup.action_names[number]}) is illegal for "
                    f"{self.setup.agent_names[self.decider]}; legal: {self._legal_names()}"
                )
            self.actions.append(number)
            self._events += self._logged[:logged]

    @property
    def may_say(self) -> bool:
        return self.setup.allows_talk and self.said_after.count(len(self.actions)) < MAX_LINES

    def say(self, text: str) -> None:
        """A line of talk from the deciding seat."""
        if not self.setup.allows_talk:
            raise InputError("nobody may talk in a game without the option table_talk")
        with self._lock:
            line = Line(len(self._events) // EVENT_SIZE, self.decider, check_line(text))
            if not self.may_say:
                raise InputError(f"a seat may say {MAX_LINES} lines at one decision, and no more")
            self.talk.append(line)
            self.said_after.append(len(self.actions))

    def view(self, seat: int) -> Any:
        """The table without what `seat` cannot know."""
        with self._lock:
            self.game.view.raw(self._at_table, self._seat(seat), self._at_view)
            return self._view.copy()

    def _seat(self, seat: int) -> int:
        if seat not in self._seats:
            raise InputError(f"there is no seat {seat}; seats are 0 to {self.core.seats - 1}")
        return seat

    def observe(self, seat: int) -> dict[str, npt.NDArray[Any]]:
        if seat not in self._seats:
            self._seat(seat)
        with self._lock:
            show_table.raw(self._at_showing or self._prepare_to_show(), seat)
            return {"observation": self._observation.copy(), "action_mask": self._mask.copy()}

    def _prepare_to_show(self) -> int:
        """Only when it is needed, since it may compile."""
        encoding = self.game.encoding
        self._observation = np.zeros(size_of(encoding.observation), np.uint8)
        self._mask = np.zeros(encoding.num_actions, np.int8)
        self._showing = Showing(
            look=self.game.view.address,
            observe=encoding.observe.address,
            table=self._at_table,
            seen=self._at_view,
            observation=self._observation.ctypes.data,
            mask=self._mask.ctypes.data,
            mask_size=encoding.num_actions,
        )
        self._at_showing = address_of(self._showing)
        return self._at_showing

    def full_state(self) -> npt.NDArray[np.uint8]:
        state = np.zeros(size_of(self.game.encoding.full_state), np.uint8)
        self.game.encoding.observe_all(self.table, state.ctypes.data)
        return state

    def position(self, seat: int | None = None) -> Plain:
        return self.setup.position_of(self.table if seat is None else self.view(seat))

    @property
    def num_events(self) -> int:
        """The length of `log()`."""
        return len(self._events) // EVENT_SIZE + len(self.talk)

    @property
    def history(self) -> History:
        return History(bytes(self._events), tuple(self.talk))

    def log(self, seat: int | None = None) -> list[Plain]:
        """The events and the talk so far, as plain data."""
        log = self.history.plain(self.setup, self.table)
        return log if seat is None else self.game.seen_from(log, self._seat(seat))

    def stream(self, seat: int, owner: Owner = _ANYBODY) -> Stream:
        """An agent's random stream for a seat."""

        def unused() -> Stream:
            stream = Stream()
            open_stream(stream, game_key(self.seed, self.number), Purpose.AGENT + seat)
            return stream

        return self._streams.of(owner, seat, unused)

    def ask(self, policy: Policy, owner: Owner = _ANYBODY) -> int:
        """A compiled policy's answer, made with its stream and memory for the deciding seat."""
        seat, size = self.decider, policy.memory_size
        view, stream = self.view(seat), self.stream(seat, owner)
        sized = Owner(f"{owner.name} with {size} bytes", owner.sources)
        memory = self.memories.of(sized, seat, lambda: np.zeros(size, np.uint8))
        parameters = policy.parameters_address
        return policy.act(view, view.core.legal, parameters, memory.ctypes.data, stream)

    def forget(self) -> None:
        """Start every agent's memory and stream anew."""
        self.memories, self._streams = Memories(), Memories()

    def clone(self) -> Self:
        kept = self.memories, self._streams
        return copy.deepcopy(self, {id(each): each.clone() for each in kept})

    @classmethod
    def imagined(cls, setup: Setup, view: Any, history: History, seed: int) -> Self:
        """A game that fits the decider's view and history, with the blanks filled at random."""
        match = cls(setup, seed)
        match.game.resample(view, game_key(match.seed, -1), match.table)  # no real game's key
        match.table.tally, match.resampled = match.game.tally(), True
        match._events, match.talk = bytearray(history.events), list(history.talk)
        return match

    def resample(self, seed: int) -> Self:
        """A clone in which all that the deciding seat cannot know is dealt anew."""
        seat, setup = self.decider, self.setup.starting_from(None)
        twin = self.imagined(setup, self.view(seat), self.history.seen_by(seat), seed)
        twin.memories = self.memories.clone()
        twin.memories.keep_only(seat)
        return twin
