"""How the dwarves value cards, attacks, hexes, the net, fury and wounds."""

from typing import Annotated

from drakosim.actions import Action
from drakosim.content.board import LINES, NEIGHBOURS
from drakosim.content.cards import (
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
from drakosim.rules.turn import CARDS_A_DRAW
from drakosim.state import State
from simcore.native import I64, Array, Record, bits, count, has, rule, scratch
from tablesim.agents.drako.script.geometry import (
    IN_RANGE,
    INNER,
    NEAR,
    NEIGHBOURS_OF,
    in_contact,
    line_of_sight,
    place_of,
    through,
    widened,
)
from tablesim.agents.drako.script.hand import (
    Gains,
    Hand,
    marks_of,
    now_or_later,
    overdrawn,
    strongest,
)
from tablesim.agents.drako.script.ratings import (
    WORST,
    Choice,
    Shortlists,
    consider,
    gain,
    open_lists,
    wish,
)
from tablesim.agents.drako.script.weights import ScriptWeights

_ATTACKS = marks_of(Symbol.AXE, Symbol.TWO_AXE, Symbol.CROSSBOW)
_MOVES = marks_of(Symbol.MOVE, Symbol.TWO_MOVE)


@rule
def price_cards(view: State, w: ScriptWeights, hand: Hand) -> None:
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


class Outlook(Record):
    """What hexes are worth at this moment, to any of the dwarves."""

    joining: Annotated[Array[I64], DWARVES]  # next to the dragon, by how many others are
    near: I64
    aim: I64
    dwarves: I64  # their hexes


@rule
def _look_out(view: State, w: ScriptWeights, hand: Hand, outlook: Outlook) -> None:
    axe, two_axe = strongest(hand.marks, Symbol.AXE), strongest(hand.marks, Symbol.TWO_AXE)
    alone = max(axe, two_axe) * now_or_later(hand, w.dwarf_axe_next, w.dwarf_axe_later)
    paired = two_axe * now_or_later(hand, w.dwarf_two_axe_next, w.dwarf_two_axe_later)
    bolt = now_or_later(hand, w.dwarf_crossbow_next, w.dwarf_crossbow_later)
    contact = w.dwarf_contact_pinned * _is_pinned(view)
    contact += w.dwarf_contact_cards * view.sides[Side.DRAGON].hand_size
    contact += w.dwarf_contact_blows * hand.blows
    outlook.joining[0] = contact + w.dwarf_contact + alone
    outlook.joining[1] = contact + w.dwarf_contact_two + paired
    outlook.joining[2] = contact + w.dwarf_contact_three
    outlook.near = now_or_later(hand, w.dwarf_near_first, w.dwarf_near)
    outlook.aim = w.dwarf_aim + bolt * strongest(hand.marks, Symbol.CROSSBOW)
    outlook.dwarves = view.dwarf_hexes


@rule
def _narrow(view: State, w: ScriptWeights, outlook: Outlook, dwarf: int, lists: Shortlists) -> None:
    """The wishes that are worth a card."""
    dragon = view.dragon
    others = count(NEIGHBOURS[dragon] & outlook.dwarves & ~(1 << place_of(view, dwarf)))
    contact = (
        outlook.joining[others]
        + w.dwarf_contact_life * min(view.dwarf_life[dwarf], 6)
        + w.dwarf_contact_hunter * (dwarf == Figure.HUNTER)
        + w.dwarf_contact_archer * (dwarf == Figure.ARCHER)
    )
    wish(lists, NEIGHBOURS[dragon], contact)
    if dwarf == Figure.ARCHER:
        wish(lists, line_of_sight(view, dragon), outlook.aim)
    wish(lists, NEAR[dragon], outlook.near)
    wish(lists, IN_RANGE[dragon], w.dwarf_in_range)


@rule
def settle(view: State, w: ScriptWeights, hand: Hand, lists: Shortlists) -> None:
    """Narrow down where the dwarf who is moving goes."""
    outlook, dwarf, dragon = scratch(Outlook), view.pending.figure, view.dragon
    one, other = place_of(view, (dwarf + 1) % DWARVES), place_of(view, (dwarf + 2) % DWARVES)
    breathes = view.dragon_life[Part.FIRE] > 0
    _look_out(view, w, hand, outlook)
    _narrow(view, w, outlook, dwarf, lists)
    wish(lists, through(dragon, one) | through(dragon, other), w.dwarf_same_line * breathes)
    wish(lists, INNER, w.dwarf_inner)
    wish(lists, LINES[dragon], w.dwarf_in_line * breathes)
    wish(lists, NEIGHBOURS_OF[one] | NEIGHBOURS_OF[other], w.dwarf_together)


@rule
def _plan_walks(
    view: State, w: ScriptWeights, outlook: Outlook, dwarf: int, lists: Shortlists
) -> None:
    start, blocked = view.hexes[dwarf], outlook.dwarves | 1 << view.dragon
    one_step = widened(1 << start, blocked)
    two_steps = widened(one_step, blocked)
    open_lists(lists, start, one_step, two_steps, widened(two_steps, blocked))
    _narrow(view, w, outlook, dwarf, lists)


@rule
def consider_movers(view: State, w: ScriptWeights, hand: Hand, choice: Choice) -> None:
    outlook, lists = scratch(Outlook), scratch(Shortlists)
    _look_out(view, w, hand, outlook)
    for dwarf in bits(view.pending.movers):
        _plan_walks(view, w, outlook, dwarf, lists)
        consider(choice, Action.DWARF + dwarf, gain(lists, view.pending.value - 1))


@rule
def rate_marks(view: State, w: ScriptWeights, hand: Hand, marks: int, gains: Gains) -> None:
    """Rate at least `marks`, all of which can act."""
    for mark in bits(marks & _ATTACKS):
        bolt = w.dwarf_hit_crossbow * (symbol_of(mark) == Symbol.CROSSBOW)
        gains.marks[mark] = _hit(view, w, _wounds_by(view, mark)) + bolt
    if has(marks, 4 * Symbol.NET):
        gains.marks[4 * Symbol.NET] = _rate_net(view, w, hand)
    if marks & _MOVES:
        _rate_moves(view, w, hand, gains)


@rule
def _wounds_by(view: State, mark: int) -> int:
    twice = (symbol_of(mark) == Symbol.TWO_AXE) & (count(in_contact(view)) > 1)
    return value_of(mark) * (1 + twice)


@rule
def _hit(view: State, w: ScriptWeights, wounds: int) -> int:
    bonus = w.dwarf_hit_any + w.dwarf_hit_netted * view.netted
    bonus += w.dwarf_hit_late * (view.sides[Side.DWARVES].deck_size == 0)
    bonus += w.dwarf_hit_cards * view.sides[Side.DRAGON].hand_size
    return bonus + w.dwarf_hit * wounds + w.dwarf_kill * (wounds >= view.dragon_total)


@rule
def _rate_net(view: State, w: ScriptWeights, hand: Hand) -> int:
    life = view.dragon_life
    return (
        w.dwarf_net
        + w.dwarf_net_contact * count(in_contact(view))
        + w.dwarf_net_attack * hand.blows
        + w.dwarf_net_first * hand.first
        + w.dwarf_net_lame * (life[Part.LEGS] + life[Part.WINGS] == 0)
    )


@rule
def _rate_moves(view: State, w: ScriptWeights, hand: Hand, gains: Gains) -> None:
    outlook, lists, marks = scratch(Outlook), scratch(Shortlists), gains.marks
    _look_out(view, w, hand, outlook)
    for dwarf in bits(view.dwarves):
        _plan_walks(view, w, outlook, dwarf, lists)
        for steps in range(1, MAX_VALUE + 1):
            one, two = 4 * Symbol.MOVE + steps, 4 * Symbol.TWO_MOVE + steps
            walk = gain(lists, steps - 1)
            marks[two] = max(marks[two], marks[one] + walk)
            marks[one] = max(marks[one], walk)


@rule
def rate_draw(view: State, w: ScriptWeights, hand: Hand) -> int:
    return (
        w.dwarf_draw
        + w.dwarf_draw_held * hand.size
        + w.dwarf_draw_over * overdrawn(view, view.sides[Side.DWARVES], CARDS_A_DRAW)
        + w.dwarf_draw_contact * (in_contact(view) != 0)
        + w.dwarf_draw_first * hand.first
        + w.dwarf_draw_unarmed * (hand.blows == 0)
    )


@rule
def rate_shield(view: State, w: ScriptWeights, hand: Hand) -> int:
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
        + w.dwarf_block_cards * left // 10
    )


@rule
def should_rage(view: State, w: ScriptWeights, hand: Hand, marks: int) -> bool:
    """Fury is as good before the last action as before the first, and more is known by then."""
    life, cards = view.dwarf_life[Figure.BERSERKER], view.sides[Side.DWARVES]
    if hand.first or (life == 1 and count(view.dwarves) == 1):
        return False
    attacks, most, second = marks & _ATTACKS, 0, 0
    for index in range(cards.hand_size if attacks else 0):
        card = view.cards[cards.hand[index]]
        wounds = _wounds_by(view, card.first) * has(attacks, card.first)
        wounds = max(wounds, _wounds_by(view, card.second) * has(attacks, card.second))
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
def consider_wounds(view: State, w: ScriptWeights, choice: Choice) -> None:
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
def _consider_part(view: State, part: int, worth: int, choice: Choice) -> None:
    life = view.dragon_life[part]
    if life:
        consider(choice, Action.WOUND + part, worth // life)
