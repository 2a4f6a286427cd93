"""What a position does not tell, but its log does: the wounds so far, and the latest action."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from drakosim.content.board import HEXES, NEIGHBOURS
from drakosim.display.text import figures
from drakosim.options import DWARF_LIFE
from simcore.game import Plain

Hex = tuple[int, int]
_ACTIONS = ("play", "draw", "fury", "escape")


class Recent(NamedTuple):
    wounds: Counter[str]
    """By dwarf and by part of the dragon, since the game began."""
    action: Sequence[Plain]
    """The events of the latest action."""
    moves: list[tuple[Hex | None, Hex]]
    """From where, if the log is annotated, and to where."""
    attacks: list[tuple[Hex, Hex]]


def annotated(log: Sequence[Plain], start: Plain | None, end: Plain | None) -> list[Plain]:
    """A move gets the hex that it is `from`, and a card is `idle` if no symbol of it could act.

    With a start, a card also gets its `hindrances`: `netted`, and the lives that are at 0.
    """
    hexes = {id: figure["hex"] for id, figure in figures(start).items()} if start else {}
    story, lives = list(log), Counter[str]()
    if start:
        lives.update({id: start["dwarves"][id]["life"] for id in DWARF_LIFE})
        lives.update(start["dragon"]["life"])
    is_netted = bool(start and start["dragon"]["netted"])
    for index, event in enumerate(log):
        match event["event"]:
            case "move":
                story[index] = event | {"from": hexes.get(event["figure"])}
                hexes[event["figure"]] = event["hex"]
            case "hurt" | "wound":
                lives[event.get("part") or event["figure"]] -= event["amount"]
            case "net" | "escape":
                is_netted = event["event"] == "net"
            case "play":
                is_idle = end is not None and "pending" not in end
                is_idle = log[index + 1]["event"] != "use" if index + 1 < len(log) else is_idle
                hindrances = [id for id in lives if lives[id] <= 0] + ["netted"] * is_netted
                story[index] = event | {"idle": is_idle}
                story[index] |= {"hindrances": hindrances} if start else {}
    return story


def recent(position: Plain, log: Sequence[Plain]) -> Recent:
    start = next((at for at in reversed(range(len(log))) if log[at]["event"] in _ACTIONS), 0)
    wounds: Counter[str] = Counter()
    hexes: dict[str, Hex] = {}
    moves = []
    for index, event in enumerate(log):
        if event["event"] in ("hurt", "wound"):
            wounds[event.get("part") or event["figure"]] += event["amount"]
        elif event["event"] == "move":
            if index >= start:
                origin = event.get("from")
                moves.append((origin and tuple(origin), tuple(event["hex"])))
            hexes[event["figure"]] = tuple(event["hex"])
    hexes |= {id: tuple(each["hex"]) for id, each in figures(position).items() if each["hex"]}
    return Recent(wounds, log[start:], moves, _attacks(position, log[start:], hexes))


def _attacks(
    position: Plain, action: Sequence[Plain], hexes: dict[str, Hex]
) -> list[tuple[Hex, Hex]]:
    symbol = next((event["symbol"] for event in action if event["event"] == "use"), None)
    victims = [event["figure"] for event in action if event["event"] == "attack"]
    dragon = hexes["dragon"]
    if symbol in ("bite", "fire"):
        return [(dragon, hexes[victim]) for victim in victims if victim in hexes]
    if symbol in ("crossbow", "net"):
        return [(hexes["archer" if symbol == "crossbow" else "hunter"], dragon)]
    standing = [tuple(each["hex"]) for each in figures(position).values() if each["hex"]]
    adjacent = [at for at in standing if NEIGHBOURS[HEXES.index(dragon)] >> HEXES.index(at) & 1]
    return [(dwarf, dragon) for dwarf in adjacent[: len(victims)]]  # which ones never matters
