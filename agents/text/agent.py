"""An agent from any function from a prompt to a reply."""

import functools
import inspect
import re
from collections.abc import Callable, Sequence
from typing import Any

from simcore.display.language import Language
from simcore.inputs.errors import InputError, shown, whole_number
from simcore.play.memories import Owner
from tablesim.agents.base import Decisions, PythonAgent, SeatContext, Spoken
from tablesim.agents.python.forms import name_of, sources_of
from tablesim.agents.python.view import determinize, view_in
from tablesim.agents.text import recorded
from tablesim.agents.text.calling import reply_of, side_by_side
from tablesim.agents.text.moves import Move
from tablesim.agents.text.prompt import prompt_for
from tablesim.agents.text.reply import read_reply

MIN_CHARS, MAX_CHARS = 4000, 10**7
MAX_RETRIES = 100
MAX_CONCURRENCY = 512
_PARTS_LEFT = "parts left"


class TextAgent(PythonAgent):
    reads_log = True
    counts = ("calls", "prompt_characters", "reply_characters", "unreadable", "random_moves")
    tables = {
        "prompts": {"call": int, "attempt": int, "prompt": str, "reply": str, "move": str},
        recorded.ANSWERS: recorded.COLUMNS,
    }

    def __init__(
        self,
        function: Callable[[str], Any],
        name: str | None,
        lang: str,
        max_chars: int,
        retries: int,
        concurrency: int,
    ) -> None:
        if not callable(function):
            raise InputError(f"text_agent needs a function of a prompt, not {shown(function)}")
        if name is not None and not _is_name(name):
            raise InputError(f"a name is one line of text without , or =, not {shown(name)}")
        self.function, self.name = function, name or name_of(function)
        self.language = Language.named(lang)
        self.max_chars = whole_number("max_chars", max_chars, MIN_CHARS, MAX_CHARS)
        self.retries = whole_number("retries", retries, 0, MAX_RETRIES)
        self.batch_size = whole_number("concurrency", concurrency, 1, MAX_CONCURRENCY)
        try:
            inspect.signature(function).bind("")
        except TypeError:
            raise InputError(f"the agent {self.name} must take one argument, a prompt") from None
        except ValueError:  # a built-in
            pass

    def memory_owner(self) -> Owner:
        return Owner(f"{self.name} in {self.language.value}", sources_of(self.function))

    def content(self) -> object:
        function: Any = self.function
        return functools.partial(function, self.language.value, self.max_chars, self.retries)

    def choose(self, decisions: Decisions) -> Sequence[Any]:
        answers: dict[int, Any] = {}
        questions: dict[int, Callable[[], Any]] = {}
        for row, context in enumerate(decisions.contexts):
            parts = context.memory.pop(_PARTS_LEFT, ())
            if parts and parts[0].observation == decisions.observations[row].tobytes():
                answers[row] = _begin(Move(parts, None), context)
                continue
            world = determinize(decisions.setup, decisions.view_of(row))
            try:
                prompt, moves = prompt_for(
                    view_in(decisions, row), world, self.language, self.max_chars
                )
            except InputError as error:
                answers[row] = error
                continue
            if len(moves) == 1:
                answers[row] = _begin(moves[0], context)
            else:
                ask = functools.partial(self._ask, prompt, moves, context, world.setup.allows_talk)
                questions[row] = ask
        if questions:
            replies = side_by_side(list(questions.values()), self.batch_size)
            answers.update(zip(questions, replies, strict=True))
        for row, answer in answers.items():
            if not isinstance(answer, BaseException):
                recorded.record(decisions.contexts[row], self.name, answer)
        return [answers[row] for row in sorted(answers)]

    def _ask(self, prompt: str, moves: list[Move], context: SeatContext, talks: bool) -> Any:
        names, counts, reason = [move.name for move in moves], context.counts, ""
        for attempt in range(self.retries + 1):
            reply = self._reply(prompt + reason)
            reading = read_reply(reply, names)
            context.rows["prompts"].append(
                {
                    "call": counts["calls"],
                    "attempt": attempt,
                    "prompt": prompt + reason,
                    "reply": reply,
                    "move": None if reading.move is None else names[reading.move],
                }
            )
            counts.update(
                calls=1, prompt_characters=len(prompt + reason), reply_characters=len(reply)
            )
            if reading.move is not None:
                action = _begin(moves[reading.move], context)
                return Spoken(action, reading.line) if talks and reading.line else action
            counts["unreadable"] += 1
            reason = "\n" + self.language.say(reading.reason, moves=len(moves))
        counts["random_moves"] += 1
        return _begin(moves[context.rng.integers(len(moves))], context)

    def _reply(self, prompt: str) -> str:
        """None is what clients give for a refusal, and so is the model's mistake."""
        reply = reply_of(self.function, prompt)
        if not isinstance(reply, str | None):
            raise InputError(f"its function must return text, not {shown(reply)}")
        return (reply or "").encode(errors="replace").decode()


def _is_name(name: object) -> bool:
    """It becomes a part of a spec such as `scripted,cima=NAME`."""
    return (
        isinstance(name, str) and name.isprintable() and bool(re.fullmatch(r"[^,= ][^,=]*", name))
    )


def _begin(move: Move, context: SeatContext) -> int:
    context.memory[_PARTS_LEFT] = move.parts[1:]
    return move.parts[0].action
