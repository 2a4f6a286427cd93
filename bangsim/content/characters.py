"""The roles, the outcomes, and the characters, one row each."""

from dataclasses import dataclass
from enum import Enum, auto, unique

from simcore.native import U8, Id, constants

MAX_LIFE = 12
MAX_DOUBLES = 8
"""A double is a designer's character, who has another's ability. He needs nothing compiled."""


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
    """Also names an ability. Search `rules/` for a member to find what it does."""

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
    ability: Character
    model: Character
    """The printed character that he counts as in `v0` and for the `_v1` agents."""
    life: int
    names: tuple[str, ...]
    text: tuple[str, ...]
    box: Box = Box.NONE


def _printed(
    character: Character, box: Box, life: int, names: tuple[str, ...], text: tuple[str, ...]
) -> CharacterSpec:
    return CharacterSpec(character.id, character, character, life, names, text, box)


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
        text=(
            "For each life that another player costs him, he takes a random hand card of that "
            "player.",
            "每因另一位玩家失去1格血量，就隨機拿走對方一張手牌。",
        ),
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
        text=(
            "May take the first card of his draw from the top of the discards.",
            "抽牌步驟的第1張可以改拿棄牌堆頂的牌。",
        ),
    ),
    _printed(
        Character.BETE,
        Box.FROM_0083,
        life=4,
        names=("Alpha A. Bete",),
        text=("May play any number of BANG! cards a turn.", "每回合使用BANG!的張數不限。"),
    ),
    _printed(
        Character.ADEL,
        Box.FROM_0083,
        life=4,
        names=("Chap Adel",),
        text=("His BANG! cards need two dodges.", "他的BANG!要迴避兩次才躲得掉。"),
    ),
    _printed(
        Character.BASK,
        Box.FROM_0083,
        life=4,
        names=("Bask Om",),
        text=(
            "May take the first card of his draw at random from another player's hand.",
            "抽牌步驟的第1張可以改從另一位玩家的手牌隨機抽取。",
        ),
    ),
    _printed(
        Character.HAMAN,
        Box.FROM_0083,
        life=4,
        names=("Haman Karn",),
        text=(
            "May use BANG! as Missed, and Missed as BANG!.",
            "可以把BANG!當Missed用，也可以把Missed當BANG!用。",
        ),
    ),
    _printed(
        Character.GARAHAU,
        Box.FROM_0083,
        life=4,
        names=("Cima Garahau",),
        text=(
            "For her draw she sees three cards, keeps two and puts one back on top.",
            "抽牌步驟看3張牌，留下2張，另1張放回牌庫頂。",
        ),
    ),
    _printed(
        Character.BURNING,
        Box.FROM_0083,
        life=4,
        names=("South Burning",),
        text=("Sees others at distance -1.", "他對別人的距離減1。"),
    ),
    _printed(
        Character.SYNAPSE,
        Box.FROM_0083,
        life=4,
        names=("Eiphar Synapse",),
        text=(
            "Has a built-in Cover; with the card as well, two checks.",
            "自帶掩護的效果；再裝備掩護就能檢定兩次。",
        ),
    ),
    _printed(
        Character.KEITH,
        Box.FROM_0083,
        life=4,
        names=("Chuek Keith",),
        text=(
            "Turns two cards for each of his checks and picks one.",
            "每次檢定翻2張牌，挑1張當結果。",
        ),
    ),
    _printed(
        Character.URAKI,
        Box.FROM_0083,
        life=4,
        names=("Kuo Uraki",),
        text=("Others see him at distance +1.", "別人對他的距離加1。"),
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
        text=("Draws 1 card for each life that she loses.", "每失去1格血量就抽1張牌。"),
    ),
    _printed(
        Character.LUCETTE,
        Box.FROM_0083,
        life=4,
        names=("Lucette Andevie",),
        text=(
            "May discard two hand cards to regain 1 life: in her play and discard steps, and "
            "when dying.",
            "在自己的出牌、棄牌步驟或即將陣亡時，可以棄2張手牌回復1格血量。",
        ),
    ),
    _printed(
        Character.NINA,
        Box.FROM_0083,
        life=4,
        names=("Nina Purpleton",),
        text=("Draws 1 card whenever her hand is empty.", "手牌一用完就抽1張牌。"),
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
        text=(
            "Outside her turn, draws 1 card for each hand card that she must answer with; in a "
            "duel, when it has ended.",
            "在別人的回合每被迫出1張手牌就抽1張牌；決鬥則等結束後才抽。",
        ),
    ),
    _printed(
        Character.SHIRO,
        Box.GUESTS,
        life=4,
        names=("Shiro Amada",),
        text=(
            "His draw is 1 card, plus 1 for each life that he has lost.",
            "抽牌步驟抽1張，每少1格血量再多抽1張。",
        ),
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
        text=("His Repair regains 2 life.", "他的修理回復2格血量。"),
    ),
    _printed(
        Character.KAMILLE,
        Box.GUESTS,
        life=3,
        names=("Kamille Bidan",),
        text=("May use any hand card as Missed.", "任何手牌都可以當Missed用。"),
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
        text=("Has no hand limit.", "手牌沒有上限。"),
    ),
    _printed(
        Character.CHAR,
        Box.GUESTS,
        life=3,
        names=("Char Aznable",),
        text=("His draw is 4 cards.", "抽牌步驟抽4張。"),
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
        text=(
            "In his play step may discard a blue hand card to draw 2, any number of times.",
            "出牌步驟可以棄1張藍邊手牌來抽2張牌，次數不限。",
        ),
    ),
    _printed(
        Character.HEERO,
        Box.GUESTS,
        life=4,
        names=("Heero Yuy",),
        text=(
            "In his play step may lose 1 life, never the last, to draw 2, any number of times.",
            "出牌步驟可以用1格血量換抽2張牌，次數不限，但不能用掉最後1格。",
        ),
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
        text=(
            "Once in his turn may play any hand card as La Vie en Rose.",
            "每回合一次，可以把任一張手牌當拉比安羅斯用。",
        ),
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
        text=(
            "Instead of his draw, may take one table card of any other player into his hand.",
            "可以放棄抽牌，改把另一位玩家的一張裝備收進手牌。",
        ),
    ),
]
_BY_ABILITY = {spec.ability: spec for spec in _ROWS}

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
    like: Character, id: str, names: tuple[str, ...], life: int | None = None
) -> CharacterSpec:
    """His life is the other's, unless it is given."""
    other = _BY_ABILITY[like]
    return CharacterSpec(id, like, other.model, life or other.life, names, other.text)


def characters_in(box: Box) -> list[int]:
    return [number for number, spec in enumerate(CHARACTER_SPECS) if spec.box == box]
