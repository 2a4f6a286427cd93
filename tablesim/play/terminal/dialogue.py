"""Asking a person for his moves. He is shown only his seat's position and log."""

import re
import sys
from collections.abc import Iterable

from simcore.display.interface import Question
from simcore.display.language import Language, Words, printable
from simcore.game import Plain
from simcore.inputs.errors import InputError, folded, shown
from simcore.play.match import Match
from simcore.play.showing import explained, in_words, question_of, story_of
from tablesim.agents.base import Agent
from tablesim.agents.python.view import determinize
from tablesim.play.live_game import GOAL, LOST, TURN, WON, LiveGame, without_memories
from tablesim.play.terminal.glossary import look_up

_COMMANDS = (
    "Type a move's number, or: rules, help NAME (a card, a character...), why (a card cannot be "
    "played), hint, undo, table, log, quit.",
    "請輸入行動的編號，或：rules（玩法）、help 名稱（牌或角色的說明）、why（牌為何不能用）、"
    "hint（提示）、undo（悔棋）、table（桌面）、log（紀錄）、quit（離開）。",
)
_CONFIRM = (
    "{warning}\nTo do it anyway, type yes, or {number} again. Else choose another move.",
    "{warning}\n確定要這麼做，請輸入 yes 或再輸入一次 {number}；否則請選別的行動。",
)
_YES = ("yes", "y", "是", "確定")
_TALK = ("To speak to all, type: say YOUR WORDS", "想對所有人發言，請輸入：say 你的話")
_SAY = re.compile(r"\s*(?:say\b|ｓａｙ|說(?!明))[\s:：]*(.*)", re.IGNORECASE | re.DOTALL)
_TYPO = ("{typed} is not a move from 1 to {moves}.", "{typed}不是1到{moves}的編號。")
_UNDO = ("undo", "悔棋")
_QUIT = ("quit", "q", "exit", "離開")


class Dialogue:
    def __init__(self, live: LiveGame, adviser: Agent, language: Language) -> None:
        self.live, self.seat, self.adviser = live, live.seat, adviser
        self.display, self.language = live.display, language
        self._events_told = 0

    @property
    def match(self) -> Match:
        return self.live.match

    def play(self) -> None:
        """The replay is saved before each question, so that not even a closed terminal loses it."""
        live = self.live
        if hasattr(sys.stdin, "reconfigure"):
            sys.stdin.reconfigure(encoding="utf-8", errors="replace")
        live.save()
        try:
            self._welcome()
            self._play_to_the_end()
        except EOFError:
            print()
        except KeyboardInterrupt:
            print()
            live.match = without_memories(self.match)  # it may have been cut within a step
            raise
        finally:
            live.save()
            print(live.parting_words(self.language), flush=True)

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

    def _play_to_the_end(self) -> None:
        while True:
            list(self.live.others_moving())
            if self.match.over:
                break
            self.live.save()
            if self._tell_news():
                self._show_table(self.seat)
            if not self._ask():
                return
        self._tell_news()
        self._show_table(None)
        if not self.match.truncated:
            self._say(WON if self.seat in self.match.winners else LOST)

    def _tell_news(self) -> bool:
        news = story_of(self.match, self.seat)[self._events_told :]
        self._events_told += len(news)
        if news:
            self._tell(news)
        return bool(news)

    def _tell(self, events: Iterable[Plain]) -> None:
        print()
        for text, is_heading, _ in self.display.sentences(events, self.language):
            print(text if is_heading else f"  {text}")

    def _show_table(self, seat: int | None) -> None:
        board = self.display.board(self.match.position(seat), self.match.log(seat), self.language)
        print(f"\n{board}")

    def _ask(self) -> bool:
        """Until he makes a move or takes one back. False if he quits."""
        question, doubted = question_of(self.match, self.language, self.live.begun_with), None
        moves = {str(number): choice for number, choice in enumerate(question.choices, start=1)}
        self._list_moves(question)
        while True:
            typed = folded(raw := input("> ")).removesuffix(".")
            typed = doubted if doubted and typed in _YES else typed
            if typed in moves and (typed == doubted or not moves[typed].outcome.warns):
                break
            doubted = typed if typed in moves else None
            if doubted:
                warning = explained(moves[doubted].outcome, self.language)
                self._say(_CONFIRM, warning=warning, number=doubted)
            elif typed in _QUIT:
                return False
            elif typed in _UNDO and self.live.can_undo:
                self._undo()
                return True
            elif said := _SAY.fullmatch(raw):
                self._speak(said[1])
            else:
                self._obey(typed, question)
        for action in moves[typed].actions:
            self.live.step(action)
        return True

    def _list_moves(self, question: Question) -> None:
        print(f"\n{question.words}")
        for number, choice in enumerate(question.choices, start=1):
            first, *more = [
                *filter(None, (explained(choice.outcome, self.language), choice.text))
            ] or [""]
            print(f"{number:>3}. {choice.words}{first and ' - '}{first}", *more, sep="\n       ")

    def _undo(self) -> None:
        self.live.undo()
        self._events_told = self.match.num_events
        self._say(("Taken back.", "已悔棋。"))
        self._show_table(self.seat)

    def _speak(self, text: str) -> None:
        try:
            self.match.say(text)
        except InputError as error:
            self._say(("Not said: {error}", "沒有說出：{error}"), error=printable(str(error)))
        else:
            self.live.save()
            self._tell_news()

    def _list_commands(self) -> None:
        self._say(_COMMANDS)
        if self.match.setup.allows_talk:
            self._say(_TALK)

    def _obey(self, typed: str, question: Question) -> None:
        command, _, name = typed.partition(" ")
        match command:
            case "help" | "h" | "?" | "說明" if name:
                print(look_up(self.display.glossary, name, self.language))
            case "help" | "h" | "?" | "說明" | "":
                self._list_commands()
            case "hint" | "提示":
                self._hint(question)
            case "rules" | "玩法":
                self._explain_the_game()
            case "why" | "為什麼":
                self._explain_refusals(question)
            case "undo" | "悔棋":
                self._say(("There is no move to take back.", "沒有可以悔的棋。"))
            case "table" | "桌面":
                self._show_table(self.seat)
                self._list_moves(question)
            case "log" | "紀錄":
                self._tell(story_of(self.match, self.seat))
                self._list_moves(question)
            case _:
                self._say(_TYPO, typed=shown(typed), moves=len(question.choices))
                self._list_commands()

    def _explain_the_game(self) -> None:
        display, say = self.display, self.language.say
        print(f"{say(GOAL)}\n  {say(display.goals[self.match.role(self.seat)])}")
        steps = [f"  {number}. {say(step)}" for number, step in enumerate(display.turn, start=1)]
        print(*[say(TURN)] * bool(steps), *steps, say(display.rules), sep="\n")

    def _explain_refusals(self, question: Question) -> None:
        for card in question.refusals:
            self._say(("{card}: {why}", "{card}：{why}"), card=card.words, why=card.outcome.words)
        if not question.refusals:
            self._say(("Each of your cards can be chosen now.", "你的每張牌現在都能選。"))

    def _hint(self, question: Question) -> None:
        self._say(("{agent} is thinking...", "{agent} 思考中..."), agent=self.adviser.name)
        try:
            actions = tuple(self.live.advice(self.adviser))
        except Exception as error:  # the game can go on without a hint
            self._say(("No hint: {error}", "沒有提示：{error}"), error=error)
            return
        world = determinize(self.match.setup, self.match.view(self.seat))
        begins = [each.actions == actions[: len(each.actions)] for each in question.choices]
        move = f"{begins.index(True) + 1}. {in_words(world, actions, self.language)}"
        self._say(("Hint: {move}", "提示：{move}"), move=move)
