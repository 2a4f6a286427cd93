"""Reading a reply: any reasoning, perhaps a line of talk, and a move's number or name.

Asking again costs one call, and a misread move spoils a result. So what is in doubt is not read.
"""

import contextlib
import json
import re
from collections.abc import Sequence
from typing import NamedTuple

from simcore.display.language import Words
from simcore.inputs.errors import folded
from simcore.play.talk import MAX_CHARACTERS, one_line

_NEAR = 400  # characters after a marker that are read with it
_MOST_MARKERS = 100
_SHORTEST_START = 4  # bytes of a name; as much as `pass` or `修理`
_DECORATION = " \t\n_#>\"'“”「」【】()[]<>{}.。,;!"
_DASHES = ":-–—、"

# A tag of reasoning, in any model's spelling. Its group is not empty if the tag closes.
_THINKING = re.compile(
    r"(?:<\|?|◁|\[(?=/?think\]))(/|end_|)[\w:]{0,20}?"
    r"(?:think|thought|reason|analysis|scratch|reflect|monolog|思考|推理)\w{0,20}"
    r"(?: [^<>\n]{0,80})?\|?[>▷\]]",
    re.IGNORECASE,
)
_NOT_QUITE_TAGS = {
    r"<\|channel\|?>(?:analysis|thought)|\AThinking\.\.\.\n(?=(?s:.*)done thinking)": "<think>",
    r"<\|channel\|>final<\|message\|>|<channel\|>|\.\.\.done thinking\.": "</think>",
    r"```(?:think|thought|reason)\w*\n(?s:.*?)```": "",
    r"```(?:think|thought|reason)\w*\n": "<think>",
    r"&lt;(/?\w+)&gt;": r"<\1>",
    r"【(?:思考|推理|分析)\w*】(?s:.*?)(?=【(?:回答|答案|行[動动]|[發发]言|[結结].)】)": "",
    r"【(?:思考|推理|分析)\w*】": "<think>",
}
_SILENCE = re.compile(r"[(\[（].*[)\]）]|none|nothing|n/a|無|-", re.IGNORECASE)
_SAY = re.compile(
    r"(?:^[ \t*_`-]*(?:(?i:say)|說|發言)|\bSAY)[*_`]*[:：](.*?)(?=\bMOVE[*_`]*[:：]|$)", re.M
)
_IN_A_SENTENCE = re.compile(r"(?!.*MOVE).*[a-z][ ,`\"'*]*")  # what precedes a mere mention of SAY
_MARKUP = re.compile(r"[*`$]|\\(?:text\w*|math\w+)|\\[()\[\]]|</\w+>|<\|\w+\|>")
_MARKER = re.compile(
    r"(?:(?:(?:(?<![a-z])(?<![a-z]_)(?:move|answer)|行[動动]|答案)[\"' _}]{0,4}[:=]|"
    r"<(?:move|answer)>|\\boxed)\s*)+"
)
# These match the text before a marker or a choice.
_OPENS_A_LINE = re.compile(r"(?:^|\n)[ #_{\"'\[]*(?:(?:my|final|correction:) |我的|最[終终])*\Z")
_NOT_CHOSEN = re.compile(
    r"(?:\b(?:not|never|than|of|if|reject\w*|alternat\w*|other|second[ -]best|backup|worse|worst|"
    r"bad|last|previous|next|his|her|their)|n't|'s|不|不是|不選|[上下]一[個个步]|備選|"
    r"[^我好佳]的)"
    r"(?::\s*-?)?[ \"'({]*\Z|"
    r"(?:\b(?:not|never)\b|n't|不要|不能|不該)(?:(?!\bso\b|所以)[\w ])*\Z|"  # in the same clause
    r"(?:\b(?:if|suppose|example|such as)\b|e\.g\.|如果|假如|假設|例如|若)[^.!?。\n]*\Z"
)
_CHOICE = re.compile(
    r"\b(?:i(?:'ll|'d| will| would)?|let's|let me) (?:choose|pick|select|play|go with)"
    r"(?: to(?= [a-z]))? |\bi(?:'ll| will) (?=[a-z])|"
    r"(?:^|\b(?:my|the|final|best|correct) )(?:move|answer|choice) is:? |"
    r"我(?:要|會|決定)?[選选][擇择]?|我要|答案是|最[終终][選选][擇择]:"
)
_ANNOUNCES = re.compile(  # after other words, a marker may only mention a move
    r"(?:[^\w ]|\b(?:so|thus|therefore|with|my|final|best)|所以|因此|我的|最[終终佳]|"
    rf"{_CHOICE.pattern}) ?\Z"
)
_NUMBER = re.compile(
    r"(?:(?:move|option|number) ?#?|行動|編號|第)? ?(\d{1,9})(?![\da-z%]|\.\d|,-?\d)"
    r"(?! ?(?:(?:players|cards|life|lives|damage|turns|hexes|wounds)\b|[張张點点格位名]))"
    r"[號号項项]?"
)
_UNFINISHED = re.compile(r"(?<!move )(?<!answer )(?<!choice )\b(?:is|of|has|have)\Z|[有剩]\Z")
# The others match what follows a move.
_BECAUSE = r"\b(?:because|since|which|as|not|rather than|instead of|over)\b|因為|而不|不是"
_REASON = re.compile(rf"[\W_]*(?:{_BECAUSE}|$)")
_ASIDE = re.compile(r"[.):,、。]| [-–—(]")
_OR = r"(?:\b(?:or|else|otherwise|alternatively|maybe|perhaps|possibly)\b|或者?是?|還是|否則)"
_PRAISE = r"(?: be| the| a)*(?: (?:best|better|good|safe|strong|my)|最[好佳]|我的)"
_FILLER = r"(?:\W|\b(?:move|option)\b)*"
_ALTERNATIVE = re.compile(
    r" ?[?嗎吗]|\W*(?:or\b|或|還是|if\b|unless\b)|"
    rf" ?(?:(?:is|would|could|might|seems|looks)\b|是|不[太好行])(?!{_PRAISE}(?!.*(?:\bbut\b|但)))|"
    rf"\W*(?:and then|and|then|followed by|vs|[和與跟再]|然後|接著){_FILLER}\d|"
    rf"(?:(?:[^\w\n]| to |到)+(?:and )?\d+)+[^\w\n]*(?:$|\n|{_OR}|{_BECAUSE})|"
    rf"(?:(?!{_BECAUSE}).)*{_OR}{_FILLER}\d+(?! ?\w)"
)
_SECOND_THOUGHT = re.compile(
    r"(?:\b(?:wait|actually|correction|i meant?|second thoughts?|make (?:it|that)|no,|"
    r"(?:switch|chang)\w* to)|不對|等等|改)(?:[\W_]|\b(?:no|move|to)\b|[成為選])*(\d+)|"
    r"(\d+) (?:instead(?! of)|(?:is|would be) (?:better|safer))"
)
_TAKEN_BACK = re.compile(
    r"^\W*(?:(?:but |no, )?wait(?! ?(?:ing|to|for|until)\b)|"
    r"hold on|hmm|oops|scratch that|on second thought|不[對对]|等等|算了)",
    re.M,
)
# Without such a word between them, two answers are a list of moves, and not a correction.
_CORRECTS = re.compile(
    r"\b(?:wait|actually|but|however|no|not|hmm+|oops|sorry|mistake|instead|better|final|so|"
    r"correct\w*|reconsider\w*|chang\w*|second thoughts?)\b|不|等等|但|改|更|重新|最[終终]|所以"
)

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
    reply = _with_json_as_lines(_without_thinking(reply))
    said = [
        found[1]
        for line in reply.splitlines()
        if (found := _SAY.search(line)) and not _IN_A_SENTENCE.fullmatch(line[: found.start()])
    ]
    line = one_line(said[-1]).strip('*`"“”「」 ')[:MAX_CHARACTERS].strip() if said else ""
    line = "" if _SILENCE.fullmatch(line) else line
    text = _plain(_SAY.sub("", reply))
    move, reason, _ = _move_in(text, [_plain(name).strip(_DECORATION) for name in names])
    return Reading(move, reason, line)


def _without_thinking(reply: str) -> str:
    """Nothing is left of a reply that was cut off in it. A server may omit the opening tag."""
    for spelling, tag in _NOT_QUITE_TAGS.items():
        reply = re.sub(spelling, tag, reply)
    first, *rest = _THINKING.split(reply)
    kept, depth = [first], 0
    for closes, text in zip(rest[::2], rest[1::2], strict=True):
        if closes and not depth:
            kept = []
        depth = max(0, depth - 1) if closes else depth + 1
        kept += [] if depth else [text]
    return "" if depth else "\n".join(kept)


def _with_json_as_lines(reply: str) -> str:
    """Of an object with a move, only the move and the talk count."""
    start, end = reply.find("{"), reply.rfind("}") + 1
    with contextlib.suppress(ValueError, RecursionError):
        pairs = json.loads(reply[start:end], object_pairs_hook=list)
        fields = [(key.upper(), " ".join(str(value).split())) for key, value in pairs]
        moves = [value for key, value in fields if key == "MOVE"]
        if moves := moves or [value for key, value in fields if key in ("ANSWER", "CHOICE")]:
            talk = [f"SAY: {v}" for key, v in pairs if key.upper() == "SAY" and isinstance(v, str)]
            lines = [*map(one_line, talk), f"MOVE: {' or '.join(moves)}"]
            return "\n".join([reply[:start], *lines, reply[end:]])
    return reply


def _plain(text: str) -> str:
    lines = _MARKUP.sub("", folded(text).replace("’", "'")).splitlines()
    return "\n".join(" ".join(line.split()) for line in lines if line.strip(_DECORATION))


def _follows(before: re.Pattern[str], found: re.Match[str]) -> bool:
    return bool(before.search(found.string, max(0, found.start() - 80), found.start()))


def _move_in(text: str, names: Sequence[str]) -> Reading:
    """A line with a marker and a move alone overrules the prose before it, and corrects an
    earlier such line if it says so. Other markers must agree."""
    markers = [*_MARKER.finditer(text)][-_MOST_MARKERS:]
    readings: list[tuple[bool, Reading]] = []
    answered = None  # where the last such line's move begins
    is_announced = False
    for marker in markers:
        if _follows(_NOT_CHOSEN, marker):
            continue
        answer = text[marker.end() :][:_NEAR].lstrip(_DECORATION)
        reading, opens = _answer(answer, names, is_marked=True), _follows(_OPENS_A_LINE, marker)
        is_announced |= _follows(_ANNOUNCES, marker) or marker[0][0] in "<\\" or opens
        is_announced |= answer.isdecimal()
        if opens:
            is_alone = _head(answer.partition("\n")[0].strip(_DECORATION), names)[1] == ""
            is_alone &= not text.endswith(("\nor\n", "或\n"), 0, marker.start())
            corrects = answered is None or _CORRECTS.search(text, answered, marker.end())
            readings = [] if is_alone and corrects else [each for each in readings if each[0]]
            answered = marker.end() if is_alone else answered
        if opens or reading.reason != NO_MOVE:
            readings.append((opens, reading))
    while readings[1:] and readings[0][1].reason == NO_MOVE:  # a heading, such as "Answer:"
        del readings[0]
    marked, unmarked = _agreed([reading for _, reading in readings]), _unmarked(text, names)
    if marked.move is not None and not is_announced and unmarked.move is None:
        return Reading(None, NO_MOVE)
    if readings[1:] or (marked.reason != NO_MOVE and readings[0][0]):
        return marked
    return _agreed([each for each in (marked, unmarked) if each.reason != NO_MOVE])


def _agreed(readings: Sequence[Reading]) -> Reading:
    if len(set(readings)) > 1 and readings[-1].move is not None:
        return Reading(None, SEVERAL_MOVES)
    return readings[-1] if readings else Reading(None, NO_MOVE)


def _unmarked(text: str, names: Sequence[str]) -> Reading:
    """A first or last line that is a move, or a choice in the last line."""
    *earlier, last = [line.strip(_DECORATION) for line in text.splitlines() or [""]]
    choices = [*_CHOICE.finditer(last)][-_MOST_MARKERS:]
    answers = [last[each.start() :][:_NEAR] for each in choices if not _follows(_NOT_CHOSEN, each)]
    is_listed = earlier and _NUMBER.match(last) and re.match(r"\d+[.)] ", earlier[-1])
    ends_a_sentence = earlier and _UNFINISHED.search(earlier[-1])
    if not earlier or (_head(last, names)[1] == "" and not is_listed and not ends_a_sentence):
        answers.append(last[:_NEAR])
    if earlier and earlier[0].isdecimal():
        answers.append(text[:_NEAR].lstrip(_DECORATION))
    readings = [_answer(answer, names, is_marked=False) for answer in answers]
    return _agreed([reading for reading in readings if reading.reason != NO_MOVE])


def _answer(answer: str, names: Sequence[str], is_marked: bool) -> Reading:
    """The move that begins a text, unless the rest casts doubt on it."""
    if choice := _CHOICE.match(answer):
        answer = answer[choice.end() :].lstrip(_DECORATION)
    line, _, later = answer.partition("\n")
    fitting, rest = _head(line, names)
    if len(fitting) != 1:
        return Reading(None, SEVERAL_MOVES if fitting else NO_MOVE)
    [move], tail = fitting, f"{rest}\n{later}"
    signs = is_marked + bool(_NUMBER.match(line))  # that it is an answer, and not mere prose
    if not (signs == 2 or _REASON.match(rest) or (signs and _ASIDE.match(rest))):
        return Reading(None, NO_MOVE)
    others = {int(each[1] or each[2]) - 1 for each in _SECOND_THOUGHT.finditer(tail)}
    for each in _CHOICE.finditer(tail):
        if not _follows(_NOT_CHOSEN, each):
            instead, after = _head(tail[each.end() :].partition("\n")[0], names)
            others.update(instead if _REASON.match(after) else ())
    is_misnamed = rest.strip(_DECORATION + _DASHES) in names
    is_open = _ALTERNATIVE.match(rest) or re.match(r"or\b|或", later) or _TAKEN_BACK.search(later)
    if others - {move} or is_misnamed or is_open:
        return Reading(None, SEVERAL_MOVES)
    return Reading(move) if 0 <= move < len(names) else Reading(None, NO_SUCH_NUMBER)


def _head(line: str, names: Sequence[str]) -> tuple[list[int], str]:
    """The moves that the start of a line may stand for, and the rest of the line."""
    whole, number = line.strip(_DECORATION), _NUMBER.match(line)
    if whole in names and not whole.isdecimal():
        return [index for index, name in enumerate(names) if name == whole], ""
    starts = [name for name in names if re.match(rf"{re.escape(name)}(?![0-9a-z_])", line)]
    name = max(starts, key=len, default="")
    fitting = [index for index, each in enumerate(names) if each == name]
    if not starts and len(whole.encode(errors="replace")) >= _SHORTEST_START:
        fitting, name = [i for i, each in enumerate(names) if each.startswith(whole)], line
    if number is None:
        return fitting, line[len(name) :] if fitting else line
    move, rest = int(number[1]) - 1, line[number.end() :]
    named = rest.lstrip(_DECORATION + _DASHES)
    if 0 <= move < len(names) and re.match(rf"{re.escape(names[move])}(?![0-9a-z_])", named):
        rest = named.removeprefix(names[move])
    return sorted({move, *(() if whole.isdecimal() else fitting)}), rest
