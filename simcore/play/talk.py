"""Table talk. It lies beside the log, so no rule, observation, stream or digest depends on it."""

from typing import NamedTuple

from simcore.inputs.errors import InputError, shown

MAX_CHARACTERS = 200
MAX_LINES = 3
"""At one decision."""


class Line(NamedTuple):
    after: int
    """How many events had happened."""
    seat: int
    text: str


def one_line(text: str) -> str:
    """Without line breaks, and without lone surrogates, which no file can hold."""
    return " ".join(text.split()).encode(errors="replace").decode()


def check_line(text: object) -> str:
    if not isinstance(text, str) or not 0 < len(line := one_line(text)) <= MAX_CHARACTERS:
        raise InputError(
            f"a line of talk is text of 1 to {MAX_CHARACTERS} characters, not {shown(text)}"
        )
    return line
