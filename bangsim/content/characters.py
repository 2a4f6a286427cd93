"""The roles, the outcomes, and the characters, one row each."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum, auto, unique

from bangsim.content.abilities import Words, read_rows
from bangsim.content.ability_types import AbilityRow
from simcore.native import U8, Id, constants

MAX_LIFE = 12
MAX_DOUBLES = 8
"""A double is a designer's character. He is only data, and needs nothing compiled."""


class Role(Id):
    COLONY = 0
    ZEON = 1
    FEDERATION = 2
    CIMA = 3


ROLE_COUNTS = {
    4: (1, 0, 2, 1),
    5: (1, 1, 2, 1),
    6: (1, 1, 3, 1),
    7: (1, 2, 3, 1),
    8: (1, 2, 3, 2),
}


class Outcome(Id):
    COLONY_SIDE = 0
    FEDERATION = 1
    CIMA = 2


class Reveal(Id):
    NONE = 0
    TEAM = 1
    ALL = 2


@unique
class Character(Id):
    """Also names an ability. If it has no rows, search `rules/` for the member to find its rule."""

    NONE = 0
    MONSHA = 1
    GATO = 2
    LAYZNER = 3
    BETE = 4
    ADEL = 5
    BASK = 6
    HAMAN = 7
    GARAHAU = 8
    BURNING = 9
    SYNAPSE = 10
    KEITH = 11
    URAKI = 12
    DELAZ = 13
    MORA = 14
    LUCETTE = 15
    NINA = 16
    LORAN = 17
    SEABOOK = 18
    AINA = 19
    SHIRO = 20
    MASTER_ASIA = 21
    DOMON = 22
    KAMILLE = 23
    SCIROCCO = 24
    AMURO = 25
    CHAR = 26
    BRIGHT = 27
    ZECHS = 28
    HEERO = 29
    SETSUNA = 30
    HARO = 31
    LOCKON = 32
    LACUS = 33
    KIRA = 34


class Box(Enum):
    """Which default pool has a character."""

    NONE = auto()
    FROM_0083 = auto()
    GUESTS = auto()


@dataclass(frozen=True)
class CharacterSpec:
    """One character's row. Names and text are in English, then in Traditional Chinese."""

    id: str
    like: Character
    """Whose ability he has, besides any rows of a designer's."""
    model: Character
    """The printed character that he counts as in `v0` and for the `_v1` agents."""
    life: int
    names: tuple[str, ...]
    text: tuple[str, ...]
    """Of a named rule. That of the rows is made from them."""
    rows: tuple[AbilityRow, ...] = ()
    box: Box = Box.NONE
    repeats: bool = False
    """A double's rows say again what those of `like` do, and so take their place."""


def _printed(
    character: Character,
    box: Box,
    life: int,
    names: tuple[str, ...],
    text: tuple[str, ...] = (),
    ability: Sequence[Words] = (),
) -> CharacterSpec:
    rows = tuple(read_rows(ability)[0])
    return CharacterSpec(character.id, character, character, life, names, text, rows, box)


def later(
    character: Character, like: Character, life: int, names: tuple[str, ...], text: tuple[str, ...]
) -> CharacterSpec:
    """A character with a rule of his own. He is dealt only when an option names him."""
    return CharacterSpec(character.id, character, like, life, names, text)


_ROWS = [
    _printed(
        Character.NONE,
        Box.NONE,
        life=4,
        names=("No character", "無角色"),
        text=("No ability.", "沒有能力。"),
    ),
    _printed(
        Character.MONSHA,
        Box.FROM_0083,
        life=3,
        names=("Bernard Monsha",),
        ability=[{"when": "loses_life", "do": "take", "from": "hand"}],
    ),
    _printed(
        Character.GATO,
        Box.FROM_0083,
        life=4,
        names=("Anavel Gato",),
        text=(
            "Shows the second card of his draw; on a heart or diamond he draws one more.",
            "抽牌步驟亮出第2張牌；是紅心或方塊就多抽1張。",
        ),
    ),
    _printed(
        Character.LAYZNER,
        Box.FROM_0083,
        life=4,
        names=("Kelly Layzner",),
        ability=[{"draw_from": "discards"}],
    ),
    _printed(
        Character.BETE,
        Box.FROM_0083,
        life=4,
        names=("Alpha A. Bete",),
        ability=[{"change": "bangs", "by": "unlimited"}],
    ),
    _printed(
        Character.ADEL,
        Box.FROM_0083,
        life=4,
        names=("Chap Adel",),
        ability=[{"change": "dodges_needed", "by": 1}],
    ),
    _printed(
        Character.BASK,
        Box.FROM_0083,
        life=4,
        names=("Bask Om",),
        ability=[{"draw_from": "hand"}],
    ),
    _printed(
        Character.HAMAN,
        Box.FROM_0083,
        life=4,
        names=("Haman Karn",),
        ability=[{"use": "bang", "as": "missed"}, {"use": "missed", "as": "bang"}],
    ),
    _printed(
        Character.GARAHAU,
        Box.FROM_0083,
        life=4,
        names=("Cima Garahau",),
        ability=[{"draw_from": "choice"}],
    ),
    _printed(
        Character.BURNING,
        Box.FROM_0083,
        life=4,
        names=("South Burning",),
        ability=[{"change": "distance_to", "by": -1}],
    ),
    _printed(
        Character.SYNAPSE,
        Box.FROM_0083,
        life=4,
        names=("Eiphar Synapse",),
        ability=[{"change": "covers", "by": 1}],
    ),
    _printed(
        Character.KEITH,
        Box.FROM_0083,
        life=4,
        names=("Chuek Keith",),
        ability=[{"change": "check_cards", "by": 1}],
    ),
    _printed(
        Character.URAKI,
        Box.FROM_0083,
        life=4,
        names=("Kuo Uraki",),
        ability=[{"change": "distance_from", "by": 1}],
    ),
    _printed(
        Character.DELAZ,
        Box.FROM_0083,
        life=4,
        names=("Aiguille Delaz",),
        text=(
            "Takes into his hand all the cards of each player who dies.",
            "把每位陣亡玩家的手牌和裝備全部收進手牌。",
        ),
    ),
    _printed(
        Character.MORA,
        Box.FROM_0083,
        life=4,
        names=("Mora Bascht",),
        ability=[{"when": "loses_life", "do": "draw"}],
    ),
    _printed(
        Character.LUCETTE,
        Box.FROM_0083,
        life=4,
        names=("Lucette Andevie",),
        ability=[{"pay": "card", "cost": 2, "do": "heal"}],
    ),
    _printed(
        Character.NINA,
        Box.FROM_0083,
        life=4,
        names=("Nina Purpleton",),
        ability=[{"when": "empty_hand", "do": "draw"}],
    ),
    _printed(
        Character.LORAN,
        Box.GUESTS,
        life=3,
        names=("Loran Cehack",),
        text=(
            "As each round starts, copies another living player's ability for that round.",
            "每一輪開始時，複製另一位存活玩家的能力，用到這一輪結束。",
        ),
    ),
    _printed(
        Character.SEABOOK,
        Box.GUESTS,
        life=4,
        names=("Seabook Arno",),
        text=(
            "Instead of turning a card for his check, may discard two hand cards and pick one as "
            "its result.",
            "檢定時可以不翻牌，改棄2張手牌，挑其中1張當結果。",
        ),
    ),
    _printed(
        Character.AINA,
        Box.GUESTS,
        life=4,
        names=("Aina Sahalin",),
        ability=[{"when": "answers", "do": "draw"}],
    ),
    _printed(
        Character.SHIRO,
        Box.GUESTS,
        life=4,
        names=("Shiro Amada",),
        ability=[{"change": "draw", "by": -1}, {"change": "draw_per_wound", "by": 1}],
    ),
    _printed(
        Character.MASTER_ASIA,
        Box.GUESTS,
        life=3,
        names=("Master Asia",),
        text=(
            "Another player's diamond has no effect on him, nor against a card that he plays.",
            "別人的方塊牌對他沒有效果，也不能用來抵擋他出的牌。",
        ),
    ),
    _printed(
        Character.DOMON,
        Box.GUESTS,
        life=4,
        names=("Domon Kasshu",),
        ability=[{"change": "repairs", "by": 1}],
    ),
    _printed(
        Character.KAMILLE,
        Box.GUESTS,
        life=3,
        names=("Kamille Bidan",),
        ability=[{"use": "card", "as": "missed"}],
    ),
    _printed(
        Character.SCIROCCO,
        Box.GUESTS,
        life=4,
        names=("Paptimus Scirocco",),
        text=(
            "When another player takes or destroys a card of his, that player says hand or "
            "table, and he picks the card.",
            "別人要拿走或破壞他的牌時，只能指定手牌或裝備，由他決定是哪一張。",
        ),
    ),
    _printed(
        Character.AMURO,
        Box.GUESTS,
        life=3,
        names=("Amuro Ray",),
        ability=[{"change": "hand_limit", "by": "unlimited"}],
    ),
    _printed(
        Character.CHAR,
        Box.GUESTS,
        life=3,
        names=("Char Aznable",),
        ability=[{"change": "draw", "by": 2}],
    ),
    _printed(
        Character.BRIGHT,
        Box.GUESTS,
        life=4,
        names=("Bright Noa",),
        text=(
            "In his turn, others' table cards do nothing against him.",
            "他的回合中，別人的裝備對他不起作用。",
        ),
    ),
    _printed(
        Character.ZECHS,
        Box.GUESTS,
        life=4,
        names=("Zechs Merquise",),
        ability=[{"pay": "blue_card", "do": "draw", "amount": 2}],
    ),
    _printed(
        Character.HEERO,
        Box.GUESTS,
        life=4,
        names=("Heero Yuy",),
        ability=[{"pay": "life", "do": "draw", "amount": 2}],
    ),
    _printed(
        Character.SETSUNA,
        Box.GUESTS,
        life=4,
        names=("Setsuna F. Seiei",),
        text=(
            "While no living player has less life, he gets what others discard over their hand "
            "limit.",
            "沒有存活玩家的血量比他少時，別人因超過手牌上限而棄的牌歸他。",
        ),
    ),
    _printed(
        Character.HARO,
        Box.GUESTS,
        life=4,
        names=("Haro",),
        ability=[{"use": "card", "as": "la_vie_en_rose", "times": 1}],
    ),
    _printed(
        Character.LOCKON,
        Box.GUESTS,
        life=4,
        names=("Lockon Stratos",),
        text=(
            "When he lays a blue or green card, every other table card of that name is discarded.",
            "他放下裝備時，場上其他同名的裝備全部棄掉。",
        ),
    ),
    _printed(
        Character.LACUS,
        Box.GUESTS,
        life=3,
        names=("Lacus Clyne",),
        text=(
            "Her draw is one card more than there are living players: she keeps two and gives "
            "one to each other player.",
            "抽牌步驟比存活人數多抽1張：自己留2張，再分給其他玩家每人1張。",
        ),
    ),
    _printed(
        Character.KIRA,
        Box.GUESTS,
        life=4,
        names=("Kira Yamato",),
        ability=[{"draw_from": "table"}],
    ),
]
_BY_ABILITY = {spec.like: spec for spec in _ROWS}

CHARACTER_SPECS = [_BY_ABILITY[character] for character in sorted(Character)]
"""By number. A `Catalog` adds the doubles."""
CHARACTER_IDS = [spec.id for spec in CHARACTER_SPECS]
CHARACTERS = len(Character)
MAX_CHARACTERS = CHARACTERS + MAX_DOUBLES
MODELS = constants(U8, (spec.model for spec in CHARACTER_SPECS))
"""By ability. `bangsim.rows.model_of` takes a double too."""

assert MAX_CHARACTERS < 64, "a set of characters is one word"
assert all(MODELS[model] == model for model in MODELS), "a model is a printed character"


def double(
    id: str,
    names: tuple[str, ...],
    like: Character | None,
    life: int | None,
    rows: Sequence[AbilityRow],
) -> CharacterSpec:
    """His life is his model's, unless it is given.

    One who has no model, but just the rows of a printed character, counts as that character.
    """
    other = _BY_ABILITY[like or Character.NONE]
    life, said = life or other.life, sorted(map(bytes, rows))
    twins = [spec for spec in _ROWS if sorted(map(bytes, spec.rows)) == said]
    repeats = bool(rows and twins and other.like == Character.NONE)
    other = twins[0] if repeats else other
    return CharacterSpec(id, other.like, other.model, life, names, (), tuple(rows), repeats=repeats)


def characters_in(box: Box) -> list[int]:
    return [number for number, spec in enumerate(CHARACTER_SPECS) if spec.box == box]
