"""What a position does not tell every seat, but the end of its log does."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from bangsim.content.cards import Effect
from bangsim.display.help import Wording
from simcore.game import Plain

_MOVES = ("play", "use", "lay")
_AT_EVERYBODY = (Effect.SALVO, Effect.APPROACH, Effect.MINE)


class AimedCard(NamedTuple):
    """This turn's latest card. `card` is the id that it was played as."""

    seat: int
    card: str
    targets: list[int]


class Recent(NamedTuple):
    aim: AimedCard | None
    life_changes: Counter[int]
    """By seat, since that card or the start of the turn."""
    dead: set[int]
    ghost: int | None


def recent(position: Plain, log: Sequence[Plain], language: Wording) -> Recent:
    turn = _since(log, ("turn", "round"))
    events = _since(turn, _MOVES)
    changes: Counter[int] = Counter()
    for event in events:
        if event["event"] in ("hurt", "heal"):
            changes[event["seat"]] += event["amount"] * (1 if event["event"] == "heal" else -1)
    died = _seats(events, "death")
    ghosts = _seats(turn, "ghost_rises") - _seats(turn, "ghost_leaves")
    lifeless = {seat for seat, player in enumerate(position["seats"]) if player["life"] <= 0}
    dead = lifeless - ghosts - (_seats(events, "hurt") - died)  # the dying may yet be saved
    present = [seat for seat in range(len(position["seats"])) if seat not in dead - died]
    aim = _aim(events[0], present, language) if events and events[0]["event"] in _MOVES else None
    return Recent(aim, changes, dead, min(ghosts, default=None))


def _since(log: Sequence[Plain], kinds: Sequence[str]) -> Sequence[Plain]:
    """From the last event of some kinds on."""
    return log[next((at for at in reversed(range(len(log))) if log[at]["event"] in kinds), 0) :]


def _seats(events: Sequence[Plain], kind: str) -> set[int]:
    return {event["seat"] for event in events if event["event"] == kind}


def _aim(move: Plain, present: list[int], language: Wording) -> AimedCard:
    seat, card = move["seat"], move.get("as", move["card"].partition(":")[0])
    if move["event"] == "lay":
        return AimedCard(seat, card, [move["other"]] if move["other"] != seat else [])
    if language.row(card).effect in _AT_EVERYBODY:
        return AimedCard(seat, card, [other for other in present if other != seat])
    return AimedCard(seat, card, [move["other"]] if "other" in move else [])
