"""The cards and characters as the post lists them."""

from collections import Counter

from tests.bangsim.table import start

BASIC = {
    "bang": 29,
    "missed": 13,
    "rob": 5,
    "destroy": 5,
    "supply_2": 2,
    "supply_3": 1,
    "la_vie_en_rose": 3,
    "duel": 3,
    "repair": 8,
    "colony_approach": 3,
    "full_salvo": 2,
    "hangar": 1,
    "gun_2": 3,
    "gun_3": 2,
    "gun_4": 2,
    "gun_5": 1,
    "cover": 3,
    "terrain": 3,
    "sensor": 1,
    "jail": 3,
    "point_blank": 2,
    "nuke": 2,
}
ADVANCED = {
    "rescue": 1,
    "melee": 2,
    "evade": 2,
    "snipe": 1,
    "support": 1,
    "assault": 1,
    "chain_mine": 1,
    "nuke_reload": 1,
    "dash": 1,
    "boost": 1,
    "team_08": 1,
    "gundam_support": 1,
    "beam_saber": 2,
    "val_varo": 1,
    "von_braun": 1,
    "gm_sniper": 1,
    "shield": 2,
    "naval_support": 1,
    "i_field": 1,
    "maintenance": 1,
}
FROM_0083 = (
    *("monsha", "gato", "layzner", "bete", "adel", "bask", "haman", "garahau", "burning"),
    *("synapse", "keith", "uraki", "delaz", "mora", "lucette", "nina"),
)
GUESTS = (
    *("loran", "seabook", "aina", "shiro", "master_asia", "domon", "kamille", "scirocco", "amuro"),
    *("char", "bright", "zechs", "heero", "setsuna", "haro", "lockon", "lacus", "kira"),
)
THREE_LIFE = ("monsha", "loran", "master_asia", "kamille", "amuro", "char", "lacus")


def cards(seed=0, **options):
    """Every card of a new game, as sorted (id, face) pairs."""
    plain = {"character_pool": ["none"], "events": False}
    position = start(seed=seed, **plain | options).position
    held = [card for each in position["seats"] for card in each["hand"]]
    return sorted(tuple(card.split(":")) for card in position["deck"] + held)


def counts(**options):
    return Counter(id for id, _ in cards(**options))
