"""Reading a reply: any reasoning, perhaps a line of talk, and a move's number or name."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from simcore.display.language import Words
from simcore.inputs.errors import folded
from simcore.play.talk import MAX_CHARACTERS, one_line

_READ = 4000  # characters, at the end of a reply
_DECORATION = " \t*_`#>\"'“”「」()[]<>{}.。,;"
_SHORTEST_START = 4  # of a name; as much as `pass` or `draw`
_SAY = re.compile(r"(?:^[ \t*_`-]*(?:(?i:say)|說|發言)|\bSAY)[*_`]*[:：](.*?)(?=\bMOVE:|$)", re.M)
_MARKER = re.compile(r"(?:\b(?:move|answer)|行動|答案)[*_`\" ]*:")
_NUMBER_FIRST = re.compile(r"(\d{1,9})(?:[.):、*]+(?!\d)|$| [-(])")
# Not the number of a seat, a card's rank, a fraction, or a part of a hex.
_NUMBER_LAST = re.compile(r"(?<![0-9a-z_♠♥♦♣,./-])(?<!player )(?<!seat )(?<!玩家)(\d{1,9})$")

NO_MOVE = (
    "Your last reply named no move. End with `MOVE: n`, where n is from 1 to {moves}.",
    "你上一次的回覆沒有指出行動。最後一行請寫「MOVE: n」，n 是1到{moves}。",
)
NO_SUCH_NUMBER = (
    "Your last reply gave a number that no move has. The numbers are 1 to {moves}.",
    "你上一次回覆的編號不存在。編號是1到{moves}。",
)
SEVERAL_MOVES = (
    "Your last reply fits several moves. End with `MOVE: n`, where n is from 1 to {moves}.",
    "你上一次的回覆符合多個行動。最後一行請寫「MOVE: n」，n 是1到{moves}。",
)


class Reading(NamedTuple):
    move: int | None
    """An index into the moves."""
    reason: Words = ()
    """Why there is none."""
    line: str = ""


def read_reply(reply: str, names: Sequence[str]) -> Reading:
    reply = reply.rpartition("</think>")[2].rstrip()[-_READ:]
    said = _SAY.findall(reply)
    line = one_line(said[-1]).strip('*`"“”「」 ')[:MAX_CHARACTERS].strip() if said else ""
    move, reason, _ = _move_in(_answer_in(_SAY.sub("", reply)), [_bare(name) for name in names])
    return Reading(move, reason, line)


def _bare(text: str) -> str:
    return " ".join(folded(text).split()).strip(_DECORATION)


def _answer_in(reply: str) -> str:
    """The line after the last marker, or else the last line."""
    *before, rest = _MARKER.split(folded(reply))
    lines = [line for line in map(_bare, rest.splitlines()) if line] or [""]
    return lines[0 if before else -1]


def _move_in(answer: str, names: Sequence[str]) -> Reading:
    if answer not in names and (number := _NUMBER_FIRST.match(answer)):
        return _numbered(int(number[1]), names)
    fitting = _named(answer, names)
    if len(fitting) == 1:
        return Reading(fitting[0])
    if fitting:
        return Reading(None, SEVERAL_MOVES)
    if number := _NUMBER_LAST.search(answer):
        return _numbered(int(number[1]), names)
    return Reading(None, NO_MOVE)


def _numbered(number: int, names: Sequence[str]) -> Reading:
    return Reading(number - 1) if 1 <= number <= len(names) else Reading(None, NO_SUCH_NUMBER)


def _named(answer: str, names: Sequence[str]) -> list[int]:
    """The moves with the longest name that ends the answer, or else those that begin with it."""
    ending = [name for name in names if re.search(rf"(?<![0-9a-z]){re.escape(name)}$", answer)]
    if ending:
        return [index for index, name in enumerate(names) if name == max(ending, key=len)]
    if len(answer) < _SHORTEST_START:
        return []
    return [index for index, name in enumerate(names) if name.startswith(answer)]
