"""From options, and perhaps a position, to a table that is ready to be dealt.

This is the boundary: compiled code trusts whatever passes here.
"""

from collections.abc import Mapping
from typing import Annotated, Any

from pydantic import AfterValidator, BeforeValidator, Field

from drakosim.content.board import HEXES, RADIUS
from drakosim.content.cards import (
    DWARVES,
    MAX_HAND_LIMIT,
    Card,
    Figure,
    Part,
    Side,
    Symbol,
    card_of,
    checked_id,
    spelled_as,
    symbols_on,
)
from drakosim.options import MAX_ACTIONS, MAX_LIFE, Options, PartLife
from drakosim.rules.hands import add_to_hand
from drakosim.rules.turn import ACTIONS_A_TURN
from drakosim.state import State
from simcore.inputs.errors import InputError
from simcore.inputs.schema import PositionSchema, Schema, Switch, one_of, whole
from simcore.native import NOBODY, has

_START = ((1, -2), (-2, 1), (1, 1), (0, 0))  # by figure


def _on_board(place: tuple[int, int]) -> tuple[int, int]:
    if place not in HEXES:
        raise InputError(
            f"{list(place)} is off the board: |q|, |r| and |q + r| are at most {RADIUS}"
        )
    return place


_Coordinate = Annotated[int, whole(-RADIUS, RADIUS)]
_Hex = Annotated[tuple[_Coordinate, _Coordinate], AfterValidator(_on_board)]
_DragonCard = Annotated[str, BeforeValidator(lambda id: checked_id(id, Side.DRAGON))]
_DwarfCard = Annotated[str, BeforeValidator(lambda id: checked_id(id, Side.DWARVES))]


class _Dragon(Schema):
    hex: _Hex | None = None
    life: PartLife = {}
    netted: Switch = False
    hand: list[_DragonCard] = Field(default=[], max_length=MAX_HAND_LIMIT)
    deck: list[_DragonCard] | None = None


class _Dwarf(Schema):
    hex: _Hex | None = None
    life: Annotated[int, whole(0, MAX_LIFE)] | None = None


class _Dwarves(Schema):
    berserker: _Dwarf = Field(default_factory=_Dwarf)
    archer: _Dwarf = Field(default_factory=_Dwarf)
    hunter: _Dwarf = Field(default_factory=_Dwarf)
    fury: Switch | None = None
    hand: list[_DwarfCard] = Field(default=[], max_length=MAX_HAND_LIMIT)
    deck: list[_DwarfCard] | None = None


class _Position(PositionSchema):
    dragon: _Dragon = Field(default_factory=_Dragon)
    dwarves: _Dwarves = Field(default_factory=_Dwarves)
    turn: Annotated[str, one_of("side", Side.ids())] | None = None
    actions: Annotated[int, whole(1, MAX_ACTIONS)] | None = None


def template(options: Options, given: Mapping[str, Any] | None) -> State:
    game = State()
    _set_rules(game, options)
    if given is None:
        game.rules.starting_hand = options.starting_hand
        game.rules.mulligan, game.rules.free_setup = options.mulligan, options.free_setup
        for dwarf in range(DWARVES if options.free_setup else 0):
            game.hexes[dwarf] = NOBODY
        for side in Side:
            _set_cards(game, options, side, [], None)
    else:
        _lay_out(game, options, _Position.parse(given, "position"))
    return game


def _set_rules(game: State, options: Options) -> None:
    game.core.seats = len(Side)
    game.core.outcome = game.core.decider = NOBODY
    game.core.roles[Side.DWARVES] = Side.DWARVES
    game.rules.hand_limit = options.hand_limit
    game.rules.crossbow_blocked = options.crossbow_blocked
    game.fury, game.actions = options.fury, options.opening_actions
    for part in Part:
        game.dragon_life[part] = game.rules.dragon_life[part] = options.dragon_life[part.id]
    for dwarf in list(Figure)[:DWARVES]:
        game.dwarf_life[dwarf] = game.rules.dwarf_life[dwarf] = options.dwarf_life[dwarf.id]
    for figure in Figure:
        game.hexes[figure] = HEXES.index(_START[figure])
    for slot, id in enumerate(options.slots):
        game.cards[slot] = card_of(id) if id else Card(4 * Symbol.NONE, 4 * Symbol.NONE)
        game.shields |= has(symbols_on(game.cards[slot]), Symbol.SHIELD) << slot


def _set_cards(
    game: State, options: Options, side: Side, hand: list[str], deck: list[str] | None
) -> None:
    slots = options.slots
    slot_of = {id: slot for slot, id in enumerate(slots) if id}
    loose = sorted(
        slot_of[spelled_as(id, slot_of)] for id, n in options.decks[side].items() for _ in range(n)
    )
    named = []
    for id in hand + (deck or []):
        slot = slot_of.get(spelled_as(id, slot_of), NOBODY)
        if slot not in loose:
            raise InputError(
                f"position {side.id}: it has more of {id} than the deck, which is an option"
            )
        loose.remove(slot)
        named.append(slot)
    cards, held = game.sides[side], sorted(named[: len(hand)])
    pile = loose if deck is None else named[len(hand) :][::-1]
    game.rules.ordered[side] = deck is not None
    cards.deck_size = len(pile)
    for index, card in enumerate(pile):
        cards.deck[index] = card
    for card in held:
        add_to_hand(cards, card)
    for card in held + pile:
        cards.unplayed[card] += 1


def _lay_out(game: State, options: Options, position: _Position) -> None:
    dragon, dwarves = position.dragon, position.dwarves
    _set_cards(game, options, Side.DRAGON, dragon.hand, dragon.deck)
    _set_cards(game, options, Side.DWARVES, dwarves.hand, dwarves.deck)
    game.netted = dragon.netted
    game.fury = options.fury if dwarves.fury is None else dwarves.fury
    if position.turn:
        game.turn, game.actions = Side.of(position.turn), ACTIONS_A_TURN
    game.actions = position.actions or game.actions
    for part, life in dragon.life.items():
        game.dragon_life[Part.of(part)] = _within(part, life, options.dragon_life)
    if dragon.hex:
        game.hexes[Figure.DRAGON] = HEXES.index(dragon.hex)
    for index, dwarf in enumerate((dwarves.berserker, dwarves.archer, dwarves.hunter)):
        if dwarf.life is not None:
            game.dwarf_life[index] = _within(Figure(index).id, dwarf.life, options.dwarf_life)
        if dwarf.hex or dwarf.life == 0:
            game.hexes[index] = HEXES.index(dwarf.hex) if dwarf.hex and dwarf.life != 0 else NOBODY
    _check_possible(game)


def _within(name: str, life: int, most: Mapping[str, int]) -> int:
    if life > most[name]:
        raise InputError(f"position: {name} has {life} life, but the options allow {most[name]}")
    return life


def _check_possible(game: State) -> None:
    places = [place for place in game.hexes if place != NOBODY]
    for place in places:
        if places.count(place) > 1:
            raise InputError(f"position: two figures stand on {list(HEXES[place])}")
    if not (game.dwarves and game.dragon_total and game.sides[Side.DWARVES].left):
        raise InputError(
            "position: the game is already over: the dragon and a dwarf must be alive, "
            "and the dwarves must have a card"
        )
    if game.turn == Side.DWARVES and game.fury and game.actions > ACTIONS_A_TURN:
        raise InputError("position: the dwarves have three actions only once their fury is used")
