"""What an ability is made of: rows of data, which characters, events and cards share.

`abilities.py` reads a row from a designer's words, and `rules/abilities.py` carries it out.
"""

from enum import auto
from typing import Annotated

from simcore.native import I8, I16, U8, Array, Bool, Id, Record, rule

MAX_ROWS = 48
"""Of all a designer's characters, events and cards together."""
MAX_USES = 20
"""Of one of a designer's prices in one turn, so that no turn is endless."""
MAX_TRIGGERS = 64
"""From the start of a turn or a move to the next."""
UNLIMITED = 127
_MOST_ADDED = 100  # to one number, so that the sum fits a byte


class Sort(Id):
    """Of row. Each is named by the key that marks it."""

    CHANGE = auto()  # a number
    WHEN = auto()  # a trigger
    PAY = auto()  # a price
    USE = auto()  # a stand-in
    DRAW_FROM = auto()  # a source
    THEN = auto()  # what follows a card


class Number(Id):
    DRAW = auto()
    DRAW_PER_WOUND = auto()
    RANGE = auto()
    DISTANCE_TO = auto()
    DISTANCE_FROM = auto()
    BANGS = auto()
    DODGES_NEEDED = auto()
    DAMAGE = auto()
    HAND_LIMIT = auto()
    COVERS = auto()
    CHECK_CARDS = auto()
    REPAIRS = auto()


class Moment(Id):
    LOSES_LIFE = auto()
    HITS = auto()
    DODGES = auto()
    IS_DODGED = auto()
    ANSWERS = auto()
    EMPTY_HAND = auto()
    TURN_STARTS = auto()
    TURN_ENDS = auto()
    KILLS = auto()
    OTHER_DIES = auto()


class Means(Id):
    """What a player pays with, or uses as another card. The cards come first."""

    CARD = auto()
    BLUE_CARD = auto()
    BANG = auto()
    MISSED = auto()
    LIFE = auto()
    NOTHING = auto()


class Source(Id):
    DECK = auto()
    DISCARDS = auto()
    HAND = auto()
    TABLE = auto()
    CHOICE = auto()


class Deed(Id):
    """A row's effect."""

    DRAW = auto()
    HEAL = auto()
    DAMAGE = auto()
    TAKE = auto()
    DESTROY = auto()


class Target(Id):
    """Those from `ADJACENT` on are one player, whom the row's owner chooses."""

    SELF = auto()
    OTHER = auto()
    OTHERS = auto()
    EVERYBODY = auto()
    ADJACENT = auto()
    IN_RANGE = auto()
    ANYBODY = auto()


class Place(Id):
    """Where a card is taken from. The numbers are `Taking` bits."""

    HAND = 1
    TABLE = 2
    EITHER = 3


class Serves(Id):
    """Where a stand-in is offered besides as the action `ability`."""

    NOWHERE = auto()
    AS_MISSED = auto()
    AS_BANG = auto()


class AbilityRow(Record):
    sort: U8
    key: U8  # by the sort: a `Number`, a `Moment`, a `Means` or a `Source`
    deed: U8  # of a stand-in: the kind that it is played as
    amount: I8
    target: U8
    place: U8
    cost: U8
    times: U8  # in a turn; 0 for any number
    serves: U8
    is_move: Bool  # it is begun by the action `ability`, in the play step

    @property
    def is_aimed(self) -> bool:
        return self.target >= Target.ADJACENT

    @property
    def harms(self) -> bool:
        return self.deed >= Deed.DAMAGE

    @property
    def is_remedy(self) -> bool:
        """Such a price is also offered in the discard step, and to the dying."""
        heals = self.sort == Sort.PAY and self.deed == Deed.HEAL and self.target == Target.SELF
        return heals and self.key < Means.LIFE and self.times == 0


class Powers(Record):
    """Some rows added up, so that the rules need one lookup to know what holds for a player."""

    numbers: Annotated[Array[I8], len(Number)]  # what is added to each
    moments: I16  # those at which a row fires
    as_missed: U8  # a set of `Means`
    as_bang: U8
    source: U8
    has_moves: Bool


@rule
def add_row(powers: Powers, row: AbilityRow) -> None:
    powers.has_moves |= row.is_move
    match row.sort:
        case Sort.CHANGE:
            before = powers.numbers[row.key]
            is_unlimited = UNLIMITED in (before, row.amount)
            total = max(-_MOST_ADDED, min(before + row.amount, _MOST_ADDED))
            powers.numbers[row.key] = UNLIMITED if is_unlimited else total
        case Sort.WHEN:
            powers.moments |= 1 << row.key
        case Sort.USE:
            powers.as_missed |= int(row.serves == Serves.AS_MISSED) << row.key
            powers.as_bang |= int(row.serves == Serves.AS_BANG) << row.key
        case Sort.DRAW_FROM:
            powers.source = row.key
