"""How hard a card can hit."""

from drakosim.content.cards import MAX_VALUE, Card, Symbol, symbol_of, value_of
from simcore.native import U8, constants, rule

ATTACKS = (Symbol.AXE, Symbol.TWO_AXE, Symbol.CROSSBOW, Symbol.BITE, Symbol.FIRE)
MARKS = range(len(Symbol) * (MAX_VALUE + 1))
_BLOWS = dict.fromkeys(map(int, ATTACKS), 1) | {Symbol.TWO_AXE: 2}
_DAMAGE = constants(U8, (_BLOWS.get(symbol_of(mark), 0) * value_of(mark) for mark in MARKS))


@rule
def damage_on(card: Card) -> int:
    """The most that it does to one figure."""
    return max(_DAMAGE[card.first], _DAMAGE[card.second])
