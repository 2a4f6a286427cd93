"""One person at a table of agents. He is shown only his seat's position and log."""

import itertools
import re
import sys
from collections.abc import Iterable
from pathlib import Path

from simcore.display.language import Language, Words, printable
from simcore.game import Plain
from simcore.inputs.errors import InputError, folded, shown
from simcore.inputs.files import PathLike, start_of
from simcore.play.match import Match
from simcore.play.replay import Replay
from tablesim.agents.base import Agent
from tablesim.agents.failure import let_move
from tablesim.agents.seating import Seating
from tablesim.terminal.glossary import look_up

_COMMANDS = (
    "Type a move's number, or: help NAME (a card, a character...), hint, table, log, quit.",
    "請輸入行動的編號，或：help 名稱（牌或角色的說明）、hint（提示）、table（桌面）、"
    "log（紀錄）、quit（離開）。",
)
_TALK = ("To speak to all, type: say YOUR WORDS", "想對所有人發言，請輸入：say 你的話")
_SAY = re.compile(r"\s*(?:say\b|ｓａｙ|說(?!明))[\s:：]*(.*)", re.IGNORECASE | re.DOTALL)
_TYPO = ("{typed} is not a move from 1 to {moves}.", "{typed}不是1到{moves}的編號。")
_SAVED = (
    "Saved as {path}. To watch it: tablesim replay {path} --html game.html",
    "已存成 {path}。觀看重播：tablesim replay {path} --html game.html --lang zh-TW",
)
_QUIT = ("quit", "q", "exit", "離開")


class Sitting:
    def __init__(
        self, opponents: Seating, seed: int, seat: int, adviser: Agent, language: Language
    ) -> None:
        self.seat, self.opponents, self.adviser = seat, opponents, adviser
        self.display, self.language = opponents.setup.display, language
        self.match = Match(opponents.setup, seed)
        self._events_told = 0

    def play(self, path: PathLike | None) -> None:
        """The replay is saved before each question, so that not even a closed terminal loses it."""
        if path is None:
            path = _new_file(self.match.game.id)
        elif start_of(path):
            raise InputError(f"{path} exists, and a game cannot be continued; name another file")
        if hasattr(sys.stdin, "reconfigure"):
            sys.stdin.reconfigure(encoding="utf-8", errors="replace")
        self._save(path)
        try:
            self._welcome()
            self._play_to_the_end(path)
        except EOFError:
            print()
        except KeyboardInterrupt:
            print()
            self.match = _played_again(self.match)  # it may have been cut in the middle of a step
            raise
        finally:
            self._save(path)
            self._say(_SAVED, path=path)

    def _say(self, words: Words, **values: object) -> None:
        print(self.language.say(words, **values), flush=True)

    def _welcome(self) -> None:
        display, language = self.display, self.language
        self._say(
            ("Your seat: {seat}.", "你是{seat}。"), seat=display.seat_name(self.seat, language)
        )
        for id in display.own_topics(self.match.position(self.seat), self.seat):
            print(f"  {look_up(display.glossary, id, language)}")
        self._list_commands()

    def _save(self, path: PathLike) -> None:
        players = self.opponents.names(self.match)
        players[self.seat] = "human"
        Replay.of(self.match, players).save(path)

    def _play_to_the_end(self, path: PathLike) -> None:
        match = self.match
        while not match.over:
            if match.decider != self.seat:
                let_move(match, self.opponents)
                continue
            self._save(path)
            if self._tell_news():
                self._show_table(self.seat)
            if (action := self._ask(path)) is None:
                return
            match.step(action)
        self._tell_news()
        self._show_table(None)
        if not match.truncated:
            won = self.seat in match.winners
            self._say(("You win!", "你贏了！") if won else ("You lose.", "你輸了。"))

    def _tell_news(self) -> bool:
        news = self.match.log(self.seat)[self._events_told :]
        self._events_told += len(news)
        if news:
            self._tell(news)
        return bool(news)

    def _tell(self, events: Iterable[Plain]) -> None:
        print()
        for text, is_heading in self.display.sentences(events, self.language):
            print(text if is_heading else f"  {text}")

    def _show_table(self, seat: int | None) -> None:
        board = self.display.board(self.match.position(seat), self.match.log(seat), self.language)
        print(f"\n{board}")

    def _ask(self, path: PathLike) -> int | None:
        """None to quit."""
        position, names = self.match.position(self.seat), self.match.setup.action_names
        legal = self.display.in_order(self.match)
        moves = {str(number): action for number, action in enumerate(legal, start=1)}
        lines = {
            action: f"{number:>3}. {self.display.answer(names[action], position, self.language)}"
            for number, action in moves.items()
        }
        menu = "\n".join(["", self.display.question(position, self.language), *lines.values()])
        print(menu)
        while (typed := folded(raw := input("> ")).removesuffix(".")) not in moves:
            if typed in _QUIT:
                return None
            if said := _SAY.fullmatch(raw):
                self._speak(said[1], path)
            else:
                self._obey(typed, menu, lines)
        return moves[typed]

    def _speak(self, text: str, path: PathLike) -> None:
        try:
            self.match.say(text)
        except InputError as error:
            self._say(("Not said: {error}", "沒有說出：{error}"), error=printable(str(error)))
        else:
            self._save(path)
            self._tell_news()

    def _list_commands(self) -> None:
        self._say(_COMMANDS)
        if self.match.setup.allows_talk:
            self._say(_TALK)

    def _obey(self, typed: str, menu: str, lines: dict[int, str]) -> None:
        command, _, name = typed.partition(" ")
        match command:
            case "help" | "h" | "?" | "說明" if name:
                print(look_up(self.display.glossary, name, self.language))
            case "help" | "h" | "?" | "說明" | "":
                self._list_commands()
            case "hint" | "提示":
                self._hint(lines)
            case "table" | "桌面":
                self._show_table(self.seat)
                print(menu)
            case "log" | "紀錄":
                self._tell(self.match.log(self.seat))
                print(menu)
            case _:
                self._say(_TYPO, typed=shown(typed), moves=len(lines))
                self._list_commands()

    def _hint(self, lines: dict[int, str]) -> None:
        """On a clone, so that asking changes nothing. Like any agent, the adviser gets a view."""
        self._say(("{agent} is thinking...", "{agent} 思考中..."), agent=self.adviser.name)
        try:
            twin = self.match.clone()
            twin.step(self.adviser.decide(twin))
        except Exception as error:  # the game can go on without a hint
            self._say(("No hint: {error}", "沒有提示：{error}"), error=error)
        else:
            self._say(("Hint: {move}", "提示：{move}"), move=lines[twin.actions[-1]].strip())


def _played_again(match: Match) -> Match:
    *_, again = Replay.of(match).steps(match.game)
    return again


def _new_file(game: str) -> Path:
    for number in itertools.count(1):
        path = Path(f"{game}-{number}.json")
        try:
            path.touch(exist_ok=False)
        except FileExistsError:
            continue
        except OSError as error:
            raise InputError(f"cannot write {path}: {error.strerror}; use --save FILE") from None
        break
    return path
