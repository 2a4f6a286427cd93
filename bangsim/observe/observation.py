"""Encoding `v0`: a view as bytes, with the seats counted clockwise from the observer's own.

It never changes. Later content is shown as its model: a character who has none as `none`, and an
event that has none not at all. A later question is shown as the printed one most like it, and a
later kind of event not at all.
"""

from typing import Annotated

from bangsim.actions import KIND_IN_SLOT, TABLE_KINDS
from bangsim.content.ability_types import Deed
from bangsim.content.cards import KINDS, MAX_CARDS, MAX_COPIES, Card
from bangsim.content.characters import MAX_LIFE, MODELS, Character, Reveal, Role
from bangsim.content.event_cards import EVENT_MODELS, MAX_EVENT_COPIES, EventCard
from bangsim.content.faces import RANKS, Suit
from bangsim.events.kinds import ABOUT_A_CARD, ABOUT_A_CHARACTER, EventKind, Taking
from bangsim.observe.seat_counts import (
    MOST,
    count_of,
    counted_from,
    load,
    load_capped,
    only,
    store,
    total,
    where,
)
from bangsim.options import MAX_BONUS
from bangsim.rows import ability_of, model_of, row_at, row_of_title
from bangsim.rules.distance import distance, range_of
from bangsim.rules.suits import faces_of, nuke_faces
from bangsim.state import Frame, Phase, State, Step, Zone
from simcore.features import FeatureInfo
from simcore.log import Event
from simcore.native import (
    NOBODY,
    U8,
    Array,
    Entry,
    Record,
    add_members,
    address_of,
    bits,
    constants,
    copy_bytes,
    count,
    has,
    members,
    rarely,
    rule,
    wipe,
)
from simcore.state import MAX_SEATS

LIFE = MAX_LIFE + MAX_BONUS
_OFTEN = MOST
_LATE = 30
FARTHEST = 7
_WITH_A_MODEL = len(EventCard)
FIRST_LAID = KINDS - TABLE_KINDS

# How many members of each enum v0 knows: those numbered below these.
ROLES = 4
PHASES = 4
_REVEALS = 3
CHARACTERS = 35
EVENT_CARDS = 10
STEPS = 27
_EVENT_KINDS = 43

assert (KINDS, TABLE_KINDS) == (42, 22), "a later card has a model, and no member of `Card`"
assert KIND_IN_SLOT[0] == FIRST_LAID, "the blue and green kinds come last"
assert (len(Role), len(Phase), len(Reveal)) == (ROLES, PHASES, _REVEALS), "these have no models"
assert max(MODELS) < CHARACTERS, "a later character needs a printed model"
assert max(set(EVENT_MODELS) - {NOBODY}) < EVENT_CARDS, "a later event needs a printed model"

EVENT_NAMES = [EventKind(number).id for number in range(_EVENT_KINDS)]
_AIMED_LIKE = {
    Deed.DRAW: Card.SUPPORT,
    Deed.HEAL: Card.SUPPORT,
    Deed.DAMAGE: Card.SNIPE,
    Deed.TAKE: Card.ASSAULT,
    Deed.DESTROY: Card.DESTROY,
}
CARD_LIKE = constants(U8, (_AIMED_LIKE[deed] for deed in Deed))
"""By deed: the printed card that is aimed at the same players."""


class SeatFeatures(Record):
    present: Annotated[U8, FeatureInfo("there is such a seat")]
    alive: Annotated[U8, FeatureInfo("alive, or a ghost in his turn")]
    turn: Annotated[U8, FeatureInfo("it is his turn")]
    concerned: Annotated[U8, FeatureInfo("the other party to the observer's decision")]
    life: Annotated[U8, FeatureInfo("life, not below 0", LIFE)]
    lost: Annotated[U8, FeatureInfo("maximum life less life", 2 * LIFE)]
    hand_size: Annotated[U8, FeatureInfo("cards in hand", MAX_CARDS)]
    distance_to: Annotated[U8, FeatureInfo("the observer's distance to him", FARTHEST)]
    distance_from: Annotated[U8, FeatureInfo("his distance to the observer", FARTHEST)]
    in_range: Annotated[U8, FeatureInfo("he is within the observer's range")]
    threatens: Annotated[U8, FeatureInfo("the observer is within his range")]
    harmed_colony: Annotated[U8, FeatureInfo("times that he chose to harm the Colony", _OFTEN)]
    helped_colony: Annotated[U8, FeatureInfo("times that he chose to help the Colony", _OFTEN)]
    harmed_zeon: Annotated[U8, FeatureInfo("times that he harmed seats known to be Zeon", _OFTEN)]
    harmed_federation: Annotated[U8, FeatureInfo("likewise, Federation", _OFTEN)]
    harmed_hostile: Annotated[
        U8, FeatureInfo("likewise, seats that harmed the Colony more than they helped him", _OFTEN)
    ]
    harmed_anybody: Annotated[U8, FeatureInfo("likewise, any seat", _OFTEN)]
    harmed_by_colony: Annotated[U8, FeatureInfo("times that the Colony chose to harm him", _OFTEN)]
    harmed_by_observer: Annotated[U8, FeatureInfo("likewise, the observer", _OFTEN)]
    role: Annotated[Array[U8], ROLES, FeatureInfo("one-hot, if known")]
    character: Annotated[Array[U8], CHARACTERS, FeatureInfo("one-hot")]
    table: Annotated[
        Array[U8], TABLE_KINDS, FeatureInfo("by blue or green card: 1 laid, 2 ready", 2)
    ]
    hand: Annotated[
        Array[U8], KINDS, FeatureInfo("by card: copies known to be in his hand", MAX_COPIES)
    ]
    harmed: Annotated[
        Array[U8], MAX_SEATS, FeatureInfo("by seat: times that he chose to harm it", _OFTEN)
    ]
    helped: Annotated[
        Array[U8], MAX_SEATS, FeatureInfo("by seat: times that he chose to help it", _OFTEN)
    ]


class DecisionFeatures(Record):
    step: Annotated[
        Array[U8], STEPS, FeatureInfo("one-hot: what the observer is asked; `none` if nothing")
    ]
    card: Annotated[Array[U8], KINDS, FeatureInfo("one-hot: the card that it is about")]
    copy_of: Annotated[Array[U8], KINDS, FeatureInfo("one-hot: the card of which he picks a copy")]
    character: Annotated[
        Array[U8], CHARACTERS, FeatureInfo("one-hot: the one that `titans` offers")
    ]
    count: Annotated[U8, FeatureInfo("dodges needed, or cards still to pick", 2)]
    keeps: Annotated[U8, FeatureInfo("the card to be taken goes to the taker's hand")]
    offer: Annotated[Array[U8], KINDS, FeatureInfo("by card: copies on offer", MAX_SEATS + 1)]
    hearts: Annotated[
        Array[U8], KINDS, FeatureInfo("by card: a copy on offer, or else in hand, is a heart")
    ]
    diamonds: Annotated[Array[U8], KINDS, FeatureInfo("likewise, a diamond")]
    nukes: Annotated[Array[U8], KINDS, FeatureInfo("likewise, one that sets off the nuke")]


class OptionFeatures(Record):
    advanced_cards: Annotated[U8, FeatureInfo("the deck has green cards")]
    events: Annotated[U8, FeatureInfo("the option")]
    self_attack: Annotated[U8, FeatureInfo("the option")]
    point_blank_is_gun: Annotated[U8, FeatureInfo("the option")]
    nuke_ranks: Annotated[U8, FeatureInfo("how many there are", RANKS)]
    nuke_damage: Annotated[U8, FeatureInfo("the option", 20)]
    bounty: Annotated[U8, FeatureInfo("the option", 20)]
    reveal_roles: Annotated[Array[U8], _REVEALS, FeatureInfo("one-hot: none, team, all")]


class Observation(Record):
    seats: Annotated[Array[SeatFeatures], MAX_SEATS]
    decision: DecisionFeatures
    options: OptionFeatures
    roles_alive: Annotated[Array[U8], ROLES, FeatureInfo("by role: living players", MAX_SEATS)]
    phase: Annotated[Array[U8], PHASES, FeatureInfo("one-hot: start, draw, play, discard")]
    round: Annotated[U8, FeatureInfo("its number", _LATE)]
    bangs: Annotated[U8, FeatureInfo("played against this turn's limit", 2)]
    deck_size: Annotated[U8, FeatureInfo("cards in the deck", MAX_CARDS)]
    deck_top: Annotated[Array[U8], KINDS, FeatureInfo("one-hot, if known")]
    discard_top: Annotated[Array[U8], KINDS, FeatureInfo("one-hot")]
    discards: Annotated[
        Array[U8], KINDS, FeatureInfo("by card: copies in the discards", MAX_COPIES)
    ]
    copied: Annotated[Array[U8], CHARACTERS, FeatureInfo("the ability that `loran` has this round")]
    event: Annotated[Array[U8], EVENT_CARDS, FeatureInfo("one-hot")]
    events_left: Annotated[
        Array[U8], EVENT_CARDS, FeatureInfo("by event: copies still to come", MAX_EVENT_COPIES)
    ]


class FullState(Record):
    table: Observation
    decider: Annotated[Array[U8], MAX_SEATS, FeatureInfo("one-hot")]
    deck: Annotated[
        Array[U8], MAX_CARDS, FeatureInfo("from the top: 1 + the card's index, or 0", KINDS)
    ]
    faces: Annotated[Array[U8], MAX_CARDS, FeatureInfo("likewise: 1 + 13 * suit + rank", 4 * RANKS)]


@Entry
def observe(view: State, seat: int, out: Observation) -> None:
    _observe(view, seat, out)


@Entry
def observe_all(game: State, out: FullState) -> None:
    """Seat 0's observation of a table on which nothing is hidden, and the deck."""
    wipe(out)
    _observe(game, 0, out.table)
    if game.core.decider != NOBODY:
        out.decider[game.core.decider] = 1
    for depth in range(game.deck_size):
        card = game.piles[game.deck_size - 1 - depth]
        out.deck[depth] = 1 + game.kind[card]
        out.faces[depth] = 1 + game.face[card]


@Entry
def show_event(game: State, event: Event) -> None:
    if event.kind >= _EVENT_KINDS:
        event.kind = NOBODY
    elif event.subject != NOBODY:
        if has(ABOUT_A_CARD, event.kind):
            event.subject = row_of_title(game, event.subject).model
        elif has(ABOUT_A_CHARACTER, event.kind):
            event.subject = model_of(game, event.subject)
        elif event.kind == EventKind.EVENT:
            event.subject = EVENT_MODELS[event.subject]
        if event.kind == EventKind.ABILITY:
            event.amount = 0
        if event.kind in (EventKind.PLAY, EventKind.USE):
            event.amount = row_of_title(game, event.amount).model


@rule
def relative(view: State, observer: int, seat: int) -> int:
    return seat - observer if seat >= observer else seat - observer + view.core.seats


@rule
def absolute(view: State, observer: int, place: int) -> int:
    return observer + place - view.core.seats * (observer + place >= view.core.seats)


@rule
def _observe(view: State, observer: int, out: Observation) -> None:
    wipe(out)
    sides = _sides(view)
    out.roles_alive = view.rules.role_counts
    for index in bits(~view.living & (1 << view.core.seats) - 1):
        out.roles_alive[view.core.roles[index]] -= 1
    for place in range(view.core.seats):
        index = absolute(view, observer, place)
        seat, features = view.seats[index], out.seats[place]
        _observe_seat(view, observer, index, features)
        _observe_record(view, observer, index, sides, features)
        if seat.ability not in (ability_of(view, seat.character), Character.NONE):
            out.copied[model_of(view, seat.ability)] = 1
    observe_options(view, out.options)
    _observe_middle(view, out)
    if view.core.decider == NOBODY:
        out.decision.step[Step.NONE] = 1
    else:
        _observe_decision(view, observer, out)
    _observe_faces(
        view, view.offer if view.offer.kinds else view.seats[observer].hand, out.decision
    )


@rule
def _observe_seat(view: State, observer: int, index: int, out: SeatFeatures) -> None:
    seat = view.seats[index]
    out.present = 1
    out.alive = has(view.alive, index)
    out.turn = index == view.turn
    out.life = max(seat.life, 0)
    out.lost = seat.max_life - seat.life
    out.hand_size = seat.hand.size
    # Products stand for conditions, which the processor could not predict.
    both_alive = has(view.alive, index) & has(view.alive, observer)
    out.distance_to = both_alive * distance(view, observer, index)
    out.distance_from = both_alive * distance(view, index, observer)
    out.in_range = both_alive * (out.distance_to <= range_of(view, observer))
    out.threatens = both_alive * (out.distance_from <= range_of(view, index))
    if rarely(view.rules.num_rows):
        out.distance_to = min(out.distance_to, FARTHEST)
        out.distance_from = min(out.distance_from, FARTHEST)
    out.role[view.core.roles[index] % ROLES] = view.core.roles[index] != NOBODY
    out.character[model_of(view, seat.character)] = 1
    add_members(out.table, seat.table.kinds >> FIRST_LAID)
    add_members(out.table, (seat.table.kinds & seat.ready) >> FIRST_LAID)
    if seat.hand.kinds:
        for card in members(seat.hand.words):
            out.hand[view.kind[card]] += 1


@rule
def _sides(view: State) -> tuple[int, int, int]:
    """Masks for the seats known to be Zeon, known to be Federation, and hostile to the Colony."""
    roles, hostile = load(view.core.roles), 0
    for index in range(MAX_SEATS):
        seat = view.seats[index]
        hostile |= only(index) * (seat.harmed[view.colony] > seat.helped[view.colony])
    return where(roles, Role.ZEON), where(roles, Role.FEDERATION), hostile


@rule
def _observe_record(
    view: State, observer: int, index: int, sides: tuple[int, int, int], out: SeatFeatures
) -> None:
    """Whom he harmed: by seat, and in sums that mean the same wherever the victims sit."""
    seat, seats = view.seats[index], view.core.seats
    harmed, helped = load_capped(seat.harmed), load_capped(seat.helped)
    store(counted_from(harmed, observer, seats), out.harmed)
    store(counted_from(helped, observer, seats), out.helped)
    out.harmed_colony = count_of(harmed, view.colony)
    out.helped_colony = count_of(helped, view.colony)
    out.harmed_zeon = total(harmed & sides[0])
    out.harmed_federation = total(harmed & sides[1])
    out.harmed_hostile = total(harmed & sides[2])
    out.harmed_anybody = total(harmed)
    out.harmed_by_colony = min(view.seats[view.colony].harmed[index], _OFTEN)
    out.harmed_by_observer = min(view.seats[observer].harmed[index], _OFTEN)


@rule
def observe_options(view: State, out: OptionFeatures) -> None:
    rules = view.rules
    out.advanced_cards = rules.green_cards
    out.events = rules.events
    out.self_attack = rules.self_attack
    out.point_blank_is_gun = rules.point_blank_is_gun
    out.nuke_ranks = count(rules.nuke_ranks)
    out.nuke_damage = rules.nuke_damage
    out.bounty = rules.bounty
    out.reveal_roles[rules.reveal] = 1


@rule
def _observe_middle(view: State, out: Observation) -> None:
    out.phase[view.phase] = 1
    out.round = min(view.round, _LATE)
    out.bangs = min(view.bangs, 2)
    out.deck_size = view.deck_size
    if view.deck_size and view.piles[view.deck_size - 1] != NOBODY:
        out.deck_top[view.kind[view.piles[view.deck_size - 1]]] = 1
    if view.discard_size:
        out.discard_top[view.kind[view.top_discard]] = 1
    out.discards = view.discarded
    if EVENT_MODELS[view.event] != NOBODY:
        out.event[EVENT_MODELS[view.event]] = 1
    copy_bytes(address_of(out.events_left), address_of(view.events_left), EVENT_CARDS)
    for event in range(EVENT_CARDS, _WITH_A_MODEL):
        model = EVENT_MODELS[event]
        left = out.events_left[model] + view.events_left[event]
        out.events_left[model] = min(left, MAX_EVENT_COPIES)


@rule
def other_party(view: State) -> int:
    now = view.pending.now
    return now.seat if now.other == view.core.decider else now.other


@rule
def taker_keeps(now: Frame) -> bool:
    return now.step in (Step.TAKE, Step.YIELD) and now.extra & Taking.KEEP != 0


@rule
def still_needed(now: Frame) -> int:
    counts = now.step in (Step.DODGE, Step.KEEP, Step.CHECK_FROM_HAND, Step.PAY_TO_HEAL)
    return min(now.count, 2) if counts else 0


@rule
def shown_step(now: Frame) -> int:
    match now.step:
        case Step.AIM:
            return Step.TARGET
        case Step.WHICH_ROW:
            return Step.PLAY
    return now.step if now.step < STEPS else Step.NONE


@rule
def _observe_decision(view: State, observer: int, out: Observation) -> None:
    now, decision = view.pending.now, out.decision
    decision.step[shown_step(now)] = shown_step(now) != Step.NONE
    party = other_party(view)
    if party != NOBODY:
        out.seats[relative(view, observer, party)].concerned = 1
    match now.step:
        case Step.COST | Step.TARGET:
            decision.card[view.pending.move.kind] = 1
        case Step.CHECK | Step.CHECK_FROM_HAND | Step.PICK_CHECK:
            decision.card[now.extra] = 1
        case Step.TAKE | Step.YIELD:
            decision.keeps = taker_keeps(now)
        case Step.AIM:
            decision.card[CARD_LIKE[row_at(view, now.extra).deed]] = 1
        case Step.TITANS:
            decision.character[model_of(view, now.extra)] = 1
        case _ if now.card != NOBODY:
            decision.card[view.kind[now.card]] = 1
    decision.count = still_needed(now)
    if view.pending.picking.kind != NOBODY:
        decision.copy_of[view.pending.picking.kind] = 1
    for card in members(view.offer.words):
        decision.offer[view.kind[card]] += 1


@rule
def _observe_faces(view: State, zone: Zone, out: DecisionFeatures) -> None:
    hearts, diamonds = faces_of(view, Suit.HEARTS), faces_of(view, Suit.DIAMONDS)
    nukes = nuke_faces(view)
    for card in members(zone.words):
        kind, face = view.kind[card], view.face[card]
        out.hearts[kind] |= has(hearts, face)
        out.diamonds[kind] |= has(diamonds, face)
        out.nukes[kind] |= has(nukes, face)
