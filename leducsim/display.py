"""Leduc hold'em in words, in English alone. Its picture is its text."""

from typing import Any

from leducsim.game import ACTIONS, ROLES
from simcore.display.drawing import kit
from simcore.display.drawing.shapes import Picture, Text
from simcore.display.interface import Choice, Display, Question, Team
from simcore.game import Plain
from simcore.native import members

_RULES = (
    "The deck has two each of J, Q and K. Each player puts in 1 chip and gets a card. They bet, a "
    "shared card is turned, and they bet again. A raise is 2 chips, then 4, and a round has at "
    "most two. A pair with the shared card wins, or else the higher card."
)
_SENTENCES = {
    "draw": "{seat} is dealt {card}.",
    "turn": "The shared card is {card}.",
    "show": "{seat} shows {card}.",
    "end": "The pot: {outcome}.",
}


def _seat_name(seat: int, *_: Any) -> str:
    return ROLES[seat].title()


def _sentence(event: Plain, *_: Any) -> str:
    names = {"seat": _seat_name(event.get("seat", 0)), "card": event.get("card") or "a card"}
    return _SENTENCES.get(event["event"], "{seat} {event}s.").format_map(event | names)


def _board(position: Plain, *_: Any) -> str:
    *hands, board = (card or "?" for card in position["cards"])
    seats = zip(ROLES, hands, position["stakes"], strict=True)
    return (
        "".join(f"{role}: {hand}, stake {stake}\n" for role, hand, stake in seats)
        + f"shared: {board}"
    )


def _picture(position: Plain, *_: Any) -> Picture:
    lines = enumerate(_board(position).splitlines(), start=1)
    return Picture(
        kit.NARROW, 128, tuple(Text(20, 32 * at, line, 20, kit.WHITE) for at, line in lines)
    )


def _question(view: Any, *_: Any) -> Question:
    legal = members(view.core.legal.words)
    return Question("What do you do?", [Choice((each,), ACTIONS[each]) for each in legal])


def display(options: object) -> Display:
    return Display(
        title="Leduc hold'em",
        rules=(_RULES,),
        goals=dict.fromkeys(ROLES, ("Take or share the pot.",)),
        role_names={role: (role,) for role in ROLES},
        seat_name=_seat_name,
        sentence=_sentence,
        board=_board,
        picture=_picture,
        narrow_picture=_picture,
        teams={
            role: Team((role,), [role], hue)
            for role, hue in zip(ROLES, (kit.GOLD, kit.GREEN), strict=True)
        },
        always_asks=lambda position: True,
        question=_question,
    )
