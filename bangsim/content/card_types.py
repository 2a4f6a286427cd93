"""What a row of `cards.py` is made of, and which rows the rules can honour.

A *kind* is one of the printed cards. A *title* is a row's number: a printed card's is its kind, and
later cards follow. A later card has a printed *model*, whose kind it shares.
"""

import dataclasses
from collections.abc import Mapping
from enum import auto, unique

from bangsim.content.ability_types import AbilityRow
from simcore.inputs.errors import InputError
from simcore.native import U8, Bool, Id, Record

MAX_AMOUNT = 20


@unique
class Card(Id):
    """The kinds. The numbers are released, and cards that are discarded together land by them."""

    BANG = 0
    MISSED = 1
    ROB = 2
    DESTROY = 3
    SUPPLY_2 = 4
    SUPPLY_3 = 5
    LA_VIE_EN_ROSE = 6
    DUEL = 7
    REPAIR = 8
    COLONY_APPROACH = 9
    FULL_SALVO = 10
    HANGAR = 11
    RESCUE = 12
    MELEE = 13
    EVADE = 14
    SNIPE = 15
    SUPPORT = 16
    ASSAULT = 17
    CHAIN_MINE = 18
    NUKE_RELOAD = 19
    GUN_2 = 20
    GUN_3 = 21
    GUN_4 = 22
    GUN_5 = 23
    COVER = 24
    TERRAIN = 25
    SENSOR = 26
    JAIL = 27
    POINT_BLANK = 28
    NUKE = 29
    DASH = 30
    BOOST = 31
    TEAM_08 = 32
    GUNDAM_SUPPORT = 33
    BEAM_SABER = 34
    VAL_VARO = 35
    VON_BRAUN = 36
    GM_SNIPER = 37
    SHIELD = 38
    NAVAL_SUPPORT = 39
    I_FIELD = 40
    MAINTENANCE = 41


class Border(Id):
    YELLOW = auto()
    BLUE = auto()
    GREEN = auto()


class Effect(Id):
    """`amount` is the row's."""

    ATTACK = auto()  # this and the next three cost `amount` life, or 1 if that is 0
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
    """What compiled code knows of a card."""

    model: U8  # its kind
    border: U8
    effect: U8
    aim: U8
    amount: U8
    costs: Bool  # one more hand card, when it is played in the play step

    @property
    def needs_somebody(self) -> bool:
        return self.aim != Aim.NONE or self.effect == Effect.MINE

    @property
    def damage(self) -> int:
        """A printed card's `amount` is 0, as the encoding `v1` shows it."""
        return max(self.amount, 1)


@dataclasses.dataclass(frozen=True)
class CardSpec:
    """One card's row. Names and text are in English, then in Traditional Chinese."""

    id: str
    row: CardRow
    names: tuple[str, ...]
    text: tuple[str, ...]
    """`display/help.py` fills in what is in braces, and adds the border and the cost."""
    faces: Mapping[str, str] = dataclasses.field(default_factory=dict)
    """Those of its copies in each fixed table. docs/bang.md has the constraints that they meet."""
    advanced: bool = False
    added: int = 0
    """The copies of a designer's card."""
    then: tuple[AbilityRow, ...] = ()

    @property
    def model(self) -> Card:
        return Card(self.row.model)

    @property
    def printed(self) -> bool:
        return self.id == self.model.id

    @property
    def copies(self) -> int:
        """Unless `card_counts` gives them."""
        return len(self.faces["one_eighth"].split()) if self.printed else self.added


HURTS = (Effect.ATTACK, Effect.SALVO, Effect.DUEL, Effect.APPROACH)
# The rules find the cards that lie in wait or that answer by their kind, not by their row.
_FOUND_BY_KIND = (
    *(Effect.DODGE, Effect.RESCUE, Effect.GUN, Effect.FARTHER, Effect.NEARER),
    *(Effect.COVER, Effect.JAIL, Effect.POINT_BLANK, Effect.NUKE),
)
_AIMED = (Effect.ATTACK, Effect.DUEL, Effect.TAKE, Effect.DESTROY, Effect.JAIL)
_UNAIMED = (
    *(Effect.SALVO, Effect.APPROACH, Effect.MINE, Effect.DRAW, Effect.SHARE, Effect.HEAL_ALL),
    *(effect for effect in _FOUND_BY_KIND if effect != Effect.JAIL),
)


_LEAST_AMOUNT = {
    **dict.fromkeys((Effect.DRAW, Effect.DODGE, *HURTS), 0),
    **dict.fromkeys((Effect.HEAL, Effect.HEAL_ALL, Effect.GUN), 1),
}
"""Of the effects that read it."""
_AMOUNT_IS = "it is the cards drawn, the life lost or regained, or a gun's range"


def changed_row(model: CardRow, changes: Mapping[str, int]) -> CardRow:
    """The row of a later card. It is refused if the rules could not honour it."""
    row = model.copy()
    for field, value in changes.items():
        if field not in ("effect", "aim", "amount", "costs"):
            raise InputError(f"{field} cannot differ from its model's")
        if field == "amount" and not 0 <= value <= MAX_AMOUNT:
            raise InputError(f"amount must be 0 to {MAX_AMOUNT}")
        setattr(row, field, value)
    if problem := _problem(row, model):
        raise InputError(problem)
    return row


def _problem(row: CardRow, model: CardRow) -> str | None:
    effect, name = Effect(row.effect), Card(model.model).id
    if effect != model.effect:
        if model.effect in _FOUND_BY_KIND or model.model in (Card.BANG, Card.REPAIR):
            return f"effect cannot change, since other rules rely on {name}'s"
        if effect in _FOUND_BY_KIND:
            return f"effect {effect.id} needs a model that has it"
    if effect in _AIMED and row.aim == Aim.NONE:
        return f"aim cannot be none, since a card like {name} has a target"
    if effect in _UNAIMED and row.aim != Aim.NONE:
        return f"aim must be none, since a card like {name} has no target"
    if row.costs and (row.border != Border.YELLOW or effect in _FOUND_BY_KIND):
        return f"cost is only for a yellow card that is played in one's turn, and {name} is none"
    if row.amount < _LEAST_AMOUNT.get(effect, 0):
        return f"amount must be at least {_LEAST_AMOUNT[effect]} for a card like {name}"
    if effect == model.effect and effect not in _LEAST_AMOUNT and row.amount != model.amount:
        hint = "see the option nuke_damage" if effect == Effect.NUKE else _AMOUNT_IS
        return f"amount means nothing to a card like {name}; {hint}"
    return None
