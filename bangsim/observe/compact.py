"""Encoding `v1`: a view as a few bytes, in which a card or a character is one number.

A card is 0 for none, 1 + its kind, or 1 + the kinds + its place in `new_cards`. It has the actions
and the events of `v0`.
"""

from typing import Annotated

from bangsim.actions import FACE_CLASSES, Action
from bangsim.content.card_types import MAX_AMOUNT, Aim
from bangsim.content.cards import KINDS, MAX_CARDS, MAX_COPIES, MAX_LATER_CARDS
from bangsim.content.characters import CHARACTERS, MAX_DOUBLES
from bangsim.content.event_cards import EVENT_MODELS
from bangsim.content.faces import RANKS
from bangsim.observe import observation as v0
from bangsim.observe.seat_counts import MOST, counted_from, load_capped, store
from bangsim.rows import model_of, row_at, title_of
from bangsim.rules.asking import card_behind
from bangsim.rules.distance import distance, range_of
from bangsim.rules.piles import discard_at
from bangsim.rules.zones import laid_card
from bangsim.state import State, Step, Zone
from simcore.features import FeatureInfo
from simcore.native import (
    I64,
    NOBODY,
    U8,
    Array,
    Entry,
    Record,
    address_of,
    bits,
    constants,
    copy_bytes,
    count,
    has,
    members,
    places,
    rarely,
    rule,
    wipe,
)
from simcore.state import MAX_SEATS

_CARDS = KINDS + MAX_LATER_CARDS
_LAID, _SEEN, _OWN = 8, 4, 16
_FIRST_KINDS = range(v0.FIRST_LAID, KINDS, 8)
_EIGHTS = len(_FIRST_KINDS)
_NUMBERS = constants(
    I64,
    (
        sum(1 + first + kind << 8 * place for place, kind in enumerate(bits(kinds)))
        for first in _FIRST_KINDS
        for kinds in range(256)
    ),
)
"""For each eight of the kinds that can be laid, and each set of those: its cards, a byte each."""

assert (MAX_LATER_CARDS, MAX_DOUBLES) == (8, 8), "v1 has room for so many"


class SeatFeatures(Record):
    standing: Annotated[U8, FeatureInfo("0 no such seat, 1 dead, 2 alive or a ghost", 2)]
    role: Annotated[U8, FeatureInfo("0 hidden, 1 Colony, 2 Zeon, 3 Federation, 4 Cima", v0.ROLES)]
    ability: Annotated[U8, FeatureInfo("the number of the printed character", v0.CHARACTERS - 1)]
    new_character: Annotated[U8, FeatureInfo("0, or 1 + his place among the ids", MAX_DOUBLES)]
    life: Annotated[U8, FeatureInfo("life, not below 0", v0.LIFE)]
    max_life: Annotated[U8, FeatureInfo("maximum life", v0.LIFE)]
    hand_size: Annotated[U8, FeatureInfo("cards in hand", MAX_CARDS)]
    range: Annotated[U8, FeatureInfo("his range", MAX_AMOUNT)]
    distance_to: Annotated[U8, FeatureInfo("the observer's distance to him", v0.FARTHEST)]
    distance_from: Annotated[U8, FeatureInfo("his distance to the observer", v0.FARTHEST)]
    ready: Annotated[U8, FeatureInfo("bit i: the i-th table card is green and ready", 255)]
    table: Annotated[Array[U8], _LAID, FeatureInfo("his first table cards", _CARDS)]
    seen: Annotated[
        Array[U8], _SEEN, FeatureInfo("the first cards known to be in his hand", _CARDS)
    ]
    harmed: Annotated[Array[U8], MAX_SEATS, FeatureInfo("by seat: times he chose to harm it", MOST)]
    helped: Annotated[Array[U8], MAX_SEATS, FeatureInfo("by seat: times he chose to help it", MOST)]


class DecisionFeatures(Record):
    step: Annotated[U8, FeatureInfo("what the observer is asked; 0 if nothing", v0.STEPS - 1)]
    party: Annotated[U8, FeatureInfo("0, or 1 + the seat of the other party", MAX_SEATS)]
    card: Annotated[U8, FeatureInfo("the card that it is about", _CARDS)]
    ability: Annotated[U8, FeatureInfo("that of the character `titans` offers", v0.CHARACTERS - 1)]
    count: Annotated[U8, FeatureInfo("dodges needed, or cards still to pick", 2)]
    keeps: Annotated[U8, FeatureInfo("the card to be taken goes to the taker's hand")]
    copies: Annotated[Array[U8], FACE_CLASSES, FeatureInfo("the card of each `copy:<i>`", _CARDS)]
    cards: Annotated[Array[U8], _OWN, FeatureInfo("the first on offer, or else in hand", _CARDS)]
    faces: Annotated[Array[U8], _OWN, FeatureInfo("theirs: 1 + 13 * suit + rank", 4 * RANKS)]


class NewCardFeatures(Record):
    like: Annotated[U8, FeatureInfo("its model; 0 if there is no such card", KINDS)]
    aim: Annotated[U8, FeatureInfo("0 none, 1 adjacent, 2 in range, 3 anybody", len(Aim) - 1)]
    amount: Annotated[U8, FeatureInfo("its amount", MAX_AMOUNT)]
    cost: Annotated[U8, FeatureInfo("it costs one more hand card")]


class Observation(Record):
    seats: Annotated[Array[SeatFeatures], MAX_SEATS]
    decision: DecisionFeatures
    options: v0.OptionFeatures
    new_cards: Annotated[Array[NewCardFeatures], MAX_LATER_CARDS]
    role_counts: Annotated[Array[U8], v0.ROLES, FeatureInfo("by role: players dealt", MAX_SEATS)]
    turn: Annotated[U8, FeatureInfo("the seat whose turn it is", MAX_SEATS - 1)]
    phase: Annotated[U8, FeatureInfo("0 start, 1 draw, 2 play, 3 discard", v0.PHASES - 1)]
    round: Annotated[U8, FeatureInfo("its number", 255)]
    bangs: Annotated[U8, FeatureInfo("played against this turn's limit", 2)]
    event: Annotated[U8, FeatureInfo("0, or 1 + its number", v0.EVENT_CARDS)]
    deck_size: Annotated[U8, FeatureInfo("cards in the deck", MAX_CARDS)]
    deck_top: Annotated[U8, FeatureInfo("if it is known", _CARDS)]
    discard_top: Annotated[U8, FeatureInfo("if there is one", _CARDS)]
    hand: Annotated[Array[U8], _CARDS, FeatureInfo("by card: the observer's copies", MAX_COPIES)]
    discards: Annotated[Array[U8], _CARDS, FeatureInfo("by card: copies discarded", MAX_COPIES)]


@Entry
def observe(view: State, seat: int, out: Observation) -> None:
    wipe(out)
    for place in range(view.core.seats):
        _observe_seat(view, seat, v0.absolute(view, seat, place), out.seats[place])
    for card in members(view.seats[seat].hand.words):
        out.hand[_number(view, card) - 1] += 1
    _list_cards(view, view.offer if view.offer.kinds else view.seats[seat].hand, out.decision)
    if view.core.decider != NOBODY:
        _observe_decision(view, seat, out.decision)
    _observe_middle(view, out)
    _observe_rules(view, out)
    out.turn = v0.relative(view, seat, view.turn)


@rule
def _number_of_title(view: State, title: int) -> int:
    for index in range(view.rules.num_later_cards):
        if view.designs.cards[index].title == title:
            return 1 + KINDS + index
    return 1 + title


@rule
def _number(view: State, card: int) -> int:
    if rarely(view.rules.num_later_cards):
        return _number_among_later(view, card)
    return 1 + view.kind[card]


@rule
def _number_among_later(view: State, card: int) -> int:
    return _number_of_title(view, title_of(view, card))


@rule
def _observe_seat(view: State, observer: int, index: int, out: SeatFeatures) -> None:
    seat, role, seats = view.seats[index], view.core.roles[index], view.core.seats
    out.standing = 1 + has(view.alive, index)
    out.role = 0 if role == NOBODY else 1 + role
    out.ability = model_of(view, seat.ability)
    out.new_character = max(0, 1 + seat.character - CHARACTERS)
    out.life, out.max_life, out.hand_size = max(seat.life, 0), seat.max_life, seat.hand.size
    store(counted_from(load_capped(seat.harmed), observer, seats), out.harmed)
    store(counted_from(load_capped(seat.helped), observer, seats), out.helped)
    both_alive = has(view.alive, index) & has(view.alive, observer)
    out.range = both_alive * range_of(view, index)
    out.distance_to = both_alive * distance(view, observer, index)
    out.distance_from = both_alive * distance(view, index, observer)
    if rarely(view.rules.num_rows):
        out.range = min(out.range, MAX_AMOUNT)
        out.distance_to = min(out.distance_to, v0.FARTHEST)
        out.distance_from = min(out.distance_from, v0.FARTHEST)
    _list_table(view, index, out)
    if seat.hand.kinds:
        for place, card in enumerate(members(seat.hand.words)):
            if place < _SEEN:
                out.seen[place] = _number(view, card)


@rule
def _list_table(view: State, index: int, out: SeatFeatures) -> None:
    """Eight kinds at a time from the last, so that no loop's length depends on the cards."""
    seat, numbers = view.seats[index], 0
    for eight in range(_EIGHTS - 1, -1, -1):
        kinds = seat.table.kinds >> v0.FIRST_LAID + 8 * eight & 0xFF
        half = 4 * count(kinds)  # of the shift, which must be below 64
        numbers = numbers << half << half | _NUMBERS[256 * eight + kinds]
    store(numbers, out.table)
    out.ready = places(seat.ready, seat.table.kinds)
    if rarely(view.rules.num_later_cards):
        for place in range(min(seat.table.size, _LAID)):
            out.table[place] = _number(view, laid_card(view, index, out.table[place] - 1))


@rule
def _list_cards(view: State, zone: Zone, out: DecisionFeatures) -> None:
    for place, card in enumerate(members(zone.words)):
        if place < _OWN:
            out.cards[place], out.faces[place] = _number(view, card), 1 + view.face[card]


@rule
def _observe_decision(view: State, observer: int, out: DecisionFeatures) -> None:
    now, party = view.pending.now, v0.other_party(view)
    out.step = v0.shown_step(now)
    out.party = 0 if party == NOBODY else 1 + v0.relative(view, observer, party)
    out.count, out.keeps = v0.still_needed(now), v0.taker_keeps(now)
    match now.step:
        case Step.COST | Step.TARGET:
            out.card = _number_of_title(view, view.pending.move.title)
        case Step.CHECK | Step.CHECK_FROM_HAND | Step.PICK_CHECK:
            out.card = 1 + now.extra
        case Step.AIM:
            out.card = 1 + v0.CARD_LIKE[row_at(view, now.extra).deed]
        case Step.TITANS:
            out.ability = model_of(view, now.extra)
        case _ if now.card != NOBODY:
            out.card = _number(view, now.card)
    if view.pending.picking.kind != NOBODY:
        for action in members(view.core.legal.words):
            out.copies[action - Action.COPY] = _number(view, card_behind(view, action))


@rule
def _observe_middle(view: State, out: Observation) -> None:
    out.phase, out.round, out.bangs = view.phase, view.round, min(view.bangs, 2)
    out.event = 0 if EVENT_MODELS[view.event] == NOBODY else 1 + EVENT_MODELS[view.event]
    out.deck_size = view.deck_size
    if view.deck_size and view.piles[view.deck_size - 1] != NOBODY:
        out.deck_top = _number(view, view.piles[view.deck_size - 1])
    if view.discard_size:
        out.discard_top = _number(view, view.top_discard)
    if rarely(view.rules.num_later_cards):
        for index in range(view.discard_size):
            out.discards[_number(view, discard_at(view, index)) - 1] += 1
    else:
        copy_bytes(address_of(out.discards), address_of(view.discarded), KINDS)


@rule
def _observe_rules(view: State, out: Observation) -> None:
    v0.observe_options(view, out.options)
    for role in range(v0.ROLES):
        out.role_counts[role] = view.rules.role_counts[role]
    for index in range(view.rules.num_later_cards):
        row, features = view.designs.cards[index].row, out.new_cards[index]
        features.like, features.aim = 1 + row.model, row.aim
        features.amount, features.cost = row.amount, row.costs
