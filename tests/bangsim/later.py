"""Later cards and characters for the length of a test. They are data, so nothing compiles."""

import contextlib

import pytest

from bangsim.content import cards, characters, names
from bangsim.content.cards import Aim, Card, Effect, like
from bangsim.content.characters import Character, double
from bangsim.display import help


def card(id, model, **changes):
    return like(model, id, (id.title(),), **changes)


CARDS = [
    card("big_supply", Card.SUPPLY_2, amount=4),
    card("long_shot", Card.BANG, aim=Aim.ANYBODY, costs=True),
    card("big_repair", Card.REPAIR, amount=3),
    card("lucky_miss", Card.MISSED, amount=2),
    card("cannon", Card.GUN_2, amount=4),
    card("far_saber", Card.BEAM_SABER, aim=Aim.ANYBODY),
    card("ambush", Card.LA_VIE_EN_ROSE, effect=Effect.ATTACK, aim=Aim.ADJACENT, costs=True),
    card("near_jail", Card.JAIL, aim=Aim.ADJACENT),
    card("same_bang", Card.BANG),
]
MODELS = ("uraki", "loran", "shiro", "nina", "haman", "haro", "master_asia", "garahau")
CHARACTERS = [double(Character.of(id), f"tough_{id}", (f"Tough {id}",), 5) for id in MODELS]
EVERYTHING = {
    "ruleset": "full",
    "card_counts": {spec.id: 4 for spec in CARDS[:8]},
    "character_pool": [*(spec.id for spec in CHARACTERS), "uraki", "seabook", "keith", "scirocco"],
}


@contextlib.contextmanager
def _added(specs, rows, ids, names_by_id, texts_by_id, text):
    with pytest.MonkeyPatch.context() as patch:
        for spec in specs:
            patch.setitem(names_by_id, spec.id, spec.names)
            patch.setitem(texts_by_id, spec.id, getattr(spec, text))
        rows += specs
        ids += [spec.id for spec in specs]
        try:
            yield
        finally:
            del rows[-len(specs) :], ids[-len(specs) :]


@contextlib.contextmanager
def later_content():
    card_tables = cards.CARD_SPECS, cards.CARD_IDS, names.CARD_NAMES, help.CARD_HELP
    character_tables = characters.CHARACTER_SPECS, characters.CHARACTER_IDS, names.CHARACTER_NAMES
    with (
        _added(CARDS, *card_tables, "help"),
        _added(CHARACTERS, *character_tables, help.CHARACTER_HELP, "text"),
    ):
        yield
