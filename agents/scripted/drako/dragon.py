"""How the dragon values cards, attacks and hexes."""

from typing import Annotated

from drakosim.actions import Action
from drakosim.board import ALL_HEXES, LINES, NEIGHBOURS, reachable
from drakosim.cards import DWARVES, Figure, Part, Side, Symbol
from drakosim.rules.combat import adjacent_dwarves, dwarves_on
from drakosim.rules.symbols import usable_symbols
from drakosim.rules.turn import CARDS_A_DRAW
from drakosim.state import State
from simcore.native import F64, I64, NOBODY, Array, Record, bits, count, has, rule, scratch
from tablesim.agents.scripted.drako.geometry import NEAR, ROOM, line_of_sight, lined_up, through
from tablesim.agents.scripted.drako.hand import (
    WORST,
    Choice,
    Gains,
    Hand,
    consider,
    overdrawn,
    strongest,
    values_of,
)
from tablesim.agents.scripted.drako.weights import Weights


class Outlook(Record):
    """What makes a hex good or bad at this moment."""

    dwarves: I64  # these four are sets of hexes
    in_sight: I64
    lined_up: I64
    by_prey: I64
    contact: Annotated[Array[F64], DWARVES + 1]  # by the number of adjacent dwarves
    near: Annotated[Array[F64], DWARVES + 1]
    fire: F64  # for each dwarf in one line
    prey: F64


@rule
def price_cards(view: State, w: Weights, hand: Hand) -> None:
    life = view.dragon_life
    hand.keep_point[Symbol.MOVE] = w.dragon_keep_move * (life[Part.LEGS] > 0)
    hand.keep[Symbol.FLY] = w.dragon_keep_fly * (life[Part.WINGS] > 0)
    hand.keep_point[Symbol.BITE] = w.dragon_keep_bite
    hand.keep[Symbol.BITE] = w.dragon_keep_last_bite * (hand.blows == 1)
    hand.keep_point[Symbol.FIRE] = w.dragon_keep_fire * (life[Part.FIRE] > 0)
    hand.keep[Symbol.SHIELD] = w.dragon_keep_shield


@rule
def hit(view: State, w: Weights, dwarf: int, wounds: int) -> float:
    life = view.dwarf_life[dwarf]
    each = w.dragon_hit_berserker if dwarf == Figure.BERSERKER else w.dragon_hit_archer
    each = w.dragon_hit_hunter if dwarf == Figure.HUNTER else each
    each += w.dragon_hit_sturdy * min(life, 6)
    return w.dragon_hit_any + each * min(wounds, life) + w.dragon_kill * (wounds >= life)


@rule
def burn(view: State, w: Weights, line: int, wounds: int) -> float:
    total, victims = 0.0, dwarves_on(view, line)
    for dwarf in range(DWARVES):
        total += hit(view, w, dwarf, wounds) * has(victims, dwarf)
    return total


@rule
def _look_out(view: State, w: Weights, hand: Hand, outlook: Outlook) -> None:
    bite = strongest(hand.marks, Symbol.BITE)
    fire = strongest(hand.marks, Symbol.FIRE) * (view.dragon_life[Part.FIRE] > 0)
    outlook.dwarves = view.dwarf_hexes
    outlook.in_sight = line_of_sight(view, view.hexes[Figure.ARCHER])
    outlook.lined_up = lined_up(view)
    outlook.fire = fire * (w.dragon_fire_next if hand.first else w.dragon_fire_later)
    outlook.by_prey = NEIGHBOURS[_weakest_dwarf_hex(view)]
    outlook.prey = w.dragon_prey * bite * hand.first
    outlook.contact[1] = (
        w.dragon_contact
        + w.dragon_contact_cards * view.sides[Side.DWARVES].hand_size
        + w.dragon_contact_shielded * has(hand.marks, 4 * Symbol.SHIELD)
        + w.dragon_contact_frail * (view.dragon_life[Part.ARMOUR] == 0)
        + bite * (w.dragon_bite_next if hand.first else w.dragon_bite_later)
    )
    outlook.contact[2] = outlook.contact[1] + w.dragon_contact_two
    outlook.contact[3] = outlook.contact[2] + w.dragon_contact_three
    for dwarves in range(1, DWARVES + 1):
        outlook.near[dwarves] = w.dragon_near_any + w.dragon_near * dwarves


@rule
def _weakest_dwarf_hex(view: State) -> int:
    least = NOBODY << 8
    for dwarf in range(DWARVES):  # the life of the dead wraps round to the most
        least = min(least, (view.dwarf_life[dwarf] - 1 & NOBODY) << 8 | view.hexes[dwarf])
    return least & NOBODY


@rule
def _standing(w: Weights, outlook: Outlook, place: int) -> float:
    burnt = int(LINES[place] & outlook.dwarves != 0) + (outlook.lined_up >> place & 1)
    return (
        outlook.contact[count(NEIGHBOURS[place] & outlook.dwarves)]
        + outlook.near[count(NEAR[place] & outlook.dwarves)]
        + (w.dragon_in_sight * has(outlook.in_sight, place) + w.dragon_room * ROOM[place])
        + (outlook.fire * burnt + outlook.prey * has(outlook.by_prey, place))
    )


@rule
def consider_hexes(view: State, w: Weights, hand: Hand, hexes: int, choice: Choice) -> None:
    outlook = scratch(Outlook)
    _look_out(view, w, hand, outlook)
    for place in bits(hexes):
        consider(choice, Action.HEX + place, _standing(w, outlook, place))


@rule
def rate_marks(view: State, w: Weights, hand: Hand, marks: int, gains: Gains) -> None:
    usable = usable_symbols(view, Side.DRAGON)
    bonus = w.dragon_attack_first * hand.first
    bonus += w.dragon_attack_unshielded * (view.sides[Side.DWARVES].hand_size <= 1)
    victims = adjacent_dwarves(view)
    for wounds in bits(values_of(marks, Symbol.BITE) * has(usable, Symbol.BITE)):
        best = WORST
        for dwarf in range(DWARVES):
            best = max(best, hit(view, w, dwarf, wounds) if has(victims, dwarf) else WORST)
        gains.marks[4 * Symbol.BITE + wounds] = best + bonus
    for wounds in bits(values_of(marks, Symbol.FIRE) * has(usable, Symbol.FIRE)):
        best = WORST
        for dwarf in range(DWARVES):
            best = max(best, burn(view, w, through(view.dragon, view.hexes[dwarf]), wounds))
        gains.marks[4 * Symbol.FIRE + wounds] = best + bonus
    steps = strongest(marks, Symbol.MOVE) * has(usable, Symbol.MOVE)
    flies = has(marks, 4 * Symbol.FLY) & has(usable, Symbol.FLY)
    if steps | flies:
        _rate_moves(view, w, hand, steps, flies, gains)


@rule
def _rate_moves(view: State, w: Weights, hand: Hand, steps: int, flies: bool, gains: Gains) -> None:
    outlook = scratch(Outlook)
    _look_out(view, w, hand, outlook)
    best = _standing(w, outlook, view.dragon)
    here = best - w.dragon_move_first * hand.first
    seen = 1 << view.dragon
    for step in range(1, steps + 1):
        reach = reachable(view.dragon, step, outlook.dwarves)
        for place in bits(reach & ~seen):
            best = max(best, _standing(w, outlook, place))
        gains.marks[4 * Symbol.MOVE + step] = best - here
        seen = reach
    if flies:
        for place in bits(ALL_HEXES & ~outlook.dwarves & ~seen):
            best = max(best, _standing(w, outlook, place))
        gains.marks[4 * Symbol.FLY] = best - here


@rule
def rate_draw(view: State, w: Weights, hand: Hand) -> float:
    cards = view.sides[Side.DRAGON]
    return (
        w.dragon_draw
        + w.dragon_draw_held * hand.size
        + w.dragon_draw_over * overdrawn(view, cards, CARDS_A_DRAW)
        + w.dragon_draw_first * hand.first
        + w.dragon_draw_unshielded * (not has(hand.marks, 4 * Symbol.SHIELD))
        + w.dragon_draw_ahead * (cards.left - view.sides[Side.DWARVES].left) / 10
    )


@rule
def rate_shield(view: State, w: Weights, hand: Hand) -> float:
    wounds = view.pending.value
    if wounds >= view.dragon_total:
        return -WORST
    shields = count(view.sides[Side.DRAGON].kinds & view.shields)
    return (
        w.dragon_block
        + w.dragon_block_wound * wounds
        + w.dragon_block_held * hand.size
        + w.dragon_block_last * (shields == 1)
    )


@rule
def should_escape(view: State, w: Weights, hand: Hand) -> bool:
    life, usable = view.dragon_life, usable_symbols(view, Side.DRAGON)
    bite = strongest(hand.marks, Symbol.BITE) * has(usable, Symbol.BITE)
    fire = strongest(hand.marks, Symbol.FIRE) * has(usable, Symbol.FIRE)
    walks = values_of(hand.marks, Symbol.MOVE) * life[Part.LEGS]
    flies = values_of(hand.marks, Symbol.FLY) * life[Part.WINGS]
    urge = (
        w.dragon_escape
        + w.dragon_escape_contact * count(adjacent_dwarves(view))
        + w.dragon_escape_attack * (bite + fire)
        + w.dragon_escape_moves * (walks + flies > 0)
        + w.dragon_escape_lame * (life[Part.LEGS] + life[Part.WINGS] == 0)
        + w.dragon_escape_held * hand.size
        + w.dragon_escape_threat * view.sides[Side.DWARVES].hand_size
        + w.dragon_escape_hunter * (view.hexes[Figure.HUNTER] != NOBODY)
    )
    return urge > 0
