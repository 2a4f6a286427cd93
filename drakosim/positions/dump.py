"""A table, a view or an event as plain data. None stands for what is hidden."""

from drakosim.content.board import HEXES
from drakosim.content.cards import DWARVES, Figure, Part, Side, Symbol, id_of
from drakosim.events import Ending, EventKind
from drakosim.options import DRAGON_LIFE, Options
from drakosim.state import USING_A_SYMBOL, State, Step
from simcore.game import Plain
from simcore.log import Event
from simcore.native import NOBODY, bits

SECRET_KEYS = ("card",)


def _card(game: State, slot: int) -> str | None:
    return None if slot == NOBODY else id_of(game.cards[slot])


def _hex(place: int) -> list[int] | None:
    return None if place == NOBODY else list(HEXES[place])


def _cards(game: State, side: Side) -> Plain:
    cards = game.sides[side]
    return {
        "hand": [_card(game, slot) for slot in sorted(list(cards.hand)[: cards.hand_size])],
        "deck": [_card(game, slot) for slot in reversed(list(cards.deck)[: cards.deck_size])],
    }


def position(options: Options, game: State) -> Plain:
    life = {part: game.dragon_life[Part.of(part)] for part in DRAGON_LIFE}
    dragon = {"hex": _hex(game.dragon), "life": life, "netted": game.netted}
    dwarves = {
        Figure(dwarf).id: {"hex": _hex(game.hexes[dwarf]), "life": game.dwarf_life[dwarf]}
        for dwarf in range(DWARVES)
    }
    table: Plain = {
        "dragon": dragon | _cards(game, Side.DRAGON),
        "dwarves": dwarves | {"fury": game.fury} | _cards(game, Side.DWARVES),
        "turn": Side(game.turn).id,
        "actions": game.actions,
    }
    if game.core.over:
        table |= {"winner": Side(game.core.outcome).id, "winners": bits(game.core.winners)}
    elif game.pending.step not in (Step.NONE, Step.ACTION):
        table["pending"] = _pending(game)
    return table


def _pending(game: State) -> Plain:
    now = game.pending
    pending: Plain = {"step": Step(now.step).id, "decider": game.core.decider}
    if now.step in (Step.SYMBOL, *USING_A_SYMBOL):
        pending["card"] = _card(game, now.card)
    if now.step in USING_A_SYMBOL:
        pending |= {"symbol": Symbol(now.symbol).id, "value": now.value}
    if now.step in (Step.DESTINATION, Step.SHIELD, Step.SETUP):
        pending["figure"] = Figure(now.figure).id
    return pending


def read_event(options: Options, game: State, event: Event) -> Plain:
    kind, subject, amount = EventKind(event.kind), event.subject, event.amount
    plain: Plain = {"event": kind.id}
    if event.seat != NOBODY:
        plain["seat"] = event.seat
    match kind:
        case EventKind.DRAW | EventKind.DISCARD | EventKind.PLAY:
            plain["card"] = _card(game, subject)
        case EventKind.SHIELD:
            plain |= {"card": _card(game, subject), "figure": Figure(amount).id}
        case EventKind.USE:
            plain |= {"symbol": Symbol(subject).id, "amount": amount}
        case EventKind.MOVE:
            plain |= {"figure": Figure(subject).id, "hex": _hex(amount)}
        case EventKind.ATTACK | EventKind.HURT:
            plain |= {"figure": Figure(subject).id, "amount": amount}
        case EventKind.DEATH:
            plain["figure"] = Figure(subject).id
        case EventKind.WOUND:
            plain |= {"part": Part(subject).id, "amount": amount}
        case EventKind.END:
            plain |= {"outcome": Side(subject).id, "how": Ending(amount).id}
    return plain
