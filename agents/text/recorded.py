"""Stands in for a text agent when a stored game is played again, so that no model is called."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from simcore.inputs.errors import InputError
from tablesim.agents.base import Decisions, PythonAgent, SeatContext, Spoken

ANSWERS = "answers"
COLUMNS = {"agent": str, "action": int, "line": str}


def record(context: SeatContext, agent: str, answer: int | Spoken) -> None:
    action, line = answer if isinstance(answer, Spoken) else (answer, None)
    context.rows[ANSWERS].append({"agent": agent, "action": action, "line": line})


class RecordedAgent(PythonAgent):
    """`rows` are those of one game in the table of answers."""

    reads_log = True  # a line is placed in it

    def __init__(self, name: str, rows: Iterable[Mapping[str, Any]]) -> None:
        self.name, self._rows = name, list(rows)

    def choose(self, decisions: Decisions) -> Sequence[Any]:
        return [self._next(context) for context in decisions.contexts]

    def _next(self, context: SeatContext) -> Any:
        own = [row for row in self._rows if row["seat"] == context.seat]
        context.memory["asked"] = asked = context.memory.get("asked", 0) + 1
        if asked > len(own):
            return InputError("the run holds no answer of it for this decision")
        action, line = own[asked - 1]["action"], own[asked - 1]["line"]
        return Spoken(action, line) if line else action
