"""The kinds of event in the log. The comments say what `other` and `amount` hold."""

from enum import unique

from simcore.native import Id, mask_of


@unique
class EventKind(Id):
    DRAW = 0
    SHOW = 1
    SEE = 2
    KEEP = 3
    GIVE = 4  # the receiver
    PUT_BACK = 5
    SALVAGE = 6
    PLAY = 7  # the target; the title that it is played as
    USE = 8  # likewise
    LAY = 9  # before whom
    ANSWER = 10
    RESCUE = 11  # whom
    PAY = 12
    DISCARD = 13
    TAKE = 14  # from whom; how, as `Taking` bits
    DESTROY = 15  # likewise
    INHERIT = 16  # from whom
    COLLECT = 17  # from whom
    CHECK = 18
    REMOVE = 19
    NUKE_HOLDS = 20  # who has it next
    NUKE_EXPLODES = 21
    ROLE = 22
    DEATH = 23  # the killer; the kind of card that did it, or NOBODY
    CHARACTER = 24  # -; his life
    ABILITY = 25  # -; the place of a designer's row, from 1
    COPY = 26  # whose
    OFFER = 27
    BECOME = 28  # -; his life
    EVENT = 29
    END = 30  # -; the winners
    ROUND = 31  # -; its number
    TURN = 32
    RESHUFFLE = 33  # -; the new deck's size
    DODGE = 34  # whose attack
    HURT = 35  # who caused it; the life lost
    HEAL = 36  # -; the life gained
    JAILED = 37
    FREED = 38
    BOUNTY = 39
    PENALTY = 40
    GHOST_RISES = 41
    GHOST_LEAVES = 42
    INVOKE = 43  # -; the place of the event's row, from 1
    AIM = 44  # at whom; the row's `Deed`


assert len(EventKind) < 64, "a set of event kinds is one word"


def _kinds(ids: str) -> int:
    return mask_of(map(EventKind.of, ids.split()))


# Bit sets of the kinds, by what their `subject` is.
ABOUT_A_CARD = _kinds(
    "draw show see keep give put_back salvage play use lay answer rescue pay "
    "discard take destroy inherit collect check remove nuke_holds nuke_explodes"
)
ABOUT_A_ROLE = _kinds("role death")
ABOUT_A_CHARACTER = _kinds("character ability copy offer become")


class Taking(Id):
    """Bits that say how a card is taken from a player."""

    HAND = 1
    TABLE = 2
    KEEP = 4  # else it is destroyed
    AIMED = 8  # the taker chose the victim, which hints at his side
