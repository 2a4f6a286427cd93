"""What a side can know, and filling the rest at random. Agents get only a view."""

from drakosim.content.cards import SLOTS
from drakosim.rules.hands import add_to_hand
from drakosim.state import Cards, State
from simcore.native import NOBODY, Entry, address_of, copy_bytes, offset_of, rule, wipe
from simcore.state import blank_core
from simcore.streams import Purpose, Stream, open_stream, shuffle

_STATE_SIZE = offset_of(State, "log")


@Entry
def view(game: State, side: int, out: State) -> None:
    copy_bytes(address_of(out), address_of(game), _STATE_SIZE)
    blank_core(out.core, side)
    other = out.sides[1 - side]
    other.kinds = 0
    for index in range(len(other.hand)):
        other.hand[index] = NOBODY
    for index in range(len(other.deck)):
        other.deck[index] = out.sides[side].deck[index] = NOBODY
    if out.core.decider == NOBODY:
        wipe(out.pending)


@Entry
def resample(view: State, key: int, out: State) -> None:
    copy_bytes(address_of(out), address_of(view), _STATE_SIZE)
    stream = out.core.stream
    open_stream(stream, key, Purpose.RESAMPLE)
    _deal_unplayed(out.sides[view.core.decider], stream, True)
    _deal_unplayed(out.sides[1 - view.core.decider], stream, False)


@rule
def _deal_unplayed(cards: Cards, stream: Stream, hand_is_known: bool) -> None:
    held, size = cards.hand_size, 0
    for index in range(held if hand_is_known else 0):
        cards.unplayed[cards.hand[index]] -= 1
    for card in range(SLOTS):
        for _ in range(cards.unplayed[card]):
            cards.deck[size] = card
            size += 1
    shuffle(stream, cards.deck, size)
    if hand_is_known:
        for index in range(held):
            cards.unplayed[cards.hand[index]] += 1
    else:
        wipe(cards.hand)
        cards.hand_size = 0
        for index in range(held):
            add_to_hand(cards, cards.deck[cards.deck_size + index])
