"""One person at a table of agents, and the file that keeps his game. It prints nothing."""

import shlex
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Self

from simcore.display.language import Language
from simcore.inputs.errors import InputError, shown, whole_number
from simcore.inputs.files import PathLike, path_of
from simcore.play.match import Match
from simcore.play.replay import Replay
from simcore.play.showing import move_goes_on
from tablesim.agents.base import Agent, CompiledAgent
from tablesim.agents.failure import let_move
from tablesim.agents.registry import is_built_in
from tablesim.agents.seating import Seating
from tablesim.games import game_named
from tablesim.play.saved_file import SavedFile, file_after, new_file

HUMAN = "human"
_SAVED = (
    "Saved as {path}. To watch it: tablesim replay {typed} --review --html game.html",
    "已存成 {path}。觀看重播：tablesim replay {typed} --review --html game.html --lang zh-TW",
)
_TO_CONTINUE = (
    "To go on with it: tablesim play --continue {typed}",
    "繼續這場遊戲：tablesim play --continue {typed} --lang zh-TW",
)
GOAL, TURN = ("Your goal", "你的目標"), ("A turn", "回合的步驟")
WON, LOST = ("You win!", "你贏了！"), ("You lose.", "你輸了。")


class LiveGame:
    def __init__(
        self, opponents: Seating, match: Match, seat: int, path: PathLike | None, file: SavedFile
    ) -> None:
        """Without a path, the first free name is taken when the game is first saved."""
        self.opponents, self.match, self.seat = opponents, match, seat
        self.display, self.path, self.file = match.setup.display, path, file
        self._asked: list[Match] = []
        """The game, with the agents' memories, as it stood before each of his moves."""

    @classmethod
    def begun(cls, opponents: Seating, seed: int, seat: int, path: PathLike | None) -> Self:
        live = cls(opponents, Match(opponents.setup, seed), seat, path, SavedFile())
        if path is not None:
            live.file.hold(path)
        return live

    @classmethod
    def continued(
        cls, file: PathLike, agents: str | None, seat: int | None, path: PathLike | None
    ) -> Self:
        """A person's game goes on in its own file, and any other replay in a new one."""
        replay = Replay.load(file)
        game = game_named(replay.game)
        if replay.swap:
            raise InputError(f"{file} is a game with a swapped card, which can only be watched")
        if difference := replay.first_difference(game):
            raise InputError(f"{file} cannot be continued under today's rules: {difference}")
        moments = replay.steps(game)
        match = next(moments)
        seat = _seat_in(replay, match, seat)
        opponents = Seating(
            match.setup, _agents_in(replay, match, seat) if agents is None else agents
        )
        if path is None and HUMAN in replay.players:
            path = file
        live = cls(opponents, match, seat, path, SavedFile())
        for _ in replay.actions:
            live._recall()
            next(moments)
        if path is not None:
            is_same = path_of(path).resolve() == path_of(file).resolve()
            live.file.hold(path, replay if is_same else None)
        return live

    def _recall(self) -> None:
        """A built-in agent is asked again, so that its random numbers go on where they stopped."""
        match = self.match
        if match.decider == self.seat:
            self._asked += [] if self.is_mid_move else [_snapshot(match)]
        elif isinstance(agent := self.opponents.agent_of(match, match.decider), CompiledAgent):
            agent.decide(match)

    def next_game(self) -> Self:
        """The same table and seed, with the next number, in a file beside this one."""
        match = Match(self.match.setup, self.match.seed, self.match.number + 1)
        path = file_after(path_of(self.path))
        return type(self)(self.opponents, match, self.seat, path, self.file)

    def others_moving(self) -> Iterator[None]:
        """Up to his next decision, stopping after each action."""
        while not self.match.over and self.match.decider != self.seat:
            let_move(self.match, self.opponents)
            yield

    def step(self, action: int | str) -> None:
        before = None if self.is_mid_move else _snapshot(self.match)
        self.match.step(action)
        self._asked += [before] if before else []

    @property
    def is_mid_move(self) -> bool:
        """Whether he is asked for a further part of the move that he began last."""
        if not self._asked:
            return False
        news = self.match.log(self.seat)[self._asked[-1].num_events :]
        return not self.match.over and move_goes_on(self.match, self.seat, news)

    @property
    def begun_with(self) -> Any:
        """His view before the move that he is in the middle of, or None."""
        return self._asked[-1].view(self.seat) if self.is_mid_move else None

    @property
    def can_undo(self) -> bool:
        return bool(self._asked)

    def undo(self) -> None:
        """Back to the start of the move that he has begun, or else of his last one."""
        if not self._asked:
            raise InputError("there is no move to take back")
        self.match = self._asked.pop()

    def advice(self, adviser: Agent) -> list[int]:
        """A whole move. It is tried in a guessed game, so it neither changes nor tells anything."""
        twin, told = _snapshot(self.match).resample(0), self.match.num_events
        while not twin.actions or move_goes_on(twin, self.seat, twin.log()[told:]):
            twin.step(adviser.decide(twin))
        return twin.actions

    def copy(self) -> Self:
        twin = type(self)(self.opponents, _snapshot(self.match), self.seat, self.path, self.file)
        twin._asked = list(self._asked)
        return twin

    def replay(self) -> Replay:
        players = self.opponents.names(self.match)
        players[self.seat] = HUMAN
        return Replay.of(self.match, players)

    def save(self) -> None:
        self.path = self.path or new_file(Path(), self.match.game.id)
        self.path = self.file.write(self.path, self.replay())

    def parting_words(self, language: Language) -> str:
        """Where the game is saved, and what to do with that file."""
        lines = [_SAVED] if self.match.over else [_SAVED, _TO_CONTINUE]
        typed = shlex.quote(str(self.path))
        return "\n".join(language.say(line, path=self.path, typed=typed) for line in lines)


def without_memories(match: Match) -> Match:
    """The same game, in which the agents remember nothing."""
    *_, again = Replay.of(match).steps(match.game)
    return again


def _snapshot(match: Match) -> Match:
    try:
        return match.clone()
    except Exception:  # a user's agent may keep in its memory what cannot be copied
        return without_memories(match)


def _seat_in(replay: Replay, match: Match, given: int | None) -> int:
    if HUMAN not in replay.players[: match.core.seats]:
        if given is None:
            raise InputError("no person played in this replay; choose your --seat")
        return whole_number("--seat", given, 0, match.core.seats - 1)
    if given not in (None, seat := replay.players.index(HUMAN)):
        raise InputError(f"in this game you have seat {seat}, not {given}")
    return seat


def _agents_in(replay: Replay, match: Match, seat: int) -> list[str]:
    """Only built-in ones, since a replay must not make us run any code."""
    if len(replay.players) != match.core.seats:
        raise InputError("this replay does not say who played; name the others with --agents")
    names = ["random" if each == seat else name for each, name in enumerate(replay.players)]
    for name in names:
        if not is_built_in(name):
            raise InputError(
                f"the agent {shown(name)} is not built in; if you trust it, name it with --agents"
            )
    return names
