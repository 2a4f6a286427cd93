"""The log in sentences, and the table as text. Both are made from plain data alone."""

from bangsim.names import CARD_NAMES, CHARACTER_NAMES, EVENT_NAMES, ROLE_NAMES
from simcore.game import Plain

_SUITS = dict(zip("SHDC", "♠♥♦♣", strict=True))
_OUTCOMES = {
    "colony_side": "The Colony and Zeon win.",
    "federation": "The Federation wins.",
    "cima": "Cima wins.",
    "truncated": "The game is cut off, and nobody wins.",
}
# A key with "+" is for an event that has an `other`.
_SENTENCES = {
    "draw": "{seat} draws {card}.",
    "show": "{seat} shows {card}.",
    "see": "{seat} looks at {card}.",
    "keep": "{seat} keeps {card}.",
    "give+": "{seat} gives {other} {card}.",
    "put_back": "{seat} puts {card} back on the deck.",
    "salvage": "{seat} takes {card} from the discards.",
    "play": "{seat} plays {card}.",
    "play+": "{seat} plays {card} on {other}.",
    "use": "{seat} uses {card}.",
    "use+": "{seat} uses {card} on {other}.",
    "lay+": "{seat} lays {card} before {other}.",
    "answer": "{seat} answers with {card}.",
    "rescue+": "{seat} steps in for {other} with {card}.",
    "pay": "{seat} pays with {card}.",
    "discard": "{seat} discards {card}.",
    "take+": "{seat} takes {card} from {other}'s {from}.",
    "destroy+": "{seat} destroys {card} from {other}'s {from}.",
    "inherit+": "{seat} inherits {card} from {other}.",
    "collect+": "{seat} gets {card}, which {other} had to discard.",
    "check": "{seat}'s check is {card}.",
    "remove": "{card} leaves the game.",
    "nuke_holds+": "{seat}'s nuke does not go off, and is now with {other}.",
    "nuke_explodes": "{seat}'s nuke explodes.",
    "role": "{seat}'s role is {role}.",
    "death": "{seat} dies. His role was {role}.",
    "death+": "{seat} is killed by {other}. His role was {role}.",
    "character": "{seat} is {character}, with {amount} life.",
    "ability": "{seat} uses the ability of {character}.",
    "copy+": "{seat} copies from {other} the ability of {character}.",
    "offer": "{seat} may become {character}.",
    "become": "{seat} becomes {character}, with {amount} life.",
    "event": "The event is {name}.",
    "end": "{outcome}",
    "round": "Round {amount} begins.",
    "turn": "It is {seat}'s turn.",
    "reshuffle": "The discards are shuffled into a deck of {amount}.",
    "dodge+": "{seat} dodges {other}'s attack.",
    "hurt": "{seat} loses {amount} life.",
    "hurt+": "{seat} loses {amount} life to {other}.",
    "heal": "{seat} regains {amount} life.",
    "jailed": "{seat} stays in jail for this turn.",
    "freed": "{seat} breaks out of jail.",
    "bounty": "{seat} earns the bounty.",
    "penalty": "{seat} has killed a Zeon, and must discard everything.",
    "ghost_rises": "{seat} returns as a ghost.",
    "ghost_leaves": "{seat}'s ghost leaves.",
}


def _card(card: str | None) -> str:
    if card is None:
        return "?"
    id, _, face = card.partition(":")
    return f"{CARD_NAMES[id][0]} {_SUITS[face[0]]}{face[1:]}"


def sentence(event: Plain) -> str:
    words = dict(event)
    words |= {key: f"player_{event[key]}" for key in ("seat", "other") if key in event}
    words["card"] = _card(event["card"]) if event.get("card") else "a card"
    if "as" in event:
        words["card"] += f" as {CARD_NAMES[event['as']][0]}"
    for key, names in (("role", ROLE_NAMES), ("character", CHARACTER_NAMES), ("name", EVENT_NAMES)):
        words[key] = names[event[key]][0] if event.get(key) else "hidden"
    words["outcome"] = _OUTCOMES.get(event.get("outcome", ""))
    return _SENTENCES[event["event"] + "+" * ("other" in event)].format_map(words)


def board(position: Plain) -> str:
    event = position["event"]
    top = _card(position["discard"][-1]) if position["discard"] else "none"
    lines = [
        f"Round {position['round']}. Deck: {len(position['deck'])}. Top discard: {top}."
        + (f" Event: {EVENT_NAMES[event][0]}." if event else "")
    ]
    for index, seat in enumerate(position["seats"]):
        role = ROLE_NAMES[seat["role"]][0] if seat["role"] else "?"
        lines.append(
            f"{'>' if index == position['turn'] else ' '} player_{index} {role:10} "
            f"{CHARACTER_NAMES[seat['character']][0]:17} life {seat['life']}/{seat['max_life']}"
        )
        lines += [
            f"    {zone}: {', '.join(map(_card, seat[zone]))}"
            for zone in ("hand", "table")
            if seat[zone]
        ]
    if "winner" in position:
        lines.append(_OUTCOMES[position["winner"]])
    return "\n".join(lines)
