"""How the dwarves value cards, attacks, hexes, the net, fury and wounds."""

from typing import Annotated

from drakosim.actions import Action
from drakosim.board import LINES, NEIGHBOURS, reachable
from drakosim.cards import (
    DWARVES,
    MAX_VALUE,
    SLOTS,
    Figure,
    Part,
    Side,
    Symbol,
    symbol_of,
    symbols_on,
    value_of,
)
from drakosim.rules.symbols import usable_symbols
from drakosim.rules.turn import CARDS_A_DRAW
from drakosim.state import State
from simcore.native import F64, I64, Array, Record, bits, count, has, rule, scratch
from tablesim.agents.scripted.drako.geometry import NEAR, ROOM, line_of_sight, through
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
    """What makes a hex good or bad for one dwarf at this moment."""

    adjacent: I64  # these five are sets of hexes
    near: I64
    in_line: I64
    same_line: I64
    in_sight: I64
    contact: F64
    aim: F64


class Steps(Record):
    """By the number of steps: the most that a dwarf gains by them, and the second most."""

    best: Annotated[Array[F64], MAX_VALUE + 1]
    second: Annotated[Array[F64], MAX_VALUE + 1]


@rule
def price_cards(view: State, w: Weights, hand: Hand) -> None:
    life = view.dwarf_life
    hand.keep_point[Symbol.MOVE] = w.dwarf_keep_move
    hand.keep_point[Symbol.TWO_MOVE] = w.dwarf_keep_two_move
    hand.keep[Symbol.AXE] = w.dwarf_keep_last_axe * (hand.blows == 1)
    hand.keep_point[Symbol.AXE] = w.dwarf_keep_axe
    two_live = count(view.dwarves) > 1
    hand.keep_point[Symbol.TWO_AXE] = w.dwarf_keep_two_axe if two_live else w.dwarf_keep_axe
    hand.keep_point[Symbol.CROSSBOW] = w.dwarf_keep_crossbow * (life[Figure.ARCHER] > 0)
    hand.keep[Symbol.NET] = w.dwarf_keep_net * (life[Figure.HUNTER] > 0)
    hand.keep[Symbol.SHIELD] = w.dwarf_keep_shield


@rule
def _is_pinned(view: State) -> bool:
    return view.netted | (view.dragon_life[Part.LEGS] == 0)


@rule
def _look_out(view: State, w: Weights, hand: Hand, dwarf: int, outlook: Outlook) -> None:
    dragon = view.dragon
    one, other = view.hexes[(dwarf + 1) % DWARVES], view.hexes[(dwarf + 2) % DWARVES]
    breathes = view.dragon_life[Part.FIRE] > 0
    outlook.adjacent, outlook.near = NEIGHBOURS[dragon], NEAR[dragon]
    outlook.in_line = LINES[dragon] * breathes
    outlook.same_line = (through(dragon, one) | through(dragon, other)) * breathes
    outlook.in_sight = line_of_sight(view, dragon) * (dwarf == Figure.ARCHER)
    bolt = strongest(hand.marks, Symbol.CROSSBOW)
    outlook.aim = w.dwarf_aim + bolt * (
        w.dwarf_crossbow_next if hand.first else w.dwarf_crossbow_later
    )
    others = count(outlook.adjacent & (1 << min(one, 32) | 1 << min(other, 32)))
    outlook.contact = (
        _rate_joining(w, hand, others)
        + w.dwarf_contact_pinned * _is_pinned(view)
        + w.dwarf_contact_life * min(view.dwarf_life[dwarf], 6)
        + w.dwarf_contact_hunter * (dwarf == Figure.HUNTER)
        + w.dwarf_contact_archer * (dwarf == Figure.ARCHER)
        + w.dwarf_contact_cards * view.sides[Side.DRAGON].hand_size
    )


@rule
def _rate_joining(w: Weights, hand: Hand, others: int) -> float:
    """Standing next to the dragon, where `others` dwarves do already."""
    axe, two_axe = strongest(hand.marks, Symbol.AXE), strongest(hand.marks, Symbol.TWO_AXE)
    alone = max(axe, two_axe) * (w.dwarf_axe_next if hand.first else w.dwarf_axe_later)
    paired = two_axe * (w.dwarf_two_axe_next if hand.first else w.dwarf_two_axe_later)
    joining = w.dwarf_contact_two + paired if others == 1 else w.dwarf_contact_three
    return w.dwarf_contact + alone if others == 0 else joining


@rule
def _standing(w: Weights, outlook: Outlook, place: int) -> float:
    return (
        (outlook.contact * has(outlook.adjacent, place) + w.dwarf_near * has(outlook.near, place))
        + (w.dwarf_in_line * has(outlook.in_line, place) + w.dwarf_room * ROOM[place])
        + w.dwarf_same_line * has(outlook.same_line, place)
        + outlook.aim * has(outlook.in_sight, place)
    )


@rule
def consider_hexes(view: State, w: Weights, hand: Hand, hexes: int, choice: Choice) -> None:
    outlook = scratch(Outlook)
    _look_out(view, w, hand, view.pending.figure, outlook)
    for place in bits(hexes):
        consider(choice, Action.HEX + place, _standing(w, outlook, place))


@rule
def _rate_walk(view: State, w: Weights, outlook: Outlook, dwarf: int, steps: int) -> float:
    start, best = view.hexes[dwarf], WORST
    for place in bits(reachable(start, steps, view.dwarf_hexes | 1 << view.dragon)):
        best = max(best, _standing(w, outlook, place))
    return best - _standing(w, outlook, start)


@rule
def consider_movers(view: State, w: Weights, hand: Hand, movers: int, choice: Choice) -> None:
    outlook = scratch(Outlook)
    for dwarf in bits(movers):
        _look_out(view, w, hand, dwarf, outlook)
        gain = _rate_walk(view, w, outlook, dwarf, view.pending.value)
        consider(choice, Action.DWARF + dwarf, gain)


@rule
def rate_marks(view: State, w: Weights, hand: Hand, marks: int, gains: Gains) -> None:
    usable = usable_symbols(view, Side.DWARVES)
    adjacent = count(NEIGHBOURS[view.dragon] & view.dwarf_hexes)
    for value in range(1, MAX_VALUE + 1):
        single, double = _hit(view, w, value), _hit(view, w, value * min(adjacent, 2))
        bolt = single + w.dwarf_hit_crossbow
        gains.marks[4 * Symbol.AXE + value] = single * has(usable, Symbol.AXE)
        gains.marks[4 * Symbol.TWO_AXE + value] = double * has(usable, Symbol.TWO_AXE)
        gains.marks[4 * Symbol.CROSSBOW + value] = bolt * has(usable, Symbol.CROSSBOW)
    gains.marks[4 * Symbol.NET] = _rate_net(view, w, hand, adjacent) * has(usable, Symbol.NET)
    lengths = values_of(marks, Symbol.MOVE) | values_of(marks, Symbol.TWO_MOVE)
    if lengths:
        _rate_moves(view, w, hand, lengths, gains)


@rule
def _hit(view: State, w: Weights, wounds: int) -> float:
    bonus = w.dwarf_hit_any + w.dwarf_hit_netted * view.netted
    return bonus + w.dwarf_hit * wounds + w.dwarf_kill * (wounds >= view.dragon_total)


@rule
def _rate_net(view: State, w: Weights, hand: Hand, adjacent: int) -> float:
    life = view.dragon_life
    return (
        w.dwarf_net
        + w.dwarf_net_contact * adjacent
        + w.dwarf_net_attack * hand.blows
        + w.dwarf_net_first * hand.first
        + w.dwarf_net_lame * (life[Part.LEGS] + life[Part.WINGS] == 0)
    )


@rule
def _rate_moves(view: State, w: Weights, hand: Hand, lengths: int, gains: Gains) -> None:
    outlook, steps = scratch(Outlook), scratch(Steps)
    for dwarf in bits(view.dwarves):
        _look_out(view, w, hand, dwarf, outlook)
        for length in bits(lengths):
            gain = _rate_walk(view, w, outlook, dwarf, length)
            steps.second[length] = max(steps.second[length], min(gain, steps.best[length]))
            steps.best[length] = max(steps.best[length], gain)
    for length in range(1, MAX_VALUE + 1):
        best = steps.best[length] + w.dwarf_move_first * hand.first
        gains.marks[4 * Symbol.MOVE + length] = best
        gains.marks[4 * Symbol.TWO_MOVE + length] = (
            best + w.dwarf_second_mover * steps.second[length]
        )


@rule
def rate_draw(view: State, w: Weights, hand: Hand) -> float:
    return (
        w.dwarf_draw
        + w.dwarf_draw_held * hand.size
        + w.dwarf_draw_over * overdrawn(view, view.sides[Side.DWARVES], CARDS_A_DRAW)
        + w.dwarf_draw_first * hand.first
        + w.dwarf_draw_unarmed * (hand.blows == 0)
    )


@rule
def rate_shield(view: State, w: Weights, hand: Hand) -> float:
    wounds, victim = view.pending.value, view.pending.figure
    life, left = view.dwarf_life[victim], view.sides[Side.DWARVES].left
    if wounds >= life and count(view.dwarves) == 1:
        return -WORST
    if left == 1:  # spending the last card loses the game
        return WORST
    return (
        w.dwarf_block
        + w.dwarf_block_wound * min(wounds, life)
        + w.dwarf_block_death * (wounds >= life)
        + w.dwarf_block_held * hand.size
        + w.dwarf_block_life * min(life, 6)
        + w.dwarf_block_berserker * (victim == Figure.BERSERKER)
        + w.dwarf_block_cards * left / 10
    )


@rule
def _wounds_by(mark: int, usable: int, adjacent: int) -> int:
    symbol = symbol_of(mark)
    attacks = min(adjacent, 2) if symbol == Symbol.TWO_AXE else 1
    return (
        value_of(mark) * attacks * (Symbol.AXE <= symbol <= Symbol.CROSSBOW) * has(usable, symbol)
    )


@rule
def should_rage(view: State, w: Weights, hand: Hand) -> bool:
    """Fury is as good before the last action as before the first, and more is known by then."""
    life, cards = view.dwarf_life[Figure.BERSERKER], view.sides[Side.DWARVES]
    if hand.first or (life == 1 and count(view.dwarves) == 1):
        return False
    usable = usable_symbols(view, Side.DWARVES)
    adjacent = count(NEIGHBOURS[view.dragon] & view.dwarf_hexes)
    most = second = 0
    for index in range(cards.hand_size):
        card = view.cards[cards.hand[index]]
        wounds = max(
            _wounds_by(card.first, usable, adjacent), _wounds_by(card.second, usable, adjacent)
        )
        most, second = max(most, wounds), max(second, min(most, wounds))
    urge = (
        w.dwarf_fury
        + w.dwarf_fury_attack * (most + second)
        + w.dwarf_fury_second * second
        + w.dwarf_fury_kill * (most + second >= view.dragon_total)
        + w.dwarf_fury_life * min(life, 6)
        + w.dwarf_fury_fatal * (life == 1)
        + w.dwarf_fury_pinned * _is_pinned(view)
    )
    return urge > 0


@rule
def consider_wounds(view: State, w: Weights, choice: Choice) -> None:
    """Destroy the part that disables the most cards for the fewest wounds."""
    moves = flights = fires = 0
    for slot in range(SLOTS):
        symbols, copies = symbols_on(view.cards[slot]), view.sides[Side.DRAGON].unplayed[slot]
        moves += copies * has(symbols, Symbol.MOVE)
        flights += copies * has(symbols, Symbol.FLY)
        fires += copies * has(symbols, Symbol.FIRE)
    _consider_part(view, Part.LEGS, w.dwarf_wound_legs * moves, choice)
    _consider_part(view, Part.WINGS, w.dwarf_wound_wings * flights, choice)
    _consider_part(view, Part.FIRE, w.dwarf_wound_fire * fires, choice)


@rule
def _consider_part(view: State, part: int, worth: float, choice: Choice) -> None:
    life = view.dragon_life[part]
    if life:
        consider(choice, Action.WOUND + part, worth / life)
