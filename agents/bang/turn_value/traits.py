"""A seat as a short list of traits. The table is an imagined one, so nothing on it is hidden."""

from typing import Annotated

from bangsim.content.cards import Card
from bangsim.content.characters import Character, Role
from bangsim.content.event_cards import EVENT_CARDS, EVENT_MODELS, EventCard
from bangsim.rows import model_of
from bangsim.rules.distance import distance, range_of, turns_to_wait, within
from bangsim.state import State
from simcore.native import I16, Array, Record, bits, count, has, members, rule
from simcore.state import MAX_SEATS
from tablesim.agents.neural.inputs import Feature, Inputs, input_of, labels

MOST_TRAITS = 39
_LEVELS = 8
_FEW = 4

TRAITS = Inputs()
_LIFE = TRAITS.add("life", labels(Role), _LEVELS)
_WOUNDS = TRAITS.add("wounds", _LEVELS)
_HAND_SIZE = TRAITS.add("hand", _LEVELS)
_TURNS_TO_WAIT = TRAITS.add("turns to wait", MAX_SEATS)
_FROM_COLONY = TRAITS.add("Colony in range, distance", 2, _FEW)
_FOES_IN_RANGE = TRAITS.add("foes in range", _FEW)
_HARMED_COLONY = TRAITS.add("harmed the Colony", labels(Role), _FEW)
_HELPED_COLONY = TRAITS.add("helped the Colony", labels(Role), _FEW)
_HARMED_BY_COLONY = TRAITS.add("harmed by the Colony", labels(Role), _FEW)
_HARMED_FEDERATION = TRAITS.add("harmed the Federation", labels(Role), _FEW)
_LIVING = TRAITS.add("living", MAX_SEATS + 1)
_ABILITY = TRAITS.add("ability", labels(Character))
_EVENT = TRAITS.add("event", [*labels(EventCard), "none"])
_LAID = TRAITS.add("laid", labels(Card))
_HELD = TRAITS.add("held", labels(Card))


class Traits(Record):
    size: I16
    items: Annotated[Array[I16], MOST_TRAITS]


@rule
def _add(traits: Traits, feature: Feature, line: int, level: int) -> None:
    if traits.size < MOST_TRAITS:
        traits.items[traits.size] = input_of(feature, line, level)
        traits.size += 1


@rule
def describe(table: State, seat: int, traits: Traits) -> None:
    player = table.seats[seat]
    traits.size = 0
    _add(traits, _LIFE, table.core.roles[seat], player.life)
    _add(traits, _WOUNDS, 0, player.max_life - player.life)
    _add(traits, _HAND_SIZE, 0, player.hand.size)
    _add(traits, _LIVING, 0, count(table.living))
    _add(traits, _ABILITY, 0, model_of(table, player.ability))
    _add(traits, _EVENT, 0, min(EVENT_MODELS[table.event], EVENT_CARDS))
    _add(traits, _TURNS_TO_WAIT, 0, turns_to_wait(table, seat))
    _describe_relations(table, seat, traits)
    for kind in bits(player.table.kinds):
        _add(traits, _LAID, 0, kind)
    for card in members(player.hand.words):
        _add(traits, _HELD, 0, table.kind[card])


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
    _add(traits, _FROM_COLONY, int(has(reach, colony)), distance(table, seat, colony) - 1)
    _add(traits, _FOES_IN_RANGE, 0, count(reach & foes))
    _add(traits, _HARMED_COLONY, role, player.harmed[colony])
    _add(traits, _HELPED_COLONY, role, player.helped[colony])
    _add(traits, _HARMED_BY_COLONY, role, table.seats[colony].harmed[seat])
    _add(traits, _HARMED_FEDERATION, role, harm)
