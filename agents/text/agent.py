"""An agent from any function from a prompt to a reply."""

import functools
import inspect
import uuid
from collections.abc import Callable, Sequence
from typing import Any

from simcore.display.language import Language
from simcore.inputs.errors import InputError, shown, whole_number
from simcore.play.memories import Owner
from tablesim.agents.base import Decisions, PythonAgent, SeatContext, Spoken
from tablesim.agents.python.forms import name_agent, sources_of
from tablesim.agents.python.view import determinize, view_in
from tablesim.agents.text.calling import callers_of
from tablesim.agents.text.moves import Move
from tablesim.agents.text.prompt import prompt_for
from tablesim.agents.text.reply import read_reply
from tablesim.agents.waiting import awaited, callers_loop

MIN_CHARS, MAX_CHARS = 4000, 10**7
MAX_RETRIES = 100
MAX_CONCURRENCY = 512
_PARTS_LEFT = "parts left"


class TextAgent(PythonAgent):
    reads_log, is_repeatable = True, False
    counts = ("calls", "prompt_characters", "reply_characters", "unreadable", "random_moves")
    tables = {
        "prompts": {"call": int, "attempt": int, "prompt": str, "reply": str, "move": str},
        "answers": {"agent": str, "action": int, "line": str},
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
        name_agent(self, function, name)
        self.function, self._id = function, uuid.uuid4().hex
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

    def label(self) -> str | None:
        settings = f"lang={self.language.value}, max_chars={self.max_chars}, retries={self.retries}"
        return self.given_name and f"{self.given_name} ({settings})"

    def choose(self, decisions: Decisions) -> Sequence[Any]:
        answers: dict[int, Any] = {}
        questions: dict[int, Callable[[], Any]] = {}
        for row, context in enumerate(decisions.contexts):
            parts = context.memory.pop(_PARTS_LEFT, ())
            if parts and parts[0].observation == decisions.observations[row].tobytes():
                answers[row] = self._begin(Move(parts, None), context)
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
                answers[row] = self._begin(moves[0], context)
            else:
                reply_to = functools.partial(self._reply, context, callers_loop())
                talks = world.setup.allows_talk
                questions[row] = functools.partial(
                    self._ask, reply_to, prompt, moves, context, talks
                )
        replies = callers_of(self._id, self.batch_size).begin(list(questions.values()))
        answers.update(zip(questions, replies, strict=True))
        return [answers[row] for row in sorted(answers)]

    def _ask(
        self,
        reply_to: Callable[[str], str],
        prompt: str,
        moves: list[Move],
        context: SeatContext,
        talks: bool,
    ) -> Any:
        names, counts, reason = [move.name for move in moves], context.counts, ""
        for attempt in range(self.retries + 1):
            reply = reply_to(prompt + reason)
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
                return self._begin(moves[reading.move], context, reading.line if talks else None)
            counts["unreadable"] += 1
            reason = "\n" + self.language.say(reading.reason, moves=len(moves))
        counts["random_moves"] += 1
        return self._begin(moves[context.rng.integers(len(moves))], context)

    def _reply(self, context: SeatContext, loop: Any, prompt: str) -> str:
        call = functools.partial(self._call, loop)
        if context.replies is None:
            return call(prompt)
        place = context.seat, context.counts["calls"]
        return context.replies.to(context.number, place, prompt, call)

    def _call(self, loop: Any, prompt: str) -> str:
        """None is what clients give for a refusal, and so is the model's mistake."""
        reply = self.function(prompt)
        reply = awaited(reply, loop) if inspect.isawaitable(reply) else reply
        if not isinstance(reply, str | None):
            raise InputError(f"its function must return text, not {shown(reply)}")
        return (reply or "").encode(errors="replace").decode()

    def _begin(self, move: Move, context: SeatContext, line: str | None = None) -> int | Spoken:
        action, context.memory[_PARTS_LEFT] = move.parts[0].action, move.parts[1:]
        context.rows["answers"].append({"agent": self.name, "action": action, "line": line or None})
        return Spoken(action, line) if line else action
