"""What both of BANG!'s networks read of a card, a player and the table.

A card is described by what it does, so a card that training never met needs no input of its own.
"""

from collections.abc import Iterable
from typing import Annotated

from bangsim.content.cards import Aim, Border, Card, CardRow, Effect
from bangsim.content.characters import Character, Reveal, Role
from bangsim.content.event_cards import EVENT_MODELS, EventCard
from bangsim.rows import model_of, row_of
from bangsim.rules.attack import dodge_kinds
from bangsim.rules.distance import distance, range_of, turns_to_wait
from bangsim.rules.zones import laid_row
from bangsim.state import State
from simcore.native import (
    F64,
    NOBODY,
    U8,
    Array,
    Id,
    Record,
    bits,
    count,
    has,
    members,
    rule,
    scratch,
)
from simcore.state import MAX_SEATS
from tablesim.agents.bang.script.evidence import Deeds, read_deeds
from tablesim.agents.bang.script.worth import known_effect
from tablesim.agents.neural.inputs import (
    Feature,
    Inputs,
    input_of,
    labels,
    mark,
    mark_in,
    measure,
    measure_in,
)
from tablesim.agents.neural.layers import Terms, add_term

TABLE, SEAT, CHOICE = Inputs(), Inputs(), Inputs()
"""The inputs of three layers. The modules that read a view or a whole table add their own."""

HIDDEN_ROLE = len(Role)
_BORDERS = len(Border)
_MOST_AMOUNT = 6
_MOST_CARDS = 12  # of a hand


ROLES = [*labels(Role), "hidden"]


class CardInputs(Record):
    effect: Feature
    amount: Feature
    aim: Feature
    traits: Feature


def card_inputs(inputs: Inputs, uses: Iterable[str]) -> CardInputs:
    """Each use of a card, such as lying in a hand, has inputs of its own."""
    uses = list(uses)
    return CardInputs(
        effect=inputs.add("card", uses, labels(Border), labels(Effect)),
        amount=inputs.add("card's amount", uses, labels(Effect)),
        aim=inputs.add("card's aim", uses, labels(Aim)),
        traits=inputs.add("card", uses, ("costs", "is a bang")),
    )


@rule
def describe_card(terms: Terms, inputs: CardInputs, use: int, row: CardRow) -> None:
    effect = known_effect(row)
    mark_in(terms, inputs.effect, use * _BORDERS + row.border, effect)
    if row.amount:
        add_term(terms, input_of(inputs.amount, use, effect), min(row.amount, _MOST_AMOUNT) / 2)
    if row.model == Card.BANG:
        mark_in(terms, inputs.traits, use, 1)
    if row.aim == Aim.ADJACENT or row.aim == Aim.ANYBODY:
        mark_in(terms, inputs.aim, use, row.aim)
    if row.costs:
        mark_in(terms, inputs.traits, use, 0)


class _Place(Id):
    HELD = 0
    LAID = 1


class Sides(Record):
    """What is known or believed of the seats, the dead included."""

    federation: Annotated[Array[F64], MAX_SEATS]  # chances
    loyal: Annotated[Array[F64], MAX_SEATS]  # that he is Zeon
    suspects: U8  # those whom anybody could take for Federation


class Stock(Record):
    """What is known to be in a hand."""

    bangs: U8
    dodges: U8
    heals: U8
    unseen: U8


_CARDS = card_inputs(SEAT, labels(_Place))
_LIFE = SEAT.add("life", ROLES, 8)
_WOUNDS = SEAT.add("wounds", 4)
_HAND = SEAT.add("hand", 9)
_UNSEEN = SEAT.add("unseen cards")
_DODGES = SEAT.add("dodges known", 4)
_ABILITY = SEAT.add("ability", labels(Character))
_WAIT = SEAT.add("turns to wait", MAX_SEATS)
_FROM_COLONY = SEAT.add("Colony in range, distance", ROLES, 2, 4)
_HARMED_COLONY = SEAT.add("harmed the Colony", ROLES, 5)
_DEEDS = SEAT.add(
    "deeds",
    ROLES,
    (
        *("harms the Colony", "harms suspects", "harms others", "spares the Colony"),
        *("harmed by the Colony", "helped the Colony"),
    ),
)
_FEUDS = SEAT.add(
    "feuds", ("harms Federation", "harms Zeon", "harmed by Federation", "harmed by Zeon")
)

_LIVING = TABLE.add("living", MAX_SEATS + 1)
_SEATS = TABLE.add("seats", MAX_SEATS + 1)
_CAMPS = TABLE.add("living Federation, Zeon, Cima", 5, 4, 3)
_COLONY_LIFE = TABLE.add("Colony's life", 8)
_ROUND = TABLE.add("round", 16)
_EVENT = TABLE.add("event", labels(EventCard))
_REVEAL = TABLE.add("reveal_roles", labels(Reveal))
_RULES = TABLE.add(
    "rules",
    (
        *("bounty", "nuke_damage", "nuke_ranks", "point_blank_is_gun", "events left"),
        *("share of bangs", "share of misses", "share of repairs", "green cards"),
    ),
)


@rule
def role_or_hidden(table: State, seat: int) -> int:
    return min(table.core.roles[seat], HIDDEN_ROLE)


@rule
def take_known_sides(table: State, sides: Sides) -> None:
    for seat in range(table.core.seats):
        role = table.core.roles[seat]
        sides.federation[seat] = 1.0 * (role == Role.FEDERATION)
        sides.loyal[seat] = 1.0 * (role == Role.ZEON)
        is_unmasked = role == Role.FEDERATION and not has(table.living, seat)
        sides.suspects |= int(is_unmasked or table.seats[seat].harmed[table.colony] > 0) << seat


@rule
def describe_player(table: State, seat: int, sides: Sides, stock: Stock, terms: Terms) -> None:
    """Also fills `stock`."""
    player, role = table.seats[seat], role_or_hidden(table, seat)
    mark_in(terms, _LIFE, role, player.life)
    mark(terms, _WOUNDS, player.max_life - player.life)
    mark(terms, _HAND, player.hand.size)
    mark(terms, _ABILITY, model_of(table, player.ability))
    mark(terms, _WAIT, turns_to_wait(table, seat))
    if seat != table.colony:
        apart = distance(table, seat, table.colony)
        mark_in(terms, _FROM_COLONY, 2 * role + (apart <= range_of(table, seat)), apart - 1)
        _describe_deeds(table, seat, sides, terms)
    for kind in bits(player.table.kinds):
        describe_card(terms, _CARDS, _Place.LAID, laid_row(table, seat, kind))
    _describe_hand(table, seat, stock, terms)


@rule
def _describe_hand(table: State, seat: int, stock: Stock, terms: Terms) -> None:
    hand, dodges = table.seats[seat].hand, dodge_kinds(table, seat)
    stock.bangs = stock.dodges = stock.heals = 0
    stock.unseen = hand.size
    for card in members(hand.words):
        row = row_of(table, card)
        stock.bangs += row.model == Card.BANG
        stock.dodges += has(dodges, row.model)
        stock.heals += row.effect == Effect.HEAL
        stock.unseen -= 1
        if hand.size - stock.unseen <= _MOST_CARDS:
            describe_card(terms, _CARDS, _Place.HELD, row)
    measure(terms, _UNSEEN, 0, min(stock.unseen, _MOST_CARDS) / 3)
    if stock.dodges:
        mark(terms, _DODGES, stock.dodges)


@rule
def _describe_deeds(table: State, seat: int, sides: Sides, terms: Terms) -> None:
    player, role, colony = table.seats[seat], role_or_hidden(table, seat), table.colony
    deeds = scratch(Deeds)
    read_deeds(table, seat, sides.suspects, deeds)
    mark_in(terms, _HARMED_COLONY, role, player.harmed[colony])
    measure_in(terms, _DEEDS, role, 0, deeds.harms_colony)
    measure_in(terms, _DEEDS, role, 1, deeds.harms_suspects)
    measure_in(terms, _DEEDS, role, 2, deeds.harms_others)
    measure_in(terms, _DEEDS, role, 3, deeds.spares_colony)
    measure_in(terms, _DEEDS, role, 4, softened(1.0 * table.seats[colony].harmed[seat]))
    measure_in(terms, _DEEDS, role, 5, softened(1.0 * player.helped[colony]))
    to_federation = to_zeon = by_federation = by_zeon = 0.0
    for other in range(table.core.seats):
        done = player.harmed[other] - player.helped[other]
        borne = table.seats[other].harmed[seat] - table.seats[other].helped[seat]
        to_federation += done * sides.federation[other]
        to_zeon += done * sides.loyal[other]
        by_federation += borne * sides.federation[other]
        by_zeon += borne * sides.loyal[other]
    measure(terms, _FEUDS, 0, softened(to_federation))
    measure(terms, _FEUDS, 1, softened(to_zeon))
    measure(terms, _FEUDS, 2, softened(by_federation))
    measure(terms, _FEUDS, 3, softened(by_zeon))


@rule
def softened(number: float) -> float:
    """Between -2 and 2, so that no input is far beyond those of training."""
    return 2 * number / (abs(number) + 2)


@rule
def describe_table(table: State, terms: Terms) -> None:
    counts = table.rules.role_counts
    federation, zeon, cima = counts[Role.FEDERATION], counts[Role.ZEON], counts[Role.CIMA]
    for seat in bits(~table.living & (1 << table.core.seats) - 1):
        federation -= table.core.roles[seat] == Role.FEDERATION
        zeon -= table.core.roles[seat] == Role.ZEON
        cima -= table.core.roles[seat] == Role.CIMA
    mark_in(terms, _CAMPS, 4 * min(federation, 4) + min(zeon, 3), cima)
    mark(terms, _LIVING, count(table.living))
    mark(terms, _SEATS, table.core.seats)
    mark(terms, _COLONY_LIFE, table.seats[table.colony].life)
    mark(terms, _ROUND, table.round)
    if EVENT_MODELS[table.event] != NOBODY:
        mark(terms, _EVENT, EVENT_MODELS[table.event])
    if table.rules.reveal != Reveal.NONE:
        mark(terms, _REVEAL, table.rules.reveal)
    _describe_rules(table, terms)


@rule
def _describe_rules(table: State, terms: Terms) -> None:
    """Each number is given as its departure from the printed game."""
    rules, events = table.rules, 0
    for event in range(len(table.events_left)):
        events += table.events_left[event]
    measure(terms, _RULES, 0, softened(rules.bounty - 3.0))
    measure(terms, _RULES, 1, softened(rules.nuke_damage - 3.0))
    measure(terms, _RULES, 2, softened((count(rules.nuke_ranks) - 8) / 2))
    measure(terms, _RULES, 3, 1.0 * rules.point_blank_is_gun)
    measure(terms, _RULES, 4, softened(events / 4))
    measure(terms, _RULES, 5, softened(10 * _share(table, Card.BANG) - 3))
    measure(terms, _RULES, 6, softened(20 * _share(table, Card.MISSED) - 2.5))
    measure(terms, _RULES, 7, softened(30 * _share(table, Card.REPAIR) - 2.5))
    measure(terms, _RULES, 8, 1.0 * rules.green_cards)


@rule
def _share(table: State, kind: int) -> float:
    return (table.first[kind + 1] - table.first[kind]) / table.num_cards
