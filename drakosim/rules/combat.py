"""Who can be attacked, shields, wounds and deaths."""

from drakosim.actions import Action
from drakosim.content.board import DIRECTIONS, LINES, NEIGHBOURS, RADIUS, distance, ray
from drakosim.content.cards import CHOSEN_PARTS, DWARVES, Figure, Part, Side
from drakosim.events import Ending, EventKind, emit
from drakosim.rules.asking import ask, end_game
from drakosim.rules.hands import discard
from drakosim.state import State, Step
from simcore.native import NOBODY, bits, has, rule
from simcore.state import allow


@rule
def dwarves_on(game: State, hexes: int) -> int:
    dwarves = 0
    for dwarf in range(DWARVES):
        dwarves |= int(game.hexes[dwarf] != NOBODY and has(hexes, game.hexes[dwarf])) << dwarf
    return dwarves


@rule
def adjacent_dwarves(game: State) -> int:
    return dwarves_on(game, NEIGHBOURS[game.dragon])


@rule
def lines_of_fire(game: State) -> int:
    """The directions from the dragon in which there is a dwarf."""
    directions, targets = 0, game.dwarf_hexes
    for direction in range(DIRECTIONS):
        directions |= int(ray(game.dragon, direction) & targets != 0) << direction
    return directions


@rule
def archer_can_shoot(game: State) -> bool:
    archer, dragon = game.hexes[Figure.ARCHER], game.dragon
    if archer == NOBODY or not has(LINES[archer], dragon):
        return False
    if game.rules.crossbow_blocked:
        for other in bits(game.dwarf_hexes & LINES[archer] & LINES[dragon]):
            if distance(archer, other) + distance(other, dragon) == distance(archer, dragon):
                return False
    return True


@rule
def add_attack(game: State, victim: int) -> None:
    """The one added last is settled first."""
    game.pending.victims[game.pending.attacks] = victim
    game.pending.attacks += 1


@rule
def answer_victim(game: State, action: int) -> None:
    add_attack(game, action - Action.DWARF)
    next_attack(game)


@rule
def answer_direction(game: State, action: int) -> None:
    victims = dwarves_on(game, ray(game.dragon, action - Action.DIRECTION))
    for apart in range(2 * RADIUS, 0, -1):
        for dwarf in bits(victims):
            if distance(game.dragon, game.hexes[dwarf]) == apart:
                add_attack(game, dwarf)
    next_attack(game)


@rule
def next_attack(game: State) -> None:
    pending, defender = game.pending, 1 - game.turn
    if pending.attacks and not game.core.over:
        pending.attacks -= 1
        pending.figure = pending.victims[pending.attacks]
        emit(game, EventKind.ATTACK, game.turn, pending.figure, pending.value)
        ask(game, defender, Step.SHIELD, Action.CARD, game.sides[defender].kinds & game.shields)
        allow(game.core.legal, Action.PASS)


@rule
def answer_shield(game: State, action: int) -> None:
    pending, defender = game.pending, 1 - game.turn
    if action != Action.PASS:
        discard(game, defender, action - Action.CARD)
        emit(game, EventKind.SHIELD, defender, action - Action.CARD, pending.figure)
        next_attack(game)
    elif pending.figure == Figure.DRAGON:
        absorbed = min(pending.value, game.dragon_life[Part.ARMOUR])
        pending.wounds = pending.value
        _wound(game, Part.ARMOUR, absorbed)
    else:
        hurt_dwarf(game, pending.figure, pending.value)
        next_attack(game)


@rule
def hurt_dwarf(game: State, dwarf: int, amount: int) -> None:
    lost = min(amount, game.dwarf_life[dwarf])
    game.dwarf_life[dwarf] -= lost
    emit(game, EventKind.HURT, Side.DWARVES, dwarf, lost)
    if game.dwarf_life[dwarf] == 0:
        game.hexes[dwarf] = NOBODY
        emit(game, EventKind.DEATH, Side.DWARVES, dwarf, 0)
        if game.dwarves == 0:
            end_game(game, Side.DRAGON, Ending.SLAIN)


@rule
def answer_wound(game: State, action: int) -> None:
    _wound(game, action - Action.WOUND, 1)


@rule
def _wound(game: State, part: int, amount: int) -> None:
    if amount:
        game.dragon_life[part] -= amount
        game.pending.wounds -= amount
        emit(game, EventKind.WOUND, Side.DRAGON, part, amount)
    if game.dragon_total == 0:
        emit(game, EventKind.DEATH, Side.DRAGON, Figure.DRAGON, 0)
        end_game(game, Side.DWARVES, Ending.DRAGON_KILLED)
    elif game.pending.wounds:
        parts = 0
        for each in CHOSEN_PARTS:
            parts |= int(game.dragon_life[each] > 0) << each
        ask(game, Side.DWARVES, Step.WOUND, Action.WOUND, parts)
    else:
        next_attack(game)
