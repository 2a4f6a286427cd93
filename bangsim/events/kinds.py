"""The kinds of event in the log. The comments say what `other` and `amount` hold."""

from enum import auto

from simcore.native import Id


class EventKind(Id):
    # About a card.
    DRAW = auto()
    SHOW = auto()
    SEE = auto()
    KEEP = auto()
    GIVE = auto()  # the receiver
    PUT_BACK = auto()
    SALVAGE = auto()
    PLAY = auto()  # the target; the kind that it is played as
    USE = auto()  # the target
    LAY = auto()  # before whom
    ANSWER = auto()
    RESCUE = auto()  # whom
    PAY = auto()
    DISCARD = auto()
    TAKE = auto()  # from whom; how, as `Taking` bits
    DESTROY = auto()  # likewise
    INHERIT = auto()  # from whom
    COLLECT = auto()  # from whom
    CHECK = auto()
    REMOVE = auto()
    NUKE_HOLDS = auto()  # who has it next
    NUKE_EXPLODES = auto()
    # About a role.
    ROLE = auto()
    DEATH = auto()  # the killer; the kind of card that did it, or NOBODY
    # About a character.
    CHARACTER = auto()  # -; his life
    ABILITY = auto()
    COPY = auto()  # whose
    OFFER = auto()
    BECOME = auto()  # -; his life
    # About an event card.
    EVENT = auto()
    # About an outcome.
    END = auto()  # -; the winners
    # About nothing more.
    ROUND = auto()  # -; its number
    TURN = auto()
    RESHUFFLE = auto()  # -; the new deck's size
    DODGE = auto()  # whose attack
    HURT = auto()  # who caused it; the life lost
    HEAL = auto()  # -; the life gained
    JAILED = auto()
    FREED = auto()
    BOUNTY = auto()
    PENALTY = auto()
    GHOST_RISES = auto()
    GHOST_LEAVES = auto()


class Taking(Id):
    """Bits that say how a card is taken from a player."""

    HAND = 1
    TABLE = 2
    KEEP = 4  # else it is destroyed
    AIMED = 8  # the taker chose the victim, so it tells of his side
