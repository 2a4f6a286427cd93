"""The network of BANG!'s policy, and of its value: it scores some choices at a table of seats.

One layer encodes every seat, and the codes are summed in a few pools, so any table size is read
alike. A choice is scored from what it is, from the whole table, and from the seat that it concerns.
"""

from collections.abc import Mapping
from typing import Annotated

import numpy as np

from bangsim.actions import ACTION_NAMES
from simcore.native import (
    F32,
    I16,
    NOBODY,
    U8,
    Array,
    Entry,
    Record,
    address_of,
    array_at,
    bits,
    copy_bytes,
    room,
    rule,
    wipe_bytes,
)
from simcore.native.vectors import FLOAT_SIZE
from simcore.state import MAX_SEATS
from tablesim.agents.neural.checkpoint import Loader, MisfitError
from tablesim.agents.neural.layers import (
    MAX_WIDTH,
    TERM_SIZE,
    Layer,
    Terms,
    add_rectified,
    add_terms,
    apply_rectified,
    start,
)

POOLS = 4
MAX_CHOICES = len(ACTION_NAMES)
MAX_CODE = 64
MAX_HIDDEN = MAX_WIDTH - POOLS * MAX_CODE
ROLE_ODDS = ("federation against zeon", "cima against zeon")
"""What it says of a hidden seat: two log-odds."""


class Bag(Record):
    """Some of a description's terms."""

    first: I16
    size: I16


class SeatEntry(Record):
    bag: Bag
    pool: U8


class Choice(Record):
    bag: Bag
    seat: U8  # whom it concerns: a described seat, or NOBODY
    meaning: U8  # an action, or an outcome


class Description(Record):
    """All that the network reads."""

    table: Bag
    described: U8  # a set of seats
    num_choices: U8
    seats: Annotated[Array[SeatEntry], MAX_SEATS]
    choices: Annotated[Array[Choice], MAX_CHOICES]
    terms: Terms


class Verdict(Record):
    scores: Annotated[Array[F32], MAX_CHOICES]
    roles: Annotated[Array[F32], MAX_SEATS * len(ROLE_ODDS)]


class SeatNetwork(Record):
    table: Layer  # to a context that is added to every seat's code, and to the hidden units
    seat: Layer
    mix: Layer  # from the hidden units and the pools
    query: Layer
    link: Layer  # from the code of the seat that a choice concerns
    choice: Layer
    score: Layer
    roles: Layer  # from a seat's code


class _Code(Record):
    units: Annotated[Array[F32], MAX_CODE]


class _Activations(Record):
    first: Annotated[Array[F32], MAX_CODE + MAX_WIDTH]  # the context, the hidden units, the pools
    codes: Annotated[Array[_Code], MAX_SEATS]
    mixed: Annotated[Array[F32], MAX_HIDDEN]
    query: _Code
    choice: _Code


def network_of(loader: Loader, name: str, inputs: Mapping[str, int]) -> SeatNetwork:
    """`inputs` has their number for the layers `table`, `seat` and `choice`."""
    seat = loader.layer(f"{name}.seat", inputs["seat"], most=MAX_CODE)
    code = seat.outputs
    table = loader.layer(f"{name}.table", inputs["table"], most=code + MAX_HIDDEN)
    if table.outputs <= code:
        raise MisfitError
    mix = loader.layer(f"{name}.mix", table.outputs + (POOLS - 1) * code, most=MAX_HIDDEN)
    return SeatNetwork(
        table=table,
        seat=seat,
        mix=mix,
        query=loader.layer(f"{name}.query", mix.outputs, code),
        link=loader.layer(f"{name}.link", code, code),
        choice=loader.layer(f"{name}.choice", inputs["choice"], code),
        score=loader.layer(f"{name}.score", code, 1),
        roles=loader.layer(f"{name}.roles", code, len(ROLE_ODDS)),
    )


@rule
def open_bag(description: Description, bag: Bag) -> None:
    bag.first = description.terms.size


@rule
def close_bag(description: Description, bag: Bag) -> None:
    bag.size = description.terms.size - bag.first


@rule
def add_choice(description: Description, meaning: int, seat: int) -> Choice:
    """Its bag is open."""
    choice = description.choices[description.num_choices]
    description.num_choices += 1
    choice.meaning, choice.seat = meaning, seat
    open_bag(description, choice.bag)
    return choice


@rule
def _add_bag(layer: Layer, description: Description, bag: Bag, out: int) -> None:
    add_terms(layer, address_of(description.terms.items) + bag.first * TERM_SIZE, bag.size, out)


@rule
def _add_vector(source: int, out: int, width: int) -> None:
    added, sums = array_at(source, width, np.float32), array_at(out, width, np.float32)
    for unit in range(width):
        sums[unit] += added[unit]


@rule
def _encode_seats(network: SeatNetwork, description: Description, work: _Activations) -> None:
    context, width = address_of(work.first), network.seat.outputs
    start(network.table, context)
    wipe_bytes(context + FLOAT_SIZE * network.table.outputs, FLOAT_SIZE * POOLS * width)
    _add_bag(network.table, description, description.table, context)
    _add_vector(network.seat.bias, context, width)
    for seat in bits(description.described):
        entry, code = description.seats[seat], address_of(work.codes[seat])
        copy_bytes(code, context, FLOAT_SIZE * width)
        _add_bag(network.seat, description, entry.bag, code)
        place = context + FLOAT_SIZE * (network.table.outputs + entry.pool * width)
        units, pool = array_at(code, width, np.float32), array_at(place, width, np.float32)
        for unit in range(width):
            pool[unit] += max(units[unit], np.float32(0))


@Entry
def score_choices(network: SeatNetwork, description: Description, verdict: Verdict) -> None:
    work, width = room(_Activations), network.seat.outputs
    mixed, query, units = address_of(work.mixed), address_of(work.query), address_of(work.choice)
    _encode_seats(network, description, work)
    apply_rectified(network.mix, address_of(work.first) + FLOAT_SIZE * width, mixed)
    apply_rectified(network.query, mixed, query)
    _add_vector(network.choice.bias, query, width)
    for index in range(description.num_choices):
        choice = description.choices[index]
        work.choice = work.query
        _add_bag(network.choice, description, choice.bag, units)
        if choice.seat != NOBODY:
            _add_vector(network.link.bias, units, width)
            add_rectified(network.link, address_of(work.codes[choice.seat]), units)
        out = address_of(verdict.scores) + FLOAT_SIZE * index
        apply_rectified(network.score, units, out)


@Entry
def judge_roles(network: SeatNetwork, description: Description, verdict: Verdict) -> None:
    work = room(_Activations)
    _encode_seats(network, description, work)
    for seat in bits(description.described):
        out = address_of(verdict.roles) + FLOAT_SIZE * seat * network.roles.outputs
        apply_rectified(network.roles, address_of(work.codes[seat]), out)
