"""How the dragon values cards, attacks and hexes."""

from drakosim.content.board import ALL_HEXES, NEIGHBOURS
from drakosim.content.cards import (
    DWARVES,
    MAX_VALUE,
    Figure,
    Part,
    Side,
    Symbol,
    symbol_of,
    value_of,
)
from drakosim.rules.symbols import usable_symbols
from drakosim.rules.turn import CARDS_A_DRAW
from drakosim.state import State
from simcore.native import NOBODY, bits, count, has, rule, scratch
from tablesim.agents.drako.script.geometry import (
    IN_RANGE,
    INNER,
    LINES_OF,
    NEAR,
    NEIGHBOURS_OF,
    in_contact,
    line_of_sight,
    lined_up,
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
    values_of,
)
from tablesim.agents.drako.script.ratings import WORST, Shortlists, gain, open_lists, wish
from tablesim.agents.drako.script.weights import ScriptWeights

_ATTACKS = marks_of(Symbol.BITE, Symbol.FIRE)
_MOVES = marks_of(Symbol.MOVE, Symbol.FLY)


@rule
def price_cards(view: State, w: ScriptWeights, hand: Hand) -> None:
    life = view.dragon_life
    hand.keep_point[Symbol.MOVE] = w.dragon_keep_move * (life[Part.LEGS] > 0)
    hand.keep[Symbol.FLY] = w.dragon_keep_fly * (life[Part.WINGS] > 0)
    hand.keep_point[Symbol.BITE] = w.dragon_keep_bite
    hand.keep[Symbol.BITE] = w.dragon_keep_last_bite * (hand.blows == 1)
    hand.keep_point[Symbol.FIRE] = w.dragon_keep_fire * (life[Part.FIRE] > 0)
    hand.keep[Symbol.SHIELD] = w.dragon_keep_shield


@rule
def hit(view: State, w: ScriptWeights, dwarf: int, wounds: int) -> int:
    life = view.dwarf_life[dwarf]
    each = w.dragon_hit_berserker if dwarf == Figure.BERSERKER else w.dragon_hit_archer
    each = w.dragon_hit_hunter if dwarf == Figure.HUNTER else each
    each += w.dragon_hit_sturdy * min(life, 6)
    return w.dragon_hit_any + each * min(wounds, life) + w.dragon_kill * (wounds >= life)


@rule
def burn(view: State, w: ScriptWeights, line: int, wounds: int) -> int:
    total = 0
    for dwarf in range(DWARVES):
        total += hit(view, w, dwarf, wounds) * has(line, place_of(view, dwarf))
    return total


@rule
def _narrow(view: State, w: ScriptWeights, hand: Hand, lists: Shortlists) -> None:
    """The wishes that are worth a card."""
    a, b, c = place_of(view, 0), place_of(view, 1), place_of(view, 2)
    by_a, by_b, by_c = NEIGHBOURS_OF[a], NEIGHBOURS_OF[b], NEIGHBOURS_OF[c]
    bite = strongest(hand.marks, Symbol.BITE)
    fire = strongest(hand.marks, Symbol.FIRE) * (view.dragon_life[Part.FIRE] > 0)
    wish(lists, by_a & by_b | by_a & by_c | by_b & by_c, w.dragon_contact_two)
    wish(lists, by_a | by_b | by_c, _rate_contact(view, w, hand, bite))
    if fire:
        fire *= now_or_later(hand, w.dragon_fire_next, w.dragon_fire_later)
        wish(lists, lined_up(view), fire)
        wish(lists, LINES_OF[a] | LINES_OF[b] | LINES_OF[c], fire)
    wish(lists, NEAR[a] & NEAR[b] | NEAR[a] & NEAR[c] | NEAR[b] & NEAR[c], w.dragon_near_two)
    wish(lists, NEAR[a] | NEAR[b] | NEAR[c], w.dragon_near)
    wish(lists, line_of_sight(view, b), w.dragon_in_sight)


@rule
def settle(view: State, w: ScriptWeights, hand: Hand, lists: Shortlists) -> None:
    """Narrow down where the dragon goes."""
    in_range = 0
    for dwarf in range(DWARVES):
        in_range |= IN_RANGE[place_of(view, dwarf)]
    _narrow(view, w, hand, lists)
    wish(lists, NEIGHBOURS[_weakest_dwarf_hex(view)], w.dragon_prey * hand.first)
    wish(lists, in_range, w.dragon_in_range)
    wish(lists, INNER, w.dragon_inner)


@rule
def _rate_contact(view: State, w: ScriptWeights, hand: Hand, bite: int) -> int:
    return (
        w.dragon_contact
        + w.dragon_contact_cards * view.sides[Side.DWARVES].hand_size
        + w.dragon_contact_shielded * has(hand.marks, 4 * Symbol.SHIELD)
        + w.dragon_contact_frail * (view.dragon_life[Part.ARMOUR] == 0)
        + bite * now_or_later(hand, w.dragon_bite_next, w.dragon_bite_later)
    )


@rule
def _weakest_dwarf_hex(view: State) -> int:
    least = NOBODY << 8
    for dwarf in range(DWARVES):  # the life of the dead wraps round to the most
        least = min(least, (view.dwarf_life[dwarf] - 1 & NOBODY) << 8 | view.hexes[dwarf])
    return least & NOBODY


@rule
def rate_marks(view: State, w: ScriptWeights, hand: Hand, marks: int, gains: Gains) -> None:
    """Rate at least `marks`, all of which can act."""
    bonus = w.dragon_attack_first * hand.first
    bonus += w.dragon_attack_unshielded * (view.sides[Side.DWARVES].hand_size <= 1)
    for mark in bits(marks & _ATTACKS):
        best, wounds, bites = WORST, value_of(mark), symbol_of(mark) == Symbol.BITE
        for dwarf in range(DWARVES):
            if bites:
                out_of_reach = not has(NEIGHBOURS[view.dragon], place_of(view, dwarf))
                best = max(best, hit(view, w, dwarf, wounds) + WORST * out_of_reach)
            else:
                best = max(best, burn(view, w, through(view.dragon, place_of(view, dwarf)), wounds))
        gains.marks[mark] = best + bonus
    if marks & _MOVES:
        _rate_moves(view, w, hand, marks, gains)


@rule
def _rate_moves(view: State, w: ScriptWeights, hand: Hand, marks: int, gains: Gains) -> None:
    lists, start, blocked = scratch(Shortlists), view.dragon, view.dwarf_hexes
    one_step = widened(1 << start, blocked)
    open_lists(lists, start, one_step, widened(one_step, blocked), ALL_HEXES & ~blocked)
    _narrow(view, w, hand, lists)
    bonus = w.dragon_move_first * hand.first
    for steps in range(1, MAX_VALUE + 1):  # three steps are rated as two
        walk = gain(lists, min(steps, 2) - 1) + bonus
        gains.marks[4 * Symbol.MOVE + steps] = walk * (view.dragon_life[Part.LEGS] > 0)
    gains.marks[4 * Symbol.FLY] = (gain(lists, 2) + bonus) * has(marks, 4 * Symbol.FLY)


@rule
def rate_draw(view: State, w: ScriptWeights, hand: Hand) -> int:
    cards = view.sides[Side.DRAGON]
    return (
        w.dragon_draw
        + w.dragon_draw_held * hand.size
        + w.dragon_draw_over * overdrawn(view, cards, CARDS_A_DRAW)
        + w.dragon_draw_contact * (in_contact(view) != 0)
        + w.dragon_draw_first * hand.first
        + w.dragon_draw_unshielded * (not has(hand.marks, 4 * Symbol.SHIELD))
        + w.dragon_draw_ahead * (cards.left - view.sides[Side.DWARVES].left) // 10
    )


@rule
def rate_shield(view: State, w: ScriptWeights, hand: Hand) -> int:
    wounds = view.pending.value
    if wounds >= view.dragon_total:
        return -WORST
    shields = count(view.sides[Side.DRAGON].kinds & view.shields)
    return (
        w.dragon_block
        + w.dragon_block_wound * wounds
        + w.dragon_block_life * min(view.dragon_total, 11)
        + w.dragon_block_held * hand.size
        + w.dragon_block_last * (shields == 1)
    )


@rule
def should_escape(view: State, w: ScriptWeights, hand: Hand) -> bool:
    life, usable = view.dragon_life, usable_symbols(view, Side.DRAGON)
    bite = strongest(hand.marks, Symbol.BITE) * has(usable, Symbol.BITE)
    fire = strongest(hand.marks, Symbol.FIRE) * has(usable, Symbol.FIRE)
    walks = values_of(hand.marks, Symbol.MOVE) * life[Part.LEGS]
    flies = values_of(hand.marks, Symbol.FLY) * life[Part.WINGS]
    urge = (
        w.dragon_escape
        + w.dragon_escape_contact * count(in_contact(view))
        + w.dragon_escape_attack * (bite + fire)
        + w.dragon_escape_moves * (walks + flies > 0)
        + w.dragon_escape_lame * (life[Part.LEGS] + life[Part.WINGS] == 0)
        + w.dragon_escape_held * hand.size
        + w.dragon_escape_threat * view.sides[Side.DWARVES].hand_size
        + w.dragon_escape_hunter * (view.hexes[Figure.HUNTER] != NOBODY)
    )
    return urge > 0
