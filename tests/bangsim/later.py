"""A designer's cards and characters, for tests."""

from tests.bangsim import table as plain

CARDS = {
    "big_supply": {
        "like": "supply_2",
        "amount": 4,
        "name": {"en": "Big Supply", "zh-TW": "大補給"},
    },
    "long_shot": {"like": "bang", "aim": "anybody", "cost": True},
    "big_repair": {"like": "repair", "amount": 3},
    "lucky_miss": {"like": "missed", "amount": 2},
    "cannon": {"like": "gun_2", "amount": 4},
    "far_saber": {"like": "beam_saber", "aim": "anybody"},
    "field_aid": {"like": "nuke_reload", "aim": "adjacent", "cost": False},
    "near_jail": {"like": "jail", "aim": "adjacent"},
    "same_bang": {"like": "bang"},
    "pistol": {"like": "gun_5", "amount": 1},
    "dear_draw": {"like": "supply_3", "amount": 1, "cost": 1},
}
MODELS = ("uraki", "loran", "shiro", "nina", "haman", "haro", "master_asia", "garahau")
CHARACTERS = {f"tough_{id}": {"like": id, "life": 5} for id in MODELS}
EVERYTHING = {
    "ruleset": "full",
    "new_cards": {id: CARDS[id] | {"copies": 4} for id in list(CARDS)[:8]},
    "new_characters": CHARACTERS,
    "character_pool": [*CHARACTERS, "uraki", "seabook", "keith", "scirocco"],
}
PRICES = [
    {"pay": "life", "do": "damage", "target": "in_range", "times": 1},
    {"pay": "card", "cost": 3, "do": "heal", "amount": 2},
    {"use": "blue_card", "as": "duel"},
]
ABILITIES = {
    "ruleset": "full",
    "new_characters": {
        "trader": {"ability": PRICES},
        "thief": {"ability": [{"when": "turn_starts", "do": "take"}, {"draw_from": "choice"}]},
        "thorn": {"like": "haro", "ability": [{"when": "loses_life", "do": "damage"}, PRICES[0]]},
        "ghoul": {"ability": [{"when": "other_dies", "do": "draw", "target": "anybody"}]},
    },
    "new_cards": {"grab": {"like": "bang", "amount": 2, "then": [{"do": "take"}], "copies": 4}},
    "new_events": {"plenty": {"copies": 5, "ability": [{"when": "dodges", "do": "destroy"}]}},
    "characters": ["trader", "thief", "thorn", "ghoul"],
}


def table(*seats, **more):
    """It defines the new cards that are named."""
    cards = {id: card for id, card in CARDS.items() if id in repr((seats, more))}
    return plain.table(*seats, new_cards=cards, new_characters=CHARACTERS, **more)
