"""The roles, the outcomes, the characters and the events."""

from enum import auto

from simcore.native import Id


class Role(Id):
    COLONY = auto()
    ZEON = auto()
    FEDERATION = auto()
    CIMA = auto()


ROLE_COUNTS = {
    4: (1, 0, 2, 1),
    5: (1, 1, 2, 1),
    6: (1, 1, 3, 1),
    7: (1, 2, 3, 1),
    8: (1, 2, 3, 2),
}


class Outcome(Id):
    COLONY_SIDE = auto()
    FEDERATION = auto()
    CIMA = auto()


class Reveal(Id):
    NONE = auto()
    TEAM = auto()
    ALL = auto()


class Character(Id):
    """Also names an ability. Search `rules/` for a member to find what it does."""

    NONE = auto()
    MONSHA = auto()
    GATO = auto()
    LAYZNER = auto()
    BETE = auto()
    ADEL = auto()
    BASK = auto()
    HAMAN = auto()
    GARAHAU = auto()
    BURNING = auto()
    SYNAPSE = auto()
    KEITH = auto()
    URAKI = auto()
    DELAZ = auto()
    MORA = auto()
    LUCETTE = auto()
    NINA = auto()
    LORAN = auto()
    SEABOOK = auto()
    AINA = auto()
    SHIRO = auto()
    MASTER_ASIA = auto()
    DOMON = auto()
    KAMILLE = auto()
    SCIROCCO = auto()
    AMURO = auto()
    CHAR = auto()
    BRIGHT = auto()
    ZECHS = auto()
    HEERO = auto()
    SETSUNA = auto()
    HARO = auto()
    LOCKON = auto()
    LACUS = auto()
    KIRA = auto()


CHARACTERS = len(Character)
FROM_0083 = tuple(each for each in Character if Character.NONE < each < Character.LORAN)
GUESTS = tuple(each for each in Character if each >= Character.LORAN)
LIFE = dict.fromkeys(Character, 4) | {
    Character.MONSHA: 3,
    Character.LORAN: 3,
    Character.MASTER_ASIA: 3,
    Character.KAMILLE: 3,
    Character.AMURO: 3,
    Character.CHAR: 3,
    Character.LACUS: 3,
}


class EventCard(Id):
    SOLAR_SYSTEM = auto()
    DENDROBIUM = auto()
    FIERCE_BATTLE = auto()
    NEUE_ZIEL = auto()
    LOYALTY = auto()
    MISFORTUNE = auto()
    LUNAR_ORBIT = auto()
    LUNAR_CITY = auto()
    TITANS = auto()
    ZEON_GHOSTS = auto()


EVENT_CARDS = len(EventCard)
