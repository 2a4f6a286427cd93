"""The log in sentences, and the board as text. Both are made from plain data alone."""

from drakosim.board import HEXES, RADIUS
from drakosim.options import DWARF_LIFE
from simcore.game import Plain

_SIDES = ("Dragon", "Dwarves")
_ENDINGS = {
    "dragon_killed": "The dwarves win.",
    "slain": "The dragon wins: the last dwarf is dead.",
    "escaped": "The dragon wins: the dwarves have no cards left.",
}
_SENTENCES = {
    "draw": "{side}: draw {card}.",
    "discard": "{side}: discard {card}.",
    "play": "{side}: play {card}.",
    "shield": "The {figure} is shielded by {card}.",
    "use": "{side}: use {symbol}.",
    "move": "The {figure} goes to {hex[0]},{hex[1]}.",
    "attack": "The {figure} is attacked for {amount}.",
    "hurt": "The {figure} loses {amount} life.",
    "death": "The {figure} dies.",
    "wound": "The dragon loses {amount} life from its {part}.",
    "end": "{how}",
    "turn": "{side}: a new turn.",
    "fury": "The berserker flies into a fury.",
    "net": "The dragon is netted.",
    "escape": "The dragon escapes from the net.",
    "mulligan": "{side}: shuffle the hand back.",
}


def sentence(event: Plain) -> str:
    words = event | {
        "side": _SIDES[event.get("seat", 0)],
        "card": event.get("card") or "a card",
        "how": _ENDINGS.get(event.get("how", "")),
    }
    return _SENTENCES[event["event"]].format_map(words)


def board(position: Plain) -> str:
    dragon, dwarves = position["dragon"], position["dwarves"]
    figures = {"dragon": dragon} | {name: dwarves[name] for name in DWARF_LIFE}
    marks = {tuple(f["hex"]): f"[{name[0].upper()}]" for name, f in figures.items() if f["hex"]}
    grid = [[""] * (2 * RADIUS + 1) for _ in range(4 * RADIUS + 1)]
    for q, r in HEXES:
        grid[2 * (r + RADIUS) + q][q + RADIUS] = marks.get((q, r), f"{q},{r}")
    lines = ["".join(f"{cell:^7}" for cell in row).rstrip() for row in grid]
    lines.append("Dragon: " + ", ".join(f"{part} {life}" for part, life in dragon["life"].items()))
    lines[-1] += ", netted" * dragon["netted"]
    lines.append(_cards(dragon))
    lines.append("Dwarves: " + ", ".join(f"{name} {dwarves[name]['life']}" for name in DWARF_LIFE))
    lines[-1] += ", fury ready" * dwarves["fury"]
    lines.append(_cards(dwarves))
    if "winner" in position:
        lines.append(f"Winner: the {position['winner']}.")
    else:
        lines.append(f"Turn: the {position['turn']}. Actions left: {position['actions']}.")
    return "\n".join(lines)


def _cards(side: Plain) -> str:
    hand = ", ".join(card or "?" for card in side["hand"]) or "empty"
    return f"    deck: {len(side['deck'])}; hand: {hand}"
