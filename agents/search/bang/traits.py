"""A seat as a short list of traits. The table is an imagined one, so nothing on it is hidden."""

from typing import Annotated

from bangsim.content.cards import KINDS
from bangsim.content.characters import Role
from bangsim.content.event_cards import EVENT_MODELS
from bangsim.rows import model_of
from bangsim.rules.distance import distance, range_of, within
from bangsim.state import State
from simcore.native import I16, NOBODY, Array, Id, Record, bits, count, has, members, rule
from simcore.state import MAX_SEATS

ROLES = len(Role)
CHARACTERS, EVENT_CARDS = 35, 10  # the printed ones; later ones count as their models
MOST_TRAITS = 39
_LEVELS = 8  # larger numbers count as the largest
_FEW = 4


class Trait(Id):
    """The first trait of each group. 0 is none."""

    LIFE = 1  # by role
    WOUNDS = LIFE + ROLES * _LEVELS
    HAND_SIZE = WOUNDS + _LEVELS
    TURNS_TO_WAIT = HAND_SIZE + _LEVELS
    FROM_COLONY = TURNS_TO_WAIT + MAX_SEATS  # by whether the Colony is in his range
    FOES_IN_RANGE = FROM_COLONY + 2 * _FEW
    HARMED_COLONY = FOES_IN_RANGE + _FEW  # this and the next three by role
    HELPED_COLONY = HARMED_COLONY + ROLES * _FEW
    HARMED_BY_COLONY = HELPED_COLONY + ROLES * _FEW
    HARMED_FEDERATION = HARMED_BY_COLONY + ROLES * _FEW
    LIVING = HARMED_FEDERATION + ROLES * _FEW
    ABILITY = LIVING + MAX_SEATS + 1
    EVENT = ABILITY + CHARACTERS
    LAID = EVENT + EVENT_CARDS + 1
    HELD = LAID + KINDS


TRAITS = Trait.HELD + KINDS


class Traits(Record):
    size: I16
    items: Annotated[Array[I16], MOST_TRAITS]


@rule
def _add(traits: Traits, trait: int) -> None:
    if traits.size < MOST_TRAITS:
        traits.items[traits.size] = trait
        traits.size += 1


@rule
def _add_level(traits: Traits, group: int, row: int, number: int, levels: int) -> None:
    _add(traits, group + row * levels + max(0, min(number, levels - 1)))


@rule
def describe(table: State, seat: int, traits: Traits) -> None:
    player = table.seats[seat]
    traits.size = 0
    _add_level(traits, Trait.LIFE, table.core.roles[seat], player.life, _LEVELS)
    _add_level(traits, Trait.WOUNDS, 0, player.max_life - player.life, _LEVELS)
    _add_level(traits, Trait.HAND_SIZE, 0, player.hand.size, _LEVELS)
    _add(traits, Trait.LIVING + count(table.living))
    _add(traits, Trait.ABILITY + model_of(table, player.ability))
    _add(
        traits, Trait.EVENT + (EVENT_CARDS if table.event == NOBODY else EVENT_MODELS[table.event])
    )
    between = count(table.living & ((1 << seat) - 1 ^ (1 << table.turn) - 1))
    wait = between if seat >= table.turn else count(table.living) - between
    _add_level(traits, Trait.TURNS_TO_WAIT, 0, wait, MAX_SEATS)
    _describe_relations(table, seat, traits)
    for kind in bits(player.table.kinds):
        _add(traits, Trait.LAID + kind)
    for card in members(player.hand.words):
        _add(traits, Trait.HELD + table.kind[card])


@rule
def _describe_relations(table: State, seat: int, traits: Traits) -> None:
    player, role, colony = table.seats[seat], table.core.roles[seat], table.colony
    federation = harm = 0
    for other in range(table.core.seats):
        is_federation = table.core.roles[other] == Role.FEDERATION
        federation |= int(is_federation) << other
        harm += player.harmed[other] * is_federation
    reach = within(table, seat, range_of(table, seat))
    foes = ~federation if role == Role.FEDERATION else federation
    _add_level(
        traits, Trait.FROM_COLONY, int(has(reach, colony)), distance(table, seat, colony) - 1, _FEW
    )
    _add_level(traits, Trait.FOES_IN_RANGE, 0, count(reach & foes), _FEW)
    _add_level(traits, Trait.HARMED_COLONY, role, player.harmed[colony], _FEW)
    _add_level(traits, Trait.HELPED_COLONY, role, player.helped[colony], _FEW)
    _add_level(traits, Trait.HARMED_BY_COLONY, role, table.seats[colony].harmed[seat], _FEW)
    _add_level(traits, Trait.HARMED_FEDERATION, role, harm, _FEW)
