"""Hypothesis strategies for valid setups, over all options and with or without a position."""

import contextlib

import numpy as np
from hypothesis import strategies as st

from bangsim.content.ability_types import Sort
from bangsim.content.cards import CARD_IDS, GUNS, KINDS, YELLOW, Aim, Card
from bangsim.content.characters import CHARACTER_IDS
from bangsim.content.event_cards import EventCard
from bangsim.content.faces import FACE_NAMES, RANK_NAMES
from bangsim.content.random_rows import random_ability, random_row
from bangsim.designs import NewCard
from bangsim.options import Options as BangOptions
from drakosim.content.board import HEXES
from drakosim.content.cards import SYMBOLS_OF, Side
from drakosim.options import DRAGON_LIFE, DWARF_LIFE
from drakosim.options import Options as DrakoOptions
from simcore.inputs.errors import InputError
from simcore.native import has
from simcore.setup import Setup
from tablesim.games import game_named
from tests.support import small_decks


def some(keys, values, most):
    return st.dictionaries(st.sampled_from(list(keys)), values, max_size=most)


@st.composite
def bang_roles(draw, players):
    enemy = draw(st.sampled_from(["federation", "cima"]))
    others = st.sampled_from(["zeon", "federation", "cima"])
    return draw(st.permutations(["colony", enemy, *(draw(others) for _ in range(players - 2))]))


def drawn(function, *arguments, **named):
    """Rows with small numbers or with the largest, from a seed that Hypothesis draws."""
    return st.builds(
        lambda seed, most: function(np.random.default_rng(seed), *arguments, most=most, **named),
        st.integers(0, 2**32),
        st.sampled_from([1, 2, 8]),
    )


@st.composite
def new_card(draw):
    """With those of the drawn changes that its model allows."""
    card = {"like": draw(st.sampled_from(CARD_IDS[:KINDS])), "copies": draw(st.integers(0, 2))}
    fields = {
        "amount": st.integers(0, 20),
        "aim": st.sampled_from(Aim.ids()),
        "cost": st.booleans(),
        "then": st.lists(drawn(random_row, Sort.THEN, aimed=True), max_size=2),
    }
    for field, values in fields.items():
        with contextlib.suppress(InputError):
            card = NewCard.parse(card | {field: draw(values)}, "card").plain()
    return card


LIFE, ABILITY = st.integers(1, 12), drawn(random_ability, source=False)
NEW_CHARACTER = st.fixed_dictionaries(
    {"like": st.sampled_from(CHARACTER_IDS)}, optional={"life": LIFE, "ability": ABILITY}
) | st.fixed_dictionaries({"ability": drawn(random_ability)}, optional={"life": LIFE})
NEW_EVENT = st.fixed_dictionaries({"ability": ABILITY, "copies": st.integers(0, 10)})
BANG_OPTIONS = {
    "new_cards": some([f"card_{n}" for n in range(8)], new_card(), 8),
    "new_characters": some([f"character_{n}" for n in range(8)], NEW_CHARACTER, 8),
    "new_events": some(["event_0", "event_1"], NEW_EVENT, 2),
    "table_talk": st.booleans(),
    "advanced_cards": st.booleans(),
    "guest_characters": st.booleans(),
    "events": st.booleans(),
    "faces": st.sampled_from(["one_eighth", "even", {"rob": ["D2"] * 5, "duel": "S2 S2 H3"}]),
    "shuffle_faces": st.booleans(),
    "nuke_ranks": st.lists(st.sampled_from(RANK_NAMES), unique=True),
    "nuke_damage": st.integers(0, 20),
    "all_jails": st.booleans(),
    "point_blank_is_gun": st.booleans(),
    "self_attack": st.booleans(),
    "colony_bonus": st.integers(0, 8),
    "bounty": st.integers(0, 20),
    "characters": st.lists(st.none() | st.sampled_from(CHARACTER_IDS), max_size=4),
    "character_pool": st.lists(st.sampled_from(CHARACTER_IDS)).map(lambda ids: [*ids, "none"]),
    "reveal_roles": st.sampled_from(["none", "team", "all"]),
    "card_counts": some([id for id in CARD_IDS if id not in ("rob", "duel")], st.integers(0, 9), 4)
    | st.just({"bang": 3, "missed": 0, "repair": 2, "destroy": 0, "gun_2": 0, "cover": 1}),
    "event_counts": some(EventCard.ids(), st.integers(0, 10), 5),
    "character_life": some(CHARACTER_IDS, st.integers(1, 12), 8),
}
assert {*BANG_OPTIONS, "num_players", "ruleset", "roles", "role_counts", "max_decisions"} == set(
    BangOptions.model_fields
), "a new option needs a strategy"


@st.composite
def bang_options(draw):
    options = draw(st.fixed_dictionaries({}, optional=BANG_OPTIONS))
    if "character_pool" in options:
        options["character_pool"] += options.get("new_characters", ())
    options["num_players"] = players = draw(st.integers(4, 8))
    options["ruleset"] = draw(st.sampled_from(["full", "basic"]))
    options["max_decisions"] = draw(st.sampled_from([600, 40]))
    roles = draw(bang_roles(players))
    counts = {role: roles.count(role) for role in roles}
    return options | draw(st.sampled_from([{}, {"roles": roles}, {"role_counts": counts}]))


@st.composite
def bang_position(draw, options):
    parsed, rng = BangOptions.parse(options, "option"), draw(st.randoms(use_true_random=True))
    cards = [
        parsed.catalog.cards[title] for title, copies in parsed.deck.items() for _ in range(copies)
    ]
    rng.shuffle(cards)

    def take(most):
        taken = [cards.pop() for _ in range(draw(st.integers(0, min(most, len(cards)))))]
        return [card.id + rng.choice(["", f":{rng.choice(FACE_NAMES)}"]) for card in taken]

    seats, roles = [], draw(bang_roles(parsed.num_players))
    enemy = max(seat for seat, role in enumerate(roles) if role in ("federation", "cima"))
    for index, role in enumerate(roles):
        character = draw(st.sampled_from(parsed.catalog.characters))
        most = parsed.character_life.get(character.id, character.life)
        life = draw(st.integers(int(role == "colony" or index == enemy), most))
        seats.append({"role": role, "character": character.id, "life": life})
        if life:
            table = {card.model: card for card in cards[:5] if not has(YELLOW | GUNS, card.model)}
            if role == "colony":
                table.pop(Card.JAIL, None)
            cards[:] = cards[5:] + [card for card in cards[:5] if card.model not in table]
            seats[-1] |= {"hand": take(6), "table": [table[kind].id for kind in sorted(table)]}
    return {
        "seats": seats,
        "turn": draw(st.sampled_from([index for index, seat in enumerate(seats) if seat["life"]])),
        "phase": draw(st.sampled_from(["play", "start", "draw", "discard"])),
        "event": draw(st.none() | st.sampled_from(parsed.catalog.event_words.ids)),
        "deck": take(3),
        "discard": take(160),
    }


def drako_deck(side):
    marks = [
        symbol + value
        for symbol in SYMBOLS_OF[side]
        for value in ([""] if symbol in ("fly", "net", "shield") else "123")
    ]
    name = "dragon_deck" if side == Side.DRAGON else "dwarf_deck"
    pairs = [f"{a}+{b}" for a in marks for b in marks if a.rstrip("123") < b.rstrip("123")]
    return st.dictionaries(
        st.sampled_from(marks + pairs), st.integers(1, 3), min_size=1, max_size=24
    ).map(lambda deck: small_decks(**{name: deck})[name])


DRAKO_OPTIONS = {
    "dragon_deck": drako_deck(Side.DRAGON),
    "dwarf_deck": drako_deck(Side.DWARVES),
    "dragon_life": some(DRAGON_LIFE, st.integers(0, 30), 3),
    "dwarf_life": some(DWARF_LIFE, st.integers(1, 30), 3),
    "opening_actions": st.integers(0, 3),
    "fury": st.booleans(),
    "crossbow_blocked": st.booleans(),
    "free_setup": st.booleans(),
    "mulligan": st.booleans(),
}
assert {*DRAKO_OPTIONS, "hand_limit", "starting_hand"} == set(DrakoOptions.model_fields)


@st.composite
def drako_options(draw):
    limit = draw(st.integers(1, 12))
    hands = {"hand_limit": limit, "starting_hand": draw(st.integers(0, limit))}
    return draw(st.fixed_dictionaries({}, optional=DRAKO_OPTIONS)) | hands


@st.composite
def drako_position(draw, options):
    parsed = DrakoOptions.parse(options, "option")
    places, sides = iter(draw(st.permutations(HEXES))), []
    for deck in parsed.decks:
        cards = draw(st.permutations([id for id, copies in deck.items() for _ in range(copies)]))
        held, kept = draw(st.integers(1, parsed.hand_limit)), draw(st.integers(0, 80))
        sides.append({"hand": cards[:held], "deck": cards[held : held + kept]})
    life = {
        part: draw(st.integers(min(1, most), most)) for part, most in parsed.dragon_life.items()
    }
    dwarves = {
        name: {"hex": next(places), "life": draw(st.integers(int(name == "archer"), most))}
        for name, most in parsed.dwarf_life.items()
    }
    return {
        "dragon": sides[0] | {"hex": next(places), "life": life, "netted": draw(st.booleans())},
        "dwarves": sides[1] | dwarves | {"fury": draw(st.booleans())},
        "turn": draw(st.sampled_from(Side.ids())),
        "actions": draw(st.integers(1, 2)),
    }


@st.composite
def setups(draw, game):
    if not game_named(game).options.model_fields:
        draw(st.integers())  # with nothing to draw, Hypothesis stops after one example
        return Setup(game_named(game), {})
    options = draw(bang_options() if game == "bang" else drako_options())
    if draw(st.integers(0, 3)) < 3:
        return Setup(game_named(game), options)
    options.pop("role_counts", None)
    position = draw((bang_position if game == "bang" else drako_position)(options))
    return Setup(game_named(game), options, position)
