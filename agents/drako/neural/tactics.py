"""The inputs that the tactical network adds: who can reach whom, what a blow leaves, the clock.

A small network learns such sums and distances only roughly from the plain inputs.
"""

from enum import auto

from drakosim.content.board import ALL_HEXES, LINES, NEIGHBOURS, NUM_HEXES
from drakosim.content.cards import DWARVES, Figure, Part, Side, Symbol
from drakosim.rules.turn import CARDS_A_DRAW
from drakosim.state import Cards, State, Step
from simcore.native import I32, NOBODY, Array, Id, bits, constants, count, rule
from tablesim.agents.drako.neural import features
from tablesim.agents.drako.neural.features import DWARF_IDS, NO_INPUT, Features, Totals
from tablesim.agents.neural.inputs import Inputs, input_of, labels

_KINDS = ("shield", "attack", "move")
_STEPS = ("0", "1", "2", "more")
_FAR = len(_STEPS) - 1
_SAFETY = ("none", "apart", "out of the archer's line", "out of reach")
_ODDS = 8
_LATE = 14  # cards

INPUTS = Inputs()
INPUTS.names += features.INPUTS.names
_HOLDS = INPUTS.add("sevenths of a chance that the other holds", _KINDS, _ODDS)
_STOCK = INPUTS.add("cards left that", labels(Side), ("hit 1", "hit 2", "hit 3", "go far"), 16)
_HELD_ATTACKS = INPUTS.add("in hand: strong attacks, attacks", 4, 6)
_HELD_MOVES = INPUTS.add("in hand: far moves, moves", 4, 6)
_DRAWS = INPUTS.add("drawing: sevenths of the deck with", _KINDS, _ODDS)
_DWARVES_SPARE = INPUTS.add("dragon's shields left, dwarves' damage to spare + 2", 9, 18)
_DRAGON_SPARE = INPUTS.add("half the dwarves' shields left, half the damage to spare + 4", 9, 16)
_CLOCK = INPUTS.add("dwarves' cards left, dragon's life", _LATE, 9)
_RACE = INPUTS.add("dwarves' actions left over the dragon's + 10", 25)
_BLOW = INPUTS.add("attacked, chance of a shield, life after", labels(Figure), _ODDS // 2, 7)
_NEXT_BLOW = INPUTS.add("attacked next, life after", DWARF_IDS, 5)
_MOBILITY = INPUTS.add("can walk, can fly, netted, own turn, actions", 2, 2, 2, 2, 3)
_PREY = INPUTS.add("steps to bite, life", DWARF_IDS, _STEPS[1:], 6)
_SIEGE = INPUTS.add("dwarves in contact after 0, 1 and 2 steps", *[DWARVES + 1] * 3)
_REFUGE = INPUTS.add("refuge by 1 step, 2 steps, flight", *[_SAFETY] * 3)
_RUSH = INPUTS.add("own actions, damage after a move", 3, 5)
_DANGER = INPUTS.add("chance of an attack, of a move, steps to blow, to shot", 2, 2, _STEPS, _STEPS)


class _Slot(Id):
    HOLDS = 0
    STOCK = HOLDS + len(_KINDS)
    DRAWS = STOCK + 4 * len(Side)
    PREY = DRAWS + len(_KINDS)
    HELD_ATTACKS = PREY + DWARVES
    HELD_MOVES = HELD_ATTACKS + 1
    DWARVES_SPARE = HELD_MOVES + 1
    DRAGON_SPARE = DWARVES_SPARE + 1
    CLOCK = DRAGON_SPARE + 1
    RACE = CLOCK + 1
    BLOW = RACE + 1
    NEXT_BLOW = BLOW + 1
    MOBILITY = NEXT_BLOW + 1
    SIEGE = MOBILITY + 1
    REFUGE = SIEGE + 1
    RUSH = REFUGE + 1
    DANGER = RUSH + 1


class _Kind(Id):
    SHIELD = auto()
    ATTACK = auto()
    MOVE = auto()


_HALF = (NUM_HEXES + 1) // 2


def _spread(first: int) -> Array[int]:
    """By a set of the hexes from `first` on: all their neighbours."""
    around = [0]
    for place in range(first, min(first + _HALF, NUM_HEXES)):
        around += [hexes | NEIGHBOURS[place] for hexes in around]
    return constants(I32, around)


_AROUND_LOW, _AROUND_HIGH = _spread(0), _spread(_HALF)


@rule
def _around(hexes: int) -> int:
    return _AROUND_LOW[hexes & (1 << _HALF) - 1] | _AROUND_HIGH[hexes >> _HALF]


@rule
def _attacks(totals: Totals) -> int:
    return totals.hitting[1] + totals.hitting[2] + totals.hitting[3]


@rule
def _of_each_kind(totals: Totals) -> tuple[int, int, int]:
    return totals.symbols[Symbol.SHIELD], _attacks(totals), totals.moves


@rule
def describe(table: State, side: int, out: Features) -> None:
    """Each function here goes with its namesake in `features.py`, and runs after it."""
    for slot in range(len(out.tactics)):
        out.tactics[slot] = NO_INPUT
    for kind, copies in enumerate(_of_each_kind(out.left[1 - side])):
        odds = _odds_of_holding(table.sides[1 - side], copies)
        out.tactics[_Slot.HOLDS + kind] = input_of(_HOLDS, kind, odds)
    _describe_stock(1 - side, out)
    describe_cards(side, out)


@rule
def _odds_of_holding(cards: Cards, copies: int) -> int:
    """The lowest level is only for none, and the highest only for a certainty."""
    none = 1.0
    for held in range(cards.hand_size):
        none *= max(cards.left - copies - held, 0) / (cards.left - held)
    return _ODDS - 1 if none == 0 else (none < 1) + int((1 - none) * (_ODDS - 2))


@rule
def _odds(out: Features, kind: int) -> int:
    return out.tactics[_Slot.HOLDS + kind] - input_of(_HOLDS, kind, 0)


@rule
def _describe_stock(side: int, out: Features) -> None:
    left = out.left[side]
    for kind, copies in enumerate((left.hitting[1], left.hitting[2], left.hitting[3], left.far)):
        out.tactics[_Slot.STOCK + 4 * side + kind] = input_of(_STOCK, 4 * side + kind, copies)


@rule
def describe_cards(side: int, out: Features) -> None:
    held = out.held
    strong = min(_attacks(held) - held.hitting[1], 3)
    out.tactics[_Slot.HELD_ATTACKS] = input_of(_HELD_ATTACKS, strong, _attacks(held))
    out.tactics[_Slot.HELD_MOVES] = input_of(_HELD_MOVES, min(held.far, 3), held.moves)
    _describe_stock(side, out)


@rule
def describe_board(table: State, side: int, is_drawing: bool, out: Features) -> None:
    for kind, copies in enumerate(_of_each_kind(out.deck)):
        out.tactics[_Slot.DRAWS + kind] = NO_INPUT
        if is_drawing:
            share = -(-(_ODDS - 1) * copies // max(table.sides[side].deck_size, 1))
            out.tactics[_Slot.DRAWS + kind] = input_of(_DRAWS, kind, share)
    moves = 4 * _can_walk(table, out) + 2 * _can_fly(table, out) + table.netted
    out.tactics[_Slot.MOBILITY] = input_of(
        _MOBILITY, 2 * moves + (table.turn == side), table.actions
    )
    _describe_race(table, out)
    _describe_blows(table, out)


@rule
def _can_walk(table: State, out: Features) -> bool:
    return table.dragon_life[Part.LEGS] > 0 and out.left[Side.DRAGON].symbols[Symbol.MOVE] > 0


@rule
def _can_fly(table: State, out: Features) -> bool:
    return table.dragon_life[Part.WINGS] > 0 and out.left[Side.DRAGON].symbols[Symbol.FLY] > 0


@rule
def is_grounded(table: State, out: Features) -> bool:
    """Whether the dragon will never move again, so that a net cannot hinder it."""
    return not (_can_walk(table, out) or _can_fly(table, out))


@rule
def _actions_left(cards: Cards) -> int:
    return cards.left + -(-cards.deck_size // CARDS_A_DRAW)


@rule
def _describe_race(table: State, out: Features) -> None:
    dragon, dwarves, life = out.left[Side.DRAGON], out.left[Side.DWARVES], table.dwarf_life
    cards = table.sides[Side.DWARVES]
    spare, shields = dwarves.damage - table.dragon_total, dragon.symbols[Symbol.SHIELD]
    out.tactics[_Slot.DWARVES_SPARE] = input_of(_DWARVES_SPARE, min(shields, 8), spare + 2)
    spare, shields = dragon.damage - life[0] - life[1] - life[2], dwarves.symbols[Symbol.SHIELD]
    out.tactics[_Slot.DRAGON_SPARE] = input_of(_DRAGON_SPARE, min(shields // 2, 8), spare // 2 + 4)
    clock = input_of(_CLOCK, cards.left, table.dragon_total)
    out.tactics[_Slot.CLOCK] = clock if cards.left < _LATE else NO_INPUT
    lead = _actions_left(cards) - _actions_left(table.sides[Side.DRAGON])
    out.tactics[_Slot.RACE] = input_of(_RACE, 0, lead + 10)


@rule
def _describe_blows(table: State, out: Features) -> None:
    pending = table.pending
    out.tactics[_Slot.BLOW] = out.tactics[_Slot.NEXT_BLOW] = NO_INPUT
    if pending.step != Step.SHIELD:
        return
    if pending.figure == Figure.DRAGON:
        after = table.dragon_total - pending.value * (1 + pending.attacks)
    else:
        after = table.dwarf_life[pending.figure] - pending.value
        if pending.attacks:
            dwarf = pending.victims[pending.attacks - 1]
            life = table.dwarf_life[dwarf] - pending.value
            out.tactics[_Slot.NEXT_BLOW] = input_of(_NEXT_BLOW, dwarf, life)
    line = (_ODDS * pending.figure + _odds(out, _Kind.SHIELD)) // 2
    out.tactics[_Slot.BLOW] = input_of(_BLOW, line, after)


@rule
def _steps(hexes: int, here: int, near: int, far: int) -> int:
    """In which of three growing sets one of the hexes first is."""
    return (hexes & here == 0) + (hexes & near == 0) + (hexes & far == 0)


@rule
def describe_places(table: State, side: int, out: Features) -> None:
    dragon, dwarves = table.dragon, table.dwarf_hexes
    free = ALL_HEXES & ~dwarves
    # The dragon's path to a dwarf is also that dwarf's path to the dragon.
    beside = NEIGHBOURS[dragon]
    one_step = beside & free | 1 << dragon
    near = _around(one_step)
    two_steps = near & free | one_step
    far = _around(two_steps)
    walks = _can_walk(table, out) and not table.netted
    flies = _can_fly(table, out) and not table.netted
    for dwarf in range(DWARVES):
        steps = _steps(1 << min(table.hexes[dwarf], NUM_HEXES), beside, near, far)
        prey = input_of(_PREY, _FAR * dwarf + steps - 1, table.dwarf_life[dwarf])
        out.tactics[_Slot.PREY + dwarf] = prey if walks and 0 < steps < _FAR else NO_INPUT
    touching, nearing = count(beside & dwarves), count(near & dwarves)
    out.tactics[_Slot.SIEGE] = input_of(_SIEGE, 4 * touching + nearing, count(far & dwarves))
    _describe_refuge(table, walks * one_step, walks * two_steps, flies * free, out)

    blow, lines = _steps(dwarves, beside, near, far), 0
    for place in bits(dwarves if table.dragon_life[Part.FIRE] else 0):
        lines |= LINES[place]
    fire, bolt = _steps(lines, 1 << dragon, one_step, two_steps), _archers_steps(table)
    if side == Side.DRAGON:
        reach = out.best[Symbol.MOVE] * walks
        reach = _FAR if flies and out.held.symbols[Symbol.FLY] else min(reach, _FAR - 1)
        rush = max(
            out.best[Symbol.BITE] * (blow <= reach),
            out.best[Symbol.FIRE] * (fire <= reach and lines != 0),
        )
        danger = 4 * blow + bolt
    else:
        reach = min(max(out.best[Symbol.MOVE], out.best[Symbol.TWO_MOVE]), _FAR - 1)
        pair = nearing > 1 and (out.best[Symbol.TWO_MOVE] > 0 or (touching > 0 and reach > 0))
        axe = max(out.best[Symbol.AXE], out.best[Symbol.TWO_AXE] * (1 + pair))
        rush = max(axe * (blow <= reach), out.best[Symbol.CROSSBOW] * (bolt <= reach))
        danger = 4 * blow + fire
    out.tactics[_Slot.RUSH] = input_of(_RUSH, (table.turn == side) * min(table.actions, 2), rush)
    likely = 2 * (_odds(out, _Kind.ATTACK) >= _ODDS - 2) + (_odds(out, _Kind.MOVE) >= _ODDS - 2)
    out.tactics[_Slot.DANGER] = input_of(_DANGER, 4 * likely, 0) + danger


@rule
def _archers_steps(table: State) -> int:
    """To a line with the dragon."""
    archer = table.hexes[Figure.ARCHER]
    if archer == NOBODY:
        return _FAR
    free = ~table.dwarf_hexes & ~(1 << table.dragon)
    one_step = NEIGHBOURS[archer] & free | 1 << archer
    return _steps(LINES[table.dragon], 1 << archer, one_step, _around(one_step) & free | one_step)


@rule
def _describe_refuge(table: State, near: int, far: int, flight: int, out: Features) -> None:
    """The safest hex among each of three sets."""
    archer, touched = table.hexes[Figure.ARCHER], _around(table.dwarf_hexes)
    hidden = ~touched & ~(0 if archer == NOBODY else LINES[archer])
    remote, level = hidden & ~_around(touched), 0
    for hexes in (near, far, flight):
        level = len(_SAFETY) * level + _FAR - _steps(hexes, remote, hidden, ~touched)
    out.tactics[_Slot.REFUGE] = input_of(_REFUGE, 0, 0) + level
