"""The cards, as rows of one table. `rules/effects.py` says what each effect does."""

from collections.abc import Callable
from enum import auto

from simcore.native import U8, Bool, Id, Record, constants, mask_of

MAX_CARDS = 160
MAX_COPIES = 60


class Card(Id):
    """In the order in which cards that are discarded together land."""

    BANG = auto()
    MISSED = auto()
    ROB = auto()
    DESTROY = auto()
    SUPPLY_2 = auto()
    SUPPLY_3 = auto()
    LA_VIE_EN_ROSE = auto()
    DUEL = auto()
    REPAIR = auto()
    COLONY_APPROACH = auto()
    FULL_SALVO = auto()
    HANGAR = auto()
    RESCUE = auto()
    MELEE = auto()
    EVADE = auto()
    SNIPE = auto()
    SUPPORT = auto()
    ASSAULT = auto()
    CHAIN_MINE = auto()
    NUKE_RELOAD = auto()
    GUN_2 = auto()
    GUN_3 = auto()
    GUN_4 = auto()
    GUN_5 = auto()
    COVER = auto()
    TERRAIN = auto()
    SENSOR = auto()
    JAIL = auto()
    POINT_BLANK = auto()
    NUKE = auto()
    DASH = auto()
    BOOST = auto()
    TEAM_08 = auto()
    GUNDAM_SUPPORT = auto()
    BEAM_SABER = auto()
    VAL_VARO = auto()
    VON_BRAUN = auto()
    GM_SNIPER = auto()
    SHIELD = auto()
    NAVAL_SUPPORT = auto()
    I_FIELD = auto()
    MAINTENANCE = auto()


class Border(Id):
    YELLOW = auto()
    BLUE = auto()
    GREEN = auto()


class Effect(Id):
    """`amount` is the row's."""

    ATTACK = auto()
    SALVO = auto()
    DUEL = auto()
    APPROACH = auto()
    TAKE = auto()
    DESTROY = auto()
    MINE = auto()
    DRAW = auto()  # `amount` cards
    SHARE = auto()
    HEAL = auto()  # `amount` life, of the target if there is one
    HEAL_ALL = auto()
    DODGE = auto()  # then draw `amount` cards
    RESCUE = auto()
    GUN = auto()  # of range `amount`
    FARTHER = auto()
    NEARER = auto()
    COVER = auto()
    JAIL = auto()
    POINT_BLANK = auto()
    NUKE = auto()


class Aim(Id):
    """Who can be chosen as the target."""

    NONE = auto()
    ADJACENT = auto()
    IN_RANGE = auto()
    ANYBODY = auto()


class CardRow(Record):
    border: U8
    copies: U8
    effect: U8
    aim: U8
    amount: U8
    costs: Bool  # one more hand card
    advanced: Bool


_YELLOW, _BLUE, _GREEN = Border

_BASIC = {
    Card.BANG: CardRow(_YELLOW, 29, Effect.ATTACK, Aim.IN_RANGE),
    Card.MISSED: CardRow(_YELLOW, 13, Effect.DODGE),
    Card.ROB: CardRow(_YELLOW, 5, Effect.TAKE, Aim.ADJACENT),
    Card.DESTROY: CardRow(_YELLOW, 5, Effect.DESTROY, Aim.ANYBODY),
    Card.SUPPLY_2: CardRow(_YELLOW, 2, Effect.DRAW, amount=2),
    Card.SUPPLY_3: CardRow(_YELLOW, 1, Effect.DRAW, amount=3),
    Card.LA_VIE_EN_ROSE: CardRow(_YELLOW, 3, Effect.SHARE),
    Card.DUEL: CardRow(_YELLOW, 3, Effect.DUEL, Aim.ANYBODY),
    Card.REPAIR: CardRow(_YELLOW, 8, Effect.HEAL, amount=1),
    Card.COLONY_APPROACH: CardRow(_YELLOW, 3, Effect.APPROACH),
    Card.FULL_SALVO: CardRow(_YELLOW, 2, Effect.SALVO),
    Card.HANGAR: CardRow(_YELLOW, 1, Effect.HEAL_ALL, amount=1),
    Card.GUN_2: CardRow(_BLUE, 3, Effect.GUN, amount=2),
    Card.GUN_3: CardRow(_BLUE, 2, Effect.GUN, amount=3),
    Card.GUN_4: CardRow(_BLUE, 2, Effect.GUN, amount=4),
    Card.GUN_5: CardRow(_BLUE, 1, Effect.GUN, amount=5),
    Card.COVER: CardRow(_BLUE, 3, Effect.COVER),
    Card.TERRAIN: CardRow(_BLUE, 3, Effect.FARTHER),
    Card.SENSOR: CardRow(_BLUE, 1, Effect.NEARER),
    Card.JAIL: CardRow(_BLUE, 3, Effect.JAIL, Aim.ANYBODY),
    Card.POINT_BLANK: CardRow(_BLUE, 2, Effect.POINT_BLANK),
    Card.NUKE: CardRow(_BLUE, 2, Effect.NUKE),
}
_ADVANCED = {
    Card.RESCUE: CardRow(_YELLOW, 1, Effect.RESCUE),
    Card.MELEE: CardRow(_YELLOW, 2, Effect.ATTACK, Aim.ADJACENT),
    Card.EVADE: CardRow(_YELLOW, 2, Effect.DODGE, amount=1),
    Card.SNIPE: CardRow(_YELLOW, 1, Effect.ATTACK, Aim.ANYBODY, costs=True),
    Card.SUPPORT: CardRow(_YELLOW, 1, Effect.HEAL, Aim.ANYBODY, amount=1, costs=True),
    Card.ASSAULT: CardRow(_YELLOW, 1, Effect.TAKE, Aim.ANYBODY, costs=True),
    Card.CHAIN_MINE: CardRow(_YELLOW, 1, Effect.MINE, costs=True),
    Card.NUKE_RELOAD: CardRow(_YELLOW, 1, Effect.HEAL, amount=2, costs=True),
    Card.DASH: CardRow(_BLUE, 1, Effect.FARTHER),
    Card.BOOST: CardRow(_BLUE, 1, Effect.NEARER),
    Card.TEAM_08: CardRow(_GREEN, 1, Effect.ATTACK, Aim.IN_RANGE),
    Card.GUNDAM_SUPPORT: CardRow(_GREEN, 1, Effect.ATTACK, Aim.IN_RANGE),
    Card.BEAM_SABER: CardRow(_GREEN, 2, Effect.ATTACK, Aim.ADJACENT),
    Card.VAL_VARO: CardRow(_GREEN, 1, Effect.DESTROY, Aim.ANYBODY),
    Card.VON_BRAUN: CardRow(_GREEN, 1, Effect.DRAW, amount=3),
    Card.GM_SNIPER: CardRow(_GREEN, 1, Effect.ATTACK, Aim.ANYBODY),
    Card.SHIELD: CardRow(_GREEN, 2, Effect.DODGE),
    Card.NAVAL_SUPPORT: CardRow(_GREEN, 1, Effect.SALVO),
    Card.I_FIELD: CardRow(_GREEN, 1, Effect.DODGE, amount=1),
    Card.MAINTENANCE: CardRow(_GREEN, 1, Effect.HEAL, amount=1),
}
for _row in _ADVANCED.values():
    _row.advanced = True

CARDS = constants(CardRow, ((_BASIC | _ADVANCED)[kind] for kind in Card))
KINDS = len(Card)
FIRST_TABLE_KIND = int(Card.GUN_2)
TABLE_KINDS = KINDS - FIRST_TABLE_KIND


def kinds_where(test: Callable[[CardRow], bool]) -> int:
    return mask_of(kind for kind in Card if test(CARDS[kind]))


# Bit sets of kinds.
YELLOW = kinds_where(lambda row: row.border == Border.YELLOW)
BLUE = kinds_where(lambda row: row.border == Border.BLUE)
GREEN = kinds_where(lambda row: row.border == Border.GREEN)
GUNS = kinds_where(lambda row: row.effect == Effect.GUN)
FARTHER = kinds_where(lambda row: row.effect == Effect.FARTHER)
NEARER = kinds_where(lambda row: row.effect == Effect.NEARER)
DODGES = kinds_where(lambda row: row.effect == Effect.DODGE)
ANSWERS = kinds_where(lambda row: row.effect in (Effect.DODGE, Effect.RESCUE))
COSTLY = kinds_where(lambda row: row.costs)
NEED_SOMEBODY = kinds_where(lambda row: row.aim != Aim.NONE or row.effect == Effect.MINE)
